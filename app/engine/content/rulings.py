"""Rules that are only words: our own rulings, and a club's rules, shown where they apply."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.content.modifiers import RollKind
from app.engine.state import Record, Value


class Ruling(Value, frozen=True, kw_only=True):
    id: str
    name: str
    topic: str = "House rules"
    text: str


class Rulings(Value, frozen=True, kw_only=True):
    rulings: tuple[Ruling, ...]


RULINGS = RuleFile("tables/rulings", Rulings)


class ClubRule(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    text: str = ""
    screens: tuple[Literal["campaign", "roster", "battle", "aftermath"], ...] = ()
    bears_on: tuple[RollKind, ...] = ()


class ClubRules(Value, frozen=True, kw_only=True):
    club_rules: tuple[ClubRule, ...]


CLUB_RULES = RuleFile("tables/club-rules", ClubRules)


class PackEdit(Record, frozen=True, kw_only=True, tag="pack-edit"):
    """What a house rule made in this campaign did to one file of the pack, as JSON."""

    number: int
    file: str
    before: str
    after: str
