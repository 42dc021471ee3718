"""The dark card that tells of the place under the pointer, or says why a pin cannot go there."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from app.engine.city.records import Place
from app.engine.service.campaign.overlay import Spot
from app.engine.wording import listed
from app.ui import theme
from app.ui.map.art.inks import pen, sharpen, use
from app.ui.map.pins import has_point
from app.ui.map.placing import Placing

_WIDEST = 320
_PADDING = 12
_WRAPPED = Qt.TextFlag.TextWordWrap.value


@dataclass(frozen=True)
class Row:
    text: str
    font: QFont
    colour: str = theme.TEXT


def about_place(place: Place, spot: Spot, neighbours: Sequence[str]) -> list[Row]:
    rows = [Row(place.title, theme.bold(17), theme.GOLD)]
    if spot.razed:
        rows.append(Row("Razed to the ground", theme.bold(), theme.BLOOD_ON_DARK))
    elif spot.holder:
        held = f"Camp of {spot.holder.name}" if spot.camp else f"Held by {spot.holder.name}"
        rows.append(Row(held + (", cut off from camp" if spot.cut_off else ""), theme.bold()))
    if spot.contested:
        sides = " against ".join(dict.fromkeys(p.badge.name for p in spot.pins if p.badge))
        rows.append(Row(sides or "Contested", theme.bold(), theme.BLOOD_ON_DARK))
    rows += [Row(note, theme.body()) for note in spot.notes]
    if place.reminder and not spot.razed and place.reminder not in spot.notes:
        rows.append(Row(place.reminder, theme.body(14), theme.MUTED))
    if neighbours:
        rows.append(Row(f"Next to {listed(neighbours)}", theme.body(14), theme.MUTED))
    return rows


def about_refusal(place: Place, placing: Placing) -> list[Row]:
    pinning = has_point(placing.style) and not placing.tethered
    heading = f"You can’t {placing.deed} {place.phrase}" if pinning else f"No way to {place.phrase}"
    return [
        Row(heading, theme.bold(17), theme.BLOOD_ON_DARK),
        Row(placing.why_not(place.id), theme.body()),
    ]


class Card(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows: Sequence[Row] = ()
        self._face = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @property
    def text(self) -> str:
        """What the card says, or nothing while it is hidden."""
        return "" if self.isHidden() else "\n".join(row.text for row in self._rows)

    def tell(self, rows: Sequence[Row], accent: str, beside: QRect, within: QRect) -> None:
        """Appear under a part of the map, or over it where there is no room below."""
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
        below = beside.bottom() + self.height() + 8 < within.bottom()
        y = beside.bottom() if below else beside.top() - self.height()
        x = min(beside.center().x() - width // 2, within.right() - width - 8)
        self.move(QPoint(max(8, x), max(8, y)))
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._face)
