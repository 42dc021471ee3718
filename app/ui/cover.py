"""What the table sees while the laptop changes hands, and a seat's password."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from app.engine.service.offers import Address
from app.engine.service.seats import Seat
from app.engine.service.trust import CoverPage
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Label
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Parchment, Picture, Shield
from app.ui.kit.sheets import Sheet


@opens(CoverPage)
class Cover(Sheet):
    """It opens to a click, its player's initial or its password, and never to Enter alone."""

    def __init__(self, desk: Desk, _: Address[CoverPage], page: CoverPage) -> None:
        handover = page.handover
        super().__init__("Pass the laptop to", width=500, cancel="Not now")
        self._desk, self._handover = desk, handover
        self.title.setAlignment(CENTRE)
        badge = page.badge
        arms = Shield(badge.colour, badge.emblem, 150) if badge else None
        ink = theme.WARNING if page.marked else theme.MUTED
        add(
            self.body,
            4,
            row(None, arms or Picture(theme.GOLD, "all-seeing-eye", 130), None),
            Label(page.title, theme.names(40), wrap=True, align=CENTRE),
            Label(page.note, theme.body(17), ink, wrap=True, align=CENTRE),
            8,
        )
        self.password = text_box(hint="Password: three short words")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        initial = badge.name.upper().removeprefix("THE ")[:1] if badge else ""
        self._key = initial if initial.isalnum() and not (page.locked or page.marked) else ""
        if page.locked:
            self.body.addWidget(self.password)
            self.first_focus = self.password
            self.password.returnPressed.connect(self._open)
            self.add_button("Forgotten?", self._replace_password, Emphasis.QUIET)
        caption = handover.caption or "Show my secrets"
        self.uncover = self.add_button(caption, self._open, Emphasis.DANGER)
        self.uncover.key = self._key
        if not page.marked:
            self.uncover.emphasis = Emphasis.GREEN
        self.buttons.addStretch(1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if self._key and plain and event.text().upper() == self._key and not event.isAutoRepeat():
            self._open()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        if refusal := self._desk.sit(self._handover.seat, self.password.text()):
            self.complain(refusal.reason)
            self.password.clear()
            return
        self.dismiss()
        self._desk.take(self._handover.then)

    def _replace_password(self) -> None:
        note = "The old one stops working, and the chronicle will say that it was replaced."
        sheet = Sheet("Replace the password?", note)

        def replace() -> None:
            sheet.dismiss()
            show_password(self._desk, self._handover.seat, replace=True)

        sheet.add_button("Replace it", replace, Emphasis.DANGER)
        self._desk.show_sheet(sheet)


def show_password(desk: Desk, seat: Seat, *, replace: bool = False) -> None:
    words = desk.saving(lambda: desk.service.show_password(seat, replace=replace))
    if not isinstance(words, str):
        desk.toast.refuse(words)
        return
    note = "It joins your phone, and opens your briefings and a locked seat. Keep it to yourself."
    note += " A briefing needs it exactly as shown: small letters, and one space between words."
    sheet = Sheet("Your password", note, cancel="Hide it")
    shown = Label(words, theme.bold(38), theme.CARD_TEXT, align=CENTRE)
    sheet.body.addWidget(Parchment(column(shown, margin=22)))
    desk.show_sheet(sheet)


def show_own_password(desk: Desk) -> None:
    show_password(desk, desk.seat)
