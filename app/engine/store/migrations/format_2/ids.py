"""The count of used ids was a stream, which undo rewound, and which told of secret records."""

from app.engine.store.migrations.old_step import OldStep


def rewrite(step: OldStep) -> None:
    if stream := step.changes.pop(("stream", "ids"), None):
        stride = 1000 if step.old.get(("campaign", ""), {}).get("mode") == "fog_of_war" else 1
        used = {"_": "used-ids", "id": "", "count": stream["used"], "stride": stride}
        step.changes["used-ids", ""] = used
