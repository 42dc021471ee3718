"""Blocks that are measured first, and then dealt out to pages whole."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.ui.kit.brushwork import text_width
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import stroke, wash
from app.ui.printing.lettering import HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import PagePainter, Paper, dated

COLUMN_GAP = 28
_MARGIN = 66
_FOOT = 34
_LONGEST_PARAGRAPH = 1500


@dataclass(frozen=True)
class Block:
    height: float
    paint: Callable[[QPainter, float, float], None]
    """Given the left and the top."""
    is_heading: bool = False


class Flow:
    """The pages of one roster or one fight. Each has the name and the stamp at its foot."""

    def __init__(self, paper: Paper, colour: str, name: str, stamp: str) -> None:
        self.box = paper.box().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _FOOT / 2)
        self.width, self._colour = self.box.width(), colour
        self._foot = " · ".join(filter(None, (name, dated(stamp))))
        self._pages: list[list[tuple[Block, float, float]]] = [[]]
        self._y = self.box.top()

    def pages(self) -> list[PagePainter]:
        return [partial(self._paint, index) for index in range(len(self._pages))]

    def add(self, *blocks: Block) -> None:
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            self._make_room(
                block.height + (following.height if following and block.is_heading else 0)
            )
            self._pages[-1].append((block, self.box.left(), self._y))
            self._y += block.height

    def _make_room(self, height: float) -> None:
        if self._y + height > self.box.bottom():
            self._pages.append([])
            self._y = self.box.top()

    def add_columns(self, title: str, lines: Iterable[tuple[str, str]]) -> None:
        """Headed paragraphs in two columns, as even as they can be."""
        width = (self.width - COLUMN_GAP) / 2
        waiting = [
            paragraph(Text(part, typefaces.body, 15, width, lead="" if number else f"{name}."))
            for name, text in lines
            for number, part in enumerate(paragraphs(text))
        ]
        while waiting:
            heading = self.heading(title)
            self._make_room(heading.height + max(waiting[0].height, 70))
            self.add(heading)
            top, room = self._y, self.box.bottom() - self._y
            half = sum(block.height for block in waiting) / 2
            for column, limit in enumerate((half, room)):
                y, x = 0.0, self.box.left() + column * (width + COLUMN_GAP)
                while waiting and y < limit and y + waiting[0].height <= room:
                    block = waiting.pop(0)
                    self._pages[-1].append((block, x, top + y))
                    y += block.height
                self._y = max(self._y, top + y)
            if waiting:
                self._y = self.box.bottom()

    def rule_the_rest(self, title: str) -> None:
        """Lines to write on, if the page has room left."""
        room = self.box.bottom() - self._y - 40

        def paint(painter: QPainter, x: float, y: float) -> None:
            for down in range(36, round(room), 40):
                stroke(painter, QPointF(x, y + down), QPointF(x + self.width, y + down), HAIR, 0.5)

        if room > 90:
            self.add(self.heading(title), Block(room, paint))

    def heading(self, title: str) -> Block:
        def paint(painter: QPainter, x: float, y: float) -> None:
            box = QRectF(x, y + 8, 600, 22)
            write(painter, box, title.upper(), typefaces.capitals, 17, self._colour)
            start = QPointF(x + text_width(title.upper(), typefaces.capitals(17)) + 16, y + 19)
            engraving.diamond(painter, start, 3.5, self._colour)
            stroke(painter, start, QPointF(x + self.width, y + 19), wash(self._colour, 0.6), 0.8)

        return Block(35, paint, is_heading=True)

    def _paint(self, index: int, painter: QPainter) -> None:
        for block, x, y in self._pages[index]:
            block.paint(painter, x, y)
        foot = QRectF(self.box.left(), self.box.bottom() + 8, self.width, _FOOT - 12)
        write(painter, foot.adjusted(0, 0, -220, 0), self._foot, typefaces.italic, 15, SOFT)
        place = f"Wyrdtable · Page {index + 1} of {len(self._pages)}"
        write(painter, foot, place, typefaces.body, 15, SOFT, RIGHT)


def paragraphs(text: str) -> Iterator[str]:
    """In pieces short enough for any page."""
    for line in text.splitlines():
        short = 0 < len(line.strip()) == len(line) <= _LONGEST_PARAGRAPH and "\t" not in line
        yield from [line] if short else wrap(line, _LONGEST_PARAGRAPH)


def paragraph(text: Text) -> Block:
    return Block(text.height + 5, lambda painter, x, y: text.draw(painter, x, y, INK))
