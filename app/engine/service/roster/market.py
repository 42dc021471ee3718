"""The market's page: who can be hired and what can be bought, in words."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.content.lists import Hireling, Rank, WarriorType
from app.engine.content.modifiers import RollKind
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.service.aftermath.commands import is_private
from app.engine.service.offers import Address, Call, Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.custom import custom_item_form, custom_warrior_form, names_form
from app.engine.service.roster.icons import gear_icon, type_icon
from app.engine.service.roster.kept import kept
from app.engine.service.roster.lists import lists_page
from app.engine.service.roster.screenfuls import ON_A_PHONE, turns
from app.engine.service.roster.trading import (
    AT_OWN_PRICE,
    Deal,
    deal_call,
    free_for,
    searchers_menu,
)
from app.engine.service.roster.trust import handover, keeps, own_warrior, sees_gold
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.experience import without_experience
from app.engine.warbands.gear import item_text, make_gear, owned
from app.engine.warbands.hirelings import (
    fee_in_words,
    fee_of,
    hirelings_for,
    party_of,
    upkeep_in_words,
)
from app.engine.warbands.hiring import leader_barred
from app.engine.warbands.ledger import gold
from app.engine.warbands.legality import type_limit
from app.engine.warbands.prices import Quote, offers
from app.engine.warbands.profiles import flags_of, list_of, save_of
from app.engine.warbands.records import STASH, Departed, Market, Warband, Warrior
from app.engine.warbands.rollers import not_counted_words
from app.engine.warbands.roster import count_of, market_of, warriors_of
from app.engine.warbands.searches import not_counted_for
from app.engine.warbands.trade import mutations_closed
from app.engine.wording import counted


class Aisle(StrEnum):
    RECRUITS = "recruits"
    GEAR = "gear"


class MarketRow(Value, frozen=True, kw_only=True):
    name: str
    icon: str
    price: str = ""
    detail: str = ""
    trouble: str = ""
    """Shown in red in place of the detail."""
    help: str = ""
    take: Offer
    own_price: Offer | None = None
    about: Offer | None = None
    """On a phone, which has no tooltip and no right click."""

    @property
    def words(self) -> str:
        return self.trouble or self.detail


class MarketShelf(Value, frozen=True):
    title: str
    wares: tuple[MarketRow, ...]


class MarketPage(Page, frozen=True, kw_only=True):
    """With no shelves, its note says why, and its offers may lead to a seat that can trade."""

    warband: str
    aisle: Aisle
    words: str
    purse: str = ""
    terms: str = ""
    not_counted: str = ""
    free: bool = False
    switch: Offer | None = None
    """Between paying and taking things free."""
    aisles: tuple[Offer, ...] = ()
    buyer: str = STASH
    buyers: tuple[Option, ...] = ()
    """For a phone, which has no cards beside the market."""
    shelves: tuple[MarketShelf, ...] = ()
    turns: tuple[Offer, ...] = ()
    """To the wares before and after a phone's screenful."""

    @property
    def caution(self) -> str:
        """Only for taking things free where paying is the rule."""
        return "All is free, and the chronicle says so." if self.free and self.switch else ""

    @property
    def aisle_shown(self) -> int:
        return list(Aisle).index(self.aisle)


def _stocked(*shelves: tuple[str, Iterable[MarketRow]]) -> tuple[MarketShelf, ...]:
    return tuple(MarketShelf(title, wares) for title, each in shelves if (wares := tuple(each)))


def _short(cost: int, purse: int | None) -> str:
    return f"{cost - purse} gc short" if purse is not None and cost > max(purse, 0) else ""


def _own_price(warband: str, deal: Deal, id_: str, buyer: str, *, free: bool) -> Offer | None:
    return None if free else Offer("At another price…", AT_OWN_PRICE(warband, deal, id_, buyer))


def _about(kind: WarriorType) -> str:
    lists = f"Skills: {', '.join(kind.skill_lists)}." if kind.skill_lists else ""
    flags = ", ".join(flag.replace("-", " ") for flag in kind.flags).capitalize()
    lines = [kind.profile.labelled, lists, flags, *kind.reminders]
    return "\n".join(filter(None, lines))


def _recruits(state: State, warband: str, purse: int | None) -> tuple[MarketShelf, ...]:
    rules = list_of(state, warband)
    if rules is None:
        return ()
    barred = "" if purse is None else leader_barred(state, state.get(Warband, warband), rules)
    own = (
        _recruit(state, warband, kind, purse, barred if kind.id == rules.leader else None)
        for kind in rules.types.values()
        if (purse is None or Flag.NOT_HIRED not in kind.flags)
        and (not kind.needs or owned(state, warband, kind.needs))
    )
    hirelings = hirelings_for(state, warband)
    swords, famous = (
        [_hireling(state, warband, h, purse) for h in hirelings if h.rank is rank]
        for rank in (Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA)
    )
    return _stocked(("Hire", own), ("Hired Swords", swords), ("Dramatis Personae", famous))


def _recruit(
    state: State, warband: str, kind: WarriorType, purse: int | None, barred: str | None
) -> MarketRow:
    """`barred` is None for all but the leader's type."""
    limit, leader, free = type_limit(state, warband, kind), barred is not None, purse is None
    left = None if limit is None else limit - count_of(state, warband, kind.id)
    rank = "Leader" if leader else "Hero" if kind.rank is Rank.HERO else "New group"
    room = "any number" if left is None else f"{counted(left, 'place')} left"
    full = "No place left" if left is not None and left < 1 else ""
    return MarketRow(
        name=kind.name,
        icon=type_icon(kind, leader=leader),
        price=f"{kind.cost} gc",
        detail=f"{rank} · {room}",
        trouble=(barred or "").rstrip(".") or full or _short(kind.cost, purse),
        help=_about(kind),
        take=Offer("Hire", deal_call(warband, Deal.WARRIOR, kind.id, free=free)),
        own_price=_own_price(warband, Deal.WARRIOR, kind.id, NOBODY, free=free),
    )


def _hireling(state: State, warband: str, kind: Hireling, purse: int | None) -> MarketRow:
    here = any(w.is_hireling for w in state.where(Warrior, warband=warband, type_id=kind.id))
    hidden = kind.rank is Rank.DRAMATIS_PERSONA and not market_of(state, warband).has_found(kind.id)
    party, free = party_of(state, kind), purse is None
    fee, upkeep = fee_of(state, kind, warband), upkeep_in_words(state, kind).removesuffix(" gc")
    terms = f"Upkeep {upkeep} · rating {kind.rating}"
    take = Offer("Hire", deal_call(warband, Deal.HIRELING, kind.id, free=free))
    return MarketRow(
        name=kind.name,
        icon=type_icon(kind),
        price=fee_in_words(state, kind, warband),
        detail=f"With {party[1].name}" if kind.partner and party[1:] else terms,
        trouble="Already hired" if here else _short(fee, purse),
        help=_about(kind),
        take=Offer("Find", searchers_menu(warband, Deal.HIRELING, kind.id))
        if hidden and not free
        else take,
        own_price=_own_price(warband, Deal.HIRELING, kind.id, NOBODY, free=free),
    )


def _gear(
    state: State, warband: str, buyer: Warrior | None, purse: int | None
) -> tuple[MarketShelf, ...]:
    basis = (
        ("quotes", state.get(Warband, warband).but(stash=()), market_of(state, warband)),
        frozenset(warrior.type_id for warrior in state.where(Warrior, warband=warband)),
        buyer and buyer.but(gear=tuple(g for g in buyer.gear if g.fixed or g.heirloom)),
        buyer and flags_of(state, buyer),
    )
    mutable = buyer is not None and (purse is None or not mutations_closed(state, buyer))
    listed, mutations, others = list[MarketRow](), list[MarketRow](), list[MarketRow]()
    for offer in kept(state, basis, lambda: offers(state, warband, buyer)):
        if offer.item.kind is not ItemKind.MUTATION:
            (listed if offer.listed else others).append(_item(state, warband, offer, buyer, purse))
        elif mutable:
            mutations.append(_item(state, warband, offer, buyer, purse))
    return _stocked(
        ("Mutations", mutations),
        (f"For {buyer.name if buyer else 'the stash'}", listed or others),
        ("The open market", others if listed else ()),
    )


def _item(
    state: State, warband: str, offer: Quote, buyer: Warrior | None, purse: int | None
) -> MarketRow:
    item, models, detail = offer.item, buyer.count if buyer else 1, ""
    if buyer and (item.save or item.save_bonus):
        now = save_of(state, buyer)
        then = save_of(state, buyer.but(gear=(*buyer.gear, make_gear(state, item.id))))
        if then != now:
            detail = f"Save {now}+ becomes {then}+" if now else f"Gives a {then}+ save"
    trouble = _short(offer.least * models, purse)
    return _row(
        warband, buyer.id if buyer else STASH, offer, models, detail, trouble, purse is None
    )


@lru_cache(maxsize=4096)
def _row(
    warband: str, buyer: str, offer: Quote, models: int, detail: str, trouble: str, free: bool
) -> MarketRow:
    item, text, rare = offer.item, item_text(offer.item), offer.needs_search and not free
    detail = detail or (text if len(text) < 52 else text.partition(". ")[0]).rstrip(".")
    each = f" ×{models}" if models > 1 and not item.is_upgrade else ""
    deal = Deal.BRACE if offer.brace else Deal.ITEM
    take = Offer("Add" if free else "Buy", deal_call(warband, deal, item.id, buyer, free=free))
    return MarketRow(
        name=offer.name,
        icon=gear_icon(item),
        price=f"{offer.price}{' gc' * offer.price.isdigit()}{each}",
        detail=f"Rare {offer.rarity} · roll to find it" if rare else detail,
        trouble=trouble,
        help=f"{text} Rare {offer.rarity}." if offer.rarity else text,
        take=Offer("Find", searchers_menu(warband, deal, item.id, buyer)) if rare else take,
        own_price=_own_price(warband, deal, item.id, buyer, free=free),
    )


def _your_own(
    look: Look, band: Warband, buyer: str, aisles: Sequence[Aisle], *, free: bool
) -> tuple[MarketShelf, ...]:
    ways: list[tuple[str, str, str, Address[Page]]] = []
    if Aisle.RECRUITS in aisles:
        ways += [
            ("A list of names", "scroll-unfurled", "Type or paste them", names_form(band.id, free)),
            ("Custom warrior", "hood", "Any profile and fee", custom_warrior_form(band.id)),
        ]
        if not band.list_id:
            ways.append(
                ("A warband list", "flying-flag", "For hiring and rules", lists_page(band.id))
            )
    if Aisle.GEAR in aisles:
        ways.append(
            ("Custom item", "anvil", "Any rules and price", custom_item_form(band.id, buyer))
        )
    wares = (
        MarketRow(name=name, icon=icon, detail=detail, take=Offer("Add", to))
        for name, icon, detail, to in ways
        if look.may(to)
    )
    return _stocked(("Your own", wares))


def _matching(shelves: Sequence[MarketShelf], search: str) -> tuple[MarketShelf, ...]:
    """The wares whose names, or failing that whose rules, hold every word."""
    words = search.casefold().split()

    def holds(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    def those(*, in_rules: bool) -> tuple[MarketShelf, ...]:
        found = (
            (shelf.title, [w for w in shelf.wares if holds(f"{w.name} {w.help * in_rules}")])
            for shelf in shelves
        )
        return _stocked(*found)

    return those(in_rules=False) or those(in_rules=True)


def _for_sale(
    state: State, warband: str, buyer: Warrior | None, purse: int | None, aisles: Sequence[Aisle]
) -> tuple[MarketShelf, ...]:
    warriors = state.where(Warrior, warband=warband)
    basis = state.get(Warband, warband), market_of(state, warband), purse
    shelves: tuple[MarketShelf, ...] = ()
    if Aisle.GEAR in aisles:
        types = frozenset(warrior.type_id for warrior in warriors)
        shelves += kept(
            state, ("gear", basis, buyer, types), lambda: _gear(state, warband, buyer, purse)
        )
    if Aisle.RECRUITS in aisles:
        ranks = tuple((w.type_id, w.rank, w.count, w.gear) for w in warriors)
        lost = len(state.where(Departed, warband=warband))
        shelves += kept(
            state, ("recruits", basis, ranks, lost), lambda: _recruits(state, warband, purse)
        )
    return shelves


def _screenful(shelves: Sequence[MarketShelf], skip: int) -> tuple[MarketShelf, ...]:
    every = [(shelf.title, ware) for shelf in shelves for ware in shelf.wares]
    rows = groupby(every[max(skip, 0) :][:ON_A_PHONE], lambda row: row[0])
    return _stocked(*((title, [_with_about(ware) for _, ware in own]) for title, own in rows))


def _with_about(ware: MarketRow) -> MarketRow:
    call = ware.own_price.to if ware.own_price else None
    if not isinstance(call, Call):
        return ware
    return ware.but(about=Offer(ware.name, Address(ware_menu.name, call.args)))


@page(about=Warband, private=is_private)
def ware_menu(look: Look, warband: str, deal: Deal, id_: str, buyer: str = STASH) -> Menu:
    """One ware's rules, and each way to have it."""
    state, own_price = look.state, AT_OWN_PRICE(warband, deal, id_, buyer)
    warrior = own_warrior(state, warband, buyer) if buyer else None
    for shelf in _for_sale(state, warband, warrior, gold(state, warband), list(Aisle)):
        for ware in shelf.wares:
            if ware.own_price and ware.own_price.to == own_price:
                take = Offer(
                    f"{ware.take.label}: {ware.price}", ware.take.to, ware.words, ware.icon
                )
                return Menu(title=ware.name, note=ware.help, offers=(take, ware.own_price))
    raise Refusal("The market no longer has that.")


def _not_counted(state: State, band: Warband) -> str:
    basis = "trade", band, *map(without_experience, state.where(Warrior, warband=band.id))
    found = kept(state, basis, lambda: not_counted_for(state, band.id, RollKind.TRADE))
    return not_counted_words(found)


@page(about=Warband, anyone=True)
def market_page(
    look: Look,
    warband: str,
    buyer: str = STASH,
    aisle: Aisle = Aisle.RECRUITS,
    words: str = "",
    free: bool | None = None,
    skip: int = 0,
) -> MarketPage:
    """Words search both aisles. With no `buyer`, gear goes to the stash."""
    state, band, sighted = look.state, look.state.get(Warband, warband), sees_gold(look, warband)
    shown = MarketPage(title="Market", lane=band.lane, warband=warband, aisle=aisle, words=words)
    if not keeps(look, warband):
        note = f"Only the player of {band.name}, or the organiser, trades here."
        return shown.but(note=note, offers=look.offers([handover("Open the market", warband)]))
    warrior = next(iter(state.where(Warrior, warband=warband, id=buyer)), None)
    buyer = warrior.id if warrior else STASH
    here = market_page(warband, buyer, aisle, "", free)
    free = free_for(look, warband, free)
    if band.list_id:
        label = (
            "Copying from paper: all is free" if sighted else "Put the roster right: all is free"
        )
        detail = "Nothing is paid, found or rolled. The chronicle says so."
        shown = shown.but(free=free, switch=Offer(label, here.given(free=not free), detail))
    if not (sighted or free):
        note = "In this campaign, only a warband's own player sees its gold."
        uncover = handover("Show the treasury and market", warband)
        return shown.but(note=note, offers=look.offers([uncover]))
    if not sighted:
        state = state.having([Market(id=warband)])
    market, aisles = market_of(state, warband), list(Aisle) if words.strip() else [aisle]
    shelves = _for_sale(state, warband, warrior, None if free else gold(state, warband), aisles)
    own = _your_own(look, band, buyer, aisles, free=free)
    shelves = _matching((*shelves, *own), words) if words.strip() else (*shelves, *own)
    if not shelves:
        shown, shelves = shown.but(note=f"Nothing here matches “{words.strip()[:40]}”."), own
    if not look.shared:
        count = sum(len(shelf.wares) for shelf in shelves)
        shelves = _screenful(shelves, skip)
        buyers = [Option(each.id, each.name) for each in warriors_of(state, warband)]
        shown = shown.but(
            buyers=(*buyers, Option(STASH, "The stash")) if Aisle.GEAR in aisles else (),
            turns=turns(here.given(words=words), skip, count),
        )
    pool = f"Veteran pool: {market.veteran_xp} XP" if market.veteran_xp else ""
    return shown.but(
        purse=f"{gold(state, warband)} gc to spend" if band.list_id and sighted else "",
        terms=market.closed or market.hiring_closed or pool,
        not_counted=_not_counted(state, band),
        free=free,
        aisles=tuple(Offer(each.capitalize(), here.given(aisle=each)) for each in Aisle),
        buyer=buyer,
        shelves=shelves,
    )
