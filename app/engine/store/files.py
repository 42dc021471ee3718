"""A campaign as a file: telling one from other files, locking it, and copying it safely."""

import errno
import os
import secrets
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.engine.errors import FileError
from app.folders import unused_path, user_folder

APPLICATION_ID = int.from_bytes(b"Wyrd")
FORMAT = 1
SUFFIX = ".wyrd"
FILTER = f"Wyrdtable campaigns (*{SUFFIX})"
_BUSY_SECONDS = 1.0
_PAGES_AT_A_TIME = 128


class Damaged(FileError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path.name} is damaged: {cause}. It has been left as it is.")
        self.path = path


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and the system into plain words."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise _in_words(path, error) from error


def _in_words(path: Path, error: BaseException) -> FileError:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_FULL" or getattr(error, "errno", None) == errno.ENOSPC:
        return FileError(f"The disk that holds {path.name} is full.")
    if isinstance(error, OSError):
        return FileError(f"Cannot use {path}: {error.strerror or error}.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return FileError(f"Another program is using {path.name}. Try again in a moment.")
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        if code == "SQLITE_READONLY_DBMOVED" or not path.exists():
            return FileError(f"{path.name} has been moved or deleted.")
        return FileError(f"{path.name} or its folder is read-only.")
    if code.startswith("SQLITE_IOERR"):
        return FileError(f"The disk that holds {path.name} failed, is full, or was unplugged.")
    return Damaged(path, str(error))


def campaigns_folder() -> Path:
    """Where campaigns are kept unless the player names a place."""
    return user_folder("campaigns")


def new_campaign_path(name: str) -> Path:
    folder = campaigns_folder()
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        return unused_path(folder, name, SUFFIX)


def recognise(path: Path) -> None:
    """Refuse anything but a campaign of a known format, before SQLite can touch it."""
    if path.is_dir():
        raise FileError(f"{path} is a folder, not a campaign.")
    if not path.is_file():
        raise FileError(f"There is no campaign at {path}.")
    header = _header(path)
    if not _is_campaign(header):
        raise FileError(f"{path.name} is not a Wyrdtable campaign.")
    found = int.from_bytes(header[60:64])
    if found > FORMAT:
        raise FileError(
            f"{path.name} was saved by a newer Wyrdtable (format {found}; this one reads up to "
            f"{FORMAT}). Update Wyrdtable to open it."
        )
    if found < 1:
        raise Damaged(path, "it has no format version")


def require_writable(*paths: Path) -> None:
    for path in paths:
        if not path.exists():
            raise FileError(f"{path} does not exist: it may have been moved or deleted.")
        # The mode counts too: an administrator may write anywhere, but should not by accident.
        if not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
            what = f"The folder {path}" if path.is_dir() else path.name
            raise FileError(f"{what} is read-only, so no move could be saved there.")


def connect(path: Path) -> sqlite3.Connection:
    """Connect to a file that exists. Even a reader may have to roll back a crashed write."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    # SQLite takes no host in a URI; a Windows share is written with an empty one.
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class WriterLock:
    """One writer at a time. The system drops the lock when its process dies."""

    def __init__(self, path: Path) -> None:
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise FileError(f"{path.name} is already open in another Wyrdtable window.") from None

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


@contextmanager
def appearing_whole(path: Path) -> Iterator[Path]:
    """Write a new file under a temporary name; it takes its own name only once it is whole."""
    taken = FileError(f"{path} already exists, and Wyrdtable never overwrites a campaign.")
    with explained(path):
        if os.path.lexists(path):
            raise taken
        require_writable(path.parent)
        partial = _beside(path)
        partial.touch()
        try:
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            if os.path.lexists(path):
                raise taken
            partial.rename(path)
        finally:
            partial.unlink(missing_ok=True)


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """Copy in small steps, so that a writer never waits long, and keep only a sound copy."""
    with appearing_whole(path) as partial, closing(connect(partial)) as copy:
        source.backup(copy, pages=_PAGES_AT_A_TIME, sleep=0.01)
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise FileError(f"The campaign file is damaged, so it was not copied: {verdict}")


def write_export(path: Path, data: bytes) -> None:
    """Write any file that is not a campaign. It may replace an older export, never a campaign."""
    with explained(path):
        if path.is_file() and _is_campaign(_header(path)):
            raise FileError(f"{path} is a campaign, and Wyrdtable never overwrites one.")
        require_writable(path.parent)
        partial = _beside(path)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.partial")


def _header(path: Path) -> bytes:
    with explained(path), path.open("rb") as file:
        return file.read(100)


def _is_campaign(header: bytes) -> bool:
    return header[:16] == b"SQLite format 3\0" and int.from_bytes(header[68:72]) == APPLICATION_ID
