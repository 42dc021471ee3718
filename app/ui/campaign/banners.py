"""How a warband is shown on the map and beside it."""

from PySide6.QtGui import QColor

from app.engine.service.offers import Badge, badge_of
from app.engine.state import State
from app.ui import theme


def banner_of(state: State, warband: str) -> Badge:
    return badge_of(state, warband)


def on_chrome(colour: str) -> QColor:
    """A warband's colour, bright enough for thin marks on the side panel."""
    return QColor(colour).lighter(100 if theme.LIGHT else 160)
