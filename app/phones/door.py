"""Joining: the evening's key, a private link, a password, or asking to be let in."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TypeVar

import msgspec
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.engine.service.devices import joining
from app.engine.service.devices.moments import Moments
from app.engine.service.devices.records import Device, cookie_name, device_id, device_with
from app.engine.service.outcomes import Refusal
from app.engine.service.seats import Organiser, Public, Seat
from app.engine.service.service import Service
from app.phones.drawing import draw
from app.phones.entries import text_in
from app.phones.guards import Limits, Rate, posted_in
from app.phones.writer import Writer

T = TypeVar("T")

_KEY = "wyrdtable-key"
_A_YEAR = 365 * 24 * 3600
_MAKES = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")


class Door:
    def __init__(
        self, service: Service, moments: Moments, writer: Writer, limits: Limits, *, https: bool
    ) -> None:
        self._service, self._moments, self._writer = service, moments, writer
        self._limits, self._https = limits, https
        self._cookie = cookie_name(moments.now.state)
        self._knocks = Rate(limits.moves_a_second, 1)
        self._guesses = Rate(limits.wrong_passwords_a_minute, 60)
        self.key = secrets.token_urlsafe(16)
        """This evening's. It is never stored."""

    def device_of(self, request: Request) -> Device | None:
        return device_with(self._moments.now.state, request.cookies.get(self._cookie, ""))

    def seated(self, request: Request) -> Device:
        device = self.device_of(request)
        if device is None or device.waiting:
            raise HTTPException(403, "This phone has not joined.")
        return device

    def _linked(self, request: Request) -> Seat | None:
        return joining.seat_with_link(self._moments.now.state, request.cookies.get(_KEY, ""))

    def _may_choose(self, request: Request) -> bool:
        device = self.device_of(request)
        keyed = joining.same_key(request.cookies.get(_KEY, ""), self.key)
        return keyed or bool(device and not device.waiting)

    def _set(self, response: Response, name: str, value: str, seconds: int) -> None:
        response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=self._https)

    async def _write(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._writer.ask(job))

    async def by_key(self, request: Request) -> Response:
        """The key goes into a cookie, and out of the address bar."""
        key, device = request.path_params["key"], self.device_of(request)
        linked = joining.seat_with_link(self._moments.now.state, key)
        if not (linked or joining.same_key(key, self.key)):
            if device:
                return RedirectResponse("/", 303)
            return self.page(request, "That code is out of date. Scan the laptop's again.", 403)
        if device and not device.waiting and linked in (None, device.seat):
            return RedirectResponse("/", 303)
        response = RedirectResponse("/join", 303)
        self._set(response, _KEY, key, 3600)
        return response

    def page(
        self, request: Request, complaint: str = "", status: int = 200, password: str = ""
    ) -> Response:
        state, device = self._moments.now.state, self.device_of(request)
        linked, known = self._linked(request), self._may_choose(request)
        own = device and known and joining.described(state, device.seat, device.founding)
        keeps_door = device and not device.waiting and isinstance(device.seat, Organiser)
        phones = joining.joined(state) if keeps_door else ()
        html = draw(
            "door.html",
            door=joining.door_of(state) if known else None,
            linked=linked and joining.described(state, linked),
            device=device,
            own=own,
            others=[each for each in phones if each.device != device],
            complaint=complaint,
            password=password,
        )
        return HTMLResponse(html, status)

    async def join(self, request: Request) -> Response:
        if request.method != "POST":
            return self.page(request)
        sender = request.client.host if request.client else ""
        self._knocks.require(sender)
        posted = await posted_in(request, self._limits)
        match text_in(posted, "by"):
            case "link" if seat := self._linked(request):
                return await self._enter(request, seat, how="by its private link")
            case "password":
                return await self._by_password(request, posted, sender)
            case "asking":
                chosen = self._chosen(request, posted)
                return await self._enter(request, chosen or Public(), waiting=chosen != Public())
            case "founding" if self._may_choose(request):
                if not (name := " ".join(text_in(posted, "name").split())):
                    return self.page(request, "Give your warband a name.", 409)
                return await self._enter(request, Public(), waiting=True, founding=name)
            case "leaving" if device := self.device_of(request):
                await self._write(lambda: joining.leave(self._service, device))
            case "letting in" | "removing" as way:
                deed = joining.remove if way == "removing" else joining.let_in
                by, phone = self.seated(request).seat, text_in(posted, "phone")
                await self._write(lambda: deed(self._service, by, phone))
                return RedirectResponse("/join", 303)
            case "showing":
                seat = self.seated(request).seat
                words = await self._write(lambda: self._service.show_password(seat))
                return self.page(request, password=words)
        return RedirectResponse("/", 303)

    def _chosen(self, request: Request, posted: FormData) -> Seat | None:
        if not (self._may_choose(request) and (text := text_in(posted, "seat"))):
            return None
        wanted: Seat = msgspec.json.decode(text, type=Seat)
        if all(each.seat != wanted for each in joining.door_of(self._moments.now.state).seats):
            raise HTTPException(404, "That seat is no longer there.")
        return wanted

    async def _by_password(self, request: Request, posted: FormData, sender: str) -> Response:
        if self._guesses.is_spent(sender):
            return self.page(request, "Too many wrong passwords. Try again in a minute.", 429)
        state, typed = self._moments.now.state, text_in(posted, "password")
        if chosen := self._chosen(request, posted):
            seat = chosen if joining.unlocks(state, chosen, typed) else None
        else:
            seat = joining.seat_with_password(state, typed)
        if seat is None:
            self._guesses.count(sender)
            return self.page(request, "That is not the password. It is three short words.", 403)
        return await self._enter(request, seat)

    async def _enter(
        self,
        request: Request,
        seat: Seat,
        *,
        waiting: bool = False,
        founding: str = "",
        how: str = "",
    ) -> Response:
        cookie, agent = secrets.token_urlsafe(24), request.headers.get("user-agent", "")
        make = next((each for each in _MAKES if each in agent), "")
        device = Device(
            id=device_id(cookie), seat=seat, make=make, waiting=waiting, founding=founding
        )
        earlier = self.device_of(request)
        try:
            await self._write(lambda: joining.enter(self._service, device, earlier, how=how))
        except Refusal as refusal:
            return self.page(request, refusal.reason, 409)
        response = RedirectResponse("/", 303)
        self._set(response, self._cookie, cookie, _A_YEAR)
        if not waiting:
            response.delete_cookie(_KEY)
        return response
