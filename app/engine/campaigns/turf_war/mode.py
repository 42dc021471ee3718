"""Turf War as a campaign mode."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.briefings import Briefing
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.modes import Buyer, CampaignView, Mode, WaitingFight, friendlies_waiting
from app.engine.campaigns.records import Standing, points_banked
from app.engine.campaigns.turf_war import invariants
from app.engine.campaigns.turf_war.delivery import buyer_waits, deliver_goods
from app.engine.campaigns.turf_war.mission_deck import task_of
from app.engine.campaigns.turf_war.missions import prize_of
from app.engine.campaigns.turf_war.records import Mission, Order, Phase, TurfWarband
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scoring import ranked, standings_now
from app.engine.campaigns.turf_war.streets import is_playing, phase_of
from app.engine.campaigns.turf_war.turn import with_wealth
from app.engine.events import Event
from app.engine.house_rules import TURF_WAR_HOUSE_RULES
from app.engine.settings import Settings
from app.engine.state import State
from app.engine.warbands.records import Warband


def _with_the_rest(state: State, in_the_war: Sequence[Standing]) -> tuple[Standing, ...]:
    """Those outside the war come last, and all have their gold and rating."""
    outside = (
        Standing(warband=warband.id, holds=(), vp=0)
        for warband in state.all(Warband)
        if state.find(TurfWarband, warband.id) is None
    )
    return tuple(with_wealth(state, row) for row in (*in_the_war, *outside))


class TurfWar(Mode):
    title = "Turf War"
    has_map = True
    phases = (Phase.ORDERS, Phase.FIGHTS, Phase.TRADING)
    settings = (TurfWarRules,)

    def starting_settings(self) -> tuple[Settings, ...]:
        return (TURF_WAR_HOUSE_RULES,)

    def view(self, state: State, viewer: str | None) -> CampaignView:
        """The same for every viewer: only orders and missions are secret, and neither is here."""
        scored = points_banked(state)
        in_the_war = [row.but(vp=scored.get(row.warband, 0)) for row in standings_now(state)]
        return CampaignView(
            standings=_with_the_rest(state, ranked(state, in_the_war)),
            fights=tuple(
                WaitingFight(fight.place, fight.sides, fight.defender or None)
                for fight in open_fights(state)
            )
            + friendlies_waiting(state),
        )

    def present(self, state: State, viewer: str | None) -> tuple[Standing, ...]:
        return _with_the_rest(state, standings_now(state))

    def has_secrets(self, state: State) -> bool:
        if phase_of(state) in (Phase.SET_UP, Phase.OVER):
            return False
        sealed = state.one(TurfWarRules).secret_orders or state.where(Order, sealed=True)
        return bool(state.all(Mission) or (sealed and phase_of(state) is Phase.ORDERS))

    def awaits(self, state: State, warband: str) -> bool:
        """A player reads his mission as he gives his orders, and again before he sells."""
        if phase_of(state) is Phase.ORDERS:
            return state.find(Order, warband) is None
        return bool(unfinished(state, warband))

    def briefing(self, state: State, warband: str, history: Sequence[Event]) -> Briefing | None:
        from app.engine.campaigns.turf_war.briefings import briefing_for

        return briefing_for(state, warband, history) if is_playing(state, warband) else None

    def on_the_map(self, state: State, warband: str) -> bool:
        return state.find(TurfWarband, warband) is not None

    def shards_wanted(self, state: State, warband: str) -> int | None:
        mission = state.find(Mission, warband)
        return mission.card.shards if mission else None

    def buyer(self, state: State, warband: str) -> Buyer | None:
        mission = buyer_waits(state, warband)
        if mission is None:
            return None
        offer = f"{mission.card.name}, {prize_of(state, mission)}: {task_of(state, mission)}"
        return Buyer("Meet the buyer", offer, partial(deliver_goods, warband=warband))

    def problems(self, state: State) -> Iterator[str]:
        return invariants.problems(state)


MODE = TurfWar()
