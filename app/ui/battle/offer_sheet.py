"""A sheet of things to do, each on a number key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from app.engine.dice.questions import Option
from app.ui.asking import OptionButton
from app.ui.kit.layouts import column, row
from app.ui.kit.sheets import Sheet


class Choice(NamedTuple):
    label: str
    run: Callable[[], object]
    detail: str = ""


class OfferSheet(Sheet):
    """Taking a choice closes the sheet first."""

    def __init__(
        self, title: str, note: str, choices: Sequence[Choice], beside: QWidget | None = None
    ) -> None:
        super().__init__(title, note, width=1040 if beside else 560, cancel="Close")
        listed = column(gap=6)
        self.body.addLayout(row((beside, 1), (listed, 1), gap=14) if beside else listed)
        self._options: list[OptionButton] = []
        for number, choice in enumerate(choices, 1):
            key = str(number) if number < 10 else ""
            button = OptionButton(Option("", choice.label, choice.detail), key)
            button.clicked.connect(partial(self._take, choice))
            listed.addWidget(button)
            self._options.append(button)
        listed.addStretch()
        self.first_focus = self._options[0] if choices else None

    def _take(self, choice: Choice, *_: object) -> None:
        self.dismiss()
        choice.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = event.key() - Qt.Key.Key_1
        if 0 <= index < min(9, len(self._options)):
            self._options[index].click()
        else:
            super().keyPressEvent(event)
