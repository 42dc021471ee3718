"""`wyrdtable serve`, as a process, and killed while phones play."""

import gc
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Semaphore

import httpx
import pytest

import app.engine
from app.cli import main
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.samples.catalogue import SAMPLES
from app.engine.session import Session
from app.engine.store.backups import backups_of
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warband
from app.phones.host import Host
from tests.phones.client import Client
from tests.phones.toy import toy_page

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH")
CLIENTS, COMMANDS, KILLS = (16, 2000, 20) if THOROUGH else (4, 60, 2)
WITH_TOYS = "import sys, tests.phones.toy, app.cli; sys.exit(app.cli.main())"


@contextmanager
def serving(path, *options):
    command = [sys.executable, "-c", WITH_TOYS, "serve", path, "--json", *options]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as host:
        try:
            yield host, json.loads(host.stdout.readline())
        finally:
            host.kill()


def test_it_listens_on_loopback_shows_the_city_backs_up_and_stops_when_asked(tmp_path):
    path = tmp_path / "c.wyrd"
    main(["sample", "turf-war", str(path)])
    with serving(path, "--port", "0", "--links") as (host, said):
        assert said["join"].startswith("http://127.0.0.1:")
        assert set(said["players"]) == {"Undead", "Shadow Warriors", "Skaven", "Reiklanders"}
        with closing(Client(said["join"].partition("/join")[0], timeout=60)) as phone:
            picture = phone.by_link(said["organiser"]).http.get("/city").content
            assert picture.startswith(b"\xff\xd8") and len(picture) < 400_000
            with phone.stream():
                if sys.platform == "win32":
                    pytest.skip("Windows cannot send Ctrl+C to one process alone.")
                host.send_signal(signal.SIGINT)
                assert host.wait(30) == 0
    assert backups_of(path) and app.engine.check(path) == []


def test_a_port_that_is_taken_is_one_plain_message(tmp_path, capsys, qapp, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    main(["sample", "turf-war", str(tmp_path / "c.wyrd")])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", str(tmp_path / "c.wyrd"), "--port", str(port)]) == 1
    assert capsys.readouterr().err.startswith(f"wyrdtable: Cannot listen on 127.0.0.1, port {port}")


def league(session):
    session.do(begin_campaign, "Killed", ModeId.LEAGUE)
    for number in range(CLIENTS):
        session.do(found_warband, f"Band {number}")


def until_answered(phone, tap, over):
    """Sends the very same tap until the host answers it."""
    for _ in range(3000):
        with suppress(httpx.TransportError):
            answer = phone.http.post("/take", data=tap)
            if answer.status_code != 429:
                return phone.take_in(answer)
        assert not over.wait(0.05)
    raise AssertionError("the host never came back")


def play(phone, confirm, over):
    """Each answer must show every confirmed move once. One that got no answer may stand."""
    made = 0
    for _ in range(COMMANDS):
        until_answered(phone, phone.posting("Tally"), over)
        shown = phone.words.count("|")
        assert shown == made + 1 if phone.done else shown in (made, made + 1)
        if shown > made:
            confirm()
        if (made := shown) == COMMANDS // CLIENTS:
            return


def test_no_confirmed_move_is_lost_or_made_twice_when_the_host_is_killed(tmp_path):
    path, chance, confirmed, over = tmp_path / "c.wyrd", random.Random(1), Semaphore(0), Event()
    Session.create(path, league)
    with Session.open(path, read_only=True) as session:
        bands = session.state.all(Warband)
    phones, playing = [], []
    with ThreadPoolExecutor(CLIENTS) as threads:
        try:
            for life in range(KILLS + 1):
                with serving(path, "--links", *["--port", "0"] * (life == 0)) as (_, said):
                    for band in bands * (life == 0):
                        phones.append(Client(said["join"].partition("/join")[0], timeout=60))
                        phones[-1].by_link(said["players"][band.name]).visit(toy_page(band.id))
                        playing.append(threads.submit(play, phones[-1], confirmed.release, over))
                    for _ in range(COMMANDS // (KILLS + 2)):
                        assert confirmed.acquire(timeout=60), [p.result(0) for p in playing]
                    time.sleep(chance.random() / 100)
                    for each in playing * (life == KILLS):
                        each.result()
        finally:
            over.set()
            for phone in phones:
                phone.close()
    with Session.open(path) as session:
        strokes = [band.player.count("|") for band in session.state.all(Warband)]
    assert strokes == [COMMANDS // CLIENTS] * CLIENTS
    assert app.engine.check(path) == []


def test_a_phone_that_connects_just_as_the_host_stops_leaves_no_socket_open(club):
    service = club(SAMPLES["turf-war"]).service
    with warnings.catch_warnings(record=True) as unclosed:
        warnings.simplefilter("always", ResourceWarning)
        for _ in range(15):
            host = Host(service, lambda *_: b"", lambda: None, port=0)
            with socket.create_connection(("127.0.0.1", host.port)):
                host.close()
        gc.collect()
    assert unclosed == []
