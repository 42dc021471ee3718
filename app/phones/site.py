"""Every address that the host answers."""

import asyncio
import re
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Lock

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from app.engine.service.campaign.overlay import City
from app.engine.service.devices.joining import come_again
from app.engine.service.devices.moments import Moments
from app.engine.service.devices.records import Device, this_evening
from app.engine.service.devices.surround import bare_city, city_edition
from app.engine.service.outcomes import FileError, Refused, WyrdtableError
from app.engine.service.seats import Seat
from app.engine.service.service import Service
from app.folders import bundled, icon_source
from app.phones.door import Door
from app.phones.drawing import Stamps, draw, scripts, styles
from app.phones.entries import text_in
from app.phones.guards import Limits, Rate, plain_page, posted_in
from app.phones.kept import kept
from app.phones.streams import Streams, compressed, plain
from app.phones.taps import Landing, Moves, Outcome, Tap, follow, landing_of
from app.phones.targets import read_trail
from app.phones.views import Views
from app.phones.writer import Closed, Writer

Picture = Callable[[City, bytes], bytes]
"""Paints a city, given the group's own picture of it if there is one, as a JPEG. It is called
off the session's thread."""

_ONE_PACKET = 1000
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


@lru_cache(maxsize=512)
def _file(path: str) -> tuple[bytes, str]:
    if path == "phone.css":
        return styles(), "text/css"
    if path == "phone.js":
        return scripts(), "text/javascript"
    if icon := re.fullmatch(r"icons/([\w-]{1,80})\.svg", path):
        return icon_source(icon[1]).replace("<svg ", '<svg id="i" ', 1).encode(), "image/svg+xml"
    if re.fullmatch(r"fonts/[a-z]{1,20}\.woff2", path) and bundled(f"page/{path}").is_file():
        return bundled(f"page/{path}").read_bytes(), "font/woff2"
    raise HTTPException(404, "There is no such page.")


async def _static(request: Request) -> Response:
    body, kind = _file(request.path_params["path"])
    return Response(body, media_type=kind, headers=_FOR_GOOD)


async def _explained(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return plain_page(error.status_code, error.detail)
        case msgspec.DecodeError() | RecursionError() | UnicodeError():
            return plain_page(400, "That request is not one that Wyrdtable's pages make.")
        case Closed():
            return plain_page(503, "The laptop has stopped hosting.")
        case WyrdtableError():
            return plain_page(409, str(error))
    return plain_page(500, "Something went wrong. Nothing is lost, and the laptop has noted it.")


class Site:
    def __init__(
        self,
        service: Service,
        moments: Moments,
        writer: Writer,
        picture: Picture,
        unsaved: Callable[[str], object],
        limits: Limits,
        *,
        https: bool,
    ) -> None:
        self._moments, self._writer, self._limits = moments, writer, limits
        self._paint, self._painting, self._picture = picture, Lock(), ("", b"")
        self._unsaved, self._come_again = unsaved, partial(come_again, service)
        self._moves, self._rate = Moves(service, moments), Rate(limits.moves_a_second, 1)
        self.door = Door(service, moments, writer, limits, https=https)
        self.views = Views(service, moments, writer)
        self.streams = Streams(moments, self.views, writer)
        expected = (HTTPException, msgspec.DecodeError, RecursionError, UnicodeError)
        self.app = Starlette(
            routes=[
                Route("/", self._document),
                Route("/take", self._take, methods=["POST"]),
                Route("/stream", self._stream),
                Route("/city", self._city),
                Route("/city/outlines", self._outlines),
                Route("/picture/{key}", self._portrait),
                Route("/file/{key}", self._download),
                Route("/join", self.door.join, methods=["GET", "POST"]),
                Route("/join/{key}", self.door.by_key),
                Route("/static/{path:path}", _static),
            ],
            middleware=[Middleware(GZipMiddleware, minimum_size=_ONE_PACKET, compresslevel=8)],
            exception_handlers=dict.fromkeys(
                (*expected, Closed, WyrdtableError, Exception), _explained
            ),
        )

    async def _document(self, request: Request) -> Response:
        device = self.door.device_of(request)
        if device is None or device.waiting:
            return self.door.page(request)
        view = await self.views.view(device.seat, read_trail(request.query_params.get("at", "")))
        return HTMLResponse(draw("phone.html", view=view))

    async def _stream(self, request: Request) -> Response:
        device, asked = self.door.device_of(request), request.query_params
        if device is None:
            raise HTTPException(403, "This phone has not joined.")
        if request.method == "HEAD":
            return Response()
        events = self.streams.events(device, read_trail(asked.get("at", "")), asked.get("has", ""))
        headers, packed = {"X-Accel-Buffering": "no"}, plain
        if "gzip" in request.headers.get("accept-encoding", ""):
            packed, headers["Content-Encoding"] = compressed, "gzip"
        return StreamingResponse(packed(events), media_type="text/event-stream", headers=headers)

    async def _take(self, request: Request) -> Response:
        device = self.door.seated(request)
        if device.evening != this_evening():
            self._writer.ask(partial(self._come_again, device.id))
        posted = await posted_in(request, self._limits, uploads=True)
        try:
            tap, had = Tap.read(posted), self.streams.sent_to(device, text_in(posted, "has"))
            if tap.is_move:
                self._rate.require(device.id)
                job = self._writer.ask(partial(self._saving, device, tap))
                landing = landing_of(tap, await asyncio.wrap_future(job))
            else:
                landing = follow(tap)
        finally:
            await posted.close()
        view = await self.views.view(self.door.seated(request).seat, landing.trail)
        if (reason := view.refusal) and not tap.is_move:
            view = await self.views.view(device.seat, tap.trail)
            landing = Landing(tap.trail, refusal=Refused(reason))
        news = self._news(device.seat, landing)
        answer = view.since(had, news=news, done=not landing.refusal)
        return Response(b"".join(answer), media_type="application/json")

    def _saving(self, device: Device, tap: Tap) -> Outcome:
        try:
            outcome = self._moves.make(device, tap)
            self.views.undoable.look_ahead(self._moments.now)
            return outcome
        except FileError as error:
            self._unsaved(str(error))
            return Refused("The laptop could not save that move. Tell the organiser.", "Not saved")

    def _news(self, seat: Seat, landing: Landing) -> str:
        if not (landing.told or landing.refusal):
            return ""
        stamps = Stamps(self._moments.now, seat)
        return draw("news.html", stamps, told=landing.told, refusal=landing.refusal)

    async def _portrait(self, request: Request) -> Response:
        self.door.seated(request)
        if not (picture := kept(request.path_params["key"])):
            raise HTTPException(404, "There is no such picture.")
        kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return Response(picture, media_type=kind, headers=_FOR_GOOD)

    async def _download(self, request: Request) -> Response:
        self.door.seated(request)
        if not (data := kept(request.path_params["key"])):
            raise HTTPException(404, "That file is out of date. Open its page again.")
        headers = {"Cache-Control": "no-store"}
        return Response(data, media_type="application/octet-stream", headers=headers)

    async def _city(self, request: Request) -> Response:
        self.door.seated(request)
        picture = await asyncio.to_thread(self._painted)
        return Response(picture, media_type="image/jpeg", headers=_FOR_GOOD)

    def _outlines(self, request: Request) -> Response:
        """They are most of a map's bytes, and seldom change."""
        self.door.seated(request)
        drawn = draw("campaign/outlines.svg", places=bare_city(self._moments.now.state)[0].places)
        return Response(drawn, media_type="image/svg+xml", headers=_FOR_GOOD)

    def _painted(self) -> bytes:
        state = self._moments.now.state
        if not (edition := city_edition(state)):
            raise HTTPException(404, "This campaign has no map.")
        with self._painting:
            if self._picture[0] != edition:
                self._picture = edition, self._paint(*bare_city(state))
            return self._picture[1]
