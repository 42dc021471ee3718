"""The scenario's brief, for a battle that has one."""

from app.engine.battle.scenarios.catalogue import find_scenario
from app.ui.battle.tools import Tool
from app.ui.desk import Desk


def _open(desk: Desk, battle: str, pointed: str) -> None:
    from app.ui.battle.scenarios.brief_sheet import BriefSheet

    desk.show_sheet(BriefSheet(desk, battle))


TOOLS = (
    Tool(
        id="scenario",
        label="Goal",
        meaning="The scenario's brief and counters",
        key="G",
        open=_open,
        available=lambda state, battle: bool(
            battle.setup.scenario and find_scenario(state, battle.setup.scenario)
        ),
    ),
)
