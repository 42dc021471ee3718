"""A Turf War as the canvas draws it, for one viewer or for the public."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war import records
from app.engine.campaigns.turf_war.orders import is_secret
from app.engine.campaigns.turf_war.records import Mission, Order, Phase, Razed, SewerTunnel
from app.engine.campaigns.turf_war.rewards import STRONGROOM_TURNS, reward_is_spent, turns_held
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scenarios import scenario_name
from app.engine.campaigns.turf_war.scoring import street_value
from app.engine.campaigns.turf_war.streets import bands_playing, phase_of
from app.engine.campaigns.turf_war.supply import cut_off
from app.engine.city.records import City, Place, Special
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
    marker_routes,
)
from app.engine.service.offers import Badge, badge_of
from app.engine.state import NOBODY, State
from app.engine.warbands.records import Warband


def orders_seen(state: State, viewer: str | None) -> list[Order]:
    """The unrevealed orders that a viewer knows. Only their owner ever sees a razing."""
    if phase_of(state) is not Phase.ORDERS:
        return []
    return [
        order if viewer in (order.id, ORGANISER_VIEW) else order.but(raze="")
        for order in state.all(Order)
        if viewer in (order.id, ORGANISER_VIEW) or not is_secret(state, order.id)
    ]


def overlay_for(state: State, viewer: str | None = None, *, mover: str = "") -> Overlay:
    """The map as it stands. `mover` is the warband whose pins can be picked up."""
    bands = bands_playing(state)
    stranded = {s for band in bands for s in cut_off(state, band.id)}
    orders = {order.id: order for order in orders_seen(state, viewer)}
    city, income = state.one(City), state.one(TurfWarRules).income
    spots = {place.id: _free_spot(place.value, income) for place in city.places}
    badges = {warband.id: badge_of(state, warband.id) for warband in state.all(Warband)}
    camps = {band.camp for band in bands}
    for street in {pin.street for pin in state.all(records.Pin)}:
        pins = state.where(records.Pin, street=street)
        holder = next((pin.warband for pin in pins if pin.holds), NOBODY)
        spots[street] = Spot(
            holder=badges.get(holder),
            pins=tuple(_pin(p, badges[p.warband], orders.get(p.warband), mover) for p in pins),
            camp=street in camps,
            cut_off=street in stranded,
            contested=len(pins) > 1,
            notes=_free_spot(street_value(state, street, holder), income).notes,
        )
    for place in city.places:
        if place.special and (note := _loot_note(state, place)):
            spots[place.id] = spots[place.id].but(notes=(*spots[place.id].notes, note))
    for razed in state.all(Razed):
        spots[razed.id] = Spot(razed=True, notes=(f"Burnt in turn {razed.turn}",))
    _add_fights_and_orders(state, spots, orders, mover)
    _add_flags(state, spots, state.all(records.PlantedFlag))
    _add_mission(state, spots, viewer)
    tunnels = tuple(_tunnels(state, state.all(SewerTunnel)))
    legend = _legend(spots, tunnels, legal=bool(mover))
    return Overlay(spots, (*marker_routes(city), *tunnels), legend=legend)


@lru_cache(maxsize=64)
def _free_spot(value: int, income: int) -> Spot:
    return Spot(notes=(f"Worth {value} VP, and {income} gc a turn",))


def _pin(pin: records.Pin, badge: Badge, order: Order | None, mover: str) -> DrawnPin:
    style = PinStyle.LIFTED if order and order.lift == pin.street else PinStyle.PIN
    return DrawnPin(badge, style, movable=pin.warband == mover and pin.holds)


def _loot_note(state: State, place: Place) -> str:
    holder = next(iter(state.where(records.Pin, street=place.id, holds=True)), None)
    if place.special is Special.PUMPHOUSE:
        spent = holder and reward_is_spent(state, place, holder.warband)
        return "Its holder has had their chance at the sewers" if spent else ""
    if reward_is_spent(state, place):
        return "Already looted"
    if holder and place.special is Special.MANSION:
        return f"Strongroom: {turns_held(state, holder)} of {STRONGROOM_TURNS} turns"
    return ""


def _add_fights_and_orders(
    state: State, spots: dict[str, Spot], orders: dict[str, Order], mover: str
) -> None:
    for fight in open_fights(state):
        spot, name = spots[fight.place], scenario_name(state, fight.scenario)
        note = f"{name}: frozen until it is played" if fight.carried else name
        spots[fight.place] = spot.but(notes=(*spot.notes, note))
    for order in orders.values():
        if order.place:
            spot = spots[order.place]
            ghost = DrawnPin(badge_of(state, order.id), PinStyle.ORDERED, movable=order.id == mover)
            spots[order.place] = spot.but(pins=(*spot.pins, ghost))
        if order.raze:
            _mark(
                spots,
                order.raze,
                PlaceMark("flame", tone=MapTone.DANGER),
                "You will try to raze it",
            )


def _add_flags(state: State, spots: dict[str, Spot], flags: Iterable[records.PlantedFlag]) -> None:
    for flag in flags:
        owner = badge_of(state, flag.warband)
        note = f"Counts double at the end for {owner.name}"
        _mark(spots, flag.street, PlaceMark("flying-flag", owner.colour), note)


def _add_mission(state: State, spots: dict[str, Spot], viewer: str | None) -> None:
    if mission := state.find(Mission, viewer or ""):
        for street in mission.streets:
            note = f"Your mission: {mission.card.name}"
            _mark(spots, street, PlaceMark("scroll-unfurled", tone=MapTone.PRIZE), note)


def _mark(spots: dict[str, Spot], street: str, mark: PlaceMark, note: str) -> None:
    spot = spots.get(street, Spot())
    spots[street] = spot.but(marks=(*spot.marks, mark), notes=(*spot.notes, note))


def _tunnels(state: State, tunnels: Iterable[SewerTunnel]) -> Iterator[DrawnRoute]:
    for tunnel in tunnels:
        for way in tunnel.exits:
            colour = badge_of(state, tunnel.id).colour
            yield DrawnRoute((tunnel.pumphouse, way), RouteStyle.TUNNEL, colour)


def _legend(
    spots: dict[str, Spot], tunnels: tuple[DrawnRoute, ...], *, legal: bool
) -> tuple[LegendKey, ...]:
    shown = {
        LegendKey.LEGAL: legal,
        LegendKey.HELD: True,
        LegendKey.CUT_OFF: any(spot.cut_off for spot in spots.values()),
        LegendKey.CONTESTED: any(spot.contested for spot in spots.values()),
        LegendKey.RAZED: any(spot.razed for spot in spots.values()),
        LegendKey.FREE: True,
        LegendKey.TUNNEL: bool(tunnels),
    }
    return tuple(key for key, wanted in shown.items() if wanted)


def overlay_after(state: State, end: TurnEnd, viewer: str | None = None) -> Overlay:
    """The map as a past turn left it, which is the same for every viewer."""
    spots = {street: Spot(razed=True) for street in end.razed}
    for standing in end.standings:
        badge = badge_of(state, standing.warband)
        for street in standing.holds or ():
            spots[street] = Spot(
                holder=badge, pins=(DrawnPin(badge),), camp=street == standing.base
            )
    caption = f"End of turn {end.turn}" if end.turn else "The first camps"
    past = state.find(records.PastMap, end.id) or records.PastMap(id=end.id)
    _add_flags(state, spots, past.flags)
    tunnels = tuple(_tunnels(state, past.tunnels))
    routes = *marker_routes(state.one(City)), *tunnels
    legend = _legend(spots, tunnels, legal=False)
    return Overlay(spots, routes, legend=legend, caption=caption)
