"""What is stored about a warband's trip home: in its file, at home, and at the club.

The copy at home keeps the club's ids, by which its dice are keyed. It gives out new ones from a
range of its own, far above the club's, so that they can be told apart and renumbered on return.
"""

from typing import Annotated

from msgspec import Meta, field

from app.engine.aftermath.at_home import Belonging, HomeStep
from app.engine.aftermath.records import AftermathSettings, Summary
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.handover import BattleResult
from app.engine.battle.rules import BattleRules
from app.engine.content.library import RuleCopy
from app.engine.house_rules import HouseRules
from app.engine.play import Stream
from app.engine.state import Record, UnderWarbandId, Value
from app.engine.warbands.house_rules import RosterSettings

Rules = HouseRules | RosterSettings | AftermathSettings | BattleRules | CombatSettings


class Luggage(Value, frozen=True, kw_only=True):
    """A warband with its open steps, and the rivals whom those steps concern."""

    records: tuple[Belonging, ...]
    battles: tuple[BattleResult | Summary, ...]
    settings: tuple[Rules, ...]
    last_id: int
    streams: tuple[Stream, ...] = ()
    """How many of its own dice are used."""


class Departure(Value, frozen=True, kw_only=True):
    campaign: str
    warband: str
    turn: int
    luggage: Luggage


class Stay(Value, frozen=True, kw_only=True):
    """The warband as it stands at home."""

    first_id: int
    """Where that copy's own ids begin. No two copies share it."""
    luggage: Luggage
    steps: tuple[HomeStep, ...] = ()
    overrides: tuple[str, ...] = ()


class Lock(Value, frozen=True, kw_only=True):
    """What a file is locked with. It is made from its player's password."""

    salt: bytes
    key: Annotated[bytes, Meta(min_length=64, max_length=64)]


class Trip(Value, frozen=True, kw_only=True):
    departure: str
    """A `Departure` as JSON. It stays text, so that its seal holds in every later release."""
    seal: str
    """Only the campaign that the warband left can make it."""
    stay: Stay | None = None
    dice_key: str = ""
    lock: Lock | None = None
    """Where its treasury is a secret. The copy at home locks its own files with it too."""
    rules: tuple[RuleCopy, ...] = ()
    roster_mark: str = ""
    """Of the rest of its file, which no longer matches if somebody has edited that."""


class AtHome(UnderWarbandId, frozen=True, kw_only=True, tag="at-home"):
    """In the player's own copy."""

    departure: str
    seal: str
    first_id: int
    overrides: tuple[str, ...] = ()
    """Those made on another computer, earlier in the same stay."""
    lock: Lock | None = None


class HandedIn(UnderWarbandId, frozen=True, kw_only=True, tag="handed-in"):
    """A file that waits for the organiser."""

    trip: Trip


class Returned(Record, frozen=True, kw_only=True, tag="returned"):
    """What the club has taken from one copy at home. Its id is that copy's `first_id`."""

    warband: str
    records: tuple[Belonging, ...]
    last_id: int = 0
    overrides: tuple[str, ...] = ()
    ids: dict[str, str] = field(default_factory=dict)
    """The club's for each of the copy's."""
    files: tuple[str, ...] = ()
    """A digest of each that was accepted."""
