"""Checking packs, and bringing a campaign's copies of the rules up to date with them."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from app.engine.battle.records import Battle
from app.engine.battle.scenarios.catalogue import scenario_file
from app.engine.content.library import RULE_FILES, RuleCopy, RuleFile
from app.engine.content.lists import list_file
from app.engine.content.packs import (
    Document,
    PackError,
    Shelf,
    installed,
    pack_paths,
    read_shelf,
    shipped_document,
    shipped_names,
)
from app.engine.content.setting import shelf_for
from app.engine.content.validation import converted
from app.engine.errors import FileError, Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import Record, State, tag_of
from app.engine.store.kinds import every_kind
from app.engine.wording import listed
from app.folders import user_folder


@dataclass(frozen=True)
class PackVerdict:
    path: Path
    target: str
    fault: str
    """Empty for a file that is in use."""


def rule_file_named(name: str) -> RuleFile[Any] | None:
    folder, _, stem = name.partition("/")
    if folder == "warbands":
        return list_file(stem)
    if folder == "scenarios":
        return scenario_file(stem)
    if name not in RULE_FILES:
        # Each rule file is declared beside its type, so every rule must have been imported.
        every_kind(Record)
        import_module("app.engine.exchange.rosters.matching")
    return RULE_FILES.get(name)


def verdicts(shelf: Shelf | None = None) -> list[PackVerdict]:
    """On every file of the installed packs."""
    shelf = shelf or installed()
    targets = {file.path: file.target for file in shelf.files}
    for target in set(targets.values()):
        if rule_file := rule_file_named(target):
            rule_file.on(shelf)
    paths = sorted({*targets, *shelf.faults})
    return [PackVerdict(path, targets.get(path, ""), shelf.faults.get(path, "")) for path in paths]


def is_pack(path: Path) -> bool:
    return path.is_dir() or path.name.lower().endswith((".toml", ".toml.txt"))


def pack_problems(place: Path) -> list[str]:
    """What is wrong with a pack's file or folder, were it added to the installed packs."""
    if not place.exists():
        raise FileError(f"There is no file or folder {place}.")
    own = pack_paths(place)
    if not own:
        raise FileError(f"{place} holds no .toml file, so it is no pack.")
    same = {path.resolve() for path in own}
    others = [path for path in pack_paths(user_folder("packs")) if path.resolve() not in same]
    judged = verdicts(read_shelf([*others, *own]))
    return [f"{v.path}: {v.fault}" for v in judged if v.fault and v.path.resolve() in same]


def pack_changes(place: Path) -> list[str]:
    """A sentence for each built-in file that a pack's file or folder changes."""
    changes = []
    for file in read_shelf(pack_paths(place)).files:
        if file.target not in shipped_names():
            continue
        verb = "replaces" if file.document.get("replace") else "changes"
        if file.target.startswith("warbands/"):
            name = shipped_document(file.target)["name"]
            changes.append(
                f"{file.path.name} {verb} the built-in list {name}, because it has the same id, "
                f"“{file.document['id']}”. For a list of its own, give it another id."
            )
        else:
            changes.append(f"{file.path.name} {verb} {file_title(file.target)}.")
    return changes


def outdated(state: State) -> list[str]:
    """The campaign's copies that differ from what is installed. A missing pack changes nothing."""
    shelf = shelf_for(state)
    return [
        copy.id
        for copy in state.all(RuleCopy)
        if (file := rule_file_named(copy.id))
        and file.on(shelf) not in (None, file.read(state))
        and _updated(state, file, shelf) != file.read(state)
    ]


def require_no_battle(state: State) -> None:
    if state.all(Battle):
        raise Refusal("Finish the battles that are under way before changing the rules.")


def update_copies(play: Play, names: tuple[str, ...]) -> None:
    """Take the installed files in place of the campaign's copies. Warriors keep their figures."""
    require_no_battle(play)
    files = [file for name in names if (file := rule_file_named(name))]
    shelf = shelf_for(play)
    for file in files:
        file.replace(play, _updated(play, file, shelf))
    if files:
        titles = listed([file_title(file.name) for file in files])
        play.report(Happened(text=f"The organiser updated the campaign's rules: {titles}."))


def file_title(name: str) -> str:
    folder, _, stem = name.partition("/")
    kinds = {"warbands": "list", "tables": "table", "decks": "deck", "scenarios": "scenario"}
    return f"the {stem.replace('-', ' ')} {kinds.get(folder, 'file')}"


def _updated(state: State, file: RuleFile[Any], shelf: Shelf) -> object:
    """The installed file, with those dropped entries that the campaign still uses."""
    latest = file.on(shelf) or file.latest()
    old, new = (document_of(data) for data in (file.read(state), latest))
    used = cache(lambda: b"".join(b for (tag, _), b in state.encoded() if tag != tag_of(RuleCopy)))
    for section, rows in old.items():
        if rows and have_ids(rows):
            kept = {row["id"] for row in new.get(section, [])}
            dropped = [
                r for r in rows if r["id"] not in kept and msgspec.json.encode(r["id"]) in used()
            ]
            new |= {section: [*new.get(section, []), *dropped]} if dropped else {}
    try:
        return converted(new, file.kind)
    except PackError:
        return latest


def document_of(data: object) -> Document:
    return msgspec.json.decode(msgspec.json.encode(data), type=Document)


def have_ids(rows: object) -> bool:
    """Whether a section of a rule file is a list of entries that go by their ids."""
    return isinstance(rows, list) and all(isinstance(row, dict) and "id" in row for row in rows)
