"""Which fields of a rule its form shows, and how what was entered becomes the rule's own data."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from app.engine.content.items import Item
from app.engine.content.lists import Hireling, WarbandList, WarriorType
from app.engine.content.modifiers import RollKind
from app.engine.content.packs import Document
from app.engine.content.profile import CHARACTERISTICS
from app.engine.content.rulings import ClubRule
from app.engine.content.skills import SKILL_LISTS, Skill
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.exchange.house_edits import EntryPath
from app.engine.service.forms import Ask, Field, FieldKind, fields_in

_MAIN, _FIGURES, _PROFILE, _ROLLS = "The rule", "Figures", "Profile", "In a fight"
_TESTS = "In tests"
_NAME = Ask("name", "Name", section=_MAIN)
_TEXT = Ask("text", "What it does", section=_MAIN, prose=True)
_ANY = "0 for any number."
_PROFILE_ASKS = tuple(Ask(f"profile.{name}", name, section=_PROFILE) for name in CHARACTERISTICS)
_WARRIOR = (
    _NAME,
    Ask("cost", "Cost, gc", section=_MAIN),
    Ask("upkeep", "Upkeep, gc", section=_MAIN),
    Ask("starting_xp", "Starting experience", section=_MAIN),
)
_SKILL_LISTS = tuple(Option(id_, id_.capitalize()) for id_ in (*SKILL_LISTS, "innate"))
_SCREENS = (
    Option("campaign", "The map or the league"),
    Option("roster", "Warbands and the market"),
    Option("battle", "Battles"),
    Option("aftermath", "After the battle"),
)
_ASKS: dict[str, tuple[type[msgspec.Struct], tuple[Ask, ...]]] = {
    "items": (
        Item,
        (
            _NAME,
            Ask(
                "price",
                "Price, gc",
                description="Such as 10, or 25+2D6. At the founding, a list's own price holds.",
                section=_MAIN,
            ),
            Ask("rarity", "Rarity", description="0 is common.", section=_MAIN, most=20),
            Ask("most", "Most in one warband", description=_ANY, section=_MAIN),
            _TEXT,
            Ask("kind", "Kind", section=_FIGURES),
            Ask("hands", "Hands", section=_FIGURES, most=2),
            Ask("range", "Range, inches", section=_FIGURES),
            Ask("strength", "Strength", description="0 is its user's.", section=_FIGURES, most=10),
            Ask("strength_bonus", "Added to Strength", section=_FIGURES, least=-9, most=9),
            Ask("save_modifier", "Added to the enemy's save", section=_FIGURES, least=-9, most=9),
            Ask("save", "Armour save", description="5 is 5+.", section=_FIGURES, most=6),
        ),
    ),
    "skills": (
        Skill,
        (
            _NAME,
            Ask("list", "Skill list", options=_SKILL_LISTS, section=_MAIN),
            Ask("most", "Most in one warband", description=_ANY, section=_MAIN),
            _TEXT,
        ),
    ),
    "hirelings": (Hireling, (*_WARRIOR, *_PROFILE_ASKS)),
    "warriors": (
        WarriorType,
        (
            *_WARRIOR,
            Ask("least", "Fewest in a warband", section=_MAIN),
            Ask("most", "Most in a warband", description=_ANY, section=_MAIN),
            *_PROFILE_ASKS,
        ),
    ),
    "": (
        WarbandList,
        (
            _NAME,
            Ask("starting_gold", "Starting gold, gc", section=_MAIN),
            Ask("min_models", "Fewest models", section=_MAIN),
            Ask("max_models", "Most models", section=_MAIN),
            Ask("max_heroes", "Most heroes", section=_MAIN),
            Ask("plays", "How it plays", section=_MAIN, prose=True),
        ),
    ),
    "club_rules": (
        ClubRule,
        (
            _NAME,
            _TEXT,
            Ask("screens", "Show it on", options=_SCREENS, section="Where it applies"),
            Ask("bears_on", "Name it beside these rolls", section="Where it applies"),
        ),
    ),
}


class _Plain(NamedTuple):
    """A modifier that always holds, and changes one figure of one roll."""

    roll: RollKind
    figure: str
    title: str
    section: str

    @property
    def key(self) -> str:
        return f"{self.roll}-{self.figure}"

    def is_(self, modifier: Document) -> bool:
        return modifier.keys() == {"rolls", self.figure} and modifier["rolls"] == [self.roll]

    @property
    def is_switch(self) -> bool:
        return self.figure.startswith("reroll")


_TESTED = {
    RollKind.LEADERSHIP: "Leadership tests",
    RollKind.FEAR: "fear tests",
    RollKind.ROUT: "rout tests",
    RollKind.INITIATIVE: "Initiative tests",
    RollKind.CASTING: "casting rolls",
    RollKind.RARITY: "searches for rare items",
}
_PLAIN = (
    _Plain(RollKind.ATTACK, "hit", "To hit", _ROLLS),
    _Plain(RollKind.ATTACK, "wound", "To wound", _ROLLS),
    _Plain(RollKind.ATTACK, "injury", "To the enemy's injury roll", _ROLLS),
    _Plain(RollKind.ATTACK, "attacks", "More attacks", _ROLLS),
    _Plain(RollKind.ATTACK, "initiative", "To Initiative", _ROLLS),
    _Plain(RollKind.ATTACK, "rerolls_misses", "Re-roll misses", _ROLLS),
    _Plain(RollKind.DEFENCE, "hit", "To the enemy's rolls to hit", _ROLLS),
    *(_Plain(roll, "bonus", f"To {name}", _TESTS) for roll, name in _TESTED.items()),
    *(_Plain(roll, "reroll", f"Re-roll failed {name}", _TESTS) for roll, name in _TESTED.items()),
)


def fields_for(spot: EntryPath, entry: Document) -> tuple[Field, ...]:
    if spot.section not in _ASKS:
        raise Refusal("That kind of rule is changed with a pack.")
    kind, asks = _ASKS[spot.section]
    own = fields_in(msgspec.convert(entry, kind), "changes", asks)
    if kind is WarbandList:
        return (*own, *_prices(entry))
    return own if kind is ClubRule else (*own, *_plain_fields(entry))


def _prices(entry: Document) -> Iterator[Field]:
    for name, lines in entry.get("equipment", {}).items():
        for item, line in lines.items():
            yield Field(
                name=f"changes.equipment.{name}.{item}{'' if isinstance(line, int) else '.price'}",
                kind=FieldKind.NUMBER,
                title=item.replace("-", " ").capitalize(),
                value=line if isinstance(line, int) else line.get("price", 0),
                section=f"Prices: {name.replace('-', ' ')}",
            )


def _plain_fields(entry: Document) -> Iterator[Field]:
    for plain in _PLAIN:
        amount = sum(each[plain.figure] for each in entry.get("modifiers", ()) if plain.is_(each))
        yield Field(
            name=f"changes.plain.{plain.key}",
            kind=FieldKind.TICK if plain.is_switch else FieldKind.NUMBER,
            title=plain.title,
            value=bool(amount) if plain.is_switch else amount,
            section=plain.section,
            least=-4,
            most=4,
        )


def as_data(spot: EntryPath, entry: Document, entered: dict[str, Any]) -> Document:
    changes = dict(entered)
    plain = changes.pop("plain", None)
    if "price" in changes:
        changes["price"] = _figure(changes["price"])
    if isinstance(changes.get("profile"), dict):
        changes["profile"] = {name: _figure(value) for name, value in changes["profile"].items()}
    if spot.section == "warriors" and changes.get("most") == 0:
        changes["most"] = None
    if isinstance(plain, dict):
        edited = [each for each in _PLAIN if each.key in plain]
        kept = [m for m in entry.get("modifiers", ()) if not any(each.is_(m) for each in edited)]
        new = [{"rolls": [str(p.roll)], p.figure: plain[p.key]} for p in edited if plain[p.key]]
        changes["modifiers"] = [*kept, *new] or None
        if new and entry.get("support") == "text":
            changes["support"] = "applied"
    return changes


def _figure(typed: object) -> object:
    """A whole number, or else dice."""
    text = str(typed).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else text
