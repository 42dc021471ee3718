"""The combat helper."""

from collections.abc import Sequence
from functools import partial

from app.engine.battle.combat import engaging
from app.engine.battle.combat.attacking import (
    make_attack,
    roll_to_strike_first,
    use_optional_criticals,
)
from app.engine.battle.combat.blows import Outcome
from app.engine.battle.combat.matchup import Engagement, Matchup, with_implied
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.quick_tests import Quick
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.records import Fighter, in_play
from app.engine.events import Event
from app.ui import theme
from app.ui.battle.combat.chances import Chances, Needs
from app.ui.battle.combat.dice_log import DiceLog
from app.ui.battle.combat.model_picker import ModelPicker
from app.ui.battle.combat.rules_counted import RulesCounted, TickGrid
from app.ui.battle.combat.tests_sheet import QuickTestSheet
from app.ui.battle.controls import Stepper, bind
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row

_ADVICE = (
    "Enter rolls it all and marks the target.\n\nShift+Enter asks for your own dice, one roll at a "
    "time."
)
_LOW_WINDOW = 700


def open_combat(desk: Desk, battle: str, selected: str) -> None:
    engagement = engaging.opening_engagement(desk.state, battle, selected)
    if engagement is None:
        desk.say("A fight takes two models on the table.")
    else:
        desk.show_sheet(AttackSheet(desk, battle, engagement))


class AttackSheet(ToolSheet):
    def __init__(self, desk: Desk, battle: str, engagement: Engagement) -> None:
        super().__init__(desk, battle, "Close combat", width=1240)
        self.engagement = engagement
        self._rolled = False
        self._remembered_from = desk.state
        self.attacker, self.target = ModelPicker("Attacker"), ModelPicker("Target")
        self.ticks = TickGrid(self._toggle)
        self.to_hit, self.strength = Stepper("To hit", -3, 3), Stepper("Strength", -4, 4)
        self.attacks = Stepper("Attacks", -4, 9)
        self.order = Label("", theme.bold(17), wrap=True)
        self.roll_off = Button("Roll off", self._roll_off, height=28)
        self.edge = Button("Edge test", self._test_at_edge, height=28, key="0")
        low = desk.sheets.window().height() < _LOW_WINDOW
        self.needs, self.chances, self.log = Needs(low=low), Chances(low=low), DiceLog(_ADVICE)
        self.rules = RulesCounted()
        self.criticals = Segments(("Standard criticals", "Optional criticals"), height=34)
        self._lay_out()
        self._connect()
        self.first_focus = self.target.who
        self.refresh()

    def _lay_out(self) -> None:
        for card in (self.attacker, self.target):
            card.setFixedWidth(286)
        self.log.setFixedWidth(262)
        steppers = (self.to_hit, self.strength, self.attacks)
        fight = column(
            row(self.attacker, (self.ticks, 1), self.target, gap=10),
            row((self.order, 1), self.roll_off, self.edge, 6, *steppers, gap=6),
            self.needs,
            self.chances,
            self.rules,
            None,
        )
        self.body.addLayout(row((fight, 1), self.log, gap=12))
        self.buttons.insertWidget(0, self.criticals)
        self.switch = self.add_button("Shoot instead", self._switch_arms)
        self.back = self.add_button("Strike back", self._turn_round)
        self.own = self.add_button("My own dice", partial(self._roll, own_dice=True))
        self.roll = self.add_button("Roll", self._roll, Look.GREEN)
        self.back.key, self.own.key, self.roll.key = "/", "Shift+Enter", "Enter"
        self.switch.key = "."
        self.chain_tabs(
            *(self.attacker.who, self.attacker.grip, self.target.who, self.target.grip),
            *(*self.ticks.chips, self.roll_off, self.edge, *steppers, *self.criticals.buttons),
        )

    def _connect(self) -> None:
        for control in (self.attacker, self.target, self.to_hit, self.strength, self.attacks):
            control.changed.connect(self._read)
        self.criticals.chosen.connect(self._choose_criticals)
        for place in range(9):
            bind(self, str(place + 1), partial(self.ticks.toggle_at, place))
        bind(self, "0", lambda: self._test_at_edge() if self.edge.isVisible() else None)
        bind(self, ".", self._switch_arms)
        bind(self, "/", self.back.click)
        for keys in ("Shift+Return", "Shift+Enter"):
            bind(self, keys, self.own.click)

    def _read(self) -> None:
        was, state = self.engagement, self.desk.state
        attacker, target = self.attacker.chosen, self.target.chosen
        if (attacker, target) != (was.attacker, was.target):
            now = engaging.with_models(state, was, attacker, target)
        else:
            now = engaging.with_grips(state, was, self.attacker.held, self.target.held)
        own = self.to_hit.value, self.strength.value, self.attacks.value
        self._change(now.but(to_hit=own[0], strength=own[1], attacks=own[2]))

    def _toggle(self, box: str) -> None:
        self._change(engaging.toggled(self.engagement, box))

    def _switch_arms(self) -> None:
        self._change(engaging.with_other_arms(self.desk.state, self.engagement))

    def _turn_round(self) -> None:
        self._change(engaging.riposte(self.desk.state, self.engagement))

    def _change(self, engagement: Engagement) -> None:
        self.engagement = engagement
        self.refresh()

    def _choose_criticals(self, place: int) -> None:
        self.desk.act(use_optional_criticals, bool(place))

    def _roll_off(self) -> None:
        def winner_attacks(winner: str, events: Sequence[Event]) -> None:
            if winner != self.engagement.attacker:
                self._turn_round()
            self.log.show_events(events)

        fight = self.engagement
        self.roll_for(roll_to_strike_first, fight.attacker, fight.target, then=winner_attacks)

    def _roll(self, *, own_dice: bool = False) -> None:
        if self._rolled:
            self.dismiss()
            return
        odds, attack = self.chances.odds, engaging.size_up(self.desk.state, self.engagement).attack

        def show(outcome: Outcome, events: Sequence[Event]) -> None:
            """The chances stay as they were before the dice fell."""
            self.needs.show_attack(attack)
            self.chances.show_odds(odds, outcome)
            self.log.show_events(events)
            self._set_rolled(True)
            self.roll_off.hide()
            if outcome in (Outcome.KNOCKED_DOWN, Outcome.STUNNED):
                self.order.setText(engaging.edge_question(self.desk.state))
                self.edge.show()

        self.roll_for(make_attack, self.engagement, then=show, own_dice=own_dice)

    def _test_at_edge(self) -> None:
        self.desk.show_sheet(
            QuickTestSheet(self.desk, self.battle, self.engagement.target, Quick.EDGE)
        )

    def _set_rolled(self, rolled: bool) -> None:
        self._rolled = rolled
        self.roll.set_caption("Done" if rolled else "Roll")
        self.own.setEnabled(not rolled)

    def refresh(self) -> None:
        state, engagement = self.desk.state, self.engagement
        if not (
            state.find(Fighter, engagement.attacker) and state.find(Fighter, engagement.target)
        ):
            self.dismiss()
            return
        if state is not self._remembered_from:
            engagement = engaging.as_remembered(self._remembered_from, state, engagement)
            self.engagement, self._remembered_from = engagement, state
        fight = engaging.size_up(state, engagement)
        shooting = fight.grip.shooting
        self.title.setText("Shooting" if shooting else "Close combat")
        self.switch.set_caption("Fight instead" if shooting else "Shoot instead")
        self.switch.setVisible(any(grip.shooting for grip in fight.attacker.grips))
        self._show_models(fight)
        self.ticks.show_boxes(fight.boxes, with_implied(engagement.ticks))
        self.to_hit.set_value(engagement.to_hit)
        self.strength.set_value(engagement.strength)
        self.attacks.set_value(engagement.attacks)
        order = engaging.strike_order(state, engagement, fight)
        self.order.setText(engaging.advice_on(state, fight, order))
        self.roll_off.setVisible(order.roll_off)
        self.edge.hide()
        self.needs.show_attack(fight.attack)
        self.chances.show_odds(exact_odds(fight.attack))
        rules = " For ".join(fight.not_counted)
        self.rules.show_rules(fight.counted, rules and f"Not counted for {rules}")
        self.criticals.set_current(state.one(CombatSettings).optional_criticals)
        self.log.show_events(())
        self._set_rolled(False)

    def _show_models(self, fight: Matchup) -> None:
        state = self.desk.state
        attacker, target = fight.attacker.fighter, fight.target.fighter
        attackers, targets = (
            list(in_play(state, self.battle)),
            engaging.targets_for(state, attacker.id),
        )
        self.attacker.show_model(state, fight.attacker, _with(attackers, attacker))
        self.target.show_model(state, fight.target, _with(targets, target))
        self.attacker.show_grips(fight.attacker.grips, fight.grip)
        guards = [grip for grip in fight.target.grips if not grip.shooting]
        self.target.show_grips(guards, fight.target_grip, enabled=not fight.grip.shooting)


def _with(fighters: list[Fighter], kept: Fighter) -> list[Fighter]:
    """A model that has just fallen stays in its drop-down until another is chosen."""
    return fighters if kept in fighters else [kept, *fighters]
