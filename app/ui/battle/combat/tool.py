"""The combat tools. Their sheets load when first opened, so that the deck opens sooner."""

from app.engine.battle.records import Battle
from app.engine.state import State
from app.ui.battle.tools import Tool
from app.ui.desk import Desk


def _combat(desk: Desk, battle: str, pointed: str) -> None:
    from app.ui.battle.combat.attack_sheet import open_combat

    open_combat(desk, battle, pointed)


def _tests(desk: Desk, battle: str, pointed: str) -> None:
    from app.ui.battle.combat.tests_sheet import open_tests

    open_tests(desk, battle, pointed)


def _tray(desk: Desk, battle: str, pointed: str) -> None:
    from app.ui.battle.combat.tray_sheet import TraySheet

    desk.show_sheet(TraySheet(desk, battle))


def _is_mordheim(state: State, battle: Battle) -> bool:
    return not battle.rules.system.counts_damage


TOOLS = (
    Tool(
        id="combat",
        label="Combat",
        meaning="Odds and dice for one model's attack",
        key="C",
        open=_combat,
        available=_is_mordheim,
    ),
    Tool(
        id="tests",
        label="Tests",
        meaning="Test Leadership, fear, a fall or a spell",
        key="Q",
        open=_tests,
        available=_is_mordheim,
    ),
    Tool(id="dice", label="Dice", meaning="Roll any dice, or scatter", key="D", open=_tray),
)
