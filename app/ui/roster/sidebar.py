"""The campaign's warbands, and the chosen one's recent accounts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.offers import Badge
from app.engine.service.roster.ledger import Account, ledger_page
from app.engine.service.roster.screen import RosterPage
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import Heading, Line, tip
from app.ui.kit.layouts import clear, column, scrolling

_LINE = 22


class WarbandTab(Pressable):
    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("", run)
        self._shown = ("", "", "", "", False, False)
        self.setMinimumHeight(39)
        self.setMaximumHeight(56)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def show_warband(self, band: Badge, line: str, *, chosen: bool, done: bool) -> None:
        """`done` says that it has been through its post-battle steps."""
        shown = (band.name, band.colour, band.emblem, line, chosen, done)
        if shown != self._shown:
            self._shown = shown
            self.set_caption(band.name)
            self.setAccessibleDescription(f"{line} {'Done' * done}".strip())
            self.setToolTip(tip(band.name))
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        name, colour, emblem, line, chosen, done = self._shown
        if chosen:
            brush.draw_box(painter, box, theme.tint(colour, 0.3), QColor(colour).lighter(150))
        middle = box.center().y()
        brush.draw_shield(painter, QRectF(4, middle - 16, 28, 32), colour, emblem)
        words = QRectF(36, middle - 20, box.width() - 38, 22)
        font = theme.names(18)
        pitch = 14 if box.height() > 50 else 11
        if brush.needs_two_lines(name, font, words.width(), pitch):
            words.translate(0, 13 - pitch)
            brush.draw_line_or_two(painter, words, name, font, smallest=pitch + 1, pitch=pitch)
            words.translate(0, max(1, 2 * pitch - 23))
            middle += max(3, pitch - 10)
        else:
            brush.draw_text(painter, words, name, font, smallest=12)
        words.translate(0, 19)
        brush.draw_text(painter, words, line, theme.body(14), theme.TEXT if chosen else theme.MUTED)
        if done:
            words.setLeft(words.right() - 47 if line else words.left() + 1)
            brush.draw_tick(painter, QRectF(words.left(), middle + 6, 10, 9))
            words.adjust(14, 0, 4, 0)
            brush.draw_text(painter, words, "Done", theme.bold(14), theme.WYRDSTONE)


class _NewWarband(Pressable):
    def sizeHint(self) -> QSize:
        return QSize(120, 34)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setPen(QPen(QColor(theme.FAINT), 1, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme.CORNER, theme.CORNER)
        brush.draw_text(painter, box, f"+  {self.caption}", theme.bold(), theme.MUTED, brush.CENTRE)


class _Accounts(Pressable):
    """The ledger's last lines, which add up to the treasury."""

    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("Open the ledger", run)
        self._lines: tuple[Account, ...] = ()

    def show_lines(self, lines: tuple[Account, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            told = (f"{line.reason}: {line.figure}" for line in lines)
            self.setToolTip(tip("\n".join([*told, "Click for the whole ledger."])))
            self.setFixedHeight(len(lines) * _LINE + 10)
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for place, account in enumerate(self._lines):
            last = place == len(self._lines) - 1
            line = QRectF(4, place * _LINE + 8 * last, box.width() - 8, _LINE)
            figure = account.figure
            ink = theme.GOLD if last else theme.WYRDSTONE if account.gain else theme.TEXT
            font = theme.bold(17 if last else 14)
            brush.draw_text(painter, line, figure, font, ink, brush.RIGHT)
            if last:
                painter.fillRect(QRectF(4, line.y() - 4, line.width(), 1), QColor(theme.RULE))
            line.setRight(line.right() - brush.text_width(figure, font) - 8)
            font, ink = (theme.bold(), theme.TEXT) if last else (theme.body(14), theme.MUTED)
            brush.draw_text(painter, line, account.reason, font, ink)


class Sidebar(QWidget):
    """Only the warbands scroll, so that what stands below them is never cut off."""

    def __init__(self, desk: Desk, *footer: QWidget) -> None:
        super().__init__()
        self._desk, self._page = desk, RosterPage()
        self.tabs: dict[str, WarbandTab] = {}
        self._list = column(gap=3)
        self._new = _NewWarband("New warband", lambda: desk.take(self._page.new))
        self._accounts = _Accounts(self._open_ledger)
        self._accounts_heading, self._battle_heading = Heading(""), Heading("Last battle")
        self.battle = Line("", theme.names(18))
        self.foes = Line("", theme.body(14), theme.MUTED)
        self._area = scrolling(column((self._list, 1000), 2, self._new, None, gap=3))
        self.setLayout(
            column(
                *(Heading("Warbands"), (self._area, 1), self._accounts_heading, self._accounts),
                *(self._battle_heading, self.battle, self.foes, 3),
                column(*footer, gap=6),
                gap=3,
                margin=(8, 10, 8, 10),
            )
        )

    def _open_ledger(self) -> None:
        if self._page.roster:
            self._desk.open(ledger_page(self._page.roster.warband))

    def show_page(self, page: RosterPage) -> None:
        before, self._page = self._page, page
        if page.tabs != before.tabs:
            self._show_tabs(turned=page.title != before.title)
        self._new.setVisible(page.new is not None)
        self._accounts_heading.set_text(page.accounts_title, "")
        for part in (self._accounts_heading, self._accounts):
            part.setVisible(bool(page.accounts))
        self._accounts.show_lines(page.accounts)
        self._battle_heading.setVisible(page.last_battle is not None)
        for line, words in zip((self.battle, self.foes), page.last_battle or ("", ""), strict=True):
            line.setVisible(bool(words))
            line.setText(words)
            line.setToolTip(tip(words))

    def _show_tabs(self, *, turned: bool) -> None:
        tabs = self._page.tabs
        if list(self.tabs) != [tab.badge.id for tab in tabs]:
            clear(self._list)
            self.tabs = {t.badge.id: WarbandTab(partial(self._desk.take, t.offer)) for t in tabs}
            for button in self.tabs.values():
                self._list.addWidget(button, 1)
        for tab, button in zip(tabs, self.tabs.values(), strict=True):
            button.show_warband(tab.badge, tab.line, chosen=tab.chosen, done=tab.done)
            if tab.chosen and turned and button.isVisible():
                self._area.ensureWidgetVisible(button, 0, 4)
