"""The campaign as it stands, for other threads to build pages from, and the tokens of phones.

The session's own tokens number the moves of the whole file, and would let a phone count other
players' secret steps. A phone's token counts only the moves in one lane that its seat may know
of, since the host started. It also names the host's run, so a restart ends every earlier token.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from app.engine.battle.deck import Deck, NamedCard
from app.engine.battle.records import Progress
from app.engine.lanes import EVERY_LANE, Lane, LaneKind, overlap
from app.engine.play import Stream
from app.engine.service.commands import Call, lane_of_call
from app.engine.service.devices.records import Hosting
from app.engine.service.seats import Organiser, Player, Seat
from app.engine.service.service import Notice, Service
from app.engine.state import State

__all__ = ["Moment", "Moments", "overlap"]

_Counts = Mapping[tuple[Seat | None, Lane], int]
"""Under None, the moves that everyone knows of."""


@dataclass(frozen=True, eq=False)
class Moment:
    state: State
    known: _Counts = field(default_factory=dict)
    moved: Mapping[Lane, int] = field(default_factory=dict)
    """Each lane's last move, secret or not. It is for caches, and never for a phone."""
    moves: int = 0

    def token(self, seat: Seat, lane: Lane) -> str:
        counts = (
            self.known.get((who, each), 0) for who in (None, seat) for each in {lane, EVERY_LANE}
        )
        return f"{self.state.one(Hosting).runs}.{sum(counts)}"

    def lane_of(self, seat: Seat, call: Call[Any]) -> Lane | None:
        return lane_of_call(self.state, seat, call)

    def is_a_card_after(self, earlier: "Moment") -> bool:
        """Whether only a battle's turn has moved on, which no map, roster or board shows."""
        passing = Progress, Deck, NamedCard, Stream
        return self.state.version(*passing) == earlier.state.version(*passing)

    def last_move(self, lane: Lane) -> int:
        """What undo offers in the lane stays the same while this does."""
        if lane.kind in (LaneKind.CAMPAIGN, LaneKind.EVERY):
            return self.moves
        return max(self.moved.get(lane, 0), self.moved.get(EVERY_LANE, 0))


class Moments:
    """Tell it of every notice, on the session's thread. Any thread may read `now`."""

    def __init__(self, service: Service) -> None:
        self._session = service.session
        self.now = Moment(service.session.state)

    def noticed(self, notice: Notice) -> None:
        now, moves = self.now, self.now.moves + bool(notice.lanes)
        self.now = Moment(
            self._session.state,
            self._counted(self._knowers(notice), notice.lanes),
            {**now.moved, **dict.fromkeys(notice.lanes, moves)},
            moves,
        )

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
