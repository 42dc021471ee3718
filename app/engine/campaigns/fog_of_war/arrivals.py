"""Where a warband may start, and its secret choice."""

from collections import Counter

from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc, place_name, places_named
from app.engine.campaigns.fog_of_war.orders import require_orders_open
from app.engine.campaigns.fog_of_war.records import Arrival, FogWarband
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, is_of, sorts_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.secrecy import in_private
from app.engine.city.records import City, PlaceKind
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.records import Warband
from app.engine.wording import listed

MOST_IN_A_SETTLEMENT = 4
ROUNDS = 3
RULE = "Starting"


def settlements(state: State) -> tuple[str, ...]:
    return tuple(place.id for place in state.one(City).of_kind(PlaceKind.SETTLEMENT))


def admits(state: State, settlement: str, warband: str) -> bool:
    """A settlement that the rule file does not name takes anyone, as all do a listless warband."""
    name = place_name(state, settlement)
    welcome = next((w for w in FOG_TABLE.read(state).settlement if w.name == name), None)
    if welcome is None or not sorts_of(state, warband):
        return True
    return is_of(state, warband, welcome.admits) and not is_of(state, warband, welcome.but_not)


def full_settlements(state: State, but_for: str = NOBODY) -> tuple[str, ...]:
    """The one thing that players learn of each other's starts, since it limits their own."""
    guests = Counter(a.settlement for a in state.all(Arrival) if a.id != but_for)
    return tuple(place for place in settlements(state) if guests[place] >= MOST_IN_A_SETTLEMENT)


def open_settlements(state: State, warband: str) -> tuple[str, ...]:
    """A warband with nowhere else to go is squeezed in."""
    full, every = full_settlements(state, warband), settlements(state)
    welcoming = tuple(place for place in every if admits(state, place, warband)) or every
    return tuple(place for place in welcoming if place not in full) or welcoming


def entry_points(state: State, settlement: str) -> tuple[str, ...]:
    near = state.one(City).neighbours(settlement)
    return tuple(place for place in near if place not in settlements(state))


def inner_starts(state: State, warband: str) -> tuple[str, ...]:
    """The places inside the walls where this sort of warband may begin, on turn 1 only."""
    starts = FOG_TABLE.read(state).start if is_first_turn(state) else ()
    list_id = state.get(Warband, warband).list_id
    names = (name for start in starts if list_id in start.lists for name in start.places)
    return places_named(state, names)


def moorings_for(state: State, warband: str) -> tuple[str, ...]:
    table, city = FOG_TABLE.read(state), state.one(City)
    if not (is_first_turn(state) and city.moorings and is_of(state, warband, table.sailors)):
        return ()
    extra = () if is_npc(state, warband) else places_named(state, table.extra_moorings)
    return city.moorings + extra


def choose_arrival(play: Play, arrival: Arrival) -> None:
    """Entry points that are left unranked follow in the map's order."""
    require_orders_open(play)
    warband, name = arrival.id, name_of(play, arrival.id)
    if play.find(FogWarband, warband):
        raise Refusal(f"{name} has already come to the city.")
    play.report(Edited(text=f"{name} chose where to start."))
    with in_private(play, warband):
        if arrival.settlement:
            play.put(_by_road(play, arrival))
        elif arrival.mooring:
            if arrival.mooring not in moorings_for(play, warband):
                raise Refusal(f"{name} cannot start on a ship there.", RULE)
            play.put(Arrival(id=warband, mooring=arrival.mooring))
        else:
            if len(arrival.choices) != 1 or not is_first_turn(play):
                raise Refusal("Choose a settlement to start from.", RULE)
            allowed = arrival.choices[0] in inner_starts(play, warband)
            place = play.one(City).place(arrival.choices[0])
            if place.kind is not PlaceKind.STREET:
                raise Refusal(f"Reach {place.name} by choosing a settlement.", RULE)
            play.require(allowed, f"{name} may not start at {place.name}.", rule=RULE)
            play.put(Arrival(id=warband, choices=arrival.choices))


def _by_road(play: Play, arrival: Arrival) -> Arrival:
    settlement, where = arrival.settlement, place_name(play, arrival.settlement)
    if settlement not in settlements(play):
        raise Refusal(f"{where} is not a settlement.", RULE)
    entries = entry_points(play, settlement)
    if not set(arrival.choices) <= set(entries):
        ways = listed([place_name(play, entry) for entry in entries])
        raise Refusal(f"The ways in from {where} are {ways}.", RULE)
    reason = f"{where} does not admit a warband such as {name_of(play, arrival.id)}."
    if admits(play, settlement, arrival.id):
        reason = f"{MOST_IN_A_SETTLEMENT} warbands already start from {where}."
    play.require(settlement in open_settlements(play, arrival.id), reason, rule=RULE)
    ranked = tuple(dict.fromkeys((*arrival.choices, *entries)))[:ROUNDS]
    return Arrival(id=arrival.id, settlement=settlement, choices=ranked)


def arrival_at_random(play: Play, warband: str) -> Arrival:
    """Its special start if it has one, and otherwise any settlement that is open to it."""
    chance = play.chance("fog/arrivals")
    taken = {place for arrival in play.all(Arrival) for place in arrival.choices[:1]}
    if moorings := moorings_for(play, warband):
        return Arrival(id=warband, mooring=chance.choice(moorings))
    if inner := [place for place in inner_starts(play, warband) if place not in taken]:
        return Arrival(id=warband, choices=(chance.choice(inner),))
    settlement = chance.choice(open_settlements(play, warband))
    entries = entry_points(play, settlement)
    ranked = chance.sample(entries, min(ROUNDS, len(entries)))
    return Arrival(id=warband, settlement=settlement, choices=tuple(ranked))
