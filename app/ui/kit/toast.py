"""A notice that takes no focus and goes by itself.

It lies over the campaign's name in the top bar, so it hides no card, map or prompt.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.engine.service.offers import Told
from app.engine.service.outcomes import Refusal, Refused
from app.ui import theme
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Label, Line, set_ground, set_ink
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import DiceFaces, Panel

_LEFT, _TOP, _HEIGHT = 66, 3, 50
_TOOLS = 476
"""The top bar's undo and green button, which stay within reach."""
_MOST_DICE, _MOST_LETTERS, _MOST_FOLLOWING = 8, 96, 3
_OVERRIDE = "Override"

NoteButton = tuple[str, Callable[[], object]]
"""A button's caption, and what it does."""


def roll_lines(told: Sequence[Told], most: int = 8) -> QVBoxLayout:
    """Dice beside their purpose, and the rest as sentences, for the last `most` lines."""
    lines = column(gap=6)
    if len(told) > most:
        lines.addWidget(Label(f"… {len(told) - most} earlier", theme.body(14), theme.MUTED))
    for line in told[-most:]:
        if line.faces:
            dice = DiceFaces(line.faces, sides=line.sides, size=30 if len(line.faces) < 7 else 22)
            words = Label(line.text, theme.body(16), theme.MUTED, wrap=True)
            lines.addLayout(row(dice, (words, 1)))
        else:
            lines.addWidget(Label(line.text, theme.bold(17), wrap=True))
    return lines


class Toast(Panel):
    reached = Signal(int)
    """How far down the window it now comes."""

    def __init__(self, over: QWidget) -> None:
        # Every undo says something, and keeping the parts is quicker than building them.
        self._title = Line("", theme.bold(14))
        self._text = Label(wrap=True)
        set_ground(self._text, theme.INK)
        self._dice, self._rolls = row(gap=10), column()
        self.offer = Button("", self._take_offer)
        parts = column(None, self._title, self._text, self._rolls, None, gap=0)
        self._lines = row(self._dice, (parts, 1), self.offer, gap=12, margin=(12, 3, 9, 3))
        super().__init__(self._lines, theme.INK)
        self.setParent(over)
        self._over = over
        self.words = ""
        """What it says now."""
        self._offered: NoteButton | None = None
        self._lingering = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.put_away)
        over.installEventFilter(self)
        self.hide()

    def say(self, text: str, offer: NoteButton | None = None) -> None:
        self._fill(text, text, theme.EDGE, offer)
        self._appear()

    def refuse(
        self,
        refusal: Refusal | Refused,
        override: Callable[[], object] | None = None,
        offer: NoteButton | None = None,
    ) -> None:
        offer = (_OVERRIDE, override) if override else offer
        title = refusal.rule or "That cannot be done"
        self._fill(refusal.reason, refusal.reason, theme.BLOOD_ON_DARK, offer, title)
        self._appear()

    def show_rolls(self, told: Sequence[Told]) -> None:
        """The last dice and what came of them. A longer story is one click away."""
        rolls: list[Told] = []
        for line in reversed([line for line in told if line.faces]):
            if rolls and sum(len(each.faces) for each in (line, *rolls)) > _MOST_DICE:
                break
            rolls.insert(0, line)
        said: list[str] = []
        since = [*takewhile(lambda line: not line.faces, reversed(told))]
        # Where much has followed the dice, the last words are about something else.
        far = len(since) - 1 if rolls and len(since) > _MOST_FOLLOWING else 0
        for line in [line for line in reversed(told) if not line.faces][far:]:
            if said and len(" ".join((line.text, *said))) > _MOST_LETTERS:
                break
            said.insert(0, line.text)
        more = ("Every roll", partial(self._unfold, told))
        whole = len(rolls) + len(said) == len(told) and all(len(r.faces) <= 12 for r in rolls)
        purposes = " · ".join(line.text for line in rolls)
        self._fill(_spoken(told), " ".join(said), theme.GOLD, None if whole else more, purposes)
        for line in rolls:
            self._dice.addWidget(DiceFaces(line.faces[:12], sides=line.sides, size=28))
        self._appear()

    def _unfold(self, told: Sequence[Told]) -> None:
        self._fill(_spoken(told), "", theme.GOLD)
        lines = roll_lines(told, most=16)
        lines.setContentsMargins(0, 8, 0, 8)
        self._rolls.addLayout(lines)
        self._appear()
        self._timer.stop()

    def follow_sheets(self) -> None:
        """An override runs its action again, so it must not outlive the sheet that asked."""
        if self._offered and self._offered[0] == _OVERRIDE:
            self.put_away()
        elif self.words:
            self.raise_()

    def _fill(
        self, words: str, text: str, edge: str, offer: NoteButton | None = None, title: str = ""
    ) -> None:
        self._empty()
        if edge != self.edge:
            self.update()
        self.words, self.edge, self._offered = words, edge, offer
        self.setAccessibleName(words)
        self._text.setFont(theme.body(16) if edge == theme.BLOOD_ON_DARK else theme.bold(16))
        if title:
            set_ink(self._title, edge)
        for label, shown in ((self._title, title), (self._text, text)):
            label.setText(shown)
            label.setVisible(bool(shown))
        if offer:
            self.offer.set_caption(offer[0])
        self.offer.setVisible(bool(offer))

    def _appear(self) -> None:
        self.show()
        self._place()
        self.raise_()
        self._timer.start(min(15_000, (8_000 if self._offered else 3_500) + 35 * len(self.words)))

    def _take_offer(self) -> None:
        offer = self._offered
        self.put_away()
        if offer:
            offer[1]()

    def put_away(self) -> None:
        self._empty()
        if not (self._lingering or self.isHidden()):
            self.hide()
            self.reached.emit(0)

    def _empty(self) -> None:
        if self.words:
            self.words, self._offered = "", None
            self._timer.stop()
            clear(self._dice)
            clear(self._rolls)

    @contextmanager
    def lingering(self) -> Iterator[None]:
        """For a move that is likely to say something: new words cost less than a new notice."""
        self._lingering = True
        try:
            yield
        finally:
            self._lingering = False
            if not self.words:
                self.put_away()

    def _place(self) -> None:
        width = self._over.width() - _LEFT - _TOOLS
        height = max(_HEIGHT, self._lines.totalHeightForWidth(width))
        self.setGeometry(_LEFT, _TOP, width, height)
        self.reached.emit(_TOP + height + 4)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.words:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.put_away()


def _spoken(told: Sequence[Told]) -> str:
    return " ".join(line.text for line in told)
