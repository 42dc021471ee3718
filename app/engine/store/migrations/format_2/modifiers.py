"""Entries now carry their own modifiers, and two readings of the rules have become settings."""

import json
from pathlib import Path

from app.engine.content.packs import PackFile, laid_over, shipped_document
from app.engine.content.release_1 import additions, as_weather, brought_up_to_date, has_entries
from app.engine.store.migrations.old_step import Json, OldStep

HANDLES = (
    "record rule-copy",
    "record sky",
    "rules tables/combat",
    "rules tables/weather",
    "record house-rules",
    "record roster-settings",
    "record warrior",
    "record warband",
    "record departed",
)

_OLD_READINGS = {
    "house-rules": {"voluntary_rout": False},
    "roster-settings": {"list_prices": True},
}


def rewrite(step: OldStep) -> None:
    for (tag, id_), record in step.changes.items():
        if record is None:
            continue
        if tag == "rule-copy":
            _rule_copy(id_, record)
        elif tag == "sky":
            as_weather(record["weather"], [])
            record["weather"]["support"] = "applied"
        elif tag in _OLD_READINGS:
            record.update(_OLD_READINGS[tag] | record)
        elif tag in ("warrior", "warband", "departed"):
            holder = record.get("warrior", record)
            for gear in (*holder.get("gear", ()), *holder.get("stash", ())):
                for note, upgrade in additions()["notes"].items():
                    if note in gear.get("note", ""):
                        gear["upgrades"] = [*gear.get("upgrades", ()), upgrade]
    if ("seed", "") in step.changes:
        for tag, reading in _OLD_READINGS.items():
            if (tag, "") not in step.old:
                step.changes[tag, ""] = {"_": tag, "id": "", **reading}


def _rule_copy(name: str, record: Json) -> None:
    if has_entries(name):
        document = brought_up_to_date(name, json.loads(record["data"]), stored=True)
        if name == "tables/combat":
            document = laid_over(shipped_document(name), PackFile(Path(), name, document))
        record["data"] = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
