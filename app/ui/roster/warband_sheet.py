"""Editing a warband: who it is, the figures that can be overridden, its notes and its dead."""

from functools import partial

from PySide6.QtWidgets import QLayout

from app.engine.service.forms import Entered
from app.engine.service.offers import Address
from app.engine.service.roster.warbands import FALLEN, FIGURES, IDENTITY, NOTES, WarbandForm
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Advice, Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Picture
from app.ui.roster.choosers import IdentityBox
from app.ui.roster.form_sheet import FieldsSheet

_KEPT = "A change of rating or size is kept as a difference, so both go on following the roster."


@opens(WarbandForm)
class WarbandSheet(FieldsSheet[WarbandForm]):
    def __init__(self, desk: Desk, address: Address[WarbandForm], page: WarbandForm) -> None:
        super().__init__(desk, address, page, width=660)
        self._identity = IdentityBox(page.fields, "identity")
        pages = {
            IDENTITY: lambda: column(self._identity, None),
            FIGURES: lambda: column(self.controls(self.section(FIGURES), 2), Advice(_KEPT), None),
            NOTES: lambda: column(self.controls(self.section(NOTES)), None),
            FALLEN: self._fallen,
        }
        self.add_tabs(pages, page.tab, 270)

    def _fallen(self) -> QLayout:
        lines = column(gap=6)
        if not self.page.fallen:
            lines.addWidget(Advice("Nobody has died or left."))
        for one in self.page.fallen:
            mark, name = Picture(theme.MUTED, one.icon, 24), Line(one.name, theme.names(19))
            fate = Label(one.fate, theme.body(14), theme.MUTED, wrap=True)
            back = Button(one.bring_back.label, partial(self.take, one.bring_back), height=26)
            lines.addLayout(row(mark, (name, 1), (fate, 1), back))
        lines.addStretch()
        return lines

    def entered(self) -> dict[str, Entered]:
        return super().entered() | self._identity.entered()
