"""The laptop's own cards, while phones play at the same table."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.engine.service.devices.joining import described
from app.ui.phones.hosting import start_hosting
from tests.benchmarks.clock import PACE, WINDOW, Paints, rest, timed, warmed
from tests.benchmarks.playing import unchecked

CARDS = 25


def cards_among_phones(window):
    window.resize(*WINDOW)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    desk = window.frame.desk
    desk.go("battle")
    warmed(window)
    paints = Paints(window.frame.screen_shown)

    def cards():
        for _ in unchecked(desk, CARDS):
            rest(PACE)
            yield timed(paints, lambda: QTest.keyClick(window.windowHandle(), Qt.Key.Key_Space))

    hosting = start_hosting(desk)
    state, steps = desk.look().state, desk.service.session.steps
    players = {described(state, seat).name: link for seat, link in hosting.host.links().items()}
    print(json.dumps({"join": hosting.invitation().url, "players": players}), flush=True)
    for _ in range(600):
        if desk.service.session.steps == steps:
            rest(0.5)
    return {"hosting": list(cards())}
