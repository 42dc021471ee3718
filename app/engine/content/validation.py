"""Turning a TOML document into rule data, or saying which field stands in the way."""

import copy
import re
from typing import Any, TypeVar

import msgspec

from app.engine.content.packs import Document, PackError, row_key
from app.engine.errors import WyrdtableError

T = TypeVar("T")

_WORDS = {
    "Object missing required field": "it needs the field",
    "Object contains unknown field": "there is no such field as",
    "Invalid enum value": "there is no such choice as",
    "Expected": "expected",
}
_KINDS = {
    "int": "a whole number",
    "str": "text",
    "float": "a fraction",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def converted(document: Document, kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except WyrdtableError as error:
        raise PackError(str(error)) from error
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        place = _place(copy.deepcopy(document), kind, path.rstrip("`"), str(error))
        raise PackError(f"{place}: {_plain(fault)}." if place else f"{_plain(fault)}.") from error


def _plain(fault: str) -> str:
    for technical, words in _WORDS.items():
        fault = fault.replace(technical, words)
    if fault.startswith("expected"):
        fault = re.sub(
            r"`([a-z |]+)`",
            lambda m: " or ".join(_KINDS.get(k, k) for k in m[1].split(" | ") if k != "null"),
            fault,
        )
    return fault[:200].rstrip(".")


def _place(document: Document, kind: type[Any], path: str, error: str) -> str:
    """msgspec's "$.warriors[1].cost" as a player would look for it: "warriors.champion.cost"."""
    here: Any = document
    names = []
    for name, index in re.findall(r"\.([^.\[]+)|\[([^\]]*)\]", path):
        if isinstance(here, list) and index.isdigit():
            key = row_key(here) if all(isinstance(row, dict) for row in here) else None
            here = here[int(index)]
            names.append(str(here[key]) if key else f"entry {int(index) + 1}")
        elif isinstance(here, dict):
            name = name or _guilty_key(document, kind, here, error)
            here = here.get(name)
            names.append(name)
    return ".".join(names)


def _guilty_key(document: Document, kind: type[Any], table: Document, error: str) -> str:
    """msgspec does not name a table's key, so halve the table until one key is left."""
    while len(table) > 1:
        entries = list(table.items())
        table.clear()
        table.update(entries[: len(entries) // 2])
        if _error_of(document, kind) != error:
            table.clear()
            table.update(entries[len(entries) // 2 :])
    return next(iter(table), "")


def _error_of(document: Document, kind: type[Any]) -> str:
    try:
        msgspec.convert(document, kind)
    except (msgspec.ValidationError, WyrdtableError) as error:
        return str(error)
    return ""
