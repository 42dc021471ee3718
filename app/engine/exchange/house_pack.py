"""House rules made in the window. Each edit changes the campaign's copy, and an ordinary pack.

The pack holds only what differs from the rules beneath it, so later corrections to those still
come through.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from app.engine.content.library import RuleCopy, RuleFile
from app.engine.content.packs import (
    Document,
    PackError,
    PackFile,
    Shelf,
    installed,
    packs_folder,
    reload_packs,
)
from app.engine.content.rulings import CLUB_RULES, PackEdit
from app.engine.content.validation import converted
from app.engine.errors import Refusal
from app.engine.exchange.packs import (
    document_of,
    have_ids,
    require_no_battle,
    rule_file_named,
    verdicts,
)
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warriors_of
from app.folders import user_folder

FOLDER = "house-rules"
_ROWS = "[]"
_HEAD = "# Edit > House rules writes this file anew at each change.\n\n"

_Edit = Callable[[Document | None], Document | None]
"""From a rule file as plain data, or None if there is no such file, to what it should be."""


def _path(name: str) -> Path:
    folder, _, stem = name.partition("/")
    # A name may come from a campaign file that somebody else made.
    if not re.fullmatch(r"[\w-]+", stem):
        raise Refusal("There is no such rule file.")
    return user_folder("packs") / FOLDER / ("warbands" * (folder == "warbands")) / f"{stem}.toml"


def _file(name: str) -> RuleFile[Any]:
    file = rule_file_named(name)
    if file is None:
        raise Refusal("There is no such rule file.")
    return file


def _others(name: str) -> list[PackFile]:
    return [file for file in installed().files if file.path != _path(name)]


def _on(shelf: Shelf, name: str) -> Document | None:
    data = _file(name).on(shelf)
    return None if data is None else document_of(data)


def beneath(name: str) -> Document | None:
    """The rule file as it would be with no house rules."""
    return _on(Shelf(files=_others(name)), name)


def in_force(state: State, name: str) -> Document | None:
    kept = state.find(RuleCopy, name)
    return document_of(_file(name).read(state)) if kept else _on(installed(), name)


def house_files() -> list[PackFile]:
    return [file for file in installed().files if file.path == _path(file.target)]


def save_house_rule(play: Play, name: str, edit: _Edit) -> None:
    """Make it the last thing that an action does, since it writes the pack."""
    if name != CLUB_RULES.name:
        require_no_battle(play)
    faulty, before = _faulty_others(name), _saved(name)
    try:
        wanted = edit(_on(installed(), name))
        changes = _differences(beneath(name) or {}, _tidy(name, wanted)) if wanted else {}
        _try_pack(name, changes, wanted, faulty)
        _change_campaign(play, name, edit)
    except PackError as error:
        raise Refusal(str(error), "House rules") from error
    number, (old, new) = len(play.all(PackEdit)), map(json.dumps, (before, changes))
    play.put(PackEdit(id=play.new_id(), number=number, file=name, before=old, after=new))
    _write(name, changes)


def replay(edit: PackEdit, *, backwards: bool) -> None:
    """Take an edit out of the pack, or put it back. What others have changed since then stays."""
    reload_packs()
    ends = (edit.after, edit.before) if backwards else (edit.before, edit.after)
    faulty, now = _faulty_others(edit.file), _saved(edit.file)
    moved = _moved(_by_ids(now), *(_by_ids(json.loads(end)) for end in ends)) or {}
    changes = {key: part for key, part in moved.items() if not key.endswith(_ROWS)}
    for key in sorted(moved.keys() - changes.keys()):
        changes[key.removesuffix(_ROWS)] = [{"id": id_} | row for id_, row in moved[key].items()]
    try:
        _try_pack(edit.file, changes, None, faulty)
    except PackError as error:
        raise Refusal(str(error), "House rules") from error
    _write(edit.file, changes)


def _faulty_others(name: str) -> set[Path]:
    faults = {verdict.path: verdict.fault for verdict in verdicts() if verdict.fault}
    if fault := faults.get(_path(name)):
        raise Refusal(f"{_path(name)} must be mended or removed first. {fault}")
    return set(faults)


def _saved(name: str) -> Document:
    return next((file.document for file in house_files() if file.target == name), {})


def _by_ids(document: Document) -> Document:
    """With each section of entries as a table, and without a list's own id."""
    tables = {
        key + _ROWS: {row["id"]: {k: v for k, v in row.items() if k != "id"} for row in rows}
        for key, rows in document.items()
        if rows and have_ids(rows)
    }
    return tables | {k: v for k, v in document.items() if k != "id" and k + _ROWS not in tables}


def _moved(now: Any, start: Any, end: Any) -> Any:
    """`end` wherever `now` is still as `start` was. None is a field that is left out."""
    if now == start:
        return end
    if not all(isinstance(part, dict | None) for part in (now, start, end)):
        return now
    now, start, end = now or {}, start or {}, end or {}
    moved = {key: _moved(now.get(key), start.get(key), end.get(key)) for key in now | end}
    return {key: value for key, value in moved.items() if value is not None} or None


def _tidy(name: str, document: Document) -> Document:
    return document_of(converted(document, _file(name).kind))


def _differences(old: Document, new: Document, *, top: bool = True) -> Document:
    """What a pack says to turn one into the other."""
    changes: Document = {}
    for key, value in new.items():
        was = old.get(key)
        if value == was:
            continue
        if isinstance(value, dict) and isinstance(was, dict):
            changes[key] = _differences(was, value, top=False)
        elif top and have_ids(value) and have_ids(was):
            rows = {row["id"]: row for row in was or ()}
            changes[key] = [
                {"id": row["id"]} | _differences(rows.get(row["id"], {}), row, top=False)
                for row in value
                if row != rows.get(row["id"])
            ]
        else:
            changes[key] = value
    # A pack takes a field away with `false`; a switch that is left out was at its other value.
    gone = {key: was is False for key, was in old.items() if key not in new}
    return changes | gone


def _try_pack(name: str, changes: Document, wanted: Document | None, faulty: set[Path]) -> None:
    own = [PackFile(_path(name), name, _head(name) | changes)] if changes else []
    shelf = Shelf(files=sorted([*_others(name), *own], key=lambda file: file.path))
    for verdict in verdicts(shelf):
        if verdict.fault and verdict.path not in faulty:
            where = "" if verdict.path == _path(name) else f"That would break {verdict.path.name}. "
            raise PackError(f"{where}{verdict.fault}")
    if wanted and _on(shelf, name) != _tidy(name, wanted):
        raise PackError("Another pack changes the same thing, and it is read after this one.")


def _change_campaign(play: Play, name: str, edit: _Edit) -> None:
    file, old = _file(name), in_force(play, name)
    if old is None:
        return
    new = edit(old)
    if keeper := next(_having(play, _ids(old) - _ids(new)), None):
        raise PackError(f"{keeper.name} still has it, so it cannot be removed.")
    file.use(play)
    before = Play(play)
    if new is None:
        play.delete(play.get(RuleCopy, name))
    else:
        file.replace(play, converted(new, file.kind))
    for band in _concerned(play, name, old, new or {}):
        problems = roster_problems(play, band.id)
        known = {problem.key for problem in problems and roster_problems(before, band.id)}
        for problem in problems:
            reason = f"That would break {band.name}: {problem.text} {problem.rule}"
            play.require(problem.key in known, reason, rule="House rules")


def _ids(document: Document | None) -> set[str]:
    rows = (row for part in (document or {}).values() if have_ids(part) for row in part)
    return {row["id"] for row in (*rows, document or {}) if "id" in row}


def _concerned(state: State, name: str, old: Document, new: Document) -> Iterable[Warband]:
    """Those whose rosters a change could bear on."""
    folder, _, stem = name.partition("/")
    if folder == "warbands":
        return state.where(Warband, list_id=stem)
    changed = _differences(old, new)
    only_entries = all(map(have_ids, changed.values()))
    return _having(state, _ids(changed)) if only_entries else state.all(Warband)


def _having(state: State, ids: set[str]) -> Iterator[Warband]:
    for band in state.all(Warband) if ids else ():
        stored = msgspec.json.encode((band, warriors_of(state, band.id)))
        if any(msgspec.json.encode(id_) in stored for id_ in ids):
            yield band


def _head(name: str) -> Document:
    folder, _, stem = name.partition("/")
    return {"id": stem} if folder == "warbands" else {}


def _write(name: str, changes: Document) -> None:
    path = _path(name)
    try:
        packs_folder()
        if changes:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f".{path.name}")
            partial.write_text(_HEAD + tomli_w.dumps(_head(name) | changes), encoding="utf-8")
            partial.replace(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
    reload_packs()
