"""A note near the foot of the window that takes no focus and goes by itself."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from app.engine.errors import Refusal
from app.engine.events import Event
from app.ui import theme
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Label
from app.ui.kit.layouts import Part, add, clear, column, row
from app.ui.kit.panels import Panel
from app.ui.kit.rolls import roll_lines

_WIDTH = 520

Offer = tuple[str, Callable[[], object]]
"""A button's caption, and what it does."""


class Toast(Panel):
    def __init__(self, over: QWidget) -> None:
        self._lines = column(margin=(16, 12, 16, 12), gap=4)
        super().__init__(self._lines, theme.INK)
        self.setParent(over)
        self._over = over
        self.words = ""
        """What it says now."""
        self.offer: Button | None = None
        self._overridable = False
        self._sheet: QWidget | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.put_away)
        over.installEventFilter(self)
        self.hide()

    def say(self, text: str, offer: Offer | None = None) -> None:
        self._show(text, theme.EDGE, Label(text, theme.bold(16), wrap=True), offer)

    def refuse(self, refusal: Refusal, override: Callable[[], object] | None = None) -> None:
        rule = Label(refusal.rule or "That cannot be done", theme.bold(17), theme.BLOOD_ON_DARK)
        rule.setWordWrap(True)
        lines = column(rule, Label(refusal.reason, theme.body(16), wrap=True), gap=2)
        offer = ("Override", override) if override else None
        self._show(refusal.reason, theme.BLOOD_ON_DARK, lines, offer)
        self._overridable = bool(override)

    def follow(self, sheet: QWidget | None) -> None:
        """Keep clear of the buttons of the sheet that is now on top.

        An override runs its action again, so it must not outlive the sheet that asked.
        """
        self._sheet = sheet
        if self._overridable:
            self.put_away()
        elif self.words:
            self._place()

    def show_rolls(self, events: Sequence[Event]) -> None:
        self._show(" ".join(event.text for event in events), theme.GOLD, roll_lines(events), None)

    def _show(self, words: str, edge: str, part: Part, offer: Offer | None) -> None:
        self.put_away()
        self.words, self.edge = words, edge
        self.setAccessibleName(words)
        line = add(row(gap=14), part)
        line.setStretch(0, 1)
        if offer:
            caption, run = offer
            self.offer = Button(caption, self.put_away)
            self.offer.clicked.connect(lambda: run())
            line.addWidget(self.offer)
        self._lines.addLayout(line)
        self.show()
        self._place()
        self.raise_()
        self._timer.start(min(15_000, (8_000 if offer else 3_500) + 35 * len(words)))

    def put_away(self) -> None:
        if self.words:
            self.words, self.offer, self._overridable = "", None, False
            self._timer.stop()
            self.hide()
            clear(self._lines)

    def _place(self) -> None:
        height = self._lines.totalHeightForWidth(_WIDTH)
        left, top = (self._over.width() - _WIDTH) // 2, self._over.height() - height - 40
        if self._sheet and self._sheet.geometry().bottom() > top:
            top = 8
        self.setGeometry(left, max(0, top), _WIDTH, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.words:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.put_away()
