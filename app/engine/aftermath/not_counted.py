"""The rules that bear on a step between battles, and that the players must apply themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine.aftermath.progress import battle_of, enemies, fielded, waiting_casualties
from app.engine.aftermath.records import Aftermath, Step
from app.engine.content.modifiers import RollKind
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import Roller, tally
from app.engine.warbands.roster import warriors_of
from app.engine.warbands.searches import not_counted_for
from app.engine.warbands.warrior_rules import own_rollers, roller_for

ROLL_OF = {
    Step.INJURIES: RollKind.SERIOUS_INJURY,
    Step.EXPERIENCE: RollKind.EXPERIENCE,
    Step.ADVANCES: RollKind.ADVANCE,
    Step.EXPLORATION: RollKind.EXPLORATION,
    Step.SALE: RollKind.INCOME,
    Step.UPKEEP: RollKind.UPKEEP,
    Step.RARE_ITEMS: RollKind.RARITY,
    Step.RECRUITING: RollKind.TRADE,
}
FOES_ROLL_OF = {Step.INJURIES: RollKind.FOES_INJURY, Step.EXPERIENCE: RollKind.FOES_EXPERIENCE}


def not_counted_at(state: State, sequence: Aftermath, step: Step) -> tuple[str, ...]:
    """For all whom the step concerns."""
    if step is Step.INJURIES:
        fallen = (warrior for warrior, _ in waiting_casualties(state, sequence))
        return not_counted_of(state, sequence, step, fallen)
    if step is Step.ADVANCES:
        due = filter(advances_due, warriors_of(state, sequence.warband))
        return not_counted_of(state, sequence, step, due)
    own = not_counted_for(state, sequence.warband, ROLL_OF[step])
    return tuple(dict.fromkeys((*own, *_of_foes(state, sequence, step))))


def not_counted_of(
    state: State, sequence: Aftermath | None, step: Step, warriors: Iterable[Warrior]
) -> tuple[str, ...]:
    """For these warriors' own rolls."""
    tallies = (tally(roller_for(state, warrior), ROLL_OF[step]) for warrior in warriors)
    own = (name for each in tallies for name in each.not_counted)
    return tuple(dict.fromkeys((*own, *_of_foes(state, sequence, step))))


def _of_foes(state: State, sequence: Aftermath | None, step: Step) -> Iterator[str]:
    result, roll = battle_of(state, sequence), FOES_ROLL_OF.get(step)
    if result and roll:
        for foe in enemies(state, sequence):
            for roller in own_rollers(state, foe.id, fielded(state, result.side(foe.id))):
                yield from tally(_declared(roller), roll).not_counted


def _declared(roller: Roller) -> Roller:
    """What an enemy has left undeclared is named at his own steps alone."""
    return replace(roller, sources=tuple(s for s in roller.sources if s.rules.support))
