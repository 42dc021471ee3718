"""The Warriors box: text read as any roster is, for a warband that already has its name."""

from collections import Counter

from app.engine.content.lists import Rank
from app.engine.errors import FileError, Refusal
from app.engine.exchange.rosters.draft import Draft
from app.engine.exchange.rosters.preview import Choices, Preview, named_list, preview_of
from app.engine.exchange.rosters.reading import read_text
from app.engine.state import State, Value
from app.engine.warbands.mustering import Recruits
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import check_room, leader_of
from app.engine.wording import counted

_MOST_DOUBTS = 2


class Typed(Value, frozen=True):
    recruits: Recruits = Recruits()
    summary: str = ""
    """Such as "2 heroes, 3 henchmen, led by Ulf."."""
    doubts: tuple[str, ...] = ()
    """Differences from its own totals, what was not understood, and names near ours."""


def read_typed(state: State, text: str, warband: str = "") -> Typed:
    """For that warband, or for one yet to be founded. Raises a `Refusal` that names the line.

    Only a list that the text itself names is taken on, so that plain names stay plain.
    """
    if not text.strip():
        return Typed()
    band = state.find(Warband, warband)
    try:
        found = read_text(text + "\n")
        if not isinstance(found, Draft):
            raise FileError("It is a whole roster file. Use Paste a roster for it.")
        if found.trouble:
            raise FileError(found.trouble)
        settled = band and (band.list_id or state.where(Warrior, warband=warband))
        list_id = band.list_id if band and settled else named_list(state, found)
        preview = preview_of(state, found, Choices(list_id=list_id))
    except FileError as error:
        raise Refusal(str(error)) from error
    roster = preview.roster
    check_room(state, warband, sum(warrior.count for warrior in roster.warriors))
    keeps_leader = band and leader_of(state, warband) and not any(w.leader for w in found.warriors)
    recruits = Recruits(
        warriors=tuple(w.but(leader=False) if keeps_leader else w for w in roster.warriors),
        list_id=list_id,
        variant=roster.warband.variant,
        stash=roster.warband.stash,
        gold=roster.gold,
        shards=roster.shards,
        name=found.name or found.title,
        notes="\n".join([*found.notes, *(f"Not understood: {u.text}" for u in found.unread)]),
        veteran=bool(roster.warband.battles),
    )
    return Typed(recruits, _summary(recruits, found, preview), _doubts(preview))


def _summary(recruits: Recruits, draft: Draft, preview: Preview) -> str:
    models: Counter[Rank] = Counter()
    for warrior in recruits.warriors:
        models[warrior.rank] += warrior.count
    heroes, henchmen = models[Rank.HERO], models[Rank.HENCHMAN]
    pieces = sum(len(warrior.gear) * warrior.count for warrior in recruits.warriors)
    kinds = (
        (heroes, "hero", "heroes"),
        (henchmen, "henchman", "henchmen"),
        (models.total() - heroes - henchmen, "hireling", "hirelings"),
        (pieces + len(recruits.stash), "piece of gear", "pieces of gear"),
        (recruits.gold, "gc", "gc"),
        (recruits.shards, "shard", "shards"),
    )
    parts = [counted(count, one, many) for count, one, many in kinds if count]
    parts += [f"led by {warrior.name}" for warrior in recruits.warriors if warrior.leader]
    words = f"{', '.join(parts)}."
    if draft.list_name and recruits.list_id:
        words += f" The list is {preview.roster.warband.list_name}."
    return words + (f" “{draft.title}” is taken for a title." if draft.title else "")


def _doubts(preview: Preview) -> tuple[str, ...]:
    doubts = preview.concerns()
    more = len(doubts) - _MOST_DOUBTS
    return (*doubts[:_MOST_DOUBTS], *[f"Paste a roster shows {more} more."] * (more > 0))
