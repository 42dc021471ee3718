"""The names and icons of the steps, and where a warband stands in them as a seat may know it."""

from app.engine.aftermath.progress import next_job, steps_left, under_way
from app.engine.aftermath.records import TRADE_STEPS, Aftermath, Step
from app.engine.service.aftermath.commands import PRIVATE_JOBS, is_private
from app.engine.service.pages import Look
from app.engine.state import Value

STEP_NAMES = {
    Step.INJURIES: "Injuries",
    Step.EXPERIENCE: "Experience",
    Step.ADVANCES: "Advances",
    Step.EXPLORATION: "Exploration",
    Step.SALE: "Wyrdstone",
    Step.UPKEEP: "Upkeep",
    Step.RARE_ITEMS: "Rare items",
    Step.RECRUITING: "Recruiting",
}

STEP_ICONS = {
    Step.INJURIES: "arm-sling",
    Step.EXPERIENCE: "round-star",
    Step.ADVANCES: "upgrade",
    Step.EXPLORATION: "lantern-flame",
    Step.SALE: "crystal-growth",
    Step.UPKEEP: "two-coins",
    Step.RARE_ITEMS: "magnifying-glass",
    Step.RECRUITING: "three-friends",
}

OPEN_STEPS = (Step.INJURIES, Step.EXPERIENCE, Step.ADVANCES)
"""What the whole table sees, even where trade is secret."""


_PARTS = {
    Step.ADVANCES: "Experience",
    Step.EXPLORATION: "Explore",
    **dict.fromkeys((Step.SALE, Step.UPKEEP, Step.RARE_ITEMS, Step.RECRUITING), "Trade"),
}


class StepMark(Value, frozen=True, kw_only=True):
    name: str
    part: str
    """A small screen shows only these."""
    icon: str
    now: bool
    done: bool


def hides(look: Look, warband: str) -> bool:
    """Whether the warband's gold and trade are kept from this seat."""
    return not look.knows(warband) and is_private(look.state, warband)


def is_covered(look: Look, sequence: Aftermath) -> bool:
    return next_job(look.state, sequence) in PRIVATE_JOBS and hides(look, sequence.warband)


def steps_known(look: Look, sequence: Aftermath) -> tuple[Step, ...]:
    """Those that are left. A rival would read a trip to market from the steps passed over."""
    left = steps_left(look.state, sequence)
    if is_covered(look, sequence) and left[0] in TRADE_STEPS:
        return tuple(s for s in sequence.terms.steps if s in TRADE_STEPS and s not in OPEN_STEPS)
    return left


def step_at_hand(look: Look, warband: str) -> Step | None:
    sequence = under_way(look.state, warband)
    return next(iter(steps_known(look, sequence)), None) if sequence else None


def step_marks(look: Look, sequences: tuple[Aftermath, ...]) -> tuple[StepMark, ...]:
    """The last sequence is the one at hand."""
    left = steps_known(look, sequences[-1])
    steps = dict.fromkeys(step for each in sequences for step in each.terms.steps)
    return tuple(
        StepMark(
            name=STEP_NAMES[step],
            part=_PARTS.get(step, STEP_NAMES[step]),
            icon=STEP_ICONS[step],
            now=left[:1] == (step,),
            done=step not in left,
        )
        for step in steps
    )
