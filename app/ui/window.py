"""What a menu's command, or a page outside any campaign, may ask of the main window."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QMainWindow, QWidget

from app.engine.service.service import Session
from app.ui.frame import Frame
from app.ui.kit.layouts import column, holding
from app.ui.kit.sheets import SheetStack
from app.ui.kit.toast import Toast
from app.ui.preferences import Preferences


class WaysIn(NamedTuple):
    """The File menu's commands that the welcome screen offers too."""

    new_campaign: Callable[[], object]
    quick_battle: Callable[[], object]
    lone_warband: Callable[[], object]
    import_roster: Callable[[], object]
    map_editor: Callable[[], object]


class Window(QMainWindow):
    """`MainWindow` fills this in. It is apart so that what that one opens need not import it."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.frame: Frame | None = None
        self.page: QWidget | None = None
        self._pages = column()
        stage = self._stage = holding(self._pages)
        self.setCentralWidget(stage)
        self.sheets = SheetStack(stage)
        self.toast = Toast(stage)
        self.sheets.top_changed.connect(self.toast.follow_sheets)
        self.toast.reached.connect(self.sheets.keep_below)

    def has_room_for(self, text_size: int) -> bool:
        """Whether the smallest window fits this screen with everything at so many per cent."""
        raise NotImplementedError

    def show_page(self, page: QWidget) -> None:
        """Close the campaign, if one is open, and fill the window with a page."""
        raise NotImplementedError

    def play(self, session: Session, screen: str = "") -> None:
        """Show a campaign that is already open."""
        raise NotImplementedError

    def show_welcome(self) -> None:
        raise NotImplementedError

    def open_campaign(self, path: Path, screen: str = "", *, chosen: bool = False) -> bool:
        """Open a file where it was left. If it cannot be opened, say why and change nothing.

        Unless the player has just `chosen` it over a later game, a later backup is offered.
        """
        raise NotImplementedError
