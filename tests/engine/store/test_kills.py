"""A process that is killed at any moment keeps every action that it had confirmed."""

import multiprocessing
import os
import random
import time

import pytest

from app.engine.exchange.checking import campaign_problems
from app.engine.lanes import EVERY_LANE
from app.engine.session import Session
from tests.engine.treasury import earn, new_campaign, purse

KILLS = 200 if os.environ.get("WYRDTABLE_THOROUGH") else 25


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
        ["pytest", "tests.engine.treasury", "sqlalchemy.dialects.sqlite"]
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
