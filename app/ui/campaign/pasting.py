"""A sheet for orders pasted from a chat, which says what it understood before anything is given."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPlainTextEdit

from app.engine.campaigns.pasted_orders import Paste, PastedOrder
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label
from app.ui.kit.layouts import add
from app.ui.kit.sheets import Sheet

_MOST_SKIPPED = 8


class PasteSheet(Sheet):
    def __init__(
        self,
        desk: Desk,
        *,
        example: str,
        read: Callable[[State, str], Paste],
        in_words: Callable[[State, PastedOrder], str],
        give: Callable[[Play, Sequence[PastedOrder]], object],
    ) -> None:
        note = "One order a line, after the name of the warband or of its player."
        super().__init__("Orders from a chat", note, width=600)
        self._desk, self._read, self._in_words, self._give = desk, read, in_words, give
        self._paste = Paste()
        self.text = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
        self.text.setAccessibleName("Pasted orders")
        self.text.setFixedHeight(150)
        self.text.textChanged.connect(self._preview)
        self.understood = Label("", theme.bold(16), theme.WYRDSTONE, wrap=True)
        self.skipped = Label("", theme.body(15), theme.WARNING, wrap=True)
        add(self.body, self.text, self.understood, self.skipped)
        self._go = self.add_button("Give the orders", self._apply, Look.GREEN)
        self.first_focus = self.text
        self._preview()

    def _preview(self) -> None:
        state = self._desk.state
        paste = self._paste = self._read(state, self.text.toPlainText())
        lines = [
            f"{state.get(Warband, order.warband).name}: {self._in_words(state, order)}"
            for order in paste.orders
        ]
        skipped = list(paste.skipped[:_MOST_SKIPPED])
        if more := len(paste.skipped) - len(skipped):
            skipped.append(f"{counted(more, 'more line')} gave no order.")
        for label, said in ((self.understood, lines), (self.skipped, skipped)):
            label.setText("\n".join(said))
            label.setVisible(bool(said))
        self._go.setEnabled(bool(lines))

    def _apply(self) -> None:
        self._desk.act(self._give, self._paste.orders, then=lambda _: self.dismiss())
