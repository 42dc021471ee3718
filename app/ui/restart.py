"""A new theme or text size takes hold by starting the window again, where it was.

Qt fixes its scale as it starts, and the colours are read once, as constants. The new process
finds the campaign, its screen and the phones as after any other start, and is told the seat.
"""

import os
import sys

import msgspec
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from app.engine.service.offers import Handover
from app.engine.service.seats import Seat
from app.ui.window import Window

SEAT = "WYRDTABLE_SEAT"


class Restart(QObject):
    """Closes the window once its look is out of date and nothing half-typed would be lost."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._look = self._chosen_look()
        self.wanted = False
        self.handed_on: dict[str, str] = {}
        """For the new process's environment."""
        window.sheets.top_changed.connect(self._consider_soon)

    def _chosen_look(self) -> tuple[bool, int]:
        return self._window.preferences.light_theme, self._window.preferences.text_size

    def _consider_soon(self) -> None:
        if self._chosen_look() != self._look:
            # One sheet may be closing only to make way for the next.
            QTimer.singleShot(0, self, self._consider)

    def _consider(self) -> None:
        window = self._window
        outdated = window.isVisible() and self._chosen_look() != self._look
        if outdated and not window.sheets.top and can_restart(window):
            if window.frame and window.frame.desk.in_private:
                self.handed_on = {SEAT: msgspec.json.encode(window.frame.desk.seat).decode()}
            if window.close():
                self.wanted = True
                QApplication.quit()


def sit_again(window: Window, seat: str) -> None:
    """A locked seat asks for its password, as it always does."""
    if window.frame:
        taken = msgspec.json.decode(seat, type=Seat)
        if window.frame.desk.sit(taken):
            window.frame.desk.take(Handover(taken))


def can_restart(window: Window) -> bool:
    """A campaign that is being set up is not saved yet."""
    from app.ui.welcome.page import WelcomePage

    return window.frame is not None or isinstance(window.page, WelcomePage)


def start_again(environment: dict[str, str]) -> None:
    """Run this program once more with no arguments, which opens what was last open."""
    pythons_own = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    command = [sys.executable, *(() if hasattr(sys, "frozen") else pythons_own)]
    environment = environment | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}
    if sys.platform == "win32":
        import subprocess

        # There `exec` also starts a second process, but splits its arguments at spaces.
        subprocess.Popen(command, env=environment)
    else:
        os.execve(sys.executable, command, environment)
