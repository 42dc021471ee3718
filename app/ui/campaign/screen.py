"""The campaign's screen. A campaign's mode never changes, so it is built with one part."""

from app.engine.service.frame import frame_page
from app.ui.desk import Desk
from app.ui.screen import Screen


def create(desk: Desk) -> Screen:
    """A league never loads the map's painters."""
    if not desk.page(frame_page()).has_map:
        from app.ui.campaign.league import LeagueScreen

        return LeagueScreen(desk)
    from app.ui.campaign.map_screen import MapScreen

    return MapScreen(desk)
