"""Either map campaign: the canvas and its panel, with the next step on the green button."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from app.engine.service.campaign.log import missed_news, news_of
from app.engine.service.campaign.overlay import DrawnPin
from app.engine.service.campaign.page import campaign_page, placement_page
from app.engine.service.campaign.parts import MapPart, Placement, Tray
from app.engine.service.offers import Call, Offer
from app.engine.service.service import Notice
from app.engine.service.trust import seats_page
from app.ui.campaign.panel import MapPanel
from app.ui.campaign.trays import TrayRow
from app.ui.desk import Desk
from app.ui.kit.layouts import row
from app.ui.map.canvas import MapCanvas
from app.ui.map.hand import Placing
from app.ui.screen import Screen

if TYPE_CHECKING:
    from app.ui.campaign.set_up import MapSetUp


class MapScreen(Screen):
    part: MapPart

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._moved_here = False
        self._missed: list[str] = []
        self._set_up: MapSetUp | None = None
        self._in_hand: dict[str, Placement] = {}
        self.canvas = MapCanvas()
        self.panel = MapPanel(self._take, self._tray)
        self.setLayout(row((self.canvas, 1), self.panel, gap=0))
        self.setFocusProxy(self.canvas)
        desk.changed.connect(self._keep_news)
        desk.closing.connect(self._keep_picture)
        self.canvas.pick_up = self._pick_up
        self.canvas.clicked.connect(lambda place: self._take(self.part.clicks.get(place)))
        self.canvas.dropped.connect(self._put)
        self.canvas.refused.connect(self._insist)
        self.canvas.taken_off.connect(self._take_off)
        self.canvas.disarmed.connect(self._put_down)
        self.canvas.menu_wanted.connect(self._correct)
        self.bind("V", "View the map as someone else", self._view_as)
        self.bind("H", "Hide the secrets at once", desk.rest)
        self.describe_key("Arrows, or a number", "Go to a place")
        self.describe_key("Enter", "Put the pin there, start there, or open its fight")
        self.describe_key("Esc", "Put the pin down")
        self.describe_key("Right click", "Correct who holds a place, or write on your own map")

    def open(self, subject: str) -> None:
        super().open(subject)
        if subject:
            self.desk.toast.put_away()

    def changed_hands(self) -> None:
        """The cursor or the zoom would show the next player what the last one saw."""
        self.subject = ""
        self.canvas.let_go()
        self.canvas.point_at("")
        self.canvas.fit()

    def showEvent(self, event: QShowEvent) -> None:
        if self._missed:
            self.desk.say("\n".join(self._missed))
            self._missed = []

    def _keep_picture(self) -> None:
        if self.isVisible() and not self.desk.in_private:
            self.canvas.keep_picture()

    def _keep_news(self, notice: Notice) -> None:
        """A battle ends on another screen, and the map tells what it settled on the way back."""
        self._missed = (
            [] if notice.undone or self.isVisible() else self._missed + missed_news(notice)
        )

    def noticed(self, notice: Notice) -> None:
        self._moved_here = self.desk.own_move and bool(notice.events)
        if news := news_of(notice):
            self.desk.say(news)

    def refresh(self) -> None:
        page = self.desk.page(campaign_page(self.subject))
        assert page.map
        if self._moved_here and page.map.finale and not self.part.finale:
            QTimer.singleShot(0, self, partial(self._take, page.map.finale))
        self.shown, self.part, self._moved_here = page, page.map, False
        view, held = self.part.view, self.part.placement
        self.canvas.show_city(view.city, view.picture)
        self.canvas.show_overlay(view.overlay)
        self.canvas.set_placing(self._placing(held) if held else None)
        self.panel.show_part(self.part)
        self._show_set_up()

    def _show_set_up(self) -> None:
        if self.part.set_up and self._set_up is None:
            # The map tools are heavy, and a campaign under way never needs them.
            from app.ui.campaign.set_up import MapSetUp

            self._set_up = MapSetUp(self.desk, self.next_step_changed.emit)
            self.panel.extra.addWidget(self._set_up)
        if self._set_up:
            if not (self.part.set_up or self._set_up.isHidden() or self.desk.sheets.top):
                self.canvas.setFocus()
            self._set_up.show_set_up(self.part.set_up)

    def next_step(self) -> Offer | None:
        offer = self.shown.offers[0] if self.shown and self.shown.offers else None
        return self._set_up.completed(offer) if self._set_up and offer else offer

    def _take(self, offer: Offer | None) -> None:
        if offer:
            self.desk.toast.put_away()
            self.desk.take(offer)
        if self.isVisible():
            self.refresh()

    def _view_as(self) -> None:
        self.desk.rest()
        self.desk.open(seats_page())

    def _correct(self, place: str) -> None:
        if place and (address := self.part.correction or self.part.annotation):
            self.desk.open(address.given(subject=place))

    def _turn_to(self, subject: str) -> None:
        self.subject = subject
        self.refresh()
        self.next_step_changed.emit()

    # Pins in hand

    def _placing(self, held: Placement) -> Placing:
        self._in_hand[held.subject] = held
        return Placing(
            badge=held.badge,
            legal=frozenset(held.offers),
            why_not=lambda place: self.desk.page(placement_page(held.subject, place)).note,
            style=held.style,
            origin=held.origin,
            tethered=held.tethered,
            removable=held.removal is not None,
            refusal=held.refusal,
            purpose=held.subject,
        )

    def _placing_for(self, subject: str) -> Placing | None:
        held = self.desk.page(placement_page(subject)).placement if subject else None
        return self._placing(held) if held else None

    def _tray(self, face: Tray) -> TrayRow:
        tray = TrayRow(face)
        self.canvas.attach_tray(tray, lambda: self._from_tray(tray.face))
        return tray

    def _from_tray(self, tray: Tray) -> Placing | None:
        if not tray.no_drag:
            self.desk.toast.put_away()
        elif self.desk.toast.words != tray.no_drag:
            self.desk.say(tray.no_drag)
        return self._placing_for(tray.drag)

    def _pick_up(self, place: str, _: DrawnPin) -> Placing | None:
        return self._placing_for(self.part.pick_ups.get(place, ""))

    def _send(self, held: Placement, call: Call[Any], then: str) -> None:
        def placed(_: object) -> None:
            if then != self.subject:
                self._turn_to(then)
            if held.sealed:
                self.changed_hands()
                self.desk.say(held.sealed)

        before = self.shown
        self.desk.send(call, then=placed)
        if self.shown is before:
            self.refresh()

    def _put(self, placing: Placing, place: str) -> None:
        held = self._in_hand[placing.purpose]
        if isinstance(call := held.offers[place].to, Call):
            self._send(held, call, held.then)

    def _insist(self, placing: Placing, place: str) -> None:
        """The service refuses it too, and its note, with the override, replaces the card."""
        held = self._in_hand[placing.purpose]
        if held.attempt:
            self._send(held, held.attempt.given(**{held.argument: place}), held.then)
        if self.desk.toast.words:
            self.canvas.point_at("")

    def _take_off(self, placing: Placing) -> None:
        held = self._in_hand[placing.purpose]
        if held.removal and isinstance(held.removal.to, Call):
            self._send(held, held.removal.to, self.subject)

    def _put_down(self) -> None:
        self._turn_to(self.part.placement.put_down if self.part.placement else self.subject)
