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
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation
from app.engine.battle.magic.quick_test import Casting
from app.engine.battle.records import Fighter
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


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
