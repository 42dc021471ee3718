"""An open campaign, as every front end uses it."""

from collections.abc import Callable, Set
from typing import Any, TypeVar

import msgspec

from app.engine.dice.answers import Asked
from app.engine.errors import Refusal
from app.engine.lanes import EVERY_LANE, Lane, LaneKind, overlap, warband_lane
from app.engine.play import Play
from app.engine.service import trust, undoing
from app.engine.service.commands import COMMANDS, Call, Command, lane_of_call
from app.engine.service.house_rules.following import keep_pack_in_step
from app.engine.service.offers import Address, Told, told
from app.engine.service.outcomes import STALE, Done, Refused, refused
from app.engine.service.pages import G, Look
from app.engine.service.passwords import SeatRules
from app.engine.service.questions import (
    GONE,
    Asking,
    Pending,
    Replies,
    Reply,
    asking_of,
    may_answer,
)
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import (
    AtTable,
    Organiser,
    Seat,
    lanes_of,
    seat_id,
    sender_of,
    viewer_of,
    warbands_of,
)
from app.engine.session import Notice, Session
from app.engine.warbands.records import dice_name

__all__ = ["Notice", "Service", "Session"]

T = TypeVar("T")


class Service:
    """Use it on one thread. A failure to save is raised as a `FileError`, with nothing changed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        keep_pack_in_step(session)

    def listen(self, listener: Callable[[Notice], None]) -> None:
        self.session.listen(listener)

    def look(self, seat: Seat, *, shared: bool = False) -> Look:
        return Look(seat, self.session.state, self.session.history, shared)

    def page(self, seat: Seat, address: Address[G]) -> G:
        return self.look(seat).page(address)

    def token(self, seat: Seat, call: Call[Any]) -> int:
        """What to send with a call from a page that is drawn now."""
        lane = lane_of_call(self.session.state, seat, call)
        return self.session.token(lane) if lane else 0

    def send(
        self,
        seat: Seat,
        call: Call[T],
        token: int,
        *,
        overrides: tuple[str, ...] = (),
        real_dice: bool = False,
    ) -> Done[T] | Asking | Refused:
        """With `real_dice`, every roll is asked for, whatever the players' habits."""
        state = self.session.state
        try:
            command = COMMANDS.named(call.command)
            args = command.checked(call.args)
        except Refusal as refusal:
            return refused(refusal)
        lane = command.lane(state, seat, args)
        if lane is None:
            return Refused(NOT_YOURS)
        if token != self.session.token(lane):
            return STALE
        pending = Pending(
            id=command.occasion(args),
            call=Call(call.command, msgspec.json.decode(msgspec.json.encode(args))),
            sender=seat,
            within=lane,
            real_dice=real_dice,
            secret_of=command.secret_of(state, lane),
        )
        earlier = state.find(Pending, pending.id)
        if earlier and (earlier.stands or (earlier.call, earlier.sender) == (pending.call, seat)):
            pending = earlier.but(aside=False)
        return self._run(seat, pending, overrides)

    def answer(
        self, seat: Seat, question: str, reply: Reply, *, overrides: tuple[str, ...] = ()
    ) -> Done[Any] | Asking | Refused:
        pending = self.session.state.find(Pending, question)
        if not (pending and pending.question and may_answer(self.look(seat), pending)):
            return Refused(GONE, stale=True)
        if reply.key != pending.question.key:
            return STALE
        try:
            outcome = self._run(seat, pending.answered(reply), overrides)
        except Refusal as refusal:
            return refused(refusal)
        if isinstance(outcome, Refused) and not (outcome.overrides or pending.stands):
            self._drop(pending)
        return outcome

    def put_aside(self, seat: Seat, question: str) -> None:
        """Cancel a waiting command, or keep it for later if it has shown a die."""
        pending = self.session.state.find(Pending, question)
        if pending and asking_of(self.look(seat), pending):
            if pending.stands:
                self.session.do(Play.put, pending.but(aside=True))
            else:
                self.session.do(Play.delete, pending)

    def _run(
        self, seat: Seat, pending: Pending, overrides: tuple[str, ...]
    ) -> Done[Any] | Asking | Refused:
        may_override = isinstance(seat, Organiser) or not self.session.state.one(SeatRules).locked
        if may_override:
            pending = pending.but(overrides=tuple(dict.fromkeys(pending.overrides + overrides)))
        try:
            result, play = self.session.attempt(
                Replies(pending), carry_out, pending, by=seat_id(pending.sender)
            )
        except Asked as asked:
            pending = pending.asking(asked.question, list(asked.so_far))
            self.session.do(Play.put, pending)
            return asking_of(self.look(seat), pending) or Done(None)
        except Refusal as refusal:
            if refusal.overridable and may_override:
                return Refused(refusal.reason, refusal.rule, (*pending.overrides, refusal.override))
            return refused(refusal)
        self._review_questions(play.lanes)
        return Done(result, told(play.events, viewer_of(seat)))

    def _review_questions(self, moved: Set[Lane]) -> None:
        """A step may have changed what a waiting command asks, or made it impossible."""
        for pending in self.session.state.all(Pending):
            if not overlap(moved, {pending.within}):
                continue
            play = Play(self.session.state, Replies(pending))
            try:
                carry_out(play, pending)
            except Asked as asked:
                self.session.do(Play.put, pending.asking(asked.question, play.events))
            except Refusal as refusal:
                if not refusal.overridable:
                    self._drop(pending)

    def _drop(self, pending: Pending) -> None:
        self.session.do(Play.delete, pending)
        if pending.stands and any(h.line.faces and h.audience is None for h in pending.heard):
            name = sender_of(self.session.state, pending.sender).name
            self.session.mark(f"{name} left a roll unfinished after it had been seen.")

    def undoable(self, seat: Seat, lane: Lane) -> undoing.Undoable:
        return undoing.undoable(self.session, seat, lane)

    def undo(self, seat: Seat, lane: Lane, token: int | None = None) -> undoing.Travelled:
        """A phone sends `Undoable.token`, so that two taps undo once."""
        return self._travel(undoing.undo, seat, lane, token)

    def redo(self, seat: Seat, lane: Lane, token: int | None = None) -> undoing.Travelled:
        return self._travel(undoing.redo, seat, lane, token)

    def _travel(
        self, move: undoing.Move, seat: Seat, lane: Lane, token: int | None
    ) -> undoing.Travelled:
        if token is not None and token != self.undoable(seat, lane).token:
            return STALE
        step = move(self.session, seat, lane)
        if isinstance(step, Refused):
            return step
        self._review_questions(step.lanes)
        reopened = undoing.battle_of_step(self.session, step) if move is undoing.undo else None
        return Done(reopened if lane.kind is not LaneKind.BATTLE else None, (Told(step.label),))

    def sit(self, seat: Seat, password: str = "") -> Refused | None:
        """Take a seat at a shared device. A look out of turn is marked in the chronicle."""
        return trust.sit(self.session, seat, password)

    def show_password(self, seat: Seat, *, replace: bool = False) -> str:
        """A seat's own. Anyone at the laptop may replace a forgotten one, with a public mark."""
        return trust.show_password(self.session, seat, replace=replace)

    def rewind(self, seat: Seat, step: int) -> Done[None] | Refused:
        """Take back every lane's steps after this one."""
        if not isinstance(seat, Organiser):
            return Refused(NOT_YOURS)
        undoing.rewind(self.session, step)
        self._review_questions({EVERY_LANE})
        return Done(None)

    @property
    def resting_seat(self) -> Seat:
        return trust.resting_seat(self.session.state)


def carry_out(play: Play, pending: Pending) -> tuple[object, Play]:
    """Run a command as its sender, within what his seat may touch."""
    command = COMMANDS.named(pending.call.command)
    args = command.checked(pending.call.args)
    if command.lane(play, pending.sender, args) is None:
        raise Refusal(NOT_YOURS)
    reach = _reach(play, pending, command)
    play.sender = sender_of(play, pending.sender)
    play.in_secret_for = pending.secret_of or ""
    if play.find(Pending, pending.id):
        play.delete(pending)
    occasion = pending.id
    if pending.within.kind is LaneKind.WARBAND and not command.far_reaching:
        play.at_own_affairs = pending.within.id
        occasion = ",".join(dice_name(play, part) for part in occasion.split(","))
    with play.rolling_for(occasion):
        result = command.function(play, **args)
    if not all(record is None or record.lasting for record in play.changes.values()) or play.events:
        play.builds_on(pending.within)
    if reach is not None and not play.lanes <= reach:
        raise Refusal(NOT_YOURS)
    return result, play


def _reach(play: Play, pending: Pending, command: Command[Any, Any]) -> frozenset[Lane] | None:
    """The lanes that the step may touch, whatever its other arguments name. None is any."""
    seat, lane = pending.sender, pending.within
    if isinstance(seat, Organiser) or command.far_reaching:
        return None
    sides = warbands_of(play, AtTable(lane.id)) if lane.kind is LaneKind.BATTLE else ()
    return lanes_of(play, seat) | {lane, *map(warband_lane, sides)}
