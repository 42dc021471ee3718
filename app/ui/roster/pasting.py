"""Typing or pasting a warband's warriors."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.engine.errors import Refusal
from app.engine.state import State
from app.engine.warbands.mustering import Recruits, enlist
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label, set_ink
from app.ui.kit.layouts import column
from app.ui.kit.sheets import Sheet

if TYPE_CHECKING:
    from app.engine.exchange.rosters.typed import Typed

_EXAMPLE = """Ulrika Voss, Captain (leader) 4 4 4 3 3 1 4 1 8
Dieter Krahe, Champion
3x Swordsmen
Marksmen x2 (Nessa, Jory)"""
_ADVICE = "One hero or group to a line. A count makes a group; gear and a profile are optional."


class NamesBox(QWidget):
    """A box for the list, which says as one types how it reads. `text` is what it holds."""

    def __init__(self, height: int = 170, state: State | None = None, warband: str = "") -> None:
        """Without a warband, it is for one that is yet to be founded."""
        super().__init__()
        self._state, self._warband = state or State(), warband
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setPlaceholderText(_EXAMPLE)
        self.editor.setAccessibleName("Warriors")
        # The editor gives way to a long reading.
        self.editor.setMinimumHeight(48)
        self.setFixedHeight(height + 42)
        self.reading = Label(_ADVICE, theme.body(14), theme.MUTED, wrap=True)
        self.setLayout(column((self.editor, 1), self.reading, gap=4))
        self.setFocusProxy(self.editor)
        self.editor.textChanged.connect(self._read)
        # Loading the game's words now spares the first keystroke.
        QTimer.singleShot(50, self, lambda: self._typed("Ulf, Captain\nBo"))

    @property
    def text(self) -> str:
        return self.editor.toPlainText()

    def recruits(self) -> Recruits:
        """Raises a `Refusal` that names the line."""
        return self._typed(self.text).recruits

    def _typed(self, text: str) -> "Typed":
        # The readers stay off the path to a battle's first paint.
        from app.engine.exchange.rosters.typed import read_typed

        return read_typed(self._state, text, self._warband)

    def _read(self) -> None:
        try:
            typed = self._typed(self.text)
        except Refusal as refusal:
            words, ink = refusal.reason, theme.BLOOD_ON_DARK
        else:
            words = " ".join([typed.summary or _ADVICE, *typed.doubts])
            ink = (
                theme.WARNING if typed.doubts else theme.WYRDSTONE if typed.summary else theme.MUTED
            )
        self.reading.setText(words)
        set_ink(self.reading, ink)


class PasteSheet(Sheet):
    def __init__(self, desk: Desk, warband: str, *, free: bool = True) -> None:
        super().__init__(f"Warriors for {desk.state.get(Warband, warband).name}", width=600)
        self._desk, self._warband, self._free = desk, warband, free
        self.names = NamesBox(260, desk.state, warband)
        self.body.addWidget(self.names)
        self.first_focus = self.names
        self.add_button("Add warriors", self._add, Look.GREEN)

    def _add(self) -> None:
        if not self.names.text.strip():
            self.complain("Type or paste at least one warrior.")
            return
        try:
            recruits = self.names.recruits()
        except Refusal as refusal:
            self.complain(refusal.reason)
            return
        self._desk.act(enlist, self._warband, recruits, self._free, then=lambda _: self.dismiss())


def paste_warriors(desk: Desk, warband: str) -> None:
    desk.show_sheet(PasteSheet(desk, warband))
