"""The base of every screen on the rail."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from app.engine.service.offers import Offer, Page
from app.engine.service.service import Notice
from app.ui.desk import Desk


class Screen(QWidget):
    """Built on first use by its package's `screen.create(desk)`.

    The window calls `open` and then `refresh` when it shows the screen, and `noticed` and then
    `refresh` after each change while it shows. After both it asks for `next_step`.
    """

    next_step_changed = Signal()
    """Emit when the next step changes without the campaign changing."""
    next_key = ""
    """A key cap for the green button. Bind the key with `bind`."""
    shows_dice = False
    """Whether it draws each roll itself, so that no notice need cover it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.subject = ""
        """The id of what is shown. It is remembered for the next start, and may be stale."""
        self.shown: Page | None = None
        """The page that it draws: its first offer is the green button, and undo takes its lane."""
        self.keys: list[tuple[str, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def open(self, subject: str) -> None:
        """With "", stay on the present subject."""
        self.subject = subject or self.subject

    def noticed(self, notice: Notice) -> None:
        """React to the change itself, such as an undo."""

    def changed_hands(self) -> None:
        """Forget whatever would show the next seat what the last one saw. `refresh` follows."""

    def refresh(self) -> None:
        """Fetch the page, keep it as `shown`, and draw it."""
        raise NotImplementedError

    def next_step(self) -> Offer | None:
        return self.shown.offers[0] if self.shown and self.shown.offers else None

    def bind(self, key: str, meaning: str, run: Callable[[], object]) -> QShortcut:
        """A key that works while this screen shows and no sheet is open. Help lists it."""
        shortcut = QShortcut(QKeySequence(key), self, autoRepeat=False)
        shortcut.activated.connect(lambda: run())
        self.describe_key(key, meaning)
        return shortcut

    def describe_key(self, key: str, meaning: str) -> None:
        """List a key that one of the screen's widgets handles itself."""
        if meaning:
            self.keys.append((key, meaning))
