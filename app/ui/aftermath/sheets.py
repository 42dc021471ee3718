"""The sheets of the post-battle screen, such as that on which a hero picks what to look for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.service.aftermath.searching import Rarity, SearchPage
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.aftermath.short_form import ResultSheet
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, clear, column, scrolling
from app.ui.sheets import PageSheet

__all__ = ["RareItemSheet", "ResultSheet"]


class _RarityButton(Pressable):
    def __init__(self, rarity: Rarity, run: Callable[[], object]) -> None:
        super().__init__(rarity.offer.label, run)
        self._rarity, about = rarity, rarity.offer.detail
        self.setAccessibleDescription(f"{about} {rarity.price}, found {rarity.odds} of the time")
        self.setToolTip(tip(about))
        self.setFixedHeight(48)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        rarity = self._rarity
        brush.draw_box(painter, box, theme.RAISED, theme.RULE)
        words = QRectF(12, 4, box.width() - 210, 22)
        brush.draw_text(painter, words, self.caption, theme.bold(17), smallest=13)
        words.translate(0, 19)
        brush.draw_text(painter, words, rarity.offer.detail, theme.body(14), theme.MUTED)
        ink = theme.BLOOD_ON_DARK if rarity.dear else theme.GOLD
        price = QRectF(box.right() - 194, 0, 120, box.height())
        brush.draw_text(painter, price, rarity.price, theme.bold(16), ink, brush.RIGHT, smallest=13)
        odds = box.adjusted(0, 0, -12, 0)
        brush.draw_text(painter, odds, rarity.odds, theme.figures(19), theme.TEXT, brush.RIGHT)


@opens(SearchPage)
class RareItemSheet(PageSheet[SearchPage]):
    def __init__(self, desk: Desk, address: Address[SearchPage], page: SearchPage) -> None:
        super().__init__(desk, address, page, width=720, cancel="Cancel")
        words = self.first_focus = text_box(page.words, "Search rare items and special characters")
        words.textChanged.connect(self._narrow)
        words.returnPressed.connect(self._take_only)
        self._list = column(gap=4)
        found = scrolling(self._list)
        found.setFixedHeight(390)
        add(self.body, words, found)
        self.show_page()

    def show_page(self) -> None:
        clear(self._list)
        page = self.page
        for title, own in (("Rare items", page.items), ("Special characters", page.characters)):
            buttons = [_RarityButton(each, partial(self.take, each.offer)) for each in own]
            add(self._list, *([Heading(title)] if own else []), *buttons)
        if not (page.items or page.characters):
            self._list.addWidget(Label("Nothing rare has that name.", colour=theme.MUTED))
        self._list.addStretch(1)

    def _narrow(self, words: str) -> None:
        self.address = self.address.given(words=words)
        self.refresh()

    def _take_only(self) -> None:
        if len(shown := (*self.page.items, *self.page.characters)) == 1:
            self.take(shown[0].offer)
