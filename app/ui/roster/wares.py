"""The market's rows: who can be hired and what can be bought, in words."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.content.library import RuleCopy
from app.engine.content.lists import Hireling, Rank, WarriorType
from app.engine.state import State
from app.engine.warbands.gear import item_text, make_gear, owned
from app.engine.warbands.hirelings import hirelings_for, party_of
from app.engine.warbands.hiring import leader_barred
from app.engine.warbands.ledger import gold
from app.engine.warbands.legality import type_limit
from app.engine.warbands.prices import Quote, offers
from app.engine.warbands.profiles import flags_of, list_of, save_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import count_of, market_of
from app.engine.warbands.trade import mutations_closed
from app.engine.wording import counted
from app.ui.roster.pictures import face_of, gear_icon


class Deal(Enum):
    HEADING = auto()
    HIRE = auto()
    HIRELING = auto()
    BUY = auto()
    PASTE = auto()
    CHOOSE_LIST = auto()
    CUSTOM_WARRIOR = auto()
    CUSTOM_ITEM = auto()


@dataclass(frozen=True)
class Ware:
    deal: Deal
    name: str
    id: str = ""
    brace: bool = False
    icon: str = ""
    price: str = ""
    least: int = 0
    """The lowest price for one model."""
    detail: str = ""
    trouble: str = ""
    """Shown in red in place of the detail."""
    help: str = ""
    verb: str = ""
    rare: bool = False

    @property
    def words(self) -> str:
        return self.trouble or self.detail


_PASTE = Ware(
    Deal.PASTE, "A list of names", icon="scroll-unfurled", detail="Type or paste them", verb="Add"
)
_CHOOSE = Ware(
    Deal.CHOOSE_LIST,
    "A warband list",
    icon="flying-flag",
    detail="For hiring and rules",
    verb="Pick",
)
_WARRIOR = Ware(
    Deal.CUSTOM_WARRIOR, "Custom warrior", icon="hood", detail="Any profile and fee", verb="Add"
)
_ITEM = Ware(
    Deal.CUSTOM_ITEM, "Custom item", icon="anvil", detail="Any rules and price", verb="Add"
)


def _section(title: str, wares: list[Ware]) -> list[Ware]:
    return [Ware(Deal.HEADING, title), *wares] if wares else []


def _short(cost: int, purse: int | None) -> str:
    return f"{cost - purse} gc short" if purse is not None and cost > max(purse, 0) else ""


def recruits(state: State, warband: str, *, free: bool) -> list[Ware]:
    rules, purse = list_of(state, warband), None if free else gold(state, warband)
    if rules is None:
        return _section("Add warriors", [_PASTE, _WARRIOR, _CHOOSE])
    own = [
        _recruit(state, warband, kind, purse, leader=kind.id == rules.leader)
        for kind in rules.types.values()
        if (free or Flag.NOT_HIRED not in kind.flags)
        and (not kind.needs or owned(state, warband, kind.needs))
    ]
    if barred := not free and leader_barred(state, state.get(Warband, warband), rules):
        own = [replace(w, trouble=barred.rstrip(".")) if w.id == rules.leader else w for w in own]
    hirelings = hirelings_for(state, warband)
    swords, famous = (
        [_hireling(state, warband, h, purse) for h in hirelings if h.rank is rank]
        for rank in (Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA)
    )
    return [
        *_section("Hire", own),
        *_section("Hired Swords", swords),
        *_section("Dramatis Personae", famous),
        *_section("Your own", [_WARRIOR, _PASTE]),
    ]


def _about(kind: WarriorType) -> str:
    lists = f"Skills: {', '.join(kind.skill_lists)}." if kind.skill_lists else ""
    flags = ", ".join(flag.replace("-", " ") for flag in kind.flags).capitalize()
    lines = [f"M WS BS S T W I A Ld: {kind.profile}", lists, flags, *kind.reminders]
    return "\n".join(filter(None, lines))


def _recruit(
    state: State, warband: str, kind: WarriorType, purse: int | None, *, leader: bool
) -> Ware:
    limit = type_limit(state, warband, kind)
    left = None if limit is None else limit - count_of(state, warband, kind.id)
    rank = "Leader" if leader else "Hero" if kind.rank is Rank.HERO else "New group"
    room = "any number" if left is None else f"{counted(left, 'place')} left"
    return Ware(
        Deal.HIRE,
        kind.name,
        kind.id,
        icon=face_of(kind, leader=leader),
        price=f"{kind.cost} gc",
        least=kind.cost,
        detail=f"{rank} · {room}",
        trouble="No place left" if left is not None and left < 1 else _short(kind.cost, purse),
        help=_about(kind),
        verb="Hire",
    )


def _hireling(state: State, warband: str, kind: Hireling, purse: int | None) -> Ware:
    here = any(w.is_hireling for w in state.where(Warrior, warband=warband, type_id=kind.id))
    hidden = kind.rank is Rank.DRAMATIS_PERSONA and not market_of(state, warband).has_found(kind.id)
    rare = hidden and purse is not None
    party = party_of(state, kind)
    fee, terms = sum(one.cost for one in party), f"Upkeep {kind.upkeep} · rating {kind.rating}"
    return Ware(
        Deal.HIRELING,
        kind.name,
        kind.id,
        icon=face_of(kind),
        price=f"{fee} gc",
        least=fee,
        detail=f"With {party[1].name}" if party[1:] else terms,
        trouble="Already hired" if here else _short(fee, purse),
        help=_about(kind),
        verb="Find" if rare else "Hire",
        rare=rare,
    )


class Offers:
    """A buyer's offers, worked out again only when something that they rest on has changed."""

    def __init__(self) -> None:
        self._basis: object = None
        self._quotes: list[Quote] = []

    def to(self, state: State, warband: str, buyer: Warrior | None) -> list[Quote]:
        basis = (
            state.all(RuleCopy),
            state.get(Warband, warband).but(stash=()),
            market_of(state, warband),
            {warrior.type_id for warrior in state.where(Warrior, warband=warband)},
            buyer and buyer.but(gear=tuple(gear for gear in buyer.gear if gear.fixed)),
            buyer and flags_of(state, buyer),
        )
        if basis != self._basis:
            self._basis, self._quotes = basis, offers(state, warband, buyer)
        return self._quotes


def gear(
    state: State, warband: str, buyer: Warrior | None, known: Offers, *, free: bool
) -> list[Ware]:
    purse = None if free else gold(state, warband)
    mutable = buyer is not None and (free or not mutations_closed(state, buyer))
    listed, mutations, others = list[Ware](), list[Ware](), list[Ware]()
    for offer in known.to(state, warband, buyer):
        if offer.item.kind is not ItemKind.MUTATION:
            (listed if offer.listed else others).append(_ware(state, offer, buyer, purse))
        elif mutable:
            mutations.append(_ware(state, offer, buyer, purse))
    name = buyer.name if buyer else "the stash"
    return [
        *_section("Mutations", mutations),
        *_section(f"For {name}", listed or others),
        *_section("The open market", others if listed else []),
        *_section("Your own", [_ITEM]),
    ]


def _ware(state: State, offer: Quote, buyer: Warrior | None, purse: int | None) -> Ware:
    item, models, detail = offer.item, buyer.count if buyer else 1, ""
    if buyer and (item.save or item.save_bonus):
        now = save_of(state, buyer)
        then = save_of(state, buyer.but(gear=(*buyer.gear, make_gear(state, item.id))))
        if then != now:
            detail = f"Save {now}+ becomes {then}+" if now else f"Gives a {then}+ save"
    return _row(offer, models, detail, _short(offer.least * models, purse), purse is None)


@lru_cache(maxsize=1024)
def _row(offer: Quote, models: int, detail: str, trouble: str, free: bool) -> Ware:
    item, text, rare = offer.item, item_text(offer.item), offer.needs_search and not free
    detail = detail or (text if len(text) < 52 else text.partition(". ")[0]).rstrip(".")
    each = f" ×{models}" if models > 1 and not item.is_upgrade else ""
    return Ware(
        Deal.BUY,
        offer.name,
        item.id,
        brace=offer.brace,
        icon=gear_icon(item),
        price=f"{offer.price}{' gc' * offer.price.isdigit()}{each}",
        least=offer.least,
        detail=f"Rare {offer.rarity} · roll to find it" if rare else detail,
        trouble=trouble,
        help=f"{text} Rare {offer.rarity}." if offer.rarity else text,
        verb="Find" if rare else "Add" if free else "Buy",
        rare=rare,
    )


def matching(wares: list[Ware], search: str) -> list[Ware]:
    """The rows whose names, or failing that whose rules, hold every word; under their headings."""
    words = search.casefold().split()
    for in_rules in (False, True):
        found: list[Ware] = []
        heading: list[Ware] = []
        for ware in wares:
            if ware.deal is Deal.HEADING:
                heading = [ware]
            elif all(word in f"{ware.name} {ware.help * in_rules}".casefold() for word in words):
                found += [*heading, ware]
                heading = []
        if found:
            return found
    return _section("Nothing by that name", [_WARRIOR, _ITEM])
