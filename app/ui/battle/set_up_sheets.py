"""Arranging a battle: a new one between the campaign's warbands, or one that is open."""

from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QVBoxLayout

from app.engine.battle.effect import switchable_effects
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.records import Battle
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.catalogue import scenario_names
from app.engine.battle.table import MOST_ROUNDS, rearrange_table
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.fights.starting import arrange_fight, begin_battle, call_off_battle
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import SettingsForm, drop_down, field, number_box, text_box, tick_box
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, column, row
from app.ui.kit.sheets import Sheet

_WIDTH = 900


class _TableSheet(Sheet):
    """What a new battle and an open one have in common: rules, scenario, twist and effects."""

    def __init__(
        self, title: str, state: State, rules: BattleRules, twist: str, effects: tuple[str, ...]
    ) -> None:
        super().__init__(title, width=_WIDTH)
        self.rules = SettingsForm(rules)
        named = scenario_names(state)
        self.scenario = drop_down([("", "None"), (ROLLED, "Roll for it"), *named])
        named = [(each.id, each.name) for each in TWISTS.read(state).twists]
        self.twist = drop_down([("", "None"), (ROLLED, "Roll for it"), *named], twist)
        self.switches: dict[str, QCheckBox] = {}
        self._switch_grid = QGridLayout()
        for index, effect in enumerate(switchable_effects()):
            switch = self.switches[effect.id] = tick_box(effect.title, effect.id in effects)
            switch.setToolTip(tip(effect.summary))
            self._switch_grid.addWidget(switch, *divmod(index, 2))
        self._unswitched = tuple(id_ for id_ in effects if id_ not in self.switches)
        system = self.rules.editors["turn_system"]
        assert isinstance(system, QComboBox)
        system.currentIndexChanged.connect(self._offer_card_options)
        self.card_advice: list[Label] = []

    def _offer_card_options(self) -> None:
        cards = self.rules.value().turn_system is TurnSystem.INITIATIVE_CARDS
        for name, editor in self.rules.editors.items():
            editor.setEnabled(cards or name == "turn_system")
        for advice in self.card_advice:
            advice.setVisible(cards)

    def lay_out(self, left: QVBoxLayout, right: QVBoxLayout) -> None:
        add(left, Heading("On the table"), self._switch_grid, None)
        turns = column(Heading("Turns"), self.rules, right, None)
        self.body.addLayout(row((left, 1), (turns, 1), gap=28))
        self._offer_card_options()

    @property
    def effects(self) -> tuple[str, ...]:
        return (*self._unswitched, *(id_ for id_, box in self.switches.items() if box.isChecked()))


class NewBattleSheet(_TableSheet):
    def __init__(self, desk: Desk, sides: Collection[str] = ()) -> None:
        state = desk.state
        super().__init__("A new battle", state, state.one(BattleRules), "", ())
        self._desk = desk
        self._warbands = state.all(Warband)
        self.sides: dict[str, QCheckBox] = {}
        grid = QGridLayout()
        for index, warband in enumerate(self._warbands):
            name = warband.name if len(warband.name) < 24 else f"{warband.name[:22]}…"
            words = f"{name} ({model_count(state, warband.id)})"
            box = self.sides[warband.id] = tick_box(
                words, warband.id in sides or len(self._warbands) == 2
            )
            box.setToolTip(tip(warband.name))
            box.toggled.connect(self._offer_defenders)
            grid.addWidget(box, *divmod(index, 2))
        self.first_focus = next(iter(self.sides.values()), None)
        self.name = text_box(hint="Left empty, it is named after the sides")
        self.defender = drop_down([])
        self._offer_defenders()
        left = column(
            Heading("Who fights"),
            grid,
            field("Name of the battle", self.name),
            row(field("Scenario", self.scenario), field("Defender", self.defender)),
            field("Twist", self.twist),
        )
        self.lay_out(left, column())
        self.add_button("Play it later", self._arrange)
        self.add_button("Start the battle", self._start, Look.GREEN)

    def _ticked(self) -> list[Warband]:
        return [warband for warband in self._warbands if self.sides[warband.id].isChecked()]

    def _offer_defenders(self) -> None:
        chosen = self.defender.currentData()
        self.defender.clear()
        self.defender.addItem("As the scenario says", "")
        for warband in self._ticked():
            self.defender.addItem(warband.name, warband.id)
        self.defender.setCurrentIndex(max(0, self.defender.findData(chosen)))

    def _start(self) -> None:
        if len(self._ticked()) < 2:
            self.complain("Tick at least two warbands.")
            return
        setup = BattleSetup(
            title=self.name.text(),
            sides=tuple(warband.id for warband in self._ticked()),
            defender=self.defender.currentData(),
            scenario=self.scenario.currentData(),
            effects=self.effects,
            twist=self.twist.currentData(),
            rules=self.rules.value(),
        )
        self._desk.act(begin_battle, setup, then=self._started)

    def _arrange(self) -> None:
        sides = tuple(warband.id for warband in self._ticked())
        details = self.name.text(), self.scenario.currentData(), self.defender.currentData()
        self._desk.act(arrange_fight, sides, *details, then=self._arranged)

    def _arranged(self, _fight: str) -> None:
        self.dismiss()
        self._desk.go("campaign")

    def _started(self, battle: str) -> None:
        self.dismiss()
        self._desk.go("battle", battle)


class TableSheet(_TableSheet):
    def __init__(self, desk: Desk, battle: Battle) -> None:
        super().__init__("The table", desk.state, battle.rules, battle.twist, battle.effects)
        self._desk, self._battle = desk, battle
        self.limit = number_box(battle.limit, 0, MOST_ROUNDS)
        self.limit.setSpecialValueText("As the scenario says")
        if self.scenario.findData(battle.setup.scenario) < 0:
            self.scenario.addItem("As it is", battle.setup.scenario)
        self.scenario.setCurrentIndex(self.scenario.findData(battle.setup.scenario))
        left = column(Heading("The battle"), field("Scenario", self.scenario))
        add(left, field("Twist", self.twist), field("Last round", self.limit))
        advice = "With the shuffle card a round is half as long, so a scenario's limit is doubled."
        note = "Card options take hold at the next shuffle, and the campaign remembers them."
        self.card_advice = [
            Label(text, theme.body(14), theme.MUTED, wrap=True) for text in (advice, note)
        ]
        add(left, self.card_advice[0])
        self.lay_out(left, column(self.card_advice[1]))
        self.first_focus = self.twist if battle.round or battle.setup.scenario else self.scenario
        self.buttons.insertWidget(0, Button("Call the battle off", self._call_off, Look.DANGER))
        self.add_button("Apply", self._apply, Look.GREEN)

    def _apply(self) -> None:
        action = partial(
            rearrange_table,
            rules=self.rules.value(),
            effects=self.effects,
            twist=self.twist.currentData(),
            limit=self.limit.value(),
            scenario=self.scenario.currentData(),
        )
        self._desk.act(action, self._battle.id, then=lambda _: self.dismiss())

    def _call_off(self) -> None:
        self.dismiss()
        self._desk.act(call_off_battle, self._battle.id, then=self._called_off)

    def _called_off(self, _: None) -> None:
        self._desk.say("The battle was called off, with no result.", ("Undo", self._desk.undo))
