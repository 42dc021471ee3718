"""The battle report: a finished battle retold from its result and its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.engine.battle.events import BattleEnded, Highlight, RoundBegan
from app.engine.battle.handover import BattleResult, ModelRef, Takedown
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.errors import Refusal
from app.engine.events import Edited, Event
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted, listed

LONGEST_STORY = 20_000


@dataclass(frozen=True)
class Passage:
    heading: str
    text: str


def battle_report(
    state: State, result: BattleResult, events: Iterable[Event]
) -> tuple[Passage, ...]:
    """`events` are the battle's own, in order. Those that are not public are left out."""
    opening = [_meeting(state, result)]
    rounds: defaultdict[int, list[str]] = defaultdict(list)
    round_ = 0
    for event in events:
        if isinstance(event, BattleEnded):
            break
        if isinstance(event, RoundBegan):
            round_ = event.round
        elif isinstance(event, Highlight) and event.known_to(None):
            (rounds[round_] if round_ else opening).append(event.text)
    fallen: defaultdict[int, list[Takedown]] = defaultdict(list)
    for takedown in result.takedowns:
        fallen[takedown.round].append(takedown)
    passages = [Passage("The field", " ".join(opening))]
    for number in sorted({*rounds, *fallen}):
        text = " ".join([*rounds[number], *_felled(state, fallen[number])])
        passages.append(Passage(f"Round {number}" if number else "The fallen", text))
    passages.append(Passage("The reckoning", " ".join(_reckoning(state, result))))
    if result.amended:
        passages.append(Passage("Amended", "This result was corrected after it was entered."))
    return tuple(passages)


def _name(state: State, warband: str) -> str:
    found = state.find(Warband, warband)
    return found.name if found else "A warband since disbanded"


def _meeting(state: State, result: BattleResult) -> str:
    setup = result.setup
    bands = [
        _name(state, side.warband) + (f" ({len(side.fielded)} strong)" if side.fielded else "")
        for side in result.sides
    ]
    text = f"{listed(bands)} met{f' at {setup.place}' if setup.place else ' in the ruins'}."
    if scenario := find_scenario(state, setup.scenario):
        text += f" The scenario was {scenario.name}."
    if setup.defender:
        text += f" {_name(state, setup.defender)} defended."
    return text


def _felled(state: State, takedowns: list[Takedown]) -> Iterator[str]:
    """A sentence for each side's deeds, and one for the models that nobody felled."""
    deeds: dict[str, dict[ModelRef, list[str]]] = {}
    for takedown in takedowns:
        if by := takedown.by:
            deeds.setdefault(by.warband, {}).setdefault(by, []).append(takedown.victim.name)
    for warband, victims in deeds.items():
        blows = "; ".join(f"{by.name} felled {listed(names)}" for by, names in victims.items())
        yield f"For {_name(state, warband)}, {blows}." if warband else f"{blows}."
    if unclaimed := [takedown.victim.name for takedown in takedowns if not takedown.by]:
        yield f"{listed(unclaimed)} went out of action."


def _reckoning(state: State, result: BattleResult) -> Iterator[str]:
    rounds = f"After {counted(result.rounds, 'round')}" if result.rounds else "In the end"
    if result.unplayed and result.winners:
        winners = listed([_name(state, band) for band in result.winners])
        yield f"It was never played, and went to {winners}."
    elif result.winners:
        yield f"{rounds}, {listed([_name(state, band) for band in result.winners])} held the field."
    else:
        yield f"{rounds}, {'a truce was called' if result.truce else 'it was a draw'}."
    losses = Counter(takedown.victim.warband for takedown in result.takedowns)
    for side in result.sides:
        lost = losses[side.warband]
        fate = [f"lost {lost} of {len(side.fielded)}"] if lost and side.fielded else []
        fate += ["routed"] if side.routed else []
        loot = [counted(side.shards, "shard")] if side.shards else []
        loot += [f"{side.gold} gc"] if side.gold else []
        fate += [f"carried off {listed(loot)}"] if loot else []
        if fate:
            yield f"{_name(state, side.warband)} {listed(fate)}."
    kills = Counter(takedown.by for takedown in result.takedowns if takedown.by)
    most = max(kills.values(), default=0)
    if most > 1:
        deadliest = listed([model.name for model, count in kills.items() if count == most])
        yield f"None was deadlier than {deadliest}, with {most} out of action."


def write_story(play: Play, battle: str, story: str) -> None:
    """Keep the players' own account with a finished battle."""
    result, story = play.get(BattleResult, battle), story.strip()
    if len(story) > LONGEST_STORY:
        raise Refusal(f"A story holds {LONGEST_STORY:,} characters; this has {len(story):,}.")
    if story != result.story:
        play.put(result.but(story=story))
        play.report(Edited(text=f"Wrote the story of “{result.setup.title}”."))
