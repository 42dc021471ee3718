"""A process that is killed at any moment keeps every action that it had confirmed."""

import multiprocessing
import os
import random
import shutil
import time
from pathlib import Path

import pytest

from app.engine.exchange.checking import campaign_problems
from app.engine.lanes import EVERY_LANE
from app.engine.session import Session
from app.engine.store import files
from tests.engine.treasury import earn, new_campaign, purse

KILLS = 200 if os.environ.get("WYRDTABLE_THOROUGH") else 25
MIGRATION_KILLS = 100 if os.environ.get("WYRDTABLE_THOROUGH") else 4
OLD = Path(__file__).parents[2] / "saves" / "format-1" / "league.wyrd"


def play_forever(path, confirmations):
    """Earns 1 gc a step, and now and then undoes two steps."""
    with Session.open(path) as session:
        while True:
            for move in [lambda: session.do(earn, 1)] * 5 + [lambda: session.undo(EVERY_LANE)] * 2:
                move()
                confirmations.send(session.steps)


@pytest.fixture(scope="module")
def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["pytest", "tests.engine.treasury", "app.engine.store.migrations.runner"]
    )
    return context


def test_no_confirmed_action_is_lost(tmp_path, processes):
    path, chance = new_campaign(tmp_path / "c.wyrd"), random.Random(1)
    for _ in range(KILLS):
        ours, theirs = processes.Pipe(duplex=False)
        player = processes.Process(target=play_forever, args=(path, theirs))
        player.start()
        theirs.close()
        confirmed = [ours.recv()]
        time.sleep(chance.uniform(0, 0.04))
        player.kill()
        player.join()
        with pytest.raises((EOFError, OSError)):
            while True:
                confirmed.append(ours.recv())
        ours.close()
        # The move in flight may have been saved before it could be confirmed.
        in_flight = 1 if len(confirmed) % 7 < 5 else -1
        with Session.open(path) as session:
            assert session.steps in (confirmed[-1], confirmed[-1] + in_flight)
            assert purse(session.state) == session.steps - 1
    with Session.open(path) as session:
        assert campaign_problems(session) == []


def migrate(path, home, progress):
    """Tells when it begins, when its copy has passed the checks, and when it is done."""
    os.environ["WYRDTABLE_HOME"] = str(home)
    replace = files.replace_database
    files.replace_database = lambda *both: (progress.send(time.monotonic()), replace(*both))
    progress.send(time.monotonic())
    Session.open(path).close()
    progress.send(time.monotonic())


def test_a_kill_during_a_migration_leaves_the_whole_old_file_or_the_whole_new_one(
    tmp_path, home, processes
):
    def start():
        shutil.copyfile(OLD, path)
        ours, theirs = processes.Pipe(duplex=False)
        process = processes.Process(target=migrate, args=(path, home, theirs))
        process.start()
        theirs.close()
        return process, ours

    (tmp_path / "club").mkdir()
    path, chance = tmp_path / "club" / "league.wyrd", random.Random(1)
    process, progress = start()
    with progress:
        began, checked, done = (progress.recv() for _ in range(3))
    process.join()
    whole = path.read_bytes()
    assert files.recognise(path) == files.FORMAT
    with Session.open(path, read_only=True) as session:
        game = session.state, session.history(), session.steps_after(0)
    for kill in range(MIGRATION_KILLS):
        process, progress = start()
        with progress:
            # Every other kill is aimed at the moment in which the file is replaced.
            for _ in range(1 + kill % 2):
                progress.recv()
            time.sleep(chance.uniform(0, (done - checked) / 2 if kill % 2 else done - began))
            process.kill()
            process.join()
        if path.read_bytes() != OLD.read_bytes():
            assert path.stat().st_size == len(whole)
        with Session.open(path) as session:
            assert (session.state, session.history(), session.steps_after(0)) == game
            assert campaign_problems(session) == []
        assert list(path.parent.iterdir()) == [path]
