"""Writes an older campaign's whole history again, in the present format."""

import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import ModuleType

import msgspec

from app.engine.errors import FileError
from app.engine.state import Key, State
from app.engine.store import files
from app.engine.store.audit import storage_problems
from app.engine.store.backups import back_up
from app.engine.store.invariants import game_problems
from app.engine.store.journal import Journal
from app.engine.store.migrations import format_1, format_2
from app.engine.store.migrations.old_step import Json, OldStep
from app.engine.store.snapshot import Mark, Snapshot, Step


def rewriters() -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(format_2.__path__))
    return [import_module(f"{format_2.__name__}.{name}") for name in names]


def migrated(path: Path) -> sqlite3.Connection:
    """A copy in memory. The file is only read."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with files.explained(path), closing(sqlite3.connect(":memory:")) as old:
            with closing(files.connect(path)) as source:
                files.copy_pages(source, old)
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
        if problems := storage_problems(Journal(snapshot)) or game_problems(state):
            raise FileError(
                f"{path.name} was saved by an earlier Wyrdtable, and could not be brought up to "
                f"date. It has been left as it is. {' '.join(problems[:3])}"
            )
        files.replace_database(copy, path)


def _write_again(old: sqlite3.Connection, journal: Journal, path: Path) -> None:
    journal.lay_out()
    for stored, step in _rewritten(old, path):
        heading = Step(stored.label, stored.turn, stored.reveals)
        journal.append_stored(heading, step.changes, step.events)
    for _ in range(journal.steps - format_1.steps_in_force(old, path)):
        journal.undo(None)
    for mark in format_1.stored_marks(old, path):
        journal.add_mark(Mark(*mark))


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
