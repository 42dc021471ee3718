"""Writes an older campaign's whole history again, in the present format."""

import math
import pkgutil
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from types import ModuleType

import msgspec

from app.engine.errors import FileError
from app.engine.events import Event, Marked, Rolled
from app.engine.lanes import EVERY_LANE
from app.engine.state import Key, State, tag_of
from app.engine.store import files
from app.engine.store.audit import storage_problems
from app.engine.store.backups import back_up
from app.engine.store.invariants import game_problems
from app.engine.store.journal import Journal
from app.engine.store.kinds import is_lasting, kind_named
from app.engine.store.migrations import format_1, format_2
from app.engine.store.migrations.old_step import Json, OldStep
from app.engine.store.moves import Step, StoredEvent, stored_events
from app.engine.store.snapshot import Snapshot

_encode = msgspec.json.encode


def rewriters() -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(format_2.__path__))
    return [import_module(f"{format_2.__name__}.{name}") for name in names]


def migrated(path: Path) -> sqlite3.Connection:
    """A copy in memory. The file is only read."""
    copy = files.in_memory()
    try:
        with files.explained(path), closing(files.loaded(path)) as old:
            _write_again(old, Journal(Snapshot(path, copy)), path)
    except BaseException:
        copy.close()
        raise
    return copy


def migrate(path: Path) -> None:
    """Replace the file, after a backup, once its copy has passed every check."""
    back_up(path)
    with closing(migrated(path)) as copy:
        snapshot = Snapshot(path, copy)
        state = State().changed(snapshot.read())
        if problems := storage_problems(snapshot) or game_problems(state):
            raise FileError(
                f"{path.name} was saved by an earlier Wyrdtable, and could not be brought up to "
                f"date. It has been left as it is. {' '.join(problems[:3])}"
            )
        files.replace_database(copy, path)
    with suppress(FileError):
        back_up(path)


def _write_again(old: sqlite3.Connection, journal: Journal, path: Path) -> None:
    """It takes nothing from the clock, so that two copies of one file become the same game."""
    journal.lay_out(format_1.campaign_id(old))
    marks, at = deque(sorted(format_1.stored_marks(old, path), key=itemgetter(0))), 0

    def add_marks(up_to: float) -> None:
        while marks and marks[0][0] <= up_to:
            _, turn, text = marks.popleft()
            journal.append(
                Step("", turn, frozenset()), {}, stored_events([Marked(text=text)]), at=at
            )

    count = 0
    for stored, step in _rewritten(old, path):
        heading = Step(
            stored.label,
            stored.turn,
            frozenset([EVERY_LANE]),
            reveals=stored.reveals,
            dice=any(event["_"] == tag_of(Rolled) for event in step.events),
            secret=any(event.get("audience") is not None for event in step.events),
        )
        bodies = {key: _encode(body) if body else None for key, body in step.changes.items()}
        lasting = {key for key in bodies if is_lasting(key[0])}
        count, at = stored.number, stored.at
        journal.append(heading, bodies, [_told(e) for e in step.events], lasting=lasting, at=at)
        add_marks(stored.number)
    add_marks(math.inf)
    if undone := journal.timeline.steps_after(0, count - format_1.steps_in_force(old, path)):
        journal.undo(undone, undone[-1].turn, at=at)


def _told(event: Json) -> StoredEvent:
    kind = kind_named(Event, event["_"]) or Event
    return StoredEvent(event["_"], kind.minor, event.get("battle", ""), _encode(event))


def _rewritten(
    database: sqlite3.Connection, path: Path
) -> Iterator[tuple[format_1.StoredStep, OldStep]]:
    modules, decode = rewriters(), msgspec.json.Decoder(Json).decode
    old: dict[Key, Json] = {}
    for stored in format_1.stored_steps(database, path):
        for key, body in stored.changes.items():
            if body:
                old[key] = decode(body)
            else:
                old.pop(key, None)
        changes = {key: decode(body) if body else None for key, body in stored.changes.items()}
        step = OldStep(stored.turn, old, changes, [decode(body) for body in stored.events])
        for module in modules:
            module.rewrite(step)
        yield stored, step
