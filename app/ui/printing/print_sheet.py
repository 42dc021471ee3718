"""Choosing what to print, with the pages in view."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPaintEvent, QPixmap
from PySide6.QtWidgets import QButtonGroup, QWidget

from app.engine.service.chronicle.publishing import OnProgress, write_export
from app.engine.service.offers import Address
from app.engine.service.outcomes import FileError, Refusal
from app.engine.service.printing.printouts import Printable, PrintPage, printed_map_page
from app.folders import file_name
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Panel
from app.ui.kit.work import work_behind_sheet
from app.ui.printing.card_sheets import CardSize, CardStock
from app.ui.printing.map_sheet import map_for_paper
from app.ui.printing.order import PrintOrder
from app.ui.printing.pages import Paper, PaperDocument
from app.ui.printing.typefaces import want_of_a_font
from app.ui.printing.writing import write_file
from app.ui.sheets import PageSheet

_DECKS = (Printable.CARDS, Printable.TWISTS, Printable.MISSIONS)
_TWO_SIDED = "Print at 100%, on both sides, turning on the long edge."


class _PageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page preview")
        self.setMinimumHeight(360)
        self.shown: tuple[PaperDocument, int] | None = None
        self._picture = QPixmap()

    def show_page(self, document: PaperDocument, index: int) -> None:
        self.shown = (document, index) if document.pages else None
        self._picture = QPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is None:
            return
        document, index = self.shown
        size = document.box.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(0, 0, int(size.width()), int(size.height()))
        box.moveTo((self.width() - box.width()) // 2, (self.height() - box.height()) // 2)
        wanted = (box.size() * self.devicePixelRatioF()).toSize()
        if self._picture.size() != wanted:
            # Drawn large and scaled down, since hairlines and small type break up otherwise.
            large = QPixmap(wanted * 2)
            large.fill(Qt.GlobalColor.white)
            with brush.painting(large) as painter:
                scale = large.width() / document.box.width()
                painter.scale(scale, scale)
                document.paint(painter, index)
            self._picture = large.scaled(wanted, mode=Qt.TransformationMode.SmoothTransformation)
        with brush.painting(self) as painter:
            painter.drawPixmap(box, self._picture, QRectF(self._picture.rect()))
            brush.draw_box(painter, box, None, theme.EDGE, radius=0)


@opens(PrintPage)
class PrintSheet(PageSheet[PrintPage]):
    """With a `fight`, or "" for all, it opens on the fight sheets."""

    def __init__(
        self, desk: Desk, address: Address[PrintPage], page: PrintPage, fight: str | None = None
    ) -> None:
        super().__init__(desk, address, page, width=1040)
        self._part = self._page = 0
        self._map = QImage()
        self._kinds = [kind for kind, _ in page.kinds]
        self._kind = QButtonGroup(self)
        for index, (kind, icon) in enumerate(page.kinds):
            button = Button(kind, icon=icon)
            button.setCheckable(True)
            button.setChecked(index == 0 or (kind is Printable.FIGHTS and fight is not None))
            self._kind.addButton(button, index)
        self._whose = drop_down(((each.id, each.label) for each in page.warbands), page.warband)
        self._which = drop_down(((each.id, each.label) for each in page.fights), fight or "")
        self._which_field = holding(field("Fight", self._which))
        self._paper = Segments(["A4", "Letter"], list(Paper).index(Paper.usual()))
        self._size = Segments(["Poker size", "Half index card"])
        self._backs = tick_box("Backs, for two-sided printing", True)
        self._specials = tick_box("Shuffle and free-action cards", True)
        self._whose_field = holding(field("Warband", self._whose))
        self.preview, self._place = _PageView(), Label(align=brush.CENTRE)
        self._place.setMinimumWidth(240)
        self._back = Button("Previous", lambda: self._turn(-1), Emphasis.QUIET, height=28)
        self.onward = Button("Next", lambda: self._turn(1), Emphasis.QUIET, height=28)
        self._advice = Label("", theme.body(15), theme.MUTED)
        options = holding(
            column(
                *self._kind.buttons(),
                4,
                self._whose_field,
                self._which_field,
                self._paper,
                self._size,
                self._backs,
                self._specials,
                None,
                gap=6,
            )
        )
        options.setFixedWidth(270)
        turning = row(None, self._back, self._place, self.onward, None)
        pages = Panel(column((self.preview, 1), turning, gap=4, margin=(10, 10, 10, 4)), theme.INK)
        pages.setFixedHeight(max(420, min(760, desk.sheets.window().height() - 230)))
        self.body.addLayout(row(options, (pages, 1), gap=16))
        self.buttons.insertWidget(0, self._advice)
        self.add_offers(page.offers, green=False)
        self._outputs = [
            self.add_button("Print…", self._print),
            self.add_button("Save as PDF…", self._save, Emphasis.GREEN),
        ]
        signals = (self._kind.idClicked, self._paper.chosen, self._size.chosen)
        for signal in (
            *signals,
            self._whose.activated,
            self._which.activated,
            self._backs.toggled,
            self._specials.toggled,
        ):
            signal.connect(self._lay_out)
        self._lay_out()

    @property
    def document(self) -> PaperDocument:
        """All of it."""
        return self._order.document()

    def _lay_out(self) -> None:
        kind = self._kinds[self._kind.checkedId()]
        if kind is Printable.MAP and self._map.isNull():
            view = self.desk.page(printed_map_page()).city
            draw = partial(map_for_paper, view)
            work_behind_sheet(self.desk.sheets, "Drawing the map…", draw, self._map_drawn)
            return
        personal = kind in (Printable.ROSTER, Printable.CARDS)
        self._which_field.setVisible(kind is Printable.FIGHTS)
        self._whose_field.setVisible(personal and self._whose.count() > 0)
        self._size.setVisible(kind in _DECKS)
        self._backs.setVisible(kind in _DECKS)
        self._specials.setVisible(kind is Printable.CARDS)
        paper, size = list(Paper)[self._paper.current], list(CardSize)[self._size.current]
        order = PrintOrder(
            look=self.desk.look(),
            kind=kind,
            stock=CardStock(paper, size, self._backs.isChecked()),
            warband=self._whose.currentData() or "",
            fight=self._which.currentData() or "",
            specials=self._specials.isChecked(),
            map_picture=self._map,
        )
        try:
            parts = order.parts(self.page)
            self._in_view = parts.each[0]()
        except Refusal as refusal:
            self.complain(refusal.reason)
            return
        self._order, self._parts, self._part, self._page = order, parts, 0, 0
        advice = "Print at 100%, not “fit to page”." if kind in _DECKS else ""
        self._advice.setText(_TWO_SIDED if self._in_view.two_sided else advice)
        used = (some for id_, some in self.page.letters.items() if order.warband in ("", id_))
        self.complain(want_of_a_font("".join(used)) if personal else "")
        for button in self._outputs:
            button.setEnabled(bool(self._in_view.pages))
        self._turn(0)

    def _map_drawn(self, picture: QImage) -> None:
        self._map = picture
        self._lay_out()

    def _turn(self, pages: int) -> None:
        noun, parts = self._parts
        self._page += pages
        if pages and not 0 <= self._page < len(self._in_view.pages):
            self._part += pages
            self._in_view = parts[self._part]()
            self._page = 0 if pages > 0 else len(self._in_view.pages) - 1
        count = len(self._in_view.pages)
        self.preview.show_page(self._in_view, self._page)
        lead = f"{noun} {self._part + 1} of {len(parts)}, page" if noun else "Page"
        self._place.setText(f"{lead} {self._page + 1} of {count}" if count else "Nothing to print")
        self._back.setEnabled(self._page > 0 or self._part > 0)
        self.onward.setEnabled(self._page < count - 1 or self._part < len(parts) - 1)

    def _save(self) -> None:
        order = self._order
        several = self._parts.noun and order.kind is not Printable.CARDS
        name = f"{file_name(order.kind if several else self._in_view.title)}.pdf"

        def write(out: Path, progress: OnProgress) -> None:
            write_export(out, order.document().pdf(progress))

        if path := pickers.file_to_save(self, "Save as PDF", "PDF (*.pdf)", name):
            write_file(self.desk, path, write)

    def _print(self) -> None:
        from app.ui.printing.printers import print_document

        document = self.document
        try:
            if where := print_document(document, self):
                self.desk.say(f"Sent “{document.title}” to {where}.")
        except FileError as error:
            self.complain(str(error))
