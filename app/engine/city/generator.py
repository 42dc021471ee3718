"""A new walled city of any size, the same for the same seed.

This module imports shapely, so import it late.
"""

import math
import random
from collections.abc import Sequence
from itertools import groupby

import shapely
from shapely import LineString, MultiPoint, Polygon, STRtree

from app.engine.city import borders
from app.engine.city.drafting import building_land
from app.engine.city.geometry import between, heading, middle, rounded, sides, stations, stepped
from app.engine.city.records import (
    FEWEST_STREETS,
    MOST_PLACES,
    Bridge,
    City,
    Crater,
    Line,
    Place,
    Point,
    River,
    Special,
)
from app.engine.city.specials import made_special
from app.engine.errors import Refusal

_USUAL_STREETS = 32
_MOST_CAMPS = 64
_SHORTEST_BORDER = 22


def generate_city(streets: int, seed: int = 1, name: str = "") -> City:
    """A city with its river, crater, special streets, sewers and camps."""
    if not FEWEST_STREETS <= streets <= MOST_PLACES:
        raise Refusal(f"A generated city has from {FEWEST_STREETS} to {MOST_PLACES:,} streets.")
    chance = random.Random(f"{seed}/{streets}")
    city = _empty_city(streets, chance).but(name=name or "The Nameless City", seed=seed)
    banks = sorted(building_land(city, Polygon(city.wall))[:2], key=lambda bank: bank.centroid.y)
    northern = min(max(round(streets * banks[0].area / sum(b.area for b in banks)), 2), streets - 2)
    shapes = [
        shape
        for bank, count in zip(banks, (northern, streets - northern), strict=True)
        for shape in districts(bank, relaxed(bank, _scattered(bank, count, chance), 12), chance)
    ]
    shapes.sort(key=lambda shape: (round(shape.centroid.y / 115), shape.centroid.x))
    outlines = [borders.repaired(borders.outline_of(shape)) for shape in shapes]
    city = city.but(
        places=tuple(
            Place(id=str(number), at=borders.label_point(outline), outline=outline)
            for number, outline in enumerate(outlines, 1)
        )
    )
    city = city.but(bridges=_bridges(city, max(2, round(4 * math.sqrt(streets / _USUAL_STREETS)))))
    return _settled(city.but(links=borders.drawn_links(city)), chance)


def ragged_ring(
    centre: Point, radii: Point, corners: int, roughness: float, chance: random.Random
) -> Line:
    """An uneven oval, a little squarer than an ellipse so that it fills a page."""
    ring = []
    for corner in range(corners):
        angle = math.tau * (corner + chance.uniform(-0.2, 0.2)) / corners
        x, y = math.cos(angle), math.sin(angle)
        reach = (1 + chance.uniform(-roughness, roughness)) / (abs(x) ** 2.35 + abs(y) ** 2.35) ** (
            1 / 2.35
        )
        ring.append(rounded((centre[0] + radii[0] * x * reach, centre[1] + radii[1] * y * reach)))
    return tuple(ring)


def _empty_city(streets: int, chance: random.Random) -> City:
    growth = max(0.7, math.sqrt(streets / _USUAL_STREETS))
    width, height = round(1040 * growth), round(720 * growth)
    centre = (width / 2, height / 2 + 8)
    radii = (width / 2 - 50 * growth**0.6, height / 2 - 50 * growth**0.6)
    wall = ragged_ring(centre, radii, 4 * round(7 * growth), 0.018 / growth**0.5, chance)
    level, swing, twist = chance.uniform(0.53, 0.58), chance.uniform(0, 7), chance.uniform(0, 7)

    def stream(part: float) -> Point:
        bend = 0.04 * math.sin(6 * part + swing) + 0.014 * math.sin(15 * part + twist)
        return rounded((width * part, height * (level + bend)))

    steps = round(60 * growth)
    river = River(
        course=tuple(stream(step / steps) for step in range(-2, steps + 3)),
        width=round(42 * growth**0.4),
    )
    pit = (width * chance.uniform(0.42, 0.58), height * 0.33)
    size = 56 * growth**0.7
    crater = Crater(outline=ragged_ring(pit, (size, size * 0.88), 26, 0.07, chance))
    dry = [
        rounded(spot)
        for spot in (between(*side) for side in sides(wall))
        if LineString(river.course).distance(shapely.Point(spot)) > river.width * 1.6
    ]
    gates = tuple(dry[round(len(dry) * (quarter + 0.4) / 4) % len(dry)] for quarter in range(4))
    others = [spot for spot in dry if spot not in gates]
    return City(
        width=width,
        height=height,
        wall=wall,
        gates=gates,
        breaches=tuple(chance.sample(others, round(4 * growth))),
        river=river,
        crater=crater if streets >= 20 else None,
    )


def _scattered(bank: Polygon, count: int, chance: random.Random) -> list[Point]:
    west, north, east, south = bank.bounds
    sites: list[Point] = []
    while len(sites) < count:
        site = chance.uniform(west, east), chance.uniform(north, south)
        if shapely.contains_xy(bank, *site):
            sites.append(site)
    return sites


def _cells(bank: Polygon, sites: Sequence[Point]) -> list[Polygon]:
    page = bank.envelope.buffer(60, join_style="mitre")
    cells = shapely.voronoi_polygons(MultiPoint(sites), extend_to=page, ordered=True)
    return [cell for cell in cells.geoms if isinstance(cell, Polygon)]


def relaxed(bank: Polygon, sites: Sequence[Point], rounds: int) -> list[Point]:
    """Move each site to the middle of its ground, again and again, to even out the districts."""
    for _ in range(rounds):
        grounds = shapely.intersection(_cells(bank, sites), bank)
        sites = [(ground.centroid.x, ground.centroid.y) for ground in grounds]
    return list(sites)


def districts(bank: Polygon, sites: Sequence[Point], chance: random.Random) -> list[Polygon]:
    """One district for each site, with winding borders, together covering the bank."""
    rings = [[rounded(p) for p in cell.exterior.coords[:-1]] for cell in _cells(bank, sites)]
    moved: dict[Point, Point] = {}
    for start, end in (side for ring in rings for side in sides(ring)):
        # A very short border would leave players unsure whether two streets touch.
        if 0 < math.dist(start, end) < _SHORTEST_BORDER and not {start, end} & moved.keys():
            centre, way = between(start, end), heading(start, end)
            moved[start] = stepped(centre, way, -_SHORTEST_BORDER / 2)
            moved[end] = stepped(centre, way, _SHORTEST_BORDER / 2)
    phases = [chance.uniform(0, math.tau) for _ in range(4)]

    def wound(x: float, y: float) -> Point:
        return (
            x + 4.5 * math.sin(y / 31 + x / 97 + phases[0]) + 1.4 * math.sin(y / 11 + phases[1]),
            y + 4.5 * math.sin(x / 34 - y / 89 + phases[2]) + 1.4 * math.sin(x / 12 + phases[3]),
        )

    shapes, scraps = [], []
    for ring in rings:
        edge = Polygon([moved.get(corner, corner) for corner in ring]).segmentize(11).exterior
        cell = shapely.make_valid(Polygon([wound(x, y) for x, y in edge.coords]))
        largest, *rest = borders.pieces(cell & bank)
        shapes.append(largest)
        scraps += rest
    for scrap in scraps:
        grown = scrap.buffer(0.05, join_style="mitre")
        heir = max(range(len(shapes)), key=lambda index: (shapes[index] & grown).area)
        shapes[heir] = borders.pieces(shapes[heir] | grown)[0]
    return [borders.pieces(shape.simplify(0.12))[0] for shape in shapes]


def _bridges(city: City, wanted: int) -> tuple[Bridge, ...]:
    """Bridges spread along the river, each in the middle of a reach between two districts."""
    assert city.river
    tree = STRtree([Polygon(place.outline) for place in city.places])
    half = city.river.width / 2 + 7
    spans = [
        (rounded(stepped(spot, way, 0, -half)), rounded(stepped(spot, way, 0, half)))
        for spot, way in stations(city.river.course, 6)
    ]

    def joins(span: tuple[Point, Point]) -> tuple[int, ...]:
        return tuple(i for end in span for i in tree.query(shapely.Point(end), predicate="within"))

    reaches = [list(run) for pair, run in groupby(spans, joins) if len(pair) == 2]
    reaches = [reach for reach in reaches if len(reach) >= 5] or reaches
    picks = {round(n * (len(reaches) - 1) / (wanted - 1)) for n in range(wanted)}
    return tuple(Bridge(ends=reaches[pick][len(reaches[pick]) // 2]) for pick in sorted(picks))


def _camps(city: City) -> list[Place]:
    """Camps that do not touch, by the wall first, each as far as can be from the earlier ones."""
    edge = borders.by_the_wall(city)
    ring = [place for place in city.places if place.id in edge]
    centre = middle(city.wall)
    ring.sort(key=lambda place: math.atan2(place.at[1] - centre[1], place.at[0] - centre[0]))
    wanted = min(_MOST_CAMPS, max(8, len(city.places) // 5))
    camps: list[Place] = []
    barred: set[str] = set()
    inner = [place for place in city.places if place.id not in edge]
    for group in (ring, inner if wanted > 8 else []):
        free = []
        for place in group:
            if place.id not in barred:
                free.append(place)
                barred.update(city.neighbours(place.id))
        while free and len(camps) < wanted:
            camps.append(
                max(free, key=lambda p: min((math.dist(p.at, c.at) for c in camps), default=0))
            )
            free.remove(camps[-1])
    return camps


def _settled(city: City, chance: random.Random) -> City:
    """Name the camps, and deal the special streets and the sewers among the rest."""
    camps = tuple(place.id for place in _camps(city))
    free = [place for place in city.places if place.id not in camps]
    # The Pumphouse needs three more streets for its sewers.
    fitting = [kind for kind in Special if kind != Special.PUMPHOUSE or len(free) > 3]
    kinds = chance.sample(fitting, min(len(fitting), len(free) // 2))
    special = dict(zip((p.id for p in chance.sample(free, len(kinds))), kinds, strict=True))
    exits = [place for place in free if special.get(place.id) != Special.PUMPHOUSE]
    sewers = []
    for x, y in ((0.5, 0.15), (0.85, 0.5), (0.15, 0.5)) if len(exits) >= 3 else ():
        aim = (city.width * x, city.height * y)
        sewers.append(min(exits, key=lambda place: math.dist(place.at, aim)))
        exits.remove(sewers[-1])
    return city.but(
        places=tuple(made_special(place, special.get(place.id)) for place in city.places),
        camps=camps,
        sewers=tuple(place.id for place in sewers),
    )
