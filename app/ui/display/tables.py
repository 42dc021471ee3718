"""The battles on the table display, each in the place of its table."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QGridLayout, QSizePolicy

from app.engine.service.battle.screen import BattlePage
from app.ui import theme
from app.ui.battle.board import Board
from app.ui.battle.clicks import Clicks
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, holding
from app.ui.kit.panels import Panel

_BOARD_WIDTH, _BOARD_HEIGHT = 1200, 700
_TALLEST = 860


class _Enlarged(QGraphicsView):
    """A battle's board, laid out as on a laptop and drawn as large as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.page: BattlePage | None = None
        self.board, self.caption = Board(Clicks(self)), Line("", theme.names(34), theme.GOLD)
        head = column(self.caption, margin=(14, 6, 14, 0))
        self._whole = holding(column(head, (self.board, 1), gap=0))
        self._whole.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self._stage = QGraphicsScene(self)
        self._stage.addWidget(self._whole)
        self.setScene(self._stage)
        self.setInteractive(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(QColor(theme.CHARCOAL))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_page(self, page: BattlePage) -> None:
        if page != self.page:
            self.page = page
            self.caption.setText(f"Table {page.table}: {page.note}")
            self.board.show_page(page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = min(self.height() / _BOARD_HEIGHT, self.width() / _BOARD_WIDTH)
        if zoom > 0:
            self._whole.resize(int(self.width() / zoom), min(_TALLEST, int(self.height() / zoom)))
            self.setSceneRect(self._whole.rect())
            self.resetTransform()
            self.scale(zoom, zoom)


class Tables(Panel):
    def __init__(self) -> None:
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        self.others = Label("", theme.bold(20), theme.GOLD, wrap=True)
        self.others.setContentsMargins(14, 4, 14, 6)
        super().__init__(column((self._grid, 1), self.others, gap=0), theme.INK, None)
        self.views: dict[str, _Enlarged] = {}
        """By battle."""

    def show_tables(self, pages: Sequence[BattlePage], others: Sequence[str]) -> None:
        self.others.setText("   ·   ".join(others))
        self.others.setVisible(bool(others))
        if [page.battle for page in pages] != list(self.views):
            earlier = self.views
            self.views = {p.battle: earlier.get(p.battle) or _Enlarged() for p in pages}
            for ended in earlier.keys() - self.views.keys():
                earlier[ended].hide()
                earlier[ended].deleteLater()
            across = math.ceil(math.sqrt(len(pages)))
            for index, view in enumerate(self.views.values()):
                view.caption.setVisible(len(pages) > 1)
                self._grid.removeWidget(view)
                self._grid.addWidget(view, *divmod(index, across))
        for page in pages:
            self.views[page.battle].show_page(page)
