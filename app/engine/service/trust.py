"""Changing seats at a shared device. Nobody learns a secret by accident, or looks unseen."""

from app.engine.campaigns.modes import mode_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.offers import Badge, Handover, Menu, Offer, Page, badge_of
from app.engine.service.outcomes import Refused
from app.engine.service.pages import Look, page
from app.engine.service.passwords import (
    ORGANISER,
    SeatRules,
    is_password,
    password_of,
    password_record,
)
from app.engine.service.seats import Organiser, Player, Public, Seat, sender_of
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.records import Warband


class CoverPage(Page, frozen=True, kw_only=True):
    """What the table sees while the laptop changes hands."""

    handover: Handover
    badge: Badge | None
    """None for the organiser."""
    marked: bool
    """Whether the chronicle will note the look."""
    locked: bool


def resting_seat(state: State) -> Seat:
    """The laptop's, between private views."""
    return Public() if state.one(SeatRules).locked else Organiser()


def password_owner(state: State, seat: Seat) -> str | None:
    """Whose password opens it. An NPC's secrets are the organiser's."""
    if isinstance(seat, Player) and not state.get(Warband, seat.warband).npc:
        return seat.warband
    return ORGANISER if isinstance(seat, Player | Organiser) else None


def _mark_for(state: State, seat: Seat) -> str:
    mode = mode_of(state)
    if not mode.has_secrets(state):
        return ""
    if isinstance(seat, Player) and not mode.awaits(state, seat.warband):
        return f"The private view of {sender_of(state, seat).name} was opened out of turn."
    return "The organiser looked at every secret." if seat == Organiser(secrets=True) else ""


def sit(session: Session, seat: Seat, password: str) -> Refused | None:
    state = session.state
    owner = password_owner(state, seat) if state.one(SeatRules).locked else None
    if owner and not any(is_password(state, each, password) for each in (owner, ORGANISER)):
        return Refused("That is not the password. It is three short words.", "Locked seats")
    mark = _mark_for(state, seat)
    if owner and not is_password(state, owner, password):
        mark = f"The organiser's password opened the private view of {_name(state, owner)}."
    if mark:
        session.mark(mark)
    return None


def _name(state: State, owner: str) -> str:
    return "the organiser" if owner == ORGANISER else state.get(Warband, owner).name


def show_password(session: Session, seat: Seat, *, replace: bool) -> str:
    """For its owner's eyes. Only the first showing goes unmarked."""
    owner = password_owner(session.state, seat)
    if owner is None or (owner == ORGANISER and isinstance(seat, Player)):
        raise Refusal("This seat has no password of its own.")
    record, name = password_record(session.state, owner), _name(session.state, owner)
    if replace:
        session.mark(f"The password of {name} was replaced.")
    elif record.shown:
        session.mark(f"The password of {name} was shown again.")
    session.do(Play.put, record.but(shown=True, replaced=record.replaced + replace))
    return password_of(session.state, owner)


@page(anyone=True)
def cover_page(look: Look, handover: Handover) -> CoverPage:
    state, seat = look.state, handover.seat
    badge = badge_of(state, seat.warband) if isinstance(seat, Player) else None
    marked = bool(_mark_for(state, seat))
    if badge and not badge.npc:
        note = f"Only {badge.player or 'their player'} should see what comes next."
    elif badge or seat == Organiser(secrets=True):
        note = "What comes next is for an organiser who does not play."
    else:
        note = "The organiser can act for anyone, and sees no secret."
    if marked:
        note += " The chronicle will note this look, and undo will not remove that."
    return CoverPage(
        title=badge.name if badge else "The organiser",
        note=note,
        handover=handover,
        badge=badge,
        marked=marked,
        locked=state.one(SeatRules).locked,
    )


@page(anyone=True)
def seats_page(look: Look) -> Menu:
    state, resting = look.state, resting_seat(look.state)
    offers = [Offer("Everyone", Handover(resting), "Only what the whole table knows", "fog")]
    if resting != Organiser():
        offers.append(Offer("The organiser", Handover(Organiser()), "Acts for anyone", "quill-ink"))
    bands = sorted(state.all(Warband), key=lambda band: band.npc)
    for band in bands:
        detail = "An NPC, for the organiser" if band.npc else f"For {band.player or 'its player'}"
        offers.append(Offer(band.name, Handover(Player(band.id)), detail, band.emblem, band.colour))
    if mode_of(state).has_secrets(state):
        everything = Handover(Organiser(secrets=True), "Show every secret")
        detail = "For the organiser. The chronicle notes each look."
        offers.append(Offer("Every secret", everything, detail, "all-seeing-eye", danger=True))
    return Menu(title="Who has the laptop?", offers=look.offers(offers))
