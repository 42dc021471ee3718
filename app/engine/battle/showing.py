"""The dice that a table effect rolled last, which stay on its card."""

from collections.abc import Iterable

from app.engine.battle.records import BattleRecord
from app.engine.play import Play
from app.engine.state import State


class Showing(BattleRecord, frozen=True, kw_only=True, tag="showing"):
    effect: str
    dice: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()
    status: str = ""


def show(
    play: Play,
    battle: str,
    effect: str,
    dice: Iterable[int],
    status: str,
    marked: Iterable[int] = (),
) -> None:
    blank = showing(play, battle, effect)
    play.put(blank.but(dice=tuple(dice), marked=tuple(marked), status=status))


def showing(state: State, battle: str, effect: str) -> Showing:
    id_ = f"{battle}/{effect}"
    return state.find(Showing, id_) or Showing(id=id_, battle=battle, effect=effect)
