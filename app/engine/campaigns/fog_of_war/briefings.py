"""What each player is told in private between club nights."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine.campaigns.briefings import Briefing, PrivateSection
from app.engine.campaigns.fog_of_war.arrivals import (
    entry_points,
    inner_starts,
    moorings_for,
    open_settlements,
)
from app.engine.campaigns.fog_of_war.ground import place_name
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.news import News
from app.engine.campaigns.fog_of_war.orders import legal_moves
from app.engine.campaigns.fog_of_war.phrases import (
    NOTHING_TO_DECIDE,
    arrival_in_words,
    order_in_words,
    stance_in_words,
    threat_in_words,
)
from app.engine.campaigns.fog_of_war.records import (
    FogWarband,
    Matter,
    Phase,
    Status,
)
from app.engine.campaigns.fog_of_war.settings import season_of
from app.engine.campaigns.fog_of_war.sight import Secrets, Sight, Sign, sight_of
from app.engine.campaigns.fog_of_war.trips import ways_to_market
from app.engine.campaigns.names import name_of, names_of
from app.engine.city.records import City, Link
from app.engine.events import Event
from app.engine.state import NOBODY, State, in_order
from app.engine.warbands.records import Warband
from app.engine.wording import counted, listed

RANKS = ("first", "second", "third")


def players(state: State) -> list[str]:
    gone = {band.id for band in state.all(FogWarband) if band.status is not Status.ACTIVE}
    return [warband.id for warband in state.where(Warband, npc=False) if warband.id not in gone]


def briefing_for(state: State, warband: str, lately: Sequence[Event]) -> Briefing:
    """`lately` may hold anyone's secrets. Only the warband's own are passed on."""
    sight = sight_of(state, warband)
    own = sight.secrets[warband]
    news = [event.text for event in lately if isinstance(event, News) and event.known_to(warband)]
    return Briefing(
        warband,
        [
            PrivateSection("Your warband", list(_standing(sight, own))),
            PrivateSection("Your map", list(_map(state, sight))),
            PrivateSection("Lately", news),
            PrivateSection("Your fights", list(_fights(state, sight, warband))),
            PrivateSection("Given so far", list(_given(state, sight, own))),
            PrivateSection("Your orders", list(_orders(state, sight, own)), lists_orders=True),
        ],
    )


def _titles(state: State, places: Iterable[str]) -> str:
    return listed([state.one(City).place(place).title for place in places])


def _standing(sight: Sight, own: Secrets) -> Iterator[str]:
    yield f"It is {season_of(sight.turn)}."
    yield f"{own.points} CP, with {own.income} to come if your ground holds."
    yield f"{counted(own.hatred, 'Hatred Point')}."
    if habits := list(stance_in_words(own.stance)):
        yield f"Standing orders: {'; '.join(habits)}."


def _map(state: State, sight: Sight) -> Iterator[str]:
    for keeper in dict.fromkeys(marker.warband for marker in sight.markers):
        whose = "" if keeper in (NOBODY, sight.viewer) else f" ({name_of(state, keeper)})"
        for sign in Sign:
            if places := [m.place for m in sight.markers if (m.warband, m.sign) == (keeper, sign)]:
                title = "Occupied by another warband" if sign is Sign.OCCUPIED else str(sign)
                yield f"{title}{whose}: {_titles(state, places)}"
    for title, links in (("Known routes", sight.routes), ("Closed routes", sight.barricades)):
        if links:
            yield f"{title}: {', '.join(map('–'.join, sorted(links, key=_by_number)))}"


def _by_number(ends: Link) -> list[tuple[int, str]]:
    return [in_order(end) for end in ends]


def _fights(state: State, sight: Sight, warband: str) -> Iterator[str]:
    for fight in sight.fights:
        if warband in fight.sides:
            foes = names_of(state, (side for side in fight.sides if side != warband))
            where = f" at {place_name(state, fight.place)}" if fight.place else ""
            yield f"{'Defend' if fight.defender == warband else 'Fight'} against {foes}{where}."


def _given(state: State, sight: Sight, own: Secrets) -> Iterator[str]:
    if sight.phase is Phase.ORDERS and own.order:
        yield f"{order_in_words(state, own.order)}."
    elif sight.phase is Phase.ORDERS and own.arrival:
        yield f"{arrival_in_words(state, own.arrival)}."


def _orders(state: State, sight: Sight, own: Secrets) -> Iterator[str]:
    name = name_of(state, own.warband)
    if own.choice and own.choice.options:
        yield from (threat_in_words(state, threat) for threat in own.choice.options)
        yield f"Reply “{name}: defend {own.choice.options[0].place}”, or “{name}: stay”."
    elif own.choice and own.choice.matter is Matter.NOTHING:
        yield f"{NOTHING_TO_DECIDE} Reply “{name}: stay”."
    elif own.choice:
        attackers = names_of(state, own.choice.attackers)
        yield f"{attackers} attack you. Choose whether to fight them all at once, or in turn."
    if sight.phase is not Phase.ORDERS or own.warband not in players(state):
        return
    if own.warband not in sight.statuses:
        yield from _starts(state, own, name)
        return
    moves = legal_moves(state, own.warband)
    if moves:
        yield f"You may move to {_titles(state, moves)}."
    yield f"Reply with a line such as “{name}: {f'move {moves[0]}' if moves else 'stay'}”."
    yield "For 1 CP, add “open” or “close” with the far end of a route."
    if markets := ways_to_market(state, known_map(state, own.warband)):
        yield f"For 1 CP, add “shop” and a place to send your leader: {_titles(state, markets)}."


def _starts(state: State, own: Secrets, name: str) -> Iterator[str]:
    for settlement in open_settlements(state, own.warband):
        ranks = zip(RANKS, entry_points(state, settlement), strict=False)
        reply = ", ".join([f"start {settlement}", *(f"{rank} {place}" for rank, place in ranks)])
        ways = _titles(state, entry_points(state, settlement))
        yield f"From {place_name(state, settlement)}, rank {ways}: “{name}: {reply}”"
    for place in inner_starts(state, own.warband):
        yield f"Start at {place_name(state, place)}: “{name}: start {place}”"
    for place in moorings_for(state, own.warband):
        yield f"Start on a ship at {place_name(state, place)}: “{name}: moor {place}”"
