"""Fog of War as a campaign mode."""

from collections.abc import Iterator, Sequence

from app.engine.battle.handover import BattleResult
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.campaigns.briefings import Briefing
from app.engine.campaigns.fog_of_war import invariants
from app.engine.campaigns.fog_of_war.briefings import briefing_for
from app.engine.campaigns.fog_of_war.ground import fights_are_over, fog_has_lifted
from app.engine.campaigns.fog_of_war.news import News
from app.engine.campaigns.fog_of_war.records import Arrival, FogWarband, Phase
from app.engine.campaigns.fog_of_war.reports import has_report, is_awaited
from app.engine.campaigns.fog_of_war.settings import TURNS_A_YEAR, FogRules
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE
from app.engine.campaigns.fog_of_war.standings import as_known
from app.engine.campaigns.modes import CampaignView, Mode, WaitingFight
from app.engine.campaigns.records import Standing, TurnEnd, points_banked
from app.engine.content.items import Grade
from app.engine.content.lists import list_index
from app.engine.events import ORGANISER_VIEW, Event
from app.engine.settings import Settings
from app.engine.state import NOBODY, State
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warband


class FogOfWar(Mode):
    title = "Fog of War"
    has_map = True
    points = "Campaign points"
    places = "Locations"
    phases = (Phase.ORDERS, Phase.FIGHTS, Phase.TRADING)
    settings = (FogRules,)
    open_treasuries = False
    open_routes = False

    def starting_settings(self) -> tuple[Settings, ...]:
        """Ordinary turns, and only the lists that its rules were written for or the club's own."""
        allowed = FOG_TABLE.latest().allowed
        others = (e for e in list_index() if e.id not in allowed and e.grade is not Grade.HOUSE)
        lists = RosterSettings(barred_lists=tuple(e.id for e in others if allowed))
        return (
            BattleRules(turn_system=TurnSystem.CLASSIC_TURNS),
            lists,
            FogRules(last_turn=TURNS_A_YEAR, place_rules=True),
        )

    def view(self, state: State, viewer: str | None) -> CampaignView:
        sight, banked = sight_of(state, viewer), points_banked(state)
        rows = (row.but(vp=banked.get(row.warband, 0)) for row in sight.standings)
        mapped = [row.warband for row in sight.standings if row.holds is not None]
        return CampaignView(
            standings=as_known(state, rows, viewer, mapped),
            fights=tuple(
                WaitingFight(fight.place or None, fight.sides, fight.defender or None)
                for fight in sight.fights
            ),
        )

    def present(self, state: State, viewer: str | None) -> tuple[Standing, ...]:
        return sight_of(state, viewer).standings

    def awaits(self, state: State, warband: str) -> bool:
        return is_awaited(state, warband)

    def trading_can_begin(self, state: State) -> bool:
        return fights_are_over(state)

    def has_report(self, state: State, warband: str) -> bool:
        return has_report(state, warband)

    def past(self, state: State, turn_end: TurnEnd, viewer: str | None) -> TurnEnd:
        """An ally's shared map is of today, and tells nothing of where it has been."""
        rows = as_known(state, turn_end.standings, viewer, turn=turn_end.turn)
        return turn_end.but(standings=rows)

    def has_heard(self, state: State, event: Event, viewer: str | None) -> bool:
        return event.known_to(viewer) or (isinstance(event, News) and fog_has_lifted(state))

    def battles_known(self, state: State, viewer: str | None) -> tuple[BattleResult, ...]:
        """Those with a player in them. An older battle's notes would give the place away."""
        if viewer == ORGANISER_VIEW or fog_has_lifted(state):
            return state.all(BattleResult)
        players = {warband.id for warband in state.where(Warband, npc=False)}
        return tuple(
            result if viewer in result.setup.sides else result.but(setup=result.setup.but(notes=()))
            for result in state.all(BattleResult)
            if not players.union([viewer or NOBODY]).isdisjoint(result.setup.sides)
        )

    def briefing(self, state: State, warband: str, history: Sequence[Event]) -> Briefing:
        return briefing_for(state, warband, history)

    def on_the_map(self, state: State, warband: str) -> bool:
        ranked = (row.warband for end in state.all(TurnEnd) for row in end.standings)
        return (
            bool(state.find(FogWarband, warband) or state.find(Arrival, warband))
            or warband in ranked
        )

    def problems(self, state: State) -> Iterator[str]:
        return invariants.problems(state)


MODE = FogOfWar()
