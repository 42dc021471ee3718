"""A player's secret choice, in any mode."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.engine.dice.answers import Asked
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


@contextmanager
def in_private(play: Play, warband: str) -> Iterator[None]:
    """Whoever sent it, what happens inside is one warband's secret, an override included."""
    outer, play.in_secret_for = play.in_secret_for, warband
    try:
        with play.scope(audience=(warband,)):
            yield
    finally:
        play.in_secret_for = outer


def objection(state: State, action: Callable[[Play], object]) -> str:
    """Why an action would be refused before its first question, or ""."""
    try:
        action(Play(state))
    except Refusal as refusal:
        return refusal.reason
    except Asked:
        pass
    return ""
