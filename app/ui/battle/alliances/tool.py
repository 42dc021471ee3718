"""Alliances take a third warband to ally against."""

from app.ui.battle.tools import Tool
from app.ui.desk import Desk


def _open(desk: Desk, battle: str, pointed: str) -> None:
    from app.ui.battle.alliances.pacts_sheet import PactsSheet

    desk.show_sheet(PactsSheet(desk, battle))


TOOLS = (
    Tool(
        id="alliances",
        label="Allies",
        meaning="Make, leave or betray an alliance",
        key="A",
        open=_open,
        available=lambda state, battle: len(battle.setup.sides) > 2,
    ),
)
