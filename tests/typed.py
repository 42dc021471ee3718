from app.engine.exchange.rosters.typed import read_typed
from app.engine.state import State
from app.engine.warbands.mustering import enlist


def typed(text):
    """What the Warriors box of a new warband makes of the text."""
    return read_typed(State(), text).recruits


def enlist_text(play, warband, text, free=True):
    enlist(play, warband, read_typed(play, text, warband).recruits, free)
