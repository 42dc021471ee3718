"""The sheet on which a hero picks what to look for."""

from math import ceil

from app.engine.aftermath.rare_items import (
    character_odds,
    rare_offers,
    search_odds,
    search_trial,
    special_characters,
)
from app.engine.aftermath.scene import bearing
from app.engine.lanes import warband_lane
from app.engine.service.aftermath.commands import SEARCH_FOR_CHARACTER, SEARCH_FOR_ITEM, is_private
from app.engine.service.offers import Offer, Page
from app.engine.service.pages import Look, page
from app.engine.state import Value
from app.engine.warbands.gear import item_text
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warrior

_PART = 20


class Rarity(Value, frozen=True, kw_only=True):
    """Something that can be looked for."""

    offer: Offer
    price: str
    dear: bool
    """Whether the treasury is sure to fall short."""
    odds: str


class SearchPage(Page, frozen=True, kw_only=True):
    words: str
    items: tuple[Rarity, ...]
    characters: tuple[Rarity, ...]
    more: Offer | None
    """A phone is sent the list a part at a time."""


@page(about=Warrior, private=is_private)
def rare_search_page(look: Look, hero: str, words: str = "", part: int = 0) -> SearchPage:
    state, wanted = look.state, words.strip().casefold()
    searcher = state.get(Warrior, hero)
    purse = gold(state, searcher.warband)
    items = (
        Rarity(
            offer=Offer(
                quote.name,
                SEARCH_FOR_ITEM(hero, quote.item.id, quote.brace),
                f"Rare {quote.rarity}. {item_text(quote.item)}",
            ),
            price=quote.price if quote.item.is_upgrade else f"{quote.price} gc",
            dear=quote.least > purse,
            odds=f"{search_odds(state, searcher, quote):.0%}",
        )
        for quote in rare_offers(state, searcher.warband)
        if wanted in quote.name.casefold()
    )
    characters = (
        Rarity(
            offer=Offer(
                person.name,
                SEARCH_FOR_CHARACTER(hero, person.id),
                f"Rating {person.rating}. {person.profile}",
            ),
            price=f"{person.cost} gc",
            dear=person.cost > purse,
            odds=f"{character_odds(state, searcher):.0%}",
        )
        for person in special_characters(state, searcher.warband)
        if wanted in person.name.casefold()
    )
    found = [*((True, each) for each in items), *((False, each) for each in characters)]
    parts = 1 if look.shared else max(1, ceil(len(found) / _PART))
    part %= parts
    found = found if parts == 1 else found[part * _PART :][:_PART]
    label = "Rarer things" if part + 1 < parts else "Back to the commonest"
    note = f"One roll, with the chance shown. The treasury holds {purse} gc."
    return SearchPage(
        title=f"What does {searcher.name} look for?",
        note=note + bearing(search_trial(state, searcher).tally),
        lane=warband_lane(searcher.warband),
        words=words,
        items=tuple(each for is_item, each in found if is_item),
        characters=tuple(each for is_item, each in found if not is_item),
        more=Offer(label, rare_search_page(hero, words, part + 1)) if parts > 1 else None,
    )
