"""Putting a campaign away safely, and getting one going again from its backups."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from app.engine.errors import FileError
from app.engine.session import Session
from app.engine.state import State
from app.engine.store import files
from app.engine.store.backups import Backup, back_up, backups_of


def good_backups(campaign: Path) -> Iterator[tuple[Backup, State]]:
    """Those whose whole history is sound, newest first, each with its state."""
    for backup in backups_of(campaign):
        try:
            with Session.open(backup.path, read_only=True) as session:
                sound = not session.storage_problems()
        except FileError:
            continue
        if sound:
            yield backup, session.state


def restore(backup: Backup, to: Path) -> None:
    """Copy a backup to a new campaign. The one that it came from is left alone."""
    with Session.open(backup.path, read_only=True) as session:
        session.branch(to, f"restored copy, {backup.made.day} {backup.made:%B %Y}")


def put_away(session: Session) -> Path | None:
    """Back up and close. If the file has lost any move, returns where the game was saved instead.

    If it could not be saved anywhere, the session stays open.
    """
    damaged = False
    with suppress(FileError):
        try:
            back_up(session.path)
        except files.Damaged:
            damaged = True
    saved = session.secure(damaged=damaged)
    session.close()
    return saved
