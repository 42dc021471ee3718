"""A model as the combat helper sees it, and the ways in which it can hold its weapons."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from app.engine.battle.combat.edges import COMBAT, edges_of
from app.engine.battle.records import Fighter
from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.profile import Changes, Profile
from app.engine.content.skills import SPECIAL_RULES
from app.engine.state import State
from app.engine.warbands.profiles import (
    NO_SAVE,
    flags_of,
    is_wizard,
    item_of,
    list_of,
    may_fight_with_two_weapons,
    save_of,
)
from app.engine.warbands.records import Gear, KnownSpell, Warrior

ORDINARY = Profile(M=4, WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7)
"""Stands in for a model that is only a name."""


@dataclass(frozen=True)
class Weapon:
    """Or a shield or buckler."""

    name: str
    item: Item
    upgrades: tuple[Item, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        own = (self.item.id, *self.item.tags, *(upgrade.id for upgrade in self.upgrades))
        return tuple(dict.fromkeys((*own, "fixed-strength") if self.item.strength else own))


@dataclass(frozen=True)
class Grip:
    """What a model has in its hands for one round."""

    main: Weapon
    off: Weapon | None = None
    shooting: bool = False

    @property
    def name(self) -> str:
        if self.shooting:
            return f"Shoot: {self.main.name}"
        if self.off is None:
            return self.main.name
        if self.off.name == self.main.name:
            return f"{self.main.name} in each hand"
        return f"{self.main.name} and {self.off.name.lower()}"

    @property
    def held(self) -> tuple[Weapon, ...]:
        return (self.main, self.off) if self.off else (self.main,)


def _bare(id_: str, name: str, strength: int = 0, save: int = 0) -> Weapon:
    item = Item(id=id_, name=name, kind=ItemKind.MELEE, strength_bonus=strength, save_modifier=save)
    return Weapon(name, item)


FISTS = _bare("fist", "Bare hands", strength=-1, save=1)
NATURAL = _bare("natural", "Natural weapons")
PLAIN = (
    Grip(_bare("plain", "Hand weapon")),
    Grip(Weapon("Bow", Item(id="bow", name="Bow", strength=3, tags=("bow",))), shooting=True),
)


@dataclass(frozen=True, kw_only=True)
class Combatant:
    fighter: Fighter
    profile: Profile
    protection: int = 0
    """1 for a 6+ save, 2 for 5+, and so on."""
    unshielded: int = 0
    """The same with the shield slung."""
    grips: tuple[Grip, ...]
    """The likeliest first."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The names of its skills, special rules and equipment, by id."""
    kinds: frozenset[str] = frozenset()
    """All that an edge or a hatred may single out: its rules, race, type, list and traits."""
    hates: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    """What it has that the helper does not count."""

    @property
    def name(self) -> str:
        return self.fighter.name

    def grip(self, name: str) -> Grip:
        """The grip with this name, or else the likeliest."""
        return next((grip for grip in self.grips if grip.name == name), self.grips[0])


def combatant(state: State, fighter: Fighter) -> Combatant:
    protection = NO_SAVE - (fighter.save or NO_SAVE)
    profile = fighter.profile or ORDINARY
    unknown = [] if fighter.profile else ["no profile, so taken as an ordinary human"]
    rolled = [name for name in ("WS", "S", "T", "A") if isinstance(profile.of(name), str)]
    unknown += [f"{name} {profile.of(name)}, taken as {profile.figure(name)}" for name in rolled]
    plain = Combatant(
        fighter=fighter,
        profile=profile,
        protection=protection,
        unshielded=protection,
        grips=(Grip(NATURAL),) if fighter.profile else PLAIN,
        rules=_named(state, fighter.flags),
        kinds=frozenset(fighter.flags),
        unknown=tuple(unknown),
    )
    warrior = state.find(Warrior, fighter.warrior)
    return _equipped(state, plain, warrior) if warrior else plain


def spells_of(state: State, fighter: Fighter) -> tuple[KnownSpell, ...]:
    warrior = state.find(Warrior, fighter.warrior)
    return warrior.spells if warrior else ()


def _named(state: State, flags: Collection[str]) -> dict[str, str]:
    names = {rule.id.value: rule.name for rule in SPECIAL_RULES.read(state).rules}
    return {str(flag): names.get(flag, flag) for flag in sorted(flags)}


def _equipped(state: State, plain: Combatant, warrior: Warrior) -> Combatant:
    book = COMBAT.read(state)
    flags = flags_of(state, warrior)
    rules = dict(plain.rules) | _named(state, flags)
    unknown = list(plain.unknown)
    for skill in warrior.skills:
        rules[skill.id or skill.name] = skill.name
        if not book.knows(skill.id):
            unknown.append(skill.name)
    carried = [_weapon(state, gear) for gear in warrior.gear]
    for thing in carried:
        item = thing.item
        if item.kind is ItemKind.MOUNT:
            rules["mount"] = item.name
            unknown += [f"{item.name}'s own attacks"] if item.profile and item.profile.A else []
        elif not item.is_weapon:
            rules[item.id or item.name] = item.name
            plain_armour = item.kind is ItemKind.ARMOUR and item.id
            plain_charm = item.kind is ItemKind.MISC and item.flags
            if not (book.knows(item.id) or plain_armour or plain_charm):
                unknown.append(thing.name)
    for injury in warrior.injuries:
        if injury.text and not injury.flags and injury.changes == Changes():
            unknown.append(f"{injury.name} ({injury.text.rstrip('.')})")
    band = list_of(state, warrior.warband)
    unknown += warrior.reminders
    unknown += book.left_to_players(band) if band and not warrior.is_hireling else ()
    kinds = {*rules, warrior.race, warrior.type_id, warrior.id, warrior.warband}
    kinds |= {band.id, *band.traits} if band else set()
    kinds |= {"spellcasters"} if is_wizard(state, warrior) else set()
    haters = (*rules, *warrior.hates)
    slung = tuple(
        gear for gear, thing in zip(warrior.gear, carried, strict=True) if "shield" not in thing.ids
    )
    return replace(
        plain,
        protection=NO_SAVE - (save_of(state, warrior) or NO_SAVE),
        unshielded=NO_SAVE - (save_of(state, warrior.but(gear=slung)) or NO_SAVE),
        grips=_grips(state, warrior, carried, flags),
        rules=rules,
        kinds=frozenset(kinds - {""}),
        hates=(*warrior.hates, *(kind for id_ in haters for kind in book.hatreds.get(id_, ()))),
        unknown=tuple(dict.fromkeys(unknown)),
    )


def _weapon(state: State, gear: Gear) -> Weapon:
    upgrades = tuple(item_of(state, Gear(item=id_, name=id_)) for id_ in gear.upgrades)
    return Weapon(gear.name, item_of(state, gear), upgrades)


def _grips(
    state: State, warrior: Warrior, carried: list[Weapon], flags: frozenset[Flag]
) -> tuple[Grip, ...]:
    natural = not flags.isdisjoint({Flag.NO_EQUIPMENT, Flag.NO_WEAPONS, Flag.ANIMAL})
    if not (carried or natural or warrior.type_id):
        return (*PLAIN, Grip(FISTS))
    melee = [weapon for weapon in carried if weapon.item.kind is ItemKind.MELEE]
    melee.sort(key=lambda weapon: ("dagger" in weapon.ids, -len(weapon.upgrades)))
    one_handed = Flag.ONE_ARMED in flags or warrior.carries("great-claw")
    if one_handed:
        melee = [weapon for weapon in melee if weapon.item.hands < 2]
    pistols = [weapon for weapon in carried if "pistol" in weapon.ids]
    guards = [w for w in carried if w.item.kind is ItemKind.ARMOUR and w.item.hands]
    two_weapons = may_fight_with_two_weapons(state, warrior)
    seconds = [weapon for weapon in (*melee, *pistols) if two_weapons or "pair" in weapon.ids]

    def holding(mains: list[Weapon], spare: list[Weapon]) -> list[Grip]:
        return [grip for main in mains for grip in _holding(state, main, spare * (not one_handed))]

    bare = holding([NATURAL if natural else FISTS], guards)
    braces = [pistol for pistol in pistols if two_weapons or pistols.count(pistol) > 1]
    guns = holding(pistols, braces + guards)
    grips = [*holding(melee, guards + seconds), *guns, *bare] if melee else [*bare, *guns]
    grips += [Grip(w, shooting=True) for w in carried if w.item.kind is ItemKind.MISSILE]
    return tuple({grip.name: grip for grip in grips}.values())


def _holding(state: State, main: Weapon, spare: list[Weapon]) -> Iterator[Grip]:
    edges = edges_of(COMBAT.read(state).weapon, main.ids)
    limits = [edge.off_hand for _, edge in edges if edge.off_hand is not None]

    def fits(off: Weapon) -> bool:
        allowed = all(set(limit) & set(off.ids) for limit in limits)
        return off is not main and off.item.hands < 2 and allowed and "alone" not in off.ids

    partners = [off for off in spare if fits(off)] if main.item.hands < 2 else []
    yield from (Grip(main, off) for off in partners)
    if not partners:
        yield Grip(main)
