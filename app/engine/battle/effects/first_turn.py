"""With classic turns, the roll-off to go first."""

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import TableEffect
from app.engine.battle.effects.clock_tower import Vantage
from app.engine.battle.events import Noted
from app.engine.battle.rearranging import go_first
from app.engine.battle.records import Battle, side_of
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.play import Play
from app.engine.state import State


class FirstTurnRollOff(TableEffect):
    id = "first-turn"
    order = 30

    def applies(self, state: State, battle: Battle) -> bool:
        if battle.round or not battle.rules.system.whole_turns:
            return False
        scenario, tower = (
            find_scenario(state, battle.setup.scenario),
            state.find(Vantage, battle.id),
        )
        return not ((scenario and scenario.settles_first_turn) or (tower and tower.goes_first))

    def set_up(self, play: Play, battle: Battle) -> None:
        self.due(play, battle, "Who goes first? Roll off, or choose a warband", optional=True)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        winner = side_of(play, battle.id, roll_off(play, battle.setup.sides, "First turn"))
        play.report(Noted(text=f"{winner.name} won the roll-off."))
        go_first(play, battle.id, winner.warband)
        return winner.name


EFFECTS = (FirstTurnRollOff(),)
