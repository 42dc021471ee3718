"""Which step a seat takes back, or makes again, in the lane on its screen."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from app.engine.battle.records import Battle
from app.engine.lanes import CAMPAIGN_LANE, EVERY_LANE, Lane, LaneKind
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.outcomes import Done, Refused
from app.engine.service.seats import Organiser, Player, Seat, knows, lanes_of, seat_id, sender_of
from app.engine.session import Session
from app.engine.store.moves import Step
from app.engine.store.timeline import Hidden
from app.engine.warbands.records import Warband

Move = Callable[[Session, Seat, Lane], Step | Refused]
Travelled = Done[Go | None] | Refused
"""It tells the step's label, and leads to a battle that an undo has brought back."""


class Undoable(NamedTuple):
    """The labels of the steps that undo and redo would take."""

    undo: str | None
    redo: str | None
    token: int


def _maker(step: Step) -> Seat:
    """Samples and format 1 name no seat."""
    return msgspec.json.decode(step.by, type=Seat) if step.by else Organiser()


def _may(session: Session, seat: Seat, step: Step) -> bool:
    """A secret step is its maker's, and a step of one battle is that whole table's."""
    maker = _maker(step)
    if isinstance(seat, Organiser):
        return seat.secrets or not (step.secret and isinstance(maker, Player))
    if maker == seat:
        return EVERY_LANE not in step.lanes
    at_table = (lane for lane in lanes_of(session.state, seat) if lane.kind is LaneKind.BATTLE)
    return not step.secret and step.lanes <= set(at_table)


def _on_screen(
    session: Session, seat: Seat, lane: Lane, step_of: Callable[[Lane, Hidden], Step | None]
) -> Iterable[Step]:
    """The lane's own step. The campaign's screen also shows what this seat did for any warband.

    Another player's secret step is looked past, or the change of label would tell of it.
    """

    def hidden(step: Step) -> bool:
        if not (step.secret and isinstance(maker := _maker(step), Player)):
            return False
        return not knows(seat, maker.warband)

    if step := step_of(lane, hidden):
        yield step
    if lane == CAMPAIGN_LANE:
        own = seat_id(seat), seat_id(Organiser()) if isinstance(seat, Organiser) else None
        for band in session.state.all(Warband):
            if (step := step_of(band.lane, hidden)) and (step.by or seat_id(Organiser())) in own:
                yield step


def _sits_in(session: Session, seat: Seat, lane: Lane) -> bool:
    return isinstance(seat, Organiser) or lane in lanes_of(session.state, seat)


def _own(session: Session, seat: Seat, lane: Lane, step: Step | None) -> Step | None:
    return step if step and _sits_in(session, seat, lane) and _may(session, seat, step) else None


def _last(session: Session, seat: Seat, lane: Lane) -> Step | None:
    steps = _on_screen(session, seat, lane, session.last_step)
    return _own(session, seat, lane, max(steps, key=lambda step: step.number, default=None))


def _next(session: Session, seat: Seat, lane: Lane) -> Step | None:
    steps = _on_screen(session, seat, lane, session.next_step)
    return _own(session, seat, lane, min(steps, key=lambda step: step.number, default=None))


def undoable(session: Session, seat: Seat, lane: Lane) -> Undoable:
    if not _sits_in(session, seat, lane):
        return Undoable(None, None, 0)
    undo, redo = _last(session, seat, lane), _next(session, seat, lane)
    return Undoable(undo.label if undo else None, redo.label if redo else None, session.token(lane))


def undo(session: Session, seat: Seat, lane: Lane) -> Step | Refused:
    if (step := _last(session, seat, lane)) is None:
        return Refused("There is nothing here for you to undo.")
    if later := session.in_the_way(step):
        return _blocked(session, seat, step, later)
    session.undo(_lane_of(session.last_step, step))
    return step


def redo(session: Session, seat: Seat, lane: Lane) -> Step | Refused:
    if (step := _next(session, seat, lane)) is None:
        return Refused("There is nothing here for you to redo.")
    if earlier := session.in_the_way(step):
        return Refused(f"An earlier step must be redone first: “{earlier.label}”", "Redo")
    session.redo(_lane_of(session.next_step, step))
    return step


def _lane_of(step_of: Callable[[Lane], Step | None], step: Step) -> Lane:
    return next((lane for lane in sorted(step.lanes) if step_of(lane) == step), min(step.lanes))


def _blocked(session: Session, seat: Seat, step: Step, later: Step) -> Refused:
    who = sender_of(session.state, _maker(later)).name
    named = "" if later.secret else f" {who}: “{later.label}”"
    reason = f"“{step.label}” cannot be undone while a later step stands.{named}"
    battle = battle_of_step(session, later)
    return Refused(reason, "Undo", offer=Offer("Go to that battle", battle) if battle else None)


def battle_of_step(session: Session, step: Step) -> Go | None:
    """The battle under way that a step belongs to."""
    battles = (each for each in session.state.all(Battle) if each.lane in step.lanes)
    return next((Go(ScreenId.BATTLE, each.id) for each in battles), None)


class PastStep(NamedTuple):
    number: int
    turn: int
    label: str
    who: str


def recent_steps(session: Session, most: int = 200) -> list[PastStep]:
    """The latest steps in force in any lane, newest first, for the organiser to rewind."""
    return [
        PastStep(step.number, step.turn, step.label, sender_of(session.state, _maker(step)).name)
        for step in session.latest_steps(most)
    ]


def rewind(session: Session, number: int) -> None:
    makers = (_maker(step) for step in session.steps_after(number))
    others = dict.fromkeys(sender_of(session.state, seat).name for seat in makers)
    session.rewind(number)
    session.mark(f"The organiser rewound the campaign, over moves by: {', '.join(others)}.")
