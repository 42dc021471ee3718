"""Before the first turn: the map, and the settings that matter most."""

from functools import partial

from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.house_rules import HouseRules, rules_in_force
from app.ui import theme
from app.ui.campaign.set_up import MapSetUp
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.forms import SettingsForm
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column
from app.ui.turf_war.organiser import add_warband
from app.ui.turf_war.paper_campaign import PaperCampaign

_FIRST_SETTINGS = ("last_turn", "secret_orders", "missions")


class SetUp(MapSetUp):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(add_warband, desk))
        self._stored: TurfWarRules | None = None
        self._settings = column()
        paper = Button("Take over a paper campaign", self._take_over, icon="scroll-quill")
        self._house_rules = Label("", theme.body(15), theme.MUTED, wrap=True)
        add(self.body, 6, Heading("The war"), self._settings, 6, paper)
        add(self.body, 6, Heading("House rules", "change them in Settings"), self._house_rules)

    def refresh(self) -> None:
        """The same settings can be changed in the campaign's settings sheet."""
        in_force = rules_in_force(self.desk.state.one(HouseRules))
        self._house_rules.setText(" · ".join(in_force) or "None: the rulebook as it is written.")
        if (stored := self.desk.state.one(TurfWarRules)) != self._stored:
            self._stored, self._form = stored, SettingsForm(stored, _FIRST_SETTINGS)
            clear(self._settings)
            self._settings.addWidget(self._form)

    def begin(self) -> None:
        self.desk.act(begin_war, self.chosen, self._form.value())

    def _take_over(self) -> None:
        self.desk.show_sheet(PaperCampaign(self.desk, self.chosen, self._form.value()))
