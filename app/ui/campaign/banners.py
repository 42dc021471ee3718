"""How a warband is shown on the map and beside it."""

from PySide6.QtGui import QColor

from app.engine.state import State
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.map.overlay import Banner


def banner_of(state: State, warband: str) -> Banner:
    return Banner.of(state.get(Warband, warband))


def on_chrome(colour: str) -> QColor:
    """A warband's colour, bright enough for thin marks on the side panel."""
    return QColor(colour).lighter(100 if theme.LIGHT else 160)
