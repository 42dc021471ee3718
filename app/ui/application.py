"""Starting Qt, with or without a display."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.engine.service.outcomes import WyrdtableError
from app.ui.kit.sheets import NoteSheet
from app.ui.main_window import MainWindow
from app.ui.preferences import Preferences
from app.ui.restart import SEAT, Restart, sit_again, start_again
from app.ui.stylesheet import dress
from app.ui.warming import Tidying, Warming

_SORRY = "Something went wrong"


def start_window(path: Path | None) -> MainWindow:
    """Show the window. The caller runs Qt's loop."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise WyrdtableError("There is no display to open a window on. See: wyrdtable --help")
    preferences = Preferences.load()
    if preferences.text_size != 100:
        os.environ.setdefault("QT_SCALE_FACTOR", str(preferences.text_size / 100))
    # `setStyle` would have Python wrap all of QStyle, which nothing here uses.
    application = QApplication(["wyrdtable", "-style", "Fusion"])
    application.setApplicationName("Wyrdtable")
    application.setDesktopFileName("wyrdtable")
    dress(application)
    window = MainWindow(preferences)
    sys.excepthook = partial(crash_hook, window)
    # Every move is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        window.resume(path)
        if seat := os.environ.pop(SEAT, ""):
            sit_again(window, seat)
    except Exception as error:
        window.show_welcome()
        report_crash(window, error)
    window.show()
    Warming(window)
    Tidying(window)
    gc.freeze()
    gc.enable()
    return window


def run(path: Path | None) -> int:
    environment = {name: value for name, value in os.environ.items() if name != SEAT}
    window = start_window(path)
    restart = Restart(window)
    status = QApplication.exec()
    window.close()
    if restart.wanted:
        start_again(environment | restart.handed_on)
    return status


def crash_hook(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    sys.__excepthook__(kind, error, trace)
    report_crash(window, error)


def report_crash(window: MainWindow, error: BaseException) -> None:
    from app.crash_log import log_crash

    # The error may have come from a layout pass, and Qt dies if a sheet opens inside one.
    QTimer.singleShot(0, window, partial(_show_crash, window, error, log_crash(error)))


def _show_crash(window: MainWindow, error: BaseException, log: Path | None) -> None:
    from app.ui.kit import pickers
    from app.ui.recovery import explain_lost_file

    if explain_lost_file(window, error):
        return
    # A fault in painting would otherwise open a sheet for every frame.
    if window.sheets.top and window.sheets.top.title.text() == _SORRY:
        return
    cause = error if isinstance(error, WyrdtableError) else f"{type(error).__name__}: {error}"
    text = f"{cause}\n\nNothing is lost: every move so far is saved, and you can play on."
    offers = [("Open the log", lambda: pickers.reveal(log))] if log else []
    window.sheets.push(
        NoteSheet(_SORRY, text + (f" The details are in {log}." if log else ""), *offers)
    )
