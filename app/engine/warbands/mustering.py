"""A new warband in one step, as a form describes it, and warriors who join from a typed list."""

from collections.abc import Sequence
from enum import StrEnum, auto

from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, list_file
from app.engine.content.skills import RACES, SKILLS
from app.engine.content.spells import LORES
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import Value
from app.engine.warbands.founding import choose_list, emblem_of, found_warband, match_types
from app.engine.warbands.hiring import free_gear
from app.engine.warbands.ledger import book
from app.engine.warbands.profiles import list_of, type_of
from app.engine.warbands.records import Gear, Warband, Warrior
from app.engine.warbands.roster import check_room, leader_of
from app.engine.warbands.starters import muster_starter


class Recruits(Value, frozen=True, kw_only=True):
    """What a typed list brings. The warriors get their ids and their warband as they join."""

    warriors: tuple[Warrior, ...] = ()
    list_id: str = ""
    """The list whose types they have."""
    variant: str = ""
    stash: tuple[Gear, ...] = ()
    gold: int = 0
    shards: int = 0
    name: str = ""
    """What the list calls the warband."""
    notes: str = ""
    veteran: bool = False
    """They show signs of having fought."""


class Start(StrEnum):
    """How a warband with a list begins."""

    EMPTY = auto()
    STARTER = auto()
    VETERAN = auto()


class NewWarband(Value, frozen=True, kw_only=True):
    """All but its typed warriors, which a form gives as text and a `Muster` as records."""

    name: str
    player: str = ""
    colour: str = ""
    emblem: str = ""
    list_id: str = ""
    start: Start = Start.EMPTY


class Muster(NewWarband, frozen=True, kw_only=True):
    recruits: Recruits = Recruits()
    """Typed warriors, for a warband without a list."""


def muster(play: Play, plan: Muster) -> Warband:
    list_id = plan.list_id or plan.recruits.list_id
    emblem = plan.emblem or (emblem_of(list_file(list_id).read(play)) if list_id else "")
    band = found_warband(play, plan.name, player=plan.player, colour=plan.colour, emblem=emblem)
    if not plan.list_id:
        enlist(play, band.id, plan.recruits)
        return play.get(Warband, band.id)
    choose_list(play, band.id, plan.list_id, veteran=plan.start is Start.VETERAN)
    if plan.start is Start.STARTER:
        muster_starter(play, band.id)
    return play.get(Warband, band.id)


def enlist(play: Play, warband: str, recruits: Recruits, free: bool = True) -> None:
    """Add a typed list's warriors. A warband with a list takes them as its own types."""
    models = sum(warrior.count for warrior in recruits.warriors)
    if not models:
        return
    check_room(play, warband, models)
    band = play.get(Warband, warband)
    who = recruits.warriors[0].name if models == 1 else f"{models} warriors"
    play.report(Happened(warband=warband, text=f"{who} joined {band.name}.", topic=Topic.HIRING))
    if recruits.list_id and not band.list_id:
        choose_list(play, warband, recruits.list_id, variant=recruits.variant, veteran=True)
        band = play.put(
            play.get(Warband, warband).but(battles=max(band.battles, int(recruits.veteran)))
        )
    if (leader := leader_of(play, warband)) and any(w.leader for w in recruits.warriors):
        play.put(leader.but(leader=False))
    _adopt_tables(play, recruits)
    rules = list_of(play, warband)
    joined = [_join(play, band, warrior, free=free or not rules) for warrior in recruits.warriors]
    if rules:
        match_types(play, rules, [warrior for warrior in joined if not warrior.type_id], free=free)
    if recruits.stash or recruits.notes:
        notes = f"{band.notes}\n{recruits.notes}".strip()
        play.put(play.get(Warband, warband).but(stash=band.stash + recruits.stash, notes=notes))
    book(play, warband, "Brought along", gold=recruits.gold, shards=recruits.shards)


def _adopt_tables(play: Play, recruits: Recruits) -> None:
    """Plain names use none."""
    warriors = recruits.warriors
    if recruits.stash or any(w.type_id or w.gear or w.skills for w in warriors):
        for table in (ITEMS, SKILLS, RACES):
            table.use(play)
    adopt_tables_of(play, warriors)


def adopt_tables_of(play: Play, warriors: Sequence[Warrior]) -> None:
    """Those that only some warriors need."""
    if any(warrior.is_hireling for warrior in warriors):
        HIRELINGS.use(play)
    if any(warrior.lore or warrior.spells for warrior in warriors):
        LORES.use(play)


def _join(play: Play, band: Warband, warrior: Warrior, *, free: bool) -> Warrior:
    warrior = warrior.but(id=play.new_id(), warband=band.id, hired_after=band.battles)
    if (kind := type_of(play, warrior)) and not warrior.gear:
        warrior = warrior.but(gear=free_gear(play, band.id, warrior.name, kind))
    if free:
        return play.put(warrior.but(paid=0, gear=tuple(g.but(paid=0) for g in warrior.gear)))
    each = warrior.paid + sum(piece.paid for piece in warrior.gear)
    book(play, band.id, f"Hiring {warrior.name}", gold=-each * warrior.count)
    return play.put(warrior)
