"""A warband leaving the club in a file, and that file becoming a campaign of its own at home."""

import hmac
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec

from app.engine.aftermath.at_home import BELONGINGS, Belonging, HomeStep, owner_of
from app.engine.aftermath.records import Aftermath, Artefacts, Captive, Summary
from app.engine.aftermath.special_rules import RULES
from app.engine.aftermath.tables import ADVANCES, EXPLORATION, INJURIES
from app.engine.aftermath.truce import companions
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.trips import AtHome, Departure, Lock, Luggage, Rules, Stay, Trip
from app.engine.content.items import ITEMS
from app.engine.content.library import RuleCopy, RuleFile
from app.engine.content.lists import HIRELINGS, list_file
from app.engine.content.skills import RACES, SKILLS
from app.engine.content.spells import LORES
from app.engine.errors import FileError, Refusal
from app.engine.events import Corrected, Event, Happened, Marked, Overridden
from app.engine.exchange.rosters.limits import check_figures
from app.engine.exchange.rosters.roster_file import RosterFile, pack_roster
from app.engine.play import Calendar, DiceKey, Play, Seed, Stream, UsedIds, dice_key, own_streams
from app.engine.state import State
from app.engine.store.invariants import game_problems
from app.engine.warbands.records import Departed, Portrait, Warband, Warrior

ID_DIGITS = 15
_IDS_IN_A_STAY = 10**6
_TABLES: tuple[RuleFile[Any], ...] = (
    *(ITEMS, SKILLS, RACES, LORES, HIRELINGS),
    *(RULES, ADVANCES, INJURIES, EXPLORATION),
)
_NOT_NEEDED = ("warbands/", "decks/")


def _seal(state: State, departure: str) -> str:
    message = f"trip/{departure}".encode(errors="replace")
    return hmac.new(state.one(Seed).secret.encode(), message, "sha256").hexdigest()[:32]


def left_from(state: State, trip: Trip) -> bool:
    """Whether this is the campaign that the warband left."""
    return trip.seal == _seal(state, trip.departure)


def departure_of(trip: Trip) -> Departure:
    try:
        return msgspec.json.decode(trip.departure, type=Departure)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise FileError(
            "The file is damaged: its record of leaving the club is garbled."
        ) from error


def own_records(state: State, warband: str) -> Iterator[Belonging]:
    yield from (r for kind in BELONGINGS for r in state.all(kind) if owner_of(r) == warband)
    gone = (each.warrior for each in state.where(Departed, warband=warband))
    faces = dict.fromkeys(w.id for w in (*state.where(Warrior, warband=warband), *gone))
    yield from filter(None, (state.find(Portrait, id_) for id_ in faces))


def _luggage(state: State, warband: str) -> Luggage:
    """It holds nothing of a rival but its warriors, who are public."""
    sequences, held = state.where(Aftermath, warband=warband), state.where(Captive, warband=warband)
    known = {result.id: result for result in mode_of(state).battles_known(state, warband)}
    fought = dict.fromkeys([*(s.battle for s in sequences), *(c.taken_in for c in held)])
    results = list(
        filter(None, (known.get(id_) or state.find(BattleResult, id_) for id_ in fought))
    )
    sides = {
        *(side for result in results for side in result.setup.sides),
        *(c.captors for c in held),
    }
    rivals = [band.but(stash=()) for band in state.all(Warband) if band.id in sides - {warband}]
    own = (
        r.but(terms=r.terms.but(shared_with=()))
        if isinstance(r, Aftermath) and not (companions(state, r) or state.find(AtHome, warband))
        else r
        for r in own_records(state, warband)
    )
    return Luggage(
        records=(
            *own,
            *rivals,
            *(warrior for band in rivals for warrior in state.where(Warrior, warband=band.id)),
            state.one(Artefacts),
        ),
        battles=(*results, *(state.get(Summary, sequence.id) for sequence in sequences)),
        settings=tuple(state.one(kind) for kind in get_args(Rules)),
        last_id=state.one(UsedIds).count,
        streams=tuple(s for s in state.all(Stream) if s.id.startswith(own_streams(warband))),
    )


def _rules(state: State, luggage: Luggage) -> tuple[RuleCopy, ...]:
    """With the tables that the club has yet to use, since its packs may have changed them."""
    play = Play(state)
    lists = [list_file(r.list_id) for r in luggage.records if isinstance(r, Warband) and r.list_id]
    for file in (*_TABLES, *lists):
        file.use(play)
    wanted = {file.name for file in lists}
    return tuple(
        c for c in play.all(RuleCopy) if c.id in wanted or not c.id.startswith(_NOT_NEEDED)
    )


def roster_to_take(
    state: State, warband: str, history: Iterable[Event] = (), lock: Lock | None = None
) -> RosterFile:
    """The file that goes home or, from a copy at home, back. That one needs its `history`."""
    roster, luggage = pack_roster(state, warband), _luggage(state, warband)
    if home := state.find(AtHome, warband):
        bent = (each.text for each in history if isinstance(each, Overridden | Corrected | Marked))
        stay = Stay(
            first_id=home.first_id,
            luggage=luggage,
            steps=state.where(HomeStep, warband=warband),
            overrides=(*home.overrides, *bent),
        )
        trip = Trip(departure=home.departure, seal=home.seal, stay=stay, lock=home.lock)
    else:
        name, turn = state.one(Campaign).name, state.one(Calendar).turn
        departure = Departure(campaign=name, warband=warband, turn=turn, luggage=luggage)
        text = msgspec.json.encode(departure).decode()
        trip = Trip(departure=text, seal=_seal(state, text), lock=lock)
    return roster.but(
        trip=trip.but(
            dice_key=dice_key(state, warband), rules=_rules(state, luggage), roster_mark=roster.mark
        )
    )


def new_first_id() -> int:
    lowest: int = 10 ** (ID_DIGITS - 1)
    return lowest + secrets.randbelow(8 * lowest // _IDS_IN_A_STAY) * _IDS_IN_A_STAY


def open_at_home(play: Play, trip: Trip, first_id: int) -> str:
    """The first step of a new campaign. Gives the warband's id."""
    departure, stay = departure_of(trip), trip.stay
    luggage, warband = stay.luggage if stay else departure.luggage, departure.warband
    check_figures((luggage.records, luggage.streams))
    play.put_all([*trip.rules, *luggage.settings, *luggage.records, *luggage.battles])
    play.put_all((*luggage.streams, *(stay.steps if stay else ())))
    name = play.get(Warband, warband).name
    play.put_all(
        [
            Campaign(name=f"{name} at home", mode=ModeId.LEAGUE),
            Calendar(turn=departure.turn),
            UsedIds(count=luggage.last_id if stay else first_id),
            DiceKey(id=warband, secret=trip.dice_key),
            AtHome(
                id=warband,
                departure=trip.departure,
                seal=trip.seal,
                first_id=stay.first_id if stay else first_id,
                overrides=stay.overrides if stay else (),
                lock=trip.lock,
            ),
        ]
    )
    lists = (list_file(band.list_id) for band in play.all(Warband) if band.list_id)
    try:
        for file in (*_TABLES, *lists):
            file.read(play)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("The file is damaged: its copy of the rules is garbled.") from error
    if faults := game_problems(play):
        raise Refusal(f"The file is damaged: {faults[0]}")
    play.report(Happened(text=f"{name} went home from {departure.campaign or 'the club'}."))
    return warband
