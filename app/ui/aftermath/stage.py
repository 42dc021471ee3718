"""What is to be done next in a sequence, with the controls for the choices that it has."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.engine.service.aftermath.stage import ButtonRow, ExplorationDie, NextJob, WarriorTile
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Panel, Picture
from app.ui.kit.warriors import draw_face


class _TileButton(Pressable):
    def __init__(self, tile: WarriorTile, run: Callable[[], object]) -> None:
        super().__init__(tile.offer.label, run)
        self._tile = tile
        self.setAccessibleDescription(tile.offer.detail)
        self.setToolTip(tip(tile.about))
        self.setFixedHeight(54)

    def sizeHint(self) -> QSize:
        return QSize(120, 54)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        offer = self._tile.offer
        brush.draw_box(painter, box, theme.RAISED, theme.EDGE)
        draw_face(painter, QRectF(6, 7, 40, 40), self._tile.face)
        words = QRectF(53, 5, box.width() - 58, 24)
        brush.draw_text(painter, words, offer.label, theme.names(19), smallest=14)
        draw_icon(painter, offer.icon, QRectF(53, 31, 15, 15), theme.WYRDSTONE)
        note = words.adjusted(20, 21, 0, 21)
        brush.draw_text(painter, note, offer.detail, theme.body(15), theme.MUTED, smallest=13)


class _DieButton(Pressable):
    def __init__(self, die: ExplorationDie, run: Callable[[], object]) -> None:
        super().__init__(die.mark.label if die.mark else f"Die: {die.face}", run)
        self._die = die
        self.setFixedSize(52, 52)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setOpacity(1 if self._die.kept else 0.25)
        brush.draw_die(painter, box.adjusted(2, 2, -2, -2), self._die.face)


class StagePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        self._take = desk.take
        self._stage: NextJob | None = None
        self._icon = Picture(theme.WYRDSTONE, "arm-sling", 40)
        self._title = Line("", theme.names(24))
        self._advice = Label("", theme.body(16), theme.MUTED, wrap=True)
        self._not_counted = Label("", theme.body(16), theme.WARNING, wrap=True)
        self._controls = column(gap=6)
        words = column(self._title, self._advice, self._not_counted, 7, self._controls, gap=0)
        layout = row(column(4, self._icon, None), (words, 1), gap=14, margin=(16, 10, 16, 12))
        super().__init__(layout, edge=theme.EDGE)

    def show_stage(self, stage: NextJob | None) -> None:
        self.setVisible(stage is not None)
        if stage is None or stage == self._stage:
            return
        self._stage = stage
        self._icon.show_as(theme.WYRDSTONE, stage.icon)
        self._title.setText(stage.title)
        self._advice.setText(stage.advice)
        self._not_counted.setText(stage.not_counted)
        self._not_counted.setVisible(bool(stage.not_counted))
        clear(self._controls)
        if stage.tiles:
            tiles = [_TileButton(tile, partial(self._take, tile.offer)) for tile in stage.tiles]
            self._controls.addLayout(_grid(tiles))
        if stage.dice:
            verdict = Label(stage.verdict, theme.bold(18), theme.WYRDSTONE)
            add(self._controls, row(*map(self._die, stage.dice), None, gap=6), verdict)
        add(self._controls, *(self._row(choices, stage.move) for choices in stage.rows))

    def _row(self, choices: ButtonRow, move: Offer | None) -> QLayout:
        buttons = []
        for offer in choices.offers:
            button = Button(offer.label, partial(self._take, offer), icon=offer.icon, height=34)
            button.setCheckable(bool(move and offer.to == move.to))
            button.setChecked(True)
            buttons.append(button)
        if choices.name:
            return row((Line(choices.name, theme.bold(18)), 1), *buttons, gap=4)
        return row(*buttons, None, gap=4)

    def _die(self, die: ExplorationDie) -> QLayout:
        stack = column(_DieButton(die, partial(self._take, die.mark)), gap=3)
        if die.again:
            stack.addWidget(self._small(die.again, 52))
        return add(stack, row(*(self._small(turn, 25) for turn in die.turns), gap=2), None)

    def _small(self, offer: Offer, width: int) -> Button:
        button = Button(offer.label, partial(self._take, offer), height=24)
        button.setAccessibleName(offer.detail)
        button.setEnabled(offer.open)
        button.setFixedWidth(width)
        return button


def _grid(buttons: Sequence[QWidget]) -> QGridLayout:
    grid, across = QGridLayout(), 2 if len(buttons) <= 4 else 3 if len(buttons) <= 9 else 4
    grid.setSpacing(6)
    for place, button in enumerate(buttons):
        grid.addWidget(button, *divmod(place, across))
    for place in range(across):
        grid.setColumnStretch(place, 1)
    return grid
