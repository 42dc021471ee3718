"""The roster sheet."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from app.engine.service.printing.rosters import PrintedRoster, RosterPrintout
from app.ui.kit.brushwork import draw_box
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import legible, stroke
from app.ui.printing.flow import Block, Flow, paragraph, paragraphs
from app.ui.printing.lettering import HAIR, SOFT, Text, write
from app.ui.printing.pages import Document, Page, Paper
from app.ui.printing.warrior_block import WarriorBlock

_GAP = 8


def roster_sheets(printout: RosterPrintout, paper: Paper) -> Document:
    """Each warband begins a page."""
    pages = [page for each in printout.rosters for page in _pages(each, paper, printout.stamp)]
    return Document(printout.title, paper, pages)


def _pages(roster: PrintedRoster, paper: Paper, stamp: str) -> list[Page]:
    flow = Flow(paper, legible(roster.badge.colour), roster.badge.name, stamp)
    flow.add(Block(196, partial(_paint_banner, roster, flow.width)))
    for title, warriors in roster.sections:
        blocks = (WarriorBlock(each, flow.width, flow.box.height() - 60) for each in warriors)
        flow.add(flow.heading(title), *(Block(b.height + _GAP, b.paint) for b in blocks))
    for title, text in (("Stash", roster.stash), ("Notes", roster.notes)):
        if texts := [Text(line, typefaces.body, 17, flow.width) for line in paragraphs(text)]:
            flow.add(flow.heading(title), *map(paragraph, texts))
    flow.add_columns("Rules at a glance", roster.reminders)
    flow.rule_the_rest("Battle notes")
    return flow.pages()


def _paint_banner(
    roster: PrintedRoster, width: float, painter: QPainter, x: float, y: float
) -> None:
    band, colour = roster.badge, legible(roster.badge.colour)
    painter.save()
    skyline = QRectF(x + width - 250, y + 26, 250, 88)
    painter.setClipRect(skyline.adjusted(0, -40, 0, 0), Qt.ClipOperation.IntersectClip)
    engraving.rooftops(painter, skyline, colour, band.name, lowest=0)
    painter.restore()
    engraving.shield(painter, QRectF(x + 2, y, 88, 105.6), colour, band.emblem)
    write(painter, QRectF(x + 110, y, width - 372, 76), band.name, typefaces.names, 60)
    about = [band.kind, f"played by {band.player}" if band.player else ""]
    line = QRectF(x + 112, y + 74, width - 374, 30)
    write(painter, line, " · ".join(filter(None, about)), typefaces.bold, 21, colour)
    stroke(painter, QPointF(x, y + 114), QPointF(x + width, y + 114), colour, 2)
    stroke(painter, QPointF(x, y + 118), QPointF(x + width, y + 118), colour, 0.6)
    step = (width + _GAP) / len(roster.totals)
    for index, total in enumerate(roster.totals):
        box = QRectF(x + index * step, y + 130, step - _GAP, 60)
        draw_box(painter, box, None, HAIR, radius=6, width=0.8)
        engraving.icon(painter, total.icon, QRectF(box.x() + 12, box.y() + 13, 34, 34), colour)
        write(
            painter, box.adjusted(56, 6, -6, -38), total.name.upper(), typefaces.capitals, 12, SOFT
        )
        write(painter, box.adjusted(56, 20, -6, -3), total.figure, typefaces.bold, 30)
