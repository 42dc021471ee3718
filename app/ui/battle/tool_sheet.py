"""A sheet that stays open over a battle while things are chosen, rolled, done and undone."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from app.engine.service.offers import Address, Call, Offer, Page, Target
from app.ui.sheets import PageSheet

G = TypeVar("G", bound=Page)


class ToolSheet(PageSheet[G]):
    live = True

    def use(self, offer: Offer | Target | None) -> None:
        """Another address of its own page changes it in place."""
        to = offer.to if isinstance(offer, Offer) and offer.open else offer
        if isinstance(to, Address) and to.page == self.address.page:
            self.address = to
            self.refresh()
        else:
            self.desk.take(to)

    def roll_for(
        self, offer: Offer | None, then: Callable[[Any], object], *, own_dice: bool = False
    ) -> None:
        """Send a command whose dice the sheet shows itself."""
        if not (offer and offer.open and isinstance(offer.to, Call)):
            self.desk.take(offer)
            return
        if own_dice:
            self.desk.ask_for_real_dice(True)
        self.desk.send(offer.to, then=lambda done: self.gone or then(done), show_dice=False)
        # The command has taken the wish with it. Abandoned, it must not linger for the next one.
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
