"""The roster screen's menu of ways in and out."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from app.engine.errors import FileError, Refusal
from app.engine.exchange.rosters.roster_file import SUFFIX, encode_roster, pack_roster
from app.engine.exchange.rosters.writing import roster_csv, roster_text, template_csv
from app.engine.store.files import write_export
from app.engine.warbands.records import Warband
from app.folders import file_name
from app.ui.desk import Desk
from app.ui.importing.commands import import_file, paste_roster
from app.ui.kit import pickers

_CSV = "Spreadsheet table (*.csv)"


def roster_menu(desk: Desk, warband: str, parent: QWidget) -> QMenu:
    """Without a warband it has only the ways in."""
    menu = QMenu(parent)

    def offer(text: str, run: Callable[[], object]) -> None:
        menu.addAction(text).triggered.connect(lambda: run())

    offer("&Import a roster…", lambda: import_file(desk))
    offer("&Paste a roster", lambda: paste_roster(desk))
    offer("Save a &table to fill in…", lambda: _save(desk, "Roster.csv", _CSV, template_csv()))
    if band := desk.state.find(Warband, warband):
        name, kind = file_name(band.name), f"Wyrdtable roster (*{SUFFIX})"
        menu.addSeparator()
        offer("&Update this warband from a file…", lambda: import_file(desk, warband))
        offer(
            "&Export its roster file…",
            lambda: _save(
                desk, name + SUFFIX, kind, encode_roster(pack_roster(desk.state, warband))
            ),
        )
        offer(
            "Export as &CSV…",
            lambda: _save(desk, f"{name}.csv", _CSV, roster_csv(desk.state, warband)),
        )
        offer("Copy as te&xt", lambda: _copy(desk, band))
    return menu


def _save(desk: Desk, suggestion: str, kind: str, data: bytes) -> None:
    if path := pickers.file_to_save(desk.sheets, "Export", kind, suggestion):
        try:
            write_export(path, data)
        except FileError as error:
            desk.toast.refuse(Refusal(str(error)))
        else:
            desk.say(f"Saved {path.name}.", ("Show it", lambda: pickers.reveal(path.parent)))


def _copy(desk: Desk, band: Warband) -> None:
    QGuiApplication.clipboard().setText(roster_text(desk.state, band.id))
    desk.say(f"Copied {band.name}, ready to paste into a chat or a forum.")
