"""What a scenario's file can say."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.battle.scenarios.diagram import Diagram
from app.engine.content.effects import Effects, Row
from app.engine.content.modifiers import Modifier, RuleEntry, Support
from app.engine.content.profile import Profile, check_dice
from app.engine.state import Value

D6Face = Annotated[int, Meta(ge=1, le=6)]


class DefenderRule(StrEnum):
    NOBODY = "nobody"
    LOWER_RATING_CHOOSES = "lower-rating-chooses"
    FEWEST_MODELS = "fewest-models"
    HIGHEST_RATING = "highest-rating"
    LOWEST_RATING = "lowest-rating"
    ROLL_OFF = "roll-off"
    """Its winner chooses."""
    AGREED = "agreed"


class Routing(StrEnum):
    STANDARD = "standard"
    NEVER = "never"
    DEFENDER_BY_CHOICE = "defender-by-choice"
    FROM_HALF = "from-half"
    DEFENDER_FROM_HALF = "defender-from-half"
    ESCORT = "escort"
    """The defender takes no tests, and the attackers take them from half their models."""


class Whom(StrEnum):
    """The warbands that an award is for."""

    EVERYONE = "everyone"
    WINNER = "winner"
    """One warband: allies say which."""
    WINNERS = "winners"
    LOSERS = "losers"
    DEFENDER = "defender"
    ATTACKERS = "attackers"
    WINNING_DEFENDER = "winning-defender"
    WINNING_ATTACKERS = "winning-attackers"


class RuleMoment(StrEnum):
    SET_UP = "set-up"
    ROUND_START = "round-start"
    TURN_START = "turn-start"
    ROUND_END = "round-end"


class _Kind(Value, frozen=True, kw_only=True, tag_field="kind"):
    """A line of a scenario that names a built-in step."""


class CountStep(_Kind, frozen=True, kw_only=True, tag="count"):
    what: str
    dice: str
    per: Literal["table", "warband", "defending-hero"] = "table"
    shards: bool = False
    """Whether these are the counters that warriors carry."""

    def __post_init__(self) -> None:
        check_dice(self.dice)


class FirstTurn(_Kind, frozen=True, kw_only=True, tag="first-turn"):
    initiative: bool = True
    """Each side adds its leader's."""
    attacker: int = 0
    unless: tuple[str, ...] = ()
    """The attacker adds that much, unless it fields one of these kinds."""

    @property
    def words(self) -> str:
        roll = "D6 plus the leader's Initiative." if self.initiative else "Roll off."
        kinds = " or ".join(kind.replace("-", " ").title() for kind in self.unless)
        bonus = f" The attacker adds {self.attacker}{kinds and f', unless it has a {kinds}'}."
        return roll + bonus * bool(self.attacker)


class Stragglers(_Kind, frozen=True, kw_only=True, tag="stragglers"):
    need: D6Face


class FewInside(_Kind, frozen=True, kw_only=True, tag="few-inside"):
    models: Annotated[int, Meta(ge=1)]
    need: D6Face
    quickens: bool = False
    """The roll is 1 easier each turn, and needless from the fifth."""


class CaughtOut(_Kind, frozen=True, kw_only=True, tag="caught-out"):
    pass


class CarriedAward(_Kind, frozen=True, kw_only=True, tag="carried"):
    xp: int
    heroes_only: bool = False
    """Whether only heroes earn the experience. Anyone's shards are kept."""

    @property
    def words(self) -> str:
        if not self.xp:
            return "Each counter held is a shard."
        who = "a hero" if self.heroes_only else "its carrier"
        return f"Each counter held is a shard, and {self.xp} experience for {who}."


class Inside(_Kind, frozen=True, kw_only=True, tag="inside"):
    most: Annotated[int, Meta(ge=0)]

    @property
    def words(self) -> str:
        return f"A shard for each hero inside the building at the end, {self.most} a side at most."


class DeedAward(_Kind, frozen=True, kw_only=True, tag="deed"):
    question: str
    reason: str
    xp: int
    heroes_only: bool = False
    attackers_only: bool = False
    most: Annotated[int, Meta(ge=1)] | None = None
    times: Annotated[int, Meta(ge=1, le=99)] = 1
    """How often one warrior can earn it."""
    felling: tuple[str, ...] = ()
    """The creatures whose fall it rewards, so that a tracked battle need not ask."""

    @property
    def words(self) -> str:
        who = "a hero" if self.heroes_only else "anyone"
        again = ", each time" if self.times > 1 else ""
        return f"{self.xp} experience for {who} who {self.reason}{again}."


class HonourAward(_Kind, frozen=True, kw_only=True, tag="honour"):
    """Experience that needs no question."""

    to: Whom = Whom.WINNERS
    who: Literal["leader", "all"] = "leader"
    xp: int
    reason: str

    @property
    def words(self) -> str:
        who = "a leader" if self.who == "leader" else "everyone"
        return f"{abs(self.xp)} {'less' if self.xp < 0 else 'more'} for {who} who {self.reason}."


class RewardAward(_Kind, frozen=True, kw_only=True, tag="reward"):
    """Effects that the post-battle sequence carries out."""

    to: Whom = Whom.WINNER
    name: str
    text: str
    ask: str = ""
    """A question that it hangs on: yes or no, or with `most` how many times it is earned."""
    most: Annotated[int, Meta(ge=1, le=99)] = 1
    per_warband: bool = False
    """It is earned once for each warband in the battle."""
    then: Effects

    @property
    def words(self) -> str:
        return self.text


class Spoils(_Kind, frozen=True, kw_only=True, tag="spoils"):
    most: Annotated[int, Meta(ge=1)]

    @property
    def words(self) -> str:
        return "A side keeps its shards less one for each hero lost, and gains one for each felled."


class ChestAward(_Kind, frozen=True, kw_only=True, tag="chest"):
    @property
    def words(self) -> str:
        return "The winner opens the chest."


SetUpStep = CountStep | FirstTurn | Stragglers | FewInside | CaughtOut
Prize = CarriedAward | Inside | DeedAward | HonourAward | RewardAward | Spoils | ChestAward


class Creature(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    count: str = "1"
    per_warband: bool = False
    profile: Profile
    flags: tuple[str, ...] = ()
    save: Annotated[int, Meta(ge=0, le=6)] = 0
    text: str = ""
    """With no `support`, it is named beside each of its rolls."""
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    waits: bool = False
    """It is not on the table at the start."""

    def __post_init__(self) -> None:
        check_dice(self.count, "count")


class ScenarioRule(Value, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    text: str
    at: RuleMoment | None = None
    """When it comes up on the checklist."""
    since: Annotated[int, Meta(ge=1)] = 1
    until: Annotated[int, Meta(ge=1)] | None = None
    """The first and the last round in which it does."""
    dice: str = ""
    """Rolled for the players to read against the text."""
    need: Annotated[int, Meta(ge=0)] = 0
    """The least total of `dice` on which anything arrives."""
    brings: tuple[str, ...] = ()
    """A creature that arrives. Of several, a die picks one."""
    adds_turns: bool = False
    """The turns played after the first are added to the dice."""
    rows: tuple[Row, ...] = ()
    """What each total does. What the last roll left in force ends."""
    modifiers: tuple[Modifier, ...] = ()
    side: Literal["warbands", "attackers", "defender", "creatures"] = "warbands"
    """Whose models have them."""
    attacks: bool = False
    """Whether it is named beside every attack as not counted."""

    def __post_init__(self) -> None:
        check_dice(self.dice or None, "dice")

    @property
    def words(self) -> str:
        """Its text, after when it comes up and what is rolled."""
        when = ""
        if self.until == self.since:
            when = f"in round {self.since}"
        elif self.at not in (None, RuleMoment.SET_UP):
            when = "each turn" if self.at is RuleMoment.TURN_START else "each round"
            when += f" from round {self.since}" if self.since > 1 else ""
            when += f" to round {self.until}" if self.until else ""
        lead = ", ".join(filter(None, (when, self.dice and f"roll {self.dice}")))
        return f"{lead[0].upper()}{lead[1:]}. {self.text}" if lead else self.text

    def falls_due(self, moment: RuleMoment, round_: int) -> bool:
        return self.at is moment and self.since <= round_ <= (self.until or round_)


class Scenario(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    icon: str = "scroll-unfurled"
    brief: str
    victory: str
    goal: str = "Rout the enemy"
    """The way to win, in about five words."""
    support: Support = Support.SHOWN
    source: str = ""
    setting: str = ""
    """The setting that it is written for. Only there is it offered when a player chooses."""
    our_own: bool = False
    name_only: bool = False
    """Its rules are left to the players' own copy."""
    campaign_awards: bool = False
    """It may earn campaign points, or experience for hurting or helping common folk."""
    many_sided: bool = False
    any_number: bool = False
    """It suits two warbands as well as more."""
    terrain: str = ""
    deployment: str = ""
    diagram: Diagram | None = None
    first_turn: Literal["roll-off", "attacker", "defender"] = "roll-off"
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
    rules: tuple[ScenarioRule, ...] = ()
    creatures: tuple[Creature, ...] = ()
    awards: tuple[Prize, ...] = ()

    def __post_init__(self) -> None:
        named = {name for rule in self.rules for name in rule.brings}
        named |= {name for p in self.awards if isinstance(p, DeedAward) for name in p.felling}
        if unknown := named - {creature.name for creature in self.creatures}:
            raise ValueError(f"it has no creature called “{min(unknown)}”")

    @property
    def text(self) -> str:
        rules = (f"{rule.name}: {rule.words}" for rule in self.rules)
        return " ".join((self.brief, self.victory, *rules, *(p.words for p in self.awards)))

    @property
    def waiting_creatures(self) -> tuple[str, ...]:
        return tuple(creature.name for creature in self.creatures if creature.waits)

    @property
    def names_first_side(self) -> bool:
        return self.first_turn != "roll-off" and self.defender is not DefenderRule.NOBODY

    @property
    def first_turn_roll(self) -> FirstTurn | None:
        return next((step for step in self.set_up if isinstance(step, FirstTurn)), None)

    @property
    def settles_first_turn(self) -> bool:
        return self.names_first_side or self.first_turn_roll is not None

    def suits(self, warbands: int) -> bool:
        return self.any_number or self.many_sided == (warbands > 2)


class ChestLine(Value, frozen=True, kw_only=True):
    name: str
    need: D6Face = 1
    amount: str = "1"
    gold: int = 0
    shards: int = 0
    item: str = ""

    def __post_init__(self) -> None:
        check_dice(self.amount)
