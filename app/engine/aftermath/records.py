"""What a campaign stores about the hours after a battle.

A warband works through its sequences oldest first, one step at a time.
"""

from enum import StrEnum

from app.engine.state import Record, Value


class Step(StrEnum):
    INJURIES = "injuries"
    EXPERIENCE = "experience"
    ADVANCES = "advances"
    EXPLORATION = "exploration"
    SALE = "sale"
    UPKEEP = "upkeep"
    RARE_ITEMS = "rare-items"
    RECRUITING = "recruiting"


EVERY_STEP = tuple(Step)
FIGHT_STEPS = (Step.INJURIES, Step.EXPERIENCE, Step.EXPLORATION)
"""What follows each fight in a campaign that trades once a turn."""
TRADE_STEPS = tuple(step for step in Step if step not in FIGHT_STEPS)


class Terms(Value, frozen=True, kw_only=True):
    """How a campaign mode bends the sequence for one warband."""

    steps: tuple[Step, ...] = EVERY_STEP
    away: tuple[str, ...] = ()
    """Heroes who do not explore."""
    loot_counts_as_found: bool = False
    """Wyrdstone won in the scenario is taken off what exploring finds."""
    searchers: tuple[str, ...] | None = None
    """The heroes who may look for rare items. None is all who are fit."""
    recruits: bool = True


class Aftermath(Record, frozen=True, kw_only=True, tag="aftermath"):
    """One warband's sequence after one battle, or its trade at a turn's end."""

    warband: str
    battle: str = ""
    turn: int
    title: str
    terms: Terms
    left: tuple[Step, ...]
    """The steps still to do. The first is under way."""
