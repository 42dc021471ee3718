"""The edges that skills, gear and circumstances give in a fight, as data."""

from collections.abc import Iterable, Iterator, Mapping, Set
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field

from app.engine.battle.combat.charts import AUTOMATIC, IMPOSSIBLE, Family
from app.engine.content.library import RuleFile
from app.engine.content.lists import WarbandList
from app.engine.state import Value

Need = Annotated[int, Meta(ge=1, le=IMPOSSIBLE)]


class Tick(StrEnum):
    """What the players tell the helper, which cannot see the table."""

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
}


class Edge(Value, frozen=True, kw_only=True, omit_defaults=True):
    like: str = ""
    """Stands for all the edges of another id."""
    says: str = ""
    """Its name among the rules counted, if it is no skill or item of the model's."""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    not_against: tuple[str, ...] = ()

    family: Family | None = None
    off_hand: tuple[str, ...] | None = None
    first: bool = False
    first_of_all: bool = False
    last: bool = False
    initiative: int = 0

    attacks: int = 0
    doubles_attacks: bool = False
    most_attacks: int = 99
    limb: str = ""
    limb_bonus: int = 0
    limb_strength: int = 0

    shot: bool = False
    fires_on: Need = AUTOMATIC
    misfires: bool = False
    ws: int = 0
    foe_ws: int = 0
    hit: int = 0
    hits_on: Need | None = None
    hits_each: Annotated[int, Meta(ge=1, le=3)] = 1
    rerolls_misses: bool = False
    unparryable: bool = False
    rerolls_parries: bool = False
    parries_ties: bool = False
    parries_each: bool = False
    shield_parries: bool = False
    charm: Need = IMPOSSIBLE
    dodge: Need = IMPOSSIBLE

    strength: int = 0
    tires: bool = False
    """The weapon's own bonus to Strength is lost."""
    wounding_strength: int = 0
    toughness: int = 0
    wound: int = 0
    wounds_on: Need = IMPOSSIBLE
    venom: bool = False
    critical_from: Need = 6
    critical_table: int = 0
    no_criticals: bool = False
    shrugs_criticals: Need = IMPOSSIBLE

    save: int = 0
    no_save: bool = False
    ward: Need = IMPOSSIBLE

    injury: int = 0
    stuns_from: Need = 3
    stands_to: int = 0
    out_from: Need = 5
    helmet: Need = IMPOSSIBLE
    stun_save: Need = IMPOSSIBLE
    jumps_up: bool = False

    def holds(self, facts: Set[str], foe: Set[str]) -> bool:
        return (
            facts >= set(self.when)
            and facts.isdisjoint(self.unless)
            and self.could_hold(facts, foe)
        )

    def could_hold(self, facts: Set[str], foe: Set[str]) -> bool:
        """Whether it holds with the right boxes ticked."""
        return (
            all(fact in facts or fact in _TICKS for fact in self.when)
            and not (self.using and facts.isdisjoint(self.using))
            and not (self.against and foe.isdisjoint(self.against))
            and foe.isdisjoint(self.not_against)
        )

    @property
    def ticks(self) -> Iterator[Tick]:
        return (Tick(fact) for fact in (*self.when, *self.unless) if fact in _TICKS)


_TICKS = frozenset(tick.value for tick in Tick)

EdgeTable = dict[str, tuple[Edge, ...]]
Feat = Literal["climb", "jump", "edge"]


class Hindrance(Value, frozen=True, kw_only=True):
    """What the weather, or the like, does to a model's attacks and tests."""

    name: str
    edges: tuple[Edge, ...] = ()
    initiative_tests: int = 0
    feats: tuple[Feat, ...] = ()
    """The only Initiative tests that it touches; empty for all."""


class CombatRules(Value, frozen=True, kw_only=True):
    no_bearing: tuple[str, ...]
    plain_lists: tuple[str, ...] = ()
    hatreds: dict[str, tuple[str, ...]]
    list_rules: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str]
    table: EdgeTable
    weapon: EdgeTable
    attacker: EdgeTable
    target: EdgeTable

    def knows(self, id_: str) -> bool:
        tables = (self.no_bearing, self.hatreds, self.attacker, self.target)
        return any(id_ in table for table in tables)

    def left_to_players(self, rules: WarbandList) -> tuple[str, ...]:
        """A whole warband's rules that may bear on an attack."""
        if rules.id in self.list_rules:
            return (self.list_rules[rules.id],)
        return () if rules.id in self.plain_lists else rules.reminders


COMBAT = RuleFile("tables/combat", CombatRules)


def edges_of(table: Mapping[str, tuple[Edge, ...]], ids: Iterable[str]) -> list[tuple[str, Edge]]:
    """Every edge that these ids give, each with its id."""
    return [
        (id_, each)
        for id_ in ids
        for edge in table.get(id_, ())
        for each in (table.get(edge.like, ()) if edge.like else (edge,))
    ]
