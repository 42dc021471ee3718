"""An entry of campaign points now says whether it was spending, since those earned decide."""

import re

from app.engine.store.migrations.old_step import OldStep

_COSTS_AND_REFUNDS = re.compile(
    r"Route work( refunded)?|Trip refunded|Rush to .*|\w+ \w+ sent to .*"
)


def rewrite(step: OldStep) -> None:
    for (kind, _), entry in step.changes.items():
        if kind == "fog-points" and entry and _COSTS_AND_REFUNDS.fullmatch(entry["reason"]):
            entry["spending"] = True
