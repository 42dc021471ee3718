"""Copies of a campaign in the user's data folder: many recent ones, and fewer old ones."""

import hashlib
import os
import unicodedata
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from app.engine.errors import FileError
from app.engine.store import files
from app.folders import user_folder

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_POSITION = "SELECT head.*, steps.checksum FROM head JOIN steps ON steps.id = head.step"
_NEWEST, _DAYS, _MONTHS = 8, 8, 12


class Backup(NamedTuple):
    made: datetime
    path: Path

    @property
    def stem(self) -> str:
        """Of the campaign's file."""
        return self.path.parent.name.rpartition(" ")[0]


def backup_folder(campaign: Path) -> Path:
    """Named after the file's place, not its contents: a damaged file must find its backups."""
    # macOS hands over an accented name composed or decomposed, according to who is asked.
    whole = Path(unicodedata.normalize("NFC", os.path.realpath(campaign)))
    place = hashlib.sha256(os.fsencode(os.path.normcase(whole))).hexdigest()[:10]
    return user_folder("backups") / f"{whole.stem[:40]} {place}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    return _backups_in(backup_folder(campaign))


def latest_of_each_campaign() -> list[Backup]:
    """Newest first, whether or not the campaign's file is still there."""
    series = map(_backups_in, user_folder("backups").glob("*"))
    return sorted((found[0] for found in series if found), reverse=True)


def _backups_in(folder: Path) -> list[Backup]:
    found = []
    for path in folder.glob(f"*{files.SUFFIX}"):
        try:
            found.append(Backup(datetime.strptime(path.stem, _STAMP), path))
        except ValueError:
            continue
    return sorted(found, reverse=True)


def require_no_backup(path: Path) -> None:
    """Moves played in a backup would be thinned away with it."""
    if path.is_relative_to(os.path.realpath(user_folder("backups"))):
        raise FileError(f"{path.name} is a backup. File > Backups opens one as a new campaign.")


def back_up(campaign: Path) -> None:
    """Make a backup if the file changed since the last. Any thread may call this."""
    folder = backup_folder(campaign)
    with files.explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = backups_of(campaign)
    with files.explained(campaign), closing(files.connect(campaign)) as source:
        if earlier and _position(earlier[0]) == source.execute(_POSITION).fetchall():
            return
        files.copy_database(source, campaign, folder / f"{datetime.now():{_STAMP}}{files.SUFFIX}")
    with files.explained(folder):
        for backup in surplus(backups_of(campaign)):
            backup.path.unlink(missing_ok=True)


def _position(backup: Backup) -> object:
    """Where it stands, or None if it is damaged. File times would lie about a mailed file."""
    path = backup.path
    with suppress(FileError), files.explained(path), closing(files.connect(path)) as copy:
        return copy.execute(_POSITION).fetchall()
    return None


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """All but the newest few, and the last one of each recent day and month of play."""
    kept = set(backups[:_NEWEST])
    for period, count in (("%Y-%m-%d", _DAYS), ("%Y-%m", _MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in backups:
            last_of.setdefault(f"{backup.made:{period}}", backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in backups if backup not in kept]


def restore(backup: Backup, to: Path) -> None:
    """Copy a backup to a new file. The campaign that it came from is left alone."""
    files.recognise(backup.path)
    with files.explained(backup.path), closing(files.connect(backup.path)) as source:
        files.copy_database(source, backup.path, to)
