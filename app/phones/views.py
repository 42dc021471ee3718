"""What a phone shows. It is built off the session's thread, once for all who see the same."""

import asyncio
import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from app.crash_log import log_crash
from app.engine.service.devices.moments import Moment, Moments
from app.engine.service.devices.surround import home_of, surround_of
from app.engine.service.frame import TONIGHT, club_rules_on
from app.engine.service.offers import Lane, Note, Page
from app.engine.service.outcomes import Refusal
from app.engine.service.pages import Look
from app.engine.service.seats import Seat
from app.engine.service.service import Service
from app.phones.drawing import Stamps, draw
from app.phones.targets import Trail, as_json
from app.phones.writer import Closed, Writer

SORRY = Note(
    title="Something went wrong",
    text="This page could not be drawn. Nothing is lost, and the laptop has noted the cause.",
)


class View(NamedTuple):
    trail: Trail
    html: str
    digest: str
    lane: Lane
    refusal: str = ""
    """Why the page that was asked for is not the one shown."""

    @property
    def update(self) -> dict[str, str]:
        """As the phone's script takes it."""
        return {"at": as_json(self.trail), "html": self.html, "digest": self.digest}


@dataclass
class _Drawn:
    """The last drawing of one address for one seat."""

    lock: Lock = field(default_factory=Lock)
    moment: Moment | None = None
    parts: object = None
    tokens: dict[Lane, str] = field(default_factory=dict)
    view: View | None = None


class Views:
    def __init__(self, service: Service, moments: Moments, writer: Writer) -> None:
        self._service, self._moments, self._writer = service, moments, writer
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="pages")
        self._asked: dict[tuple[Seat, str, Moment], asyncio.Future[View]] = {}
        self._drawn = lru_cache(maxsize=512)(lambda *_: _Drawn())
        self._undoable = lru_cache(maxsize=512)(self._ask_undoable)

    def close(self) -> None:
        self._threads.shutdown()

    async def view(self, seat: Seat, trail: Trail) -> View:
        """Of the topmost page that the seat may still see. Those who ask at once share one job."""
        moment = self._moments.now
        key = seat, as_json(trail), moment
        if (job := self._asked.get(key)) is None:
            job = asyncio.wrap_future(self._threads.submit(self._view, moment, seat, trail))
            job.add_done_callback(lambda _: self._asked.pop(key))
            self._asked[key] = job
        return await asyncio.shield(job)

    def _view(self, moment: Moment, seat: Seat, trail: Trail) -> View:
        refusal = ""
        tries = [trail[:depth] for depth in range(len(trail), 0, -1)]
        for each in (*tries, (home_of(seat),), (TONIGHT,)):
            try:
                return self._of(moment, seat, each)._replace(trail=each, refusal=refusal)
            except Refusal as error:
                refusal = refusal or error.reason
        raise Refusal(refusal)

    def _of(self, moment: Moment, seat: Seat, trail: Trail) -> View:
        drawn = self._drawn(seat, as_json(trail[-1]), trail[0].page, len(trail) > 1)
        with drawn.lock:
            if drawn.view is None or drawn.moment is not moment:
                look = Look(seat, moment.state, self._history)
                try:
                    drawn.view = self._redraw(drawn, moment, look, look.page(trail[-1]), trail)
                except (Refusal, Closed):
                    raise
                except Exception as error:
                    log_crash(error)
                    drawn.view = self._redraw(drawn, moment, look, SORRY, trail)
                drawn.moment = moment
            return drawn.view

    def _redraw(self, drawn: _Drawn, moment: Moment, look: Look, page: Page, trail: Trail) -> View:
        seat, around = look.seat, surround_of(look)
        undo, redo = self._undoable(seat, page.lane, moment.last_move(page.lane))
        club_rules = club_rules_on(look, trail[-1].page.removesuffix("_page"))
        parts = page, around, undo, redo, club_rules
        fresh = all(moment.token(seat, lane) == token for lane, token in drawn.tokens.items())
        if drawn.view and fresh and parts == drawn.parts:
            return drawn.view
        stamps, here = Stamps(moment, seat, around.city), trail[-1]
        given: dict[str, Any] = {"around": around, "undo": undo, "redo": redo, "here": here}
        given["club_rules"] = club_rules
        html = draw(page, stamps, **given, screen=trail[0].page, sheet=len(trail) > 1)
        drawn.parts, drawn.tokens = parts, stamps.given
        return View(trail, html, hashlib.sha256(html.encode()).hexdigest()[:16], page.lane)

    def _ask_undoable(self, seat: Seat, lane: Lane, _: int) -> tuple[str | None, str | None]:
        return self._writer.ask(lambda: self._service.undoable(seat, lane)).result()[:2]

    def _history(self, battle: str | None = None, *, since_turn: int = 0) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            return self._service.session.history(battle, since_turn=since_turn)

        return self._writer.ask(read).result()
