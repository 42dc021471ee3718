"""A warband as it stands today: who is in it, who leads, and what it is worth."""

import unicodedata
from collections.abc import Collection
from math import ceil

from app.engine.content.flags import Bonus, Flag, total_bonus
from app.engine.content.items import ITEMS
from app.engine.content.lists import Hireling, Rank, Variant
from app.engine.errors import Refusal
from app.engine.state import State
from app.engine.warbands.profiles import (
    bonus_of,
    flags_of,
    is_mounted,
    item_of,
    items_of,
    list_of,
    type_of,
    warrior_rating,
)
from app.engine.warbands.records import Market, Warband, Warrior

MOST_MODELS = 200
MOST_IN_GROUP = 5
MOST_HEROES = 6
ROUT_PERCENT = 25

_ORDER = (Rank.HERO, Rank.DRAMATIS_PERSONA, Rank.HIRED_SWORD, Rank.HENCHMAN)


def warriors_of(state: State, warband: str) -> tuple[Warrior, ...]:
    """The leader, the other heroes, the hirelings, then the henchmen."""
    warriors = state.where(Warrior, warband=warband)
    return tuple(sorted(warriors, key=lambda w: (not w.leader, _ORDER.index(w.rank))))


def heroes_of(state: State, warband: str) -> tuple[Warrior, ...]:
    return tuple(w for w in warriors_of(state, warband) if w.rank is Rank.HERO)


def leader_of(state: State, warband: str) -> Warrior | None:
    return next((w for w in state.where(Warrior, warband=warband) if w.leader), None)


def count_of(state: State, warband: str, *types: str) -> int:
    """How many of its own models are of these types, promoted ones included."""
    warriors = state.where(Warrior, warband=warband)
    return sum(w.count for w in warriors if w.type_id in types and not w.is_hireling)


def model_count(state: State, warband: str) -> int:
    """Everyone, hirelings included."""
    return sum(warrior.count for warrior in state.where(Warrior, warband=warband))


def head_count(state: State, warband: str) -> int:
    """The warband's own models."""
    return sum(w.count for w in state.where(Warrior, warband=warband) if not w.is_hireling)


def mouths_to_feed(state: State, warband: str) -> int:
    """The warband's size, as the sale of wyrdstone counts it."""
    own = [w for w in state.where(Warrior, warband=warband) if not w.is_hireling]
    doubled = sum(w.count for w in own if Flag.EATS_DOUBLE in w.flags)
    halved = sum(w.count for w in own if Flag.EATS_HALF in w.flags)
    return head_count(state, warband) + doubled - halved // 2


def places_filled(state: State, warband: str) -> int:
    """What the size limit counts."""
    warriors = state.where(Warrior, warband=warband)
    second_places = sum(w.count for w in warriors if Flag.TWO_PLACES in w.flags)
    bought = ITEMS.read(state).by_id
    followers = sum(w.count for w in warriors if w.type_id in bought and not w.is_hireling)
    befriended = sum(bonus_of(state, w).free_followers for w in warriors) if followers else 0
    return head_count(state, warband) + second_places - min(followers, befriended)


def size_limit(state: State, warband: str) -> int | None:
    """None for a warband without a list."""
    rules = list_of(state, warband)
    if rules is None:
        return None
    band = state.get(Warband, warband)
    return rules.max_models + warband_bonus(state, warband).size_limit + band.size_adjustment


def hired_types(state: State, warband: str) -> list[Hireling]:
    kinds = (type_of(state, w) for w in state.where(Warrior, warband=warband) if w.is_hireling)
    return [kind for kind in kinds if isinstance(kind, Hireling)]


def hero_limit(state: State, warband: str) -> int:
    rules = list_of(state, warband)
    taken = sum(kind.takes_hero_place for kind in hired_types(state, warband))
    return (rules.max_heroes if rules else MOST_HEROES) - taken


def rating(state: State, warband: str) -> int:
    """Those who miss a game still count."""
    warriors = state.where(Warrior, warband=warband)
    total = sum(warrior_rating(state, warrior) for warrior in warriors)
    return counted_rating(state, warband, total) + state.get(Warband, warband).rating_adjustment


def counted_rating(state: State, warband: str, total: int) -> int:
    """The share of its warriors' total that its list counts, rounded up."""
    rules = list_of(state, warband)
    return ceil(total * rules.rating_percent / 100) if rules else total


def absence(state: State, warrior: Warrior) -> str:
    """Why he cannot take the field, or "" if he can."""
    if warrior.misses:
        return "Misses the next game" if warrior.misses == 1 else f"Misses {warrior.misses} games"
    kind, rules = type_of(state, warrior), list_of(state, warrior.warband)
    if kind is None or rules is None or warrior.is_hireling:
        return ""
    if kind.handler in rules.types:
        handlers = state.where(Warrior, warband=warrior.warband, type_id=kind.handler)
        if all(handler.misses for handler in handlers):
            return f"Sits out without the {rules.types[kind.handler].name}"
    if Flag.MUST_RIDE in rules.flags and not is_mounted(state, warrior):
        return "Sits out without a horse"
    return ""


def fit_to_fight(state: State, warband: str) -> tuple[Warrior, ...]:
    """Who can take the field. Old battle wounds are rolled for at the table."""
    return tuple(w for w in warriors_of(state, warband) if not absence(state, w))


def rout_weight(flags: Collection[str]) -> float:
    """How much a model with these special rules counts as a casualty."""
    return 0 if Flag.IGNORED_FOR_ROUT in flags else 0.5 if Flag.HALF_FOR_ROUT in flags else 1


def breaking_point(
    band: Warband | None, weights: Collection[float], percent: int = ROUT_PERCENT
) -> float:
    """The least losses that reach this share of some models, given each one's `rout_weight`.

    A figure agreed for the warband stands in for the usual share, and for no other.
    """
    if band and band.rout_at is not None and percent == ROUT_PERCENT:
        return band.rout_at
    share = sum(map(bool, weights)) * percent / 100
    whole = ceil(share)
    return whole - 0.5 if 0.5 in weights and whole - 0.5 >= share > 0 else whole


def rout_threshold(state: State, warband: str) -> float:
    """The casualties at which rout tests begin: a quarter of those fielded, hirelings included."""
    fit = fit_to_fight(state, warband)
    weights = [rout_weight(flags_of(state, w)) for w in fit for _ in w.members]
    return breaking_point(state.get(Warband, warband), weights)


def variant_of(state: State, warband: str) -> Variant | None:
    rules = list_of(state, warband)
    variants = rules.variants if rules else ()
    return next((v for v in variants if v.id == state.get(Warband, warband).variant), None)


def warband_flags(state: State, warband: str) -> frozenset[Flag]:
    rules = list_of(state, warband)
    return frozenset(rules.flags if rules else ())


def warband_bonus(state: State, warband: str, *, without: Collection[str] = ()) -> Bonus:
    """What the list and all its models bring, `without` some warriors, such as the fallen.

    A warrior's own `rarity` and `injury_rerolls` come from `bonus_of`, and are 0 here.
    """
    rules, variant = list_of(state, warband), variant_of(state, warband)
    warriors = [w for w in state.where(Warrior, warband=warband) if w.id not in without]
    models = [bonus for w in warriors for bonus in [bonus_of(state, w)] * w.count]
    carried = [{i.id or i.name: i.bonus.size_limit for i in items_of(state, w)} for w in warriors]
    stashed = (item_of(state, gear) for gear in state.get(Warband, warband).stash)
    # One cookbook feeds the whole warband, wherever it is kept, and a second adds nothing.
    books = {item.id or item.name: item.bonus.size_limit for item in stashed}
    summed = total_bonus(models)
    size_limit = summed.size_limit
    for warrior, items in zip(warriors, carried, strict=True):
        size_limit -= warrior.count * sum(items.values())
        books |= items
    brought = summed.but(
        size_limit=size_limit + sum(books.values()),
        warband_rarity=max((bonus.warband_rarity for bonus in models), default=0),
        rarity=0,
        injury_rerolls=0,
    )
    return total_bonus([brought, *(source.bonus for source in (rules, variant) if source)])


def market_of(state: State, warband: str) -> Market:
    return state.find(Market, warband) or Market(id=warband)


def check_room(state: State, warband: str, more: int) -> None:
    """A file may have brought it over the limit, which then stops only its growth."""
    if more > 0 and model_count(state, warband) + more > MOST_MODELS:
        raise Refusal(f"A warband is limited to {MOST_MODELS} models.")


def may_change_list(state: State, warband: str) -> bool:
    return not any(w.type_id and not w.is_hireling for w in state.where(Warrior, warband=warband))


def warband_called(state: State, name: str) -> Warband | None:
    """In any case, however it is spaced and its accents are typed."""
    wanted = _comparable(name)
    return next((band for band in state.all(Warband) if _comparable(band.name) == wanted), None)


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())
