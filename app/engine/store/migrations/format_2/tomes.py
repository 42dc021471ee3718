"""A book that a warband can use once in a campaign now says so, and its use is recorded."""

import json

from app.engine.store.migrations.old_step import OldStep


def rewrite(step: OldStep) -> None:
    for event in step.events:
        if event.get("text", "").endswith(" studied the Liber Bubonicus."):
            id_ = f"{event['warband']}/liber-bubonicus"
            step.changes["used-once", id_] = {
                "_": "used-once",
                "id": id_,
                "warband": event["warband"],
            }
    if copy := step.changes.get(("rule-copy", "tables/items")):
        table = json.loads(copy["data"])
        for item in table["items"]:
            if item["id"] == "liber-bubonicus":
                item["tags"] = [*item.get("tags", ()), "once-a-campaign"]
        copy["data"] = json.dumps(table)
