"""A scenario's deployment diagram: shapes as a file gives them, and the drawing made of those.

Everything is in inches from the table's top left corner. Whatever shows a drawing paints its
polygons and then its captions, and decides nothing.
"""

from enum import StrEnum
from math import cos, hypot, sin, tau
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.state import Value

_Inches = Annotated[float, Meta(ge=0, le=240)]
Length = Annotated[float, Meta(gt=0, le=240)]
_Point = tuple[float, float]
_Spot = tuple[_Inches, _Inches]


class Role(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    WARBAND = "warband"
    """Any side's ground, in a scenario with no defender."""
    BUILDING = "building"
    ROAD = "road"
    WATER = "water"
    WOODS = "woods"
    GOAL = "goal"
    CREATURE = "creature"


_COLOURS = {
    Role.ATTACKER: ("#E3B3A0", "#8E1C19"),
    Role.DEFENDER: ("#B4C3CF", "#27466B"),
    Role.WARBAND: ("#D9C08A", "#5A4220"),
    Role.BUILDING: ("#B1A28B", "#2E2217"),
    Role.ROAD: ("#F7F0DC", "#6B573C"),
    Role.WATER: ("#9DB0A5", "#24473F"),
    Role.WOODS: ("#B3BC86", "#3C4F16"),
    Role.GOAL: ("#A8DC3C", "#35550B"),
    Role.CREATURE: ("#B79DCC", "#46285E"),
}
"""Each as its fill and its ink."""
_GROUND = ("#EBDDB8", "#2E2217")
_DISC_SIDES = 48
_ZONES = (Role.ATTACKER, Role.DEFENDER, Role.WARBAND)


class _Shape(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="shape"):
    role: Role
    label: str = ""


class Edge(_Shape, frozen=True, kw_only=True, tag="edge"):
    """A strip along one side of the table."""

    side: Literal["north", "south", "east", "west"]
    depth: Length
    inset: _Inches = 0
    """How far short of each corner it stops."""


class Box(_Shape, frozen=True, kw_only=True, tag="box"):
    size: tuple[Length, Length]
    at: _Spot | None = None
    """Its middle. Left out, that is the table's."""


class Disc(_Shape, frozen=True, kw_only=True, tag="disc"):
    radius: Length
    at: _Spot | None = None


class Arrow(_Shape, frozen=True, kw_only=True, tag="arrow"):
    start: _Spot
    end: _Spot

    def __post_init__(self) -> None:
        if self.start == self.end:
            raise ValueError("an arrow must not end where it starts")


class Diagram(Value, frozen=True, kw_only=True, omit_defaults=True):
    table: tuple[Length, Length] = (48, 48)
    shapes: Annotated[tuple[Edge | Box | Disc | Arrow, ...], Meta(max_length=100)] = ()


class Polygon(Value, frozen=True, kw_only=True):
    points: tuple[_Point, ...]
    fill: str
    ink: str


class Caption(Value, frozen=True, kw_only=True):
    centre: _Point
    text: str
    ink: str
    angle: int = 0
    """Clockwise, in degrees."""


class Drawing(Value, frozen=True, kw_only=True):
    width: float
    depth: float
    line: float
    """The width of every outline."""
    lettering: float
    """The height of every caption."""
    polygons: tuple[Polygon, ...]
    captions: tuple[Caption, ...]
    words: str
    """What it shows, for those who cannot see it."""


def drawing_of(diagram: Diagram) -> Drawing:
    width, depth = diagram.table
    letter = max(width, depth) / 20
    middle = (width / 2, depth / 2)
    polygons = [_rectangle(middle, diagram.table, _GROUND)]
    captions = []
    for shape in diagram.shapes:
        fill, ink = colours = _COLOURS[shape.role]
        angle = 0
        if isinstance(shape, Arrow):
            polygons.append(_arrow(shape, letter, ink))
            spot = _beside(shape, letter)
        elif isinstance(shape, Disc):
            x, y = shape.at or middle
            turns = (tau * step / _DISC_SIDES for step in range(_DISC_SIDES))
            rim = tuple((x + shape.radius * cos(a), y + shape.radius * sin(a)) for a in turns)
            polygons.append(Polygon(points=rim, fill=fill, ink=ink))
            reach = shape.radius + letter * 0.7
            spot = (x, y - reach if shape.role in _ZONES else y + reach)
        else:
            (x, y), size = _extent(shape, diagram)
            polygons.append(_rectangle((x, y), size, colours))
            if size[1] > 2 * size[0]:
                spot, angle = (x, y), -90
            elif shape.role not in _ZONES and size[0] < 8 * letter:
                spot = (x, y + size[1] / 2 + letter * 0.7)
            else:
                # The middle of a large zone is often taken by what it surrounds.
                spot = (x, y - size[1] / 2 + 1.6 * letter if size[1] > 6 * letter else y)
        if shape.label:
            captions.append(Caption(centre=spot, text=shape.label, ink=ink, angle=angle))
    labels = "; ".join(dict.fromkeys(caption.text for caption in captions))
    return Drawing(
        width=width,
        depth=depth,
        line=letter / 10,
        lettering=letter,
        polygons=tuple(polygons),
        captions=tuple(captions),
        words=f'A table of {width:g}" by {depth:g}". {labels}'.strip(),
    )


def _extent(shape: Edge | Box, diagram: Diagram) -> tuple[_Point, _Point]:
    """Its middle and its size."""
    width, depth = diagram.table
    if isinstance(shape, Box):
        return shape.at or (width / 2, depth / 2), shape.size
    half = shape.depth / 2
    if shape.side in ("north", "south"):
        y = half if shape.side == "north" else depth - half
        return (width / 2, y), (width - 2 * shape.inset, shape.depth)
    x = half if shape.side == "west" else width - half
    return (x, depth / 2), (shape.depth, depth - 2 * shape.inset)


def _rectangle(centre: _Point, size: _Point, colours: tuple[str, str]) -> Polygon:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    points = tuple((centre[0] + i * size[0] / 2, centre[1] + j * size[1] / 2) for i, j in corners)
    return Polygon(points=points, fill=colours[0], ink=colours[1])


def _arrow(arrow: Arrow, head: float, ink: str) -> Polygon:
    (x, y), (to_x, to_y) = arrow.start, arrow.end
    length = hypot(to_x - x, to_y - y)
    dx, dy, neck, shaft = (to_x - x) / length, (to_y - y) / length, length - head, head / 12
    half = ((0.0, shaft), (neck, shaft), (neck, head / 2))
    outline = (*half, (length, 0.0), *((along, -across) for along, across in reversed(half)))
    points = tuple((x + a * dx - b * dy, y + a * dy + b * dx) for a, b in outline)
    return Polygon(points=points, fill=ink, ink=ink)


def _beside(arrow: Arrow, letter: float) -> _Point:
    (x, y), (to_x, to_y) = arrow.start, arrow.end
    if abs(to_x - x) > abs(to_y - y):
        return (x + to_x) / 2, (y + to_y) / 2 - letter
    return (x + to_x) / 2 + letter * (0.6 + len(arrow.label) / 4), (y + to_y) / 2
