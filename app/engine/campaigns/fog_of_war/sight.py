"""What one viewer knows. The screen, the status, the pictures and the briefings use only this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from app.engine.campaigns.fights.records import Fight, unsettled_fights
from app.engine.campaigns.fog_of_war.arrivals import full_settlements
from app.engine.campaigns.fog_of_war.defences import (
    answers_open,
    threats_to,
)
from app.engine.campaigns.fog_of_war.fights import is_ready
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    closed_links,
    defendable,
    fog_has_lifted,
    has_battle,
    held_by,
    is_first_turn,
    open_links,
    phase_of,
)
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.meetings import attackers_of
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.points import income_of
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    Cause,
    Encounter,
    FightStage,
    FogWarband,
    Holding,
    Matter,
    Order,
    Pact,
    PastMap,
    PendingChoice,
    Phase,
    PointsEntry,
    Ship,
    ShoppingTrip,
    Stance,
    Status,
    Threat,
)
from app.engine.campaigns.fog_of_war.standings import as_known, standings_now
from app.engine.campaigns.records import NOWHERE, Standing, TurnEnd
from app.engine.city.records import City, Link
from app.engine.events import ORGANISER_VIEW
from app.engine.play import Calendar
from app.engine.state import NOBODY, State, in_order


class Sign(StrEnum):
    """The map key."""

    PRIMARY = "Primary"
    DEFENDABLE = "Defendable"
    CONTROLLED = "Controlled"
    OCCUPIED = "Occupied"


@dataclass(frozen=True)
class Marker:
    place: str
    sign: Sign
    warband: str = NOBODY
    """Empty for an Occupied location, whose occupier is unknown."""


@dataclass(frozen=True)
class SeenFight:
    id: str
    sides: tuple[str, ...]
    defender: str
    scenario: str
    ready: bool
    stage: FightStage | None
    """The round of the start. A later turn's stage would hint at the cause."""
    place: str | None
    cause: Cause | None
    """Like the place, known only to those who fight."""
    carried: bool
    friendly: bool


@dataclass(frozen=True)
class Choice:
    matter: Matter
    options: tuple[Threat, ...] = ()
    others: tuple[Threat, ...] = ()
    """Locations under attack that this choice cannot save."""
    attackers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Secrets:
    """What a warband knows of itself alone."""

    warband: str
    income: int
    hatred: int
    stance: Stance
    ledger: tuple[PointsEntry, ...]
    arrival: Arrival | None
    order: Order | None
    working: bool
    """Whether its route work is still on."""
    way_to_market: tuple[str, ...]
    """The path of its shoppers, sent or ordered."""
    choice: Choice | None

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.ledger)


@dataclass(frozen=True)
class Sight:
    viewer: str | None
    turn: int
    phase: Phase
    standings: tuple[Standing, ...]
    statuses: dict[str, Status]
    """A warband that has not yet arrived has none."""
    wins: dict[str, int]
    awaited: tuple[str, ...]
    """The players whose orders, or whose private answer, the turn waits for."""
    full: tuple[str, ...]
    """The settlements from which no more may start."""
    pacts: tuple[Pact, ...]
    fights: tuple[SeenFight, ...]
    secrets: dict[str, Secrets]
    markers: tuple[Marker, ...] = ()
    routes: tuple[Link, ...] = ()
    barricades: tuple[Link, ...] = ()
    ships: tuple[tuple[str, str], ...] = ()
    """Each with its mooring."""
    visible: frozenset[str] = frozenset()
    """The places that are clear of the fog."""

    @property
    def own(self) -> Secrets | None:
        return self.secrets.get(self.viewer or NOBODY)

    def primary_of(self, warband: str) -> str:
        found = (m.place for m in self.markers if (m.sign, m.warband) == (Sign.PRIMARY, warband))
        return next(found, NOWHERE)


def sight_of(state: State, viewer: str | None) -> Sight:
    standings, phase = standings_now(state), phase_of(state)
    everyone = [row.warband for row in standings]
    insiders = (
        everyone if viewer == ORGANISER_VIEW else [each for each in everyone if each == viewer]
    )
    mapped = known_map(state, viewer).keepers if viewer in everyone else ()
    calls = tuple(call.id for call in state.all(PendingChoice))
    sight = Sight(
        viewer=viewer,
        turn=state.one(Calendar).turn,
        phase=phase,
        standings=as_known(state, standings, viewer, mapped),
        statuses={band.id: band.status for band in state.all(FogWarband)},
        wins={band.id: band.wins for band in state.all(FogWarband)},
        awaited=awaited(state) if phase is Phase.ORDERS else calls,
        full=full_settlements(state, viewer or NOBODY) if phase is Phase.ORDERS else (),
        pacts=state.all(Pact),
        fights=tuple(_seen(state, fight, insiders) for fight in unsettled_fights(state)),
        secrets={warband: _secrets(state, warband) for warband in insiders},
    )
    if viewer == ORGANISER_VIEW or phase is Phase.OVER:
        return _unfogged(state, sight)
    return _charted(state, sight, viewer) if viewer in everyone else sight


def sight_after(state: State, turn: int, viewer: str | None) -> Sight:
    """The map as a turn ended: as the viewer saw it, without its allies, until the fog lifts."""
    end, past = state.get(TurnEnd, str(turn)), state.find(PastMap, str(turn)) or PastMap(id="")
    bands = [FogWarband(id=row.warband, at=row.base or NOWHERE) for row in end.standings]
    held = [Holding(id=at, warband=row.warband) for row in end.standings for at in row.holds or ()]
    then = State().having([state.one(City), *bands, *held, *past.routes, *past.ships])
    sight = _bare(viewer, turn, as_known(state, end.standings, viewer, turn=turn))
    if viewer == ORGANISER_VIEW or fog_has_lifted(state):
        return _unfogged(then, sight)
    return _charted(then, sight, viewer) if viewer and then.find(FogWarband, viewer) else sight


def map_in_view(state: State, warband: str) -> Sight:
    """Only what is drawn on its map."""
    return _charted(state, _bare(warband, state.one(Calendar).turn, ()), warband)


def _bare(viewer: str | None, turn: int, standings: tuple[Standing, ...]) -> Sight:
    return Sight(
        viewer=viewer,
        turn=turn,
        phase=Phase.TRADING,
        standings=standings,
        statuses={},
        wins={},
        awaited=(),
        full=(),
        pacts=(),
        fights=(),
        secrets={},
    )


def _seen(state: State, fight: Fight, insiders: Iterable[str]) -> SeenFight:
    there = not set(fight.sides).isdisjoint(insiders)
    encounter = state.find(Encounter, fight.id)
    return SeenFight(
        id=fight.id,
        sides=fight.sides,
        defender=fight.defender,
        scenario=fight.scenario,
        ready=is_ready(state, fight),
        stage=encounter.stage if encounter and is_first_turn(state) else None,
        place=fight.place if there else None,
        cause=encounter.cause if encounter and there else None,
        carried=fight.carried,
        friendly=fight.friendly,
    )


def _secrets(state: State, warband: str) -> Secrets:
    band, call = state.find(FogWarband, warband), state.find(PendingChoice, warband)
    order, trip = state.find(Order, warband), state.find(ShoppingTrip, warband)
    way = trip.path if trip else ()
    if order and order.market and phase_of(state) is Phase.ORDERS:
        way = known_map(state, warband).way_to(order.market) or ()
    return Secrets(
        warband=warband,
        income=income_of(state, warband) if band else 0,
        hatred=band.hatred if band else 0,
        stance=band.stance if band else Stance(),
        ledger=state.where(PointsEntry, warband=warband),
        arrival=state.find(Arrival, warband),
        order=order,
        working=bool(order and order.work and not has_battle(state, warband)),
        way_to_market=way,
        choice=_choice(state, call) if call else None,
    )


def _choice(state: State, call: PendingChoice) -> Choice:
    if call.matter is Matter.NOTHING:
        return Choice(call.matter)
    if call.matter is Matter.GROUPING:
        return Choice(call.matter, attackers=attackers_of(state, call.id))
    options = answers_open(state, call.id, call.matter)
    others = (threat for threat in threats_to(state, call.id) if threat not in options)
    return Choice(call.matter, tuple(options), tuple(others))


def _markers(state: State) -> tuple[Marker, ...]:
    links, markers = open_links(state), []
    for band in bands_playing(state):
        near = defendable(state, band.id, links)
        if band.at:
            markers.append(Marker(band.at, Sign.PRIMARY, band.id))
        for place in held_by(state, band.id):
            if place != band.at:
                sign = Sign.DEFENDABLE if place in near else Sign.CONTROLLED
                markers.append(Marker(place, sign, band.id))
    return tuple(markers)


def _unfogged(state: State, sight: Sight) -> Sight:
    return replace(
        sight,
        markers=state.once(_markers),
        routes=tuple(sorted(open_links(state))),
        barricades=tuple(sorted(closed_links(state))),
        ships=tuple((ship.id, ship.mooring) for ship in state.all(Ship)),
        visible=frozenset(state.one(City).by_id),
    )


def _charted(state: State, sight: Sight, viewer: str) -> Sight:
    chart = state.once(known_map, viewer)
    visible = chart.ground.union(end for ends in chart.routes for end in ends)
    markers = state.once(_markers)
    stood = {m.place for m in markers if m.warband in chart.keepers and m.sign is Sign.PRIMARY}
    occupied = {
        marker.place
        for marker in markers
        if marker.warband not in chart.keepers and marker.sign is not Sign.CONTROLLED
    }
    return replace(
        sight,
        markers=(
            *(marker for marker in markers if marker.warband in chart.keepers),
            *(
                Marker(place, Sign.OCCUPIED)
                for place in sorted(occupied & visible - stood, key=in_order)
            ),
        ),
        routes=tuple(sorted(chart.routes)),
        barricades=tuple(sorted(chart.barricades)),
        ships=tuple((ship.id, ship.mooring) for ship in state.all(Ship) if ship.id in visible),
        visible=visible | stood,
    )
