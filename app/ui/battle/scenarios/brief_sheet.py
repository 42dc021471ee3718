"""A scenario's brief, with its counters."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from app.engine.battle.records import fighters_of, side_of, sides_of
from app.engine.battle.scenarios.briefing import briefing, particulars, setting_up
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
from app.engine.battle.scenarios.diagram import drawing_of
from app.engine.battle.scenarios.special_rules import bring_on
from app.engine.wording import counted
from app.ui import theme
from app.ui.battle.controls import Stepper
from app.ui.battle.scenarios.diagram_view import DiagramView
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Chip, Medallion, Parchment, Shield

# Fixed, or a passing scroll bar wraps the text further and so makes itself needed.
_NARROW, _WIDE = 392, 702


class BriefSheet(ToolSheet):
    def __init__(self, desk: Desk, battle: str) -> None:
        scenario = scenario_of(desk.state, battle)
        super().__init__(desk, battle, scenario.name, width=940)
        self._facts, rules = QGridLayout(), QGridLayout()
        _write(rules, particulars(scenario), _WIDE)
        story = Label(scenario.brief, theme.names(19, italic=True), theme.CARD_TEXT, wrap=True)
        head = row(Medallion("#7A4A2B", scenario.icon, 72), (story, 1), gap=14)
        top = row((column(head, self._facts, None, gap=12), 1), gap=16)
        if scenario.diagram:
            top.addLayout(column(DiagramView(drawing_of(scenario.diagram), 290), None))
        self._counters = column(gap=6)
        self.body.addLayout(self._counters)
        self.scores: dict[str, Stepper] = {}
        for side in sides_of(desk.state, battle) if scenario.score else ():
            stepper = self.scores[side.warband] = Stepper(scenario.score.capitalize(), 0, 99)
            stepper.setAccessibleName(f"{scenario.score.capitalize()}: {side.name}")
            stepper.changed.connect(partial(self._score, side.warband))
            name = Line(side.name, theme.names(20))
            self.body.addLayout(row(Shield(side.colour, side.emblem, 30), (name, 1), stepper))
        self.body.addWidget(Parchment(column(top, rules, gap=7, margin=16)))
        self.first_focus = next(iter(self.scores.values()), None)
        if scoreboard(desk.state, battle).tally.counters:
            look = Look.PLAIN if scenario.fishing else Look.GREEN
            self.add_button("Pick up a shard", lambda: desk.act(pick_up_shard, battle), look)
        if scenario.fishing:
            self.add_button("Search the pool", lambda: desk.act(fish, battle), Look.GREEN)
        if scenario.waiting_creatures:
            self.add_button("Bring on creatures", lambda: desk.act(bring_on, battle))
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
        scenario = scenario_of(state, self.battle)
        facts = (*briefing(state, self.battle), *setting_up(scenario))
        _write(self._facts, facts, _NARROW if scenario.diagram else _WIDE)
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


def _write(grid: QGridLayout, lines: Iterable[tuple[str, str]], width: int) -> None:
    grid.setSpacing(7)
    grid.setColumnStretch(2, 1)
    for place, (subject, words) in enumerate(lines):
        heading = Label(subject, theme.capitals(), theme.BLOOD, wrap=True)
        heading.setContentsMargins(0, 3, 8, 0)
        heading.setFixedWidth(128)
        grid.addWidget(heading, place, 0, Qt.AlignmentFlag.AlignTop)
        text = Label(words, theme.body(17), theme.CARD_TEXT, wrap=True)
        text.setFixedWidth(width)
        grid.addWidget(text, place, 1, Qt.AlignmentFlag.AlignTop)


def _show_all(layout: QLayout) -> None:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            widget.show()
        elif inner := item.layout():
            _show_all(inner)
