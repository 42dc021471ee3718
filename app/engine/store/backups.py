"""Copies of a campaign in the user's data folder: many recent ones, and fewer old ones."""

import hashlib
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from app.engine.store import files
from app.folders import user_folder

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_NEWEST, _DAYS, _MONTHS = 8, 8, 12


class Backup(NamedTuple):
    made: datetime
    path: Path


def backup_folder(campaign: Path) -> Path:
    """Named after the file's place, not its contents: a damaged file must find its backups."""
    place = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:10]
    return user_folder("backups") / f"{campaign.stem[:40]} {place}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backup_folder(campaign).glob(f"*{files.SUFFIX}"):
        try:
            found.append(Backup(datetime.strptime(path.stem, _STAMP), path))
        except ValueError:
            continue
    return sorted(found, reverse=True)


def back_up(campaign: Path) -> None:
    """Make a backup if the file changed since the last. Any thread may call this."""
    folder = backup_folder(campaign)
    with files.explained(folder):
        earlier = backups_of(campaign)
        if earlier and earlier[0].made.timestamp() > campaign.stat().st_mtime + 2:
            return
        folder.mkdir(parents=True, exist_ok=True)
    with files.explained(campaign), closing(files.connect(campaign)) as source:
        files.copy_database(source, folder / f"{datetime.now():{_STAMP}}{files.SUFFIX}")
    with files.explained(folder):
        for backup in surplus(backups_of(campaign)):
            backup.path.unlink(missing_ok=True)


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
        files.copy_database(source, to)
