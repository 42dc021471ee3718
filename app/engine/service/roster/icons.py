"""The icons that stand for warriors and gear."""

from functools import lru_cache

from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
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
_FACE_WORDS = {
    "rat": "rat skaven",
    "spider-alt": "spider scorpion",
    "dwarf-face": "dwarf",
    "woman-elf-face": "elf",
    "orc-head": "orc",
    "goblin-head": "goblin squig",
    "ogre": "ogre troll",
    "minotaur": "minotaur beastman ungor centigor",
    "lizardman": "skink saurus kroxigor",
    "vampire-dracula": "vampire",
    "shambling-zombie": "zombie ghoul bearer",
    "wolf-head": "wolf warhound wardog beasthound bear werecreature",
    "nun-face": "sister matriarch augur",
    "viking-head": "jarl marauder berserker",
    "bowman": "marksman bowman poacher shoota outlaw jaeger thunderer crossbowman",
    "swordman": "swordsman duellist",
}
_FACE_BY_WORD = {word: face for face, words in _FACE_WORDS.items() for word in words.split()}
_GEAR_WORDS = {
    "crossed-pistols": "pistol",
    "blunderbuss": "blackpowder",
    "crossbow": "crossbow",
    "bow-arrow": "bow arrows",
    "thrown-daggers": "thrown",
    "sling": "sling bolas",
    "plain-dagger": "dagger gauche katar",
    "battle-axe": "axe choppa",
    "warhammer": "hammer warhammer",
    "flanged-mace": "blunt",
    "barbed-spear": "spear pike lance trident prodder pole",
    "halberd": "halberd",
    "flail": "flail star censer chain",
    "whip": "whip beastlash tails",
    "two-handed-sword": "double",
    "round-shield": "shield buckler",
    "barbute": "helmet",
    "leather-armor": "light",
    "lantern-flame": "lantern torch",
    "rope-coil": "rope net",
    "cape": "cloak clothes",
    "poison-bottle": "poison",
    "potion-ball": "drug water ale wine vodka tears",
    "spell-book": "tome cookbook liber",
    "treasure-map": "map",
    "sitting-dog": "wardog",
    "anvil": "upgrade",
}
_GEAR_KINDS = {
    ItemKind.MELEE: "broadsword",
    ItemKind.MISSILE: "high-shot",
    ItemKind.ARMOUR: "breastplate",
    ItemKind.MISC: "knapsack",
    ItemKind.MOUNT: "horse-head",
    ItemKind.MUTATION: "tentacle-strike",
}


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
        if word in _FACE_BY_WORD:
            return _FACE_BY_WORD[word]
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
    matches = (icon for icon, keys in _GEAR_WORDS.items() if not words.isdisjoint(keys.split()))
    return next(matches, _GEAR_KINDS[item.kind])
