"""The dice of the last roll, each with what it meant."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from app.engine.service.offers import Told
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row, scrolling
from app.ui.kit.panels import DiceFaces, Panel, Picture


class DiceLog(Panel):
    def __init__(self, advice: str) -> None:
        self._lines = column(gap=5)
        self._scroll = scrolling(self._lines)
        self.verdict = Label("", theme.names(22), wrap=True)
        parts = column(Heading("The dice"), (self._scroll, 1), self.verdict, gap=6, margin=12)
        super().__init__(parts, theme.INK)
        self._advice = advice
        self.told: Sequence[Told] = ()
        bar = self._scroll.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most))
        self._show_advice()

    def show_told(self, told: Sequence[Told]) -> None:
        """The last line is the verdict. With none, it says how to roll."""
        if told == self.told:
            return
        self.told = told
        clear(self._lines)
        if not told:
            self._show_advice()
            return
        *story, last = told
        while story:
            line = story.pop(0)
            if line.faces:
                meant = story.pop(0).text if story and not story[0].faces else ""
                self._lines.addLayout(_roll(line, meant))
            else:
                self._lines.addWidget(Label(line.text, theme.bold(16), wrap=True))
        self._lines.addStretch(1)
        self.verdict.setText(last.text)
        self.verdict.show()

    def _show_advice(self) -> None:
        advice = Label(self._advice, theme.body(16), theme.MUTED, wrap=True, align=brush.CENTRE)
        add(
            self._lines,
            None,
            row(None, Picture(theme.EDGE, "rolling-dices", 72), None),
            advice,
            None,
        )
        self.verdict.hide()


def _roll(line: Told, meant: str) -> QLayout:
    few = len(line.faces) <= 3
    dice = DiceFaces(
        line.faces, sides=line.sides, size=30 if few else 16 if len(line.faces) > 7 else 26
    )
    words = column(Label(line.text, theme.body(14), theme.MUTED, wrap=True), gap=0)
    if meant:
        words.addWidget(Label(meant, theme.bold(16), wrap=True))
    return row(dice, (words, 1)) if few else column(dice, words, gap=2)
