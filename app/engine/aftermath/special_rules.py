"""Special rules that bend the post-battle sequence, and who has them."""

from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, convert, field

from app.engine.aftermath.records import Step
from app.engine.content.effects import Amount, Effects, faults_after_battle
from app.engine.content.flags import Flag
from app.engine.content.items import Count
from app.engine.content.library import RuleFile
from app.engine.content.lists import Rank
from app.engine.content.modifiers import AUTOMATIC, Need
from app.engine.content.packs import shipped_document
from app.engine.content.profile import check_dice
from app.engine.state import State, Value
from app.engine.warbands.profiles import flags_of, item_of
from app.engine.warbands.records import Gear, Injury, Warband, Warrior
from app.engine.warbands.roster import warband_flags, warriors_of

V = TypeVar("V", bound=Value)


class Holders(Value, frozen=True, kw_only=True):
    types: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    scars: tuple[str, ...] = ()

    lists: tuple[str, ...] = ()
    variant: str = ""
    leader: bool | None = None
    rank: Rank | None = None
    carrying: str = ""
    knowing: str = ""
    without: tuple[str, ...] = ()
    """Types, skills or scars that rule a warrior out."""
    beside: str = ""
    """A type, skill, item or special rule that somebody in the warband must have."""
    led_by: str = ""
    """The type of the warband's leader."""
    room_for: str = ""
    room: Count = 1
    """The warband has fewer than `room` models of that type."""
    living: bool = False
    """Not the Undead or the Possessed, on whom drugs do nothing."""

    def include(self, state: State, warrior: Warrior) -> bool:
        band = state.get(Warband, warrior.warband)
        if (
            (self.lists and band.list_id not in self.lists)
            or self.variant not in ("", band.variant)
            or self.leader not in (None, warrior.leader)
            or self.rank not in (None, warrior.rank)
            or (self.knowing and not warrior.has_skill(self.knowing))
            or (self.carrying and not warrior.carries(self.carrying))
        ):
            return False
        marked = (
            not (self.types or self.skills or self.spells or self.items or self.flags or self.scars)
            or warrior.type_id in self.types
            or (self.skills and any(skill.id in self.skills for skill in warrior.skills))
            or (self.spells and any(spell.id in self.spells for spell in warrior.spells))
            or (self.items and any(gear.item in self.items for gear in warrior.gear))
            or (self.scars and any(injury.id in self.scars for injury in warrior.injuries))
            or (self.flags and not state.once(_every_flag, warrior).isdisjoint(self.flags))
        )
        return (
            bool(marked)
            and (not self.living or is_living(state, warrior))
            and (not self.without or _marks(warrior).isdisjoint(self.without))
            and self._in_company(state, state.where(Warrior, warband=band.id))
        )

    def _in_company(self, state: State, everyone: tuple[Warrior, ...]) -> bool:
        def is_the_one(w: Warrior) -> bool:
            return w.carries(self.beside) or self.beside in _marks(w) | flags_of(state, w)

        return (
            (not self.beside or any(map(is_the_one, everyone)))
            and (not self.led_by or any(w.leader and w.type_id == self.led_by for w in everyone))
            and (
                not self.room_for
                or sum(w.count for w in everyone if w.type_id == self.room_for) < self.room
            )
        )


def _every_flag(state: State, warrior: Warrior) -> frozenset[Flag]:
    return flags_of(state, warrior) | state.once(warband_flags, warrior.warband)


def _marks(warrior: Warrior) -> set[str]:
    learnt, scars = (s.id for s in warrior.skills), (i.id for i in warrior.injuries)
    return {warrior.type_id, *learnt, *scars}


def is_living(state: State, warrior: Warrior) -> bool:
    unnatural = {Flag.UNLIVING, Flag.DAEMON, Flag.VEHICLE}
    living = warrior.race not in RULES.read(state).cast.unliving_races
    return living and unnatural.isdisjoint(flags_of(state, warrior))


class Does(StrEnum):
    SHRUG_OFF = "shrug-off"
    GUARDED = "guarded"
    SECOND_OPINION = "second-opinion"
    REROLLS_A_DIE = "rerolls-injury-die"
    SHIFTS_A_DIE = "shifts-injury-die"
    LOST_ON = "lost-on"
    BURIES = "buries"
    DEFIES_DEATH = "defies-death"
    SUFFERS_INSTEAD = "suffers-instead"
    LAID_UP = "laid-up"
    MENDED = "mended"
    BOUNTY = "bounty"
    NO_INJURY = "no-injury"
    ALWAYS_INJURED = "always-injured"
    UNSTABLE = "unstable"
    STURDY_MOUNT = "sturdy-mount"
    DESERTS = "deserts"
    LOST_WITH = "lost-with"
    LOOTS_THE_DEAD = "loots-the-dead"
    RAISES_THE_DEAD = "raises-the-dead"
    INFECTS = "infects"
    EYE_OF_THE_GODS = "eye-of-the-gods"
    EYE_SHIFT = "eye-shift"
    LEARNS_MORE = "learns-more"
    LEARNS_ANYWAY = "learns-anyway"
    SLOW_LEARNER = "slow-learner"
    POOR_SPORT = "poor-sport"
    YIELDS_SHARDS = "yields-shards"
    MOURNS = "mourns"
    FIRST_SKILL = "first-skill"
    FIRST_SPELL = "first-spell"
    PROMOTED_AS = "promoted-as"
    ADVANCES_AS_HERO = "advances-as-hero"
    CHALLENGES = "challenges"
    DOOMED = "doomed"
    REROLL_DIE = "reroll-die"
    EXTRA_DIE = "extra-die"
    ADDS_TO_TOTAL = "adds-to-total"
    SULKS = "sulks"
    LAZY = "lazy"
    WITNESSED = "witnessed"
    FREE_AGAINST = "free-against"
    UPKEEP = "upkeep"
    RECHARGED = "recharged"
    WAITS_FOR_PAY = "waits-for-pay"
    QUARRELS = "quarrels"
    EATS = "eats"
    SHORT_RATIONS = "short-rations"
    RARITY = "rarity"
    EXPERTISE = "expertise"
    WELL_STOCKED = "well-stocked"
    SEARCHES_FOR_THE_FALLEN = "searches-for-the-fallen"
    HAGGLES = "haggles"


class AfterBattleRule(Value, frozen=True, kw_only=True):
    name: str
    does: Does
    of: Holders
    number: int = 1
    about: tuple[str, ...] = ()
    partner: str = ""
    unless: str = ""
    dice: Amount = "0"
    friends_only: bool = False
    standing: bool = False
    """A haggler must not have gone out of action."""
    spends: str = ""
    """An item of the warband's that a second opinion uses up."""
    then: Effects = ()

    def __post_init__(self) -> None:
        check_dice(self.dice, "dice")


class AfterEffect(Value, frozen=True, kw_only=True):
    name: str
    of: Holders
    when: Literal[
        "always",
        "out",
        "not-out",
        "felled-a-foe",
        "felled-and-stood",
        "used",
        "unused",
        "defeat",
        "outrated",
        "won-shards",
    ] = "always"
    item: str = ""
    step: Step = Step.INJURIES
    then: Effects


class Venture(Value, frozen=True, kw_only=True):
    id: str
    name: str
    text: str = ""
    of: Holders
    free: bool = False
    """It leaves the warrior his search."""
    repeats: bool = False
    """Once for each search that he has."""
    price: Count = 0
    not_with: str = ""
    then: Effects


class CaptiveFate(Value, frozen=True, kw_only=True):
    """What some captors may do with a hero. It replaces a usual fate of the same id."""

    id: str
    name: str
    text: str = ""
    of: Holders
    races: tuple[str, ...] = ()
    """The captive's."""
    no_mercy: bool = False
    """These captors neither ransom, release nor sell."""
    how: str
    dead: bool = True
    then: Effects = ()
    """Befalls the captors' leader."""
    escapes_on: Annotated[int, Meta(ge=0, le=6)] = 0
    """On this or less he then comes home with his gear, and `escaped` befalls him."""
    escaped: Effects = ()


class CaptureRule(Value, frozen=True, kw_only=True):
    """Whoever its holder fells is captured, and rolls no injury."""

    name: str
    of: Holders
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    """The victim's race, rank, type or special rules. He must be all of `only`."""
    asks: str = ""
    """What the players must confirm. The victim's name replaces {}."""
    needs: Need = AUTOMATIC
    price: Amount = "D6x5"
    henchman_price: Amount = "D6x5"
    """What slavers pay."""
    must_sell: bool = False
    """To his own warband at that price, or else to the slavers."""
    bounty_percent: Count = 0
    """Of the victim's fee, for the captor's warband."""
    victory_xp: Amount = "0"

    def __post_init__(self) -> None:
        for name in ("price", "henchman_price", "victory_xp"):
            check_dice(getattr(self, name), name)


class MapReading(Value, frozen=True, kw_only=True):
    item: str
    name: str
    instead_of_exploring: bool = False
    then: Effects


class ChaosMarks(Value, frozen=True, kw_only=True):
    """What sets some of the gods' marks apart, by item."""

    with_any: tuple[str, ...] = ()
    """Borne beside any other god's."""
    with_a_spell: tuple[str, ...] = ()


class Cast(Value, frozen=True, kw_only=True):
    """The types, list and races that the steps call on."""

    zombie: str
    zombie_list: str
    pit_fighter: str
    willing_crew: str
    unwilling_crew: str
    pressed_race: str
    unliving_races: tuple[str, ...]


class Scars(Value, frozen=True, kw_only=True):
    rot: Injury
    wasting: Injury
    enmity: Injury
    withering: Injury


def _usual(name: str, kind: type[V]) -> V:
    """For a pack, or a campaign's own copy of the file, that leaves it out."""
    return convert(shipped_document(RULES.name)[name], kind)


class AfterBattleRules(Value, frozen=True, kw_only=True):
    special_rules: tuple[AfterBattleRule, ...] = ()
    marks: ChaosMarks = field(default_factory=lambda: _usual("marks", ChaosMarks))
    cast: Cast = field(default_factory=lambda: _usual("cast", Cast))
    scars: Scars = field(default_factory=lambda: _usual("scars", Scars))
    paid_on_failure: tuple[str, ...] = ()
    used_up: tuple[str, ...] = ()
    after_effects: tuple[AfterEffect, ...] = ()
    ventures: tuple[Venture, ...] = ()
    captures: tuple[CaptureRule, ...] = ()
    fates: tuple[CaptiveFate, ...] = ()
    charts: tuple[MapReading, ...] = ()


RULES: RuleFile[AfterBattleRules] = RuleFile(
    "tables/after-battle-rules", AfterBattleRules, faults_after_battle
)


def _that_do(state: State, does: Does) -> list[AfterBattleRule]:
    return [rule for rule in RULES.read(state).special_rules if rule.does is does]


def rules_between_battles(state: State, warrior: Warrior, does: Does) -> list[AfterBattleRule]:
    return [rule for rule in state.once(_that_do, does) if rule.of.include(state, warrior)]


def rules_in(state: State, warband: str, does: Does) -> list[tuple[Warrior, AfterBattleRule]]:
    warriors, rules = warriors_of(state, warband), state.once(_that_do, does)
    return [(each, rule) for each in warriors for rule in rules if rule.of.include(state, each)]


def is_dose(state: State, gear: Gear) -> bool:
    """Whether a battle can use it up."""
    listed = gear.item in RULES.read(state).used_up
    return not gear.fixed and (listed or "one-battle" in item_of(state, gear).tags)
