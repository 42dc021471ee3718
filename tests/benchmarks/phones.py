"""The phones' rows of the speed table.

Phones are shared out among the warbands. Those of the battle's sides watch it and take turns to
tap its green button, and the rest watch Tonight and the map.
"""

import asyncio
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import closing, contextmanager, suppress
from html import unescape
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

from app.engine.battle.records import Battle
from app.engine.service.devices.surround import TONIGHT
from app.engine.service.offers import Go, ScreenId
from app.engine.session import Session
from app.engine.warbands.records import Warband
from tests.phones.client import Client, patched

ROOT = Path(__file__).resolve().parents[2]
TAPS = 16
PAUSE = 0.15


@contextmanager
def started(module, *arguments):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


class Phone:
    """On bare sockets, so that its own cost hides no difference between two hosts."""

    def __init__(self, port, cookie="", at="", digest=""):
        self.port, self.cookie, self.at, self.digest = port, cookie, at, digest
        self.events, self.parts, self.sizes, self.arrived = [], [], [], asyncio.Event()
        self._taps = None

    def _head(self, line):
        return f"{line} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n{self.cookie}"

    async def connect(self):
        self._stream = reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        asked = urlencode({"at": self.at, "has": self.digest})
        writer.write(f"{self._head(f'GET /stream?{asked}')}\r\n".encode())
        packed = b"gzip" in await reader.readuntil(b"\r\n\r\n")
        self._listening = asyncio.create_task(self._listen(reader, packed))

    async def _listen(self, reader, packed):
        unpacker = zlib.decompressobj(31)
        while size := int(await reader.readline() or b"0", 16):
            chunk = (await reader.readexactly(size + 2))[:-2]
            event = unpacker.decompress(chunk) if packed else chunk
            if event.startswith(b"event: page"):
                self.events.append(event)
                self.sizes.append(size)
                self.arrived.set()

    async def ready_to_tap(self):
        """Only a phone that taps holds a second connection, since the host allows 256."""
        if self._taps is None or self._taps[0].at_eof():
            self._taps = await asyncio.open_connection("127.0.0.1", self.port)

    async def post(self, form):
        (reader, writer), body = self._taps, urlencode(form)
        kind = "Content-Type: application/x-www-form-urlencoded"
        head = f"{self._head('POST /take')}{kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write((head + body).encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        assert answer.startswith(b"HTTP/1.1 200"), answer
        self.sizes.append(int(re.search(rb"content-length: (\d+)", answer)[1]))
        await reader.readexactly(self.sizes[-1])

    def green(self):
        """What a tap on the green button of its latest page sends."""
        if not self.cookie:
            return {"move": "x" * 200}
        while self.events:
            update = json.loads(self.events.pop(0).partition(b"data: ")[2])
            self.parts, self.digest = patched(self.parts, update), update["digest"]
        html = "".join(self.parts)
        button = re.search(r'id="green"[^>]*data-to=\'(.*?)\' data-token=\'(.*?)\'', html)
        how = re.search(r"id=\"green\"[^>]*data-how='(.*?)'", html)
        sent = {"at": self.at, "to": unescape(button[1]), "token": button[2], "has": self.digest}
        return sent | {"how": how[1] if how else ""}

    def close(self):
        self._listening.cancel()
        for _, writer in filter(None, (self._taps, self._stream)):
            writer.close()


async def _past_the_checks(phone):
    """The tap for the next card, once any check that is due has been skipped."""
    for _ in range(100):
        if '"do_duty"' not in (form := phone.green()).get("to", ""):
            break
        await phone.post(form | {"to": form["to"].replace("do_duty", "skip_duty")})
        await asyncio.sleep(PAUSE)
    return form


async def _tap(table, turn):
    """Milliseconds from a tap to the last byte on every phone at that table."""
    tapper = table[turn % min(4, len(table))]
    await tapper.ready_to_tap()
    form = await _past_the_checks(tapper)
    for phone in table:
        phone.arrived.clear()
    began = time.perf_counter()
    async with asyncio.timeout(20):
        await asyncio.gather(tapper.post(form), *(phone.arrived.wait() for phone in table))
    taken = (time.perf_counter() - began) * 1000
    await asyncio.sleep(PAUSE)
    return taken


async def tapping(tables, watchers, taps=TAPS):
    """The times of each table. They take turns, so that a busy machine slows them alike."""
    phones = [*chain(*tables), *watchers]
    try:
        for phone in phones:
            await phone.connect()
        await asyncio.sleep(1 + len(phones) / 20)
        turns = [[await _tap(table, turn) for table in tables] for turn in range(taps)]
    finally:
        for phone in phones:
            phone.close()
    return zip(*turns, strict=True)


def joined(said, path, count):
    with Session.open(path, read_only=True) as session:
        bands, battle = session.state.all(Warband), session.state.all(Battle)[0]
    origin, fighters, watchers = said["join"].partition("/join")[0], [], []
    elsewhere = cycle([TONIGHT, Go(ScreenId.CAMPAIGN)])
    for band in islice(cycle(bands), count):
        fights = band.id in battle.setup.sides
        with closing(Client(origin, timeout=60)) as client:
            client.by_link(said["players"][band.name])
            client.visit(Go(ScreenId.BATTLE) if fights else next(elsewhere))
            cookies = "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())
        phone = Phone(urlsplit(origin).port, f"Cookie: {cookies}\r\n", client.at)
        (fighters if fights else watchers).append(phone)
        time.sleep(0.05)
    return fighters, watchers


def first_visit(said):
    """Kilobytes, with every file that the map's page or its styles name."""
    with closing(Client(said["join"].partition("/join")[0], timeout=60)) as client:
        client.by_link(next(iter(said["players"].values()))).visit(Go(ScreenId.CAMPAIGN))
        pages = [client.http.get("/", params={"at": client.at})]
        named = set(re.findall(r'(?:src|href)="(/(?:static|city)[^"#]*)', pages[0].text))
        fonts = re.findall(r"url\((fonts/.*?)\)", client.http.get("/static/phone.css").text)
        pages += map(client.http.get, (*named, *(f"/static/{font}" for font in fonts)))
    return sum(each.raise_for_status().num_bytes_downloaded for each in pages) / 1024


def rows(source, count, paced_frame):
    """What, its figure, the unit, its baseline by name and figure, and its target."""
    with tempfile.TemporaryDirectory(dir=source.parent) as folder:
        path = Path(shutil.copy(source, folder))
        with started("app", "serve", path, "--port", 0, "--links", "--json") as (_, said):
            visit, (fighters, watchers) = first_visit(said), joined(said, path, count)
            with started("tests.benchmarks.relay", folder) as (_, bare):
                relayed = [Phone(urlsplit(bare["join"]).port) for _ in fighters]
                taps, relay = asyncio.run(tapping([fighters, relayed], watchers))
        update = max(size for phone in (*fighters, *watchers) for size in phone.sizes) / 1024
        # A campaign remembers only so many phones.
        path = Path(shutil.copy(source, Path(folder) / "hosted.wyrd"))
        with started("tests.benchmarks.probes", "host", path) as (window, said):
            # They tap until the window has drawn its cards and gone.
            fighters, watchers = joined(said, path, count)
            with suppress(EOFError, OSError):
                asyncio.run(tapping([fighters], watchers, taps=1000))
            cards = json.loads(window.stdout.read())
    more = count > 16
    tap = "A phone's tap, to every phone at its table"
    yield tap, median(taps), "ms", "Relay", median(relay), 3 + more
    playing = "Space, while the phones play", median(cards["hosting"])
    yield *playing, "ms", "Paced frame", paced_frame, 2 if more else 1.5
    yield "A phone's first visit, with the map", visit, "KB", "", 1, 600
    yield "A phone's largest update", update, "KB", "", 1, 15
