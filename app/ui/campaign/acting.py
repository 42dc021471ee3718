"""A form whose green button runs one action."""

from collections.abc import Callable

from app.engine.errors import Refusal
from app.engine.play import Play
from app.ui.desk import Desk
from app.ui.kit.sheets import Sheet


class ActingSheet(Sheet):
    """It closes when its action goes through, and shows a refusal in place."""

    def __init__(self, desk: Desk, title: str, note: str, *, width: int = 540) -> None:
        super().__init__(title, note, width=width)
        self.desk = desk

    def act(self, action: Callable[[Play], object]) -> None:
        self.desk.act(action, then=lambda _: self.dismiss(), refused=self._refused)

    def _refused(self, refusal: Refusal) -> None:
        self.complain(refusal.reason)
        if not refusal.overridable:
            self.desk.toast.put_away()
