"""What outlines imply: who borders whom, where a label fits, and whether a shape is sound.

This module imports shapely, so import it late.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from app.engine.city.geometry import area, rounded, sides, stations, stepped
from app.engine.city.paths import water_of
from app.engine.city.records import City, Line, Link, Place, Point, link
from app.engine.errors import Refusal

GAP = 1.5
"""Outlines this close count as touching: nobody draws two borders exactly on one another."""

MOST_CROSSINGS = 50
"""Of an outline with itself. Past this it is a scribble, and its loops take minutes to find."""

_BRIDGE_REACH = 12
_WIDEST_ROAD = 30
_PACE = 5
_FEWEST_PACES = 4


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


def _is_tangled(outline: Sequence[Point]) -> bool:
    edges = [LineString(side) for side in sides(outline)]
    tree, crossings = STRtree(edges), 0
    for index, edge in enumerate(edges):
        apart = tree.query(edge, predicate="intersects") - index
        crossings += int(((apart > 1) & (apart < len(edges) - 1)).sum())
        if crossings > MOST_CROSSINGS:
            return True
    return False


def unsound_outlines(city: City) -> Iterator[str]:
    for place in city.places:
        if place.outline and not is_sound(place.outline):
            yield f"The outline of {place.phrase} crosses itself, or encloses no ground."


def repaired(outline: Sequence[Point], called: str = "That outline") -> Line:
    """A self-crossing outline's largest loop, or nothing if it encloses no ground."""
    if is_sound(outline):
        return tuple(outline)
    if _is_tangled(outline):
        raise Refusal(
            f"{called} crosses itself more than {MOST_CROSSINGS} times, the limit for a repair."
        )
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


def drawn_links(city: City) -> tuple[Link, ...]:
    """The links that the drawing shows: every shared border, and every bridge."""
    return tuple(sorted({*border_lengths(city.places), *bridged(city)}))


def across_roads(city: City) -> set[Link]:
    """The pairs of districts that face each other over a strip of bare ground.

    It paces round each district and looks straight out, so the corners of a crossroads do not
    count, and nor does a neighbour behind the river, the crater, the wall or a third district.
    """
    districts = [place for place in city.places if is_sound(place.outline)]
    shapes: list[BaseGeometry] = [Polygon(place.outline) for place in districts]
    if city.river:
        shapes.append(water_of(city.river))
    rings = city.wall, city.crater.outline if city.crater else ()
    shapes += [LineString([*ring, ring[0]]) for ring in rings if ring]
    tree, facing = STRtree(shapes), Counter[tuple[int, int]]()
    for one, place in enumerate(districts):
        out = -1 if area(place.outline) > 0 else 1
        looks = [
            [stepped(spot, way, 0, out * far) for far in (0.2, _WIDEST_ROAD)]
            for spot, way in stations([*place.outline, place.outline[0]], _PACE)
        ]
        if not looks:
            continue
        feet = shapely.points([start for start, _ in looks])
        covered = set(tree.query(feet, predicate="intersects")[0])
        for index in set(range(len(looks))) - covered:
            sight = LineString(looks[index])
            seen = tree.query(sight, predicate="intersects")
            if len(seen):
                nearest = min(seen, key=lambda each: feet[index].distance(sight & shapes[each]))
                facing[one, int(nearest)] += 1
    return {
        link(districts[one].id, districts[other].id)
        for (one, other), paces in facing.items()
        if paces >= _FEWEST_PACES and one != other < len(districts)
    }


def proposed_links(city: City) -> set[Link]:
    return {*drawn_links(city), *across_roads(city)}


def unseen_links(city: City) -> list[Link]:
    """The links that no border or bridge shows."""
    corners = {place.id: set(place.outline) for place in city.places}
    # Most neighbours have a side in common, which spares measuring them.
    doubtful = [link(a, b) for a, b in city.links if len(corners[a] & corners[b]) < 2]
    ends = {end for pair in doubtful for end in pair}
    shown = set(drawn_links(city.but(places=tuple(map(city.place, ends)))))
    return [pair for pair in doubtful if pair not in shown]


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
