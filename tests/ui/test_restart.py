import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from app.cli import main
from app.ui.restart import Restart

PLAYER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QComboBox
from app.cli import main
from app.ui import application, theme
from app.ui.phones.hosting import hosting_at, start_hosting
from app.ui.phones.resuming import remember_hosting
from tests.window import Laptop

def play(window):
    laptop = Laptop(None, None)
    laptop.window = window
    if sys.argv[1:]:
        start_hosting(laptop.desk)
        remember_hosting(laptop.desk, hosting=True)
        laptop.go("roster")
        laptop.click("Pass the laptop")
        laptop.click(laptop.sheet.numbered[1])
        laptop.click(laptop.sheet.uncover)
    assert hosting_at(laptop.desk)
    where = window.frame.showing, type(laptop.desk.seat).__name__
    print(theme.LIGHT, window.devicePixelRatio(), *where, flush=True)
    if sys.argv[1:]:
        laptop.menu("Settings")
        laptop.click("Light theme")
        laptop.find("Size of text", QComboBox).setCurrentText("80%")
        laptop.click("Apply")
    else:
        window.close()

def start_window(path, start=application.start_window):
    window = start(path)
    QTimer.singleShot(0 if path else 1000, lambda: play(window))
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), QApplication.exit(1))
    return window

application.start_window = start_window
sys.exit(main())
"""


def test_a_new_look_comes_at_once_on_the_same_screen_and_seat_and_still_hosting(tmp_path):
    assert main(["sample", "turf-war", str(tmp_path / "c.wyrd")]) == 0
    (tmp_path / "a player.py").write_text(PLAYER)
    done = subprocess.run(
        [sys.executable, tmp_path / "a player.py", tmp_path / "c.wyrd"],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
        timeout=120,
    )
    lines = [line.split() for line in done.stdout.splitlines()]
    assert lines == [
        ["False", "1.0", "roster", "Player"],
        ["True", "0.8", "roster", "Player"],
    ], done.stderr


@pytest.mark.parametrize(("setting_up", "change"), [(True, True), (False, False), (False, True)])
def test_only_a_change_restarts_and_never_in_the_middle_of_setting_up(
    laptop, monkeypatch, setting_up, change
):
    monkeypatch.setattr(QApplication, "quit", lambda: None)
    restart = Restart(laptop.start().window)
    if setting_up:
        laptop.click("New campaign")
    laptop.menu("Settings")
    if change:
        laptop.click("Light theme")
    laptop.click("Apply")
    assert restart.wanted == (change and not setting_up) != laptop.window.isVisible()
