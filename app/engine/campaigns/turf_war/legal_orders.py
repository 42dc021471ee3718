"""Every order that a player can give between nights."""

from collections.abc import Iterator

from app.engine.campaigns.names import name_of
from app.engine.campaigns.order_codes import LegalOrder, OrderList
from app.engine.campaigns.turf_war.arrivals import may_enter
from app.engine.campaigns.turf_war.camps import free_edge_streets
from app.engine.campaigns.turf_war.missions import turns_until_swap
from app.engine.campaigns.turf_war.orders import needs_camp
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Mission, Phase, Pin, TurfWarband
from app.engine.campaigns.turf_war.streets import (
    held_by,
    holder_of,
    is_contested,
    is_playing,
    phase_of,
    phrase_of,
)
from app.engine.campaigns.turf_war.supply import legal_streets, objection_to_placing, sewer_exits
from app.engine.city.records import in_order
from app.engine.state import State
from app.engine.wording import listed


def legal_orders(state: State, warband: str) -> Iterator[OrderList]:
    if phase_of(state) is not Phase.ORDERS:
        return
    if not is_playing(state, warband):
        camps = free_edge_streets(state) if may_enter(state, warband) else ()
        yield _camps(state, camps, "Send one. Your next briefing lists where you may pin.")
        return
    camps = held_by(state, warband) if needs_camp(state, warband) else ()
    yield _camps(state, camps, "Send one, with your other codes. Everyone will see your camp.")
    yield _pins(state, warband, camps)
    yield _lifts(state, warband)
    exits = sewer_exits(state, warband)
    ways = [LegalOrder(f"Surface at {phrase_of(state, way)}", {"surface": way}) for way in exits]
    note = "Add one, for when your pin could be reached by more than one exit."
    yield OrderList("The sewers", note, ways if len(ways) > 1 else ())
    if (mission := state.find(Mission, warband)) and not turns_until_swap(state, mission):
        swap = LegalOrder("Swap your mission", {"swap": mission.card.id})
        yield OrderList("A new mission", "Everyone will hear that you swapped.", [swap])


def _camps(state: State, streets: tuple[str, ...], note: str) -> OrderList:
    camps = [LegalOrder(f"Camp in {phrase_of(state, each)}", {"camp": each}) for each in streets]
    return OrderList("Your camp", note, camps)


def _pins(state: State, warband: str, camps: tuple[str, ...]) -> OrderList:
    band = state.get(TurfWarband, warband)
    reach = {
        camp: legal_streets(state.having([band.but(camp=camp)]), warband)
        for camp in camps or (band.camp,)
    }
    orders = []
    for street in sorted(frozenset().union(*reach.values()), key=in_order):
        holder, serving = holder_of(state, street), [c for c in reach if street in reach[c]]
        details = [f"Held by {name_of(state, holder)}"] if holder else []
        details += [f"With your camp in {listed(serving, 'or')}"] * (len(serving) < len(reach))
        steps = {"pin": street, "raze": ""}
        orders.append(LegalOrder(f"Pin {phrase_of(state, street)}", steps, ". ".join(details)))
    if street := street_to_raze(state, warband):
        orders.append(LegalOrder(f"Raze {phrase_of(state, street)}", {"pin": "", "raze": street}))
    orders.append(LegalOrder("Pass, and place no pin", {"pin": "", "raze": ""}))
    objection = None if camps else objection_to_placing(state, warband)
    return OrderList("Your pin", objection.reason if objection else "Send one.", orders)


def _lifts(state: State, warband: str) -> OrderList:
    camp, legal = state.get(TurfWarband, warband).camp, legal_streets(state, warband)
    orders = []
    for street in sorted(held_by(state, warband), key=in_order):
        if is_contested(state, street):
            continue
        lost = sorted(legal - legal_streets(state, warband, lift=street), key=in_order)
        detail = f"Then you cannot pin {listed(lost, 'or')}" if lost else ""
        detail = "Your camp: then you place no pin" if street == camp else detail
        orders.append(LegalOrder(f"Lift {phrase_of(state, street)}", {"lift": street}, detail))
    orders.append(LegalOrder("Lift none after all", {"lift": ""}))
    if len(state.where(Pin, warband=warband)) <= 1 + bool(street_to_raze(state, warband)):
        detail = "Without this code, an order to give up your last street is a pass"
        orders.append(LegalOrder("Leave the campaign", {"leave": ""}, detail))
    return OrderList("Lift a pin", "Add one, if you like.", orders)
