"""Server-sent events. A phone is sent its page again when, and only when, that looks different.

Each stream waits on its own socket and holds no queue, so one that is not read delays nobody.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from app.engine.service.devices.moments import Moments, overlap
from app.engine.service.devices.records import Device
from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Go, Lane, ScreenId
from app.engine.service.outcomes import Refusal
from app.phones.targets import Trail
from app.phones.views import View, Views
from app.phones.writer import Closed

_BEAT_SECONDS = 20
_OTHERS_SECONDS = 0.3
_MOST_FOR_A_DEVICE = 4
FAR_FROM_THE_TABLE = {
    TONIGHT.page,
    *(Go(each).address.page for each in (ScreenId.CAMPAIGN, ScreenId.ROSTER, ScreenId.AFTERMATH)),
}


@dataclass(eq=False)
class _Stream:
    device: Device
    trail: Trail
    lane: Lane | None = None
    digest: str = ""
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def may_show_cards(self) -> bool:
        return len(self.trail) != 1 or self.trail[0].page not in FAR_FROM_THE_TABLE

    def differs_from(self, view: View) -> bool:
        return (view.digest, view.trail) != (self.digest, self.trail)


def _event(name: str, data: object = "") -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


async def compressed(events: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """One gzip stream, so that a page costs little more than what is new in it."""
    packer = zlib.compressobj(3, wbits=31)
    async for event in events:
        yield packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


class Streams:
    """Use it on the web server's thread."""

    def __init__(self, moments: Moments, views: Views) -> None:
        self._moments, self._views = moments, views
        self._open: list[_Stream] = []
        self._behind: dict[_Stream, None] = {}
        self._catching_up: asyncio.Task[None] | None = None

    def changed(self, lanes: Collection[Lane], *, card: bool) -> None:
        """Pages in those lanes follow at once, and all do for a question or a removed phone."""
        for stream in self._open:
            if not lanes or stream.lane is None or overlap(lanes, [stream.lane]):
                stream.changed.set()
            elif not card or stream.may_show_cards:
                self._behind[stream] = None
        if self._behind and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        """The rest seldom change. They are built one at a time, so that no tap queues for them."""
        while self._behind:
            await asyncio.sleep(_OTHERS_SECONDS)
            for stream in list(self._behind):
                del self._behind[stream]
                with suppress(Closed, Refusal):
                    view = await self._views.view(stream.device.seat, stream.trail)
                    if not stream.differs_from(view):
                        continue
                stream.changed.set()

    def _end(self, streams: list[_Stream]) -> None:
        for stream in streams:
            self._open.remove(stream)
            stream.changed.set()

    async def events(self, device: Device, trail: Trail, digest: str) -> AsyncIterator[bytes]:
        """`digest` is of what the phone already shows. A device that waits is sent no page."""
        stream = _Stream(device, trail, digest=digest)
        self._open.append(stream)
        self._end(
            [each for each in self._open if each.device.id == device.id][:-_MOST_FOR_A_DEVICE]
        )
        try:
            greeting = _event("beat")
            while stream in self._open:
                stream.changed.clear()
                now = self._moments.now.state.find(Device, device.id)
                if now is None or (now.seat, now.waiting) != (device.seat, device.waiting):
                    yield _event("reload")
                    return
                if not device.waiting:
                    view = await self._views.view(device.seat, stream.trail)
                    stream.lane = view.lane
                    if stream.differs_from(view):
                        stream.digest, stream.trail = view.digest, view.trail
                        yield _event("page", view.update)
                if greeting:
                    yield greeting
                    beat, greeting = asyncio.get_running_loop().time() + _BEAT_SECONDS, b""
                while not stream.changed.is_set():
                    # By the clock alone, or its timing would tell of moves that are secret.
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(beat):
                            await stream.changed.wait()
                            break
                    yield _event("beat")
                    beat = asyncio.get_running_loop().time() + _BEAT_SECONDS
        except Closed:
            return
        finally:
            self._end([stream] if stream in self._open else [])
