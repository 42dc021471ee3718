"""A Turf War that is under way goes on trading only when every fight is over."""

from app.engine.store.migrations.old_step import OldStep


def rewrite(step: OldStep) -> None:
    if rules := step.changes.get(("turf-rules", "")):
        rules["early_trade"] = False
