"""The city as a viewer knew it, whatever the mode."""

from dataclasses import replace
from importlib import import_module

from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.city.records import City
from app.engine.state import State
from app.ui.map.overlay import Overlay


def overlay_of(state: State, viewer: str | None, end: TurnEnd | None = None) -> Overlay:
    """Now, or as a turn ended."""
    mode = import_module(f"app.ui.{state.one(Campaign).mode.value}.overlay")
    overlay: Overlay = (
        mode.overlay_after(state, end, viewer) if end else mode.overlay_for(state, viewer)
    )
    return overlay


def singled_out(city: City, overlay: Overlay, warband: str) -> Overlay:
    """With every place but one warband's under mist. With no warband, nothing changes."""
    misted = {
        place: replace(spot, fogged=True)
        for place in city.by_id
        for spot in [overlay.spot(place)]
        if warband and not any(pin.banner and pin.banner.id == warband for pin in spot.pins)
    }
    return replace(overlay, spots={**overlay.spots, **misted})
