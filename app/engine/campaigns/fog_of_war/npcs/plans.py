"""An NPC's move, with its reason for the organiser's log."""

from dataclasses import dataclass

from app.engine.campaigns.fog_of_war.ground import open_links
from app.engine.campaigns.fog_of_war.orders import legal_moves
from app.engine.campaigns.fog_of_war.points import out_of_reach
from app.engine.campaigns.fog_of_war.records import STAY, FogWarband
from app.engine.city.paths import shortest_path
from app.engine.play import Play
from app.engine.state import State


@dataclass(frozen=True)
class NpcMove:
    move: str
    """Empty to stay."""
    why: str


def wander(play: Play, band: FogWarband, why: str) -> NpcMove:
    ways = legal_moves(play, band.id)
    if not ways:
        return NpcMove(STAY, "no way out is open to them")
    return NpcMove(play.chance(f"fog/wander/{band.id}").choice(ways), why)


def step_towards(state: State, band: FogWarband, goal: str, why: str) -> NpcMove:
    """Along the shortest path, whoever is in the way."""
    barred = set(out_of_reach(state, band.id)) - {band.at}
    path = shortest_path((e for e in open_links(state) if barred.isdisjoint(e)), band.at, goal)
    if path is None or len(path) < 2:
        return NpcMove(STAY, f"{why}, but no route leads there")
    return NpcMove(path[1], why)
