"""One player's hand on the map: where to start, where to move, and which route to work on."""

from collections.abc import Callable
from enum import Enum

from app.engine.campaigns.fog_of_war import arrivals
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import is_npc, on_land, place_name
from app.engine.campaigns.fog_of_war.orders import give_order, objection_to
from app.engine.campaigns.fog_of_war.records import Arrival, Order, Phase, Status, Work
from app.engine.service.campaign.overlay import PinStyle
from app.engine.wording import listed
from app.ui.campaign.banners import banner_of
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.desk import Desk
from app.ui.fog_of_war.viewing import Viewing
from app.ui.map.canvas import MapCanvas
from app.ui.map.placing import Placing


class Tool(Enum):
    MOVE = "Move"
    OPEN = "Open route"
    CLOSE = "Close route"


class Ordering:
    def __init__(
        self, desk: Desk, canvas: MapCanvas, viewing: Viewing, changed: Callable[[], object]
    ) -> None:
        self._desk, self._viewing, self._changed = desk, viewing, changed
        self.tool = Tool.MOVE
        canvas.pick_up = lambda _place, _pin: self.placing()
        canvas.dropped.connect(self._dropped)
        # The engine's own refusal carries the organiser's override.
        canvas.refused.connect(self._dropped)
        canvas.clicked.connect(self._clicked)

    def _in_orders(self, status: Status | None) -> bool:
        sight = self._viewing.sight
        if sight.own is None or is_npc(self._desk.state, sight.own.warband):
            return False
        return sight.phase is Phase.ORDERS and sight.statuses.get(sight.own.warband) is status

    @property
    def is_moving(self) -> bool:
        return self._in_orders(Status.ACTIVE)

    @property
    def is_arriving(self) -> bool:
        return self._in_orders(None)

    @property
    def order(self) -> Order:
        own = self._viewing.sight.own
        return own.order if own and own.order else Order(id=self._viewing.warband)

    def take_up(self, tool: Tool) -> None:
        self.tool = tool
        self._changed()

    def _amended(self, place: str) -> Order:
        if self.tool is Tool.MOVE:
            return self.order.but(move=place, work=None)
        return self.order.but(work=Work(to=place, open=self.tool is Tool.OPEN))

    def placing(self) -> Placing | None:
        if not self.is_moving:
            return None
        state, sight, warband = self._desk.state, self._viewing.sight, self._viewing.warband
        origin = sight.primary_of(warband)
        if self.tool is not Tool.MOVE:
            origin = self.order.move or origin

        def why_not(place: str) -> str:
            return objection_to(state, self._amended(place))

        places = on_land(state) if self.tool is Tool.OPEN else sight.visible
        return Placing(
            badge=banner_of(state, warband),
            legal=frozenset(place for place in places if place != origin and not why_not(place)),
            why_not=why_not,
            style=PinStyle.PRIMARY,
            origin=origin,
            tethered=True,
        )

    def _dropped(self, _: Placing, place: str) -> None:
        order = self._amended(place)
        self._desk.act(
            give_order,
            order,
            then=lambda _: self.take_up(Tool.MOVE),
            refused=lambda _: self._changed(),
        )

    def stay(self) -> None:
        self.tool = Tool.MOVE
        self._desk.act(give_order, Order(id=self._viewing.warband))

    def starts(self) -> dict[str, Arrival]:
        """What a click on each lit place chooses. A way in that is clicked comes first."""
        state, own = self._desk.state, self._viewing.sight.own
        if own is None or not self.is_arriving:
            return {}
        blank, chosen = Arrival(id=own.warband), own.arrival
        starts = {p: blank.but(mooring=p) for p in arrivals.moorings_for(state, own.warband)}
        starts |= {p: blank.but(choices=(p,)) for p in arrivals.inner_starts(state, own.warband)}
        starts |= {
            p: blank.but(settlement=p) for p in arrivals.open_settlements(state, own.warband)
        }
        if chosen and chosen.settlement and self._viewing.sight.turn == 1:
            entries = arrivals.entry_points(state, chosen.settlement)
            starts |= {p: chosen.but(choices=(p, *chosen.choices)) for p in entries}
        return starts

    def lit(self) -> frozenset[str]:
        own = self._viewing.sight.own
        threats = own.choice.options if own and own.choice else ()
        return frozenset(self.starts()).union(threat.place for threat in threats)

    def _clicked(self, place: str) -> None:
        state, warband = self._desk.state, self._viewing.warband
        if self.is_arriving:
            by_road = place in arrivals.settlements(state)
            tried = Arrival(id=warband, settlement=place) if by_road else None
            self._arrive(self.starts().get(place, tried or Arrival(id=warband, choices=(place,))))
        elif place in self.lit():
            self._desk.act(answer_attack, warband, place)

    def _arrive(self, arrival: Arrival) -> None:
        self._desk.act(arrivals.choose_arrival, arrival)

    def list_starts(self) -> None:
        starts = self.starts().items()
        errands = [self._start(place, a) for place, a in starts if a.settlement in ("", place)]
        self._desk.show_sheet(ErrandSheet("Where do you start?", errands))

    def _start(self, place: str, arrival: Arrival) -> Errand:
        state = self._desk.state
        name, icon, detail = place_name(state, place), "tower-flag", "Inside the walls, and yours"
        if arrival.mooring:
            name, icon, detail = f"A ship at {name}", "anchor", "On board, and the ship is yours"
        elif arrival.settlement:
            ways = [place_name(state, entry) for entry in arrivals.entry_points(state, place)]
            icon, detail = "boot-prints", f"By {listed(ways, 'or')}"
        return Errand(name, detail, icon, lambda: self._arrive(arrival))
