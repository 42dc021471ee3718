"""What one warband has mapped. Its orders are checked against this, and never against the truth."""

from collections.abc import Collection
from dataclasses import dataclass

from app.engine.campaigns.fog_of_war.ground import closed_links, held_by, is_attacking, open_links
from app.engine.campaigns.fog_of_war.records import FogWarband, Pact
from app.engine.campaigns.records import NOWHERE
from app.engine.city.paths import shortest_path
from app.engine.city.records import Link
from app.engine.state import State


@dataclass(frozen=True)
class KnownMap:
    keepers: tuple[str, ...]
    """The warband, and the allies who share their maps with it."""
    at: str
    ground: frozenset[str]
    """What the keepers hold, and where they stand unless they have yet to win the place."""
    routes: frozenset[Link]
    barricades: frozenset[Link]

    def way_to(self, goal: str, avoiding: Collection[str] = ()) -> tuple[str, ...] | None:
        """The shortest path from the Primary along known routes, through own or allied ground."""
        within = self.ground.difference(avoiding) | {self.at, goal}
        return shortest_path(self.routes, self.at, goal, within)


def known_map(state: State, warband: str) -> KnownMap:
    shared = (pact.allies for pact in state.all(Pact) if pact.maps and warband in pact.allies)
    keepers = (warband, *(ally for pair in shared for ally in pair if ally != warband))
    primaries = [band.at if (band := state.find(FogWarband, each)) else NOWHERE for each in keepers]
    ground = {place for each in keepers for place in held_by(state, each)}
    stood = zip(keepers, primaries, strict=True)
    ground.update(at for each, at in stood if at and not is_attacking(state, each))
    return KnownMap(
        keepers=keepers,
        at=primaries[0],
        ground=frozenset(ground),
        routes=frozenset(ends for ends in open_links(state) if not ground.isdisjoint(ends)),
        barricades=frozenset(ends for ends in closed_links(state) if not ground.isdisjoint(ends)),
    )
