"""A model's weapons, and the ways in which it can hold them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from app.engine.battle.combat.common_rules import COMBAT, CombatRules
from app.engine.content.conditions import Fact, attack_of
from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.modifiers import Modifier, RollKind, Support
from app.engine.state import State
from app.engine.warbands.profiles import item_of, may_fight_with_two_weapons
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.rollers import Held, Roller, Source, tally
from app.engine.warbands.warrior_rules import item_source
from app.engine.wording import listed


@dataclass(frozen=True)
class Weapon:
    """Or a shield or buckler."""

    name: str
    item: Item
    upgrades: tuple[Item, ...] = ()

    @cached_property
    def ids(self) -> tuple[str, ...]:
        own = (self.item.id, *self.item.tags, *(upgrade.id for upgrade in self.upgrades))
        return tuple(dict.fromkeys((*own, Fact.FIXED_STRENGTH) if self.item.strength else own))

    @property
    def strikes(self) -> bool:
        return self.item.kind is not ItemKind.ARMOUR

    def sources(self, book: CombatRules) -> list[Source]:
        own = (
            book.overlaid(
                item_source(item, name), rearmed=item.id in book.weapon and item.id not in item.tags
            )
            for item, name in ((self.item, self.name), *((each, "") for each in self.upgrades))
        )
        return [*own, *book.by_tags(self.ids, self.name)]

    def has(self, book: CombatRules, figure: str) -> list[Modifier]:
        """Its modifiers with this figure, whether or not they hold now."""
        found = (m for source in self.sources(book) for m in source.rules.modifiers)
        return [modifier for modifier in found if getattr(modifier, figure) not in (None, False)]


@dataclass(frozen=True)
class Grip:
    """What a model has in its hands for one round."""

    main: Weapon
    off: Weapon | None = None
    shooting: bool = False
    extra: tuple[Weapon, ...] = ()
    """What a third arm or a tail holds, or is."""

    @property
    def held(self) -> tuple[Weapon, ...]:
        return (self.main, *([self.off] if self.off else []), *self.extra)

    @property
    def name(self) -> str:
        if self.shooting:
            return f"Shoot: {self.main.name}"
        others = [weapon.name for weapon in self.held[1:]]
        if others == [self.main.name]:
            return f"{self.main.name} in each hand"
        return listed([self.main.name, *map(str.lower, others)])


def _plain(id_: str, name: str, **figures: object) -> Weapon:
    item = Item(id=id_, name=name, kind=ItemKind.MELEE, support=Support.APPLIED)
    return Weapon(name, item.but(**figures))


FISTS = _plain(Fact.UNARMED, "Bare hands", strength_bonus=-1, save_modifier=1)
NATURAL = _plain(Fact.NATURAL, "Natural weapons")
PLAIN = (
    Grip(_plain("plain", "Hand weapon")),
    Grip(_plain("plain", "Bow", kind=ItemKind.MISSILE, strength=3, tags=("bow",)), shooting=True),
)
_UNCONDITIONAL: dict[str, object] = {
    **dict.fromkeys(("when", "unless", "using", "against", "not_against", "bearer"), ()),
    "asks": "",
    "limb": "",
    "instead": False,
    "arms": 0,
    "off_hand": None,
    "range": 0,
}


def limb_of(held: Held) -> Weapon:
    """The attack that a modifier's `limb` names, with that modifier's figures as its own."""
    source, modifier = held
    missile = Fact.SHOOTING in modifier.when
    reach = source.rules.range if isinstance(source.rules, Item) else ""
    return _plain(
        attack_of(source.id),
        modifier.limb,
        kind=ItemKind.MISSILE if missile else ItemKind.MELEE,
        tags=() if missile else (Fact.NATURAL,),
        range=str(modifier.range or reach),
        strength=modifier.limb_strength,
        strength_bonus=modifier.limb_bonus,
        modifiers=(modifier.but(**_UNCONDITIONAL),),
    )


def weapons_of(state: State, warrior: Warrior, roller: Roller) -> list[Weapon]:
    """All that he can hold or shoot, each as often as he has it."""
    carried = [_weapon(state, gear) for gear in warrior.gear]
    shots = (
        limb_of(Held(source, modifier))
        for source in roller.sources
        for modifier in source.rules.modifiers
        if modifier.limb and Fact.SHOOTING in modifier.when
    )
    return [*(weapon for weapon in carried if weapon.item.is_held), *shots]


def _weapon(state: State, gear: Gear) -> Weapon:
    upgrades = tuple(item_of(state, Gear(item=id_, name=id_)) for id_ in gear.upgrades)
    return Weapon(gear.name, item_of(state, gear), upgrades)


def grips_of(
    state: State, warrior: Warrior, roller: Roller, carried: list[Weapon]
) -> tuple[Grip, ...]:
    """The likeliest first."""
    natural = not roller.kinds.isdisjoint({Flag.NO_EQUIPMENT, Flag.NO_WEAPONS, Flag.ANIMAL})
    if not (warrior.gear or natural or warrior.type_id):
        return (*PLAIN, Grip(FISTS))
    book = COMBAT.read(state)
    bodily = (source for source in roller.sources if not source.in_hand)
    own = tally(roller, RollKind.ATTACK, [Fact.MELEE], sources=bodily).held
    hands = 2 - (Flag.ONE_ARMED in roller.kinds) + sum(min(0, h.modifier.arms) for h in own)
    usable = [weapon for weapon in carried if max(1, weapon.item.hands) <= hands]
    melee = [w for w in usable if w.item.kind is ItemKind.MELEE or "wielded" in w.ids]
    melee.sort(key=lambda w: ("wielded" in w.ids, "first-free" in w.ids, -len(w.upgrades)))
    sidearms = [w for w in usable if {"pistol", "sidearm"} & {*w.ids} and not w.has(book, "opens")]
    guards = [weapon for weapon in usable if not weapon.strikes]
    two_weapons = may_fight_with_two_weapons(state, warrior)
    seconds = [weapon for weapon in (*melee, *sidearms) if two_weapons or "pair" in weapon.ids]

    def holding(mains: list[Weapon], spare: list[Weapon]) -> list[Grip]:
        spare = spare * (hands > 1)
        return [grip for main in mains for grip in _holding(book, own, main, spare)]

    bare = holding([NATURAL if natural else FISTS], guards)
    braces = [gun for gun in sidearms if two_weapons or sidearms.count(gun) > 1]
    guns = holding(sidearms, braces + guards)
    grips = [*holding(melee, guards + seconds), *guns, *bare] if melee else [*bare, *guns]
    for arm in (held for held in own for _ in range(held.modifier.arms)):
        grips = [more for grip in grips for more in _with_arm(grip, arm, guards + melee)]
    grips += [Grip(w, shooting=True) for w in carried if w.item.kind is ItemKind.MISSILE]
    alike: dict[object, Grip] = {}
    for grip in grips:
        alike.setdefault((grip.shooting, grip.main.name, *sorted(w.name for w in grip.held)), grip)
    return tuple(alike.values())


def _holding(
    book: CombatRules, own: tuple[Held, ...], main: Weapon, spare: list[Weapon]
) -> Iterator[Grip]:
    easy = any(held.modifier.any_off_hand for held in own)
    limiting = [held.modifier for held in own if not held.modifier.arms]
    limiting += [] if easy else main.has(book, "off_hand")
    limits = [set(modifier.off_hand) for modifier in limiting if modifier.off_hand is not None]

    def fits(off: Weapon) -> bool:
        allowed = all(limit & set(off.ids) for limit in limits)
        awkward = "alone" in off.ids and not easy
        return off is not main and off.item.hands < 2 and allowed and not awkward

    partners = [off for off in spare if fits(off)] if main.item.hands < 2 else []
    yield from (Grip(main, off) for off in partners)
    if not partners:
        yield Grip(main)


def _with_arm(grip: Grip, arm: Held, spare: list[Weapon]) -> list[Grip]:
    """With nothing left to hold, an arm that is also a `limb` strikes by itself."""
    wanted = arm.modifier.off_hand
    free = [
        weapon
        for weapon in spare
        if weapon.item.hands < 2 and not any(weapon is other for other in grip.held)
        if wanted is None or set(wanted) & set(weapon.ids)
    ]
    free = free or ([limb_of(arm)] if arm.modifier.limb else [])
    return [replace(grip, extra=(*grip.extra, weapon)) for weapon in free] or [grip]
