"""Wyrdcry rounds: initiative dice, then the warbands activate one fighter each in turn."""

from app.engine.battle.deck import lay_deck, lay_named_card, trail
from app.engine.battle.events import Noted
from app.engine.battle.initiative_dice import roll_initiative
from app.engine.battle.moments import (
    announce_activation,
    finish_round,
    open_round,
    start_every_turn,
)
from app.engine.battle.records import (
    Battle,
    Fighter,
    Progress,
    Stage,
    in_play,
    side_of,
)
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

NAMING = "Activate"
TRAIL = "Activated this round"


def next_move(state: State, battle: Battle) -> str:
    if state.get(Progress, battle.id).stage.between_rounds:
        return "Roll initiative"
    ready = ready_fighters(state, battle)
    return f"Activate {ready[0].name}" if ready else "End the round"


def opening_words(state: State, battle: Battle) -> tuple[str, str]:
    side = side_of(state, battle.id, battle.order[0])
    return f"The initiative lies with {side.name}. Use wyrd dice now, or save them.", side.warband


def nameable(state: State, battle: Battle) -> list[str]:
    return [fighter.id for fighter in ready_fighters(state, battle)]


def ready_fighters(state: State, battle: Battle) -> list[Fighter]:
    """Those who may activate now: the unspent fighters of the next warband that has any."""
    progress = state.get(Progress, battle.id)
    if progress.stage.between_rounds:
        return []
    spent = set(trail(state, battle.id))
    start = battle.order.index(progress.side) + 1 if progress.side else 0
    for warband in battle.order[start:] + battle.order[:start]:
        if ready := [f for f in in_play(state, battle.id, warband) if f.id not in spent]:
            return ready
    return []


def advance(play: Play, battle: Battle) -> None:
    if play.get(Progress, battle.id).stage.between_rounds:
        lay_deck(play, battle.id)
        open_round(play, battle.id)
        roll_initiative(play, battle.id)
        start_every_turn(play, battle.id)
    elif ready := ready_fighters(play, battle):
        name_next(play, battle, ready[0].id)
    else:
        end_round(play, battle.id)


def name_next(play: Play, battle: Battle, card: str) -> None:
    fighter = play.get(Fighter, card)
    spent, ready = trail(play, battle.id), ready_fighters(play, battle)
    if not (fighter.in_play and fighter.warband and fighter.battle == battle.id):
        raise Refusal(f"{fighter.name} cannot be activated: only a warband's models in play can.")
    if fighter.id in spent:
        raise Refusal(f"{fighter.name} has already activated this round.")
    if not ready:
        raise Refusal("Roll initiative first.")
    play.report(Noted(text=f"{fighter.name} activates."))
    reason = f"It is for {side_of(play, battle.id, ready[0].warband).name} to activate."
    play.require(fighter in ready, reason, rule="Alternating activations")
    lay_named_card(play, battle.id, card)
    progress = Progress(id=battle.id, stage=Stage.PLAYING, side=fighter.warband, active=card)
    play.put(progress.but(drawn=len(spent) + 1))
    announce_activation(play, fighter)


def end_round(play: Play, battle_id: str) -> None:
    """Go to the end phase, whether or not every activation was recorded."""
    if play.get(Progress, battle_id).stage.between_rounds:
        raise Refusal("No round is under way.")
    with play.scope(battle=battle_id):
        play.report(Noted(text=f"Round {play.get(Battle, battle_id).round} ends."))
        finish_round(play, battle_id)
