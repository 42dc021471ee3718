"""Everything that is wrong with a roster, all at once. Problems warn; they stop nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import Hireling, Rank, WarbandList, WarriorType
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.equipment_lists import Outfitter
from app.engine.warbands.gear import owned
from app.engine.warbands.groups import group_size, parts_of
from app.engine.warbands.hirelings import hirelings_for
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import gold
from app.engine.warbands.profiles import (
    flags_of,
    is_mounted,
    items_of,
    list_of,
    may_fight_with_two_weapons,
    type_of,
)
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import (
    MOST_IN_GROUP,
    count_of,
    head_count,
    hero_limit,
    heroes_of,
    hired_types,
    leader_of,
    places_filled,
    size_limit,
    variant_of,
    warriors_of,
)
from app.engine.warbands.vocabulary import plural

MOST_WEAPONS = 2
_BY_THE_SETTINGS = "The organiser has ruled it out, in the settings."


@dataclass(frozen=True)
class Problem:
    key: str
    """The same while the same thing is wrong, so that the organiser's leave can last."""
    text: str
    rule: str
    warrior: str = NOBODY
    gear: int | None = None
    """The place of a piece of his gear whose stashing would help."""
    tells_gold: bool = False


def roster_problems(state: State, warband: str) -> tuple[Problem, ...]:
    """What the organiser has not allowed. A warband without a list has no limits to break."""
    rules, band = list_of(state, warband), state.get(Warband, warband)
    if rules is None:
        return ()
    problems = [*_whole(state, band, rules), *_types(state, warband, rules)]
    for warrior in warriors_of(state, warband):
        problems += (
            replace(problem, key=f"{warrior.id}/{problem.key}", warrior=warrior.id)
            for problem in _warrior(state, warrior, rules)
        )
    unique = {problem.key: problem for problem in problems}
    return tuple(problem for key, problem in unique.items() if key not in band.allowed)


def allow_problem(play: Play, warband: str, key: str) -> None:
    band = play.get(Warband, warband)
    for problem in roster_problems(play, warband):
        if problem.key == key:
            play.put(band.but(allowed=(*band.allowed, key)))
            play.bend(problem.rule, f"allowed this in {band.name}: {problem.text}")


def _whole(state: State, band: Warband, rules: WarbandList) -> Iterator[Problem]:
    if not state.one(RosterSettings).allows(rules):
        yield Problem("list", f"{rules.name} are not allowed here.", _BY_THE_SETTINGS)
    if (purse := gold(state, band.id)) < 0:
        text, rule = f"The treasury is {-purse} gc short.", "Sell or return something."
        yield Problem(f"debt/{purse}", text, rule, tells_gold=True)
    if not band.battles and head_count(state, band.id) < rules.min_models:
        rule = f"A warband starts with at least {rules.min_models} warriors."
        yield Problem("too-few", "The warband is too small.", rule)
    filled, limit = places_filled(state, band.id), size_limit(state, band.id)
    if limit is not None and filled > limit:
        rule = f"This warband holds {limit}, not counting hirelings."
        yield Problem(f"too-many/{filled}", f"There are too many warriors: {filled}.", rule)
    if (heroes := len(heroes_of(state, band.id))) > (most := hero_limit(state, band.id)):
        rule = f"A warband has {rules.max_heroes} at most."
        rule += " A hireling fills one of those places." * (most < rules.max_heroes)
        yield Problem(f"heroes/{heroes}", f"There are too many heroes: {heroes}.", rule)
    if leader_of(state, band.id) is None:
        rule = (
            "A hero must lead." if band.battles else f"Hire the {rules.types[rules.leader].name}."
        )
        yield Problem("leader", "The warband has no leader.", rule)
    items = [item for warrior in warriors_of(state, band.id) for item in items_of(state, warrior)]
    for item in items:
        if item.most and (count := owned(state, band.id, item.id)) > item.most:
            rule = f"A warband has {item.most} at most."
            yield Problem(
                f"{item.id}/{count}", f"The warband owns too many: {item.name} ×{count}.", rule
            )
    if len({item.id for item in items if "mark" in item.tags and "any-god" not in item.tags}) > 1:
        yield Problem(
            "marks",
            "The warband bears the marks of rival gods.",
            "It may follow only one god, besides Chaos Undivided.",
        )


def type_limit(state: State, warband: str, kind: WarriorType) -> int | None:
    """How many of a type the warband may have just now; None for any number."""
    rules, variant = list_of(state, warband), variant_of(state, warband)
    limits = [] if kind.most is None or (variant and kind.id in variant.unlimited) else [kind.most]
    displaced = sum(kind.id in hired.takes_place_of for hired in hired_types(state, warband))
    turned = sum(
        w.count for w in state.where(Warrior, warband=warband, type_id=kind.id) if w.former_type
    )
    limits = [max(most - displaced, 0) + turned for most in limits]
    if kind.ratio:
        limits.append(kind.ratio.each * count_of(state, warband, *kind.ratio.of))
    if kind.handler and not count_of(state, warband, kind.handler):
        limits.append(0)
    if kind.needs and not owned(state, warband, kind.needs):
        limits.append(0)
    for guest in rules.warriors if rules else ():
        sharers = [guest.id, *guest.takes_place_of]
        if rules and guest.takes_place_of and kind.id in sharers:
            places = sum(rules.types[host].most or 0 for host in guest.takes_place_of)
            others = [sharer for sharer in sharers if sharer != kind.id]
            limits.append(max(places - count_of(state, warband, *others), 0))
    return min(limits, default=None)


def _types(state: State, warband: str, rules: WarbandList) -> Iterator[Problem]:
    for kind in rules.types.values():
        count, limit = count_of(state, warband, kind.id), type_limit(state, warband, kind)
        if count < kind.least and kind.id != rules.leader:
            rule = f"The list asks for at least {kind.least}."
            yield Problem(f"few/{kind.id}", f"There are too few {plural(kind.name)}.", rule)
        if limit is not None and count > limit:
            text = f"There are too many {plural(kind.name)}: {count}."
            yield Problem(f"many/{kind.id}/{count}", text, _limit_rule(rules, kind, count, limit))


def _limit_rule(rules: WarbandList, kind: WarriorType, count: int, limit: int) -> str:
    if kind.most is not None and count > kind.most and limit >= kind.most:
        return f"The list allows {kind.most}."
    if kind.needs:
        return f"They need the {kind.needs.replace('-', ' ').title()}."
    if kind.handler:
        return f"They need the {rules.types[kind.handler].name}."
    if kind.ratio:
        others = " or ".join(rules.types[other].name for other in kind.ratio.of)
        return f"The list allows {kind.ratio.each} for each {others}."
    guest = next((other for other in rules.warriors if other.takes_place_of), None)
    if guest is None:
        return f"The list allows {kind.most}, and a hireling fills one of those places."
    hosts = " or ".join(rules.types[host].name for host in guest.takes_place_of)
    return f"The {guest.name} takes the place of a {hosts}."


def _warrior(state: State, warrior: Warrior, rules: WarbandList) -> Iterator[Problem]:
    name, kind = warrior.name, type_of(state, warrior)
    comrades = state.where(Warrior, warband=warrior.warband)
    size = group_size(state, warrior) if warrior == parts_of(state, warrior)[0] else 0
    if size > MOST_IN_GROUP and Flag.ENDLESS_GROUP not in warrior.flags:
        rule = f"A group holds {MOST_IN_GROUP} at most; start another."
        yield Problem(f"group/{size}", f"The group {name} has {size} models.", rule)
    if kind and warrior.is_hireling and Flag.NOT_HIRED not in kind.flags:
        if isinstance(kind, Hireling) and not state.one(RosterSettings).allows_hireling(kind):
            yield Problem("banned", f"{name} is not allowed here.", _BY_THE_SETTINGS)
        elif kind not in hirelings_for(state, warrior.warband):
            yield Problem(
                "employer",
                f"{name} will not work for this warband.",
                f"{rules.name} cannot hire this one.",
            )
        if any(w.is_hireling and w.type_id == kind.id for w in comrades[: comrades.index(warrior)]):
            yield Problem(
                "twice", f"There is a second {kind.name}.", "A warband may hire only one of each."
            )
    for other in comrades if kind and kind.refuses else ():
        brings = {other.type_id if other.is_hireling else "", *(gear.item for gear in other.gear)}
        if kind and (brings | flags_of(state, other)).intersection(kind.refuses):
            text = f"{name} will not serve with {other.name}."
            yield Problem(f"refuses/{other.id}", text, "One of them must go.")
    items = items_of(state, warrior)
    mutated = any(item.kind is ItemKind.MUTATION for item in items)
    if Flag.MUTATION_REQUIRED in warrior.flags and not mutated:
        what = "mark" if kind and kind.mutations == "marks" else "mutation"
        yield Problem("mutation", f"{name} has no {what}.", "One must be taken at the hiring.")
    if Flag.BOW_REQUIRED in warrior.flags and not any("bow" in item.tags for item in items):
        yield Problem("bow", f"{name} must have a bow.", "Every outlaw carries one.")
    if Flag.MUST_RIDE in rules.flags and not (warrior.is_hireling or is_mounted(state, warrior)):
        yield Problem("horse", f"{name} must have a horse.", "Horses come before other spending.")
    yield from _usable(state, warrior, items)
    if not warrior.is_hireling:
        yield from _weapons(state, warrior, items, rules)


def _usable(state: State, warrior: Warrior, items: list[Item]) -> Iterator[Problem]:
    outfitter = Outfitter(state, warrior)
    for index, (gear, item) in enumerate(zip(warrior.gear, items, strict=True)):
        if gear.custom or not gear.item or (gear.fixed and not gear.paid):
            continue
        why = outfitter.objection(item)
        if not why and (lacks := outfitter.lacks(item)):
            known = ITEMS.read(state).by_id
            names = (known[n].name if n in known else n.replace("-", " ").title() for n in lacks)
            why = f"it needs {' and '.join(names)}"
        second = item in items[:index] and item.second_for
        if not why and second and warrior.type_id not in item.second_for:
            why = "this type of warrior may carry only one"
        if not why and item.kind is ItemKind.MOUNT and outfitter.kind:
            comrades = state.where(Warrior, warband=warrior.warband)
            betters = (w for w in comrades if w.type_id in outfitter.kind.rides_after)
            afoot = (w for w in betters if not any("charger" in i.tags for i in items_of(state, w)))
            if walker := next(afoot, None):
                why = f"{walker.name} must have a warhorse first"
        if why:
            text = f"{warrior.name} cannot use the {gear.name}."
            rule = f"{why[0].upper()}{why[1:]}."
            yield Problem(f"gear/{gear.item}", text, rule, gear=None if gear.fixed else index)


def _weapons(
    state: State, warrior: Warrior, items: list[Item], rules: WarbandList
) -> Iterator[Problem]:
    name = warrior.name
    melee = [index for index, item in enumerate(items) if item.kind is ItemKind.MELEE]
    daggers = [index for index in melee if items[index].is_first_free]
    melee = [index for index in melee if index not in daggers[:1]]
    if len(melee) > MOST_WEAPONS and not all(warrior.gear[index].fixed for index in melee):
        rule = "A warrior carries two at most, besides the free dagger."
        text = f"{name} has {len(melee)} close combat weapons."
        yield Problem(f"melee/{len(melee)}", text, rule, gear=melee[-1])
    single = [
        i for i in melee if items[i].hands == 1 and not {"pair", "alone"} & set(items[i].tags)
    ]
    house_rule = state.one(HouseRules).two_weapons
    if len(single) > 1 and house_rule and not may_fight_with_two_weapons(state, warrior):
        rule = "House rule: it takes the Two Weapons skill."
        if warrior.rank is Rank.HENCHMAN:
            rule = "House rule: henchmen cannot learn the Two Weapons skill."
        yield Problem(
            "two-weapons", f"{name} cannot fight with both weapons.", rule, gear=single[-1]
        )
    missiles = [index for index, item in enumerate(items) if item.kind is ItemKind.MISSILE]
    kinds = Counter(items[index] for index in missiles)
    slots = sum(
        ceil(count / 2) if "pistol" in item.tags else count for item, count in kinds.items()
    )
    if Flag.BOWS_ONLY in rules.flags:
        strays = [index for index in missiles if "bow" not in items[index].tags] or missiles[1:]
        if strays:
            text = f"{name} cannot carry the {warrior.gear[strays[-1]].name}."
            yield Problem(
                "bows", text, "One missile weapon each, and it is a bow.", gear=strays[-1]
            )
    elif slots > MOST_WEAPONS:
        rule = "A warrior carries two at most. A brace of pistols counts as one."
        yield Problem(
            f"missiles/{slots}", f"{name} has {slots} missile weapons.", rule, gear=missiles[-1]
        )
