"""Giving orders, and carrying them all out at once."""

from contextlib import nullcontext

from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.secrecy import in_private
from app.engine.campaigns.turf_war.events import Move, Moved, OrderLapsed, OrdersRevealed
from app.engine.campaigns.turf_war.fights import break_out
from app.engine.campaigns.turf_war.income import trade_if_free
from app.engine.campaigns.turf_war.missions import review_missions
from app.engine.campaigns.turf_war.razing import check_razing
from app.engine.campaigns.turf_war.records import Order, Phase, Pin, SewerTunnel, TurfWarband
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_contested,
    phrase_of,
    pin_in,
    playing,
    put_pin,
    require_phase,
    return_pin,
)
from app.engine.campaigns.turf_war.supply import objection_to, sewer_exits, within_reach
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Calendar, Play
from app.engine.state import State, in_order


def still_to_order(state: State) -> tuple[str, ...]:
    return tuple(band.id for band in bands_playing(state) if state.find(Order, band.id) is None)


def needs_camp(state: State, warband: str) -> bool:
    return bool(held_by(state, warband)) and not state.get(TurfWarband, warband).camp


def is_secret(state: State, warband: str) -> bool:
    """Whether the warband gives and changes this turn's order behind the cover."""
    order = state.find(Order, warband)
    return state.one(TurfWarRules).secret_orders or bool(order and order.sealed)


def order_in_words(state: State, order: Order) -> str:
    """For its owner: "Lifts street 3, pins 11 Graveyard"."""
    steps = (("lifts", order.lift), ("pins", order.place), ("razes", order.raze))
    text = ", ".join(f"{verb} {phrase_of(state, street)}" for verb, street in steps if street)
    return text[0].upper() + text[1:] if text else "Passes"


def give_order(
    play: Play, warband: str, *, place: str = NOWHERE, lift: str = NOWHERE, raze: str = NOWHERE
) -> None:
    """Give or replace a warband's order. With no street, it passes."""
    require_phase(play, Phase.ORDERS)
    playing(play, warband)
    name = name_of(play, warband)
    if needs_camp(play, warband):
        raise Refusal(f"{name} must name a new camp before it gives orders.", "Camps")
    secret = is_secret(play, warband)
    with in_private(play, warband) if secret else nullcontext():
        if lift:
            _check_lift(play, warband, lift)
            if not _may_leave(play, warband, {lift}, "Lifting it", "Lift it"):
                return
        if place and (objection := objection_to(play, warband, place, lift=lift)):
            if not objection.overridable:
                raise Refusal(objection.reason, objection.rule)
            play.require(False, objection.reason, rule=objection.rule)
    order = Order(id=warband, place=place, lift=lift, raze=raze, sealed=secret)
    with in_private(play, warband):
        if raze:
            check_razing(play, order)
            if not _may_leave(play, warband, {lift, raze}, "Razing it", "Raze it"):
                return
        play.put(order.but(sewer_exit=_choose_exit(play, order)))
    # Razing would give a mission away, so even open orders do not show it.
    told = "gave their orders" if secret else f"gave their orders: {_openly(play, order)}"
    play.report(Edited(text=f"{name} {told}."))


def _openly(state: State, order: Order) -> str:
    words = order_in_words(state, order.but(raze=NOWHERE))
    return words[0].lower() + words[1:]


def withdraw_order(play: Play, warband: str) -> None:
    require_phase(play, Phase.ORDERS)
    if order := play.find(Order, warband):
        play.delete(order)
        play.report(Edited(text=f"{name_of(play, warband)} took back their orders."))


def _check_lift(play: Play, warband: str, street: str) -> None:
    title = play.one(City).place(street).title
    if is_contested(play, street):
        raise Refusal(f"{title} is frozen until its fight is played.", "Unplayed fights")
    if pin_in(play, street, warband) is None:
        raise Refusal(f"{title} holds no pin of yours to lift.", "Lifting a pin")


def _may_leave(play: Play, warband: str, streets: set[str], deed: str, go_on: str) -> bool:
    """Giving up its last street ends a warband's campaign, so its player is asked first."""
    if any(pin.street not in streets for pin in play.where(Pin, warband=warband)):
        return True
    prompt = f"{deed} leaves {name_of(play, warband)} no pin on the map, and ends their campaign."
    options = [Option("no", "Leave it there"), Option("yes", go_on)]
    return play.choose(prompt, options, by=warband) == "yes"


def _choose_exit(play: Play, order: Order) -> str:
    """The exit that the order uses. Spelunkers are asked only when more than one would serve."""
    warband, held = order.id, set(held_by(play, order.id)) - {order.lift}
    usable = [
        way
        for way in sewer_exits(play, warband, without=order.lift)
        if way == order.place or way in held
        if not order.place
        or order.place in within_reach(play, warband, without=order.lift, via=way)
    ]
    options = [Option(way, play.one(City).place(way).title) for way in usable]
    return play.choose("Where do the sewers surface?", options, by=warband) if usable else NOWHERE


def reveal_orders(play: Play) -> None:
    """Lift, then place, then find the fights. A warband that gave no order passes."""
    require_phase(play, Phase.ORDERS)
    if homeless := campless(play):
        raise Refusal(f"{names_of(play, homeless)} must name a new camp first.", "Camps")
    play.report(OrdersRevealed(text=f"The orders for turn {play.turn} were revealed."))
    orders = [_as_far_as_possible(play, band.id) for band in bands_playing(play)]
    play.publish_overrides()
    for order in orders:
        if order.lapsed:
            text = f"The order that {name_of(play, order.id)} sent became a pass. {order.lapsed}"
            play.report(OrderLapsed(text=text, audience=(order.id,)))
        if pin := pin_in(play, order.lift, order.id):
            _lift(play, pin)
    for order in orders:
        _place(play, order)
    for street in sorted({order.place for order in orders if order.place}, key=in_order):
        pins = play.where(Pin, street=street)
        if len(pins) == 1:
            play.put(pins[0].but(holds=True))
        else:
            break_out(play, street)
    play.put(play.one(Calendar).but(phase=Phase.FIGHTS))
    review_missions(play)
    trade_if_free(play, [order.id for order in orders])


def _as_far_as_possible(state: State, warband: str) -> Order:
    """An order without the parts that a correction or a late result has since made impossible."""
    order = state.find(Order, warband) or Order(id=warband)
    if order.lift not in held_by(state, warband) or is_contested(state, order.lift):
        order = order.but(lift=NOWHERE)
    objection = objection_to(state, warband, order.place) if order.place else None
    return order.but(place=NOWHERE) if objection and not objection.overridable else order


def _lift(play: Play, pin: Pin) -> None:
    camp = play.get(TurfWarband, pin.warband).camp == pin.street
    return_pin(play, pin)
    deed = "struck their camp in" if camp else "lifted their pin from"
    text = f"{name_of(play, pin.warband)} {deed} {phrase_of(play, pin.street)}."
    move = Move.LIFT_CAMP if camp else Move.LIFT
    play.report(Moved(text=text, warband=pin.warband, move=move, street=pin.street))


def _place(play: Play, order: Order) -> None:
    warband, name = order.id, name_of(play, order.id)
    play.put(order)
    if order.sewer_exit and (tunnel := play.find(SewerTunnel, warband)):
        play.put(tunnel.but(exits=(order.sewer_exit,)))
    if order.place:
        put_pin(play, warband, order.place, holds=False)
        below = order.sewer_exit == order.place
        deed = "climbed out of the sewers and pinned" if below else "pinned"
        text = f"{name} {deed} {phrase_of(play, order.place)}."
        move = Move.SEWER if below else Move.PLACE
        play.report(Moved(text=text, warband=warband, move=move, street=order.place))
    elif not order.lift:
        play.report(Moved(text=f"{name} placed no pin.", warband=warband, move=Move.PASS))


def campless(state: State) -> list[str]:
    """The warbands that must name a new camp."""
    return [band.id for band in bands_playing(state) if needs_camp(state, band.id)]
