"""Quick tests for one model."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.battle.combat.combatants import combatant
from app.engine.battle.combat.harm import MOST_HITS, MOST_STRENGTH
from app.engine.battle.combat.quick_tests import (
    QUICK_TESTS,
    Quick,
    outlook,
    take_test,
)
from app.engine.battle.combat.situation import Situation
from app.engine.battle.magic.casting import castable
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.records import Fighter, Progress, in_play
from app.ui import theme
from app.ui.battle.combat.chances import percentage
from app.ui.battle.combat.dice_log import DiceLog
from app.ui.battle.combat.model_picker import ModelPicker
from app.ui.battle.combat.rules_counted import RulesCounted, TickGrid
from app.ui.battle.controls import Stepper, TickChip, bind, offer
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Panel

_KEYS = "1234567890"
_ADVICE = "Enter takes the test.\n\nShift+Enter asks for your own dice."


def open_tests(desk: Desk, battle: str, selected: str) -> None:
    here = [fighter.id for fighter in in_play(desk.state, battle)]
    likely = [id_ for id_ in (selected, desk.state.get(Progress, battle).active) if id_ in here]
    if here:
        desk.show_sheet(QuickTestSheet(desk, battle, [*likely, *here][0]))
    else:
        desk.say("No model is on the table to take a test.")


class QuickTestSheet(ToolSheet):
    def __init__(
        self, desk: Desk, battle: str, fighter: str, test: Quick = Quick.LEADERSHIP
    ) -> None:
        super().__init__(desk, battle, "Quick tests", width=1060)
        self._fighter = fighter
        self._test = test
        self._ticks: frozenset[str] | None = None
        self._ticked: frozenset[str] = frozenset()
        self.ticks, self.rules = TickGrid(self._toggle, keys=False), RulesCounted()
        self.card = ModelPicker("Model", armed=False)
        self.kinds = [
            Button(test.name, partial(self._choose, place), key=_KEYS[place], height=34)
            for place, test in enumerate(QUICK_TESTS.values())
        ]
        self.leader_near = TickChip("The leader is near", self.refresh)
        self.by_window = TickChip("By a window", self.refresh)
        self.upwards = TickChip("Going up", self.refresh)
        self.spell = drop_down(())
        self.spell.setAccessibleName("Spell")
        self.steppers = {
            "difficulty": Stepper("Difficulty", 0, 15, 7),
            "inches": Stepper("Inches", 1, 24, 3),
            "hits": Stepper("Hits", 1, MOST_HITS, 1),
            "strength": Stepper("Strength", 1, MOST_STRENGTH, 3),
            "modifier": Stepper("Modifier", -6, 6),
        }
        self._fields: dict[str, QWidget] = {
            "spell": self.spell,
            "leader_near": self.leader_near,
            "by_window": self.by_window,
            "upwards": self.upwards,
            **self.steppers,
        }
        self.chance = Label("", theme.figures(46))
        self.of_what = Label("", theme.bold(19))
        self.rule = Label("", theme.body(16), theme.MUTED, wrap=True)
        self.log = DiceLog(_ADVICE)
        self._lay_out()
        self.card.changed.connect(self._choose_model)
        self.spell.currentIndexChanged.connect(self._choose_spell)
        for stepper in self.steppers.values():
            stepper.changed.connect(self.refresh)
        for place in range(len(QUICK_TESTS)):
            bind(self, _KEYS[place], partial(self._choose, place))
        for keys in ("Shift+Return", "Shift+Enter"):
            bind(self, keys, partial(self._take, own_dice=True))
        self.first_focus = self.card.who
        self._show_spells()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, button in enumerate(self.kinds):
            button.setCheckable(True)
            grid.addWidget(button, *divmod(place, 3))
        for tick in (self.leader_near, self.by_window, self.upwards):
            tick.setFixedHeight(28)
        self.card.setFixedWidth(286)
        self.log.setFixedWidth(262)
        asked = row(*((field, 1) for field in self._fields.values()), gap=6)
        words = column(None, self.of_what, self.rule, None, gap=0)
        self.chance.setMinimumWidth(140)
        verdict = Panel(row(self.chance, (words, 1), gap=14, margin=(16, 8, 16, 8)), theme.INK)
        verdict.setMinimumHeight(104)
        top = row(self.card, (column(grid, None), 1), gap=10)
        self.body.addLayout(
            row((column(top, asked, self.ticks, verdict, self.rules), 1), self.log, gap=12)
        )
        self.add_button("My own dice", partial(self._take, own_dice=True)).key = "Shift+Enter"
        self.add_button("Take the test", self._take, Look.GREEN).key = "Enter"
        self.chain_tabs(self.card.who, *self.kinds, *self._fields.values(), *self.ticks.chips)

    @property
    def situation(self) -> Situation:
        return Situation(
            fighter=self._fighter,
            ticks=self._ticks,
            leader_near=self.leader_near.isChecked(),
            by_window=self.by_window.isChecked(),
            upwards=self.upwards.isChecked(),
            spell=self.spell.currentData() or "",
        ).but(**{name: stepper.value for name, stepper in self.steppers.items()})

    def _choose(self, place: int) -> None:
        self._test = list(QUICK_TESTS)[place]
        self.steppers["modifier"].set_value(0)
        self.refresh()

    def _toggle(self, box: str) -> None:
        self._ticks = self._ticked ^ {box}
        self.refresh()

    def _choose_model(self) -> None:
        self._fighter, self._ticks = self.card.chosen, None
        self._show_spells()

    def _show_spells(self) -> None:
        spells = spells_of(self.desk.state, self.desk.state.get(Fighter, self._fighter))
        offer(self.spell, [(spell.id, spell.name) for spell, _ in spells], "")
        self._choose_spell()

    def _choose_spell(self) -> None:
        caster = self.desk.state.get(Fighter, self._fighter)
        chosen = castable(self.desk.state, caster, self.situation.spell, None)
        self.steppers["difficulty"].set_value(chosen.spell.difficulty)
        self.refresh()

    def _take(self, *, own_dice: bool = False) -> None:
        self.roll_for(
            take_test,
            self._test,
            self.situation,
            then=lambda _, events: self.log.show_events(events),
            own_dice=own_dice,
        )

    def refresh(self) -> None:
        state = self.desk.state
        fighter = state.find(Fighter, self._fighter)
        if fighter is None:
            self.dismiss()
            return
        others = in_play(state, self.battle)
        among = others if fighter in others else (fighter, *others)
        self.card.show_model(state, combatant(state, fighter), among)
        for button, test in zip(self.kinds, QUICK_TESTS, strict=True):
            button.setChecked(test is self._test)
        for name, field in self._fields.items():
            field.setVisible(
                name in QUICK_TESTS[self._test].asks and (name != "spell" or self.spell.count() > 0)
            )
        prospect = outlook(state, self._test, self.situation)
        self.chance.setText(percentage(prospect.chance))
        self.of_what.setText(prospect.of_what)
        self.rule.setText(prospect.rule)
        self._ticked = prospect.ticked
        self.ticks.show_boxes(prospect.boxes, prospect.ticked)
        self.ticks.setVisible(bool(prospect.boxes))
        rules = "; ".join(prospect.not_counted)
        self.rules.show_rules(prospect.counted, rules and f"Not counted: {rules}.")
        self.log.show_events(())
