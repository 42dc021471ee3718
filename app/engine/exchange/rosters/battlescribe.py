"""New Recruit and BattleScribe rosters. Names may be translated, so ids are tried first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior
from app.engine.exchange.rosters.limits import MOST_GOLD, MOST_OF_AN_ITEM, MOST_XP, check_models
from app.engine.exchange.rosters.phrases import at, key_of, quoted
from app.engine.exchange.rosters.selections import Part, Selection, selections_of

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

_CHANGE = re.compile(r"(?:[+\-−] ?\d|\d ?\+) ?[^\W\d]{1,14}(?: skill)?", re.I)
_GOLD = re.compile(r"or|gc|gold(?:crowns?|coins?)?|couronnes?(?:dor)?|treasury|unspentgold")
_SHARDS = re.compile(r".*(?:wyrdstone|malepierre|pierremagique).{0,8}|shards?|treasures?")
_DRAWERS = {
    "advances": r"characteristicincreases?|advance(?:ment)?s?|progressions?|augmentations?.*",
    "skills": r"(?:combat|shooting|academic|strength|speed|.*special)?skills|competences?.*",
    "injuries": r"(?:serious)?injur(?:y|ies)|blessures(?:graves)?",
    "spells": r"spells?|prayers?.*|magic|.*rituals|lessermagic|necromancy|sorts|prieres?.*|magie.*",
    "gear": r".*equipe?ment(?:list)?|.*weapons|armou?rs?|armures?|armes|stash|magot|mutations",
    "rules": r"specialrules|reglesspeciales",
}
"""The headings under which a catalogue files things."""


def read_battlescribe(roster: Part, source: str) -> Draft:
    _check_game(roster)
    forces = list(_forces(roster))
    chosen = [selection for force in forces for selection in selections_of(force)]
    warriors = [each for each in chosen if _is_warrior(each)]
    check_models(len(warriors))
    purse, options = _Purse(), []
    for selection in chosen:
        if _is_configuration(selection):
            options += [each.name for each in selection.walk() if not each.children]
        elif not _is_warrior(selection):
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
    notes = [roster.text("customNotes"), f"Options: {', '.join(options)}" if options else ""]
    return Draft(
        source=source,
        name=roster.name("customName") or roster.name(),
        list_name=re.sub(r" ?\((?:core|\d\w?)\)$", "", lists[0], flags=re.I) if lists else "",
        options=tuple(options),
        gold=purse.gold or 0,
        shards=purse.shards,
        rating=round(rating) if rating else None,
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
        category.text("entryId") == _CONFIGURATION or key_of(category.name()) == "configuration"
        for category in selection.part.parts("categories")
    )


def _is_warrior(selection: Selection) -> bool:
    if _is_configuration(selection) or not selection.number:
        return False
    own_profile = any(map(_is_model_profile, selection.profiles))
    return selection.kind in ("model", "unit") or own_profile or _rank(selection) is not None


def _is_own_warrior(selection: Selection) -> bool:
    return _is_warrior(selection) and _rank(selection) in (Rank.HERO, Rank.HENCHMAN, None)


def _models(selection: Selection) -> list[Selection]:
    """The children of a unit that hold its head count."""
    is_unit = selection.kind == "unit"
    return [child for child in selection.children if is_unit and child.kind == "model"]


def _is_model_profile(profile: Part) -> bool:
    by_name = key_of(profile.text("typeName")) in ("model", "figurine", "warrior", "unit")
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
        if name := names.get(each.text("typeId")[:8]) or names.get(key_of(each.name())):
            figures[name] = each.text("$text") or each.text("value")
    return figures


def _drawer(name: str) -> str:
    key = key_of(name)
    return next((drawer for drawer, form in _DRAWERS.items() if re.fullmatch(form, key)), "")


def _is_gear(selection: Selection) -> bool:
    return bool(selection.part.gold()) or any(
        profile.text("typeId").startswith(_GEAR_PROFILES) for profile in selection.profiles
    )


def _is_heading(selection: Selection) -> bool:
    return bool(_drawer(selection.name)) and not _is_gear(selection)


def _carried(selection: Selection, shared_by: int = 1) -> Carried:
    number = selection.number
    each = number // shared_by if number % shared_by == 0 else number
    if each > MOST_OF_AN_ITEM:
        name = quoted(selection.name)
        raise FileError(f"There are over {MOST_OF_AN_ITEM} of {name}, which is the limit.")
    gold = selection.part.gold()
    return Carried(selection.name, each, max(0, round((gold or 0) / max(number, 1))))


@dataclass
class _Purse:
    gold: int | None = None
    shards: int = 0
    stash: list[Carried] = field(default_factory=list)

    def take(self, selection: Selection) -> None:
        key = key_of(selection.name)
        if selection.children:
            if _is_gear(selection):
                self.stash.append(_carried(selection))
            for child in selection.children:
                self.take(child)
        elif _GOLD.fullmatch(key):
            self.gold = (self.gold or 0) + round(selection.part.gold() or selection.number)
        elif _SHARDS.fullmatch(key):
            self.shards += selection.number
        elif selection.name and not _is_heading(selection):
            self.stash.append(_carried(selection))


@dataclass
class _Kit:
    """Everything filed under one warrior or group."""

    count: int
    xp: int = 0
    rating: float | None = None
    promoted: bool = False
    advances: int = 0
    gear: list[Carried] = field(default_factory=list)
    skill_lists: list[str] = field(default_factory=list)
    named: dict[str, list[str]] = field(default_factory=dict)

    def take(self, selection: Selection, drawer: str, multiplied: bool) -> None:
        """`multiplied` says that its number is for the whole group, as under "3 Swordsmen"."""
        name, rating = selection.name, selection.part.rating()
        groups = reversed(selection.part.text("group").split("::"))
        drawer = next(filter(None, map(_drawer, groups)), drawer)
        if selection.entry.endswith(_EXPERIENCE) or key_of(name) in ("experience", "xp", "exp"):
            self._take_experience(selection, multiplied)
            return
        if rating:
            self.rating = (self.rating or 0) + rating
        if any(id_ in selection.entry for id_ in _PROMOTED) or key_of(name) == "promoted":
            self.promoted = True
        elif _CHANGE.fullmatch(name):
            self.advances += 0 if name[0] in "-−" else _carried(selection, self.count).number
        elif _is_heading(selection):
            if drawer == _drawer(name) == "skills":
                self.skill_lists.append(name)
            drawer = _drawer(name)
        elif _is_gear(selection) or (drawer == "gear" and not selection.children):
            self.gear.append(_carried(selection, self.count))
            drawer = "gear"
        elif name and selection.number and drawer != "gear":
            self.named.setdefault(drawer, []).append(name)
        for child in selection.children:
            self.take(child, drawer, multiplied)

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
            yield _warrior(selection, group, first=index == 0)


def _warrior(unit: Selection, models: list[Selection], *, first: bool) -> DraftWarrior:
    count = sum(model.number for model in models) or unit.number
    check_models(count)
    holders = [*models[:1], unit]
    in_one = holders[0].number
    shared, own = _Kit(count), _Kit(in_one)
    for child in unit.children:
        if child.kind != "model" or not models:
            shared.take(child, "", unit.number > 1)
    for child in models[0].children if models else ():
        own.take(child, "", in_one > 1)
    ratings = [(holders[0].part.rating(), in_one), (own.rating, in_one), (shared.rating, count)]
    if models and first:
        ratings.append((unit.part.rating(), count))
    rating = round(sum((value or 0) / heads for value, heads in ratings))
    profile, notes = phrases.read_profile(_figures(*holders))
    rank, promoted = _rank(unit), shared.promoted or own.promoted
    gold = holders[0].part.gold()
    nicknames = tuple(model.part.name("customName") for model in models)

    def named(*drawers: str) -> tuple[str, ...]:
        return tuple(n for kit in (shared, own) for d in drawers for n in kit.named.get(d, ()))

    rules = (rule.name() for each in holders for rule in each.part.parts("rules"))
    return DraftWarrior(
        name=unit.part.name("customName") or (nicknames[0] if count == 1 and models else ""),
        type_name=holders[0].name or unit.name,
        rank=Rank.HERO if promoted else rank,
        count=count,
        nicknames=nicknames if 1 < count == len(models) else (),
        xp=shared.xp + own.xp,
        profile=profile,
        advances=shared.advances + own.advances,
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
