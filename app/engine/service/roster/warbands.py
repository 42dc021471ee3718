"""Changing a warband by hand: who it is, the figures that can be overridden, and its dead."""

from typing import Annotated

from msgspec import Meta

from app.engine.aftermath.succession import record_death
from app.engine.campaigns.disbanding import disband
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Offer
from app.engine.service.pages import Look, page
from app.engine.service.roster.custom import Prose
from app.engine.service.roster.editing import Name, WholeNumber, given
from app.engine.service.roster.forms import RosterForm, arms_asks
from app.engine.service.roster.founding import check_arms
from app.engine.service.roster.ledger import Reason
from app.engine.service.roster.lists import list_page, lists_page
from app.engine.service.roster.trust import by_hand, own_warrior, require_leave
from app.engine.state import State, Value
from app.engine.warbands.departures import bring_back, departed_name
from app.engine.warbands.founding import amend_warband
from app.engine.warbands.house_rules import allowed_lists
from app.engine.warbands.legality import allow_problem, roster_problems
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Departed, Warband
from app.engine.warbands.roster import may_change_list, rating, size_limit, warriors_of

IDENTITY, FIGURES, NOTES, FALLEN = TABS = ("Name and arms", "Figures", "Notes", "The fallen")


class Identity(Value, frozen=True, kw_only=True):
    """What is None stays as it is."""

    name: str | None = None
    player: Name | None = None
    colour: Annotated[str, Meta(min_length=1)] | None = None
    emblem: Annotated[str, Meta(min_length=1)] | None = None
    notes: Prose | None = None


def edit_warband(
    play: Play,
    warband: str,
    identity: Identity | None = None,
    rated: Annotated[int, Meta(ge=0, le=999_999)] | None = None,
    size: WholeNumber | None = None,
    rout_at: WholeNumber | None = None,
    battles: WholeNumber | None = None,
    reset: bool = False,
    warn_again: bool = False,
) -> None:
    old = band = play.get(Warband, warband)
    if rated is not None:
        band = band.but(rating_adjustment=old.rating_adjustment + rated - rating(play, warband))
    if size is not None and (limit := size_limit(play, warband)) is not None:
        band = band.but(size_adjustment=old.size_adjustment + size - limit)
    if rout_at is not None:
        band = band.but(rout_at=rout_at or None)
    if battles is not None:
        band = band.but(battles=battles)
    if reset:
        band = band.but(rating_adjustment=0, size_adjustment=0)
    identity = identity or Identity()
    check_arms(identity.colour or "", identity.emblem or "")
    if band != old:
        by_hand(play, warband, f"the figures of {old.name}")
    amend_warband(play, band.but(allowed=() if warn_again else old.allowed, **given(identity)))


def allow_roster_problem(play: Play, warband: str, key: str) -> None:
    """A hidden debt cannot be allowed, for the chronicle would have to name it."""
    hidden = is_private(play, warband)
    if not any(
        p.key == key and not (hidden and p.tells_gold) for p in roster_problems(play, warband)
    ):
        raise Refusal("That warning is no longer there.")
    require_leave(play)
    allow_problem(play, warband, key)


def disband_warband(play: Play, warband: str) -> None:
    disband(play, warband)


def put_death_right(play: Play, warband: str, mistake: str, reason: Reason) -> None:
    """`mistake` is the id of one who is alive after all, or a warrior's id, "/" and a model."""
    id_, _, number = mistake.partition("/")
    if number.isdecimal():
        record_death(play, own_warrior(play, warband, id_).id, int(number[:6]), reason)
    elif play.where(Departed, warband=warband, id=id_):
        bring_back(play, id_, reason)
    else:
        raise Refusal("That warrior is not among this warband's fallen.")
    by_hand(play, warband, "the list of the fallen")


EDIT_WARBAND = command(edit_warband, about=Warband)
ALLOW = command(allow_roster_problem, about=Warband)
DISBAND = command(disband_warband)
PUT_DEATH_RIGHT = command(put_death_right, about=Warband, occasion=("warband",))


@page(about=Warband)
def death_form(look: Look, warband: str, mistake: str = "") -> Form:
    state = look.state
    options = [
        Option(gone.id, f"{departed_name(gone)} is alive (turn {gone.turn}, {gone.reason})")
        for gone in reversed(state.where(Departed, warband=warband))
    ]
    options += [
        Option(f"{warrior.id}/{member.number}", f"{model_name(warrior, member)} should be dead")
        for warrior in warriors_of(state, warband)
        for member in warrior.members
    ]
    if not options:
        raise Refusal("This warband has never had a warrior.")
    asks = Ask("reason"), Ask("mistake", "The mistake", mistake, options)
    note = f"For {state.get(Warband, warband).name}. Everything played since then stands."
    call = PUT_DEATH_RIGHT.begun(warband=warband)
    return form(call, "Put a death right", asks, submit="Correct it", note=note)


class Fallen(Value, frozen=True, kw_only=True):
    name: str
    icon: str
    fate: str
    bring_back: Offer


class WarbandForm(RosterForm, frozen=True, kw_only=True):
    tab: str
    fallen: tuple[Fallen, ...]


def _figure_asks(state: State, band: Warband) -> list[Ask]:
    asks = [Ask("rated", "Rating", rating(state, band.id), section=FIGURES)]
    if (limit := size_limit(state, band.id)) is not None:
        asks.append(Ask("size", "Size limit", limit, section=FIGURES))
    quarter = "At 0, it is a quarter of those fielded."
    founding = "Before the first, purchases can be returned and nothing listed is rare."
    asks.append(Ask("rout_at", "Rout tests from", band.rout_at or 0, None, quarter, FIGURES))
    asks.append(Ask("battles", "Battles fought", band.battles, None, founding, FIGURES))
    if band.rating_adjustment or band.size_adjustment:
        changes = f"rating {band.rating_adjustment:+}, size {band.size_adjustment:+}"
        asks.append(Ask("reset", f"Drop the changes ({changes})", section=FIGURES))
    if band.allowed:
        asks.append(Ask("warn_again", "Warn again of the allowed problems", section=FIGURES))
    return asks


@page(about=Warband)
def warband_form(look: Look, warband: str, tab: str = IDENTITY) -> WarbandForm:
    state, band = look.state, look.state.get(Warband, warband)
    arms = arms_asks(band.colour, band.emblem)
    asks = (
        Ask("identity.name", "Warband name", band.name, section=IDENTITY),
        Ask("identity.player", "Player", band.player, section=IDENTITY),
        *(Ask(f"identity.{a.name}", a.title, a.value, a.options, section=IDENTITY) for a in arms),
        *_figure_asks(state, band),
        Ask("identity.notes", "Notes", band.notes, section=NOTES, prose=True),
    )
    offers = [Offer("Disband", DISBAND(warband), danger=True)]
    if may_change_list(state, warband):
        offers.append(
            Offer(f"{'Change the' if band.list_id else 'Choose a'} list…", lists_page(warband))
        )
    elif any(entry.id == band.list_id for entry in allowed_lists(state)):
        offers.append(Offer("About its list", list_page(band.list_id, warband)))
    call = EDIT_WARBAND(warband)
    made = form(
        call, band.name, asks, submit="Apply", changes_only=True, offers=look.offers(offers)
    )
    fallen = (
        Fallen(
            name=departed_name(one),
            icon="tombstone" if one.dead else "knapsack",
            fate=f"Turn {one.turn} · {one.reason}",
            bring_back=Offer("Bring back…", death_form(warband, one.id)),
        )
        for one in reversed(state.where(Departed, warband=warband))
    )
    tab = tab if tab in TABS else IDENTITY
    return made.into(WarbandForm, tab=tab, fallen=tuple(fallen))
