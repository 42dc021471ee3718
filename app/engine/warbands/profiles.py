"""One warrior as he stands today: his profile, save, special rules and rating."""

import re
from collections import Counter
from collections.abc import Iterator

from app.engine.content.flags import Bonus, Flag, total_bonus
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.content.lists import HIRELINGS, WarbandList, WarriorType, list_file
from app.engine.content.profile import CHARACTERISTICS, Changes, Profile, total_changes
from app.engine.content.skills import RACES, SKILLS, Skill
from app.engine.content.spells import LORES
from app.engine.house_rules import HouseRules
from app.engine.state import State
from app.engine.warbands.records import Gear, Member, Warband, Warrior
from app.engine.warbands.vocabulary import plural, singular

ORDINARY_RATING = 5
LARGE_RATING = 20
NO_SAVE = 7
FIGURE = r"(?:\d?D\d(?:[+-]\d)?|\d{1,2}|[-–])"


def list_of(state: State, warband: str) -> WarbandList | None:
    list_id = warband and state.get(Warband, warband).list_id
    return list_file(list_id).read(state) if list_id else None


def type_of(state: State, warrior: Warrior) -> WarriorType | None:
    if not warrior.type_id:
        return None
    if warrior.is_hireling:
        return HIRELINGS.read(state).by_id.get(warrior.type_id)
    rules = list_of(state, warrior.warband)
    return rules.types.get(warrior.type_id) if rules else None


def item_of(state: State, gear: Gear) -> Item:
    """A piece of gear's rules. What no table knows is miscellaneous, and does nothing."""
    return _item(ITEMS.read(state).by_id if gear.item else {}, gear)


def _item(table: dict[str, Item], gear: Gear) -> Item:
    known = table.get(gear.item)
    if known and gear.custom:
        # An artefact keeps the figures with which it was found, and has the table's modifiers.
        return gear.custom.but(
            support=known.support,
            modifiers=known.modifiers,
            bears_on=known.bears_on,
            tags=tuple(dict.fromkeys((*gear.custom.tags, *known.tags))),
        )
    known = gear.custom or known
    return known or Item(id=gear.item, name=gear.name, price=max(gear.paid, 0), text=gear.note)


def items_of(state: State, warrior: Warrior) -> list[Item]:
    table = ITEMS.read(state).by_id if warrior.gear else {}
    items = [_item(table, gear) for gear in warrior.gear]
    if warrior.leader:
        return items
    # A mark's gifts of the body are the leader's; a seer's gives him only its spells.
    return [_seers_mark(item) if "mark" in item.tags else item for item in items]


def _seers_mark(mark: Item) -> Item:
    kept = tuple(flag for flag in mark.flags if flag is Flag.IMMUNE_POISON)
    return mark.but(changes=Changes(), bonus=Bonus(), flags=kept)


def skill_table(state: State, warrior: Warrior) -> dict[str, Skill]:
    """The common skills, and the special ones of his warband or his trade."""
    if warrior.is_hireling:
        hireling = HIRELINGS.read(state).by_id.get(warrior.type_id) if warrior.type_id else None
        special = hireling.special_skills if hireling else ()
    else:
        rules = list_of(state, warrior.warband)
        special = rules.skills if rules else ()
    return SKILLS.read(state).by_id | {skill.id: skill for skill in special}


def skills_of(state: State, warrior: Warrior) -> list[Skill]:
    """The rules of those of his skills that a table knows."""
    table = skill_table(state, warrior) if warrior.skills else {}
    return [table[known.id] for known in warrior.skills if known.id in table]


def has_lost_heirloom(warrior: Warrior) -> bool:
    return bool(warrior.heirloom) and not any(gear.heirloom for gear in warrior.gear)


def flags_of(state: State, warrior: Warrior) -> frozenset[Flag]:
    skills = skills_of(state, warrior)
    flags = {*warrior.flags, *[Flag.LOST_HEIRLOOM] * has_lost_heirloom(warrior)}
    flags.update(flag for injury in warrior.injuries for flag in injury.flags)
    flags.update(flag for item in items_of(state, warrior) for flag in item.flags)
    flags.update(flag for skill in skills for flag in skill.flags)
    return frozenset(flags.difference(flag for skill in skills for flag in skill.removes))


def bonus_of(state: State, warrior: Warrior) -> Bonus:
    """What one model brings by his type, skills and gear. A second of an item adds nothing."""
    items = {item.id or item.name: item.bonus for item in items_of(state, warrior)}
    skills = (skill.bonus for skill in skills_of(state, warrior))
    return total_bonus([warrior.bonus, *items.values(), *skills])


def own_profile(warrior: Warrior) -> Profile | None:
    """With advances, injuries and adjustments, but no gear: what racial maximums measure."""
    return _profile(warrior, [])


def profile_of(state: State, warrior: Warrior) -> Profile | None:
    """The profile that he fights with, Movement after armour included."""
    return _profile(warrior, [changes for _, changes in gear_changes(state, warrior)])


def _profile(warrior: Warrior, gear: list[Changes]) -> Profile | None:
    if warrior.profile is None:
        return None
    raised = Counter(a.characteristic for a in warrior.advances if a.characteristic)
    injuries = (injury.changes for injury in warrior.injuries)
    changes = total_changes([Changes(**raised), *injuries, *gear])
    return warrior.profile.changed(changes).changed(warrior.adjustments, floor=0)


def gear_changes(state: State, warrior: Warrior) -> Iterator[tuple[str, Changes]]:
    """Each way in which his gear alters his profile, with its cause."""
    items = items_of(state, warrior)
    for item in items:
        if item.changes != Changes():
            yield item.name, item.changes
    tags = {tag for item in items for tag in item.tags}
    if {"heavy", "shield"} <= tags and Flag.UNSLOWED_BY_ARMOUR not in flags_of(state, warrior):
        yield "Heavy armour with a shield", Changes(M=-1)


def with_profile(state: State, warrior: Warrior, wanted: Profile) -> Warrior:
    """The warrior adjusted so that `profile_of` gives exactly these figures."""
    base = warrior.profile or wanted
    dice = {
        name: wanted.of(name)
        for name in CHARACTERISTICS
        if isinstance(base.of(name), str) or isinstance(wanted.of(name), str)
    }
    plain = warrior.but(profile=base.but(**dice), adjustments=Changes())
    now = profile_of(state, plain) or wanted
    gaps = {name: wanted.figure(name) - now.figure(name) for name in CHARACTERISTICS}
    return plain.but(adjustments=Changes(**gaps))


def maximums_of(state: State, warrior: Warrior) -> Profile | None:
    races = [warrior.race, *(skill.race for skill in skills_of(state, warrior) if skill.race)]
    race = RACES.read(state).by_id.get(races[-1]) if races[-1] else None
    return race.maximum.changed(warrior.raised_maximums) if race else None


def save_of(state: State, warrior: Warrior) -> int | None:
    """The D6 roll that his armour save needs, or None if he has none."""
    if warrior.save_override is not None:
        return warrior.save_override or None
    items = items_of(state, warrior)
    worn = min((item for item in items if item.save), key=lambda item: item.save, default=None)
    # One shield and one mount count, however many he owns.
    aids = {_save_family(item): item.save_bonus for item in items if item.save_bonus}
    save = (worn.save if worn else NO_SAVE) - sum(aids.values())
    if worn and "unstacking" in worn.tags:
        save = min(worn.save, NO_SAVE - sum(aids.values()))
    save -= NO_SAVE - (warrior.natural_save or NO_SAVE)
    save -= sum(skill.save_bonus for skill in skills_of(state, warrior))
    return max(save, 1) if save < NO_SAVE else None


def _save_family(item: Item) -> str:
    if item.kind is ItemKind.MOUNT:
        return "mount"
    return next((tag for tag in item.tags if tag in ("shield", "barding")), item.name)


def base_rating(warrior: Warrior) -> int:
    if warrior.base_rating is not None:
        return warrior.base_rating
    return LARGE_RATING if Flag.LARGE in warrior.flags else ORDINARY_RATING


def is_mounted(state: State, warrior: Warrior) -> bool:
    return any(item.kind is ItemKind.MOUNT for item in items_of(state, warrior))


def mount_rating(state: State, warrior: Warrior) -> int:
    return sum(item.rating for item in items_of(state, warrior))


def warrior_rating(state: State, warrior: Warrior) -> int:
    """For all the models of a group: each counts its experience."""
    return warrior.count * (base_rating(warrior) + warrior.xp + mount_rating(state, warrior))


def model_name(warrior: Warrior, member: Member) -> str:
    """His nickname, or "Swordsman 2" for a nameless one of a group."""
    if member.nickname:
        return member.nickname
    alone = warrior.count == 1 and member.number == 1 and not warrior.group
    name, many = warrior.name, plural(warrior.type_name)
    if warrior.type_name and f"{name} ".startswith(f"{many} "):
        name = warrior.type_name + name.removeprefix(many)
    elif not (alone or warrior.type_name):
        name = singular(name)
    return name if alone else f"{name} {member.number}"


def is_wizard(state: State, warrior: Warrior) -> bool:
    """Prayers and runes are no spells."""
    lore = LORES.read(state).by_id.get(warrior.lore) if warrior.lore else None
    return lore.kind == "spells" if lore else bool(warrior.spells)


def may_fight_with_two_weapons(state: State, warrior: Warrior) -> bool:
    """Natural attacks and weapons sold in pairs do not ask."""
    flags = flags_of(state, warrior)
    if Flag.ONE_ARMED in flags:
        return False
    return not state.one(HouseRules).two_weapons or Flag.SECOND_WEAPON in flags


def profile_from(values: list[str]) -> Profile:
    """A profile from its nine figures as typed. Raises ValueError, naming the bad one."""
    figures: dict[str, int | str] = {}
    for name, value in zip(CHARACTERISTICS, values, strict=True):
        value = value.strip().upper()
        if not re.fullmatch(FIGURE, value):
            raise ValueError(f"{name} must be a number up to 99, not “{value}”")
        if "D" in value and name in ("BS", "W", "I", "Ld"):
            raise ValueError(f"{name} must be a number, not dice")
        figures[name] = value if "D" in value else 0 if value in "-–" else int(value)
    return Profile(**figures)  # type: ignore[arg-type]
