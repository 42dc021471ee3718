"""A campaign's file opened only to read, beside any window that plays it, and on any thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from app.engine.errors import Refusal
from app.engine.service.pages import Look
from app.engine.service.seats import Organiser, Player, Public, Seat
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warband_called


class Reading(NamedTuple):
    look: Look
    steps: int


@contextmanager
def reading(path: Path, seat: Seat | Callable[[State], Seat]) -> Iterator[Reading]:
    with Session.open(path, read_only=True) as session:
        seat = seat(session.state) if callable(seat) else seat
        yield Reading(Look(seat, session.state, session.history), session.steps)


def seat_called(name: str | None, state: State, *, secrets: bool) -> Seat:
    """That of the warband with this name, in any case; else the organiser's, or the public's."""
    if name is None:
        return Organiser(secrets=True) if secrets else Public()
    if secrets:
        raise Refusal("Ask for what one warband knows, or for every secret, but not for both.")
    if band := warband_called(state, name):
        return Player(band.id)
    known = ", ".join(warband.name for warband in state.all(Warband)) or "none"
    raise Refusal(f"No warband is called “{name}”. This campaign has: {known}.")
