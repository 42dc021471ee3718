"""What the screen of either map campaign does: a canvas, a side panel, and some next steps."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from app.engine.battle.records import battle_for
from app.engine.campaigns.names import name_of
from app.engine.city.records import City, CityPicture
from app.engine.play import Calendar
from app.ui.campaign.side_panel import SidePanel
from app.ui.desk import Desk
from app.ui.kit.layouts import row
from app.ui.map.canvas import MapCanvas
from app.ui.screen import NextStep, Screen

if TYPE_CHECKING:
    from app.ui.campaign.set_up import MapSetUp

S = TypeVar("S", bound="MapSetUp")


class MapScreen(Screen, Generic[S]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.canvas = MapCanvas()
        self.setFocusProxy(self.canvas)
        self._set_up: S | None = None

    def add_panel(self, panel: SidePanel) -> None:
        self._extra = panel.extra
        self.setLayout(row((self.canvas, 1), panel, gap=0))

    def make_set_up(self) -> S:
        """Import it here: the map tools are heavy, and a campaign under way never needs them."""
        raise NotImplementedError

    def show_city(self) -> S | None:
        """The campaign's map, or before its first turn the one chosen. Then it gives the set-up."""
        state = self.desk.state
        if state.one(Calendar).phase:
            if self._set_up and not self._set_up.isHidden():
                if self.desk.sheets.top is None:
                    self.canvas.setFocus()
                self._set_up.hide()
            self.canvas.show_city(state.one(City), state.one(CityPicture).data)
            return None
        if self._set_up is None:
            self._set_up = self.make_set_up()
            self._set_up.chooser.changed.connect(lambda _: self.refresh())
            self._extra.addWidget(self._set_up)
        self._set_up.show()
        self.canvas.show_city(self._set_up.chosen.city, self._set_up.chosen.picture)
        return self._set_up

    def back_to_battle(self, fights: Iterable[str]) -> NextStep | None:
        for fight in fights:
            if battle := battle_for(self.desk.state, fight):
                return NextStep("Back to the battle", partial(self.desk.go, "battle", battle.id))
        return None

    def to_aftermath(self, caption: str, warband: str) -> NextStep:
        name = name_of(self.desk.state, warband)
        return NextStep(f"{caption} {name}", partial(self.open_aftermath, warband))

    def open_aftermath(self, warband: str) -> None:
        self.desk.toast.put_away()
        self.desk.go("aftermath", warband)
