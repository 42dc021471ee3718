"""A player at the laptop: drives the real window with mouse and key events."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QCursor, QKeySequence, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.session import Session
from app.ui.chronicle.story_view import StoryView
from app.ui.main_window import MainWindow
from app.ui.preferences import Preferences
from app.ui.stylesheet import dress

_ACTIONS = []


@command
def act_for_a_test(play: Play, number: int) -> object:
    return _ACTIONS[number](play)


class Laptop:
    """The `laptop` fixture."""

    def __init__(self, qtbot, folder: Path):
        self.qtbot = qtbot
        self.folder = folder
        self.window = None
        if not QApplication.instance().styleSheet():
            QApplication.setStyle("Fusion")
            dress(QApplication.instance())

    def start(self, path=None, size=(1366, 768)):
        """Start the app as the command does: on a file, the last campaign, or the welcome."""
        self.window = MainWindow(Preferences.load())
        self.window.resize(*size)
        self.window.resume(path)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        # The pointer would otherwise hover wherever an earlier test left it.
        corner = QPoint(self.window.width() - 1, 0)
        QCursor.setPos(self.window.mapToGlobal(corner))
        QTest.mouseMove(self.window.windowHandle(), corner)
        self.settle()
        return self

    def begin(self, mode=ModeId.LEAGUE, build=None, *, name="Test campaign", secret="test"):
        """Start on a new campaign. `build(session)` may first play actions into it."""

        def play(session):
            session.do(begin_campaign, name, mode)
            if build:
                build(session)

        return self.start_on(play, secret=secret)

    def start_on(self, build, *, secret="test"):
        """Start on whatever `build(session)` plays, such as a sample."""
        path = self.folder / f"campaign {len(list(self.folder.glob('*.wyrd')))}.wyrd"
        Session.create(path, build, secret=secret)
        return self.start(path)

    def shut(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None
            self.settle()

    def restart(self):
        self.shut()
        return self.start()

    @property
    def desk(self):
        return self.window.frame.desk

    @property
    def state(self):
        return self.desk.service.session.state

    @property
    def screen(self):
        return self.window.frame.screen_shown

    @property
    def sheet(self):
        return self.window.sheets.top

    @property
    def toast(self):
        """The words of the notice in the top bar."""
        return self.window.toast.words

    @property
    def next_step(self):
        """The green button's caption."""
        button = self.window.frame.top_bar.next
        return button.caption if button.isVisible() else None

    def act(self, action, *args, **options):
        """Send any action as a command of the organiser's."""
        _ACTIONS.append(lambda play: action(play, *args))
        self.desk.send(act_for_a_test(len(_ACTIONS) - 1), **options)

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def visible(self, kind=QWidget, within=None):
        """What a player can reach: the open sheet and the toast, or else the whole window."""
        roots = (
            [within] if within else [self.sheet, self.window.toast] if self.sheet else [self.window]
        )
        return [w for root in roots for w in root.findChildren(kind) if w.isVisible()]

    def find(self, name, kind=QWidget, within=None):
        """The first visible widget with this caption or accessible name; else one starting so."""
        named = [(_name_of(w), w) for w in self.visible(kind, within)]
        found = [w for n, w in named if n == name] or [w for n, w in named if n.startswith(name)]
        assert found, f"no {name!r} among {sorted({n for n, _ in named if n})}"
        return found[0]

    def words(self, within=None):
        """All visible labels' text, and the chronicle's painted story."""
        labels = [label.text() for label in self.visible(QLabel, within)]
        stories = [story.accessibleDescription() for story in self.visible(StoryView, within)]
        return "\n".join(labels + stories)

    def click(self, target, at=None, within=None):
        """Click a widget, or the button with this caption."""
        widget = self.find(target, QAbstractButton, within) if isinstance(target, str) else target
        assert widget.isVisible() and widget.isEnabled(), f"{target} cannot be clicked"
        if at is None and widget.inherits("QCheckBox"):
            at = widget.rect().adjusted(0, 0, 16 - widget.width(), 0).center()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.settle()

    def take_next_step(self):
        assert self.sheet is None, f"the sheet {self.sheet.title.text()!r} is in the way"
        self.click(self.window.frame.top_bar.next)

    def go(self, screen):
        """Click "campaign", "roster", "battle", "aftermath" or "chronicle" on the rail."""
        self.click(self.window.frame.rail.tabs[screen])

    def press(self, *keys):
        """Press keys such as "Space" or "Ctrl+Z", wherever the focus is."""
        for key in keys:
            pressed = QKeySequence(key)[0]
            QTest.keyClick(self.window.windowHandle(), pressed.key(), pressed.keyboardModifiers())
            self.settle()

    def type(self, text, into=None):
        """Type where the focus is, or replace the text of a widget or of the field of that name."""
        if into is not None:
            fields = [w for w in self.visible() if hasattr(w, "selectAll")]
            if isinstance(into, str):
                into = next(w for w in fields if w.accessibleName().startswith(into))
            into.setFocus()
            into.selectAll()
        widget = QApplication.focusWidget()
        for letter in text:
            key = Qt.Key.Key_Return if letter == "\n" else Qt.Key.Key_A
            action = QTest.KeyAction.Click
            QTest.sendKeyEvent(action, widget, key, letter, Qt.KeyboardModifier.NoModifier)
        self.settle()

    def menu(self, text):
        """Choose the menu item that starts with these words."""
        items = {action.text().replace("&", ""): action for action in self.window.menus.actions}
        action = next(action for name, action in items.items() if name.startswith(text))
        assert action.isEnabled(), f"{text} is greyed out"
        action.trigger()
        self.settle()

    def has_stale_pixels(self):
        """Whether the screen differs from what painting the whole window afresh gives."""
        window = self.window
        shown = window.screen().grabWindow(window.winId()).toImage()
        with QPainter(shown) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
            painter.drawPixmap(0, 0, window.grab())
        # A gradient rounds differently when only part of it is painted.
        same = bytes([0, 1, 2, 255])
        return bool(bytes(shown.constBits()).translate(None, same))

    def photograph(self, path):
        self.settle()
        assert self.window.grab().save(str(path))


def _name_of(widget):
    if widget.accessibleName() or not isinstance(widget, QAbstractButton):
        return widget.accessibleName()
    return widget.text().replace("&&", "&")
