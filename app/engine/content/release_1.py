"""Rule files as release 1.0.0 had them, in a pack or in a campaign's copy.

Its entries said nothing of their modifiers, which `tables/combat` or the code gave them by id. So
a built-in entry that declares no `support` is given the built-in one's.
"""

import copy
from functools import cache
from typing import Any

import msgspec

from app.engine.content.packs import Document, shipped_document, shipped_names
from app.folders import bundled

_WITH_ENTRIES = ("items", "skills", "special-rules", "hirelings", "weather", "combat", "twists")
_WORDING = ("text", "reminders")
_SKILLS = ("skills", "special_skills")
_LINES = {"table": "attack", "weapon": "attack", "attacker": "attack", "target": "defence"}
_NOTES = ("hatreds", "list_rules", "left_out")
_CONDITIONS = ("when", "unless", "using")
_FEATS = {"climb", "jump", "edge", "initiative"}


@cache
def _kept(name: str) -> Document:
    return msgspec.toml.decode(bundled(f"release-1/{name}.toml").read_bytes(), type=Document)


@cache
def _shipped(name: str) -> Document:
    return shipped_document(name) if name in shipped_names() else {}


@cache
def _every_skill() -> dict[str, Document]:
    holders = [_shipped(name) for name in sorted(shipped_names())]
    holders += _shipped("tables/hirelings")["hirelings"]
    rows = (row for holder in holders for section in _SKILLS for row in _rows(holder.get(section)))
    return {row["id"]: row for row in reversed(list(rows))}


def additions() -> Document:
    return _kept("additions")


def _rows(value: object) -> list[Document]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def has_entries(name: str) -> bool:
    """Whether it is a rule file whose entries have gained modifiers since that release."""
    folder, _, stem = name.partition("/")
    return folder == "warbands" or stem in _WITH_ENTRIES


def brought_up_to_date(name: str, document: Document, *, stored: bool = False) -> Document:
    """A pack's file or, if `stored`, a campaign's copy. One that is up to date is not changed."""
    if not has_entries(name):
        return document
    document = copy.deepcopy(document)
    whole = stored or document.get("replace") is True
    if name == "tables/combat":
        return _combat(document, whole)
    for section, rows in document.items() if name == "tables/weather" else ():
        built_in = {row["up_to"]: row for row in _rows(_shipped(name).get(section))}
        for row in _rows(rows):
            own = {} if whole else built_in.get(_key(row, "up_to"), {})
            as_weather(row, own.get("modifiers", []))
    added = additions()["rows"].get(name, ()) if whole else ()
    for section, rows in _shipped(name).items() if added else ():
        old = _rows(document.get(section))
        if old and not any("support" in row for row in old):
            missing = set(added) - {_key(row, "id") for row in old}
            document[section] += [copy.deepcopy(row) for row in rows if row["id"] in missing]
    _inherit(document, _beside_their_own(name, document, whole), overlay=not whole, stored=stored)
    return document


def _beside_their_own(name: str, document: Document, whole: bool) -> Document:
    """The built-in file, without the later entries that a club had already written for itself.

    Such an entry stands in for the built-in one whole, and so stays in the club's market.
    """
    shipped, section = _shipped(name), name.removeprefix("tables/")
    if section not in ("items", "hirelings"):
        return shipped
    graded = (row for row in shipped[section] if "grade" in row)
    later = {row["id"]: row for row in graded if row["id"] not in additions()["graded"]}
    own = set()
    for row in _rows(document.get(section)):
        built_in = later.get(_key(row, "id"))
        written_out = not {"kind", "text", "rank"}.isdisjoint(row) and "grade" not in row
        if built_in and written_out and (whole or row.get("name") == built_in["name"]):
            own.add(row["id"])
            # `false` takes a field away, and a switch that is off goes back on.
            row.update({k: v is False for k, v in built_in.items() if not whole and k not in row})
    return shipped | {section: [row for row in shipped[section] if row["id"] not in own]}


def _key(row: Document, field: str) -> Any:
    key = row.get(field)
    return key if isinstance(key, str | int) else None


def _inherit(entry: Document, built_in: Document, *, overlay: bool, stored: bool) -> None:
    if "support" in built_in and "support" not in entry and entry.get("remove") is not True:
        # Reworded by a pack, it may do anything. A campaign's copy only has an older wording.
        if stored or all(entry.get(k, built_in.get(k)) == built_in.get(k) for k in _WORDING):
            entry["support"] = built_in["support"]
        elif overlay:
            entry["support"] = False
        for field in built_in.keys() & {"modifiers", "bears_on"}:
            entry.setdefault(field, built_in[field])
        _add(entry, built_in, overlay)
    for section, value in entry.items():
        known = _rows(built_in.get(section))
        field = "id" if all("id" in row for row in known) else "up_to"
        by_key = {row.get(field): row for row in known}
        for row in _rows(value) if section != "modifiers" else ():
            own = by_key.get(_key(row, field) or "")
            if own is None and section in _SKILLS and "support" not in row:
                _inherit(row, _every_skill().get(_key(row, "id"), {}), overlay=False, stored=stored)
            else:
                _inherit(row, own or {}, overlay=overlay and own is not None, stored=stored)


def _add(entry: Document, built_in: Document, overlay: bool) -> None:
    added = additions()
    for field in ("tags", "flags"):
        own = entry.get(field, None if overlay else [])
        new = [word for word in built_in.get(field, ()) if word in added[field]]
        if new and isinstance(own, list):
            entry[field] = [*own, *(word for word in new if word not in own)]
    figures = {k: v for k, v in built_in.get("bonus", {}).items() if k in added["bonus"]}
    if figures and isinstance(entry.get("bonus", {}), dict):
        entry["bonus"] = figures | entry.get("bonus", {})
    for key, terms in built_in.get("market", {}).items():
        if new_terms := {k: v for k, v in terms.items() if k in added["market"]}:
            market = entry.setdefault("market", {})
            if isinstance(market, dict) and isinstance(market.get(key, {}), dict):
                market[key] = new_terms | market.get(key, {})


def as_weather(row: Document, modifiers: list[Document]) -> None:
    """A row's `edges`, `initiative_tests` and `morale` take the place of the like modifiers."""
    if not {"edges", "initiative_tests", "feats", "morale"} & row.keys():
        return
    parts = {
        "edges": [m for m in modifiers if "attack" in m["rolls"]],
        "morale": [m for m in modifiers if "rout" in m["rolls"]],
    }
    tests = next((m for m in modifiers if _FEATS.issuperset(m["rolls"])), {})
    if "edges" in row:
        parts["edges"] = _converted(row.pop("edges"), "weapon")
    if "morale" in row:
        bonus = row.pop("morale")
        parts["morale"] = [{"rolls": ["rout"], "bonus": bonus}] if bonus else []
    bonus = row.pop("initiative_tests", tests.get("bonus"))
    rolls = row.pop("feats", tests.get("rolls")) or ["initiative"]
    footing = [{"rolls": rolls, "bonus": bonus}] if bonus else []
    row["modifiers"] = [*parts["edges"], *footing, *parts["morale"]]


def _combat(document: Document, whole: bool) -> Document:
    """What differs from that release's table is laid over today's."""
    old, renamed = _kept("combat"), additions()["renamed"]
    tables = {name: table for name, table in document.items() if isinstance(table, dict)}
    lines = [
        line for name in _LINES for each in tables.get(name, {}).values() for line in _rows(each)
    ]
    if lines and all("rolls" in line for line in lines):
        return document
    document.pop("replace", None)
    for name in (*_LINES, *_NOTES):
        if name in tables or (whole and name not in document):
            given = dict.fromkeys(old[name] if whole else (), False) | tables.get(name, {})
            changed = {id_: each for id_, each in given.items() if each != old[name].get(id_)}
            if name in _LINES:
                own = old[name] | given
                changed = {
                    renamed.get(id_, id_): _converted(each, name, own)
                    for id_, each in changed.items()
                }
            kept = _shipped("tables/combat")[name]
            document[name] = {k: v for k, v in changed.items() if v is not False or k in kept}
    return document


def _converted(lines: Any, section: str, others: Document | None = None) -> Any:
    """`like` stood for all the lines of another id."""
    if lines is False:
        return []
    if not isinstance(lines, list) or len(_rows(lines)) < len(lines):
        return lines
    renamed, modifiers = additions()["renamed"], []
    for line in lines:
        like = _rows((others or {}).get(_key(line, "like"))) if "like" in line else [line]
        for each in (each for each in like if "like" not in each):
            modifier = {"rolls": [_LINES[section]], **each}
            for field in (field for field in _CONDITIONS if isinstance(each.get(field), list)):
                modifier[field] = [renamed.get(str(word), word) for word in each[field]]
            modifiers.append(modifier)
            if section == "weapon" and each.get("rerolls_parries"):
                modifiers.append({"rolls": ["defence"], "rerolls_parries": True})
    return modifiers
