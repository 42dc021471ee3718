"""Undo and redo by lane."""

import random
from typing import ClassVar

import pytest

from app.engine.content.library import RuleCopy
from app.engine.content.skills import SKILLS
from app.engine.dice.answers import Answers
from app.engine.errors import Refusal
from app.engine.events import Happened, Marked
from app.engine.lanes import CAMPAIGN_LANE, EVERY_LANE, overlap, warband_lane
from app.engine.play import Play
from app.engine.session import Session
from app.engine.state import Record
from tests.engine.treasury import new_campaign

A, B, C = map(warband_lane, "abc")


class Tally(Record, frozen=True, kw_only=True, tag="test-tally"):
    warband: str
    count: int = 0


class Password(Record, frozen=True, kw_only=True, tag="test-password"):
    lasting: ClassVar[bool] = True


def count(play, *warbands, tally=""):
    for warband in warbands:
        before = play.find(Tally, tally or warband)
        play.put(
            Tally(id=tally or warband, warband=warband, count=before.count + 1 if before else 1)
        )
    play.report(Happened(text=f"Counted {' '.join(warbands)}."))


def counts(session):
    return {tally.id: tally.count for tally in session.state.all(Tally)}


def lines(session):
    return [entry.event.text for entry in session.history() if entry.step > 1]


@pytest.fixture
def session(tmp_path):
    with Session.open(new_campaign(tmp_path / "c.wyrd")) as session:
        yield session
        assert session.storage_problems() == []


def test_undo_in_one_lane_leaves_the_later_step_of_another(session):
    session.attempt(Answers(), count, "a", by="Ann")
    session.do(count, "b")
    step, token = session.last_step(A), session.token(B)
    assert (step.label, step.by, step.lanes) == ("Counted a.", "Ann", {A})
    session.undo(A)
    assert (counts(session), lines(session), session.steps) == ({"b": 1}, ["Counted b."], 2)
    session.do(count, "c")
    assert (session.next_step(A), session.next_step(B), session.token(B)) == (step, None, token)
    session.redo(A)
    assert lines(session) == ["Counted a.", "Counted b.", "Counted c."]


def test_a_later_step_in_a_shared_lane_is_named(session):
    session.do(count, "a", "b")
    session.do(count, "b")
    assert session.in_the_way(session.last_step(A)) == session.last_step(B)
    with pytest.raises(Refusal, match=r"Counted b\."):
        session.undo(A)


def test_a_later_step_on_the_same_record_is_in_the_way_even_once_it_is_deleted_again(session):
    def drop(play):
        play.delete(play.get(Tally, "shared"))

    session.do(count, "a", tally="shared")
    session.do(drop)
    session.do(count, "b", tally="shared")
    assert session.in_the_way(session.last_step(A)) == session.last_step(B)
    session.do(drop)
    assert session.in_the_way(session.last_step(A)) == session.last_step(B)


def test_a_new_step_ends_the_redo_of_all_that_was_built_on_its_lane(session):
    for warbands in ("a", "ab", "b", "c"):
        session.do(count, *warbands)
    session.rewind(1)
    assert session.in_the_way(session.next_step(B)) == session.next_step(A)
    session.do(count, "a")
    assert [session.next_step(lane) for lane in (A, B, EVERY_LANE)] == [None] * 3
    assert session.next_step(C).label == "Counted c."


def test_a_lasting_change_is_saved_but_is_no_step(session):
    session.do(count, "a")
    session.undo(A)
    token = session.token(EVERY_LANE)
    session.do(Play.put, Password(id="a"))
    session.mark("Somebody looked.")
    assert (session.steps, session.token(EVERY_LANE), session.last_step(A)) == (1, token, None)
    session.redo(EVERY_LANE)
    session.rewind(1)
    with Session.open(session.path, read_only=True) as reader:
        assert (reader.state.all(Password), counts(reader)) == ((Password(id="a"),), {})


def test_an_id_is_never_used_twice(session):
    def name(play, warband):
        count(play, warband)
        return play.new_id()

    first, second = session.do(name, "a"), session.do(name, "b")
    session.undo(A)
    session.undo(B)
    assert len({first, second, session.do(name, "a")}) == 3


def test_the_first_use_of_a_rule_file_ties_no_lanes_together_but_replacing_it_is_a_step(session):
    def study(play, warband):
        SKILLS.use(play)
        count(play, warband)

    session.do(Play.delete, *session.state.all(RuleCopy))
    session.do(study, "a")
    session.do(study, "b")
    assert session.last_step(A).lanes == {A}
    session.undo(A)
    kept = session.state.get(RuleCopy, SKILLS.name)
    session.do(Play.put, kept.but(data=kept.data + " "))
    session.undo(CAMPAIGN_LANE)
    assert session.state.get(RuleCopy, SKILLS.name) == kept


def throw(play, audience=None):
    with play.scope(audience=audience):
        play.roll("D6", "Luck")
    count(play, "a")


def test_rolls_taken_back_one_after_another_leave_one_line(session):
    session.do(throw)
    session.undo(A)
    assert lines(session) == ["A roll was taken back after it had been seen: Counted a."]
    for _ in range(2):
        session.redo(A)
        session.undo(A)
    session.do(count, "b")
    session.do(throw)
    session.undo(A, Marked(text="A die was thrown again."))
    assert lines(session) == [
        "Rolls were taken back 3 times, after they had been seen.",
        "Counted b.",
        "A die was thrown again.",
    ]


def test_the_mark_of_a_secret_roll_is_as_secret(session):
    session.do(throw, ("a",))
    session.undo(A)
    assert session.history()[-1].event.audience == ("a",)


def test_history_is_given_by_battle_and_from_a_turn(session):
    def fight(play, battle):
        play.report(Happened(text=battle, battle=battle))

    for battle in "xyx":
        session.do(fight, battle)
        assert session.history(battle)[-1].event.text == battle
    session.undo(EVERY_LANE)
    assert [entry.event.text for entry in session.history("x")] == ["x"]
    assert (session.history(since_turn=1), session.history(since_turn=2)) == (session.history(), [])


@pytest.mark.parametrize("seed", range(4))
def test_any_play_gives_the_game_of_the_steps_that_stand(tmp_path, seed):
    def end_turn(play):
        play.builds_on(EVERY_LANE)
        count(play, "a")

    chance, path = random.Random(seed), new_campaign(tmp_path / "c.wyrd")
    session, standing, lanes = Session.open(path), {}, (A, B, C, EVERY_LANE)
    for _ in range(150):
        lane, tokens, touched = chance.choice(lanes), [session.token(each) for each in lanes], ()
        match chance.choice(["do", "do", "do", "undo", "undo", "redo", "redo", "end", "open"]):
            case "do" | "end" as move:
                warbands = chance.sample("abc", chance.choice([1, 1, 2]))
                session.do(*(end_turn,) if move == "end" else (count, *warbands))
                step = session.last_step(EVERY_LANE)
                standing[step.number], touched = step, step.lanes
            case "undo" if step := session.last_step(lane):
                later = [s for n, s in standing.items() if n > step.number]
                blocked = any(overlap(s.lanes, step.lanes) for s in later)
                assert bool(session.in_the_way(step)) == blocked
                if not blocked:
                    session.undo(lane)
                    touched = standing.pop(step.number).lanes
            case "redo" if (step := session.next_step(lane)) and not session.in_the_way(step):
                session.redo(lane)
                standing[step.number], touched = step, step.lanes
            case "open":
                session.close()
                session = Session.open(path)
        steps = [standing[number] for number in sorted(standing)]
        tallies = {w: sum(warband_lane(w) in step.lanes for step in steps) for w in "abc"}
        assert counts(session) == {warband: n for warband, n in tallies.items() if n}
        assert (lines(session), session.steps) == ([s.label for s in steps], len(steps) + 1)
        assert session.steps_after(0) == steps[::-1]
        for each, token in zip(lanes, tokens, strict=True):
            assert (session.token(each) != token) == overlap(touched, [each])
    assert session.storage_problems() == []
    session.close()
