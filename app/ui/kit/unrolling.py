"""A long sheet shows its first lines at once, and gets the others while they are being read."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from app.ui.kit.sheets import Sheet

_PAUSE_MS = 40


class Unrolling(QTimer):
    """`lines` adds one to the sheet at each step."""

    def __init__(self, sheet: Sheet, lines: Iterator[object], at_once: int) -> None:
        super().__init__(sheet, interval=_PAUSE_MS)
        self._sheet, self._lines, self._at_once = sheet, lines, at_once
        self.timeout.connect(self._more)
        if self._added(at_once):
            self.start()

    def _added(self, count: int) -> bool:
        return len(list(islice(self._lines, count))) == count

    def _more(self) -> None:
        if not self._added(max(1, self._at_once // 4)):
            self.stop()
        # Tab goes through the controls in the order in which they came, and the button is last.
        buttons, newest = self._sheet.buttons, self._sheet.window().previousInFocusChain()
        while newest and not newest.focusPolicy() & Qt.FocusPolicy.TabFocus:
            newest = newest.previousInFocusChain()
        last = buttons.itemAt(buttons.count() - 1)
        if newest and last and (button := last.widget()) and self._sheet.isAncestorOf(newest):
            QWidget.setTabOrder(newest, button)
