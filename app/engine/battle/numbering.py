"""Each battle under way has a table number, which stays its own until it ends."""

from itertools import count
from typing import ClassVar

from app.engine.battle.records import Battle
from app.engine.play import Play
from app.engine.state import Single, State


class TableNumbers(Single, frozen=True, kw_only=True, tag="table-numbers"):
    """In no lane, so that no table's undo moves another's number."""

    taken: tuple[tuple[str, int], ...] = ()

    lasting: ClassVar[bool] = True


def table_numbers(state: State) -> dict[str, int]:
    """By battle, lowest first. One that an undo has brought back may have to take a free table."""
    stored, battles = dict(state.one(TableNumbers).taken), state.all(Battle)
    numbers = {battle.id: stored[battle.id] for battle in battles if battle.id in stored}
    free = (number for number in count(1) if number not in numbers.values())
    for battle in battles:
        numbers[battle.id] = numbers.get(battle.id) or next(free)
    return dict(sorted(numbers.items(), key=lambda each: each[1]))


def keep_table_numbers(play: Play) -> None:
    """After a battle begins, and before one ends."""
    play.put(TableNumbers(taken=tuple(table_numbers(play).items())))
