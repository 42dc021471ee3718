"""Orders and threats in words, for their owner's eyes."""

from collections.abc import Iterator

from app.engine.campaigns.fog_of_war.ground import is_first_turn, place_name
from app.engine.campaigns.fog_of_war.records import Arrival, Order, Stance, Threat
from app.engine.campaigns.names import name_of
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.wording import listed

NOTHING_TO_DECIDE = (
    "You have nothing to decide. Everyone is asked, so that nobody can tell who was attacked."
)


def threat_in_words(state: State, threat: Threat) -> str:
    cost = f"A rush costs {threat.price} CP" if threat.price else "Defending it is free"
    attack = f"{name_of(state, threat.attacker)} has entered {place_name(state, threat.place)}"
    return f"{attack}. {cost if threat.path else 'No path leads there'}."


def order_in_words(state: State, order: Order) -> str:
    parts = [f"Move to {place_name(state, order.move)}" if order.move else "Stay"]
    if order.work:
        verb = "open a route" if order.work.open else "close the route"
        parts.append(f"{verb} to {place_name(state, order.work.to)}")
    if heroes := [hero.name for id_ in order.shoppers if (hero := state.find(Warrior, id_))]:
        parts.append(f"send {listed(heroes)} to {place_name(state, order.market)}")
    return "; ".join(parts)


def arrival_in_words(state: State, arrival: Arrival) -> str:
    if arrival.mooring:
        return f"On board ship at {place_name(state, arrival.mooring)}"
    ranked = ", then ".join(place_name(state, place) for place in arrival.choices)
    if not arrival.settlement:
        return f"Inside the walls, at {ranked}"
    start = f"From {place_name(state, arrival.settlement)}"
    return f"{start}: {ranked}" if is_first_turn(state) else start


def stance_in_words(stance: Stance) -> Iterator[str]:
    if stance.defend is not None:
        yield "make the free defence" if stance.defend else "make no free defence"
    if stance.rush_budget is not None:
        yield f"rush for up to {stance.rush_budget} CP" if stance.rush_budget else "never rush"
    if stance.grouping:
        yield f"fight several attackers {stance.grouping}"
