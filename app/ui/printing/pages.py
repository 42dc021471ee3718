"""A document as pages that can paint themselves, and its way to a PDF, a printer or the screen.

Pages are laid out in units of half a point.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from app.engine.service.chronicle.publishing import OnProgress
from app.engine.service.outcomes import FileError

INCH = 144
_LETTER_LANDS = ("US", "CA", "MX", "PH", "CL", "CO", "VE")

PagePainter = Callable[[QPainter], None]


def dated(stamp: str) -> str:
    today = date.today()
    return " · ".join(filter(None, (stamp, f"{today.day} {today:%B %Y}")))


class Paper(Enum):
    A4 = QPageSize.PageSizeId.A4
    LETTER = QPageSize.PageSizeId.Letter

    @classmethod
    def usual(cls) -> "Paper":
        """What the printers of this computer's country take."""
        return cls.LETTER if QLocale.system().name()[-2:] in _LETTER_LANDS else cls.A4

    def box(self, *, landscape: bool = False) -> QRectF:
        size = QPageSize(self.value).sizePoints() * (INCH // 72)
        size = size.transposed() if landscape else size
        return QRectF(0, 0, size.width(), size.height())


@dataclass(frozen=True)
class PaperDocument:
    title: str
    paper: Paper
    pages: Sequence[PagePainter]
    landscape: bool = False
    two_sided: bool = False
    """Fronts and backs alternate, for a sheet that turns over its long edge."""

    @property
    def box(self) -> QRectF:
        return self.paper.box(landscape=self.landscape)

    def page_layout(self) -> QPageLayout:
        ways = QPageLayout.Orientation
        way = ways.Landscape if self.landscape else ways.Portrait
        return QPageLayout(QPageSize(self.paper.value), way, QMarginsF())

    def paint(self, painter: QPainter, index: int) -> None:
        painter.save()
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
        self.pages[index](painter)
        painter.restore()

    def print_on(self, device: QPagedPaintDevice, indexes: Iterable[int]) -> None:
        """At true size, in the middle of the device's paper, so that backs meet fronts."""
        painter = QPainter()
        if not painter.begin(device):
            raise FileError("The printer did not take the job. Check it, or save a PDF.")
        with painter:
            paper = QRectF(device.pageLayout().fullRectPixels(device.logicalDpiX()))
            painter.translate(paper.center())
            painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
            painter.translate(-self.box.center())
            for number, index in enumerate(indexes):
                if number:
                    device.newPage()
                self.paint(painter, index)

    def pdf(self, progress: OnProgress = lambda _: None) -> bytes:
        def indexes() -> Iterator[int]:
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                yield index

        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setCreator("Wyrdtable")
        writer.setResolution(INCH)
        writer.setPageLayout(self.page_layout())
        self.print_on(writer, indexes())
        return bytes(buffer.data().data())
