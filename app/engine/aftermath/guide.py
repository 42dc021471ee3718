"""The one obvious thing to do next in a sequence."""

from collections.abc import Callable

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.allies import face_mutiny, face_suspicion
from app.engine.aftermath.captives import settle_captive
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import keep_dice, roll_exploration
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import next_job, sequence_at_hand
from app.engine.aftermath.rare_items import end_searches
from app.engine.aftermath.records import Aftermath, Job
from app.engine.aftermath.recruiting import finish_recruiting, roll_veterans
from app.engine.aftermath.scene import close_if_done
from app.engine.aftermath.succession import name_heir
from app.engine.aftermath.truce import companions, explore_together
from app.engine.aftermath.upkeep import affordable, bills, settle_upkeep
from app.engine.aftermath.wyrdstone import hold_wyrdstone, sell_wyrdstone
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warriors_of

_PLAIN: dict[Job, Callable[[Play, str], object]] = {
    Job.MUTINY: face_mutiny,
    Job.INJURY: roll_injury,
    Job.AFTER_EFFECTS: count_the_cost,
    Job.SUSPICION: face_suspicion,
    Job.EXPERIENCE: award_experience,
    Job.HEIR: name_heir,
    Job.EXPLORE: roll_exploration,
    Job.KEEP_DICE: keep_dice,
    Job.SALE: hold_wyrdstone,
    Job.RANSOM: settle_captive,
    Job.SEARCH: end_searches,
    Job.VETERANS: roll_veterans,
    Job.RECRUIT: finish_recruiting,
}


def shards_to_spare(state: State, warband: str) -> int:
    """What can be sold and still leave enough for those who are paid in wyrdstone."""
    return max(0, shards(state, warband) - sum(bill.shards for bill in bills(state, warband)))


def carry_on(play: Play, warband: str) -> None:
    """Do the next job of the sequence under way, in the usual way."""
    sequence = sequence_at_hand(play, warband)
    match next_job(play, sequence):
        case None:
            _finish_idle(play, sequence)
        case Job.ADVANCE:
            roll_advance(play, next(filter(advances_due, warriors_of(play, warband))).id)
        case Job.EXPLORE if companions(play, sequence):
            explore_together(play, warband)
        case Job.SALE if spare := shards_to_spare(play, warband):
            sell_wyrdstone(play, warband, spare)
        case Job.UPKEEP:
            bill = bills(play, warband)[0]
            settle_upkeep(play, warband, bill.warrior.id, affordable(play, bill))
        case job:
            _PLAIN[job](play, warband)


def _finish_idle(play: Play, sequence: Aftermath) -> None:
    """For a sequence whose last job went away, as when the roster was edited meanwhile."""
    name = play.get(Warband, sequence.warband).name
    play.report(Edited(text=f"{name} finished “{sequence.title}”."))
    close_if_done(play, sequence.id)
