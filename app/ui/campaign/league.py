"""The league: its table, its results, and the way into the next battle."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from app.engine.service.campaign.league import (
    COLUMNS,
    GameResult,
    HonourRow,
    LeaguePart,
    LeagueRow,
    ResultCard,
)
from app.engine.service.campaign.page import campaign_page
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.rows import OfferButtons, PaintedRow, Room, Rows
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.screen import Screen

_WIDTHS = (58, 46, 46, 46, 62, 54)
_FORM, _POINTS = 126, 76
_FORM_INK = {
    GameResult.WON: theme.WYRDSTONE_ON_CARD,
    GameResult.DREW: theme.CARD_MUTED,
    GameResult.LOST: theme.BLOOD,
}
_HEAD, _PITCH = 30, 27
_MOST_UNDER_WAY = 6
_ROOMY = 6


def _cells(box: QRectF) -> list[QRectF]:
    """The columns of figures, then the recent form, then the points."""
    widths = [*_WIDTHS, _FORM, _POINTS]
    left, cells = box.right() - sum(widths) - 6, []
    for width in widths:
        cells.append(QRectF(left, box.y(), width, box.height()))
        left += width
    return cells


class ColumnHeads(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(20)

    def paintEvent(self, event: QPaintEvent) -> None:
        names = [*COLUMNS, "Latest", "Points"]
        with brush.painting(self) as painter:
            for name, cell in zip(names, _cells(QRectF(self.rect())), strict=True):
                brush.draw_text(painter, cell, name, theme.bold(14), theme.MUTED, brush.CENTRE)


class LeagueRowView(PaintedRow[LeagueRow]):
    def words(self) -> Sequence[str]:
        face = self.face
        told = (f"{name} {n}" for name, n in zip(COLUMNS, face.figures, strict=True))
        return face.badge.name, f"Place {face.place}, {face.points} points, {', '.join(told)}"

    def wanted_height(self) -> int:
        return 76 if self.room is Room.FULL else 52

    def paint(self, painter: QPainter, box: QRectF) -> None:
        band, placing, middle = self.face.badge, self.face, box.center().y()
        brush.draw_parchment(painter, box)
        if placing.place == 1 and placing.points:
            draw_icon(painter, "laurels", QRectF(6, middle - 21, 42, 42), theme.WYRDSTONE_ON_CARD)
        number = QRectF(6, 0, 42, box.height())
        font = theme.figures(21)
        brush.draw_text(painter, number, str(placing.place), font, theme.CARD_MUTED, brush.CENTRE)
        brush.draw_shield(painter, QRectF(52, 6, 48, box.height() - 12), band.colour, band.emblem)
        *cells, recent, points = _cells(box)
        words = QRectF(108, middle - 23, cells[0].left() - 112, 28)
        font, ink = theme.names(25), theme.CARD_TEXT
        brush.draw_line_or_two(painter, words, band.name, font, ink, smallest=15, pitch=14)
        about = " · ".join(filter(None, (band.kind, band.player))) or "A list of names"
        brush.draw_text(painter, words.translated(0, 22), about, theme.body(15), theme.CARD_MUTED)
        for figure, cell in zip(placing.figures, cells, strict=True):
            ink = theme.CARD_TEXT if figure else theme.CARD_MUTED
            brush.draw_text(painter, cell, str(figure), theme.bold(19), ink, brush.CENTRE)
        for place, verdict in enumerate(placing.recent):
            disc = QRectF(recent.x() + 6 + place * 23, middle - 10, 21, 21)
            brush.draw_box(painter, disc, _FORM_INK[verdict], radius=10.5)
            letter = verdict.name[0]
            brush.draw_text(painter, disc, letter, theme.bold(13), theme.CARD, brush.CENTRE)
        plate = QRectF(points.x() + 6, middle - 19, points.width() - 12, 38)
        brush.draw_box(painter, plate, theme.CARD_TEXT)
        total = str(placing.points)
        brush.draw_text(painter, plate, total, theme.figures(27), theme.GILT, brush.CENTRE)


class HonourCard(Pressable):
    def __init__(self, honour: HonourRow, take: Callable[[Offer], object]) -> None:
        super().__init__(honour.offer.label, lambda: take(honour.offer))
        self._honour = honour
        self.setAccessibleDescription(honour.feat)
        self.setFixedHeight(80)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        hero, colour = self._honour, self._honour.colour
        brush.draw_box(painter, box, theme.tint(colour, 0.16), theme.tint(colour, 0.7))
        brush.draw_medallion(painter, QRectF(12, 9, 62, 62), colour, hero.icon)
        words = QRectF(88, 6, box.width() - 96, 20)
        brush.draw_text(painter, words, hero.title, theme.capitals(), theme.GOLD)
        brush.draw_text(painter, words.translated(0, 22), hero.name, theme.names(23), smallest=15)
        brush.draw_text(painter, words.translated(0, 46), hero.feat, theme.bold(17), theme.MUTED)


class ResultRow(PaintedRow[ResultCard]):
    def __init__(self, face: ResultCard, take: Callable[[Offer | None], object]) -> None:
        super().__init__(face)
        self._amend = Button("Amend", lambda: take(self.face.amend), Emphasis.QUIET, height=24)
        self.setLayout(column(None, row(None, self._amend), margin=4))

    def show_face(self, face: ResultCard, room: Room) -> None:
        super().show_face(face, room)
        self._amend.setVisible(face.amend is not None)

    def words(self) -> Sequence[str]:
        return self.face.title, self.face.story

    def wanted_height(self) -> int:
        return _HEAD + _PITCH * len(self.face.sides) + 32

    def paint(self, painter: QPainter, box: QRectF) -> None:
        sides, when = self.face.sides, self.face.when
        brush.draw_box(painter, box, theme.PANEL, theme.RULE)
        head = QRectF(10, 4, box.width() - 20, _HEAD - 6)
        brush.draw_text(painter, head, when, theme.body(14), theme.MUTED, brush.RIGHT)
        head.setRight(head.right() - brush.text_width(when, theme.body(14)) - 10)
        brush.draw_text(painter, head, self.caption, theme.bold(15), theme.GOLD, smallest=13)
        for place, side in enumerate(sides):
            top, band, won, note = _HEAD + place * _PITCH, side.badge, side.won, side.note
            brush.draw_shield(painter, QRectF(9, top + 1, 24, 24), band.colour, band.emblem)
            line = QRectF(39, top, box.width() - 49, _PITCH)
            brush.draw_text(painter, line, note, theme.body(14), theme.MUTED, brush.RIGHT)
            line.setRight(line.right() - brush.text_width(note, theme.body(14)) - 30)
            ink = theme.TEXT if won or not sides[0].won else theme.MUTED
            brush.draw_line_or_two(painter, line, band.name, theme.names(18), ink, smallest=13)
            if won:
                left = min(line.right(), line.x() + brush.text_width(band.name, theme.names(18)))
                draw_icon(painter, "laurels", QRectF(left + 6, top + 4, 19, 19), theme.WYRDSTONE)


class LeagueScreen(Screen):
    part: LeaguePart

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._address = campaign_page()
        self._honoured: tuple[HonourRow, ...] = ()
        self._round = Label("", theme.bold(27))
        self._scoring = Label("", theme.body(15), theme.MUTED)
        self._tools = OfferButtons(desk.take, height=32)
        self._table, self._honours = Rows(LeagueRowView, gap=4), column(gap=6)
        self._results = Rows(partial(ResultRow, take=desk.take))
        self._waiting, self._played = Heading("Under way"), Heading("Results")
        self._under_way = OfferButtons(desk.take, height=32, stacked=True)
        self._earlier = Button("Earlier battles", self._show_more, Emphasis.QUIET)
        text = "None yet. Start a battle, or record one that was played without the tracker."
        self._none = Label(text, theme.body(16), theme.MUTED, wrap=True)
        for rows in (self._table, self._results):
            rows.chosen.connect(lambda face: desk.take(face.offer))
        results = scrolling(column(self._results, self._earlier, self._none, None))
        side = holding(column(self._waiting, self._under_way, self._played, (results, 1)))
        side.setFixedWidth(300)
        standings = scrolling(column(ColumnHeads(), self._table, 6, self._honours, None, gap=2))
        top = row(self._round, 8, self._scoring, None, self._tools)
        page = row((column(Heading("Standings"), (standings, 1)), 1), side, gap=20)
        muster = Button("Muster a warband", lambda: desk.take(self.part.muster), icon="flying-flag")
        advice = "A league needs two warbands. Its table fills in as they fight."
        self._pages = QStackedLayout()
        self.setLayout(column(top, (self._pages, 1), margin=16))
        self._pages.addWidget(EmptyState("podium", "No rivals yet", advice, muster))
        self._pages.addWidget(holding(page))

    def refresh(self) -> None:
        page = self.desk.page(self._address)
        assert page.league
        self.shown, self.part = page, (part := page.league)
        self._pages.setCurrentIndex(len(part.rows) > 1)
        self._round.setText(part.title)
        self._scoring.setText(part.scoring)
        self._tools.show_offers(part.tools)
        self._table.show_faces(part.rows, Room.FULL if len(part.rows) <= _ROOMY else Room.TIGHT)
        if part.honours != self._honoured:
            self._honoured = part.honours
            clear(self._honours)
            if cards := [(HonourCard(each, self.desk.take), 1) for each in part.honours]:
                add(self._honours, Heading("Roll of honour"), row(*cards))
        more = len(part.under_way) - _MOST_UNDER_WAY
        self._waiting.set_text("Under way", f"and {more} more" if more > 0 else "")
        self._waiting.setVisible(bool(part.under_way))
        self._under_way.show_offers(part.under_way[:_MOST_UNDER_WAY])
        self._played.set_text("Results", part.played)
        self._results.show_faces(part.results)
        self._earlier.setVisible(bool(part.earlier))
        self._none.setVisible(not part.results)

    def _show_more(self) -> None:
        self._address = campaign_page(results=self.part.earlier)
        self.refresh()
