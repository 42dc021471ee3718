"""What a phone shows. It is built off the session's thread, once for all who see the same."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from threading import Lock
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from app.crash_log import log_crash
from app.engine.service.devices.moments import Moment, Moments
from app.engine.service.devices.surround import Surround, home_of, surround_of
from app.engine.service.frame import TONIGHT, club_rules_on
from app.engine.service.offers import Go, Lane, Note, Offer, Page, ScreenId
from app.engine.service.outcomes import Refusal
from app.engine.service.pages import Look
from app.engine.service.seats import Seat
from app.engine.service.service import Service
from app.phones.drawing import Stamps, draw_parts
from app.phones.targets import Trail, as_json
from app.phones.updates import Place, View, digest_of
from app.phones.writer import Closed, Writer

T = TypeVar("T")

SORRY = Note(
    title="Something went wrong",
    text="This page could not be drawn. Nothing is lost, and the laptop has noted the cause.",
)


_SLICE_SECONDS = 0.02
_BATTLE = Go(ScreenId.BATTLE).address.page


def _is_quick(trail: Trail) -> bool:
    """The battle's screen takes less time to draw than a thread does to be asked."""
    return len(trail) == 1 and trail[0].page == _BATTLE


class _Built(NamedTuple, Generic[T]):
    value: T
    moment: Moment


@dataclass
class _Drawn:
    """The last drawing of one address for one seat."""

    lock: Lock = field(default_factory=Lock)
    page: _Built[tuple[Page, Offer | None]] | None = None
    source: object = None
    tokens: dict[Lane, str] = field(default_factory=dict)
    view: View | None = None


_Labels = dict[Seat, tuple[str | None, str | None]]


class _Undoable:
    """Only the session's thread knows. It is asked once after a move, for all who show the lane."""

    def __init__(self, service: Service, writer: Writer) -> None:
        self._service, self._writer, self._lock = service, writer, Lock()
        self._lanes: dict[Lane, tuple[Moment, _Labels]] = {}

    def labels(self, moment: Moment, seat: Seat, lane: Lane) -> tuple[str | None, str | None]:
        if seat not in (labels := self._standing(moment, lane)):
            with self._lock:
                if seat not in (labels := self._standing(moment, lane)):
                    labels = self._writer.ask(partial(self._learn, moment, lane, seat)).result()
        return labels[seat]

    def look_ahead(self, moment: Moment) -> None:
        """On the session's thread, after a tap: it saves the table's pages a trip back here."""
        for lane in list(self._lanes):
            if moment.moved.get(lane) == moment.moves and not self._standing(moment, lane):
                self._learn(moment, lane)

    def _standing(self, moment: Moment, lane: Lane) -> _Labels:
        """A step in any lane can end a redo, by changing one of its records."""
        then, labels = self._lanes.get(lane, (moment, {}))
        if then.moves == moment.moves:
            return labels
        same = then.last_move(lane) == moment.last_move(lane)
        return labels if same and not any(redo for _, redo in labels.values()) else {}

    def _learn(self, moment: Moment, lane: Lane, *more: Seat) -> _Labels:
        seats = (*self._lanes.get(lane, (moment, {}))[1], *more)
        labels = {seat: self._service.undoable(seat, lane)[:2] for seat in seats}
        self._lanes[lane] = moment, labels
        return labels


class Views:
    def __init__(self, service: Service, moments: Moments, writer: Writer) -> None:
        self._service, self._moments, self._writer = service, moments, writer
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="pages")
        self._turn = Lock()
        self._drawn = lru_cache(maxsize=512)(lambda *_: _Drawn())
        self._surrounds: dict[Seat, _Built[Surround]] = {}
        self.undoable = _Undoable(service, writer)

    def close(self) -> None:
        self._threads.shutdown()

    async def view(self, seat: Seat, trail: Trail) -> View:
        """Of the topmost page that the seat may still see."""
        return await self._in_turn(lambda moment: self._view(moment, seat, trail), trail)

    async def some(self, earlier: Iterable[View]) -> dict[Place, View]:
        """What has become of the first few. It takes little longer than one page."""
        wanted = {each.place: each for each in earlier}
        quick = {place: each for place, each in wanted.items() if _is_quick(each.trail)}

        def build(moment: Moment) -> dict[Place, View]:
            views, until = {}, monotonic() + _SLICE_SECONDS
            for place, each in (quick or wanted).items():
                views[place] = self._view(moment, each.seat, each.trail)
                if monotonic() > until:
                    break
            return views

        return await self._in_turn(build, next(iter((quick or wanted).values())).trail)

    async def _in_turn(self, build: Callable[[Moment], T], trail: Trail) -> T:
        """Threads that run at once only slow each other, but none waits long for a slow page."""
        if _is_quick(trail):
            return build(self._moments.now)

        def run() -> T:
            has_turn = self._turn.acquire(timeout=_SLICE_SECONDS)
            try:
                return build(self._moments.now)
            finally:
                if has_turn:
                    self._turn.release()

        return await asyncio.wrap_future(self._threads.submit(run))

    def _view(self, moment: Moment, seat: Seat, trail: Trail) -> View:
        self._writer.give_way()
        refusal = ""
        tries = [trail[:depth] for depth in range(len(trail), 0, -1)]
        for each in (*tries, (home_of(seat),), (TONIGHT,)):
            try:
                view = self._of(moment, seat, each)
            except Refusal as error:
                refusal = refusal or error.reason
            else:
                as_it_is = view.trail == each and not refusal
                return view if as_it_is else replace(view, trail=each, refusal=refusal)
        raise Refusal(refusal)

    def _of(self, moment: Moment, seat: Seat, trail: Trail) -> View:
        here = trail[-1]

        def build(look: Look) -> tuple[Page, Offer | None]:
            return look.page(here), club_rules_on(look, here.page.removesuffix("_page"))

        drawn = self._drawn(seat, as_json(here), trail[0].page, len(trail) > 1)
        with drawn.lock:
            try:
                drawn.page = self._built(drawn.page, moment, seat, here.page, build)
                drawn.view = self._redraw(drawn, moment, seat, trail, *drawn.page.value)
            except (Refusal, Closed):
                raise
            except Exception as error:
                log_crash(error)
                drawn.view = self._redraw(drawn, moment, seat, trail, SORRY, None)
            return drawn.view

    def _built(
        self,
        last: _Built[T] | None,
        moment: Moment,
        seat: Seat,
        topic: str,
        build: Callable[[Look], T],
    ) -> _Built[T]:
        """The last, unless something that it read has changed."""
        if last and moment.bears_out(last.moment, topic):
            return last
        return _Built(build(moment.look(seat, topic, self._history)), moment)

    def _redraw(
        self,
        drawn: _Drawn,
        moment: Moment,
        seat: Seat,
        trail: Trail,
        page: Page,
        club_rules: Offer | None,
    ) -> View:
        built = self._built(self._surrounds.get(seat), moment, seat, "surround", surround_of)
        self._surrounds[seat], around = built, built.value
        undo, redo = self.undoable.labels(moment, seat, page.lane)
        source = page, around, undo, redo, club_rules
        fresh = all(moment.token(seat, lane) == token for lane, token in drawn.tokens.items())
        if drawn.view and fresh and source == drawn.source:
            return drawn.view
        stamps, here = Stamps(moment, seat, around.city), trail[-1]
        given: dict[str, Any] = {"around": around, "undo": undo, "redo": redo, "here": here}
        given["club_rules"] = club_rules
        parts = draw_parts(page, stamps, **given, screen=trail[0].page, sheet=len(trail) > 1)
        drawn.source, drawn.tokens = source, stamps.given
        return View(seat, trail, parts, digest_of(parts), page.lane)

    def _history(self, battle: str | None = None, *, since_turn: int = 0) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            return self._service.session.history(battle, since_turn=since_turn)

        return self._writer.ask(read).result()
