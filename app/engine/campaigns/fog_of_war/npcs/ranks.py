"""Filling an NPC's ranks."""

from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.records import Replacement
from app.engine.campaigns.names import name_of
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank, WarriorType
from app.engine.dice.answers import AtRandom
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.hiring import GOLD_PER_XP, add_member, enrol
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.legality import type_limit
from app.engine.warbands.profiles import type_of
from app.engine.warbands.records import Departed, Warrior
from app.engine.warbands.roster import (
    MOST_IN_GROUP,
    count_of,
    hero_limit,
    heroes_of,
    places_filled,
    size_limit,
)
from app.engine.wording import listed


def has_room(state: State, warband: str, kind: WarriorType) -> bool:
    most = type_limit(state, warband, kind)
    if most is not None and count_of(state, warband, kind.id) >= most:
        return False
    if kind.rank is Rank.HERO and len(heroes_of(state, warband)) >= hero_limit(state, warband):
        return False
    return places_filled(state, warband) < (size_limit(state, warband) or 0)


def _enrol(play: Play, warband: str, kind: WarriorType) -> Warrior:
    with play.answered_by(AtRandom(play.chance(f"fog/npc/{warband}"))):
        return enrol(play, warband, kind)


def join_for_nothing(play: Play, warband: str, kind: WarriorType) -> bool:
    """One more model, if there is a place for him. A henchman joins a group if he can."""
    if not has_room(play, warband, kind):
        return False
    alike = play.where(Warrior, warband=warband, type_id=kind.id, rank=Rank.HENCHMAN)
    if group := next((group for group in alike if group.count < MOST_IN_GROUP), None):
        add_member(play, group.id)
    else:
        _enrol(play, warband, kind)
    return True


def replace_losses(play: Play, warband: str) -> None:
    """Hire the like of each dead warrior, with his gear, heroes first, while the gold lasts."""
    dead = play.where(Departed, warband=warband, dead=True)
    owed = [gone for gone in dead if not play.find(Replacement, gone.id)]
    purse, hired = gold(play, warband), []
    for gone in sorted(owed, key=lambda gone: gone.warrior.rank is not Rank.HERO):
        lost, kind = gone.warrior, type_of(play, gone.warrior)
        if kind and not lost.is_hireling and Flag.NOT_HIRED not in kind.flags:
            if _price(play, lost, kind) * lost.count > gold(play, warband):
                continue
            hired += [kind.name for _ in lost.members if _replace(play, lost, kind)]
        play.put(Replacement(id=gone.id))
    if hired:
        spent = purse - gold(play, warband)
        text = f"{name_of(play, warband)} spent {spent} gc to replace its losses: {listed(hired)}."
        tell(play, Deed.REPLACED, text, warband)


def _comrades(state: State, lost: Warrior) -> Warrior | None:
    group = state.find(Warrior, lost.id)
    return group if group and group.rank is Rank.HENCHMAN and group.count < MOST_IN_GROUP else None


def _price(state: State, lost: Warrior, kind: WarriorType) -> int:
    group = _comrades(state, lost)
    gear = sum(piece.paid for piece in (group or lost).gear)
    return kind.cost + gear + (GOLD_PER_XP * group.xp if group else 0)


def _replace(play: Play, lost: Warrior, kind: WarriorType) -> bool:
    if not has_room(play, lost.warband, kind):
        return False
    book(play, lost.warband, f"Replacing {lost.name}", gold=-_price(play, lost, kind))
    if group := _comrades(play, lost):
        add_member(play, group.id)
    else:
        # What he found or was given is lost with him.
        recruit = _enrol(play, lost.warband, kind)
        bought = tuple(piece for piece in lost.gear if piece.paid)
        play.put(recruit.but(gear=recruit.gear + bought, paid=kind.cost))
    return True
