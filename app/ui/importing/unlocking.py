"""Asking for the password of a warband's locked file."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from app.engine.errors import Refusal
from app.engine.exchange.rosters.reading import Upload
from app.engine.service.home.parcels import WHY_LOCKED, with_password
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import text_box
from app.ui.kit.sheets import Sheet


class UnlockSheet(Sheet):
    def __init__(self, upload: Upload, then: Callable[[Upload], None]) -> None:
        super().__init__("This file is locked", WHY_LOCKED)
        self._upload, self._then = upload, then
        self.password = self.first_focus = text_box(hint="Password: three short words")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.body.addWidget(self.password)
        self.add_button("Open it", self._open, Emphasis.GREEN)

    def _open(self) -> None:
        try:
            upload = with_password(self._upload, self.password.text())
        except Refusal as refusal:
            self.complain(refusal.reason)
            self.password.clear()
        else:
            self.dismiss()
            self._then(upload)
