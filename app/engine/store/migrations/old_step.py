"""What a migration works on: one stored step at a time, as plain JSON.

A rewrite imports no record class and runs no rule, since both change after it is written.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.engine.state import Key

Json = dict[str, Any]
"""A record or an event. Its tag is under "_"."""


@dataclass
class OldStep:
    turn: int
    old: Mapping[Key, Json]
    """Every record in force after this step, as the old format had it. Never change it."""
    changes: dict[Key, Json | None]
    """The versions that the step wrote, None for a deletion. Change, add or remove any."""
    events: list[Json]
