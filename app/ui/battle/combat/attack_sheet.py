"""The combat helper."""

from functools import partial

from app.engine.service.battle.combat import AttackTold, CombatPage, RolledOff
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.battle.combat.chances import Chances, Needs
from app.ui.battle.combat.parts import DiceLog, ModelPicker, RulesCounted, TickGrid
from app.ui.battle.controls import Stepper, bind
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row

_ADVICE = (
    "Enter rolls it all and marks the target.\n\nShift+Enter asks for your own dice, one roll at a "
    "time."
)
_LOW_WINDOW = 700


@opens(CombatPage)
class AttackSheet(ToolSheet[CombatPage]):
    def __init__(self, desk: Desk, _: Address[CombatPage], page: CombatPage) -> None:
        super().__init__(desk, page.here, page, width=1240)
        self._rolled = False
        self.attacker = ModelPicker(page.attacker, self.use)
        self.target = ModelPicker(page.target, self.use)
        self.ticks = TickGrid(self.use)
        self.steppers = [Stepper(self.use) for _ in page.counts]
        self.order = Label("", theme.bold(17), wrap=True)
        self.roll_off = Button("Roll off", self._roll_off, height=28)
        self.edge = Button("Edge test", lambda: self.use(self.page.edge), height=28, key="0")
        low = desk.sheets.window().height() < _LOW_WINDOW
        self.needs, self.chances, self.log = Needs(low=low), Chances(low=low), DiceLog(_ADVICE)
        self.rules = RulesCounted()
        self.criticals = Segments([each.offer.label for each in page.criticals], height=34)
        self._lay_out()
        self._connect()
        self.first_focus = self.target.who
        self.show_page()

    def _lay_out(self) -> None:
        self.log.setFixedWidth(262)
        fight = column(
            row(self.attacker, (self.ticks, 1), self.target, gap=10),
            row((self.order, 1), self.roll_off, self.edge, 6, *self.steppers, gap=6),
            self.needs,
            self.chances,
            self.rules,
            None,
        )
        self.body.addLayout(row((fight, 1), self.log, gap=12))
        self.buttons.insertWidget(0, self.criticals)
        self.switch = self.add_button("Shoot instead", lambda: self.use(self.page.other_arms))
        self.back = self.add_button(self.page.back.label, lambda: self.use(self.page.back))
        self.own = self.add_button("My own dice", partial(self._roll, own_dice=True))
        self.roll = self.add_button("Roll", self._roll, Emphasis.GREEN)
        self.back.key, self.own.key, self.roll.key = "/", "Shift+Enter", "Enter"
        self.switch.key = "."
        self.chain_tabs(
            *(self.attacker.who, self.attacker.grip, self.target.who, self.target.grip),
            *(*self.ticks.chips, self.roll_off, self.edge, *self.steppers, *self.criticals.buttons),
        )

    def _connect(self) -> None:
        self.criticals.chosen.connect(lambda place: self.use(self.page.criticals[place].offer))
        for place in range(9):
            bind(self, str(place + 1), partial(self.ticks.toggle_at, place))
        for key, button in (("0", self.edge), (".", self.switch), ("/", self.back)):
            bind(self, key, button.click)
        for keys in ("Shift+Return", "Shift+Enter"):
            bind(self, keys, self.own.click)

    def _roll_off(self) -> None:
        def winner_attacks(result: RolledOff) -> None:
            if result.winner != self.page.attacker.who.value:
                self.use(self.page.back)
            self.log.show_told(result.told)

        self.roll_for(self.page.roll_off, winner_attacks)

    def _roll(self, *, own_dice: bool = False) -> None:
        if self._rolled:
            self.dismiss()
            return
        before = self.page

        def show(struck: AttackTold) -> None:
            """The chances stay as they were before the dice fell."""
            self.needs.show_lines(before.needs)
            self.chances.show_odds(before.chances, struck.outcome)
            self.log.show_told(struck.told)
            self._set_rolled(True)
            self.roll_off.hide()
            if self.page.edge:
                self.order.setText(self.page.edge.detail)
                self.edge.show()

        self.roll_for(before.offers[0], show, own_dice=own_dice)

    def _set_rolled(self, rolled: bool) -> None:
        self._rolled = rolled
        self.roll.set_caption("Done" if rolled else self.page.offers[0].label)
        self.own.setEnabled(not rolled)

    def refresh(self) -> None:
        """An undo may leave the page as it is, and yet the dice on show no longer stand."""
        page = self.page
        super().refresh()
        if self.desk.own_move and self.page is page and not self.gone:
            self.show_page()

    def show_page(self) -> None:
        page = self.page
        self.address = page.here
        self.switch.set_caption(page.other_arms.label if page.other_arms else "")
        self.switch.setVisible(page.other_arms is not None)
        self.attacker.show_model(page.attacker)
        self.target.show_model(page.target)
        self.ticks.show_boxes(page.boxes)
        for stepper, count in zip(self.steppers, page.counts, strict=True):
            stepper.show_count(count)
        self.order.setText(page.advice)
        self.roll_off.setVisible(page.roll_off is not None)
        self.edge.hide()
        self.needs.show_lines(page.needs)
        self.chances.show_odds(page.chances)
        self.rules.show_rules(page.reckoning)
        self.criticals.set_current([each.on for each in page.criticals].index(True))
        self.criticals.setEnabled(page.criticals[0].offer.open)
        self.log.show_told(())
        self._set_rolled(False)
