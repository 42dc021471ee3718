"""Whose orders are being given, and what a pin dropped on the map then means."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import enter_city, may_enter
from app.engine.campaigns.turf_war.camps import free_edge_streets, name_camp
from app.engine.campaigns.turf_war.orders import (
    give_order,
    is_secret,
    needs_camp,
    still_to_order,
    withdraw_order,
)
from app.engine.campaigns.turf_war.records import Order, Phase
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_contested,
    is_playing,
    phase_of,
)
from app.engine.campaigns.turf_war.supply import legal_streets, objection_to
from app.engine.play import Calendar
from app.engine.service.campaign.overlay import Pin, PinStyle
from app.engine.warbands.records import Warband
from app.ui.campaign.banners import banner_of
from app.ui.campaign.cover import Cover, cover_tracks
from app.ui.desk import Desk
from app.ui.map.canvas import MapCanvas
from app.ui.map.placing import Placing

_SEALED = "These orders are sealed. Click the tray to change them behind the cover."


class Purpose(StrEnum):
    """Each value is what the tray says meanwhile."""

    PLACE = "Placing a pin…"
    LIFT = "Choosing a pin to lift…"
    MOVE = "Lifting this pin…"
    CAMP = "Choosing a new camp…"
    ENTER = "Choosing a first camp…"


class Ordering:
    def __init__(self, desk: Desk, canvas: MapCanvas, changed: Callable[[], object]) -> None:
        self._desk, self._canvas, self._changed = desk, canvas, changed
        self.active = ""
        """The warband at the laptop."""
        self._private = False
        self._turn = 0
        canvas.pick_up = self._pick_up
        canvas.dropped.connect(self._put)
        canvas.refused.connect(self._insist)
        canvas.taken_off.connect(self._take_off)
        canvas.disarmed.connect(changed)

    @property
    def viewer(self) -> str | None:
        """Whose secrets are on show."""
        return self.active if self._private else None

    @property
    def doing(self) -> str:
        """What is in hand, until there is an order to show instead."""
        placing = self._canvas.placing
        ordered = self._desk.state.find(Order, self.active) is not None
        return (
            placing.purpose
            if placing and not (ordered and placing.purpose == Purpose.PLACE)
            else ""
        )

    @property
    def order(self) -> Order:
        return self._order_of(self.active)

    def _order_of(self, warband: str) -> Order:
        return self._desk.state.find(Order, warband) or Order(id=warband)

    def _on_map(self, warband: str) -> bool:
        return is_playing(self._desk.state, warband)

    @property
    def is_ordering(self) -> bool:
        """Whether the active warband is giving orders, and not choosing a camp."""
        return self._on_map(self.active) and not needs_camp(self._desk.state, self.active)

    def keep_up(self) -> None:
        """After any change: let go of what no longer applies, and find the legal streets anew."""
        state, placing = self._desk.state, self._canvas.placing
        now = state.one(Calendar).turn if phase_of(state) is Phase.ORDERS else 0
        exposed = is_secret(state, self.active) and not self._private and self.is_ordering
        if now != self._turn or exposed or state.find(Warband, self.active) is None:
            self._turn = now
            self._stand_down()
        elif placing and placing.purpose == Purpose.LIFT and self.is_ordering:
            self._canvas.set_placing(self._lifting())
        elif placing or (self.active and state.find(Order, self.active) is None and self._private):
            self._canvas.set_placing(self._first_placing(self.active))

    def _stand_down(self) -> None:
        if self._private:
            cover_tracks(self._canvas)
        self.active, self._private = "", False
        if self._canvas.placing:
            self._canvas.set_placing(None)

    def put_away(self) -> None:
        if self._private:
            # A refusal may still name a street that this player tried.
            self._desk.toast.put_away()
        self._stand_down()
        self._changed()

    def call(self, warband: str) -> None:
        """Hand the laptop to a warband. Camps are public, so only orders go behind the cover."""
        state = self._desk.state
        self._desk.toast.put_away()
        if warband == self.viewer:
            self._begin(warband, private=True)
        elif is_secret(state, warband) and self._on_map(warband) and not needs_camp(state, warband):
            self.put_away()
            uncover = partial(self._begin, warband, private=True)
            self._desk.show_sheet(Cover(state.get(Warband, warband), uncover))
        else:
            self._begin(warband, private=False)

    def _begin(self, warband: str, *, private: bool) -> None:
        self.active, self._private = warband, private
        self._canvas.set_placing(self._first_placing(warband))
        self._canvas.setFocus()
        self._changed()

    def next_up(self) -> str:
        """New camps come first, since everyone may know them before ordering."""
        state = self._desk.state
        homeless = [band.id for band in bands_playing(state) if needs_camp(state, band.id)]
        return next(iter([*homeless, *still_to_order(state)]), "")

    def call_next(self) -> None:
        if warband := self.next_up():
            self.call(warband)
        else:
            self.put_away()

    def from_tray(self, warband: str) -> Placing | None:
        """A sealed order is changed only behind the cover: its legal streets could betray it."""
        state = self._desk.state
        if phase_of(state) is not Phase.ORDERS:
            return None
        if is_secret(state, warband) and warband != self.viewer and state.find(Order, warband):
            if self._desk.toast.words != _SEALED:
                self._desk.say(_SEALED)
            return None
        self._desk.toast.put_away()
        return self._first_placing(warband)

    def _first_placing(self, warband: str) -> Placing | None:
        state = self._desk.state
        if needs_camp(state, warband):
            held = frozenset(held_by(state, warband))
            return self._choosing(warband, held, "Camp in a street that you hold.", Purpose.CAMP)
        if self._on_map(warband):
            return self._placing(warband, self._order_of(warband).lift)
        if may_enter(state, warband):
            free = frozenset(free_edge_streets(state))
            return self._choosing(
                warband, free, "Camp in a free street by the wall.", Purpose.ENTER
            )
        return None

    def _choosing(
        self, warband: str, legal: frozenset[str], rule: str, purpose: Purpose
    ) -> Placing:
        deed = "lift a pin from" if purpose is Purpose.LIFT else "camp in"
        badge = banner_of(self._desk.state, warband)
        return Placing(badge, legal, lambda _: rule, purpose=purpose, deed=deed)

    def _placing(
        self, warband: str, lift: str, origin: str = "", purpose: Purpose = Purpose.PLACE
    ) -> Placing:
        state = self._desk.state

        def why_not(street: str) -> str:
            objection = objection_to(state, warband, street, lift=lift)
            return objection.reason if objection else ""

        legal, badge = legal_streets(state, warband, lift=lift), banner_of(state, warband)
        return Placing(
            badge, legal, why_not, origin=origin, removable=bool(origin), purpose=purpose
        )

    def _lifting(self) -> Placing:
        state = self._desk.state
        own = frozenset(s for s in held_by(state, self.active) if not is_contested(state, s))
        rule = "Lift one of your own pins, from a street with no fight."
        return self._choosing(self.active, own, rule, Purpose.LIFT)

    def choose_lift(self) -> None:
        self._canvas.set_placing(self._lifting())
        self._canvas.setFocus()
        self._changed()

    def _pick_up(self, street: str, pin: Pin) -> Placing | None:
        if pin.style is PinStyle.ORDERED:
            return self._placing(self.active, self.order.lift, street)
        return self._placing(self.active, street, street, Purpose.MOVE)

    def _put(self, placing: Placing, street: str) -> None:
        warband = placing.badge.id
        order = self._order_of(warband)
        if placing.purpose == Purpose.CAMP:
            self._desk.act(name_camp, warband, street, then=lambda _: self.put_away())
        elif placing.purpose == Purpose.ENTER:
            self._desk.act(enter_city, warband, street, then=lambda _: self.put_away())
        elif placing.purpose == Purpose.LIFT:
            self._lift(street)
        else:
            lift = placing.origin if placing.purpose == Purpose.MOVE else order.lift
            self._give(order.but(place=street, lift=lift, raze=""), self._finished)
        self._changed()

    def _insist(self, placing: Placing, street: str) -> None:
        """The engine refuses it too, and its note, with the override, replaces the card."""
        if placing.purpose != Purpose.LIFT:
            self._put(placing, street)
        if self._desk.toast.words:
            self._canvas.point_at("")

    def _take_off(self, placing: Placing) -> None:
        if placing.purpose == Purpose.MOVE:
            self._lift(placing.origin)
        else:
            self._give(self.order.but(place=""), self._go_on)

    def _lift(self, street: str) -> None:
        """A placement that leaned on the lifted pin is taken back with it."""
        order = self.order
        stands = order.place in legal_streets(self._desk.state, order.id, lift=street)
        self._give(order.but(lift=street, place=order.place if stands else ""), self._go_on)

    def _give(self, order: Order, then: Callable[[str], object]) -> None:
        action = partial(give_order, place=order.place, lift=order.lift, raze=order.raze)
        self._desk.act(action, order.id, then=lambda _: then(order.id))

    def _go_on(self, warband: str) -> None:
        self._begin(warband, private=self._private)

    def _finished(self, warband: str) -> None:
        if warband == self.viewer:
            self._go_on(warband)
        elif is_secret(self._desk.state, warband):
            cover_tracks(self._canvas)
            self.put_away()
            self._desk.say(f"The orders of {name_of(self._desk.state, warband)} are sealed.")
        else:
            self.call_next()

    def pass_turn(self) -> None:
        self._give(Order(id=self.active), lambda _: self.call_next())

    def start_again(self) -> None:
        warband = self.active
        self._desk.act(withdraw_order, warband, then=lambda _: self._go_on(warband))
