"""The search over the rules, and a rule on its parchment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from app.engine.service.offers import Address
from app.engine.service.pages import Look
from app.engine.service.reference.pages import ReferencePage, RulePage, reference_page
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon, icon
from app.ui.kit import brushwork as brush
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row, scrolling
from app.ui.kit.panels import Medallion, Parchment
from app.ui.kit.sheets import Sheet
from app.ui.sheets import PageSheet


class RuleCard(Parchment):
    def __init__(self) -> None:
        self._icon = Medallion(theme.CARD_MUTED, "scroll-unfurled", 54)
        self._name = Label("", theme.names(29), theme.CARD_TEXT, wrap=True)
        self._kind = Label("", theme.bold(15), theme.CARD_MUTED, wrap=True)
        self._text = Label("", theme.body(17), theme.CARD_TEXT, wrap=True)
        self._support = Label("", theme.bold(15), theme.WYRDSTONE_ON_CARD, wrap=True)
        head = row(self._icon, (column(self._name, self._kind, gap=0), 1), gap=12)
        super().__init__(column(head, self._text, self._support, None, gap=10, margin=18))

    def show_rule(self, rule: RulePage) -> None:
        self._icon.show_as(theme.CARD_MUTED, rule.icon)
        self._name.setText(rule.title)
        self._kind.setText(rule.note)
        self._text.setText("\n".join(rule.lines))
        self._support.setText(rule.support)


@opens(RulePage)
class RuleSheet(PageSheet[RulePage]):
    def __init__(self, desk: Desk, address: Address[RulePage], page: RulePage) -> None:
        super().__init__(desk, address, page, width=640)
        self.title.hide()
        self.note.hide()
        card = RuleCard()
        card.show_rule(page)
        self.body.addWidget(card)
        self.add_offers(page.offers, green=False)


class _Found(QStyledItemDelegate):
    def __init__(self, sheet: "ReferenceSheet") -> None:
        super().__init__(sheet)
        self._sheet = sheet

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(200, 48)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        offer, box = self._sheet.page.found[index.row()], QRectF(option.rect).adjusted(2, 1, -2, -1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE)
        draw_icon(painter, offer.icon, QRectF(box.x() + 8, box.y() + 10, 26, 26), theme.GOLD)
        line = QRectF(box.x() + 44, box.y() + 3, box.width() - 50, 22)
        brush.draw_text(painter, line, offer.label, theme.bold(17), smallest=14)
        brush.draw_text(painter, line.translated(0, 19), offer.detail, theme.body(14), theme.MUTED)


class ReferenceSheet(Sheet):
    """It needs no campaign, so it takes only a way to look."""

    def __init__(self, look: Callable[[], Look], words: str = "") -> None:
        super().__init__("Rules", width=1040, cancel="Close")
        self._look = look
        self.search = self.first_focus = text_box(words, "Search the rules")
        glass = icon("magnifying-glass", theme.MUTED)
        self.search.addAction(glass, QLineEdit.ActionPosition.LeadingPosition)
        self._summary = Label("", theme.body(14), theme.MUTED)
        self.list, self._card = QListWidget(), RuleCard()
        self.list.setAccessibleName("Rules found")
        self.list.setItemDelegate(_Found(self))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFixedSize(360, 390)
        found = column(self.search, self.list, self._summary, gap=6)
        self.body.addLayout(row(found, (scrolling(column(self._card)), 1), gap=14))
        self.search.textChanged.connect(self._find)
        self.list.currentRowChanged.connect(self._show_rule)
        for key, step in (("Up", -1), ("Down", 1)):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._move, step))
        self._find(words)

    def _find(self, words: str) -> None:
        self.list.clear()
        self.page = self._look().page(reference_page(words))
        self.list.addItems([offer.label for offer in self.page.found])
        self.list.setCurrentRow(0)
        self._summary.setText(self.page.summary)
        self._card.setVisible(bool(self.page.found))

    def _show_rule(self, place: int) -> None:
        if place >= 0 and isinstance(address := self.page.found[place].to, Address):
            self._card.show_rule(self._look().page(address))

    def _move(self, step: int) -> None:
        self.list.setCurrentRow(min(max(0, self.list.currentRow() + step), self.list.count() - 1))


@opens(ReferencePage)
def _search(desk: Desk, _: Address[ReferencePage], page: ReferencePage) -> Sheet:
    return ReferenceSheet(desk.look, page.words)
