"""The one obvious thing to do next in a sequence, for the green button and for NPCs."""

from collections.abc import Callable
from typing import NamedTuple

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.allies import face_mutiny, face_suspicion
from app.engine.aftermath.captives import settle_captive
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
    action: Callable[..., object]
    args: tuple[str | int | tuple[int, ...], ...] = ()
    """What the action takes after the play."""


_PLAIN: dict[Job, tuple[str, Callable[[Play, str], object]]] = {
    Job.MUTINY: ("Test the leader", face_mutiny),
    Job.INJURY: ("Roll injury", roll_injury),
    Job.AFTER_EFFECTS: ("Count the cost", count_the_cost),
    Job.SUSPICION: ("Test the leader", face_suspicion),
    Job.EXPERIENCE: ("Award experience", award_experience),
    Job.HEIR: ("Find a new leader", name_heir),
    Job.EXPLORE: ("Explore the ruins", roll_exploration),
    Job.KEEP_DICE: ("Keep these dice", keep_dice),
    Job.RANSOM: ("Settle the ransom", settle_captive),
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
        return Move("Finish", finish_idle, (sequence.id,))
    if job is Job.ADVANCE:
        due = next(warrior for warrior in warriors_of(state, warband) if advances_due(warrior))
        return Move("Roll advance", roll_advance, (due.id,))
    if job is Job.EXPLORE and companions(state, sequence):
        return Move("Explore together", explore_together, (warband,))
    if job is Job.SALE:
        return sale_of(warband, shards_to_spare(state, warband))
    if job is Job.UPKEEP:
        bill = bills(state, warband)[0]
        pay = affordable(state, bill)
        label = f"Pay {bill}" if pay else "Leave unpaid"
        return Move(label, settle_upkeep, (warband, bill.warrior.id, pay))
    return Move(*_PLAIN[job], (warband,))


def sale_of(warband: str, number: int) -> Move:
    if not number:
        return Move("Keep the wyrdstone", hold_wyrdstone, (warband,))
    return Move(f"Sell {counted(number, 'shard')}", sell_wyrdstone, (warband, number))


def carry_on(play: Play, warband: str) -> None:
    """Take the next move of the sequence under way."""
    sequence = under_way(play, warband)
    if sequence is None:
        name = play.get(Warband, warband).name
        raise Refusal(f"{name} has no post-battle sequence to work through.")
    move = next_move(play, sequence)
    move.action(play, *move.args)


def finish_idle(play: Play, sequence_id: str) -> None:
    """For a sequence whose last job went away, as when the roster was edited meanwhile."""
    sequence = play.get(Aftermath, sequence_id)
    name = play.get(Warband, sequence.warband).name
    play.report(Edited(text=f"{name} finished “{sequence.title}”."))
    close_if_done(play, sequence.id)
