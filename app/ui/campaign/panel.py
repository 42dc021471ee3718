"""The dark strip at the right of the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.overlay import MapTone
from app.engine.service.campaign.parts import Card, MapPart, Plan, Tray, Viewer
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.journal import Lately
from app.ui.campaign.mission_card import MissionPanel
from app.ui.campaign.rows import OfferButtons, PaintedRow, Room, Rows
from app.ui.campaign.standings import StandingsTable
from app.ui.campaign.trays import TRAY_GAP, TrayRow, height_of_trays
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Segments
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, column, height_at, row, scrolling
from app.ui.kit.panels import Parchment

_EDGES = {MapTone.DANGER: theme.BLOOD_ON_DARK, MapTone.GOOD: theme.WYRDSTONE}
_MOST_SHIELDS = 4
_NARROWEST_LINE, _SECOND_LINE = 246, 13

_DISCS = {MapTone.DANGER: theme.BLOOD, MapTone.GOOD: theme.WYRDSTONE_ON_CARD}
WIDTH = 300
_EIGHT_STANDINGS = 217
_BELOW = 45
"""The menus, with their margins."""
_ROOMY = 5
"""The most warbands whose trays fit at full height."""

Take = Callable[[Offer | None], object]


class ViewerCard(PaintedRow[Viewer]):
    """The "view as" switch."""

    def words(self) -> Sequence[str]:
        figures = (f"{each.value} {each.title}. {each.meaning}" for each in self.face.figures)
        return f"View as: {self.face.name}", self.face.line, *figures

    def wanted_height(self) -> int:
        return 116 if self.face.figures else 62

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, width = self.face, box.width()
        brush.draw_box(painter, box, theme.PANEL, _EDGES.get(face.tone, theme.RULE))
        if face.colour:
            brush.draw_shield(painter, QRectF(8, 8, 41, 47), face.colour, face.icon)
        else:
            draw_icon(painter, face.icon, QRectF(10, 12, 38, 38), theme.GOLD)
        brush.draw_line_or_two(
            painter, QRectF(56, 6, width - 64, 26), face.name, theme.names(22), smallest=14
        )
        line = QRectF(56, 34, width - 134, 20)
        brush.draw_text(painter, line, face.line, theme.body(14), theme.MUTED, smallest=12)
        switch = QRectF(width - 74, 33, 66, 22)
        brush.draw_chip(painter, switch, "View as", fill=theme.RAISED, edge=theme.EDGE)
        for index, figure in enumerate(face.figures):
            pitch = (width - 10) / len(face.figures)
            tile = QRectF(8 + index * pitch, 62, pitch - 6, 47)
            brush.draw_box(painter, tile, theme.INK)
            ink = theme.TEXT if index else theme.GOLD
            top, foot = tile.adjusted(0, 1, 0, -17), tile.adjusted(0, 28, 0, -2)
            brush.draw_text(
                painter, top, figure.value, theme.figures(26), ink, brush.CENTRE, smallest=14
            )
            brush.draw_text(painter, foot, figure.title, theme.body(13), theme.MUTED, brush.CENTRE)


class FightCard(PaintedRow[Card]):
    def words(self) -> Sequence[str]:
        return self.face.title, self.face.headline, self.face.detail

    def wanted_height(self) -> int:
        return 41 if self.face.settled else (76 if self.room is Room.FULL else 51) + self._more

    @property
    def _more(self) -> int:
        """Long names take a second line, since the defender's comes last."""
        long = brush.needs_two_lines(self.face.headline, theme.bold(14), _NARROWEST_LINE, 13)
        return _SECOND_LINE * long

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = self.face
        painter.setOpacity(0.85 if face.done else 1)
        brush.draw_parchment(painter, box)
        disc = QRectF(9, 8, 25, 25)
        brush.draw_box(
            painter, disc, _DISCS.get(face.tone, theme.CARD_MUTED), theme.CARD_TEXT, radius=12.5
        )
        number = disc.adjusted(2, 0, -2, 0)
        brush.draw_text(
            painter, number, face.place, theme.figures(15), theme.CARD, brush.CENTRE, smallest=9
        )
        title = QRectF(41, 6, self._paint_sides(painter, box.width() - 8) - 45, 28)
        font = theme.names(21)
        brush.draw_line_or_two(painter, title, face.title, font, theme.CARD_TEXT, smallest=14)
        if face.settled:
            return
        full, words = self.room is Room.FULL, f"{face.headline} · {face.detail}"
        line = QRectF(11, 36 if full else 32, box.width() - 20, 18 + self._more)
        if full or not face.detail or brush.text_width(words, theme.bold(13)) > _NARROWEST_LINE:
            words = face.headline
        brush.draw_line_or_two(painter, line, words, theme.bold(14), theme.CARD_TEXT, smallest=13)
        if full:
            line = QRectF(11, line.bottom() - 1, line.width(), 18)
            ink = theme.CARD_MUTED
            brush.draw_text(painter, line, face.detail, theme.body(14), ink, smallest=12)

    def _paint_sides(self, painter: QPainter, right: float) -> float:
        """From the right. Gives the left edge of what it drew."""
        sides = self.face.sides[:_MOST_SHIELDS]
        for index, side in enumerate(reversed(sides)):
            if index and len(sides) == 2:
                right -= 25
                draw_icon(painter, "crossed-swords", QRectF(right + 3, 11, 19, 19), theme.BLOOD)
            right -= 24 if len(sides) < 3 else 22
            brush.draw_shield(painter, QRectF(right, 6, 24, 28), side.colour, side.emblem)
        return right


class PlanCard(QWidget):
    """What a player has in hand. The card grows, so it comes after the buttons, which stay put."""

    def __init__(self, take: Take) -> None:
        super().__init__()
        self._take, self._plan = take, Plan(title="", words="")
        self._heading, self._errands = Heading(""), OfferButtons(take)
        self._tools: Segments | None = None
        self._words = Label("", theme.names(19), theme.CARD_TEXT, wrap=True)
        self._hint = Label("", theme.body(14), theme.CARD_MUTED, wrap=True)
        card = Parchment(column(self._words, self._hint, gap=2, margin=10))
        self._lines = column(self._heading, self._errands, card, gap=5)
        self.setLayout(self._lines)

    def show_plan(self, plan: Plan | None) -> None:
        self.setVisible(plan is not None)
        self._plan = plan = plan or Plan(title="", words="")
        self._heading.set_text(plan.title, plan.price)
        self._words.setText(plan.words)
        self._hint.setText(plan.hint)
        self._errands.show_offers(plan.errands)
        if plan.tools and self._tools is None:
            self._tools = Segments([tool.label for tool in plan.tools], height=27)
            self._tools.chosen.connect(lambda index: self._take(self._plan.tools[index]))
            self._lines.insertWidget(1, self._tools)
        if self._tools:
            self._tools.setVisible(bool(plan.tools))
            self._tools.set_current(plan.tool)


class MapPanel(QWidget):
    """The standings take the height that its body leaves. Their top and the menus always show."""

    def __init__(self, take: Take, make_tray: Callable[[Tray], TrayRow]) -> None:
        super().__init__()
        self._part: MapPart | None = None
        self.switch, self._plan = Rows(ViewerCard), PlanCard(take)
        self.others, self.fights = Rows(FightCard, gap=4), Rows(FightCard, gap=4)
        self.trays = Rows(make_tray, gap=TRAY_GAP)
        self._headings = Heading(""), Heading(""), Heading("")
        self._lesser, self._skip, self._menus = (OfferButtons(take) for _ in range(3))
        self._advice = Label("", theme.body(14), theme.MUTED, wrap=True)
        self.extra = column()
        """For the set-up."""
        self._mission, self._lately = MissionPanel(take), Lately()
        self.standings = StandingsTable()
        others, fights, trays = self._headings
        body = column(self.switch, self._plan, gap=5, margin=(13, 6, 11, 0))
        add(body, others, self.others, fights, self.fights, trays, self.trays, self._lesser)
        add(body, self._advice, self.extra, self._mission, self._lately)
        self._body = column(body, None, gap=0)
        self.area = scrolling(self._body)
        self._league = scrolling(column(self.standings))
        pinned = column(self._skip, self._league, gap=4, margin=(13, 3, 11, 0))
        footer = row(self._menus, margin=(13, 6, 11, 8))
        self.setLayout(column((self.area, 1), pinned, footer, gap=0))
        self.setFixedWidth(WIDTH)
        self._crowd = Room.TIGHT
        for each in filter(None, (self, self.area.widget())):
            each.installEventFilter(self)
        for rows in (self.switch, self.others, self.fights, self.trays):
            rows.chosen.connect(lambda face: take(face.offer))
        self.standings.rows.chosen.connect(
            lambda face: take(self._part.scorecards.get(face.id) if self._part else None)
        )

    def show_part(self, part: MapPart) -> None:
        self._part = part
        self.switch.show_faces([part.viewer] if part.viewer else [])
        self._plan.show_plan(part.plan)
        cards = sum(len(each.cards) for each in part.cards)
        crowded = len(part.trays) > _ROOMY
        room = Room.TIGHT if cards > (1 if crowded else 3) else Room.FULL
        for index, rows in enumerate((self.others, self.fights)):
            found = part.cards[index] if part.cards else None
            rows.show_faces(found.cards if found else (), room)
            self._headings[index].set_text(*((found.title, found.note) if found else ("", "")))
            self._headings[index].setVisible(bool(found and found.cards and found.title))
        self._headings[2].set_text(part.heading, part.count)
        self._headings[2].setVisible(bool(part.trays))
        self.trays.show_faces(part.trays, self._crowd if crowded else _room_for_few(part, cards))
        self._lesser.show_offers(part.lesser)
        self._advice.setText(part.advice)
        self._advice.setVisible(bool(part.advice) and not (crowded and len(self.fights.rows) > 2))
        self._mission.show_mission(part.mission)
        self._lately.show_news(part.lately)
        self._skip.show_offers([part.skip])
        self.standings.show_standings(part.standings)
        self._league.setVisible(bool(part.standings.rows) and not (crowded and part.lesser))
        self._menus.show_offers(part.menus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._part and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._share_height(self._part)
        return False

    def _share_height(self, part: MapPart) -> None:
        """A crowd's trays stand two abreast if they would scroll, or the fights need the room."""
        spare = self.height() - height_at(self._body, WIDTH) - _BELOW
        spare -= 0 if self._skip.isHidden() else self._skip.sizeHint().height() + 4
        if (count := len(part.trays)) > _ROOMY:
            spare += self.trays.sizeHint().height()
            wanted = _EIGHT_STANDINGS if self.fights.rows else 0
            least = 0 if self._league.isHidden() else self.standings.height_within(wanted)
            self._crowd = (
                Room.TIGHT if height_of_trays(count, Room.TIGHT) + least <= spare else Room.HALF
            )
            roomy = _room_for_few(part, len(self.fights.rows))
            if height_of_trays(count, roomy) + _EIGHT_STANDINGS <= spare:
                self._crowd = max(roomy, self._crowd)
            self.trays.show_faces(part.trays, self._crowd)
            spare -= height_of_trays(count, self._crowd)
        self._league.setFixedHeight(self.standings.fit(spare))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            painter.fillRect(QRect(0, 0, 1, self.height()), QColor(theme.RULE))


def _room_for_few(part: MapPart, cards: int) -> Room:
    if cards > 2 and len(part.trays) > 1:
        return Room.HALF
    with_pins = all(tray.pins is not None for tray in part.trays)
    return Room.FULL if with_pins and not (cards or part.set_up) else Room.COMPACT
