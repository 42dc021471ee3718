"""What a quick test is told, what it shows before the dice fall, and what every kind provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

from app.engine.battle.combat.combatants import Combatant
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.rollers import TickBox
from app.engine.warbands.trials import Trial


class Situation(Value, frozen=True, kw_only=True):
    """What the players say about a test. Each test reads the fields that it `asks` for."""

    fighter: str
    ticks: frozenset[str] | None = None
    """The boxes of the model's own rules. None leaves them as the tracker remembers."""
    leader_near: bool = False
    modifier: int = 0
    inches: int = 3
    by_window: bool = False
    upwards: bool = False
    difficulty: int = 7
    spell: str = ""
    """By id. Empty for one that the players name among themselves."""
    hits: int = 1
    strength: int = 3


@dataclass(frozen=True)
class Outlook:
    chance: Fraction
    of_what: str
    rule: str
    counted: tuple[str, ...] = ()
    not_counted: tuple[str, ...] = ()
    boxes: tuple[TickBox, ...] = ()
    ticked: frozenset[str] = frozenset()


def outlook_of(test: Trial, of_what: str, rule: str, *, times: int = 1) -> Outlook:
    rule = f"No test is needed: {test.excuse}." if test.excuse else rule
    return Outlook(test.chance_of(times), of_what, rule, test.counted, test.not_counted, test.boxes)


class QuickTest(ABC):
    name: str
    asks: tuple[str, ...]

    @abstractmethod
    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook: ...

    @abstractmethod
    def take(self, play: Play, model: Combatant, situation: Situation) -> None: ...
