"""A warband's file opened at home, handed in again, looked over and accepted."""

from pathlib import Path

from app.engine.campaigns.trips import AtHome, HandedIn, Trip
from app.engine.errors import FileError, Refusal, WyrdtableError
from app.engine.events import Edited, Happened, Topic
from app.engine.exchange.rosters.differences import differences
from app.engine.exchange.rosters.going_home import (
    departure_of,
    left_from,
    new_first_id,
    open_at_home,
)
from app.engine.exchange.rosters.homecoming import come_home, stay_of
from app.engine.exchange.rosters.merging import lacking
from app.engine.exchange.rosters.reading import Upload, read_upload
from app.engine.exchange.rosters.roster_file import (
    RosterFile,
    digest,
    pack_roster,
)
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.home.parcels import Parcel, opened_by_the_club, parcel_of
from app.engine.service.offers import Address, Badge, Call, Handover, Offer, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.roster.ledger import Account, change_in_words
from app.engine.service.roster.trust import sees_gold
from app.engine.service.seats import Organiser
from app.engine.session import Session
from app.engine.state import State, Value
from app.engine.store.files import new_campaign_path
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import LedgerEntry, Warband
from app.engine.wording import counted


def trip_in(upload: Upload) -> Trip | None:
    try:
        found = read_upload(upload, None)
    except FileError as error:
        raise Refusal(str(error)) from error
    return found.trip if isinstance(found, RosterFile) else None


def is_coming_back(look: Look, upload: Upload) -> bool:
    """Whether it was saved at home by one of this campaign's warbands."""
    opened = opened_by_the_club(look.state, upload)
    trip = trip_in(opened) if opened else None
    return bool(trip and trip.stay and left_from(look.state, trip))


def is_copy_at_home(look: Look) -> bool:
    return bool(look.state.all(AtHome))


def can_open_at_home(upload: Upload) -> bool:
    return trip_in(upload) is not None


def copy_for_home(upload: Upload) -> Path:
    """Write a campaign in which the file's warband can be managed between nights."""
    if (trip := trip_in(upload)) is None:
        raise Refusal("This file did not come from a club's campaign.")
    path = new_campaign_path(f"{Path(upload.file_name).stem or 'Warband'} at home")
    Session.create(path, lambda session: session.do(open_at_home, trip, new_first_id()))
    return path


def _hand_in(play: Play, upload: Upload, warband: str = "") -> None:
    if (opened := opened_by_the_club(play, upload)) is None:
        raise Refusal("This locked file is damaged, or its warband left another campaign.")
    trip = trip_in(opened)
    try:
        departure, stay = stay_of(play, trip)
    except FileError as error:
        raise Refusal(str(error)) from error
    name, waiting = (
        play.get(Warband, departure.warband).name,
        play.find(HandedIn, departure.warband),
    )
    if warband not in ("", departure.warband):
        raise Refusal(f"That is the file of {name}. Only its own player can hand it in.")
    if waiting and (other := waiting.trip.stay):
        if other == stay:
            raise Refusal(f"This file of {name} has already been handed in.")
        if other.first_id != stay.first_id or other.luggage.last_id > stay.luggage.last_id:
            raise Refusal(f"Another file of {name} is waiting. The organiser must see to it first.")
    if trip:
        play.put(HandedIn(id=departure.warband, trip=trip.but(rules=(), dice_key="", lock=None)))
        play.report(Edited(text=f"The file of {name} was handed in."))


def hand_in_file(play: Play, warband: str, upload: Upload) -> None:
    _hand_in(play, upload, warband)


def hand_in_files(play: Play, uploads: tuple[Upload, ...]) -> Address[Page]:
    """A bad file does not hold up the others."""
    refusals = []
    for upload in uploads:
        try:
            _hand_in(play, upload)
        except Refusal as refusal:
            named = upload.file_name in refusal.reason
            refusals.append(refusal.reason if named else f"{upload.file_name}: {refusal.reason}")
    return homecomings_page(tuple(refusals))


def accept_files(play: Play, seen: dict[str, str]) -> None:
    """`seen` has each file's digest by its warband, so that none is swapped after the look."""
    for warband, looked_at in seen.items():
        waiting = play.get(HandedIn, warband)
        if digest(waiting.trip) != looked_at:
            raise Refusal("A newer file has been handed in. Look at it first.")
        try:
            come_home(play, waiting.trip, secret=is_private(play, warband))
        except FileError as error:
            raise Refusal(str(error)) from error
        play.delete(waiting)


def turn_file_away(play: Play, warband: str) -> None:
    play.delete(play.get(HandedIn, warband))
    text = f"The file of {play.get(Warband, warband).name} was turned away."
    play.report(Happened(text=text, topic=Topic.PAPERWORK))


HAND_IN = command(hand_in_file, about=Warband)
HAND_IN_ALL = command(hand_in_files)
ACCEPT = command(accept_files)
TURN_AWAY = command(turn_file_away)


class Return(Value, frozen=True, kw_only=True):
    """What accepting one file would do."""

    badge: Badge
    trouble: str = ""
    """Why it cannot be accepted just now."""
    ledger: tuple[Account, ...] = ()
    hidden: str = ""
    """What this seat is not shown."""
    overrides: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()


class HomecomingsPage(Page, frozen=True, kw_only=True):
    returns: tuple[Return, ...]
    refusals: tuple[str, ...]


def _line(entry: LedgerEntry, sign: int = 1) -> Account:
    crowns, stones = sign * entry.gold, sign * entry.shards
    figures = (
        f"{change_in_words(n)} {unit}" for n, unit in ((crowns, "gc"), (stones, "wyrdstone")) if n
    )
    reason = entry.reason if sign > 0 else f"Taken back: {entry.reason}"
    return Account(reason, ", ".join(figures), crowns > 0)


def _ledger(before: State, after: State, warband: str) -> list[Account]:
    was, now = (state.where(LedgerEntry, warband=warband) for state in (before, after))
    return [*(_line(entry, -1) for entry in lacking(was, now)), *map(_line, lacking(now, was))]


def _return(look: Look, waiting: HandedIn) -> Return:
    state, play, warband = look.state, Play(look.state), waiting.id
    away = Offer("Turn it away", TURN_AWAY(warband), danger=True)
    shown = Return(badge=badge_of(state, warband), offers=(away,))
    try:
        home = come_home(play, waiting.trip)
    except WyrdtableError as error:
        return shown.but(trouble=str(error))
    changes = differences(state, pack_roster(play, warband), warband)
    for rival in departure_of(waiting.trip).luggage.records:
        if isinstance(rival, Warband) and rival.id != warband and state.find(Warband, rival.id):
            theirs = differences(state, pack_roster(play, rival.id), rival.id)
            changes += (f"{rival.name}: {line}" for line in theirs)
    accept = Offer("Accept it", ACCEPT({warband: digest(waiting.trip)}))
    shown = shown.but(changes=tuple(changes), clashes=home.clashes, offers=(accept, away))
    ledger = _ledger(state, play, warband)
    if not sees_gold(look, warband):
        lines, bent = counted(len(ledger), "ledger line"), counted(len(home.overrides), "override")
        secrets = f"{lines}, {bent} and {counted(len(home.clashes), 'clash', 'clashes')}"
        return shown.but(hidden=f"It has {secrets}, which are this warband's secret.", clashes=())
    purse = gold(play, warband)
    total = Account(
        "Treasury afterwards" if purse >= 0 else "In debt afterwards", f"{abs(purse)} gc"
    )
    return shown.but(ledger=(*ledger, total) if ledger else (), overrides=home.overrides)


@page()
def homecomings_page(look: Look, refusals: tuple[str, ...] = ()) -> HomecomingsPage:
    """`refusals` say why some files were not taken in."""
    waiting = look.state.all(HandedIn)
    returns = tuple(_return(look, each) for each in waiting)
    sound = {w.id: digest(w.trip) for w, r in zip(waiting, returns, strict=True) if not r.trouble}
    label = f"Accept all {len(sound)}" if len(sound) > 1 else "Accept"
    offers = [Offer(label, ACCEPT(sound))] if sound else []
    if any(each.hidden for each in returns):
        lift = Handover(Organiser(secrets=True), "Show every secret", homecomings_page())
        offers.append(Offer("Show the secrets…", lift, "The chronicle notes the look."))
    merged = "Each file is merged with what has happened here. Nothing changes until you accept."
    return HomecomingsPage(
        title="Back from home",
        note=merged if returns else "No file is waiting.",
        offers=look.offers(offers),
        returns=tuple(r.but(offers=r.offers[-1:]) if len(sound) < 2 else r for r in returns),
        refusals=refusals,
    )


class HomePage(Page, frozen=True, kw_only=True):
    """A phone's way to both ends of the trip."""

    parcel: Parcel
    hand_in: Call[None]
    """It lacks the argument `upload`."""
    waiting: str


@page(about=Warband, private=is_private)
def home_page(look: Look, warband: str) -> HomePage:
    band, handed_in = look.state.get(Warband, warband), look.state.find(HandedIn, warband)
    return HomePage(
        title="Between nights",
        note=f"{band.name}. Your password opens the file."
        if is_private(look.state, warband)
        else band.name,
        lane=band.lane,
        parcel=parcel_of(look, warband),
        hand_in=HAND_IN.begun(warband=warband),
        waiting="Your file is with the organiser, who has yet to accept it." if handed_in else "",
    )
