"""What Wyrdtable does where the rules are silent, in words for the rules reference."""

from app.engine.content.library import RuleFile
from app.engine.state import Value


class Ruling(Value, frozen=True, kw_only=True):
    id: str
    name: str
    topic: str = "House rules"
    text: str


class Rulings(Value, frozen=True, kw_only=True):
    rulings: tuple[Ruling, ...]


RULINGS = RuleFile("tables/rulings", Rulings)
