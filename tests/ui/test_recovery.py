"""Files lost altogether, and the way back to the game."""

import os
import shutil
import sys
from functools import partial

import pytest
from PySide6.QtWidgets import QWidget

from app.engine.session import Session
from app.engine.store import files
from app.engine.store.backups import back_up, backups_of
from app.engine.store.files import Damaged
from app.ui.application import crash_hook
from app.ui.kit import pickers
from app.ui.recovery import explain_failed_backup
from tests.engine.treasury import MISHAPS, earn, new_campaign, posix, purse, put_in_place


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
    assert (purse(laptop.state), laptop.desk.service.session.path.name) == (5, "club restored.wyrd")


def test_a_deleted_campaign_is_found_among_the_backups(laptop, path):
    path.unlink()
    laptop.start().menu("Backups")
    laptop.click("club")
    assert purse(laptop.state) == 5


def test_a_backup_is_not_played_in(laptop, path):
    assert "is a backup" in laptop.start(backups_of(path)[0].path).words()
    assert laptop.window.frame is None


@pytest.mark.parametrize("found_by", ["copy", "backup"])
def test_damage_found_in_play_leads_to_a_sound_copy(laptop, path, monkeypatch, found_by):
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path.with_name("sound.wyrd"))
    laptop.start(path).act(earn, 2)
    path.write_bytes(path.read_bytes()[:6000])
    if found_by == "copy":
        laptop.menu("Save a copy")
    else:
        with pytest.raises(Damaged, match=r"club\.wyrd is damaged") as failure:
            back_up(path)
        explain_failed_backup(laptop.window, failure.value)
    laptop.click("Go on in a copy")
    assert (purse(laptop.state), laptop.desk.service.session.path.name) == (7, "sound.wyrd")


@posix
def test_the_copy_may_take_the_name_of_the_file_that_vanished(laptop, path, monkeypatch):
    names = iter([path.with_name("no such folder") / "club.wyrd", path])
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: next(names))
    laptop.start(path).act(earn, 2)
    path.unlink()
    laptop.act(earn, 100)
    laptop.click("Go on in a copy")
    laptop.click("Choose another")
    laptop.act(earn, 1)
    assert (purse(laptop.restart().state), laptop.desk.service.session.path) == (8, path.resolve())


def twenty_moves(laptop, path):
    """Returns the file as it was before them."""
    older = path.read_bytes()
    laptop.start(path)
    for _ in range(20):
        laptop.act(earn, 1)
    return older


@posix
@pytest.mark.parametrize("mishap", MISHAPS)
def test_closing_saves_a_game_whose_file_is_lost_and_says_where(laptop, path, home, mishap):
    MISHAPS[mishap](path, twenty_moves(laptop, path))
    assert not laptop.window.close()
    laptop.settle()
    assert str(home / "campaigns" / "club rescued.wyrd") in laptop.words()
    laptop.click("Open it")
    assert (purse(laptop.state), laptop.sheet) == (25, None)
    laptop.press("Ctrl+Z")
    assert purse(laptop.state) == 24


@posix
@pytest.mark.parametrize("choice", ["Go on in a copy", "Give it up"])
def test_a_game_that_cannot_be_rescued_at_closing_stays_open(laptop, path, monkeypatch, choice):
    twenty_moves(laptop, path)
    path.unlink()
    monkeypatch.setattr(files, "campaigns_folder", lambda: path.with_name("a file") / "campaigns")
    path.with_name("a file").touch()
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path.with_name("stick.wyrd"))
    assert not laptop.window.close()
    laptop.settle()
    laptop.press("Escape")
    assert purse(laptop.state) == 25
    assert not laptop.window.close()
    laptop.settle()
    laptop.click(choice)
    if choice == "Give it up":
        assert (laptop.sheet, laptop.window.frame, laptop.window.close()) == (None, None, True)
        return
    assert (purse(laptop.state), laptop.desk.service.session.path.name) == (25, "stick.wyrd")


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("left", [0, 6000])
def test_a_failed_read_leads_to_recovery(laptop, path, monkeypatch, left):
    twenty_moves(laptop, path)
    monkeypatch.setattr(sys, "excepthook", partial(crash_hook, laptop.window))
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path.with_name("sound.wyrd"))
    os.truncate(path, left)
    laptop.go("chronicle")
    assert "club.wyrd is damaged" in laptop.words() and "Nothing is lost" not in laptop.words()
    laptop.click("Go on in a copy")
    assert (purse(laptop.state), laptop.desk.service.session.steps, laptop.sheet) == (25, 22, None)


@posix
@pytest.mark.parametrize("noticed_by", ["a move", "opening it again"])
def test_another_game_in_the_files_place_offers_a_reload_and_keeps_both(
    laptop, path, home, noticed_by
):
    put_in_place(path, twenty_moves(laptop, path))
    if noticed_by == "a move":
        laptop.press("Ctrl+Z")
    else:
        laptop.window.open_campaign(path)
    laptop.click("Load the file")
    kept = home / "campaigns" / "club set aside.wyrd"
    assert (purse(laptop.state), laptop.sheet, str(kept) in laptop.toast) == (5, None, True)
    laptop.window.open_campaign(kept)
    assert (purse(laptop.state), laptop.sheet) == (25, None)


@posix
def test_a_later_copy_of_the_same_game_is_loaded_with_no_copy_made(laptop, path, home):
    later = shutil.copy(path, path.with_name("later.wyrd"))
    with Session.open(later) as session:
        session.do(earn, 2)
    laptop.start(path)
    later.replace(path)
    laptop.press("Ctrl+Z")
    laptop.click("Load the file")
    assert (purse(laptop.state), (home / "campaigns").exists()) == (7, False)


@pytest.mark.parametrize(("choice", "gold"), [("Open the backup", 25), ("Go on with this", 5)])
def test_an_older_copy_that_arrived_meanwhile_is_pointed_out(laptop, path, choice, gold):
    older = twenty_moves(laptop, path)
    laptop.shut()
    path.write_bytes(older)
    assert "A backup is 20 moves further on" in laptop.start(path).words()
    laptop.click(choice)
    assert purse(laptop.state) == gold
    assert ("restored copy" in laptop.window.windowTitle()) == (gold == 25)


@pytest.mark.qt_no_exception_capture
def test_a_crash_in_a_layout_pass_is_shown_only_after_it(laptop, path, monkeypatch):
    shown_inside = []

    class Faulty(QWidget):
        def sizeHint(self):
            crash_hook(laptop.window, KeyError, KeyError("size"), None)
            shown_inside.append(laptop.sheet)
            raise KeyError("size")

    laptop.start(path)
    monkeypatch.setattr(sys, "excepthook", partial(crash_hook, laptop.window))
    faulty = Faulty()
    laptop.window.frame.layout().addWidget(faulty)
    laptop.settle()
    laptop.settle()
    assert (shown_inside[0], laptop.sheet.title.text()) == (None, "Something went wrong")
    faulty.setParent(None)
