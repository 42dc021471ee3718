"""The warriors that an import would bring, on parchment."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.engine.exchange.rosters.preview_page import PreviewPage, WarriorCard
from app.ui import theme
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Parchment

_MOST_SHOWN = 60


def list_warriors(layout: QVBoxLayout, page: PreviewPage) -> None:
    for title, warriors in page.sections.items():
        layout.addWidget(Heading(title, str(sum(warrior.count for warrior in warriors))))
        for warrior in warriors[:_MOST_SHOWN]:
            layout.addWidget(_card(warrior))
        if rest := ", ".join(warrior.name for warrior in warriors[_MOST_SHOWN:]):
            layout.addWidget(Label(f"And: {rest}", theme.body(14), theme.MUTED, wrap=True))
    if page.stash:
        layout.addWidget(Heading("Stash"))
        layout.addWidget(Label(page.stash, wrap=True))


def _card(warrior: WarriorCard) -> QWidget:
    name = Line(warrior.name, theme.names(20), theme.CARD_TEXT)
    top = row((column(name, Line(warrior.role, theme.bold(14), theme.CARD_MUTED), gap=0), 1), gap=0)
    for what, figure in warrior.figures.items():
        font = theme.figures(17 if len(figure) < 3 else 12)
        value = Label(figure, font, theme.CARD_TEXT, align=CENTRE)
        value.setFixedSize(27, 22)
        head = Label(what, theme.bold(12), theme.CARD_MUTED, align=CENTRE)
        top.addLayout(column(head, value, gap=0))
    inside = column(top, gap=1, margin=(12, 6, 8, 7))
    if warrior.details:
        text = "  ·  ".join(f"{what}: {names}" for what, names in warrior.details.items())
        inside.addWidget(Label(text, theme.body(14), theme.CARD_TEXT, wrap=True))
    return Parchment(inside)
