"""Files that are written behind a sheet, which shows how far it has got and can cancel it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from app.engine.service.chronicle.publishing import OnProgress
from app.engine.service.outcomes import WyrdtableError
from app.ui.desk import Desk
from app.ui.kit import pickers
from app.ui.kit.sheets import NoteSheet, Sheet
from app.ui.kit.work import BackgroundJob


class _Cancelled(WyrdtableError):
    pass


class Writing(Sheet):
    """`write` runs off the window's thread, so that play goes on meanwhile."""

    def __init__(
        self,
        desk: Desk,
        title: str,
        write: Callable[[OnProgress], object],
        then: Callable[[], object],
    ) -> None:
        super().__init__(title, width=460)
        self._desk, self._then, self._share = desk, then, 0.0
        bar = QProgressBar(minimum=0, maximum=100, textVisible=False)
        bar.setFixedHeight(10)
        self.body.addWidget(bar)
        timer = QTimer(self, interval=80)
        timer.timeout.connect(lambda: bar.setValue(round(100 * self._share)))
        timer.start()
        BackgroundJob(desk.sheets, partial(write, self._progress), self._done, self._failed)

    def _progress(self, share: float) -> None:
        self._share = share
        if self.gone:
            raise _Cancelled

    def _done(self, _: object) -> None:
        if self._desk.sheets.take_away(self):
            self._then()

    def _failed(self, error: WyrdtableError) -> None:
        if self._desk.sheets.take_away(self):
            self._desk.show_sheet(NoteSheet("Nothing was written", str(error)))


def write_file(desk: Desk, out: Path, write: Callable[[Path, OnProgress], object]) -> None:
    done = partial(desk.say, f"Wrote {out.name}.", ("Open it", partial(pickers.reveal, out)))
    desk.show_sheet(Writing(desk, f"Writing {out.name}", partial(write, out), done))
