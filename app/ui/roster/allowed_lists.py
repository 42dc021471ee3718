"""Which warband lists a campaign allows, one by one."""

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.content.lists import list_index
from app.engine.warbands.house_rules import RosterSettings
from app.ui.kit.forms import SettingsForm, tick_box
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import column


class RosterSettingsForm(QWidget):
    """The rosters' page of the settings."""

    def __init__(self, settings: RosterSettings) -> None:
        super().__init__()
        self._form, grid = SettingsForm(settings), QGridLayout()
        self._barred = settings.barred_lists
        self._lists = {e.id: tick_box(e.name, e.id not in self._barred) for e in list_index()}
        for place, box in enumerate(self._lists.values()):
            grid.addWidget(box, place // 2, place % 2)
        self.setLayout(column(self._form, Heading("Allowed lists"), grid, gap=10))

    def value(self) -> RosterSettings:
        unticked = [id_ for id_, box in self._lists.items() if not box.isChecked()]
        not_installed = [id_ for id_ in self._barred if id_ not in self._lists]
        return self._form.value().but(barred_lists=(*unticked, *not_installed))
