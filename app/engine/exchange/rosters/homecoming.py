"""A warband coming back from home, merged with what has happened at the club meanwhile."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from app.engine.aftermath.at_home import (
    BELONGINGS,
    ON_PAPER,
    Belonging,
    HomeStep,
    Played,
    note_played,
    owner_of,
)
from app.engine.aftermath.records import Aftermath, Boon, Due, Outcome
from app.engine.aftermath.scene import close_if_done
from app.engine.battle.records import battles_of
from app.engine.campaigns.trips import Departure, Returned, Stay, Trip
from app.engine.errors import Refusal
from app.engine.events import Happened, Overridden, Topic
from app.engine.exchange.rosters.going_home import ID_DIGITS, departure_of, left_from, own_records
from app.engine.exchange.rosters.limits import check_figures
from app.engine.exchange.rosters.merging import Merge, Records, by_key, lacking
from app.engine.exchange.rosters.reckoning import Ends, reckon
from app.engine.exchange.rosters.roster_file import digest
from app.engine.play import Play, Stream, own_streams
from app.engine.state import State, key_of
from app.engine.store.invariants import game_problems
from app.engine.warbands.records import Departed, LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import warband_called
from app.engine.wording import counted, listed

T = TypeVar("T")

AT_HOME = "Played at home"
_NUMBERED = (Warrior, LedgerEntry, Departed, Aftermath, Outcome, Boon, Due)
_HOME_ID = re.compile(rf"(?<!\d)\d{{{ID_DIGITS}}}(?!\d)")


@dataclass(frozen=True)
class Homecoming:
    """What the organiser should know, beside the changes themselves."""

    overrides: tuple[str, ...]
    clashes: tuple[str, ...]


def stay_of(state: State, trip: Trip | None) -> tuple[Departure, Stay]:
    """Refuses a file that this campaign cannot take back, and says why."""
    if trip is None:
        raise Refusal(
            "This file was not saved from a warband at home, or has been edited since. "
            "The organiser can still import it as an update."
        )
    departure, stay = departure_of(trip), trip.stay
    if not left_from(state, trip) or not (band := state.find(Warband, departure.warband)):
        name = departure.campaign[:60]
        raise Refusal(f"This warband left another campaign, “{name}”, so it cannot come back here.")
    if stay is None:
        raise Refusal(
            f"This is the file that {band.name} left with, so it holds nothing new. "
            "Export the warband at home, and bring that file."
        )
    if earlier := state.find(Returned, str(stay.first_id)):
        if digest(stay) in earlier.files:
            raise Refusal(f"This file of {band.name} has already been brought back.")
        if stay.luggage.last_id < earlier.last_id:
            raise Refusal(f"A newer file of {band.name} has already been brought back.")
    return departure, stay


def come_home(play: Play, trip: Trip, *, secret: bool = False) -> Homecoming:
    """With `secret`, what was done at home is told to the warband alone."""
    departure, stay = stay_of(play, trip)
    warband, left = departure.warband, departure.luggage
    name, before = play.get(Warband, warband).name, play.changed({})
    if battles_of(play, warband):
        raise Refusal(f"{name} is in a battle. End it before you take the file in.")
    check_figures((stay.luggage.records, stay.luggage.streams, stay.steps))
    fresh = Returned(id=str(stay.first_id), warband=warband, records=left.records)
    earlier = play.find(Returned, fresh.id) or fresh
    brought = _brought(departure, stay)
    steps = [step for step in stay.steps if _number(step.id) > earlier.last_id]
    twice = [step for step in steps if _is_played(play, step, left.last_id)]
    once = [step for step in steps if step not in twice]

    ids = _twins(play, twice, left.last_id) | earlier.ids
    for id_ in sorted(set(_HOME_ID.findall(msgspec.json.encode((brought, steps)).decode()))):
        if stay.first_id < int(id_) <= stay.luggage.last_id and id_ not in ids:
            ids[id_] = play.new_id()
    # The club has its own version of a step that was played twice, so that is no change from home.
    base = _after(by_key(earlier.records), twice).values()
    base, theirs = (
        by_key(_renumbered(tuple(each), tuple[Belonging, ...], ids)).values()
        for each in (base, brought)
    )
    ours = by_key(record for kind in BELONGINGS for record in play.all(kind))
    merge = Merge(by_key(base), ours, by_key(theirs))
    play.delete(*(record for key, record in ours.items() if key not in merge.records))
    changed = (record for key, record in merge.records.items() if ours.get(key) is not record)
    play.put_all(
        [fit for record in changed if (fit := _fitted(before, record, warband, left.last_id))]
    )
    _use_up_dice(play, warband, stay.luggage.streams)
    clashes = [*_played_twice(twice), *merge.clashes]
    clashes += reckon(play, warband, Ends(State().having(base), before, State().having(theirs)))
    clashes += _put_right(play, before, warband)
    if faults := lacking(game_problems(play), game_problems(before)):
        raise Refusal(f"The file of {name} is damaged: {faults[0]}")

    overrides = (*lacking(stay.overrides, earlier.overrides), *_liberties(departure, stay, once))
    play.report(Happened(text=f"{name} came back from home.", topic=Topic.PAPERWORK))
    with play.scope(audience=(warband,) if secret else None):
        for step in _renumbered(tuple(once), tuple[HomeStep, ...], ids):
            note_played(play, step.occasion)
            for event in step.news:
                play.report(event)
        for text in overrides:
            play.report(Overridden(text=f"{name}, at home: {text}", rule=AT_HOME))
    if secret and overrides:
        text = f"{name} set a rule aside at home, {counted(len(overrides), 'time')}."
        play.report(Overridden(text=text, rule=AT_HOME))
    play.put(
        earlier.but(
            records=brought,
            last_id=stay.luggage.last_id,
            overrides=stay.overrides,
            ids=ids,
            files=(*earlier.files, digest(stay)),
        )
    )
    return Homecoming(overrides, tuple(dict.fromkeys(clashes)))


def _number(id_: str) -> int:
    return int(id_) if re.fullmatch(r"[0-9]{1,18}", id_) else 0


def _after(records: Records, steps: Iterable[HomeStep]) -> Records:
    for step in steps:
        records = Merge(by_key(step.before), records, by_key(step.after)).records
    return records


def _brought(departure: Departure, stay: Stay) -> tuple[Belonging, ...]:
    """The warband as it is at home. Its rivals change only by its steps, as when paid a ransom."""
    left, warband = departure.luggage.records, departure.warband
    own = by_key(own_records(State().having(stay.luggage.records), warband))
    if not any(isinstance(record, Warband) for record in own.values()):
        raise Refusal("The file is damaged: its warband is missing.")
    had = by_key(own_records(State().having(left), warband))
    new = (
        record for key, record in own.items() if key not in had and isinstance(record, _NUMBERED)
    )
    if not all(stay.first_id < _number(record.id) <= stay.luggage.last_id for record in new):
        raise Refusal("The file is damaged: an entry in it has an id that it cannot have.")
    known = {"", *(record.id for record in left if isinstance(record, Warband))} - {warband}
    others = (
        record
        for key, record in _after(by_key(left), stay.steps).items()
        if key not in had and key not in own and owner_of(record) in known
    )
    return (*own.values(), *others)


def _is_played(state: State, step: HomeStep, since: int) -> bool:
    """Whether the club has played it, or settled its sequence on paper, since the warband left."""
    sequences = state.where(Aftermath, warband=step.warband)
    own = (s.occasion or s.id for s in sequences)
    # An advance may rest on experience that is not counted. If it is still due, it rolls the same.
    papers = (f"{o}/{ON_PAPER}" for o in own if step.occasion.startswith((f"{o}/", "advance/")))
    marks = (state.find(Played, occasion) for occasion in (step.occasion, *papers))
    return any(mark and mark.at >= since for mark in marks)


def _twins(state: State, steps: Sequence[HomeStep], since: int) -> dict[str, str]:
    """The club's id of each warrior whom the same step raised at both ends, by his id at home."""
    newcomers, twins = [w for w in state.all(Warrior) if _number(w.id) > since], {}
    for step in steps:
        known = by_key(step.before)
        for new in (r for r in step.after if isinstance(r, Warrior) and key_of(r) not in known):
            kind = new.warband, new.type_id, new.rank
            alike = [w for w in newcomers if (w.warband, w.type_id, w.rank) == kind]
            if twin := next((w for w in alike if w.name == new.name), alike[0] if alike else None):
                twins[new.id] = twin.id
                newcomers.remove(twin)
    return twins


def _renumbered(value: T, kind: Any, ids: dict[str, str]) -> T:
    """An id from home is far too long to be anything else, wherever in a record it stands."""
    text = _HOME_ID.sub(lambda id_: ids.get(id_[0], id_[0]), msgspec.json.encode(value).decode())
    renumbered: T = msgspec.json.decode(text, type=kind)
    return renumbered


def _fitted(club: State, record: Belonging, warband: str, since: int) -> Belonging | None:
    """The record as the club can hold it. A battle fought at home leaves only its effects."""
    match record:
        case Aftermath():
            ours = club.find(Aftermath, record.id)
            jobs = tuple(job for job in record.jobs if ours and job in ours.jobs)
            return ours and record.but(jobs=jobs, terms=ours.terms)
        case Outcome() if not club.find(Aftermath, record.sequence):
            return None
        case Departed() if not club.find(Departed, record.id):
            struck = (d for d in club.where(Departed, warband=warband) if _number(d.id) > since)
            gone = {(d.warrior.id, m.number) for d in struck for m in d.warrior.members}
            dead = record.warrior
            models = tuple(m for m in dead.members if (dead.id, m.number) not in gone)
            return record.but(warrior=dead.but(members=models)) if models else None
        case Warband():
            own = club.get(Warband, record.id)
            taken = warband_called(club, record.name) not in (None, own)
            return record.but(npc=own.npc, name=own.name if taken else record.name)
    return record


def _use_up_dice(play: Play, warband: str, streams: Iterable[Stream]) -> None:
    """A die that was seen at home is not rolled again at the club."""
    for stream in (each for each in streams if each.id.startswith(own_streams(warband))):
        if stream.used > (play.find(Stream, stream.id) or Stream(id=stream.id)).used:
            play.put(stream)


def _played_twice(steps: Sequence[HomeStep]) -> Iterator[str]:
    if steps:
        yield (
            f"{counted(len(steps), 'post-battle step')} had been played at the club too. "
            "Each counts once, as the club has it."
        )


def _put_right(play: Play, before: State, warband: str) -> Iterator[str]:
    """Mend what is sound at each end but not in both together."""
    leaders = play.where(Warrior, warband=warband, leader=True)
    if leaders[1:]:
        ours = {warrior.id for warrior in before.where(Warrior, warband=warband, leader=True)}
        first, *others = sorted(leaders, key=lambda warrior: warrior.id not in ours)
        play.put_all(other.but(leader=False) for other in others)
        yield f"Each end chose a leader. {first.name} leads."
    for entry in play.where(LedgerEntry, warband=warband):
        if entry.turn > play.turn:
            play.put(entry.but(turn=play.turn))
    for sequence in play.where(Aftermath, warband=warband):
        close_if_done(play, sequence.id)


def _liberties(departure: Departure, stay: Stay, steps: Sequence[HomeStep]) -> Iterator[str]:
    """What no override marked, because at home the player is the organiser."""
    if changed := lacking(stay.luggage.settings, departure.luggage.settings):
        yield f"These settings were changed: {listed([each.title for each in changed])}."
    if thrown := sum(step.real_dice for step in steps):
        yield f"The player's own dice were used in {counted(thrown, 'step')}."
    known = {each.id for each in departure.luggage.battles}
    if fought := [
        r for r in stay.luggage.records if isinstance(r, Aftermath) and r.id not in known
    ]:
        yield f"The club knows nothing of {listed([f'“{each.title}”' for each in fought])}."
