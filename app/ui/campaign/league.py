"""The league: its table, its results, and the way into the next battle."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from app.engine.service.campaign.league import HonourRow, LeaguePart
from app.engine.service.campaign.page import campaign_page
from app.ui import theme
from app.ui.campaign.league_results import ResultRow
from app.ui.campaign.league_table import ColumnHeads, HonourCard, TableRow
from app.ui.campaign.rows import OfferButtons, Room, Rows
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.screen import Screen

_MOST_UNDER_WAY = 6
_ROOMY = 6


class LeagueScreen(Screen):
    part: LeaguePart

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._address = campaign_page()
        self._honoured: tuple[HonourRow, ...] = ()
        self._round = Label("", theme.bold(27))
        self._scoring = Label("", theme.body(15), theme.MUTED)
        self._tools = OfferButtons(desk.take, height=32)
        self._table, self._honours = Rows(TableRow), column(gap=6)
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
        standings = scrolling(column(ColumnHeads(), self._table, 12, self._honours, None, gap=2))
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
