"""What a roster file says, in its own words, before any of it is matched to our lists."""

from dataclasses import dataclass, field

from app.engine.content.lists import Rank
from app.engine.content.profile import Profile
from app.engine.state import Value


@dataclass(frozen=True)
class Carried:
    """One line of equipment. In a group, every model has this many."""

    name: str
    number: int = 1
    paid: int | None = None
    """For each one."""
    bracketed: bool = False
    """The number stood alone in brackets, where some people write the price."""
    upgrades: tuple[str, ...] = ()
    heirloom: bool = False


@dataclass(frozen=True, kw_only=True)
class DraftWarrior:
    """None stands for what the file leaves unsaid."""

    name: str = ""
    type_name: str = ""
    rank: Rank | None = None
    likely_rank: Rank | None = None
    """For when neither the file nor a list settles it."""
    leader: bool = False
    count: int = 1
    nicknames: tuple[str, ...] = ()
    xp: int | None = None
    profile: Profile | None = None
    advances: tuple[str, ...] = ()
    """The characteristic raised by each increase. A profile, if given, already includes them."""
    advances_due: int = 0
    save: int | None = None
    """0 is no save."""
    rating: int | None = None
    """For one model with its mount, before experience."""
    large: bool = False
    mount: bool = False
    """It has an entry like a warrior's, but is somebody's to ride."""
    cost: int | None = None
    """The fee for one model."""
    price: int | None = None
    """A sum beside the name, which may be for one model or for all, with or without gear."""
    whole_price: int | None = None
    """For all the models, with their gear."""
    misses: int = 0
    gear: tuple[Carried, ...] = ()
    own_gear_unlisted: bool = False
    """The file leaves out what comes with the type, such as a hireling's weapons."""
    rules: tuple[str, ...] = ()
    """Skills, special rules, spells and injuries that the file does not tell apart."""
    skills: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    skill_lists: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def entries(self) -> int:
        """Its pieces of gear, skills and the like, as the limit counts them."""
        named = (self.rules, self.skills, self.spells, self.injuries, self.advances)
        return sum(map(len, named)) + sum(line.number or 1 for line in self.gear)


REMARK = "It reads like a remark, not a warrior."


class Unread(Value, frozen=True):
    """A line, some cells or an entry that is not in the roster."""

    place: str
    text: str
    why: str


@dataclass(frozen=True)
class Totals:
    """What the file says that it adds up to."""

    models: int | None = None
    rating: int | None = None
    cost: int | None = None
    budget: int | None = None
    """The gold that the warband had to spend."""


class SheetRow(Value, frozen=True):
    number: int
    place: str
    """Such as "Line 4"."""
    cells: tuple[str, ...]

    @property
    def filled(self) -> bool:
        return bool("".join(self.cells).strip())


class Worksheet(Value, frozen=True):
    name: str
    rows: tuple[SheetRow, ...]
    """Without the blank ones."""


class Pointing(Value, frozen=True, kw_only=True):
    """Where the warriors are in a spreadsheet."""

    sheet: int = 0
    first_row: int = 1
    last_row: int = 1
    columns: tuple[str, ...] = ()
    """What each holds, from the left: a key of `columns.CAPTIONS`, or "" to leave it out."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    source: str
    """The format, as a player would name it."""
    name: str = ""
    title: str = ""
    """The line above the warriors, which may name the warband or its list."""
    list_name: str = ""
    options: tuple[str, ...] = ()
    """Choices made for the whole warband, among which may be its city or tribe."""
    player: str = ""
    gold: int | None = None
    shards: int = 0
    stated: Totals = Totals()
    spends_budget: bool = False
    """The treasury is whatever the warband's cost leaves of the budget."""
    stash: tuple[Carried, ...] = ()
    warriors: tuple[DraftWarrior, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    sheets: tuple[Worksheet, ...] = ()
    """A table's cells, for the player to point at."""
    pointing: Pointing = field(default_factory=Pointing)
    """Where its warriors were looked for."""
    trouble: str = ""
    """Why a table gave no warriors."""
