"""Server-sent events. A phone is sent its page again when, and only when, that looks different.

A stream's first page is whole, and each later one is a patch to the one before. Each stream waits
on its own socket and holds no queue, so one that is not read delays nobody.
"""

import asyncio
import gzip
import struct
import zlib
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count

from app.engine.service.devices.moments import EVERY_LANE, Moments, warband_lane
from app.engine.service.devices.records import Device
from app.engine.service.offers import Lane
from app.engine.service.seats import Player
from app.phones.targets import Trail
from app.phones.updates import View
from app.phones.views import Views
from app.phones.writer import Closed, Writer

_BEAT_SECONDS = 20
_OTHERS_SECONDS = 0.3
_MOST_FOR_A_DEVICE = 4
_GZIP_HEAD = gzip.compress(b"", mtime=0)[:10]


@dataclass(eq=False)
class _Stream:
    device: Device
    view: View | None = None
    """The latest. A device that waits has none."""
    sent: View | None = None
    asked: int = -1
    """When the latest was asked for."""
    beat_is_due: bool = True
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def time_to_beat(self) -> None:
        self.beat_is_due = True
        self.changed.set()

    def take(self, view: View, asked: int) -> None:
        if asked > self.asked:
            if view is not self.view:
                self.changed.set()
            self.view, self.asked = view, asked

    @cached_property
    def _own(self) -> Lane | None:
        return warband_lane(seat.warband) if isinstance(seat := self.device.seat, Player) else None

    def is_in(self, lanes: Collection[Lane]) -> bool:
        return self._own in lanes or bool(self.view and self.view.lane in lanes)


@dataclass
class _Queue:
    pause: float
    behind: dict[_Stream, int] = field(default_factory=dict)
    """With when each last fell behind."""
    task: asyncio.Task[None] | None = None


Event = tuple[bytes, ...]
"""In pieces, so that one which many phones are sent is packed only once."""


def _event(name: bytes, data: bytes = b'""', shared: bytes = b"") -> Event:
    return b"event: %s\ndata: %s" % (name, data), shared + b"\n\n"


@lru_cache(maxsize=128)
def _deflated(piece: bytes) -> bytes:
    # A full-sized packer takes longer to set up than a short patch does to pack.
    window = min(max(len(piece).bit_length(), 9), 15)
    packer = zlib.compressobj(level=8, wbits=-window, memLevel=window - 7)
    return packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)


async def plain(events: AsyncIterator[Event]) -> AsyncIterator[bytes]:
    async for event in events:
        yield b"".join(event)


async def compressed(events: AsyncIterator[Event]) -> AsyncIterator[bytes]:
    """One gzip stream, of blocks that stand alone."""
    head, checksum, size = _GZIP_HEAD, 0, 0
    async for event in events:
        yield head + b"".join(map(_deflated, event))
        whole = b"".join(event)
        head, checksum, size = b"", zlib.crc32(whole, checksum), size + len(whole)
    yield head + zlib.compress(b"", wbits=-15) + struct.pack("<II", checksum, size % 2**32)


class Streams:
    """Use it on the web server's thread."""

    def __init__(self, moments: Moments, views: Views, writer: Writer) -> None:
        self._moments, self._views, self._writer = moments, views, writer
        self._open: dict[_Stream, None] = {}
        self._concerned, self._others = _Queue(0), _Queue(_OTHERS_SECONDS)
        self._clock = count()

    def changed(self, lanes: Collection[Lane], *, devices: bool) -> None:
        """Those in these lanes follow at once. The rest seldom change, and no tap waits on them."""
        shown = [each for each in self._open if each.view]
        every = EVERY_LANE in lanes
        for stream in self._open if devices else ():
            stream.changed.set()
        self._line_up(self._concerned, [each for each in shown if every or each.is_in(lanes)])
        self._line_up(self._others, [each for each in shown if each not in self._concerned.behind])

    def sent_to(self, device: Device, digest: str) -> View | None:
        """The page with that digest, if it is the last that one of the device's streams sent."""
        sent = (each.sent for each in self._open if each.device.id == device.id)
        return next((view for view in sent if view and view.digest == digest), None)

    def _has_lost_its_seat(self, device: Device) -> bool:
        now = self._moments.now.state.find(Device, device.id)
        return now is None or (now.seat, now.waiting) != (device.seat, device.waiting)

    def _line_up(self, queue: _Queue, streams: list[_Stream]) -> None:
        """A burst of moves costs a stream one place. Those concerned pass any that wait."""
        new = dict.fromkeys(streams, next(self._clock))
        queue.behind = (new if queue is self._concerned else {}) | queue.behind | new
        if queue.behind and (queue.task is None or queue.task.done()):
            queue.task = asyncio.create_task(self._catch_up(queue))

    async def _catch_up(self, queue: _Queue) -> None:
        if queue.pause:
            await asyncio.sleep(queue.pause)
        while taken := {stream: stream.view for stream in queue.behind if stream.view}:
            asked = next(self._clock)
            try:
                views = await self._views.some(taken.values())
            except Exception:
                # They ask again, each for itself, and a fault is then its own stream's alone.
                self._end(list(taken))
                continue
            for stream, earlier in taken.items():
                if (view := views.get(earlier.place)) and stream in queue.behind:
                    if (since := queue.behind.pop(stream)) > asked:
                        queue.behind[stream] = since
                    stream.take(view, asked)
            await asyncio.sleep(0)

    def _end(self, streams: list[_Stream]) -> None:
        for stream in streams:
            for holder in (self._open, self._concerned.behind, self._others.behind):
                holder.pop(stream, None)
            stream.changed.set()

    async def events(self, device: Device, trail: Trail, digest: str) -> AsyncIterator[Event]:
        """`digest` is of what the phone already shows. A device that waits is sent no page."""
        stream, moment = _Stream(device), self._moments.now
        self._open[stream] = None
        self._end(
            [each for each in self._open if each.device.id == device.id][:-_MOST_FOR_A_DEVICE]
        )
        try:
            if not device.waiting:
                stream.view = await self._views.view(device.seat, trail)
                self._line_up(self._concerned, [stream] * (self._moments.now is not moment))
            while stream in self._open:
                self._writer.give_way()
                stream.changed.clear()
                if self._has_lost_its_seat(device):
                    yield _event(b"reload")
                    return
                if (view := stream.view) and (view.digest, view.trail) != (digest, trail):
                    update = view.since(stream.sent)
                    stream.sent, digest, trail = view, view.digest, view.trail
                    yield _event(b"page", *update)
                # By the clock alone, or its timing would tell of moves that are secret.
                if stream.beat_is_due:
                    stream.beat_is_due = False
                    yield _event(b"beat")
                    asyncio.get_running_loop().call_later(_BEAT_SECONDS, stream.time_to_beat)
                await stream.changed.wait()
        except Closed:
            return
        finally:
            self._end([stream])
