"""The one test: a characteristic on a D6, Leadership on 2D6, and the rolls to cast and to search.

It is the same for a model in a battle and for a warrior after it; only the `Roller` differs.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from typing import NamedTuple

from app.engine.content.modifiers import AUTOMATIC, Modifier, RollKind, kinds_of
from app.engine.dice.expressions import Roll
from app.engine.play import Play
from app.engine.warbands.rollers import (
    MOST_LEADERSHIP,
    Held,
    Roller,
    RollTally,
    TickBox,
    boxes_changing,
    tally,
)
from app.engine.wording import signed

IN_FULL = {
    "M": "Movement",
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "W": "Wounds",
    "I": "Initiative",
    "A": "Attacks",
    "Ld": "Leadership",
}
_USUAL_ROLLS = {
    "S": RollKind.STRENGTH,
    "T": RollKind.TOUGHNESS,
    "I": RollKind.INITIATIVE,
    "Ld": RollKind.LEADERSHIP,
}
_MOST_EXTRA_DICE = 2
_FACES = range(1, 7)

RollDice = Callable[[str, str], Roll]
"""Rolls some dice, for a purpose."""


class Verdict(NamedTuple):
    passed: bool
    total: int = 0
    """Of the dice that counted, without any bonus; 0 if none was thrown."""
    needed: int = 0
    excuse: str = ""
    """The rule by which it passed, if the dice did not decide."""


def _total(faces: Sequence[int], kept: int, *, highest: bool) -> int:
    return sum(sorted(faces, reverse=highest)[:kept])


@cache
def _throws(dice: int, kept: int, *, highest: bool) -> dict[int, list[tuple[int, ...]]]:
    """Every way that the dice can fall, by its total."""
    throws: dict[int, list[tuple[int, ...]]] = {}
    for faces in product(_FACES, repeat=dice):
        throws.setdefault(_total(faces, kept, highest=highest), []).append(faces)
    return throws


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One roll to pass, with all that bears on it. `trial` and `trial_to_reach` make one."""

    roller: Roller
    roll: RollKind
    name: str
    characteristic: str = ""
    """Empty where the dice must reach a difficulty."""
    base: int
    modifier: int = 0
    """The players' own, or the table's."""
    facts: frozenset[str] = frozenset()
    foe: frozenset[str] = frozenset()
    guesses: tuple[str, ...] = ()

    @cached_property
    def tally(self) -> RollTally:
        return tally(self.roller, self.roll, self.facts, self.foe)

    @property
    def _kept(self) -> int:
        return 1 if RollKind.CHARACTERISTIC in kinds_of(self.roll) else 2

    @property
    def dice(self) -> int:
        return self._kept + min(_MOST_EXTRA_DICE, self.tally.extra_dice)

    @property
    def value(self) -> int:
        """The most that the dice may show or, for a difficulty, the least."""
        if not self.characteristic:
            return self.base - self.tally.bonus - self.modifier
        fixed = max((modifier.tests_on for modifier in self.tally.modifiers), default=0)
        value = (fixed or self.base) + self.tally.bonus
        if self.characteristic == "Ld":
            value = min(value, max(MOST_LEADERSHIP, self.base))
        return value + self.modifier

    def total_of(self, faces: Sequence[int]) -> int:
        return _total(faces, self._kept, highest=not self.characteristic)

    def passes(self, total: int) -> bool:
        """On one die, a 6 always fails."""
        if not self.characteristic:
            return total >= self.value
        return total <= self.value and (self._kept > 1 or total < 6)

    @property
    def excuse(self) -> str:
        """The rule by which no test is needed."""
        lasting = (h for h in self.tally.held if h.modifier.passes and not h.modifier.once)
        return next((held.name for held in lasting), "")

    @property
    def _reroll(self) -> Held | None:
        """The surest, and what works every time before anything is used up."""
        rerolls = (held for held in self.tally.held if held.modifier.reroll)
        return min(
            rerolls, key=lambda h: (h.modifier.reroll_on, bool(h.modifier.once)), default=None
        )

    @property
    def _cursed(self) -> bool:
        """Whether a success is rolled again."""
        return any("test" in modifier.rerolls_passed for modifier in self.tally.modifiers)

    @property
    def chance(self) -> Fraction:
        return self.chance_of(1)

    def chance_of(self, times: int) -> Fraction:
        """Of passing it so many times running. What works once saves one failure among them."""
        if self.excuse or not times:
            return Fraction(1)
        throws = _throws(self.dice, self._kept, highest=not self.characteristic)
        failures = [each for total in throws if not self.passes(total) for each in throws[total]]
        first = 1 - Fraction(len(failures), len(_FACES) ** self.dice)
        each, reroll = first**2 if self._cursed else first, self._reroll
        again = self._chance_again(reroll.modifier, failures) if reroll and failures else 0
        saved = (1 - first) * again
        if reroll and not reroll.modifier.once:
            each, saved = each + saved, Fraction(0)
        if any(modifier.passes for modifier in self.tally.modifiers):
            saved = 1 - each
        return each**times + times * each ** (times - 1) * saved

    def _chance_again(self, reroll: Modifier, failures: Sequence[tuple[int, ...]]) -> Fraction:
        """That a re-roll is earned and passed, after any of these throws."""
        test = self._again(reroll)
        if reroll.keeps_a_die:
            totals = [max(faces) + face for faces in failures for face in _FACES]
        else:
            totals = [self.total_of(faces) for faces in product(_FACES, repeat=self.dice)]
        return Fraction(sum(map(test.passes, totals)) * (7 - reroll.reroll_on), len(totals) * 6)

    def _again(self, reroll: Modifier) -> "Trial":
        return replace(self, modifier=self.modifier + reroll.reroll_bonus)

    @property
    def boxes(self) -> tuple[TickBox, ...]:
        """Those that could make a difference."""
        changing = boxes_changing(self.roller, self.characteristic) if self.characteristic else ()
        return tuple(dict.fromkeys((*changing, *self.tally.boxes)))

    @property
    def counted(self) -> tuple[str, ...]:
        changes = (
            f"{name} {signed(change.of(self.characteristic))}"
            for name, change in self.roller.changes
            if self.characteristic and change.of(self.characteristic)
        )
        return (*changes, *self.tally.counted)

    @property
    def not_counted(self) -> tuple[str, ...]:
        return (*self.guesses, *self.tally.not_counted)

    @property
    def need(self) -> str:
        """Such as "7 or less"."""
        if not self.characteristic:
            return f"{self.value} or more"
        return f"{self.value if self._kept > 1 else min(5, self.value)} or less"

    @property
    def words(self) -> str:
        """Such as "2D6, 7 or less, with a re-roll"."""
        dice = "2D6" if self._kept > 1 else "D6"
        if self.dice > self._kept:
            best = "lowest" if self.characteristic else "highest"
            dice = f"The {best} {'two ' * (self._kept > 1)}of {self.dice}D6"
        return f"{dice}, {self.need}{', with a re-roll' * bool(self._reroll)}"

    def take(
        self,
        play: Play,
        purpose: str = "",
        *,
        throw: RollDice | None = None,
        thrown: int = 0,
        fatal: int = 0,
        ask: bool = True,
    ) -> Verdict:
        """Roll it, with any re-roll, and use up what works once. The caller says how it went.

        The need is added to `purpose`. A `fatal` total fails whatever the value. The player is
        asked about tick boxes, unless `ask` is off because he has had them before him. `thrown`
        is a first total that has been rolled already, in a handful.
        """
        test = self._asking(play, after=False) if ask else self
        if test.excuse:
            return Verdict(True, needed=test.value, excuse=test.excuse)
        for held in test.tally.held:
            if held.modifier.once and not _is_for_a_failure(held):
                test.roller.spend(play, held.source)
                if held.modifier.passes and test._is_its_moment(play, held):
                    return Verdict(True, needed=test.value, excuse=held.name)
        throw = throw or partial(play.roll, by=self.roller.warband)
        purpose = purpose or f"{self.roller.name} tests {self.name}"
        faces = () if thrown else test._throw(throw, f"{purpose}, {test.need}")
        verdict = test._verdict(thrown or test.total_of(faces), fatal)
        if final := verdict.passed and test._cursed:
            faces = test._throw(throw, f"{purpose}, {test.need}, the success again")
            verdict = test._verdict(test.total_of(faces), fatal)
        if verdict.passed:
            return verdict
        test = test._asking(play, after=True) if ask else test
        if not final and (again := test._reroll) and test._earns(play, throw, again):
            second = test._again(again.modifier)
            purpose = f"{purpose}, {second.need}, again"
            if again.modifier.keeps_a_die and faces:
                total = max(faces) + throw("D6", f"{purpose}, keeping the {max(faces)}").total
            else:
                total = second.total_of(second._throw(throw, purpose))
            verdict = second._verdict(total, fatal)
        sure = next((h for h in test.tally.held if h.modifier.passes and h.modifier.asks), None)
        if sure and not verdict.passed:
            test.roller.spend(play, sure.source)
            return verdict._replace(passed=True, excuse=sure.name)
        return verdict

    def _throw(self, throw: RollDice, purpose: str) -> tuple[int, ...]:
        return throw(f"{self.dice}D6" if self.dice > 1 else "D6", purpose).faces

    def _verdict(self, total: int, fatal: int) -> Verdict:
        return Verdict(self.passes(total) and total != fatal, total, self.value)

    def _earns(self, play: Play, throw: RollDice, again: Held) -> bool:
        if again.modifier.once:
            self.roller.spend(play, again.source)
        need = again.modifier.reroll_on
        return need == AUTOMATIC or throw("D6", f"{again.name}: a re-roll on {need}+").total >= need

    def _is_its_moment(self, play: Play, held: Held) -> bool:
        """Only the players know whether an earlier test was taken without the tracker."""
        prompt = f"{self.roller.name} has the {held.name}. Is this the model's first such test?"
        return play.confirm(prompt, "Yes, it passes", "No, roll", by=self.roller.warband)

    def _asking(self, play: Play, *, after: bool) -> "Trial":
        test = self
        for held in self.tally.unticked:
            box = held.box
            needless = test.excuse or (held.modifier.reroll and test._reroll)
            if box and box.id not in test.facts and _is_for_a_failure(held) is after:
                prompt = f"{self.roller.name}, {self.name} test: {box.label}?"
                if not needless and play.confirm(prompt, "Yes", "No", by=self.roller.warband):
                    test = replace(test, facts=test.facts | {box.id})
        return test


def _is_for_a_failure(held: Held) -> bool:
    modifier = held.modifier
    return modifier.reroll or bool(modifier.passes and modifier.once and modifier.asks)


def trial(
    roller: Roller,
    characteristic: str,
    roll: RollKind | None = None,
    *,
    modifier: int = 0,
    value: int | None = None,
    facts: Iterable[str] = (),
    foe: Set[str] = frozenset(),
) -> Trial:
    """A test of "S", "T", "I", "Ld" or the like. `value` stands in for the roller's own figure."""
    return Trial(
        roller=roller,
        roll=roll or _USUAL_ROLLS.get(characteristic, RollKind.CHARACTERISTIC),
        name=IN_FULL[characteristic],
        characteristic=characteristic,
        base=roller.profile.figure(characteristic) if value is None else value,
        modifier=modifier,
        facts=frozenset(facts),
        foe=frozenset(foe),
        guesses=tuple(roller.guesses(characteristic)) if value is None else (),
    )


def trial_to_reach(
    roller: Roller, roll: RollKind, difficulty: int, *, modifier: int = 0, facts: Iterable[str] = ()
) -> Trial:
    """2D6 against a spell's difficulty (`CASTING`), or an item's rarity (`RARITY`)."""
    return Trial(
        roller=roller,
        roll=roll,
        name=roll.capitalize(),
        base=difficulty,
        modifier=modifier,
        facts=frozenset(facts),
    )
