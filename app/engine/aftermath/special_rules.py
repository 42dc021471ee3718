"""Special rules that bend the post-battle sequence, and who has them."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, convert, field

from app.engine.aftermath.records import ANY, Step
from app.engine.content.effect_checks import faults_after_battle
from app.engine.content.effects import Amount, Effects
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


class Holders(Value, frozen=True, kw_only=True, dict=True):
    types: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    scars: tuple[str, ...] = ()

    lists: tuple[str, ...] = ()
    variant: str = ANY
    leader: bool | None = None
    rank: Rank | None = None
    carrying: str = ANY
    knowing: str = ANY
    without: tuple[str, ...] = ()
    """Types, skills or scars that rule a warrior out."""
    beside: str = ANY
    """A type, skill, item or special rule that somebody in the warband must have."""
    led_by: str = ANY
    """The type of the warband's leader."""
    room_for: str = ANY
    room: Count = 1
    """The warband has fewer than `room` models of that type."""
    living: bool = False
    """Not the Undead or the Possessed, on whom drugs do nothing."""

    def admit(self, band: Warband) -> bool:
        """Whether anyone of that warband could be one."""
        return (not self.lists or band.list_id in self.lists) and self.variant in (
            ANY,
            band.variant,
        )

    @cached_property
    def _sought(self) -> frozenset[tuple[int, str]]:
        return _by_sort(self.types, self.skills, self.spells, self.items, self.scars)

    def include(self, state: State, warrior: Warrior) -> bool:
        # Nearly every warrior fails the first test, so it is the cheapest.
        marked = not self._sought.isdisjoint(_borne(warrior)) or (
            not state.once(_every_flag, warrior).isdisjoint(self.flags)
            if self.flags
            else not self._sought
        )
        return (
            marked
            and self.admit(state.get(Warband, warrior.warband))
            and self.leader in (None, warrior.leader)
            and self.rank in (None, warrior.rank)
            and (not self.knowing or warrior.has_skill(self.knowing))
            and (not self.carrying or warrior.carries(self.carrying))
            and (not self.living or is_living(state, warrior))
            and (not self.without or _marks(warrior).isdisjoint(self.without))
            and self._in_company(state, state.where(Warrior, warband=warrior.warband))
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


def _by_sort(*sorts: Iterable[str]) -> frozenset[tuple[int, str]]:
    """A skill and an item may have the same id."""
    return frozenset([(sort, id_) for sort, ids in enumerate(sorts) for id_ in ids])


@lru_cache(maxsize=256)
def _borne(warrior: Warrior) -> frozenset[tuple[int, str]]:
    skills, spells = [s.id for s in warrior.skills], [s.id for s in warrior.spells]
    items, scars = [g.item for g in warrior.gear], [i.id for i in warrior.injuries]
    return _by_sort([warrior.type_id], skills, spells, items, scars)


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


H = TypeVar("H", AfterBattleRule, AfterEffect, Venture)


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


class AfterBattleRules(Value, frozen=True, kw_only=True, dict=True):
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

    @cached_property
    def by_deed(self) -> dict[Does, list[AfterBattleRule]]:
        return {does: [rule for rule in self.special_rules if rule.does is does] for does in Does}


RULES: RuleFile[AfterBattleRules] = RuleFile(
    "tables/after-battle-rules", AfterBattleRules, faults_after_battle
)


def rules_between_battles(state: State, warrior: Warrior, does: Does) -> list[AfterBattleRule]:
    rules = RULES.read(state).by_deed[does]
    return [rule for rule in rules if rule.of.include(state, warrior)]


def rules_in(state: State, warband: str, does: Does) -> list[tuple[Warrior, AfterBattleRule]]:
    return holding(state, warband, RULES.read(state).by_deed[does])


def holding(state: State, warband: str, rules: Iterable[H]) -> list[tuple[Warrior, H]]:
    """Each of its warriors, with each of these rules that he has."""
    band = state.get(Warband, warband)
    admitted = [rule for rule in rules if rule.of.admit(band)]
    warriors = warriors_of(state, warband) if admitted else ()
    return [(each, rule) for each in warriors for rule in admitted if rule.of.include(state, each)]


def is_dose(state: State, gear: Gear) -> bool:
    """Whether a battle can use it up."""
    listed = gear.item in RULES.read(state).used_up
    return not gear.fixed and (listed or "one-battle" in item_of(state, gear).tags)
