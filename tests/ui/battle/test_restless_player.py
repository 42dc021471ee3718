"""A player who presses keys and clicks at random, in every turn system, breaks nothing."""

import os
import random

import pytest
from PySide6.QtWidgets import QAbstractButton

from app.engine.battle.invariants import problems
from app.engine.battle.records import Battle
from app.engine.battle.rules import TurnSystem
from app.engine.battle.twists import TWISTS
from tests.ui.battle.field import take_the_field

THOROUGH = bool(os.environ.get("WYRDTABLE_THOROUGH"))
KEYS = [*["Space"] * 9, *["Return", "Down", "Right"] * 3, *"KSOUWHMRBFLPXT1234", "Ctrl+Z", "Ctrl+Y"]
HAZARDS = ("graveyard", "infested", "derelict-houses", "random-happenings")


@pytest.mark.parametrize("seed", range(24 if THOROUGH else 3))
def test_random_keys_and_clicks_leave_a_sound_battle(laptop, seed):
    chance = random.Random(seed)
    rules = {"turn_system": list(TurnSystem)[seed % 3], "real_cards": seed % 4 == 3}
    twist = chance.choice(TWISTS.latest().twists).id
    take_the_field(laptop, (5, 4, 6), rules=rules, effects=HAZARDS, twist=twist)
    steps = laptop.desk.service.session.steps
    for _ in range(400 if THOROUGH else 40):
        if laptop.sheet and laptop.sheet.title.text() == "Who won?":
            laptop.press("Escape", "P")
        elif laptop.sheet or chance.random() < 0.15:
            buttons = laptop.visible(QAbstractButton, laptop.sheet or laptop.screen.board)
            usable = [b for b in buttons if b.isEnabled() and "battle off" not in b.text()]
            laptop.click(chance.choice(usable))
        else:
            laptop.press(chance.choice(KEYS))
        assert list(problems(laptop.state)) == []
        if not laptop.state.all(Battle):
            laptop.press("Ctrl+Y")
    assert laptop.desk.service.session.steps > steps + 3
