from app.engine.exchange.rosters.typed import read_typed
from app.engine.state import State


def typed(text):
    """What the Warriors box of a new warband makes of the text."""
    return read_typed(State(), text).recruits
