"""The roster screen's menu of ways in and out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.engine.exchange.rosters.writing import template_csv
from app.engine.service.home.parcels import SEND_ALL_HOME
from app.engine.service.home.returns import is_copy_at_home
from app.engine.service.printing.rosters import roster_exports_page
from app.engine.service.roster.late_joiners import catch_up_page
from app.ui.desk import Desk
from app.ui.importing.commands import import_file, paste_roster, send_all_home, take_all_back
from app.ui.printing.sheets import save_file

_CSV = "Spreadsheet table (*.csv)"


def roster_menu(desk: Desk, warband: str, parent: QWidget) -> QMenu:
    """Without a warband it has only the ways in."""
    menu = QMenu(parent)

    def offer(text: str, run: Callable[[], object]) -> None:
        menu.addAction(text).triggered.connect(lambda: run())

    offer("&Import a roster…", lambda: import_file(desk))
    offer("&Paste a roster", lambda: paste_roster(desk))
    offer("Save a &table to fill in…", lambda: save_file(desk, "Roster.csv", _CSV, template_csv()))
    if desk.look().may(roster_exports_page(warband)):
        menu.addSeparator()
        offer("&Update this warband from a file…", lambda: import_file(desk, warband))
        for export in desk.page(roster_exports_page(warband)).offers:
            offer(export.label, partial(desk.take, export))
    if warband and desk.look().may(SEND_ALL_HOME()) and not is_copy_at_home(desk.look()):
        menu.addSeparator()
        offer("Send &all warbands home…", lambda: send_all_home(desk))
        offer("Take files &back from home…", lambda: take_all_back(desk))
        offer("Help this warband &catch up…", lambda: desk.open(catch_up_page(warband)))
    return menu
