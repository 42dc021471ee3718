"""The one obvious thing to do next in a sequence, for the green button and for NPCs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.allies import face_mutiny, face_suspicion
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import keep_dice, roll_exploration
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import next_job, under_way
from app.engine.aftermath.rare_items import end_searches
from app.engine.aftermath.records import Aftermath, Job
from app.engine.aftermath.recruiting import finish_recruiting, roll_veterans
from app.engine.aftermath.scene import close_if_done
from app.engine.aftermath.succession import name_heir
from app.engine.aftermath.truce import companions, explore_together
from app.engine.aftermath.upkeep import affordable, bills, settle_upkeep
from app.engine.aftermath.wyrdstone import hold_wyrdstone, sell_wyrdstone
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warriors_of
from app.engine.wording import counted


class Move(NamedTuple):
    label: str
    act: Callable[[Play], object]


_PLAIN: dict[Job, tuple[str, Callable[[Play, str], object]]] = {
    Job.MUTINY: ("Test the leader", face_mutiny),
    Job.INJURY: ("Roll injury", roll_injury),
    Job.TOLLS: ("Count the cost", count_the_cost),
    Job.SUSPICION: ("Test the leader", face_suspicion),
    Job.EXPERIENCE: ("Award experience", award_experience),
    Job.HEIR: ("Find a new leader", name_heir),
    Job.EXPLORE: ("Explore the ruins", roll_exploration),
    Job.KEEP_DICE: ("Keep these dice", keep_dice),
    Job.SEARCH: ("Done searching", end_searches),
    Job.VETERANS: ("Roll for veterans", roll_veterans),
    Job.RECRUIT: ("Finish", finish_recruiting),
}


def shards_to_spare(state: State, warband: str) -> int:
    """What can be sold and still leave enough for those who are paid in wyrdstone."""
    return max(0, shards(state, warband) - sum(bill.shards for bill in bills(state, warband)))


def next_move(state: State, sequence: Aftermath) -> Move:
    warband, job = sequence.warband, next_job(state, sequence)
    if job is None:
        return Move("Finish", lambda play: _close(play, sequence))
    if job is Job.ADVANCE:
        due = next(warrior for warrior in warriors_of(state, warband) if advances_due(warrior))
        return Move("Roll advance", partial(roll_advance, warrior_id=due.id))
    if job is Job.EXPLORE and companions(state, sequence):
        return Move("Explore together", partial(explore_together, warband=warband))
    if job is Job.SALE:
        return sale_of(warband, shards_to_spare(state, warband))
    if job is Job.UPKEEP:
        bill = bills(state, warband)[0]
        pay = affordable(state, bill)
        settle = partial(settle_upkeep, warband=warband, warrior_id=bill.warrior.id, pay=pay)
        return Move(f"Pay {bill}" if pay else "Leave unpaid", settle)
    label, action = _PLAIN[job]
    return Move(label, lambda play: action(play, warband))


def sale_of(warband: str, number: int) -> Move:
    if not number:
        return Move("Keep the wyrdstone", partial(hold_wyrdstone, warband=warband))
    sell = partial(sell_wyrdstone, warband=warband, number=number)
    return Move(f"Sell {counted(number, 'shard')}", sell)


def carry_on(play: Play, warband: str) -> None:
    """Take the next move of the sequence under way."""
    sequence = under_way(play, warband)
    if sequence is None:
        name = play.get(Warband, warband).name
        raise Refusal(f"{name} has no post-battle sequence to work through.")
    next_move(play, sequence).act(play)


def _close(play: Play, sequence: Aftermath) -> None:
    """For a sequence whose last job went away, as when the roster was edited meanwhile."""
    name = play.get(Warband, sequence.warband).name
    play.report(Edited(text=f"{name} finished “{sequence.title}”."))
    close_if_done(play, sequence.id)
