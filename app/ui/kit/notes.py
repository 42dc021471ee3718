"""A sheet that only has something to say, and perhaps something to offer."""

from app.ui import theme
from app.ui.kit.buttons import Emphasis
from app.ui.kit.labels import Label
from app.ui.kit.sheets import Sheet
from app.ui.kit.toast import NoteButton


class NoteSheet(Sheet):
    """The last offer is the green button. Taking any offer closes the sheet first."""

    def __init__(self, title: str, text: str, *offers: NoteButton, cancel: str = "Close") -> None:
        super().__init__(title, width=560, cancel=cancel)
        self.words = Label(text, theme.body(17), wrap=True)
        self.body.addWidget(self.words)
        for offer in offers:
            caption, run = offer
            emphasis = Emphasis.GREEN if offer is offers[-1] else Emphasis.PLAIN
            self.add_button(caption, self.dismiss, emphasis).clicked.connect(lambda *_, r=run: r())
