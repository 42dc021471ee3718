"""The large card of the model that is acting."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.centre import ActingCard
from app.engine.service.battle.models import Cell
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.battle.card_art import GLOW_WIDTH, LARGE_CARD, PICTURE, draw_card_face, draw_kept
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import draw_title
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import tip
from app.ui.kit.warriors import draw_profile

WITH_GLOW = LARGE_CARD.adjusted(-GLOW_WIDTH, -GLOW_WIDTH, GLOW_WIDTH, GLOW_WIDTH)

_NAMES = QRectF(14, 140, 292, 92)
_WORDS = QRectF(12, 138, 296, 260)
_TABLE = QRectF(16, 234, 288, 64)
_LINE_SIZES = ((19, 25.0), (17, 22.0), (15, 18.0), (13, 15.0))
"""Sizes of type, each with the least height of a row."""


class _Row(NamedTuple):
    icon: str
    names: tuple[str, ...]
    detail: str = ""


def card_transform(area: QRectF) -> QTransform:
    """From the large card's own coordinates, as large as the area allows."""
    zoom = min(area.width() / WITH_GLOW.width(), area.height() / WITH_GLOW.height())
    corner = area.center() - LARGE_CARD.center() * zoom
    return QTransform(zoom, 0, 0, zoom, corner.x(), corner.y())


def _drop(card: ActingCard) -> int:
    """A model that is only a name gives the room to its picture."""
    return 0 if card.lines or card.save else 84 if card.cells else 132


def _art(card: ActingCard) -> tuple[Hashable, ...]:
    return card.badge.colour, card.badge.emblem, card.portrait, PICTURE.height() + _drop(card)


def _head(card: ActingCard) -> object:
    return _art(card), card.remark, card.warnings


def _lines_box(card: ActingCard) -> QRectF:
    top = _TABLE.bottom() + 6 if card.cells else _TABLE.top() + 4
    return QRectF(18, top, 218 if card.save else 284, 394 - top)


def _rows_of(card: ActingCard) -> tuple[_Row, ...]:
    return tuple(
        _Row(line.icon, tuple(rule.label for rule in line.rules), line.detail)
        for line in card.lines
    )


class DrawnCard(QWidget):
    """A click on a rule's name opens its entry."""

    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self.card: ActingCard | None = None
        self.setMouseTracking(True)
        brush.make_opaque(self)

    def sizeHint(self) -> QSize:
        return WITH_GLOW.size().toSize()

    def show_card(self, card: ActingCard) -> None:
        if card != self.card:
            was, self.card = self.card, card
            self.setAccessibleName(f"Acting: {card.name}")
            self.setAccessibleDescription(". ".join(filter(None, (card.remark, *card.warnings))))
            lines = [f"{line.name} {line.detail}" for line in card.lines]
            self.setToolTip(tip("\n".join([*lines, card.advice]).strip()))
            same_head = was and _head(was) == _head(card)
            changed = _WORDS.translated(0, _drop(card)) & LARGE_CARD if same_head else WITH_GLOW
            self.update(card_transform(QRectF(self.rect())).mapRect(changed).toAlignedRect())

    def rule_spots(self) -> Iterator[tuple[QRectF, Offer]]:
        """Where each rule's name lies on the widget."""
        if not (self.card and self.card.lines):
            return
        box, offers = _lines_box(self.card), (r for line in self.card.lines for r in line.rules)
        size, pitch, rows = _fitted(_rows_of(self.card), box.width(), box.height())
        to_widget = card_transform(QRectF(self.rect()))
        for index, each in enumerate(rows):
            left = box.x() + size + 9
            for name in each.names:
                width = brush.text_width(f"{name}, ", theme.bold(size))
                spot = QRectF(left, box.y() + index * pitch, width, pitch).intersected(box)
                yield to_widget.mapRect(spot), next(offers)
                left += width

    def _rule_at(self, event: QMouseEvent) -> Offer | None:
        spots = (offer for spot, offer in self.rule_spots() if spot.contains(event.position()))
        return next((offer for offer in spots if offer.open), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._rule_at(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicks.offer.emit(self._rule_at(event))

    def paintEvent(self, event: QPaintEvent) -> None:
        card, placed = self.card, card_transform(QRectF(self.rect()))
        with brush.painting(self) as painter:
            face = placed.mapRect(WITH_GLOW).toRect().adjusted(2, 2, -2, -2)
            margin = QRegion(event.rect().adjusted(-1, -1, 1, 1)) - QRegion(
                face if card else QRect()
            )
            painter.setClipRegion(margin)
            brush.fill_ground(painter, QRectF(self.rect()), theme.CHARCOAL)
            painter.setClipping(False)
            if card:
                draw_card(painter, placed, card)


def draw_card(painter: QPainter, placed: QTransform, card: ActingCard) -> None:
    drop = _drop(card)
    painter.setTransform(placed, combine=True)
    draw_kept(painter, WITH_GLOW, draw_card_face, *_art(card), ground=theme.CHARCOAL)
    if card.remark:
        _draw_banner(painter, 0, card.remark, theme.GLOW)
    for place, warning in enumerate(card.warnings, bool(card.remark)):
        _draw_banner(painter, place, warning, theme.AMBER)
    painter.translate(0, drop)
    names = card.rank, card.name, card.byline, card.badge.colour
    draw_kept(painter, _NAMES, _draw_names, *names)
    if card.cells:
        draw_kept(painter, _TABLE, _draw_table, card.cells)
    if card.lines:
        draw_kept(painter, _lines_box(card), _draw_lines, _rows_of(card))
    if card.save:
        _draw_save(painter, card.save)


def _draw_table(painter: QPainter, box: QRectF, cells: tuple[Cell, ...]) -> None:
    draw_profile(painter, box, cells, bold=True)


def _draw_banner(painter: QPainter, place: int, words: str, ink: str) -> None:
    banner = QRectF(PICTURE.x(), PICTURE.y() + 28 * place, PICTURE.width(), 27)
    brush.draw_box(painter, banner, theme.tint(theme.NIGHT, 0.88), radius=5)
    inside = banner.adjusted(6, 0, -6, 0)
    brush.draw_text(painter, inside, words, theme.bold(16), ink, brush.CENTRE, smallest=12)


def _draw_names(
    painter: QPainter, box: QRectF, rank: str, title: str, byline: str, colour: str
) -> None:
    painter.translate(-_NAMES.topLeft())
    width = brush.text_width(rank, theme.capitals()) + 24
    plate = QRectF(160 - width / 2, 140, width, 22)
    brush.draw_box(painter, plate, QColor(colour).darker(460), theme.GILT, radius=3)
    brush.draw_text(painter, plate, rank, theme.capitals(), theme.GILT, brush.CENTRE)
    name, line = QRectF(14, 164, 292, 46), QRectF(14, 208, 292, 22)
    draw_title(painter, name, title, 42)
    ink = QColor(colour).darker(115)
    brush.draw_text(painter, line, byline, theme.bold(18), ink, brush.CENTRE, smallest=13)


def _draw_lines(painter: QPainter, box: QRectF, lines: tuple[_Row, ...]) -> None:
    size, pitch, rows = _fitted(lines, box.width(), box.height())
    for index, (picture, names, detail) in enumerate(rows):
        place, name = QRectF(box.x(), box.y() + index * pitch, box.width(), pitch), ", ".join(names)
        icon = QRectF(place.x(), place.center().y() - size / 2 - 1, size + 2, size + 2)
        if picture:
            draw_icon(painter, picture, icon, theme.CARD_TEXT)
        place.setLeft(icon.right() + 7)
        brush.draw_text(painter, place, name, theme.bold(size), theme.CARD_TEXT, smallest=13)
        place.setLeft(place.x() + brush.text_width(name, theme.bold(size)) + 8)
        if detail and place.width() > 30:
            font = theme.body(max(13, size - 3))
            brush.draw_text(painter, place, detail, font, theme.CARD_MUTED, smallest=12)


@lru_cache(maxsize=128)
def _fitted(lines: tuple[_Row, ...], width: float, height: float) -> tuple[int, float, list[_Row]]:
    """In the largest type at which everything fits; failing that, with the last rows run on."""
    for size, pitch in _LINE_SIZES:
        rows = [row for line in lines for row in _wrapped(line, size, width - size - 9)]
        if len(rows) * pitch <= height:
            break
    else:
        rows, last = list(lines), int(height // pitch) - 1
        if rows[last + 1 :]:
            rows[last:] = [_Row(rows[last].icon, sum((row.names for row in rows[last:]), ()))]
    return size, min(pitch + 3, height / len(rows)), rows


def _wrapped(line: _Row, size: int, width: float) -> list[_Row]:
    """Broken between its names. Only the first row has the icon."""
    parts: list[tuple[str, ...]] = []
    for name in line.names:
        if parts and brush.text_width(", ".join((*parts[-1], name)), theme.bold(size)) <= width:
            parts[-1] += (name,)
        else:
            parts.append((name,))
    first = [line._replace(names=names) for names in parts[:1]]
    return first + [_Row("", names) for names in parts[1:]]


def _draw_save(painter: QPainter, save: str) -> None:
    shield = QRectF(240, 308, 62, 78)
    painter.fillPath(brush.shield_outline(shield), QColor(theme.CARD_TEXT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.tint(theme.CARD, 0.5), 1))
    painter.drawPath(brush.shield_outline(shield.adjusted(4, 4, -4, -5)))
    label, figure = QRectF(241, 321, 62, 16), QRectF(240, 334, 62, 36)
    brush.draw_text(painter, label, "Save", theme.capitals(11), theme.CARD, brush.CENTRE)
    brush.draw_text(painter, figure, save, theme.figures(32), theme.CARD, brush.CENTRE)
