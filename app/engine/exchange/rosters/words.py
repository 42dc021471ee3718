"""The game's own words, by which a warrior's name is told from his type, gear and skills."""

import re
from functools import cached_property, lru_cache

from app.engine.aftermath.tables import INJURIES
from app.engine.content.index import shipped_index
from app.engine.content.items import ITEMS, Item
from app.engine.content.lists import list_index
from app.engine.content.packs import installed
from app.engine.content.skills import SKILLS, SPECIAL_RULES
from app.engine.content.spells import LORES
from app.engine.exchange.rosters.abilities import MISSES, lasting_injuries
from app.engine.exchange.rosters.armoury import BRACE, FREE, JOINED
from app.engine.exchange.rosters.descriptions import injury_title
from app.engine.exchange.rosters.matching import Glossary
from app.engine.exchange.rosters.phrases import folded_key, increase, numbered, without_price
from app.engine.warbands.vocabulary import ends_in_a_type

_HEADINGS = {
    "advances": r"characteristicincreases?|advance(?:ment)?s?|progressions?|augmentations?.*",
    "skills": r"(?:combat|shooting|academic|strength|speed|.*special|disabled)?skills?"
    r"|competences?.*|explorationfinds|special|\w+skills",
    "injuries": r"(?:serious)?injur(?:y|ies)|blessures(?:graves)?",
    "spells": r"spells?|prayers?.*|.*magic|.*rituals|magicofthe.*|necromancy|sorts|prieres?.*"
    r"|magie.*",
    "gear": r".*equipe?ment(?:list)?|melee|.*weapons|armou?rs?|armures?|armes|stash|magot|mutations"
    r"|tradingpost|gear|items|blessingsofnurgle",
    "rules": r"(?:special)?rules|reglesspeciales",
}
_TYPES = ("warriors", "hirelings")
MATERIAL = re.compile(r"^(?:gromril|ithilmar|obsidian|dark elf) ", re.I)
_BRACKETS = re.compile(r" ?[(\[{].*")


@lru_cache(maxsize=4096)
def heading_of(name: str) -> str:
    """What is filed under a heading such as "Starting Equipment (Undead)"; else ""."""
    key = folded_key(_BRACKETS.sub("", name))
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, key)), "")


class _Lexicon:
    """The installed rules' names. Each part is gathered when a line first needs it."""

    @cached_property
    def items(self) -> Glossary:
        names = [(item.id, item.name) for item in ITEMS.latest().items]
        return Glossary(names, "items", "french-items", "vague-items")

    @cached_property
    def types(self) -> Glossary:
        packed = (file.document.get(key) for file in installed().files for key in _TYPES)
        rows = [row for rows in packed if isinstance(rows, list) for row in rows]
        own = [str(row["name"]) for row in rows if isinstance(row, dict) and "name" in row]
        return Glossary([*shipped_index().types, *((name, name) for name in own)], "warriors")

    @cached_property
    def abilities(self) -> Glossary:
        named = [
            *((skill.id, skill.name) for skill in SKILLS.latest().skills),
            *((rule.id.value, rule.name) for rule in SPECIAL_RULES.latest().rules),
            *((hurt.id, injury_title(hurt)) for hurt in lasting_injuries(INJURIES.latest())),
            *((spell.id, spell.name) for lore in LORES.latest().lores for spell in lore.spells),
        ]
        return Glossary(named, "abilities")

    @cached_property
    def lists(self) -> Glossary:
        return Glossary(((entry.id, entry.name) for entry in list_index()), "lists")


def _lexicon() -> _Lexicon:
    """Kept with the packs, so that reloading them renews it."""
    lexicon: _Lexicon = installed().built.setdefault(__name__, _Lexicon())
    return lexicon


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    """Without its price, number and brackets."""
    name = _BRACKETS.sub("", numbered(without_price(text[:200])[0])[0])
    return re.sub(r"(?: each| ea)?(?: #?\d+)?$", "", name)


def item_called(text: str) -> Item | None:
    """The item in a phrase such as "2 Gromril Axes (40gc)"."""
    name = _bare(text)
    plainer = MATERIAL.sub("", BRACE.sub("", FREE.sub("", re.sub(r"(?i)^two ", "", name))))
    items = _lexicon().items
    id_ = items.exact(name) or items.exact(plainer)
    return ITEMS.latest().by_id[id_] if id_ else None


def is_gear(text: str) -> bool:
    return item_called(text) is not None or all(map(item_called, JOINED.split(text[:200])))


def is_like_gear(text: str) -> bool:
    return bool(_lexicon().items.candidates(_bare(text)))


def is_ability(text: str) -> bool:
    """A skill, a special rule, a spell, an injury or an advance."""
    known = _lexicon().abilities.exact(_BRACKETS.sub("", text[:200]))
    return bool(known or increase(text) or MISSES.fullmatch(text))


def is_listed_type(text: str) -> bool:
    return bool(_lexicon().types.exact(_bare(text)))


def begins_with_a_type(text: str) -> bool:
    """As "Captain Klaus" does."""
    first = text.split()[:4]
    return any(is_listed_type(" ".join(first[:count])) for count in range(1, len(first) + 1))


def is_type(text: str) -> bool:
    """One of any list's warrior types, or words that end like one, as "Elf Captain" does."""
    return is_listed_type(text) or (
        ends_in_a_type(_bare(text)) and not is_gear(text) and not is_ability(text)
    )


def is_list(text: str) -> bool:
    return bool(_lexicon().lists.exact(re.sub(r"(?i) (?:warband|mercenaries)$", "", _bare(text))))
