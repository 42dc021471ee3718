"""A file that changes under an open campaign, or between two, costs no move."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.engine.errors import FileError
from app.engine.exchange.rescue import put_away, restore
from app.engine.session import Session
from app.engine.store import files
from app.engine.store.backups import back_up, backups_of, further_on
from tests.engine.treasury import MISHAPS, earn, new_campaign, posix, purse, put_in_place


@pytest.fixture
def path(tmp_path):
    path = new_campaign(tmp_path / "club.wyrd")
    back_up(path)
    return path


def play(session, moves, crowns=1):
    for _ in range(moves):
        session.do(earn, crowns)


def gold_in(path):
    with Session.open(path, read_only=True) as session:
        assert session.storage_problems() == []
        return purse(session.state)


@posix
@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_move_outlives_the_file_with_no_window(path, home, mishap):
    older = path.read_bytes()
    with Session.open(path) as session:
        play(session, 20)
        history, steps = session.history(), session.steps_after(0)
        MISHAPS[mishap](path, older)
        with pytest.raises(files.Lost) as refused:
            session.do(earn, 100)
        assert "table" not in str(refused.value) and "UNIQUE" not in str(refused.value)
    (saved,) = (home / "campaigns").iterdir()
    assert gold_in(saved) == 20
    with Session.open(saved) as copy:
        assert (copy.history(), copy.steps_after(0)) == (history, steps)


def test_damage_that_only_a_backup_finds_is_made_good_at_closing(path):
    session = Session.open(path)
    play(session, 20)
    (page,) = session._snapshot.sqlite.execute(
        "SELECT rootpage FROM sqlite_master WHERE name = 'events'"
    ).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert gold_in(put_away(session)) == 20


def test_a_sound_file_is_put_away_with_no_copy(path, home):
    session = Session.open(path)
    play(session, 2)
    assert (put_away(session), (home / "campaigns").exists()) == (None, False)
    assert gold_in(backups_of(path)[0].path) == 2


def test_a_copy_that_made_as_many_moves_is_not_taken_for_the_file(path):
    twin = shutil.copy(path, path.with_name("twin.wyrd"))
    with Session.open(path) as ours, Session.open(twin) as theirs:
        play(ours, 3, 1)
        play(theirs, 3, 2)
        before = path.stat()
        path.write_bytes(twin.read_bytes())
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(files.Replaced):
            ours.do(earn, 1)
        with pytest.raises(files.Replaced):
            ours.history()
    assert gold_in(path) == 6


@posix
def test_the_same_game_put_in_the_files_place_goes_on_unnoticed(path, home):
    with Session.open(path) as session:
        for _ in range(3):
            session.do(earn, 1)
            put_in_place(path, path.read_bytes())
    assert (gold_in(path), (home / "campaigns").exists()) == (3, False)


def test_an_older_copy_never_pushes_the_later_game_out_of_the_backups(path):
    older = path.read_bytes()
    with Session.open(path) as session:
        play(session, 20)
    back_up(path)
    assert further_on(path) is None
    path.write_bytes(older)
    back_up(path)
    assert further_on(path) == (backups_of(path)[0], 20)
    with Session.open(path) as session:
        session.do(earn, 100)
        assert further_on(path).moves == 20
        for _ in range(10):
            session.do(earn, 100)
            back_up(path)
    assert further_on(path) is None
    assert gold_in(backups_of(path)[-1].path) == 20


def test_backups_follow_a_campaign_that_is_moved_and_no_other(path, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    moved = path.rename(tmp_path / "elsewhere" / "renamed.wyrd")
    with Session.open(moved) as session:
        session.do(earn, 1)
    back_up(moved)
    assert [gold_in(backup.path) for backup in backups_of(moved)] == [1, 0]
    assert backups_of(new_campaign(path)) == []
    restore(backups_of(moved)[1], restored := tmp_path / "restored.wyrd")
    assert (backups_of(restored), further_on(restored)) == ([], None)
    moved.write_bytes(b"")
    assert len(backups_of(moved)) == 2


def test_moves_work_once_a_tool_lets_go_of_a_file_that_opened_read_only(path, monkeypatch):
    def as_on_windows(path):
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)

    with monkeypatch.context() as held:
        held.setattr(files, "connect", as_on_windows)
        session = Session.open(path)
        with pytest.raises(FileError, match="read-only"):
            session.do(earn, 100)
    with session:
        session.do(earn, 1)
    assert gold_in(path) == 1


@pytest.mark.parametrize("planted", ["DROP TABLE lanes", "DROP TABLE events"])
def test_no_message_quotes_sql(path, planted):
    with closing(sqlite3.connect(path)) as database:
        database.execute(planted)
    said = r"^club\.wyrd is damaged: part of it is missing or overwritten\. It has been left"
    with pytest.raises(FileError, match=said), Session.open(path) as session:
        session.do(earn, 1)


def test_what_a_killed_writer_left_is_swept_up_but_not_a_live_ones_file(path):
    left = [path.with_name(f".0123456789ab.partial{end}") for end in ("", "-journal", ".lock")]
    with files.appearing_whole(path.with_name("new.wyrd")) as live:
        for file in (*left, mine := path.with_name(".notes.partial")):
            file.touch()
        Session.open(path).close()
        assert [file.exists() for file in (live, mine, *left)] == [True, True, False, False, False]
