"""The one language in which rule data changes a roll. docs/modifiers.md explains it."""

from enum import StrEnum
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content.flags import Flag
from app.engine.content.profile import Changes, check_dice
from app.engine.state import Value

AUTOMATIC = 1
IMPOSSIBLE = 7

Need = Annotated[int, Meta(ge=AUTOMATIC, le=IMPOSSIBLE)]
"""The least that a D6 must show."""
Few = Annotated[int, Meta(ge=0, le=4)]
Inches = Annotated[int, Meta(ge=0, le=99)]
Characteristic = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]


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
    """Every test on one die."""
    STRENGTH = "strength"
    TOUGHNESS = "toughness"
    INITIATIVE = "initiative"
    CLIMB = "climb"
    JUMP = "jump"
    EDGE = "edge"
    LEADERSHIP = "leadership"
    """Every test of Leadership, the next four included."""
    FEAR = "fear"
    ALL_ALONE = "all-alone"
    STUPIDITY = "stupidity"
    ROUT = "rout"
    FALL = "fall"
    CASTING = "casting"
    SPELL_DEFENCE = "spell-defence"
    """A spell or prayer cast at the model."""
    RARITY = "rarity"
    EXPLORATION = "exploration"
    SERIOUS_INJURY = "serious-injury"
    """From here on, a rule can only be named as not counted."""
    EXPERIENCE = "experience"
    ADVANCE = "advance"
    INCOME = "income"
    UPKEEP = "upkeep"
    TRADE = "trade"
    """Hiring, buying and selling."""
    HIRING = "hiring"
    """Of the hireling whose rule it is."""
    FOES_INJURY = "foes-injury"
    FOES_EXPERIENCE = "foes-experience"


_PART_OF = {
    **dict.fromkeys((RollKind.CLIMB, RollKind.JUMP, RollKind.EDGE), RollKind.INITIATIVE),
    **dict.fromkeys(
        (RollKind.STRENGTH, RollKind.TOUGHNESS, RollKind.INITIATIVE), RollKind.CHARACTERISTIC
    ),
    **dict.fromkeys(
        (RollKind.FEAR, RollKind.ALL_ALONE, RollKind.STUPIDITY, RollKind.ROUT), RollKind.LEADERSHIP
    ),
}


@cache
def kinds_of(roll: RollKind) -> frozenset[RollKind]:
    """A climb is also an Initiative test, which is also a characteristic test."""
    return frozenset({roll, *(kinds_of(_PART_OF[roll]) if roll in _PART_OF else ())})


class Family(StrEnum):
    """Which optional critical table a weapon uses."""

    MISSILE = "missile"
    BLADED = "bladed"
    BLUDGEONING = "bludgeoning"
    THRUSTING = "thrusting"
    UNARMED = "unarmed"


class Helps(StrEnum):
    BEARER = "bearer"
    FRIENDS = "friends"
    """The whole warband, while the bearer is on the table."""
    WARBAND = "warband"
    """The whole warband, whatever becomes of the bearer."""


class Once(StrEnum):
    BATTLE = "battle"
    TURN = "turn"


class Backlash(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Hits that an attack brings on the attacker, or on others."""

    on: Literal["attack", "first", "one", "hit", "wound", "out"] = "attack"
    """After it, before it, or for a 1 to hit, a hit, a wound or the target's fall."""
    ask: str = ""
    measure: str = "0"
    """They befall the models ticked in answer to `ask`, in which this total replaces {}."""
    needs: Need = AUTOMATIC
    resisted_by: Characteristic | None = None
    hits: str = "1"
    ws: Annotated[int, Meta(ge=0, le=10)] = 0
    """Each must hit with this Weapon Skill."""
    strength: Annotated[int, Meta(ge=1, le=10)] | Literal["wound", "same"]
    """Or one Wound without a roll, or a hit from the same weapon."""
    saves: bool = False

    def __post_init__(self) -> None:
        check_dice(self.hits, "hits")
        check_dice(self.measure, "measure")
        if self.strength == "same" and not self.ask:
            raise ValueError('strength = "same" needs `ask`')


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
    asks: str = ""
    """The caption of a tick box, for what only the players can see or decide."""
    helps: Helps = Helps.BEARER
    within: Inches = 0
    """How near the bearer a friend must be."""
    bearer: tuple[str, ...] = ()
    """What the bearer must be, whoever is rolling."""
    once: Once | None = None

    # Whatever the roll. These need no `rolls`.
    changes: Changes = Changes()
    plus_d3: tuple[Characteristic, ...] = ()
    """Rolled once, as the battle begins."""
    grants: tuple[Flag, ...] = ()
    hates: tuple[str, ...] = ()

    # Any roll that it names
    left_out: str = ""
    """What the players must count themselves. It is named beside the roll."""
    ignores: tuple[str, ...] = ()
    """Other rules, by id, that do not count."""
    overcomes: tuple[str, ...] = ()
    """In an attack, the target's rules that do not."""

    # Tests, casting, searches and exploration
    bonus: int = 0
    """In the roller's favour."""
    tests_on: Annotated[int, Meta(ge=0, le=10)] = 0
    """In place of the model's own characteristic."""
    reroll: bool = False
    """A failure is rolled once more. In an attack, only the model's first."""
    reroll_on: Need = AUTOMATIC
    """What a D6 must first show to earn that re-roll."""
    reroll_bonus: int = 0
    """In the roller's favour, on that re-roll alone."""
    keeps_a_die: bool = False
    """The re-roll is of the lower die alone."""
    passes: bool = False
    """No roll is needed."""
    extra_dice: Few = 0
    """The best dice count. In exploration, they are added to the pool."""
    shifts: Few = 0
    """Exploration dice that may go up or down by 1."""
    own_leadership: bool = False
    heeds: str = ""
    """The warrior type whose Leadership it borrows, in place of the leader's."""
    one_test_to: Inches = 0
    """One Initiative test covers a jump or a fall of this height."""
    spared_on: Need = IMPOSSIBLE
    """What a D6 must show for a fall, or a spell, to do nothing."""
    dispels: bool = False
    """A spell is undone by equalling its casting roll on 2D6, with `bonus`."""
    casts_in_armour: bool = False

    # Attacks: holding and order
    family: Family | None = None
    off_hand: tuple[str, ...] | None = None
    any_off_hand: bool = False
    arms: Annotated[int, Meta(ge=-2, le=2)] = 0
    """More hands, or fewer. They hold only what `off_hand` names, if it names any."""
    first: bool = False
    first_of_all: bool = False
    last: bool = False
    initiative: int = 0
    doubles_initiative: bool = False
    range: int = 0
    halves_range: bool = False
    reloads: int = 0
    """The turns without a shot."""

    attacks: int = 0
    doubles_attacks: bool = False
    most_attacks: int = 99
    limb: str = ""
    """Names one more attack, the only one that this modifier's other figures touch."""
    limb_bonus: int = 0
    limb_strength: int = 0
    instead: bool = False
    """The limb's attack takes the place of all others."""
    all_attacks: bool = False
    """And it is made once for each of the model's Attacks."""
    opens: bool = False
    """The weapon is not held, and makes one attack ahead of the rest."""

    shot: bool = False
    fires_on: Need = AUTOMATIC
    misfires: bool = False
    averts_misfire: Need = IMPOSSIBLE
    ws: int = 0
    fixed_ws: int = 0
    foe_ws: int = 0
    hit: int = 0
    hits_on: Need | None = None
    hits_each: Literal[1, 2, 3, "D3"] = 1
    rerolls_misses: bool = False
    rerolls_failed: tuple[Literal["wound", "save", "charm"], ...] = ()
    rerolls_passed: tuple[Literal["hit", "wound", "armour", "defence", "test"], ...] = ()
    """Every such roll of the attack, whoever makes it. "defence" is each of the target's."""
    rerolls_ones: Literal["attack", "defence"] | None = None
    """Among the dice of the attacker, or of the target."""
    barrage: bool = False
    """A hit that does not wound is followed by another attack, 1 harder to hit each time."""
    unparryable: bool = False
    parries: Few = 0
    """Parries that take no hand."""
    rerolls_parries: bool = False
    pairs_parries: bool = False
    """A re-roll, if the model has a second means of parrying."""
    parries_ties: bool = False
    parries_by_skill: bool = False
    """With two means of parrying, a roll under its Weapon Skill parries any hit."""
    parries_each: bool = False
    shield_parries: bool = False
    charm: Need = IMPOSSIBLE
    dodge: Need = IMPOSSIBLE

    strength: int = 0
    fixed_strength: int = 0
    tires: bool = False
    """The weapon's own bonus to Strength is lost."""
    wounding_strength: int = 0
    toughness: int = 0
    wound: int = 0
    wounds_on: Need = IMPOSSIBLE
    wounds_twice: bool = False
    """The better of two dice to wound counts."""
    slays_on: Need = IMPOSSIBLE
    """After a 6 to hit, this roll to wound puts the target out of action."""
    harmless: bool = False
    venom: bool = False
    infects_on: Literal[1, 6, 7] = 7
    """From this die to hit, a failed Toughness test is one more wound."""
    wounds_each: Literal[1, 2, 3, "D3"] = 1
    hugs: bool = False
    """Two hits become one contest of Strength, whose wound allows no save."""
    floors_on: Need = IMPOSSIBLE
    """A hit that does not wound knocks down."""
    critical_from: Need = 6
    critical_always: bool = False
    """Even on a die that was needed to wound at all."""
    critical_table: int = 0
    no_criticals: bool = False
    shrugs_criticals: Need = IMPOSSIBLE

    save: int = 0
    no_save: bool = False
    armour: Need = IMPOSSIBLE
    """An armour save that stands in for a worse one."""
    save_at_worst: Need = IMPOSSIBLE
    ward: Need = IMPOSSIBLE

    shrugs_injury: Need = IMPOSSIBLE
    """What a D6 must show for no injury to be rolled."""
    injury: int = 0
    stuns_from: Need = 3
    stands_to: int = 0
    out_from: Need = 5
    helmet: Need = IMPOSSIBLE
    stun_save: Need = IMPOSSIBLE
    jumps_up: bool = False
    never_stunned: bool = False
    rerolls_out: bool = False
    """An injury roll that would put it out of action is made again."""

    afflicts: str = ""
    """What the card of a model that is hit says for the rest of the round."""
    afflicts_on: Need = AUTOMATIC
    resisted_by: Characteristic | None = None
    breaks_on: Need = IMPOSSIBLE
    """After a parry, the attacker's weapon is broken."""
    backlash: Backlash | None = None

    def __post_init__(self) -> None:
        if self.within and self.helps is Helps.BEARER:
            raise ValueError('`within` needs helps = "friends"')
        for figure in self.figures:
            fitting = _ROLLS_FOR.get(figure, _FIGHTING)
            if figure not in _STANDING and not (self.rolls and fitting.issuperset(self.rolls)):
                choices = ", ".join(roll for roll in RollKind if roll in fitting)
                raise ValueError(f"`{figure}` needs `rolls` from among: {choices}")

    @property
    def figures(self) -> tuple[str, ...]:
        """The names of the fields that say what it does."""
        return _figures(self)

    @property
    def is_standing(self) -> bool:
        """Whether it changes the model itself, and so every roll."""
        return bool(self.plus_d3 or self.grants or self.hates) or self.changes != _NO_CHANGES


@lru_cache(maxsize=4096)
def _figures(modifier: Modifier) -> tuple[str, ...]:
    return tuple(name for name, usual in _USUAL if getattr(modifier, name) != usual)


_NO_CHANGES = Changes()
_FIELDS = list(zip(Modifier.__struct_fields__, Modifier.__struct_defaults__, strict=True))
_USUAL = _FIELDS[Modifier.__struct_fields__.index("changes") :]
_STANDING = ("changes", "plus_d3", "grants", "hates")
_FIGHTING = frozenset({RollKind.ATTACK, RollKind.DEFENCE})
_NERVE = frozenset(roll for roll in RollKind if RollKind.LEADERSHIP in kinds_of(roll))
_ONE_DIE = frozenset(roll for roll in RollKind if RollKind.CHARACTERISTIC in kinds_of(roll))
_TRIALS = _NERVE | _ONE_DIE | {RollKind.CASTING, RollKind.RARITY}
_ROLLS_FOR = {
    "left_out": frozenset(RollKind),
    "ignores": frozenset(RollKind),
    "bonus": _TRIALS | {RollKind.SPELL_DEFENCE},
    "reroll": _TRIALS | _FIGHTING | {RollKind.EXPLORATION},
    "rerolls_passed": _TRIALS | _FIGHTING,
    "tests_on": _NERVE | _ONE_DIE,
    "reroll_on": _TRIALS,
    "reroll_bonus": _TRIALS,
    "keeps_a_die": frozenset({RollKind.CASTING, RollKind.RARITY}),
    "passes": _TRIALS,
    "extra_dice": _TRIALS | {RollKind.EXPLORATION},
    "shifts": frozenset({RollKind.EXPLORATION}),
    "own_leadership": _NERVE,
    "heeds": _NERVE,
    "one_test_to": frozenset({RollKind.JUMP, RollKind.FALL}),
    "spared_on": frozenset({RollKind.FALL, RollKind.SPELL_DEFENCE}),
    "dispels": frozenset({RollKind.SPELL_DEFENCE}),
    "casts_in_armour": frozenset({RollKind.CASTING}),
}


class RuleEntry(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What an item, a skill, a list or any other rule says of its part in the rolls."""

    support: Support | None = None
    modifiers: tuple[Modifier, ...] = ()
    bears_on: tuple[RollKind, ...] = ()
    """The rolls beside which it is named as not counted."""

    def is_named_at(self, roll: RollKind) -> bool:
        """An entry that declares nothing may bear on any roll."""
        if self.bears_on:
            return not kinds_of(roll).isdisjoint(self.bears_on)
        return self.support is None
