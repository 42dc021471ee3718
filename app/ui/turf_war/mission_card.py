"""A warband's secret mission, with whatever its owner can do about it now."""

from collections.abc import Callable
from functools import partial

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.delivery import deliver_goods, trading_turn
from app.engine.campaigns.turf_war.mission_deck import task_of
from app.engine.campaigns.turf_war.missions import (
    TICKED_BY_HAND,
    prize_of,
    progress_of,
    swap_mission,
    tick_mission,
    turns_until_swap,
)
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Goal, Mission, Order, Phase
from app.engine.campaigns.turf_war.streets import phase_of
from app.engine.warbands.records import Warband
from app.engine.wording import counted
from app.ui import theme
from app.ui.campaign.cover import Cover
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Medallion, Parchment
from app.ui.kit.sheets import Sheet

_ICONS = {
    Goal.ASSASSINATE: "plain-dagger",
    Goal.TAKE_PINS: "crossed-swords",
    Goal.PLANT_FLAG: "flying-flag",
    Goal.DELIVER: "crystal-growth",
    Goal.RAZE: "flame",
    Goal.HOLD: "house",
    Goal.FEAT: "run",
}


class MissionCard(Parchment):
    def __init__(self, desk: Desk, *, large: bool = False) -> None:
        super().__init__()
        self._desk, self._warband = desk, ""
        self._deed: Callable[[], object] = self.update
        self._seal = Medallion(theme.BLOOD, "scroll-unfurled", 64 if large else 42)
        self._name = Line("", theme.names(30 if large else 21), theme.CARD_TEXT)
        self._prize = Line("", theme.bold(16 if large else 14), theme.WYRDSTONE_ON_CARD)
        self._task = Label("", theme.body(18 if large else 15), theme.CARD_TEXT, wrap=True)
        self._do = Button("", lambda: self._deed(), Look.ON_CARD, height=28)
        self._swap = Button("Swap it", self._swap_it, Look.ON_CARD, height=28)
        self._wait = Label("", theme.body(13), theme.CARD_MUTED)
        title = row(self._seal, (column(None, self._name, self._prize, None, gap=0), 1))
        buttons = row(self._do, self._swap, self._wait, None, gap=6)
        self.setLayout(column(title, self._task, buttons, gap=6, margin=18 if large else 10))
        self.setAccessibleName("Secret mission")

    def show_for(self, warband: str | None) -> None:
        state = self._desk.state
        mission = state.find(Mission, warband or "")
        self.setVisible(mission is not None)
        if mission is None:
            return
        self._warband = mission.id
        self._seal.show_as(theme.BLOOD, _ICONS[mission.card.goal])
        self._name.setText(mission.card.name)
        self._prize.setText(
            " · ".join(filter(None, (prize_of(state, mission), progress_of(state, mission))))
        )
        self._task.setText(task_of(state, mission))
        caption, self._deed = self._offer(mission)
        self._do.set_caption(caption)
        self._do.setVisible(bool(caption))
        self._do.updateGeometry()
        wait = turns_until_swap(state, mission)
        self._swap.setVisible(not wait)
        self._wait.setText(f"May be swapped in {counted(wait, 'turn')}" if wait else "")

    def _offer(self, mission: Mission) -> tuple[str, Callable[[], object]]:
        state, act, warband = self._desk.state, self._desk.act, mission.id
        phase, order = phase_of(state), state.find(Order, warband) or Order(id=warband)
        if mission.card.goal in TICKED_BY_HAND:
            return "It is done", partial(act, tick_mission, warband)
        if mission.card.goal is Goal.DELIVER and trading_turn(state, warband):
            return "Meet the buyer", partial(act, deliver_goods, warband)
        street = street_to_raze(state, warband)
        if street and phase is Phase.ORDERS:
            raze = "" if order.raze else street
            action = partial(give_order, raze=raze, lift="" if order.lift == street else order.lift)
            return "Raze it" if raze else "Do not raze it", lambda: act(action, warband)
        return "", self.update

    def _swap_it(self) -> None:
        self._desk.act(swap_mission, self._warband)


class MissionSheet(Sheet):
    def __init__(self, desk: Desk, warband: str) -> None:
        super().__init__(f"For the eyes of {name_of(desk.state, warband)}", width=540, cancel="")
        self._warband = warband
        self._card = MissionCard(desk, large=True)
        add(self.body, self._card)
        self.add_button("Hide it", self.dismiss, Look.GREEN)
        desk.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._card.show_for(self._warband)


def show_mission(desk: Desk, warband: str) -> None:
    def uncover() -> None:
        desk.show_sheet(MissionSheet(desk, warband))

    desk.show_sheet(Cover(desk.state.get(Warband, warband), uncover, "Show my mission"))
