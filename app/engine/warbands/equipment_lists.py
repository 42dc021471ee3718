"""Who may use which item."""

from collections.abc import Callable

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import Listing, Rank, WarbandList
from app.engine.state import State
from app.engine.warbands.profiles import flags_of, list_of, skills_of, type_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import variant_of

_BANS: dict[Flag, tuple[Callable[[Item], bool], str]] = {
    Flag.NO_EQUIPMENT: (lambda _: True, "this type of warrior carries nothing"),
    Flag.NO_WEAPONS: (lambda item: item.is_weapon, "this type of warrior carries no weapons"),
    Flag.NO_MISSILE: (
        lambda item: item.kind is ItemKind.MISSILE,
        "this type of warrior uses no missiles",
    ),
    Flag.NO_ARMOUR: (
        lambda item: item.kind is ItemKind.ARMOUR,
        "this type of warrior wears no armour",
    ),
    Flag.NO_HEAVY_ARMOUR: (
        lambda item: "body" in item.tags and "light" not in item.tags,
        "it is too heavy for this type of warrior",
    ),
    Flag.NO_GUNS: (lambda item: "blackpowder" in item.tags, "this type of warrior uses no guns"),
    Flag.NO_MOUNT: (lambda item: item.kind is ItemKind.MOUNT, "this type of warrior never rides"),
    Flag.NO_POISON: (lambda item: "poison" in item.tags, "this type of warrior uses no poison"),
    Flag.ONE_ARMED: (lambda item: item.hands > 1, "it takes two arms"),
}


class Outfitter:
    """What one warrior may carry. It works out his lists once, for a whole market's questions."""

    def __init__(self, state: State, warrior: Warrior) -> None:
        self.warrior = warrior
        self.rules = list_of(state, warrior.warband)
        self.kind = type_of(state, warrior)
        self.flags = flags_of(state, warrior)
        self._skills = skills_of(state, warrior)
        self._items = ITEMS.read(state).by_id
        self.listings = self._own_listings(state)
        if self._has_settled():
            self.flags -= {Flag.NO_EQUIPMENT}

    def _own_listings(self, state: State) -> dict[str, Listing]:
        if self.rules is None:
            return {}
        names = [*self.warrior.equipment, *(n for s in self._skills for n in s.equipment)]
        names += [self.kind.mutations] if self.kind else []
        names += [name for skill in self._skills for name in skill.mutations]
        he_is = {self.warrior.type_id, "heroes" if self.warrior.rank is Rank.HERO else ""}
        variant = variant_of(state, self.warrior.warband) if self.warrior.equipment else None
        added = variant.equipment if variant else {}
        return {
            item: listing
            for name in names
            for item, listing in self.rules.listings.get(name, {}).items()
            if (not listing.only or not he_is.isdisjoint(listing.only))
            and (not listing.needs or self.warrior.carries(listing.needs))
        } | {item: Listing(price=price) for item, price in added.items()}

    def _has_settled(self) -> bool:
        """The Condemned may carry gear once no characteristic of his is dice."""
        own = self.warrior.profile
        if self.kind is None or own is None or not self.warrior.equipment:
            return False
        return "D" in str(self.kind.profile) and "D" not in str(own)

    def objection(self, item: Item) -> str:
        """Why he cannot use it, as the rest of a sentence; or ""."""
        if self.rules and is_barred(self.rules, item) and not self.warrior.is_hireling:
            return "the warband never uses it"
        if item.kind is ItemKind.MUTATION:
            free_to = item.id in self.listings or "mark" in item.tags or self.kind is None
            return "" if free_to else "this type of warrior cannot have it"
        return self._by_nature(item) or self._by_user(item) or self._by_list(item)

    def _by_nature(self, item: Item) -> str:
        bans = (_BANS[flag] for flag in _BANS if flag in self.flags)
        return next((why for applies, why in bans if applies(item)), "")

    def _by_user(self, item: Item) -> str:
        he_is = {*self.warrior.kinds, self.rules.id if self.rules else ""}
        if item.users and self.kind and he_is.isdisjoint(item.users):
            return "it is not for this type of warrior"
        return ""

    def _by_list(self, item: Item) -> str:
        if self.kind is None or item.id not in self._items:
            return ""
        if item.kind is ItemKind.MELEE and Flag.ANY_MELEE in self.flags:
            return ""
        if item.kind is ItemKind.MISSILE and Flag.ANY_MISSILE in self.flags:
            return ""
        if self.rules is None or self.warrior.is_hireling:
            return "a hireling takes no other gear"
        if item.id in self.listings or any(other in self.listings for other in item.counts_as):
            return ""
        bundles = (self._items[name].contains for name in self.listings if name in self._items)
        parts = "+".join(part for bundle in bundles for part in bundle).replace("/", "+")
        if item.id in parts.split("+") or item.is_upgrade or "barding" in item.tags:
            return ""
        if item.kind in (ItemKind.MISC, ItemKind.MOUNT) and not item.contains:
            anyone = self.warrior.rank is Rank.HERO or "henchmen" in item.tags
            return "" if anyone else "only heroes carry such things"
        listed = any(item.id in lines for lines in self.rules.listings.values())
        if self.rules.id in item.warbands and not listed:
            return ""
        return "it is not on this warrior's equipment list"

    def lacks(self, item: Item) -> list[str]:
        """The items or skills that it needs and he has not got."""
        warrior = self.warrior
        return [n for n in item.needs if not warrior.carries(n) and not warrior.has_skill(n)]


def is_barred(rules: WarbandList, item: Item) -> bool:
    return not {item.id, *item.tags}.isdisjoint(rules.barred)
