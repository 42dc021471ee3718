"""Typing or pasting a warband's warriors."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.engine.service.offers import Address
from app.engine.service.outcomes import Refusal
from app.engine.service.pages import Look
from app.engine.service.roster.custom import NAMES_ADVICE, NamesForm, check_names
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Emphasis
from app.ui.kit.labels import Label, set_ink
from app.ui.kit.layouts import column
from app.ui.sheets import PageSheet

_EXAMPLE = """Ulrika Voss, Captain (leader) 4 4 4 3 3 1 4 1 8
Dieter Krahe, Champion
3x Swordsmen
Marksmen x2 (Nessa, Jory)"""


class NamesBox(QWidget):
    """A box for the list, which says as one types how it reads. `text` is what it holds."""

    def __init__(self, height: int, look: Look, warband: str = "") -> None:
        """Without a warband, it is for one that is yet to be founded."""
        super().__init__()
        self._look, self._warband = look, warband
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setPlaceholderText(_EXAMPLE)
        self.editor.setAccessibleName("Warriors")
        # The editor gives way to a long reading.
        self.editor.setMinimumHeight(48)
        self.setFixedHeight(height + 42)
        self.reading = Label(NAMES_ADVICE, theme.body(14), theme.MUTED, wrap=True)
        self.setLayout(column((self.editor, 1), self.reading, gap=4))
        self.setFocusProxy(self.editor)
        self.editor.textChanged.connect(self._read)

    @property
    def text(self) -> str:
        return self.editor.toPlainText()

    def _read(self) -> None:
        try:
            read = check_names(self._look, self.text, self._warband)
        except Refusal as refusal:
            words, ink = refusal.reason, theme.BLOOD_ON_DARK
        else:
            understood = theme.WYRDSTONE if read.recruits.warriors else theme.MUTED
            words, ink = read.words, theme.WARNING if read.doubtful else understood
        self.reading.setText(words)
        set_ink(self.reading, ink)


@opens(NamesForm)
class PasteSheet(PageSheet[NamesForm]):
    def __init__(self, desk: Desk, address: Address[NamesForm], page: NamesForm) -> None:
        super().__init__(desk, address, page, width=600, cancel="Cancel")
        self.names = self.first_focus = NamesBox(260, desk.look(), page.warband)
        self.body.addWidget(self.names)
        self.add_button(page.submit, self._add, Emphasis.GREEN)

    def _add(self) -> None:
        self.submit(self.page.filled({"text": self.names.text}))
