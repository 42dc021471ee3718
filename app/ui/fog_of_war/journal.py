"""What a viewer can look back on: the latest news, the log and the ledger."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QLayout, QWidget

from app.engine.campaigns.fog_of_war.news import Deed, News
from app.engine.campaigns.fog_of_war.sight import Secrets
from app.engine.events import Event
from app.engine.store.history import Entry
from app.ui import theme
from app.ui.kit.brushwork import RIGHT
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Picture
from app.ui.kit.sheets import Sheet

_MOST_LOGGED = 300
_MOST_NEWS = 5
_ICONS = {
    "boot-prints": (Deed.ARRIVED, Deed.MOVED, Deed.STAYED, Deed.RETREATED, Deed.RUSHED),
    "flying-flag": (Deed.TOOK, Deed.LOST, Deed.YIELDED, Deed.EARNED),
    "crossed-swords": (Deed.ENGAGED, Deed.WON, Deed.DREW, Deed.GROUPED, Deed.DEFENDED),
    "two-coins": (Deed.LOOTED, Deed.SHOPPED, Deed.TURNED_AWAY, Deed.REPLACED),
    "barricade": (Deed.OPENED, Deed.CLOSED),
    "shaking-hands": (Deed.TRUCE, Deed.ALLIED, Deed.PARTED),
    "anchor": (Deed.SAILED,),
    "flame": (Deed.HUNTED, Deed.GREW, Deed.SCATTERED, Deed.RESTARTED),
}
_SETBACKS = (Deed.LOST, Deed.YIELDED, Deed.RETREATED, Deed.TURNED_AWAY, Deed.REFUNDED)


def _line(event: Event, size: int) -> QLayout:
    deed = event.deed if isinstance(event, News) else None
    icon = next((icon for icon, deeds in _ICONS.items() if deed in deeds), "scroll-quill")
    picture = Picture(theme.BLOOD_ON_DARK if deed in _SETBACKS else theme.GOLD, icon, size + 4)
    return row(column(picture, None), (Label(event.text, theme.body(size), wrap=True), 1))


class Lately(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=5)
        self.setLayout(column(Heading("Lately"), self._lines, gap=4))

    def show_news(self, entries: Sequence[Entry]) -> None:
        """The latest secrets, newest first. Income is on the viewer's card already."""
        events = [e.event for e in entries if isinstance(e.event, News) and e.event.audience]
        told = [event for event in events if event.deed is not Deed.EARNED][-_MOST_NEWS:]
        clear(self._lines)
        add(self._lines, *(_line(event, 14) for event in reversed(told)))
        self.setVisible(bool(told))


def log_sheet(title: str, entries: Sequence[Entry]) -> Sheet:
    note = "" if entries else "Nothing has happened yet."
    if len(entries) > _MOST_LOGGED:
        note = f"The last {_MOST_LOGGED} lines."
    sheet = Sheet(title, note, width=760, cancel="Close")
    turns = [(t, list(each)) for t, each in groupby(entries[-_MOST_LOGGED:], lambda e: e.turn)]
    for turn, lines in reversed(turns):
        add(sheet.body, Heading(f"Turn {turn}"), *(_line(entry.event, 16) for entry in lines))
    sheet.body.setSpacing(5)
    return sheet


def ledger_sheet(name: str, own: Secrets) -> Sheet:
    note = f"{own.points} CP in hand. Its ground yields {own.income} at the end of each turn."
    sheet = Sheet(f"The campaign points of {name}", note, cancel="Close")
    sheet.body.setSpacing(3)
    total = own.points
    for entry in reversed(own.ledger[-_MOST_LOGGED:]):
        sheet.body.addLayout(_ledger_line(entry.turn, entry.reason, entry.points, total))
        total -= entry.points
    return sheet


def _ledger_line(turn: int, reason: str, points: int, total: int) -> QLayout:
    when = Label(f"Turn {turn}", theme.body(15), theme.MUTED)
    ink = theme.WYRDSTONE if points > 0 else theme.BLOOD_ON_DARK
    change = Label(f"{points:+}".replace("-", "−"), theme.figures(18), ink, align=RIGHT)
    balance = Label(str(total), theme.figures(18), align=RIGHT)
    for label in (when, change, balance):
        label.setFixedWidth(56)
    return row(when, (Label(reason, theme.body(16), wrap=True), 1), change, balance)
