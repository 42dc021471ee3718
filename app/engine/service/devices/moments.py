"""The campaign as it stands, for other threads to build pages from, and the tokens of phones.

The session's own tokens number the moves of the whole file, and would let a phone count other
players' secret steps. A phone's token counts only the moves in one lane that its seat may know
of, since the host started. It also names the host's run, so a restart ends every earlier token.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from app.engine.battle.records import Battle
from app.engine.content.packs import installed
from app.engine.lanes import EVERY_LANE, Lane, LaneKind, warband_lane
from app.engine.service.commands import Call, lane_of_call
from app.engine.service.devices.records import HostingChoice, this_evening
from app.engine.service.devices.watching import Watched
from app.engine.service.pages import HistoryReader, Look
from app.engine.service.questions import Pending
from app.engine.service.seats import Organiser, Player, Seat
from app.engine.service.service import Notice, Service
from app.engine.state import State, tag_of
from app.engine.store.history import Entry

__all__ = ["EVERY_LANE", "LaneKind", "Moment", "Moments", "warband_lane"]

_Counts = Mapping[tuple[Seat | None, Lane], int]
"""Under None, the moves that everyone knows of."""


@dataclass(frozen=True, eq=False)
class Moment:
    state: State
    known: _Counts = field(default_factory=dict)
    moved: Mapping[Lane, int] = field(default_factory=dict)
    """Each lane's last move, secret or not. It is for caches, and never for a phone."""
    moves: int = 0
    chronicle: object = field(default_factory=object)
    """It stays the same while only the small moves of battles are made."""
    _itself: object = field(default_factory=object, init=False)
    _watched: dict[str, Watched] = field(default_factory=dict, init=False)

    def token(self, seat: Seat, lane: Lane) -> str:
        counts = (
            self.known.get((who, each), 0) for who in (None, seat) for each in {lane, EVERY_LANE}
        )
        return f"{self.state.one(HostingChoice).runs}.{sum(counts)}"

    def lane_of(self, seat: Seat, call: Call[Any]) -> Lane | None:
        return lane_of_call(self.state, seat, call)

    def look(self, seat: Seat, topic: str, history: HistoryReader) -> Look:
        """Pages of one topic read much the same, so what all seats read of it is noted together."""
        state = self._watched.get(topic) or self._watched.setdefault(topic, Watched(self.state))

        def noted(battle: str | None = None, *, since_turn: int = 0) -> Sequence[Entry]:
            under_way = battle and state.find(Battle, battle)
            state.read.add(self._itself if under_way else self.chronicle)
            return history(battle, since_turn=since_turn)

        return Look(seat, state, noted)

    def bears_out(self, earlier: "Moment", topic: str) -> bool:
        """Whether all that its looks have read of a topic is still the same."""
        read = earlier._watched[topic].read
        return read <= self._standing and earlier._besides == self._besides

    @cached_property
    def _standing(self) -> set[object]:
        return {*self.state.version(), self.chronicle, self._itself}

    @cached_property
    def _besides(self) -> object:
        """A page may have sought a kind of record before there was any."""
        return len(self._standing), installed(), this_evening()

    def last_move(self, lane: Lane) -> int:
        """What undo offers in the lane stays the same while this does."""
        if lane.kind in (LaneKind.CAMPAIGN, LaneKind.EVERY):
            return self.moves
        return max(self.moved.get(lane, 0), self.moved.get(EVERY_LANE, 0))


def _is_small(notice: Notice) -> bool:
    told = all(event.minor for event in notice.events) if notice.events else not notice.event_tags
    return told and all(lane.kind is LaneKind.BATTLE for lane in notice.lanes) and not notice.undone


def _lanes_of(pending: Pending) -> tuple[Lane, ...]:
    return pending.within, *([warband_lane(pending.question.by)] if pending.question else [])


class Moments:
    """Tell it of every notice, on the session's thread. Any thread may read `now`."""

    def __init__(self, service: Service) -> None:
        self._session = service.session
        self.now = Moment(service.session.state)

    def noticed(self, notice: Notice) -> frozenset[Lane]:
        """Gives the lanes that moved, and those of any question that came or went."""
        now, moves = self.now, self.now.moves + bool(notice.lanes)
        self.now = Moment(
            self._session.state,
            self._counted(self._knowers(notice), notice.lanes),
            {**now.moved, **dict.fromkeys(notice.lanes, moves)},
            moves,
            now.chronicle if _is_small(notice) else object(),
        )
        asked = (id_ for tag, id_ in notice.changed if tag == tag_of(Pending))
        found = (each.state.find(Pending, id_) for id_ in asked for each in (now, self.now))
        return notice.lanes.union(*(_lanes_of(pending) for pending in found if pending))

    def spend(self, seat: Seat, lane: Lane) -> None:
        """End a seat's token. Undo on the campaign's screen may have moved another lane."""
        self.now = replace(self.now, known=self._counted([seat], [lane]))

    def _counted(self, knowers: Iterable[Seat | None], lanes: Iterable[Lane]) -> _Counts:
        counts = Counter(self.now.known)
        counts.update((who, lane) for who in knowers for lane in lanes)
        return counts

    def _knowers(self, notice: Notice) -> set[Seat | None]:
        if not notice.lanes or any(event.audience is None for event in notice.events):
            return {None}
        lane = min(notice.lanes)
        step = (self._session.next_step if notice.undone else self._session.last_step)(lane)
        if step and not step.secret:
            return {None}
        warbands = [each for event in notice.events for each in event.audience or ()]
        if not notice.events:
            warbands = [each.id for each in notice.lanes if each.kind is LaneKind.WARBAND]
        maker = msgspec.json.decode(step.by, type=Seat) if step and step.by else Organiser()
        return {maker, *map(Player, warbands)}
