"""A scenario's brief, with its counters."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from app.engine.battle.records import fighters_of, side_of, sides_of
from app.engine.battle.scenarios.briefing import briefing
from app.engine.battle.scenarios.counters import (
    drop_shards,
    fish,
    pick_up_shard,
    scenario_of,
    scoreboard,
    search_building,
    set_score,
    shards_of,
)
from app.engine.wording import counted
from app.ui import theme
from app.ui.battle.controls import Stepper
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Chip, Medallion, Parchment, Shield


class BriefSheet(ToolSheet):
    def __init__(self, desk: Desk, battle: str) -> None:
        scenario = scenario_of(desk.state, battle)
        super().__init__(desk, battle, scenario.name, width=760)
        self._facts = QGridLayout()
        self._facts.setSpacing(7)
        self._facts.setColumnStretch(1, 1)
        story = Label(scenario.brief, theme.names(19, italic=True), theme.CARD_TEXT, wrap=True)
        head = row(Medallion("#7A4A2B", scenario.icon, 72), (story, 1), gap=14)
        self.body.addWidget(Parchment(column(head, self._facts, gap=12, margin=16)))
        self._counters = column(gap=6)
        self.body.addLayout(self._counters)
        self.scores: dict[str, Stepper] = {}
        for side in sides_of(desk.state, battle) if scenario.score else ():
            stepper = self.scores[side.warband] = Stepper(scenario.score.capitalize(), 0, 99)
            stepper.setAccessibleName(f"{scenario.score.capitalize()}: {side.name}")
            stepper.changed.connect(partial(self._score, side.warband))
            name = Line(side.name, theme.names(20))
            self.body.addLayout(row(Shield(side.colour, side.emblem, 30), (name, 1), stepper))
        self.first_focus = next(iter(self.scores.values()), None)
        if scoreboard(desk.state, battle).tally.counters:
            look = Look.PLAIN if scenario.fishing else Look.GREEN
            self.add_button("Pick up a shard", lambda: desk.act(pick_up_shard, battle), look)
        if scenario.fishing:
            self.add_button("Search the pool", lambda: desk.act(fish, battle), Look.GREEN)
        if scenario.search:
            last = partial(search_building, last=True)
            self.add_button("It is the last building", lambda: desk.act(last, battle))
            self.add_button(
                "Search a building", lambda: desk.act(search_building, battle), Look.GREEN
            )
        self.refresh()

    def _score(self, warband: str) -> None:
        self.desk.act(set_score, self.battle, warband, self.scores[warband].value)
        self.refresh()

    def _drop(self, fighter: str) -> None:
        self.setFocus()
        self.desk.act(drop_shards, fighter, 1)

    def refresh(self) -> None:
        state = self.desk.state
        tally = scoreboard(state, self.battle).tally
        clear(self._facts)
        for place, (subject, words) in enumerate(briefing(state, self.battle)):
            heading = Label(subject, theme.capitals(), theme.BLOOD)
            heading.setContentsMargins(0, 3, 8, 0)
            self._facts.addWidget(heading, place, 0, Qt.AlignmentFlag.AlignTop)
            self._facts.addWidget(
                Label(words, theme.body(17), theme.CARD_TEXT, wrap=True), place, 1
            )
        for warband, stepper in self.scores.items():
            stepper.set_value(tally.score_of(warband))
        clear(self._counters)
        if tally.counters:
            self._counters.addWidget(
                Heading("Wyrdstone", f"{tally.loose} of {tally.counters} unclaimed")
            )
        for fighter in fighters_of(state, self.battle):
            if shards := shards_of(state, fighter):
                side = side_of(state, self.battle, fighter.warband)
                held = Chip(counted(shards, "shard"), theme.WYRDSTONE, icon="crystal-growth")
                drop = Button("Drop one", partial(self._drop, fighter.id), height=28)
                drop.setAccessibleName(f"Drop one: {fighter.name}")
                name = Line(fighter.name, theme.bold(18))
                self._counters.addLayout(
                    row(Shield(side.colour, side.emblem, 28), (name, 1), held, drop)
                )
        # New widgets count towards the sheet's height only once they are shown.
        for layout in (self._facts, self._counters):
            _show_all(layout)


def _show_all(layout: QLayout) -> None:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            widget.show()
        elif inner := item.layout():
            _show_all(inner)
