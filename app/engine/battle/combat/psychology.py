"""The quick tests of a model's nerve."""

from dataclasses import replace

from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import remind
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
