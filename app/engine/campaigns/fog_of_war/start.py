"""Turn 1: three rounds of ranked choices, then the settlements."""

from collections import Counter

from app.engine.campaigns.fog_of_war.arrivals import admits, settlements
from app.engine.campaigns.fog_of_war.fights import make_fight
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    is_npc,
    march_of,
    place_name,
    stand,
    standing_at,
    take,
)
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.phrases import arrival_in_words
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    Cause,
    FightStage,
    FogWarband,
    Resolution,
    Ship,
)
from app.engine.campaigns.fog_of_war.retreats import nearest, unowned_refuge, withdraw
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.city.records import City, Place, PlaceKind
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior


def founders_of(state: State, warband: str) -> tuple[str, ...]:
    own = (w for w in state.where(Warrior, warband=warband) if not w.is_hireling)
    return tuple(f"{warrior.id}/{member.number}" for warrior in own for member in warrior.members)


def enter_city(play: Play, arrival: Arrival, at: str = NOWHERE) -> None:
    play.put(FogWarband(id=arrival.id, at=at, founders=founders_of(play, arrival.id)))
    text = f"{name_of(play, arrival.id)} arrived. {arrival_in_words(play, arrival)}."
    tell(play, Deed.ARRIVED, text, arrival.id)


def open_first_round(play: Play) -> None:
    """Those with the same first choice fight for it, and the rest are paired off."""
    rivals: dict[str, list[str]] = {}
    for arrival in play.all(Arrival):
        enter_city(play, arrival)
        rivals.setdefault(_first_choice(play, arrival), []).append(arrival.id)
    fights = [(place, sides) for place, sides in rivals.items() if len(sides) > 1]
    lone = {sides[0]: place for place, sides in rivals.items() if len(sides) == 1}
    for warband, place in lone.items():
        if not play.get(Arrival, warband).settlement:
            stand(play, warband, place)
            take(play, warband, place)
    # Players meet players where they can, since they have come to play.
    queue = play.chance("fog/pairs").sample(list(lone), len(lone))
    queue.sort(key=lambda warband: is_npc(play, warband))
    fights += [(NOWHERE, queue[n : n + 2]) for n in range(0, len(queue) - 1, 2)]
    if len(queue) % 2:
        fights[-1] = (NOWHERE, [*fights[-1][1], queue[-1]])
    for place, sides in fights:
        make_fight(play, Cause.OPENING, place, sides)


def _first_choice(play: Play, arrival: Arrival) -> str:
    if not arrival.mooring:
        return arrival.choices[0]
    city = play.one(City)
    hull = next((p.id for p in city.of_kind(PlaceKind.SHIP) if not play.find(Ship, p.id)), NOWHERE)
    if not hull:
        hull = str(1 + max((int(p.id) for p in city.places if p.id.isdecimal()), default=0))
        quay = city.place(arrival.mooring)
        ship = Place(id=hull, at=quay.at, name="The Ship", value=0, kind=PlaceKind.SHIP)
        play.put(city.but(places=(*city.places, ship)))
    return play.put(Ship(id=hull, crew=arrival.id, mooring=arrival.mooring)).id


def try_choice(play: Play, rank: int) -> None:
    """The losers go on to their next choice, where whoever has it defends."""
    for band in bands_playing(play):
        choices = play.get(Arrival, band.id).choices
        if not march_of(play, band.id).beaten:
            play.put(march_of(play, band.id).but(stands=True))
        elif rank < len(choices):
            _go(play, band.id, choices[rank])


def try_again(play: Play, warband: str) -> None:
    """For one who turns out to have lost an earlier round: it joins the round that is under way."""
    arrival, stage = play.get(Arrival, warband), play.one(Resolution).stage
    lost, rank = play.get(FogWarband, warband).at, list(FightStage).index(stage)
    if stage is FightStage.FIRST_CHOICES:
        stand(play, warband, NOWHERE)
    elif stage is FightStage.SETTLEMENTS:
        if arrival.settlement != lost:
            _go_to_settlement(play, warband)
    elif rank < len(arrival.choices) and arrival.choices[rank] != lost:
        _go(play, warband, arrival.choices[rank])


def go_to_settlements(play: Play) -> None:
    """Whoever has no foothold falls back on its settlement, or on a quiet one that admits it."""
    for band in bands_playing(play):
        if march_of(play, band.id).beaten:
            _go_to_settlement(play, band.id)


def _go_to_settlement(play: Play, warband: str) -> None:
    guests = Counter(other.at for other in bands_playing(play))
    quiet = min(settlements(play), key=lambda p: (not admits(play, p, warband), guests[p]))
    _go(play, warband, play.get(Arrival, warband).settlement or quiet)


def _go(play: Play, warband: str, place: str) -> None:
    stand(play, warband, place)
    play.put(march_of(play, warband).but(beaten=False, stands=False))
    text = f"{name_of(play, warband)} went on to {place_name(play, place)}."
    tell(play, Deed.MOVED, text, warband)


def throw_out_brawlers(play: Play) -> None:
    """To the nearest free settlement that admits them, or failing that any free place."""
    for band in bands_playing(play):
        if march_of(play, band.id).beaten:
            free = (p for p in settlements(play) if not standing_at(play, p))
            inn = nearest(play, band.id, band.at, [p for p in free if admits(play, p, band.id)])
            withdraw(play, band.id, inn or unowned_refuge(play, band.id, band.at))
