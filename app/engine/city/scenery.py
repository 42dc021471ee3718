"""The map editor's edits of the river, the wall and the crater. None of them changes a link.

This module imports shapely, so import it late.
"""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from shapely import LineString

from app.engine.city import borders
from app.engine.city.drafting import MENDED, MapEdit, on_the_page
from app.engine.city.generator import ragged_ring
from app.engine.city.geometry import between, heading, nearest_on, rounded, sides, stepped
from app.engine.city.records import City, Crater, Line, Point, River
from app.engine.errors import Refusal

_REACH = 25
_SMALLEST_CRATER = 15


def _run_off(city: City, before: Point, end: Point) -> Point:
    """A river that ends near the edge of the page flows on over it."""
    margin = min(*end, city.width - end[0], city.height - end[1])
    return stepped(end, heading(before, end), 2 * _REACH) if margin < _REACH else end


def draw_river(city: City, points: Sequence[Point]) -> MapEdit:
    """A smooth river through some points, in place of any old one."""
    course = list(dict.fromkeys(on_the_page(city, point) for point in points))
    if len(course) < 2:
        raise Refusal("A river needs at least two points.")
    course = [_run_off(city, *course[1::-1]), *course[1:-1], _run_off(city, *course[-2:])]
    for _ in range(3):
        steps = pairwise(course)
        cuts = [between(start, end, part) for start, end in steps for part in (0.25, 0.75)]
        course = [course[0], *cuts, course[-1]]
    smooth = tuple(dict.fromkeys(map(rounded, LineString(course).simplify(0.15).coords)))
    return MapEdit(city.but(river=(city.river or River(course=(), width=32)).but(course=smooth)))


def _onto_wall(wall: Line, *points: Point) -> Line:
    """Those of the points that are near the wall, each moved on to it."""
    moved = []
    for point in points if wall else ():
        gap, spot = min(
            (math.dist(spot, point), spot) for spot in (nearest_on(point, *s) for s in sides(wall))
        )
        moved += [rounded(spot)] * (gap < _REACH)
    return tuple(moved)


def _walled(city: City, wall: Line) -> City:
    gates, breaches = _onto_wall(wall, *city.gates), _onto_wall(wall, *city.breaches)
    return city.but(wall=wall, gates=gates, breaches=breaches)


def draw_wall(city: City, corners: Sequence[Point]) -> MapEdit:
    """A wall in place of any old one. It keeps the gates and breaches that it passes near."""
    drawn = tuple(dict.fromkeys(on_the_page(city, corner) for corner in corners))
    if not (wall := borders.repaired(drawn)):
        raise Refusal("That wall encloses no ground. Give it at least three corners.")
    return MapEdit(_walled(city, wall), remark="" if wall == drawn else MENDED)


def remove_wall(city: City) -> MapEdit:
    return MapEdit(_walled(city, ()))


def _toggled(city: City, openings: Line, point: Point) -> Line:
    if not city.wall:
        raise Refusal("This map has no wall. Draw one first.")
    if not (spots := _onto_wall(city.wall, point)):
        raise Refusal("Click on the wall itself.")
    others = tuple(each for each in openings if math.dist(each, spots[0]) > _REACH)
    return openings + spots if others == openings else others


def toggle_gate(city: City, point: Point) -> MapEdit:
    return MapEdit(city.but(gates=_toggled(city, city.gates, point)))


def toggle_breach(city: City, point: Point) -> MapEdit:
    return MapEdit(city.but(breaches=_toggled(city, city.breaches, point)))


def dig_crater(city: City, centre: Point, rim: Point) -> MapEdit:
    """A crater in place of any old one."""
    centre, radius = on_the_page(city, centre), math.dist(centre, rim)
    if radius < _SMALLEST_CRATER:
        raise Refusal("That crater is too small. Click its middle, then its rim.")
    ring = ragged_ring(centre, (radius, radius * 0.88), 26, 0.07, random.Random(city.seed))
    outline = tuple(on_the_page(city, corner) for corner in ring)
    return MapEdit(city.but(crater=(city.crater or Crater(outline=())).but(outline=outline)))
