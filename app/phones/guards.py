"""What keeps other sites, guesses and floods from the campaign."""

import asyncio
import ipaddress
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass
from socket import IPPROTO_TCP, TCP_NODELAY
from time import monotonic
from typing import Any, cast
from urllib.parse import urlsplit

from starlette.datastructures import FormData, Headers, MutableHeaders, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from app.crash_log import log_crash
from app.phones.drawing import draw

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n"
    b"Content-Length: 34\r\n\r\nThe laptop has too many visitors.\n"
)


@dataclass(frozen=True)
class Limits:
    form_bytes: int = 64 * 1024
    upload_bytes: int = 10 * 1024 * 1024
    moves_a_second: int = 20
    wrong_passwords_a_minute: int = 5
    connections: int = 256


def plain_page(status: int, words: str) -> Response:
    return HTMLResponse(draw("plain.html", words=words), status)


class Rate:
    """At most so many in so many seconds, for each of any number of senders."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: dict[str, deque[float]] = {}

    def is_spent(self, sender: str) -> bool:
        times = self._times.get(sender, deque())
        return len(times) >= self._most and monotonic() - times[0] < self._seconds

    def count(self, sender: str) -> None:
        now = monotonic()
        if sender not in self._times:
            self._times = {k: t for k, t in self._times.items() if now - t[-1] < self._seconds}
        self._times.setdefault(sender, deque(maxlen=self._most)).append(now)

    def require(self, sender: str) -> None:
        if self.is_spent(sender):
            raise HTTPException(429, "That is too many taps at once. Wait a moment.")
        self.count(sender)


async def posted_in(request: Request, limits: Limits, *, uploads: bool = False) -> FormData:
    """Close it after use, since an upload may lie in a temporary file."""
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in request.headers:
        raise HTTPException(411, "That request does not say how long it is.")
    uploads = uploads and request.headers.get("content-type", "").startswith("multipart/")
    form_too_long = HTTPException(413, f"A form can hold {limits.form_bytes // 1024} KB at most.")
    file_too_long = HTTPException(413, f"A file can be {limits.upload_bytes >> 20} MB at most.")
    if int(length) > limits.form_bytes + uploads * limits.upload_bytes:
        raise file_too_long if uploads else form_too_long
    try:
        async with asyncio.timeout(120 if uploads else 15):
            posted = await request.form(max_files=int(uploads), max_fields=2000)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "That request did not arrive whole.") from None
    files = sum(v.size or 0 for _, v in posted.multi_items() if isinstance(v, UploadFile))
    if int(length) - files > limits.form_bytes:
        await posted.close()
        raise form_too_long
    return posted


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guarded:
    """Answers only to our own names and our own pages, and marks every response."""

    def __init__(self, app: ASGIApp, names: Collection[str], origin: str) -> None:
        self._app, self._names, self._origin = app, names, origin

    def _is_ours(self, scope: Scope) -> bool:
        """A site that points its own name at the laptop still has to send that name."""
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if not (name in self._names or _is_address(name)):
            return False
        own = f"http://{host}"
        return headers.get("origin", own) in (own, self._origin or own) and (
            scope["method"] != "POST" or headers.get("sec-fetch-site") in (None, "same-origin")
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = "That request came by way of another site."
        app = self._app if self._is_ours(scope) else plain_page(403, refusal)
        try:
            await app(scope, receive, marked)
        except Exception as error:
            log_crash(error)


def crowd_limited(most: int) -> type[H11Protocol]:
    """Past the limit, a connection that has asked for nothing goes, or one of the greediest's."""

    class Connection(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            # A response is two writes, and the second must not wait for the first's receipt.
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            self.since = monotonic()
            everyone = cast("set[Connection]", self.connections)
            others = [c for c in everyone if c is not self and not c.transport.is_closing()]
            if len(others) < most:
                return
            silent = [each for each in others if each.cycle is None]
            held = Counter(each.sender for each in others)
            ((greediest, _),) = held.most_common(1)
            if not silent and held[self.sender] + 1 >= held[greediest]:
                self.turn_away()
                return
            spare = silent or [each for each in others if each.sender == greediest]
            min(spare, key=lambda each: each.since).turn_away()

        @property
        def sender(self) -> str:
            return self.client[0] if self.client else ""

        def turn_away(self) -> None:
            if self.cycle is None:
                self.transport.write(_FULL)
            self.transport.abort()

    return Connection
