import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.engine.errors import FileError
from app.engine.exchange.rescue import restore
from app.engine.lanes import EVERY_LANE, warband_lane
from app.engine.play import Play
from app.engine.session import Session
from app.engine.store import files
from app.engine.store.backups import backups_of
from app.engine.store.migrations import runner

OLD = Path(__file__).parents[2] / "saves" / "format-1" / "league.wyrd"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club").mkdir()
    return shutil.copyfile(OLD, tmp_path / "club" / "league.wyrd")


def sql(path, query):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query).fetchall()


def test_the_old_file_is_kept_as_a_backup_that_can_be_restored(path, tmp_path):
    ((ids,),) = sql(
        path,
        "SELECT max(json_extract(CAST(body AS TEXT), '$.used')) FROM versions WHERE record = 'ids'",
    )
    with Session.open(path) as session:
        state = session.state
        assert session.last_step(warband_lane("1")).lanes == {EVERY_LANE}
        assert int(session.do(Play.new_id)) > ids
    old = backups_of(path)[-1]
    assert (old.kept, files.recognise(old.path)) == (True, 1)
    restore(old, tmp_path / "restored.wyrd")
    with Session.open(tmp_path / "restored.wyrd") as restored:
        assert restored.state == state


def test_undone_steps_and_marks_come_through(path):
    ((last, label),) = sql(path, "SELECT max(id), label FROM steps")
    undone = f"SELECT kind, record, previous FROM versions WHERE step = {last}"
    sql(path, f"DELETE FROM current WHERE version IN (SELECT id FROM versions WHERE step = {last})")
    sql(path, f"INSERT INTO current {undone} AND previous")
    sql(path, "UPDATE head SET step = step - 1")
    sql(path, "INSERT INTO marks VALUES (1, 1, 1, 'Somebody looked.')")
    with Session.open(path) as session, Session.open(OLD, read_only=True) as whole:
        assert (session.steps, session.next_step(EVERY_LANE).label) == (last - 1, label)
        assert [e.step for e in session.history() if e.event.text == "Somebody looked."] == [2]
        session.redo(EVERY_LANE)
        assert session.state == whole.state


def unreadable(step):
    for (kind, _), record in step.changes.items():
        if kind == "warband" and record:
            record["no such field"] = 1


def without_warbands(step):
    step.changes = {key: record for key, record in step.changes.items() if key[0] != "warband"}


@pytest.mark.parametrize("rewrite", [unreadable, without_warbands])
def test_a_copy_that_fails_the_check_replaces_nothing(path, monkeypatch, rewrite):
    modules = [*runner.rewriters(), SimpleNamespace(rewrite=rewrite)]
    monkeypatch.setattr(runner, "rewriters", lambda: modules)
    for _ in range(2):
        with pytest.raises(FileError, match="could not be brought up to date"):
            Session.open(path)
    assert len(backups_of(path)) == 1
    assert (path.read_bytes(), list(path.parent.iterdir())) == (OLD.read_bytes(), [path])


@pytest.mark.parametrize(
    "planted",
    [
        "UPDATE steps SET turn = 7 WHERE id = 2",
        "UPDATE versions SET checksum = 1 WHERE id = 1",
        "UPDATE head SET step = 2",
    ],
)
def test_an_altered_history_is_not_written_again_as_a_sound_one(path, planted):
    sql(path, planted)
    with pytest.raises(files.Damaged):
        Session.open(path)
    assert files.recognise(path) == 1
