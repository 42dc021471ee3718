"""The use of a book that a warband can use once in a campaign is now recorded."""

from app.engine.content.release_1 import additions
from app.engine.store.migrations.old_step import OldStep


def rewrite(step: OldStep) -> None:
    for event in step.events:
        for words, item in additions()["used_once"].items():
            if event.get("text", "").endswith(words):
                band = event["warband"]
                id_ = f"{band}/{item}"
                step.changes["used-once", id_] = {"_": "used-once", "id": id_, "warband": band}
