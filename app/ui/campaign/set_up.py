"""Before a map campaign's first turn: more warbands, and the choice of map."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.engine.campaigns.records import Campaign
from app.engine.city.atlas import CityMap
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.layouts import column
from app.ui.map_editor.chooser import MapChooser


class MapSetUp(QWidget):
    """A mode adds its own parts to `body`."""

    def __init__(self, desk: Desk, add_warband: Callable[[], object]) -> None:
        super().__init__()
        self.desk, self.add_warband = desk, add_warband
        self.chooser = MapChooser(desk, desk.state.one(Campaign).mode)
        self.body = column(Button("Add a warband", add_warband, height=28), 6, self.chooser, gap=5)
        self.setLayout(self.body)

    @property
    def chosen(self) -> CityMap:
        return self.chooser.chosen
