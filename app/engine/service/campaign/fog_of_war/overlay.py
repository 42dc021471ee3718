"""What the map shows to one viewer, drawn from that viewer's sight alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.engine.campaigns.fog_of_war.ground import worth
from app.engine.campaigns.fog_of_war.memory import notes_of, out_of_view
from app.engine.campaigns.fog_of_war.place_rules import rules_at
from app.engine.campaigns.fog_of_war.records import Arrival, Glimpse, Phase
from app.engine.campaigns.fog_of_war.settings import season_of
from app.engine.campaigns.fog_of_war.sight import (
    Marker,
    Secrets,
    Sight,
    Sign,
    sight_after,
    sight_of,
)
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import TurnEnd
from app.engine.city.berths import berthed
from app.engine.city.records import City, Place, PlaceKind
from app.engine.events import ORGANISER_VIEW
from app.engine.service.campaign.overlay import (
    DrawnPin,
    DrawnRoute,
    LegendKey,
    MapTone,
    Overlay,
    PinStyle,
    PlaceMark,
    RouteStyle,
    Spot,
    bowed,
    date_mark,
)
from app.engine.service.offers import badge_of
from app.engine.state import State

_KEY = (
    LegendKey.PRIMARY,
    LegendKey.DEFENDABLE,
    LegendKey.CONTROLLED,
    LegendKey.OCCUPIED,
    LegendKey.KNOWN,
)
_RANKS = ("1st", "2nd", "3rd")


def overlay_for(state: State, viewer: str | None) -> Overlay:
    return overlay_of(state, sight_of(state, viewer))


def overlay_of(state: State, sight: Sight, lit: frozenset[str] = frozenset()) -> Overlay:
    """`lit` places glow, and are clear of the mist."""
    routes = [DrawnRoute(ends) for ends in sight.routes]
    routes += [DrawnRoute(ends, RouteStyle.CLOSED) for ends in sight.barricades]
    plans = [route for own in sight.secrets.values() for route in _plans(state, sight, own)]
    clear = sight.visible | lit
    spots = {place.id: _spot(state, sight, place, clear) for place in state.one(City).places}
    key = _KEY + (LegendKey.CLOSED,) * bool(sight.barricades) if sight.markers else ()
    if len(sight.visible) == len(spots) and not any(m.sign is Sign.OCCUPIED for m in sight.markers):
        key = tuple(each for each in key if each is not LegendKey.OCCUPIED)
    if sight.own and sight.phase is not Phase.OVER:
        memory = out_of_view(state, sight.own.warband)
        routes += [DrawnRoute(ends, faded=True) for ends in memory.routes]
        routes += [DrawnRoute(ends, RouteStyle.CLOSED, faded=True) for ends in memory.barricades]
        spots |= {place: _recalled(spots[place], seen) for place, seen in memory.places.items()}
        if memory.places:
            # A longer legend would hide a settlement, and routes are familiar by now.
            key = tuple(LegendKey.REMEMBERED if each is LegendKey.KNOWN else each for each in key)
    for place, text in notes_of(state, sight.own.warband).items() if sight.own else ():
        spot = spots[place]
        marks = (*spot.marks, PlaceMark("quill-ink", tone=MapTone.PRIZE))
        spots[place] = spot.but(marks=marks, notes=(*spot.notes, f"Your note: {text}"))
    if sight.phase is Phase.OVER:
        whose = "the fog has lifted"
    elif sight.viewer is None:
        whose = "warbands hidden"
    else:
        whose = "everything" if sight.viewer == ORGANISER_VIEW else name_of(state, sight.viewer)
    return Overlay(
        spots=spots,
        routes=bowed(berthed(state.one(City), dict(sight.ships)), (*routes, *plans)),
        glowing=lit,
        legend=key,
        caption=f"Turn {sight.turn}, {season_of(sight.turn)}: {whose}",
        ships=dict(sight.ships),
    )


def _spot(state: State, sight: Sight, place: Place, clear: frozenset[str]) -> Spot:
    markers = [marker for marker in sight.markers if marker.place == place.id]
    fights = [fight for fight in sight.fights if fight.place == place.id]
    choice = sight.own.choice if sight.own else None
    threats = (
        [t for t in (*choice.options, *choice.others) if t.place == place.id] if choice else []
    )
    value = worth(state, place.id, sight.own.warband) if sight.own else place.value
    notes = [_meaning(state, marker) for marker in markers]
    notes += [f"A fight between {names_of(state, fight.sides)}" for fight in fights]
    notes += [f"Attacked by {name_of(state, threat.attacker)}" for threat in threats]
    if place.kind is not PlaceKind.SHIP:
        notes.append(f"Worth {value} CP{' to you' if value != place.value else ''}")
    notes += [rule.text for rule in rules_at(state, place) if rule.text]
    movable = sight.phase is Phase.ORDERS
    pins = [
        DrawnPin(
            badge_of(state, marker.warband) if marker.warband else None,
            PinStyle[marker.sign.name],
            movable and (marker.sign, marker.warband) == (Sign.PRIMARY, sight.viewer),
        )
        for marker in markers
        # Crossed swords already say that an enemy is there.
        if marker.warband or not (fights or threats)
    ]
    for own in sight.secrets.values() if movable else ():
        if own.order and own.order.move == place.id:
            pins.append(DrawnPin(badge_of(state, own.warband), PinStyle.ORDERED))
    return Spot(
        pins=tuple(pins),
        contested=bool(fights or threats),
        fogged=sight.viewer is not None and place.id not in clear,
        notes=tuple(notes),
    )


def _recalled(spot: Spot, seen: Glimpse) -> Spot:
    words = f"Last seen on turn {seen.turn}{', when another warband occupied it' * seen.occupied}"
    ghost = (DrawnPin(None, PinStyle.OCCUPIED, faded=True),) * (
        seen.occupied and not spot.contested
    )
    return spot.but(
        pins=spot.pins or ghost, marks=(date_mark(seen.turn),), notes=(words, *spot.notes)
    )


def _meaning(state: State, marker: Marker) -> str:
    if marker.sign is Sign.OCCUPIED:
        return "Occupied by another warband"
    return f"{marker.sign} location of {name_of(state, marker.warband)}"


def _plans(state: State, sight: Sight, own: Secrets) -> Iterator[DrawnRoute]:
    # Whoever sees every warband's arrows needs to tell them apart.
    colour = "" if sight.own else badge_of(state, own.warband).colour
    start = sight.primary_of(own.warband)
    if sight.phase is Phase.ORDERS and own.arrival:
        yield from _ways_in(own.arrival, colour, ranked=sight.turn == 1)
    if own.order and sight.phase is Phase.ORDERS:
        if own.order.move:
            yield DrawnRoute((start, own.order.move), RouteStyle.MOVE, colour, tone=MapTone.PLAN)
        start = own.order.move or start
    if own.order and own.order.work and (sight.phase is Phase.ORDERS or own.working):
        work = own.order.work
        style, label = (RouteStyle.PLANNED, "Open") if work.open else (RouteStyle.CLOSED, "Close")
        yield DrawnRoute((start, work.to), style, label=f"{label}: 1 CP")
    yield from _trail(own.way_to_market, "", "Shoppers", MapTone.GOOD)
    for threat in own.choice.options if own.choice else ():
        yield from _trail(threat.path, colour, f"{threat.price} CP" if threat.price else "Free")


def _trail(
    path: Sequence[str], colour: str, label: str, tone: MapTone = MapTone.PLAN
) -> Iterator[DrawnRoute]:
    """Arrows along a path, with the label on the last."""
    for ends in pairwise(path):
        yield DrawnRoute(ends, RouteStyle.MOVE, colour, label if ends[1] == path[-1] else "", tone)


def _ways_in(arrival: Arrival, colour: str, *, ranked: bool) -> Iterator[DrawnRoute]:
    if arrival.settlement and ranked:
        for label, place in zip(_RANKS, arrival.choices, strict=False):
            yield DrawnRoute(
                (arrival.settlement, place), RouteStyle.MOVE, colour, label, MapTone.PLAN
            )


def overlay_after(state: State, turn_end: TurnEnd, viewer: str | None) -> Overlay:
    overlay = overlay_of(state, sight_after(state, turn_end.turn, viewer))
    return overlay.but(caption=f"End of turn {turn_end.turn}")
