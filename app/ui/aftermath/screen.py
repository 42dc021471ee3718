"""The post-battle screen: one warband's sequence, a step at a time."""

from functools import partial

from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedLayout, QStackedWidget

from app.engine.aftermath.progress import next_job, on_view, steps_left, under_way
from app.engine.aftermath.records import Aftermath, Boon, Job, Outcome, Summary
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.campaigns.modes import mode_of
from app.engine.session import Notice
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.aftermath.charts import Charts, tables_for
from app.ui.aftermath.looks import STEP_NAMES
from app.ui.aftermath.margin import StepList
from app.ui.aftermath.short_form import ShortForm
from app.ui.aftermath.stage import Stage
from app.ui.aftermath.summary import before_and_after, opening_card
from app.ui.aftermath.trail import Trail
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.labels import Heading, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.notes import NoteSheet
from app.ui.kit.panels import Chip, EmptyState
from app.ui.roster.banner import Banner
from app.ui.roster.board import RosterBoard
from app.ui.roster.deaths import DeathSheet
from app.ui.roster.market import MarketPanel
from app.ui.roster.privacy import Privacy
from app.ui.roster.warband_tab import WarbandTab
from app.ui.screen import NextStep, Screen

_LEFT, _RIGHT = 196, 284


class AftermathScreen(Screen):
    """`subject` is the warband. It shows its oldest open sequence, or else its latest."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._pinned = ""
        """A finished sequence that stays on show, although a later one exists."""
        self._shown: Aftermath | None = None
        self._tabs_show: object = None
        self._rolled = self._unread = False
        self._privacy = Privacy(desk)
        self.banner, self.trail, self.stage = Banner(desk, self._privacy), Trail(), Stage(desk)
        self.steps, self.charts = StepList(), Charts()
        self.market = MarketPanel(desk, self._privacy)
        self.board = RosterBoard(desk, lambda: self.market.free)
        self._tabs, self._summary, self._boons = column(gap=4), column(), column(gap=4)
        self._views = Segments(["Roster", "Every roll"], height=26)
        self._on_paper = Button("Done on paper…", self._offer_paper, Look.QUIET, height=26)
        self._middle, self._right = QStackedWidget(), QStackedWidget()
        self._shop, self._after = scrolling(column(self.board)), scrolling(self._summary)
        for page in (self._shop, self._after):
            self._middle.addWidget(page)
        self._reference = holding(column((self.charts, 1), self._boons, margin=(4, 0, 4, 0)))
        self._right.addWidget(self._reference)
        self._right.addWidget(self.market)
        self._lay_out()
        self._privacy.changed.connect(self.refresh)
        self._privacy.changed.connect(self.next_step_changed)
        self._views.chosen.connect(self.refresh)
        self._views.chosen.connect(self.next_step_changed)
        self.stage.move_changed.connect(self.next_step_changed)
        self.board.selected.connect(self.market.buy_for)
        self.market.hired.connect(self._hired)
        self.bind("Space", "The next step", self._press_on)

    def _lay_out(self) -> None:
        mend = Button("Put a death right…", self._correct, Look.QUIET, height=26)
        tabs = scrolling(column(self._tabs, None))
        left = column(Heading("Warbands"), (tabs, 1), Heading("Steps"), self.steps, gap=4)
        left = add(left, 4, self._on_paper, mend)
        left.setContentsMargins(10, 10, 10, 8)
        margin, right = holding(left), holding(column(self._right, margin=(9, 10, 7, 8)))
        margin.setFixedWidth(_LEFT)
        right.setFixedWidth(_RIGHT)
        pages = ((self.trail, 1000), (self._middle, 1000))
        middle = column(self.banner, self._views, *pages, self.stage, None, margin=12)
        self._record = Button("Record a battle fought without it…", self._record_battle)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(row(margin, (middle, 1), right, gap=0)))
        self._pages.addWidget(
            EmptyState(
                "arm-sling",
                "No wounds to bind",
                "When a battle ends in the tracker, each warband with a roster is led through its "
                "injuries, experience, exploration and trade here.",
                self._record,
            )
        )

    def open(self, subject: str) -> None:
        """The subject is a warband or a battle. With none, whoever has something to do."""
        state, self._pinned, self._rolled = self.desk.state, "", False
        if subject and (after := on_view(state, battle=subject)):
            first = next((each for each in after if each.jobs), after[0])
            self.subject, self._pinned = first.warband, "" if first.jobs else first.id
        elif on_view(state, warband=subject):
            self.subject = subject
        elif not under_way(state, self.subject):
            self.subject = self._next_waiting() or self.subject

    def noticed(self, notice: Notice) -> None:
        """Stay on a sequence as it finishes, and follow an undo to the warband that it touched."""
        state, shown = self.desk.state, self._shown
        self._rolled = notice.about(Outcome)
        now = state.find(Aftermath, shown.id) if shown else None
        self._pinned = now.id if now and not now.jobs else ""
        changed = (state.find(Aftermath, id_) for tag, id_ in notice.changed if tag == "aftermath")
        touched = [each.warband for each in changed if each and not each.terms.secret]
        if touched and self.subject not in touched:
            self.subject, self._pinned = touched[0], ""

    def _sequence(self) -> Aftermath | None:
        state = self.desk.state
        own = on_view(state, warband=self.subject) or on_view(state)
        pinned = state.find(Aftermath, self._pinned)
        return pinned or (under_way(state, own[-1].warband) or own[-1] if own else None)

    def _next_waiting(self, *, trade: bool = True) -> str:
        """Those fresh from a battle come before those with only a turn's trade open."""
        waiting = [each for each in on_view(self.desk.state) if each.jobs]
        fought = [each for each in waiting if each.battle]
        return next((each.warband for each in fought or (waiting if trade else [])), "")

    def refresh(self) -> None:
        state, sequence, before = self.desk.state, self._sequence(), self._shown
        self._shown = sequence
        self._pages.setCurrentIndex(sequence is None)
        if sequence is None:
            self._record.setVisible(not mode_of(state).has_map and len(state.all(Warband)) > 1)
            return
        self.subject = sequence.warband
        band, summary = state.get(Warband, self.subject), state.get(Summary, sequence.id)
        shopping = next_job(state, sequence) is Job.RECRUIT
        if before is None or before.id != sequence.id:
            self.trail.begin_with(opening_card(state, sequence))
        if before is None or (before.id, before.jobs) != (sequence.id, sequence.jobs):
            # A sequence that has just ended on a roll shows that roll before its summary.
            self._unread = self._rolled and self._pinned == sequence.id
            self._views.set_current(int(self._unread))
        self._show_tabs()
        self._privacy.cover_all_but(band.id)
        self.banner.show_warband(band.id)
        self.steps.show_steps(sequence.terms.steps, steps_left(state, sequence))
        self.trail.show_outcomes(state.where(Outcome, sequence=sequence.id), band)
        self.charts.show_tables(tables_for(state, sequence, self.trail.fresh))
        self._show_boons()
        self._on_paper.setEnabled(bool(sequence.jobs))
        self.stage.setVisible(bool(sequence.jobs))
        self._views.setVisible(shopping or summary.after is not None)
        self._views.buttons[0].set_caption("The roster" if shopping else "Before and after")
        if summary.after is None:
            self.stage.show_sequence(sequence)
        else:
            clear(self._summary)
            sides, secret = (summary.before, summary.after), self._privacy.hides(band.id)
            self._summary.addWidget(before_and_after(state, band.id, *sides, secret=secret))
        if shopping:
            self.board.show_warband(band.id)
            self.market.show_warband(band.id, self.board.selection)
        rolls = self._views.isHidden() or bool(self._views.current)
        self.trail.setVisible(rolls)
        self._middle.setVisible(not rolls)
        self._middle.setCurrentWidget(self._shop if shopping else self._after)
        self._right.setCurrentWidget(self.market if shopping else self._reference)

    def _show_tabs(self) -> None:
        state, tabs = self.desk.state, []
        for band in state.all(Warband):
            if on_view(state, warband=band.id):
                sequence = under_way(state, band.id)
                left = steps_left(state, sequence) if sequence else ()
                tabs.append((band, left[0] if left else None, band.id == self.subject))
        if tabs != self._tabs_show:
            self._tabs_show = tabs
            clear(self._tabs)
            for band, step, on in tabs:
                show = partial(self.desk.go, "aftermath", band.id)
                tab = WarbandTab(show)
                tab.setFixedHeight(54)
                tab.show_warband(band, STEP_NAMES[step] if step else "", chosen=on, done=not step)
                self._tabs.addWidget(tab)

    def _show_boons(self) -> None:
        clear(self._boons)
        if boons := self.desk.state.where(Boon, warband=self.subject):
            self._boons.addWidget(Heading("Carried forward"))
        for boon in boons[-4:]:
            chip = Chip(boon.name, theme.GOLD)
            chip.setToolTip(tip(boon.text))
            self._boons.addWidget(chip)

    def next_step(self) -> NextStep:
        desk, sequence = self.desk, self._shown
        if sequence and self._market_unseen(sequence):
            uncover = partial(self._privacy.uncover, sequence.warband)
            return NextStep("Open the market", uncover, "Space")
        if sequence and sequence.jobs and self.stage.move_now:
            return NextStep(self.stage.move_now().label, self._make_move, "Space")
        if self._unread and self._views.current:
            return NextStep("See the summary", self._views.buttons[0].click, "Space")
        waiting = self._next_waiting(trade=not (sequence and sequence.battle))
        waiting = self.subject if under_way(desk.state, self.subject) else waiting
        if waiting:
            label = "Carry on" if waiting == self.subject else "Next warband"
            return NextStep(label, partial(desk.go, "aftermath", waiting), "Space")
        label = "To the map" if mode_of(desk.state).has_map else "To the league"
        return NextStep(label, partial(desk.go, "campaign"))

    def _market_unseen(self, sequence: Aftermath) -> bool:
        """A trip has been paid for, and finishing now would waste it unseen."""
        shopping = next_job(self.desk.state, sequence) is Job.RECRUIT
        return shopping and bool(sequence.terms.searchers) and self._privacy.hides(sequence.warband)

    def _press_on(self) -> None:
        step = self.next_step()
        if step.key:
            step.run()

    def _make_move(self) -> None:
        if self.stage.move_now:
            move = self.stage.move_now()
            self.desk.act(
                move.action,
                *move.args,
                show_dice=self.stage.hides_the_rolls,
                then=lambda _: self._pass_an_idle_trade(),
            )

    def _pass_an_idle_trade(self) -> None:
        """A turn's trade in which nothing changed has no summary worth a click."""
        if (shown := self._shown) and not shown.battle and not self._unread:
            summary = self.desk.state.get(Summary, shown.id)
            if summary.after == summary.before:
                self.next_step().run()

    def _hired(self, warrior: str) -> None:
        self.board.select(warrior)
        self.market.show_warband(self.subject, warrior)

    def _record_battle(self) -> None:
        self.desk.show_sheet(ShortForm(self.desk))

    def _correct(self) -> None:
        self.desk.show_sheet(DeathSheet(self.desk, self.subject))

    def _offer_paper(self) -> None:
        if sequence := self._shown:
            text = (
                f"The rest of “{sequence.title}” is closed with nothing rolled, awarded or paid. "
                "Bring the roster up to date yourself."
            )
            close = ("Close it", partial(self.desk.act, settle_elsewhere, sequence.id))
            self.desk.show_sheet(NoteSheet("Done on paper?", text, close, cancel="Cancel"))

    def hideEvent(self, event: QHideEvent) -> None:
        self._privacy.cover_all_but()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            for x in (_LEFT, self.width() - _RIGHT) if self._shown else ():
                painter.fillRect(x, 0, 1, self.height(), QColor(theme.RULE))


def create(desk: Desk) -> Screen:
    return AftermathScreen(desk)
