"""The organiser's corrections in the fog. Points and gold are corrected without a look."""

from app.engine.campaigns.fog_of_war import corrections
from app.engine.campaigns.fog_of_war.ground import bands_playing, holder_of, on_land
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.names import name_of
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.campaign.corrections import CORRECT_GOLD, Asks, Correction, place_options
from app.engine.service.commands import command
from app.engine.service.forms import Ask
from app.engine.state import NOBODY, State


def correct_location(play: Play, place: str, warband: str, reason: str) -> None:
    corrections.correct_holder(play, place, warband, reason)


ADJUST_POINTS = command(corrections.adjust_points)
CORRECT_LOCATION = command(correct_location, private=True)
CORRECT_PRIMARY = command(corrections.correct_primary, private=True)
CORRECT_ROUTE = command(corrections.correct_route, private=True)


def _bands(state: State) -> list[Option]:
    return [Option(band.id, name_of(state, band.id)) for band in bands_playing(state)]


def _on_land(state: State) -> list[Option]:
    land = on_land(state)
    return [option for option in place_options(state) if option.id in land]


def _points(_: State, warband: str) -> Asks:
    return ADJUST_POINTS.begun(warband=warband), [
        Ask("points", "Campaign points to add, or below 0 to take away", least=-9_999, most=9_999),
        Ask("hatred", "Hatred to add, or below 0 to take away", least=-999, most=999),
    ]


def _holder(state: State, place: str) -> Asks:
    holders = [Option(NOBODY, "Nobody"), *_bands(state)]
    holder = Ask("warband", "Held by", holder_of(state, place), holders)
    return CORRECT_LOCATION.begun(place=place), [holder]


def _primary(state: State, warband: str) -> Asks:
    at = Ask("place", "Stands at", state.get(FogWarband, warband).at, _on_land(state))
    return CORRECT_PRIMARY.begun(warband=warband), [at]


def _route(state: State, place: str) -> Asks:
    other = Ask("other", "Open or close its route to", options=_on_land(state))
    return CORRECT_ROUTE.begun(one=place), [other]


CORRECTIONS = (
    Correction("points", "Points", "Warband", _bands, _points),
    CORRECT_GOLD,
    Correction("holder", "Holder", "Location", place_options, _holder, secret=True),
    Correction("primary", "Primary", "Warband", _bands, _primary, secret=True),
    Correction("route", "Route", "Location", _on_land, _route, secret=True),
)
