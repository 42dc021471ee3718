"""Writes each player's private briefing, and the map as they know it."""

from collections.abc import Callable, Sequence

from app.engine.campaigns.briefings import Briefing, write_briefings
from app.engine.city.records import City, CityPicture
from app.engine.errors import FileError
from app.engine.service.campaign.overlay import Overlay
from app.engine.wording import counted
from app.ui.desk import Desk
from app.ui.kit import pickers
from app.ui.kit.work import work_behind_sheet
from app.ui.map.picture import map_image

_WIDTH = 1560


def send_briefings(
    desk: Desk, briefings: Sequence[Briefing], overlay_of: Callable[[str], Overlay]
) -> None:
    """Into a folder beside the campaign's file: a text and a picture for each warband."""
    state, path = desk.state, desk.session.path
    folder = path.with_name(f"{path.stem} briefings")
    city, picture = state.one(City), state.one(CityPicture).data
    overlays = {briefing.warband: overlay_of(briefing.warband) for briefing in briefings}

    def write() -> None:
        for warband, file in write_briefings(state, briefings, folder).items():
            image = map_image(city, overlays[warband], picture, _WIDTH)
            if not image.save(str(file.with_suffix(".png"))):
                raise FileError(f"The maps could not be written to {folder}.")

    def written(_: None) -> None:
        desk.note("The players' private briefings were written.")
        desk.say(
            f"Wrote {counted(len(briefings), 'briefing')} in “{folder.name}”, beside the campaign. "
            "Send each player only their own.",
            ("Open the folder", lambda: pickers.reveal(folder)),
        )

    work_behind_sheet(desk.sheets, "Writing the briefings", write, written)
