"""What must hold of the rosters in any sound campaign file."""

from collections.abc import Iterator

from app.engine.content.profile import CHARACTERISTICS
from app.engine.state import State
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Departed, LedgerEntry, Market, Warband, Warrior


def problems(state: State) -> Iterator[str]:
    bands = {band.id: band for band in state.all(Warband)}
    owned: tuple[Warrior | LedgerEntry | Departed, ...]
    owned = (*state.all(Warrior), *state.all(LedgerEntry), *state.all(Departed))
    for record in owned:
        if record.warband not in bands:
            yield f"{type(record).__name__} {record.id} belongs to no warband."
    for market in state.all(Market):
        if market.id not in bands:
            yield f"Market {market.id} belongs to no warband."
    for band in bands.values():
        if len(state.where(Warrior, warband=band.id, leader=True)) > 1:
            yield f"{band.name} has more than one leader."
        if shards(state, band.id) < 0:
            yield f"{band.name} has less than no wyrdstone."
    for warrior in state.all(Warrior):
        numbers = {member.number for member in warrior.members}
        if not numbers or len(numbers) != warrior.count:
            yield f"The models of {warrior.name} are missing or share a number."
        if warrior.xp < 0 or warrior.misses < 0:
            yield f"{warrior.name} has negative experience or games to miss."
        if any(a.characteristic not in ("", *CHARACTERISTICS) for a in warrior.advances):
            yield f"{warrior.name} has an advance in an unknown characteristic."
