import gc
import sys

from app.engine.samples.catalogue import SAMPLES
from app.ui.warming import Warming


def test_an_idle_window_prepares_the_reference_and_then_rests(laptop, home, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    warming = Warming(laptop.start_on(SAMPLES["battle"]).window)
    assert not (home / "cache" / "reference.json").exists()
    laptop.qtbot.waitUntil(lambda: not warming.busy, timeout=60_000)
    assert (home / "cache" / "reference.json").exists()
    assert "app.ui.reference.sheets" in sys.modules
    assert laptop.sheet is None
