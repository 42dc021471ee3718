"""What a campaign stores about a warband. Totals such as gold and rating are computed."""

from enum import StrEnum

from app.engine.content.profile import Profile
from app.engine.state import Record, Value


class Rank(StrEnum):
    HERO = "hero"
    HENCHMAN = "henchman"
    HIRED_SWORD = "hired-sword"
    DRAMATIS_PERSONA = "dramatis-persona"


class Warband(Record, frozen=True, kw_only=True, tag="warband"):
    name: str
    player: str = ""
    colour: str
    emblem: str
    list_id: str = ""
    """Empty for a warband that is only a list of names."""
    npc: bool = False


class Member(Value, frozen=True, kw_only=True):
    """One model. It keeps its number when others in its group die."""

    number: int = 1
    nickname: str = ""


class Warrior(Record, frozen=True, kw_only=True, tag="warrior"):
    """A hero, a hireling, or a group of henchmen."""

    warband: str
    name: str
    rank: Rank
    type_name: str = ""
    members: tuple[Member, ...] = (Member(),)
    leader: bool = False
    profile: Profile | None = None
    xp: int = 0


class LedgerEntry(Record, frozen=True, kw_only=True, tag="ledger-entry"):
    warband: str
    turn: int
    reason: str
    gold: int = 0
    shards: int = 0
