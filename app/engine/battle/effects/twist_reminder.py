"""A twist that the players apply themselves."""

from app.engine.battle.twists import TwistEffect
from app.engine.state import Value


class TwistReminder(TwistEffect[Value]):
    id = "twist-reminder"
    figures = Value


EFFECTS = (TwistReminder(),)
