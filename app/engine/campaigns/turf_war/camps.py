"""Where warbands may camp, and naming a new camp."""

from functools import lru_cache

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.missions import count_new_camp
from app.engine.campaigns.turf_war.records import Phase, Pin, TurfWarband
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_razed,
    phrase_of,
    playing,
    require_phase,
)
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State, in_order


@lru_cache(maxsize=2)
def edge_streets(city: City) -> tuple[str, ...]:
    """The map's camps, then its other streets by the wall."""
    from app.engine.city.borders import by_the_wall

    others = sorted(by_the_wall(city), key=in_order)
    return tuple(dict.fromkeys([*city.camps, *others]))


def free_edge_streets(state: State) -> tuple[str, ...]:
    streets = edge_streets(state.one(City))
    return tuple(s for s in streets if not is_razed(state, s) and not state.where(Pin, street=s))


def starting_camps(city: City, count: int) -> list[str]:
    """The map's own camps first. If it names too few, edge streets that touch no other camp."""
    camps = list(city.camps[:count])
    if len(camps) < count:
        streets = dict.fromkeys([*edge_streets(city), *city.by_id])
        spare = [street for street in streets if street not in camps]
        while spare and len(camps) < count:
            used = set(camps)
            camps.append(min(spare, key=lambda s: len(used.intersection(city.neighbours(s)))))
            spare.remove(camps[-1])
    if len(camps) < count:
        raise Refusal(f"This map has only {len(city.places)} streets: too few for every camp.")
    return camps


def name_camp(play: Play, warband: str, street: str) -> None:
    require_phase(play, Phase.ORDERS)
    band = playing(play, warband)
    if street not in held_by(play, warband):
        title = play.one(City).place(street).title
        raise Refusal(f"{title} is not yours. Camp in a street that you hold.", "Camps")
    if street == band.camp:
        return
    play.require(
        not band.camp,
        "To move camp, lift the camp's pin this turn and name the new camp next turn.",
        rule="Moving camp",
    )
    play.put(band.but(camp=street))
    play.report(Happened(text=f"{name_of(play, warband)} made camp in {phrase_of(play, street)}."))
    count_new_camp(play, warband, street)


def name_obvious_camps(play: Play) -> None:
    """A warband with no camp and one street has no choice to make."""
    for warband in [band.id for band in bands_playing(play)]:
        held = held_by(play, warband)
        if len(held) == 1 and not play.get(TurfWarband, warband).camp:
            name_camp(play, warband, held[0])
