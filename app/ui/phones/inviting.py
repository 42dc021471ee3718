"""The sheet that shows the code, and who has joined."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.engine.service.devices import joining
from app.engine.service.devices.joining import Joined, OpenSeat
from app.phones.host import Invitation
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import clear, column, row, scrolling
from app.ui.kit.panels import Panel, Picture, Shield
from app.ui.kit.sheets import Sheet
from app.ui.phones.code import Code
from app.ui.phones.hosting import Hosting, as_organiser, hosting_at, organiser_at, start_hosting
from app.ui.phones.resuming import remember_hosting

_CODE_SIDE = 288
_NETWORK_CHECK_MS = 3000
_HELP = {
    "The same network": "Each phone must be on the laptop's Wi-Fi, with any VPN turned off. The "
    "network needs no internet. If a phone warns of that, tell it to stay connected.",
    "The firewall": "If the laptop asked whether Wyrdtable or Python may accept connections, allow "
    "it. On Windows, also mark this network as private. On Linux, open TCP port {port}.",
    "A guest network": "The Wi-Fi of a shop or a pub often keeps devices apart. Turn on one "
    "phone's hotspot, and join the laptop and the other phones to it. The code follows by itself.",
    "Several network cards": "If the laptop has a cable or a VPN as well, there is a list under "
    "the code. Choose the Wi-Fi's address from it.",
}


def _seat_line(seat: OpenSeat, detail: str, *buttons: QWidget, edge: str = theme.RULE) -> Panel:
    badge = seat.badge
    sign = Shield(badge.colour, badge.emblem, 36) if badge else Picture(theme.GOLD, seat.icon, 36)
    words = column(
        Line(seat.name, theme.bold(17)), Line(detail, theme.body(14), theme.MUTED), gap=0
    )
    return Panel(row(sign, (words, 1), *buttons, gap=10, margin=(10, 6, 10, 6)), edge=edge)


class InviteSheet(Sheet):
    def __init__(self, desk: Desk, hosting: Hosting) -> None:
        note = "Players on the same Wi-Fi scan the code with a camera. There is nothing to install."
        super().__init__("Invite phones", note, width=860, cancel="")
        self._desk, self._hosting = desk, hosting
        self._offered: list[Invitation] = []
        self._joined: tuple[Joined, ...] | None = None
        self._invitation, self._phones = column(gap=4), column(gap=6)
        listed = scrolling(column(self._phones, None, margin=(0, 0, 6, 0)))
        listed.setMinimumHeight(_CODE_SIDE + 30)
        right = column(Heading("Who has joined"), (listed, 1))
        self.body.addLayout(row(column(self._invitation, None), (right, 1), gap=22))
        self.buttons.insertWidget(0, Button("Nobody can connect?", self._help, height=34))
        self.buttons.insertWidget(1, Button("Private links…", self._links, height=34))
        self.add_button("Stop hosting", self._stop, Emphasis.DANGER)
        self.add_button("Play on", self.dismiss, Emphasis.GREEN)
        self.follow(desk.changed, self._list_phones)
        timer = QTimer(self, interval=_NETWORK_CHECK_MS)
        self.follow(timer.timeout, self._check_network)
        timer.start()
        self._check_network()
        self._list_phones()

    def _check_network(self) -> None:
        if (offered := self._hosting.host.invitations()) != self._offered:
            self._offered = offered
            self._show_code(self._hosting.invitation().origin)

    def _show_code(self, origin: str) -> None:
        self._hosting.choose(origin)
        invitation = self._hosting.invitation()
        clear(self._invitation)
        self.code = Code(invitation, _CODE_SIDE)
        advice = Label("Or type this into a browser", theme.body(14), theme.MUTED, align=CENTRE)
        address = Line(invitation.short, theme.bold(24), align=CENTRE)
        address.setFixedWidth(_CODE_SIDE)
        for each in (self.code, advice, address):
            self._invitation.addWidget(each)
        if len(self._offered) > 1:
            cards = drop_down(((o.origin, f"{o.card}: {o.short}") for o in self._offered), origin)
            cards.setFixedWidth(_CODE_SIDE)
            cards.setAccessibleName("Network card")
            cards.activated.connect(lambda: self._show_code(cards.currentData()))
            self._invitation.addWidget(cards)
        self.complain("No phone can reach this address. Join a network." * invitation.is_local)

    def _list_phones(self) -> None:
        joined = joining.joined(self._desk.look().state)
        if joined == self._joined:
            return
        self._joined = joined
        clear(self._phones)
        for each in joined:
            self._phones.addWidget(self._phone_line(each))
        if not joined:
            words = "Nobody yet. A player picks a warband, then gives its password or asks to be "
            words += "let in here."
            self._phones.addWidget(Label(words, theme.body(16), theme.MUTED, wrap=True))

    def _phone_line(self, joined: Joined) -> Panel:
        device, seat = joined
        remove = partial(as_organiser, self._desk, joining.remove, device.id)
        let_in = partial(as_organiser, self._desk, joining.let_in, device.id)
        buttons = [Button("Refuse" if device.waiting else "Remove", remove)]
        if device.waiting:
            # Not last, where a second click would meet the next phone's Remove.
            buttons.insert(0, Button("Let in", let_in, Emphasis.GREEN))
        for button in buttons:
            button.setAccessibleName(f"{button.caption} phone {device.code}")
        edge = theme.WARNING if device.waiting else theme.RULE
        return _seat_line(seat, joined.detail, *buttons, edge=edge)

    def _help(self) -> None:
        sheet = Sheet("If nobody can connect", width=620, cancel="Close")
        for heading, advice in _HELP.items():
            words = Label(advice.format(port=self._hosting.host.port), theme.body(16), wrap=True)
            sheet.body.addLayout(column(Heading(heading), words, gap=2))
        self._desk.show_sheet(sheet)

    def _links(self) -> None:
        if not organiser_at(self._desk):
            return
        note = "A link joins a phone with no password, so send it to its owner alone."
        sheet = Sheet("Private links", note, width=560, cancel="Close")
        for seat, link in self._hosting.host.links(self._hosting.invitation()).items():
            place = joining.described(self._desk.look().state, seat)
            copy = Button("Copy", partial(self._copy, place.name, link))
            copy.setAccessibleName(f"Copy the link of {place.name}")
            sheet.body.addWidget(_seat_line(place, place.detail, copy))
        self._desk.show_sheet(sheet)

    def _copy(self, name: str, link: str) -> None:
        QApplication.clipboard().setText(link)
        self._desk.say(f"Copied: the private link for {name}.")

    def _stop(self) -> None:
        if organiser_at(self._desk):
            self.dismiss()
            self._hosting.stop()
            remember_hosting(self._desk, hosting=False)
            self._desk.say("Phones can no longer reach this laptop.")


def invite_phones(desk: Desk) -> None:
    if (hosting_at(desk) or organiser_at(desk)) and (hosting := start_hosting(desk)):
        remember_hosting(desk, hosting=True)
        desk.show_sheet(InviteSheet(desk, hosting))
