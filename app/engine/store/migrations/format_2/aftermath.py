"""The post-battle sequence: plainer names, lanes, ransoms, and the reading of one rule."""

import json

from app.engine.store.migrations.old_step import Json, OldStep

HANDLES = (
    "record aftermath",
    "record aftermath-outcome",
    "record aftermath-summary",
    "rules tables/after-battle-rules",
)

_SECTIONS = {"knacks": "special_rules", "tolls": "after_effects"}
_JOBS = {"tolls": ["after-effects"], "upkeep": ["ransom", "upkeep"]}


def rewrite(step: OldStep) -> None:
    if ("seed", "") in step.changes:
        kept: Json = {"_": "aftermath-settings", "id": "", "found_on_initiative": True}
        step.changes["aftermath-settings", ""] = kept
    for (tag, id_), record in step.changes.items():
        if record is None:
            continue
        if tag == "aftermath":
            record["jobs"] = [new for job in record["jobs"] for new in _JOBS.get(job, [job])]
        elif tag in ("aftermath-summary", "aftermath-outcome"):
            record["warband"] = step.old["aftermath", record.get("sequence", id_)]["warband"]
        elif (tag, id_) == ("rule-copy", "tables/after-battle-rules"):
            rules = json.loads(record["data"])
            record["data"] = json.dumps({_SECTIONS.get(key, key): rules[key] for key in rules})
