"""What must always be true of the post-battle records."""

from collections.abc import Iterator

from app.engine.aftermath.records import Aftermath, Artefacts, Boon, Captive, Due, Outcome, Summary
from app.engine.battle.handover import BattleResult
from app.engine.state import State
from app.engine.warbands.records import Warband


def problems(state: State) -> Iterator[str]:
    for sequence in state.all(Aftermath):
        name = f"The post-battle sequence “{sequence.title}”"
        summary, result = (
            state.find(Summary, sequence.id),
            state.find(BattleResult, sequence.battle),
        )
        if state.find(Warband, sequence.warband) is None:
            yield f"{name} belongs to no warband."
        if sequence.battle and (result is None or sequence.warband not in result.setup.sides):
            yield f"{name} follows no battle of its warband."
        if summary is None or (summary.after is None) != bool(sequence.jobs):
            yield f"{name} and its summary disagree on whether it is finished."
    for outcome in state.all(Outcome):
        if state.find(Aftermath, outcome.sequence) is None:
            yield f"The roll “{outcome.title}” belongs to no post-battle sequence."
    owned: list[Boon | Due | Captive] = [*state.all(Boon), *state.all(Due), *state.all(Captive)]
    for each in owned:
        if state.find(Warband, each.warband) is None:
            yield "A boon, a captive or an upkeep bill belongs to no warband."
    found = state.one(Artefacts).found
    if len(set(found)) < len(found):
        yield "An artefact has been found twice."
