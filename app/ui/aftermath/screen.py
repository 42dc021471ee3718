"""The post-battle screen: one warband's sequence, a step at a time."""

from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedLayout, QStackedWidget, QWidget

from app.engine.service.aftermath.account import Change, Comparison, FigureChange, Tone
from app.engine.service.aftermath.charts import ChartTable
from app.engine.service.aftermath.page import AftermathPage, aftermath_page
from app.engine.service.aftermath.steps import StepMark
from app.engine.service.roster.screen import roster_of
from app.engine.service.wording import signed
from app.ui import theme
from app.ui.aftermath.stage import StagePanel
from app.ui.aftermath.trail import INK_ON_CARD, OutcomeCard, StepTrail
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import Chip, EmptyState
from app.ui.roster.banner import BannerStrip
from app.ui.roster.board import RosterBoard
from app.ui.roster.market import MarketPanel
from app.ui.roster.sidebar import WarbandTab
from app.ui.screen import Screen

_INKS = {"gold": theme.GOLD, "wyrdstone": theme.WYRDSTONE, "": theme.TEXT}
_LEFT, _RIGHT = 196, 284


class _Figure(QWidget):
    def __init__(self, figure: FigureChange) -> None:
        super().__init__()
        self._caption, self._icon, self._ink = figure.name, figure.icon, _INKS[figure.ink]
        self._before, self._after = figure.before, figure.after
        self.setAccessibleName(f"{figure.name}: {figure.before} before, {figure.after} after")
        self.setFixedHeight(78)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, change = QRectF(self.rect()), self._after - self._before
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.PANEL, theme.RULE)
            top = QRectF(12, 7, box.width() - 24, 22)
            brush.draw_text(painter, top, self._caption, theme.capitals(), theme.MUTED)
            if change:
                ink = theme.WYRDSTONE if change > 0 else theme.BLOOD_ON_DARK
                text = signed(change)
                brush.draw_text(painter, top, text, theme.bold(16), ink, brush.RIGHT)
            draw_icon(painter, self._icon, QRectF(12, 38, 26, 26), self._ink)
            words, was = QRectF(46, 30, box.width() - 52, 42), f"{self._before}  ›  "
            brush.draw_text(painter, words, was, theme.body(19), theme.MUTED)
            words.setLeft(words.left() + brush.text_width(was, theme.body(19)))
            after = str(self._after)
            brush.draw_text(painter, words, after, theme.figures(32), self._ink, smallest=16)


class _Roll(QWidget):
    """The roster's lines, each with its experience and what befell it."""

    _PITCH = 34

    def __init__(self, lines: tuple[Change, ...]) -> None:
        super().__init__()
        self._lines = lines
        self.setFixedHeight(len(lines) * self._PITCH + 16)
        self.setAccessibleName("The roster, before and after")
        told = (f"{line.name}: {', '.join(note for note, _ in line.notes)}" for line in lines)
        self.setAccessibleDescription("\n".join(told))

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, QRectF(self.rect()))
            for place, line in enumerate(self._lines):
                box = QRectF(16, 8 + place * self._PITCH, self.width() - 32, self._PITCH)
                if place:
                    rule = QRectF(box.x(), box.y(), box.width(), 1)
                    painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.22))
                self._line(painter, box, line)

    def _line(self, painter: QPainter, box: QRectF, line: Change) -> None:
        gone = line.gone
        name = QRectF(box.x(), box.y(), box.width() * 0.27, box.height())
        ink = theme.BLOOD if gone else theme.CARD_TEXT
        brush.draw_text(painter, name, line.name, theme.names(20), ink, smallest=14)
        kind = QRectF(name.right() + 8, box.y(), box.width() * 0.18, box.height())
        brush.draw_text(
            painter, kind, line.type_name, theme.body(15), theme.CARD_MUTED, smallest=13
        )
        xp = QRectF(kind.right() + 4, box.y(), 92, box.height())
        if line.xp_after:
            grew = line.xp_before not in (None, line.xp_after)
            text = f"{line.xp_before} › {line.xp_after} XP" if grew else f"{line.xp_after} XP"
            ink = theme.CARD_TEXT if grew else theme.CARD_MUTED
            brush.draw_text(painter, xp, text, theme.bold(16), ink, brush.RIGHT)
        left = xp.right() + 16
        wanted = [brush.chip_width(note) + 1 for note, _ in line.notes]
        squeeze = min(1.0, (box.right() - left) / max(1, sum(wanted) + 5 * len(wanted)))
        for (note, tone), width in zip(line.notes, wanted, strict=True):
            chip, ink = QRectF(left, box.y() + 5, width * squeeze, 24), INK_ON_CARD[tone]
            fill = ink if tone is Tone.FATAL else theme.tint(ink, 0.12)
            words = theme.CARD if tone is Tone.FATAL else ink
            brush.draw_chip(painter, chip, note, fill=fill, edge=theme.tint(ink, 0.5), ink=words)
            left = chip.right() + 5 * squeeze


def before_and_after(summary: Comparison) -> QWidget:
    page = column(row(*map(_Figure, summary.figures)))
    if summary.roster:
        page.addWidget(_Roll(summary.roster))
    if summary.stash:
        page.addWidget(Label(summary.stash, theme.body(16), theme.MUTED, wrap=True))
    return holding(page)


class RuleTables(QWidget):
    """The rows tighten to fit."""

    _HEAD = 36

    def __init__(self) -> None:
        super().__init__()
        self.tables: tuple[ChartTable, ...] = ()

    def show_tables(self, tables: tuple[ChartTable, ...]) -> None:
        if tables != self.tables:
            self.tables = tables
            self.setAccessibleName(", ".join(table.title for table in tables))
            lit = (f"{row.roll} {row.result}" for t in tables for row in t.rows if row.lit)
            self.setAccessibleDescription(", ".join(lit))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = sum(len(table.rows) for table in self.tables)
        room = self.height() - len(self.tables) * (self._HEAD + 8)
        pitch, top, width = min(33.0, room / max(1, rows)), 0.0, self.width()
        with brush.painting(self) as painter:
            for table in self.tables:
                head = QRectF(0, top, width, self._HEAD - 8)
                brush.draw_text(painter, head, table.title, theme.capitals(), theme.GOLD)
                brush.draw_text(painter, head, table.dice, theme.body(14), theme.MUTED, brush.RIGHT)
                painter.fillRect(QRectF(0, head.bottom(), width, 1), theme.RULE)
                top += self._HEAD
                digits = max((len(entry.roll) for entry in table.rows), default=0) * 8 + 22
                for place, entry in enumerate(table.rows):
                    box = QRectF(0, top, width, pitch - 1)
                    if entry.lit:
                        brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE)
                    elif place % 2 == 0:
                        brush.draw_box(painter, box, theme.PANEL, radius=4)
                    ink = theme.WYRDSTONE if entry.lit else theme.MUTED
                    roll = QRectF(4, top, digits, box.height())
                    brush.draw_text(painter, roll, entry.roll, theme.bold(15), ink, brush.CENTRE)
                    font = theme.bold(17) if entry.lit else theme.body(16)
                    words = box.adjusted(digits + 10, 0, -6, 0)
                    brush.draw_text(painter, words, entry.result, font, smallest=13)
                    top += pitch
                top += 8


class StepList(QWidget):
    _PITCH = 28

    def __init__(self) -> None:
        super().__init__()
        self._steps: tuple[StepMark, ...] = ()

    def show_steps(self, steps: tuple[StepMark, ...]) -> None:
        self._steps = steps
        self.setFixedHeight(len(steps) * self._PITCH)
        now = (f"Step: {step.name}" for step in steps if step.now)
        self.setAccessibleName(next(now, "Every step is done"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            for place, step in enumerate(self._steps):
                box = QRectF(0, place * self._PITCH, self.width(), self._PITCH - 2)
                if step.now:
                    brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE, radius=13)
                ink = theme.WYRDSTONE if step.now else theme.MUTED if step.done else theme.FAINT
                draw_icon(painter, step.icon, QRectF(12, box.y() + 3, 20, 20), ink)
                font = theme.bold(17) if step.now else theme.body(17)
                ink = theme.TEXT if step.now else theme.MUTED
                brush.draw_text(painter, box.adjusted(42, 0, -26, 0), step.name, font, ink)
                if step.done:
                    brush.draw_tick(painter, QRectF(box.right() - 24, box.y() + 8, 12, 11))


class AftermathScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._page = AftermathPage()
        self.banner, self.trail, self.stage = BannerStrip(desk), StepTrail(), StagePanel(desk)
        self.steps, self.charts = StepList(), RuleTables()
        self.market = MarketPanel(desk)
        self.board = RosterBoard(desk)
        self._tabs, self._summary, self._boons = column(gap=2), column(), column(gap=4)
        self._extras, self._empty = column(gap=4), column()
        self._views = Segments(["Roster", "Every roll"], height=26)
        self._middle, self._right = QStackedWidget(), QStackedWidget()
        self._shop, self._after = scrolling(column(self.board)), scrolling(self._summary)
        for page in (self._shop, self._after):
            self._middle.addWidget(page)
        self._reference = holding(column((self.charts, 1), self._boons, margin=(4, 0, 4, 0)))
        self._right.addWidget(self._reference)
        self._right.addWidget(self.market)
        self._lay_out()
        self.market.free_changed.connect(self.refresh)
        self._views.chosen.connect(self._show_view)
        self.board.selected.connect(self.market.buy_for)
        self.next_key = "Space"
        self.bind("Space", "The next step", self._press_on)

    def _lay_out(self) -> None:
        tabs = self._margin = scrolling(column((self._tabs, 1000), None, gap=0))
        left = column(Heading("Warbands"), (tabs, 1), Heading("Steps"), self.steps, gap=4)
        left = add(left, 4, self._extras)
        left.setContentsMargins(10, 10, 10, 8)
        margin, right = holding(left), holding(column(self._right, margin=(9, 10, 7, 8)))
        margin.setFixedWidth(_LEFT)
        right.setFixedWidth(_RIGHT)
        pages = ((self.trail, 1000), (self._middle, 1000))
        middle = column(self.banner, self._views, *pages, self.stage, None, margin=12)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(row(margin, (middle, 1), right, gap=0)))
        self._pages.addWidget(holding(self._empty))

    def open(self, subject: str) -> None:
        """With no subject, a finished sequence gives way to whoever has something to do."""
        if subject or not self.desk.page(aftermath_page(self.subject)).stage:
            self.subject = subject

    def refresh(self) -> None:
        old, page = self._page, self.desk.page(aftermath_page(self.subject))
        self.shown = self._page = page
        self.subject = page.subject
        self.next_key = "" if page.decides else "Space"
        self._pages.setCurrentIndex(page.badge is None)
        if page.badge is None or page.banner is None:
            if page != old:
                self._show_empty(page)
            return
        warband = page.badge.id
        self.banner.show_banner(page.banner)
        self.steps.show_steps(page.steps)
        self.trail.show_cards(page.cards, page.badge.colour)
        self.charts.show_tables(page.tables)
        self.stage.show_stage(page.stage)
        if (page.tabs, page.badge, page.extras) != (old.tabs, old.badge, old.extras):
            self._show_margin(page, warband)
        if page.boons != old.boons:
            self._show_boons(page)
        if (page.summary, page.unread) != (old.summary, old.unread):
            self._show_summary(page, page.badge.colour)
        if (page.subject, page.steps) != (old.subject, old.steps):
            self._views.set_current(0)
        if page.shopping:
            free = self.market.free_for(warband)
            self.board.show_roster(roster_of(self.desk.look(), warband, free))
            self.market.show_warband(warband, self.board.selection)
        self._show_view()

    def _show_empty(self, page: AftermathPage) -> None:
        clear(self._empty)
        buttons = (Button(each.label, partial(self.desk.take, each)) for each in page.extras)
        self._empty.addWidget(EmptyState("arm-sling", page.title, page.note, *buttons))

    def _show_view(self) -> None:
        page = self._page
        self._views.setVisible(page.shopping or page.summary is not None)
        self._views.buttons[0].set_caption("The roster" if page.shopping else "Before and after")
        rolls = self._views.isHidden() or bool(self._views.current)
        self.trail.setVisible(rolls)
        self.shows_dice = not page.shopping or rolls
        self._middle.setVisible(not rolls)
        self._middle.setCurrentWidget(self._shop if page.shopping else self._after)
        self._right.setCurrentWidget(self.market if page.shopping else self._reference)

    def _show_margin(self, page: AftermathPage, warband: str) -> None:
        clear(self._tabs)
        for each in page.tabs:
            tab = WarbandTab(partial(self.desk.take, each.offer))
            chosen = each.badge.id == warband
            tab.show_warband(each.badge, each.step, chosen=chosen, done=not each.step)
            self._tabs.addWidget(tab, 1)
            if chosen:
                QTimer.singleShot(0, tab, partial(self._margin.ensureWidgetVisible, tab, 0, 0))
        clear(self._extras)
        for offer in page.extras:
            take = partial(self.desk.take, offer)
            self._extras.addWidget(Button(offer.label, take, Emphasis.QUIET, height=26))

    def _show_boons(self, page: AftermathPage) -> None:
        clear(self._boons)
        if page.boons:
            self._boons.addWidget(Heading("Carried forward"))
        for name, text in page.boons[-4:]:
            chip = Chip(name, theme.GOLD)
            chip.setToolTip(tip(text))
            self._boons.addWidget(chip)

    def _show_summary(self, page: AftermathPage, colour: str) -> None:
        clear(self._summary)
        if page.summary:
            add(self._summary, *(OutcomeCard(card, colour) for card in page.unread))
            add(self._summary, before_and_after(page.summary), None)

    def _press_on(self) -> None:
        if self.next_key:
            self.desk.take(next(iter(self._page.offers), None))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            for x in (_LEFT, self.width() - _RIGHT) if self._page.badge else ():
                painter.fillRect(x, 0, 1, self.height(), QColor(theme.RULE))


def create(desk: Desk) -> Screen:
    return AftermathScreen(desk)
