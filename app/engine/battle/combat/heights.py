"""The quick tests of heights: holding on at an edge, jumping, climbing and falling."""

from fractions import Fraction

from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.harm import MOST_STRENGTH, escapes_from, fall
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.events import Noted
from app.engine.battle.rollers import take_trial
from app.engine.content.modifiers import RollKind
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.rollers import RollTally
from app.engine.warbands.trials import Trial, trial

HIGHEST_JUMP = 6


class _Agility(QuickTest):
    roll: RollKind

    def _trial(self, model: Combatant, situation: Situation) -> Trial:
        return trial(model.roller, "I", self.roll, modifier=situation.modifier)

    def _slips(self, play: Play, model: Combatant, situation: Situation) -> bool:
        return not take_trial(play, self._trial(model, situation), ask=False).passed


class AtAnEdge(_Agility):
    name = "At an edge"
    roll = RollKind.EDGE
    asks = ("inches", "by_window", "modifier")

    def _safe(self, state: State, situation: Situation) -> bool:
        return situation.by_window and state.one(HouseRules).falling_at_edges

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        if self._safe(state, situation):
            return Outlook(Fraction(1), "to hold on", "House rule: only a sharp edge needs a test.")
        test = self._trial(model, situation)
        rule = f'Knocked down or stunned within 1" of an edge: {test.words}, or fall.'
        return outlook_of(test, "to hold on", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        if self._safe(play, situation):
            play.report(Noted(text=f"{model.name} is by a window, not an edge, and stays put."))
        elif self._slips(play, model, situation):
            fall(play, model.fighter.id, situation.inches)


class Jump(_Agility):
    name = "Jump down"
    roll = RollKind.JUMP
    asks = ("inches", "modifier")

    def _in_one(self, test: Trial) -> int:
        return max((modifier.one_test_to for modifier in test.tally.modifiers), default=0)

    def _tests(self, test: Trial, inches: int) -> int:
        return min(1, inches // 2) if inches <= self._in_one(test) else inches // 2

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        test = self._trial(model, situation)
        tests = self._tests(test, situation.inches)
        how_often = "once" if situation.inches <= self._in_one(test) else 'for each full 2"'
        rule = f"{test.words}, {how_often}: {tests} in all. A failure is a fall."
        return outlook_of(test, "to land safely", rule, times=tests)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        test = self._trial(model, situation)
        highest = max(HIGHEST_JUMP, self._in_one(test))
        reason = f'{model.name} can jump down {highest}" at most.'
        play.require(situation.inches <= highest, reason, rule="Jumping down")
        for _ in range(self._tests(test, situation.inches)):
            if self._slips(play, model.afresh(play), situation):
                fall(play, model.fighter.id, situation.inches, jumped=True)
                return
        play.report(Noted(text=f"{model.name} lands safely."))


class Climb(_Agility):
    name = "Climb"
    roll = RollKind.CLIMB
    asks = ("inches", "upwards", "modifier")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        test = self._trial(model, situation)
        failure = "stays where it is" if situation.upwards else "falls"
        return outlook_of(test, "to make it", f"{test.words}. A model that fails {failure}.")

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        if excuse := self._trial(model, situation).excuse:
            play.report(Noted(text=f"{model.name} climbs without a test: {excuse}."))
        elif self._slips(play, model, situation) and not situation.upwards:
            fall(play, model.fighter.id, situation.inches)


class FallTest(QuickTest):
    name = "Fall"
    asks = ("inches",)

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        strength = min(MOST_STRENGTH, situation.inches)
        falls = [plain_hits(model, hits, strength, saves=False) for hits in (1, 2, 3)]
        hurt = (
            1 - sum((exact_odds(hits)[BlowOutcome.UNHARMED] for hits, _ in falls), Fraction(0)) / 3
        )
        found, landing, spared_on = escapes_from(model, situation.inches)
        hurt *= (1 - landing.chance if landing else 1) * Fraction(spared_on - 1, 6)
        parts: list[RollTally | Trial] = [found, falls[0][1], *([landing] if landing else [])]
        return Outlook(
            1 - hurt,
            "to be unharmed",
            f"D3 hits of Strength {strength}, with no armour save and no critical hits.",
            tuple(dict.fromkeys(name for part in parts for name in part.counted)),
            tuple(dict.fromkeys(name for part in parts for name in part.not_counted)),
            (*found.boxes, *model.roller.boxes),
        )

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        fall(play, model.fighter.id, situation.inches, ticks=model.roller.ticks)
