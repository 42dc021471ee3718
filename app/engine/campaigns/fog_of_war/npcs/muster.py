"""Bringing NPC warbands into a campaign."""

from collections.abc import Sequence
from itertools import chain, count, cycle, islice

from app.engine.campaigns.fog_of_war.records import FogWarband, Status
from app.engine.campaigns.fog_of_war.settings import Miniatures
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE
from app.engine.city.records import City
from app.engine.content.lists import list_file, list_index
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.founding import choose_list, emblem_of, found_warband
from app.engine.warbands.records import Warband
from app.engine.warbands.starters import muster_starter

FEWEST_WARBANDS = 8


def usual_npc_count(players: int) -> int:
    return max(players, FEWEST_WARBANDS - players)


def most_warbands(city: City) -> int:
    """Half the places, so that a beaten warband always has somewhere to go."""
    return len(city.ashore) // 2


def npc_lists(state: State) -> dict[str, str]:
    """The name of every list that an NPC can use, the usual ones first."""
    names = {entry.id: entry.name for entry in (*list_index(), *list_index(npc_only=True))}
    return {id_: names[id_] for id_ in FOG_TABLE.read(state).miniatures if id_ in names} | names


def miniatures_of(state: State) -> tuple[str, ...]:
    return state.one(Miniatures).lists or FOG_TABLE.read(state).miniatures


def require_room(state: State) -> None:
    gone = sum(band.status in (Status.RETIRED, Status.DESTROYED) for band in state.all(FogWarband))
    most = most_warbands(state.one(City))
    if len(state.all(Warband)) - gone > most:
        raise Refusal(f"This map has room for {most} warbands, NPCs included.")


def muster_npcs(play: Play, lists: Sequence[str], number: int) -> list[str]:
    """Lists that nobody plays yet come first, and each is used once before any is used again."""
    known = npc_lists(play)
    if number < 0:
        raise Refusal("The number of NPC warbands cannot be below 0.")
    if number and not lists:
        raise Refusal("Tick at least one list that the club has miniatures for.")
    if unknown := [id_ for id_ in lists if id_ not in known]:
        raise Refusal(f"There is no warband list called “{unknown[0]}”.")
    played = [warband.list_id for warband in play.all(Warband)]
    order = sorted(dict.fromkeys(lists), key=played.count)
    return [_muster(play, list_id) for list_id in islice(cycle(order), number)]


def _muster(play: Play, list_id: str) -> str:
    others, table = play.all(Warband), FOG_TABLE.use(play).npc_names
    taken = {other.name.casefold() for other in others}
    numbered = (f"Strangers {number}" for number in count(1))
    names = chain(table.get(list_id, ()), table.get("any", ()), numbered)
    name = next(name for name in names if name.casefold() not in taken)
    emblem = emblem_of(list_file(list_id).read(play))
    warband = found_warband(
        play, name, emblem="" if emblem in [o.emblem for o in others] else emblem
    )
    play.put(warband.but(npc=True))
    require_room(play)
    variants = list_file(list_id).use(play).variants
    with play.scope(audience=(warband.id,)):
        choose_list(play, warband.id, list_id, variant=variants[0].id if variants else "")
        muster_starter(play, warband.id)
    return warband.id
