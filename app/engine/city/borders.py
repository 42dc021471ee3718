"""What outlines imply: who borders whom, where a label fits, and whether a shape is sound.

This module imports shapely, so import it late.
"""

from collections.abc import Sequence

import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from app.engine.city.geometry import rounded
from app.engine.city.records import City, Line, Link, Place, Point, link

GAP = 1.5
"""Outlines this close count as touching: nobody draws two borders exactly on one another."""

_BRIDGE_REACH = 12


def pieces(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in any shape, largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    found = [part for part in parts if isinstance(part, Polygon) and not part.is_empty]
    return sorted(found, key=lambda piece: -piece.area)


def outline_of(shape: Polygon) -> Line:
    return tuple(dict.fromkeys(rounded(point) for point in shape.exterior.coords))


def is_sound(outline: Sequence[Point]) -> bool:
    """Whether an outline encloses some ground without crossing itself."""
    return len(outline) >= 3 and Polygon(outline).is_valid and Polygon(outline).area >= 1


def repaired(outline: Sequence[Point]) -> Line:
    """A self-crossing outline's largest loop, or nothing if it encloses no ground."""
    if is_sound(outline):
        return tuple(outline)
    loops = pieces(shapely.make_valid(Polygon(outline))) if len(outline) >= 3 else []
    mended = outline_of(loops[0]) if loops else ()
    return mended if is_sound(mended) else ()


def label_point(outline: Line) -> Point:
    """The centre of a district, or its roomiest spot if the centre is near or over its edge."""
    shape = Polygon(outline)
    roomiest = shapely.maximum_inscribed_circle(shape, 0.5)
    centre = shape.centroid
    if shape.contains(centre) and shape.exterior.distance(centre) > 0.75 * roomiest.length:
        return rounded(centre.coords[0])
    return rounded(roomiest.coords[0])


def border_lengths(places: Sequence[Place]) -> dict[Link, float]:
    """How much border each pair of districts shares. Meeting at a corner is not sharing."""
    districts = [place for place in places if is_sound(place.outline)]
    shapes = [Polygon(place.outline) for place in districts]
    reaches = [shape.buffer(GAP, quad_segs=2) for shape in shapes]
    tree = STRtree(shapes)
    lengths = {}
    for one, reach in enumerate(reaches):
        for other in tree.query(reach, predicate="intersects"):
            if one < other:
                shared = max(
                    shapes[other].exterior.intersection(reach).length,
                    shapes[one].exterior.intersection(reaches[other]).length,
                )
                # The reach also takes in a little of each side that leads away from the border.
                if shared > 3 * GAP:
                    lengths[link(districts[one].id, districts[other].id)] = shared - 2 * GAP
    return lengths


def bridged(city: City) -> set[Link]:
    """The pairs of districts at the two ends of a bridge."""
    districts = [place for place in city.places if is_sound(place.outline)]
    tree = STRtree([Polygon(place.outline) for place in districts])
    pairs = set()
    for bridge in city.bridges:
        ends = [
            districts[index].id
            for end in bridge.ends
            for index in tree.query_nearest(shapely.Point(end), max_distance=_BRIDGE_REACH)[:1]
        ]
        if len(set(ends)) == 2:
            pairs.add(link(*ends))
    return pairs


def proposed_links(city: City) -> tuple[Link, ...]:
    """The links that the drawing shows: every shared border, and every bridge."""
    return tuple(sorted({*border_lengths(city.places), *bridged(city)}))


def by_the_wall(city: City) -> frozenset[str]:
    """The districts that lie along the city wall, or where none does, the outermost places."""
    shapes = {
        place.id: Polygon(place.outline) if is_sound(place.outline) else shapely.Point(place.at)
        for place in city.places
    }
    if len(city.wall) >= 3:
        wall = LineString([*city.wall, city.wall[0]]).buffer(GAP)
        along = [
            id_
            for id_, shape in shapes.items()
            if shape.area and (shape.boundary & wall).length > 9
        ]
        if along:
            return frozenset(along)
    hull = shapely.GeometryCollection(list(shapes.values())).convex_hull
    if not hull.area:
        return frozenset(shapes)
    reach = (hull.area / len(shapes)) ** 0.5 / 3
    return frozenset(id_ for id_, shape in shapes.items() if hull.boundary.distance(shape) < reach)
