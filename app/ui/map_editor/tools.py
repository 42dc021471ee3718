"""The mapmaker's tools, and the edit that each one's clicks come to."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from app.engine.city import drafting, scenery
from app.engine.city.drafting import Edit
from app.engine.city.records import City, Point


class ToolCard(NamedTuple):
    caption: str
    icon: str
    advice: str


class Tool(Enum):
    SELECT = ToolCard(
        "Select",
        "arrow-cursor",
        "Click a place. Drag its border to reshape it, or its number to move that. "
        "Right-click a corner to remove it.",
    )
    STREET = ToolCard(
        "Street",
        "pencil",
        "Click each corner, then the first again or Enter. Overlap a neighbour or the river, and "
        "the street is trimmed to meet it.",
    )
    MARKER = ToolCard(
        "Marker", "position-marker", "Click to drop a place that has routes instead of borders."
    )
    LINK = ToolCard(
        "Link", "linked-rings", "Click two places, or drag between them, to link or unlink them."
    )
    RIVER = ToolCard("River", "river", "Click along the middle of the river, then press Enter.")
    BRIDGE = ToolCard(
        "Bridge", "stone-bridge", "Click one bank and then the other. Click a bridge to remove it."
    )
    WALL = ToolCard("Wall", "castle", "Click where each tower stands, then the first again.")
    GATE = ToolCard("Gate", "medieval-gate", "Click the wall to add a gate, or to remove one.")
    BREACH = ToolCard("Breach", "broken-wall", "Click the wall to breach it, or to mend a breach.")
    CRATER = ToolCard("Crater", "comet-spark", "Click where the comet fell, then the crater’s rim.")


ONE_CLICK: dict[Tool, Callable[[City, Point], Edit]] = {
    Tool.MARKER: drafting.add_marker,
    Tool.GATE: scenery.toggle_gate,
    Tool.BREACH: scenery.toggle_breach,
}
TWO_CLICKS: dict[Tool, Callable[[City, Point, Point], Edit]] = {
    Tool.BRIDGE: drafting.add_bridge,
    Tool.CRATER: scenery.dig_crater,
}
MANY_CLICKS: dict[Tool, Callable[[City, Sequence[Point]], Edit]] = {
    Tool.STREET: drafting.add_district,
    Tool.RIVER: scenery.draw_river,
    Tool.WALL: scenery.draw_wall,
}
ILLUSTRATING = (Tool.WALL, Tool.GATE, Tool.BREACH, Tool.CRATER)
"""Of no use on a picture, which shows its own."""
