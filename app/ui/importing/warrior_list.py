"""The warriors that an import would bring, on parchment."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import descriptions as words
from app.engine.state import State
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.records import Warrior
from app.ui import theme
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Parchment

_MOST_SHOWN = 60


def list_warriors(layout: QVBoxLayout, state: State, warband: str) -> None:
    for title, warriors in words.sections(state, warband).items():
        layout.addWidget(Heading(title, str(sum(warrior.count for warrior in warriors))))
        for warrior in warriors[:_MOST_SHOWN]:
            layout.addWidget(_card(state, warrior))
        if rest := ", ".join(warrior.name for warrior in warriors[_MOST_SHOWN:]):
            layout.addWidget(Label(f"And: {rest}", theme.body(14), theme.MUTED, wrap=True))


def _card(state: State, warrior: Warrior) -> QWidget:
    custom = " (custom)" if warrior.type_name and not warrior.type_id else ""
    role = f"{words.role_of(warrior)}{custom} · {warrior.xp} XP"
    name = Line(warrior.name, theme.names(20), theme.CARD_TEXT)
    top = row((column(name, Line(role, theme.bold(14), theme.CARD_MUTED), gap=0), 1), gap=0)
    if profile := profile_of(state, warrior):
        figures = {name: str(profile.of(name)) for name in CHARACTERISTICS}
        for what, figure in (figures | {"Sv": words.save_text(state, warrior)}).items():
            font = theme.figures(17 if len(figure) < 3 else 12)
            value = Label(figure, font, theme.CARD_TEXT, align=CENTRE)
            value.setFixedSize(27, 22)
            head = Label(what, theme.bold(12), theme.CARD_MUTED, align=CENTRE)
            top.addLayout(column(head, value, gap=0))
    inside = column(top, gap=1, margin=(12, 6, 8, 7))
    if details := words.details(state, warrior):
        text = "  ·  ".join(f"{what}: {names}" for what, names in details.items())
        inside.addWidget(Label(text, theme.body(14), theme.CARD_TEXT, wrap=True))
    return Parchment(inside)
