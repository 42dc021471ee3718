"""A post-battle step may be played at the club, at home, or at both, and must count once.

So the club notes which steps it has played, and a copy at home notes what each of its steps did.
A step is known at both ends by the occasion that keys its dice.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from app.engine.aftermath.records import Aftermath, Artefacts, Boon, Captive, Due, Job, Outcome
from app.engine.events import Happened, Rolled
from app.engine.play import DiceKey, Play, UsedIds
from app.engine.state import NOBODY, Record, State, UnderWarbandId, key_of
from app.engine.warbands.records import (
    Departed,
    LedgerEntry,
    Market,
    Portrait,
    UsedOnce,
    Warband,
    Warrior,
)

Belonging = (
    Warband
    | Warrior
    | Portrait
    | Departed
    | LedgerEntry
    | Market
    | UsedOnce
    | Aftermath
    | Outcome
    | Boon
    | Due
    | Captive
    | Artefacts
)
"""What play at home can change, and so what is merged when the warband comes back."""
BELONGINGS: tuple[type[Belonging], ...] = get_args(Belonging)

ON_PAPER = "on paper"
_OPEN_ENDED = tuple(f"/{job}" for job in (Job.KEEP_DICE, Job.SEARCH, Job.RECRUIT))
"""These jobs take any number of actions, of which those that come once have their own occasion."""


class Played(Record, frozen=True, kw_only=True, tag="played"):
    """Its id is the step's occasion."""

    at: int
    """The last id given out by then."""

    @property
    def lane(self) -> None:
        return None


class HomeStep(Record, frozen=True, kw_only=True, tag="home-step"):
    warband: str
    occasion: str
    before: tuple[Belonging, ...]
    after: tuple[Belonging, ...]
    """Only the records that it changed."""
    news: tuple[Happened, ...] = ()
    real_dice: bool = False


def is_at_home(state: State, warband: str) -> bool:
    """Whether this is a player's own copy of a club's warband."""
    return state.find(DiceKey, warband) is not None


def owner_of(record: Belonging) -> str:
    """Its warband. A portrait and the list of artefacts name none."""
    return record.id if isinstance(record, UnderWarbandId) else getattr(record, "warband", NOBODY)


def note_played(play: Play, *occasions: str) -> None:
    play.put_all([Played(id=each, at=play.one(UsedIds).count) for each in occasions])


@contextmanager
def noting(play: Play, warband: str) -> Iterator[None]:
    """Note the step that is played inside."""
    before, entered, told = play.changed({}), len(play.occasions), len(play.events)
    yield
    occasions = [each for each in play.occasions[entered:] if not each.endswith(_OPEN_ENDED)]
    if not is_at_home(play, warband):
        note_played(play, *occasions)
    elif occasions:
        events = play.events[told:]
        play.put(
            HomeStep(
                id=play.new_id(),
                warband=warband,
                occasion=occasions[-1],
                before=_changed(play, before, play),
                after=_changed(play, play, before),
                news=tuple(each for each in events if type(each) is Happened),
                real_dice=any(isinstance(each, Rolled) and each.real for each in events),
            )
        )


def _changed(play: Play, state: State, other: State) -> tuple[Belonging, ...]:
    touched = (r for kind in BELONGINGS for r in state.all(kind) if key_of(r) in play.changes)
    return tuple(record for record in touched if other.find(type(record), record.id) != record)
