"""A sheet that stays open over a battle while things are rolled, done and undone."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar, TypeVarTuple

from PySide6.QtWidgets import QWidget

from app.engine.battle.records import Battle
from app.engine.events import Event
from app.engine.play import Play
from app.engine.session import Notice
from app.ui.desk import Desk
from app.ui.kit.sheets import Sheet

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class ToolSheet(Sheet):
    live = True

    def __init__(self, desk: Desk, battle: str, title: str, *, width: int, note: str = "") -> None:
        super().__init__(title, note, width=width, cancel="Close")
        self.desk, self.battle = desk, battle
        self._latest: Sequence[Event] = ()
        desk.changed.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def _follow(self, notice: Notice) -> None:
        self._latest = notice.events
        if self.battle and self.desk.state.find(Battle, self.battle) is None:
            self.dismiss()
        else:
            self.refresh()

    def roll_for(
        self,
        action: Callable[[Play, *Ts], T],
        *args: *Ts,
        then: Callable[[T, Sequence[Event]], object],
        own_dice: bool = False,
    ) -> None:
        """Run an action whose dice the sheet shows itself."""
        if own_dice:
            self.desk.ask_for_real_dice(True)
        self.desk.act(action, *args, then=lambda done: then(done, self._latest), show_dice=False)
        # The action has taken the wish with it. Abandoned, it must not linger for the next one.
        if own_dice:
            self.desk.ask_for_real_dice(False)

    def chain_tabs(self, *controls: QWidget) -> None:
        """Tab goes through these, and then along the buttons."""
        items = (self.buttons.itemAt(place) for place in range(self.buttons.count()))
        buttons = [w for item in items if item and (w := item.widget()) and w.focusPolicy()]
        for control in controls:
            if not self.isAncestorOf(control):
                control.setParent(self)
        for before, after in pairwise((*controls, *buttons)):
            QWidget.setTabOrder(before, after)
