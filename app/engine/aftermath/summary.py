"""A warband before and after a sequence."""

from collections import Counter
from dataclasses import dataclass
from math import inf

from app.engine.aftermath.records import (
    Aftermath,
    RosterEntry,
    RosterSnapshot,
    Summary,
    Tone,
    WarbandFigures,
)
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.groups import group_key, group_size
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Departed, LedgerEntry, Warband
from app.engine.warbands.roster import model_count, rating, warriors_of
from app.engine.wording import counted


@dataclass(frozen=True)
class Change:
    """What became of one line of the roster."""

    name: str
    type_name: str
    xp_before: int | None
    xp_after: int | None
    notes: tuple[tuple[str, Tone], ...]

    @property
    def gone(self) -> bool:
        return self.xp_after is None


def snapshot(state: State, warband: str) -> RosterSnapshot:
    tally = WarbandFigures(
        gold=gold(state, warband),
        shards=shards(state, warband),
        rating=rating(state, warband),
        models=model_count(state, warband),
    )
    lines = {group_key(warrior): warrior for warrior in warriors_of(state, warband)}
    roster = tuple(
        RosterEntry(
            id=key,
            name=warrior.name,
            type_name=warrior.type_name,
            count=group_size(state, warrior),
            xp=warrior.xp,
            misses=warrior.misses,
            due=advances_due(warrior),
            advances=tuple(advance.name for advance in warrior.advances),
            injuries=tuple(injury.name for injury in warrior.injuries),
        )
        for key, warrior in lines.items()
    )
    stash = tuple(gear.name for gear in state.get(Warband, warband).stash)
    return RosterSnapshot(tally=tally, roster=roster, stash=stash)


def ledger_of(state: State, sequence: Aftermath) -> list[LedgerEntry]:
    """The warband's dealings while the sequence was open."""
    closed_at = inf if sequence.jobs else state.get(Summary, sequence.id).closed_at
    entries = state.where(LedgerEntry, warband=sequence.warband)
    return [entry for entry in entries if int(sequence.id) < int(entry.id) < closed_at]


def changes(
    state: State, warband: str, before: RosterSnapshot, after: RosterSnapshot
) -> list[Change]:
    """Everyone who was on the roster before or is on it after, in the roster's order."""
    was, now = ({entry.id: entry for entry in side.roster} for side in (before, after))
    dead = {group_key(gone.warrior): gone.dead for gone in state.where(Departed, warband=warband)}
    found = []
    for id_, entry in (was | now).items():
        old, new = was.get(id_), now.get(id_)
        if new is None:
            notes = [("Dead", Tone.FATAL) if dead.get(id_) else ("Gone", Tone.BAD)]
        elif old is None:
            notes = [("New", Tone.GOOD), *((name, Tone.GOOD) for name in new.advances)]
        else:
            notes = _differences(old, new)
        xp = (old.xp if old else None, new.xp if new else None)
        found.append(Change(entry.name, entry.type_name, *xp, tuple(notes)))
    return found


def _differences(old: RosterEntry, new: RosterEntry) -> list[tuple[str, Tone]]:
    notes = []
    if new.count != old.count:
        tone = Tone.GOOD if new.count > old.count else Tone.FATAL
        notes.append((f"{old.count} → {new.count} models", tone))
    notes += [(name, Tone.GOOD) for name in added(old.advances, new.advances)]
    notes += [(name, Tone.BAD) for name in added(old.injuries, new.injuries)]
    if new.due:
        notes.append((f"{counted(new.due, 'advance')} due", Tone.GOOD))
    if new.misses:
        notes.append((f"Misses {counted(new.misses, 'game')}", Tone.BAD))
    return notes


def added(before: tuple[str, ...], after: tuple[str, ...]) -> list[str]:
    return list((Counter(after) - Counter(before)).elements())
