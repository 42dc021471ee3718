"""Taking on warriors, and choosing their leader.

A roster's limits never stop a hire: `legality` lists what is over them. Gold, closed markets and
the veteran pool do, until the organiser overrides them.
"""

from math import ceil

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, ItemKind
from app.engine.content.lists import Rank, WarbandList, WarriorType
from app.engine.content.skills import RACES, SKILLS
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import with_skill
from app.engine.warbands.gear import chosen_parts, make_gear, take_from_stash
from app.engine.warbands.groups import group_key, parts_of
from app.engine.warbands.magic import choose_lore, first_spells
from app.engine.warbands.names import checked_name, group_name, suggest_name
from app.engine.warbands.paying import (
    pay,
    require_hiring,
    require_leader_first,
    require_places_filled,
)
from app.engine.warbands.prices import full_price, quote
from app.engine.warbands.profiles import (
    flags_of,
    list_of,
    skill_table,
    type_of,
)
from app.engine.warbands.records import Departed, Gear, Member, UsedOnce, Warband, Warrior
from app.engine.warbands.roster import check_room, leader_of, market_of
from app.engine.warbands.vocabulary import plural

GOLD_PER_XP = 2


def enrol(
    play: Play,
    warband: str,
    kind: WarriorType,
    count: int = 1,
    name: str = "",
    *,
    roll: bool = True,
) -> Warrior:
    """Put a warrior of any list on the roster, for nothing. The caller reports it."""
    _make_room(play, warband, count)
    if count > 1 and kind.rank is not Rank.HENCHMAN:
        raise Refusal(f"Only henchmen come in groups. Hire each {kind.name} by himself.")
    for table in (ITEMS, SKILLS, RACES):
        table.use(play)
    name = checked_name(name or _default_name(play, warband, kind), "warrior")
    blank = Warrior(
        id=play.new_id(),
        warband=warband,
        name=name,
        rank=kind.rank,
        members=tuple(Member(number=number) for number in range(1, count + 1)),
        hired_after=play.get(Warband, warband).battles,
        gear=free_gear(play, warband, name, kind),
    )
    warrior = play.put(of_type(play, blank, kind))
    rules = list_of(play, warband)
    if rules and kind.id == rules.leader and kind.rank is Rank.HERO:
        _lead(play, warrior)
    if roll:
        if kind.other_lores:
            choose_lore(play, warrior.id, [kind.lore, *kind.other_lores])
        first_spells(play, warrior.id, kind.spells)
        _choose_first_skill(play, play.get(Warrior, warrior.id), kind)
    return play.get(Warrior, warrior.id)


def _choose_first_skill(play: Play, warrior: Warrior, kind: WarriorType) -> None:
    alike = play.where(Warrior, warband=warrior.warband, type_id=kind.id)
    unclaimed = (id_ for id_ in kind.sole_first_skills if not any(w.has_skill(id_) for w in alike))
    table = skill_table(play, warrior)
    if offered := [id_ for id_ in (*kind.first_skills, *unclaimed) if id_ in table]:
        options = [Option(id_, table[id_].name, table[id_].text) for id_ in offered]
        prompt = f"Which skill does {warrior.name} start with?"
        play.put(with_skill(warrior, table[play.choose(prompt, options, by=warrior.warband)]))


def turned_into(warrior: Warrior, kind: WarriorType) -> Warrior:
    """With another type's rules and equipment lists, but his own profile and experience."""
    return warrior.but(
        former_type=warrior.type_id,
        type_id=kind.id,
        type_name=kind.name,
        race=kind.race,
        flags=kind.flags,
        equipment=kind.equipment,
        reminders=kind.reminders,
    )


def of_type(state: State, warrior: Warrior, kind: WarriorType) -> Warrior:
    """The warrior with all that a type gives him. What he has of his own stays."""
    xp = max(warrior.xp, kind.starting_xp)
    typed = warrior.but(
        type_id=kind.id,
        type_name=kind.name,
        cost=kind.cost,
        upkeep=kind.upkeep,
        profile=kind.profile,
        race=kind.race,
        natural_save=kind.save,
        flags=kind.flags,
        hates=kind.hates,
        bonus=kind.bonus,
        skill_lists=warrior.skill_lists or kind.skill_lists,
        equipment=kind.equipment,
        lore=warrior.lore or kind.lore,
        reminders=kind.reminders,
        base_rating=kind.rating,
        xp=xp,
        settled_xp=max(warrior.settled_xp, kind.starting_xp),
    )
    table = skill_table(state, typed)
    for skill in kind.skills:
        if skill in table and not typed.has_skill(skill):
            typed = with_skill(typed, table[skill])
    return typed


def _make_room(state: State, warband: str, count: int) -> None:
    if count < 1:
        raise Refusal("A group needs at least one model.")
    check_room(state, warband, count)


def _default_name(play: Play, warband: str, kind: WarriorType) -> str:
    if kind.rank is Rank.HENCHMAN:
        return group_name(play, warband, kind)
    if kind.rank is Rank.HERO:
        return suggest_name(play, warband, play.chance(f"names/{warband}"))
    return kind.name


def free_gear(play: Play, warband: str, name: str, kind: WarriorType) -> tuple[Gear, ...]:
    """What his fee includes, and the free dagger if his equipment list has one."""
    rules = list_of(play, warband)
    armed = not {Flag.NO_EQUIPMENT, Flag.NO_WEAPONS}.intersection(kind.flags)
    known = ITEMS.read(play).by_id
    listed = (id_ for n in kind.equipment for id_ in rules.listings.get(n, {})) if rules else ()
    free = [id_ for id_ in listed if armed and id_ in known and known[id_].is_first_free]
    items = [*free[:1], *chosen_parts(play, warband, name, kind.gear)]
    return tuple(make_gear(play, item).but(fixed=True) for item in items)


def hire(
    play: Play,
    warband: str,
    type_id: str,
    count: int = 1,
    name: str = "",
    *,
    price: int | None = None,
    free: bool = False,
) -> Warrior:
    """Hire a hero or a new group. `free` copies one from paper: nothing is paid or rolled."""
    band, rules = play.get(Warband, warband), list_of(play, warband)
    if rules is None or type_id not in rules.types:
        raise Refusal(f"{band.name} has no warrior type {type_id!r} on its list.")
    kind = rules.types[type_id]
    fee = 0 if free else kind.cost if price is None else price
    if not free:
        require_hiring(play, warband)
        play.require(
            Flag.NOT_HIRED not in kind.flags,
            f"A {kind.name} joins only through play.",
            rule="Not for hire",
        )
        if kind.id == rules.leader:
            barred = leader_barred(play, band, rules)
            play.require(not barred, barred, rule="A lost leader")
        else:
            require_leader_first(play, warband)
            require_places_filled(play, warband, kind.id)
        if price is None and count == 1:
            fee -= sum(_saved_by_a_spare(play, warband, item) for item in kind.gear)
    name = name or _default_name(play, warband, kind)
    who = kind.name if count == 1 else f"{count} × {kind.name}"
    called = who if name.startswith(plural(kind.name)) or name == who else f"{name} ({who})"
    play.report(Happened(warband=warband, text=f"{band.name} hired {called}.", topic=Topic.HIRING))
    _make_room(play, warband, count)
    pay(play, warband, max(fee, 0) * count, f"Hiring {name}")
    return play.put(enrol(play, warband, kind, count, name, roll=not free).but(paid=max(fee, 0)))


def hire_if_willing(
    play: Play, warband: str, type_id: str, *, price: int | None = None, free: bool = False
) -> Warrior | None:
    """As `hire`, but one who comes only on a die is rolled for first."""
    band, rules = play.get(Warband, warband), list_of(play, warband)
    kind = rules.types.get(type_id) if rules and not free else None
    if rules and kind and not (kind.id == rules.leader and leader_barred(play, band, rules)):
        why_not = said_no(play, warband, kind)
        play.require(not why_not, why_not, rule="Not for hire")
        if kind.comes_on > 1:
            require_hiring(play, warband)
        if not (why_not or comes_when_asked(play, band, kind)):
            play.report(stayed_away(band, kind))
            return None
    return hire(play, warband, type_id, price=price, free=free)


def comes_when_asked(play: Play, band: Warband, kind: WarriorType) -> bool:
    purpose = f"Does {kind.name} come? {kind.comes_on}+"
    if kind.comes_on == 1 or play.roll("D6", purpose, by=band.id).total >= kind.comes_on:
        return True
    play.put(UsedOnce(id=_asked(band, kind), warband=band.id))
    return False


def stayed_away(band: Warband, kind: WarriorType) -> Happened:
    return Happened(warband=band.id, text=f"{kind.name} would not come to the aid of {band.name}.")


def said_no(state: State, warband: str, kind: WarriorType) -> str:
    """Why he cannot be asked again yet, or ""."""
    asked = state.find(UsedOnce, _asked(state.get(Warband, warband), kind))
    return f"{kind.name} has said no. Ask again after the next battle." if asked else ""


def _asked(band: Warband, kind: WarriorType) -> str:
    return f"{band.id}/{kind.id}/{band.battles}"


def _saved_by_a_spare(play: Play, warband: str, item_id: str) -> int:
    """Where a fee includes a mount, one from the stash takes its price off."""
    item = ITEMS.read(play).by_id.get(item_id)
    if item is None or item.kind is not ItemKind.MOUNT:
        return 0
    spare = take_from_stash(play, warband, make_gear(play, item_id))
    return parse_dice(str(item.price)).plus if spare else 0


def leader_barred(state: State, band: Warband, rules: WarbandList) -> str:
    """Why the list's leader cannot be hired again just now, or ""."""
    lost = [d for d in state.where(Departed, warband=band.id) if d.warrior.type_id == rules.leader]
    if not lost or Flag.LEADER_FIRST in rules.flags:
        return ""
    name = rules.types[rules.leader].name
    if Flag.LEADER_REPLACEABLE not in rules.flags:
        return f"A lost {name} cannot be replaced."
    return (
        "" if band.battles > lost[-1].battles else f"A new {name} comes only after another battle."
    )


def add_member(play: Play, warrior_id: str) -> Member:
    """One more model for a group, for nothing. The caller reports it."""
    group = play.get(Warrior, warrior_id)
    if group.rank is not Rank.HENCHMAN:
        raise Refusal(f"{group.name} is not a group of henchmen.")
    _make_room(play, group.warband, 1)
    gone = (d.warrior for d in play.where(Departed, warband=group.warband))
    ever = (w for w in (*parts_of(play, group), *gone) if group_key(w) == group_key(group))
    used = [member.number for part in ever for member in part.members]
    member = Member(number=max(used) + 1)
    play.put(group.but(members=(*group.members, member)))
    return member


def recruit(play: Play, warrior_id: str, *, free: bool = False) -> None:
    """Add a model to a group: his fee, its gear (from the stash first), and 2 gc for each XP."""
    group = play.get(Warrior, warrior_id)
    if group.type_id and not free:
        require_places_filled(play, group.warband, group.type_id)
    add_member(play, warrior_id)
    play.report(
        Happened(warband=group.warband, text=f"A recruit joined {group.name}.", topic=Topic.HIRING)
    )
    if free or not group.type_id:
        return
    warband, founding = group.warband, not play.get(Warband, group.warband).battles
    require_hiring(play, warband)
    require_leader_first(play, warband)
    play.require(
        Flag.NOT_HIRED not in group.flags and group.type_id not in ITEMS.read(play).by_id,
        f"A {group.type_name} cannot simply be hired.",
        rule="Not for hire",
    )
    if group.xp:
        market, kind = market_of(play, warband), type_of(play, group)
        needed = ceil(group.xp * (kind.veteran_percent if kind else 100) / 100)
        play.require(
            needed <= market.veteran_xp,
            f"A recruit for {group.name} needs {needed} XP, and the veteran pool has "
            f"{market.veteran_xp}.",
            rule="Veterans",
        )
        play.put(market.but(veteran_xp=max(market.veteran_xp - needed, 0)))
    cost = group.cost + GOLD_PER_XP * group.xp
    for gear in group.gear:
        if gear.fixed and not gear.paid:
            cost -= _saved_by_a_spare(play, warband, gear.item)
            continue
        stashed = take_from_stash(play, warband, gear)
        if founding:
            # Each model's gear can still be returned for the same sum, so each pays the same.
            cost += gear.paid - (stashed.paid if stashed else 0)
        elif not stashed:
            cost += _replacement(play, group, gear)
    pay(play, warband, max(cost, 0), f"A recruit for {group.name}")


def _replacement(play: Play, group: Warrior, gear: Gear) -> int:
    known = ITEMS.read(play).by_id
    parts = [part for part in (gear.item, *gear.upgrades) if part in known]
    play.require(
        not any(quote(play, group.warband, part, group).needs_search for part in parts),
        f"The recruit needs a {gear.name}, which is rare. Find one for the stash first.",
        rule="Rare items",
    )
    price = full_price(play, group.warband, gear)
    return play.roll(price, f"The price of a {gear.name}", by=group.warband).total


def appoint_leader(play: Play, warrior_id: str) -> None:
    """He gains the leader's equipment list, and keeps his own skill lists."""
    warrior = play.get(Warrior, warrior_id)
    band = play.get(Warband, warrior.warband)
    if warrior.count > 1:
        raise Refusal("The leader is one model, not a group.")
    play.report(Happened(warband=band.id, text=f"{warrior.name} now leads {band.name}."))
    fit = warrior.rank is Rank.HERO and Flag.NEVER_LEADER not in flags_of(play, warrior)
    play.require(fit, f"{warrior.name} is not one who can lead.", rule="The leader")
    _lead(play, warrior)


def _lead(play: Play, warrior: Warrior) -> None:
    if previous := leader_of(play, warrior.warband):
        play.put(previous.but(leader=False))
    rules = list_of(play, warrior.warband)
    inherited = rules.types[rules.leader].equipment if rules and warrior.type_id else ()
    lists = tuple(dict.fromkeys([*warrior.equipment, *inherited]))
    play.put(warrior.but(leader=True, equipment=lists))
