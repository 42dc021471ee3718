"""The maps that ship with Wyrdtable, and a campaign's taking of a map."""

from functools import cache

import msgspec

from app.engine.city.records import City, CityPicture
from app.engine.play import Play
from app.folders import bundled


class CityMap(msgspec.Struct, frozen=True):
    """A city with its picture, if it has one: what a map file holds and a campaign copies."""

    city: City
    picture: bytes = b""


def ruined_city() -> City:
    """The 32 streets of the Turf War rules."""
    return _shipped("ruined-city")


def shrouded_city() -> City:
    """The locations and routes of the Fog of War rules."""
    return _shipped("shrouded-city")


@cache
def _shipped(name: str) -> City:
    return msgspec.json.decode(bundled(f"maps/{name}.json").read_bytes(), type=City)


def adopt_map(play: Play, chosen: CityMap) -> City:
    """Give the campaign its own copy of a map. The action that calls this reports it."""
    if chosen.picture:
        play.put(CityPicture(data=chosen.picture))
    elif old := play.stored(CityPicture):
        play.delete(old)
    return play.put(chosen.city)
