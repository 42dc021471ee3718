"""What must be known of the shipped data without reading it all, and its usual icons."""

from functools import cache
from typing import Any

import msgspec

from app.engine.state import Value
from app.folders import bundled


class ShippedIndex(Value, frozen=True, kw_only=True):
    """`packaging/content_index.py` writes it."""

    lists: tuple[dict[str, Any], ...]
    """The head of each."""
    types: tuple[tuple[str, str], ...]
    """The id and name of each warrior type and hireling."""
    scenarios: dict[str, str]


class Usual(Value, frozen=True, kw_only=True):
    list_id: str
    emblems: dict[str, str]
    faces: dict[str, tuple[str, ...]]
    gear: dict[str, tuple[str, ...]]
    gear_kinds: dict[str, str]


@cache
def shipped_index() -> ShippedIndex:
    return msgspec.json.decode(bundled("index.json").read_bytes(), type=ShippedIndex)


@cache
def usual() -> Usual:
    return msgspec.toml.decode(bundled("usual.toml").read_bytes(), type=Usual)
