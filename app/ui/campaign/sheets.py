"""Every sheet of the campaign's screen. A viewer's log and ledger of points are here."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout

from app.engine.service.campaign.fog_of_war.journal import PointsLine, PointsPage
from app.engine.service.campaign.log import LogPage
from app.engine.service.offers import Address
from app.engine.service.wording import signed
from app.ui import theme
from app.ui.campaign import fight_sheet, organiser, scorecards
from app.ui.campaign.journal import log_line
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import RIGHT
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, row
from app.ui.kit.sheets import Sheet
from app.ui.kit.unrolling import Unrolling

__all__ = ["fight_sheet", "organiser", "scorecards"]

_SCREENFUL = 28


@opens(LogPage)
def log_sheet(_: Desk, __: Address[LogPage], page: LogPage) -> Sheet:
    sheet = Sheet(page.title, page.note, width=760, cancel="Close")

    def lines() -> Iterator[object]:
        for section in page.sections:
            yield add(sheet.body, Heading(section.title))
            yield from (add(sheet.body, log_line(line, 16)) for line in section.lines)

    Unrolling(sheet, lines(), _SCREENFUL)
    sheet.body.setSpacing(5)
    return sheet


@opens(PointsPage)
def ledger_sheet(_: Desk, __: Address[PointsPage], page: PointsPage) -> Sheet:
    sheet = Sheet(page.title, page.note, cancel="Close")
    sheet.body.setSpacing(3)
    Unrolling(sheet, (add(sheet.body, _ledger_line(line)) for line in page.lines), _SCREENFUL)
    return sheet


def _ledger_line(line: PointsLine) -> QLayout:
    when = Label(f"Turn {line.turn}", theme.body(15), theme.MUTED)
    ink = theme.WYRDSTONE if line.gain else theme.BLOOD_ON_DARK
    change = Label(signed(line.change), theme.figures(18), ink, align=RIGHT)
    balance = Label(str(line.total), theme.figures(18), align=RIGHT)
    for label in (when, change, balance):
        label.setFixedWidth(56)
    return row(when, (Label(line.reason, theme.body(16), wrap=True), 1), change, balance)
