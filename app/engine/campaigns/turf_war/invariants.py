"""What must always be true of a Turf War."""

from collections.abc import Iterator

from app.engine.campaigns.fights.records import Fight, open_fights
from app.engine.campaigns.turf_war.records import (
    BankedPoints,
    Mission,
    Order,
    Participation,
    Phase,
    Pin,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.streets import held_by, is_razed
from app.engine.city.records import City
from app.engine.play import Calendar
from app.engine.state import State
from app.engine.warbands.records import Warband


def problems(state: State) -> Iterator[str]:
    if (phase := state.one(Calendar).phase) not in tuple(Phase):
        yield f"A Turf War turn has no phase “{phase}”."
    owners = {
        *(record.id for kind in (Order, Mission, SewerTunnel) for record in state.all(kind)),
        *(pin.warband for pin in state.all(Pin)),
        *(honour.warband for honour in state.all(BankedPoints)),
    }
    for stranger in sorted(owners - {band.id for band in state.all(TurfWarband)}):
        yield f"Warband {stranger} has pins, orders or points, but no part in the war."
    for band in state.all(TurfWarband):
        yield from _band_problems(state, band)
    if sum(band.kept for band in state.all(TurfWarband)) > sum(
        band.lost for band in state.all(TurfWarband)
    ):
        yield "More pins were kept by winners than were ever lost."
    fights = {fight.place: fight for fight in open_fights(state)}
    if len(fights) < len(open_fights(state)):
        yield "Two fights wait in one street."
    for street in sorted({*fights, *(pin.street for pin in state.all(Pin))}):
        yield from _street_problems(state, street, fights.get(street))


def _band_problems(state: State, band: TurfWarband) -> Iterator[str]:
    warband = state.find(Warband, band.id)
    if warband is None:
        yield f"Warband {band.id} is on the map, but not in the campaign."
        return
    on_map = len(state.where(Pin, warband=band.id))
    if band.supply < 0 or band.given + band.kept != band.supply + band.lost + on_map:
        yield (
            f"{warband.name} has had {band.given + band.kept} pins, but {band.supply} are in its "
            f"tray, {on_map} on the map and {band.lost} lost."
        )
    if band.camp and band.camp not in held_by(state, band.id):
        yield f"{warband.name} camps in street {band.camp}, which it does not hold."
    if on_map and band.presence is not Participation.PLAYING:
        yield f"{warband.name} is out of the campaign, but has pins on the map."


def _street_problems(state: State, street: str, fight: Fight | None) -> Iterator[str]:
    pins = state.where(Pin, street=street)
    holders = [pin.warband for pin in pins if pin.holds]
    if street not in state.one(City).by_id:
        yield f"There is a pin or a fight in street {street}, which is not on the map."
    if is_razed(state, street):
        yield f"Street {street} is razed, but has a pin or a fight."
    if fight is None:
        if len(pins) != 1 or not holders:
            yield f"Street {street} is disputed, but has no fight."
    elif len(pins) < 2 or {pin.warband for pin in pins} != set(fight.sides):
        yield f"The fight in street {street} does not match the pins there."
    elif holders != ([fight.defender] if fight.defender else []):
        yield f"The fight in street {street} has the wrong defender."
