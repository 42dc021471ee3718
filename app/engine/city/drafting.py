"""The edits of the map editor. Each takes a city and returns a new one, or refuses.

When outlines change, only the links that the change itself makes or breaks follow, so that
links set by hand stay as they were set. This module imports shapely, so import it late.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import shapely
from shapely import Polygon

from app.engine.city import borders
from app.engine.city.geometry import between, nearest_on, rounded, sides
from app.engine.city.invariants import SEWER_EXITS, fault_of_number
from app.engine.city.paths import obstacle, water_of
from app.engine.city.records import (
    MOST_PLACES,
    Bridge,
    City,
    Line,
    Link,
    Place,
    PlaceKind,
    Point,
    link,
)
from app.engine.errors import Refusal
from app.engine.state import in_order
from app.engine.wording import listed

_SMALLEST_DISTRICT = 40
_NAMED = 5
MENDED = "The outline crossed itself, so only its largest loop was kept."


@dataclass(frozen=True)
class MapEdit:
    """A changed city, the place to select in it, and anything that the mapmaker should know."""

    city: City
    place: str = ""
    remark: str = ""


def on_the_page(city: City, point: Point) -> Point:
    return rounded((min(max(point[0], 0), city.width), min(max(point[1], 0), city.height)))


def _next_number(city: City) -> str:
    if len(city.places) >= MOST_PLACES:
        raise Refusal(f"A map holds {MOST_PLACES:,} places at most.")
    return next(id_ for id_ in map(str, count(1)) if id_ not in city.by_id)


def with_places(city: City, *changed: Place) -> City:
    """Add places, or replace those with their numbers."""
    places = city.by_id | {place.id: place for place in changed}
    return city.but(places=tuple(places.values()))


def _with_links(city: City, links: Iterable[Link]) -> City:
    return city.but(links=tuple(sorted({link(*pair) for pair in links})))


def _relinked(old: City, new: City) -> City:
    """The new city, with the links that its changed outlines and bridges make or break."""
    moved = set(old.places) ^ set(new.places)
    points = [point for place in moved for point in place.outline]
    points += [end for bridge in set(old.bridges) ^ set(new.bridges) for end in bridge.ends]
    if not points:
        return new
    area = shapely.MultiPoint(points).envelope.buffer(150)

    def proposed(city: City) -> set[Link]:
        near = [
            p for p in city.places if p.outline and area.intersects(Polygon(p.outline).envelope)
        ]
        return borders.proposed_links(city.but(places=tuple(near)))

    before, after = proposed(old), proposed(new)
    return _with_links(new, {link(*pair) for pair in new.links} - (before - after) | after - before)


def _reshaped(place: Place, outline: Line) -> Place:
    """The label stays where it was put, for as long as that is well inside."""
    inside = Polygon(outline).buffer(-12).contains(shapely.Point(place.at))
    return place.but(outline=outline, at=place.at if inside else borders.label_point(outline))


def building_land(city: City, shape: Polygon) -> list[Polygon]:
    """The parts of a shape that are inside the wall and clear of the river and the crater."""
    land = shapely.make_valid(shape)
    if borders.is_sound(city.wall) and (land & Polygon(city.wall)).area > land.area / 2:
        land &= Polygon(city.wall)
    if city.river:
        land -= water_of(city.river)
    if city.crater:
        land -= shapely.make_valid(Polygon(city.crater.outline))
    return borders.pieces(land)


def add_district(city: City, corners: Sequence[Point]) -> MapEdit:
    """A street from its corners.

    Drawn over the edges of others, or of the river, crater or wall, it is trimmed to meet them.
    Drawn mostly on top of other streets, it takes its ground from them.
    """
    drawn = tuple(dict.fromkeys(on_the_page(city, corner) for corner in corners))
    outline = borders.repaired(drawn)
    if not outline or Polygon(outline).area < _SMALLEST_DISTRICT:
        raise Refusal("That outline encloses no ground. Give the street at least three corners.")
    shape, land = Polygon(outline), building_land(city, Polygon(outline))
    if land and shape.area / 3 < land[0].area < shape.area - 1:
        outline = borders.repaired(borders.outline_of(land[0])) or outline
        shape = Polygon(outline)
    under = {
        place: ground
        for place in city.places
        if borders.is_sound(place.outline) and (shape & (ground := Polygon(place.outline))).area > 1
    }
    spare = borders.pieces(shape - shapely.union_all(list(under.values())))
    carved, remark = [], "" if borders.is_sound(drawn) else MENDED
    if spare and spare[0].area > shape.area / 3:
        outline = borders.repaired(borders.outline_of(spare[0])) if under else outline
    else:
        for place, ground in under.items():
            left = borders.pieces(ground - shape)
            if not left or left[0].area < _SMALLEST_DISTRICT:
                raise Refusal(f"That would leave nothing of {place.phrase}. Remove it first.")
            if len(left) > 1 and left[1].area >= _SMALLEST_DISTRICT:
                remark = f"That cut {place.phrase} in two, and only its larger part was kept."
            carved.append(_reshaped(place, borders.repaired(borders.outline_of(left[0]))))
    street = Place(id=_next_number(city), at=borders.label_point(outline), outline=outline)
    return MapEdit(_relinked(city, with_places(city, *carved, street)), street.id, remark)


def _natural_links(city: City, marker: Place) -> list[Link]:
    """To each near place with no other between, unless a route or the river is in the way."""
    others = [place for place in city.ashore if place.id != marker.id]
    near = sorted(others, key=lambda place: math.dist(place.at, marker.at))[:12]
    found = []
    for other in near:
        centre, radius = between(marker.at, other.at), math.dist(marker.at, other.at) / 2
        clear = all(math.dist(p.at, centre) > radius for p in near if p is not other)
        if clear and not obstacle(city, city.links, marker.id, other.id):
            found.append(link(marker.id, other.id))
    return found


def add_marker(city: City, at: Point) -> MapEdit:
    marker = Place(id=_next_number(city), at=on_the_page(city, at))
    city = with_places(city, marker)
    return MapEdit(_with_links(city, [*city.links, *_natural_links(city, marker)]), marker.id)


def propose_links(city: City) -> MapEdit:
    """Forget the links set by hand, and take them afresh from what the drawing shows."""
    fresh = _with_links(city, borders.proposed_links(city))
    for marker in city.places:
        if not marker.outline and marker.kind != PlaceKind.SHIP:
            fresh = _with_links(fresh, [*fresh.links, *_natural_links(fresh, marker)])
    return MapEdit(fresh, remark=f"The drawing gives {len(fresh.links)} links.")


def toggle_link(city: City, one: str, other: str) -> MapEdit:
    pair = f"{city.place(one).title} and {city.place(other).phrase}"
    if one == other:
        raise Refusal("A place cannot be linked to itself.")
    links = {link(*ends) for ends in city.links} ^ {link(one, other)}
    now = "no longer" if city.touches(one, other) else "now"
    return MapEdit(_with_links(city, links), one, f"{pair} are {now} adjacent.")


def move_label(city: City, id_: str, to: Point) -> MapEdit:
    place, to = city.place(id_), on_the_page(city, to)
    if place.outline and not shapely.contains_xy(Polygon(place.outline), *to):
        raise Refusal(f"The number of {place.phrase} must stay inside its outline.")
    return MapEdit(with_places(city, place.but(at=to)), id_)


def pulled(outline: Line, grip: Point, to: Point, reach: float) -> Line:
    """An outline with the border at `grip` pulled to a point, and its near corners following."""
    if all(math.dist(corner, grip) > borders.GAP for corner in outline):
        for index, side in enumerate(sides(outline)):
            if math.dist(nearest_on(grip, *side), grip) <= borders.GAP:
                outline = (*outline[: index + 1], grip, *outline[index + 1 :])
                break
        else:
            return outline

    def follow(corner: Point) -> Point:
        pull = (1 + math.cos(math.pi * min(1, math.dist(corner, grip) / reach))) / 2
        return rounded((corner[0] + (to[0] - grip[0]) * pull, corner[1] + (to[1] - grip[1]) * pull))

    return tuple(dict.fromkeys(map(follow, outline)))


def pull_border(city: City, id_: str, grip: Point, to: Point, reach: float) -> MapEdit:
    """Reshape a street. Every street that shares the gripped border is reshaped with it."""
    changed, remark = [], ""
    for place in city.places:
        outline = place.outline and pulled(place.outline, grip, on_the_page(city, to), reach)
        if outline != place.outline:
            if not (mended := borders.repaired(outline)):
                raise Refusal(f"That would leave nothing of {place.phrase}.")
            remark = remark if mended == outline else MENDED
            changed.append(_reshaped(place, mended))
    return MapEdit(_relinked(city, with_places(city, *changed)), id_, remark)


def remove_corner(city: City, id_: str, corner: Point) -> MapEdit:
    place = city.place(id_)
    rest = tuple(point for point in place.outline if point != corner)
    if not (outline := borders.repaired(rest)):
        raise Refusal("A street needs at least three corners.")
    reshaped = _relinked(city, with_places(city, _reshaped(place, outline)))
    return MapEdit(reshaped, id_, "" if outline == rest else MENDED)


def mend_outlines(city: City) -> MapEdit:
    """Repair each self-crossing outline. One that encloses nothing becomes a marker."""
    broken = [p for p in city.places if p.outline and not borders.is_sound(p.outline)]
    mended = [
        _reshaped(place, outline)
        if (outline := borders.repaired(place.outline, f"The outline of {place.phrase}"))
        else place.but(outline=())
        for place in broken
    ]
    if not broken:
        return MapEdit(city)
    more = [f"{len(broken) - _NAMED:,} more"] * (len(broken) > _NAMED)
    names = listed([*(place.phrase for place in broken[:_NAMED]), *more])
    remark = (
        f"The outline of {names} crossed itself or enclosed no ground. Only the largest loop of "
        "such an outline is kept, and a place with none becomes a marker."
    )
    return MapEdit(with_places(city, *mended), remark=remark)


def _renamed(city: City, new: Callable[[str], str]) -> City:
    """Give every place a new number. One that gets "" is removed."""

    def each(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(new, ids)))

    return _with_links(
        city.but(
            places=tuple(place.but(id=new(place.id)) for place in city.places if new(place.id)),
            camps=each(city.camps),
            sewers=each(city.sewers),
            moorings=each(city.moorings),
        ),
        [(new(one), new(other)) for one, other in city.links if new(one) and new(other)],
    )


def remove_place(city: City, id_: str) -> MapEdit:
    remark = f"Removed {city.place(id_).phrase}."
    return MapEdit(_renamed(city, lambda old: "" if old == id_ else old), remark=remark)


def renumber(city: City, id_: str, number: str) -> MapEdit:
    """A place that has the number already takes this one's in exchange."""
    if fault := fault_of_number(number):
        raise Refusal(fault)
    swap = {id_: number, number: id_}
    swapped = number != id_ and number in city.by_id
    remark = f"The place that was {number} is now {id_}." if swapped else ""
    return MapEdit(_renamed(city, lambda old: swap.get(old, old)), number, remark)


def _toggled(ids: tuple[str, ...], id_: str) -> tuple[str, ...]:
    return tuple(other for other in ids if other != id_) if id_ in ids else (*ids, id_)


def toggle_camp(city: City, id_: str) -> MapEdit:
    return MapEdit(city.but(camps=_toggled(city.camps, id_)), id_)


def toggle_sewer(city: City, id_: str) -> MapEdit:
    """The exits are kept in the order of the sewer table: north, east, west."""
    exits = sorted(_toggled(city.sewers, id_), key=lambda each: city.place(each).at[1])
    if len(exits) > SEWER_EXITS:
        named = ", ".join(sorted(city.sewers, key=in_order))
        raise Refusal(f"The sewers have three exits already: {named}. Clear one first.")
    exits[1:] = sorted(exits[1:], key=lambda each: -city.place(each).at[0])
    return MapEdit(city.but(sewers=tuple(exits)), id_)


def toggle_mooring(city: City, id_: str) -> MapEdit:
    return MapEdit(city.but(moorings=_toggled(city.moorings, id_)), id_)


def add_bridge(city: City, start: Point, end: Point) -> MapEdit:
    if math.dist(start, end) < 20:
        raise Refusal("That bridge is too short. Click one bank, then the other.")
    bridge = Bridge(ends=(on_the_page(city, start), on_the_page(city, end)))
    return MapEdit(_relinked(city, city.but(bridges=(*city.bridges, bridge))))


def remove_bridge(city: City, bridge: Bridge) -> MapEdit:
    rest = tuple(other for other in city.bridges if other != bridge)
    return MapEdit(_relinked(city, city.but(bridges=rest)), remark="Removed the bridge.")
