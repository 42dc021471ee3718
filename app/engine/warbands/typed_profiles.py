"""A profile from the figures that a player types."""

import re

from app.engine.content.profile import CHARACTERISTICS, Profile

FIGURE = r"(?:\d?D\d(?:[+-]\d)?|\d{1,2}|[-–])"


def profile_from(values: list[str]) -> Profile:
    """A profile from its nine figures as typed. Raises ValueError, naming the bad one."""
    figures: dict[str, int | str] = {}
    for name, value in zip(CHARACTERISTICS, values, strict=True):
        value = value.strip().upper()
        if not re.fullmatch(FIGURE, value):
            raise ValueError(f"{name} must be a number up to 99, not “{value}”")
        if "D" in value and name in ("BS", "W", "I", "Ld"):
            raise ValueError(f"{name} must be a number, not dice")
        figures[name] = value if "D" in value else 0 if value in "-–" else int(value)
    return Profile(**figures)  # type: ignore[arg-type]
