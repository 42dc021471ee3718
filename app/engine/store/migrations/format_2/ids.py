"""The count of used ids was a stream, which undo rewound."""

from app.engine.store.migrations.old_step import OldStep


def rewrite(step: OldStep) -> None:
    if stream := step.changes.pop(("stream", "ids"), None):
        step.changes["used-ids", ""] = {"_": "used-ids", "id": "", "count": stream["used"]}
