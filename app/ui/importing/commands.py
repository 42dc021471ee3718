"""The ways in: a file that is chosen or dropped, or pasted text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.errors import FileError, Refusal, WyrdtableError
from app.engine.exchange.rosters.arrivals import import_roster, update_roster
from app.engine.exchange.rosters.reading import Found, read_file, read_text
from app.engine.exchange.rosters.roster_file import SUFFIX
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.files import new_campaign_path
from app.ui.desk import Desk
from app.ui.importing.sheet import Decision, ImportSheet
from app.ui.kit import pickers
from app.ui.kit.notes import NoteSheet
from app.ui.kit.sheets import SheetStack
from app.ui.kit.work import work_behind_sheet

if TYPE_CHECKING:
    from app.ui.window import MainWindow

_KINDS = (
    f"Rosters (*{SUFFIX} *.json *.ros *.rosz *.yml *.yaml *.csv *.tsv *.xlsx *.txt);;All files (*)"
)
_QUICK_TO_READ = 300_000


def import_file(desk: Desk, warband: str = "") -> None:
    """With a warband, as its update."""
    if path := pickers.file_to_open(desk.sheets, "Import a roster", _KINDS):
        _read(desk.sheets, path, partial(_at_desk, desk, warband))


def paste_roster(desk: Desk) -> None:
    _paste(desk.sheets, partial(_at_desk, desk, ""))


def choose_roster(window: "MainWindow") -> None:
    if path := pickers.file_to_open(window, "Import a roster", _KINDS):
        open_roster(window, path)


def open_roster(window: "MainWindow", path: Path) -> None:
    """Into the open campaign. With none, the warband gets a campaign file of its own."""
    _read(window.sheets, path, partial(_in_window, window))


def paste_into_window(window: "MainWindow") -> None:
    _paste(window.sheets, partial(_in_window, window))


def _read(sheets: SheetStack, path: Path, show: Callable[[Found], None]) -> None:
    try:
        slow = path.stat().st_size > _QUICK_TO_READ
    except OSError:
        slow = False
    if slow:
        title = f"Reading {path.name}…"
        work_behind_sheet(
            sheets, title, partial(read_file, path), lambda found: _try(sheets, lambda: show(found))
        )
    else:
        _try(sheets, lambda: show(read_file(path)))


def _paste(sheets: SheetStack, show: Callable[[Found], None]) -> None:
    clipboard = QGuiApplication.clipboard()
    held = clipboard.mimeData()
    if files := [url.toLocalFile() for url in (held.urls() if held else ()) if url.isLocalFile()]:
        _read(sheets, Path(files[0]), show)
        return

    def pasted() -> Found:
        if not clipboard.text().strip():
            raise FileError(
                "There is nothing to paste. Copy a roster's text, or a spreadsheet's cells with "
                "their header row, and try again."
            )
        try:
            return read_text(clipboard.text())
        except FileError as error:
            raise FileError(f"Cannot read what was pasted. {error}") from error

    _try(sheets, lambda: show(pasted()))


def _try(sheets: SheetStack, step: Callable[[], None]) -> None:
    try:
        step()
    except WyrdtableError as error:
        sheets.push(NoteSheet("Nothing was imported", str(error)))


def _at_desk(desk: Desk, warband: str, found: Found) -> None:
    def decide(sheet: ImportSheet, decision: Decision) -> None:
        def arrived(id_: str) -> None:
            sheet.dismiss()
            desk.go("roster", id_)

        def refused(refusal: Refusal) -> None:
            if not refusal.overridable:
                desk.toast.put_away()
                sheet.complain(refusal.reason)

        roster, target = decision.roster, decision.warband
        if target:
            desk.act(
                update_roster,
                roster,
                target,
                decision.settles,
                then=lambda _: arrived(target),
                refused=refused,
            )
        else:
            desk.act(
                import_roster,
                roster,
                decision.name,
                then=lambda new: arrived(new.id),
                refused=refused,
            )

    height = desk.sheets.window().height()
    desk.show_sheet(ImportSheet(desk.state, found, decide, warband=warband, height=height))


def _in_window(window: "MainWindow", found: Found) -> None:
    if window.table:
        _at_desk(window.table.desk, "", found)
        return

    def decide(sheet: ImportSheet, decision: Decision) -> None:
        name = decision.name.strip() or decision.roster.warband.name

        def build(session: Session) -> None:
            session.do(begin_campaign, name, ModeId.LEAGUE)
            session.do(import_roster, decision.roster, name)

        try:
            path = new_campaign_path(name)
            Session.create(path, build)
        except WyrdtableError as error:
            sheet.complain(str(error))
        else:
            sheet.dismiss()
            window.open_campaign(path, "roster")

    window.sheets.push(ImportSheet(State(), found, decide, height=window.height()))
