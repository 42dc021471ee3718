"""Who answers an action's questions: the players, a script, or chance."""

import random
from collections import deque
from collections.abc import Iterable, Sequence

from app.engine.dice.questions import ChoiceQuestion, DiceQuestion, NumberQuestion, Question
from app.engine.errors import WyrdtableError
from app.engine.events import Event


class Asked(WyrdtableError):
    """The action needs an answer. Give it to `Answers`, then run the action again."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"An answer is needed: {question.prompt}")
        self.question = question
        self.so_far: Sequence[Event] = ()
        """What the action had reported when it stopped to ask."""


class Answers:
    """The players' answers so far to one action, by question key."""

    def __init__(self, *, real_dice: bool = False) -> None:
        self.real_dice = real_dice
        """Ask for every roll, whatever the player's habit."""
        self.app_dice = False
        """Ask for no further roll, whatever the player's habit."""
        self.rolls: dict[str, Sequence[int] | None] = {}
        """None leaves that roll to the app."""
        self.choices: dict[str, Sequence[str]] = {}
        self.numbers: dict[str, int] = {}
        self.overrides: set[str] = set()
        """The keys of the refusals that have been set aside."""

    def faces(self, question: DiceQuestion) -> Sequence[int] | None:
        if question.key in self.rolls:
            return self.rolls[question.key]
        if (self.real_dice or question.habit) and not self.app_dice:
            raise Asked(question)
        return None

    def choice(self, question: ChoiceQuestion) -> Sequence[str]:
        if question.key not in self.choices:
            raise Asked(question)
        return self.choices[question.key]

    def number(self, question: NumberQuestion) -> int:
        if question.key not in self.numbers:
            raise Asked(question)
        return self.numbers[question.key]


ScriptedReply = str | int | tuple[str, ...]


class Script(Answers):
    """Known dice and replies, used in order. When the dice run out, the app rolls."""

    def __init__(self, dice: Iterable[int] = (), replies: Iterable[ScriptedReply] = ()) -> None:
        super().__init__()
        self.dice = deque(dice)
        self.replies = deque(replies)

    def faces(self, question: DiceQuestion) -> Sequence[int] | None:
        available = min(question.number, len(self.dice))
        return [self.dice.popleft() for _ in range(available)] or None

    def choice(self, question: ChoiceQuestion) -> Sequence[str]:
        if not self.replies or isinstance(reply := self.replies.popleft(), int):
            raise Asked(question)
        return (reply,) if isinstance(reply, str) else reply

    def number(self, question: NumberQuestion) -> int:
        if not self.replies or not isinstance(reply := self.replies.popleft(), int):
            raise Asked(question)
        return reply


class AtRandom(Answers):
    """A player who takes any answer that is offered."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self._chance = chance

    def faces(self, question: DiceQuestion) -> None:
        return None

    def choice(self, question: ChoiceQuestion) -> Sequence[str]:
        wanted = self._chance.randint(question.least, question.most)
        return [option.id for option in self._chance.sample(question.options, wanted)]

    def number(self, question: NumberQuestion) -> int:
        return self._chance.randint(question.least, question.most)
