"""An attack rolled for real, with the app's dice or the players'."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from types import MappingProxyType
from typing import ClassVar, NamedTuple, Protocol, TypeVar, TypeVarTuple

from app.engine.battle.combat.blows import (
    SLAIN,
    Attack,
    AttackDice,
    Defence,
    Harm,
    Party,
    Volley,
    fend_off,
    strike,
    to_hit_purpose,
    unhurt,
    wound,
)
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE
from app.engine.events import Event
from app.engine.play import Play
from app.engine.wording import counted

T = TypeVar("T", bound=Hashable)
Ts = TypeVarTuple("Ts")

HANDFUL = 10
"""The most dice in one roll, so that players with real ones can tell whose is whose."""


class DieRead(Event, frozen=True, kw_only=True, tag="die-read"):
    """What the last roll of a fight or a test meant."""

    minor: ClassVar[bool] = True


class Thrower(Protocol):
    def throw(self, number: int, purpose: str, defence: Defence | None, /) -> Sequence[int]: ...

    def say(self, text: str, /) -> None: ...


class AtTheTable:
    """Throws through a play. The target's player throws the saves, and the attacker's the rest."""

    def __init__(self, play: Play, attacker: str, defender: str) -> None:
        self._play, self._attacker, self._defender = play, attacker, defender

    def throw(self, number: int, purpose: str, defence: Defence | None, /) -> Sequence[int]:
        by = self._defender if defence else self._attacker
        return self._play.roll(f"{number}D6", purpose, by=by).faces

    def say(self, text: str, /) -> None:
        self._play.report(DieRead(text=text))


class _Thrown:
    def __init__(self, thrower: Thrower, rerolls: frozenset[Party]) -> None:
        self._thrower = thrower
        self.rerolls = rerolls
        self._handfuls: dict[str, deque[int]] = {}
        self.defences: dict[Defence, bool] = {}

    def handful(self, number: int, purpose: str, defence: Defence | None = None) -> None:
        """Throw several dice at once, as players do, to be read one at a time."""
        self._handfuls[purpose] = deque(self._thrower.throw(number, purpose, defence))

    def d6(self, purpose: str, meanings: Sequence[T], defence: Defence | None = None, /) -> T:
        if not self._handfuls.get(purpose):
            self.handful(1, purpose, defence)
        meaning = meanings[self._handfuls[purpose].popleft() - 1]
        if defence:
            self.defences[defence] = self.defences.get(defence, False) or bool(meaning)
        return meaning

    def step(self, rule: Callable[[AttackDice, *Ts], T], /, *given: *Ts) -> T:
        return rule(self, *given)

    def reroll(self, side: Party, /) -> bool:
        had, self.rerolls = side in self.rerolls, self.rerolls - {side}
        return had

    def unrolled(self, defence: Defence, /) -> None:
        self.defences[defence] = True

    def say(self, text: str, /) -> None:
        self._thrower.say(text)


class Struck(NamedTuple):
    harm: Harm
    hits: int = 0
    """Those that were not fended off."""
    defences: Mapping[Defence, bool] = MappingProxyType({})
    """The rolls that the target made, and whether any of each came off."""
    rerolled: frozenset[Party] = frozenset()
    """Those who used their one re-roll."""
    volley: Volley = Volley()


Stages = Callable[[str], AbstractContextManager[object]]
"""Entered for each part of an attack, so that one part's dice cannot slide into the next."""


def roll_attack(attack: Attack, thrower: Thrower, stage: Stages = nullcontext) -> Struck:
    dice, volley, harm = _Thrown(thrower, attack.rerolls), Volley(), unhurt(attack.guard)
    if harm == SLAIN:
        return Struck(harm)
    for place, blow in enumerate(attack.blows):
        if not blow.attacks:
            continue
        before = len(volley.hits)
        with stage(f"hit {place}"):
            if blow.fires_on == AUTOMATIC < blow.to_hit < IMPOSSIBLE:
                dice.handful(blow.attacks, to_hit_purpose(blow))
            for _ in range(blow.attacks):
                volley = strike(dice, attack, place, volley)
        hits = len(volley.hits) - before
        dice.say(f"{counted(hits, 'hit')}." if hits else "No hit.")
    with stage("fend"):
        landed = fend_off(dice, attack, volley)
    for number, hit in enumerate(landed):
        with stage(f"wound {number}"):
            harm = wound(dice, attack.blows[hit.blow], attack.guard, hit.six, harm)
    return Struck(harm, len(landed), dice.defences, attack.rerolls - dice.rerolls, volley)


def roll_for_each(play: Play, purpose: str, names: Sequence[str], *, by: str) -> tuple[int, ...]:
    """A D6 for each name, thrown in handfuls and read in order."""
    faces: list[int] = []
    for start in range(0, len(names), HANDFUL):
        few = names[start : start + HANDFUL]
        faces += play.roll(f"{len(few)}D6", f"{purpose}: {', '.join(few)}", by=by).faces
    return tuple(faces)
