"""The campaign's warbands, and the chosen one's recent accounts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from app.engine.battle.handover import BattleResult
from app.engine.content.library import RuleCopy
from app.engine.play import Calendar
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import rating
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import clear, column, scrolling

_RECENT = 5
_LINE = 22


class WarbandTab(Pressable):
    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("", run)
        self.basis: object = None
        """What it was last drawn from."""
        self._shown: tuple[str, str, str, bool] = ("", "", "", False)

    def show_warband(self, band: Warband, line: str, chosen: bool, height: int) -> None:
        self.setFixedHeight(height)
        if (
            shown := (band.colour, band.emblem, line, chosen)
        ) != self._shown or band.name != self.caption:
            self._shown = shown
            self.set_caption(band.name)
            self.setToolTip(tip(band.name))
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        colour, emblem, line, chosen = self._shown
        if chosen:
            brush.draw_box(painter, box, theme.tint(colour, 0.3), QColor(colour).lighter(150))
        middle = box.center().y()
        brush.draw_shield(painter, QRectF(6, middle - 19, 34, 38), colour, emblem)
        name = QRectF(47, middle - 20, box.width() - 51, 22)
        brush.draw_text(painter, name, self.caption, theme.names(18), smallest=14)
        ink = theme.TEXT if chosen else theme.MUTED
        brush.draw_text(painter, name.translated(0, 19), line, theme.body(14), ink)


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
        self.setToolTip(tip("Open the ledger"))
        self._lines: list[tuple[str, int, bool]] = []

    def show_ledger(self, state: State, warband: str) -> None:
        turn, total = state.one(Calendar).turn, gold(state, warband)
        entries = [e for e in state.where(LedgerEntry, warband=warband, turn=turn) if e.gold]
        recent = [(entry.reason, entry.gold, True) for entry in entries[-_RECENT:]]
        before = "Earlier" if len(entries) > _RECENT else "Carried over"
        carried = total - sum(amount for _, amount, _ in recent)
        lines = [(before, carried, False), *recent, ("Treasury", total, False)]
        if lines != self._lines:
            self._lines = lines
            self.setFixedHeight(len(lines) * _LINE + 10)
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        for place, (reason, amount, signed) in enumerate(self._lines):
            last = place == len(self._lines) - 1
            line = QRectF(4, place * _LINE + 8 * last, box.width() - 8, _LINE)
            figure = f"{amount:+}" if signed else f"{amount} gc" if last else str(amount)
            ink = theme.GOLD if last else theme.WYRDSTONE if signed and amount > 0 else theme.TEXT
            font = theme.bold(17 if last else 14)
            brush.draw_text(painter, line, figure.replace("-", "−"), font, ink, brush.RIGHT)
            if last:
                painter.fillRect(QRectF(4, line.y() - 4, line.width(), 1), QColor(theme.RULE))
            line.setRight(line.right() - brush.text_width(figure, font) - 8)
            font, ink = (theme.bold(), theme.TEXT) if last else (theme.body(14), theme.MUTED)
            brush.draw_text(painter, line, reason, font, ink)


class Sidebar(QWidget):
    def __init__(self, desk: Desk, new_warband: Callable[[], object], *footer: QWidget) -> None:
        super().__init__()
        self._desk, self._warband = desk, ""
        self.tabs: dict[str, WarbandTab] = {}
        self._list = column(gap=3)
        self._accounts = _Accounts(self._open_ledger)
        self._battle_heading = Heading("Last battle")
        self._battle = Label("", theme.names(18), wrap=True)
        self._battle_line = Label("", theme.body(14), theme.MUTED, wrap=True)
        inside = column(
            *(Heading("Warbands"), self._list, 2, _NewWarband("New warband", new_warband), 10),
            *(Heading("This turn"), self._accounts, 8),
            *(self._battle_heading, self._battle, self._battle_line, None),
            gap=3,
        )
        self._area = scrolling(inside)
        self.setLayout(column((self._area, 1), *footer, gap=6, margin=(8, 10, 8, 10)))

    def show_warband(self, warband: str) -> None:
        state, self._warband = self._desk.state, warband
        bands = state.all(Warband)
        if list(self.tabs) != [band.id for band in bands]:
            clear(self._list)
            self.tabs = {b.id: WarbandTab(partial(self._desk.go, "roster", b.id)) for b in bands}
            for tab in self.tabs.values():
                self._list.addWidget(tab)
        for band in bands:
            height = 56 if len(bands) < 5 else 44
            warriors = state.where(Warrior, warband=band.id)
            basis = (band, warriors, state.all(RuleCopy), band.id == warband, height)
            if basis != (tab := self.tabs[band.id]).basis:
                line = f"Rating {rating(state, band.id)}{' · NPC' * band.npc}"
                tab.basis = basis
                tab.show_warband(band, line, band.id == warband, height)
        self._accounts.show_ledger(state, warband)
        self._show_last_battle(state, warband)

    def _show_last_battle(self, state: State, warband: str) -> None:
        results = (r for r in reversed(state.all(BattleResult)) if warband in r.setup.sides)
        last = next(results, None)
        for part in (self._battle_heading, self._battle, self._battle_line):
            part.setVisible(last is not None)
        if last:
            outcome = "Won" if warband in last.winners else "Lost" if last.winners else "Drawn"
            foes = (state.get(Warband, side).name for side in last.setup.sides if side != warband)
            self._battle.setText(f"{outcome}: {last.setup.place or last.setup.title}")
            self._battle_line.setText(f"Against {', '.join(foes)}.")

    def _open_ledger(self) -> None:
        from app.ui.roster.ledger_sheet import LedgerSheet

        self._desk.show_sheet(LedgerSheet(self._desk, self._warband))
