"""What a mapmaker should hear about a sound map before a campaign starts on it."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.engine.city.paths import quarters
from app.engine.city.records import City, PlaceKind, Special, in_order
from app.engine.wording import listed

_NAMED = 6


@dataclass(frozen=True)
class Remark:
    text: str
    places: tuple[str, ...] = ()
    grave: bool = False
    """Whether a campaign cannot be played on the map as it is."""


def unreachable(city: City) -> tuple[str, ...]:
    """The places that cannot be reached from the largest part of the city. Ships sail apart."""
    ships = {ship.id for ship in city.of_kind(PlaceKind.SHIP)}
    groups = [group - ships for group in quarters(city) if group - ships]
    return tuple(sorted((id_ for group in groups[1:] for id_ in group), key=in_order))


def remarks(city: City) -> Iterator[Remark]:
    if len(city.places) < 2:
        yield Remark("A map needs at least two places.", grave=True)
    if lost := unreachable(city):
        named = listed([*lost[:_NAMED], *["others"] * (len(lost) > _NAMED)])
        streets = f"Street {named}" if len(lost) == 1 else f"Streets {named}"
        yield Remark(f"{streets} cannot be reached from the rest of the city.", lost)
    touching = [(a, b) for a, b in city.links if a in city.camps and b in city.camps]
    for pair in touching[:2]:
        yield Remark(f"Camps {pair[0]} and {pair[1]} are next to each other.", pair)
    if (pumphouses := city.with_special(Special.PUMPHOUSE)) and not city.sewers:
        yield Remark("The Pumphouse has no sewer exits to lead to.", (pumphouses[0].id,))
