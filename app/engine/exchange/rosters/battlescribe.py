"""New Recruit and BattleScribe rosters. Names may be translated, so ids are tried first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior, Totals, Unread
from app.engine.exchange.rosters.limits import MOST_OF_AN_ITEM, MOST_XP, check_models
from app.engine.exchange.rosters.matching import same_name
from app.engine.exchange.rosters.phrases import at, folded_key, quoted
from app.engine.exchange.rosters.selections import Part, Selection, selections_of
from app.engine.warbands.paying import MOST_GOLD

_MORDHEIM = "9481a749-7900-614b-1695-bdc2899069c1"
_RANKS = {
    "71f7-5ee6-ab09-7fd9": Rank.HIRED_SWORD,
    "0aea-26b8-980b-28aa": Rank.DRAMATIS_PERSONA,
    "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94": Rank.HERO,
    "f9b08d8e-4922-78d5-78ad-2047bff52dc8": Rank.HENCHMAN,
}
_CONFIGURATION = "4852-c4cb-82b0-b7fa"
_MODEL_PROFILE = "e1beaa44"
_GEAR_PROFILES = ("9db87680", "c4b0233c", "94239014")
_CHARACTERISTIC_IDS = (
    *("2a0bcc4c", "d5aca8ba", "5b4d181b", "7f1f0a4d", "54f4796b"),
    *("3172c8dc", "a6fd52b0", "bf393c37", "e234eaea"),
)
_EXPERIENCE = ("640e-e79a-2fac-68bc", "d769-0d85-e810-df60")
_PROMOTED = ("0f2c78d6-", "534a-6ec6-5d82-da7f")

_LOSS = re.compile(r"[\-−] ?\d ?[^\W\d]{1,14}(?: skill)?", re.I)
_GRADE = re.compile(r" ?\((?:core|\d[a-c]?)\)$", re.I)
_MARKERS = re.compile(
    r"dummy.*|inheritance|spellcaster|prayeruser|notfirst.*"
    r"|(?:second|additional|subsequent)mutation.*"
)
"""Entries that only drive a catalogue's own logic. What they cost goes to the thing above."""
_GOLD = re.compile(
    r"or|gc|gold(?:crowns?|coins?)?|couronnes?(?:dor)?|treasury|unspentgold|variablegoldcost"
)
_SHARDS = re.compile(r".*(?:wyrdstone|malepierre|pierremagique).{0,8}|shards?|treasures?")


def read_battlescribe(roster: Part, source: str) -> Draft:
    _check_game(roster)
    forces = list(_forces(roster))
    chosen = [selection for force in forces for selection in selections_of(force)]
    warriors = [each for each in chosen if _is_warrior(each)]
    check_models(len(warriors))
    purse, options = _Purse(), []
    for selection in chosen:
        if _is_configuration(selection) and not _is_purse(selection):
            options += [each.name for each in selection.walk() if not each.children]
        elif not _is_warrior(selection) and selection.number:
            purse.take(selection)
    own = [force for force in forces if any(map(_is_own_warrior, selections_of(force)))] or forces
    lists = list(dict.fromkeys(force.name("catalogueName") for force in own))
    warnings = [f"The file holds several warbands ({', '.join(lists)}), read here as one."]
    warnings = warnings if len(lists) > 1 else []
    limit, spent = roster.gold("costLimits"), roster.gold()
    if purse.gold is None and limit and spent is not None and 0 < limit - spent <= MOST_GOLD:
        purse.gold = round(limit - spent)
        warnings.append(
            f"The file names no treasury, so the {purse.gold} gc left of its limit of "
            f"{limit:g} are taken as that."
        )
    rating = roster.rating()
    unread = [
        Unread("The roster", each.name, "None of it is taken.")
        for each in chosen
        if not each.number and each.children
    ]
    notes = [roster.text("customNotes"), f"Options: {', '.join(options)}" if options else ""]
    return Draft(
        source=source,
        name=roster.name("customName") or roster.name(),
        list_name=_GRADE.sub("", lists[0]) if lists else "",
        options=tuple(options),
        gold=purse.gold or 0,
        shards=purse.shards,
        stated=Totals(rating=round(rating or 0) or None, cost=round(spent or 0) or None),
        unread=tuple(unread),
        stash=tuple(purse.stash),
        warriors=tuple(warrior for each in warriors for warrior in _warriors(each)),
        notes=tuple(filter(None, notes)),
        warnings=tuple(warnings),
    )


def _check_game(roster: Part) -> None:
    game = roster.name("gameSystemName")
    if "mordheim" in game.casefold() or (not game and roster.text("gameSystemId") == _MORDHEIM):
        return
    if not game:
        raise FileError("It does not name Mordheim as its game, so it is another game's roster.")
    raise FileError(f"It is a roster for another game, {quoted(game)}, not for Mordheim.")


def _forces(part: Part) -> Iterator[Part]:
    for force in part.parts("forces"):
        yield force
        yield from _forces(force)


def _rank(selection: Selection) -> Rank | None:
    categories = [
        c for each in (selection, *_models(selection)) for c in each.part.parts("categories")
    ]
    ids = {category.text(key) for category in categories for key in ("entryId", "id")}
    by_name = (phrases.rank_named(category.name()) for category in categories)
    by_id = (rank for id_, rank in _RANKS.items() if id_ in ids)
    return next(by_id, None) or next(filter(None, by_name), None)


def _is_configuration(selection: Selection) -> bool:
    return any(
        category.text("entryId") == _CONFIGURATION or folded_key(category.name()) == "configuration"
        for category in selection.part.parts("categories")
    )


def _is_purse(selection: Selection) -> bool:
    keys = [folded_key(each.name) for each in selection.walk()]
    money = any(_GOLD.fullmatch(key) or _SHARDS.fullmatch(key) for key in keys)
    return money or words.heading_of(selection.name) == "gear"


def _is_warrior(selection: Selection) -> bool:
    if _is_configuration(selection) or not selection.number:
        return False
    own_profile = any(map(_is_model_profile, selection.profiles))
    rated = bool(selection.part.rating() and _GRADE.search(selection.name))
    return selection.kind in ("model", "unit") or own_profile or rated or bool(_rank(selection))


def _is_own_warrior(selection: Selection) -> bool:
    return _is_warrior(selection) and _rank(selection) in (Rank.HERO, Rank.HENCHMAN, None)


def _models(selection: Selection) -> list[Selection]:
    """The children of a unit that hold its head count."""
    children = selection.children if selection.kind == "unit" else ()
    # Some catalogues file them as upgrades of the unit.
    alike = (c for c in children if same_name(c.name, selection.name) or _has_own_profile(c))
    return [child for child in children if child.kind == "model"] or list(alike)


def _has_own_profile(selection: Selection) -> bool:
    rated = selection.part.rating() and not words.is_gear(selection.name)
    return bool(rated) and any(map(_is_model_profile, selection.profiles))


def _is_model_profile(profile: Part) -> bool:
    by_name = folded_key(profile.text("typeName")) in ("model", "figurine", "warrior", "unit")
    return by_name or profile.text("typeId").startswith(_MODEL_PROFILE)


def _figures(*selections: Selection) -> dict[str, str]:
    """The warrior's own characteristics, as against his race's maximums."""
    profiles = [p for each in selections for p in each.profiles if _is_model_profile(p)]
    own = [p for p in profiles if not re.search(r"\bmax(?:im\w+)?\b", p.name(), re.I)]
    named = [p for p in profiles if p.name() in {each.name for each in selections}]
    names = {name.casefold(): name for name in CHARACTERISTICS}
    names |= dict(zip(_CHARACTERISTIC_IDS, CHARACTERISTICS, strict=True))
    names |= {"cc": "WS", "ct": "BS", "f": "S", "e": "T", "pv": "W", "cd": "Ld"}
    figures = {}
    for each in (named or own)[0].parts("characteristics") if named or own else ():
        if name := names.get(each.text("typeId")[:8]) or names.get(folded_key(each.name())):
            figures[name] = each.text("$text") or each.text("value")
    # A cart has only Toughness and Wounds.
    filled_in = any(figure.strip("0") for figure in figures.values())
    return {name: figure or "-" for name, figure in figures.items() if filled_in}


def _is_gear(selection: Selection) -> bool:
    return bool(selection.part.gold()) or any(
        profile.text("typeId").startswith(_GEAR_PROFILES) for profile in selection.profiles
    )


def _is_heading(selection: Selection) -> bool:
    if not words.heading_of(selection.name) or _is_gear(selection):
        return False
    return bool(selection.children) or not (
        words.is_gear(selection.name) or words.is_ability(selection.name)
    )


def _is_part_of(selection: Selection) -> bool:
    """Whether it only changes the item above it, as gromril does."""
    item = words.item_called(selection.name)
    return bool(item.is_upgrade if item else _MARKERS.fullmatch(folded_key(selection.name)))


def _carried(selection: Selection, heads: int = 1, *, multiplied: bool = False) -> Carried:
    """What each of a group has. Its cost is always for all of them.

    Under "3 Swordsmen" its number is for all of them too. Beside them it is for each, unless its
    cost shows otherwise.
    """
    number, parts = selection.number, [c for c in selection.children if _is_part_of(c)]
    own = selection.part.gold() or 0
    item = words.item_called(selection.name)
    usual = item.price if item and isinstance(item.price, int) else 0
    priced_once = number and (
        own / number < usual * (heads + 1) / 2 if own else heads > 1 and bool(usual)
    )
    shared = number % heads == 0 and (multiplied or priced_once)
    each = number // heads if shared else number
    if each > MOST_OF_AN_ITEM:
        name = quoted(selection.name)
        raise FileError(f"There are over {MOST_OF_AN_ITEM} of {name}, which is the limit.")
    gold = own + sum(part.part.gold() or 0 for part in parts)
    pieces = number if priced_once or multiplied else each * heads
    upgrades = tuple(part.name for part in parts if words.is_gear(part.name))
    paid = max(0, round(gold / max(pieces, 1)))
    heirloom = any(folded_key(part.name) == "inheritance" for part in parts)
    return Carried(selection.name, each, paid, upgrades=upgrades, heirloom=heirloom)


@dataclass
class _Purse:
    gold: int | None = None
    shards: int = 0
    stash: list[Carried] = field(default_factory=list)

    def take(self, selection: Selection) -> None:
        key = folded_key(selection.name)
        if _GOLD.fullmatch(key) and not selection.children:
            self.gold = (self.gold or 0) + round(selection.part.gold() or selection.number)
        elif (
            _SHARDS.fullmatch(key) and not selection.children and not words.is_gear(selection.name)
        ):
            self.shards += selection.number
        elif _is_gear(selection) or (
            selection.name and not selection.children and not _is_heading(selection)
        ):
            self.stash.append(_carried(selection))
        for child in selection.children:
            if not _is_part_of(child) and not _is_change(child):
                self.take(child)


def _is_change(selection: Selection) -> bool:
    return bool(phrases.increase(selection.name) or _LOSS.fullmatch(selection.name))


@dataclass
class _Kit:
    """Everything filed under one warrior or group."""

    count: int
    xp: int = 0
    rating: float | None = None
    promoted: bool = False
    advances: list[str] = field(default_factory=list)
    gear: list[Carried] = field(default_factory=list)
    skill_lists: list[str] = field(default_factory=list)
    named: dict[str, list[str]] = field(default_factory=dict)

    def take(self, selection: Selection, drawer: str, multiplied: bool) -> None:
        """`multiplied` says that its number is for the whole group, as under "3 Swordsmen"."""
        name, rating = selection.name, selection.part.rating()
        groups = reversed(selection.part.text("group").split("::"))
        drawer = next(filter(None, map(words.heading_of, groups)), drawer)
        if selection.entry.endswith(_EXPERIENCE) or folded_key(name) in ("experience", "xp", "exp"):
            self._take_experience(selection, multiplied)
            return
        item = words.item_called(name) if _is_gear(selection) else None
        if rating and not (item and "follower" in item.tags):
            self.rating = (self.rating or 0) + rating
        children, raised = selection.children, phrases.increase(name)
        if not selection.number or _MARKERS.fullmatch(folded_key(name)):
            return
        if any(id_ in selection.entry for id_ in _PROMOTED) or folded_key(name) == "promoted":
            self.promoted = True
        elif raised:
            self.advances += raised * _carried(selection, self.count, multiplied=multiplied).number
        elif _is_heading(selection):
            if drawer == words.heading_of(name) == "skills":
                self.skill_lists.append(name)
            drawer = words.heading_of(name)
        elif self._is_carried(selection, drawer):
            self.gear.append(_carried(selection, self.count, multiplied=multiplied))
            # An item or an injury brings its own changes to the profile.
            children = tuple(c for c in children if not _is_part_of(c) and not _is_change(c))
            drawer = "gear"
        elif name and (drawer != "gear" or not children):
            # A spell may begin with the roll that gives it.
            self.named.setdefault(drawer, []).append(re.sub(r"^\d{1,2}[.)]? (?=\D)", "", name))
            children = tuple(child for child in children if not _is_change(child))
        for child in children:
            self.take(child, drawer, multiplied)

    @staticmethod
    def _is_carried(selection: Selection, drawer: str) -> bool:
        if drawer in ("spells", "skills", "injuries"):
            return bool(selection.part.gold()) and not words.is_ability(selection.name)
        leaf = all(map(_is_part_of, selection.children))
        return _is_gear(selection) or words.is_gear(selection.name) or (drawer == "gear" and leaf)

    def _take_experience(self, selection: Selection, multiplied: bool) -> None:
        number = selection.number
        rated_for_each = selection.part.rating() == number * self.count
        shared = multiplied and not rated_for_each and number % self.count == 0
        self.xp += number // self.count if shared else number
        if self.xp > MOST_XP:
            raise ValueError(f"experience must be from 0 to {MOST_XP:,}, not {self.xp:,}")


def _warriors(selection: Selection) -> Iterator[DraftWarrior]:
    """One for each kind of model in a unit; models that are alike make one group."""
    models = [model for model in _models(selection) if model.number]
    alike: dict[object, list[Selection]] = {}
    for model in models:
        kit = tuple((each.name, each.number) for each in model.walk())
        alike.setdefault(kit, []).append(model)
    for index, group in enumerate(alike.values() or [[]]):
        with at(quoted(selection.part.name("customName") or selection.name)):
            warrior = _warrior(selection, group, first=index == 0)
            yield from _pair(selection, warrior) or [warrior]


def _pair(selection: Selection, both: DraftWarrior) -> list[DraftWarrior]:
    """Two who are hired together have one entry, with each one's things under his name."""
    names = both.type_name.split(" & ")
    pair: list[DraftWarrior] = []
    for name in names if len(names) == 2 else ():
        own = tuple(child for child in selection.children if child.name.startswith(name))
        if not own:
            return []
        profiles = tuple(profile for profile in selection.profiles if name in profile.name())
        one = _warrior(
            replace(selection, name=name, children=own, profiles=profiles), [], first=True
        )
        fee = 0 if pair else both.cost
        pair.append(replace(one, name="", cost=fee, rating=both.rating and both.rating // 2))
    return pair


def _warrior(unit: Selection, models: list[Selection], *, first: bool) -> DraftWarrior:
    count = sum(model.number for model in models) or unit.number
    check_models(count)
    holders = [*models[:1], unit]
    in_one = holders[0].number
    shared, own = _Kit(count), _Kit(in_one)
    heads = set(map(id, _models(unit)))
    for child in unit.children:
        if id(child) not in heads:
            shared.take(child, "", unit.number > 1)
    for child in models[0].children if models else ():
        own.take(child, "", in_one > 1)
    ratings = [(holders[0].part.rating(), in_one), (own.rating, in_one), (shared.rating, count)]
    if models and first:
        ratings.append((unit.part.rating(), count))
    rating = round(sum((value or 0) / heads for value, heads in ratings))
    profile, notes = phrases.read_profile(_figures(*holders))
    rank, promoted = _rank(unit), shared.promoted or own.promoted
    # The fee may be on the unit, as for a Minotaur, and not on its model.
    gold = holders[0].part.gold() or (unit.part.gold() or 0) * in_one / count
    nicknames = tuple(model.part.name("customName") for model in models)

    def named(*drawers: str) -> tuple[str, ...]:
        return tuple(n for kit in (shared, own) for d in drawers for n in kit.named.get(d, ()))

    rules = (rule.name() for each in holders for rule in each.part.parts("rules"))
    return DraftWarrior(
        name=unit.part.name("customName") or (nicknames[0] if count == 1 and models else ""),
        type_name=_GRADE.sub("", holders[0].name or unit.name),
        rank=Rank.HERO if promoted else rank,
        likely_rank=Rank.HIRED_SWORD if _GRADE.search(unit.name) else None,
        count=count,
        nicknames=nicknames if 1 < count == len(models) else (),
        xp=shared.xp + own.xp,
        profile=profile,
        advances=(*shared.advances, *own.advances),
        rating=rating if 0 < rating <= MOST_XP else None,
        cost=round(gold / in_one) if gold and gold > 0 else None,
        gear=(*shared.gear, *own.gear),
        rules=tuple(dict.fromkeys(filter(None, (*rules, *named("", "rules", "advances"))))),
        skills=named("skills"),
        spells=named("spells"),
        injuries=named("injuries"),
        skill_lists=(*shared.skill_lists, *own.skill_lists) if promoted else (),
        notes=(*notes, *filter(None, (each.part.text("customNotes") for each in holders))),
    )
