"""A group's own TOML files: finding them, reading them, and laying them over the shipped ones."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from app.engine.errors import FileError
from app.engine.wording import decoded
from app.folders import bundled, made_folder, user_folder

Document = dict[str, Any]

MOST_BYTES = 10_000_000
MOST_LEVELS = 64
MOST_CARDS = 1000

_FOLDERS = ("warbands", "tables", "decks")
_ROW_KEYS = ("id", "dice", "rolls", "on", "up_to", "name")
_OTHER_NAMES = {"knacks": "special_rules", "tolls": "after_effects"}
"""Sections as the packs of release 1.0.0 call them."""
_TOO_DEEP = f"It is nested deeper than the limit of {MOST_LEVELS} levels."


class PackError(ValueError):
    """What is wrong with one file, in words that name the field or the line."""


@dataclass(frozen=True)
class PackFile:
    path: Path
    target: str
    """The rule file that it adds or changes, such as "tables/items"."""
    document: Document


@dataclass(eq=False)
class Shelf:
    """Some packs, and what has been made of them so far. Faults show as each file is first used."""

    files: list[PackFile] = field(default_factory=list)
    faults: dict[Path, str] = field(default_factory=dict)
    built: dict[str, Any] = field(default_factory=dict)

    def layers(self, target: str) -> list[PackFile]:
        return [file for file in self.files if file.target == target]


@cache
def shipped_names() -> frozenset[str]:
    return frozenset(f"{f}/{path.stem}" for f in _FOLDERS for path in bundled(f).glob("*.toml"))


@cache
def shipped_parts(name: str) -> dict[str, Path]:
    """A long file keeps its entries in a folder of the same name, one a file."""
    return {path.stem: path for path in sorted(bundled(name).glob("*.toml"))}


def _shipped_text(name: str) -> str:
    paths = (bundled(f"{name}.toml"), *shipped_parts(name).values())
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def shipped_document(name: str) -> Document:
    """TOML takes thirty times as long to read as JSON, so a copy is kept as that on disk."""
    text, kept = _shipped_text(name), user_folder("cache") / f"{name.replace('/', '-')}.json"
    stamp = zlib.crc32(text.encode())
    with suppress(OSError, UnicodeDecodeError, msgspec.DecodeError):
        kept_stamp, document = msgspec.json.decode(kept.read_bytes(), type=tuple[int, Document])
        if kept_stamp == stamp:
            return document
    document = msgspec.toml.decode(text, type=Document)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(msgspec.json.encode((stamp, document)))
    return document


def installed() -> Shelf:
    """The packs in the user's folder, as they were when first needed or last reloaded."""
    return _shelf_in(user_folder("packs"))


@cache
def _shelf_in(folder: Path) -> Shelf:
    return read_shelf(pack_paths(folder))


def reload_packs() -> None:
    _shelf_in.cache_clear()


def packs_folder() -> Path:
    """The user's folder for packs, made if need be."""
    return made_folder(user_folder("packs"))


def copy_for_editing(name: str) -> Path:
    """Put a shipped file among the packs, marked to stand in for the whole of the original."""
    path = packs_folder() / f"{name.partition('/')[2]}.toml"
    head = "# This file stands in for the whole built-in one.\nreplace = true\n\n"
    try:
        with path.open("x", encoding="utf-8") as copy:
            copy.write(head + _shipped_text(name))
    except FileExistsError as error:
        raise FileError(f"The folder already has {path.name}, which is left as it is.") from error
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from error
    return path


def pack_paths(place: Path) -> list[Path]:
    """A file, or those in a folder at any depth, in the order in which they apply."""
    if place.is_file():
        return [place]
    found = (p for p in place.rglob("*") if p.name.lower().endswith((".toml", ".toml.txt")))
    return sorted(p for p in found if p.is_file() and not p.name.startswith((".", "~")))


def read_shelf(paths: Iterable[Path]) -> Shelf:
    shelf = Shelf()
    for path in paths:
        try:
            sections = read_document(path).items()
            document = {_OTHER_NAMES.get(name, name): part for name, part in sections}
            shelf.files.append(PackFile(path, _target(path, document), document))
        except PackError as error:
            shelf.faults[path] = str(error)
    return shelf


def read_document(path: Path) -> Document:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise PackError("It is over the limit of 10 MB.")
        shipped = path.is_relative_to(bundled("settings"))
        text = path.read_text(encoding="utf-8") if shipped else _text_of(path.read_bytes())
    except OSError as error:
        raise PackError(f"It cannot be read: {error.strerror}.") from error
    # The parser's time grows with the square of a dotted key's length.
    if re.search(rf"""^[ \t\[]*+(?:[\w"' \t-]++\.){{{MOST_LEVELS}}}""", text, re.MULTILINE):
        raise PackError(_TOO_DEEP)
    try:
        document = msgspec.toml.decode(text, type=Document)
    except RecursionError as error:
        raise PackError(_TOO_DEEP) from error
    except ValueError as error:
        curly = " Use straight quotes, not curly ones." if re.search("=\\s*[“‘]", text) else ""
        raise PackError(f"It is not valid TOML: {error}.{curly}") from error
    level: list[object] = [document]
    for _ in range(MOST_LEVELS):
        level = [inner for part in level for inner in _inside(part)]
    if any(isinstance(part, dict | list) for part in level):
        raise PackError(_TOO_DEEP)
    if not document:
        raise PackError("It is empty.")
    return document


def _inside(part: object) -> Iterable[object]:
    return part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()


def _text_of(data: bytes) -> str:
    """Without the hard spaces and fences that come with text copied from a web page."""
    try:
        text, _ = decoded(data)
    except ValueError as error:
        raise PackError(str(error)) from error
    text = re.sub(r"\r+\n?", "\n", text).replace("\u00a0", " ")
    return re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)


def _target(path: Path, document: Document) -> str:
    """A list goes by its id. Anything else goes by its file's name, or else by its sections."""
    stem = re.sub(r"\.toml(\.txt)?$", "", path.name.lower())
    if "id" not in document:
        if named := [n for f in _FOLDERS if (n := f"{f}/{stem}") in shipped_names()]:
            return named[0]
        if "leader" not in document and path.parent.name != "warbands":
            return _by_sections(document)
    list_id = document.get("id", re.sub(r"\W+", "-", stem).strip("-"))
    if not isinstance(list_id, str) or not re.fullmatch(r"[\w-]{1,64}", list_id):
        raise PackError('id: write it in letters, digits and hyphens, like "rat-catchers".')
    list_id = document["id"] = unicodedata.normalize("NFKC", list_id).lower()
    return f"warbands/{list_id}"


def _sections(document: Document) -> frozenset[tuple[str, type]]:
    return frozenset((name, type(value)) for name, value in document.items())


@cache
def _shipped_sections(name: str) -> frozenset[tuple[str, type]]:
    return _sections(shipped_document(name))


def _by_sections(document: Document) -> str:
    sections = _sections(document) - {("replace", bool)}
    tables = sorted(name for name in shipped_names() if not name.startswith("warbands/"))
    fitting = [name for name in tables if sections <= _shipped_sections(name)]
    if len(fitting) != 1:
        raise PackError(
            "It is not clear what it changes. Name it like the built-in file, such as items.toml; "
            "a warband list needs an id."
        )
    return fitting[0]


def laid_over(base: Document, file: PackFile) -> Document:
    """The base with a pack file's additions, changes and removals."""
    changes = dict(file.document)
    replace = changes.pop("replace", False)
    if not isinstance(replace, bool):
        raise PackError("replace: write true or false.")
    merged = {} if replace else dict(base)
    for name, value in changes.items():
        old = merged.get(name, [])
        if _are_rows(value) and (_are_rows(old) or old == []):
            merged[name] = _rows(name, old, value)
        else:
            merged = _table(merged, {name: value})
    if file.target.startswith("decks/") and sum(_copies(merged)) > MOST_CARDS:
        raise PackError(f"The deck is over the limit of {MOST_CARDS:,} cards.")
    return merged


def _copies(deck: Document) -> Iterator[int]:
    for cards in filter(_are_rows, deck.values()):
        for card in cards:
            yield max(card["copies"], 1) if isinstance(card.get("copies"), int) else 1


def _are_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _table(base: Document, changes: Document) -> Document:
    merged = dict(base)
    for name, value in changes.items():
        old = merged.get(name)
        if isinstance(value, dict) and isinstance(old, dict):
            merged[name] = _table(old, value)
        elif value is False and old is not None and not isinstance(old, bool):
            del merged[name]
        else:
            merged[name] = value
    return merged


def row_key(rows: list[Document]) -> str | None:
    """The field that tells a section's rows apart."""
    usable = (key for key in _ROW_KEYS if all(key in row for row in rows))
    return next((key for key in usable if len({str(row[key]) for row in rows}) == len(rows)), None)


def _rows(section: str, base: list[Document], changes: list[Document]) -> list[Document]:
    key = row_key(base) if base else "id" if "id" in changes[0] else None
    if key is None:
        return changes
    merged, seen = {str(row[key]): row for row in base}, set()
    for number, row in enumerate(changes, start=1):
        if key not in row:
            raise PackError(f"{section}, entry {number}: it has no `{key}`.")
        name = str(row[key])
        if name in seen:
            raise PackError(f"{section}: two entries have the {key} “{name}”.")
        seen.add(name)
        if row.get("remove") is not True:
            merged[name] = _table(merged.get(name, {}), row)
        elif merged.pop(name, None) is None:
            raise PackError(f"{section}: there is no “{name}” to remove.")
    return list(merged.values())
