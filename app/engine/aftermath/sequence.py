"""Beginning a warband's post-battle sequence, and asking how far it has come."""

from collections.abc import Mapping

from app.engine.aftermath.records import FIGHT_STEPS, TRADE_STEPS, Aftermath, Terms
from app.engine.battle.handover import BattleResult
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband

AFTER_A_FIGHT = Terms(steps=FIGHT_STEPS)
AT_TURNS_END = Terms(steps=TRADE_STEPS)


def begin_aftermath(
    play: Play, result: BattleResult, terms: Terms | Mapping[str, Terms] | None = None
) -> None:
    """Open each side's sequence. It asks nothing and rolls nothing.

    `terms` are for all sides, or by warband. A warband that is only a list of names has none.
    """
    for side in result.sides:
        own = terms.get(side.warband) if isinstance(terms, Mapping) else terms
        _open(play, side.warband, result.setup.title, own or Terms(), result.id)


def open_trading(play: Play, warband: str, terms: Terms = AT_TURNS_END) -> None:
    """Open a turn's advances and trade, whether or not the warband fought."""
    _open(play, warband, f"Turn {play.turn} trading", terms, "")


def _open(play: Play, warband: str, title: str, terms: Terms, battle: str) -> None:
    if play.get(Warband, warband).list_id:
        play.put(
            Aftermath(
                id=play.new_id(),
                warband=warband,
                battle=battle,
                turn=play.turn,
                title=title,
                terms=terms,
                left=terms.steps,
            )
        )


def unfinished(state: State, warband: str) -> tuple[Aftermath, ...]:
    """A warband's open sequences, in the order in which it works through them."""
    return tuple(each for each in state.where(Aftermath, warband=warband) if each.left)
