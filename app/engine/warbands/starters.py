"""A legal, playable warband for any list, within its treasury."""

from collections.abc import Container

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, ItemKind
from app.engine.content.library import RuleFile
from app.engine.content.lists import Rank, WarbandList, WarriorType
from app.engine.dice.answers import AtRandom
from app.engine.errors import Refusal
from app.engine.events import Happened, Rolled, Topic
from app.engine.play import Play
from app.engine.state import Value
from app.engine.warbands.hiring import hire, recruit
from app.engine.warbands.ledger import gold
from app.engine.warbands.legality import type_limit
from app.engine.warbands.prices import Quote, Stall
from app.engine.warbands.profiles import items_of, list_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import (
    MOST_IN_GROUP,
    count_of,
    heroes_of,
    places_filled,
    size_limit,
    warriors_of,
)
from app.engine.warbands.trade import buy

_HEROES_SHARE = 0.62
_GROUPS = 3


class StarterKit(Value, frozen=True, kw_only=True):
    fine_from: int
    fine: tuple[str, ...]
    plain: tuple[str, ...]
    marksmen: tuple[str, ...] = ()
    missiles: tuple[str, ...]
    armour: tuple[str, ...]


STARTER_KIT = RuleFile("tables/starters", StarterKit)


def muster_starter(play: Play, warband: str) -> None:
    """Spend an empty warband's gold on heroes, a few groups and plain gear. It asks nothing."""
    band, rules = play.get(Warband, warband), list_of(play, warband)
    if rules is None:
        raise Refusal(f"Choose a list for {band.name} first.")
    if warriors_of(play, warband):
        raise Refusal(f"{band.name} already has warriors. A starter fills an empty roster.")
    before = len(play.events)
    with play.answered_by(AtRandom(play.chance(f"starter/{warband}"))):
        _heroes(play, warband, rules)
        _henchmen(play, warband, rules)
        suits = {item.id for item in ITEMS.read(play).items if "body" in item.tags}
        for wanted in STARTER_KIT.read(play).armour:
            for hero in heroes_of(play, warband):
                suit = wanted in suits and any(item.id in suits for item in items_of(play, hero))
                if not (hero.lore or suit or hero.carries(wanted)):
                    _buy_first(play, hero.id, [wanted])
    # One line stands for dozens of small purchases, which the ledger still shows.
    kept = [e for e in play.events[before:] if not isinstance(e, Happened | Rolled) and not e.minor]
    play.events[before:] = kept
    play.report(
        Happened(
            warband=warband,
            text=f"{band.name} mustered {places_filled(play, warband)} warriors.",
            topic=Topic.HIRING,
        )
    )


def _has_place(play: Play, warband: str, kind: WarriorType) -> bool:
    limit, size = type_limit(play, warband, kind), size_limit(play, warband) or 0
    return (limit is None or count_of(play, warband, kind.id) < limit) and (
        places_filled(play, warband) < size
    )


def _heroes(play: Play, warband: str, rules: WarbandList) -> None:
    reserve = gold(play, warband) * (1 - _HEROES_SHARE)
    _arm(play, hire(play, warband, rules.leader), rules.types[rules.leader])
    kinds = [k for k in rules.warriors if k.rank is Rank.HERO and k.id != rules.leader]
    for kind in kinds * 3:
        affordable = gold(play, warband) - kind.cost >= reserve
        room = affordable and len(heroes_of(play, warband)) < rules.max_heroes
        if room and _has_place(play, warband, kind):
            _arm(play, hire(play, warband, kind.id), kind)


def _henchmen(play: Play, warband: str, rules: WarbandList) -> None:
    kinds = [k for k in rules.warriors if k.rank is Rank.HENCHMAN and Flag.NOT_HIRED not in k.flags]
    # Those that the list demands come first, and the costly monsters last.
    kinds.sort(key=lambda kind: (not kind.least, kind.cost > 100))
    groups: list[tuple[str, WarriorType]] = []
    for kind in kinds:
        affordable = gold(play, warband) >= kind.cost + 25
        if len(groups) < _GROUPS and affordable and _has_place(play, warband, kind):
            group = hire(play, warband, kind.id, max(kind.least, 1))
            _arm(play, group, kind)
            groups.append((group.id, kind))
    for group_id, kind in groups * (MOST_IN_GROUP - 1):
        group = play.get(Warrior, group_id)
        cost = group.cost + sum(gear.paid for gear in group.gear)
        room = group.count < MOST_IN_GROUP and cost <= gold(play, warband)
        if room and _has_place(play, warband, kind):
            recruit(play, group_id)


def _arm(play: Play, warrior: Warrior, kind: WarriorType) -> None:
    kit = STARTER_KIT.read(play)
    items = ITEMS.read(play).by_id.values()
    wanted = {i.id for i in items if i.contains or i.kind in (ItemKind.MELEE, ItemKind.MUTATION)}
    offers = sorted(_listed(play, warrior, wanted), key=lambda offer: offer.least)
    if Flag.MUTATION_REQUIRED in kind.flags:
        _buy_first(
            play, warrior.id, [o.item.id for o in offers if o.item.kind is ItemKind.MUTATION]
        )
    marksman = kind.profile.figure("WS") < kind.profile.BS or any(
        word in f"{kind.id} {kind.equipment}" for word in kit.marksmen
    )
    if Flag.BOW_REQUIRED in kind.flags or (marksman and kind.rank is Rank.HENCHMAN):
        _buy_first(play, warrior.id, list(kit.missiles))
        if kind.rank is Rank.HENCHMAN:
            return
    held = items_of(play, warrior)
    if any(item.kind is ItemKind.MELEE and not item.is_first_free for item in held):
        return
    fine = kit.fine if kind.cost >= kit.fine_from else ()
    arms = [o.item for o in offers if o.item.contains or o.item.kind is ItemKind.MELEE]
    _buy_first(play, warrior.id, [*fine, *kit.plain, *(i.id for i in arms if not i.is_first_free)])


def _listed(play: Play, warrior: Warrior, among: Container[str]) -> list[Quote]:
    stall = Stall(play, warrior.warband, warrior)
    outfitter = stall.outfitter
    assert outfitter
    known = ITEMS.read(play).by_id
    quotes = (stall.quote(item) for item in outfitter.listings if item in among and item in known)
    return [
        offer
        for offer in quotes
        if not (offer.needs_search or offer.barred or offer.item.is_upgrade or offer.item.needs)
        and not outfitter.objection(offer.item)
    ]


def _buy_first(play: Play, warrior_id: str, wanted: list[str]) -> None:
    warrior = play.get(Warrior, warrior_id)
    offers = {offer.item.id: offer for offer in _listed(play, warrior, wanted)}
    for item in wanted:
        if item in offers and offers[item].least * warrior.count <= gold(play, warrior.warband):
            buy(play, warrior.warband, item, warrior_id, price=offers[item].least)
            return
