"""Classic turns: one whole warband, then the next."""

from app.engine.battle.checklist import clear_checklist, still_due
from app.engine.battle.events import Noted
from app.engine.battle.fighters import recover
from app.engine.battle.moments import finish_round, open_round, start_turn, time_is_up
from app.engine.battle.records import Battle, Progress, Side, Stage, in_play, side_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

NAMING = TRAIL = ""


def next_move(state: State, battle: Battle) -> str:
    stage = state.get(Progress, battle.id).stage
    if stage is Stage.SET_UP:
        return "Begin round 1"
    if stage is Stage.CLOSING:
        return "Next round"
    return "Next turn" if next_side(state, battle) else "End the round"


def opening_words(state: State, battle: Battle) -> tuple[str, str]:
    text = "It is their turn. Stunned and knocked down models have recovered a step."
    return text, state.get(Progress, battle.id).side


def nameable(state: State, battle: Battle) -> list[str]:
    return []


def name_next(play: Play, battle: Battle, card: str) -> None:
    raise Refusal("With classic turns a whole warband moves at once, and no model is named.")


def next_side(state: State, battle: Battle) -> Side | None:
    """Who goes next in this round."""
    current = state.get(Progress, battle.id).side
    later = battle.order[battle.order.index(current) + 1 :] if current else battle.order
    sides = (side_of(state, battle.id, warband) for warband in later)
    return next((side for side in sides if not side.routed), None)


def advance(play: Play, battle: Battle) -> None:
    if play.get(Progress, battle.id).stage.between_rounds:
        open_round(play, battle.id)
    elif next_side(play, battle):
        clear_checklist(play, battle.id)
    else:
        play.report(Noted(text=f"Round {battle.round} ends."))
        finish_round(play, battle.id)
        if still_due(play, battle.id) or time_is_up(play, battle.id):
            return
        open_round(play, battle.id)
    if side := next_side(play, play.get(Battle, battle.id)):
        _take_turn(play, side)


def _take_turn(play: Play, side: Side) -> None:
    play.report(Noted(text=f"It is the turn of {side.name}."))
    play.put(Progress(id=side.battle, stage=Stage.PLAYING, side=side.warband))
    start_turn(play, side.battle, side.warband)
    for fighter in in_play(play, side.battle, side.warband):
        recover(play, fighter)
