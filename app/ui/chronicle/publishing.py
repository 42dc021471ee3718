"""The sheet on which a page, a picture or JSON is written out."""

from functools import partial
from pathlib import Path

from app.engine.service.chronicle.publishing import FileOffer, OnProgress, PublishPage, publish_page
from app.engine.service.chronicle.reading import reading
from app.engine.service.offers import Address, Offer
from app.engine.service.seats import Seat
from app.ui.desk import Desk, opens
from app.ui.kit import pickers
from app.ui.printing.writing import write_file
from app.ui.sheets import OfferRow, PageSheet


def _export(campaign: Path, seat: Seat, out: Path, progress: OnProgress) -> None:
    # Jinja and the map's artwork are too slow to load for a sheet that may only be looked at.
    from app.ui.chronicle.exports import export

    with reading(campaign, seat) as read:
        export(read, out, progress)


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
            write = partial(_export, self.desk.service.session.path, self.desk.seat)
            write_file(self.desk, path, write)


def publish(desk: Desk) -> None:
    desk.open(publish_page())
