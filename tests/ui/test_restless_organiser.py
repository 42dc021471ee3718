"""Somebody who clicks anything on any screen of any campaign breaks nothing.

WYRDTABLE_THOROUGH=1 goes on for much longer.
"""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from app.engine import check
from app.engine.campaigns.records import ModeId
from app.engine.samples.catalogue import SAMPLES
from app.ui.kit import pickers
from app.ui.map.canvas import MapCanvas
from tests.engine.service.players import eight_warbands

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH") == "1"
CAMPAIGNS = {"league": eight_warbands(ModeId.LEAGUE), **SAMPLES}
LEAVES_THE_WINDOW = ("Invite phones", "Print", "Draw", "Generate")


@pytest.mark.parametrize("seed", range(3 if THOROUGH else 1))
@pytest.mark.parametrize("name", CAMPAIGNS)
def test_random_clicks_on_every_screen_leave_a_sound_campaign(laptop, monkeypatch, name, seed):
    for picker in ("file_to_open", "files_to_open", "file_to_save", "folder", "reveal"):
        monkeypatch.setattr(pickers, picker, lambda *_, **__: None)
    chance = random.Random(f"{name} {seed}")
    session = laptop.start_on(CAMPAIGNS[name]).desk.service.session
    moved = []
    session.listen(moved.append)
    for _ in range(400 if THOROUGH else 50):
        if popup := QApplication.activePopupWidget():
            popup.close()
        buttons = [
            button
            for button in laptop.visible(QAbstractButton)
            if button.isEnabled() and not button.accessibleName().startswith(LEAVES_THE_WINDOW)
        ]
        maps, whim = laptop.visible(MapCanvas), chance.random()
        if whim < 0.1 or not buttons:
            laptop.press(chance.choice(["Escape", "Ctrl+Z", "Ctrl+Y", "Space", "Return", "1"]))
        elif whim < 0.4 and not laptop.sheet:
            laptop.press("Ctrl+Return")
        elif whim < 0.5 and maps:
            spot = QPoint(chance.randrange(maps[0].width()), chance.randrange(maps[0].height()))
            laptop.click(maps[0], at=spot)
        else:
            laptop.click(chance.choice(buttons))
    assert moved
    laptop.shut()
    assert check(session.path) == []
