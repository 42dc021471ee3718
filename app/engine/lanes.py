"""Lanes keep one table's undo from touching another's game.

A step is in each lane whose records it changes, and in any that it says it builds on. It can be
taken back only while no later step in force shares a lane with it.
"""

from collections.abc import Collection
from enum import StrEnum

import msgspec


class LaneKind(StrEnum):
    EVERY = "every"
    CAMPAIGN = "campaign"
    WARBAND = "warband"
    BATTLE = "battle"


class Lane(msgspec.Struct, frozen=True, order=True, array_like=True):
    kind: LaneKind
    id: str = ""


EVERY_LANE = Lane(LaneKind.EVERY)
"""A step in it, such as a turn's end, is in all lanes. Undoing in it rewinds the whole file."""
CAMPAIGN_LANE = Lane(LaneKind.CAMPAIGN)


def warband_lane(warband: str) -> Lane:
    return Lane(LaneKind.WARBAND, warband)


def battle_lane(battle: str) -> Lane:
    return Lane(LaneKind.BATTLE, battle)


def overlap(some: Collection[Lane], others: Collection[Lane]) -> bool:
    """Whether steps in these lanes share one."""
    if EVERY_LANE in some or EVERY_LANE in others:
        return bool(some and others)
    return not frozenset(some).isdisjoint(others)
