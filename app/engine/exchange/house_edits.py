"""What the organiser can do to one rule: change it, copy it, or put it back as it was."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import Any

from app.engine.content.lists import list_file, list_index
from app.engine.content.packs import Document
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.exchange.house_pack import beneath, in_force, save_house_rule
from app.engine.play import Play
from app.engine.state import State, Value

_MOST_LETTERS = 200


class EntryPath(Value, frozen=True, kw_only=True):
    """An entry in a section of a rule file. With no section, the whole of a warband list."""

    file: str
    section: str = ""
    id: str = ""


def entry_in(document: Document | None, spot: EntryPath) -> Document | None:
    if document is None or not spot.section:
        return document
    rows = document.get(spot.section)
    found = (row for row in rows if row["id"] == spot.id) if isinstance(rows, list) else iter(())
    return next(found, None)


def entry_at(state: State, spot: EntryPath) -> Document:
    entry = entry_in(in_force(state, spot.file), spot)
    if entry is None:
        raise Refusal("This campaign has no such rule.")
    return entry


def _with(document: Document | None, spot: EntryPath, entry: Document | None) -> Document | None:
    """With the entry in its place, or at the end if it is new. None takes it out."""
    if document is None or not spot.section:
        return entry
    rows = {row["id"]: row for row in document.get(spot.section, [])} | {spot.id: entry}
    return document | {spot.section: [row for row in rows.values() if row]}


def _merged(entry: Document, changes: Document) -> Document:
    merged = dict(entry)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict):
            old = entry.get(key)
            merged[key] = _merged(old if isinstance(old, dict) else {}, value)
        else:
            merged[key] = value
    return merged


def change_entry(play: Play, spot: EntryPath, changes: dict[str, Any]) -> None:
    """`changes` has the new fields, with None for one that goes back to its default."""
    own = entry_at(play, spot)
    if "id" in changes:
        raise Refusal("A rule keeps its id. Copy it to make another.")
    if "name" in changes:
        changes = changes | {"name": _checked(str(changes["name"]))}
    if _merged(own, changes) == own:
        return

    def edit(document: Document | None) -> Document | None:
        return _with(document, spot, _merged(entry_in(document, spot) or own, changes))

    play.report(Happened(text=f"The organiser made a house rule of {own['name']}."))
    save_house_rule(play, spot.file, edit)


def add_entry(play: Play, like: EntryPath, entry: Document, name: str) -> EntryPath:
    """Beside another, under a name and an id of its own."""
    name = _checked(name)
    id_ = next(each for each in _ids_for(name) if not _taken(play, _beside(like, each)))
    spot = _beside(like, id_)
    play.report(Happened(text=f"The organiser added {name} as a house rule."))
    save_house_rule(
        play, spot.file, lambda old: _with(old, spot, entry | {"id": id_, "name": name})
    )
    return spot


def copy_entry(play: Play, spot: EntryPath, name: str) -> EntryPath:
    entry = entry_at(play, spot)
    if spot.section in ("", "items", "hirelings"):
        entry |= {"grade": "house"}
    if not spot.section:
        entry = _merged(entry, {"sources": [f"A copy of {entry['name']}"], "disputes": None})
    elif spot.section == "items":
        entry |= {"counts_as": [*entry.get("counts_as", ()), spot.id], "traded": True}
        entry |= {"tags": [tag for tag in entry.get("tags", ()) if tag != "first-free"]}
    elif spot.section == "hirelings":
        lists = (each.id for each in list_index())
        naming = [id_ for id_ in lists if spot.id in list_file(id_).read(play).hirelings]
        entry = _merged(
            entry, {"employers": [*entry.get("employers", ()), *naming], "partner": None}
        )
    elif spot.section == "warriors":
        entry = _merged(entry, {"least": None})
    return add_entry(play, spot, entry, name)


def restore_entry(play: Play, spot: EntryPath) -> None:
    """Put a rule back as it is without house rules, or remove one that they added."""
    name, usual = entry_at(play, spot)["name"], entry_in(beneath(spot.file), spot)
    play.report(Happened(text=f"The organiser dropped the house rule of {name}."))
    save_house_rule(play, spot.file, lambda old: _with(old, spot, usual))


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _MOST_LETTERS:
        raise Refusal(f"Give it a name, of at most {_MOST_LETTERS} letters.")
    return name


def _ids_for(name: str) -> Iterator[str]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = f"house-{'-'.join(re.findall(r'[a-z0-9]+', plain))}"[:50].rstrip("-")
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def _beside(like: EntryPath, id_: str) -> EntryPath:
    return like.but(id=id_) if like.section else EntryPath(file=f"warbands/{id_}")


def _taken(state: State, spot: EntryPath) -> bool:
    return any(entry_in(in_force(each, spot.file), spot) for each in (state, State()))
