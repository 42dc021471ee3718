"""What a tracked battle has counted for its scenario, so that the end need not ask again."""

from app.engine.battle.handover import ModelRef
from app.engine.state import NOBODY, Value


class Counted(Value, frozen=True, kw_only=True):
    """A set-up roll's result, or a side's score."""

    what: str
    number: int
    warband: str = NOBODY


class Burden(Value, frozen=True, kw_only=True):
    """The wyrdstone counters that one model holds, or has carried off."""

    model: ModelRef
    shards: int


class Slain(Value, frozen=True, kw_only=True):
    creature: str
    by: ModelRef


class Tally(Value, frozen=True, kw_only=True):
    counts: tuple[Counted, ...] = ()
    counters: int = 0
    """Wyrdstone counters in play, carried or not."""
    burdens: tuple[Burden, ...] = ()
    scores: tuple[Counted, ...] = ()
    finder: ModelRef | None = None
    slain: tuple[Slain, ...] = ()

    @property
    def loose(self) -> int:
        return self.counters - sum(burden.shards for burden in self.burdens)

    def held_by(self, warband: str) -> int:
        return sum(burden.shards for burden in self.burdens if burden.model.warband == warband)

    def score_of(self, warband: str) -> int:
        return sum(score.number for score in self.scores if score.warband == warband)
