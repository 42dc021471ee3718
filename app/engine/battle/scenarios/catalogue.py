"""The scenarios as data."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.content.profile import check_dice
from app.engine.errors import Refusal
from app.engine.state import State, Value

CHOOSE = "choose"

D6Face = Annotated[int, Meta(ge=1, le=6)]


class DefenderRule(StrEnum):
    NOBODY = "nobody"
    LOWER_RATING_CHOOSES = "lower-rating-chooses"
    FEWEST_MODELS = "fewest-models"
    HIGHEST_RATING = "highest-rating"


class Routing(StrEnum):
    STANDARD = "standard"
    NEVER = "never"
    DEFENDER_BY_CHOICE = "defender-by-choice"


class _Kind(Value, frozen=True, kw_only=True, tag_field="kind"):
    """A line of a scenario that names a built-in step."""


class Count(_Kind, frozen=True, kw_only=True, tag="count"):
    what: str
    dice: str
    per: Literal["table", "warband", "defending-hero"] = "table"
    shards: bool = False
    """Whether these are the counters that warriors carry."""

    def __post_init__(self) -> None:
        check_dice(self.dice)


class FirstTurn(_Kind, frozen=True, kw_only=True, tag="first-turn"):
    pass


class Stragglers(_Kind, frozen=True, kw_only=True, tag="stragglers"):
    need: D6Face


class FewInside(_Kind, frozen=True, kw_only=True, tag="few-inside"):
    models: Annotated[int, Meta(ge=1)]
    need: D6Face


class CaughtOut(_Kind, frozen=True, kw_only=True, tag="caught-out"):
    pass


class Carried(_Kind, frozen=True, kw_only=True, tag="carried"):
    xp: int
    heroes_only: bool = False
    """Whether only heroes earn the experience. Anyone's shards are kept."""

    @property
    def words(self) -> str:
        who = "a hero" if self.heroes_only else "its carrier"
        return f"Each counter held is a shard, and {self.xp} experience for {who}."


class Inside(_Kind, frozen=True, kw_only=True, tag="inside"):
    most: Annotated[int, Meta(ge=0)]

    @property
    def words(self) -> str:
        return f"A shard for each hero inside the building at the end, {self.most} a side at most."


class Deed(_Kind, frozen=True, kw_only=True, tag="deed"):
    question: str
    reason: str
    xp: int
    heroes_only: bool = False
    attackers_only: bool = False
    most: Annotated[int, Meta(ge=1)] | None = None

    @property
    def words(self) -> str:
        who = "a hero" if self.heroes_only else "anyone"
        return f"{self.xp} experience for {who} who {self.reason}."


class Spoils(_Kind, frozen=True, kw_only=True, tag="spoils"):
    most: Annotated[int, Meta(ge=1)]

    @property
    def words(self) -> str:
        return "A side keeps its shards less one for each hero lost, and gains one for each felled."


class Chest(_Kind, frozen=True, kw_only=True, tag="chest"):
    @property
    def words(self) -> str:
        return "The winner opens the chest."


SetUpStep = Count | FirstTurn | Stragglers | FewInside | CaughtOut
Prize = Carried | Inside | Deed | Spoils | Chest


class Scenario(Value, frozen=True, kw_only=True):
    id: str
    name: str
    icon: str = "scroll-unfurled"
    brief: str
    victory: str
    goal: str = "Rout the enemy"
    """The way to win, in about five words."""
    our_own: bool = False
    name_only: bool = False
    """Its rules are left to the players' own copy."""
    many_sided: bool = False
    defender: DefenderRule = DefenderRule.NOBODY
    rout: Routing = Routing.STANDARD
    turn_limit: int = 0
    score: str = ""
    """What each side counts to decide the winner, such as "buildings held"."""
    most_shards_wins: bool = False
    escape: Literal["", "everyone", "defending-leader"] = ""
    """Who wins the battle by leaving the table."""
    search: int = 0
    """The 2D6 roll that finds the chest in a building."""
    fishing: int = 0
    """The highest D6 roll that fishes out a shard."""
    set_up: tuple[SetUpStep, ...] = ()
    awards: tuple[Prize, ...] = ()


class ChestLine(Value, frozen=True, kw_only=True):
    name: str
    need: D6Face = 1
    amount: str = "1"
    gold: int = 0
    shards: int = 0
    item: str = ""

    def __post_init__(self) -> None:
        check_dice(self.amount)


class ScenarioBook(Value, frozen=True, kw_only=True):
    scenarios: tuple[Scenario, ...]
    two_sided: dict[str, str]
    many_sided: dict[str, str]
    chest: tuple[ChestLine, ...]

    def __post_init__(self) -> None:
        ids = [scenario.id for scenario in self.scenarios]
        if len(set(ids)) < len(ids):
            raise ValueError("Two scenarios have the same id")
        for table in (self.two_sided, self.many_sided):
            if not table or not set(table) <= {str(total) for total in range(2, 13)}:
                raise ValueError("A scenario table needs rows, numbered from 2 to 12")
            if unknown := set(table.values()) - {*ids, CHOOSE}:
                raise ValueError(f"There is no scenario {min(unknown)!r}")


SCENARIOS = RuleFile("tables/scenarios", ScenarioBook)


def scenarios(state: State) -> tuple[Scenario, ...]:
    return SCENARIOS.read(state).scenarios


def find_scenario(state: State, id_: str) -> Scenario | None:
    return next((scenario for scenario in scenarios(state) if scenario.id == id_), None)


def scenario_named(state: State, id_: str) -> Scenario:
    scenario = find_scenario(state, id_)
    if scenario is None:
        raise Refusal(f"This campaign has no scenario {id_!r}.")
    return scenario
