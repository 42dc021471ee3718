"""The initiative deck: one card a model, and the special cards of `decks/initiative.toml`.

A card is a fighter's id, or a special card's id after a star. The deck's order lists each card of
this round once; `Progress.drawn` says how many of them have been turned over.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from app.engine.battle.records import Battle, BattleRecord, Fighter, Progress, fighters_of
from app.engine.content.library import RuleFile
from app.engine.content.packs import MOST_CARDS
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, UnderBattleId, Value


class CardEffect(StrEnum):
    END_ROUND = "end-round"
    FREE_HERO_ACTION = "free-hero-action"
    FREE_HENCHMAN_ACTION = "free-henchman-action"
    REMINDER = "reminder"


class SpecialCard(Value, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9-]+$")]
    name: Annotated[str, Meta(min_length=1)]
    effect: CardEffect = CardEffect.REMINDER
    text: str = ""
    icon: str = "scroll-unfurled"
    copies: Annotated[int, Meta(ge=0, le=20)] = 1

    @property
    def is_free_action(self) -> bool:
        return self.effect in (CardEffect.FREE_HERO_ACTION, CardEffect.FREE_HENCHMAN_ACTION)

    @property
    def short_name(self) -> str:
        return (
            "Shuffle card"
            if self.effect is CardEffect.END_ROUND
            else self.name.removesuffix(" action")
        )

    def goes_to(self, fighter: Fighter) -> bool:
        return fighter.hero_card == (self.effect is CardEffect.FREE_HERO_ACTION)


class SpecialCards(Value, frozen=True, kw_only=True):
    cards: tuple[SpecialCard, ...] = ()

    def __post_init__(self) -> None:
        if len({card.id for card in self.cards}) < len(self.cards):
            raise ValueError("Two cards have the same id")


INITIATIVE = RuleFile("decks/initiative", SpecialCards)


class Deck(UnderBattleId, frozen=True, kw_only=True, tag="deck"):
    """This round's cards, top first. Its id is the battle's. Read it with `deck_order`."""

    order: tuple[str, ...] = ()


class NamedCard(BattleRecord, frozen=True, kw_only=True, tag="named-card"):
    """A card that the players drew, or in Wyrdcry a fighter that they activated.

    It stands apart from the deck so that each draw does not store the whole order again.
    """

    place: int
    card: str


def deck_order(state: State, battle: str) -> tuple[str, ...]:
    shuffled, named = state.get(Deck, battle).order, state.where(NamedCard, battle=battle)
    if not named:
        return shuffled
    moved = {each.card for each in named}
    cards = [card for card in shuffled if card not in moved]
    for each in sorted(named, key=lambda each: each.place):
        cards.insert(each.place, each.card)
    return tuple(cards)


def lay_deck(play: Play, battle: str, cards: Iterable[str] = ()) -> None:
    play.delete(*play.where(NamedCard, battle=battle))
    play.put(Deck(id=battle, order=tuple(cards)))


def lay_named_card(play: Play, battle: str, card: str) -> None:
    place = play.get(Progress, battle).drawn
    play.put(NamedCard(id=f"{battle}/{place}", battle=battle, place=place, card=card))


def special_card(state: State, card: str) -> SpecialCard | None:
    """What a card is, unless it is a model's."""
    if not card.startswith("*"):
        return None
    id_ = card[1:].partition("*")[0]
    known = (special for special in INITIATIVE.read(state).cards if special.id == id_)
    return next(known, None) or SpecialCard(id=id_, name="A card no longer in the deck")


def special_cards_of(state: State, battle: Battle) -> list[str]:
    return [
        f"*{card.id}" + (f"*{copy}" if copy else "")
        for card in INITIATIVE.read(state).cards
        if battle.rules.shuffle_card or card.effect is not CardEffect.END_ROUND
        if battle.rules.free_actions or not card.is_free_action
        for copy in range(card.copies)
    ]


def has_card(fighter: Fighter) -> bool:
    """Creatures that belong to nobody move by their own rules, not by a card."""
    return fighter.in_play and bool(fighter.warband)


def trail(state: State, battle: str) -> tuple[str, ...]:
    """The cards drawn this round, the latest last."""
    return deck_order(state, battle)[: state.get(Progress, battle).drawn]


def undrawn(state: State, battle: str) -> tuple[str, ...]:
    """In the deck's order, which is a secret."""
    return deck_order(state, battle)[state.get(Progress, battle).drawn :]


def round_enders(state: State, battle: str) -> int:
    """How many of the undrawn cards would end the round."""
    specials = (special_card(state, card) for card in undrawn(state, battle) if card[0] == "*")
    return sum(card is not None and card.effect is CardEffect.END_ROUND for card in specials)


def shuffle(play: Play, battle: Battle) -> None:
    """Gather a card for each model in play, and the special cards."""
    INITIATIVE.use(play)
    cards = [fighter.id for fighter in fighters_of(play, battle.id) if has_card(fighter)]
    cards += special_cards_of(play, battle)
    if len(cards) > MOST_CARDS:
        raise Refusal(f"A deck holds at most {MOST_CARDS:,} cards; this one needs {len(cards):,}.")
    play.chance(f"deck/{battle.id}").shuffle(cards)
    lay_deck(play, battle.id, cards)


def replace_undrawn(play: Play, battle: str, cards: list[str]) -> None:
    lay_deck(play, battle, (*trail(play, battle), *cards))


def withdraw_card(play: Play, fighter: Fighter) -> None:
    """A model has left play: its undrawn card goes, and any free action that it held is lost."""
    battle = fighter.battle
    if fighter.id in (cards := undrawn(play, battle)):
        replace_undrawn(play, battle, [card for card in cards if card != fighter.id])
    progress = play.get(Progress, battle)
    play.put(progress.but(held=tuple(held for held in progress.held if held[1] != fighter.id)))


def return_card(play: Play, fighter: Fighter) -> None:
    """A model was marked out by mistake: unless it has acted, its card goes back in somewhere."""
    battle = fighter.battle
    if fighter.id not in deck_order(play, battle):
        cards = list(undrawn(play, battle))
        cards.insert(play.chance(f"deck/{battle}").randint(0, len(cards)), fighter.id)
        replace_undrawn(play, battle, cards)
