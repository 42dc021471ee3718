"""A sealed briefing, on pages of a phone's shape."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPainter

from app.engine.service.printing.briefings import BriefingLine, BriefingPrintout, BriefingSection
from app.ui.kit.brushwork import draw_box
from app.ui.map.picture import artwork_of, legible_width, map_images
from app.ui.printing import engraving, typefaces
from app.ui.printing.flow import Block, paragraphs
from app.ui.printing.lettering import CENTRE, HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import INCH, Paper, PaperDocument, dated

_PAGE = QRectF(0, 0, 780, 1560)
_ROOM = _PAGE.adjusted(36, 36, -36, -84)
_WIDTH = _ROOM.width()
_PARCHMENT = "#FBF5E6"
_CODE = QSizeF(214, 60)
_WORDS = 33


class _PhoneDocument(PaperDocument):
    @property
    def box(self) -> QRectF:
        return _PAGE

    def page_layout(self) -> QPageLayout:
        size = QPageSize(_PAGE.size() / INCH, QPageSize.Unit.Inch)
        return QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())


def briefing_pdfs(printouts: Sequence[BriefingPrintout]) -> Iterator[bytes]:
    """They share one city, whose slow artwork is painted once. It needs no window."""
    view = printouts[0].city
    overlays = (each.city.overlay for each in printouts)
    maps = map_images(view.city, overlays, view.picture, legible_width(view.city, 1.5, 2400))
    for printout, picture in zip(printouts, maps, strict=True):
        yield _document(printout, picture).pdf()


def _document(printout: BriefingPrintout, picture: QImage) -> PaperDocument:
    colour = engraving.legible(printout.badge.colour)
    blocks = [_title(printout, colour)]
    if printout.near:
        blocks.append(_picture(picture.copy(_close_up(printout, picture))))
    whole_map = [_heading("The whole city", colour), _picture(picture)]
    blocks += [] if printout.near else whole_map[1:]
    for section in (*printout.news, *printout.orders):
        blocks += _section(section, colour)
    blocks += whole_map if printout.near else []
    blocks += _section(printout.places, colour) if printout.places.lines else []
    pages = _dealt(blocks)

    def paint(index: int, painter: QPainter) -> None:
        painter.fillRect(_PAGE, QColor(_PARCHMENT))
        y = _ROOM.top()
        for block in pages[index]:
            block.paint(painter, _ROOM.left(), y)
            y += block.height
        foot = QRectF(_ROOM.left(), _ROOM.bottom() + 14, _WIDTH, 54)
        write(
            painter, foot.adjusted(0, 0, -110, 0), dated(printout.stamp), typefaces.italic, 22, SOFT
        )
        write(painter, foot, f"{index + 1} of {len(pages)}", typefaces.body, 22, SOFT, RIGHT)

    painters = [partial(paint, index) for index in range(len(pages))]
    return _PhoneDocument(f"Briefing for {printout.badge.name}", Paper.A4, painters)


def _dealt(blocks: Sequence[Block]) -> list[list[Block]]:
    """A heading stays with the two blocks after it, which are its note and its first line."""
    pages: list[list[Block]] = [[]]
    y = 0.0
    for index, block in enumerate(blocks):
        needed = sum(each.height for each in blocks[index : index + 1 + 2 * block.is_heading])
        if y and y + needed > _ROOM.height():
            pages.append([])
            y = 0
        pages[-1].append(block)
        y += block.height
    return pages


def _title(printout: BriefingPrintout, colour: str) -> Block:
    def paint(painter: QPainter, x: float, y: float) -> None:
        engraving.shield(painter, QRectF(x, y, 110, 132), colour, printout.badge.emblem)
        line = QRectF(x + 134, y, _WIDTH - 134, 84)
        write(painter, line, printout.badge.name, typefaces.names, 64)
        line = QRectF(line.x(), line.bottom(), line.width(), 44)
        write(painter, line, f"{printout.title} · {printout.note}", typefaces.bold, 30, SOFT)

    return Block(156, paint)


def _close_up(printout: BriefingPrintout, picture: QImage) -> QRect:
    view = printout.city
    page = artwork_of(view.city, view.picture).page
    scale = picture.width() / page.width()
    xs, ys = zip(*(view.places[id_].at for id_ in printout.near if id_ in view.places), strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys), page.width() * 0.2) + page.width() * 0.14
    width, height = min(side, page.width()), min(side, page.height())
    left = min(max((min(xs) + max(xs) - width) / 2 - page.x(), 0), page.width() - width)
    top = min(max((min(ys) + max(ys) - height) / 2 - page.y(), 0), page.height() - height)
    return QRectF(left * scale, top * scale, width * scale, height * scale).toRect()


def _picture(picture: QImage) -> Block:
    size = QSizeF(picture.size()) * min(_WIDTH / picture.width(), 1100 / picture.height())

    def paint(painter: QPainter, x: float, y: float) -> None:
        box = QRectF(QPointF(x + (_WIDTH - size.width()) / 2, y), size)
        painter.drawImage(box, picture)
        draw_box(painter, box, None, SOFT, radius=0, width=2)

    return Block(size.height() + 8, paint)


def _heading(title: str, colour: str) -> Block:
    def paint(painter: QPainter, x: float, y: float) -> None:
        write(painter, QRectF(x, y + 26, _WIDTH, 40), title.upper(), typefaces.capitals, 31, colour)
        engraving.stroke(painter, QPointF(x, y + 70), QPointF(x + _WIDTH, y + 70), colour, 2)

    return Block(84, paint, is_heading=True)


def _section(section: BriefingSection, colour: str) -> list[Block]:
    blocks = [_heading(section.heading, colour)]
    for line in section.lines:
        if line.code:
            blocks.append(_order(line, colour))
            continue
        for number, part in enumerate(paragraphs(line.text)):
            text = Text(part, typefaces.body, _WORDS, _WIDTH, lead="" if number else line.lead)
            blocks.append(Block(text.height + 12, text.draw))
    return blocks


def _order(line: BriefingLine, colour: str) -> Block:
    width = _WIDTH - _CODE.width() - 16
    words = Text(line.lead, typefaces.bold, _WORDS, width)
    detail = Text(line.text, typefaces.body, 28, width)
    height = max(words.height + detail.height, _CODE.height()) + 20

    def paint(painter: QPainter, x: float, y: float) -> None:
        engraving.stroke(painter, QPointF(x, y), QPointF(x + _WIDTH, y), HAIR)
        top = y + (height - words.height - detail.height) / 2
        words.draw(painter, x, top)
        detail.draw(painter, x, top + words.height, SOFT)
        box = QRectF(QPointF(x + width + 16, y + (height - _CODE.height()) / 2), _CODE)
        draw_box(painter, box, engraving.wash(colour, 0.1), colour, radius=10, width=2)
        write(painter, box, line.code, typefaces.bold, 38, INK, CENTRE)

    return Block(height, paint)
