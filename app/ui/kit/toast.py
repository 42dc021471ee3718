"""A note near the foot of the window that takes no focus and goes by itself."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.offers import Told
from app.engine.service.outcomes import Refusal, Refused
from app.ui import theme
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Label
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Panel
from app.ui.kit.rolls import roll_lines

_WIDTH = 520
_OVERRIDE = "Override"

Offer = tuple[str, Callable[[], object]]
"""A button's caption, and what it does."""


class Toast(Panel):
    def __init__(self, over: QWidget) -> None:
        # Every undo says something, and keeping the parts is quicker than building them.
        self._title = Label("", theme.bold(17), theme.BLOOD_ON_DARK, wrap=True)
        self._text = Label(wrap=True)
        self._rolls = column()
        self.offer = Button("", self._take_offer)
        parts = column(self._title, self._text, self._rolls, gap=2)
        self._lines = row((parts, 1), self.offer, gap=14, margin=(16, 12, 16, 12))
        super().__init__(self._lines, theme.INK)
        self.setParent(over)
        self._over = over
        self.words = ""
        """What it says now."""
        self._offered: Offer | None = None
        self._sheet: QWidget | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.put_away)
        over.installEventFilter(self)
        self.hide()

    def say(self, text: str, offer: Offer | None = None) -> None:
        self._show(text, theme.EDGE, offer)

    def refuse(
        self,
        refusal: Refusal | Refused,
        override: Callable[[], object] | None = None,
        offer: Offer | None = None,
    ) -> None:
        offer = (_OVERRIDE, override) if override else offer
        self._show(
            refusal.reason, theme.BLOOD_ON_DARK, offer, refusal.rule or "That cannot be done"
        )

    def show_rolls(self, told: Sequence[Told]) -> None:
        self._show(" ".join(line.text for line in told), theme.GOLD, rolls=told)

    def follow(self, sheet: QWidget | None) -> None:
        """Keep clear of the buttons of the sheet that is now on top.

        An override runs its action again, so it must not outlive the sheet that asked.
        """
        self._sheet = sheet
        if self._offered and self._offered[0] == _OVERRIDE:
            self.put_away()
        elif self.words:
            self._place()

    def _show(
        self,
        words: str,
        edge: str,
        offer: Offer | None = None,
        title: str = "",
        rolls: Sequence[Told] = (),
    ) -> None:
        self.put_away()
        self.words, self.edge, self._offered = words, edge, offer
        self.setAccessibleName(words)
        self._text.setFont(theme.body(16) if title else theme.bold(16))
        for label, text in ((self._title, title), (self._text, "" if rolls else words)):
            label.setText(text)
            label.setVisible(bool(text))
        if rolls:
            self._rolls.addLayout(roll_lines(rolls))
        self.offer.set_caption(offer[0] if offer else "")
        self.offer.setVisible(bool(offer))
        self.show()
        self._place()
        self.raise_()
        self._timer.start(min(15_000, (8_000 if offer else 3_500) + 35 * len(words)))

    def _take_offer(self) -> None:
        offer = self._offered
        self.put_away()
        if offer:
            offer[1]()

    def put_away(self) -> None:
        if self.words:
            self.words, self._offered = "", None
            self._timer.stop()
            self.hide()
            clear(self._rolls)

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
