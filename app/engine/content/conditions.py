"""The words that a modifier's conditions may use, besides the ids of rule entries."""

from enum import StrEnum


class Tick(StrEnum):
    """What the players tell the app, which cannot see the table."""

    CHARGING = "charging"
    CHARGED = "charged"
    FIRST_ROUND = "first-round"
    DIVING = "diving"
    STOOD_UP = "stood-up"
    AFRAID = "afraid"
    HATRED = "hatred"
    FRENZIED = "frenzied"
    OUTNUMBERED = "outnumbered"
    INDOORS = "indoors"
    ALL_OUT = "all-out"
    COVER = "cover"
    LONG_RANGE = "long-range"
    MOVED = "moved"
    RAPID = "rapid"
    DOSED = "dosed"
    TARGET_DOSED = "target-dosed"
    CHARM = "charm"
    PARRIED = "parried"
    RELOADING = "reloading"
    FIRED = "fired"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("-", " ").capitalize()


_LABELS = {
    Tick.CHARGED: "Was charged",
    Tick.DIVING: "Diving charge",
    Tick.STOOD_UP: "Just stood up",
    Tick.AFRAID: "Failed a fear test",
    Tick.HATRED: "Hates the target",
    Tick.OUTNUMBERED: "Two or more foes",
    Tick.INDOORS: "In a building",
    Tick.ALL_OUT: "All-out attack",
    Tick.RAPID: "Extra shots",
    Tick.DOSED: "Poison, drug or powder",
    Tick.TARGET_DOSED: "Target is drugged",
    Tick.CHARM: "Target's lucky charm",
    Tick.PARRIED: "Parry is spent",
    Tick.RELOADING: "Not loaded",
    Tick.FIRED: "Pistol is spent",
}

TICKS = frozenset(tick.value for tick in Tick)


class Fact(StrEnum):
    """What the app knows for itself."""

    # Of the roll
    BATTLE = "battle"
    MELEE = "melee"
    SHOOTING = "shooting"
    SPELL = "spell"
    """Hits that a spell or a prayer deals."""
    PRAYER = "prayer"
    """Protection from spells stops a prayer only if its `using` names this."""
    MAIN = "main"
    TWIN = "twin"
    BRACE = "brace"
    STEED = "steed"
    """The attack is the mount's own."""
    FIXED_STRENGTH = "fixed-strength"
    UNARMED = "unarmed"
    NATURAL = "natural"

    # Of a model
    LEADER = "leader"
    STANDING = "standing"
    STUNNED = "stunned"
    MOUNT = "mount"
    WIZARD = "spellcasters"
    BORN_CASTER = "born-caster"
    """Its warrior type comes with spells or prayers."""
    STRONGER = "stronger"
    """Than the model that it fights."""


CREATURE = "creature"
"""The id that a scenario's creature has for its own rules."""


def having(id_: str) -> str:
    """Of a model that carries a weapon of this id, tag or kind, in its hands or not."""
    return f"has-{id_}"


def serving(id_: str) -> str:
    """Of anyone, hired or not, in a warband of this list or trait."""
    return f"serves-{id_}"


def attack_of(id_: str) -> str:
    """The weapon that an entry's `limb` is."""
    return f"{id_}-attack"


def asking(id_: str) -> str:
    """The tick box of an entry's `asks`."""
    return f"ask-{id_}"


def words_for(id_: str) -> tuple[str, ...]:
    """Every condition that an id makes."""
    return id_, having(id_), serving(id_), attack_of(id_), asking(id_)
