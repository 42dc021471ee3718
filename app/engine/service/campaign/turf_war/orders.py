"""Giving orders on the map: whose they are, and what a pin that is put down then means."""

from collections.abc import Iterable
from typing import Any

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import enter_city, may_enter
from app.engine.campaigns.turf_war.camps import free_edge_streets, name_camp
from app.engine.campaigns.turf_war.orders import (
    campless,
    give_order,
    is_secret,
    needs_camp,
    still_to_order,
    withdraw_order,
)
from app.engine.campaigns.turf_war.records import Order, Phase
from app.engine.campaigns.turf_war.streets import (
    held_by,
    is_contested,
    is_playing,
    phase_of,
    phrase_of,
)
from app.engine.campaigns.turf_war.supply import legal_streets, objection_to
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.parts import Focus, Placement, Tool
from app.engine.service.campaign.seating import focus_of, phones_last, subject_of
from app.engine.service.commands import Call, command
from app.engine.service.offers import Offer, badge_of
from app.engine.service.pages import Look
from app.engine.state import State, in_order
from app.engine.warbands.records import Warband

SEALED = "These orders are sealed. Click the tray to change them behind the cover."


def order_of(state: State, warband: str) -> Order:
    return state.find(Order, warband) or Order(id=warband)


def order_pin(play: Play, warband: str, place: str = "", lift: str = "") -> None:
    give_order(play, warband, place=place, lift=lift)


def seal_pin(play: Play, warband: str, place: str) -> None:
    """The organiser puts a pin down for a player who has told him where."""
    if play.find(Order, warband):
        raise Refusal(SEALED)
    give_order(play, warband, place=place)


def lift_pin(play: Play, warband: str, place: str) -> None:
    """A placement that leaned on the lifted pin is taken back with it."""
    order = order_of(play, warband)
    stands = is_playing(play, warband) and order.place in legal_streets(play, warband, lift=place)
    raze = "" if order.raze == place else order.raze
    give_order(play, warband, place=order.place if stands else "", lift=place, raze=raze)


def pick_camp(play: Play, warband: str) -> None:
    options = [Option(id_, play.one(City).place(id_).title) for id_ in held_by(play, warband)]
    name_camp(play, warband, play.choose("Where is the new camp?", options, by=warband))


ORDER_PIN = command(order_pin, about=Warband, private=is_secret, occasion=["warband"])
SEAL_PIN = command(seal_pin, occasion=["warband"])
LIFT_PIN = command(lift_pin, about=Warband, private=is_secret, occasion=["warband"])
WITHDRAW_ORDER = command(withdraw_order, about=Warband, private=is_secret)
NAME_CAMP = command(name_camp, about=Warband)
PICK_CAMP = command(pick_camp, about=Warband)
ENTER_CITY = command(enter_city, about=Warband, far_reaching=True)


def is_ordering(state: State, warband: str) -> bool:
    """Whether it is giving orders, and not choosing a camp."""
    return is_playing(state, warband) and not needs_camp(state, warband)


def up_next(state: State, but_for: str = "") -> str:
    """New camps come first, since everyone may know them before ordering."""
    homeless = campless(state)
    waiting = (*homeless, *phones_last(state, still_to_order(state)))
    return next((each for each in waiting if each != but_for), "")


def at_the_map(look: Look, focus: Focus) -> str:
    """The warband whose pins this seat has in reach just now, or ""."""
    state, warband = look.state, focus.warband
    if not warband or phase_of(state) is not Phase.ORDERS:
        return ""
    if not is_ordering(state, warband):
        return warband if is_playing(state, warband) or may_enter(state, warband) else ""
    unsealed = focus.tool is Tool.SEAL and state.find(Order, warband) is None
    return warband if look.knows(warband) or not is_secret(state, warband) or unsealed else ""


def _offers(
    state: State, verb: str, call: Call[Any], argument: str, streets: Iterable[str]
) -> dict[str, Offer]:
    return {
        street: Offer(f"{verb} {phrase_of(state, street)}", call.given(**{argument: street}))
        for street in sorted(streets, key=in_order)
    }


def _lift_of(state: State, focus: Focus) -> str:
    return focus.origin if focus.tool is Tool.MOVE else order_of(state, focus.warband).lift


def placement(look: Look, focus: Focus) -> Placement | None:
    state, warband = look.state, at_the_map(look, focus)
    if not warband or focus.tool is Tool.REST:
        return None
    held = Placement(
        subject=subject_of(state, focus.tool or Tool.PIN, warband, focus.origin),
        badge=badge_of(state, warband),
        offers={},
        then=subject_of(state, Tool.PIN, warband),
        put_down=subject_of(state, Tool.REST, warband),
    )
    if not is_ordering(state, warband):
        camping = is_playing(state, warband)
        call = (NAME_CAMP if camping else ENTER_CITY).begun(warband=warband)
        streets = held_by(state, warband) if camping else free_edge_streets(state)
        offers = _offers(state, "Camp in", call, "street", streets)
        refusal = "You can’t camp in"
        return held.but(offers=offers, attempt=call, argument="street", refusal=refusal, then="")
    if focus.tool is Tool.LIFT:
        own = (street for street in held_by(state, warband) if not is_contested(state, street))
        offers = _offers(state, "Lift the pin from", LIFT_PIN.begun(warband=warband), "place", own)
        return held.but(offers=offers, refusal="You can’t lift a pin from")
    return _pinning(look, focus, held)


def _pinning(look: Look, focus: Focus, held: Placement) -> Placement:
    state, warband, lift = look.state, focus.warband, _lift_of(look.state, focus)
    call, secret = ORDER_PIN.begun(warband=warband, lift=lift), is_secret(state, warband)
    if secret and not look.knows(warband):
        call = SEAL_PIN.begun(warband=warband)
        held = held.but(then="", sealed=f"The orders of {name_of(state, warband)} are sealed.")
    elif not look.viewer:
        following = up_next(state, but_for=warband)
        held = held.but(then=subject_of(state, Tool.PIN, following) if following else "")
    if focus.tool is Tool.MOVE:
        removal = Offer("Lift it and place none", LIFT_PIN(warband, focus.origin))
        held = held.but(origin=focus.origin, removal=removal)
    elif focus.tool is Tool.SHIFT:
        held = held.but(origin=focus.origin, removal=Offer("Place no pin", call.given(place="")))
    legal = legal_streets(state, warband, lift=lift)
    verb = "Seal: pin" if secret else "Pin"
    offers, chosen = _offers(state, verb, call, "place", legal), order_of(state, warband).place
    return held.but(offers=offers, attempt=call, chosen=chosen)


def objection(look: Look, focus: Focus, place: str) -> str:
    state, warband = look.state, at_the_map(look, focus)
    if not warband:
        return ""
    if not is_playing(state, warband):
        return "Camp in a free street by the wall."
    if needs_camp(state, warband):
        return "Camp in a street that you hold."
    if focus.tool is Tool.LIFT:
        return "Lift one of your own pins, from a street with no fight."
    found = objection_to(state, warband, place, lift=_lift_of(state, focus))
    return found.reason if found else ""


def offers_at(look: Look, place: str) -> list[Offer]:
    lifting = placement(look, focus_of(look, "").but(tool=Tool.LIFT))
    offer = lifting.offers.get(place) if lifting else None
    return (
        [offer]
        if lifting and offer and order_of(look.state, lifting.badge.id).lift != place
        else []
    )


def pick_ups(state: State, warband: str) -> dict[str, str]:
    held = {each: subject_of(state, Tool.MOVE, warband, each) for each in held_by(state, warband)}
    ordered = order_of(state, warband).place
    return held | {ordered: subject_of(state, Tool.SHIFT, warband, ordered)} if ordered else held
