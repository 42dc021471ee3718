"""Our own roster file: one warband, whole, as JSON. Every import becomes one on its way in."""

import hashlib
import re
from collections.abc import Callable, Iterator

import msgspec
from msgspec import field

from app.engine.campaigns.trips import Trip
from app.engine.content.items import ITEMS, Item
from app.engine.content.library import RuleCopy
from app.engine.content.lists import WarbandList, list_file, list_index
from app.engine.content.validation import complaint
from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import check_entries, check_figures, check_models
from app.engine.house_rules import HouseRules
from app.engine.play import Play, Seed
from app.engine.state import Record, State, Value
from app.engine.warbands.founding import adopt_items, adopt_tables
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.invariants import problems
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import (
    Departed,
    LedgerEntry,
    Portrait,
    Provenance,
    Warband,
    Warrior,
)
from app.engine.wording import LONGEST_NAME

FORMAT = "wyrdtable-roster"
VERSION = 2
SUFFIX = ".wyrdband"
TREASURY, STASH = "the treasury", "the stash"


class RosterFile(Value, frozen=True, kw_only=True):
    """Its ids are keys, which stay the same in every campaign that the warband visits."""

    format: str = FORMAT
    version: int = VERSION
    warband: Warband
    warriors: tuple[Warrior, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    departed: tuple[Departed, ...] = ()
    portraits: tuple[Portrait, ...] = ()
    based_on: dict[str, str] = field(default_factory=dict)
    """The marks of the roster as it came into the campaign that wrote this file."""
    rules: WarbandList | None = None
    items: tuple[Item, ...] = ()
    """Its list and the items that it owns, for a computer that lacks the group's packs."""
    trip: Trip | None = None
    """All else that it needs at home, and to be merged when it comes back."""

    @property
    def mark(self) -> str:
        return digest([self.warband, self.marks()])

    @property
    def gold(self) -> int:
        return sum(entry.gold for entry in self.ledger)

    @property
    def shards(self) -> int:
        return sum(entry.shards for entry in self.ledger)

    def marks(self) -> dict[str, str]:
        """A digest of each part that play can change."""
        parts = {TREASURY: (self.gold, self.shards), STASH: self.warband.stash}
        warriors = {warrior.id: digest(warrior) for warrior in self.warriors}
        return {name: digest(part) for name, part in parts.items()} | warriors

    def renamed(self, warband: str, rename: Callable[[str], str]) -> "RosterFile":
        """With another id for the warband, and for each warrior and each of the departed."""

        def moved(warrior: Warrior) -> Warrior:
            return warrior.but(id=rename(warrior.id), warband=warband)

        ids = {warrior.id for warrior in self.warriors}
        allowed = (
            "/".join(
                rename(part) if part in ids and before in (None, "refuses") else part
                for before, part in zip([None, *key.split("/")], key.split("/"), strict=False)
            )
            for key in self.warband.allowed
        )
        return self.but(
            warband=self.warband.but(id=warband, allowed=tuple(allowed)),
            warriors=tuple(map(moved, self.warriors)),
            ledger=tuple(
                entry.but(id=str(number), warband=warband)
                for number, entry in enumerate(self.ledger, start=1)
            ),
            departed=tuple(
                gone.but(id=rename(gone.id), warband=warband, warrior=moved(gone.warrior))
                for gone in self.departed
            ),
            portraits=tuple(portrait.but(id=rename(portrait.id)) for portrait in self.portraits),
        )

    def records(self) -> tuple[Record, ...]:
        return (self.warband, *self.warriors, *self.ledger, *self.departed, *self.portraits)


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:12]


def key_of_warband(state: State, warband: str) -> str:
    origin = state.find(Provenance, warband)
    return origin.key if origin else digest([state.one(Seed).secret, "warband", warband])


def key_of_warrior(state: State, warband: str, warrior: str) -> str:
    origin = state.find(Provenance, warband)
    known = origin.keys.get(warrior) if origin else None
    return known or digest([state.one(Seed).secret, "warrior", warrior])


def pack_roster(state: State, warband: str) -> RosterFile:
    band, warriors = state.get(Warband, warband), state.where(Warrior, warband=warband)
    departed, origin = state.where(Departed, warband=warband), state.find(Provenance, warband)
    owners = dict.fromkeys(w.id for w in (*warriors, *(gone.warrior for gone in departed)))
    gear = (*band.stash, *(piece for warrior in warriors for piece in warrior.gear))
    used = {item for piece in gear for item in (piece.item, *piece.upgrades)}
    roster = RosterFile(
        warband=band.but(npc=False),
        warriors=warriors,
        ledger=state.where(LedgerEntry, warband=warband),
        departed=departed,
        portraits=tuple(filter(None, (state.find(Portrait, owner) for owner in owners))),
        based_on=origin.marks if origin else {},
        rules=list_of(state, warband),
        items=tuple(item for item in ITEMS.read(state).items if item.id in used),
    )
    return roster.renamed(
        key_of_warband(state, warband), lambda id_: key_of_warrior(state, warband, id_)
    )


def adopt_rules(play: Play, roster: RosterFile) -> None:
    """Give the campaign the list and items that it lacks.

    An organiser's own list wins over a player's. An empty campaign, as at home, takes the file's.
    """
    if list_id := roster.warband.list_id:
        file = list_file(list_id)
        if play.find(RuleCopy, file.name) is None:
            installed = any(entry.id == list_id for entry in list_index())
            if roster.rules and not (installed and play.all(Warband)):
                file.replace(play, file.up_to_date(roster.rules))
            elif not installed:
                raise FileError(f"Its list, {list_id[:40]!r}, is neither in it nor installed.")
        file.use(play)
    adopt_items(play, roster.items)
    if list_id:
        adopt_tables(play, list_file(list_id).read(play))


def rules_only(state: State) -> State:
    """A campaign's rules and settings, without its warbands."""
    return State().having([*state.all(RuleCopy), state.one(RosterSettings), state.one(HouseRules)])


def standing_alone(state: State, roster: RosterFile) -> State:
    """The warband by itself, under the rules that it would have in this campaign."""
    play = Play(state)
    adopt_rules(play, roster)
    return rules_only(play).having(roster.records())


def encode_roster(roster: RosterFile) -> bytes:
    return msgspec.json.format(msgspec.json.encode(roster), indent=1) + b"\n"


def decode_roster(tree: dict[str, object]) -> RosterFile:
    version = tree.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FileError("It was written by a newer Wyrdtable. Update this one to read it.")
    try:
        roster = msgspec.json.decode(msgspec.json.encode(tree), type=RosterFile)
    except msgspec.ValidationError as error:
        raise FileError(f"It is damaged: {complaint(tree, RosterFile, error)}") from error
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise FileError("It is damaged: a name or a number in it is garbled.") from error
    check_models(sum(warrior.count for warrior in roster.warriors))
    check_entries(len(roster.ledger) + sum(len(w.gear) + len(w.skills) for w in roster.warriors))
    check_figures(roster.but(trip=None))
    if fault := next(_faults(roster), ""):
        raise FileError(f"It is damaged: {fault}")
    # An edit by hand is in the roster alone, and the trip would silently override it.
    return (
        roster if roster.trip and roster.trip.roster_mark == roster.mark else roster.but(trip=None)
    )


def _faults(roster: RosterFile) -> Iterator[str]:
    band, rules = roster.warband, roster.rules
    if not re.fullmatch(r"#[0-9A-Fa-f]{6}", band.colour):
        yield "the warband's colour is not like #2F66A8."
    if not re.fullmatch(r"[\w-]*", band.list_id) or (rules and rules.id != band.list_id):
        yield "its list has the wrong id."
    if rules and rules.leader not in rules.types:
        yield "its list has no leader."
    for records in (roster.warriors, roster.departed, roster.portraits, roster.ledger):
        if len({record.id for record in records}) < len(records):
            yield "two entries have the same id."
    names = (band.name, *(warrior.name for warrior in roster.warriors))
    if not all(0 < len(name.strip()) <= 2 * LONGEST_NAME for name in names):
        yield "a name in it is empty or far too long."
    yield from problems(State().having(roster.records()))
    for gone in roster.departed:
        yield from problems(State().having([band, gone.warrior]))
