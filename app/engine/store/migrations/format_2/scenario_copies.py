"""A campaign now copies each scenario apart from the tables that roll them."""

import json

from app.engine.store.migrations.old_step import OldStep

HANDLES = ()

_KEY = ("rule-copy", "tables/scenarios")
_NOW_WRITTEN = ("monster-hunt", "wizards-mansion", "lost-prince")


def rewrite(step: OldStep) -> None:
    if not (record := step.changes.get(_KEY)):
        return
    book = json.loads(record["data"])
    for scenario in book.pop("scenarios"):
        # One that was held only by name gives way to the installed one, which has its rules.
        if not (scenario.get("name_only") and scenario["id"] in _NOW_WRITTEN):
            id_ = f"scenarios/{scenario['id']}"
            step.changes["rule-copy", id_] = record | {"id": id_, "data": json.dumps(scenario)}
    step.changes[_KEY] = record | {"data": json.dumps(book)}
