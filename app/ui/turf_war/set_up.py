"""Before the first turn: the map, and the settings that matter most."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.forms import SettingsForm
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import clear, column
from app.ui.map_editor.chooser import MapChooser
from app.ui.turf_war.organiser import add_warband
from app.ui.turf_war.paper_campaign import PaperCampaign

_FIRST_SETTINGS = ("last_turn", "secret_orders", "missions")


class SetUp(QWidget):
    map_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._stored: TurfWarRules | None = None
        self._settings = column()
        self._chooser = MapChooser(desk, ModeId.TURF_WAR)
        self._chooser.changed.connect(self.map_changed)
        self.setLayout(
            column(
                Button("Add a warband", self.add_warband, height=28),
                6,
                self._chooser,
                6,
                Heading("The war"),
                self._settings,
                6,
                Button("Take over a paper campaign", self._take_over, icon="scroll-quill"),
                gap=5,
            )
        )

    @property
    def chosen(self) -> CityMap:
        return self._chooser.chosen

    def refresh(self) -> None:
        """The same settings can be changed in the campaign's settings sheet."""
        if (stored := self._desk.state.one(TurfWarRules)) != self._stored:
            self._stored, self._form = stored, SettingsForm(stored, _FIRST_SETTINGS)
            clear(self._settings)
            self._settings.addWidget(self._form)

    def add_warband(self) -> None:
        add_warband(self._desk)

    def begin(self) -> None:
        self._desk.act(begin_war, self.chosen, self._form.value())

    def _take_over(self) -> None:
        self._desk.show_sheet(PaperCampaign(self._desk, self.chosen, self._form.value()))
