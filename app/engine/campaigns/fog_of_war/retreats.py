"""Where a beaten warband goes."""

import math
from collections.abc import Iterable

from app.engine.campaigns.fog_of_war.ground import (
    are_friends,
    bands_playing,
    held_by,
    holder_of,
    march_of,
    on_land,
    open_links,
    place_name,
    stand,
    standing_at,
    take,
    worth,
)
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import out_of_reach
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.city.paths import distances
from app.engine.city.records import City
from app.engine.play import Play
from app.engine.state import State, in_order


def nearest(state: State, warband: str, start: str, places: Iterable[str]) -> str:
    """By routes, then by worth. A place that no route reaches comes last, as the crow flies."""
    steps, city = distances(open_links(state), start), state.one(City)

    def remoteness(place: str) -> tuple[float, float]:
        if place in steps:
            return steps[place], -worth(state, place, warband)
        return math.inf, math.dist(city.place(start).at, city.place(place).at)

    return min(sorted(places, key=in_order), key=remoteness, default=NOWHERE)


def unowned_refuge(state: State, warband: str, start: str) -> str:
    """The nearest place that nobody holds, or in a city that is all held, that is empty."""
    barred = out_of_reach(state, warband)
    empty = [p for p in on_land(state) if not standing_at(state, p) and p not in barred]
    return nearest(state, warband, start, [p for p in empty if not holder_of(state, p)] or empty)


def _refuge(state: State, band: FogWarband) -> str:
    own = [place for place in held_by(state, band.id) if not standing_at(state, place)]
    return nearest(state, band.id, band.at, own) or unowned_refuge(state, band.id, band.at)


def _can_go_back(state: State, warband: str) -> bool:
    origin = march_of(state, warband).origin
    holder = holder_of(state, origin) or warband
    return bool(origin) and not standing_at(state, origin) and are_friends(state, holder, warband)


def withdraw(play: Play, warband: str, place: str) -> None:
    stand(play, warband, place)
    play.put(march_of(play, warband).but(beaten=False))
    text = f"{name_of(play, warband)} fell back to {place_name(play, place)}."
    tell(play, Deed.RETREATED, text, warband)
    take(play, warband, place)


def retreat(play: Play, warband: str) -> None:
    back, band = _can_go_back(play, warband), play.get(FogWarband, warband)
    withdraw(play, warband, march_of(play, warband).origin if back else _refuge(play, band))


def retreat_the_beaten(play: Play) -> None:
    """Attackers go back whence they came, before the others look for a refuge."""
    for band in bands_playing(play):
        if march_of(play, band.id).beaten and _can_go_back(play, band.id):
            retreat(play, band.id)
    for band in bands_playing(play):
        if march_of(play, band.id).beaten:
            withdraw(play, band.id, _refuge(play, band))
