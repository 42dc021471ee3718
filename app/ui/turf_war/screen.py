"""The Turf War map, with the turn's next step always on the green button."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from app.engine.aftermath.progress import injuries_pending
from app.engine.campaigns.fights.records import Fight, fights_due, open_fights
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import may_enter
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.delivery import buyer_waits, deliver_goods
from app.engine.campaigns.turf_war.events import FightSettled, MissionCompleted
from app.engine.campaigns.turf_war.orders import needs_camp, reveal_orders
from app.engine.campaigns.turf_war.records import Order, Phase, TurfWarband
from app.engine.campaigns.turf_war.rewards import DEEDS, rewards_due, roll_reward
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import held_by, is_playing, phase_of, phrase_of
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn, is_last_turn
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.events import Corrected, Event, Happened
from app.engine.play import Calendar, Play
from app.engine.service.campaign.overlay import Overlay, marker_routes
from app.engine.service.campaign.turf_war.overlay import overlay_for
from app.engine.session import Notice
from app.engine.warbands.records import Warband
from app.ui.campaign.map_screen import MapScreen
from app.ui.campaign.news import tell_news
from app.ui.desk import Desk
from app.ui.screen import NextStep, Screen
from app.ui.turf_war.faces import next_at_work, work_waiting
from app.ui.turf_war.ordering import Ordering
from app.ui.turf_war.panel import WarPanel

if TYPE_CHECKING:
    from app.ui.turf_war.set_up import SetUp


class TurfWarScreen(MapScreen["SetUp"]):
    """Most of its sheets are imported when first opened, so that the map paints sooner."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._painted = False
        self._missed: list[str] = []
        desk.changed.connect(self._keep_news)
        self.ordering = Ordering(desk, self.canvas, self._redraw)
        self.panel = WarPanel(desk, self.canvas, self.ordering)
        self.add_panel(self.panel)
        self.canvas.installEventFilter(self)
        self.canvas.clicked.connect(self._street_chosen)
        self.canvas.menu_wanted.connect(self._correct_street)
        self.panel.trays.chosen.connect(self._tray_chosen)
        self.panel.fights.chosen.connect(self._open_fight)
        self.panel.rewards.chosen.connect(lambda reward: desk.act(roll_reward, reward))
        self.panel.standings.chosen.connect(self._open_scorecard)
        self.describe_key("Arrows, or a number", "Go to a street")
        self.describe_key("Enter", "Place the pin there, or open its fight")
        self.describe_key("Esc", "Put the pin down")
        self.describe_key("Right click", "Correct a street's holder")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._add_supply_lines)
        return False

    def _add_supply_lines(self) -> None:
        self._painted = True
        self._draw_map()

    def hideEvent(self, event: QHideEvent) -> None:
        """Whoever comes back to the map may be someone else."""
        if self.ordering.active:
            self.ordering.put_away()

    def showEvent(self, event: QShowEvent) -> None:
        if self._missed:
            self.desk.say("\n".join(self._missed))
            self._missed = []

    def _keep_news(self, notice: Notice) -> None:
        """A battle ends on another screen, and the map tells what it settled on the way back."""
        if notice.undone or self.isVisible():
            self._missed = []
        else:
            kinds = FightSettled, MissionCompleted
            self._missed += [event.text for event in notice.events if isinstance(event, kinds)]

    def noticed(self, notice: Notice) -> None:
        """Tell the table what a new phase or a result brought. The first camps show themselves."""
        if not notice.events or notice.about(City):
            return
        if phase_of(self.desk.state) is Phase.OVER and notice.about(Calendar):
            QTimer.singleShot(0, self, self._open_final_standings)
        elif notice.about(Calendar, Fight):
            tell_news(self.desk, notice, leave_out=_shown_elsewhere)
        elif any(isinstance(event, MissionCompleted | Corrected) for event in notice.events):
            tell_news(self.desk, notice)

    def make_set_up(self) -> "SetUp":
        from app.ui.turf_war.set_up import SetUp

        return SetUp(self.desk)

    def refresh(self) -> None:
        self.ordering.keep_up()
        self._draw_map()
        self.panel.refresh()

    def _redraw(self) -> None:
        self._draw_map()
        self.panel.refresh()
        self.next_step_changed.emit()

    def _draw_map(self) -> None:
        state, ordering = self.desk.state, self.ordering
        if set_up := self.show_city():
            set_up.refresh()
            self.canvas.show_overlay(Overlay(routes=marker_routes(set_up.chosen.city)))
            return
        mover = ordering.active if ordering.is_ordering else ""
        overlay = overlay_for(state, ordering.viewer, mover=mover, supply_lines=self._painted)
        self.canvas.show_overlay(overlay)

    def next_step(self) -> NextStep | None:
        match phase_of(self.desk.state):
            case Phase.SET_UP:
                return self._while_setting_up()
            case Phase.ORDERS:
                return self._while_ordering()
            case Phase.FIGHTS:
                return self._while_fighting()
            case Phase.TRADING:
                return self._while_trading()
        return NextStep("Final standings", self._open_final_standings)

    def _while_setting_up(self) -> NextStep | None:
        if self._set_up is None:
            return None
        if len(self.desk.state.all(Warband)) < 2:
            return NextStep("Add a warband", self._set_up.add_warband)
        return NextStep("Deal the camps", self._set_up.begin)

    def _while_ordering(self) -> NextStep:
        state, ordering = self.desk.state, self.ordering
        secret = state.one(TurfWarRules).secret_orders
        if ordering.is_ordering and state.find(Order, ordering.active) is None:
            return NextStep("Pass: place no pin", ordering.pass_turn)
        if ordering.viewer:
            return NextStep("Seal the orders", ordering.call_next)
        warband = ordering.next_up()
        if not warband:
            caption = "Reveal the orders" if secret else "Begin the fights"
            return NextStep(caption, partial(self.desk.act, reveal_orders))
        if not needs_camp(state, warband):
            return NextStep(f"Orders for {name_of(state, warband)}", ordering.call_next)
        if warband != ordering.active:
            return NextStep(f"New camp for {name_of(state, warband)}", ordering.call_next)
        return NextStep("Pick the camp from a list", lambda: self.desk.act(_ask_camp, warband))

    def _while_fighting(self) -> NextStep:
        state, due = self.desk.state, fights_due(self.desk.state)
        if step := self.back_to_battle(fight.id for fight in due):
            return step
        for warband in due[0].sides if due else [each.id for each in state.all(Warband)]:
            if injuries_pending(state, warband):
                return self.to_aftermath("Injuries for", warband)
        if due:
            return self._fighting(due[0])
        if warband := next_at_work(state):
            return self.to_aftermath("Explore with", warband)
        return NextStep("Begin trading", partial(self.desk.act, begin_trading))

    def _fighting(self, fight: Fight) -> NextStep:
        caption = f"Fight in {phrase_of(self.desk.state, fight.place)}"
        return NextStep(caption, partial(self._open_fight, fight.id))

    def _while_trading(self) -> NextStep:
        state = self.desk.state
        if due := rewards_due(state):
            return NextStep(DEEDS[due[0].special], lambda: self.desk.act(roll_reward, due[0].id))
        for band in state.all(TurfWarband):
            if buyer_waits(state, band.id):
                caption = f"A buyer for {name_of(state, band.id)}"
                return NextStep(caption, partial(self.desk.act, deliver_goods, band.id))
        if is_last_turn(state) and (left := open_fights(state)):
            return self._fighting(left[0])
        if not is_last_turn(state) and (warband := next_at_work(state)):
            return self.to_aftermath("Trade for", warband)
        ending = "the campaign" if is_last_turn(state) else f"turn {state.one(Calendar).turn}"
        return NextStep(f"End {ending}", lambda: self.desk.act(end_turn))

    def _tray_chosen(self, warband: str) -> None:
        state = self.desk.state
        on_map = is_playing(state, warband)
        if phase_of(state) is Phase.ORDERS and (on_map or may_enter(state, warband)):
            self.ordering.call(warband)
        elif work_waiting(state, warband):
            self.open_aftermath(warband)
        elif state.find(TurfWarband, warband):
            self._open_scorecard(warband)
        else:
            self.desk.go("roster", warband)

    def _street_chosen(self, street: str) -> None:
        for fight in open_fights(self.desk.state):
            if fight.place == street:
                self._open_fight(fight.id)

    def _correct_street(self, street: str) -> None:
        from app.ui.turf_war.organiser import correct

        if street and phase_of(self.desk.state) is not Phase.SET_UP:
            self.ordering.put_away()
            correct(self.desk, "Holder", street)

    def _open_fight(self, fight_id: str) -> None:
        from app.ui.campaign.fight_sheet import FriendlySheet
        from app.ui.turf_war.fight_sheet import FightSheet

        fight = self.desk.state.get(Fight, fight_id)
        if fight.friendly:
            self.desk.show_sheet(FriendlySheet(self.desk, fight_id))
        elif fight.settled or phase_of(self.desk.state) is Phase.OVER:
            self.canvas.point_at(fight.place)
        else:
            self.desk.toast.put_away()
            self.desk.show_sheet(FightSheet(self.desk, fight_id))

    def _open_scorecard(self, warband: str) -> None:
        from app.ui.turf_war.scorecards import Scorecard

        # It leads to that warband's mission, whose player must not see another's orders.
        if self.ordering.viewer not in (None, warband):
            self.ordering.put_away()
        self.desk.show_sheet(Scorecard(self.desk, warband))

    def _open_final_standings(self) -> None:
        from app.ui.turf_war.scorecards import FinalStandings

        self.desk.show_sheet(FinalStandings(self.desk))


def _shown_elsewhere(event: Event) -> bool:
    """The trays give each warband's income, and a fight's own line gives its battle's result."""
    return bool(event.battle or (isinstance(event, Happened) and event.warband))


def _ask_camp(play: Play, warband: str) -> None:
    options = [Option(id_, play.one(City).place(id_).title) for id_ in held_by(play, warband)]
    name_camp(play, warband, play.choose("Where is the new camp?", options, by=warband))


def create(desk: Desk) -> Screen:
    return TurfWarScreen(desk)
