"""Qt for commands that draw but open no window."""

import sys

from PySide6.QtWidgets import QApplication


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Windows always has a display, and its system fonts are not found offscreen.
        platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
        QApplication(["wyrdtable", *platform])
