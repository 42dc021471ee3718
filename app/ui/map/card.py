"""The dark card that tells of the place under the pointer, or says why a pin cannot go there."""

from collections.abc import Sequence

import msgspec
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.overlay import City, Place, Spot, place_in_words
from app.ui import theme
from app.ui.map.art.inks import pen, sharpen, use
from app.ui.map.hand import Placing

_WIDEST = 320
_PADDING = 12
_SIDE, _MARKER = 70, 16
_WRAPPED = Qt.TextFlag.TextWordWrap.value


class CardRow(msgspec.Struct, frozen=True):
    text: str
    font: QFont
    colour: str = theme.TEXT


def about_place(city: City, place: Place, spot: Spot) -> list[CardRow]:
    state, *lines = place_in_words(city, place, spot)
    rows = [CardRow(place.title, theme.bold(17), theme.GOLD)]
    if state:
        grave = spot.razed or spot.contested
        rows.append(CardRow(state, theme.bold(), theme.BLOOD_ON_DARK if grave else theme.TEXT))
    rows += [CardRow(line, theme.body()) for line in lines[: len(spot.notes)]]
    return rows + [CardRow(line, theme.body(14), theme.MUTED) for line in lines[len(spot.notes) :]]


def about_refusal(place: Place, placing: Placing) -> list[CardRow]:
    return [
        CardRow(f"{placing.refusal} {place.phrase}", theme.bold(17), theme.BLOOD_ON_DARK),
        CardRow(placing.why_not(place.id), theme.body()),
    ]


def _berth(size: QSize, beside: QRect, within: QRect, spare: Sequence[QPoint]) -> QPoint:
    width, height, middle = size.width(), size.height(), beside.center()
    lefts = [middle.x() - width // 2]
    for gap in (_SIDE, 2 * _SIDE):
        lefts += middle.x() + gap, middle.x() - gap - width
    tops = beside.bottom(), beside.top() - height, middle.y() - height // 2
    boxes = [
        QRect(
            max(within.left(), min(x, within.right() - width)),
            max(within.top(), min(y, within.bottom() - height)),
            width,
            height,
        )
        for x in lefts
        for y in tops
    ]

    def hidden(box: QRect) -> tuple[bool, int]:
        reach = box.adjusted(-_MARKER, -_MARKER, _MARKER, _MARKER)
        return reach.contains(middle), sum(map(reach.contains, spare))

    return min(boxes, key=hidden).topLeft()


class HoverCard(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows: Sequence[CardRow] = ()
        self._face = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @property
    def text(self) -> str:
        """What the card says, or nothing while it is hidden."""
        return "" if self.isHidden() else "\n".join(row.text for row in self._rows)

    def tell(
        self,
        rows: Sequence[CardRow],
        accent: str,
        beside: QRect,
        within: QRect,
        spare: Sequence[QPoint],
    ) -> None:
        """Appear next to a part of the map, on whichever side hides fewest points to `spare`."""
        self._rows = rows
        room = QRect(0, 0, _WIDEST, 2000)
        boxes = [QFontMetrics(row.font).boundingRect(room, _WRAPPED, row.text) for row in rows]
        width = min(_WIDEST, max(box.width() for box in boxes)) + 2 * _PADDING + 6
        self.resize(width, sum(box.height() + 2 for box in boxes) + 16)
        self._face = QPixmap(self.size() * self.devicePixelRatioF())
        self._face.setDevicePixelRatio(self.devicePixelRatioF())
        self._face.fill(Qt.GlobalColor.transparent)
        with QPainter(self._face) as painter:
            sharpen(painter)
            use(painter, theme.CHARCOAL, pen(theme.tint(accent, 0.6), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.fillRect(1, 8, 3, self.height() - 16, QColor(accent))
            top = 8
            for row, box in zip(rows, boxes, strict=True):
                painter.setFont(row.font)
                painter.setPen(QColor(row.colour))
                painter.drawText(
                    QRect(_PADDING + 3, top, _WIDEST, box.height()), _WRAPPED, row.text
                )
                top += box.height() + 2
        self.move(_berth(self.size(), beside, within.adjusted(8, 8, -8, -8), spare))
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._face)
