"""The ways in: a file that is chosen or dropped, or pasted text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QGuiApplication

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.errors import WyrdtableError
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake, bring_in, preview_page
from app.engine.exchange.rosters.reading import Upload, read_upload, upload_of
from app.engine.exchange.rosters.roster_file import SUFFIX
from app.engine.service.chronicle.publishing import OnProgress, write_export
from app.engine.service.home.parcels import SEND_ALL_HOME, Parcel, is_locked
from app.engine.service.home.returns import (
    HAND_IN_ALL,
    can_open_at_home,
    copy_for_home,
    is_coming_back,
    is_copy_at_home,
)
from app.engine.service.offers import ScreenId
from app.engine.service.outcomes import Refused
from app.engine.service.roster.late_joiners import catch_up_offer
from app.engine.service.roster.transfers import BRING_IN, preview_for
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.files import new_campaign_path
from app.engine.wording import counted
from app.folders import unused_path
from app.ui.desk import Desk
from app.ui.importing.sheet import ImportSheet
from app.ui.importing.unlocking import UnlockSheet
from app.ui.kit import pickers
from app.ui.kit.sheets import NoteSheet, SheetStack
from app.ui.kit.work import work_behind_sheet
from app.ui.printing.writing import Writing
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
    if is_locked(upload) or len(upload.data) + len(upload.text) <= _QUICK_TO_READ:
        show(upload)
        return
    work_behind_sheet(
        sheets,
        f"Reading {upload.file_name or 'the roster'}…",
        partial(read_upload, upload, None),
        lambda _: _try(sheets, lambda: show(upload)),
    )


def _unlock(sheets: SheetStack, upload: Upload, show: Callable[[Upload], None]) -> None:
    def opened(plain: Upload) -> None:
        _try(sheets, lambda: _show_when_read(sheets, plain, show))

    sheets.push(UnlockSheet(upload, opened))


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


def send_all_home(desk: Desk) -> None:
    def save(folder: Path, packers: Sequence[Callable[[], Parcel]]) -> None:
        def write(progress: OnProgress) -> None:
            parcels: list[Parcel] = []
            for pack in packers:
                parcels.append(pack())
                progress(len(parcels) / len(packers))
            for parcel in parcels:
                write_export(unused_path(folder, parcel.stem, SUFFIX), parcel.data)

        said = f"Saved {counted(len(packers), 'file')}. Send each to its own player."
        done = partial(desk.say, said, ("Show them", lambda: pickers.reveal(folder)))
        desk.show_sheet(Writing(desk, "Packing the warbands", write, done))

    if folder := pickers.folder(desk.sheets, "Save every warband's file in"):
        desk.send(SEND_ALL_HOME(), then=partial(save, folder))


def take_all_back(desk: Desk) -> None:
    kinds = f"Wyrdtable rosters (*{SUFFIX});;All files (*)"
    if paths := pickers.files_to_open(desk.sheets, "Files brought back from home", kinds):
        _try(desk.sheets, lambda: desk.send(HAND_IN_ALL(tuple(map(upload_of, paths)))))


def _at_desk(desk: Desk, warband: str, upload: Upload) -> None:
    if is_coming_back(desk.look(), upload):
        desk.send(HAND_IN_ALL((upload,)))
        return
    if is_locked(upload):
        _unlock(desk.sheets, upload, partial(_at_desk, desk, warband))
        return

    def decide(sheet: ImportSheet, choices: Choices, arrival: Intake) -> None:
        def arrived(id_: str) -> None:
            sheet.dismiss()
            desk.go("roster", id_)
            if offer := catch_up_offer(desk.look(), id_):
                desk.say("This warband joins late.", (offer.label, partial(desk.take, offer)))

        def refused(refusal: Refused) -> None:
            if not refusal.overrides:
                desk.toast.put_away()
                sheet.complain(refusal.reason)

        desk.send(BRING_IN(upload, choices, arrival), then=arrived, refused=refused)

    page_for, window = partial(preview_for, desk.look(), upload), desk.sheets.window()
    at_home = (
        partial(_open_at_home, cast(Window, window), upload) if can_open_at_home(upload) else None
    )
    desk.show_sheet(
        ImportSheet(page_for, decide, warband=warband, height=window.height(), at_home=at_home)
    )


def _open_at_home(window: Window, upload: Upload, sheet: ImportSheet | None = None) -> None:
    def open_copy() -> None:
        path = copy_for_home(upload)
        if sheet:
            sheet.dismiss()
        window.open_campaign(path, ScreenId.ROSTER)

    _try(window.sheets, open_copy)


def _in_window(window: Window, upload: Upload) -> None:
    if is_locked(upload) and not (
        window.frame and is_coming_back(window.frame.desk.look(), upload)
    ):
        _unlock(window.sheets, upload, partial(_in_window, window))
        return
    # At home the last copy is usually still open, and a newer file replaces it.
    if window.frame and not (
        is_copy_at_home(window.frame.desk.look()) and can_open_at_home(upload)
    ):
        _at_desk(window.frame.desk, "", upload)
        return
    if can_open_at_home(upload):
        _open_at_home(window, upload)
        return

    def decide(sheet: ImportSheet, choices: Choices, arrival: Intake) -> None:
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
            window.open_campaign(path, ScreenId.ROSTER)

    page_for = partial(preview_page, State(), upload)
    window.sheets.push(ImportSheet(page_for, decide, height=window.height()))
