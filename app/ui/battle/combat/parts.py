"""What the attack's and the tests' sheets share: the models, the rules counted, and the dice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.engine.service.battle.parts import Switch
from app.engine.service.battle.rolls import Chosen, Reckoning
from app.engine.service.offers import Told
from app.ui import theme
from app.ui.battle.controls import PickBox, TickChip, UseOffer
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Heading, Label, set_ink, tip
from app.ui.kit.layouts import add, clear, column, row, scrolling
from app.ui.kit.panels import DiceFaces, Panel, Picture
from app.ui.kit.warriors import draw_profile

_MOST_BOXES = 24
_ONE_COLUMN = 6
_MOST_UNCOUNTED = 330
"""Characters. The tooltip has the rest."""
_BANNER, _STRIP, _MARGIN = 52, 54, 10


class TickGrid(QWidget):
    def __init__(self, use: UseOffer, *, keys: bool = True) -> None:
        super().__init__()
        self._use, self._keys = use, keys
        self.boxes: Sequence[Switch] = ()
        self._grid = QGridLayout(self)
        self._grid.setSpacing(4)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.chips = [TickChip("", partial(self.toggle_at, place)) for place in range(_MOST_BOXES)]
        for chip in self.chips:
            chip.setParent(self)
            chip.hide()

    def toggle_at(self, place: int) -> None:
        if place < len(self.boxes):
            self._use(self.boxes[place].offer)

    def show_boxes(self, boxes: Sequence[Switch]) -> None:
        was, self.boxes = self.boxes, boxes
        if [box.offer.label for box in boxes] != [box.offer.label for box in was]:
            across = 2 if len(boxes) > (_ONE_COLUMN if self._keys else 1) else 1
            for place, chip in enumerate(self.chips):
                self._grid.removeWidget(chip)
                if place < len(boxes):
                    chip.set_caption(boxes[place].offer.label)
                    chip.setToolTip(tip(boxes[place].offer.label))
                    chip.key = str(place + 1) if self._keys and place < 9 else ""
                    self._grid.addWidget(chip, *divmod(place, across))
                chip.setVisible(place < len(boxes))
        for box, chip in zip(boxes, self.chips, strict=False):
            chip.setChecked(box.on)


class RulesCounted(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counted = Label("", theme.body(15), theme.MUTED, wrap=True)
        self.uncounted = Label("", theme.body(15), theme.WARNING, wrap=True)
        self.setLayout(column(self.counted, self.uncounted, gap=1))

    def show_rules(self, rules: Reckoning) -> None:
        uncounted = rules.uncounted
        self.counted.setText(rules.counted)
        self.counted.setVisible(bool(rules.counted))
        long = len(uncounted) > _MOST_UNCOUNTED
        shown = f"{uncounted[:_MOST_UNCOUNTED]}…" if long else uncounted
        self.uncounted.setText(shown)
        self.uncounted.setToolTip(tip(uncounted) if long else "")
        set_ink(self.uncounted, theme.MUTED if rules.complete else theme.WARNING)


class DiceLog(Panel):
    def __init__(self, advice: str) -> None:
        self._lines = column(gap=5)
        self._scroll = scrolling(self._lines)
        self.verdict = Label("", theme.names(22), wrap=True)
        parts = column(Heading("The dice"), (self._scroll, 1), self.verdict, gap=6, margin=12)
        super().__init__(parts, theme.INK)
        self._advice = advice
        self.told: Sequence[Told] = ()
        bar = self._scroll.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most))
        self._show_advice()

    def show_told(self, told: Sequence[Told]) -> None:
        """The last line is the verdict. With none, it says how to roll."""
        if told == self.told:
            return
        self.told = told
        clear(self._lines)
        if not told:
            self._show_advice()
            return
        *story, last = told
        while story:
            line = story.pop(0)
            if line.faces:
                meant = story.pop(0).text if story and not story[0].faces else ""
                self._lines.addLayout(_roll(line, meant))
            else:
                self._lines.addWidget(Label(line.text, theme.bold(16), wrap=True))
        self._lines.addStretch(1)
        self.verdict.setText(last.text)
        self.verdict.show()

    def _show_advice(self) -> None:
        advice = Label(self._advice, theme.body(16), theme.MUTED, wrap=True, align=brush.CENTRE)
        add(
            self._lines,
            None,
            row(None, Picture(theme.EDGE, "rolling-dices", 72), None),
            advice,
            None,
        )
        self.verdict.hide()


def _roll(line: Told, meant: str) -> QLayout:
    few = len(line.faces) <= 3
    dice = DiceFaces(
        line.faces, sides=line.sides, size=30 if few else 16 if len(line.faces) > 7 else 26
    )
    words = column(Label(line.text, theme.body(14), theme.MUTED, wrap=True), gap=0)
    if meant:
        words.addWidget(Label(meant, theme.bold(16), wrap=True))
    return row(dice, (words, 1)) if few else column(dice, words, gap=2)


class ModelPicker(QWidget):
    def __init__(self, model: Chosen, use: UseOffer) -> None:
        super().__init__()
        self._model = model
        self.who, self.grip = PickBox(use), PickBox(use)
        self.who.setFont(theme.bold(19))
        self.grip.setFont(theme.bold(16))
        margins = (_MARGIN, _BANNER + 8, _MARGIN, _MARGIN)
        self.setLayout(column(self.who, _STRIP + 14, self.grip, gap=0, margin=margins))
        self.grip.setVisible(model.grip is not None)
        self.setFixedWidth(286)

    def show_model(self, model: Chosen) -> None:
        self._model = model
        self.who.show_pick(model.who)
        if model.grip:
            self.grip.show_pick(model.grip)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, box, radius=8)
            self._paint_banner(painter, QRectF(4, 4, box.width() - 8, _BANNER - 2))
            top = self.who.geometry().bottom() + 8
            strip = QRectF(_MARGIN, top, box.width() - 2 * _MARGIN, _STRIP)
            draw_profile(painter, strip, self._model.cells, bold=True)

    def _paint_banner(self, painter: QPainter, box: QRectF) -> None:
        badge = self._model.badge
        name, colour, emblem = badge.name, badge.colour, badge.emblem
        base = QColor(colour)
        brush.draw_box(
            painter, box, brush.fading(box, base.darker(112), base.darker(165)), radius=5
        )
        painter.save()
        painter.setClipRect(box)
        ghost = QRectF(box.right() - 66, box.top() - 8, 72, 72)
        draw_icon(painter, emblem, ghost, theme.tint(theme.CARD, 0.13))
        painter.restore()
        brush.draw_shield(painter, QRectF(box.x() + 7, box.y() + 5, 34, 40), colour, emblem)
        line = QRectF(box.x() + 48, box.y() + 5, box.width() - 56, 16)
        brush.draw_text(painter, line, self._model.role, theme.capitals(11), theme.GILT)
        line = QRectF(line.x(), line.bottom() - 1, line.width(), 28)
        brush.draw_text(painter, line, name, theme.names(21), theme.CARD, smallest=15)
