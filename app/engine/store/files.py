"""A campaign as a file: telling one from other files, locking it, and copying it safely."""

import errno
import os
import secrets
import shutil
import sqlite3
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from app.engine.errors import FileError
from app.folders import unused_path, user_folder

APPLICATION_ID = int.from_bytes(b"Wyrd")
FORMAT = 2
SUFFIX = ".wyrd"
FILTER = f"Wyrdtable campaigns (*{SUFFIX})"
_BUSY_SECONDS = 1.0
_PAGES_AT_A_TIME = 128
_PARTIAL = f".{'[0-9a-f]' * 12}.partial"
_WINDOWS = sys.platform == "win32"


class Lost(FileError):
    """The file no longer holds the game that was opened."""


class Damaged(Lost):
    def __init__(self, path: Path, cause: str = "part of it is missing or overwritten") -> None:
        super().__init__(f"{path.name} is damaged: {cause}. It has been left as it is.")


class Replaced(Lost):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another program has changed {path.name} since it opened.")


class Busy(FileError):
    def __init__(self, name: str) -> None:
        super().__init__(f"Another program is using {name}. Try again in a moment.")


class NoCampaign(FileError):
    """A file that is missing or of another kind. A campaign that lost its first page is one."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and the system into plain words."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise _in_words(path, error) from error
    except UnicodeDecodeError as error:
        # SQLite quotes a damaged table's name in its message, which Python then cannot decode.
        raise Damaged(path, "it holds bytes that are not text") from error


def _in_words(path: Path, error: BaseException) -> FileError:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_FULL" or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return FileError(f"The disk that holds {path.name} is full.")
    if isinstance(error, OSError):
        return FileError(f"Cannot use {path}: {error.strerror or error}.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Busy(path.name)
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        if code == "SQLITE_READONLY_DBMOVED" or not path.exists():
            return Lost(f"{path.name} has been moved, replaced or deleted.")
        return FileError(f"{path.name} or its folder is read-only.")
    if code.startswith("SQLITE_IOERR"):
        return FileError(f"The disk that holds {path.name} failed, is full, or was unplugged.")
    return Damaged(path)


def campaigns_folder() -> Path:
    """Where campaigns are kept unless the player names a place."""
    return user_folder("campaigns")


def new_campaign_path(name: str) -> Path:
    folder = campaigns_folder()
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        return unused_path(folder, name, SUFFIX)


def recognise(path: Path) -> int:
    """Its format. Refuses anything but a campaign of a known one, before SQLite can touch it."""
    if path.is_dir():
        raise FileError(f"{path} is a folder, not a campaign.")
    if not path.is_file():
        raise NoCampaign(f"There is no campaign at {path}.")
    if (found := format_of(path)) is None:
        raise NoCampaign(f"{path.name} is not a Wyrdtable campaign.")
    if found > FORMAT:
        raise FileError(
            f"{path.name} was saved by a newer Wyrdtable (format {found}; this one reads up to "
            f"{FORMAT}). Update Wyrdtable to open it."
        )
    if found < 1:
        raise Damaged(path, "it has no format version")
    return found


def format_of(path: Path) -> int | None:
    """None for a file of another kind."""
    header = _header(path)
    return int.from_bytes(header[60:64]) if _is_campaign(header) else None


def fingerprint(path: Path) -> tuple[int, int, int] | None:
    """It changes when the file is written or replaced. None if the file is gone."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def require_writable(*paths: Path) -> None:
    for path in paths:
        try:
            mode = path.stat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            raise FileError(f"{path} does not exist: it may have been moved or deleted.") from None
        # An administrator may write anywhere, but should not by accident. On Windows the mode
        # misleads: Documents and Desktop are marked read-only, which only gives them their icons.
        protected = not _WINDOWS and not mode & stat.S_IWUSR
        if protected or not os.access(path, os.W_OK):
            what = f"The folder {path}" if path.is_dir() else path.name
            raise FileError(f"{what} is read-only, so nothing can be saved there.")


def connect(path: Path) -> sqlite3.Connection:
    """Connect to a file that exists. Even a reader may have to roll back a crashed write."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    # SQLite takes no host in a URI; a Windows share is written with an empty one.
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        # With FULL, a power cut can bring the deleted journal back, and so undo the last move.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
    except Exception:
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
        except PermissionError:
            raise FileError(f"Nothing can be saved in the folder {path.parent}.") from None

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
    with _partial_beside(path) as partial:
        yield partial
        _flush(partial)
        if os.path.lexists(path):
            raise taken
        # SQLite would play the journal of an earlier file of this name back into the new one.
        if (orphan := path.with_name(f"{path.name}-journal")).exists():
            orphan.replace(f"{orphan}.old")
        _rename(partial.rename, path)


def copy_pages(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """In small steps, so that a writer never waits long."""
    waits = 0

    def watch(status: int, *_: int) -> None:
        nonlocal waits
        waits = waits + 1 if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) else 0
        if waits > 2:
            raise Busy("the campaign")

    source.backup(copy, pages=_PAGES_AT_A_TIME, progress=watch, sleep=0.01)


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A copy of a database, or an empty one."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        if source:
            copy_pages(source, copy)
    except BaseException:
        copy.close()
        raise
    return copy


def loaded(path: Path) -> sqlite3.Connection:
    """A campaign's copy in memory."""
    recognise(path)
    with explained(path), closing(connect(path)) as source:
        return in_memory(source)


def copy_database(
    source: sqlite3.Connection,
    origin: Path,
    path: Path,
    inspect: Callable[[sqlite3.Connection], object] | None = None,
) -> None:
    """Keeps only a sound copy. `inspect` may refuse it before it takes its name."""
    try:
        with appearing_whole(path) as partial, closing(connect(partial)) as copy:
            copy_pages(source, copy)
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok" or format_of(partial) is None:
                raise Damaged(path)
            if inspect:
                inspect(copy)
    except Damaged as error:
        raise Damaged(origin) from error


def replace_database(source: sqlite3.Connection, path: Path) -> None:
    """A kill at any moment leaves the whole old file or the whole new one."""
    with _partial_beside(path) as partial:
        with closing(connect(partial)) as copy:
            copy_pages(source, copy)
        shutil.copymode(path, partial)
        _flush(partial)
        _rename(partial.replace, path)


def write_export(path: Path, data: bytes) -> None:
    """Write any file that is not a campaign. It may replace an older export, never a campaign."""
    with explained(path):
        if path.suffix.lower() == SUFFIX:
            raise FileError(f"{path} is named as a campaign. Give it another ending.")
        if path.exists():
            if not path.is_file():
                raise FileError(f"{path} is not an ordinary file. Give another name.")
            if _is_campaign(_header(path)):
                raise FileError(f"{path} is a campaign, and Wyrdtable never overwrites one.")
            require_writable(path)
    with _partial_beside(path) as partial:
        partial.write_bytes(data)
        _flush(partial)
        _rename(partial.replace, path)


@contextmanager
def _partial_beside(path: Path) -> Iterator[Path]:
    with explained(path):
        if not path.parent.is_dir():
            raise FileError(f"The folder {path.parent} does not exist.")
        require_writable(path.parent)
        sweep(path.parent)
        partial = path.with_name(f".{secrets.token_hex(6)}.partial")
        lock = FileLock(f"{partial}.lock")
        lock.acquire()
        try:
            partial.touch()
            yield partial
        except FileError as error:
            # The player has never heard of the temporary name.
            error.args = (str(error).replace(partial.name, path.name),)
            raise
        finally:
            _discard(partial, lock)


def sweep(folder: Path) -> None:
    """Remove the half-written files of processes that were killed. A live one holds its lock."""
    for name in {found.name.partition(".partial")[0] for found in folder.glob(f"{_PARTIAL}*")}:
        partial = folder / f"{name}.partial"
        with suppress(OSError):
            lock = FileLock(f"{partial}.lock", blocking=False)
            lock.acquire()
            _discard(partial, lock)


def _discard(partial: Path, lock: BaseFileLock) -> None:
    lock.release()
    for ending in ("", "-journal", ".lock"):
        with suppress(OSError):
            Path(f"{partial}{ending}").unlink()


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _rename(move: Callable[[Path], object], path: Path) -> None:
    """Windows renames nothing that is open, and a virus scanner opens each new file briefly."""
    for pause in (0.05, 0.2, 0.75, 0):
        try:
            move(path)
            return
        except PermissionError:
            time.sleep(pause)
    raise FileError(f"{path.name} is protected, or open in another program. Close it, and retry.")


def _header(path: Path) -> bytes:
    with explained(path), path.open("rb") as file:
        return file.read(100)


def _is_campaign(header: bytes) -> bool:
    return header[:16] == b"SQLite format 3\0" and int.from_bytes(header[68:72]) == APPLICATION_ID
