"""The icons that stand for warriors and gear."""

from functools import lru_cache

from app.engine.content.flags import Flag
from app.engine.content.index import usual
from app.engine.content.items import Item
from app.engine.content.lists import Rank, WarriorType
from app.engine.state import State
from app.engine.warbands.profiles import type_of
from app.engine.warbands.records import Warrior

FACES = (
    *("visored-helm", "barbute", "brutal-helm", "hood", "cowled", "eyepatch", "pointy-hat"),
    *("swordman", "bowman", "pikeman", "nun-face", "viking-head", "dwarf-face", "woman-elf-face"),
    *("orc-head", "goblin-head", "ogre", "minotaur", "lizardman", "rat", "vampire-dracula"),
    *("shambling-zombie", "wolf-head", "spider-alt"),
)


def type_icon(kind: WarriorType, *, leader: bool = False) -> str:
    return kind.icon or _usual_icon(kind, kind.name, kind.starting_xp, leader)


def warrior_icon(state: State, warrior: Warrior) -> str:
    """His player's choice, or else his type's."""
    kind = type_of(state, warrior)
    name = warrior.type_name or warrior.name
    own = warrior.icon or (kind.icon if kind else "")
    return own or _usual_icon(warrior, name, warrior.xp, warrior.leader)


def _usual_icon(who: Warrior | WarriorType, kind: str, xp: int, leader: bool) -> str:
    """For a type whose list names no icon, and for a warrior who is only a name."""
    for word in f"{who.race} {kind}".casefold().replace("-", " ").replace("smen", "sman").split():
        if face := next((icon for icon, words in usual().faces.items() if word in words), None):
            return face
    if who.lore:
        return "cowled"
    if Flag.UNLIVING in who.flags:
        return "skull-crossed-bones"
    if leader:
        return "visored-helm"
    if who.rank is Rank.HERO:
        return "barbute" if xp >= 8 else "hood"
    return "pikeman" if who.rank is Rank.HENCHMAN else "eyepatch"


@lru_cache(maxsize=512)
def gear_icon(item: Item) -> str:
    words = {*item.id.split("-"), *item.tags}
    matches = (icon for icon, keys in usual().gear.items() if not words.isdisjoint(keys))
    return next(matches, usual().gear_kinds[item.kind])
