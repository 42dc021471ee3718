"""What a campaign stores about the hours after a battle.

A warband works through its sequences oldest first. A sequence holds the jobs that are left, and
`progress.next_job` picks the next from those and from the roster as it stands.
"""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.battle.handover import ModelRef
from app.engine.content.effects import BoonKind
from app.engine.lanes import Lane, warband_lane
from app.engine.settings import Settings
from app.engine.state import NOBODY, Record, Single, Value

ANY = ""
"""In place of an id that would narrow a choice: every warrior, item or variant will do."""


class Step(StrEnum):
    INJURIES = "injuries"
    EXPERIENCE = "experience"
    ADVANCES = "advances"
    EXPLORATION = "exploration"
    SALE = "sale"
    UPKEEP = "upkeep"
    RARE_ITEMS = "rare-items"
    RECRUITING = "recruiting"


EVERY_STEP = tuple(Step)
FIGHT_STEPS = (Step.INJURIES, Step.EXPERIENCE, Step.EXPLORATION)
"""What follows each fight in a campaign that trades once a turn."""
TRADE_STEPS = tuple(step for step in Step if step not in FIGHT_STEPS)


class Job(StrEnum):
    """The short actions that steps are made of, in the order in which they are done."""

    MUTINY = "mutiny"
    INJURY = "injury"
    AFTER_EFFECTS = "after-effects"
    SUSPICION = "suspicion"
    EXPERIENCE = "experience"
    HEIR = "heir"
    ADVANCE = "advance"
    EXPLORE = "explore"
    KEEP_DICE = "keep-dice"
    SALE = "sale"
    RANSOM = "ransom"
    UPKEEP = "upkeep"
    SEARCH = "search"
    VETERANS = "veterans"
    RECRUIT = "recruit"


STEP_OF = {
    Job.MUTINY: Step.INJURIES,
    Job.INJURY: Step.INJURIES,
    Job.AFTER_EFFECTS: Step.INJURIES,
    Job.SUSPICION: Step.INJURIES,
    Job.EXPERIENCE: Step.EXPERIENCE,
    Job.HEIR: Step.EXPERIENCE,
    Job.ADVANCE: Step.ADVANCES,
    Job.EXPLORE: Step.EXPLORATION,
    Job.KEEP_DICE: Step.EXPLORATION,
    Job.SALE: Step.SALE,
    Job.RANSOM: Step.SALE,
    Job.UPKEEP: Step.UPKEEP,
    Job.SEARCH: Step.RARE_ITEMS,
    Job.VETERANS: Step.RECRUITING,
    Job.RECRUIT: Step.RECRUITING,
}


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """How a campaign mode bends the sequence for one warband."""

    steps: tuple[Step, ...] = EVERY_STEP
    away: tuple[str, ...] = ()
    """Heroes who do not explore."""
    loot_counts_as_found: bool = False
    """Wyrdstone won in the scenario is taken off what exploring finds."""
    shared_with: tuple[str, ...] = ()
    """The other warbands of a truce, with which it explores."""
    searchers: tuple[str, ...] | None = None
    """The heroes who may look for rare items. None is all who are fit."""
    no_recruits: str = ""
    """Why it cannot hire; empty when it can."""
    secret: bool = False
    """Only this warband may know what happens."""


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    FATAL = "fatal"


class WarbandFigures(Value, frozen=True, kw_only=True):
    gold: int
    shards: int
    rating: int
    models: int


class RosterEntry(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One line of the roster, as much of it as the summary compares."""

    id: str
    """The warrior's, or the key that the parts of a group share."""
    name: str
    type_name: str = ""
    count: int = 1
    xp: int = 0
    misses: int = 0
    due: int = 0
    """Advances still to be rolled."""
    advances: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()


class RosterSnapshot(Value, frozen=True, kw_only=True):
    tally: WarbandFigures
    roster: tuple[RosterEntry, ...]
    stash: tuple[str, ...] = ()


class ExplorationRoll(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Exploration dice on the table, while the player can still change them."""

    faces: tuple[int, ...]
    keep: int
    rerolls: int = 0
    shifts: int = 0
    plus: int = 0
    """On the total that finds wyrdstone."""
    rerolled: tuple[int, ...] = ()
    """The places of the dice that were rolled again: a second roll is final."""
    kept: tuple[int, ...] | None = None
    """The places that the player has marked. None leaves it to the best."""


class Attempt(Value, frozen=True, kw_only=True):
    warrior: str
    what: str
    """The id of a venture, or of the ledger's entry that he haggled over."""


class Aftermath(Record, frozen=True, kw_only=True, omit_defaults=True, tag="aftermath"):
    """One warband's sequence after one battle, or its trade at a turn's end."""

    warband: str
    battle: str = ""
    turn: int
    title: str
    occasion: str = ""
    """What its dice are keyed by. Unlike an id, it is the same when a result is entered again."""
    terms: Terms
    jobs: tuple[Job, ...]
    """What has not been done or passed over. Empty once the sequence is finished."""
    leader: str = NOBODY
    """Who led as it began."""
    casualties: tuple[ModelRef, ...] = ()
    """The models whose injury is still to be rolled."""
    out: tuple[str, ...] = ()
    """The heroes and hirelings who went out of action."""
    mutiny: bool = False
    """The leader's injury is rolled at -1 on both dice."""
    search: ExplorationRoll | None = None
    searched: tuple[str, ...] = ()
    """The heroes who have had their search."""
    more_searches: tuple[str, ...] = ()
    """A hero's id for each search that he has gained."""
    ventures: tuple[Attempt, ...] = ()
    haggled: tuple[Attempt, ...] = ()

    @property
    def lane(self) -> Lane:
        return warband_lane(self.warband)


class Summary(Record, frozen=True, kw_only=True, tag="aftermath-summary"):
    """The warband before a sequence and, once it is finished, after. Its id is the sequence's."""

    warband: str
    before: RosterSnapshot
    after: RosterSnapshot | None = None
    closed_at: int = 0
    """The last id given out when it finished. Later entries in the ledger are no part of it."""


class OutcomeLine(Value, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    faces: tuple[int, ...] = ()
    tone: Tone = Tone.PLAIN


class Chart(StrEnum):
    """The tables in which the window can light a row."""

    HERO_INJURIES = "hero-injuries"
    HENCHMAN_INJURIES = "henchman-injuries"
    HERO_ADVANCES = "hero-advances"
    HENCHMAN_ADVANCES = "henchman-advances"
    SHARDS = "shards"
    PRICES = "prices"


class Outcome(Record, frozen=True, kw_only=True, omit_defaults=True, tag="aftermath-outcome"):
    """A roll and what came of it, kept so that a sequence that was left can be read again."""

    sequence: str
    warband: str
    """The sequence's."""
    step: Step
    subject: str
    title: str
    text: str = ""
    faces: tuple[int, ...] = ()
    chart: Chart | None = None
    roll: int = 0
    """What was looked up in the chart."""
    warrior: str = NOBODY
    follows: bool = False
    """Whether the same action made the one before."""
    lines: tuple[OutcomeLine, ...] = ()


class Boon(Record, frozen=True, kw_only=True, omit_defaults=True, tag="boon"):
    """Something, welcome or not, that a warband carries on to a later battle or sequence."""

    warband: str
    kind: BoonKind
    name: str
    text: str = ""
    count: int = 1
    warrior: str = NOBODY


class Due(Record, frozen=True, kw_only=True, tag="upkeep-due"):
    """One battle's upkeep, not yet paid."""

    warband: str
    warrior: str
    gold: int | None = None
    """In place of his usual upkeep."""
    shards: int = 0
    after: int = 0
    """It is put off until the warband has fought so many battles."""


class Captive(Record, frozen=True, kw_only=True, tag="captive"):
    """A model that is held until his warband has traded. Its id is his."""

    warband: str
    captors: str
    taken_in: str
    """The battle."""
    slave_price: str
    ransom: int
    """The price last named."""
    agreed: bool = False
    """Whether the captors have taken that price, and wait only for the gold."""
    taken_by: str | None = None
    """The warrior whose rule caught him, until that rule's rewards are paid."""
    rule: str | None = None
    """Its name."""


class Artefacts(Single, frozen=True, kw_only=True, tag="artefacts"):
    found: tuple[str, ...] = ()


class AftermathSettings(Settings, frozen=True, kw_only=True, tag="aftermath-settings"):
    title: ClassVar[str] = "After the battle"

    found_on_initiative: Annotated[
        bool,
        Meta(
            title="Find special characters on Initiative or less",
            description="By the rulebook, the hero must roll under his Initiative.",
        ),
    ] = False
