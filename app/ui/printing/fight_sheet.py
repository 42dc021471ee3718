"""The sheet for a table that plays on paper. Its boxes are those of the short form."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from app.engine.service.printing.fight_sheets import (
    FightSheets,
    PaperModel,
    PaperSide,
    PrintedFight,
)
from app.ui import theme
from app.ui.battle.scenarios.diagram_view import paint_drawing
from app.ui.kit.brushwork import draw_box, text_width
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import legible, stroke, wash
from app.ui.printing.flow import COLUMN_GAP, Block, Flow, paragraph, paragraphs
from app.ui.printing.lettering import HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import PagePainter, Paper, PaperDocument

_DIAGRAM = 290
_ROW = 41
_BOX = 18
_FELLED_BY = 150
_ABSENT = 50
_BLANK_ROWS = 12
"""For a warband whose roster is on paper too."""


def fight_sheets(printout: FightSheets, paper: Paper) -> PaperDocument:
    pages = [page for each in printout.sheets for page in _pages(each, paper, printout.stamp)]
    return PaperDocument(printout.title, paper, pages)


def _pages(sheet: PrintedFight, paper: Paper, stamp: str) -> list[PagePainter]:
    flow = Flow(paper, theme.BLOOD, sheet.title, stamp)
    flow.add(Block(88, partial(_paint_head, sheet, flow.width)), *_set_up(sheet, flow))
    flow.add_columns("Rules and awards", sheet.rules)
    for first in range(0, len(sheet.sides), 2):
        flow.add(*_pair(sheet, sheet.sides[first : first + 2], flow.width))
    if sheet.questions:
        asked = (_question(each, flow.width) for each in sheet.questions)
        flow.add(flow.heading("At the end"), *asked)
    flow.rule_the_rest("Your story")
    return flow.pages()


def _paint_head(sheet: PrintedFight, width: float, painter: QPainter, x: float, y: float) -> None:
    engraving.medallion(painter, QRectF(x, y, 70, 70), theme.BLOOD, "crossed-swords")
    write(painter, QRectF(x + 84, y - 4, width - 84, 52), sheet.title, typefaces.names, 46)
    about = " · ".join(filter(None, (sheet.scenario, sheet.where)))
    write(painter, QRectF(x + 86, y + 46, width - 86, 26), about, typefaces.bold, 22, theme.BLOOD)
    stroke(painter, QPointF(x, y + 78), QPointF(x + width, y + 78), theme.BLOOD, 2)


def _set_up(sheet: PrintedFight, flow: Flow) -> Iterator[Block]:
    """The words go beside the diagram, and any that are left over under it."""
    drawing = sheet.diagram
    scale = _DIAGRAM / max(drawing.width, drawing.depth) if drawing else 0
    left, height = (
        (drawing.width * scale + COLUMN_GAP, drawing.depth * scale) if drawing else (0, 0)
    )
    texts = [
        Text(part, typefaces.body, 17, flow.width - left, lead="" if number else f"{name}.")
        for name, words in sheet.set_up
        for number, part in enumerate(paragraphs(words))
    ]
    beside: list[tuple[float, Text]] = []
    down = 0.0
    while texts and down < height:
        beside.append((down, texts.pop(0)))
        down += beside[-1][1].height + 5

    def paint(painter: QPainter, x: float, y: float) -> None:
        for at, text in beside:
            text.draw(painter, x + left, y + at)
        if drawing:
            painter.save()
            painter.translate(x, y)
            paint_drawing(painter, drawing, scale)
            painter.restore()

    yield Block(max(height + 4, down), paint)
    yield from map(paragraph, texts)


def _pair(sheet: PrintedFight, sides: Sequence[PaperSide], whole: float) -> Iterator[Block]:
    width = (whole - COLUMN_GAP) / 2

    def head(painter: QPainter, x: float, y: float) -> None:
        for index, side in enumerate(sides):
            box = QRectF(x + index * (width + COLUMN_GAP), y + 10, width, 122)
            _paint_side(painter, box, side, sheet.outcomes)

    def line(models: Sequence[PaperModel | None], painter: QPainter, x: float, y: float) -> None:
        for index, model in enumerate(models):
            if model:
                _paint_model(
                    painter, QRectF(x + index * (width + COLUMN_GAP), y, width, _ROW), model
                )

    yield Block(132, head, is_heading=True)
    blank = (PaperModel("", (), ""),) * _BLANK_ROWS
    for models in zip_longest(*(side.models or blank for side in sides)):
        yield Block(_ROW, partial(line, models))


def _tick_box(painter: QPainter, x: float, middle: float) -> None:
    draw_box(painter, QRectF(x, middle - _BOX / 2, _BOX, _BOX), None, INK, radius=2, width=1.1)


def _paint_side(painter: QPainter, box: QRectF, side: PaperSide, outcomes: Sequence[str]) -> None:
    x, y, width, colour = box.x(), box.y(), box.width(), legible(side.badge.colour)
    draw_box(painter, QRectF(x, y, width, 100), wash(colour, 0.06), colour, radius=6)
    engraving.shield(painter, QRectF(x + 10, y + 10, 42, 50), colour, side.badge.emblem)
    write(painter, QRectF(x + 62, y + 5, width - 270, 34), side.badge.name, typefaces.names, 30)
    write(
        painter,
        QRectF(box.right() - 208, y + 8, 198, 30),
        side.about,
        typefaces.body,
        15,
        SOFT,
        RIGHT,
    )
    write(painter, QRectF(x + 62, y + 39, width - 72, 24), side.rout, typefaces.bold, 18, colour)
    for index, outcome in enumerate(outcomes):
        left = x + 62 + index * (width - 72) / len(outcomes)
        _tick_box(painter, left, y + 80)
        write(painter, QRectF(left + 26, y + 68, 120, 24), outcome, typefaces.bold, 18)
    for words, left, room in (
        ("OUT OF ACTION", x, 200),
        ("FELLED BY", box.right() - _ABSENT - _FELLED_BY, _FELLED_BY),
        ("ABSENT", box.right() - _ABSENT, _ABSENT),
    ):
        write(painter, QRectF(left, y + 105, room, 16), words, typefaces.capitals, 11, SOFT)


def _paint_model(painter: QPainter, box: QRectF, model: PaperModel) -> None:
    x, y, felled_by = box.x(), box.y(), box.right() - _ABSENT - _FELLED_BY
    _tick_box(painter, x, y + 13)
    _tick_box(painter, box.right() - (_ABSENT + _BOX) / 2, y + 13)
    stroke(
        painter, QPointF(felled_by, y + 21), QPointF(box.right() - _ABSENT - 6, y + 21), SOFT, 0.6
    )
    write(painter, QRectF(x + 26, y + 1, felled_by - x - 32, 21), model.name, typefaces.bold, 18)
    figures = "   ".join(f"{cell.name} {cell.value}" for cell in model.cells)
    words = " · ".join(filter(None, (figures, model.gear)))
    write(painter, QRectF(x + 26, y + 22, box.width() - 26, 18), words, typefaces.body, 14, SOFT)
    stroke(painter, box.bottomLeft(), box.bottomRight(), HAIR, 0.4)


def _question(question: str, width: float) -> Block:
    text = Text(question, typefaces.bold, 17, width / 2)
    start = min(width / 2, text_width(question, typefaces.bold(17))) + 10

    def paint(painter: QPainter, x: float, y: float) -> None:
        text.draw(painter, x, y + 6)
        foot = y + text.height + 6
        stroke(painter, QPointF(x + start, foot), QPointF(x + width, foot), SOFT, 0.6)

    return Block(text.height + 14, paint)
