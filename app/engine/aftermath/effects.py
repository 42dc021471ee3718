"""The built-in effects that a table's entry can name with `do`. Tables hold no code."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from app.engine.aftermath.records import BoonKind
from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, ItemKind
from app.engine.content.packs import Shelf, shipped_document
from app.engine.content.profile import Changes, check_dice
from app.engine.state import Value

Span = Annotated[str, Meta(pattern=r"^[0-9]{1,3}(-[0-9]{1,3})?$")]
"""A roll such as "22", or a span of rolls such as "11-15"."""
Amount = str
"""A number, or dice such as "2D6x5"."""
_AMOUNTS = {"dice", "count", "games", "times", "worth", "price", "shards"}
Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]


def covers(span: str, roll: int) -> bool:
    low, _, high = span.partition("-")
    return int(low) <= roll <= int(high or low)


class _Effect(Value, frozen=True, kw_only=True, tag_field="do"):
    def __post_init__(self) -> None:
        for name in _AMOUNTS.intersection(self.__struct_fields__):
            check_dice(getattr(self, name), name)


class Gold(_Effect, frozen=True, kw_only=True, tag="gold"):
    dice: Amount


class Shards(_Effect, frozen=True, kw_only=True, tag="shards"):
    dice: Amount = "1"


class FindItem(_Effect, frozen=True, kw_only=True, tag="item"):
    id: str
    count: Amount = "1"
    upgrade: str = ""
    unsaleable: bool = False


class Treasure(_Effect, frozen=True, kw_only=True, tag="treasure"):
    """An item that no market lists. It sells for `worth`."""

    id: str
    name: str
    text: str = ""
    base: str = ""
    worth: Amount = "0"


class FindArtefact(_Effect, frozen=True, kw_only=True, tag="artefact"):
    pass


class Bless(_Effect, frozen=True, kw_only=True, tag="bless"):
    note: str


class GainBoon(_Effect, frozen=True, kw_only=True, tag="boon"):
    kind: BoonKind
    name: str
    text: str = ""
    count: Amount = "1"


class Recruit(_Effect, frozen=True, kw_only=True, tag="recruit"):
    type: str
    count: Amount = "1"


class Volunteer(_Effect, frozen=True, kw_only=True, tag="volunteer"):
    """One more model for a group of this race, at the price of his gear alone."""

    race: str


class Favour(_Effect, frozen=True, kw_only=True, tag="favour"):
    pass


class Experience(_Effect, frozen=True, kw_only=True, tag="xp"):
    dice: Amount = "1"


class ShareExperience(_Effect, frozen=True, kw_only=True, tag="share-xp"):
    dice: Amount


class Teach(_Effect, frozen=True, kw_only=True, tag="teach"):
    skills: str
    raises: Stat | None = None


class Scar(_Effect, frozen=True, kw_only=True, tag="scar"):
    id: str
    name: str
    note: str = ""
    changes: Changes = Changes()
    flags: tuple[Flag, ...] = ()


class Miss(_Effect, frozen=True, kw_only=True, tag="miss"):
    games: Amount = "1"


class Die(_Effect, frozen=True, kw_only=True, tag="die"):
    how: str = "died of wounds"


class Leave(_Effect, frozen=True, kw_only=True, tag="leave"):
    how: str


class Rob(_Effect, frozen=True, kw_only=True, tag="rob"):
    only: tuple[ItemKind, ...] = ()
    """Kinds of item. Empty is everything that can be carried off."""


class Lose(_Effect, frozen=True, kw_only=True, tag="lose"):
    items: tuple[str, ...]


class Hate(_Effect, frozen=True, kw_only=True, tag="hate"):
    whom: Literal["attacker", "leader", "warband", "kind"]


class Injure(_Effect, frozen=True, kw_only=True, tag="injure"):
    times: Amount = "1"
    reroll: tuple[str, ...] = ()
    highest: Annotated[int, Meta(ge=11, le=66)] = 66


class Capture(_Effect, frozen=True, kw_only=True, tag="capture"):
    price: Amount


class Rot(_Effect, frozen=True, kw_only=True, tag="rot"):
    pass


class Feed(_Effect, frozen=True, kw_only=True, tag="feed"):
    shards: Amount


class Duel(_Effect, frozen=True, kw_only=True, tag="duel"):
    won: "Effects"
    lost: "Effects"


class Row(Value, frozen=True, kw_only=True):
    on: Span
    text: str = ""
    then: "Effects" = ()


class RollOn(_Effect, frozen=True, kw_only=True, tag="roll"):
    purpose: str
    dice: Amount = "D6"
    rows: tuple[Row, ...] = ()
    pays: int = 0
    """Gold for each pip."""
    double: "Effects" = ()
    """In place of everything else, when all the dice match."""


class Chance(_Effect, frozen=True, kw_only=True, tag="chance"):
    of: str
    needs: int
    then: "Effects"


class Check(_Effect, frozen=True, kw_only=True, tag="test"):
    of: Stat
    passed: "Effects" = ()
    failed: "Effects" = ()


class Repeat(_Effect, frozen=True, kw_only=True, tag="repeat"):
    times: Amount
    then: "Effects"


class IfScarred(_Effect, frozen=True, kw_only=True, tag="if-scarred"):
    id: str
    then: "Effects"
    otherwise: "Effects" = ()


class Way(Value, frozen=True, kw_only=True):
    label: str
    then: "Effects" = ()


class Choose(_Effect, frozen=True, kw_only=True, tag="choose"):
    prompt: str
    ways: Annotated[tuple[Way, ...], Meta(min_length=1)]


class Case(Value, frozen=True, kw_only=True):
    flags: tuple[Flag, ...]
    then: "Effects"


class ByWarband(_Effect, frozen=True, kw_only=True, tag="by-warband"):
    cases: tuple[Case, ...]
    otherwise: "Effects" = ()


class OnHero(_Effect, frozen=True, kw_only=True, tag="hero"):
    """What follows happens to a hero of the player's choice."""

    prompt: str
    optional: bool = False
    anyone: bool = False
    """Also a hero who stayed behind."""
    then: "Effects"


class OnLeader(_Effect, frozen=True, kw_only=True, tag="leader"):
    then: "Effects"


Gain = (
    Gold | Shards | FindItem | Treasure | FindArtefact | Bless | GainBoon | Recruit | Volunteer
) | (Favour | Experience | ShareExperience | Teach | Feed)
Harm = Scar | Miss | Die | Leave | Rob | Lose | Hate | Injure | Capture | Rot | Duel
Branch = RollOn | Chance | Check | Repeat | IfScarred | Choose | ByWarband | OnHero | OnLeader
Effect = Gain | Harm | Branch
Effects = tuple[Effect, ...]


def effects_in(data: object) -> Iterator[_Effect]:
    """Every effect anywhere in a table, sub-rolls included."""
    if isinstance(data, _Effect):
        yield data
    for part in (
        astuple(data) if isinstance(data, Value) else data if isinstance(data, tuple) else ()
    ):
        yield from effects_in(part)


def unknown_items(table: object, shelf: Shelf) -> Iterator[str]:
    items = ITEMS.on(shelf)
    assert items
    known = {"", *items.by_id, *(row["id"] for row in shipped_document(ITEMS.name)["items"])}
    for effect in effects_in(table):
        if isinstance(effect, FindItem):
            names = (name for name in (effect.id, effect.upgrade) if name not in known)
            yield from (f"then: there is no item “{name}”." for name in names)
