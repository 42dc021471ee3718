"""Copies of a campaign in the user's data folder: many recent ones, and fewer old ones.

A campaign's backups follow its own id, wherever its file goes.
"""

import hashlib
import os
import sqlite3
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from app.engine.errors import FileError
from app.engine.store import files
from app.engine.store.migrations import format_1
from app.engine.store.moves import Head, MoveKind
from app.engine.store.snapshot import has_passed, head_of
from app.folders import user_folder

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_KEPT = " kept"
_NEWEST, _DAYS, _MONTHS = 8, 8, 12
_MOVES_AFTER = f"SELECT count(*) FROM moves WHERE id > ? AND kind != '{MoveKind.LASTING}'"


class Backup(NamedTuple):
    made: datetime
    path: Path

    @property
    def stem(self) -> str:
        """Of the campaign's file."""
        return self.path.parent.name.rpartition(" ")[0]

    @property
    def kept(self) -> bool:
        """Never thinned away, because no later backup holds what it does."""
        return self.path.stem.endswith(_KEPT)


class FurtherOn(NamedTuple):
    backup: Backup
    moves: int
    """How many it has that the campaign's file lacks."""


def _place_folder(campaign: Path) -> Path:
    """It notes the id of the campaign last seen at this path, since a ruined file cannot tell.

    Release 1.0.0 kept the backups themselves here.
    """
    # macOS hands over an accented name composed or decomposed, according to who is asked.
    whole = Path(unicodedata.normalize("NFC", os.path.realpath(campaign)))
    place = hashlib.sha256(os.fsencode(os.path.normcase(whole))).hexdigest()[:10]
    return user_folder("backups") / f"{whole.stem[:40]} {place}"


@contextmanager
def _opened(path: Path) -> Iterator[tuple[sqlite3.Connection, Head]]:
    """A format 1 file has an id, but no moves that can be compared."""
    older = files.recognise(path) < files.FORMAT
    with files.explained(path), closing(files.connect(path)) as database:
        head = (
            Head(format_1.campaign_id(database), 0, format_1.position(database))
            if older
            else head_of(database)
        )
        if head is None or not str(head.campaign).isalnum():
            raise files.Damaged(path)
        yield database, head


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    place = _place_folder(campaign)
    try:
        with _opened(campaign) as (_, head):
            campaign_id = head.campaign
    except FileError:
        campaign_id = next((note.stem for note in place.glob("*.id")), "")
    return sorted(series_of(campaign_id) + _backups_in(place), reverse=True)


def _folder_of(campaign_id: str) -> Path | None:
    return next(user_folder("backups").glob(f"* {campaign_id}"), None) if campaign_id else None


def series_of(campaign_id: str) -> list[Backup]:
    """Newest first."""
    folder = _folder_of(campaign_id)
    return _backups_in(folder) if folder else []


def latest_of_each_campaign() -> list[Backup]:
    """Newest first, whether or not the campaign's file is still there."""
    series = map(_backups_in, user_folder("backups").glob("*"))
    return sorted((found[0] for found in series if found), reverse=True)


def _backups_in(folder: Path) -> list[Backup]:
    found = []
    for path in folder.glob(f"*{files.SUFFIX}"):
        # `strptime` takes longer to load than a campaign does to open.
        with suppress(ValueError):
            made = datetime.fromisoformat(path.stem.removesuffix(_KEPT).replace(".", ":", 2))
            if path.name.startswith(f"{made:{_STAMP}}"):
                found.append(Backup(made, path))
    return sorted(found, reverse=True)


def require_no_backup(path: Path) -> None:
    """Moves played in a backup would be thinned away with it."""
    if path.is_relative_to(os.path.realpath(user_folder("backups"))):
        raise FileError(f"{path.name} is a backup. File > Backups opens one as a new campaign.")


def back_up(campaign: Path) -> None:
    """Make a backup, unless the newest holds all that the file does. Any thread may call this."""
    with _opened(campaign) as (source, head):
        folder = _folder_of(head.campaign)
        folder = folder or user_folder("backups") / f"{campaign.stem[:40]} {head.campaign}"
        with files.explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            _note_place(campaign, head.campaign)
        if not head.move and any(_holds(backup, head) for backup in _backups_in(folder)):
            return
        if head.move and (newest := _newest(head.campaign)):
            backup, its_head = newest
            if _holds(backup, head):
                return
            if not (backup.kept or has_passed(source, its_head)):
                with files.explained(folder):
                    backup.path.rename(backup.path.with_stem(backup.path.stem + _KEPT))
        name = f"{datetime.now():{_STAMP}}{'' if head.move else _KEPT}{files.SUFFIX}"
        files.copy_database(source, campaign, folder / name)
    with files.explained(folder):
        for backup in surplus(_backups_in(folder)):
            backup.path.unlink(missing_ok=True)


def _note_place(campaign: Path, campaign_id: str) -> None:
    note = _place_folder(campaign) / f"{campaign_id}.id"
    if not note.exists():
        note.parent.mkdir(exist_ok=True)
        for earlier in note.parent.glob("*.id"):
            earlier.unlink()
        note.touch()


def _newest(campaign_id: str) -> tuple[Backup, Head] | None:
    """That can be compared. File times would lie about a mailed file."""
    for backup in series_of(campaign_id):
        with suppress(FileError), _opened(backup.path) as (_, head):
            if head.move:
                return backup, head
    return None


def _holds(backup: Backup, head: Head) -> bool:
    with suppress(FileError), _opened(backup.path) as (database, its_head):
        return has_passed(database, head) if its_head.move else its_head == head
    return False


def further_on(campaign: Path) -> FurtherOn | None:
    """The newest backup, if it has moves that the file lacks: an older copy took its place."""
    with suppress(FileError), _opened(campaign) as (source, head):
        newest = _newest(head.campaign)
        if newest and not has_passed(source, newest[1]):
            with _opened(newest[0].path) as (theirs, _):
                (moves,) = theirs.execute(_MOVES_AFTER, (_last_shared(source, theirs),)).fetchone()
            return FurtherOn(newest[0], moves) if moves else None
    return None


def _last_shared(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> int:
    stamps = theirs.execute("SELECT id, stamp FROM moves ORDER BY id DESC").fetchall()
    return next((move for move, stamp in stamps if has_passed(ours, Head("", move, stamp))), 0)


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """All but the newest few, and the last one of each recent day and month of play."""
    kept = set(backups[:_NEWEST])
    for period, count in (("%Y-%m-%d", _DAYS), ("%Y-%m", _MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in backups:
            last_of.setdefault(f"{backup.made:{period}}", backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in backups if not (backup in kept or backup.kept)]
