"""A warband's secret mission, with whatever its owner can do about it now."""

from collections.abc import Callable

from app.engine.service.campaign.parts import MissionBrief
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.rows import OfferButtons
from app.ui.kit.buttons import Emphasis
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Medallion, Parchment


class MissionPanel(Parchment):
    def __init__(self, take: Callable[[Offer], object], *, large: bool = False) -> None:
        super().__init__()
        self._seal = Medallion(theme.BLOOD, "scroll-unfurled", 64 if large else 42)
        self._name = Line("", theme.names(30 if large else 21), theme.CARD_TEXT)
        self._prize = Line("", theme.bold(16 if large else 14), theme.WYRDSTONE_ON_CARD)
        self._task = Label("", theme.body(18 if large else 15), theme.CARD_TEXT, wrap=True)
        self._offers = OfferButtons(take, emphasis=Emphasis.ON_CARD)
        self._wait = Label("", theme.body(13), theme.CARD_MUTED)
        title = row(self._seal, (column(None, self._name, self._prize, None, gap=0), 1))
        buttons = row(self._offers, self._wait, None, gap=6)
        self.setLayout(column(title, self._task, buttons, gap=6, margin=18 if large else 10))
        self.setAccessibleName("Secret mission")

    def show_mission(self, mission: MissionBrief | None) -> None:
        self.setVisible(mission is not None)
        if mission:
            self._seal.show_as(theme.BLOOD, mission.icon)
            self._name.setText(mission.name)
            self._prize.setText(mission.prize)
            self._task.setText(mission.task)
            self._offers.show_offers(mission.offers)
            self._wait.setText(mission.wait)
