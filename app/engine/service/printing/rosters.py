"""A roster on paper, as text for a chat, and as a file. None shows a treasury that is secret."""

from os.path import realpath
from pathlib import Path

from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError
from app.engine.exchange.rosters import descriptions as words
from app.engine.exchange.rosters.roster_file import SUFFIX
from app.engine.exchange.rosters.writing import roster_csv, roster_text
from app.engine.service.aftermath.commands import is_private
from app.engine.service.home.parcels import parcel_of
from app.engine.service.offers import Badge, Handover, Menu, Offer, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.printing.printouts import Printout, stamp_of, warbands_chosen
from app.engine.service.roster.cards import Cell, Face, cells_of, face_of, save_cell
from app.engine.service.roster.trust import as_seen, sees_gold
from app.engine.service.seats import Player, Public
from app.engine.state import State, Value
from app.engine.store.files import explained
from app.engine.warbands.experience import track_of
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.records import Warband, Warrior
from app.folders import file_name

BLANK_CELLS = tuple(Cell(name, "") for name in (*CHARACTERISTICS, save_cell(None).name))
_LONGEST_NOTE = 1200
_HURTS = ("Injuries", "Absent")
_TOTALS = {
    "Rating": ("laurels", ""),
    "Models": ("three-friends", ""),
    "Rout test at": ("run", " out"),
    "Gold": ("two-coins", " gc"),
    "Wyrdstone": ("crystal-growth", ""),
}


class Detail(Value, frozen=True):
    heading: str
    text: str
    hurts: bool = False


class PrintedWarrior(Value, frozen=True, kw_only=True):
    name: str
    role: str
    face: Face
    cells: tuple[Cell, ...]
    details: tuple[Detail, ...]
    xp: int
    track: tuple[int, ...]
    """The experience that earns each advance."""


class Total(Value, frozen=True):
    name: str
    icon: str
    figure: str
    """Empty for a secret, which is left for a pencil."""


class PrintedRoster(Value, frozen=True, kw_only=True):
    badge: Badge
    totals: tuple[Total, ...]
    sections: tuple[tuple[str, tuple[PrintedWarrior, ...]], ...]
    stash: str
    notes: str
    reminders: tuple[tuple[str, str], ...]


class RosterPrintout(Printout, frozen=True, kw_only=True):
    rosters: tuple[PrintedRoster, ...]


class RosterText(Page, frozen=True, kw_only=True):
    """To be copied. Its note says so."""

    text: str


class RosterToSave(Page, frozen=True, kw_only=True):
    """To be saved. Its title is the file's name, and its note the kind of file."""

    data: bytes


def look_at_roster(state: State) -> Look:
    """For a roster that was read from its own file, and has no campaign around it."""
    return Look(Public(), state, lambda battle=None, since_turn=0: ())


def require_room_for_pdfs(sheet: Path | None, cards: Path | None) -> None:
    if sheet and cards and realpath(sheet) == realpath(cards):
        raise FileError("Name one file for the sheet and another for the cards.")
    for out in filter(None, (sheet, cards)):
        with explained(out):
            if out.suffix.lower() != ".pdf" and out.is_file() and out.stat().st_size:
                raise FileError(f"{out} exists and is not a PDF, so it is left alone.")


@page(anyone=True)
def printed_rosters_page(look: Look, warband: str = "") -> RosterPrintout:
    bands = warbands_chosen(look.state, warband)
    secret = any(look.knows(band.id) and is_private(look.state, band.id) for band in bands)
    return RosterPrintout(
        title=f"{bands[0].name} roster" if len(bands) == 1 else "Rosters",
        stamp=stamp_of(look, secret=secret),
        rosters=tuple(_roster(look, band) for band in bands),
    )


def _roster(look: Look, band: Warband) -> PrintedRoster:
    state, sighted = as_seen(look, band.id), sees_gold(look, band.id)
    known = words.totals(state, band.id, treasury=sighted)
    return PrintedRoster(
        badge=badge_of(state, band.id),
        totals=tuple(
            Total(name, icon, f"{known[name]}{unit}" if name in known else "")
            for name, (icon, unit) in _TOTALS.items()
        ),
        sections=tuple(
            (title, tuple(_warrior(state, each) for each in warriors))
            for title, warriors in words.sections(state, band.id).items()
        ),
        stash=(", ".join(gear_lines(band.stash)) or "Nothing stored.") if sighted else "",
        notes=band.notes,
        reminders=tuple(words.reminders(state, band.id).items()),
    )


def _warrior(state: State, warrior: Warrior) -> PrintedWarrior:
    details = words.details(state, warrior)
    if notes := " · ".join(warrior.notes.splitlines()):
        details["Notes"] = notes[:_LONGEST_NOTE] + "…" * (len(notes) > _LONGEST_NOTE)
    return PrintedWarrior(
        name=warrior.name,
        role=words.role_in_words(warrior),
        face=face_of(state, warrior),
        cells=cells_of(state, warrior),
        details=tuple(Detail(what, text, what in _HURTS) for what, text in details.items()),
        xp=warrior.xp,
        track=tuple(track_of(warrior)),
    )


@page(about=Warband, anyone=True)
def roster_text_page(look: Look, warband: str) -> RosterText:
    name, sees = look.state.get(Warband, warband).name, sees_gold(look, warband)
    without = "" if sees else " without its treasury and stash"
    return RosterText(
        title=name,
        note=f"Copied {name}{without}, ready to paste into a chat or a forum.",
        text=roster_text(as_seen(look, warband), warband, treasury=sees),
    )


@page(about=Warband, anyone=True, private=is_private)
def roster_file_page(look: Look, warband: str, table: bool = False) -> RosterToSave:
    """A file without its treasury would come back as a warband that has lost its gold."""
    state = look.state
    stem = file_name(state.get(Warband, warband).name)
    if table:
        data = roster_csv(state, warband)
        return RosterToSave(title=f"{stem}.csv", note="Spreadsheet table (*.csv)", data=data)
    data = parcel_of(look, warband).data
    return RosterToSave(title=stem + SUFFIX, note=f"Wyrdtable roster (*{SUFFIX})", data=data)


@page(about=Warband, anyone=True)
def roster_exports_page(look: Look, warband: str) -> Menu:
    def to_file(label: str, *, table: bool) -> Offer:
        file = roster_file_page(warband, table)
        cover = Handover(Player(warband), "Export it, with my treasury", file)
        return Offer(label, file if look.may(file) else cover)

    offers = (
        to_file("Export its roster file…", table=False),
        to_file("Export as CSV…", table=True),
        Offer("Copy as text", roster_text_page(warband)),
    )
    return Menu(title="Export", offers=look.offers(offers))
