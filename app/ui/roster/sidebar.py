"""The campaign's warbands, and the chosen one's recent accounts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.records import Aftermath
from app.engine.campaigns.modes import mode_of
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
from app.ui.roster.warband_tab import WarbandTab

_RECENT = 5
_LINE = 22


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
        self._lines: list[tuple[str, int, bool]] = []

    def show_ledger(self, state: State, warband: str) -> None:
        turn, total = state.one(Calendar).turn, gold(state, warband)
        entries = [e for e in state.where(LedgerEntry, warband=warband, turn=turn) if e.gold]
        recent = [(entry.reason, entry.gold, True) for entry in entries[-_RECENT:]]
        before = "Earlier" if len(entries) > _RECENT else "Carried over"
        carried = total - sum(amount for _, amount, _ in recent)
        lines = [*[(before, carried, False)] * bool(carried), *recent, ("Treasury", total, False)]
        if lines != self._lines:
            self._lines = lines
            told = (f"{reason}: {amount}" for reason, amount, _ in lines)
            self.setToolTip(tip("\n".join([*told, "Click for the whole ledger."])))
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
    def __init__(
        self,
        desk: Desk,
        new_warband: Callable[[], object],
        open_ledger: Callable[[], object],
        *footer: QWidget,
    ) -> None:
        super().__init__()
        self._desk = desk
        self.tabs: dict[str, WarbandTab] = {}
        self._list = column(gap=3)
        self._accounts = _Accounts(open_ledger)
        self._accounts_heading = Heading(f"This {mode_of(desk.state).turn.lower()}")
        self._ratings: dict[str, tuple[object, int]] = {}
        self._battle_heading = Heading("Last battle")
        self._battle = Label("", theme.names(18), wrap=True)
        self._battle_line = Label("", theme.body(14), theme.MUTED, wrap=True)
        inside = column(
            *(Heading("Warbands"), self._list, 2, _NewWarband("New warband", new_warband), 10),
            *(self._accounts_heading, self._accounts, 8),
            *(self._battle_heading, self._battle, self._battle_line, None),
            gap=3,
        )
        self._area = scrolling(inside)
        self.setLayout(column((self._area, 1), *footer, gap=6, margin=(8, 10, 8, 10)))

    def show_warband(self, warband: str, *, accounts: bool) -> None:
        state = self._desk.state
        bands = state.all(Warband)
        if list(self.tabs) != [band.id for band in bands]:
            clear(self._list)
            self.tabs = {b.id: WarbandTab(partial(self._desk.go, "roster", b.id)) for b in bands}
            for tab in self.tabs.values():
                self._list.addWidget(tab)
        turn = state.one(Calendar).turn
        for band in bands:
            tab, line = (
                self.tabs[band.id],
                f"Rating {self._rating(state, band)}{' · NPC' * band.npc}",
            )
            steps = state.where(Aftermath, warband=band.id, turn=turn)
            done = bool(steps) and not band.npc and not any(each.jobs for each in steps)
            tab.setFixedHeight(56 if len(bands) < 5 else 44)
            tab.show_warband(band, line, chosen=band.id == warband, done=done)
        for part in (self._accounts_heading, self._accounts):
            part.setVisible(accounts)
        if accounts:
            self._accounts.show_ledger(state, warband)
        self._show_last_battle(state, warband)

    def _rating(self, state: State, band: Warband) -> int:
        basis = (band, state.where(Warrior, warband=band.id), state.all(RuleCopy))
        if self._ratings.get(band.id, (None, 0))[0] != basis:
            self._ratings[band.id] = basis, rating(state, band.id)
        return self._ratings[band.id][1]

    def _show_last_battle(self, state: State, warband: str) -> None:
        public = mode_of(state).battles_known(state, None)
        results = (r for r in reversed(public) if warband in r.setup.sides)
        last = next(results, None)
        for part in (self._battle_heading, self._battle, self._battle_line):
            part.setVisible(last is not None)
        if last:
            outcome = "Won" if warband in last.winners else "Lost" if last.winners else "Drawn"
            foes = (state.get(Warband, side).name for side in last.setup.sides if side != warband)
            self._battle.setText(f"{outcome}: {last.setup.place}" if last.setup.place else outcome)
            self._battle_line.setText(f"Against {', '.join(foes)}.")
