"""Choosing a warband list: a search, how each plays, and where its figures come from."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QObject, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from app.engine.service.offers import Address, Offer
from app.engine.service.pages import Look
from app.engine.service.roster.lists import (
    NO_LIST,
    ListPage,
    ListRow,
    ListSection,
    ListsPage,
    lists_page,
)
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import DropDown, text_box
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import Picture
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.roster.ware_list import ModelIndex
from app.ui.sheets import PageSheet

_ID = Qt.ItemDataRole.UserRole
_EMBLEM = _ID + 1
_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _WithEmblem(QStyledItemDelegate):
    """Only the rows in view pay for drawing theirs."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        super().initStyleOption(option, index)
        if index.data(_EMBLEM):
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
            option.decorationSize = QSize(24, 24)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        super().paint(painter, option, index)
        if emblem := index.data(_EMBLEM):
            box = QRectF(option.rect.left() + 8, option.rect.center().y() - 11, 24, 24)
            draw_icon(painter, emblem, box, theme.GOLD)


class ListFacts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=4)
        self.setLayout(self._lines)

    def show_list(
        self, page: ListPage | None, topics: Sequence[ListSection] = tuple(ListSection)
    ) -> None:
        clear(self._lines)
        if page is None:
            return
        add(self._lines, Label(page.note, theme.bold(14), theme.MUTED, wrap=True))
        if page.plays:
            add(self._lines, Label(page.plays, theme.body(16), wrap=True))
        for topic, text in page.facts:
            if topic in topics:
                names = topic in (ListSection.HEROES, ListSection.HENCHMEN)
                ink = theme.WARNING if topic is ListSection.DISPUTES else theme.MUTED
                font, ink = (theme.names(16), theme.TEXT) if names else (theme.body(14), ink)
                add(self._lines, Heading(topic), Label(text, font, ink, wrap=True))


class ListPicker(Sheet):
    """`ways` gives the buttons for the list that is shown. It needs no open campaign."""

    def __init__(
        self,
        look: Look,
        address: Address[ListsPage],
        current: str,
        ways: Callable[[ListPage], Sequence[tuple[Offer, Callable[[], object]]]],
    ) -> None:
        page = look.page(address)
        super().__init__(page.title, width=900)
        self._look, self._ways = look, ways
        self._rows: dict[str, Offer] = {}
        self._ways_shown: list[Button] = []
        self.search = self.first_focus = text_box(hint="Search by name, people or style of play")
        self.names = QListWidget()
        self.names.setAccessibleName("Warband lists")
        self.names.setItemDelegate(_WithEmblem(self.names))
        self.names.setFont(theme.names(18))
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._emblem, self._name = (
            Picture(theme.GOLD, "", 48),
            Label("", theme.names(28), wrap=True),
        )
        self.facts = ListFacts()
        left = holding(column(self.search, (self.names, 1), gap=6))
        left.setFixedSize(330, 440)
        about = column(row(self._emblem, (self._name, 1), gap=12), self.facts, None)
        self.body.addLayout(row(left, (scrolling(about), 1), gap=18))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(
            lambda words: self._list(look.page(address.given(words=words)))
        )
        self.names.currentItemChanged.connect(lambda: self._describe())
        self.names.itemDoubleClicked.connect(lambda: self._ways_shown[0].click())
        self._list(page, current)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows walk the lists while the search keeps the keyboard."""
        walks = isinstance(event, QKeyEvent) and event.key() in _STEPS
        return walks and QApplication.sendEvent(self.names, event)

    def _list(self, page: ListsPage, current: str = "") -> None:
        self._rows = {each.id: each.offer for each in page.rows}
        self.complain(page.note)
        self.names.blockSignals(True)
        self.names.clear()
        for grade, those in groupby(page.rows, lambda each: each.grade):
            heading = QListWidgetItem(grade, self.names)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.capitals())
            heading.setForeground(QColor(theme.GOLD))
            for each in those:
                item = QListWidgetItem(each.name, self.names)
                item.setData(_EMBLEM, each.offer.icon)
                item.setData(_ID, each.id)
                item.setToolTip(tip(each.plays))
                if each.id == current or self.names.currentItem() is None:
                    self.names.setCurrentItem(item)
        self.names.blockSignals(False)
        self._describe()

    def _describe(self) -> None:
        item = self.names.currentItem()
        to = self._rows[item.data(_ID)].to if item else None
        page: ListPage | None = self._look.page(to) if isinstance(to, Address) else None
        self._name.setText(page.title if page else "")
        self._emblem.setVisible(page is not None)
        self._emblem.show_as(theme.GOLD, page.emblem if page else "")
        self.facts.show_list(page)
        for button in self._ways_shown:
            button.hide()
            button.deleteLater()
        self._green, self._ways_shown = None, []
        for place, (offer, run) in reversed(list(enumerate(self._ways(page) if page else ()))):
            button = self.add_button(offer.label, run, Emphasis.PLAIN if place else Emphasis.GREEN)
            button.setToolTip(tip(offer.detail))
            self._ways_shown.insert(0, button)


@opens(ListsPage)
def pick_a_list(desk: Desk, address: Address[ListsPage], _: ListsPage) -> Sheet:
    def take(offer: Offer) -> Callable[[], object]:
        def run() -> None:
            picker.dismiss()
            desk.take(offer)

        return run

    picker = ListPicker(desk.look(), address, "", lambda page: [(o, take(o)) for o in page.offers])
    return picker


@opens(ListPage)
class ListSheet(PageSheet[ListPage]):
    def __init__(self, desk: Desk, address: Address[ListPage], page: ListPage) -> None:
        super().__init__(desk, address, page, width=620)
        self.note.hide()
        facts = ListFacts()
        facts.show_list(page)
        self.body.addWidget(facts)
        self.add_offers(page.offers, green=True)


class ListChooser(DropDown):
    """Typing picks a list by its name, and a click opens the picker. Read `list_id`."""

    def __init__(self, look: Look, current: str = "") -> None:
        super().__init__()
        self.rows: dict[str, ListRow] = {}
        self.setAccessibleName("Warband list")
        self.offer_from(look)
        self.choose(current)

    def offer_from(self, look: Look) -> None:
        """A list that is already chosen stays, so that no choice is lost without a word."""
        self._look, chosen = look, self.list_id
        kept = [self.rows[chosen]] if chosen else []
        self.rows = {each.id: each for each in (*look.page(lists_page()).rows, *kept)}
        with QSignalBlocker(self):
            self.clear()
            self.addItem(NO_LIST, "")
            for each in self.rows.values():
                self.addItem(each.name, each.id)
            self.choose(chosen)

    @property
    def list_id(self) -> str:
        return str(self.currentData() or "")

    def choose(self, list_id: str) -> None:
        self.setCurrentIndex(max(0, self.findData(list_id)))

    def showPopup(self) -> None:
        def take(list_id: str) -> None:
            picker.dismiss()
            self.choose(list_id)

        def ways(page: ListPage) -> list[tuple[Offer, Callable[[], object]]]:
            return [(Offer("Take this list"), lambda: take(page.id))]

        picker = ListPicker(self._look, lists_page(), self.list_id, ways)
        picker.buttons.insertWidget(0, Button(NO_LIST, lambda: take(""), height=34))
        if sheets := self.window().findChild(SheetStack):
            sheets.push(picker)
