"""What the window does with the pages of printing."""

from PySide6.QtGui import QGuiApplication

from app.engine.service.chronicle.publishing import write_export
from app.engine.service.offers import Address
from app.engine.service.outcomes import FileError, Refusal
from app.engine.service.printing.fight_sheets import FightSheets
from app.engine.service.printing.printouts import print_page
from app.engine.service.printing.rosters import RosterText, RosterToSave
from app.ui.desk import Desk, opens
from app.ui.kit import pickers
from app.ui.printing.print_sheet import PrintSheet


def open_print(desk: Desk) -> None:
    desk.open(print_page())


@opens(FightSheets)
def _print_fights(desk: Desk, _: Address[FightSheets], page: FightSheets) -> PrintSheet | None:
    if not page.sheets:
        desk.say(page.note)
        return None
    return PrintSheet(desk, print_page(), desk.page(print_page()), fight=page.fight)


@opens(RosterText)
def _copy(desk: Desk, _: Address[RosterText], page: RosterText) -> None:
    QGuiApplication.clipboard().setText(page.text)
    desk.say(page.note)


@opens(RosterToSave)
def _save_roster(desk: Desk, _: Address[RosterToSave], page: RosterToSave) -> None:
    save_file(desk, page.title, page.note, page.data)


def save_file(desk: Desk, suggestion: str, kind: str, data: bytes) -> None:
    if path := pickers.file_to_save(desk.sheets, "Export", kind, suggestion):
        try:
            write_export(path, data)
        except FileError as error:
            desk.toast.refuse(Refusal(str(error)))
        else:
            desk.say(f"Saved {path.name}.", ("Show it", lambda: pickers.reveal(path.parent)))
