"""The welcome screen."""

from PySide6.QtWidgets import QWidget

from app.ui.window import MainWindow


class WelcomePage(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
