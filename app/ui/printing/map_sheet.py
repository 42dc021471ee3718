"""The map on one page, with a key to who holds what and to the special streets."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from app.engine.campaigns.records import Campaign
from app.engine.city.records import City, CityPicture
from app.engine.city.specials import LANDMARKS
from app.engine.play import Calendar
from app.engine.service.campaign.maps import overlay_of
from app.engine.service.campaign.overlay import Overlay
from app.engine.service.offers import Badge
from app.engine.state import State
from app.ui.map.picture import map_image
from app.ui.printing import engraving, typefaces
from app.ui.printing.lettering import HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import Document, Paper

_MARGIN = 56
_KEY = 300
_PIXELS = 2400
_PARCHMENT = (222, 204, 162)
"""What is as light as this is left to the paper."""


def map_for_paper(state: State) -> QImage:
    """As everyone knows it: no secret order or hidden place. It is slow, and needs no window."""
    city, own = state.one(City), state.one(CityPicture).data
    width = round(_PIXELS * min(1, city.width / city.height))
    overlay = overlay_of(state, None)
    # The mist hides nothing that the overlay holds, and on paper it only makes the names faint.
    spots = {place: spot.but(fogged=False) for place, spot in overlay.spots.items()}
    image = map_image(city, overlay.but(spots=spots), own, width)
    return image if own else _bleached(image)


def map_sheet(state: State, picture: QImage, paper: Paper) -> Document:
    key = _key(state.one(City), overlay_of(state, None))
    room = paper.box(landscape=True).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def paint(painter: QPainter) -> None:
        name = state.one(Campaign).name
        write(
            painter, QRectF(room.x(), room.y(), room.width() - _KEY, 56), name, typefaces.names, 46
        )
        turn = QRectF(room.right() - _KEY, room.y() + 12, _KEY, 40)
        write(painter, turn, f"Turn {state.one(Calendar).turn}", typefaces.bold, 28, SOFT, RIGHT)
        rule = room.y() + 62
        engraving.stroke(painter, QPointF(room.left(), rule), QPointF(room.right(), rule), HAIR)
        space = room.adjusted(0, 76, -_KEY - 24 if key else 0, 0)
        size = picture.size().toSizeF().scaled(space.size(), Qt.AspectRatioMode.KeepAspectRatio)
        left = space.center().x() - size.width() / 2
        painter.drawImage(QRectF(QPointF(left, space.y()), size), picture)
        _paint_key(painter, QRectF(turn.x(), space.y(), _KEY, space.height()), key)

    return Document(f"{state.one(Campaign).name} map", paper, [paint], landscape=True)


def _bleached(image: QImage) -> QImage:
    import numpy

    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = numpy.frombuffer(image.bits(), numpy.uint8).reshape(-1, 4)
    for channel, white in enumerate(_PARCHMENT):
        levels = numpy.minimum(numpy.arange(256) * 255 // white, 255).astype(numpy.uint8)
        pixels[:, channel] = levels[pixels[:, channel]]
    return image


def _key(city: City, overlay: Overlay) -> list[tuple[str, str, str, str]]:
    """An icon, its colour, a name and some words, for each holder and each kind of landmark."""
    holders: dict[Badge, list[str]] = {}
    landmarks = {}
    for place in city.places:
        spot = overlay.spot(place.id)
        if spot.holder:
            holders.setdefault(spot.holder, []).append(place.id + " (camp)" * spot.camp)
        if place.special in LANDMARKS and not spot.fogged:
            mark = LANDMARKS[place.special]
            landmarks[place.special] = (
                mark.icon,
                SOFT,
                f"{place.name or mark.name}.",
                mark.reminder,
            )
    held = [
        (badge.emblem, engraving.legible(badge.colour), f"{badge.name}:", ", ".join(places))
        for badge, places in holders.items()
    ]
    return [*held, *landmarks.values()]


def _paint_key(painter: QPainter, box: QRectF, key: list[tuple[str, str, str, str]]) -> None:
    for size in range(17, 3, -1):
        indent = size * 2
        texts = [Text(t, typefaces.body, size, box.width() - indent, lead=n) for _, _, n, t in key]
        heights = [max(text.height, size * 1.5) + size / 2 for text in texts]
        if sum(heights) <= box.height():
            break
    y = box.y()
    for (icon, colour, _, _), text, height in zip(key, texts, heights, strict=True):
        engraving.icon(painter, icon, QRectF(box.x(), y, size * 1.5, size * 1.5), colour)
        text.draw(painter, box.x() + indent, y, INK)
        y += height
