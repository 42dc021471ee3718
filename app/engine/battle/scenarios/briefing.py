"""A scenario in a few headed lines, alone or as it stands in a battle."""

from collections.abc import Iterator
from itertools import groupby

from app.engine.battle.moments import last_round
from app.engine.battle.records import Battle, Fighter, reserves, side_of, sides_of
from app.engine.battle.scenarios.counters import scenario_of, scoreboard
from app.engine.battle.scenarios.scenario import Routing, Scenario
from app.engine.battle.scenarios.set_up import arrival_roll
from app.engine.state import State
from app.engine.wording import listed

_STANDARD_AWARDS = (
    "1 experience for surviving, 1 for leading the winners, and 1 to a hero for each enemy felled."
)
_ROUTS = {
    Routing.NEVER: "Nobody takes rout tests.",
    Routing.DEFENDER_BY_CHOICE: "The defender takes no tests, and may leave from half its models.",
    Routing.FROM_HALF: "Tests begin when half a warband is lost.",
    Routing.DEFENDER_FROM_HALF: "The defender's tests begin when half its models are lost.",
    Routing.ESCORT: "The defender takes no tests. The attacker's begin at half its models.",
}
_FIRST = {"roll-off": "Roll off.", "attacker": "The attacker.", "defender": "The defender."}


def setting_up(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """The lines that go with the diagram."""
    if scenario.diagram:
        yield "Table", "{:g} by {:g} feet.".format(*(side / 12 for side in scenario.diagram.table))
    if scenario.terrain:
        yield "Terrain", scenario.terrain
    if scenario.deployment:
        yield "Deployment", scenario.deployment
    roll = scenario.first_turn_roll
    yield "First turn", roll.words if roll else _FIRST[scenario.first_turn]


def particulars(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Its rules, creatures, awards and source."""
    if scenario.rout in _ROUTS:
        yield "Rout", _ROUTS[scenario.rout]
    for rule in scenario.rules:
        yield rule.name, rule.words
    for creature in scenario.creatures:
        figures = creature.profile.labelled
        save = f", {creature.save}+ save" if creature.save else ""
        yield creature.name, f"{figures}{save}. {creature.text}".strip()
    yield "Awards", " ".join((_STANDARD_AWARDS, *(prize.words for prize in scenario.awards)))
    if scenario.our_own:
        yield "Source", "This scenario is our own: the campaign rules name it without giving it."
    elif scenario.source:
        yield "Source", scenario.source


def briefing(state: State, battle_id: str) -> Iterator[tuple[str, str]]:
    """How to win this battle, and how its scenario stands."""
    battle, scenario = state.get(Battle, battle_id), scenario_of(state, battle_id)
    board = scoreboard(state, battle_id)

    def name(warband: str) -> str:
        return side_of(state, battle_id, warband).name

    yield "To win", scenario.victory
    if battle.setup.defender:
        yield "Defending", name(battle.setup.defender)
    if rounds := last_round(state, battle_id):
        doubled = scenario.turn_limit and rounds == 2 * scenario.turn_limit and not battle.limit
        why = ", twice the printed limit because of the shuffle card" if doubled else ""
        yield "Time", f"It ends after round {rounds}{why}."
    totals = []
    for what, counts in groupby(board.tally.counts, lambda count: count.what):
        rolls = [
            f"{c.number} for {name(c.warband)}" if c.warband else str(c.number) for c in counts
        ]
        totals.append(f"{what.capitalize()}: {listed(rolls)}.")
    if totals:
        yield "Set-up", " ".join(totals)
    if board.caught_out:
        yield "Caught out", listed([state.get(Fighter, id_).name for id_ in board.caught_out])
    away = [
        f.name for s in sides_of(state, battle_id) for f in reserves(state, battle_id, s.warband)
    ]
    if away and board.arrive_on:
        yield (
            "To arrive",
            f"On {arrival_roll(state, battle_id)}+ from the second turn: {listed(away)}.",
        )
    if board.tally.finder:
        yield "The find", f"Found by {board.tally.finder.name}."
