"""A form for taking over a campaign that was begun on paper."""

import re

from PySide6.QtWidgets import QGridLayout

from app.engine.campaigns.turf_war.arrivals import PaperTurf, take_over_war
from app.engine.campaigns.turf_war.rules import MOST_TURNS, TurfWarRules
from app.engine.city.atlas import CityMap
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.campaign.acting import ActingSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, number_box, text_box
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, row
from app.ui.kit.panels import Shield
from app.ui.turf_war.corrections import tunnel_box

_COLUMNS = ("Camp", "Other streets held", "Pins owned", "Mission VP", "Tunnel to", "Flags in")
_VISITED, _LOST = "-visited", "-lost"


def _numbers(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r"[\s,;&]+|\band\b", text) if word)


class _Turf:
    def __init__(self, warband: Warband, chosen: CityMap, pins: int) -> None:
        self._warband = warband
        self._camp = drop_down(
            [("", "Not on the map"), *((p.id, p.title) for p in chosen.city.places)]
        )
        self._streets = text_box(hint="3, 14, 15")
        self._pins, self._banked = number_box(pins, 1, 999), number_box(0, -999, 999)
        self._tunnel, self._flags = tunnel_box(chosen.city), text_box(hint="None")
        if chosen.city.sewers:
            self._tunnel.addItem("None, but has been down", _VISITED)
            self._tunnel.addItem("Lost! last turn", _LOST)
        self.editors = (
            self._camp,
            self._streets,
            self._pins,
            self._banked,
            self._tunnel,
            self._flags,
        )
        for caption, editor in zip(_COLUMNS, self.editors, strict=True):
            editor.setAccessibleName(f"{warband.name}: {caption}")

    def read(self) -> PaperTurf | None:
        streets = _numbers(self._streets.text())
        if not self._camp.currentData():
            if streets:
                raise Refusal(f"{self._warband.name} holds streets, so choose its camp.")
            return None
        sewers = self._tunnel.currentData()
        return PaperTurf(
            warband=self._warband.id,
            camp=self._camp.currentData(),
            streets=streets,
            pins=self._pins.value(),
            banked=self._banked.value(),
            tunnel="" if sewers in (_VISITED, _LOST) else sewers,
            sewers_visited=sewers == _VISITED,
            lost=sewers == _LOST,
            flags=_numbers(self._flags.text()),
        )


class PaperCampaign(ActingSheet):
    def __init__(self, desk: Desk, chosen: CityMap, rules: TurfWarRules) -> None:
        note = (
            "Enter the map as it stands before the next orders. Missions are dealt afresh; the "
            "organiser can then hand back the old ones, and set each warband's gold."
        )
        super().__init__(desk, "Take over a paper campaign", note, width=1100)
        self._chosen, self._rules = chosen, rules
        self._turn, self._last = (
            number_box(2, 1, MOST_TURNS),
            number_box(rules.last_turn, 1, MOST_TURNS),
        )
        self._razed = text_box(hint="None")
        self._turfs = [_Turf(warband, chosen, rules.pins) for warband in desk.state.all(Warband)]
        grid = QGridLayout()
        for index, caption in enumerate(_COLUMNS, start=1):
            grid.addWidget(Label(caption, theme.bold(14), theme.MUTED), 0, index)
        for line, (warband, turf) in enumerate(
            zip(desk.state.all(Warband), self._turfs, strict=True), 1
        ):
            name = Line(warband.name, theme.names(19))
            grid.addLayout(row(Shield(warband.colour, warband.emblem, 30), (name, 1)), line, 0)
            for index, editor in enumerate(turf.editors, start=1):
                grid.addWidget(editor, line, index)
        for index, stretch in enumerate((5, 5, 5, 0, 0, 4, 2)):
            grid.setColumnStretch(index, stretch)
        turns = field("The turn to play next", self._turn), field("Last turn", self._last)
        add(self.body, row(*turns, (field("Razed streets", self._razed), 1)), grid)
        self.add_button("Take it over", lambda: self.act(self._take_over), Look.GREEN)
        self.first_focus = self._turn

    def _take_over(self, play: Play) -> None:
        turfs = [turf for each in self._turfs if (turf := each.read())]
        rules, razed = self._rules.but(last_turn=self._last.value()), _numbers(self._razed.text())
        take_over_war(play, self._chosen, rules, self._turn.value(), turfs, razed)
