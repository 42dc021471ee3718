"""The web host inside the window, whose thread stays the only one that saves a move."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt

from app.engine.service.devices import joining
from app.engine.service.devices.records import Device
from app.engine.service.offers import Handover
from app.engine.service.outcomes import Refused
from app.engine.service.seats import Organiser, Seat
from app.engine.service.service import Notice, Service
from app.phones.host import EVERY_CARD, Host, Invitation
from app.ui.desk import Desk
from app.ui.phones.picture import city_jpeg

_WORK = QEvent.Type(QEvent.registerEventType())
_INPUT = {QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonRelease}
_AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1


class Hosting(QObject):
    """WYRDTABLE_HOST names the one address to listen on. Otherwise it is all of the laptop's."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._card = ""
        address = os.environ.get("WYRDTABLE_HOST") or EVERY_CARD
        self.host = Host(
            desk.service, city_jpeg, self._wake, address=address, unsaved=desk.write_failed.emit
        )
        self.host.prepare()
        self.setParent(desk)
        if window := desk.toast.window().windowHandle():
            window.installEventFilter(self)
        desk.closing.connect(self.stop)
        desk.changed.connect(self._noticed)
        self._announce(self.invitation())

    def _wake(self) -> None:
        QCoreApplication.postEvent(self, QEvent(_WORK), _AFTER_PAINTING)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A key or a click is answered and painted before the phones' work goes on."""
        if event.type() in _INPUT and not self.host.writer.closed:
            self.host.writer.go_first()
        return False

    def customEvent(self, event: QEvent) -> None:
        self.host.work()

    def invitation(self) -> Invitation:
        offered = self.host.invitations()
        return next((each for each in offered if each.origin == self._card), offered[0])

    def choose(self, origin: str) -> None:
        """Which network card's address to show."""
        self._card = origin
        self._announce(self.invitation())

    def _announce(self, invitation: Invitation | None) -> None:
        self._desk.invitation = invitation
        self._desk.invitation_changed.emit()

    def stop(self) -> None:
        self.host.close()
        self._desk.changed.disconnect(self._noticed)
        self._desk.closing.disconnect(self.stop)
        self.setParent(None)
        self._announce(None)

    def _noticed(self, notice: Notice) -> None:
        desk = self._desk
        if not notice.about(Device) or desk.sheets.top:
            return
        changed = {id_ for _, id_ in notice.changed}
        for device, seat in joining.joined(desk.look().state):
            if device.waiting and device.id in changed:
                let_in = partial(as_organiser, desk, joining.let_in, device.id)
                desk.say(f"Phone {device.code} asks to join: {seat.name}.", ("Let in", let_in))


def hosting_at(desk: Desk) -> Hosting | None:
    return desk.findChild(Hosting)


def start_hosting(desk: Desk) -> Hosting | None:
    """If that fails, the window says why."""
    started = hosting_at(desk) or desk.saving(partial(Hosting, desk))
    if isinstance(started, Refused):
        desk.toast.refuse(started)
        return None
    return started


def organiser_at(desk: Desk) -> Seat | None:
    """With the seats locked, the organiser's cover is shown instead."""
    for seat in (desk.seat, desk.service.resting_seat):
        if isinstance(seat, Organiser):
            return seat
    desk.hand_over(Handover(Organiser(), "Be the organiser"))
    return None


def as_organiser(desk: Desk, deed: Callable[[Service, Seat, str], None], device: str) -> None:
    seat = organiser_at(desk)
    if seat and (refusal := desk.saving(partial(deed, desk.service, seat, device))):
        desk.toast.refuse(refusal)
