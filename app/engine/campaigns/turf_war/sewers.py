"""The sewers under the Pumphouse."""

from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.records import Phase, Reward, SewerTunnel, TurfWarband
from app.engine.campaigns.turf_war.streets import held_by, is_razed, phase_of, phrase_of, pin_in
from app.engine.city.records import City, Special
from app.engine.errors import Refusal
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
            play.put(play.get(TurfWarband, warband).but(astray=play.turn + 1))
            play.report(Happened(text=f"Lost! {name} may place no pin next turn."))
            return
        exits = (
            usable if face >= 5 else tuple(w for w in sewers[face - 2 : face - 1] if w in usable)
        )
        if exits:
            break
        play.report(Happened(text=f"The {_SEWERS[face - 2]} are blocked: roll again."))
    tunnel = _dig(play, warband, pumphouse, exits, play.turn + 1)
    where = listed([phrase_of(play, way) for way in exits], "or")
    found = f"found a tunnel to {where}" if tunnel.open else f"may surface in {where} next turn"
    result = "Spelunkers" if face >= 5 else _SEWERS[face - 2]
    play.report(Happened(text=f"{result}: {name} {found}."))


def _dig(
    play: Play, warband: str, pumphouse: str, exits: tuple[str, ...], turn: int
) -> SewerTunnel:
    at_home = len(exits) == 1 and exits[0] in held_by(play, warband)
    return play.put(
        SewerTunnel(id=warband, pumphouse=pumphouse, exits=exits, turn=turn, open=at_home)
    )


def grant_tunnel(play: Play, warband: str, way_out: str) -> None:
    """One that was found on paper. If its exit is not held, the next orders may pin it."""
    city = play.one(City)
    pumphouse = next((place.id for place in city.with_special(Special.PUMPHOUSE)), NOWHERE)
    if not pumphouse or way_out not in city.sewers:
        raise Refusal(f"No sewer of this map surfaces in {phrase_of(play, way_out)}.")
    if is_razed(play, way_out) or is_razed(play, pumphouse):
        raise Refusal("A tunnel cannot begin or end in a razed street.", "Razed streets")
    _dig(play, warband, pumphouse, (way_out,), play.turn + (phase_of(play) is not Phase.ORDERS))
    play.put(sewer_chance(warband, pumphouse).but(rolled=True))


def note_sewer_visit(play: Play, warband: str, *, lost: bool) -> None:
    """One that was made on paper, and found no tunnel."""
    pumphouses = play.one(City).with_special(Special.PUMPHOUSE)
    if not pumphouses:
        raise Refusal("This map has no Pumphouse, so nobody can have been down its sewers.")
    play.put(sewer_chance(warband, pumphouses[0].id).but(rolled=True))
    if lost:
        play.put(play.get(TurfWarband, warband).but(astray=play.turn))


def sewer_chance(warband: str, pumphouse: str) -> Reward:
    """Its id makes it once a warband."""
    id_ = f"sewers/{warband}"
    return Reward(id=id_, street=pumphouse, special=Special.PUMPHOUSE, warband=warband)


def settle_tunnels(play: Play) -> None:
    """After the fights, a new tunnel opens if its exit is held, and is otherwise forgotten."""
    for tunnel in play.where(SewerTunnel, open=False):
        if tunnel.turn > play.turn:
            continue
        pins = [pin for way in tunnel.exits if (pin := pin_in(play, way, tunnel.id))]
        if held := [pin.street for pin in pins if pin.holds]:
            play.put(tunnel.but(exits=(held[0],), open=True))
        elif not pins:
            play.delete(tunnel)
