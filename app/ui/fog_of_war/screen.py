"""The Fog of War map, with the turn's next step always on the green button."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent

from app.engine.campaigns.fights.records import Fight, fights_due
from app.engine.campaigns.fights.starting import injured_sides
from app.engine.campaigns.fog_of_war.ground import fights_are_over, place_name
from app.engine.campaigns.fog_of_war.records import Matter, Phase
from app.engine.campaigns.fog_of_war.sight import Secrets, Sight
from app.engine.campaigns.fog_of_war.spoils import (
    at_market,
    begin_trading,
    explorers,
    next_to_explore,
)
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.names import name_of
from app.engine.events import GAMES_MASTER
from app.engine.play import Calendar
from app.engine.service.campaign.fog_of_war.overlay import overlay_of
from app.engine.service.campaign.overlay import Overlay, Route
from app.engine.session import Notice
from app.engine.warbands.records import Warband
from app.ui.campaign.cover import cover_tracks
from app.ui.campaign.map_screen import MapScreen
from app.ui.campaign.news import tell_news
from app.ui.desk import Desk
from app.ui.fog_of_war.ordering import Ordering, Tool
from app.ui.fog_of_war.panel import FogPanel
from app.ui.fog_of_war.private_sheets import GroupingSheet
from app.ui.fog_of_war.viewing import Viewing
from app.ui.screen import NextStep, Screen

if TYPE_CHECKING:
    from app.ui.fog_of_war.set_up import SetUp


class FogScreen(MapScreen["SetUp"]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._reported: set[tuple[int, str]] = set()
        self.viewing = Viewing(desk, self._changed_hands)
        self.ordering = Ordering(desk, self.canvas, self.viewing, self._redraw)
        self.panel = FogPanel(desk, self.viewing, self.ordering)
        self.add_panel(self.panel)
        self.canvas.menu_wanted.connect(self._correct_place)
        self.panel.players.chosen.connect(self._player_chosen)
        self.panel.fights.chosen.connect(self._open_fight)
        self.bind("V", "View the map as someone else", self.viewing.choose)
        self.bind("H", "Hide the secrets at once", self.viewing.hide_secrets)
        self.describe_key("Arrows, or a number", "Go to a location")
        self.describe_key("Enter", "Move there, start there or defend it")
        self.describe_key("Right click", "As the games master, correct a location")

    def hideEvent(self, event: QHideEvent) -> None:
        """Whoever comes back to the map may be someone else."""
        self.viewing.hide_secrets()

    def noticed(self, notice: Notice) -> None:
        if notice.about(Calendar, Fight):
            tell_news(self.desk, notice)

    def make_set_up(self) -> "SetUp":
        from app.ui.fog_of_war.set_up import SetUp

        return SetUp(self.desk)

    def refresh(self) -> None:
        state, sight = self.desk.state, self.viewing.sight
        if set_up := self.show_city():
            self.canvas.show_overlay(Overlay(routes=tuple(map(Route, set_up.chosen.city.links))))
        else:
            self.canvas.show_overlay(overlay_of(state, sight, self.ordering.lit()))
        self.canvas.set_placing(self.ordering.placing())
        self.panel.refresh()

    def _redraw(self) -> None:
        self.refresh()
        self.next_step_changed.emit()

    def _changed_hands(self) -> None:
        self.ordering.tool = Tool.MOVE
        cover_tracks(self.canvas)
        self._redraw()

    def next_step(self) -> NextStep | None:
        sight = self.viewing.sight
        if sight.own:
            return self._in_private(sight, sight.own)
        match sight.phase:
            case Phase.ORDERS if sight.awaited:
                return self._hand_to("Orders for", sight.awaited[0])
            case Phase.ORDERS:
                return NextStep("Carry out the orders", partial(self.desk.act, carry_out_orders))
            case Phase.FIGHTS:
                return self._while_fighting(sight)
            case Phase.TRADING:
                return self._while_trading(sight)
        if self._set_up is None:
            return None
        if not self.desk.state.all(Warband):
            return NextStep("Add a warband", self._set_up.add_warband)
        return NextStep("Muster the NPCs", self._set_up.muster)

    def _hand_to(self, caption: str, warband: str) -> NextStep:
        name = name_of(self.desk.state, warband)
        return NextStep(f"{caption} {name}", partial(self.viewing.pass_to, warband))

    def _in_private(self, sight: Sight, own: Secrets) -> NextStep:
        if own.choice and own.choice.matter is Matter.GROUPING:
            sheet = partial(GroupingSheet, self.desk, own.warband, own.choice.attackers)
            return NextStep("Face the attackers", lambda: self.desk.show_sheet(sheet()))
        if own.choice:
            threat = own.choice.options[0]
            where = place_name(self.desk.state, threat.place)
            caption = f"Rush to {where}: {threat.price} CP" if threat.price else f"Defend {where}"
            return NextStep(caption, partial(self.panel.answer, threat.place))
        if self.ordering.is_arriving and not own.arrival:
            return NextStep("Choose a start", self.ordering.list_starts)
        if self.ordering.is_moving and not own.order:
            return NextStep("Stay and loot", self.ordering.stay)
        ordering = self.ordering.is_moving or self.ordering.is_arriving
        return NextStep("Seal the orders" if ordering else "Hide my map", self._hand_back)

    def _hand_back(self) -> None:
        sight = self.viewing.sight
        if sight.phase is Phase.TRADING:
            self._reported.add((sight.turn, self.viewing.warband))
        if sight.awaited:
            self.viewing.pass_to(sight.awaited[0])
        else:
            self.viewing.hide_secrets()

    def _while_fighting(self, sight: Sight) -> NextStep:
        state = self.desk.state
        if sight.awaited:
            return self._hand_to("A choice for", sight.awaited[0])
        if fights_are_over(state):
            return NextStep("Begin trading", partial(self.desk.act, begin_trading))
        if step := self.back_to_battle(fight.id for fight in fights_due(state)):
            return step
        fight = fights_due(state)[0]
        for warband in injured_sides(state, fight):
            return self.to_aftermath("Injuries for", warband)
        return NextStep("The next fight", partial(self._open_fight, fight.id))

    def _while_trading(self, sight: Sight) -> NextStep:
        state = self.desk.state
        # Nobody has a campaign point to shop with on turn 1.
        for warband in (*explorers(state), *at_market(state)) if sight.turn > 1 else ():
            if (sight.turn, warband) not in self._reported:
                return self._hand_to("A report for", warband)
        if warband := next_to_explore(state):
            return self.to_aftermath("Explore with", warband)
        for warband in at_market(state):
            return self.to_aftermath("To market with", warband)
        return NextStep(f"End turn {sight.turn}", partial(self.desk.act, end_turn))

    def _player_chosen(self, warband: str) -> None:
        if self.viewing.sight.phase is Phase.SET_UP:
            self.desk.go("roster", warband)
        else:
            self.viewing.pass_to(warband)

    def _open_fight(self, fight_id: str) -> None:
        from app.ui.campaign.fight_sheet import FriendlySheet
        from app.ui.fog_of_war.fight_sheet import FightSheet

        self.viewing.hide_secrets()
        fight = next(fight for fight in self.viewing.sight.fights if fight.id == fight_id)
        self.desk.toast.put_away()
        if fight.friendly:
            self.desk.show_sheet(FriendlySheet(self.desk, fight_id))
        elif fight.carried:
            self.desk.say("This fight was carried over. It is played with the next turn's fights.")
        else:
            self.desk.show_sheet(FightSheet(self.desk, fight))

    def _correct_place(self, place: str) -> None:
        from app.ui.fog_of_war.organiser import correct

        if place and self.viewing.viewer == GAMES_MASTER:
            correct(self.desk, self.viewing, place)


def create(desk: Desk) -> Screen:
    return FogScreen(desk)
