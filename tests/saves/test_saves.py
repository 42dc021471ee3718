"""What a release stored opens whole, undoes and plays on. Never record these files again."""

import json
import random
import shutil
from pathlib import Path

import pytest

from app.cli import main
from app.engine import check, status
from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import under_way
from app.engine.aftermath.records import Aftermath
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.settling import end_battle
from app.engine.dice.answers import AtRandom
from app.engine.lanes import EVERY_LANE
from app.engine.service.questions import Pending, Reply
from app.engine.service.service import Service
from app.engine.session import Session
from app.engine.store.files import FORMAT, recognise

HERE = Path(__file__).parent
SAVES = sorted(path.relative_to(HERE).as_posix() for path in HERE.glob("format-*/*.wyrd"))


@pytest.fixture(params=SAVES)
def kept(request):
    return HERE / request.param


@pytest.fixture
def path(kept, tmp_path):
    return Path(shutil.copy(kept, tmp_path))


def holds(found, promised):
    """Later versions may add keys."""
    if isinstance(promised, dict):
        return all(key in found and holds(found[key], value) for key, value in promised.items())
    if isinstance(promised, list):
        return len(found) == len(promised) and all(map(holds, found, promised))
    return found == promised


def test_it_opens_whole(kept, path):
    figures = json.loads(kept.with_suffix(".json").read_bytes())
    assert check(path) == []
    assert holds(status(path, secrets=True), figures)
    assert path.read_bytes() == kept.read_bytes()
    Session.open(path).close()
    assert recognise(path) == FORMAT
    assert check(path) == []
    assert holds(status(path, secrets=True), figures)


def test_it_undoes_to_its_first_step_and_back(path):
    with Session.open(path) as session:
        before, steps = dict(session.state.encoded()), session.steps
        while session.last_step(EVERY_LANE):
            session.undo(EVERY_LANE)
        assert (session.steps, session.state.all(Battle)) == (1, ())
        while session.next_step(EVERY_LANE):
            session.redo(EVERY_LANE)
        assert (session.steps, dict(session.state.encoded())) == (steps, before)


def test_it_plays_on_from_the_middle_of_a_battle_and_a_sequence(laptop, path):
    session = laptop.start(path).desk.service.session
    (battle,), steps = laptop.state.all(Battle), session.steps
    laptop.press("Space")
    assert session.steps == steps + 1
    waiting = [sequence.warband for sequence in laptop.state.all(Aftermath) if sequence.jobs]
    assert waiting
    for screen in laptop.window.frame.stops:
        laptop.go(screen)
    anyone = AtRandom(random.Random(1))
    session.attempt(anyone, end_battle, battle.id, battle.setup.sides[:1])
    for warband in waiting:
        session.attempt(anyone, play_out, warband)
    assert not any(under_way(laptop.state, warband) for warband in waiting)
    assert not laptop.state.all(Battle)
    laptop.shut()
    assert check(path) == []


def test_a_warband_file_of_the_first_release_gives_its_figures(capsys):
    kept = HERE / "format-1" / "skaven.wyrdband"
    assert main(["roster", str(kept), "--json"]) == 0
    promised = json.loads(kept.with_suffix(".json").read_bytes())
    assert holds(json.loads(capsys.readouterr().out), promised)


def test_a_stored_question_can_still_be_answered(kept, path):
    with Session.open(path) as session:
        waiting, service = session.state.all(Pending), Service(session)
        assert len(waiting) == (kept.parent.name != "format-1")
        for each in waiting:
            reply = Reply(key=each.question.key, faces=(3, 4))
            assert service.answer(each.sender, each.id, reply).told[0].faces == (3, 4)
