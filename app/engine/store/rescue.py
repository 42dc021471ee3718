"""Writes the game in memory to a new file, whatever has become of its own."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from app.engine.errors import FileError
from app.engine.events import Happened
from app.engine.lanes import EVERY_LANE
from app.engine.play import Calendar
from app.engine.state import State
from app.engine.store import files
from app.engine.store.audit import storage_problems
from app.engine.store.backups import series_of
from app.engine.store.journal import Journal, Written
from app.engine.store.kinds import is_lasting
from app.engine.store.moves import Bodies, MoveKind, Step, StoredEvent, steps_over, stored_events
from app.engine.store.snapshot import Snapshot

_GAP = (
    "The campaign was rescued from a failed file. Some earlier moves are in force, but cannot be "
    "undone one by one, and may be missing from the chronicle."
)


def rescue(at: Snapshot, written: Sequence[Written], state: State, to: Path) -> None:
    """Any sound copy from which this process's moves lead on gives back the whole history."""
    starts = {each.after: place for place, each in enumerate(written)} | {at.head: len(written)}
    for copy, _ in _sound_copies(at):
        if copy.head in starts:
            copy.write([s for each in written[starts[copy.head] :] for s in each.statements])
            files.copy_database(copy.sqlite, at.path, to)
            return
    for copy, there in _sound_copies(at):
        _catch_up(Journal(copy), there, written, state)
        files.copy_database(copy.sqlite, at.path, to)
        return
    with closing(Snapshot(at.path, files.in_memory())) as copy:
        journal = Journal(copy)
        journal.lay_out(at.head.campaign)
        _catch_up(journal, {}, written, state)
        files.copy_database(copy.sqlite, at.path, to)


def _sound_copies(at: Snapshot) -> Iterator[tuple[Snapshot, Bodies]]:
    """In memory, each with its records: the open connection, the file, and the backups."""
    paths = [at.path, *(backup.path for backup in series_of(at.head.campaign))]
    loaders: list[Callable[[], sqlite3.Connection]] = [partial(files.in_memory, at.sqlite)]
    loaders += [partial(files.loaded, path) for path in paths]
    for load in loaders:
        copy = None
        with suppress(FileError), files.explained(at.path):
            copy = Snapshot(at.path, load())
        if copy:
            with closing(copy):
                if (records := _if_sound(copy)) and copy.head.campaign == at.head.campaign:
                    yield copy, records


def _if_sound(copy: Snapshot) -> Bodies | None:
    try:
        return None if storage_problems(copy) else copy.read()
    except FileError:
        return None


def _catch_up(journal: Journal, there: Bodies, written: Sequence[Written], state: State) -> None:
    wanted: Bodies = dict.fromkeys(there) | dict(state.encoded())
    changes = {key: body for key, body in wanted.items() if there.get(key) != body}
    step = Step(_GAP, state.one(Calendar).turn, frozenset([EVERY_LANE]))
    events = [*stored_events([Happened(text=_GAP)]), *_still_told(written)]
    journal.append(step, changes, events, lasting={key for key in changes if is_lasting(key[0])})


def _still_told(written: Sequence[Written]) -> list[StoredEvent]:
    undone: dict[int, bool] = {}
    for each in written:
        undone |= dict.fromkeys(steps_over(each.move.over), each.move.kind == MoveKind.UNDO)
    return [event for each in written if not undone.get(each.move.id) for event in each.told]
