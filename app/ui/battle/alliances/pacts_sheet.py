"""Who is allied with whom in a battle."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.battle.alliances.levels import ALLIANCES, column_of, set_column
from app.engine.battle.alliances.pacts import (
    allies_of,
    ally,
    betray,
    group_level,
    group_of,
    leave_alliance,
    level_of,
)
from app.engine.battle.records import Side, side_of, sides_of
from app.engine.wording import listed
from app.ui import theme
from app.ui.battle.alliances.badges import Terms, level_ink
from app.ui.battle.alliances.table_sheet import edit_alliance_table
from app.ui.battle.controls import offer
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Label, Line, set_ink
from app.ui.kit.layouts import row
from app.ui.kit.panels import Panel, Shield


class _SideLine:
    """One warband's widgets."""

    def __init__(self, desk: Desk, side: Side) -> None:
        self.desk, self.battle, self.warband = desk, side.battle, side.warband
        self.column = drop_down(())
        self.column.setAccessibleName(f"{side.name} counts as")
        self.column.activated.connect(self._move)
        self.status = Line("", theme.bold(16))
        self.leave = Button("Leave", partial(desk.act, leave_alliance, self.battle, self.warband))
        self.attack = Button(
            "Attacks an ally", partial(desk.act, betray, self.battle, self.warband), Look.DANGER
        )
        self.leave.setAccessibleName(f"Leave: {side.name}")
        self.attack.setAccessibleName(f"Attacks an ally: {side.name}")
        self.widgets: tuple[QWidget, ...] = (
            Shield(side.colour, side.emblem, 32),
            Line(side.name, theme.names(20)),
            *(self.column, self.status, self.leave, self.attack),
        )

    def _move(self) -> None:
        self.desk.act(set_column, self.warband, str(self.column.currentData()))

    def refresh(self) -> None:
        state = self.desk.state
        columns = [(column.id, column.name) for column in ALLIANCES.read(state).columns]
        offer(self.column, columns, column_of(state, self.warband))
        allies = allies_of(state, self.battle, self.warband)
        level = level_of(state, self.battle, self.warband)
        names = listed([side_of(state, self.battle, band).name for band in allies])
        if side_of(state, self.battle, self.warband).routed:
            self.status.setText(f"Routed while allied: {level.label}" if level else "Routed")
        else:
            self.status.setText(f"{level.label}, with {names}" if level else "Fights alone")
        set_ink(self.status, level_ink(level) if level else theme.MUTED)
        self.leave.setEnabled(bool(allies))
        self.attack.setEnabled(bool(allies))


class PactsSheet(ToolSheet):
    def __init__(self, desk: Desk, battle: str) -> None:
        super().__init__(desk, battle, "Alliances", width=1040)
        self.lines = [_SideLine(desk, side) for side in sides_of(desk.state, battle)]
        grid = QGridLayout()
        grid.setSpacing(6)
        for number, line in enumerate(self.lines):
            for place, widget in enumerate(line.widgets):
                grid.addWidget(widget, number, place)
        for place, stretch in ((1, 5), (2, 4), (3, 8)):
            grid.setColumnStretch(place, stretch)
        self.one, self.other = drop_down(()), drop_down(())
        self.one.setAccessibleName("This warband")
        self.other.setAccessibleName("Allies with")
        self.prospect = Line("", theme.bold(17))
        for box in (self.one, self.other):
            box.setFont(theme.bold(17))
            box.currentIndexChanged.connect(self._show_proposal)
        joins = Label("allies with", theme.names(19, italic=True), theme.MUTED)
        proposal = row((self.one, 1), joins, (self.other, 1), 6, (self.prospect, 1), margin=10)
        self.terms = Terms()
        self.body.addLayout(grid)
        self.body.addWidget(Panel(proposal))
        self.body.addWidget(self.terms)
        self.buttons.insertWidget(
            0, Button("Edit the table…", partial(edit_alliance_table, desk), height=34)
        )
        self.make = self.add_button("Make the alliance", self._ally, Look.GREEN)
        self.make.key = "Enter"
        controls = (w for line in self.lines for w in (line.leave, line.attack, line.column))
        self.chain_tabs(self.one, self.other, *controls)
        self.first_focus = self.one
        self.refresh()

    def _ally(self) -> None:
        self.desk.act(ally, self.battle, str(self.one.currentData()), str(self.other.currentData()))

    def refresh(self) -> None:
        for line in self.lines:
            line.refresh()
        fighting = [side for side in sides_of(self.desk.state, self.battle) if not side.routed]
        offer(self.one, [(side.warband, side.name) for side in fighting], self.one.currentData())
        self._show_proposal()

    def _show_proposal(self) -> None:
        state, one = self.desk.state, str(self.one.currentData() or "")
        group = group_of(state, self.battle, one)
        others = [
            s for s in sides_of(state, self.battle) if not s.routed and s.warband not in group
        ]
        offer(self.other, [(side.warband, side.name) for side in others], self.other.currentData())
        self.make.setEnabled(bool(others))
        in_force = {level_of(state, self.battle, line.warband) for line in self.lines}
        self.terms.light([level for level in in_force if level])
        if not others:
            self.prospect.setText("Nobody is left to ally with")
            set_ink(self.prospect, theme.MUTED)
            return
        joined = {*group, *group_of(state, self.battle, str(self.other.currentData()))}
        level = group_level(state, self.battle, joined)
        self.prospect.setText(f"It would be: {level.label}")
        set_ink(self.prospect, level_ink(level))
        if not self.terms.lit:
            self.terms.light([level])
