"""Qt for commands that draw but open no window."""

from PySide6.QtWidgets import QApplication


def start_without_display() -> None:
    if QApplication.instance() is None:
        QApplication(["wyrdtable", "-platform", "offscreen"])
