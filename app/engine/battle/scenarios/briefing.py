"""A battle's scenario in a few headed lines."""

from collections.abc import Iterator

from app.engine.battle.moments import last_round
from app.engine.battle.records import Battle, Fighter, side_of, sides_of
from app.engine.battle.scenarios.catalogue import Routing
from app.engine.battle.scenarios.counters import scenario_of, scoreboard
from app.engine.battle.scenarios.set_up import reserves
from app.engine.state import State
from app.engine.wording import listed

_STANDARD_AWARDS = (
    "1 experience for surviving, 1 for leading the winners, and 1 to a hero for each enemy felled."
)
_ROUTS = {
    Routing.NEVER: "Nobody takes rout tests.",
    Routing.DEFENDER_BY_CHOICE: "The defender takes no tests, and may leave from half its models.",
}


def briefing(state: State, battle_id: str) -> Iterator[tuple[str, str]]:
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
    if scenario.rout in _ROUTS:
        yield "Rout", _ROUTS[scenario.rout]
    if counts := board.tally.counts:
        rolls = [
            f"{c.number} for {name(c.warband)}" if c.warband else str(c.number) for c in counts
        ]
        yield "Set-up", f"{counts[0].what.capitalize()}: {listed(rolls)}."
    if board.caught_out:
        yield "Caught out", listed([state.get(Fighter, id_).name for id_ in board.caught_out])
    away = [
        f.name for s in sides_of(state, battle_id) for f in reserves(state, battle_id, s.warband)
    ]
    if away and board.arrive_on:
        yield "To arrive", f"On {board.arrive_on}+ from the second turn: {listed(away)}."
    if board.tally.finder:
        yield "The chest", f"Found by {board.tally.finder.name}."
    yield "Awards", " ".join((*(prize.words for prize in scenario.awards), _STANDARD_AWARDS))
    if scenario.our_own:
        yield (
            "Source",
            "This scenario is our own: the campaign rules name it, but its text is lost.",
        )
