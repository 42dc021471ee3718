"""A round's moments, which every turn system shares and at which table effects are called."""

from app.engine.battle.checklist import clear_checklist
from app.engine.battle.effect import effects_in
from app.engine.battle.events import RoundBegan
from app.engine.battle.records import Battle, Fighter, Progress, Stage, fighters_of, sides_fighting
from app.engine.play import Play
from app.engine.state import State


def open_round(play: Play, battle_id: str, *, counted: bool = True) -> bool:
    """Begin a round, and say whether its checks have come round too.

    After a round in which nobody acted they have not, and what was due is still due.
    """
    battle = play.get(Battle, battle_id)
    clock = battle.played // battle.rules.rounds_a_tick + 1
    ticked = clock > battle.clock
    battle = play.put(battle.but(round=battle.round + counted, clock=clock))
    play.put(Progress(id=battle_id, stage=Stage.OPENING))
    text = f"Round {battle.round} {'begins' if counted else 'starts over'}."
    play.report(RoundBegan(text=text, round=battle.round))
    if ticked:
        clear_checklist(play, battle_id)
        for effect, now in effects_in(play, battle_id):
            effect.round_start(play, now)
    return ticked


def start_turn(play: Play, battle_id: str, warband: str) -> None:
    for effect, now in effects_in(play, battle_id):
        effect.turn_start(play, now, warband)


def start_every_turn(play: Play, battle_id: str) -> None:
    """Where sides take no turns, what each player's turn calls for falls due together."""
    for effect, _ in effects_in(play, battle_id):
        for side in sides_fighting(play, battle_id):
            effect.turn_start(play, play.get(Battle, battle_id), side.warband)


def announce_activation(play: Play, fighter: Fighter) -> None:
    with play.rolling_for("activation", fighter.id):
        for effect, now in effects_in(play, fighter.battle):
            effect.activation(play, now, play.get(Fighter, fighter.id))


def finish_round(play: Play, battle_id: str, *, acted: bool = True) -> None:
    drawn = play.get(Progress, battle_id).drawn
    play.put(Progress(id=battle_id, stage=Stage.CLOSING, drawn=drawn))
    if not acted:
        return
    battle = play.get(Battle, battle_id)
    battle = play.put(battle.but(played=battle.played + 1))
    if battle.played % battle.rules.rounds_a_tick == 0:
        clear_checklist(play, battle_id)
        play.put_all(f.but(reminder="") for f in fighters_of(play, battle_id) if f.reminder)
        for effect, now in effects_in(play, battle_id):
            effect.round_end(play, now)


def last_round(state: State, battle_id: str) -> int:
    """The round after which the battle ends, or 0."""
    battle = state.get(Battle, battle_id)
    limits = [effect.turn_limit(state, now) for effect, now in effects_in(state, battle_id)]
    return battle.limit or battle.rules.rounds_for(max(limits, default=0))


def time_is_up(state: State, battle_id: str) -> bool:
    if state.get(Progress, battle_id).stage is not Stage.CLOSING:
        return False
    return 0 < last_round(state, battle_id) <= state.get(Battle, battle_id).round
