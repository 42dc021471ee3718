"""What the probes share. It imports nothing of Wyrdtable, so that baselines stay bare."""

import json
import os
import resource
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QThread, QTimer
from PySide6.QtWidgets import QApplication, QWidget

WINDOW = (1600, 900)
FRAMES = 120
PACE = 0.17
"""Seconds between cards among phones. A processor that has slept so long is half as quick."""
BEGAN = "WYRDTABLE_BENCHMARK_BEGAN"
BY_PROCESSOR = "WYRDTABLE_BENCHMARK_PROCESSOR"
"""Set in the environment, it has everything timed by the processor, which suits a busy machine."""


def now():
    """Milliseconds."""
    return 1000 * (time.process_time() if BY_PROCESSOR in os.environ else time.perf_counter())


def age():
    """Milliseconds since the benchmark asked for this process."""
    if BY_PROCESSOR in os.environ:
        return now()
    return 1000 * (time.time() - float(os.environ[BEGAN]))


class Paints(QObject):
    """Counts paints in a widget, so that no frame is timed that was never drawn."""

    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        for each in (widget, *widget.findChildren(QWidget)):
            each.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def until_painted(paints, seen=0):
    deadline = time.monotonic() + 30
    while paints.count == seen:
        assert time.monotonic() < deadline, "nothing was painted"
        QApplication.processEvents()


def timed(paints, move):
    """Milliseconds from an input to its paint."""
    QApplication.processEvents()
    seen, started = paints.count, now()
    move()
    until_painted(paints, seen)
    return now() - started


def settled(window, move=lambda: None, *, wait=True):
    """Milliseconds until a move, and any job that it starts, has been painted."""
    earlier, began = window.findChildren(QThread), now()
    move()
    QApplication.processEvents()
    taken = now() - began
    jobs, began = [job for job in window.findChildren(QThread) if job not in earlier], now()
    for job in jobs if wait else ():
        job.wait()
    QApplication.processEvents()
    taken += now() - began
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return taken


def rest(seconds):
    """Run the event loop as the app does, asleep between events."""
    QTimer.singleShot(round(seconds * 1000), lambda: QApplication.exit(0))
    QApplication.exec()


def warmed(window):
    """Wait until the window has loaded all that it loads by itself, and made its backup."""
    rest(2)
    while any(getattr(child, "busy", False) for child in window.children()):
        rest(0.2)


def memory(figure="VmHWM"):
    """Megabytes: the peak, or with "VmRSS" the present use where the system tells it."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text("utf-8").partition(f"{figure}:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def finish(**figures):
    print(json.dumps(figures))
    sys.stdout.flush()
    os._exit(0)
