"""A file's equipment, turned into gear."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import Listing, WarbandList
from app.engine.exchange.rosters.draft import Carried, Draft
from app.engine.exchange.rosters.limits import MOST_NAMES
from app.engine.exchange.rosters.matching import Glossary, Kind, Match, Matcher
from app.engine.state import State
from app.engine.warbands.gear import make_gear
from app.engine.warbands.records import Gear

BRACE = re.compile(
    r"^(?:an? )?(?:brace|pair|paire) (?:of |de )?| ?\((?:brace|pair)\)$| brace$", re.I
)
FREE = re.compile(r"^(?:free|first) | ?\((?:1st )?free\)$| free$| gratuite?$", re.I)
_MOST_CARRIED = 9
_REMARK = re.compile(r"(.+?) ?[(\[](.+)[)\]]")
JOINED = re.compile(r" (?:and|with|et) | ?[&+/] ?", re.I)


class Armoury:
    def __init__(
        self, state: State, rules: WarbandList | None, matcher: Matcher, draft: Draft, french: bool
    ) -> None:
        self._state, self._matcher = state, matcher
        self._items = ITEMS.read(state).by_id
        lists = rules.listings.values() if rules else ()
        self._listed: dict[str, Listing] = {i: ln for lines in lists for i, ln in lines.items()}
        # Its own list comes first, so that "Javelins" are the kind that this warband buys.
        items = sorted(self._items.values(), key=lambda item: item.id not in self._listed)
        names = [(item.id, item.name) for item in items]
        own = [(i, ln.name) for lines in lists for i, ln in lines.items() if ln.name]
        own = [(i, name) for i, name in own if i in self._items]
        plain = [(i, name) for i, name in names if i in self._listed and not self._listed[i].name]
        # What the list calls one item may be the usual name of another, and then the list wins.
        names = list(dict.fromkeys([*plain, *own, *names]))
        names += [(i, re.sub(r"\(.*\)", "", name)) for i, name in names if i in self._listed]
        self.may_be_french = False
        """It has a "Lance" and no mount, and nothing else tells its language."""
        self._glossary = self._in_its_language(names, draft, french)
        self._upgrades = {f"{i.adjective} ".casefold(): i for i in items if i.is_upgrade}

    def _in_its_language(self, names: list[tuple[str, str]], draft: Draft, told: bool) -> Glossary:
        """A French "Lance" is a spear, so the file's other gear has to tell which is meant."""
        english, french = Glossary(names, "items"), Glossary(names, "items", first="french-items")
        lines = (*draft.stash, *(line for warrior in draft.warriors for line in warrior.gear))
        written = list(dict.fromkeys(FREE.sub("", line.name) for line in lines))[:MOST_NAMES]
        readings = [(english.exact(name), french.exact(name)) for name in written]
        if any(in_french and not in_english for in_english, in_french in readings):
            return french
        mounted = any(self._items[id_].kind is ItemKind.MOUNT for id_, _ in readings if id_)
        self.may_be_french = not mounted and any(one != other for one, other in readings)
        return french if told else english

    def mutation(self, name: str) -> Gear | None:
        """Some formats list mutations among the special rules."""
        item = self.item(name)
        return make_gear(self._state, item.id) if item and item.kind is ItemKind.MUTATION else None

    def item(self, name: str) -> Item | None:
        return self._items.get(self._glossary.exact(name))

    def gear(self, lines: Iterable[Carried], heads: int = 1) -> list[Gear]:
        """What each of a group's `heads` models has."""
        pieces: list[Gear] = []
        for line in (part for whole in lines for part in self._parted(whole)):
            piece, each = self._piece(line, heads)
            pieces += [piece] * (each * line.number)
        return pieces

    def priced(self, lines: Sequence[Carried]) -> list[Carried]:
        """A warrior's lines, where "Sword (10)" shows that its brackets hold prices."""

        lines = list(map(self._without_figure, lines))

        def is_price(line: Carried) -> bool:
            item = self.item(line.name)
            return item is not None and 2 < line.number == self._price(item, None)

        prices = any(
            is_price(line) or line.number > _MOST_CARRIED for line in lines if line.bracketed
        )
        return [Carried(ln.name, 1, ln.number) if prices and ln.bracketed else ln for ln in lines]

    def _without_figure(self, line: Carried) -> Carried:
        """In "Sword 10" the figure is a price, and in "Sword 2" a number."""
        name, _, figure = line.name.rpartition(" ")
        if not figure.isdecimal() or len(figure) > 4 or not (item := self.item(name)):
            return line
        if int(figure) > _MOST_CARRIED or int(figure) == self._price(item, None) or line.number > 1:
            return replace(line, name=name, paid=int(figure))
        return replace(line, name=name, number=int(figure))

    def _parted(self, line: Carried) -> Iterator[Carried]:
        """While "Sword and Shield" is two things, "Rope and Hook" is one."""
        names = JOINED.split(line.name)
        if (
            names[1:]
            and not self._glossary.exact(line.name)
            and all(map(self._glossary.exact, names))
        ):
            yield from (replace(line, name=name, paid=None) for name in names)
        else:
            yield line

    def _piece(self, line: Carried, heads: int) -> tuple[Gear, int]:
        """One piece, and how many of it the name stands for."""
        name, each, note, upgrade = line.name, 1, "", None
        if not self._glossary.exact(name):
            name = FREE.sub("", name)
            name, braces = BRACE.subn("", name)
            each = 2 if braces else 1
        if not self._glossary.exact(name):
            if (remark := _REMARK.fullmatch(name)) and self._glossary.exact(remark[1]):
                name, note = remark[1], remark[2]
            for words, item in self._upgrades.items():
                if name.casefold().startswith(words) and self._is_melee(name[len(words) :]):
                    name, upgrade = name[len(words) :], item
                elif f"{note.casefold().removesuffix(' weapon')} " == words and self._is_melee(
                    name
                ):
                    note, upgrade = "", item
        fitted = [self.item(each) for each in line.upgrades]
        upgrade = next((item for item in fitted if item and item.is_upgrade), upgrade)
        reworded = name != line.name and self._glossary.exact(name)
        id_ = reworded or self._matcher.find(Kind.ITEM, line.name, self._glossary)
        if not id_:
            return Gear(name=line.name, paid=line.paid or 0), 1
        item = self._items[id_]
        each = 1 if "pair" in item.tags else each
        piece = make_gear(self._state, id_, upgrades=[upgrade.id] if upgrade else ())
        if listing := self._listed.get(id_):
            piece = piece.but(name=listing.name) if listing.name and not upgrade else piece
        self._matcher.note(Match(Kind.ITEM, line.name, id_, piece.name))
        usual = self._price(item, upgrade)
        paid = usual if line.paid is None else line.paid // each
        # People write the sum for all the pieces, or for the whole group, as often as for one.
        if usual and paid in (usual * heads, usual * line.number, usual * heads * line.number):
            paid = usual
        return piece.but(paid=paid, note=note, heirloom=line.heirloom), each

    def _is_melee(self, name: str) -> bool:
        item = self.item(name)
        return item is not None and item.kind is ItemKind.MELEE and not item.is_upgrade

    def _price(self, item: Item, upgrade: Item | None) -> int:
        listing = self._listed.get(item.id)
        price = listing.price if listing else item.price
        price = price if isinstance(price, int) else 0
        if upgrade is None:
            return price
        return price * upgrade.times + (upgrade.price if isinstance(upgrade.price, int) else 0)
