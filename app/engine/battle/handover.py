"""What a campaign hands to a battle, and what it gets back."""

from collections import Counter

from app.engine.battle.rules import BattleRules
from app.engine.content.effects import Effects
from app.engine.state import NOBODY, UnderBattleId, Value

ROLLED = "?"
"""In place of a twist's or a scenario's id: leave it to the dice."""


class ModelRef(Value, frozen=True, kw_only=True):
    """One model of a roster. Creatures that belong to no warband have only a name."""

    warband: str = NOBODY
    warrior: str = NOBODY
    number: int = 1
    name: str = ""

    @property
    def key(self) -> tuple[str, int]:
        """What tells it from other models, whatever it is called."""
        return self.warrior, self.number


class BattleSetup(Value, frozen=True, kw_only=True):
    title: str
    sides: tuple[str, ...]
    """Warband ids."""
    defender: str = NOBODY
    scenario: str = ""
    effects: tuple[str, ...] = ()
    """Table effects by id, such as "graveyard"."""
    place: str = ""
    """Where it is fought, in words."""
    notes: tuple[str, ...] = ()
    """Reminders to show throughout."""
    fight: str = ""
    """The campaign's own reference, handed back untouched."""
    twist: str = ""
    rules: BattleRules | None = None
    """None takes the campaign's."""
    absent: tuple[ModelRef, ...] = ()
    """Models that the campaign keeps away, beyond those that their roster does."""


class Takedown(Value, frozen=True, kw_only=True):
    victim: ModelRef
    by: ModelRef | None = None
    round: int = 0
    after_experience: bool = False
    """Added by an amendment, when the victim's warband had had its experience."""

    @property
    def foe(self) -> ModelRef | None:
        """Who felled it, unless the victim was a friend or a creature of no warband."""
        return self.by if self.by and self.victim.warband not in (NOBODY, self.by.warband) else None


class Award(Value, frozen=True, kw_only=True):
    """Experience from the scenario, beyond surviving, leading the winners and takedowns."""

    warrior: str
    xp: int
    reason: str


class Sequel(Value, frozen=True, kw_only=True):
    """What a battle leaves for the post-battle sequence to settle, such as a Random Happening's."""

    title: str
    text: str = ""
    model: ModelRef | None = None
    then: Effects = ()


class SideResult(Value, frozen=True, kw_only=True):
    warband: str
    rating: int = 0
    """As the battle began."""
    fielded: tuple[ModelRef, ...] = ()
    routed: bool = False
    awards: tuple[Award, ...] = ()
    shards: int = 0
    gold: int = 0
    items: tuple[str, ...] = ()
    sequels: tuple[Sequel, ...] = ()
    alliance: str = ""
    """The level of the alliance that it was in at the end, or when it routed."""


class BattleResult(UnderBattleId, frozen=True, kw_only=True, tag="battle-result"):
    """A finished battle. Its id is the battle's."""

    setup: BattleSetup
    turn: int
    rounds: int = 0
    winners: tuple[str, ...]
    """Empty for a draw."""
    sides: tuple[SideResult, ...]
    takedowns: tuple[Takedown, ...] = ()
    truce: bool = False
    """Ended by everyone's consent, with no winner."""
    story: str = ""
    """The players' own account."""
    unplayed: bool = False
    """Awarded, rolled off or a truce from the start, so that nobody took the field."""
    friendly: bool = False
    """Nothing on a map turned on it."""
    amended: bool = False

    @property
    def casualties(self) -> dict[tuple[str, int], Takedown]:
        """The takedowns of the warbands' own models, by the victim's key."""
        return {blow.victim.key: blow for blow in self.takedowns if blow.victim.warrior}

    def side(self, warband: str) -> SideResult:
        return next(side for side in self.sides if side.warband == warband)

    def with_side(self, changed: SideResult) -> "BattleResult":
        sides = (changed if side.warband == changed.warband else side for side in self.sides)
        return self.but(sides=tuple(sides))


def enemies_felled(result: BattleResult) -> Counter[str]:
    """By warrior. Friends, and creatures that belong to no warband, do not count."""
    return Counter(blow.foe.warrior for blow in result.takedowns if blow.foe)
