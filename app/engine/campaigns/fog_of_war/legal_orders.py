"""Every order that a player can give between nights, from what his warband knows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from app.engine.campaigns.fog_of_war.alliances import bar_to_alliance, proposals_to
from app.engine.campaigns.fog_of_war.arrivals import (
    entry_points,
    inner_starts,
    moorings_for,
    open_settlements,
)
from app.engine.campaigns.fog_of_war.briefings import RANKS, players
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    is_first_turn,
    is_npc,
    is_playing,
    on_land,
    pact_between,
    place_name,
    worth,
)
from app.engine.campaigns.fog_of_war.known_maps import KnownMap, known_map
from app.engine.campaigns.fog_of_war.meetings import MOST_UNMIXED
from app.engine.campaigns.fog_of_war.orders import legal_moves
from app.engine.campaigns.fog_of_war.phrases import NOTHING_TO_DECIDE, threat_in_words
from app.engine.campaigns.fog_of_war.records import STAY, Grouping, Matter, Phase, Work
from app.engine.campaigns.fog_of_war.routes import WORK_PRICE, hindrance_on
from app.engine.campaigns.fog_of_war.sight import Choice, Secrets, Sight, Sign, sight_of
from app.engine.campaigns.fog_of_war.trips import TRIP_PRICE, fit_to_travel, ways_to_market
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.order_codes import LegalOrder, OrderList
from app.engine.campaigns.records import NOWHERE
from app.engine.city.records import City, link
from app.engine.state import State, in_order
from app.engine.wording import listed

DEFENCES = {"": None, "defend": True, "yield": False}
BUDGETS = (2, 3, 4, 5, 6, 8, 10)
"""What a standing order may offer for a rush."""
ANY_PRICE = 99
TERMS = {"sharing maps": True, "without sharing maps": False}
PARTING = "end"


def legal_orders(state: State, warband: str) -> Iterator[OrderList]:
    if warband not in players(state):
        return
    sight = sight_of(state, warband)
    own, arrived = sight.secrets[warband], warband in sight.statuses
    if own.choice:
        yield _choice(state, own.choice)
    if sight.phase is Phase.ORDERS and not arrived:
        yield from _starts(state, warband)
    elif sight.phase is Phase.ORDERS and not is_first_turn(state):
        yield _moves(state, sight, warband)
        yield from _route_work(state, own)
        yield from _trips(state, own)
    yield _alliances(state, warband)
    if is_playing(state, warband) and sight.phase in (Phase.ORDERS, Phase.TRADING):
        yield _proposals(state, warband)
    if arrived:
        yield from _STANDING


def _title(state: State, place: str) -> str:
    return state.one(City).place(place).title


def _starts(state: State, warband: str) -> Iterator[OrderList]:
    special = [
        *(
            LegalOrder(f"Start at {_title(state, place)}", {"move": place, "moor": NOWHERE})
            for place in inner_starts(state, warband)
        ),
        *(
            LegalOrder(
                f"Start on a ship at {_title(state, place)}", {"move": NOWHERE, "moor": place}
            )
            for place in moorings_for(state, warband)
        ),
    ]
    for settlement in open_settlements(state, warband):
        name, start = place_name(state, settlement), {"move": settlement, "moor": NOWHERE}
        if not is_first_turn(state):
            special.append(LegalOrder(f"Start from {name}", start))
            continue
        ways = [
            LegalOrder(f"{rank.title()} choice: {_title(state, place)}", start | {rank: place})
            for rank in RANKS[: max(1, len(entry_points(state, settlement)) - 1)]
            for place in entry_points(state, settlement)
        ]
        note = "Send a first choice of the way in and, if you like, a second."
        yield OrderList(f"Start from {name}", note, ways)
    yield OrderList("Other starts" if is_first_turn(state) else "Start", "Send one.", special)


def _moves(state: State, sight: Sight, warband: str) -> OrderList:
    enemies = {marker.place for marker in sight.markers if marker.sign is Sign.OCCUPIED}
    moves = [
        LegalOrder(
            f"Move to {_title(state, place)}",
            {"move": place},
            f"Worth {worth(state, place, warband)} CP" + ". Occupied" * (place in enemies),
        )
        for place in legal_moves(state, warband)
    ]
    stay = LegalOrder(f"Stay at {_title(state, sight.primary_of(warband))}", {"move": STAY})
    return OrderList("Move", "Send one.", [stay, *moves])


def _route_work(state: State, own: Secrets) -> Iterator[OrderList]:
    if own.points < WORK_PRICE:
        return
    chart, land = known_map(state, own.warband), tuple(sorted(on_land(state), key=in_order))
    origins = tuple(each for each in (chart.at, *legal_moves(state, own.warband)) if each in land)
    note = f"Add one to your move, for {WORK_PRICE} CP and the turn's loot. Your move must end "
    note += "at a place that it runs from."
    closing, opening = _works(state.one(City), chart, origins, land)
    none = LegalOrder("Do no route work after all", {"open": NOWHERE, "close": NOWHERE})
    yield OrderList("Close a route", note, closing)
    yield OrderList("Open a route", note, (*opening, none))


@lru_cache(maxsize=64)
def _works(
    city: City, chart: KnownMap, origins: tuple[str, ...], land: tuple[str, ...]
) -> tuple[tuple[LegalOrder, ...], ...]:
    """The routes to close, and those to open. They are kept, since crossings are slow to find."""
    state = State().having([city])

    def orders(verb: str, other: str) -> Iterator[LegalOrder]:
        for place in land:
            work = Work(to=place, open=verb == "open")
            starts = (each for each in origins if each != place)
            if ends := [each for each in starts if not hindrance_on(state, chart, each, work)]:
                words = f"{verb.title()} to {_title(state, place)}"
                yield LegalOrder(words, {verb: place, other: NOWHERE}, f"From {listed(ends, 'or')}")

    return tuple(orders("close", "open")), tuple(orders("open", "close"))


def _trips(state: State, own: Secrets) -> Iterator[OrderList]:
    markets = ways_to_market(state, known_map(state, own.warband))
    heroes = fit_to_travel(state, own.warband)
    if own.points < TRIP_PRICE or not (markets and heroes):
        return
    trips = [
        *(LegalOrder(f"Shop at {_title(state, place)}", {"shop": place}) for place in markets),
        *(LegalOrder(f"Send {h.name}", {f"send {h.id}": h.id}, h.type_name) for h in heroes),
        LegalOrder("Send nobody after all", {"shop": NOWHERE}),
    ]
    note = f"Add a settlement and each hero who goes, at {TRIP_PRICE} CP a hero."
    yield OrderList("Shopping", f"{note} If you name no hero, {heroes[0].name} goes.", trips)


def _choice(state: State, choice: Choice) -> OrderList:
    if choice.matter is Matter.GROUPING:
        return _attackers(state, choice.attackers)
    if choice.matter is Matter.NOTHING:
        return OrderList("The defences", NOTHING_TO_DECIDE, [LegalOrder("Go on", {"defend": STAY})])
    answers = [
        LegalOrder(
            f"{'Rush to' if threat.price else 'Defend'} {_title(state, threat.place)}",
            {"defend": threat.place},
            threat_in_words(state, threat),
        )
        for threat in choice.options
    ]
    # It names what is given up, so that it cannot answer a later attack as well.
    yielded = {"defend": STAY, "yield": " ".join(threat.place for threat in choice.options)}
    return OrderList("Under attack", "Send one.", [*answers, LegalOrder("Let it go", yielded)])


def _attackers(state: State, foes: tuple[str, ...]) -> OrderList:
    orders = [LegalOrder("Fight them all at once", {f"face {foe}": "1" for foe in foes})]
    note = f"{names_of(state, foes)} attack you. "
    if len(foes) > MOST_UNMIXED:
        note += "Send a code for each. Those in the same fight are fought together."
        orders += (
            LegalOrder(f"{name_of(state, foe)} in fight {n}", {f"face {foe}": str(n)})
            for foe in foes
            for n in range(1, len(foes) + 1)
        )
    else:
        note += "Send one."
        orders += (
            LegalOrder(
                ", then ".join(name_of(state, foe) for foe in queue),
                {f"face {foe}": str(n) for n, foe in enumerate(queue, 1)},
            )
            for queue in permutations(foes)
        )
    return OrderList("Several attackers", note, orders)


def _alliances(state: State, warband: str) -> OrderList:
    answers = []
    for proposal in proposals_to(state, warband):
        other = next(each for each in proposal.allies if each != warband)
        name, verb = name_of(state, other), f"ally {other}"
        terms = next(words for words, maps in TERMS.items() if maps == proposal.maps)
        answers.append(LegalOrder(f"Ally with {name}, {terms}", {verb: terms}))
        answers.append(LegalOrder(f"Turn {name} down", {verb: ""}))
    return OrderList("An alliance is offered", "Everyone will hear your answer.", answers)


def _proposals(state: State, warband: str) -> OrderList:
    """A proposal's code also agrees to the same terms, should the other side offer them first."""
    offered = {(*each.allies, each.maps) for each in proposals_to(state, warband)}
    orders: list[LegalOrder] = []
    for other in (band.id for band in bands_playing(state) if band.id != warband):
        name, verb, pact = (
            name_of(state, other),
            f"ally {other}",
            pact_between(state, warband, other),
        )
        orders += (
            LegalOrder(f"Propose to {name}", {verb: terms}, terms.capitalize())
            for terms, maps in TERMS.items()
            if not (maps and is_npc(state, other)) and not (pact and pact.maps == maps)
            if (*link(warband, other), maps) not in offered
            if not bar_to_alliance(state, warband, other)
        )
        orders += [LegalOrder(f"End the alliance with {name}", {verb: PARTING})] * bool(pact)
    note = "Everyone will hear of it. It needs the other side's code before the warbands move."
    return OrderList("Alliances", note, orders)


_HOLDS = "It holds from turn to turn, so that nobody waits for you."
_STANDING = (
    OrderList(
        "Standing order: defence",
        f"When a Defendable location is attacked. {_HOLDS}",
        [
            LegalOrder("Defend the most valuable", {"defences": "defend"}),
            LegalOrder("Let it go", {"defences": "yield"}),
            LegalOrder("Ask me", {"defences": ""}),
        ],
    ),
    OrderList(
        "Standing order: rushes",
        "When a Controlled location is attacked.",
        [
            LegalOrder("Never rush", {"rushes": "0"}),
            *(LegalOrder(f"Rush for up to {n} CP", {"rushes": str(n)}) for n in BUDGETS),
            LegalOrder("Rush at any price", {"rushes": str(ANY_PRICE)}),
            LegalOrder("Ask me", {"rushes": ""}),
        ],
    ),
    OrderList(
        "Standing order: attackers",
        "When several warbands attack at once.",
        [
            LegalOrder("Fight them all at once", {"attackers": Grouping.TOGETHER.value}),
            LegalOrder("One by one, the strongest first", {"attackers": Grouping.IN_TURN.value}),
            LegalOrder("Ask me", {"attackers": ""}),
        ],
    ),
)
