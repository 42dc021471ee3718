"""Typing or pasting a warband's warriors."""

from collections import Counter

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.engine.errors import Refusal
from app.engine.warbands.mustering import enlist
from app.engine.warbands.records import Rank, Warband
from app.engine.warbands.roster import leader_of
from app.engine.warbands.typed_lists import Entry, parse_names, title_in
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label, set_ink
from app.ui.kit.layouts import column
from app.ui.kit.sheets import Sheet

_EXAMPLE = """Ulrika Voss, Captain (leader) 4 4 4 3 3 1 4 1 8
Dieter Krahe, Champion
3x Swordsmen
Marksmen x2 (Nessa, Jory)"""
_ADVICE = "One hero or group to a line. A count makes a group; the profile is optional."


def summary(entries: tuple[Entry, ...]) -> str:
    models: Counter[Rank] = Counter()
    for entry in entries:
        models[entry.rank] += entry.count
    heroes, henchmen = models[Rank.HERO], models[Rank.HENCHMAN]
    others = models.total() - heroes - henchmen
    parts = [
        counted(count, one, many)
        for count, one, many in (
            (heroes, "hero", "heroes"),
            (henchmen, "henchman", "henchmen"),
            (others, "hireling", "hirelings"),
        )
        if count
    ]
    return ", ".join(parts)


class NamesBox(QWidget):
    """A box for the list, which says as one types how it reads. `text` is what it holds."""

    def __init__(self, height: int = 170, *, leaderless: bool = True) -> None:
        super().__init__()
        self._leaderless = leaderless
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setPlaceholderText(_EXAMPLE)
        self.editor.setAccessibleName("Warriors")
        self.editor.setFixedHeight(height)
        self.reading = Label(_ADVICE, theme.body(14), theme.MUTED, wrap=True)
        self.setLayout(column(self.editor, self.reading, gap=4))
        self.setFocusProxy(self.editor)
        self.editor.textChanged.connect(self._read)

    @property
    def text(self) -> str:
        return self.editor.toPlainText()

    def _read(self) -> None:
        try:
            entries = parse_names(self.text)
        except Refusal as refusal:
            words, ink = refusal.reason, theme.BLOOD_ON_DARK
        else:
            leader = next((e.name for e in entries if e.leader and self._leaderless), "")
            words = summary(entries) + (f", led by {leader}." if leader else ".")
            if title := title_in(self.text):
                words += f" “{title}” is taken for a title."
            words, ink = (words, theme.WYRDSTONE) if entries else (_ADVICE, theme.MUTED)
        self.reading.setText(words)
        set_ink(self.reading, ink)


class PasteSheet(Sheet):
    def __init__(self, desk: Desk, warband: str, *, free: bool = True) -> None:
        super().__init__(f"Warriors for {desk.state.get(Warband, warband).name}", width=600)
        self._desk, self._warband, self._free = desk, warband, free
        self.names = NamesBox(260, leaderless=leader_of(desk.state, warband) is None)
        self.body.addWidget(self.names)
        self.first_focus = self.names
        self.add_button("Add warriors", self._add, Look.GREEN)

    def _add(self) -> None:
        if not self.names.text.strip():
            self.complain("Type or paste at least one warrior.")
            return
        self._desk.act(
            enlist, self._warband, self.names.text, self._free, then=lambda _: self.dismiss()
        )


def paste_warriors(desk: Desk, warband: str) -> None:
    desk.show_sheet(PasteSheet(desk, warband))
