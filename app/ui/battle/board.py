"""A whole battle at a glance. The battle screen and the table display both show one."""

from math import ceil

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from app.engine.battle.view import BattleView
from app.ui import theme
from app.ui.battle.centre import Centre
from app.ui.battle.effect_tile import EffectTile
from app.ui.battle.model_row import ModelRow
from app.ui.battle.side_panel import TIGHTEST_ROW, CreaturePanel, SidePanel
from app.ui.battle.wishes import Wishes
from app.ui.kit.layouts import clear, column, holding, row, scrolling

_SIDES_IN_SIGHT = 8


class Board(QWidget):
    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._seated: object = None
        self.panels: list[SidePanel] = []
        self.tiles: list[EffectTile] = []
        self.centre = Centre(wishes)
        self.centre.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.creatures = CreaturePanel(wishes)
        self._columns = column(gap=6), column(gap=6)
        self._wings = [scrolling(side) for side in self._columns]
        self._tiles = row(gap=10)
        self._foot = holding(row((self._tiles, 1), self.creatures, gap=10))
        self._foot.setFixedHeight(92)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 10, 12, 8)
        self._grid.setHorizontalSpacing(theme.GUTTER)
        self._grid.setVerticalSpacing(10)
        self._grid.setRowStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        self._grid.addWidget(self.centre, 0, 1)
        self._lay_out(lone_tile=False)
        self.setMinimumSize(900, 480)

    @property
    def rows(self) -> list[ModelRow]:
        return [row for panel in (*self.panels, self.creatures) for row in panel.rows]

    def show_view(self, view: BattleView, target: str = "", *, over: bool = False) -> None:
        """`over` shows the verdict in place of the card."""
        seating = view.battle.id, [(each.side.id, len(each.fighters)) for each in view.sides]
        if seating != self._seated:
            self._seated = seating
            self._seat(view)
        for panel, side in zip(self.panels, view.sides, strict=True):
            panel.show_view(side, view, target)
        self.centre.show_view(view, over)
        self._show_foot(view, target)

    def bring_into_sight(self, fighter: str) -> None:
        """With more sides than fit, the wings scroll."""
        for model in (each for each in self.rows if each.state.fighter.id == fighter):
            for wing in self._wings:
                if wing.isAncestorOf(model):
                    wing.ensureWidgetVisible(model)

    def _lay_out(self, lone_tile: bool) -> None:
        """One tile fits under the card, which leaves the sides the whole height."""
        self._lone_tile = lone_tile
        for widget in (*self._wings, self._foot):
            self._grid.removeWidget(widget)
        for wing, place in zip(self._wings, (0, 2), strict=True):
            self._grid.addWidget(wing, 0, place, 2 if lone_tile else 1, 1)
        self._grid.addWidget(self._foot, 1, 1 if lone_tile else 0, 1, 1 if lone_tile else 3)

    def _seat(self, view: BattleView) -> None:
        for wing in self._columns:
            clear(wing)
        crowd = max(len(each.fighters) for each in view.sides)
        self.panels = [SidePanel(each.side, crowd, self._wishes) for each in view.sides]
        for index, (panel, each) in enumerate(zip(self.panels, view.sides, strict=True)):
            count = len(each.fighters)
            across = 3 if len(view.sides) > _SIDES_IN_SIGHT else 4
            panel.setMinimumHeight(max(90, 31 + ceil(count / across) * (TIGHTEST_ROW - 3)))
            self._columns[index % 2].addWidget(panel, 1)
        self._size_wings()

    def _size_wings(self) -> None:
        share = 0.226 if len(self.panels) <= 2 else 0.25 if len(self.panels) <= 4 else 0.29
        for wing in self._wings:
            wing.setFixedWidth(round(self.width() * share))

    def _show_foot(self, view: BattleView, target: str) -> None:
        if len(view.effects) != len(self.tiles):
            clear(self._tiles)
            self.tiles = [EffectTile(i, card, self._wishes) for i, card in enumerate(view.effects)]
            for tile in self.tiles:
                self._tiles.addWidget(tile, 1)
        lone_tile = len(self.tiles) == 1 and not view.creatures
        if lone_tile != self._lone_tile:
            self._lay_out(lone_tile)
        for tile, card in zip(self.tiles, view.effects, strict=True):
            tile.show_card(card)
        self.creatures.show_models(view.creatures, view, target)
        self.creatures.setFixedWidth(min(500, 8 + 122 * max(1, ceil(len(view.creatures) / 3))))
        self.creatures.setVisible(bool(view.creatures))
        self._foot.setVisible(bool(view.effects or view.creatures))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_wings()
