"""The sheets that any screen can open: a menu, a note and a form."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from app.engine.service.forms import Entered, Form
from app.engine.service.offers import Address, Call, Menu, Note, Offer, Page, Search
from app.engine.service.outcomes import Refusal, Refused
from app.ui import theme
from app.ui.cover import Cover
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.fields import Fields
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Label, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.sheets import Sheet

__all__ = ["Cover"]

G = TypeVar("G", bound=Page)


class PageSheet(Sheet, Generic[G]):
    """A sheet that follows its page, and closes when the page is gone. Draw it in `show_page`."""

    def __init__(
        self, desk: Desk, address: Address[G], page: G, *, width: int = 540, cancel: str = "Close"
    ) -> None:
        super().__init__(page.title, page.note, width=width, cancel=cancel)
        # Moving a filled sheet into the window would style each of its controls over again.
        self.setParent(desk.sheets)
        self.hide()
        self.desk, self.address, self.page = desk, address, page
        self.follow(desk.changed, self.refresh)

    def refresh(self) -> None:
        try:
            page = self.desk.page(self.address)
        except Refusal:
            self.dismiss()
            return
        if page != self.page:
            self.page = page
            self.title.setText(page.title)
            self.note.setText(page.note)
            self.note.setVisible(bool(page.note))
            self.show_page()

    def show_page(self) -> None:
        """Called after the page has changed."""

    def take(self, offer: Offer) -> None:
        """Close, and then do what an offer says."""
        if offer.open:
            self.dismiss()
        self.desk.take(offer)

    def submit(self, call: Call[Any]) -> None:
        """Close once the command has gone through, and show a refusal in place."""
        self.desk.send(call, then=lambda _: self.dismiss(), refused=self._refused)

    def _refused(self, refusal: Refused) -> None:
        self.complain(refusal.reason)
        if not refusal.overrides:
            self.desk.toast.put_away()

    def add_offers(self, offers: Sequence[Offer], *, green: bool) -> None:
        """As buttons. With `green`, the first is the green one."""
        for offer in reversed(offers):
            emphasis = Emphasis.GREEN if green and offer is offers[0] else Emphasis.PLAIN
            button = self.add_button(
                offer.label,
                partial(self.take, offer),
                Emphasis.DANGER if offer.danger else emphasis,
            )
            button.setEnabled(offer.open)
            button.setToolTip(tip(offer.why_not or offer.detail))


class OfferRow(Pressable):
    """An offer as a line of a list, with the key that takes it."""

    def __init__(self, offer: Offer, key: str = "") -> None:
        super().__init__(offer.label)
        self.offer, self._key = offer, key
        self._detail = offer.why_not or offer.detail
        self.setAccessibleDescription(self._detail)
        self.setToolTip(tip(self._detail if len(self._detail) > 60 else ""))
        self.setEnabled(offer.open)
        self.setFixedHeight(54 if self._detail or offer.colour else 42)

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def paint(self, painter: QPainter, box: QRectF) -> None:
        offer, middle = self.offer, box.center().y()
        brush.draw_box(painter, box, theme.RAISED, theme.BLOOD if offer.danger else theme.RULE)
        if offer.colour:
            brush.draw_shield(painter, QRectF(10, middle - 20, 36, 40), offer.colour, offer.icon)
        elif offer.icon:
            draw_icon(painter, offer.icon, QRectF(14, middle - 14, 28, 28), theme.GOLD)
        if self._key:
            cap = QRectF(box.right() - 30, 7 if self._detail else middle - 10, 22, 20)
            brush.draw_keycap(painter, cap, self._key, theme.MUTED)
        left = 56 if offer.icon else 14
        line = QRectF(left, 6 if self._detail else middle - 12, box.width() - left - 36, 23)
        brush.draw_line_or_two(painter, line, offer.label, theme.bold(17), smallest=14)
        down = 24 if brush.needs_two_lines(offer.label, theme.bold(17), line.width(), 14) else 20
        line.adjust(0, down, 26, down)
        brush.draw_text(painter, line, self._detail, theme.body(14), theme.MUTED, smallest=12)


def list_offers(sheet: PageSheet[Any], offers: Sequence[Offer], into: QLayout) -> list[OfferRow]:
    """Each on a number key. Taking one closes the sheet first."""
    clear(into)
    rows = [OfferRow(offer, str(n) * (n < 10)) for n, offer in enumerate(offers, 1)]
    for each in rows:
        each.clicked.connect(lambda *_, offer=each.offer: sheet.take(offer))
        into.addWidget(each)
    sheet.numbered = rows
    return rows


@opens(Menu)
class MenuSheet(PageSheet[Menu]):
    def __init__(self, desk: Desk, address: Address[Menu], page: Menu) -> None:
        super().__init__(desk, address, page, width=560)
        self._list = column(gap=6)
        self.body.addLayout(self._list)
        self.show_page()

    def show_page(self) -> None:
        rows = list_offers(self, self.page.offers, self._list)
        safe = (each for each in rows[:1] if each.isEnabled() and not each.offer.danger)
        self.first_focus = next(safe, None)


@opens(Search)
class SearchSheet(PageSheet[Search]):
    """It stays open under whatever is chosen from it. Enter takes the first find."""

    def __init__(self, desk: Desk, address: Address[Search], page: Search) -> None:
        super().__init__(desk, address, page, width=560)
        self.search = self.first_focus = text_box(page.words, "Search")
        self._list, self._summary = column(gap=4), Label("", theme.body(14), theme.MUTED)
        found = holding(column(self._list, self._summary, None, gap=4))
        found.setMinimumHeight(350)
        add(self.body, self.search, found)
        self.add_offers(page.offers, green=True)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self.desk.take(next(iter(self.page.found), None)))
        self.show_page()

    def _search(self, words: str) -> None:
        self.address = self.address.given(words=words)
        self.refresh()

    def show_page(self) -> None:
        clear(self._list)
        for offer in self.page.found:
            self._list.addWidget(line := OfferRow(offer))
            line.clicked.connect(lambda *_, offer=offer: self.desk.take(offer))
        self._summary.setText(self.page.summary)


@opens(Note)
class NotePageSheet(PageSheet[Note]):
    def __init__(self, desk: Desk, address: Address[Note], page: Note) -> None:
        asks = any(isinstance(offer.to, Call) for offer in page.offers)
        super().__init__(desk, address, page, width=560, cancel="Not now" if asks else "Close")
        self.words = Label(page.text, theme.body(17), wrap=True)
        self.body.addWidget(self.words)
        self.add_offers(page.offers, green=True)

    def show_page(self) -> None:
        self.words.setText(self.page.text)


class Tabs(QWidget):
    """Pages of one height, with their names down the left."""

    def __init__(self) -> None:
        super().__init__()
        self._names, self._pages = column(gap=4), QStackedWidget()
        self._pages.setFixedHeight(420)
        self.setLayout(row(column(self._names, None), (self._pages, 1), gap=22))

    def add_page(self, title: str, content: QWidget | Callable[[], QWidget]) -> None:
        """A function builds its page when that is first turned to."""
        inside = column(None, margin=(0, 0, 8, 0))
        page = scrolling(inside)

        def turn() -> None:
            if inside.count() == 1 and not isinstance(content, QWidget):
                inside.insertWidget(0, content())
            self._pages.setCurrentWidget(page)

        tab = Button(title, turn, Emphasis.QUIET)
        tab.setCheckable(True)
        tab.setAutoExclusive(True)
        tab.setChecked(self._pages.addWidget(page) == 0)
        tab.setMinimumWidth(150)
        self._names.addWidget(tab)
        if isinstance(content, QWidget):
            inside.insertWidget(0, content)
        elif tab.isChecked():
            turn()

    def add_form(self, form: Form) -> list[Fields]:
        """The list grows as tabs are turned to. The other tabs' fields keep their values."""
        parts: list[Fields] = []

        def built(section: str) -> Fields:
            parts.append(Fields([f for f in form.fields if f.section == section], headed=False))
            return parts[-1]

        for section in dict.fromkeys(field.section for field in form.fields):
            self.add_page(section, partial(built, section))
        return parts


def entered_in(parts: Sequence[Fields]) -> dict[str, Entered]:
    return {name: value for part in parts for name, value in part.entered().items()}


@opens(Form)
class FormSheet(PageSheet[Form]):
    """It keeps the fields that it opened with, whatever happens elsewhere while one types."""

    def __init__(self, desk: Desk, address: Address[Form], page: Form) -> None:
        super().__init__(desk, address, page, width=820 if page.tabs else 560, cancel="Cancel")
        self._form = page
        if page.tabs:
            tabs = Tabs()
            self.parts = tabs.add_form(page)
            self.body.addWidget(tabs)
        else:
            self.parts = [Fields(page.fields)]
            self.body.addWidget(self.parts[0])
        self.first_focus = next(iter(self.parts[0].editors.values()), None)
        self.add_offers(page.offers, green=False)
        self.add_button(page.submit, self._send, Emphasis.DANGER if page.danger else Emphasis.GREEN)

    def _send(self) -> None:
        self.submit(self._form.filled(entered_in(self.parts)))
