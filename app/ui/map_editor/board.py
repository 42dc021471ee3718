"""The drawing board: the city under the mapmaker's tools."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter

from app.engine.city import borders, drafting, scenery
from app.engine.city.drafting import MapEdit
from app.engine.city.geometry import nearest_on, rounded, sides
from app.engine.city.invariants import unreachable
from app.engine.city.records import City, Line, Point
from app.engine.service.campaign.overlay import DrawnRoute, Overlay, PlaceMark, Spot
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.map.art.inks import INK, around, grown, pen, polygon, use
from app.ui.map.hand import is_a_drag
from app.ui.map.labels import label_size, lay_out
from app.ui.map.view import ARROWS, MapView
from app.ui.map_editor.draft import MapDraft

_GRIP = 10
"""How near, in pixels, the pointer must come to a border or a corner."""
_PULL = 34
_TRACED = Badge(id="", name="", colour=theme.AMBER, emblem="")
"""Washes the streets that have been traced on a picture, to tell them from the rest."""
_LEFT = Qt.MouseButton.LeftButton
_Key = Qt.Key


class ToolCard(NamedTuple):
    caption: str
    icon: str
    advice: str


class DrawingTool(Enum):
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


ONE_CLICK: dict[DrawingTool, Callable[[City, Point], MapEdit]] = {
    DrawingTool.MARKER: drafting.add_marker,
    DrawingTool.GATE: scenery.toggle_gate,
    DrawingTool.BREACH: scenery.toggle_breach,
}
TWO_CLICKS: dict[DrawingTool, Callable[[City, Point, Point], MapEdit]] = {
    DrawingTool.BRIDGE: drafting.add_bridge,
    DrawingTool.CRATER: scenery.dig_crater,
}
MANY_CLICKS: dict[DrawingTool, Callable[[City, Sequence[Point]], MapEdit]] = {
    DrawingTool.STREET: drafting.add_district,
    DrawingTool.RIVER: scenery.draw_river,
    DrawingTool.WALL: scenery.draw_wall,
}
ILLUSTRATING = (DrawingTool.WALL, DrawingTool.GATE, DrawingTool.BREACH, DrawingTool.CRATER)
"""Of no use on a picture, which shows its own."""


class DrawingBoard(MapView):
    def __init__(self, draft: MapDraft) -> None:
        super().__init__()
        self.tool = DrawingTool.SELECT
        self._draft = draft
        self._points: list[Point] = []
        """The corners clicked so far."""
        self._from = ""
        """The first end of a link."""
        self._cursor: Point | None = None
        self._pressed: QPointF | None = None
        self._grip: Point | None = None
        self._holding = ""
        """The place whose border, number or link is being dragged."""
        self._dragging = False
        self._marked: tuple[City, DrawingTool] | None = None
        self.setAccessibleName("Drawing board")
        draft.changed.connect(self.refresh)
        self.refresh()

    def take_up(self, tool: DrawingTool) -> None:
        self.tool, self._points, self._from = tool, [], ""
        self.setCursor(
            Qt.CursorShape.ArrowCursor if tool is DrawingTool.SELECT else Qt.CursorShape.CrossCursor
        )
        self.refresh()

    def refresh(self) -> None:
        city, old = self._draft.city, self.artwork.source
        if (city.width, city.height, city.picture) != (old.width, old.height, old.picture):
            self._points = []
            self.show_city(city, self._draft.map.picture)
        if self._marked != (city, self.tool):
            self._marked = city, self.tool
            self.revise_city(city, self._draft.map.picture, self._overlay(city))
        self._from = self._from if self._from in city.by_id else ""
        if self._holding and self._holding not in city.by_id:
            self.let_go()
        self.update()

    def _overlay(self, city: City) -> Overlay:
        badges = (
            (set(unreachable(city)), PlaceMark("breaking-chain", theme.BLOOD)),
            (city.sewers, PlaceMark("water-mill", "#3C4A1E")),
            (city.moorings, PlaceMark("anchor", "#2459A6")),
        )
        spots = {
            id_: Spot(
                holder=_TRACED if city.picture else None,
                camp=id_ in city.camps,
                marks=tuple(m for ids, m in badges if id_ in ids),
            )
            for id_ in city.by_id
        }
        # Shared borders speak for themselves, until it is the links that are being edited.
        links = city.links if self.tool is DrawingTool.LINK else borders.unseen_links(city)
        return Overlay(spots, tuple(map(DrawnRoute, links)))

    # What the pointer is near

    def _on_border(self, point: Point, outlines: list[Line]) -> Point | None:
        """The nearest corner within the pointer's grip, or else the nearest point of a side."""
        corners = [corner for outline in outlines for corner in outline]
        edges = [nearest_on(point, *side) for outline in outlines for side in sides(outline)]
        for spots in (corners, edges):
            nearest = min(spots, key=lambda spot: math.dist(spot, point), default=None)
            if nearest and math.dist(nearest, point) * self.zoom < _GRIP:
                return rounded(nearest)
        return None

    def _outlines_near(self, point: Point) -> list[Line]:
        return [
            place.outline
            for place in self.city.places
            if place.outline
            and grown(self.artwork.boxes[place.id], _GRIP / self.zoom).contains(*point)
        ]

    def _snapped(self, point: Point) -> Point:
        if self.tool not in (DrawingTool.STREET, DrawingTool.WALL):
            return point
        if self._points and math.dist(point, self._points[0]) * self.zoom < _GRIP:
            return self._points[0]
        return self._on_border(point, [*self._outlines_near(point), self.city.wall]) or point

    def _on_label(self, place: str, point: Point) -> bool:
        found = self.city.place(place)
        size = label_size(self.zoom) / self.zoom
        y = lay_out(found, Spot()).number_at[1] * size / 2
        return not found.outline or math.dist(point, (found.at[0], found.at[1] + y)) < 26 * size

    # Using the tools

    def _click(self, position: QPointF) -> None:
        draft, point, place = self._draft, self.to_map(position), self.place_at(position)
        if self.tool is DrawingTool.SELECT:
            draft.select(place or self._holding)
        elif self.tool in ONE_CLICK:
            draft.edit(ONE_CLICK[self.tool], point)
        elif self.tool is DrawingTool.LINK:
            start, self._from = self._from, "" if self._from else place
            if start and place and start != place:
                draft.edit(drafting.toggle_link, start, place)
        elif self.tool in TWO_CLICKS:
            self._click_an_end(point)
        elif (point := self._snapped(point)) in self._points[:1] and len(self._points) > 2:
            self._finish()
        elif point not in self._points:
            self._points.append(point)
        self.update()

    def _click_an_end(self, point: Point) -> None:
        hit = [b for b in self.city.bridges if math.dist(nearest_on(point, *b.ends), point) < 8]
        if self._points:
            self._draft.edit(TWO_CLICKS[self.tool], self._points.pop(), point)
        elif hit and self.tool is DrawingTool.BRIDGE:
            self._draft.edit(drafting.remove_bridge, hit[0])
        else:
            self._points.append(point)

    def _finish(self) -> None:
        draw = MANY_CLICKS.get(self.tool)
        if draw and self._points and self._draft.edit(draw, tuple(self._points)):
            self._points = []
        self.update()

    def _end_drag(self, position: QPointF) -> None:
        draft, point = self._draft, self.to_map(position)
        if self.tool is DrawingTool.LINK:
            if (other := self.place_at(position)) not in ("", self._holding):
                draft.edit(drafting.toggle_link, self._holding, other)
            self._from = ""
        elif self._grip:
            draft.edit(drafting.pull_border, self._holding, self._grip, point, _PULL / self.zoom)
        else:
            draft.edit(drafting.move_label, self._holding, point)

    # Events

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            return
        self._pressed, self._dragging = event.position(), False
        point, place = self.to_map(event.position()), self.place_at(event.position())
        self._grip, self._holding = None, ""
        if event.button() == _LEFT and self.tool is DrawingTool.LINK:
            self._holding = place
        elif event.button() == _LEFT and self.tool is DrawingTool.SELECT:
            chosen = self.city.by_id.get(self._draft.selected)
            if chosen and (grip := self._on_border(point, [chosen.outline])):
                self._grip, self._holding = grip, chosen.id
            elif place and self._on_label(place, point):
                self._holding = place

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        self._cursor = self._snapped(self.to_map(position))
        if self._pressed is not None:
            self._dragging |= is_a_drag(self._pressed, position)
            if self._dragging and not self._holding:
                self.pan_by(position - self._pressed)
                self._pressed = position
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        if self._dragging and self._holding:
            self._end_drag(event.position())
        elif not self._dragging and event.button() == _LEFT:
            self._click(event.position())
        self.let_go()

    def let_go(self) -> None:
        self._pressed, self._dragging, self._grip, self._holding = None, False, None, ""
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._finish()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        chosen = self.city.by_id.get(self._draft.selected)
        if self._points:
            self._points.pop()
        elif chosen and self.tool is DrawingTool.SELECT:
            corner = self._on_border(self.to_map(event.pos()), [chosen.outline])
            if corner and corner in chosen.outline:
                self._draft.edit(drafting.remove_corner, chosen.id, corner)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen = event.key(), self._draft.selected
        erasing = key in (_Key.Key_Delete, _Key.Key_Backspace)
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self._finish()
        elif key == _Key.Key_Escape and (self._points or self._from):
            self._points, self._from = [], ""
        elif key == _Key.Key_Escape and chosen:
            self._draft.select("")
        elif erasing and self._points:
            self._points.pop()
        elif erasing and chosen and self.tool is DrawingTool.SELECT:
            self._draft.edit(drafting.remove_place, chosen)
        elif key in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if place := self.place_towards(chosen, ARROWS[_Key(key)]):
                self.bring_into_view(place)
                self._draft.select(place)
        else:
            super().keyPressEvent(event)
        self.update()

    # Painting

    def _line(self, painter: QPainter, points: Line, colour: str, *, closed: bool = False) -> None:
        shown = self.view_transform().map(polygon([*points, *points[:closed]]))
        for line in (pen(theme.tint(INK, 0.8), 4.5), pen(colour, 2.2)):
            use(painter, None, line)
            painter.drawPolyline(shown)

    def _handles(self, painter: QPainter, points: Line, reach: float = 3.5) -> None:
        use(painter, theme.CARD, pen(INK, 1.2))
        for spot in map(self.to_screen, points):
            painter.drawEllipse(around((spot.x(), spot.y()), reach))

    def paint_live(self, painter: QPainter) -> None:
        city, cursor = self.city, self._cursor
        if city.picture and city.river:
            use(painter, None, pen(theme.tint("#3F86B8", 0.45), city.river.width * self.zoom))
            painter.drawPolyline(self.view_transform().map(polygon(city.river.course)))
        for bridge in city.bridges if city.picture else ():
            self._line(painter, bridge.ends, theme.GILT)
        if chosen := city.by_id.get(self._draft.selected):
            outline = chosen.outline
            if self._dragging and self._grip and cursor:
                outline = drafting.pulled(outline, self._grip, cursor, _PULL / self.zoom)
            for other in city.neighbours(chosen.id):
                use(painter, theme.tint("#2459A6", 0.16), pen(theme.tint("#2459A6", 0.7), 1.5))
                self.paint_outline(painter, other)
            use(painter, theme.tint(theme.GLOW, 0.25), None if outline else pen(INK, 2))
            self.paint_outline(painter, chosen.id)
            self._line(painter, outline, theme.GLOW, closed=True)
            if self.tool is DrawingTool.SELECT:
                self._handles(painter, outline, 4.5 if len(outline) < 20 else 2.5)
        if start := self._from or (self._holding if self._dragging and not self._grip else ""):
            at = city.place(start).at
            self._line(painter, (at, cursor or at), theme.GILT)
            self._handles(painter, (at, cursor or at), 6)
        if self.tool in TWO_CLICKS or self.tool in MANY_CLICKS:
            points = (*self._points, *([cursor] if cursor and self.underMouse() else []))
            self._line(painter, points, theme.GLOW)
            self._handles(painter, points)
            self._handles(painter, points[:1], 6)
