"""Ways into the map editor from the window: its menu, and a dropped file."""

from pathlib import Path

from app.engine.city.atlas import CityMap
from app.engine.city.records import City, CityPicture
from app.ui.map_editor import sources
from app.ui.map_editor.chooser import MapChooser
from app.ui.map_editor.editor import MapEditor, start_editing
from app.ui.window import Window


def _set_up_chooser(window: Window) -> MapChooser | None:
    """Where a map would go, if a campaign is being set up."""
    return next((each for each in window.findChildren(MapChooser) if each.isVisible()), None)


def open_editor(window: Window) -> None:
    """The menu's command."""
    if chooser := _set_up_chooser(window):
        chooser.draw()
        return
    state = window.frame.desk.service.session.state if window.frame else None
    city = state.stored(City) if state else None
    in_play = CityMap(city, state.one(CityPicture).data) if state and city else None
    start_editing(window.sheets, in_play, "This campaign’s map")


def edit_file(window: Window, path: Path) -> None:
    """Open a dropped picture or map file. A campaign that is being set up takes a finished map."""
    chooser = _set_up_chooser(window)

    def take(drawn: CityMap) -> None:
        if chooser and drawn.city.places:
            chooser.choose(drawn)
        else:
            window.sheets.push(MapEditor(window.sheets, drawn, chooser.choose if chooser else None))

    sources.read(window.sheets, path, take)
