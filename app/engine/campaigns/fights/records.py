"""What is stored of a fight."""

from enum import StrEnum

from app.engine.lanes import Lane, warband_lane
from app.engine.state import Record


class FightPhase(StrEnum):
    """Computed from the record and the battles under way."""

    WAITING = "waiting"
    UNDER_WAY = "under way"
    CARRIED_OVER = "carried over"
    SETTLED = "settled"


class Settled(StrEnum):
    """How a fight was decided. Its result says who won, and whether it was a truce."""

    TRACKED = "tracked"
    REPORTED = "reported"
    """Played without the tracker, and entered by the short form or by naming the winners."""
    BY_DICE = "by dice"
    AWARDED = "awarded"
    ROLLED_OFF = "rolled off"
    TRUCE = "truce"
    """Agreed before the first blow."""


class Fight(Record, frozen=True, kw_only=True, omit_defaults=True, tag="fight"):
    """Warbands that are to meet. What a mode adds is in a record of its own, under this id."""

    turn: int
    sides: tuple[str, ...]
    place: str = ""
    """Empty for a fight that is for no ground."""
    defender: str = ""
    scenario: str = ""
    friendly: bool = False
    """Arranged by the players, so that nothing on a map turns on it."""
    carried: bool = False
    """Put off to a later turn, with its place frozen."""
    settled: Settled | None = None
    result: str = ""
    """The id of its `BattleResult`. A fight that was awarded or rolled off has none."""
    victor: str = ""
    """Who has the ground after it."""

    @property
    def lane(self) -> Lane:
        """One side's stands for all: whatever changes a fight builds on each side's lane."""
        return warband_lane(self.sides[0])
