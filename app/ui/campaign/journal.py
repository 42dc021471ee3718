"""A viewer's latest news."""

from PySide6.QtWidgets import QLayout, QWidget

from app.engine.service.campaign.parts import LogLine
from app.ui import theme
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Picture


def log_line(line: LogLine, size: int) -> QLayout:
    picture = Picture(theme.BLOOD_ON_DARK if line.setback else theme.GOLD, line.icon, size + 4)
    return row(column(picture, None), (Label(line.text, theme.body(size), wrap=True), 1))


class Lately(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._told: tuple[LogLine, ...] = ()
        self._lines = column(gap=5)
        self.setLayout(column(Heading("Lately"), self._lines, gap=4))

    def show_news(self, lines: tuple[LogLine, ...]) -> None:
        if lines != self._told:
            self._told = lines
            clear(self._lines)
            add(self._lines, *(log_line(line, 14) for line in lines))
        self.setVisible(bool(lines))
