import gc
import sys
import weakref

from PySide6.QtCore import QEventLoop, QObject, QTimer

from app.engine.samples.catalogue import SAMPLES
from app.engine.service.offers import ScreenId
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband
from app.ui.warming import Tidying, Warming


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


def test_old_garbage_is_collected_in_a_lull(qtbot, request):
    was = gc.get_threshold()
    request.addfinalizer(lambda: gc.set_threshold(*was))
    tidying, loop = Tidying(owner := QObject()), QEventLoop()
    tidying.setInterval(1)

    def knot():
        pass

    knot.itself, held = knot, weakref.ref(knot, lambda _: loop.quit())
    for _ in range(10):
        gc.collect(1)
    del knot
    gc.collect(1)
    assert held()
    QTimer.singleShot(10_000, owner, loop.quit)
    loop.exec()
    assert held() is None
