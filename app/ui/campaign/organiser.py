"""The organiser's own sheets: corrections, orders from a chat, briefings and a paper campaign."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QGridLayout, QPlainTextEdit

from app.engine.service.campaign.chat import BriefingsPage, PasswordPage, PastePage
from app.engine.service.campaign.corrections import CorrectionPage
from app.engine.service.campaign.turf_war.organiser import PaperPage
from app.engine.service.offers import Address, Call, Offer
from app.engine.service.outcomes import Refusal
from app.engine.service.printing.briefings import Briefings
from app.ui import theme
from app.ui.cover import show_own_password
from app.ui.desk import Desk, opens
from app.ui.kit import pickers
from app.ui.kit.buttons import Emphasis, Segments
from app.ui.kit.fields import Fields
from app.ui.kit.forms import drop_down, field
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Shield
from app.ui.kit.sheets import Sheet
from app.ui.kit.unrolling import Unrolling
from app.ui.printing.briefing import briefing_pdfs
from app.ui.printing.writing import Writing
from app.ui.sheets import PageSheet

_STRETCHES = (5, 5, 5, 0, 0, 4, 2)


@opens(CorrectionPage)
class CorrectionSheet(PageSheet[CorrectionPage]):
    def __init__(self, desk: Desk, address: Address[CorrectionPage], page: CorrectionPage) -> None:
        super().__init__(desk, address, page, width=620, cancel="Cancel")
        self.kinds = Segments([kind.label for kind in page.kinds], page.kind)
        self.kinds.chosen.connect(lambda index: self._turn_to(self.page.kinds[index]))
        self._subject, self._lines, self._subjects = column(), column(), page.subjects[:0]
        self._fields = Fields(())
        add(self.body, self.kinds, self._subject, self._lines)
        self.add_button(page.form.submit, self._send, Emphasis.GREEN)
        self.show_page()

    def _turn_to(self, offer: Offer) -> None:
        if isinstance(offer.to, Address):
            self.address = offer.to
            self.refresh()
        else:
            self.take(offer)

    def _start_from(self, subject: str) -> None:
        self.address = self.address.given(subject=subject)
        self.refresh()

    def show_page(self) -> None:
        page, reason = self.page, self._fields.entered().get("reason", "")
        if page.subjects != self._subjects:
            self._subjects = page.subjects
            box = drop_down(((each.id, each.label) for each in page.subjects), page.subject)
            box.currentIndexChanged.connect(lambda: self._start_from(box.currentData()))
            clear(self._subject)
            self._subject.addLayout(field(page.subject_title, box))
        kept = [
            each.but(value=reason) if each.name == "reason" else each for each in page.form.fields
        ]
        self._fields = Fields(kept)
        clear(self._lines)
        self._lines.addWidget(self._fields)
        self._fields.show()
        self.complain("")

    def _send(self) -> None:
        self.submit(self.page.form.filled(self._fields.entered()))


@opens(PastePage)
class PasteOrdersSheet(PageSheet[PastePage]):
    def __init__(self, desk: Desk, address: Address[PastePage], page: PastePage) -> None:
        super().__init__(desk, address, page, width=640, cancel="Cancel")
        self.text = QPlainTextEdit(placeholderText=page.example, tabChangesFocus=True)
        self.text.setAccessibleName("Pasted orders")
        self.text.setFixedHeight(150)
        self.text.textChanged.connect(self._preview)
        self._understood = Label("", theme.bold(16), theme.WYRDSTONE, wrap=True)
        self._skipped = Label("", theme.body(15), theme.WARNING, wrap=True)
        add(self.body, self.text, self._understood, self._skipped)
        self._give = self.add_button(page.offers[0].label, self._send, Emphasis.GREEN)
        self.first_focus = self.text
        self.show_page()

    def _preview(self) -> None:
        self.address = self.address.given(text=self.text.toPlainText())
        self.refresh()

    def show_page(self) -> None:
        page = self.page
        for label, said in ((self._understood, page.understood), (self._skipped, page.skipped)):
            label.setText("\n".join(said))
            label.setVisible(bool(said))
        self._give.setEnabled(page.offers[0].open)

    def _send(self) -> None:
        if isinstance(call := self.page.offers[0].to, Call):
            self.submit(call)


@opens(BriefingsPage)
def write_briefings(desk: Desk, _: Address[BriefingsPage], page: BriefingsPage) -> None:
    try:
        briefings = Briefings.beside_the_campaign(desk.service, desk.seat)
    except Refusal as refusal:
        desk.toast.refuse(refusal)
        return

    def written() -> None:
        sheet = Sheet(
            "The briefings are sealed", f"{briefings.done} {briefings.advice}", cancel="Close"
        )
        sheet.add_button(
            "Open the folder", lambda: pickers.reveal(briefings.folder), Emphasis.GREEN
        )
        desk.show_sheet(sheet)

    desk.show_sheet(Writing(desk, page.title, partial(briefings.write, briefing_pdfs), written))


@opens(PasswordPage)
def _show_password(desk: Desk, _: Address[PasswordPage], page: PasswordPage) -> None:
    show_own_password(desk)


@opens(PaperPage)
class PaperSheet(PageSheet[PaperPage]):
    """A line for each warband, and a column for each of its fields."""

    def __init__(self, desk: Desk, address: Address[PaperPage], page: PaperPage) -> None:
        super().__init__(desk, address, page, width=1100, cancel="Cancel")
        self._form, self._fields = page.form, Fields(())
        self._fields.setParent(self)
        self._fields.hide()
        top, grid = row(), QGridLayout()
        for each in (each for each in page.form.fields if not each.section):
            editor, ticked = self._fields.editor_of(each), isinstance(each.value, bool)
            top.addLayout(column(None, editor) if ticked else field(each.title, editor))
        for index, stretch in enumerate(_STRETCHES):
            grid.setColumnStretch(index, stretch)
        add(self.body, top, grid)
        Unrolling(self, self._lines(grid, page), at_once=8)
        self.add_button(page.form.submit, self._send, Emphasis.GREEN)
        self.first_focus = next(iter(self._fields.editors.values()))

    def _lines(self, grid: QGridLayout, page: PaperPage) -> Iterator[None]:
        fields = (each for each in page.form.fields if each.section)
        for line, badge in enumerate(page.warbands, 1):
            name = Line(badge.name, theme.names(19))
            grid.addLayout(row(Shield(badge.colour, badge.emblem, 30), (name, 1)), line, 0)
            for place, each in enumerate(islice(fields, len(_STRETCHES) - 1), 1):
                editor = self._fields.editor_of(each)
                editor.setAccessibleName(f"{badge.name}: {each.title}")
                editor.setMinimumWidth(0)
                grid.addWidget(editor, line, place)
                if line == 1:
                    grid.addWidget(Label(each.title, theme.bold(14), theme.MUTED), 0, place)
            yield

    def _send(self) -> None:
        self.submit(self._form.filled(self._fields.entered()))
