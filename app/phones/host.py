"""A web server on a thread of its own, for one open campaign."""

import asyncio
import gc
import ipaddress
import logging
import os
import socket
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import takewhile
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
import uvicorn

from app.engine.service.devices import joining
from app.engine.service.devices.moments import Moments
from app.engine.service.devices.records import Device
from app.engine.service.outcomes import WyrdtableError
from app.engine.service.preparing import preparing
from app.engine.service.seats import Public, Seat
from app.engine.service.service import Notice, Service
from app.phones.drawing import compiling
from app.phones.guards import Guarded, Limits, crowd_limited
from app.phones.site import Picture, Site
from app.phones.writer import Writer

LOOPBACK = "127.0.0.1"
EVERY_CARD = "0.0.0.0"
USUAL_PORT = 8999
_USUAL_LIMITS = Limits()
_TURNS_TO_ACCEPT = 5
_THREAD_TURN_SECONDS = 0.0002
"""Python's own is 5 ms, which the session's thread would wait after each call to SQLite or Qt
while a page is being built."""


class Invitation(NamedTuple):
    """One way to reach the host."""

    card: str
    """The name of the network card."""
    origin: str
    key: str

    @property
    def short(self) -> str:
        return self.origin.removeprefix("http://")

    @property
    def url(self) -> str:
        return self.link(self.key)

    @property
    def is_local(self) -> bool:
        """Whether only this computer can use it."""
        return urlsplit(self.origin).hostname == LOOPBACK

    def link(self, key: str) -> str:
        return f"{self.origin}/join/{key}"

    @property
    def code(self) -> segno.QRCode:
        return segno.make_qr(self.url, error="m")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stop = asyncio.Event()

    async def main_loop(self) -> None:
        """Uvicorn's own wakes ten times a second, and the laptop is on battery."""
        await self.stop.wait()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A phone that reads nothing must not keep the laptop waiting."""
        # A connection that has only just been accepted takes a few turns of the loop to be listed,
        # and would be left open if its server closed first.
        loop = asyncio.get_running_loop()
        for listener in sockets or ():
            with suppress(NotImplementedError):  # Windows' loop has no readers.
                loop.remove_reader(listener)
        for _ in range(_TURNS_TO_ACCEPT):
            await asyncio.sleep(0)
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=2)
        await asyncio.sleep(0)


def _listening(address: str, ports: list[int]) -> socket.socket:
    """On the first of these ports that is free."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        for port in ports[:-1]:
            with suppress(OSError):
                return socket.create_server((address, port), family=family, backlog=512)
        return socket.create_server((address, ports[-1]), family=family, backlog=512)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", "") or error).partition(" (while")[0]
        raise WyrdtableError(f"Cannot listen on {address}, port {ports[-1]}: {cause}.") from error


def network_cards() -> list[tuple[str, str]]:
    """Each address that a phone might reach, the likeliest first."""
    found = [
        (card.nice_name, each.ip)
        for card in ifaddr.get_adapters()
        for each in card.ips
        if isinstance(each.ip, str) and not ipaddress.ip_address(each.ip).is_loopback
    ]

    def unlikely(card: tuple[str, str]) -> tuple[bool, ...]:
        address = ipaddress.ip_address(card[1])
        home = card[1].startswith(("192.168.", "172.20.10."))
        return address.is_link_local, not address.is_private, not home, card[1].endswith(".1")

    return sorted(found, key=unlikely)


class Host:
    """Make it, call `work` and close it on the session's thread.

    `wake` is called from any thread, once for each call of `work` that is wanted. With no `port`,
    it takes the one that the campaign's phones know. `unsaved` is told why a phone's move could
    not be saved. WYRDTABLE_URL names the address of a proxy, if phones come through one.
    """

    def __init__(
        self,
        service: Service,
        picture: Picture,
        wake: Callable[[], object],
        *,
        address: str = LOOPBACK,
        port: int | None = None,
        unsaved: Callable[[str], object] = lambda _: None,
        limits: Limits = _USUAL_LIMITS,
    ) -> None:
        self.service, self._address = service, address or LOOPBACK
        self._proxy = os.environ.get("WYRDTABLE_URL", "").rstrip("/")
        ports = [joining.last_port(service) or USUAL_PORT, 0] if port is None else [port]
        listener = _listening(self._address, ports)
        self.port: int = listener.getsockname()[1]
        try:
            joining.begin_hosting(service, self.port)
        except WyrdtableError:
            listener.close()
            raise
        self.writer, self._moments = Writer(wake), Moments(service)
        https = self._proxy.startswith("https:")
        self._site = Site(
            service, self._moments, self.writer, picture, unsaved, limits, https=https
        )
        machine = socket.gethostname().lower().removesuffix(".local")
        names = {"localhost", machine, f"{machine}.local", address.lower()}
        names.add(urlsplit(self._proxy).hostname or "localhost")
        config = uvicorn.Config(
            Guarded(self._site.app, names, self._proxy),
            http=crowd_limited(limits.connections),
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            log_level=logging.CRITICAL,
            access_log=False,
            proxy_headers=bool(self._proxy),
            timeout_keep_alive=30,
        )
        self._server, self._loop = _Server(config), asyncio.new_event_loop()
        self._thread = Thread(target=self._serve, args=[listener], name="phones", daemon=True)
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        self._thread.start()
        service.listen(self._noticed)

    def _serve(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listener]))

    def prepare(self) -> Future[None]:
        """Load, between other work, all that a first tap would wait for."""
        ready, steps = Future[None](), preparing(lambda: self.service.look(Public()))

        def compile_templates() -> None:
            try:
                all(takewhile(lambda _: not self.writer.closed, compiling()))
                gc.freeze()
            finally:
                ready.set_result(None)

        def step() -> None:
            # A faulty rule file is for whoever opens it to hear of.
            with suppress(WyrdtableError):
                if next(steps, None):
                    self.writer.ask(step)
                    return
            Thread(target=compile_templates, name="templates", daemon=True).start()

        self.writer.ask(step)
        return ready

    def work(self) -> None:
        self.writer.work()

    def _noticed(self, notice: Notice) -> None:
        if not self.writer.closed:
            lanes = self._moments.noticed(notice)
            tell = partial(self._site.streams.changed, lanes, devices=notice.about(Device))
            # As a job of its own, so that the laptop's screen is painted before any phone's.
            self.writer.ask(partial(self._loop.call_soon_threadsafe, tell))

    def invitations(self) -> list[Invitation]:
        """Ask again after the laptop has changed network."""
        key = self._site.door.key
        if self._proxy:
            return [Invitation("", self._proxy, key)]
        cards = [("", self._address)]
        if self._address in (EVERY_CARD, "::"):
            cards = network_cards() or [("", LOOPBACK)]
        named = ((card, f"[{at}]" if ":" in at else at) for card, at in cards)
        return [Invitation(card, f"http://{at}:{self.port}", key) for card, at in named]

    def links(self, invitation: Invitation | None = None) -> dict[Seat, str]:
        """Each player's private link, and the organiser's."""
        invitation, keys = invitation or self.invitations()[0], joining.link_keys
        return {seat: invitation.link(key) for seat, key in keys(self._moments.now.state).items()}

    def close(self) -> None:
        if not self.writer.closed:
            self.writer.close()
            self._loop.call_soon_threadsafe(self._server.stop.set)
            self._thread.join()
            self._site.views.close()
