"""Cloying Mists, which clear on a roll below the round's number."""

from dataclasses import replace

from app.engine.battle.effect import EffectCard, show
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.records import Battle, BattleRecord
from app.engine.battle.twists import Small, TwistEffect
from app.engine.play import Play
from app.engine.state import State, Value


class Figures(Value, frozen=True, kw_only=True):
    from_round: Small


class MistsCleared(BattleRecord, frozen=True, kw_only=True, tag="mists-cleared"):
    round: int


class Mists(TwistEffect[Figures]):
    id = "mists"
    figures = Figures

    def round_start(self, play: Play, battle: Battle) -> None:
        if play.find(MistsCleared, battle.id):
            return
        if battle.clock < self.numbers(play, battle).from_round:
            return
        roll = play.roll("D6", f"Do the mists clear? Below {battle.clock}")
        if roll.total < battle.clock:
            play.put(MistsCleared(id=battle.id, battle=battle.id, round=battle.round))
            play.report(Highlight(text="The mists cleared."))
            show(play, battle.id, self.id, roll.faces, "Mists cleared")
        else:
            play.report(Noted(text="The mists hold."))
            show(play, battle.id, self.id, roll.faces, "Mists hold")

    def switched_off(self, play: Play, battle: Battle) -> None:
        play.delete(*play.where(MistsCleared, battle=battle.id))

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        if cleared := state.find(MistsCleared, battle.id):
            return replace(card, line="Everyone sees as usual", hint=f"in round {cleared.round}")
        highest = min(6, max(battle.clock, self.numbers(state, battle).from_round - 1))
        faces = "1" if highest == 1 else f"1–{highest}"
        return replace(card, status="Mists hold", hint=f"next: {faces} clears")


EFFECTS = (Mists(),)
