"""Quick tests for one model."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from app.engine.service.battle.quick_tests import QuickTestPage
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.battle.combat.parts import DiceLog, ModelPicker, RulesCounted, TickGrid
from app.ui.battle.controls import PickBox, Stepper, TickChip, bind
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Panel

_KEYS = "1234567890"
_ADVICE = "Enter takes the test.\n\nShift+Enter asks for your own dice."
_MOST_ASKED = 3


@opens(QuickTestPage)
class QuickTestSheet(ToolSheet[QuickTestPage]):
    def __init__(self, desk: Desk, _: Address[QuickTestPage], page: QuickTestPage) -> None:
        super().__init__(desk, page.here, page, width=1060)
        self.ticks, self.rules = TickGrid(self.use, keys=False), RulesCounted()
        self.card, self.spell = ModelPicker(page.model, self.use), PickBox(self.use)
        self.kinds = [
            Button(kind.offer.label, partial(self._choose, place), key=_KEYS[place], height=34)
            for place, kind in enumerate(page.kinds)
        ]
        self.switches = [TickChip("", partial(self._switch, n)) for n in range(_MOST_ASKED)]
        self.steppers = [Stepper(self.use) for _ in range(_MOST_ASKED)]
        self.chance = Label("", theme.figures(46))
        self.of_what = Label("", theme.bold(19))
        self.rule = Label("", theme.body(16), theme.MUTED, wrap=True)
        self.log = DiceLog(_ADVICE)
        self._lay_out()
        for place in range(len(page.kinds)):
            bind(self, _KEYS[place], partial(self._choose, place))
        for keys in ("Shift+Return", "Shift+Enter"):
            bind(self, keys, partial(self._take, own_dice=True))
        self.first_focus = self.card.who
        self.show_page()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, button in enumerate(self.kinds):
            button.setCheckable(True)
            button.setAutoExclusive(True)
            grid.addWidget(button, *divmod(place, 3))
        for tick in self.switches:
            tick.setFixedHeight(28)
        self.log.setFixedWidth(262)
        fields = (self.spell, *self.switches, *self.steppers)
        asked = row(*((field, 1) for field in fields), gap=6)
        words = column(None, self.of_what, self.rule, None, gap=0)
        self.chance.setMinimumWidth(140)
        verdict = Panel(row(self.chance, (words, 1), gap=14, margin=(16, 8, 16, 8)), theme.INK)
        verdict.setMinimumHeight(104)
        top = row(self.card, (column(grid, None), 1), gap=10)
        self.body.addLayout(
            row((column(top, asked, self.ticks, verdict, self.rules), 1), self.log, gap=12)
        )
        self.add_button("My own dice", partial(self._take, own_dice=True)).key = "Shift+Enter"
        self._roll = self.add_button(self.page.offers[0].label, self._take, Emphasis.GREEN)
        self._roll.key = "Enter"
        self.chain_tabs(self.card.who, *self.kinds, *fields, *self.ticks.chips)

    def _choose(self, place: int) -> None:
        self.use(self.page.kinds[place].offer)

    def _switch(self, place: int) -> None:
        self.use(self.page.switches[place].offer)

    def _take(self, *, own_dice: bool = False) -> None:
        self.roll_for(self.page.offers[0], self.log.show_told, own_dice=own_dice)

    def refresh(self) -> None:
        if self.desk.own_move:
            self.log.show_told(())
        super().refresh()

    def show_page(self) -> None:
        page = self.page
        self.address = page.here
        self.card.show_model(page.model)
        for button, kind in zip(self.kinds, page.kinds, strict=True):
            button.setChecked(kind.on)
        self.spell.setVisible(page.spell is not None)
        if page.spell:
            self.spell.show_pick(page.spell)
        for place in range(_MOST_ASKED):
            self.switches[place].setVisible(place < len(page.switches))
            self.steppers[place].setVisible(place < len(page.counts))
        for chip, switch in zip(self.switches, page.switches, strict=False):
            chip.set_caption(switch.offer.label)
            chip.setChecked(switch.on)
        for stepper, count in zip(self.steppers, page.counts, strict=False):
            stepper.show_count(count)
        self.chance.setText(page.chance)
        self.of_what.setText(page.of_what)
        self.rule.setText(page.rule)
        self.ticks.show_boxes(page.boxes)
        self.ticks.setVisible(bool(page.boxes))
        self.rules.show_rules(page.reckoning)
        self._roll.set_caption(page.offers[0].label)
        self.log.show_told(())
