"""Supply lines, and the streets in which they let a warband place a pin."""

from functools import lru_cache
from typing import NamedTuple

from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.records import SewerTunnel, TurfWarband
from app.engine.campaigns.turf_war.streets import held_by, is_contested, is_razed, standing_streets
from app.engine.city.paths import bordering, distances, linked_to
from app.engine.city.records import City
from app.engine.play import Calendar
from app.engine.state import State, in_order


class Objection(NamedTuple):
    reason: str
    rule: str
    overridable: bool = True


_chain = lru_cache(maxsize=256)(linked_to)
"""The map asks for every warband's lines after each step, and few of them have changed."""


def supplied(
    state: State, warband: str, *, without: str = NOWHERE, via: str = NOWHERE
) -> frozenset[str]:
    """The streets that the warband may expand from.

    `without` leaves out a pin that is being lifted, and `via` tries a sewer exit that
    Spelunkers have yet to choose.
    """
    city, camp = state.one(City), state.get(TurfWarband, warband).camp
    held = frozenset(held_by(state, warband)) - {without}
    links = frozenset((a, b) for a in held for b in city.neighbours(a) if b in held)
    tunnel = state.find(SewerTunnel, warband)
    way_out = via or (tunnel.exits[0] if tunnel and len(tunnel.exits) == 1 else NOWHERE)
    if tunnel and {tunnel.pumphouse, way_out} <= held:
        from_below = _chain(links, way_out, held)
        return _chain(links | {(tunnel.pumphouse, way_out)}, camp, held) | from_below
    return _chain(links, camp, held)


def cut_off(state: State, warband: str) -> frozenset[str]:
    """Held, but with no supply line. A warband between camps has no lines to be cut from."""
    if not state.get(TurfWarband, warband).camp:
        return frozenset()
    return frozenset(held_by(state, warband)) - supplied(state, warband)


def sewer_exits(state: State, warband: str, *, without: str = NOWHERE) -> tuple[str, ...]:
    """The exits at which the warband may surface this turn."""
    tunnel = state.find(SewerTunnel, warband)
    if tunnel is None or tunnel.open or tunnel.turn != state.one(Calendar).turn:
        return ()
    if tunnel.pumphouse == without or tunnel.pumphouse not in held_by(state, warband):
        return ()
    return tunnel.exits


def within_reach(
    state: State, warband: str, *, without: str = NOWHERE, via: str = NOWHERE
) -> frozenset[str]:
    """The streets beside a supply line, with the sewer exit `via` if there is one."""
    beside = bordering(state.one(City), supplied(state, warband, without=without, via=via))
    return beside | {via} if via else beside


def _within_any_reach(state: State, warband: str, without: str) -> frozenset[str]:
    ways = sewer_exits(state, warband, without=without) or (NOWHERE,)
    return frozenset().union(*(within_reach(state, warband, without=without, via=v) for v in ways))


def legal_streets(state: State, warband: str, *, lift: str = NOWHERE) -> frozenset[str]:
    if objection_to_placing(state, warband, lift=lift):
        return frozenset()
    near = _within_any_reach(state, warband, lift) - set(held_by(state, warband))
    return frozenset(s for s in near if not is_razed(state, s) and not is_contested(state, s))


def objection_to_placing(state: State, warband: str, *, lift: str = NOWHERE) -> Objection | None:
    """Why the warband may place no pin anywhere this turn."""
    band, name = state.get(TurfWarband, warband), name_of(state, warband)
    if band.supply < 1:
        return Objection(
            f"{name} has no pin left in its tray. A pin lifted now can be placed next turn.",
            "Pins",
            overridable=False,
        )
    if band.astray == state.one(Calendar).turn:
        return Objection(f"{name} is lost in the sewers, and places no pin this turn.", "Lost!")
    if not band.camp:
        return Objection(f"{name} has no camp to link a pin to. Name one first.", "Supply lines")
    if lift == band.camp:
        return Objection("A warband that lifts its camp pin places none that turn.", "Moving camp")
    return None


def objection_to(
    state: State, warband: str, street: str, *, lift: str = NOWHERE
) -> Objection | None:
    """Why the warband may not place a pin in this street, if it may not."""
    title = state.one(City).place(street).title
    if is_razed(state, street):
        return Objection(f"{title} was razed, and nobody can hold it.", "Razed streets", False)
    if is_contested(state, street):
        return Objection(f"{title} is frozen until its fight is played.", "Unplayed fights", False)
    if street in held_by(state, warband):
        return Objection(f"{title} already holds your pin.", "One pin a street", False)
    if anywhere := objection_to_placing(state, warband, lift=lift):
        return anywhere
    if street in _within_any_reach(state, warband, lift):
        return None
    lifted = " once your pin is lifted" if lift and not objection_to(state, warband, street) else ""
    advice = "" if lifted else _next_step(state, warband, street)
    return Objection(
        f"{title} does not touch any street linked to your camp{lifted}.{advice}", "Supply lines"
    )


def _next_step(state: State, warband: str, goal: str) -> str:
    city, linked = state.one(City), supplied(state, warband)
    away = distances(city.links, goal, standing_streets(state))
    steps = sorted(bordering(city, linked) & away.keys(), key=in_order)
    first = min(steps, key=away.__getitem__, default=goal)
    return f" Take {city.place(first).phrase} first." if first != goal else ""
