"""Arranging a battle, new or open, in two columns."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from app.engine.service.battle.set_up import TABLE, TURNS, TableForm
from app.engine.service.forms import FieldKind
from app.engine.service.offers import Address, Call, Offer
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.fields import Fields
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column, row
from app.ui.sheets import PageSheet, entered_in


@opens(TableForm)
class TableSheet(PageSheet[TableForm]):
    def __init__(self, desk: Desk, address: Address[TableForm], page: TableForm) -> None:
        super().__init__(desk, address, page, width=980, cancel="Cancel")
        self._form = page
        fields = [each for each in page.fields if each.name != page.later]
        battle = Fields([each for each in fields if each.section not in (TURNS, TABLE)])
        self._turns = Fields([each for each in fields if each.section == TURNS])
        table = Fields([each for each in fields if each.section == TABLE])
        self._parts = battle, self._turns, table
        halves: tuple[tuple[Fields, ...], ...] = (battle,), (self._turns, table)
        if not page.later:
            halves = (battle, table), (self._turns,)
        self.body.addLayout(row(*((column(*half, None), 1) for half in halves), gap=28))
        editors = battle.editors | table.editors
        for each in (each for each in fields if each.kind is FieldKind.SEVERAL):
            boxes = editors[each.name].findChildren(QCheckBox)
            for box, option in zip(boxes, each.options, strict=True):
                box.setToolTip(tip(option.detail))
        first = editors[page.first]
        self.first_focus = first.findChild(QCheckBox) or first
        self._turns.edited.connect(self._offer_card_options)
        self._offer_card_options()
        for offer in page.offers:
            button = Button(offer.label, partial(self._call_off, offer), Emphasis.DANGER, height=34)
            self.buttons.insertWidget(0, button)
        for later in (each for each in page.fields if each.name == page.later):
            self.add_button(later.title, lambda: self._send(later=True))
        self.add_button(page.submit, self._send, Emphasis.GREEN)

    def _offer_card_options(self) -> None:
        system, *_ = self._turns.entered().values()
        for editor in list(self._turns.editors.values())[1:]:
            editor.setEnabled(system in self._form.with_cards)

    def _send(self, *, later: bool = False) -> None:
        entered = entered_in(self._parts) | {self._form.later: later}
        self.submit(self._form.filled(entered))

    def _call_off(self, offer: Offer) -> None:
        self.dismiss()
        if isinstance(offer.to, Call):
            words = "The battle was called off, with no result."
            self.desk.send(offer.to, then=lambda _: self.desk.say(words, ("Undo", self.desk.undo)))
