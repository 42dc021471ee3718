"""The city as a viewer knew it, whatever the mode."""

from importlib import import_module

from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.state import State
from app.ui.map.overlay import Overlay


def overlay_of(state: State, viewer: str | None, end: TurnEnd | None = None) -> Overlay:
    """Now, or as a turn ended."""
    mode = import_module(f"app.ui.{state.one(Campaign).mode.value}.overlay")
    overlay: Overlay = (
        mode.overlay_after(state, end, viewer) if end else mode.overlay_for(state, viewer)
    )
    return overlay
