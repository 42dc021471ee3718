"""Quick tests for one model: psychology, falling and casting. And the free dice tray."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from app.engine.battle.combat.blows import Outcome
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.edges import Feat
from app.engine.battle.combat.harm import MOST_STRENGTH, fall, suffer_hits
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.trials import (
    Trial,
    leadership_chance,
    leadership_of,
    roll_leadership,
    trial,
)
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import remind
from app.engine.battle.records import Condition, Fighter, in_play
from app.engine.content.flags import Flag
from app.engine.dice.expressions import parse_dice
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.profiles import is_wizard
from app.engine.warbands.records import Warrior

HIGHEST_JUMP = 6
SCATTER = "Scatter"


class Situation(Value, frozen=True, kw_only=True):
    """What the players say about a test. Each test reads the fields that it `asks` for."""

    fighter: str
    leader_near: bool = False
    modifier: int = 0
    inches: int = 3
    by_window: bool = False
    upwards: bool = False
    difficulty: int = 7
    spell: str = ""
    hits: int = 1
    strength: int = 3


@dataclass(frozen=True)
class Outlook:
    chance: Fraction
    of_what: str
    rule: str


class QuickTest(ABC):
    name: str
    asks: tuple[str, ...]
    exempt: tuple[str, ...] = ()

    def _excuse(self, model: Combatant) -> str:
        return next((model.rules[id_] for id_ in self.exempt if id_ in model.rules), "")

    @abstractmethod
    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook: ...

    @abstractmethod
    def take(self, play: Play, model: Combatant, situation: Situation) -> None: ...


class Leadership(QuickTest):
    name = "Leadership"
    asks: tuple[str, ...] = ("leader_near", "modifier")
    rerolls: tuple[str, ...] = ()
    failure = ""

    def _value(self, state: State, fighter: Fighter, situation: Situation) -> int:
        """A leader who is down lends nothing."""
        friends = in_play(state, fighter.battle, fighter.warband) if situation.leader_near else ()
        lenders = [f for f in friends if f.leader and f.condition is Condition.STANDING]
        return max(map(leadership_of, (fighter, *lenders))) + situation.modifier

    def _tries(self, model: Combatant) -> int:
        return 2 if any(id_ in model.rules for id_ in self.rerolls) else 1

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        if excuse := self._excuse(model):
            return Outlook(Fraction(1), "to pass", f"No test is needed: {excuse}.")
        value = self._value(state, model.fighter, situation)
        chance = 1 - (1 - leadership_chance(model.fighter, value)) ** self._tries(model)
        dice = "The lowest two of 3D6" if Flag.COLD_BLOODED in model.fighter.flags else "2D6"
        again = ", with a re-roll" if self._tries(model) > 1 else ""
        failure = f" A model that fails {self.failure}." if self.failure else ""
        return Outlook(chance, "to pass", f"{dice}, {value} or less{again}.{failure}")

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        if excuse := self._excuse(model):
            play.report(Noted(text=f"{model.name} needs no {self.name} test: {excuse}."))
            return
        value = self._value(play, model.fighter, situation)
        tries = range(self._tries(model))
        if not any(roll_leadership(play, model.fighter, self.name, value) for _ in tries):
            self._fail(play, model.fighter)

    def _fail(self, play: Play, fighter: Fighter) -> None:
        if self.failure:
            play.report(Noted(text=f"{fighter.name} {self.failure}."))


_UNSHAKEN = (Flag.IMMUNE_PSYCHOLOGY, "fearless", "heart-of-the-warrior", "grizzled-veteran")


class Fear(Leadership):
    name = "Fear"
    exempt = (Flag.FEAR, Flag.IMMUNE_FEAR, *_UNSHAKEN)
    rerolls = ("absolute-faith", "barbarian-courage")
    failure = "does not charge, or if charged hits only on a 6 this round"


class AllAlone(Leadership):
    name = "All alone"
    exempt = (Flag.NO_ALL_ALONE, "combat-master", "absolute-faith", "barbarian-courage", *_UNSHAKEN)
    failure = 'takes one hit from each foe, and flees 2D6"'

    def _fail(self, play: Play, fighter: Fighter) -> None:
        inches = play.roll("2D6", f"How far {fighter.name} flees", by=fighter.warband).total
        text = f'{fighter.name} takes one hit from each foe, and flees {inches}".'
        play.report(Highlight(text=text))


class Stupidity(Leadership):
    name = "Stupidity"
    failure = "neither fights nor casts, and may wander"

    def _fail(self, play: Play, fighter: Fighter) -> None:
        wanders = play.roll("D6", f"What {fighter.name} does", by=fighter.warband).total <= 3
        deed = "shambles straight ahead at half pace" if wanders else "stands and drools"
        play.report(Noted(text=f"{fighter.name} neither fights nor casts, and if free {deed}."))
        remind(play, fighter.id, "Stupid: neither fights nor casts")


class _Agility(QuickTest):
    feat: Feat

    def _trial(self, state: State, model: Combatant, situation: Situation) -> Trial:
        return trial(state, model.fighter, "I", self.feat, situation.modifier)

    def _slips(self, play: Play, model: Combatant, situation: Situation) -> bool:
        _, passed = self._trial(play, model, situation).roll(play)
        return not passed


class AtAnEdge(_Agility):
    name = "At an edge"
    feat = "edge"
    asks = ("inches", "by_window", "modifier")

    def _safe(self, state: State, situation: Situation) -> bool:
        return situation.by_window and state.one(HouseRules).falling_at_edges

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        if self._safe(state, situation):
            return Outlook(Fraction(1), "to hold on", "House rule: only a sharp edge needs a test.")
        test = self._trial(state, model, situation)
        rule = f'Knocked down or stunned within 1" of an edge: test {test.words}, or fall.'
        return Outlook(test.chance, "to hold on", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        if self._safe(play, situation):
            play.report(Noted(text=f"{model.name} is by a window, not an edge, and stays put."))
        elif self._slips(play, model, situation):
            fall(play, model.fighter.id, situation.inches)


class Jump(_Agility):
    name = "Jump down"
    feat = "jump"
    asks = ("inches", "modifier")

    def _tests(self, model: Combatant, inches: int) -> int:
        return min(1, inches // 2) if "acrobat" in model.rules else inches // 2

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        test, tests = self._trial(state, model, situation), self._tests(model, situation.inches)
        how_often = "once, as an Acrobat" if "acrobat" in model.rules else 'for each full 2"'
        rule = f"Test {test.words} {how_often}: {tests} in all. A failure is a fall."
        return Outlook(test.chance**tests, "to land safely", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        highest = HIGHEST_JUMP * (2 if "acrobat" in model.rules else 1)
        reason = f'{model.name} can jump down {highest}" at most.'
        play.require(situation.inches <= highest, reason, rule="Jumping down")
        tests = range(self._tests(model, situation.inches))
        if any(self._slips(play, model, situation) for _ in tests):
            fall(play, model.fighter.id, situation.inches)
        else:
            play.report(Noted(text=f"{model.name} lands safely."))


class Climb(_Agility):
    name = "Climb"
    feat = "climb"
    asks = ("inches", "upwards", "modifier")
    exempt = ("scale-sheer-surfaces", "wall-runner")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        if excuse := self._excuse(model):
            return Outlook(Fraction(1), "to make it", f"No test is needed: {excuse}.")
        test = self._trial(state, model, situation)
        failure = "stays where it is" if situation.upwards else "falls"
        rule = f"Test {test.words}. A model that fails {failure}."
        return Outlook(test.chance, "to make it", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        if excuse := self._excuse(model):
            play.report(Noted(text=f"{model.name} climbs without a test: {excuse}."))
        elif self._slips(play, model, situation) and not situation.upwards:
            fall(play, model.fighter.id, situation.inches)


def _unharmed(state: State, model: Combatant, hits: int, strength: int, saves: bool) -> Fraction:
    return exact_odds(plain_hits(state, model, hits, strength, saves=saves))[Outcome.UNHARMED]


class Fall(QuickTest):
    name = "Fall"
    asks = ("inches",)

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        strength = min(MOST_STRENGTH, situation.inches)
        chance = sum((_unharmed(state, model, n, strength, False) for n in (1, 2, 3)), Fraction(0))
        rule = f"D3 hits of Strength {strength}, with no armour save and no critical hits."
        return Outlook(chance / 3, "to be unharmed", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        fall(play, model.fighter.id, situation.inches)


class Hits(QuickTest):
    name = "Take hits"
    asks = ("hits", "strength")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        chance = _unharmed(state, model, situation.hits, situation.strength, True)
        rule = "For spells, blasts and traps: armour saves apply, and there are no critical hits."
        return Outlook(chance, "to be unharmed", rule)

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        suffer_hits(play, model.fighter.id, situation.hits, situation.strength)


class Casting(QuickTest):
    name = "Cast"
    asks = ("spell", "difficulty", "modifier")

    def _need(self, state: State, model: Combatant, situation: Situation) -> int:
        warrior = state.find(Warrior, model.fighter.warrior)
        aid = "sorcery" if warrior and is_wizard(state, warrior) else "holy-tome"
        return situation.difficulty - situation.modifier - (aid in model.rules)

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        need = self._need(state, model, situation)
        chance = Fraction(sum(a + b >= need for a, b in product(range(1, 7), repeat=2)), 36)
        rule = f"2D6, {need} or more, in place of shooting. A wizard in armour cannot cast."
        return Outlook(chance, "to cast", rule if need > 2 else "It is cast without a roll.")

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        need, spell = self._need(play, model, situation), situation.spell or "a spell"
        purpose = f"{model.name} casts {spell}, {need}+"
        if need <= 2 or play.roll("2D6", purpose, by=model.fighter.warband).total >= need:
            play.report(Highlight(text=f"{model.name} casts {spell}."))
        else:
            play.report(Noted(text=f"{model.name} fails to cast {spell}."))


QUICK_TESTS: tuple[QuickTest, ...] = (
    Leadership(),
    Fear(),
    AllAlone(),
    Stupidity(),
    AtAnEdge(),
    Jump(),
    Fall(),
    Hits(),
    Casting(),
    Climb(),
)


def outlook(state: State, test: QuickTest, situation: Situation) -> Outlook:
    return test.outlook(state, combatant(state, state.get(Fighter, situation.fighter)), situation)


def take_test(play: Play, test: QuickTest, situation: Situation) -> None:
    fighter = play.get(Fighter, situation.fighter)
    if not fighter.in_play:
        raise Refusal(f"{fighter.name} is not on the table.")
    with play.scope(battle=fighter.battle):
        test.take(play, combatant(play, fighter), situation)


def roll_freely(play: Play, battle: str, expression: str) -> int:
    """The dice tray: any roll, for any reason."""
    if not parse_dice(expression).number:
        raise Refusal(f"{expression!r} has no dice in it. Write it like D6, 2D6+3 or D6x10.")
    name = expression.replace(" ", "").upper()
    with play.scope(battle=battle):
        total = play.roll(expression, name).total
        play.report(Noted(text=f"{name} comes to {total}."))
    return total


def scatter(play: Play, battle: str) -> int:
    """One of twelve directions, with 12 towards the first player's far edge."""
    with play.scope(battle=battle):
        hour = play.roll("D12", SCATTER).total
        play.report(Noted(text=f"It scatters towards {hour} o'clock."))
    return hour
