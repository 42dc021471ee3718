"""The exact chances of an attack, from the same rules that roll it.

Nested icepool maps over every die are some twenty times too slow. So each rule is walked down
its paths once for each situation, and icepool folds those small transitions over the attack.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import lcm
from typing import Any, TypeVar, TypeVarTuple

from app.engine.battle.combat.blows import (
    Attack,
    AttackDice,
    BlowOutcome,
    Defence,
    Harm,
    Hit,
    Party,
    Volley,
    fend_off,
    strike,
    unhurt,
    wound,
)

T = TypeVar("T", bound=Hashable)
Ts = TypeVarTuple("Ts")

_Fork = tuple[tuple[tuple[Any, int], ...], int]
"""The ways that a die or a rule can go, each with its weight, and the sum of the weights."""
_Rerolls = frozenset[Party]
"""Those who still have their one re-roll. It is part of every situation."""


@lru_cache(maxsize=256, typed=True)
def _weighed(*meanings: Hashable) -> _Fork:
    """Typed, since True, 1 and an outcome that is numbered 1 are all equal."""
    return tuple(Counter(meanings).items()), len(meanings)


class _EveryPath:
    """Dice that take one path through a rule at a time, counting through them like an odometer."""

    def __init__(self, known: dict[Hashable, _Fork]) -> None:
        self._known = known
        self._turns: list[int] = []
        self._widths: list[int] = []
        self._ways = self._of = 1
        self._rerolls: _Rerolls = frozenset()

    def d6(self, purpose: str, meanings: Sequence[T], defence: Defence | None = None, /) -> T:
        return self._take(_weighed(*meanings))  # type: ignore[no-any-return]

    def step(self, rule: Callable[[AttackDice, *Ts], T], /, *given: *Ts) -> T:
        end: T
        end, self._rerolls = self._take(self.fork(self._rerolls, rule, *given))
        return end

    def reroll(self, side: Party, /) -> bool:
        if side not in self._rerolls:
            return False
        self._rerolls -= {side}
        return True

    def unrolled(self, defence: Defence, /) -> None:
        pass

    def say(self, text: str, /) -> None:
        pass

    def fork(
        self, rerolls: _Rerolls, rule: Callable[[AttackDice, *Ts], Hashable], /, *given: *Ts
    ) -> _Fork:
        key = (rerolls, rule, given)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = _EveryPath(self._known)._walk(rerolls, rule, *given)
        return known

    def _take(self, fork: _Fork) -> Any:
        branches, total = fork
        depth = len(self._widths)
        if depth == len(self._turns):
            self._turns.append(0)
        self._widths.append(len(branches))
        meaning, weight = branches[self._turns[depth]]
        self._ways *= weight
        self._of *= total
        return meaning

    def _walk(
        self, rerolls: _Rerolls, rule: Callable[[AttackDice, *Ts], Hashable], /, *given: *Ts
    ) -> _Fork:
        ends = []
        while True:
            self._widths, self._ways, self._of, self._rerolls = [], 1, 1, rerolls
            ends.append(((rule(self, *given), self._rerolls), self._ways, self._of))
            while self._turns and self._turns[-1] + 1 == self._widths[len(self._turns) - 1]:
                self._turns.pop()
            if not self._turns:
                break
            self._turns[-1] += 1
        total = lcm(*(of for _, _, of in ends))
        weights: dict[Hashable, int] = {}
        for end, ways, of in ends:
            weights[end] = weights.get(end, 0) + ways * (total // of)
        return tuple(weights.items()), total


def exact_odds(attack: Attack) -> Mapping[BlowOutcome, Fraction]:
    """The chance of each of the five outcomes."""
    from icepool import Die  # type: ignore[import-untyped]

    paths = _EveryPath({})
    # icepool takes tuples apart to look for dice inside them, so it is given their numbers.
    situations: list[Any] = []

    @cache
    def number(situation: Hashable) -> int:
        situations.append(situation)
        return len(situations) - 1

    @cache
    def transition(rule: Any, given: tuple[Any, ...], start: int) -> Die[int]:
        situation, rerolls = situations[start]
        branches, _ = paths.fork(rerolls, rule, *given, situation)
        return Die({number(end): weight for end, weight in branches})

    def fold(die: Die[int], rule: Callable[..., Hashable], *given: Hashable) -> Die[int]:
        ends = map(partial(transition, rule, given), die.outcomes())
        return Die(list(ends), times=die.quantities())

    @cache
    def harm_from(hits: tuple[Hit, ...], rerolls: _Rerolls) -> Die[int]:
        if not hits:
            return Die([number((unhurt(attack.guard), rerolls))])
        last = hits[-1]
        blow = attack.blows[last.blow]
        return fold(harm_from(hits[:-1], rerolls), wound, blow, attack.guard, last.six)

    volleys = Die([number((Volley(), attack.rerolls))])
    for place, blow in enumerate(attack.blows):
        for _ in range(blow.attacks):
            volleys = fold(volleys, strike, attack, place)
    landed = fold(volleys, fend_off, attack)
    harms: Die[int] = Die(
        [harm_from(*situations[hits]) for hits in landed.outcomes()], times=landed.quantities()
    )
    odds = dict.fromkeys(BlowOutcome, Fraction(0))
    for end, weight in harms.items():
        harm: Harm = situations[end][0]
        odds[harm.outcome] += Fraction(weight, harms.denominator())
    return odds
