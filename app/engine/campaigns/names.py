"""What warbands are called, in the sentences of any campaign."""

from collections.abc import Iterable

from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import listed


def name_of(state: State, warband: str) -> str:
    return state.get(Warband, warband).name


def names_of(state: State, warbands: Iterable[str]) -> str:
    return listed([name_of(state, warband) for warband in warbands])
