"""Initiative cards: each model acts when its card is drawn."""

from app.engine.battle.checklist import still_due
from app.engine.battle.deck import (
    CardEffect,
    SpecialCard,
    has_card,
    lay_named_card,
    replace_undrawn,
    shuffle,
    special_card,
    trail,
    undrawn,
)
from app.engine.battle.events import Drew, Noted
from app.engine.battle.fighters import fighter_options, recover
from app.engine.battle.moments import (
    announce_activation,
    finish_round,
    open_round,
    start_every_turn,
    time_is_up,
)
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Progress,
    Remark,
    Stage,
    fighters_of,
)
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State

NAMING = "Drew"
TRAIL = "Drawn this round"
DEEPEST_INTERRUPT = 2


def next_move(state: State, battle: Battle) -> str:
    progress = state.get(Progress, battle.id)
    if progress.stage is Stage.SET_UP:
        return "Begin round 1" if battle.rules.real_cards else "Draw card"
    if progress.stage is Stage.CLOSING:
        return "Next round"
    if progress.interrupted:
        return "Hand back"
    if undrawn(state, battle.id) and not battle.rules.real_cards:
        return "Draw card"
    return "Last call" if _needs_last_call(state, battle) else "End the round"


def advance(play: Play, battle: Battle) -> None:
    progress = play.get(Progress, battle.id)
    if progress.stage.between_rounds:
        _new_round(play, battle)
    elif progress.interrupted:
        _hand_back(play, progress)
    elif undrawn(play, battle.id) and not battle.rules.real_cards:
        _draw(play, battle)
    elif _needs_last_call(play, battle):
        play.report(Noted(text="Last call for free actions."))
        play.put(progress.but(active=NOBODY, remark=Remark.LAST_CALL))
    elif ender := _round_ender(play, battle):
        name_next(play, battle, ender)
    else:
        play.report(Noted(text=f"Round {battle.round} ends."))
        finish_round(play, battle.id, acted=_anyone_acted(play, battle))
        if not still_due(play, battle.id) and not time_is_up(play, battle.id):
            _new_round(play, play.get(Battle, battle.id))


def _round_ender(state: State, battle: Battle) -> str:
    for card in undrawn(state, battle.id):
        if (special := special_card(state, card)) and special.effect is CardEffect.END_ROUND:
            return card
    return ""


def _needs_last_call(state: State, battle: Battle) -> bool:
    progress = state.get(Progress, battle.id)
    unasked = bool(progress.held) and progress.remark is not Remark.LAST_CALL
    return unasked and not _round_ender(state, battle)


def _anyone_acted(state: State, battle: Battle) -> bool:
    return any(special_card(state, card) is None for card in trail(state, battle.id))


def _new_round(play: Play, battle: Battle) -> None:
    """Shuffle, and unless something is due first, draw."""
    was_empty = bool(trail(play, battle.id)) and not _anyone_acted(play, battle)
    ticked = open_round(play, battle.id, counted=battle.rules.empty_rounds_count or not was_empty)
    shuffle(play, play.get(Battle, battle.id))
    if ticked:
        start_every_turn(play, battle.id)
    waits = battle.rules.real_cards or (ticked and still_due(play, battle.id))
    if not waits and undrawn(play, battle.id):
        _draw(play, play.get(Battle, battle.id))


def _draw(play: Play, battle: Battle) -> None:
    card = undrawn(play, battle.id)[0]
    progress = play.get(Progress, battle.id)
    progress = progress.but(
        stage=Stage.PLAYING, drawn=progress.drawn + 1, active=NOBODY, remark=Remark.NONE
    )
    if special := special_card(play, card):
        _draw_special(play, battle, progress, card, special)
        return
    fighter = play.get(Fighter, card)
    won = next((free for free in progress.waiting if _goes_to(play, free, fighter)), "")
    play.report(Drew(text=f"Drew {fighter.name}{', who takes the free action' if won else ''}."))
    if won:
        waiting = tuple(free for free in progress.waiting if free != won)
        progress = progress.but(waiting=waiting, held=(*progress.held, (won, fighter.id)))
    play.put(progress.but(active=fighter.id, remark=recover(play, fighter)))
    announce_activation(play, fighter)


def _goes_to(state: State, card: str, fighter: Fighter) -> bool:
    special = special_card(state, card)
    return special is not None and special.goes_to(fighter)


def _draw_special(
    play: Play, battle: Battle, progress: Progress, card: str, special: SpecialCard
) -> None:
    play.report(Drew(text=f"Drew “{special.name}”."))
    if special.is_free_action:
        progress = progress.but(waiting=(*progress.waiting, card))
    play.put(progress)
    if special.effect is CardEffect.END_ROUND:
        finish_round(play, battle.id, acted=_anyone_acted(play, battle))


def opening_words(state: State, battle: Battle) -> tuple[str, str]:
    real = "Shuffle your cards, and name each model as you draw it."
    return real if battle.rules.real_cards else "The deck is shuffled.", NOBODY


def nameable(state: State, battle: Battle) -> list[str]:
    """Between rounds, naming a model opens the next."""
    if not battle.rules.real_cards:
        return []
    if state.get(Progress, battle.id).stage.between_rounds:
        return [fighter.id for fighter in fighters_of(state, battle.id) if has_card(fighter)]
    return sorted(undrawn(state, battle.id))


def name_next(play: Play, battle: Battle, card: str) -> None:
    """For players who shuffle real cards."""
    if not battle.rules.real_cards:
        raise Refusal("Wyrdtable shuffles this deck. Choose real cards in the table's options.")
    if play.get(Progress, battle.id).stage.between_rounds:
        _new_round(play, battle)
    if card not in undrawn(play, battle.id):
        raise Refusal(_why_not_in_deck(play, battle.id, card))
    play.put(play.get(Progress, battle.id).but(interrupted=()))
    lay_named_card(play, battle.id, card)
    _draw(play, play.get(Battle, battle.id))


def _why_not_in_deck(state: State, battle: str, card: str) -> str:
    special = special_card(state, card)
    name = special.name if special else state.get(Fighter, card).name
    if card in trail(state, battle):
        return f"{name} has already been drawn this round."
    return f"{name} has no card in this round's deck. Arrivals join at the next shuffle."


def reshuffle_undrawn(play: Play, battle_id: str) -> None:
    """After an undone draw, so that nobody knows what comes next."""
    cards = list(undrawn(play, battle_id))
    play.chance(f"deck/{battle_id}").shuffle(cards)
    replace_undrawn(play, battle_id, cards)
    play.report(Noted(text="The undrawn cards were reshuffled.", battle=battle_id))


def spend_free_action(play: Play, battle_id: str, holder: str = NOBODY) -> None:
    """A model that holds a free action takes it now, interrupting whoever is acting."""
    progress = play.get(Progress, battle_id)
    holders = [play.get(Fighter, id_) for id_ in dict.fromkeys(id_ for _, id_ in progress.held)]
    if not holders:
        raise Refusal("Nobody holds a free action.")
    holder = holder or play.choose("Who spends a free action?", fighter_options(play, holders))
    fighter = play.get(Fighter, holder)
    if fighter not in holders:
        raise Refusal(f"{fighter.name} holds no free action.")
    interrupted = progress.interrupted
    with play.scope(battle=battle_id):
        if progress.active in (NOBODY, holder):
            play.report(Noted(text=f"{fighter.name} spends a free action."))
        else:
            other = play.get(Fighter, progress.active).name
            play.report(Noted(text=f"{fighter.name} interrupts {other} with a free action."))
            reason = "Two interruptions are already under way. Hand back first."
            play.require(len(interrupted) < DEEPEST_INTERRUPT, reason, rule="Free actions")
            interrupted = (*interrupted, progress.active)
        spent = next(held for held in progress.held if held[1] == holder)
        play.put(
            progress.but(
                held=tuple(held for held in progress.held if held != spent),
                interrupted=interrupted,
                active=holder,
                remark=recover(play, fighter) or Remark.FREE_ACTION,
            )
        )
        announce_activation(play, fighter)


def _hand_back(play: Play, progress: Progress) -> None:
    fighter = play.get(Fighter, progress.interrupted[-1])
    able = fighter.in_play and fighter.condition is Condition.STANDING
    ending = "carries on" if able else "loses the rest of the activation"
    play.report(Noted(text=f"{fighter.name} {ending}."))
    play.put(
        progress.but(
            active=fighter.id, interrupted=progress.interrupted[:-1], remark=Remark.RESUMED
        )
    )
