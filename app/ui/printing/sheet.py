"""Choosing what to print, with the pages in view."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPaintEvent, QPixmap
from PySide6.QtWidgets import QButtonGroup, QWidget

from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.records import City
from app.engine.errors import FileError
from app.engine.exchange.rosters.writing import roster_text
from app.engine.store.files import write_export
from app.engine.warbands.records import Warband
from app.folders import file_name
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Panel
from app.ui.kit.sheets import Sheet
from app.ui.kit.work import work_behind_sheet
from app.ui.printing import decks
from app.ui.printing.card_sheets import CardSize, CardStock
from app.ui.printing.map_sheet import map_for_paper, map_sheet
from app.ui.printing.pages import Document, Paper
from app.ui.printing.roster_sheet import roster_sheets
from app.ui.printing.typefaces import want_of_a_font


class Printable(StrEnum):
    ROSTER = "Roster sheet"
    CARDS = "Initiative cards"
    TWISTS = "Twist cards"
    MISSIONS = "Mission cards"
    MAP = "Map"


_ICONS = {
    Printable.ROSTER: "scroll-unfurled",
    Printable.CARDS: "card-draw",
    Printable.TWISTS: "oily-spiral",
    Printable.MISSIONS: "flying-flag",
    Printable.MAP: "treasure-map",
}
_DECKS = (Printable.CARDS, Printable.TWISTS, Printable.MISSIONS)
_TWO_SIDED = "Print at 100%, on both sides, turning on the long edge."


def print_warband(desk: Desk, warband: str = "") -> None:
    desk.show_sheet(PrintSheet(desk, warband))


class _PageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page preview")
        self.setMinimumHeight(400)
        self._shown: tuple[Document, int] | None = None
        self._picture = QPixmap()

    def show_page(self, document: Document, index: int) -> None:
        self._shown = (document, index) if document.pages else None
        self._picture = QPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        document, index = self._shown
        size = document.box.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(0, 0, int(size.width()), int(size.height()))
        box.moveTo((self.width() - box.width()) // 2, (self.height() - box.height()) // 2)
        wanted = (box.size() * self.devicePixelRatioF()).toSize()
        if self._picture.size() != wanted:
            # Drawn large and scaled down, since hairlines and small type break up otherwise.
            large = QPixmap(wanted * 3)
            large.fill(Qt.GlobalColor.white)
            with brush.painting(large) as painter:
                scale = large.width() / document.box.width()
                painter.scale(scale, scale)
                document.paint(painter, index)
            self._picture = large.scaled(wanted, mode=Qt.TransformationMode.SmoothTransformation)
        with brush.painting(self) as painter:
            painter.drawPixmap(box, self._picture, QRectF(self._picture.rect()))
            brush.draw_box(painter, box, None, theme.EDGE, radius=0)


class PrintSheet(Sheet):
    def __init__(self, desk: Desk, warband: str) -> None:
        super().__init__("Print", width=1040, cancel="Close")
        self._desk, self._page, self._map = desk, 0, QImage()
        state = desk.state
        bands = [(band.id, band.name) for band in state.all(Warband)]
        offered = {
            Printable.ROSTER: bool(bands),
            Printable.MISSIONS: state.one(Campaign).mode is ModeId.TURF_WAR,
            Printable.MAP: bool(state.one(City).places),
        }
        self._kinds = [kind for kind in Printable if offered.get(kind, True)]
        self._kind = QButtonGroup(self)
        for index, kind in enumerate(self._kinds):
            button = Button(kind, icon=_ICONS[kind])
            button.setCheckable(True)
            button.setChecked(index == 0)
            self._kind.addButton(button, index)
        self._whose = drop_down([*([("", "All warbands")] * (len(bands) > 1)), *bands], warband)
        self._paper = Segments(["A4", "Letter"], list(Paper).index(Paper.usual()))
        self._size = Segments(["Poker size", "Half index card"])
        self._backs = tick_box("Backs, for two-sided printing", True)
        self._specials = tick_box("Shuffle and free-action cards", True)
        self._whose_field = holding(field("Warband", self._whose))
        self._view, self._place = _PageView(), Label(align=brush.CENTRE)
        self._place.setMinimumWidth(170)
        self._back = Button("Previous", lambda: self._turn(-1), Look.QUIET, height=28)
        self._on = Button("Next", lambda: self._turn(1), Look.QUIET, height=28)
        self._advice = Label("", theme.body(15), theme.MUTED)
        options = holding(
            column(
                *self._kind.buttons(),
                4,
                self._whose_field,
                self._paper,
                self._size,
                self._backs,
                self._specials,
                None,
                gap=6,
            )
        )
        options.setFixedWidth(270)
        turning = row(None, self._back, self._place, self._on, None)
        pages = Panel(column((self._view, 1), turning, gap=4, margin=(10, 10, 10, 4)), theme.INK)
        pages.setFixedHeight(max(440, min(760, desk.sheets.window().height() - 200)))
        self.body.addLayout(row(options, (pages, 1), gap=16))
        self.buttons.insertWidget(0, self._advice)
        self._outputs = [
            self.add_button("Print…", self._print),
            self.add_button("Save as PDF…", self._save, Look.GREEN),
        ]
        signals = (self._kind.idClicked, self._paper.chosen, self._size.chosen)
        for signal in (
            *signals,
            self._whose.activated,
            self._backs.toggled,
            self._specials.toggled,
        ):
            signal.connect(self._lay_out)
        self._lay_out()

    def _lay_out(self) -> None:
        kind = self._kinds[self._kind.checkedId()]
        if kind is Printable.MAP and self._map.isNull():
            draw = partial(map_for_paper, self._desk.state)
            work_behind_sheet(self._desk.sheets, "Drawing the map…", draw, self._map_drawn)
            return
        self._whose_field.setVisible(
            kind in (Printable.ROSTER, Printable.CARDS) and self._whose.count() > 0
        )
        self._size.setVisible(kind in _DECKS)
        self._backs.setVisible(kind in _DECKS)
        self._specials.setVisible(kind is Printable.CARDS)
        self.document, self._page = self._document(kind), 0
        advice = "Print at 100%, not “fit to page”." if kind in _DECKS else ""
        self._advice.setText(_TWO_SIDED if self.document.two_sided else advice)
        named = self._warbands() if kind in (Printable.ROSTER, Printable.CARDS) else []
        self.complain(want_of_a_font("".join(roster_text(self._desk.state, w) for w in named)))
        for button in self._outputs:
            button.setEnabled(bool(self.document.pages))
        self._turn(0)

    def _warbands(self) -> list[str]:
        chosen = self._whose.currentData()
        return [chosen] if chosen else [band.id for band in self._desk.state.all(Warband)]

    def _document(self, kind: Printable) -> Document:
        state, paper = self._desk.state, list(Paper)[self._paper.current]
        stock = CardStock(paper, list(CardSize)[self._size.current], self._backs.isChecked())
        warbands = self._warbands()
        match kind:
            case Printable.ROSTER:
                return roster_sheets(state, warbands, paper)
            case Printable.CARDS:
                specials = self._specials.isChecked()
                return decks.initiative_cards(state, warbands, stock, specials=specials)
            case Printable.TWISTS:
                return decks.twist_cards(state, stock)
            case Printable.MISSIONS:
                return decks.mission_cards(state, stock)
            case Printable.MAP:
                return map_sheet(state, self._map, paper)

    def _map_drawn(self, picture: QImage) -> None:
        self._map = picture
        self._lay_out()

    def _turn(self, pages: int) -> None:
        self._page += pages
        count = len(self.document.pages)
        self._view.show_page(self.document, self._page)
        self._place.setText(f"Page {self._page + 1} of {count}" if count else "No cards to print")
        self._back.setEnabled(self._page > 0)
        self._on.setEnabled(self._page < count - 1)

    def _save(self) -> None:
        name = f"{file_name(self.document.title)}.pdf"
        if path := pickers.file_to_save(self, "Save as PDF", "PDF (*.pdf)", name):
            try:
                write_export(path, self.document.pdf())
            except FileError as error:
                self.complain(str(error))
            else:
                self.complain("")
                self._desk.say(f"Saved {path.name}.", ("Open it", lambda: pickers.reveal(path)))

    def _print(self) -> None:
        from app.ui.printing.printers import print_document

        try:
            if where := print_document(self.document, self):
                self._desk.say(f"Sent “{self.document.title}” to {where}.")
        except FileError as error:
            self.complain(str(error))
