"""Files lost altogether, and the way back to the game."""

import sys

import pytest

from app.engine.session import Session
from app.engine.store.backups import back_up, backups_of
from app.engine.store.files import Damaged
from app.ui.kit import pickers
from app.ui.recovery import explain_failed_backup
from tests.engine.treasury import earn, new_campaign, purse


@pytest.fixture
def path(tmp_path):
    path = new_campaign(tmp_path / "club.wyrd")
    with Session.open(path) as session:
        session.do(earn, 5)
    back_up(path)
    return path


@pytest.mark.parametrize("left", [None, b"", bytes(9000)], ids=["deleted", "empty", "zeroed"])
def test_a_file_past_recognising_still_offers_its_backup(laptop, path, left):
    path.unlink()
    if left is not None:
        path.write_bytes(left)
    assert "“Counting house”" in laptop.start(path).words()
    laptop.click("Open the backup")
    assert purse(laptop.state) == 5
    assert (path.read_bytes() if path.exists() else None) == left


def test_a_damaged_file_that_was_renamed_leads_to_the_backups_of_its_old_name(laptop, path):
    moved = path.rename(path.with_name("moved.wyrd"))
    moved.write_bytes(moved.read_bytes()[:6000])
    laptop.start(moved).click("All backups")
    laptop.click("club")
    assert (purse(laptop.state), laptop.desk.session.path.name) == (5, "club restored.wyrd")


def test_a_deleted_campaign_is_found_among_the_backups(laptop, path):
    path.unlink()
    laptop.start().menu("Backups")
    laptop.click("club")
    assert purse(laptop.state) == 5


def test_a_backup_is_not_played_in(laptop, path):
    assert "is a backup" in laptop.start(backups_of(path)[0].path).words()
    assert laptop.window.table is None


@pytest.mark.parametrize("found_by", ["copy", "backup"])
def test_damage_found_in_play_leads_to_a_sound_copy(laptop, path, monkeypatch, found_by):
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path.with_name("sound.wyrd"))
    laptop.start(path).desk.act(earn, 2)
    path.write_bytes(path.read_bytes()[:6000])
    if found_by == "copy":
        laptop.menu("Save a copy")
    else:
        with pytest.raises(Damaged, match=r"club\.wyrd is damaged") as failure:
            back_up(path)
        explain_failed_backup(laptop.window, failure.value)
    laptop.click("Go on in a copy")
    assert (purse(laptop.state), laptop.desk.session.path.name) == (7, "sound.wyrd")


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_the_copy_may_take_the_name_of_the_file_that_vanished(laptop, path, monkeypatch):
    names = iter([path.with_name("no such folder") / "club.wyrd", path])
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: next(names))
    laptop.start(path).desk.act(earn, 2)
    path.unlink()
    laptop.desk.act(earn, 100)
    laptop.click("Go on in a copy")
    laptop.click("Choose another")
    laptop.desk.act(earn, 1)
    assert (purse(laptop.restart().state), laptop.desk.session.path) == (8, path.resolve())
