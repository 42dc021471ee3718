"""A sheet of things to do, each on a number key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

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
        options: list[OptionButton] = []
        for number, choice in enumerate(choices, 1):
            key = str(number) if number < 10 else ""
            button = OptionButton(Option("", choice.label, choice.detail), key)
            button.clicked.connect(partial(self._take, choice))
            listed.addWidget(button)
            options.append(button)
        listed.addStretch()
        self.numbered = options
        self.first_focus = options[0] if choices else None

    def _take(self, choice: Choice, *_: object) -> None:
        self.dismiss()
        choice.run()
