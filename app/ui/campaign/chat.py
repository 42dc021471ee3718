"""A sheet for orders pasted from a chat, which says what it understood before anything is given."""

from collections.abc import Iterable

from PySide6.QtWidgets import QPlainTextEdit

from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import Chat, Paste
from app.engine.wording import counted
from app.ui import theme
from app.ui.campaign.acting import ActingSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label
from app.ui.kit.layouts import add

_MOST_SKIPPED = 8


class ChatSheet(ActingSheet):
    def __init__(self, desk: Desk, chat: Chat, examples: Iterable[tuple[str, str]]) -> None:
        """Each example is a warband and an order, to show in the empty box."""
        note = "One order a line, after the name of the warband or of its player."
        super().__init__(desk, "Orders from a chat", note, width=600)
        self._chat = chat
        example = "\n".join(f"{name_of(desk.state, each)}: {order}" for each, order in examples)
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
        state = self.desk.state
        paste = self._paste = self._chat.read(state, self.text.toPlainText())
        lines = [order.in_words(state) for order in paste.orders]
        skipped = list(paste.skipped[:_MOST_SKIPPED])
        if more := len(paste.skipped) - len(skipped):
            skipped.append(f"{counted(more, 'more line')} gave no order.")
        for label, said in ((self.understood, lines), (self.skipped, skipped)):
            label.setText("\n".join(said))
            label.setVisible(bool(said))
        self._go.setEnabled(bool(lines))

    def _apply(self) -> None:
        self.act(lambda play: self._chat.give_all(play, self._paste.orders))
