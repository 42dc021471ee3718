"""What the war reports."""

from enum import StrEnum
from typing import ClassVar

from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.records import Goal
from app.engine.events import Event


class OrdersRevealed(Event, frozen=True, kw_only=True, tag="turf-orders-revealed"):
    reveals: ClassVar[bool] = True


class OrderLapsed(Event, frozen=True, kw_only=True, tag="turf-order-lapsed"):
    """For its warband alone."""


class Move(StrEnum):
    PLACE = "place"
    SEWER = "sewer"
    LIFT = "lift"
    LIFT_CAMP = "lift-camp"
    PASS = "pass"


class Moved(Event, frozen=True, kw_only=True, tag="turf-moved"):
    warband: str
    move: Move
    street: str = NOWHERE


class StreetOutcome(StrEnum):
    WON = "won"
    SHARED = "shared"
    DRAWN = "drawn"
    AWARDED = "awarded"
    ROLLED_OFF = "rolled-off"


class FightSettled(Event, frozen=True, kw_only=True, tag="turf-fight-settled"):
    street: str
    outcome: StreetOutcome
    victor: str


class FightCarried(Event, frozen=True, kw_only=True, tag="turf-fight-carried"):
    street: str


class MissionSwapped(Event, frozen=True, kw_only=True, tag="turf-mission-swapped"):
    reveals: ClassVar[bool] = True


class MissionCompleted(Event, frozen=True, kw_only=True, tag="turf-mission-completed"):
    warband: str
    card: str
    goal: Goal

    reveals: ClassVar[bool] = True
