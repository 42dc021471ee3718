"""The Random Happenings as data, and the record of the one that befell a battle."""

from typing import Annotated

from msgspec import Meta

from app.engine.battle.happenings.incidents import Incident
from app.engine.battle.records import Battle, BattleRecord
from app.engine.content.effect_checks import unknown_items
from app.engine.content.library import RuleFile
from app.engine.content.profile import Profile, check_dice
from app.engine.state import State, Value

HAPPENINGS_EFFECT = "random-happenings"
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


class Happening(Value, frozen=True, kw_only=True):
    rolls: tuple[int, ...]
    name: str
    line: str = ""
    text: str
    lasts: str = ""
    to_hit: int = 0
    initiative_tests: int = 0
    creatures: Creatures | None = None
    scenes: tuple[Incident, ...] = ()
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


HAPPENINGS = RuleFile("decks/random-happenings", Happenings, unknown_items)


class Befallen(BattleRecord, frozen=True, kw_only=True, tag="befallen"):
    """A battle's one happening. Its id is the battle's."""

    roll: int
    warband: str
    """Whose turn it was."""
    until: int = 0
    """Its last round by the battle's clock, or 0 for the whole battle."""
    over: bool = False
    status: str = ""


def happening_now(state: State, battle: str) -> Happening | None:
    befallen = state.find(Befallen, battle)
    if not befallen or befallen.over or HAPPENINGS_EFFECT not in state.get(Battle, battle).effects:
        return None
    return HAPPENINGS.read(state).on(befallen.roll)
