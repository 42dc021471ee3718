"""A whole city's illustration, or the group's own picture in its stead.

Painting is a generator that pauses often, so that a window can spread it over many short turns
of its event loop. Every part is laid out when it is first seen, and kept.
"""

import random
from collections.abc import Iterator
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF, QRegion

from app.engine.city.berths import berthed
from app.engine.city.geometry import between, heading, rounded, stepped
from app.engine.city.records import City, Line, Place, Special
from app.ui.map.art import crater, grounds, parchment, river
from app.ui.map.art.countryside import Countryside
from app.ui.map.art.houses import BORDER_STREET, Blight, Houses, blocks, distant_roofs
from app.ui.map.art.inks import GROUND, INK, around, grown, pen, polygon, use
from app.ui.map.art.walls import Walls
from app.ui.theme import tint

STYLE = 6
"""Raise this whenever the drawing changes, to retire the pictures cached on disk."""

_LARGEST_PATCH = 250
_MOST_GROUND = 2_000_000
"""In square units. With more in view, houses are specks, and seconds to lay out."""


class Artwork:
    def __init__(self, city: City, picture: bytes = b"") -> None:
        self.source = city
        self.city = berthed(city, {}).but(links=())
        """Without its ships and its links, which may be secret."""
        self.page = parchment.page_of(city)
        self._picture = picture
        self._houses: dict[tuple[Line, tuple[Line, ...], Blight], Houses] = {}
        self.passing = False
        """Whether it is one step of an edit, and not worth keeping on disk."""

    def revised(self, city: City, picture: bytes) -> "Artwork":
        """The artwork of an edited city. It lays out only the houses that the edit disturbs."""
        artwork = Artwork(city, picture)
        artwork.passing = True
        if city.seed == self.city.seed:
            artwork._houses = self._houses
        if city.picture == self.city.picture:
            artwork.picture = self.picture
        return artwork

    @cached_property
    def picture(self) -> QImage | None:
        """The group's own picture. Without a readable one, the city is illustrated."""
        image = QImage.fromData(self._picture) if self._picture else QImage()
        return None if image.isNull() else image

    @cached_property
    def outlines(self) -> dict[str, QPolygonF]:
        return {place.id: polygon(place.outline) for place in self.city.places if place.outline}

    @cached_property
    def boxes(self) -> dict[str, QRectF]:
        """The ground that each place covers."""
        return {
            place.id: self.outlines[place.id].boundingRect()
            if place.outline
            else around(place.at, 30)
            for place in self.city.places
        }

    @cached_property
    def _countryside(self) -> Countryside | None:
        return Countryside(self.city) if self.city.wall else None

    @cached_property
    def _walls(self) -> Walls | None:
        return Walls(self.city) if self.city.wall else None

    @cached_property
    def _patches(self) -> list[tuple[Line, QRectF, float]]:
        """The ground to build on, each piece with its box and its share of ruins."""
        city = self.city
        land = [
            (place.outline, 0.75 if place.special == Special.DERELICT_HOUSES else 0.13)
            for place in city.places
            if place.outline
        ] or [(city.wall, 0.13)]
        land += [(fence, 0) for place in city.places if (fence := grounds.stockade(place, city))]
        return [
            (tuple(patch), polygon(patch).boundingRect(), ruins)
            for outline, ruins in land
            if outline
            for patch in blocks(outline, 0.3, _LARGEST_PATCH, random.Random(str(outline[0])))
        ]

    @cached_property
    def _kept_clear(self) -> list[tuple[Line, QRectF]]:
        city = self.city
        clear = [river.water_of(city.river, 2.5) if city.river else ()]
        if city.crater:
            centre, _ = crater.reach_of(city.crater)
            clear.append(tuple(between(centre, p, 1.06) for p in city.crater.outline))
        for place in city.places:
            clear.append(grounds.open_ground(place))
            clear.append(grounds.ring_around(place, 25 if place.icon and place.outline else 15))
        for start, end in (bridge.ends for bridge in city.bridges):
            way = heading(start, end)
            corners = ((start, -7, -8), (end, 7, -8), (end, 7, 8), (start, -7, 8))
            clear.append(
                tuple(stepped(spot, way, along, across) for spot, along, across in corners)
            )
        return [(ground, polygon(ground).boundingRect()) for ground in clear if ground]

    def _built(self, patch: Line, box: QRectF, ruins: float) -> Houses:
        blight = Blight(ruins)
        if self.city.crater:
            centre, radius = crater.reach_of(self.city.crater)
            blight = Blight(ruins, centre, radius * 2.7)
        clear = tuple(ground for ground, reach in self._kept_clear if reach.intersects(box))
        if (site := (patch, clear, blight)) not in self._houses:
            # Rounded, since the last digits of a cut differ from one system to another.
            chance = random.Random(f"{self.city.seed}/{rounded(patch[0])}")
            self._houses[site] = Houses(*site, chance)
        return self._houses[site]

    def strokes(self, painter: QPainter, seen: QRectF, *, draft: bool = False) -> Iterator[None]:
        """Paint what lies under the overlay. A draft leaves out the slow houses and trees."""
        city = self.city
        if self.picture:
            self._paint_picture(painter, self.picture)
            return
        parchment.paint_paper(painter, city)
        yield
        if not draft and self._countryside:
            yield from self._countryside.strokes(painter, seen)
        use(painter, tint(GROUND, 0.8))
        for ground in [polygon(city.wall)] if city.wall else self.outlines.values():
            painter.drawPolygon(ground)
        if city.crater:
            crater.paint_scorch(painter, city.crater, city.seed)
        yield
        near = grown(seen, 40)
        places = [place for place in city.places if near.intersects(self.boxes[place.id])]
        scale = painter.deviceTransform().m11()
        distant = seen.width() * seen.height() > _MOST_GROUND and scale < 1.5
        if distant and not draft:
            yield from self._distant_houses(painter, places, scale)
        for place in places:
            if outline := grounds.open_ground(place):
                grounds.paint_open_ground(painter, place, outline)
                yield
            if outline := grounds.stockade(place, city):
                grounds.paint_stockade(painter, outline)
        for patch, box, ruins in () if draft or distant else self._patches:
            if seen.intersects(box):
                houses = self._built(patch, box, ruins)
                yield
                houses.paint(painter)
                yield
        # Seen from afar, a border must not thin away among the roofs.
        use(painter, None, pen(tint(INK, 0.95), max(1.4, 0.9 / scale)))
        for place in places:
            if place.outline:
                painter.drawPolygon(self.outlines[place.id])
                yield
        if city.river:
            river.paint_river(painter, city, city.river)
            river.paint_islands(painter, city, city.river)
            yield
        if city.crater:
            centre, radius = crater.reach_of(city.crater)
            marked = any(around(centre, radius / 2).contains(*place.at) for place in city.places)
            crater.paint_crater(painter, city.crater, city.seed, crystal=not marked)
        parchment.paint_ornaments(painter, city)

    def _distant_houses(
        self, painter: QPainter, places: list[Place], scale: float
    ) -> Iterator[None]:
        roofs, street = distant_roofs(scale), pen(GROUND, BORDER_STREET)
        land = [self.outlines[place.id] for place in places if place.outline]
        for ground in land or [polygon(self.city.wall)]:
            yield
            painter.setBrush(roofs)
            painter.setPen(street)
            painter.drawPolygon(ground)
        use(painter, GROUND)
        for place in places:
            painter.drawPolygon(polygon(grounds.open_ground(place)))

    def _paint_picture(self, painter: QPainter, picture: QImage) -> None:
        wanted = round(painter.deviceTransform().mapRect(self.page).width())
        # A painter samples only four pixels, which breaks up fine lines in a large picture.
        if 0 < wanted < picture.width() * 0.7:
            picture = picture.scaledToWidth(wanted, Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(self.page, picture)

    def paint_stonework(self, painter: QPainter, seen: QRectF | QRegion) -> None:
        """Paint the wall and the bridges, which stand above the holders' washes."""

        def shows(box: QRectF) -> bool:
            return seen.intersects(box.toAlignedRect())

        if self.picture:
            return
        for bridge in self.city.bridges:
            if shows(grown(polygon(bridge.ends).boundingRect(), 14)):
                river.paint_bridge(painter, bridge)
        if self._walls:
            self._walls.paint(painter, shows)
