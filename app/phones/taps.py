"""A tap becomes a move or another page, and a note of what came of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from starlette.datastructures import FormData

from app.engine.service.devices.moments import Moments
from app.engine.service.devices.records import Device
from app.engine.service.offers import Address, Call, Go, Lane, Told, from_first_roll
from app.engine.service.outcomes import STALE, Done, Refusal, Refused, refused
from app.engine.service.questions import (
    Asking,
    ChoiceQuestion,
    DiceQuestion,
    NumberQuestion,
    Reply,
    question_page,
)
from app.engine.service.seats import Seat
from app.engine.service.service import Service
from app.phones.entries import filled, number_in, text_in, texts_in
from app.phones.targets import (
    Answer,
    Back,
    PutAside,
    Tapped,
    Trail,
    Travel,
    closed,
    led_to,
    read_target,
    read_trail,
)

Outcome = Done[Any] | Asking | Refused
_MOST_NEWS = 3


@dataclass(frozen=True)
class Tap:
    trail: Trail
    target: Tapped
    how: frozenset[str]
    posted: FormData

    @classmethod
    def read(cls, posted: FormData) -> "Tap":
        """Raises a `msgspec.DecodeError` for what no page of ours would send."""
        target = read_target(text_in(posted, "to"))
        how = frozenset(text_in(posted, "how").split())
        return cls(read_trail(text_in(posted, "at")), target, how, posted)

    @property
    def is_move(self) -> bool:
        return not isinstance(self.target, Go | Address | Back)

    def arguments(self, target: Call[Any] | Address[Any]) -> dict[str, Any]:
        return filled(target.args, self.posted, changes_only="changes_only" in self.how)


class Landing(NamedTuple):
    trail: Trail
    told: tuple[Told, ...] = ()
    refusal: Refused | None = None


def follow(tap: Tap) -> Landing:
    """For a tap that changes nothing but the page."""
    target = tap.target
    trail = closed(tap.trail) if "close" in tap.how or isinstance(target, Back) else tap.trail
    if isinstance(target, Address):
        try:
            target = Address(target.page, tap.arguments(target))
        except Refusal as refusal:
            return Landing(tap.trail, refusal=refused(refusal))
    return Landing(led_to(trail, target) if isinstance(target, Go | Address) else trail)


def landing_of(tap: Tap, outcome: Outcome) -> Landing:
    if isinstance(outcome, Refused):
        return Landing(tap.trail, refusal=outcome)
    trail = closed(tap.trail) if "close" in tap.how else tap.trail
    if isinstance(outcome, Asking):
        return Landing(trail)
    if isinstance(outcome.result, Go | Address):
        trail = led_to(trail, outcome.result)
    told = from_first_roll(outcome.told) or outcome.told[:_MOST_NEWS]
    return Landing(trail, () if "quiet" in tap.how else told)


class Moves:
    """Use it on the session's thread."""

    def __init__(self, service: Service, moments: Moments) -> None:
        self._service, self._moments = service, moments

    def make(self, device: Device, tap: Tap) -> Outcome:
        if self._moments.now.state.find(Device, device.id) != device:
            return STALE
        try:
            return self._make(device.seat, tap)
        except Refusal as refusal:
            return refused(refusal)

    def _is_stale(self, seat: Seat, lane: Lane | None, tap: Tap) -> bool:
        token = text_in(tap.posted, "token")
        return lane is not None and token != self._moments.now.token(seat, lane)

    def _make(self, seat: Seat, tap: Tap) -> Outcome:
        service, overrides = self._service, texts_in(tap.posted, "override")
        match target := tap.target:
            case Call():
                call: Call[Any] = Call(target.command, tap.arguments(target))
                if self._is_stale(seat, self._moments.now.lane_of(seat, call), tap):
                    return STALE
                token, real = service.token(seat, call), "real_dice" in tap.how
                return service.send(seat, call, token, overrides=overrides, real_dice=real)
            case Travel() | Answer() if self._is_stale(seat, target.lane, tap):
                return STALE
            case Travel():
                return self._travel(seat, target)
            case Answer():
                reply = _reply(service.page(seat, question_page(target.question)), target, tap)
                return service.answer(seat, target.question, reply, overrides=overrides)
            case PutAside():
                service.put_aside(seat, target.question)
        return Done(None)

    def _travel(self, seat: Seat, travel: Travel) -> Outcome:
        outcome = (self._service.redo if travel.redo else self._service.undo)(seat, travel.lane)
        if isinstance(outcome, Refused):
            return outcome
        self._moments.spend(seat, travel.lane)
        verb = "Redone" if travel.redo else "Undone"
        return Done(outcome.result, (Told(f"{verb}: {outcome.told[0].text}"),))


def _reply(asking: Asking, answer: Answer, tap: Tap) -> Reply:
    reply, typed = Reply(key=answer.key), text_in(tap.posted, "answer")
    match question := asking.question:
        case DiceQuestion() if question.key == answer.key and not answer.app_dice:
            return reply.but(faces=question.typed(typed))
        case ChoiceQuestion():
            return reply.but(chosen=texts_in(tap.posted, "answer"))
        case NumberQuestion():
            return reply.but(number=number_in(typed, question.prompt))
    return reply
