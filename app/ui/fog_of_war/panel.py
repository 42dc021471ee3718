"""The side panel. The table sees players, fights and standings, and a player their own turn."""

from collections.abc import Callable
from functools import partial

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import place_name
from app.engine.campaigns.fog_of_war.orders import price_of
from app.engine.campaigns.fog_of_war.phrases import arrival_in_words, order_in_words
from app.engine.campaigns.fog_of_war.records import Matter, Order, Phase
from app.engine.campaigns.fog_of_war.sight import Secrets, Sight
from app.engine.campaigns.fog_of_war.spoils import at_market, may_send_explorers
from app.engine.campaigns.fog_of_war.stones import appraise, bar_to_appraisal
from app.engine.campaigns.names import name_of, names_of
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import heroes_of
from app.ui import theme
from app.ui.campaign.fight_cards import FightCard
from app.ui.campaign.rows import Rows
from app.ui.campaign.side_panel import SidePanel
from app.ui.campaign.standings import StandingsTable
from app.ui.campaign.trays import Tray
from app.ui.desk import Desk
from app.ui.fog_of_war import faces, journal
from app.ui.fog_of_war import private_sheets as sheets
from app.ui.fog_of_war.ordering import Ordering, Tool
from app.ui.fog_of_war.viewer_card import ViewerCard
from app.ui.fog_of_war.viewing import Viewing
from app.ui.kit.buttons import Button, Segments
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, column, holding, row
from app.ui.kit.panels import Parchment

_HINTS = {
    Tool.MOVE: "Drag your marker to a lit location, or click one.",
    Tool.OPEN: (
        "Drag to a lit location to clear a route there. It costs 1 CP and the turn's loot, "
        "and fails if it meets a route that you cannot see."
    ),
    Tool.CLOSE: "Drag along a route to barricade it. It costs 1 CP and the turn's loot.",
}
_CHOICES = {
    Matter.DEFENCE: "You may defend one Defendable location for nothing, and then cannot rush.",
    Matter.RUSH: "You may rush to one location. If you win, it becomes your Primary.",
    Matter.GROUPING: "Fight them all at once, or in turn.",
}
_PLAYERS = {Phase.ORDERS: "Orders", Phase.FIGHTS: "Waiting for", Phase.TRADING: "Trading"}


def _small(caption: str, run: Callable[[], object], icon: str = "") -> Button:
    return Button(caption, run, icon=icon, height=28)


def _appraisers(state: State, warband: str) -> list[Warrior]:
    return [hero for hero in heroes_of(state, warband) if not bar_to_appraisal(state, hero)]


def _appraise(play: Play, warband: str) -> None:
    options = [Option(hero.id, hero.name) for hero in _appraisers(play, warband)]
    appraise(play, play.choose("Who gives up his search for it?", options, by=warband))


class FogPanel(SidePanel):
    def __init__(self, desk: Desk, viewing: Viewing, ordering: Ordering) -> None:
        super().__init__()
        self._desk, self._viewing, self._ordering = desk, viewing, ordering
        self._news_of: object = None
        self.switch, self.players = Rows(ViewerCard), Rows(Tray, gap=4)
        self.fights, self.threats = Rows(FightCard), Rows(FightCard)
        self._headings = {name: Heading(name) for name in ("Own", "Players", "Fights")}
        self._plan = Label("", theme.names(19), theme.CARD_TEXT, wrap=True)
        self._hint = Label("", theme.body(14), theme.CARD_MUTED, wrap=True)
        self._card = Parchment(column(self._plan, self._hint, gap=2, margin=10))
        self._tools = Segments([tool.value for tool in Tool], height=27)
        self._shop = _small("Send heroes", self._send_heroes, "two-coins")
        self._stay = _small("Scrap this, and stay to loot", ordering.stay)
        self._starts = _small("List the starts", ordering.list_starts)
        self._yield = _small("Let them have it", lambda: self.answer(""))
        self._appraise = _small("Appraise a shard", lambda: desk.act(_appraise, viewing.warband))
        self._trade = _small("Go to trade", lambda: desk.go("aftermath", viewing.warband))
        self._pacts = Label("", theme.body(14), theme.MUTED, wrap=True)
        self._news = journal.Lately()
        self.by_rating, self.by_points = (
            StandingsTable("Won", "Rating"),
            StandingsTable("Held", "CP"),
        )
        own, players, fights = self._headings.values()
        self._stances = _small("Standing orders", self._stance)
        errands = self._shop, self._stances, self._starts, self._appraise, self._trade
        self._errands = holding(row(*errands, gap=4))
        for button in errands:
            # They never show together, and all five would stretch the panel past its edge.
            button.hide()
        # The card grows with the order, so it comes after the buttons, which then stay put.
        add(self.body, self.switch, own, self._tools, self._errands, self._card, self._stay)
        add(self.body, self.threats, self._yield)
        add(self.body, fights, self.fights, players, self.players, self.extra)
        add(self.body, self.by_rating, self.by_points, self._pacts, self._news)
        self._public = [
            _small(caption, partial(self._menu, caption))
            for caption in ("Briefings", "Alliances", "Organiser")
        ]
        self._ledger_button = _small("Ledger", self._ledger)
        self._log = _small("Log", self._show_log)
        add(self.footer, *self._public, self._ledger_button, self._log)
        self._tools.chosen.connect(lambda index: ordering.take_up(list(Tool)[index]))
        self.switch.chosen.connect(lambda _: viewing.choose())
        self.threats.chosen.connect(self.answer)
        for table in (self.by_rating, self.by_points):
            table.chosen.connect(self._standing_chosen)

    def refresh(self) -> None:
        state, sight = self._desk.state, self._viewing.sight
        begun, own = sight.phase is not Phase.SET_UP, sight.own
        self.switch.show_faces([faces.viewer_face(state, sight)] if begun else [])
        self.fights.show_faces(faces.fight_faces(state, sight))
        self.threats.show_faces(faces.threat_faces(state, sight))
        players = [] if sight.viewer else faces.player_faces(state, sight)
        self.players.show_faces(players)
        given = f"{sum(bool(face.done) for face in players)} of {len(players)} given"
        title = _PLAYERS.get(sight.phase, "Players")
        self._headings["Players"].set_text(title, given if sight.phase is Phase.ORDERS else "")
        self._headings["Players"].setVisible(bool(players))
        self._headings["Fights"].setVisible(bool(self.fights.rows))
        standings = faces.standing_faces(state, sight) if begun and not own else []
        self.by_points.show_standings(standings if faces.knows_all_points(sight) else [])
        self.by_rating.show_standings([] if faces.knows_all_points(sight) else standings)
        pacts = (p for p in sight.pacts if not own or own.warband in p.allies)
        self._pacts.setText("\n".join(f"Allies: {names_of(state, p.allies)}" for p in pacts))
        self._pacts.setVisible(bool(self._pacts.text()))
        self._show_own_turn(sight)
        self._show_news(sight)
        for button in self._public:
            button.setVisible(begun and sight.viewer is None)
        self._public[-1].setVisible(begun and not own)
        self._ledger_button.setVisible(own is not None)
        self._log.setVisible(sight.viewer is not None)

    def _show_own_turn(self, sight: Sight) -> None:
        state, own, ordering = self._desk.state, sight.own, self._ordering
        title, plan, hint = self._words(sight, own) if own else ("", "", "")
        price = price_of(ordering.order) if ordering.is_moving else 0
        self._headings["Own"].set_text(title, f"{price} CP" if price else "")
        self._headings["Own"].setVisible(bool(plan))
        self._card.setVisible(bool(plan))
        self._plan.setText(plan)
        self._hint.setText(hint)
        self._tools.setVisible(ordering.is_moving)
        self._tools.set_current(list(Tool).index(ordering.tool))
        exploring = own is not None and may_send_explorers(state, own.warband)
        self._shop.setVisible(ordering.is_moving or exploring)
        self._stances.setVisible(ordering.is_moving)
        self._stay.setVisible(ordering.is_moving and ordering.order != Order(id=ordering.order.id))
        self._starts.setVisible(ordering.is_arriving)
        self._yield.setVisible(bool(own and own.choice and own.choice.options))
        trading = own and sight.phase is Phase.TRADING and unfinished(state, own.warband)
        self._errands.setVisible(own is not None)
        self._trade.setVisible(bool(trading))
        self._appraise.setVisible(bool(own and _appraisers(state, own.warband)))

    def _words(self, sight: Sight, own: Secrets) -> tuple[str, str, str]:
        """The heading, the large line and the hint of the player's card."""
        state, ordering = self._desk.state, self._ordering
        if own.choice:
            foes = names_of(state, own.choice.attackers)
            news = f"{foes} attack you" if foes else "Your ground is threatened"
            return "Under attack", news, _CHOICES[own.choice.matter]
        if ordering.is_arriving:
            ranking = own.arrival and own.arrival.settlement and sight.turn == 1
            hint = "Click a way in to put it first." if ranking else "Click a lit place."
            plan = arrival_in_words(state, own.arrival) if own.arrival else "Where do you start?"
            return "Your start", plan, hint
        if ordering.is_moving:
            plan = order_in_words(state, own.order) if own.order else "No orders yet"
            return "Your orders", plan, _HINTS[ordering.tool]
        if may_send_explorers(state, own.warband):
            hint = "A hero who goes to a settlement rolls no exploration die, and costs 1 CP."
            return "Before you explore", "Does anyone go shopping?", hint
        if sight.phase is Phase.TRADING and own.warband in at_market(state):
            hint = "Each may search for one rare item, and the warband may recruit."
            if _appraisers(state, own.warband):
                hint += " To have a shard appraised instead, do it here first."
            return "Your shoppers", f"They are in {place_name(state, own.way_to_market[-1])}", hint
        return "", "", ""

    def _show_news(self, sight: Sight) -> None:
        """The log is read again only when the map may have changed, since it is long."""
        occasion = sight.viewer, sight.turn, sight.phase, sight.fights, sight.markers
        if occasion != self._news_of:
            self._news_of = occasion
            self._news.show_news(self._viewing.log() if sight.viewer else [])

    def answer(self, place: str) -> None:
        self._desk.act(answer_attack, self._viewing.warband, place)

    def _send_heroes(self) -> None:
        if own := self._viewing.sight.own:
            order = self._ordering.order if self._ordering.is_moving else None
            self._desk.show_sheet(sheets.TripSheet(self._desk, own, order))

    def _stance(self) -> None:
        if own := self._viewing.sight.own:
            self._desk.show_sheet(sheets.StanceSheet(self._desk, own))

    def _ledger(self) -> None:
        self._standing_chosen(self._viewing.warband)

    def _standing_chosen(self, warband: str) -> None:
        if secrets := self._viewing.sight.secrets.get(warband):
            self._desk.show_sheet(journal.ledger_sheet(name_of(self._desk.state, warband), secrets))
        else:
            self._desk.go("roster", warband)

    def _show_log(self) -> None:
        title = "What you know" if self._viewing.warband else "The games master's log"
        self._desk.show_sheet(journal.log_sheet(title, self._viewing.log()))

    def _menu(self, caption: str) -> None:
        from app.ui.fog_of_war import organiser

        if caption == "Organiser":
            organiser.business(self._desk, self._viewing)
        elif caption == "Alliances":
            organiser.alliances(self._desk)
        else:
            organiser.brief_everyone(self._desk)
