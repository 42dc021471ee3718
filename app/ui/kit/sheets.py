"""Dialogs that open inside the window, over the screen, and never block it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, height_at, row, scrolling
from app.ui.kit.toast import NoteButton

_PADDING = 22


class Sheet(QWidget):
    """Fill `body`, add buttons, and pass it to `desk.show_sheet`.

    It is as tall as its body, which scrolls if the window is too small. Escape dismisses it, and
    Enter presses its green button.
    """

    closed = Signal()
    live = False
    """Whether undo and redo work while it is open. If so, it must follow `desk.changed`."""

    def __init__(
        self, title: str, note: str = "", *, width: int = 520, cancel: str = "Cancel"
    ) -> None:
        super().__init__()
        self.wanted_width = width
        self.gone = False
        self.first_focus: QWidget | None = None
        self.numbered: Sequence[QAbstractButton] = ()
        """What the keys 1 to 9 press."""
        self.title = Label(title, theme.names(27), wrap=True)
        self.note = Label(note, theme.body(16), theme.MUTED, wrap=True)
        self.problem = Label("", theme.bold(15), theme.BLOOD_ON_DARK, wrap=True)
        self.body = column(gap=10)
        self.buttons = row(None)
        """Right-aligned; insert at 0 for the left."""
        self._green: Button | None = None
        self._scroll = scrolling(self.body)
        self._scroll.setMinimumHeight(1)
        self._layout = column(
            self.title, self.note, 4, (self._scroll, 1), self.problem, 6, self.buttons, gap=6
        )
        self._layout.setContentsMargins(_PADDING, _PADDING - 4, _PADDING, _PADDING - 2)
        self.setLayout(self._layout)
        self.note.setVisible(bool(note))
        self.problem.hide()
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cancel = self.add_button(cancel, self.dismiss) if cancel else None

    def add_button(
        self, text: str, run: Callable[[], object], emphasis: Emphasis = Emphasis.PLAIN
    ) -> Button:
        button = Button(text, run, emphasis, height=34)
        self.buttons.addWidget(button)
        if emphasis is Emphasis.GREEN:
            self._green = button
        return button

    @property
    def has_green(self) -> bool:
        return self._green is not None

    def follow(self, signal: SignalInstance, react: Callable[[], object]) -> None:
        """React to a signal for as long as the sheet is open."""

        def heard(*_: object) -> None:
            if not self.gone:
                react()

        connection = signal.connect(heard)
        self.destroyed.connect(lambda: QObject.disconnect(connection))

    def complain(self, problem: str) -> None:
        """Say in place what is wrong with the input; "" clears it."""
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def dismiss(self) -> None:
        self.closed.emit()

    def take_focus(self) -> None:
        (self.first_focus or self).setFocus()

    def watch_body(self, watcher: QObject) -> None:
        self.installEventFilter(watcher)
        if inside := self._scroll.widget():
            inside.installEventFilter(watcher)

    def wanted_height(self, width: int) -> int:
        inner = width - 2 * _PADDING
        body = height_at(self.body, inner)
        words = [w for w in (self.title, self.note, self.problem) if not w.isHidden()]
        frame = sum(w.heightForWidth(inner) + 6 for w in words) + self.buttons.sizeHint().height()
        return frame + max(body, self.body.totalMinimumSize().height()) + 2 * _PADDING + 12

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = event.key() - Qt.Key.Key_1
        if 0 <= index < min(9, len(self.numbered)):
            self.numbered[index].click()
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._green:
            self._green.click()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Keep Tab inside the sheet."""
        start = widget = self.focusWidget() or self
        while True:
            following = widget.nextInFocusChain() if forwards else widget.previousInFocusChain()
            if following is None or following is start:
                return True
            widget = following
            if (
                self.isAncestorOf(widget)
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
                and widget.focusProxy() is None
                and widget.isVisible()
                and widget.isEnabled()
            ):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                if (inside := self._scroll.widget()) and inside.isAncestorOf(widget):
                    self._scroll.ensureWidgetVisible(widget)
                return True

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            fill = brush.fading(box, theme.PANEL, theme.CHARCOAL)
            brush.draw_box(painter, box, fill, theme.EDGE, radius=10)
            trim = box.adjusted(4, 4, -4, -4)
            brush.draw_box(painter, trim, None, theme.tint(theme.GOLD, 0.22), radius=7)


class SheetStack(QWidget):
    """Dims what it covers, silences its shortcuts, and shows the newest open sheet."""

    top_changed = Signal()

    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered)
        self._covered = covered
        self._sheets: list[Sheet] = []
        self._restore: list[tuple[QWidget | None, list[QShortcut]]] = []
        self._headroom = 0
        # It paints nothing, but tells Qt not to paint what the sheet hides.
        self._behind = QWidget(covered)
        brush.make_opaque(self._behind)
        self._behind.hide()
        covered.installEventFilter(self)
        self.hide()

    @property
    def top(self) -> Sheet | None:
        return self._sheets[-1] if self._sheets else None

    def push(self, sheet: Sheet) -> None:
        own = sheet.findChildren(QShortcut)
        keys = [k for k in self._covered.findChildren(QShortcut) if k.isEnabled() and k not in own]
        for key in keys:
            key.setEnabled(False)
        self._restore.append((self.window().focusWidget(), keys))
        below = self.top
        self._sheets.append(sheet)
        sheet.setParent(self)
        sheet.closed.connect(lambda: self.take_away(sheet))
        sheet.watch_body(self)
        self.setGeometry(self._covered.rect())
        sheet.show()
        self.show()
        self._behind.show()
        self._behind.raise_()
        self.raise_()
        self._place()
        sheet.take_focus()
        if below:
            below.hide()
        self.top_changed.emit()

    def keep_below(self, headroom: int) -> None:
        """Leave the top of the window to a notice."""
        if headroom != self._headroom:
            self._headroom = headroom
            self._place()

    def dismiss_all(self) -> None:
        while self.top:
            self.take_away(self.top)

    def take_away(self, sheet: Sheet) -> bool:
        """Whether it was still open."""
        if sheet not in self._sheets:
            return False
        sheet.gone = True
        index = self._sheets.index(sheet)
        del self._sheets[index]
        focus, keys = self._restore.pop(index)
        if index < len(self._sheets):
            # The sheet above it now has this one's shortcuts and focus to give back.
            self._restore[index] = focus, keys
        else:
            self._uncover(focus, keys)
        sheet.hide()
        sheet.deleteLater()
        self.top_changed.emit()
        return True

    def _uncover(self, focus: QWidget | None, keys: list[QShortcut]) -> None:
        for key in filter(isValid, keys):
            key.setEnabled(True)
        if self.top:
            self.top.show()
            self._place()
        if focus is not None and isValid(focus) and focus.isVisible():
            focus.setFocus()
        else:
            (self.top or self._covered).setFocus()
        self._behind.setVisible(bool(self._sheets))
        self.setVisible(bool(self._sheets))

    def _place(self) -> None:
        if sheet := self.top:
            width = min(sheet.wanted_width, self.width() - 24)
            room = self.height() - 12 - max(12, self._headroom)
            height = min(sheet.wanted_height(width), room)
            left, top = (self.width() - width) // 2, (self.height() - height) * 2 // 5
            sheet.setGeometry(left, max(top, self._headroom), width, height)
            self._behind.setGeometry(sheet.geometry().adjusted(4, 4, -4, -4))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and watched is not self._covered:
            self._place()
        elif event.type() == QEvent.Type.Resize and watched is self._covered:
            self.setGeometry(self._covered.rect())
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.tint("#000000", 0.6))


class NoteSheet(Sheet):
    """The last offer is the green button. Taking any offer closes the sheet first."""

    def __init__(self, title: str, text: str, *offers: NoteButton, cancel: str = "Close") -> None:
        super().__init__(title, width=560, cancel=cancel)
        self.words = Label(text, theme.body(17), wrap=True)
        self.body.addWidget(self.words)
        for offer in offers:
            caption, run = offer
            emphasis = Emphasis.GREEN if offer is offers[-1] else Emphasis.PLAIN
            self.add_button(caption, self.dismiss, emphasis).clicked.connect(lambda *_, r=run: r())
