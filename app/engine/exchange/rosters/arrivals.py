"""A roster coming into a campaign: as a new warband, or as an update of one that is there."""

from app.engine.aftermath.at_home import is_at_home
from app.engine.aftermath.sequence import settle_elsewhere, unfinished
from app.engine.battle.records import battles_of
from app.engine.content.lists import list_file
from app.engine.content.skills import RACES, SKILLS
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.exchange.rosters.differences import aligned, differences
from app.engine.exchange.rosters.preview import FOREIGN
from app.engine.exchange.rosters.roster_file import (
    RosterFile,
    adopt_rules,
    key_of_warrior,
    pack_roster,
)
from app.engine.play import Play
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.founding import found_warband, require_allowed
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.mustering import adopt_tables_of
from app.engine.warbands.records import Departed, Portrait, Provenance, Warband, Warrior


def import_roster(play: Play, roster: RosterFile, name: str = "") -> Warband:
    """Add the file's warband, whole, under its own name or another."""
    theirs = roster.warband
    name = name or theirs.name
    alike = any((o.colour, o.emblem) == (theirs.colour, theirs.emblem) for o in play.all(Warband))
    _adopt(play, roster)
    play.report(
        Happened(text=f"Imported the roster of {' '.join(name.split())}.", topic=Topic.PAPERWORK)
    )
    new = found_warband(play, name, colour="" if alike else theirs.colour, emblem=theirs.emblem)
    ids: dict[str, str] = {}
    own = _with_own_ids(play, roster, new.id, ids)
    own = own.but(
        warband=own.warband.but(name=new.name, colour=new.colour, npc=False),
        ledger=tuple(entry.but(id=play.new_id()) for entry in own.ledger),
    )
    play.put_all(own.records())
    if theirs.id != FOREIGN:
        _remember(play, new.id, theirs.id, ids)
    return own.warband


def update_roster(
    play: Play, roster: RosterFile, warband: str, settles: tuple[str, ...] = ()
) -> None:
    """Make a warband as the file has it. It keeps its name, its arms and its place on the map.

    `settles` are open post-battle sequences whose results the file already holds.
    """
    band = play.get(Warband, warband)
    if battles_of(play, warband):
        raise Refusal(f"{band.name} is in a battle. End it before you update the roster.")
    if roster.trip and is_at_home(play, warband):
        # What the club has done would go back to it as if it had been done at home.
        raise Refusal(f"Open the newer file of {band.name} as a copy of its own.")
    _adopt(play, roster)
    key, roster = roster.warband.id, aligned(play, roster, warband)
    changes = differences(play, roster, warband)
    play.report(
        Happened(text=f"Updated the roster of {band.name} from a file.", topic=Topic.PAPERWORK)
    )
    if changes:
        play.report(Happened(text=f"{band.name}: {' '.join(changes)}", topic=Topic.PAPERWORK))
    living, gone = play.where(Warrior, warband=warband), play.where(Departed, warband=warband)
    known = (*(w.id for w in living), *(id_ for d in gone for id_ in (d.id, d.warrior.id)))
    ids = {key_of_warrior(play, warband, id_): id_ for id_ in known}
    own = _with_own_ids(play, roster, warband, ids)
    staying, mourned = {w.id for w in own.warriors}, {d.warrior.id for d in own.departed}
    for warrior in living:
        if warrior.id in mourned - staying:
            play.delete(warrior)
        elif warrior.id not in staying:
            remove_warrior(play, warrior.id, "Not on the updated roster", dead=False)
    models = {(w.id, member.number) for w in own.warriors for member in w.members}
    play.delete(
        *(d for d in gone if any((d.warrior.id, m.number) in models for m in d.warrior.members))
    )
    play.delete(*filter(None, (play.find(Portrait, id_) for id_ in staying)))
    theirs = own.warband
    band = band.but(
        list_id=theirs.list_id,
        list_name=theirs.list_name,
        variant=theirs.variant,
        player=band.player or theirs.player,
        stash=theirs.stash,
        notes=theirs.notes,
        battles=max(band.battles, theirs.battles),
        rating_adjustment=theirs.rating_adjustment,
        size_adjustment=theirs.size_adjustment,
        rout_at=theirs.rout_at,
    )
    play.put_all([band, *own.warriors, *own.departed, *own.portraits])
    crowns, stones = roster.gold - gold(play, warband), roster.shards - shards(play, warband)
    book(play, warband, "Roster update", gold=crowns, shards=stones)
    for sequence in unfinished(play, warband):
        if sequence.id in settles:
            settle_elsewhere(play, sequence.id)
    _remember(play, warband, roster.warband.id if key == FOREIGN else key, ids)


def _adopt(play: Play, roster: RosterFile) -> None:
    adopt_rules(play, roster)
    for table in (SKILLS, RACES):
        table.use(play)
    adopt_tables_of(play, roster.warriors)
    if list_id := roster.warband.list_id:
        require_allowed(play, list_file(list_id).read(play))


def _with_own_ids(play: Play, roster: RosterFile, warband: str, ids: dict[str, str]) -> RosterFile:
    """The roster with this campaign's ids. `ids` has them by key, and gains the new ones."""

    def own_id(key: str) -> str:
        if key not in ids:
            ids[key] = play.new_id()
        return ids[key]

    for warrior in roster.warriors:
        own_id(warrior.id)
    return roster.renamed(warband, own_id)


def _remember(play: Play, warband: str, key: str, ids: dict[str, str]) -> None:
    origin = play.put(Provenance(id=warband, key=key, keys={id_: k for k, id_ in ids.items()}))
    play.put(origin.but(marks=pack_roster(play, warband).marks()))
