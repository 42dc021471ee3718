"""Victory points and the order of the warbands."""

from typing import NamedTuple

from app.engine.campaigns.records import Standing
from app.engine.campaigns.turf_war.records import (
    BankedPoints,
    Participation,
    Phase,
    PlantedFlag,
    TurfWarband,
)
from app.engine.campaigns.turf_war.streets import held_by, phase_of, pins_owned
from app.engine.city.records import City
from app.engine.state import NOBODY, State
from app.engine.wording import counted

CAMP_VALUE = 2
MAIN_CAMPS = 4


class Score(NamedTuple):
    reason: str
    vp: int


def street_value(state: State, street: str, holder: str = NOBODY) -> int:
    value = state.one(City).place(street).value
    return (
        max(value, CAMP_VALUE)
        if holder and state.get(TurfWarband, holder).camp == street
        else value
    )


def razing_value(state: State, street: str) -> int:
    """The most that the rules list for a street, which for the first four camps is a camp's."""
    city = state.one(City)
    value = city.place(street).value
    return max(value, CAMP_VALUE) if street in city.camps[:MAIN_CAMPS] else value


def breakdown(state: State, warband: str) -> list[Score]:
    """Where the warband's points come from. Streets score as they are held now."""
    city, held, camp = (
        state.one(City),
        held_by(state, warband),
        state.get(TurfWarband, warband).camp,
    )
    values = {street: street_value(state, street, warband) for street in held}
    scores = [
        Score(f"Camp in {city.place(s).phrase}" if s == camp else city.place(s).title, value)
        for s, value in values.items()
        if value != 1
    ]
    if plain := list(values.values()).count(1):
        scores.append(Score(counted(plain, "other street" if scores else "street"), plain))
    scores += [
        Score(f"{honour.reason} (turn {honour.turn})", honour.vp)
        for honour in state.where(BankedPoints, warband=warband)
    ]
    for flag in state.where(PlantedFlag, warband=warband):
        if flag.street in held:
            where = f"Flag in {city.place(flag.street).phrase}"
            over = phase_of(state) is Phase.OVER
            scores.append(
                Score(where, values[flag.street]) if over else Score(f"{where} (scores last)", 0)
            )
    return scores


def victory_points(state: State, warband: str) -> int:
    return sum(score.vp for score in state.once(breakdown, warband))


def merit(state: State, standing: Standing) -> tuple[bool, int, int, int]:
    """Higher is better: still on the map, then points, streets and pins."""
    on_the_map = state.get(TurfWarband, standing.warband).presence is Participation.PLAYING
    return on_the_map, standing.vp or 0, len(standing.holds or ()), standing.pins_owned or 0


def ranked(state: State, standings: list[Standing]) -> tuple[Standing, ...]:
    return tuple(sorted(standings, key=lambda standing: merit(state, standing), reverse=True))


def standings_now(state: State) -> tuple[Standing, ...]:
    """Best first, with live points, and without gold or rating."""
    rows = [
        Standing(
            warband=band.id,
            base=band.camp or None,
            holds=held_by(state, band.id),
            vp=victory_points(state, band.id),
            pins_owned=pins_owned(state, band.id),
        )
        for band in state.all(TurfWarband)
    ]
    return ranked(state, rows)


def places(state: State, standings: tuple[Standing, ...]) -> list[int]:
    """1, 2, 2, 4: those who are level share a place."""
    merits = [merit(state, standing) for standing in standings]
    return [merits.index(each) + 1 for each in merits]


def champions(state: State) -> tuple[str, ...]:
    standings = standings_now(state)
    paired = zip(standings, places(state, standings), strict=True)
    return tuple(standing.warband for standing, place in paired if place == 1)
