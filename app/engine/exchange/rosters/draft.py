"""What a roster file says, in its own words, before any of it is matched to our lists."""

from dataclasses import dataclass

from app.engine.content.lists import Rank
from app.engine.content.profile import Profile


@dataclass(frozen=True)
class Carried:
    """One line of equipment. In a group, every model has this many."""

    name: str
    number: int = 1
    paid: int | None = None
    """For each one."""
    bracketed: bool = False
    """The number stood alone in brackets, where some people write the price."""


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
    advances: int = 0
    """How many characteristic increases the file lists. The profile already includes them."""
    save: int | None = None
    """0 is no save."""
    rating: int | None = None
    """For one model with its mount, before experience."""
    large: bool = False
    cost: int | None = None
    misses: int = 0
    gear: tuple[Carried, ...] = ()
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
        named = (self.rules, self.skills, self.spells, self.injuries)
        return sum(map(len, named)) + sum(line.number or 1 for line in self.gear)


@dataclass(frozen=True, kw_only=True)
class Draft:
    source: str
    """The format, as a player would name it."""
    name: str = ""
    title: str = ""
    """The line above a table, which may name the warband or its list."""
    list_name: str = ""
    options: tuple[str, ...] = ()
    """Choices made for the whole warband, among which may be its city or tribe."""
    player: str = ""
    gold: int = 0
    shards: int = 0
    rating: int | None = None
    """The total that the file states."""
    stash: tuple[Carried, ...] = ()
    warriors: tuple[DraftWarrior, ...]
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
