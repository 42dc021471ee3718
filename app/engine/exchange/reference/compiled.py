"""The reference for the installed rules, or for a campaign's own copies of them."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from app import VERSION
from app.engine.content.library import RuleCopy
from app.engine.content.packs import installed
from app.engine.exchange.reference.search import Reference, ReferenceEntry
from app.engine.state import State
from app.folders import bundled, user_folder

Chapters = dict[str, list[tuple[str, ReferenceEntry]]]
"""Each rule file's entries, by its name."""

_KEPT = "the reference"


def reference(state: State | None = None) -> Reference:
    """Quick to ask for again, until a pack or one of the campaign's copies changes."""
    built = installed().built
    if _KEPT not in built:
        chapters = _installed_chapters()
        built[_KEPT] = lru_cache(maxsize=2)(lambda copies: _with_copies(chapters, copies))
    found: Reference = built[_KEPT](state.all(RuleCopy) if state else ())
    return found


def _with_copies(chapters: Chapters, copies: tuple[RuleCopy, ...]) -> Reference:
    if copies:
        chapters = chapters | _written(State().having(copies), [copy.id for copy in copies])
    return Reference(held for chapter in chapters.values() for held in chapter)


def _written(state: State, files: list[str] | None = None) -> Chapters:
    # This imports nearly all the rules, which a search of what is already compiled never needs.
    from app.engine.exchange.reference.chapters import chapter, chapter_files

    return {name: list(chapter(state, name)) for name in files or chapter_files()}


def compiling() -> Iterator[str]:
    """Read the rule files one at a time, unless their entries are on disk already."""
    if _KEPT not in installed().built and _from_disk(_stamp()) is None:
        from app.engine.exchange.reference.chapters import chapter_files

        for name in chapter_files():
            _written(State(), [name])
            yield name


def _cache_file() -> Path:
    return user_folder("cache") / "reference.json"


def _from_disk(stamp: int) -> Chapters | None:
    with suppress(OSError, msgspec.DecodeError):
        kept_stamp, kept = msgspec.json.decode(
            _cache_file().read_bytes(), type=tuple[int, Chapters]
        )
        if kept_stamp == stamp:
            return kept
    return None


def _installed_chapters() -> Chapters:
    """Reading every rule file takes longer than a search may, so the entries are kept on disk."""
    path, stamp = _cache_file(), _stamp()
    if kept := _from_disk(stamp):
        return kept
    chapters = _written(State())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode((stamp, chapters)))
    return chapters


def _stamp() -> int:
    """Changes with the version, the packs as they were read, and any file behind the entries."""
    folders = [*map(bundled, ("tables", "warbands", "decks")), Path(__file__).parent]
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    stats = [path.stat() for path in paths if path.suffix in (".toml", ".py")]
    packs = [(file.target, file.document) for file in installed().files]
    return zlib.crc32(repr((VERSION, packs, [(s.st_mtime_ns, s.st_size) for s in stats])).encode())
