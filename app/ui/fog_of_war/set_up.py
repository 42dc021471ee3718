"""Before the first turn: the map, and the NPCs."""

from PySide6.QtWidgets import QGridLayout

from app.engine.campaigns.fog_of_war.beginning import add_npcs, set_up
from app.engine.campaigns.fog_of_war.npcs.muster import (
    miniatures_of,
    npc_lists,
    usual_npc_count,
)
from app.engine.city.atlas import CityMap
from app.engine.play import Play
from app.engine.service.roster.founding import new_warband_page
from app.engine.warbands.founding import MOST_WARBANDS
from app.engine.warbands.records import Warband
from app.ui.campaign.acting import ActingSheet
from app.ui.campaign.set_up import MapSetUp
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import field, number_box, tick_box
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add, row

_ACROSS = 4


class NpcSheet(ActingSheet):
    """With a map it sets the campaign up. Without, it adds to one that is under way."""

    def __init__(self, desk: Desk, chosen: CityMap | None) -> None:
        note = (
            "Wyrdtable runs them, and writes their rosters. The rules ask for one for each player, "
            "and eight warbands in all at the least."
        )
        super().__init__(desk, "NPC warbands", note, width=1000)
        state, self._chosen = desk.state, chosen
        usual = usual_npc_count(len(state.where(Warband, npc=False))) if chosen else 1
        self._number = number_box(usual, 0, MOST_WARBANDS)
        owned, grid = miniatures_of(state), QGridLayout()
        self._lists = {id_: tick_box(name, id_ in owned) for id_, name in npc_lists(state).items()}
        grid.setVerticalSpacing(4)
        for index, box in enumerate(self._lists.values()):
            grid.addWidget(box, *divmod(index, _ACROSS))
        self._number.setMinimumWidth(120)
        heading = Heading("The club has miniatures for")
        add(self.body, row(field("How many", self._number), None), heading, grid)
        caption = "Let the fog fall" if chosen else "Add them"
        self.add_button(caption, lambda: self.act(self._muster), Look.GREEN)

    def _muster(self, play: Play) -> None:
        lists = [id_ for id_, box in self._lists.items() if box.isChecked()]
        if self._chosen:
            set_up(play, self._chosen, lists, self._number.value())
        else:
            add_npcs(play, lists, self._number.value())


def add_warband(desk: Desk) -> None:
    desk.open(new_warband_page())


class SetUp(MapSetUp):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, lambda: add_warband(desk))

    def muster(self) -> None:
        self.desk.show_sheet(NpcSheet(self.desk, self.chosen))
