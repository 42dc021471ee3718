"""The charts that turn characteristics into the roll needed on a D6."""

from typing import Annotated

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, Family
from app.engine.state import Value


def melee_need(attacker_ws: int, defender_ws: int, modifier: int = 0) -> int:
    if defender_ws <= 0:
        return AUTOMATIC
    need = 3 if attacker_ws > defender_ws else 5 if defender_ws > 2 * attacker_ws else 4
    return min(6, max(2, need - modifier))


def shooting_need(ballistic_skill: int, modifier: int = 0) -> int:
    return min(IMPOSSIBLE, max(2, 7 - ballistic_skill - modifier))


def wound_need(strength: int, toughness: int) -> int:
    gap = toughness - strength
    return IMPOSSIBLE if gap >= 4 or strength < 1 else min(6, max(2, 4 + gap))


def save_need(protection: int, strength: int, modifier: int = 0) -> int:
    """`protection` is 1 for a 6+ save, 2 for 5+ and so on. A positive modifier helps the wearer."""
    return min(IMPOSSIBLE, max(2, 7 - protection + min(6, max(0, strength - 3)) - modifier))


def need_in_words(need: int) -> str:
    return {AUTOMATIC: "automatic", 6: "6", IMPOSSIBLE: "impossible"}.get(need, f"{need}+")


class Critical(Value, frozen=True, kw_only=True):
    """One row of a critical table."""

    up_to: Annotated[int, Meta(ge=1, le=6)]
    text: str
    wounds: Annotated[int, Meta(ge=1, le=6)] = 1
    saved_separately: bool = False
    no_save: bool = False
    no_helmet: bool = False
    injury: int = 0
    knocks_down: bool = False
    slays: bool = False
    extra_attack: bool = False


CriticalTable = Annotated[tuple[Critical, ...], Meta(min_length=1)]


class CriticalTables(Value, frozen=True, kw_only=True):
    standard: CriticalTable
    optional: dict[Family, CriticalTable]
    misfires: Annotated[tuple[str, ...], Meta(min_length=6, max_length=6)]
    """What each face does. The last is a hit at +1 Strength."""


CRITICALS = RuleFile("tables/criticals", CriticalTables)
