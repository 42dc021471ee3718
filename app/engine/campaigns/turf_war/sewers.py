"""The sewers under the Pumphouse."""

from app.engine.campaigns.turf_war.records import Band, Tunnel
from app.engine.campaigns.turf_war.streets import held_by, is_razed, name_of, phrase_of, pin_in
from app.engine.city.records import City
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.wording import listed

_SEWERS = ("Northern Sewers", "Eastern Sewers", "Western Sewers")


def explore_sewers(play: Play, warband: str, pumphouse: str) -> None:
    name, sewers = name_of(play, warband), play.one(City).sewers[: len(_SEWERS)]
    usable = tuple(way for way in sewers if way != pumphouse and not is_razed(play, way))
    if not usable:
        play.report(Happened(text=f"{name} found the sewers choked with rubble."))
        return
    prompt = f"Does {name} explore the sewers? There will be no second chance."
    if not play.confirm(prompt, "Go down", "Stay above", by=warband):
        play.report(Happened(text=f"{name} left the sewers unexplored."))
        return
    while True:
        face = play.roll("D6", f"{name} explores the sewers", by=warband).total
        if face == 1:
            play.put(play.get(Band, warband).but(astray=play.turn + 1))
            play.report(Happened(text=f"Lost! {name} may place no pin next turn."))
            return
        exits = (
            usable if face >= 5 else tuple(w for w in sewers[face - 2 : face - 1] if w in usable)
        )
        if exits:
            break
        play.report(Happened(text=f"The {_SEWERS[face - 2]} are blocked: roll again."))
    at_home = len(exits) == 1 and exits[0] in held_by(play, warband)
    play.put(Tunnel(id=warband, pumphouse=pumphouse, exits=exits, turn=play.turn + 1, open=at_home))
    where = listed([phrase_of(play, way) for way in exits], "or")
    found = f"has a tunnel to {where}" if at_home else f"may surface in {where} next turn"
    result = "Spelunkers" if face >= 5 else _SEWERS[face - 2]
    play.report(Happened(text=f"{result}: {name} {found}."))


def settle_tunnels(play: Play) -> None:
    """After the fights, a new tunnel opens if its exit is held, and is otherwise forgotten."""
    for tunnel in play.where(Tunnel, open=False):
        if tunnel.turn > play.turn:
            continue
        pins = [pin for way in tunnel.exits if (pin := pin_in(play, way, tunnel.id))]
        if held := [pin.street for pin in pins if pin.holds]:
            play.put(tunnel.but(exits=(held[0],), open=True))
        elif not pins:
            play.delete(tunnel)
