"""The roster sheet."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from app.engine.service.printing.rosters import PrintedRoster, PrintedWarrior, RosterPrintout
from app.ui import theme
from app.ui.kit.brushwork import draw_box
from app.ui.map.art.inks import pen, use
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import legible, stroke, wash
from app.ui.printing.flow import Block, Flow, paragraph, paragraphs
from app.ui.printing.lettering import HAIR, INK, SOFT, Text, write
from app.ui.printing.pages import INCH, PagePainter, Paper, PaperDocument

_PAD = 11
_LEFT = 3 * INCH
_LEAST_HEIGHT = 130
_BOXES_IN_A_ROW = 45
_EDGES = {False: 0.6, True: 1.5}
_GAP = 8


class WarriorBlock:
    def __init__(self, warrior: PrintedWarrior, width: float, tallest: float) -> None:
        self._warrior, self._width, self._colour = warrior, width, legible(warrior.face.colour)
        self._right = width - _LEFT - 3 * _PAD - 6
        self._track = warrior.track
        self._rows = -(-max(self._track, default=0) // _BOXES_IN_A_ROW)
        track = max(self._rows * 13, 20) + 6
        for size in range(17, 3, -1):
            self._details = [
                (each, Text(each.text, typefaces.body, size, self._right, lead=f"{each.heading}:"))
                for each in warrior.details
            ]
            wanted = sum(text.height + 2 for _, text in self._details) + track + 2 * _PAD
            if wanted <= tallest:
                break
        self.height = min(tallest, max(_LEAST_HEIGHT, wanted))

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        warrior, colour = self._warrior, self._colour
        box = QRectF(x, y, self._width, self.height)
        draw_box(painter, box, None, HAIR, radius=7, width=0.9)
        disc = QRectF(x + _PAD, y + _PAD - 1, 54, 54)
        engraving.medallion(painter, disc, colour, warrior.face.icon, warrior.face.portrait)
        left = disc.right() + 10
        width = x + _PAD + _LEFT - left
        write(painter, QRectF(left, y + 6, width, 39), warrior.name, typefaces.names, 30)
        write(painter, QRectF(left, y + 43, width, 21), warrior.role, typefaces.bold, 17, colour)
        engraving.profile_table(painter, QRectF(x + _PAD, y + 71, _LEFT, 49), warrior.cells, colour)
        left, top = box.right() - _PAD - self._right, y + _PAD
        for detail, text in self._details:
            text.draw(painter, left, top, theme.BLOOD if detail.hurts else INK)
            top += text.height + 2
        self._paint_track(painter, left, box.bottom() - _PAD + 1)

    def _paint_track(self, painter: QPainter, x: float, bottom: float) -> None:
        """A box for each point. Those that earn an advance have a heavy edge."""
        warrior, pitch = self._warrior, min(13, (self._right - 58) / _BOXES_IN_A_ROW)
        height = max(self._rows * 13, 20)
        label = QRectF(x, bottom - height, 56, height)
        write(painter, label, f"{warrior.xp} XP", typefaces.bold, 17)
        top = label.center().y() - self._rows * 13 / 2 + 1
        side, cells = pitch - 1.6, defaultdict[tuple[bool, bool], list[QRectF]](list)
        for point in range(1, max(self._track, default=0) + 1):
            down, across = divmod(point - 1, _BOXES_IN_A_ROW)
            advance = point in self._track
            inset = _EDGES[advance] / 2
            corner = x + 58 + across * pitch + inset, top + down * 13 + inset
            cells[point <= warrior.xp, advance].append(QRectF(*corner, *[side - 2 * inset] * 2))
        for (earned, advance), alike in cells.items():
            edge = INK if advance else self._colour if earned else HAIR
            use(painter, wash(self._colour, 0.16) if earned else None, pen(edge, _EDGES[advance]))
            painter.drawRects(alike)
            for cell in alike if earned else ():
                engraving.diamond(painter, cell.center(), 2.8, self._colour)
        if not self._track:
            note = QRectF(label.right() + 2, label.y(), 300, height)
            write(painter, note, "Gains no experience.", typefaces.italic, 15, SOFT)


def roster_sheets(printout: RosterPrintout, paper: Paper) -> PaperDocument:
    """Each warband begins a page."""
    pages = [page for each in printout.rosters for page in _pages(each, paper, printout.stamp)]
    return PaperDocument(printout.title, paper, pages)


def _pages(roster: PrintedRoster, paper: Paper, stamp: str) -> list[PagePainter]:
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
