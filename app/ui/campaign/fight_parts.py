"""The cards of a fight's sheet: its scenario, and each of its sides."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.ui import theme
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Medallion, Panel, Parchment, Shield

_ACROSS = 4


def scenario_card(state: State, scenario_id: str, warning: str, *buttons: Button) -> QWidget:
    scenario = find_scenario(state, scenario_id)
    title = scenario.name if scenario else scenario_id or "Scenario not rolled yet"
    words = column(row((Line(title, theme.names(26), theme.CARD_TEXT), 1), *buttons), gap=3)
    lines = ((scenario.brief if scenario else "", theme.CARD_TEXT), (warning, theme.BLOOD))
    add(words, *(Label(text, theme.body(16), ink, wrap=True) for text, ink in lines if text))
    seal = Medallion(theme.BLOOD, scenario.icon if scenario else "crossed-swords", 60)
    return Parchment(row(column(seal, None), (words, 1), gap=14, margin=14))


def side_cards(
    state: State, roles: Sequence[tuple[str, str]], won: Callable[[str], object]
) -> QGridLayout:
    """A card for each warband and its role, with a button to name it the winner."""
    grid = QGridLayout()
    grid.setSpacing(8)
    for index, (warband, role) in enumerate(roles):
        grid.addWidget(_side(state, warband, role, won), *divmod(index, _ACROSS))
        grid.setColumnStretch(index % _ACROSS, 1)
    return grid


def _side(state: State, warband: str, role: str, won: Callable[[str], object]) -> QWidget:
    band = state.get(Warband, warband)
    strength = f"Rating {rating(state, warband)}" if band.list_id else ""
    button = Button("They won", lambda: won(warband), height=30)
    button.setAccessibleName(f"{band.name} won")
    lines = column(
        row(None, Shield(band.colour, band.emblem, 56), None),
        Line(band.name, theme.names(21), align=CENTRE),
        Line(" · ".join(filter(None, (role, strength))), theme.body(14), theme.MUTED, align=CENTRE),
        4,
        button,
        gap=1,
        margin=10,
    )
    return Panel(lines, theme.INK)
