"""The side panel: fights, trays of pins, the private mission, and the standings."""

from functools import partial

from app.engine.campaigns.fights.records import fights_due, open_fights
from app.engine.campaigns.turf_war.orders import still_to_order
from app.engine.campaigns.turf_war.records import Mission, Order, Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import bands_playing, phase_of
from app.engine.campaigns.turf_war.supply import objection_to_placing
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn, is_last_turn
from app.engine.play import Calendar
from app.ui import theme
from app.ui.campaign.fight_cards import FightCard
from app.ui.campaign.rows import Rows
from app.ui.campaign.side_panel import SidePanel
from app.ui.campaign.standings import StandingsTable
from app.ui.campaign.trays import Tray, TrayFace
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, column, holding, row, scrolling
from app.ui.map.canvas import MapCanvas
from app.ui.turf_war import faces
from app.ui.turf_war.mission_card import MissionCard
from app.ui.turf_war.ordering import Ordering, Purpose

_MOST_IN_SIGHT = 8
_HOW = dict.fromkeys(
    Purpose, "Click a lit street, drag the pin there, or type its number and press Enter."
) | {
    Purpose.LIFT: "Click the street to give up. Its pin can be placed again next turn.",
    Purpose.MOVE: "Drop it in a lit street, or outside the city to lift it and place none.",
}
_TRAYS = {
    Phase.SET_UP: "Warbands",
    Phase.ORDERS: "Orders",
    Phase.FIGHTS: "Orders",
    Phase.TRADING: "Income and trade",
}


class WarPanel(SidePanel):
    def __init__(self, desk: Desk, canvas: MapCanvas, ordering: Ordering) -> None:
        super().__init__()
        self._desk, self._canvas, self._ordering = desk, canvas, ordering
        self._headings = Heading("Special streets"), Heading("Fights"), Heading("Orders")
        self.rewards, self.fights = Rows(FightCard), Rows(FightCard)
        self.trays = Rows(self._tray, gap=3)
        self._advice = Label("", theme.body(14), theme.MUTED, wrap=True)
        self._again = Button("Start again", ordering.start_again, height=28)
        lift = Button("Lift a pin", ordering.choose_lift, height=28)
        self._tools = holding(row(lift, self._again, gap=6))
        self._mission = MissionCard(desk)
        self.standings = StandingsTable("Streets", "VP")
        rewards, fights, trays = self._headings
        add(self.body, rewards, self.rewards, fights, self.fights, trays, self.trays, self._tools)
        self._skip = Button("", self._go_on_without_waiting, height=28)
        add(self.body, self._advice, 2, self.extra, self._mission)
        self._league = scrolling(column(self.standings))
        add(self.pinned, self._skip, self._league)
        self._missions, self._chat, self._business = (
            Button(caption, partial(self._open, caption), height=28)
            for caption in ("Missions", "By chat", "Organiser")
        )
        add(self.footer, self._missions, self._chat, self._business)

    def _open(self, menu: str) -> None:
        """Others may look at these sheets, so one player's secrets go out of sight first."""
        from app.ui.turf_war.organiser import MENUS

        self._ordering.put_away()
        MENUS[menu](self._desk)

    def _go_on_without_waiting(self) -> None:
        if phase_of(self._desk.state) is Phase.FIGHTS:
            self._desk.act(begin_trading)
        else:
            self._desk.act(end_turn)

    def _tray(self, face: TrayFace) -> Tray:
        tray = Tray(face)
        self._canvas.attach_tray(tray, lambda: self._ordering.from_tray(tray.face.id))
        return tray

    def refresh(self) -> None:
        state, ordering = self._desk.state, self._ordering
        phase, viewer = phase_of(state), ordering.viewer
        rewards, fights, trays = self._headings
        self.rewards.show_faces(faces.reward_faces(state))
        rewards.setVisible(bool(self.rewards.rows))
        self.fights.show_faces([] if viewer else faces.fight_faces(state))
        fights.setVisible(bool(self.fights.rows))
        waiting = len(open_fights(state))
        fights.set_text("Fights", f"{waiting} to play" if waiting else "All settled")
        shown = faces.tray_faces(state, viewer, ordering.active, ordering.doing)
        self.trays.show_faces(shown if phase in _TRAYS else [])
        trays.setVisible(phase in _TRAYS)
        count = len(bands_playing(state))
        given = f"{count - len(still_to_order(state))} of {count} given"
        title = "Your secret orders" if viewer else _TRAYS.get(phase, "")
        trays.set_text(title, given if phase is Phase.ORDERS else "")
        self._tools.setVisible(ordering.is_ordering)
        self._again.setEnabled(state.find(Order, ordering.active) is not None)
        self._advice.setText(self._advise(phase))
        self._advice.setVisible(bool(self._advice.text()))
        self._mission.show_for(viewer)
        trading = phase is Phase.TRADING and not is_last_turn(state)
        ready = trading or (phase is Phase.FIGHTS and not fights_due(state))
        self._skip.setVisible(ready and bool(faces.next_at_work(state)))
        self._skip.set_caption("Begin trading now" if phase is Phase.FIGHTS else "End the turn now")
        self.standings.show_standings(faces.standing_faces(state))
        crowded = len(shown) > faces.ROOMY
        self._league.setVisible(not (crowded and ordering.is_ordering))
        self._league.setFixedHeight(self.standings.height_for(_MOST_IN_SIGHT))
        playing = phase not in (Phase.SET_UP, Phase.OVER)
        self._missions.setVisible(playing and bool(state.all(Mission)))
        self._chat.setVisible(playing)
        self._business.setVisible(phase is not Phase.SET_UP)

    def _advise(self, phase: Phase) -> str:
        state = self._desk.state
        missions = bool(state.all(Mission))
        if phase is Phase.ORDERS:
            return self._while_placing() if self._canvas.placing else self._before_placing()
        if phase is Phase.FIGHTS and not self.fights.rows:
            return "No two pins met, so there is no fight this turn."
        if phase is Phase.FIGHTS and missions:
            return "A mission done on the table is ticked off under Missions."
        if phase is Phase.TRADING and is_last_turn(state):
            return "This is the last turn." + " Tick off any missions that are done." * missions
        if phase is Phase.TRADING and faces.next_at_work(state):
            care = " Some missions need shards, so read yours before you sell." * missions
            return f"Trade stays open until a warband next fights.{care}"
        if phase is Phase.OVER:
            return (
                "The campaign is over. Click a warband for its points. The organiser can play on."
            )
        return ""

    def _before_placing(self) -> str:
        state = self._desk.state
        turn, last = state.one(Calendar).turn, state.one(TurfWarRules).last_turn
        when = f"Turn {turn} of {last}." if turn < last else "This is the last turn."
        if not still_to_order(state):
            return when
        if state.one(TurfWarRules).secret_orders:
            return f"{when} The green button passes the laptop round. Or drag a pin to the map."
        if turn == 1 and state.all(Mission):
            return "Drag a warband's pin to the map. Its secret mission is under Missions."
        return f"{when} Drag a warband's pin to the map."

    def _while_placing(self) -> str:
        placing, ordering = self._canvas.placing, self._ordering
        if placing and placing.legal and not ordering.doing:
            return "That is your order. To change it, choose another lit street."
        if placing and placing.legal:
            return _HOW[Purpose(placing.purpose)]
        objection = ordering.is_ordering and objection_to_placing(
            self._desk.state, ordering.active, lift=ordering.order.lift
        )
        return objection.reason if objection else "There is no street to choose."
