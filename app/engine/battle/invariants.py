"""What must hold of every open battle. Above all, each card is in exactly one place."""

from collections import Counter
from collections.abc import Iterator

from app.engine.battle.deck import Deck, deck_order, has_card, special_card, trail, undrawn
from app.engine.battle.effect import effects_in
from app.engine.battle.ending import battle_record_kinds
from app.engine.battle.records import Battle, Progress, Side, fighters_of
from app.engine.state import State, tag_of


def problems(state: State) -> Iterator[str]:
    for kind in battle_record_kinds():
        for record in state.all(kind):
            if state.find(Battle, record.battle) is None:
                yield f"The {tag_of(kind)} {record.id!r} belongs to no open battle."
    for battle in state.all(Battle):
        for problem in _battle_problems(state, battle):
            yield f"In “{battle.setup.title}”: {problem}"


def _battle_problems(state: State, battle: Battle) -> Iterator[str]:
    sides = sorted(side.warband for side in state.where(Side, battle=battle.id))
    if not sides == sorted(battle.setup.sides) == sorted(battle.order):
        yield "its sides are not the warbands that it lists."
    elif not (state.find(Deck, battle.id) and state.find(Progress, battle.id)):
        yield "its deck is missing."
    else:
        yield from _card_problems(state, battle)
        for effect, now in effects_in(state, battle.id):
            yield from effect.problems(state, now)


def _card_problems(state: State, battle: Battle) -> Iterator[str]:
    order, progress = deck_order(state, battle.id), state.get(Progress, battle.id)
    fighters = {fighter.id: fighter for fighter in fighters_of(state, battle.id)}
    if not 0 <= progress.drawn <= len(order):
        yield "more cards are drawn than the deck holds."
    for card, count in Counter(order).items():
        if count > 1:
            yield f"the card {card!r} is in the deck {count} times."
        if card not in fighters and special_card(state, card) is None:
            yield f"the card {card!r} is nobody's."
    for card in undrawn(state, battle.id):
        if card in fighters and not has_card(fighters[card]):
            yield f"{fighters[card].name} is out of play, but still has a card to come."
    face_up = Counter([*progress.waiting, *(card for card, _ in progress.held)])
    for card, count in face_up.items():
        if count > 1 or card not in trail(state, battle.id):
            yield f"the free action {card!r} is in two places."
    for _, holder in progress.held:
        if holder not in fighters or not fighters[holder].in_play:
            yield "a model that is out of play holds a free action."
    for acting in filter(None, (progress.active, *progress.interrupted)):
        if acting not in fighters:
            yield "a model of another battle is acting."
