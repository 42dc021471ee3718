import gc
import sys

from app.engine.samples.catalogue import SAMPLES
from app.engine.service.offers import ScreenId
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband
from app.ui.warming import Warming


def test_an_idle_window_prepares_its_screens_and_then_rests(laptop, home, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    warming = Warming(laptop.start_on(SAMPLES["battle"]).window)
    assert not (home / "cache" / "reference.json").exists()
    laptop.qtbot.waitUntil(lambda: not warming.busy, timeout=60_000)
    assert (home / "cache" / "reference.json").exists()
    assert "app.ui.reference.sheets" in sys.modules
    assert laptop.sheet is None
    laptop.press("Space", "Ctrl+Z")
    laptop.desk.sit(Player(laptop.state.all(Warband)[0].id))
    laptop.desk.rest()
    for screen in ScreenId:
        laptop.go(screen)
        assert laptop.screen.isVisible()
