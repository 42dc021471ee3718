"""The scratch copy of a campaign on which one action works.

An action is a plain function whose first argument is a `Play`. It reads the play like any
state, sees its own changes, and reports what happened. Nothing is saved until it returns, so a
refusal or a question leaves no trace. An action is run again after each answer, and so must take
all chance and all ids from its play.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from app.engine.dice.answers import Answers
from app.engine.dice.expressions import Roll, parse_dice
from app.engine.dice.questions import ChoiceQuestion, DiceQuestion, NumberQuestion, Option
from app.engine.errors import Refusal
from app.engine.events import Event, Overridden, Rolled
from app.engine.lanes import CAMPAIGN_LANE, EVERY_LANE, Lane
from app.engine.state import Key, Record, Single, State, key_of

R = TypeVar("R", bound=Record)


class Calendar(Single, frozen=True, kw_only=True, tag="calendar"):
    """Where the campaign stands. Each mode names its own phases."""

    turn: int = 1
    phase: str = ""

    @property
    def lane(self) -> Lane:
        return EVERY_LANE


class Seed(Single, frozen=True, kw_only=True, tag="seed"):
    secret: str = ""


class Stream(Record, frozen=True, kw_only=True, tag="stream"):
    """How much of one source of chance or ids is used. Undo rewinds it, so a roll repeats."""

    used: int = 0

    @property
    def lane(self) -> None:
        return None


class RealDice(Single, frozen=True, kw_only=True, tag="real-dice"):
    """The warbands whose players throw their own dice. "" stands for the table's rolls."""

    throwers: tuple[str, ...] = ()


class Play(State):
    def __init__(self, state: State, answers: Answers | None = None) -> None:
        super().__init__(state._tables)
        self.answers = answers or Answers()
        self.changes: dict[Key, Record | None] = {}
        self.events: list[Event] = []
        self._deleted: list[Record] = []
        self._built_on: set[Lane] = set()
        self._asked: Counter[str] = Counter()
        self._stamp: dict[str, object] = {}

    @property
    def turn(self) -> int:
        return self.one(Calendar).turn

    @property
    def lanes(self) -> frozenset[Lane]:
        """The step's lanes. It has none if all that it changes is lasting, and it tells nothing."""
        changed = [r for r in (*self.changes.values(), *self._deleted) if r and not r.lasting]
        lanes = frozenset(lane for r in changed if (lane := r.lane)) | self._built_on
        return lanes or frozenset([CAMPAIGN_LANE] if changed or self.events else [])

    def builds_on(self, *lanes: Lane) -> None:
        """Put the step in lanes that it relies on for good, though it changes nothing in them."""
        self._built_on.update(lanes)

    def put(self, record: R) -> R:
        """Add a record, or replace the one with its id."""
        self.put_all([record])
        return record

    def put_all(self, records: Iterable[Record]) -> None:
        self._change({key_of(r): r for r in records if self.find(type(r), r.id) != r})

    def delete(self, *records: Record) -> None:
        self._deleted += records
        self._change({key_of(record): None for record in records})

    def _change(self, changes: dict[Key, Record | None]) -> None:
        self.changes |= changes
        self._tables = self.changed(changes)._tables

    def report(self, event: Event) -> None:
        """Say what happened. The first public event that is no roll names the undo step."""
        unset = {name: v for name, v in self._stamp.items() if getattr(event, name) in (None, "")}
        self.events.append(event.but(**unset) if unset else event)

    @contextmanager
    def scope(self, *, audience: tuple[str, ...] | None = None, battle: str = "") -> Iterator[None]:
        """Give the events inside, rolls included, an audience or a battle if they have none."""
        outer = self._stamp
        given: dict[str, object] = {"audience": audience, "battle": battle}
        self._stamp = outer | {name: v for name, v in given.items() if v not in (None, "")}
        try:
            yield
        finally:
            self._stamp = outer

    @contextmanager
    def answered_by(self, answers: Answers) -> Iterator[None]:
        """Let someone else, such as an NPC, answer the questions inside."""
        outer, self.answers = self.answers, answers
        try:
            yield
        finally:
            self.answers = outer

    def require(self, allowed: object, reason: str, *, rule: str) -> None:
        """Refuse unless a game rule allows it, or the organiser has overridden this refusal.

        For what no organiser may do, raise `Refusal` itself.
        """
        if allowed:
            return
        if reason not in self.answers.overrides:
            raise Refusal(reason, rule, overridable=True)
        self.report(Overridden(text=f"The organiser overrode “{rule}”: {reason}", rule=rule))

    def new_id(self) -> str:
        return str(self._advance("ids") + 1)

    def chance(self, stream: str) -> random.Random:
        """Chance for what is always the app's: shuffles and secret deals."""
        return random.Random(f"{self.one(Seed).secret}/{stream}/{self._advance(f'~{stream}')}")

    def _advance(self, stream: str) -> int:
        record = self.find(Stream, stream) or Stream(id=stream)
        self.put(record.but(used=record.used + 1))
        return record.used

    def roll(self, expression: str, purpose: str, *, by: str = "") -> Roll:
        """Roll dice, the app's or the real ones. `by` is the warband whose player would throw."""
        dice = parse_dice(expression)
        if dice.number == 0:
            return dice.read(())
        question = DiceQuestion(
            key=self._key(purpose),
            prompt=purpose,
            by=by,
            number=dice.number,
            sides=dice.sides,
            habit=by in self.one(RealDice).throwers,
        )
        thrown = self.answers.faces(question)
        chance = self.chance(f"dice/{self._stamp.get('battle', '')}/{by}")
        faces = [chance.randint(1, dice.sides) for _ in range(dice.number)]
        roll = dice.read(question.checked(faces if thrown is None else thrown))
        self.report(
            Rolled(
                text=f"{purpose}: {', '.join(map(str, roll.faces))}",
                purpose=purpose,
                faces=roll.faces,
                sides=dice.sides,
                total=roll.total,
                real=thrown is not None,
            )
        )
        return roll

    def choose(self, prompt: str, options: Sequence[Option], *, by: str = "") -> str:
        """The id of the option that the player takes. A lone option is not asked about."""
        if not options:
            raise Refusal(f"There is nothing to choose from for: {prompt}")
        return self.pick(prompt, options, least=1, most=1, by=by)[0]

    def confirm(self, prompt: str, yes: str, no: str, *, by: str = "") -> bool:
        return self.choose(prompt, [Option("yes", yes), Option("no", no)], by=by) == "yes"

    def pick(
        self,
        prompt: str,
        options: Sequence[Option],
        *,
        least: int = 0,
        most: int | None = None,
        by: str = "",
    ) -> tuple[str, ...]:
        """The ids of the options that the player ticks."""
        if len(options) <= least:
            return tuple(option.id for option in options)
        question = ChoiceQuestion(
            key=self._key(prompt),
            prompt=prompt,
            by=by,
            options=tuple(options),
            least=least,
            most=len(options) if most is None else min(most, len(options)),
        )
        return question.checked(self.answers.choice(question))

    def number(
        self, prompt: str, least: int, most: int, *, suggested: int | None = None, by: str = ""
    ) -> int:
        if least == most:
            return least
        question = NumberQuestion(
            key=self._key(prompt),
            prompt=prompt,
            by=by,
            least=least,
            most=most,
            suggested=least if suggested is None else suggested,
        )
        return question.checked(self.answers.number(question))

    def _key(self, prompt: str) -> str:
        self._asked[prompt] += 1
        return f"{prompt}#{self._asked[prompt]}"
