"""The one language in which rule data changes a roll."""

from enum import StrEnum

from app.engine.state import Value


class Support(StrEnum):
    """How much of an entry the app counts. An entry that does not say is not applied."""

    APPLIED = "applied"
    """All of it."""
    SHOWN = "shown"
    """It is named at each roll or moment that it bears on."""
    TEXT = "text"
    """It bears on none."""


class RollKind(StrEnum):
    """What a modifier, or an entry that is only shown, bears on."""

    ATTACK = "attack"
    """The model's own attacks."""
    DEFENCE = "defence"
    """Attacks on the model: its saves and injuries."""
    CHARACTERISTIC = "characteristic"
    LEADERSHIP = "leadership"
    FEAR = "fear"
    ALL_ALONE = "all-alone"
    STUPIDITY = "stupidity"
    ROUT = "rout"
    FALL = "fall"
    CLIMB = "climb"
    JUMP = "jump"
    CASTING = "casting"
    RARITY = "rarity"
    EXPLORATION = "exploration"


class Modifier(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One change to some rolls, and when it holds."""

    rolls: tuple[RollKind, ...] = ()
    says: str = ""
    """Its name among the rules counted, if that is not its entry's name."""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    not_against: tuple[str, ...] = ()

    bonus: int = 0
    """In the roller's favour."""
    reroll: bool = False
    """A failure is rolled once more."""
    passes: bool = False
    """No roll is needed."""
