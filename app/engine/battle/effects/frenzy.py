"""Frenzy ends for good when its model is knocked down or stunned."""

from app.engine.battle.effect import TableEffect
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.spent import spend
from app.engine.content.flags import Flag
from app.engine.play import Play
from app.engine.state import State


class Frenzy(TableEffect):
    id = "frenzy"

    def applies(self, state: State, battle: Battle) -> bool:
        return not battle.rules.system.wavers

    def fighter_changed(self, play: Play, battle: Battle, was: Fighter, now: Fighter) -> None:
        floored = now.condition in (Condition.KNOCKED_DOWN, Condition.STUNNED)
        if floored and Flag.FRENZY in now.flags:
            spend(play, now, Flag.FRENZY)


EFFECTS = (Frenzy(),)
