"""What a player may send during a post-battle sequence, and which of it is for his eyes alone."""

from itertools import chain

from app.engine.aftermath import (
    advances,
    captives,
    exploration,
    rare_items,
    recruiting,
    upkeep,
    wyrdstone,
)
from app.engine.aftermath.guide import do_next_job
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import next_job, on_view, sequence_at_hand, under_way
from app.engine.aftermath.records import Aftermath, Job
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.campaigns.modes import mode_of
from app.engine.errors import Refusal
from app.engine.lanes import warband_lane
from app.engine.play import Calendar, Play
from app.engine.service.commands import command
from app.engine.service.offers import Call, Go, Handover, ScreenId
from app.engine.service.questions import Pending
from app.engine.service.seats import Player
from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior

_JOBS = tuple(Job)
PRIVATE_JOBS = frozenset(_JOBS[_JOBS.index(Job.EXPLORE) :]) - {Job.RANSOM}
"""Those that show gold or a trip to market. A ransom is agreed across the table."""
_IN_ONE_GO = (Job.INJURY, Job.ADVANCE)
"""One press rolls for everyone who waits."""
_UNASKED = (Job.EXPERIENCE, Job.HEIR)
"""They follow by themselves, since a player has no say in them."""


def is_private(state: State, warband: str) -> bool:
    """Whether its gold and its trade are its own secret. Whoever plays an NPC spends its gold."""
    secret = not mode_of(state).open_treasuries and bool(state.one(Calendar).phase)
    npc = state.get(Warband, warband).npc
    return secret and not (npc and any(each.jobs for each in on_view(state, warband=warband)))


def job_at_hand(state: State, warband: str) -> Job | None:
    sequence = under_way(state, warband)
    return next_job(state, sequence) if sequence else None


def _step_is_private(state: State, warband: str) -> bool:
    return job_at_hand(state, warband) in PRIVATE_JOBS and is_private(state, warband)


def take_step(
    play: Play, warband: str, job: Job | None, warrior: str = "", show: bool = False
) -> Go | None:
    """Do the job at hand, or only one `warrior`'s injury. With `show`, turn to the warband."""
    if job is not job_at_hand(play, warband) or job in (Job.SALE, Job.UPKEEP):
        raise Refusal("That is not the warband's next step.")
    if job in (Job.SEARCH, Job.RECRUIT):
        _require_searches_finished(play, warband)
    sequence = under_way(play, warband)
    unasked: tuple[Job | None, ...] = (Job.VETERANS,) if job is Job.SEARCH else _UNASKED
    if job is Job.INJURY and warrior:
        _require_rolls_finished(play, warband, job)
        roll_injury(play, warband, warrior)
    else:
        do_next_job(play, warband)
        unasked += (job,) * (job in _IN_ONE_GO)
    while sequence and next_job(play, play.get(Aftermath, sequence.id)) in unasked:
        do_next_job(play, warband)
    return Go(ScreenId.AFTERMATH, warband) if show else None


def roll_advance(play: Play, warrior_id: str) -> None:
    _require_rolls_finished(play, play.get(Warrior, warrior_id).warband, Job.ADVANCE)
    advances.roll_advance(play, warrior_id)


def _require_rolls_finished(play: Play, warband: str, job: Job) -> None:
    """A roll for everyone that has shown its dice cannot be made again for one of them."""
    pending = play.find(Pending, TAKE_STEP.occasion(TAKE_STEP(warband, job, "").args))
    if pending and pending.stands:
        raise Refusal("A roll has shown its dice. Answer its question first.")


def finish_and_pass_on(play: Play, warband: str) -> Handover | None:
    take_step(play, warband, Job.RECRUIT)
    return next_in_private(play)


def next_in_private(state: State, but_for: str = "") -> Handover | None:
    """To the next player who needs a shared device to himself."""
    sequence = next_waiting(state, trade=False, but_for=but_for)
    if sequence is None:
        return None
    warband = sequence.warband
    unread = mode_of(state).has_report(state, warband)
    return turn_of(state, warband) if unread or _step_is_private(state, warband) else None


def next_waiting(state: State, *, trade: bool, but_for: str = "") -> Aftermath | None:
    """Those fresh from a battle come before those with only a turn's trade open."""
    waiting, mode = [e for e in on_view(state) if e.jobs and e.warband != but_for], mode_of(state)
    traders = (each for each in waiting if trade or mode.has_report(state, each.warband))
    first = next(chain((each for each in waiting if each.battle), traders), None)
    return under_way(state, first.warband) if first else None


def turn_of(state: State, warband: str) -> Handover:
    """By way of his report, if he has one, so that a player needs the laptop only once."""
    report: Call[object] = Call("read_report", {"warband": warband})
    unread = mode_of(state).has_report(state, warband)
    then = report if unread else Go(ScreenId.AFTERMATH, warband)
    return Handover(Player(warband), "It is my turn", then)


def explore_under_truce(play: Play, warband: str) -> None:
    """In the open, since each warband of the truce may have a question to answer."""
    sequence = under_way(play, warband)
    if not (sequence and sequence.terms.shared_with and next_job(play, sequence) is Job.EXPLORE):
        raise Refusal("That is not the warband's next step.")
    do_next_job(play, warband)


def sell_shards(play: Play, warband: str, number: int) -> None:
    if number:
        wyrdstone.sell_wyrdstone(play, warband, number)
    else:
        wyrdstone.hold_wyrdstone(play, warband)


def meet_the_buyer(play: Play, warband: str) -> None:
    buyer = mode_of(play).buyer(play, warband)
    if buyer is None:
        raise Refusal("No buyer is waiting for this warband.")
    buyer.sell(play)


def finish_on_paper(play: Play, warband: str) -> None:
    settle_elsewhere(play, sequence_at_hand(play, warband).id)


def search_for_item(play: Play, hero: str, item: str, brace: bool = False) -> None:
    rare_items.search(play, _searcher(play, hero), hero, item, brace)


def search_for_character(play: Play, hero: str, character: str) -> None:
    rare_items.seek_character(play, _searcher(play, hero), hero, character)


def try_venture(play: Play, hero: str, venture: str) -> None:
    rare_items.go_on_venture(play, _searcher(play, hero), hero, venture)


def _searcher(play: Play, hero: str) -> str:
    """His warband."""
    warband = play.get(Warrior, hero).warband
    _require_searches_finished(play, warband, hero)
    return warband


def _require_searches_finished(play: Play, warband: str, hero: str = "") -> None:
    """A search that has shown its dice cannot be turned to something else, or walked away from."""
    searches = (SEARCH_FOR_ITEM.name, SEARCH_FOR_CHARACTER.name, TRY_VENTURE.name)
    for pending in play.where(Pending, within=warband_lane(warband)):
        call = pending.call
        if pending.stands and call.command in searches and hero in ("", call.args["hero"]):
            raise Refusal("A search has shown its dice. Finish that first.", "Rare items")


# An injury can enrich a captor or a looter, and a mission's buyer deals a new card.
TAKE_STEP = command(take_step, about=Warband, private=_step_is_private, far_reaching=True)
EXPLORE_UNDER_TRUCE = command(explore_under_truce, about=Warband, far_reaching=True)
MEET_THE_BUYER = command(meet_the_buyer, about=Warband, private=True, far_reaching=True)
ROLL_ADVANCE = command(roll_advance, about=Warrior)
FINISH_AND_PASS_ON = command(finish_and_pass_on, about=Warband, private=is_private)
PAY_RANSOM = command(captives.pay_ransom, about=Warband, far_reaching=True)
REROLL_DIE = command(exploration.reroll_die, about=Warband, private=is_private)
SHIFT_DIE = command(exploration.shift_die, about=Warband, private=is_private)
MARK_DIE = command(exploration.mark_die, about=Warband, private=is_private)
SELL_SHARDS = command(sell_shards, about=Warband, private=is_private)
SETTLE_UPKEEP = command(upkeep.settle_upkeep, about=Warband, private=is_private)
SEARCH_FOR_ITEM = command(search_for_item, about=Warrior, private=is_private, occasion=["hero"])
SEARCH_FOR_CHARACTER = command(
    search_for_character, about=Warrior, private=is_private, occasion=["hero"]
)
TRY_VENTURE = command(try_venture, about=Warrior, private=is_private, occasion=["hero"])
HAGGLE = command(recruiting.haggle, about=Warband, private=is_private)
SELL_THROUGH_MERCHANT = command(recruiting.sell_through_merchant, about=Warband, private=is_private)
FINISH_ON_PAPER = command(finish_on_paper, about=Warband)
