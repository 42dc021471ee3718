"""Checks that a game agrees with its rules."""

from app.engine.aftermath import invariants as aftermath
from app.engine.battle import invariants as battle
from app.engine.campaigns.modes import mode_of
from app.engine.city import invariants as city
from app.engine.errors import WyrdtableError
from app.engine.state import State
from app.engine.warbands import invariants as warbands


def game_problems(state: State) -> list[str]:
    """The broken invariants of the game as it stands."""
    found: list[str] = []
    for part in (warbands, city, battle, aftermath, mode_of(state)):
        try:
            found.extend(part.problems(state))
        except WyrdtableError as error:
            found.append(str(error))
    return found
