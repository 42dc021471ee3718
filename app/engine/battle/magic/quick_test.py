"""Casting as one of the quick tests."""

from dataclasses import replace
from fractions import Fraction

from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.magic.casting import cast, castable, casting_roll
from app.engine.battle.magic.repertoire import bars_to
from app.engine.play import Play
from app.engine.state import State


class Casting(QuickTest):
    name = "Cast"
    asks = ("spell", "difficulty", "modifier")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        caster, difficulty = model.fighter, situation.difficulty
        chosen = castable(state, caster, situation.spell, difficulty)
        test = casting_roll(state, caster, difficulty, situation.modifier, model.roller.ticks)
        bar = next(bars_to(state, caster, chosen), None)
        roll = f"{test.words}." if difficulty else "It needs no roll."
        words = (bar.reason if bar else roll, chosen.spell.text, chosen.spell.terms)
        prospect = outlook_of(test, "to cast", " ".join(filter(None, words)))
        return prospect if difficulty else replace(prospect, chance=Fraction(1))

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        figures = situation.difficulty, situation.modifier
        cast(play, model.fighter.id, situation.spell, *figures, tuple(model.roller.ticks))
