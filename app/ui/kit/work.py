"""Work that takes longer than a moment, done off the window's thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThread
from PySide6.QtWidgets import QProgressBar

from app.engine.service.outcomes import WyrdtableError
from app.ui.kit.sheets import NoteSheet, Sheet, SheetStack

T = TypeVar("T")


class BackgroundJob(QThread, Generic[T]):
    """Runs `work`, which must touch no widget, QPixmap or session, then reports back.

    `done` or `failed` is called on the window's thread. The window waits for jobs as it closes.
    """

    def __init__(
        self,
        parent: QObject,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[WyrdtableError], object],
    ) -> None:
        super().__init__(parent)
        self._work, self._done, self._failed = work, done, failed
        self._outcome: tuple[T] | Exception | None = None
        self.finished.connect(self._report)
        self.start()

    def run(self) -> None:
        try:
            self._outcome = (self._work(),)
        except Exception as error:
            self._outcome = error

    def _report(self) -> None:
        self.deleteLater()
        if isinstance(self._outcome, tuple):
            self._done(self._outcome[0])
        elif isinstance(self._outcome, WyrdtableError):
            self._failed(self._outcome)
        elif self._outcome:
            raise self._outcome


class _Waiting(Sheet):
    def __init__(self, title: str) -> None:
        super().__init__(title, width=420, cancel="")
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedHeight(10)
        self.body.addWidget(bar)

    def dismiss(self) -> None:
        """Only the end of the work closes it."""


def work_behind_sheet(
    sheets: SheetStack, title: str, work: Callable[[], T], done: Callable[[T], object]
) -> None:
    """Show progress while a `BackgroundJob` runs, and its message if it fails.

    If the window has moved on to another page meanwhile, `done` is not called.
    """
    waiting = _Waiting(title)
    sheets.push(waiting)

    def finish(result: T) -> None:
        if sheets.take_away(waiting):
            done(result)

    def fail(error: WyrdtableError) -> None:
        sheets.take_away(waiting)
        sheets.push(NoteSheet("That did not work", str(error)))

    BackgroundJob(sheets, work, finish, fail).destroyed.connect(waiting.closed)
