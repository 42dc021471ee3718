"""The fronts and the back of printed cards."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from app.engine.service.printing.decks import PrintedModel, PrintedRule, Suit
from app.ui import theme
from app.ui.kit.brushwork import draw_box, text_width
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import WHITE, legible, square, stroke, wash
from app.ui.printing.lettering import CENTRE, HAIR, INK, SOFT, Text, write

_EDGE = 14
"""Left white round a card, for an unsteady cut."""
_TALL = 470
_COLOURS = {
    Suit.INITIATIVE: theme.WYRDSTONE_ON_CARD,
    Suit.SHUFFLE: theme.BLOOD,
    Suit.TWIST: "#4A48A8",
    Suit.MISSION: "#7A4A2B",
}


def _frame(painter: QPainter, box: QRectF, colour: str) -> QRectF:
    """Draw the border, and return the room inside it."""
    outer = box.adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
    draw_box(painter, outer, None, colour, radius=11, width=1.8)
    draw_box(painter, outer.adjusted(4, 4, -4, -4), None, wash(colour, 0.5), radius=8, width=0.6)
    return outer.adjusted(11, 11, -11, -11)


def _vignette(
    painter: QPainter, box: QRectF, colour: str, icon: str, portrait: bytes, seed: str, ribbon: str
) -> None:
    """An emblem rising over the ruins, with a ribbon across the foot."""
    disc = square(box.center() - QPointF(0, 5), box.height() - 30)
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    engraving.rays(
        painter, disc.center(), disc.width() / 2 + 6, box.width() * 0.62, wash(colour, 0.28), 72
    )
    engraving.rooftops(painter, box.adjusted(0, box.height() * 0.42, 0, 0), colour, seed)
    painter.restore()
    engraving.medallion(painter, disc, colour, icon, portrait)
    draw_box(painter, box, None, colour, radius=2, width=0.9)
    label = QRectF(
        0, 0, min(text_width(ribbon.upper(), typefaces.capitals(14)) + 30, box.width() - 30), 24
    )
    label.moveCenter(QPointF(box.center().x(), box.bottom()))
    draw_box(painter, label, WHITE, colour, radius=3, width=1.2)
    write(
        painter, label.adjusted(4, 1, -4, 0), ribbon.upper(), typefaces.capitals, 14, colour, CENTRE
    )


class _Column:
    """Hands out a card's room from the top down."""

    def __init__(self, room: QRectF) -> None:
        self.rest = QRectF(room)

    def take(self, height: float, after: float = 0) -> QRectF:
        box = QRectF(self.rest.x(), self.rest.y(), self.rest.width(), height)
        self.rest.setTop(box.bottom() + after)
        return box


def paint_card(card: PrintedModel | PrintedRule, painter: QPainter, box: QRectF) -> None:
    if isinstance(card, PrintedModel):
        _paint_model(card, painter, box)
    else:
        _paint_rule(card, painter, box)


def _paint_model(card: PrintedModel, painter: QPainter, box: QRectF) -> None:
    tall, colour = box.height() > _TALL, legible(card.colour)
    column = _Column(_frame(painter, box, colour))
    art = column.take(166 if tall else 122, 15)
    _vignette(painter, art, colour, card.emblem, card.portrait, card.name, card.rank)
    if card.portrait:
        engraving.shield(painter, QRectF(art.x() + 8, art.y() + 8, 35, 42), colour, card.emblem)
    if card.number is not None:
        badge = QRectF(art.right() - 42, art.y() + 8, 34, 34)
        engraving.ring(painter, badge, colour, WHITE, 1.2)
        write(painter, badge, str(card.number), typefaces.bold, 22, INK, CENTRE)
    write(
        painter,
        column.take(52 if tall else 46),
        card.name,
        typefaces.names,
        38 if tall else 34,
        INK,
        CENTRE,
    )
    write(painter, column.take(20), card.role, typefaces.bold, 17, colour, CENTRE)
    write(painter, column.take(20, 6), card.warband, typefaces.names, 17, SOFT, CENTRE)
    engraving.profile_table(painter, column.take(48, 4), card.cells, colour)
    _paint_kit(card, painter, column.take(column.rest.height() - (44 if tall else 40), 5))
    engraving.divider(
        painter, QPointF(box.center().x(), column.take(0, 5).y()), 70, wash(colour, 0.7)
    )
    write(
        painter,
        column.rest.adjusted(4, 0, -4, 3),
        card.flavour,
        typefaces.flourish,
        16,
        SOFT,
        CENTRE,
    )


def _paint_kit(card: PrintedModel, painter: QPainter, box: QRectF) -> None:
    for size in range(19, 3, -1):
        gear = Text(card.gear, typefaces.bold, size, box.width(), CENTRE)
        talents = Text(card.talents, typefaces.body, size, box.width(), CENTRE)
        if (slack := box.height() - gear.height - talents.height - 2) >= 0:
            break
    gear.draw(painter, box.x(), box.y() + max(slack, 0) / 2)
    talents.draw(painter, box.x(), box.y() + max(slack, 0) / 2 + gear.height + 2, SOFT)


def _paint_rule(card: PrintedRule, painter: QPainter, box: QRectF) -> None:
    tall, wordy, colour = box.height() > _TALL, len(card.text) > 130, _COLOURS[card.suit]
    column = _Column(_frame(painter, box, colour))
    art = column.take((196 if tall else 160) - 48 * wordy, 17)
    _vignette(painter, art, colour, card.icon, b"", card.name, card.ribbon)
    write(
        painter,
        column.take(52 if wordy else 64).adjusted(6, 0, -6, 0),
        card.name,
        typefaces.names,
        34,
        INK,
        CENTRE,
    )
    if card.line:
        write(painter, column.take(24), card.line, typefaces.italic, 19, colour, CENTRE)
    engraving.divider(painter, column.take(16, 2).center(), 70, wash(colour, 0.7))
    size = 20 if wordy else 23
    write(painter, column.rest.adjusted(4, 0, -4, -4), card.text, typefaces.body, size, INK, CENTRE)


def paint_back(title: str, painter: QPainter, box: QRectF) -> None:
    """The same for every warband. Its wide margin hides a printer's drift between the sides."""
    colour, centre = theme.WYRDSTONE_ON_CARD, box.center()
    field = box.adjusted(30, 30, -30, -30)
    painter.save()
    painter.setClipRect(field, Qt.ClipOperation.IntersectClip)
    for step in range(-14, 15):
        for lean in (-1, 1):
            through, along = centre + QPointF(step * 24, 0), QPointF(lean * 200, 300)
            stroke(painter, through - along, through + along, wash(colour, 0.2), 0.5)
    painter.restore()
    draw_box(painter, field, None, colour, radius=2, width=1)
    draw_box(painter, field.adjusted(-5, -5, 5, 5), None, HAIR, radius=6, width=0.7)
    engraving.ring(painter, square(centre, 232), wash(colour, 0.45), WHITE, 0.7)
    engraving.rays(painter, centre, 84, 110, wash(colour, 0.75), 64)
    engraving.medallion(painter, square(centre, 156), colour, "crystal-growth")
    for across in (-1, 1):
        for down in (-1, 1):
            corner = QPointF(across * (field.width() / 2 - 17), down * (field.height() / 2 - 17))
            engraving.diamond(painter, centre + corner, 6, colour)
    for words, y in (("WYRDTABLE", field.top() + 16), (title.upper(), field.bottom() - 44)):
        label = QRectF(centre.x() - 80, y, 160, 28)
        draw_box(painter, label, WHITE, wash(colour, 0.6), radius=3, width=0.8)
        write(painter, label.adjusted(0, 1, 0, 0), words, typefaces.capitals, 15, colour, CENTRE)
