"""The city as a seat knows it, now or as a turn ended, whatever the mode."""

from functools import lru_cache, partial
from importlib import import_module

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.city.records import City, CityPicture
from app.engine.service.campaign.overlay import CityView, Overlay
from app.engine.service.pages import Look
from app.engine.state import State

_unlinked = lru_cache(maxsize=4)(partial(City.but, links=()))


def as_shown(state: State, city: City) -> City:
    """Without its links, where those are for the players to find."""
    return city if mode_of(state).open_routes else _unlinked(city)


def city_view(look: Look, turn: int | None = None) -> CityView | None:
    """With a turn, as that turn ended. None for a league, and before a map is chosen."""
    state = look.state
    if not state.one(City).places:
        return None
    end = None if turn is None else state.get(TurnEnd, str(turn))
    return view_of(state, overlay_of(state, look.viewer, end))


def view_of(state: State, overlay: Overlay) -> CityView:
    return CityView(as_shown(state, state.one(City)), state.one(CityPicture).data, overlay)


def overlay_of(state: State, viewer: str | None, end: TurnEnd | None = None) -> Overlay:
    mode = import_module(f"{__package__}.{state.one(Campaign).mode.value}.overlay")
    overlay: Overlay = (
        mode.overlay_after(state, end, viewer) if end else mode.overlay_for(state, viewer)
    )
    return overlay


def singled_out(city: City, overlay: Overlay, warband: str) -> Overlay:
    """With every place but one warband's under mist. With no warband, nothing changes."""
    misted = {
        place: spot.but(fogged=True)
        for place in city.by_id
        for spot in [overlay.spot(place)]
        if warband and not any(pin.badge and pin.badge.id == warband for pin in spot.pins)
    }
    return overlay.but(spots=overlay.spots | misted)
