"""A campaign that is hosted on loopback, with its session on a thread of its own."""

from concurrent.futures import Future
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore, Thread

from app.engine.samples.catalogue import SAMPLES
from app.engine.service.devices import joining
from app.engine.service.devices.records import Device
from app.engine.service.seats import Organiser, Player
from app.engine.session import Session
from app.engine.warbands.records import Warband
from app.phones.guards import Limits
from app.phones.host import Host
from tests.club import Club

HASTY = Limits(moves_a_second=100_000)
"""Tests tap faster than people."""


def no_picture(city, picture):
    return b"a picture"


@cache
def _sample(name, secret):
    with TemporaryDirectory() as folder:
        Session.create(path := Path(folder) / "sample.wyrd", SAMPLES[name], secret=secret)
        return path.read_bytes()


class Hosted:
    """The `hosted` fixture makes these: `hosted("battle")`, or `hosted(build)` as for `club`."""

    def __init__(self, path, build=None, *, secret="test", picture=no_picture, limits=HASTY):
        self.path, self._options = path, {"picture": picture, "limits": limits}
        if isinstance(build, str):
            path.write_bytes(_sample(build, secret))
        self._start(None if isinstance(build, str) else build, secret, port=0)

    def _start(self, build, secret, port):
        started, wanted = Future(), Semaphore(0)

        def run():
            try:
                self.club = Club(self.path, build, secret)
                self.host = Host(self.club.service, wake=wanted.release, port=port, **self._options)
            except BaseException as error:
                return started.set_exception(error)
            started.set_result(None)
            while not self.host.writer.closed:
                wanted.acquire()
                self.host.work()
            return self.club.close()

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()
        started.result()
        self.invitation = self.host.invitations()[0]

    def on_laptop(self, job):
        """Run `job(club)` on the session's thread."""
        return self.host.writer.ask(lambda: job(self.club)).result(timeout=60)

    def do(self, seat, call, **options):
        """As `Club.do`: a move that is made elsewhere."""
        return self.on_laptop(lambda club: club.do(seat, call, **options))

    def page(self, seat, where):
        return self.on_laptop(lambda club: club.page(seat, where))

    @property
    def state(self):
        return self.club.state

    def seat(self, who):
        """A seat, or a warband's name."""
        if not isinstance(who, str):
            return who
        return next(Player(band.id) for band in self.state.all(Warband) if band.name == who)

    def let_in(self):
        for device in self.state.where(Device, waiting=True):
            self.on_laptop(lambda club, d=device: joining.let_in(club.service, Organiser(), d.id))

    def close(self):
        if not self.host.writer.closed:
            self.host.writer.ask(self.host.close)
            self._thread.join()

    def restart(self):
        self.close()
        self._start(None, "", port=None)
