"""The roster sheet: blocks that are measured first, and then dealt out to pages whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from app.engine.exchange.rosters import descriptions as words
from app.engine.state import State
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.records import Warband
from app.ui.kit.brushwork import draw_box, text_width
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import legible, stroke, wash
from app.ui.printing.lettering import CENTRE, HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import Document, Page, Paper
from app.ui.printing.warrior_block import WarriorBlock

_MARGIN = 66
_FOOT = 34
_GAP = 8
_GUTTER = 28
_LONGEST_PARAGRAPH = 1500
_ICONS = {
    "Rating": "laurels",
    "Models": "three-friends",
    "Rout test at": "run",
    "Gold": "two-coins",
    "Wyrdstone": "crystal-growth",
}


@dataclass(frozen=True)
class _Block:
    height: float
    paint: Callable[[QPainter, float, float], None]
    """Given the left and the top."""
    is_heading: bool = False


def roster_sheets(state: State, warbands: Sequence[str], paper: Paper) -> Document:
    """Each warband begins a page."""
    pages = [page for warband in warbands for page in _Sheet(state, warband, paper).pages()]
    title = "Rosters" if warbands[1:] else f"{state.get(Warband, warbands[0]).name} roster"
    return Document(title, paper, pages)


class _Sheet:
    def __init__(self, state: State, warband: str, paper: Paper) -> None:
        self._state, self._band = state, state.get(Warband, warband)
        self._colour = legible(self._band.colour)
        self._box = paper.box().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _FOOT / 2)
        self._width = self._box.width()
        self._pages: list[list[tuple[_Block, float, float]]] = [[]]
        self._y = self._box.top()

    def pages(self) -> list[Page]:
        blocks = list(self._blocks())
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            self._make_room(
                block.height + (following.height if following and block.is_heading else 0)
            )
            self._place(block)
        self._place_reminders()
        if (room := self._box.bottom() - self._y) > 130:
            self._place(self._heading("Battle notes"))
            self._place(_Block(room - 40, partial(self._paint_ruling, room - 40)))
        return [partial(self._paint, index) for index in range(len(self._pages))]

    def _make_room(self, height: float) -> None:
        if self._y + height > self._box.bottom():
            self._pages.append([])
            self._y = self._box.top()

    def _place(self, block: _Block) -> None:
        self._pages[-1].append((block, self._box.left(), self._y))
        self._y += block.height

    def _blocks(self) -> Iterator[_Block]:
        state, band = self._state, self._band
        yield _Block(196, self._paint_banner)
        for title, warriors in words.sections(state, band.id).items():
            yield self._heading(title)
            for warrior in warriors:
                block = WarriorBlock(state, warrior, self._width, self._box.height() - 60)
                yield _Block(block.height + _GAP, block.paint)
        stash = ", ".join(gear_lines(band.stash)) or "Nothing stored."
        for title, text in (("Stash", stash), ("Notes", band.notes)):
            if lines := list(_paragraphs(text)):
                yield self._heading(title)
                yield from (
                    _paragraph(Text(line, typefaces.body, 17, self._width)) for line in lines
                )

    def _place_reminders(self) -> None:
        """In two columns, as even as they can be."""
        width = (self._width - _GUTTER) / 2
        waiting = [
            _paragraph(Text(part, typefaces.body, 15, width, lead="" if number else f"{name}."))
            for name, text in words.reminders(self._state, self._band.id).items()
            for number, part in enumerate(_paragraphs(text))
        ]
        while waiting:
            heading = self._heading("Rules at a glance")
            self._make_room(heading.height + max(waiting[0].height, 70))
            self._place(heading)
            top, room = self._y, self._box.bottom() - self._y
            half = sum(block.height for block in waiting) / 2
            for column, limit in enumerate((half, room)):
                y = 0.0
                while waiting and y < limit and y + waiting[0].height <= room:
                    block = waiting.pop(0)
                    self._pages[-1].append(
                        (block, self._box.left() + column * (width + _GUTTER), top + y)
                    )
                    y += block.height
                self._y = max(self._y, top + y)
            if waiting:
                self._y = self._box.bottom()

    def _heading(self, title: str) -> _Block:
        def paint(painter: QPainter, x: float, y: float) -> None:
            write(
                painter,
                QRectF(x, y + 8, 600, 22),
                title.upper(),
                typefaces.capitals,
                17,
                self._colour,
            )
            start = QPointF(x + text_width(title.upper(), typefaces.capitals(17)) + 16, y + 19)
            engraving.diamond(painter, start, 3.5, self._colour)
            stroke(painter, start, QPointF(x + self._width, y + 19), wash(self._colour, 0.6), 0.8)

        return _Block(35, paint, is_heading=True)

    def _paint_banner(self, painter: QPainter, x: float, y: float) -> None:
        band, colour, width = self._band, self._colour, self._width
        painter.save()
        skyline = QRectF(x + width - 250, y + 26, 250, 88)
        painter.setClipRect(skyline.adjusted(0, -40, 0, 0), Qt.ClipOperation.IntersectClip)
        engraving.rooftops(painter, skyline, colour, band.name, lowest=0)
        painter.restore()
        engraving.shield(painter, QRectF(x + 2, y, 88, 105.6), colour, band.emblem)
        write(painter, QRectF(x + 110, y, width - 372, 76), band.name, typefaces.names, 60)
        about = [band.list_name, f"played by {band.player}" if band.player else ""]
        line = QRectF(x + 112, y + 74, width - 374, 30)
        write(painter, line, " · ".join(filter(None, about)), typefaces.bold, 21, colour)
        stroke(painter, QPointF(x, y + 114), QPointF(x + width, y + 114), colour, 2)
        stroke(painter, QPointF(x, y + 118), QPointF(x + width, y + 118), colour, 0.6)
        totals = words.totals(self._state, band.id)
        step = (width + _GAP) / len(totals)
        for index, (what, figure) in enumerate(totals.items()):
            box = QRectF(x + index * step, y + 130, step - _GAP, 60)
            draw_box(painter, box, None, HAIR, radius=6, width=0.8)
            engraving.icon(
                painter, _ICONS[what], QRectF(box.x() + 12, box.y() + 13, 34, 34), colour
            )
            words_at = box.adjusted(56, 6, -6, -38)
            write(painter, words_at, what.upper(), typefaces.capitals, 12, SOFT)
            unit = {"Gold": " gc", "Rout test at": " out"}.get(what, "")
            write(painter, box.adjusted(56, 20, -6, -3), f"{figure}{unit}", typefaces.bold, 30)

    def _paint_ruling(self, height: float, painter: QPainter, x: float, y: float) -> None:
        for down in range(36, round(height), 40):
            stroke(painter, QPointF(x, y + down), QPointF(x + self._width, y + down), HAIR, 0.5)

    def _paint(self, index: int, painter: QPainter) -> None:
        for block, x, y in self._pages[index]:
            block.paint(painter, x, y)
        foot = QRectF(self._box.left(), self._box.bottom() + 8, self._width, _FOOT - 12)
        third = foot.width() * 0.56
        write(painter, foot.adjusted(0, 0, -third, 0), self._band.name, typefaces.italic, 15, SOFT)
        write(painter, foot, "WYRDTABLE", typefaces.capitals, 11, HAIR, CENTRE)
        place = f"Page {index + 1} of {len(self._pages)}"
        write(painter, foot, place, typefaces.body, 15, SOFT, RIGHT)


def _paragraphs(text: str) -> Iterator[str]:
    """In pieces short enough for any page."""
    for line in text.splitlines():
        yield from wrap(line, _LONGEST_PARAGRAPH)


def _paragraph(text: Text) -> _Block:
    return _Block(text.height + 5, lambda painter, x, y: text.draw(painter, x, y, INK))
