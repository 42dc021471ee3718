"""What must be true of a map, and what its maker should hear before a campaign starts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from app.engine.city.paths import quarters
from app.engine.city.records import (
    MOST_CORNERS,
    MOST_PLACES,
    MOST_VALUE,
    City,
    CityPicture,
    Line,
    PlaceKind,
    Special,
    link,
    picture_digest,
)
from app.engine.state import State, in_order
from app.engine.wording import LONGEST_NAME, listed

_SMALLEST_SIDE, _LARGEST_SIDE = 50, 10_000
_LONGEST_ID = 8
SEWER_EXITS = 3
_NAMED = 6


def problems(state: State) -> Iterator[str]:
    if city := state.stored(City):
        yield from faults(city)
        if city.picture != picture_digest(state.one(CityPicture).data):
            yield "The map's picture is missing, or is not the one that the map was drawn on."


def faults(city: City) -> Iterator[str]:
    if len(city.places) > MOST_PLACES:
        yield f"The map has {len(city.places):,} places, and the limit is {MOST_PLACES:,}."
    if not all(_SMALLEST_SIDE <= side <= _LARGEST_SIDE for side in (city.width, city.height)):
        yield f"The map's width and height must be from {_SMALLEST_SIDE} to {_LARGEST_SIDE:,}."
    yield from _faults_of_numbers(city)
    yield from _faults_of_shape(city)


def excesses(city: City) -> Iterator[str]:
    """The limits that a map passes. They bar a file or an edit, but no campaign under way."""
    names = {f"place {place.id[:30]}": place.name for place in city.places}
    names["the map"] = city.name
    outlines = {f"place {place.id[:30]}": place.outline for place in city.places}
    outlines["the wall"] = city.wall
    if city.river:
        names["the river"] = city.river.name
    if city.crater:
        names["the crater"], outlines["the crater"] = city.crater.name, city.crater.outline
    for what, name in names.items():
        if len(name) > LONGEST_NAME:
            yield f"The name of {what} has {len(name):,} letters, and the limit is {LONGEST_NAME}."
    for what, outline in outlines.items():
        if len(outline) > MOST_CORNERS:
            points = f"{len(outline):,} points"
            yield f"The outline of {what} has {points}, and the limit is {MOST_CORNERS:,}."


def fault_of_number(id_: str) -> str:
    if id_.isalnum() and len(id_) <= _LONGEST_ID:
        return ""
    return f"A place's number is 1 to {_LONGEST_ID} letters or digits, not “{id_[:30]}”."


def _faults_of_numbers(city: City) -> Iterator[str]:
    for id_, count in Counter(place.id for place in city.places).items():
        if fault := fault_of_number(id_):
            yield fault
        if count > 1:
            yield f"The map has {count} places numbered {id_}."
    lists = {"camps": city.camps, "sewers": city.sewers, "moorings": city.moorings}
    for what, ids in {**lists, "links": [end for pair in city.links for end in pair]}.items():
        for id_ in sorted(set(ids) - city.by_id.keys()):
            yield f"The map's {what} name a place “{id_[:30]}” that it does not have."
    for what, ids in lists.items():
        if len(set(ids)) < len(ids):
            yield f"The map's {what} name one place twice."
    if len(city.sewers) > SEWER_EXITS:
        yield f"The sewers have {SEWER_EXITS} exits at most."
    for (one, other), count in Counter(link(*pair) for pair in city.links).items():
        if one == other:
            yield f"Place {one} is linked to itself."
        elif count > 1:
            yield f"The link from {one} to {other} is listed twice."
    for place in city.places:
        if not all(0 <= worth.value <= MOST_VALUE for worth in (place, place.prized or place)):
            yield f"The value of {place.phrase} must be from 0 to {MOST_VALUE}."


def _faults_of_shape(city: City) -> Iterator[str]:
    drawn: list[tuple[str, Line, int]] = [
        ("A gate or a breach", (*city.gates, *city.breaches), 0),
        *(("A bridge", bridge.ends, 0) for bridge in city.bridges),
        *((place.title, (place.at,), 0) for place in city.places),
        *((f"The outline of {p.phrase}", p.outline, 3) for p in city.places if p.outline),
    ]
    if city.wall:
        drawn.append(("The wall", city.wall, 3))
    if city.crater:
        drawn.append(("The crater", city.crater.outline, 3))
    if city.river:
        drawn.append(("The river", city.river.course, 2))
        if not 4 <= city.river.width <= 400:
            yield "The river's width must be from 4 to 400."
    for what, points, fewest in drawn:
        if len(set(points)) < fewest:
            yield f"{what} needs at least {fewest} points."
        if not all(
            abs(x - city.width / 2) <= city.width and abs(y - city.height / 2) <= city.height
            for x, y in points
        ):
            yield f"{what} lies far off the map."


@dataclass(frozen=True)
class SurveyNote:
    text: str
    places: tuple[str, ...] = ()
    grave: bool = False
    """Whether a campaign cannot be played on the map as it is."""


def unreachable(city: City) -> tuple[str, ...]:
    """The places that cannot be reached from the largest part of the city. Ships sail apart."""
    ships = {ship.id for ship in city.of_kind(PlaceKind.SHIP)}
    groups = [group - ships for group in quarters(city) if group - ships]
    return tuple(sorted((id_ for group in groups[1:] for id_ in group), key=in_order))


def remarks(city: City) -> Iterator[SurveyNote]:
    if len(city.places) < 2:
        yield SurveyNote("A map needs at least two places.", grave=True)
    if lost := unreachable(city):
        named = listed([*lost[:_NAMED], *["others"] * (len(lost) > _NAMED)])
        streets = f"Street {named}" if len(lost) == 1 else f"Streets {named}"
        yield SurveyNote(f"{streets} cannot be reached from the rest of the city.", lost)
    touching = [(a, b) for a, b in city.links if a in city.camps and b in city.camps]
    for pair in touching[:2]:
        yield SurveyNote(f"Camps {pair[0]} and {pair[1]} are next to each other.", pair)
    if (pumphouses := city.with_special(Special.PUMPHOUSE)) and not city.sewers:
        yield SurveyNote("The Pumphouse has no sewer exits to lead to.", (pumphouses[0].id,))
