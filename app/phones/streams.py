"""Server-sent events. A phone is sent its page again when, and only when, that looks different.

Each stream waits on its own socket and holds no queue, so one that is not read delays nobody.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from app.engine.service.devices.moments import Moments, overlap
from app.engine.service.devices.records import Device
from app.engine.service.offers import Lane
from app.phones.targets import Trail
from app.phones.views import Views
from app.phones.writer import Closed

_BEAT_SECONDS = 20
_OTHERS_SECONDS = 0.2
_MOST_FOR_A_DEVICE = 4


@dataclass(eq=False)
class _Stream:
    device: str
    lane: Lane | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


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
        self._later: asyncio.TimerHandle | None = None

    def changed(self, lanes: Iterable[Lane]) -> None:
        """Pages in those lanes follow at once. The rest seldom change, and catch up together."""
        for stream in self._open:
            if stream.lane is None or overlap(lanes, [stream.lane]):
                stream.changed.set()
        if self._later is None:
            self._later = asyncio.get_running_loop().call_later(_OTHERS_SECONDS, self._wake_all)

    def _wake_all(self) -> None:
        self._later = None
        for stream in self._open:
            stream.changed.set()

    def _end(self, streams: list[_Stream]) -> None:
        for stream in streams:
            self._open.remove(stream)
            stream.changed.set()

    async def events(self, device: Device, trail: Trail, digest: str) -> AsyncIterator[bytes]:
        """`digest` is of what the phone already shows. A device that waits is sent no page."""
        stream = _Stream(device.id)
        self._open.append(stream)
        self._end([each for each in self._open if each.device == device.id][:-_MOST_FOR_A_DEVICE])
        try:
            greeting = _event("beat")
            while stream in self._open:
                stream.changed.clear()
                if self._moments.now.state.find(Device, device.id) != device:
                    yield _event("reload")
                    return
                if not device.waiting:
                    view = await self._views.view(device.seat, trail)
                    stream.lane = view.lane
                    if (view.digest, view.trail) != (digest, trail):
                        digest, trail = view.digest, view.trail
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
