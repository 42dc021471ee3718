"""A new warband in one step, as a form describes it."""

from dataclasses import dataclass
from enum import Enum, auto

from app.engine.play import Play
from app.engine.warbands.founding import choose_list, found_warband, match_types
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband
from app.engine.warbands.starters import muster_starter
from app.engine.warbands.typed_lists import enlist_names


class Start(Enum):
    """How a warband with a list begins."""

    EMPTY = auto()
    STARTER = auto()
    VETERAN = auto()


@dataclass(frozen=True, kw_only=True)
class Muster:
    name: str
    player: str = ""
    colour: str = ""
    emblem: str = ""
    list_id: str = ""
    start: Start = Start.EMPTY
    names: str = ""
    """Typed warriors, for a warband without a list."""


def muster(play: Play, plan: Muster) -> Warband:
    band = found_warband(
        play, plan.name, player=plan.player, colour=plan.colour, emblem=plan.emblem
    )
    if not plan.list_id:
        enlist_names(play, band.id, plan.names)
        return band
    choose_list(play, band.id, plan.list_id, veteran=plan.start is Start.VETERAN)
    if plan.start is Start.STARTER:
        muster_starter(play, band.id)
    return play.get(Warband, band.id)


def enlist(play: Play, warband: str, text: str, free: bool) -> None:
    """Add a typed list's warriors. A warband with a list takes them as its own types."""
    joined = enlist_names(play, warband, text)
    if rules := list_of(play, warband):
        match_types(play, rules, joined, free=free)
