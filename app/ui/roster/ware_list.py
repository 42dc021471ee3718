"""The scrolling list of the market's rows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.engine.service.roster.market import MarketRow, MarketShelf
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import tip

ModelIndex = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_BUTTON = 44
_DETAIL_WIDTH = 158
_OWN_PRICE = "\nRight-click to set another price."


class _Drawn(NamedTuple):
    """As much of a ware as is painted."""

    name: str
    icon: str
    price: str
    words: str
    trouble: bool
    verb: str


@lru_cache(maxsize=1024)
def _detail_height(text: str) -> int:
    room = QRect(0, 0, _DETAIL_WIDTH, 0)
    wrapped = QFontMetrics(theme.body(13)).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
    return max(17, wrapped.height())


def _height(row: MarketRow | str) -> int:
    return 28 if isinstance(row, str) else 28 + _detail_height(row.words)


def _button_box(line: QRect) -> QRect:
    return QRect(line.right() - _BUTTON - 3, line.top() + 8, _BUTTON, 28)


class _Wares(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[MarketRow | str] = []
        """A shelf's title, and then its wares."""

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        heading = not index.isValid() or isinstance(self.rows[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if heading else Qt.ItemFlag.ItemIsEnabled

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        ware = self.rows[index.row()]
        if isinstance(ware, str):
            return ware if role == Qt.ItemDataRole.DisplayRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{ware.name} {ware.price} {ware.words}".strip()
        if role == Qt.ItemDataRole.ToolTipRole and ware.price:
            return tip(f"{ware.name}\n{ware.help}{_OWN_PRICE * bool(ware.own_price)}")
        return None


class _Row(QStyledItemDelegate):
    def __init__(self, view: "WareList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, _height(self._view.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        ware, box = self._view.rows[index.row()], QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(ware, str):
            _draw_heading(painter, box.adjusted(4, 6, -4, 0), ware)
        else:
            lit = option.state & (
                QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus
            )
            if lit:
                brush.draw_box(painter, box, theme.CHOSEN, theme.tint(theme.WYRDSTONE, 0.7))
            scale = self._view.devicePixelRatioF()
            drawn = _Drawn(
                ware.name, ware.icon, ware.price, ware.words, bool(ware.trouble), ware.take.label
            )
            picture = _picture(drawn, option.rect.width(), option.rect.height(), scale)
            painter.drawPixmap(box.topLeft(), picture)
        painter.restore()


@lru_cache(maxsize=96)
def _picture(ware: _Drawn, width: int, height: int, scale: float) -> QPixmap:
    line = QRect(0, 0, width, height)
    picture = QPixmap(line.size() * scale)
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with brush.painting(picture) as painter:
        _draw_ware(painter, QRectF(line), ware, QRectF(_button_box(line)))
    return picture


def _draw_heading(painter: QPainter, box: QRectF, title: str) -> None:
    brush.draw_text(painter, box, title, theme.capitals(), theme.GOLD)
    start = brush.text_width(title, theme.capitals()) + 10
    if start < box.width():
        rule = QRectF(box.x() + start, round(box.center().y()), box.width() - start, 1)
        painter.fillRect(rule, theme.tint(theme.MUTED, 0.25))


def _draw_ware(painter: QPainter, box: QRectF, ware: _Drawn, button: QRectF) -> None:
    left, right = box.x() + 46, button.left() - 7
    ink = theme.BLOOD_ON_DARK if ware.trouble else theme.MUTED
    painter.setFont(theme.body(13))
    painter.setPen(QColor(ink))
    words = QRectF(left, box.y() + 23, _DETAIL_WIDTH, box.height() - 23)
    painter.drawText(words, Qt.TextFlag.TextWordWrap, ware.words)
    painter.setOpacity(0.55 if ware.trouble else 1)
    tile = QRectF(box.x() + 4, box.y() + 5, 34, 34)
    brush.draw_box(painter, tile, theme.PANEL, theme.RULE)
    draw_icon(painter, ware.icon, tile.adjusted(5, 5, -5, -5), theme.tint(theme.TEXT, 0.85))
    line = QRectF(left, box.y() + 3, right - left, 20)
    font = theme.bold(15 if len(ware.price) < 8 else 13)
    brush.draw_text(painter, line, ware.price, font, theme.GOLD, brush.RIGHT)
    line.setRight(right - brush.text_width(ware.price, font) - 5)
    brush.draw_text(painter, line, ware.name, theme.bold(15), smallest=12)
    base = QColor(theme.RAISED)
    brush.draw_box(painter, button, brush.fading(button, base.lighter(115), base), theme.EDGE)
    brush.draw_text(painter, button, ware.verb, theme.bold(14), theme.TEXT, brush.CENTRE)


class WareList(QListView):
    """A row's button, a double click or Enter takes it. The menu key asks for more choices."""

    taken = Signal(object)
    menu_wanted = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Wares()
        self._model.setParent(self)
        self.setModel(self._model)
        self.setItemDelegate(_Row(self))
        self.setAccessibleName("Recruits and gear")
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def rows(self) -> list[MarketRow | str]:
        return self._model.rows

    def show_shelves(self, shelves: Sequence[MarketShelf]) -> None:
        old, rows = self.rows, list[MarketRow | str]()
        for shelf in shelves:
            rows += [shelf.title, *shelf.wares]
        if list(map(type, rows)) != list(map(type, old)):
            self._model.beginResetModel()
            self._model.rows = rows
            self._model.endResetModel()
            return
        self._model.rows = rows
        for place, (was, now) in enumerate(zip(old, rows, strict=True)):
            if was is not now and was != now:
                self.update(self._model.index(place))
                if _height(was) != _height(now):
                    self.scheduleDelayedItemsLayout()

    def enter(self) -> None:
        """Take the keyboard, at the first row."""
        self.setFocus()
        self.setCurrentIndex(self._model.index(1))

    def _ware_at(self, index: QModelIndex) -> MarketRow | None:
        ware = self.rows[index.row()] if index.isValid() else None
        return ware if isinstance(ware, MarketRow) else None

    def _on_button(self, point: QPoint) -> bool:
        return _button_box(self.visualRect(self.indexAt(point))).contains(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        ware = self._ware_at(self.indexAt(point))
        super().mouseReleaseEvent(event)
        if ware and event.button() == Qt.MouseButton.LeftButton and self._on_button(point):
            self.taken.emit(ware)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (ware := self._ware_at(self.indexAt(point))) and not self._on_button(point):
            self.taken.emit(ware)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ware = self._ware_at(self.currentIndex())
        if ware and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.taken.emit(ware)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        ware = self._ware_at(self.currentIndex() if by_key else self.indexAt(event.pos()))
        if ware and ware.own_price:
            self.menu_wanted.emit(ware, event.globalPos())
