"""Gold and experience for a warband that joins a campaign late."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import track_of, xp_after
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.profiles import list_of, type_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed


class CatchUp(NamedTuple):
    crowns: int
    hero_xp: int
    henchman_xp: int


def worth_of(warrior: Warrior) -> int:
    return warrior.count * (warrior.cost + sum(piece.paid for piece in warrior.gear))


def total_paid(band: Warband, warriors: Sequence[Warrior]) -> int:
    """What was paid for the warriors, their gear and the stash."""
    return sum(map(worth_of, warriors)) + sum(piece.paid for piece in band.stash)


def _learners(state: State, warband: str, rank: Rank) -> list[Warrior]:
    return [each for each in state.where(Warrior, warband=warband, rank=rank) if track_of(each)]


def _earned(state: State, warband: str, rank: Rank) -> float | None:
    """The mean, beyond what they were hired with."""
    earned = [
        warrior.xp - (kind.starting_xp if (kind := type_of(state, warrior)) else 0)
        for warrior in _learners(state, warband, rank)
    ]
    return fmean(earned) if earned else None


def suggested(state: State, warband: str, *, treasuries: bool) -> CatchUp:
    """What brings it level with the middle one of the others.

    Without `treasuries` it goes by the rosters alone, and so tells nothing of anyone's gold.
    """

    def means(band: Warband) -> int:
        spent = total_paid(band, state.where(Warrior, warband=band.id))
        if treasuries:
            return spent + gold(state, band.id)
        rules = None if band.battles else list_of(state, band.id)
        return max(spent, state.one(RosterSettings).gold_for(rules) if rules else 0)

    def behind(rank: Rank) -> int:
        theirs = [xp for band in others if (xp := _earned(state, band.id, rank)) is not None]
        own = _earned(state, warband, rank)
        return max(0, round(median(theirs) - own)) if theirs and own is not None else 0

    manned = [
        b for b in state.all(Warband) if b.id != warband and state.where(Warrior, warband=b.id)
    ]
    others = [band for band in manned if not band.npc] or manned
    gap = median(map(means, others)) - means(state.get(Warband, warband)) if others else 0
    return CatchUp(max(0, round(gap)), behind(Rank.HERO), behind(Rank.HENCHMAN))


def catch_up(play: Play, warband: str, gift: CatchUp) -> None:
    """The advances that the experience earns are rolled as usual."""
    name, given = play.get(Warband, warband).name, [f"{gift.crowns} gc"] * bool(gift.crowns)
    if not any(gift):
        raise Refusal("Give some gold or some experience.")
    book(play, warband, "Catching up", gold=gift.crowns)
    for rank, xp, whom in (
        (Rank.HERO, gift.hero_xp, "hero"),
        (Rank.HENCHMAN, gift.henchman_xp, "group of henchmen"),
    ):
        learners = _learners(play, warband, rank)
        if xp and not learners:
            raise Refusal(f"{name} has no {whom} who can gain experience. Hire first.")
        play.put_all(w.but(xp=xp_after(w, xp)) for w in learners)
        given += [f"{xp} XP for each {whom}"] * bool(xp)
    play.report(Happened(text=f"To catch up, {name} was given {listed(given)}."))
