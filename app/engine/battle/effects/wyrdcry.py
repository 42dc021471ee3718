"""What a Wyrdcry battle calls for beside its activations: roles, Bravery and the fifth round."""

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import TableEffect
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import remind
from app.engine.battle.moments import last_round
from app.engine.battle.morale import morale_of
from app.engine.battle.records import (
    Battle,
    Fighter,
    side_of,
    sides_fighting,
    sides_of,
)
from app.engine.battle.rules import TurnSystem
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State

_ROUNDS = 4
FIFTH_ROUND_ON = 3


class _WyrdcryEffect(TableEffect):
    def applies(self, state: State, battle: Battle) -> bool:
        return battle.rules.turn_system is TurnSystem.WYRDCRY_ROUNDS


class Roles(_WyrdcryEffect):
    id = "wyrdcry-roles"
    order = 30

    def set_up(self, play: Play, battle: Battle) -> None:
        if not battle.setup.defender and not battle.round:
            self.due(play, battle, "Roll off: the winner chooses who defends", optional=True)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        winner = side_of(play, battle.id, roll_off(play, battle.setup.sides, "Roll-off"))
        options = [Option(side.warband, side.name) for side in sides_of(play, battle.id)]
        prompt = f"{winner.name} won the roll-off. Who defends?"
        defender = side_of(play, battle.id, play.choose(prompt, options, by=winner.warband))
        play.put(battle.but(setup=battle.setup.but(defender=defender.warband)))
        return f"{defender.name} defends"


class Wavering(_WyrdcryEffect):
    id = "wyrdcry-wavering"
    order = 90

    def activation(self, play: Play, battle: Battle, fighter: Fighter) -> None:
        if not morale_of(play, battle.id, fighter.warband).wavering:
            return
        purpose = f"Bravery test for {fighter.name}: {fighter.bravery}+"
        if play.roll("D6", purpose, by=fighter.warband).total >= fighter.bravery:
            play.report(Noted(text=f"{fighter.name} keeps a cool head."))
        else:
            play.report(Noted(text=f"{fighter.name} panics: −1 Fight and Shoot this round."))
            remind(play, fighter.id, "Panics: −1 Fight and Shoot")

    def round_end(self, play: Play, battle: Battle) -> None:
        self.due(play, battle, "Morale check", optional=True)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        sides = sides_fighting(play, battle.id)
        names = [side.name for side in sides if morale_of(play, battle.id, side.warband).wavering]
        return f"Wavering: {', '.join(names)}" if names else "Nobody wavers"


class FifthRound(_WyrdcryEffect):
    id = "wyrdcry-fifth-round"
    order = 95

    def turn_limit(self, state: State, battle: Battle) -> int:
        return _ROUNDS

    def round_end(self, play: Play, battle: Battle) -> None:
        if battle.round == last_round(play, battle.id) == _ROUNDS and not battle.limit:
            self.due(play, battle, f"A fifth round on {FIFTH_ROUND_ON}+")

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        if play.roll("D6", duty.label).total < FIFTH_ROUND_ON:
            return "The battle ends"
        play.report(Highlight(text="The fighting went on into a fifth round."))
        play.put(battle.but(limit=_ROUNDS + 1))
        return "Fight on"


EFFECTS = (Roles(), Wavering(), FifthRound())
