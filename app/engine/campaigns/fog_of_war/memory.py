"""What a player's map keeps when the fog closes again: what it once showed, and his own notes."""

from app.engine.campaigns.fog_of_war.ground import bands_playing, is_npc, on_land
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.records import Glimpse, MapNote, Memory
from app.engine.campaigns.fog_of_war.sight import Sign, map_in_view
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import ModeId, require_mode
from app.engine.city.records import City, Link
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State

LONGEST_NOTE = 200


def out_of_view(state: State, warband: str) -> Memory:
    """What it remembers and cannot see now. Its own ground shows every route that it has."""
    memory = state.find(Memory, warband) or Memory(id=warband)
    visible = state.once(map_in_view, warband).visible
    ground = state.once(known_map, warband).ground
    return memory.but(
        places={place: seen for place, seen in memory.places.items() if place not in visible},
        routes=tuple(filter(ground.isdisjoint, memory.routes)),
        barricades=tuple(filter(ground.isdisjoint, memory.barricades)),
    )


def remember(play: Play) -> None:
    """Call it only on a map that the players can see, and not midway through a step."""
    land = set(on_land(play))

    def ashore(*links: Link) -> tuple[Link, ...]:
        return tuple(sorted(filter(land.issuperset, links)))

    memories = []
    for band in bands_playing(play):
        if is_npc(play, band.id):
            continue
        old, now = out_of_view(play, band.id), play.once(map_in_view, band.id)
        occupied = {marker.place for marker in now.markers if marker.sign is Sign.OCCUPIED}
        seen = {p: Glimpse(turn=play.turn, occupied=p in occupied) for p in now.visible & land}
        memories.append(
            old.but(
                places=dict(sorted((old.places | seen).items())),
                routes=ashore(*old.routes, *now.routes),
                barricades=ashore(*old.barricades, *now.barricades),
            )
        )
    play.put_all(memories)


def notes_of(state: State, warband: str) -> dict[str, str]:
    return {note.place: note.text for note in state.where(MapNote, warband=warband)}


def write_map_note(play: Play, warband: str, place: str, text: str) -> None:
    """With no text, the note is rubbed out."""
    require_mode(play, ModeId.FOG_OF_WAR)
    play.one(City).place(place)
    text = " ".join(text.split())
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note holds {LONGEST_NOTE} characters, and this one has {len(text)}.")
    if text == notes_of(play, warband).get(place, ""):
        return
    note = MapNote(id=f"{warband}/{place}", warband=warband, place=place, text=text)
    if text:
        play.put(note)
    else:
        play.delete(note)
    play.report(Edited(text=f"{name_of(play, warband)} changed a note on its map."))
