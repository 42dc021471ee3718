"""Quick tests for one model: which there are, what each promises, and taking one."""

from dataclasses import replace
from enum import StrEnum

from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.combat.heights import AtAnEdge, Climb, FallTest, Jump
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import on_the_table, remind
from app.engine.battle.magic.casting import Casting
from app.engine.battle.records import Condition, Fighter, in_play
from app.engine.battle.rollers import enemy_kinds, roller_of, take_trial
from app.engine.content.conditions import Fact
from app.engine.content.modifiers import RollKind
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.trials import Trial, trial


class Leadership(QuickTest):
    name = "Leadership"
    asks: tuple[str, ...] = ("leader_near", "modifier")
    roll = RollKind.LEADERSHIP
    failure = ""

    def _trial(self, state: State, model: Combatant, situation: Situation) -> Trial:
        """A leader who is down lends nothing."""
        fighter = model.fighter
        foe = enemy_kinds(state, fighter)
        own = trial(model.roller, "Ld", self.roll, modifier=situation.modifier, foe=foe)
        heeds = situation.leader_near and not any(m.own_leadership for m in own.tally.modifiers)
        friends = in_play(state, fighter.battle, fighter.warband) if heeds else ()
        master = next((m.heeds for m in own.tally.modifiers if m.heeds), Fact.LEADER)
        others = (f for f in friends if f != fighter and f.condition is Condition.STANDING)
        lenders = (roller_of(state, f) for f in others if f.leader or master != Fact.LEADER)
        lent = (trial(lender, "Ld").value for lender in lenders if master in lender.kinds)
        return replace(own, name=self.name, base=max([own.base, *lent]))

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        test = self._trial(state, model, situation)
        failure = f" A model that fails {self.failure}." if self.failure else ""
        return outlook_of(test, "to pass", f"{test.words}.{failure}")

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        test = self._trial(play, model, situation)
        if test.excuse:
            play.report(Noted(text=f"{model.name} needs no {self.name} test: {test.excuse}."))
        elif not take_trial(play, test, ask=False).passed:
            self._fail(play, model.fighter)

    def _fail(self, play: Play, fighter: Fighter) -> None:
        if self.failure:
            play.report(Noted(text=f"{fighter.name} {self.failure}."))


class Fear(Leadership):
    name = "Fear"
    roll = RollKind.FEAR
    failure = "does not charge, or if charged hits only on a 6 this round"


class AllAlone(Leadership):
    name = "All alone"
    roll = RollKind.ALL_ALONE
    failure = 'takes one hit from each foe, and flees 2D6"'

    def _fail(self, play: Play, fighter: Fighter) -> None:
        inches = play.roll("2D6", f"How far {fighter.name} flees", by=fighter.warband).total
        text = f'{fighter.name} takes one hit from each foe, and flees {inches}".'
        play.report(Highlight(text=text))


class Stupidity(Leadership):
    name = "Stupidity"
    roll = RollKind.STUPIDITY
    failure = "neither fights nor casts, and may wander"

    def _fail(self, play: Play, fighter: Fighter) -> None:
        wanders = play.roll("D6", f"What {fighter.name} does", by=fighter.warband).total <= 3
        deed = "shambles straight ahead at half pace" if wanders else "stands and drools"
        play.report(Noted(text=f"{fighter.name} neither fights nor casts, and if free {deed}."))
        remind(play, fighter.id, "Stupid: neither fights nor casts")


class TakingHits(QuickTest):
    name = "Take hits"
    asks = ("hits", "strength")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        attack, found = plain_hits(model, situation.hits, situation.strength, saves=True)
        return Outlook(
            exact_odds(attack)[BlowOutcome.UNHARMED],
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
    Quick.FALL: FallTest(),
    Quick.HITS: TakingHits(),
    Quick.CASTING: Casting(),
    Quick.CLIMB: Climb(),
}


def outlook(state: State, test: Quick, situation: Situation) -> Outlook:
    model = combatant(state, state.get(Fighter, situation.fighter), situation.ticks)
    return replace(QUICK_TESTS[test].outlook(state, model, situation), ticked=model.roller.ticks)


def take_test(play: Play, test: Quick, situation: Situation) -> None:
    fighter = on_the_table(play, situation.fighter)
    with play.scope(battle=fighter.battle):
        QUICK_TESTS[test].take(play, combatant(play, fighter, situation.ticks), situation)
