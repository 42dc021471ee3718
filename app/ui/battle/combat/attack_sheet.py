"""The combat helper."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.battle.combat import (
    HEADINGS,
    AttackTold,
    BlowOutcome,
    CombatPage,
    Needed,
    OutcomeChance,
    RolledOff,
)
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.battle.combat.parts import DiceLog, ModelPicker, RulesCounted, TickGrid
from app.ui.battle.controls import Stepper, bind
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row

_COLOURS = {
    BlowOutcome.UNHARMED: "#7F8C7A",
    BlowOutcome.WOUNDED: "#C9B37E",
    BlowOutcome.KNOCKED_DOWN: theme.AMBER,
    BlowOutcome.STUNNED: "#8FB0D4",
    BlowOutcome.OUT_OF_ACTION: "#D43A30",
}
_ADVICE = (
    "Enter rolls it all and marks the target.\n\nShift+Enter asks for your own dice, one roll at a "
    "time."
)
_LOW_WINDOW = 700


class Chances(QWidget):
    """Five percentages over one bar. After a roll, the one that came true stands out."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self.odds: Sequence[OutcomeChance] = ()
        self.rolled: BlowOutcome | None = None
        self.setAccessibleName("Chances")
        self.setFixedHeight(80 if low else 104)

    def show_odds(self, odds: Sequence[OutcomeChance], rolled: BlowOutcome | None = None) -> None:
        self.odds, self.rolled = odds, rolled
        chances = (f"{chance.words} {chance.figure}" for chance in odds)
        self.setAccessibleDescription(", ".join(chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - 4 * 8) / len(BlowOutcome)
        with brush.painting(self) as painter:
            for chance in self.odds:
                tile = QRectF(chance.outcome * (width + 8), 0, width, self.height() - 16)
                self._paint_tile(painter, tile, chance)
            self._paint_bar(painter, QRectF(0, self.height() - 10, self.width(), 10))

    def _paint_tile(self, painter: QPainter, box: QRectF, chance: OutcomeChance) -> None:
        colour, icon = _COLOURS[chance.outcome], chance.icon
        came_true = chance.outcome is self.rolled
        painter.setOpacity(1 if came_true or (chance.share and self.rolled is None) else 0.4)
        brush.draw_box(painter, box, theme.INK)
        glow = brush.fading(
            box, theme.tint(colour, 0.04), theme.tint(colour, 0.5 if came_true else 0.2)
        )
        edge = theme.tint(colour, 1 if came_true else 0.5)
        brush.draw_box(painter, box, glow, edge, width=2.5 if came_true else 1)
        figure = box.adjusted(6, 3, -6, -30)
        font = theme.figures(round(box.height() * 0.48))
        brush.draw_text(painter, figure, chance.figure, font, theme.TEXT, brush.CENTRE, smallest=26)
        words = chance.words
        left = box.center().x() - (brush.text_width(words, theme.bold(17)) + 24) / 2
        draw_icon(painter, icon, QRectF(left, box.bottom() - 28, 18, 18), colour)
        label = QRectF(left + 24, box.bottom() - 31, box.right() - left - 24, 24)
        brush.draw_text(painter, label, words, theme.bold(17), theme.TEXT, smallest=13)
        painter.setOpacity(1)

    def _paint_bar(self, painter: QPainter, box: QRectF) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(box, 6, 6)
        painter.setClipPath(outline)
        left = box.x()
        for chance in self.odds:
            part = QRectF(left, box.y(), box.width() * chance.share, box.height())
            base = QColor(_COLOURS[chance.outcome])
            painter.fillRect(part, brush.fading(box, base.lighter(110), base.darker(125)))
            left = part.right()


_HEAD, _ROW, _TIGHTEST_ROW = 24, 30, 21


class Needs(QWidget):
    """A line for each weapon, for players who would rather throw and read their own dice."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self._least = 2 * (_TIGHTEST_ROW if low else _ROW)
        self.lines: Sequence[Needed] = ()
        self.setAccessibleName("Rolls needed")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_lines(self, lines: Sequence[Needed]) -> None:
        self.lines = lines
        spoken = (
            f"{line.name}: {', '.join(map(' '.join, zip(HEADINGS, line.cells, strict=True)))}"
            for line in lines
        )
        self.setAccessibleDescription(". ".join(spoken))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, _HEAD + max(self._least, _TIGHTEST_ROW * len(self.lines)) + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        first = box.width() * 0.21
        width = (box.width() - first) / len(HEADINGS)
        height = (box.height() - _HEAD - 6) / max(1, len(self.lines))
        size = 30 if height > _ROW else min(22, int(height) - 2)
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.INK, theme.RULE)
            for place, heading in enumerate(HEADINGS):
                cell = QRectF(first + place * width, 3, width, _HEAD)
                brush.draw_text(
                    painter, cell, heading, theme.capitals(11), theme.GOLD, brush.CENTRE
                )
            for number, needed in enumerate(self.lines):
                top = _HEAD + 2 + number * height
                painter.fillRect(QRectF(10, top, box.width() - 20, 1), QColor(theme.RULE))
                line = QRectF(12, top, first - 12, height)
                brush.draw_text(painter, line, needed.name, theme.bold(min(18, size)), smallest=13)
                for place, text in enumerate(needed.cells):
                    font = theme.figures(size) if text[0].isdigit() else theme.bold(17)
                    ink = theme.FAINT if text == "–" else theme.TEXT
                    cell = QRectF(first + place * width, top, width, height)
                    brush.draw_text(painter, cell, text, font, ink, brush.CENTRE, smallest=14)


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
