import pytest

from app.engine.exchange.checking import campaign_problems
from app.engine.exchange.rescue import good_backups
from app.engine.lanes import EVERY_LANE
from app.engine.session import Session
from app.engine.store.backups import back_up, backups_of
from tests.engine.treasury import earn, new_campaign, purse, spend_all


@pytest.fixture
def session(tmp_path):
    with Session.open(new_campaign(tmp_path / "c.wyrd")) as session:
        session.do(earn, 111)
        yield session


def rescued(session):
    """The new file's chronicle, once it has proved sound and just as the session stands."""
    to = session.path.with_name("rescued.wyrd")
    session.rescue(to)
    with Session.open(to) as copy:
        assert (copy.state, campaign_problems(copy)) == (session.state, [])
        return " ".join(entry.event.text for entry in copy.history())


def test_a_sound_file_is_copied_with_nothing_added(session):
    assert rescued(session).endswith("Earned 111 gc.")


@pytest.mark.parametrize("left", [0, 5000])
def test_a_file_ruined_in_play_goes_on_from_its_backup_with_every_later_move(session, left):
    back_up(session.path)
    session.do(spend_all)
    session.do(earn, 7)
    session.path.write_bytes(session.path.read_bytes()[:left])
    assert rescued(session).endswith("Earned 111 gc. Spent it all. Earned 7 gc.")
    with Session.open(session.path.with_name("rescued.wyrd")) as copy:
        copy.undo(EVERY_LANE)
        assert purse(copy.state) == 0
        copy.undo(EVERY_LANE)
        assert purse(copy.state) == 111


def test_with_no_backup_the_game_as_it_stands_is_still_saved(session):
    session.do(earn, 7)
    session.undo(EVERY_LANE)
    session.path.write_bytes(b"")
    chronicle = rescued(session)
    assert chronicle.startswith("The campaign was rescued")
    assert chronicle.endswith("Earned 111 gc.")


def test_a_backup_whose_history_is_damaged_is_not_a_good_one(session):
    back_up(session.path)
    session.do(earn, 7)
    back_up(session.path)
    newest = backups_of(session.path)[0].path
    newest.write_bytes(newest.read_bytes().replace(b"Earned 111", b"Earned 999"))
    assert [purse(state) for _, state in good_backups(session.path)] == [111]
