"""Quick tests for one model: which there are, what each promises, and taking one."""

from dataclasses import replace
from enum import StrEnum

from app.engine.battle.combat.blows import Outcome
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.combat.heights import AtAnEdge, Climb, Fall, Jump
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.psychology import AllAlone, Fear, Leadership, Stupidity
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.records import Fighter
from app.engine.content.modifiers import RollKind
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.trials import Trial, trial_to_reach


class Hits(QuickTest):
    name = "Take hits"
    asks = ("hits", "strength")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        attack, found = plain_hits(model, situation.hits, situation.strength, saves=True)
        return Outlook(
            exact_odds(attack)[Outcome.UNHARMED],
            "to be unharmed",
            "For blasts and traps: armour saves apply, and there are no critical hits.",
            (*(name for name, _ in model.roller.changes), *found.counted),
            (*model.guesses, *found.not_counted),
            model.roller.boxes,
        )

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        hits, ticks = (situation.hits, situation.strength), model.roller.ticks
        suffer_hits(play, model.fighter.id, *hits, ticks=ticks)


class Casting(QuickTest):
    name = "Cast"
    asks = ("spell", "difficulty", "modifier")

    def _trial(self, model: Combatant, situation: Situation) -> Trial:
        difficulty, modifier = situation.difficulty, situation.modifier
        return trial_to_reach(model.roller, RollKind.CASTING, difficulty, modifier=modifier)

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        test = self._trial(model, situation)
        rule = f"{test.words}, in place of shooting. A wizard in armour cannot cast."
        return outlook_of(test, "to cast", rule if test.value > 2 else "It is cast without a roll.")

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        test, spell = self._trial(model, situation), situation.spell or "a spell"
        if test.value <= 2 or test.take(play, f"{model.name} casts {spell}", ask=False).passed:
            play.report(Highlight(text=f"{model.name} casts {spell}."))
        else:
            play.report(Noted(text=f"{model.name} fails to cast {spell}."))


class Quick(StrEnum):
    LEADERSHIP = "leadership"
    FEAR = "fear"
    ALL_ALONE = "all-alone"
    STUPIDITY = "stupidity"
    EDGE = "edge"
    JUMP = "jump"
    FALL = "fall"
    HITS = "hits"
    CASTING = "casting"
    CLIMB = "climb"


QUICK_TESTS: dict[Quick, QuickTest] = {
    Quick.LEADERSHIP: Leadership(),
    Quick.FEAR: Fear(),
    Quick.ALL_ALONE: AllAlone(),
    Quick.STUPIDITY: Stupidity(),
    Quick.EDGE: AtAnEdge(),
    Quick.JUMP: Jump(),
    Quick.FALL: Fall(),
    Quick.HITS: Hits(),
    Quick.CASTING: Casting(),
    Quick.CLIMB: Climb(),
}


def outlook(state: State, test: Quick, situation: Situation) -> Outlook:
    model = combatant(state, state.get(Fighter, situation.fighter), situation.ticks)
    return replace(QUICK_TESTS[test].outlook(state, model, situation), ticked=model.roller.ticks)


def take_test(play: Play, test: Quick, situation: Situation) -> None:
    fighter = play.get(Fighter, situation.fighter)
    if not fighter.in_play:
        raise Refusal(f"{fighter.name} is not on the table.")
    with play.scope(battle=fighter.battle):
        QUICK_TESTS[test].take(play, combatant(play, fighter, situation.ticks), situation)
