"""The league: its table, its results, and the way into the next battle."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from app.engine.aftermath.progress import steps_left, under_way
from app.engine.aftermath.records import Aftermath
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import FightPhase, fight_phase, open_friendlies
from app.engine.campaigns.league.honours import honours
from app.engine.campaigns.league.table import LeaguePoints, close_round, league_table
from app.engine.campaigns.names import name_of
from app.engine.play import Calendar
from app.engine.service.aftermath.results import amend_page, short_form_page
from app.engine.service.aftermath.steps import STEP_ICONS, STEP_NAMES
from app.engine.warbands.records import Warband
from app.engine.wording import counted, opposed
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.league.results import ResultCard
from app.ui.league.standings import ColumnHeads, HonourCard, StandingRow
from app.ui.screen import NextStep, Screen

_PAGE = 20


class LeagueScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown = _PAGE
        self._round = Label("", theme.bold(27))
        self._scoring = Label("", theme.body(15), theme.MUTED)
        self._table, self._waiting, self._results = column(gap=6), column(gap=4), column(gap=6)
        self._honours = column(gap=6)
        self._close = Button("Close the round", partial(desk.act, close_round), icon="hourglass")
        track = Button("Start a battle", self._start, icon="crossed-swords")
        record = Button("Record a result", self._record, icon="quill-ink")
        top = row(self._round, 8, self._scoring, None, track, record, self._close)
        standings = scrolling(column(ColumnHeads(), self._table, 12, self._honours, None, gap=2))
        self._played = Heading("Results")
        side = holding(
            column(self._waiting, self._played, (scrolling(column(self._results, None)), 1))
        )
        side.setFixedWidth(300)
        muster = Button("Muster a warband", partial(desk.go, "roster"), icon="flying-flag")
        advice = "A league needs two warbands. Its table fills in as they fight."
        self._pages = QStackedLayout(self)
        self._pages.addWidget(EmptyState("podium", "No rivals yet", advice, muster))
        page = row((column(top, Heading("Standings"), (standings, 1)), 1), side, gap=20, margin=16)
        self._pages.addWidget(holding(page))

    def refresh(self) -> None:
        state, desk = self.desk.state, self.desk
        turn, scale, table = state.one(Calendar).turn, state.one(LeaguePoints), league_table(state)
        self._pages.setCurrentIndex(len(table) > 1)
        self._round.setText(f"Round {turn}")
        self._scoring.setText(f"Win {scale.win} · draw {scale.draw} · loss {scale.loss}")
        self._close.setEnabled(bool(state.where(BattleResult, turn=turn)))
        clear(self._table)
        height = 76 if len(table) <= 6 else 60
        for place, placing in enumerate(table, 1):
            show = partial(desk.go, "roster", placing.warband)
            self._table.addWidget(StandingRow(state, place, placing, height, show))
        clear(self._honours)
        if cards := [
            HonourCard(state, honour, partial(desk.go, "roster", honour.hero.id))
            for honour in honours(state)
        ]:
            add(self._honours, Heading("Roll of honour"), row(*((card, 1) for card in cards)))
        self._show_waiting()
        self._show_results()

    def _show_waiting(self) -> None:
        state, go = self.desk.state, self.desk.go
        buttons = [
            Button(battle.setup.title, partial(go, "battle", battle.id), icon="crossed-swords")
            for battle in state.all(Battle)
        ]
        for fight in open_friendlies(state):
            if fight_phase(state, fight) is not FightPhase.UNDER_WAY:
                title = fight.title or opposed([name_of(state, side) for side in fight.sides])
                buttons.append(Button(title, partial(self._open, fight.id), icon="hourglass"))
        for band in state.all(Warband):
            if (sequence := under_way(state, band.id)) and (left := steps_left(state, sequence)):
                caption, show = (
                    f"{band.name}: {STEP_NAMES[left[0]].lower()}",
                    partial(go, "aftermath", band.id),
                )
                buttons.append(Button(caption, show, icon=STEP_ICONS[left[0]]))
        clear(self._waiting)
        if buttons:
            note = f"and {len(buttons) - 6} more" if buttons[6:] else ""
            add(self._waiting, Heading("Under way", note), *buttons[:6], 8)

    def _show_results(self) -> None:
        state = self.desk.state
        results = state.all(BattleResult)
        self._played.set_text("Results", counted(len(results), "battle"))
        clear(self._results)
        for result in results[: -self._shown - 1 : -1]:
            kept = state.where(Aftermath, battle=result.id)
            show = partial(self.desk.go, "aftermath" if kept else "chronicle", result.id)
            card = ResultCard(state, result, show, partial(self._amend, result))
            self._results.addWidget(card)
        if len(results) > self._shown:
            self._results.addWidget(Button("Earlier battles", self._show_more, Look.QUIET))
        if not results:
            text = "None yet. Start a battle, or record one that was played without the tracker."
            self._results.addWidget(Label(text, theme.body(16), theme.MUTED, wrap=True))

    def _show_more(self) -> None:
        self._shown += _PAGE
        self._show_results()

    def _start(self) -> None:
        from app.ui.battle.set_up_sheets import NewBattleSheet

        self.desk.show_sheet(NewBattleSheet(self.desk))

    def _open(self, fight: str) -> None:
        from app.ui.campaign.fight_sheet import FriendlySheet

        self.desk.show_sheet(FriendlySheet(self.desk, fight))

    def _amend(self, result: BattleResult) -> None:
        self.desk.open(amend_page(result.id))

    def _record(self) -> None:
        self.desk.open(short_form_page())

    def next_step(self) -> NextStep:
        state, go = self.desk.state, self.desk.go
        if len(state.all(Warband)) < 2:
            return NextStep("Muster warbands", partial(go, "roster"))
        if battles := state.all(Battle):
            return NextStep("Back to the battle", partial(go, "battle", battles[-1].id))
        if waiting := next((each for each in state.all(Aftermath) if each.jobs), None):
            return NextStep("After the battle", partial(go, "aftermath", waiting.warband))
        if arranged := [fight for fight in open_friendlies(state) if not fight.carried]:
            return NextStep("Next battle", partial(self._open, arranged[0].id))
        return NextStep("Next battle", self._start)


def create(desk: Desk) -> Screen:
    return LeagueScreen(desk)
