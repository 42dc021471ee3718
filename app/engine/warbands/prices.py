"""What things cost one warband, how rare they are for it, and what they sell for."""

from dataclasses import dataclass

from app.engine.content.items import ITEMS, Item, ItemKind, Price
from app.engine.content.lists import Hireling, Listing, MarketTerms, Rank, Variant, WarbandList
from app.engine.dice.expressions import parse_dice
from app.engine.state import State
from app.engine.warbands.equipment_lists import Outfitter, is_barred
from app.engine.warbands.gear import brace_name, item_named
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.profiles import has_lost_heirloom, item_of, items_of, list_of
from app.engine.warbands.records import Gear, Warband, Warrior
from app.engine.warbands.roster import count_of, hired_types, market_of, variant_of


@dataclass(frozen=True)
class Quote:
    item: Item
    name: str
    price: str
    """For one model: a number or dice. For an upgrade without its weapon, "×4" or "+20"."""
    rarity: int
    """0 is common."""
    search_bonus: int
    needs_search: bool
    listed: bool
    """Whether it is on the equipment list."""
    barred: str
    """Why this warband cannot buy it, or ""."""
    brace: bool = False
    upgrade: str = ""

    @property
    def least(self) -> int:
        """The lowest that the price can come to."""
        if self.item.is_upgrade:
            return 0
        dice = parse_dice(self.price)
        return dice.plus + dice.number * dice.times


class Stall:
    """The market as it stands for one warband, buying for one warrior or for the stash."""

    def __init__(self, state: State, warband: str, warrior: Warrior | None = None) -> None:
        self.state = state
        self.band = state.get(Warband, warband)
        self.rules = list_of(state, warband)
        self.warrior = warrior
        self.outfitter = Outfitter(state, warrior) if warrior else None
        self._settings = state.one(RosterSettings)
        self._market = market_of(state, warband)
        self._variant = variant_of(state, warband)
        self._hired = [kind for kind in hired_types(state, warband) if kind.market]
        cheapest = self.rules.cheapest if self.rules else {}
        self._own = self.outfitter.listings if self.outfitter else cheapest
        self._listings = cheapest | self._own

    def offers(self) -> list[Quote]:
        """Everything that the buyer could use: his list first, then the open market."""
        items = ITEMS.read(self.state).by_id
        quotes = []
        for item_id in dict.fromkeys([*(self._own if self.warrior else ()), *items]):
            item = items.get(item_id)
            if item is None or not self._suits(item):
                continue
            if not (single := self.quote(item_id)).barred:
                quotes.append(single)
                if item.brace_price is not None:
                    quotes.append(self.quote(item_id, brace=True))
        return quotes

    def _suits(self, item: Item) -> bool:
        if self.outfitter is None:
            return item.kind is not ItemKind.MUTATION and not item.contains
        if item.kind is ItemKind.MUTATION:
            return item.id in self._own and (
                item.adds_up or not self.outfitter.warrior.carries(item.id)
            )
        return not self.outfitter.objection(item)

    def weapons_for(self, upgrade: Item) -> list[Quote]:
        """The weapons in which an upgrade can be had."""
        return [
            self.quote(offer.item.id, upgrade=upgrade.id)
            for offer in self.offers()
            if offer.item.kind is ItemKind.MELEE
            and not offer.item.is_upgrade
            and offer.price.isdigit()
            and (not upgrade.fits or offer.item.id in upgrade.fits)
        ]

    def quote(self, item_id: str, *, brace: bool = False, upgrade: str = "") -> Quote:
        item = item_named(self.state, item_id)
        listing, terms = self._listing(item), self._terms(item)
        rarities = [t.rarity for t in terms if t.rarity is not None]
        rarity = min(
            rarities, default=item.brace_rarity if brace and item.brace_rarity else item.rarity
        )
        name = listing.name if listing and listing.name else item.name
        if item.is_upgrade:
            times, plus = self._surcharge(item)
            price = f"×{times}" if times > 1 else f"+{plus}"
        else:
            price = str(self._price(item, brace))
        search = bool(rarity) and not self._comes_without_search(item, listing)
        barred, bonus = self._barred(item), sum(t.search_bonus for t in terms)
        bonus += sum(bargain.rare_bonus for bargain in self._market.bargains)
        if rarity and any({item.id, *item.tags} & {*b.base_priced} for b in self._market.bargains):
            price = price if item.is_upgrade else str(parse_dice(price).plus)
        if upgrade:
            extra = self.quote(upgrade)
            times, plus = self._surcharge(extra.item)
            price = str(parse_dice(price).plus * times + plus)
            name = f"{extra.name.removesuffix(' Weapon').removesuffix(' Blade')} {name}"
            rarity, search = max(rarity, extra.rarity), search or extra.needs_search
            barred = barred or extra.barred
        name = brace_name(name) if brace else name
        agreed = next((find.price for find in self._market.found if find.name == name), None)
        return Quote(
            item=item,
            name=name,
            price=price if agreed is None else str(agreed),
            rarity=rarity,
            search_bonus=bonus,
            needs_search=search,
            listed=item.id in self._own,
            barred=barred,
            brace=brace,
            upgrade=upgrade,
        )

    def _listing(self, item: Item) -> Listing | None:
        listing = self._listings.get(item.id)
        return None if listing and listing.founding_only and self.band.battles else listing

    def _priced_by(self, item: Item) -> Listing | None:
        """After the founding, whatever the price chart has is bought at the chart's price."""
        listing = self._listing(item)
        if listing is None or not (self.band.battles and item.traded):
            return listing
        kept = (
            self._settings.list_prices
            or any(terms.list_price for terms in self._terms(item))
            or (listing.with_recruit and self._is_for_a_recruit)
        )
        return listing if kept else None

    @property
    def _is_for_a_recruit(self) -> bool:
        hero = self.warrior
        return bool(hero and hero.rank is Rank.HERO and hero.hired_after == self.band.battles)

    def _terms(self, item: Item) -> list[MarketTerms]:
        markets: list[Hireling | Variant | WarbandList | None]
        markets = [*self._hired, self._variant, self.rules]
        return [
            terms
            for source in markets
            if source
            for key in dict.fromkeys([item.id, *item.tags])
            if (terms := source.market.get(key))
            and (not terms.needs or count_of(self.state, self.band.id, terms.needs))
        ]

    def _surcharge(self, upgrade: Item) -> tuple[int, int]:
        listing = self._priced_by(upgrade)
        if listing:
            return listing.times, listing.price
        return upgrade.times, parse_dice(str(upgrade.price)).plus

    def _price(self, item: Item, brace: bool) -> Price:
        listing = self._priced_by(item)
        if brace and listing:
            return 2 * listing.price if listing.brace is None else listing.brace
        if brace:
            if item.brace_price is None:
                return 2 * parse_dice(str(item.price)).plus
            return item.brace_price
        special = next((t.price for t in self._terms(item) if t.price is not None), None)
        if special is not None and (self.band.battles or not listing):
            return special
        price = listing.price if listing else item.price
        if self.outfitter and isinstance(price, int):
            warrior, kind = self.outfitter.warrior, self.outfitter.kind
            if item.id == warrior.heirloom and has_lost_heirloom(warrior):
                return price * 3 // 2
            if "cheaper-by-xp" in item.tags:
                return max(price - warrior.xp, 0)
            mutated = any(i.kind is ItemKind.MUTATION for i in items_of(self.state, warrior))
            if item.kind is ItemKind.MUTATION and mutated and kind and kind.mutations:
                return 2 * price
        return price

    def _comes_without_search(self, item: Item, listing: Listing | None) -> bool:
        if self.rules is None or self._market.has_found(item.id):
            return True
        if listing is None:
            return False
        return not self.band.battles or (listing.with_recruit and self._is_for_a_recruit)

    def _barred(self, item: Item) -> str:
        own = item.id in self._listings or bool(self.rules and self.rules.id in item.warbands)
        if not self._settings.allows_item(item, listed=own):
            return f"The {item.name} is not allowed in this campaign."
        if self.rules is None:
            return "" if item.traded else f"The {item.name} is not for sale."
        if is_barred(self.rules, item):
            return f"{self.rules.name} never use the {item.name}."
        if "founding-only" in item.tags and self.band.battles:
            return f"The {item.name} can be had only when a warband is founded."
        if item.id in self._listings:
            return ""
        if item.warbands and self.rules.id not in item.warbands:
            return f"Nobody sells the {item.name} to {self.rules.name}."
        return "" if item.traded else f"The {item.name} is not for sale."


def quote(
    state: State,
    warband: str,
    item_id: str,
    warrior: Warrior | None = None,
    *,
    brace: bool = False,
    upgrade: str = "",
) -> Quote:
    return Stall(state, warband, warrior).quote(item_id, brace=brace, upgrade=upgrade)


def offers(state: State, warband: str, warrior: Warrior | None = None) -> list[Quote]:
    return Stall(state, warband, warrior).offers()


def is_rare(state: State, gear: Gear) -> bool:
    known = ITEMS.read(state).by_id
    return any(known[part].rarity for part in (gear.item, *gear.upgrades) if part in known)


def full_price(state: State, warband: str, gear: Gear) -> str:
    """What another like it would cost, as a number or dice."""
    known = ITEMS.read(state).by_id
    if gear.custom or gear.item not in known or known[gear.item].is_upgrade:
        return str(item_of(state, gear).price)
    upgrade = next((upgrade for upgrade in gear.upgrades if upgrade in known), "")
    return quote(state, warband, gear.item, upgrade=upgrade).price


def sale_price(state: State, warband: str, gear: Gear) -> int:
    """Half its price without the dice, rounded down; before the first battle, all that was paid."""
    if gear.worth is not None:
        return gear.worth
    if not state.get(Warband, warband).battles and (gear.paid or gear.fixed):
        return gear.paid
    return parse_dice(full_price(state, warband, gear)).plus // 2
