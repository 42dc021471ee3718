"""Who may see a warband's gold, and the mark that is left by whoever bends a roster's rules."""

from app.engine.aftermath.progress import is_being_copied
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.offers import Address, Go, Handover, Offer, Page
from app.engine.service.pages import Look
from app.engine.service.passwords import SeatRules
from app.engine.service.seats import Player
from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior


def sees_gold(look: Look, warband: str) -> bool:
    """And so its wyrdstone and its stash, where what it finds would tell where it has been."""
    return look.knows(warband) or not is_private(look.state, warband)


def as_seen(look: Look, warband: str) -> State:
    """Without the warband's stash, for a seat that may not see it."""
    emptied = look.state.get(Warband, warband).but(stash=())
    return look.state if sees_gold(look, warband) else look.state.having([emptied])


def keeps(look: Look, warband: str) -> bool:
    """Whether the seat may change that roster."""
    return look.is_organiser or look.seat == Player(warband)


def handover(label: str, warband: str, then: Address[Page] | Go | None = None) -> Offer:
    return Offer(label, Handover(Player(warband), "Show my treasury", then), icon="two-coins")


def own_warrior(state: State, warband: str, warrior: str) -> Warrior:
    """Check this first, or a refusal could tell of another warband's gold."""
    found = state.find(Warrior, warrior)
    if found is None or found.warband != warband:
        raise Refusal("That warrior is not in this warband.")
    return found


def require_leave(play: Play) -> None:
    if play.sender.warband and play.one(SeatRules).locked:
        raise Refusal("Only the organiser may do that while the seats are locked.", "Locked seats")


def whose(play: Play, warband: str) -> str:
    """For the end of a deed that was done for a warband by somebody else."""
    return "" if play.sender.warband == warband else f" for {play.get(Warband, warband).name}"


def bend(play: Play, warband: str, rule: str, deed: str) -> None:
    """Name the seat in the chronicle.

    A list of names has no rules to bend, and a veteran from paper is marked once, as it arrives.
    """
    if play.get(Warband, warband).list_id and not is_being_copied(play, warband):
        require_leave(play)
        play.bend(rule, deed)


def by_hand(play: Play, warband: str, what: str) -> None:
    """For a correction, which is the organiser's unless it says otherwise."""
    if play.sender.warband:
        bend(play, warband, "Changed by hand", f"changed {what} by hand.")
