"""The ways in: a file that is chosen or dropped, or pasted text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.errors import Refusal, WyrdtableError
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Arrival, bring_in, preview_page
from app.engine.exchange.rosters.reading import Upload, read_upload, upload_of
from app.engine.exchange.rosters.roster_file import SUFFIX
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.files import new_campaign_path
from app.ui.desk import Desk
from app.ui.importing.sheet import ImportSheet
from app.ui.kit import pickers
from app.ui.kit.notes import NoteSheet
from app.ui.kit.sheets import SheetStack
from app.ui.kit.work import work_behind_sheet
from app.ui.window import Window

_KINDS = (
    f"Rosters (*{SUFFIX} *.json *.ros *.rosz *.yml *.yaml *.csv *.tsv *.xlsx *.xls *.ods "
    "*.txt);;All files (*)"
)
_QUICK_TO_READ = 300_000


def import_file(desk: Desk, warband: str = "") -> None:
    """With a warband, as its update."""
    if path := pickers.file_to_open(desk.sheets, "Import a roster", _KINDS):
        _read(desk.sheets, path, partial(_at_desk, desk, warband))


def paste_roster(desk: Desk) -> None:
    _paste(desk.sheets, partial(_at_desk, desk, ""))


def choose_roster(window: Window) -> None:
    if path := pickers.file_to_open(window, "Import a roster", _KINDS):
        open_roster(window, path)


def open_roster(window: Window, path: Path) -> None:
    """Into the open campaign. With none, the warband gets a campaign file of its own."""
    _read(window.sheets, path, partial(_in_window, window))


def paste_into_window(window: Window) -> None:
    _paste(window.sheets, partial(_in_window, window))


def _read(sheets: SheetStack, path: Path, show: Callable[[Upload], None]) -> None:
    _try(sheets, lambda: _show_when_read(sheets, upload_of(path), show))


def _show_when_read(sheets: SheetStack, upload: Upload, show: Callable[[Upload], None]) -> None:
    if len(upload.data) + len(upload.text) <= _QUICK_TO_READ:
        show(upload)
        return
    work_behind_sheet(
        sheets,
        f"Reading {upload.file_name or 'the roster'}…",
        partial(read_upload, upload, None),
        lambda _: _try(sheets, lambda: show(upload)),
    )


def _paste(sheets: SheetStack, show: Callable[[Upload], None]) -> None:
    clipboard = QGuiApplication.clipboard()
    held = clipboard.mimeData()
    if files := [url.toLocalFile() for url in (held.urls() if held else ()) if url.isLocalFile()]:
        _read(sheets, Path(files[0]), show)
    elif clipboard.text().strip():
        _try(sheets, lambda: _show_when_read(sheets, Upload(text=clipboard.text()), show))
    else:
        advice = "There is nothing to paste. Copy a roster's text or a spreadsheet's cells first."
        sheets.push(NoteSheet("Nothing was imported", advice))


def _try(sheets: SheetStack, step: Callable[[], None]) -> None:
    try:
        step()
    except WyrdtableError as error:
        sheets.push(NoteSheet("Nothing was imported", str(error)))


def _at_desk(desk: Desk, warband: str, upload: Upload) -> None:
    def decide(sheet: ImportSheet, choices: Choices, arrival: Arrival) -> None:
        def arrived(id_: str) -> None:
            sheet.dismiss()
            desk.go("roster", id_)

        def refused(refusal: Refusal) -> None:
            if not refusal.overridable:
                desk.toast.put_away()
                sheet.complain(refusal.reason)

        desk.act(bring_in, upload, choices, arrival, then=arrived, refused=refused)

    page_for, height = partial(preview_page, desk.state, upload), desk.sheets.window().height()
    desk.show_sheet(ImportSheet(page_for, decide, warband=warband, height=height))


def _in_window(window: Window, upload: Upload) -> None:
    if window.table:
        _at_desk(window.table.desk, "", upload)
        return

    def decide(sheet: ImportSheet, choices: Choices, arrival: Arrival) -> None:
        name = arrival.name.strip() or sheet.page.name

        def build(session: Session) -> None:
            session.do(begin_campaign, name, ModeId.LEAGUE)
            session.do(bring_in, upload, choices, arrival)

        try:
            path = new_campaign_path(name)
            Session.create(path, build)
        except WyrdtableError as error:
            sheet.complain(str(error))
        else:
            sheet.dismiss()
            window.open_campaign(path, "roster")

    page_for = partial(preview_page, State(), upload)
    window.sheets.push(ImportSheet(page_for, decide, height=window.height()))
