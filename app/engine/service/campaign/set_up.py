"""Before a map campaign's first turn: the choice of map."""

from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.atlas import CityMap, adopt_map, ruined_city, shrouded_city
from app.engine.city.records import City, CityPicture, picture_digest
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Calendar, Play
from app.engine.service.campaign.maps import as_shown
from app.engine.service.campaign.overlay import CityView, Overlay, marker_routes
from app.engine.service.campaign.seating import sheet
from app.engine.service.commands import command
from app.engine.service.offers import Offer
from app.engine.state import State

ADD_WARBAND = Offer("Add a warband", sheet("new_warband_page"), icon="flying-flag")


def chosen_map(state: State) -> CityMap:
    """The mode's built-in city, until another is chosen."""
    if state.one(City).places:
        return CityMap(state.one(City), state.one(CityPicture).data)
    in_fog = state.one(Campaign).mode is ModeId.FOG_OF_WAR
    return CityMap(shrouded_city() if in_fog else ruined_city())


def bare_view(state: State) -> CityView:
    chosen = chosen_map(state)
    city = as_shown(state, chosen.city)
    return CityView(city, chosen.picture, Overlay(routes=marker_routes(city)))


def choose_map(play: Play, chosen: CityMap) -> None:
    # The check needs the geometry library.
    from app.engine.city.invariants import faults

    if play.one(Calendar).phase or play.one(Campaign).mode is ModeId.LEAGUE:
        raise Refusal("A map is chosen before a map campaign's first turn.")
    if fault := next(faults(chosen.city), ""):
        raise Refusal(fault)
    if chosen.city.picture != picture_digest(chosen.picture):
        raise Refusal("That picture is not the one that the map was drawn on.")
    if chosen != chosen_map(play):
        city = adopt_map(play, chosen)
        play.report(Edited(text=f"The map is {city.name or 'an unnamed city'}."))


CHOOSE_MAP = command(choose_map)
