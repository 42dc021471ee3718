"""A city's overlay as SVG, to lay over its bare picture on a phone or in the published page.

`city_defs` holds what never changes, once for each document. Every `overlay_svg` refers to it, and
so does a shape for taps: `<use href="#{ground_id(place)}">`. Both go inside an `<svg>` whose view
box is the city. The document supplies the fonts Body and Names, and says where an icon is.
"""

import math
from collections.abc import Callable, Iterator
from html import escape

from app.engine.city.berths import berthed
from app.engine.city.records import City, Place, PlaceKind, Point
from app.engine.service.campaign.overlay import (
    Overlay,
    Pin,
    PinStyle,
    Route,
    RouteStyle,
    Spot,
    Tone,
)

IconUrl = Callable[[str], str]

_INK, _PAPER, _BLOOD, _LEGAL = "#2E2217", "#FAF2DC", "#A3201D", "#8FD11C"
_TONES = {Tone.DANGER: _BLOOD, Tone.PRIZE: "#B98A2A", Tone.PLAN: "#E8A033", Tone.GOOD: "#41680F"}
_ROUTES = {
    RouteStyle.KNOWN: ("#2459A6", "none"),
    RouteStyle.TUNNEL: ("#3C4A1E", "9 4"),
    RouteStyle.CLOSED: ("#7A2A20", "5 4"),
    RouteStyle.PLANNED: ("#2459A6", "5 4"),
    RouteStyle.MOVE: ("#41680F", "none"),
}
_BODIES = {
    PinStyle.PRIMARY: "square",
    PinStyle.DEFENDABLE: "disc",
    PinStyle.OCCUPIED: "disc",
    PinStyle.CONTROLLED: "dot",
}
_RIM = 'stroke="#FFF8E6" stroke-width="1.8"'
_SHAPES = (
    f'<path id="pin" d="M0 20C-4 13-12.5 8-12.5 0a12.5 12.5 0 0 1 25 0C12.5 8 4 13 0 20" {_RIM}/>'
    f'<rect id="square" x="-15" y="-15" width="30" height="30" rx="2.5" {_RIM}/>'
    f'<circle id="disc" r="15" {_RIM}/><circle id="dot" r="8" {_RIM}/>'
    f'<circle id="number" r="11.5" fill="{_PAPER}" stroke="{_INK}" stroke-width="1.3"/>'
)
_LONGEST_NAME = 22


def ground_id(place: str) -> str:
    return f"g{place.encode().hex()}"


def city_defs(city: City, icon_url: IconUrl) -> str:
    ashore = [place for place in city.places if place.kind is not PlaceKind.SHIP]
    labels = "".join(_label(place, icon_url) for place in ashore)
    return f'<defs>{_SHAPES}{"".join(map(_ground, ashore))}<g id="labels">{labels}</g></defs>'


def overlay_svg(city: City, overlay: Overlay, icon_url: IconUrl) -> str:
    city = berthed(city, overlay.ships)
    ships = city.of_kind(PlaceKind.SHIP)
    spots = [(place, overlay.spot(place.id)) for place in city.places]
    routes = [route for route in overlay.routes if all(end in city.by_id for end in route.ends)]
    parts = (
        "<defs>",
        *map(_ground, ships),
        '</defs><g fill-opacity=".3" stroke-width="3" stroke-linejoin="round">',
        *(wash for p, spot in spots for wash in _washes(p, spot, lit=p.id in overlay.glowing)),
        '</g><g fill="none" stroke-linecap="round">',
        *(_route(city, route) for route in routes),
        '</g><use href="#labels"/>',
        *(_label(ship, icon_url) for ship in ships),
        '<g color="#FFF8E6">',
        *(piece for place, spot in spots for piece in _pieces(place, spot, icon_url)),
        "</g>",
        *(_tag(city, route) for route in routes if route.label),
    )
    return "".join(parts)


def _at(point: Point, across: float = 0, down: float = 0) -> str:
    return f'x="{point[0] + across:.0f}" y="{point[1] + down:.0f}"'


def _icon(url: str, at: Point, reach: int) -> str:
    side = 2 * reach
    return f'<use href="{escape(url)}" {_at(at, -reach, -reach)} width="{side}" height="{side}"/>'


def _ground(place: Place) -> str:
    if place.outline:
        corners = " ".join(f"{x:.0f},{y:.0f}" for x, y in place.outline)
        return f'<polygon id="{ground_id(place.id)}" points="{corners}"/>'
    x, y = place.at
    return f'<circle id="{ground_id(place.id)}" cx="{x:.0f}" cy="{y:.0f}" r="34"/>'


def _label(place: Place, icon_url: IconUrl) -> str:
    """A ribbon's words are stretched to it, since nothing here can measure them."""
    name = place.name[:_LONGEST_NAME] + "…" * (len(place.name) > _LONGEST_NAME)
    width = round(min(6.6 * len(name), 120))
    x, y = place.at
    left, line = x - width / 2 - 8 * bool(name), y + (22 if name or place.icon else 4)
    parts = [f'<g color="{_INK}" fill="{_INK}">']
    if place.icon and not place.outline:
        parts.append(f'<use href="#disc" {_at(place.at, down=-4)} fill="{_PAPER}"/>')
    if place.icon:
        down, reach = (-10, 18) if place.outline else (-4, 11)
        parts.append(_icon(icon_url(place.icon), (x, y + down), reach))
    if name:
        parts.append(
            f'<rect {_at((left, line - 10))} width="{width + 21}" height="20" rx="2" '
            f'fill="{_PAPER}" stroke="{_INK}"/><text {_at((left + 15, line + 5))} '
            f'font-family="Names" font-size="15" textLength="{width}" '
            f'lengthAdjust="spacingAndGlyphs">{escape(name)}</text>'
        )
    parts.append(f'<use href="#number" {_at((left, line))}/>{_words((left, line), place.id)}</g>')
    return "".join(parts)


def _words(at: Point, text: str, more: str = "") -> str:
    size = 'font-family="Body" font-size="15" font-weight="700" text-anchor="middle"'
    return f"<text {_at(at, down=5)} {size}{more}>{escape(text)}</text>"


def _washes(place: Place, spot: Spot, *, lit: bool) -> Iterator[str]:
    ground = f'<use href="#{ground_id(place.id)}"'
    if spot.razed:
        yield f'{ground} fill="#1E140E" fill-opacity=".62"/>'
    elif colour := _BLOOD if spot.contested else escape(spot.holder.colour) if spot.holder else "":
        dashes = ' stroke-dasharray="7 5" fill-opacity=".1"' * spot.cut_off
        yield f'{ground} fill="{colour}" stroke="{colour}"{dashes}/>'
    if spot.fogged:
        yield f'{ground} fill="#D9D2C0" fill-opacity=".62"/>'
    if lit:
        fill = "none" if spot.holder else _LEGAL
        yield f'{ground} fill="{fill}" stroke="{_LEGAL}" stroke-width="5"/>'


def _route(city: City, route: Route) -> str:
    (x, y), (to_x, to_y) = ends = [city.place(end).at for end in route.ends]
    usual, dashes = _ROUTES[route.style]
    colour, head = escape(route.colour) or _TONES.get(route.tone, usual), ""
    if route.style is RouteStyle.MOVE:
        share = max(0.6, 1 - 30 / max(1, math.dist(*ends)))
        to_x, to_y = x + (to_x - x) * share, y + (to_y - y) * share
        turn = math.degrees(math.atan2(to_y - y, to_x - x))
        head = (
            f'<path d="M-2-9 13 0-2 9z" fill="{colour}" stroke="{_PAPER}" '
            f'transform="translate({to_x:.0f} {to_y:.0f}) rotate({turn:.0f})"/>'
        )
    line = f'<path d="M{x:.0f} {y:.0f} {to_x:.0f} {to_y:.0f}"'
    return (
        f'{line} stroke="{_PAPER}" stroke-width="7"/>'
        f'{line} stroke="{colour}" stroke-width="3.4" stroke-dasharray="{dashes}"/>{head}'
    )


def _tag(city: City, route: Route) -> str:
    (x, y), (to_x, to_y) = (city.place(end).at for end in route.ends)
    halo = f' fill="{_PAPER}" stroke="{_INK}" stroke-width="5" paint-order="stroke"'
    return _words(((x + to_x) / 2, (y + to_y) / 2), route.label, halo)


def _pieces(place: Place, spot: Spot, icon_url: IconUrl) -> Iterator[str]:
    """Its pins in a row, with crossed swords among them, and its marks beside its number."""
    x, y = place.at
    row: list[Pin | None] = list(spot.pins)
    if spot.contested:
        row.insert((len(row) + 1) // 2, None)
    crowded = len(row) > 1
    gap = min(31, 120 / max(1, len(row) - 1))
    for number, pin in enumerate(row):
        across = gap * (number - (len(row) - 1) / 2) if crowded else 25
        at = x + across, y - (36 if crowded and place.icon else 20 if crowded else 14)
        if pin:
            yield _pin(pin, at, icon_url)
        else:
            yield f'<use href="#disc" {_at(at)} fill="{_BLOOD}"/>'
            yield _icon(icon_url("crossed-swords"), at, 10)
    marks = [(mark.icon, mark.colour or _TONES.get(mark.tone, _INK)) for mark in spot.marks]
    marks += [("camping-tent", spot.holder.colour if spot.holder else _INK)] * spot.camp
    marks += [("breaking-chain", _TONES[Tone.PLAN])] * spot.cut_off
    marks += [("flame", "#C2410F")] * spot.razed
    for number, (icon, colour) in enumerate(marks[:3]):
        at = x - 30 - 28 * number, y - 4
        yield f'<use href="#disc" {_at(at)} fill="{escape(colour)}"/>'
        yield _icon(icon_url(icon), at, 10)


def _pin(pin: Pin, at: Point, icon_url: IconUrl) -> str:
    badge = None if pin.style is PinStyle.OCCUPIED else pin.badge
    colour = escape(badge.colour) if badge else "#C5231C"
    drawn = f'<use href="#{_BODIES.get(pin.style, "pin")}" {_at(at)} fill="{colour}"/>'
    if badge and pin.style is not PinStyle.CONTROLLED:
        drawn += _icon(icon_url(badge.emblem), at, 9)
    faint = pin.style in (PinStyle.ORDERED, PinStyle.LIFTED)
    return f'<g opacity=".6">{drawn}</g>' if faint else drawn
