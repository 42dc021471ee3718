import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from app.engine.errors import FileError
from app.engine.exchange.checking import campaign_problems
from app.engine.lanes import EVERY_LANE
from app.engine.session import Session
from app.engine.store import files
from app.engine.store.moves import EventRow, MoveRow, VersionRow
from tests.engine.treasury import earn, new_campaign, posix, purse, spend_all


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "Spiele für Zoë #1 100%"
    folder.mkdir()
    path = new_campaign(folder / "遊戯.wyrd")
    with Session.open(path) as session:
        for crowns in (111, 222):
            session.do(earn, crowns)
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def refused_untouched(path, message):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(FileError, match=message):
        Session.open(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.parametrize("content", [b"", b"Dear diary", bytes(range(256)) * 20])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    refused_untouched(path, "not a Wyrdtable campaign")


def test_another_programs_database_is_refused(path):
    sql(path, "PRAGMA application_id = 7")
    refused_untouched(path, "not a Wyrdtable campaign")


def test_a_newer_format_is_refused(path):
    sql(path, "PRAGMA user_version = 3")
    refused_untouched(path, "newer Wyrdtable")


@pytest.mark.parametrize("keep", [100, 5000, 20_000])
def test_a_truncated_file_is_called_damaged(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    refused_untouched(path, "is damaged")


def test_a_garbled_table_is_called_damaged(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE moves", b"CREATE T\xffBLE moves"))
    refused_untouched(path, "is damaged")


def test_one_changed_digit_is_noticed(path):
    path.write_bytes(path.read_bytes().replace(b'"gold":222', b'"gold":922'))
    refused_untouched(path, "has been altered")


@posix
def test_a_read_only_folder_is_refused_but_can_be_read(path):
    path.parent.chmod(0o555)
    try:
        refused_untouched(path, "read-only")
        with Session.open(path, read_only=True) as session:
            assert purse(session.state) == 333
    finally:
        path.parent.chmod(0o755)


def test_a_second_window_is_refused_until_the_first_closes(path):
    with Session.open(path):
        for _ in range(2):
            with pytest.raises(FileError, match="already open"):
                Session.open(path)
    Session.open(path).close()


def test_a_writer_that_slipped_past_the_lock_cannot_erase_moves(path):
    with Session.open(path) as session:
        sql(path, "UPDATE moves SET stamp = stamp + 1")
        with pytest.raises(FileError, match="Another program has changed"):
            session.do(earn, 1)


def test_a_campaign_is_never_overwritten(path):
    before = path.read_bytes()
    with pytest.raises(FileError, match="already exists"):
        new_campaign(path)
    assert path.read_bytes() == before


def test_a_failed_founding_leaves_no_file(tmp_path):
    with pytest.raises(ZeroDivisionError):
        Session.create(tmp_path / "c.wyrd", lambda session: 1 / 0)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_keeps_the_state_and_play_goes_on_once_there_is_room(path):
    with Session.open(path) as session:
        session._snapshot.sqlite.execute("PRAGMA max_page_count = 1")
        earned = 333
        with pytest.raises(FileError, match="is full"):
            while earned < 1000:
                session.do(earn, 1)
                earned += 1
        assert purse(session.state) == earned
        session._snapshot.sqlite.execute("PRAGMA max_page_count = 100000")
        session.do(earn, 1)
        assert campaign_problems(session) == []
    with Session.open(path) as session:
        assert purse(session.state) == earned + 1


@posix
@pytest.mark.parametrize(
    ("mishap", "message"),
    [(lambda p: p.unlink(), "deleted"), (lambda p: p.chmod(0o444), "read-only")],
)
def test_a_file_lost_while_open_goes_on_in_a_copy(path, tmp_path, mishap, message):
    with Session.open(path) as session:
        mishap(path)
        with pytest.raises(FileError, match=message):
            session.do(earn, 1)
        assert purse(session.state) == 333
        session.save_copy(tmp_path / "copy.wyrd")
    with Session.open(tmp_path / "copy.wyrd") as copy:
        assert (purse(copy.state), copy.last_step(EVERY_LANE).label) == (333, "Earned 222 gc.")


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        ("DELETE FROM moves WHERE id = 2", "Steps are missing"),
        ("UPDATE lanes SET last = 2", "not those that the history leads to"),
        ("INSERT INTO undone VALUES (2, NULL)", "not those that the history leads to"),
        ("DELETE FROM current WHERE kind = 'ledger-entry'", "not the one that the history"),
        ("UPDATE versions SET checksum = 1 WHERE move = 2 AND kind = 'used-ids'", "altered"),
        ("UPDATE versions SET previous = NULL WHERE move = 3", "does not follow"),
        ("UPDATE versions SET lasting = 1 WHERE move = 3", "Step 3 or its events"),
        ("UPDATE events SET body = x'7b7d' WHERE move = 2", "cannot be read"),
        ("UPDATE events SET body = CAST(replace(body, '111', '911') AS BLOB)", "Step 2 or its"),
        ("DELETE FROM events WHERE move = 3", "Step 3 or its events"),
        ("UPDATE moves SET turn = 7 WHERE id = 2", "Step 2 or its events"),
    ],
)
def test_check_finds_planted_corruption(path, planted, found):
    sql(path, planted)
    with Session.open(path, read_only=True) as session:
        assert found in " ".join(campaign_problems(session))


@pytest.mark.parametrize("change", ["coalesce({} + 1, 1)", "coalesce({} + 0.5, 1)", "'x'", "x'78'"])
def test_check_finds_any_cell_of_the_history_changed(path, tmp_path, change):
    for table, row in (("moves", MoveRow), ("versions", VersionRow), ("events", EventRow)):
        step = "id" if table == "moves" else "move"
        for column in set(row._fields) - {"id"}:
            copy = shutil.copy(path, tmp_path / "copy.wyrd")
            value = change.format(f'"{column}"')
            sql(copy, f'UPDATE OR REPLACE {table} SET "{column}" = {value} WHERE {step} = 2')
            with suppress(FileError), Session.open(copy, read_only=True) as session:
                assert session.storage_problems(), (table, column)


def test_a_move_held_up_by_a_reader_is_not_made_and_the_next_one_is(path, monkeypatch):
    monkeypatch.setattr(files, "_BUSY_SECONDS", 0.01)
    with Session.open(path) as session:
        with closing(sqlite3.connect(path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM moves").fetchall()
            with pytest.raises(FileError, match="Another program is using"):
                session.do(earn, 1000)
        assert session.next_step(EVERY_LANE) is None
        session.do(earn, 1)
    with Session.open(path) as session:
        assert purse(session.state) == 334


def test_a_long_check_does_not_hold_up_the_window(path):
    with Session.open(path) as window, Session.open(path, read_only=True) as checker:
        with checker._snapshot.in_memory() as database:
            rows = database.execute("SELECT id FROM moves")
            window.do(earn, 1)
            assert len(rows.fetchall()) == 3
        assert purse(window.state) == 334


def test_copying_a_file_that_another_program_holds_gives_up(path, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BUSY_SECONDS", 0.01)
    with Session.open(path) as session, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(FileError, match="Another program is using"):
            session.save_copy(tmp_path / "copy.wyrd")
    assert list(tmp_path.iterdir()) == [path.parent]


def test_undo_refuses_to_pass_a_version_that_has_gone_missing(path):
    with Session.open(path) as session:
        session.do(spend_all)
        session.do(earn, 1)
        session.undo(EVERY_LANE)
    sql(path, "DELETE FROM versions WHERE move = 2 AND kind = 'ledger-entry'")
    with Session.open(path) as session, pytest.raises(FileError, match="is damaged"):
        session.undo(EVERY_LANE)


def test_the_journal_of_a_deleted_campaign_does_not_spoil_a_new_one(path, tmp_path):
    with closing(sqlite3.connect(path, isolation_level=None)) as crashing:
        crashing.executescript(
            "PRAGMA synchronous = OFF; BEGIN; UPDATE moves SET steps = 0; DELETE FROM current;"
        )
        shutil.copy(f"{path}-journal", tmp_path / "new.wyrd-journal")
    with Session.open(new_campaign(tmp_path / "new.wyrd")) as session:
        assert (purse(session.state), campaign_problems(session)) == (0, [])


def test_on_windows_a_folders_read_only_mark_is_no_bar(path, monkeypatch):
    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(os, "access", lambda *_: True)
    path.parent.chmod(0o555)
    try:
        assert files.require_writable(path.parent) is None
    finally:
        path.parent.chmod(0o755)


@pytest.mark.parametrize("busy_for", [2, 99])
def test_an_export_waits_a_moment_for_a_file_that_is_held_open(tmp_path, monkeypatch, busy_for):
    sheet, replace, refusals = tmp_path / "sheet.pdf", Path.replace, iter(range(busy_for))
    sheet.write_bytes(b"old")

    def as_on_windows(partial, to):
        if next(refusals, None) is not None:
            raise PermissionError
        replace(partial, to)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    if busy_for == 2:
        files.write_export(sheet, b"new")
    else:
        with pytest.raises(FileError, match="open in another program"):
            files.write_export(sheet, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [
        b"new" if busy_for == 2 else b"old"
    ]
