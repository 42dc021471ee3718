"""Where each of the evening's fights is played, and in which order."""

from collections.abc import Iterator
from itertools import count
from typing import ClassVar, NamedTuple

from app.engine.battle.numbering import TableNumbers, table_numbers
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight, unsettled_fights
from app.engine.campaigns.fights.rules import rules_of
from app.engine.play import Play
from app.engine.state import Single, State
from app.engine.warbands.records import Warband


class TablePlan(Single, frozen=True, kw_only=True, tag="table-plan"):
    """In no lane, so that moving a fight never stands in the way of a table's undo."""

    tables: tuple[tuple[str, int], ...] = ()
    """Each fight with its table, in the order of play."""

    lasting: ClassVar[bool] = True


class Sitting(NamedTuple):
    fight: Fight
    table: int
    game: int
    """1 if it can be played now, and otherwise one more than the game that it waits for."""


def _needs_a_table(state: State, fight: Fight) -> bool:
    """NPCs fight each other unseen, so a gap in the numbers must not tell of it."""
    attended = fight.friendly or not all(state.get(Warband, side).npc for side in fight.sides)
    return battle_for(state, fight.id) is not None or (attended and not fight.carried)


def sittings(state: State) -> Iterator[Sitting]:
    """In the order of play. A warband's second fight follows its first at the same table."""
    fights = [fight for fight in unsettled_fights(state) if _needs_a_table(state, fight)]
    planned, numbers = dict(state.one(TablePlan).tables), table_numbers(state)
    begun = {f.id: numbers[battle.id] for f in fights if (battle := battle_for(state, f.id))}
    places = {id_: place for place, id_ in enumerate(planned)}
    fights.sort(
        key=lambda fight: (
            fight.id not in begun,
            bool(rules_of(state, fight).reason_to_wait(state, fight)),
            places.get(fight.id, len(places)),
        )
    )
    fixed = {fight.id: planned[fight.id] for fight in fights if fight.id in planned} | begun
    free = (number for number in count(1) if number not in (*fixed.values(), *numbers.values()))
    latest: dict[str | int, Sitting] = {}
    for fight in fights:
        earlier = [latest[side] for side in fight.sides if side in latest and not fight.carried]
        last = max(earlier, key=lambda sitting: sitting.game, default=None)
        table = fixed.get(fight.id) or (last.table if last else next(free))
        waits = (each.game for each in (last, latest.get(table)) if each and fight.id not in begun)
        sitting = Sitting(fight, table, 1 + max(waits, default=0))
        if not fight.carried:
            latest |= dict.fromkeys((*fight.sides, table), sitting)
        yield sitting


def keep_the_plan(play: Play) -> None:
    """Before a fight leaves the board, so that those who are playing keep their tables."""
    play.put(TablePlan(tables=tuple((each.fight.id, each.table) for each in sittings(play))))


def move_fight(play: Play, fight: str, table: int, *, first: bool) -> None:
    """It is played before, or else after, the others of its table and of its warbands."""
    rest = [(each.fight.id, each.table) for each in sittings(play) if each.fight.id != fight]
    rest.insert(0 if first else len(rest), (fight, table))
    play.put(TablePlan(tables=tuple(rest)))


def seat_battle(play: Play, fight: str, battle: str) -> None:
    """A battle has its fight's table, unless another battle is still on it."""
    planned = dict(play.one(TablePlan).tables)
    others = {id_: number for id_, number in table_numbers(play).items() if id_ != battle}
    table = planned.get(fight)
    if table is None or table in others.values():
        table = next(n for n in count(1) if n not in (*others.values(), *planned.values()))
    play.put(TableNumbers(taken=(*others.items(), (battle, table))))
