"""The part of a campaign's set-up that picks its map."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.invariants import remarks
from app.engine.city.records import City, PlaceKind
from app.engine.city.settlements import with_settlements
from app.engine.errors import Refusal
from app.engine.service.campaign.set_up import chosen_map
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.sheets import NoteSheet
from app.ui.map_editor import sources
from app.ui.map_editor.editor import start_editing


class MapChooser(QWidget):
    """A narrow column of buttons. The set-up screen shows `chosen` on its own canvas."""

    changed = Signal(CityMap)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._session = desk.service.session
        mode = self._session.state.one(Campaign).mode
        self._sheets, self._mode = desk.sheets, mode
        built_in = CityMap(shrouded_city() if mode == ModeId.FOG_OF_WAR else ruined_city())
        self.chosen = built_in
        self._name = Line("", theme.names(21))
        self._about = Label("", theme.body(14), theme.MUTED, wrap=True)
        self._warning = Label("", theme.body(14), theme.WARNING, wrap=True)
        buttons = [
            (Button(caption, run, icon=icon, height=30), 1)
            for caption, icon, run in (
                ("Built-in city", "tower-flag", lambda: self.choose(built_in)),
                ("Generate…", "rolling-dices", self._generate),
                ("Open a map…", "open-folder", self._open),
                ("Draw a map…", "quill-ink", self.draw),
            )
        ]
        self.setLayout(
            column(
                column(self._name, self._about, self._warning, gap=0),
                row(*buttons[:2], gap=6),
                row(*buttons[2:], gap=6),
                gap=6,
            )
        )
        self._describe([])

    def follow_campaign(self) -> None:
        """Name the map that the campaign has, which an undo or a restart may have changed."""
        if (chosen := chosen_map(self._session.state)) != self.chosen:
            self.chosen = chosen
            self._describe([remark.text for remark in remarks(chosen.city)])

    def _generate(self) -> None:
        sources.ask_for_new_city(self._sheets, self.choose)

    def _open(self) -> None:
        sources.ask_for_file(self._sheets, self.choose)

    def draw(self) -> None:
        start_editing(self._sheets, self.chosen, "The chosen map", self.choose)

    def choose(self, drawn: CityMap) -> None:
        try:
            city = self._for_the_mode(drawn.city)
        except Refusal as refusal:
            self._sheets.push(NoteSheet("That map cannot be used", refusal.reason))
            return
        self.chosen = CityMap(city, drawn.picture)
        self._describe([remark.text for remark in remarks(city)])
        self.changed.emit(self.chosen)

    def _for_the_mode(self, city: City) -> City:
        from app.engine.city.drafting import remove_place

        for remark in remarks(city):
            if remark.grave:
                raise Refusal(remark.text)
        if self._mode == ModeId.FOG_OF_WAR:
            return with_settlements(city)
        for ship in city.of_kind(PlaceKind.SHIP):
            city = remove_place(city, ship.id).city
        return city

    def _describe(self, warnings: list[str]) -> None:
        city = self.chosen.city
        self._name.setText(city.name or "An unnamed map")
        if self._mode == ModeId.FOG_OF_WAR:
            self._about.setText(f"{len(city.places)} places and {len(city.links)} routes")
        else:
            camps = f"{len(city.camps)} camps" if city.camps else "camps at the edge"
            self._about.setText(f"{len(city.places)} streets, with {camps}")
        self._warning.setText(" ".join(warnings))
        self._warning.setVisible(bool(warnings))
