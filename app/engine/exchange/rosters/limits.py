"""How much a roster file may hold. Past these a reader stops at once, and names the limit."""

from collections.abc import Iterator

import msgspec

from app.engine.content.packs import MOST_BYTES, MOST_CARDS, MOST_LEVELS
from app.engine.errors import FileError
from app.engine.warbands.paying import MOST_GOLD

MOST_PARTS = 400_000
"""Lines, cells, JSON values or XML tags."""
MOST_IN_A_FILE = MOST_CARDS
"""Models, of which each needs a card."""
MOST_OF_AN_ITEM = 500
MOST_ENTRIES = 50_000
"""Pieces of gear, skills and injuries, over the whole warband."""
MOST_NAMES = 2000
"""Different names to look up in the lists."""
MOST_XP = 9999


def check_size(size: int, when: str = "") -> None:
    if size > MOST_BYTES:
        raise FileError(f"It is over 10 MB{when}, which is the limit for a roster.")


def check_depth(levels: int) -> None:
    if levels > MOST_LEVELS:
        raise FileError(f"It is nested over {MOST_LEVELS} levels deep, which is the limit.")


def check_models(models: int) -> None:
    if models > MOST_IN_A_FILE:
        raise FileError(f"It has over {MOST_IN_A_FILE:,} models, which is the limit for a warband.")


def check_entries(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise FileError(f"It has over {MOST_ENTRIES:,} items and skills, which is the limit.")


def check_figures(records: object) -> None:
    if any(abs(number) > 10 * MOST_GOLD for number in _numbers(msgspec.to_builtins(records))):
        raise FileError("It is damaged: a figure in it is far too large.")


def _numbers(data: object) -> Iterator[int]:
    if isinstance(data, int):
        yield data
    elif isinstance(data, dict | list | tuple):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _numbers(inner)


def check_parts(parts: int, what: str) -> None:
    """Counted before parsing, so that a huge file of tiny parts is refused at once."""
    if parts > MOST_PARTS:
        raise FileError(f"It has over {MOST_PARTS:,} {what}, which is the limit for a roster.")
