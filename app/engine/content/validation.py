"""Turning a TOML document into rule data, or saying which field stands in the way."""

import copy
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from app.engine.content.conditions import CREATURE, Fact, Tick, words_for
from app.engine.content.packs import (
    Document,
    PackError,
    Shelf,
    row_key,
    shipped_document,
    shipped_names,
)
from app.engine.errors import WyrdtableError

T = TypeVar("T")

_STEP = r"\.([^.\[]+)|\[([^\]]*)\]"
_CONDITIONS = ("when", "unless", "using", "against", "not_against", "bearer")
_TARGETING = ("only", "without", "kinds")
_NAMING = ("id", "tags", "traits", "rank", "kind")
_WORDS = {
    "Object missing required field": "it needs the field",
    "Object contains unknown field": "there is no such field as",
    "Invalid enum value": "there is no such choice as",
    "Invalid base64 encoded string": "it is garbled",
    "Number out of range": "the number is far too large",
    " of length >= ": " with a length of at least ",
    " of length <= ": " with a length of at most ",
    " >= ": " of at least ",
    " <= ": " of at most ",
    "`null`": "nothing",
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
        raise PackError(complaint(document, kind, error)) from error


def complaint(document: Document, kind: type[Any], error: msgspec.ValidationError) -> str:
    """The place and the fault, in a player's words."""
    fault, _, path = str(error).partition(" - at `$")
    place = _place(copy.deepcopy(document), kind, path.rstrip("`"), str(error))
    said = f"{_plain(fault)}.{_choices(document, kind, path.rstrip('`'), fault)}"
    return f"{place}: {said}" if place else said


def _choices(document: Document, kind: type[Any], path: str, fault: str) -> str:
    """What could have been written, where the fault is a word that is not known."""
    expected, here = [inspect.type_info(kind)], cast(Any, document)
    for name, index in re.findall(_STEP, path):
        expected = [inner for each in _ways(expected, here) for inner in _inside(each, name)]
        known = isinstance(here, list) and index.isdigit()
        here = here[int(index)] if known else here.get(name) if isinstance(here, dict) else None
    words: list[object] = []
    for each in _ways(expected, here):
        if fault.startswith("Object contains unknown") and isinstance(each, inspect.StructType):
            words += [field.encode_name for field in each.fields]
        elif fault.startswith("Invalid") and isinstance(each, inspect.EnumType):
            words += [member.value for member in each.cls]
        elif fault.startswith("Invalid") and isinstance(each, inspect.LiteralType):
            words += each.values
    return f" The choices are: {', '.join(map(str, dict.fromkeys(words)))}." if words else ""


def _ways(expected: list[inspect.Type], value: object) -> Iterator[inspect.Type]:
    """Of a tagged union, only the member that the value names, if it names one."""
    for each in expected:
        if isinstance(each, inspect.Metadata):
            yield from _ways([each.type], value)
        elif isinstance(each, inspect.UnionType):
            members = list(_ways(list(each.types), value))
            yield from [member for member in members if _is_named(member, value)] or members
        else:
            yield each


def _is_named(kind: inspect.Type, value: object) -> bool:
    if not (isinstance(kind, inspect.StructType) and kind.tag and isinstance(value, dict)):
        return False
    return bool(value.get(kind.tag_field) == kind.tag)


def _inside(kind: inspect.Type, name: str) -> list[inspect.Type]:
    if isinstance(kind, inspect.StructType):
        if name == kind.tag_field and kind.tag:
            return [inspect.LiteralType(values=(kind.tag,))]
        return [field.type for field in kind.fields if field.encode_name == name]
    if isinstance(kind, inspect.DictType):
        return [kind.value_type]
    return [kind.item_type] if isinstance(kind, inspect.CollectionType) else []


def check_conditions(document: Document, shelf: Shelf) -> None:
    """Refuse a modifier whose condition is no circumstance, and nothing that a model can be."""
    known: set[str] = {*Tick, *Fact, *words_for(CREATURE)}
    unknown = [found for found in _conditions(document, "") if found[1] not in known]
    shipped = map(_shipped_words, sorted(shipped_names(), key=_lists_last))
    for words in chain((_words(file.document) for file in shelf.files), shipped) if unknown else ():
        known |= words
        if not (unknown := [found for found in unknown if found[1] not in known]):
            return
    for place, word in unknown:
        raise PackError(
            f"{place}: there is no such condition as “{word}”. The choices are: "
            f"{', '.join((*Tick, *Fact))}, or the id of an item, tag, skill, special rule, race, "
            "rank, warrior type, list or trait."
        )


def _words(document: Document) -> frozenset[str]:
    return frozenset(word for id_ in _ids(document) for word in words_for(id_))


@cache
def _shipped_words(name: str) -> frozenset[str]:
    return _words(shipped_document(name))


def _lists_last(name: str) -> tuple[bool, str]:
    return name.startswith("warbands/"), name


def _conditions(part: object, place: str) -> Iterator[tuple[str, str]]:
    """Each word that a modifier's conditions or a spell's targets use, with where it is."""
    if isinstance(part, list):
        for number, row in enumerate(part, start=1):
            name = row.get("id", f"entry {number}") if isinstance(row, dict) else ""
            yield from _conditions(row, f"{place}.{name}")
    for name, value in part.items() if isinstance(part, dict) else ():
        inner = f"{place}.{name}".lstrip(".")
        of_a_modifier = name in _CONDITIONS and "modifiers." in place
        of_a_target = name in _TARGETING and place.startswith("lores.")
        if (of_a_modifier or of_a_target) and isinstance(value, list):
            yield from ((inner, word) for word in value if isinstance(word, str))
        else:
            yield from _conditions(value, inner)


def _ids(part: object) -> Iterator[str]:
    for row in part if isinstance(part, list) else ():
        yield from _ids(row)
    for name, value in part.items() if isinstance(part, dict) else ():
        if name in _NAMING:
            yield from map(str, value if isinstance(value, list) else [value])
        else:
            yield from _ids(value)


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
    for name, index in re.findall(_STEP, path):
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
