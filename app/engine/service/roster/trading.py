"""The market's commands: hiring, buying and taking things free, and who can search."""

from enum import StrEnum

from app.engine.aftermath.progress import is_being_copied
from app.engine.aftermath.rare_items import can_search, character_odds, search_odds
from app.engine.content.lists import HIRELINGS
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.aftermath.commands import SEARCH_FOR_CHARACTER, SEARCH_FOR_ITEM, is_private
from app.engine.service.commands import Call, command
from app.engine.service.offers import Menu, Offer
from app.engine.service.pages import Look, page
from app.engine.service.roster.icons import warrior_icon
from app.engine.service.roster.trust import bend, own_warrior, sees_gold, whose
from app.engine.state import NOBODY, State
from app.engine.warbands.hirelings import fee_of, hire_hireling
from app.engine.warbands.hiring import hire_if_willing, recruit
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.prices import quote
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import STASH, Warband, Warrior
from app.engine.warbands.roster import heroes_of
from app.engine.warbands.trade import buy, copy_gear


class Deal(StrEnum):
    """What a purchase's id names."""

    WARRIOR = "warrior"
    HIRELING = "hireling"
    ITEM = "item"
    BRACE = "brace"
    RECRUIT = "recruit"
    """The group that gains a model."""
    SAME_GEAR = "same-gear"
    """The warrior whose gear is copied."""


def is_free(state: State, warband: str, asked: bool | None) -> bool:
    """A list of names keeps no accounts, and a veteran from paper pays nothing unless he asks."""
    if not state.get(Warband, warband).list_id:
        return True
    return is_being_copied(state, warband) if asked is None else asked


def free_for(look: Look, warband: str, asked: bool | None = None) -> bool:
    """As `is_free`, but a seat that may not see the gold must ask for it."""
    return is_free(look.state, warband, asked if sees_gold(look, warband) else bool(asked))


def _named(state: State, warband: str, deal: Deal, id_: str, buyer: str) -> tuple[str, int]:
    """What it is called, and its lowest price."""
    warrior = own_warrior(state, warband, buyer) if buyer else None
    match deal:
        case Deal.WARRIOR if (rules := list_of(state, warband)) and id_ in rules.types:
            return rules.types[id_].name, rules.types[id_].cost
        case Deal.HIRELING if hireling := HIRELINGS.read(state).by_id.get(id_):
            return hireling.name, fee_of(state, hireling, warband)
        case Deal.ITEM | Deal.BRACE:
            offer = quote(state, warband, id_, warrior, brace=deal is Deal.BRACE)
            return offer.name, offer.least
        case Deal.RECRUIT:
            return f"a recruit for {own_warrior(state, warband, id_).name}", 0
        case Deal.SAME_GEAR if warrior:
            return f"the same gear as {own_warrior(state, warband, id_).name}", 0
    raise Refusal("The market has no such thing for this warband.")


def _strike(
    play: Play, warband: str, deal: Deal, id_: str, buyer: str, price: int | None, *, free: bool
) -> str:
    """Gives the id of whoever has joined."""
    joined: Warrior | None = None
    match deal:
        case Deal.WARRIOR:
            joined = hire_if_willing(play, warband, id_, price=price, free=free)
        case Deal.HIRELING:
            joined = hire_hireling(play, warband, id_, price=price, free=free)
        case Deal.ITEM | Deal.BRACE:
            buy(play, warband, id_, buyer, brace=deal is Deal.BRACE, price=price, free=free)
        case Deal.RECRUIT:
            recruit(play, id_, free=free)
        case Deal.SAME_GEAR:
            copy_gear(play, buyer, id_, free=free)
    return joined.id if joined else NOBODY


def purchase(play: Play, warband: str, deal: Deal, id_: str, buyer: str = STASH) -> str:
    _named(play, warband, deal, id_, buyer)
    return _strike(play, warband, deal, id_, buyer, None, free=False)


def purchase_at_own_price(
    play: Play, warband: str, deal: Deal, id_: str, buyer: str = STASH
) -> str:
    if deal in (Deal.RECRUIT, Deal.SAME_GEAR):
        raise Refusal("That has no one price to change.")
    name, least = _named(play, warband, deal, id_, buyer)
    price = play.number(f"What does {name} cost, in gc?", 0, MOST_GOLD, suggested=least, by=warband)
    joined = _strike(play, warband, deal, id_, buyer, price, free=False)
    deed = f"bought {name}{whose(play, warband)} at a typed price of {price} gc."
    bend(play, warband, "A typed price", deed)
    return joined


def take_free(play: Play, warband: str, deal: Deal, id_: str, buyer: str = STASH) -> str:
    """It reads no treasury, so an organiser who plays can put a rival's roster right with it."""
    name, _ = _named(play, warband, deal, id_, buyer)
    joined = _strike(play, warband, deal, id_, buyer, None, free=True)
    bend(play, warband, "All is free", f"took {name}{whose(play, warband)} without paying.")
    return joined


_WARE = ("warband", "deal", "id_")
PURCHASE = command(purchase, about=Warband, private=is_private, occasion=_WARE)
AT_OWN_PRICE = command(purchase_at_own_price, about=Warband, private=is_private)
TAKE_FREE = command(take_free, about=Warband)


def deal_call(warband: str, deal: Deal, id_: str, buyer: str = STASH, *, free: bool) -> Call[str]:
    return (TAKE_FREE if free else PURCHASE)(warband, deal, id_, buyer)


@page(about=Warband, private=is_private)
def searchers_menu(look: Look, warband: str, deal: Deal, id_: str, buyer: str = STASH) -> Menu:
    """With nobody free to search, buying outright gives the refusal and its override."""
    state, (name, _) = look.state, _named(look.state, warband, deal, id_, buyer)
    heroes = (hero for hero in heroes_of(state, warband) if can_search(state, hero))
    offers, brace = [], deal is Deal.BRACE
    for hero in sorted(heroes, key=lambda hero: hero.id != buyer):
        if deal is Deal.HIRELING:
            call, odds = SEARCH_FOR_CHARACTER(hero.id, id_), character_odds(state, hero)
        else:
            call = SEARCH_FOR_ITEM(hero.id, id_, brace)
            odds = search_odds(state, hero, quote(state, warband, id_, brace=brace))
        detail = " · ".join(filter(None, (hero.type_name, f"{odds:.0%} to find it")))
        offers.append(Offer(hero.name, call, detail, warrior_icon(state, hero)))
    if offers:
        return Menu(title=f"Who looks for {name}?", offers=tuple(offers))
    note = "A hero who did not go out of action has one search after each battle."
    outright = Offer("Take it without a search", PURCHASE(warband, deal, id_, buyer), danger=True)
    return Menu(title=f"Nobody can look for {name} now", note=note, offers=(outright,))
