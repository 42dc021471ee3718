import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.dice.answers import Answers, Asked
from app.engine.errors import FileError, Refusal
from app.engine.events import Event, Happened, Marked, Overridden
from app.engine.exchange.checking import campaign_problems
from app.engine.lanes import EVERY_LANE
from app.engine.play import UsedIds
from app.engine.session import Session
from app.engine.state import Record
from app.engine.store.kinds import every_kind
from app.engine.warbands.records import LedgerEntry
from tests.engine.treasury import earn, gamble, new_campaign, purse, spend_all


@pytest.fixture
def session(tmp_path):
    with Session.open(new_campaign(tmp_path / "c.wyrd")) as session:
        yield session


def test_undo_and_redo_are_named_and_outlive_a_restart(tmp_path):
    path = new_campaign(tmp_path / "c.wyrd")
    with Session.open(path) as session:
        session.do(earn, 5)
        session.do(earn, 7)
        session.undo(EVERY_LANE)
    with Session.open(path) as session:
        assert (session.last_step(EVERY_LANE).label, session.next_step(EVERY_LANE).label) == (
            "Earned 5 gc.",
            "Earned 7 gc.",
        )
        assert purse(session.state) == 5
        session.redo(EVERY_LANE)
        assert purse(session.state) == 12


def test_a_new_action_discards_redo(session):
    session.do(earn, 5)
    session.undo(EVERY_LANE)
    session.do(earn, 1)
    assert session.next_step(EVERY_LANE) is None
    assert "Earned 5 gc." not in [entry.event.text for entry in session.history()]


def test_the_founding_cannot_be_undone(session):
    assert session.last_step(EVERY_LANE) is None
    with pytest.raises(Refusal, match="nothing to undo"):
        session.undo(EVERY_LANE)


def test_undo_and_try_again_gives_the_same_roll(session):
    session.do(gamble)
    first = purse(session.state)
    session.undo(EVERY_LANE)
    session.do(gamble)
    assert purse(session.state) == first


def test_a_refusal_changes_nothing_and_an_override_is_chronicled(session):
    def overspend(play):
        earn(play, -9)
        play.require(purse(play) >= 0, "There is not enough gold.", rule="Debt")

    before, answers = session.state, Answers()
    with pytest.raises(Refusal) as refused:
        session.attempt(answers, overspend)
    assert (session.state, session.steps, refused.value.rule) == (before, 1, "Debt")
    answers.overrides.add(refused.value.override)
    session.attempt(answers, overspend)
    assert purse(session.state) == -9
    assert isinstance(session.history()[-1].event, Overridden)


def test_real_dice_are_asked_for_and_then_used(session):
    answers = Answers(real_dice=True)
    with pytest.raises(Asked) as asked:
        session.attempt(answers, gamble)
    answers.rolls[asked.value.question.key] = [6] * 10
    session.attempt(answers, gamble)
    assert purse(session.state) == 60


def test_a_secret_never_names_an_undo_step(session):
    def plot(play):
        with play.scope(audience=("1",)):
            earn(play, 13)

    session.do(plot)
    assert session.last_step(EVERY_LANE).label == "A secret step"


def test_undoing_a_reveal_leaves_a_mark_that_stays(session):
    class Unveiled(Happened, frozen=True, kw_only=True, tag="test-unveiled"):
        reveals = True

    session.do(lambda play: play.report(Unveiled(text="The orders were revealed.")))
    session.undo(EVERY_LANE)
    session.do(earn, 1)
    marks = [entry.event.text for entry in session.history() if isinstance(entry.event, Marked)]
    assert marks == ["Undone after it had been seen: The orders were revealed."]


def test_a_record_that_could_not_be_read_back_is_never_saved(session):
    def corrupt(play):
        earn(play, 1)
        play.put(play.all(LedgerEntry)[0].but(gold="plenty"))

    with pytest.raises(Exception, match="Expected `int`"):
        session.do(corrupt)
    assert session.steps == 1
    assert campaign_problems(session) == []


def test_a_reader_cannot_write(session):
    with Session.open(session.path, read_only=True) as reader, pytest.raises(FileError):
        reader.do(earn, 1)


@pytest.mark.parametrize("base", [Record, Event])
def test_no_two_kinds_share_a_tag(base):
    kinds = [kind for kind in every_kind(base) if kind.__module__.startswith("app.")]
    tags = [tag for kind in kinds if (tag := kind.__struct_config__.tag).islower()]
    assert len(tags) > 5
    assert sorted(tags) == sorted(set(tags))


def undoable(state):
    return state.having([UsedIds()])


@given(st.lists(st.sampled_from(["gamble", "spend", "undo", "redo", "reopen"]), max_size=20))
def test_any_run_of_actions_undos_and_restarts_matches_a_plain_list_of_states(moves):
    with tempfile.TemporaryDirectory() as folder:
        path = new_campaign(Path(folder) / "c.wyrd")
        session = Session.open(path)
        line, at = [undoable(session.state)], 0
        for move in moves:
            if move == "reopen":
                session.close()
                session = Session.open(path)
            elif move == "undo" and at > 0:
                session.undo(EVERY_LANE)
                at -= 1
            elif move == "redo" and at < len(line) - 1:
                session.redo(EVERY_LANE)
                at += 1
            elif move in ("gamble", "spend"):
                session.do(gamble if move == "gamble" else spend_all)
                at += 1
                line[at:] = [undoable(session.state)]
            assert (undoable(session.state), session.steps) == (line[at], at + 1)
        assert campaign_problems(session) == []
        session.close()
