"""Setting a Fog of War campaign up, and adding NPCs to it later."""

from collections.abc import Sequence

from app.engine.battle.combat.settings import CombatSettings
from app.engine.campaigns.fog_of_war.arrivals import entry_points, settlements
from app.engine.campaigns.fog_of_war.ground import phase_of, place_name
from app.engine.campaigns.fog_of_war.npcs.muster import muster_npcs, require_room
from app.engine.campaigns.fog_of_war.records import Phase
from app.engine.campaigns.fog_of_war.routes import vary_routes
from app.engine.campaigns.fog_of_war.settings import FogRules, Miniatures
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE
from app.engine.campaigns.records import ModeId, require_mode
from app.engine.city.atlas import CityMap, adopt_map
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.warbands.records import Warband


def set_up(play: Play, chosen: CityMap, miniatures: Sequence[str], npcs: int) -> None:
    """Take the map, muster the NPCs, and ask the players where they start."""
    if phase_of(play) is not Phase.SET_UP:
        raise Refusal("This campaign has already begun.")
    city = adopt_map(play, chosen)
    play.report(Happened(text=f"The fog came down on {city.name or 'the city'}."))
    if not settlements(play):
        raise Refusal("A Fog of War map needs a settlement, from which the warbands arrive.")
    for settlement in settlements(play):
        if not entry_points(play, settlement):
            raise Refusal(f"{place_name(play, settlement)} has no link into the city.")
    FOG_TABLE.use(play)
    if play.one(FogRules).varied_routes:
        vary_routes(play)
    require_room(play)
    add_npcs(play, miniatures, npcs)
    if len(play.all(Warband)) < 2:
        raise Refusal("A campaign needs at least two warbands. Add a player or an NPC.")
    if play.stored(CombatSettings) is None:
        play.put(CombatSettings(optional_criticals=True))
    play.put(Calendar(phase=Phase.ORDERS))


def add_npcs(play: Play, miniatures: Sequence[str], number: int) -> None:
    """They arrive when orders are next carried out."""
    require_mode(play, ModeId.FOG_OF_WAR)
    muster_npcs(play, miniatures, number)
    play.put(Miniatures(lists=tuple(miniatures)))
