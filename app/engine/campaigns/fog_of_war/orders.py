"""A turn's secret orders. Every check reads only what the warband knows."""

from functools import partial

from app.engine.campaigns.fog_of_war.ground import (
    beside,
    detour_of,
    frozen_places,
    is_engaged,
    is_first_turn,
    is_npc,
    on_land,
    phase_of,
    place_name,
    playing_band,
)
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.points import out_of_reach, points_of
from app.engine.campaigns.fog_of_war.records import (
    STAY,
    Arrival,
    FogWarband,
    Order,
    Phase,
    Stance,
    Status,
)
from app.engine.campaigns.fog_of_war.routes import WORK_PRICE, hindrance_on
from app.engine.campaigns.fog_of_war.trips import TRIP_PRICE, check_trip
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.secrecy import in_private, objection
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband


def legal_moves(state: State, warband: str) -> tuple[str, ...]:
    chart, barred = known_map(state, warband), out_of_reach(state, warband)
    if chart.at in frozen_places(state) or detour_of(state, warband).astray:
        return ()
    return tuple(place for place in beside(chart.routes, chart.at) if place not in barred)


def price_of(order: Order) -> int:
    return TRIP_PRICE * len(order.shoppers) + (WORK_PRICE if order.work else 0)


def awaited(state: State) -> tuple[str, ...]:
    """The players who have not yet given this turn's orders, or said where they arrive."""
    waiting = []
    for warband in state.all(Warband):
        band = state.find(FogWarband, warband.id)
        if (
            warband.npc
            or (band and band.status is not Status.ACTIVE)
            or is_engaged(state, warband.id)
        ):
            continue
        if not (state.find(Order, warband.id) if band else state.find(Arrival, warband.id)):
            waiting.append(warband.id)
    return tuple(waiting)


def require_orders_open(state: State) -> None:
    if phase_of(state) is Phase.OVER:
        raise Refusal("The campaign is over.")
    if phase_of(state) is not Phase.ORDERS:
        raise Refusal("Orders are closed until the next turn begins.")


def give_order(play: Play, order: Order) -> None:
    """Replace a warband's order. It stays secret until everyone moves."""
    require_orders_open(play)
    if is_first_turn(play):
        raise Refusal("On turn 1 a warband chooses where it starts. It moves from turn 2.")
    band = playing_band(play, order.id)
    if is_npc(play, band.id):
        raise Refusal(f"{name_of(play, band.id)} is an NPC warband, and makes its own plans.")
    play.report(Edited(text=f"{name_of(play, band.id)} gave its orders."))
    order = order.but(
        move=STAY if order.move == band.at else order.move,
        market=order.market if order.shoppers else NOWHERE,
        lapsed="",
    )
    with in_private(play, band.id):
        if order.move:
            _check_move(play, band, order.move)
        order = _with_work_checked(play, band, order)
        if order.shoppers:
            check_trip(play, band.id, order.shoppers, order.market)
    price, points = price_of(order), points_of(play, band.id)
    if price > points:
        reason = f"These orders cost {price} CP, and the warband has {points}."
        raise Refusal(reason, "Campaign points")
    play.put(order)


def objection_to(state: State, order: Order) -> str:
    """Why an order would be refused, or ""."""
    return objection(state, partial(give_order, order=order))


def _check_move(play: Play, band: FogWarband, goal: str) -> None:
    play.one(City).place(goal)
    if band.at in frozen_places(play):
        raise Refusal("The warband cannot move until the fight that was carried over is played.")
    if detour_of(play, band.id).astray:
        raise Refusal("The warband is lost in the sewers, and cannot move this turn.")
    where, chart = place_name(play, goal), known_map(play, band.id)
    adjacent = goal in beside(chart.routes, band.at)
    reason = f"No open route leads from {place_name(play, band.at)} to {where}."
    if not adjacent and goal not in on_land(play):
        raise Refusal(reason, "One route a turn")
    play.require(adjacent, reason, rule="One route a turn")
    toll = out_of_reach(play, band.id).get(goal)
    play.require(
        not toll, f"Only a warband that holds {toll} CP may enter {where}.", rule="The toll"
    )


def _with_work_checked(play: Play, band: FogWarband, order: Order) -> Order:
    if order.work is None:
        return order
    start, rule = order.move or band.at, "Route work"
    play.one(City).place(order.work.to)
    if start == order.work.to:
        raise Refusal("A route joins the warband's Primary location to another place.", rule)
    if not set(on_land(play)).issuperset((start, order.work.to)):
        raise Refusal("A ship's gangplank can be neither built nor barricaded.", rule)
    reason = hindrance_on(play, known_map(play, band.id), start, order.work)
    play.require(not reason, reason, rule=rule)
    return order.but(work=order.work.but(insisted=bool(reason)))


def set_stance(play: Play, warband: str, stance: Stance) -> None:
    """Make the standing choices, so that the turn need not stop to ask."""
    band = playing_band(play, warband)
    if stance.rush_budget is not None and stance.rush_budget < 0:
        raise Refusal("The most to spend on a rush cannot be below 0 CP.")
    if stance != band.stance:
        play.put(band.but(stance=stance))
        play.report(Edited(text=f"{name_of(play, warband)} changed its standing orders."))
