"""Cards laid out on pages, with cut marks, and with backs that meet their fronts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial, reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from app.engine.service.printing.decks import PrintedDeck
from app.ui.printing import typefaces
from app.ui.printing.card_faces import paint_back, paint_card
from app.ui.printing.engraving import stroke
from app.ui.printing.lettering import HAIR, INK, SOFT, write
from app.ui.printing.pages import INCH, PagePainter, Paper, PaperDocument, dated

CardPainter = Callable[[QPainter, QRectF], None]
_UNPRINTABLE = INCH / 4
_MARK = 20


class CardSize(Enum):
    """In inches."""

    POKER = (2.5, 3.5)
    HALF_INDEX = (2.5, 3)


@dataclass(frozen=True)
class CardStock:
    paper: Paper
    size: CardSize = CardSize.POKER
    backs: bool = True

    def places(self) -> list[QRectF]:
        """Edge to edge, so that one cut serves two cards, and centred on the page."""
        page = self.paper.box()
        width, height = (inches * INCH for inches in self.size.value)
        across = int((page.width() - 2 * _UNPRINTABLE) // width)
        down = int((page.height() - 2 * _UNPRINTABLE) // height)
        corner = page.center() - QPointF(across * width, down * height) / 2
        return [
            QRectF(corner.x() + column * width, corner.y() + row * height, width, height)
            for row in range(down)
            for column in range(across)
        ]

    def deck(self, deck: PrintedDeck) -> PaperDocument:
        cards = [partial(paint_card, card) for card in deck.cards]
        return self.document(deck.title, cards, partial(paint_back, deck.back), deck.stamp)

    def document(
        self, title: str, cards: Sequence[CardPainter], back: CardPainter, stamp: str = ""
    ) -> PaperDocument:
        places, width = self.places(), self.paper.box().width()
        pages: list[PagePainter] = []
        for start in range(0, len(cards), len(places)):
            fronts = list(zip(cards[start : start + len(places)], places, strict=False))
            pages.append(
                partial(_paint_fronts, fronts, reduce(QRectF.united, places), dated(stamp))
            )
            if self.backs:
                turned = (box.translated(width - box.right() - box.left(), 0) for _, box in fronts)
                pages.append(partial(_paint, [(back, box) for box in turned]))
        return PaperDocument(title, self.paper, pages, two_sided=self.backs)


def _paint(cards: Sequence[tuple[CardPainter, QRectF]], painter: QPainter) -> None:
    for card, box in cards:
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        card(painter, box)
        painter.restore()


def _paint_fronts(
    cards: Sequence[tuple[CardPainter, QRectF]], whole: QRectF, stamp: str, painter: QPainter
) -> None:
    """The backs have no marks: a stray line left by the scissors would give a card away."""
    _paint(cards, painter)
    _cut_marks(painter, [box for _, box in cards])
    # The stamp goes in the wider margin, beyond the cut marks.
    upright = whole.top() > whole.left()
    painter.translate(whole.topLeft() if upright else whole.bottomLeft())
    painter.rotate(0 if upright else -90)
    write(painter, QRectF(8, -_MARK - 18, whole.width(), 16), stamp, typefaces.italic, 14, SOFT)


def _cut_marks(painter: QPainter, boxes: Sequence[QRectF]) -> None:
    whole = reduce(QRectF.united, boxes)
    for x in {edge for box in boxes for edge in (box.left(), box.right())}:
        for y, way in ((whole.top(), -1), (whole.bottom(), 1)):
            stroke(painter, QPointF(x, y + 4 * way), QPointF(x, y + _MARK * way), INK, 0.6)
    for y in {edge for box in boxes for edge in (box.top(), box.bottom())}:
        for x, way in ((whole.left(), -1), (whole.right(), 1)):
            stroke(painter, QPointF(x + 4 * way, y), QPointF(x + _MARK * way, y), INK, 0.6)
    for x, y in {
        (x, y) for b in boxes for x in (b.left(), b.right()) for y in (b.top(), b.bottom())
    }:
        stroke(painter, QPointF(x - 5, y), QPointF(x + 5, y), HAIR, 0.5)
        stroke(painter, QPointF(x, y - 5), QPointF(x, y + 5), HAIR, 0.5)
