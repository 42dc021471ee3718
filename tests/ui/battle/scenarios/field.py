"""A scenario, open in the window."""

from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle
from tests.engine.battle.table import NAMES, raise_warband


def take_the_field(laptop, sides, scenario, effects=()):
    def muster(play):
        warbands = tuple(raise_warband(play, name) for name in NAMES[:sides])
        start_battle(
            play, BattleSetup(title="The fight", sides=warbands, scenario=scenario, effects=effects)
        )

    laptop.begin(build=lambda session: session.do(muster))
    laptop.go("battle")
    return laptop.state.all(Battle)[0]
