"""The sheet on which a page, a picture or JSON is written out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from app.engine.service.chronicle.publishing import FileOffer, PublishPage, publish_page
from app.engine.service.chronicle.reading import reading
from app.engine.service.offers import Address, Offer
from app.engine.service.outcomes import WyrdtableError
from app.ui.desk import Desk, opens
from app.ui.kit import pickers
from app.ui.kit.notes import NoteSheet
from app.ui.kit.sheets import Sheet
from app.ui.kit.work import Job
from app.ui.sheets import OfferRow, PageSheet


class _Cancelled(WyrdtableError):
    pass


class _Writing(Sheet):
    """The work reads the campaign's file for itself, so that play goes on meanwhile."""

    def __init__(self, desk: Desk, out: Path) -> None:
        super().__init__(f"Writing {out.name}", width=460)
        self._desk, self._out, self._share = desk, out, 0.0
        self._campaign, self._seat = desk.service.session.path, desk.seat
        bar = QProgressBar(minimum=0, maximum=100, textVisible=False)
        bar.setFixedHeight(10)
        self.body.addWidget(bar)
        timer = QTimer(self, interval=80)
        timer.timeout.connect(lambda: bar.setValue(round(100 * self._share)))
        timer.start()
        Job(desk.sheets, self._work, self._done, self._failed)

    def _work(self) -> None:
        # Jinja and the map's artwork are too slow to load for a sheet that may only be looked at.
        from app.ui.chronicle.exports import export

        with reading(self._campaign, self._seat) as read:
            export(read, self._out, self._progress)

    def _progress(self, share: float) -> None:
        self._share = share
        if self.gone:
            raise _Cancelled

    def _done(self, _: None) -> None:
        if self._desk.sheets.take_away(self):
            self._desk.say(
                f"Wrote {self._out.name}.", ("Open it", partial(pickers.reveal, self._out))
            )

    def _failed(self, error: WyrdtableError) -> None:
        if self._desk.sheets.take_away(self):
            self._desk.show_sheet(NoteSheet("Nothing was written", str(error)))


@opens(PublishPage)
class PublishSheet(PageSheet[PublishPage]):
    def __init__(self, desk: Desk, address: Address[PublishPage], page: PublishPage) -> None:
        super().__init__(desk, address, page, width=560)
        rows = []
        for number, file in enumerate(page.files, 1):
            rows.append(OfferRow(Offer(file.label, address, file.detail, file.icon), str(number)))
            rows[-1].clicked.connect(partial(self._write, file))
            self.body.addWidget(rows[-1])
        self.numbered = rows
        self.add_offers(page.offers, green=False)

    def _write(self, file: FileOffer, *_: object) -> None:
        kinds, name = f"{file.label} (*{file.format})", self.page.stem + file.format
        if path := pickers.file_to_save(self, "Publish", kinds, name):
            if path.suffix.lower() != file.format:
                path = path.with_name(path.name + file.format)
            self.dismiss()
            self.desk.show_sheet(_Writing(self.desk, path))


def publish(desk: Desk) -> None:
    desk.open(publish_page())
