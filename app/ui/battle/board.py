"""A whole battle at a glance. The battle screen and the table display both show one."""

from math import ceil

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from app.engine.service.battle.screen import BattlePage
from app.ui import theme
from app.ui.battle.centre import Centre
from app.ui.battle.clicks import Clicks
from app.ui.battle.effect_tile import EffectTile
from app.ui.battle.model_row import ModelRow
from app.ui.battle.side_panel import TIGHTEST_ROW, CreaturePanel, SidePanel
from app.ui.kit.layouts import clear, column, holding, row, scrolling

_SIDES_IN_SIGHT = 8


class Board(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self._seated: object = None
        self._at_foot: object = None
        self.panels: list[SidePanel] = []
        self.tiles: list[EffectTile] = []
        self.centre = Centre(clicks)
        self.centre.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.creatures = CreaturePanel(clicks)
        self._columns = [column(gap=6) for _ in range(3)]
        left, *right = self._columns
        self._wings = [scrolling(left), scrolling(row(*((each, 0) for each in right), gap=6))]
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

    def show_page(self, page: BattlePage, target: str = "") -> None:
        """`target` is the model that the marking keys would fall on."""
        seating = page.battle, [len(each.models) for each in page.sides]
        if seating != self._seated:
            self._seated = seating
            self._seat(page)
        for panel, side in zip(self.panels, page.sides, strict=True):
            panel.show_side(side, page, target)
        self.centre.show_page(page)
        self._show_foot(page, target)

    def bring_into_sight(self, fighter: str) -> None:
        """With more sides than fit, the wings scroll."""
        for model in (each for each in self.rows if each.state.model.id == fighter):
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

    def _seat(self, page: BattlePage) -> None:
        for wing in self._columns:
            clear(wing)
        crowd = max(len(each.models) for each in page.sides)
        self.panels = [SidePanel(each, crowd, self._clicks) for each in page.sides]
        across = 3 if len(page.sides) > _SIDES_IN_SIGHT else 4
        for index, panel in enumerate(self.panels):
            panel.setMinimumHeight(max(90, 31 + ceil(crowd / across) * (TIGHTEST_ROW - 3)))
            self._columns[index if len(self.panels) == 3 else index % 2].addWidget(panel, 1)
        if len(self.panels) > 3 and len(self.panels) % 2:
            self._columns[1].addStretch(1)
        self._size_wings()

    def _size_wings(self) -> None:
        """Of three sides, two stand abreast on the right."""
        count = len(self.panels)
        share = 0.226 if count <= 2 else 0.185 if count == 3 else 0.25 if count == 4 else 0.29
        width = round(self.width() * share)
        self._wings[0].setFixedWidth(width)
        self._wings[1].setFixedWidth(2 * width + 6 if count == 3 else width)

    def _show_foot(self, page: BattlePage, target: str) -> None:
        if not page.creatures and (page.tiles, page.creatures) == self._at_foot:
            return
        self._at_foot = page.tiles, page.creatures
        if len(page.tiles) != len(self.tiles):
            clear(self._tiles)
            self.tiles = [EffectTile(i, card, self._clicks) for i, card in enumerate(page.tiles)]
            for tile in self.tiles:
                self._tiles.addWidget(tile, 1)
        lone_tile = len(self.tiles) == 1 and not page.creatures
        if lone_tile != self._lone_tile:
            self._lay_out(lone_tile)
        for tile, card in zip(self.tiles, page.tiles, strict=True):
            tile.show_tile(card)
        self.creatures.show_models(page.creatures, page, target)
        self.creatures.setFixedWidth(min(500, 8 + 122 * max(1, ceil(len(page.creatures) / 3))))
        self.creatures.setVisible(bool(page.creatures))
        self._foot.setVisible(bool(page.tiles or page.creatures))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_wings()
