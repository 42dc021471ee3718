"""The Random Happenings as data, and the record of the one that befell a battle."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.battle.handover import Award, ModelRef, Sequel
from app.engine.battle.records import Battle, BattleRecord, Condition
from app.engine.content.library import RuleFile
from app.engine.content.profile import Profile, check_dice
from app.engine.state import State, Value

EFFECT = "random-happenings"
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Creatures(Value, frozen=True, kw_only=True):
    name: str
    count: str = "1"
    profile: Profile
    flags: tuple[str, ...] = ()
    save: Annotated[int, Meta(ge=0, le=6)] = 0
    hireling: str = ""
    """He joins the lowest rating, and wants this hireling's pay afterwards."""
    devours: bool = False
    """Its victims may be lost for good."""
    spoils: str = ""
    """What the warband that fells it may do afterwards."""

    def __post_init__(self) -> None:
        check_dice(self.count)


class Scene(Value, frozen=True, kw_only=True):
    when: Literal["at-once", "each-round"] = "at-once"
    label: str = ""
    """With a label it waits for a player instead."""
    who: Literal["same", "random", "several", "one", "hero", "ticked"] = "same"
    ask: str = "Who is it?"
    test: Literal["", "S", "T", "I", "Ld"] = ""
    out_on: int = 0
    """The face of the test's die that puts the model out of action."""
    text: str = ""
    measure: str = ""
    hits: str = ""
    strength: Annotated[int, Meta(ge=1, le=10)] = 3
    condition: Condition | None = None
    leaves: bool = False
    gold: str = "0"
    shards: int = 0
    item: str = ""
    xp: int = 0
    sequel: Literal["", "note", "plague"] = ""
    ends: bool = False
    up_to: int = 6
    rows: tuple["Scene", ...] = ()

    def __post_init__(self) -> None:
        for dice in (self.measure, self.hits, self.gold):
            check_dice(dice or None)


class Happening(Value, frozen=True, kw_only=True):
    rolls: tuple[int, ...]
    name: str
    line: str = ""
    text: str
    lasts: str = ""
    to_hit: int = 0
    initiative_tests: int = 0
    creatures: Creatures | None = None
    scenes: tuple[Scene, ...] = ()
    wares: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_dice(self.lasts or None)


class Happenings(Value, frozen=True, kw_only=True):
    happenings: tuple[Happening, ...]

    def __post_init__(self) -> None:
        rolls = [roll for happening in self.happenings for roll in happening.rolls]
        for roll in sorted({*D66, *rolls}):
            if roll not in D66 or rolls.count(roll) != 1:
                raise ValueError(f"Each D66 roll needs exactly one happening; see roll {roll}")

    def on(self, roll: int) -> Happening:
        return next(happening for happening in self.happenings if roll in happening.rolls)


HAPPENINGS = RuleFile("decks/random-happenings", Happenings)


class Windfall(Value, frozen=True, kw_only=True):
    """What a happening leaves one warband with."""

    warband: str
    gold: int = 0
    items: tuple[str, ...] = ()
    shards: int = 0
    bearer: ModelRef | None = None
    """Who loses the shards by going out of action."""
    awards: tuple[Award, ...] = ()
    sequels: tuple[Sequel, ...] = ()


class Befallen(BattleRecord, frozen=True, kw_only=True, tag="befallen"):
    """A battle's one happening. Its id is the battle's."""

    roll: int
    warband: str
    """Whose turn it was."""
    until: int = 0
    """Its last round by the battle's clock, or 0 for the whole battle."""
    over: bool = False
    status: str = ""
    windfalls: tuple[Windfall, ...] = ()


def happening_now(state: State, battle: str) -> Happening | None:
    befallen = state.find(Befallen, battle)
    if not befallen or befallen.over or EFFECT not in state.get(Battle, battle).effects:
        return None
    return HAPPENINGS.read(state).on(befallen.roll)
