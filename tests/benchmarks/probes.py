"""Wyrdtable's own window, started as the command starts it and driven by events. A process."""

import gc
import sys
from pathlib import Path

gc.disable()  # As the command does.

from app.ui.application import start_window  # noqa: E402
from tests.benchmarks.clock import WINDOW, Paints, age, finish, until_painted  # noqa: E402


def opened(path):
    from app.ui.map.canvas import MapCanvas

    window = start_window(Path(path))
    window.resize(*WINDOW)
    canvas = window.findChild(MapCanvas)
    paints = Paints(canvas)
    until_painted(paints)
    return window, canvas, paints


def start(path):
    window, canvas, _ = opened(path)
    painted = age()
    canvas.settle()
    window.close()
    finish(start=painted)


def play(path):
    from tests.benchmarks.playing import evening

    finish(**evening(*opened(path)))


def host(path):
    from tests.benchmarks.hosting import cards_among_phones

    finish(**cards_among_phones(start_window(Path(path))))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
