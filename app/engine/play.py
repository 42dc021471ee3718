"""The scratch copy of a campaign on which one action works.

An action is a plain function whose first argument is a `Play`. It reads the play like any
state, sees its own changes, and reports what happened. Nothing is saved until it returns, so a
refusal or a question leaves no trace. An action is run again after each answer, and so must take
all chance and all ids from its play.
"""

import hmac
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple, TypeVar

from app.engine.dice.answers import Answers
from app.engine.dice.expressions import Roll, parse_dice
from app.engine.dice.questions import (
    THE_TABLE,
    ChoiceQuestion,
    DiceQuestion,
    NumberQuestion,
    Option,
)
from app.engine.errors import Refusal
from app.engine.events import Event, Overridden, Rolled
from app.engine.lanes import CAMPAIGN_LANE, EVERY_LANE, Lane
from app.engine.state import Key, Record, Single, State, UnderWarbandId, key_of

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


class DiceKey(UnderWarbandId, frozen=True, kw_only=True, tag="dice-key"):
    """In a copy at home, which lacks the club's seed: what the warband's dice follow from."""

    secret: str

    lasting: ClassVar[bool] = True


def dice_key(state: State, warband: str) -> str:
    """The warband's own. Neither the seed nor anyone else's dice can be worked out from it."""
    if brought := state.find(DiceKey, warband):
        return brought.secret
    return hmac.new(
        state.one(Seed).secret.encode(), f"dice/{warband}".encode(), "sha256"
    ).hexdigest()


def own_streams(warband: str) -> str:
    """How the ids begin of the streams that go home with it."""
    return f"~own/{warband}/"


class Stream(Record, frozen=True, kw_only=True, tag="stream"):
    """How much of one source of chance is used. Undo rewinds it, so a roll repeats."""

    used: int = 0

    @property
    def lane(self) -> None:
        return None


class UsedIds(Single, frozen=True, kw_only=True, tag="used-ids"):
    count: int = 0
    stride: int = 1
    """Ids that others can see are multiples of it, so that they do not count the secret ones."""

    lasting: ClassVar[bool] = True


class RealDice(Single, frozen=True, kw_only=True, tag="real-dice"):
    """The warbands whose players throw their own dice. "" stands for the table's rolls."""

    throwers: tuple[str, ...] = ()


class SecretOverride(Record, frozen=True, kw_only=True, tag="secret-override"):
    """An override that the table will be told of, once the secret that it was made in is out."""

    warband: str
    by: str
    rule: str


class Sender(NamedTuple):
    """Who asked for an action."""

    name: str = "The organiser"
    warband: str = ""
    """A player's own. Empty for the organiser and for a whole table."""


class Play(State):
    def __init__(self, state: State, answers: Answers | None = None) -> None:
        super().__init__(state._tables)
        self.answers = answers or Answers()
        self.changes: dict[Key, Record | None] = {}
        self.events: list[Event] = []
        self.sender = Sender()
        self.in_secret_for = ""
        """The warband whose secrets the action deals in, so that its step and overrides are too."""
        self.at_own_affairs: str | None = None
        """The warband whose rolls could as well be made at home, and so follow from its key."""
        self.occasions: list[str] = []
        """Those that were rolled for with a warband's own key, in order."""
        self._occasion = ""
        self._once = False
        self._keyed_by = ""
        self._deleted: list[Record] = []
        self._kept: list[Record] = []
        self._built_on: set[Lane] = set()
        self._asked: Counter[str] = Counter()
        self._stamp: dict[str, object] = {}

    @property
    def turn(self) -> int:
        return self.one(Calendar).turn

    @property
    def lanes(self) -> frozenset[Lane]:
        """The step's lanes. It has none if all that it changes is lasting, and it tells nothing."""
        changed = [r for r in (*self.changes.values(), *self._deleted) if r and not self._lasts(r)]
        lanes = frozenset(lane for r in changed if (lane := r.lane)) | self._built_on
        return lanes or frozenset([CAMPAIGN_LANE] if changed or self.events else [])

    @property
    def lasting(self) -> set[Key]:
        """The changes that undo leaves in force."""
        return {key_of(r) for r in (*self.changes.values(), *self._deleted) if r and self._lasts(r)}

    def _lasts(self, record: Record) -> bool:
        return record.lasting or (record in self._kept and record not in self._deleted)

    def keep(self, record: Record) -> None:
        """Add a record as if it had always been there: in no lane, and never undone."""
        self._kept.append(self.put(record))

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
        if changes:
            self.changes |= changes
            self._tables, self._worked_out = self._tables | self._touched(changes), {}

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
    def rolling_for(
        self, *occasion: str, once: bool = False, warband: str = "", step: str | None = None
    ) -> Iterator[None]:
        """Key the dice inside by what they are for, so that no other order of play changes them.

        An occasion that comes only `once`, like one hero's injury after one battle, needs no
        stored counter. With a `warband`, its dice follow from that warband's key, and so are the
        same at home. `step` names what is played there, if the occasion does not tell it apart.
        """
        outer = self._occasion, self._once, self._keyed_by
        self._occasion, self._once, self._keyed_by = "/".join(occasion), once, warband
        self.occasions += [step or self._occasion] * bool(warband)
        try:
            yield
        finally:
            self._occasion, self._once, self._keyed_by = outer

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
        key = self._key("rule", rule)
        if key not in self.answers.overrides:
            raise Refusal(reason, rule, override=key)
        self.bend(rule, f"overrode “{rule}”: {reason}")

    def bend(self, rule: str, deed: str) -> None:
        """Tell the chronicle who departed from a rule. `deed` follows the sender's name."""
        name, secret = self.sender.name, self.in_secret_for
        audience = (secret,) if secret else None
        self.report(Overridden(text=f"{name} {deed}", rule=rule, audience=audience))
        if secret:
            id_ = f"{secret}/{len(self.where(SecretOverride, warband=secret))}"
            self.put(SecretOverride(id=id_, warband=secret, by=name, rule=rule))

    def publish_overrides(self) -> None:
        """Name each rule that was set aside in secret. Its reason may still hide a place."""
        for each in self.all(SecretOverride):
            self.report(Overridden(text=f"{each.by} overrode “{each.rule}”.", rule=each.rule))
            self.delete(each)

    def new_id(self, *, secret: bool = False) -> str:
        """Greater than any before it. A `secret` one is for what only one warband may know of."""
        used = self.one(UsedIds)
        stride = 1 if secret else used.stride
        return str(self.put(used.but(count=(used.count // stride + 1) * stride)).count)

    def chance(self, stream: str) -> random.Random:
        """Chance for what is always the app's: shuffles and secret deals."""
        return random.Random(f"{self.one(Seed).secret}/{stream}/{self._advance(f'~{stream}')}")

    def _advance(self, stream: str) -> int:
        record = self.find(Stream, stream) or Stream(id=stream)
        self.put(record.but(used=record.used + 1))
        return record.used

    def roll(self, expression: str, purpose: str, *, by: str = THE_TABLE) -> Roll:
        """Roll dice, the app's or the real ones. `by` is the warband whose player would throw."""
        dice = parse_dice(expression)
        if dice.number == 0:
            return dice.read(())
        question = DiceQuestion(
            key=self._key(f"{dice.number}D{dice.sides}", by),
            prompt=purpose,
            by=by,
            audience=self._audience,
            number=dice.number,
            sides=dice.sides,
            habit=by in self.one(RealDice).throwers,
        )
        thrown = self.answers.faces(question)
        chance = self._dice(question)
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

    def choose(
        self, prompt: str, options: Sequence[Option], *, by: str = THE_TABLE, about: str = ""
    ) -> str:
        """The id of the option that the player takes. A lone option is not asked about."""
        if not options:
            raise Refusal(f"There is nothing to choose from for: {prompt}")
        return self.pick(prompt, options, least=1, most=1, by=by, about=about)[0]

    def confirm(self, prompt: str, yes: str, no: str, *, by: str = THE_TABLE) -> bool:
        return self.choose(prompt, [Option("yes", yes), Option("no", no)], by=by) == "yes"

    def pick(
        self,
        prompt: str,
        options: Sequence[Option],
        *,
        least: int = 0,
        most: int | None = None,
        by: str = THE_TABLE,
        about: str = "",
    ) -> tuple[str, ...]:
        """The ids of the options that the player ticks."""
        if len(options) <= least:
            return tuple(option.id for option in options)
        question = ChoiceQuestion(
            key=self._key("choice", by),
            prompt=prompt,
            by=by,
            audience=self._audience,
            options=tuple(options),
            least=least,
            most=len(options) if most is None else min(most, len(options)),
            about=about,
        )
        return question.checked(self.answers.choice(question))

    def number(
        self,
        prompt: str,
        least: int,
        most: int,
        *,
        suggested: int | None = None,
        by: str = THE_TABLE,
    ) -> int:
        if least == most:
            return least
        question = NumberQuestion(
            key=self._key("number", by),
            prompt=prompt,
            by=by,
            audience=self._audience,
            least=least,
            most=most,
            suggested=least if suggested is None else suggested,
        )
        return question.checked(self.answers.number(question))

    def forget_dice(self, battle: str) -> None:
        """Drop the counters of a finished battle's occasions, but for the one now in hand."""
        spent = (s for s in self.all(Stream) if s.id.startswith(f"~dice/{battle}/"))
        self.delete(*(s for s in spent if not s.id.endswith(self._occasion)))

    def _dice(self, question: DiceQuestion) -> random.Random:
        if self._once:
            secret = dice_key(self, self._keyed_by) if self._keyed_by else self.one(Seed).secret
            return random.Random(f"{secret}/{question.key}")
        if question.by == self.at_own_affairs and "battle" not in self._stamp:
            stream = f"{own_streams(question.by)}{self._occasion}"
            return random.Random(f"{dice_key(self, question.by)}/{stream}/{self._advance(stream)}")
        stream = f"dice/{self._stamp.get('battle', '')}/{question.by}"
        return self.chance(f"{stream}/{self._occasion}" if self._occasion else stream)

    @property
    def _audience(self) -> tuple[str, ...] | None:
        audience = self._stamp.get("audience")
        return audience if isinstance(audience, tuple) else None

    def _key(self, *sort: str) -> str:
        """The how-manieth question of its sort on this occasion."""
        name = "/".join((self._occasion, *sort))
        self._asked[name] += 1
        return f"{name}#{self._asked[name]}"
