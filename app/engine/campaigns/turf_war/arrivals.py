"""Entering the city and leaving it: the first camps, a paper campaign, latecomers and leavers."""

from collections.abc import Sequence

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.camps import (
    free_edge_streets,
    starting_camps,
)
from app.engine.campaigns.turf_war.fights import withdraw_from
from app.engine.campaigns.turf_war.missions import plant_flag, review_missions
from app.engine.campaigns.turf_war.razing import burn
from app.engine.campaigns.turf_war.records import (
    BankedPoints,
    Order,
    Participation,
    Phase,
    Pin,
    Reward,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.rewards import note_paper_rewards
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.sewers import grant_tunnel, note_sewer_visit
from app.engine.campaigns.turf_war.streets import (
    is_razed,
    phrase_of,
    playing,
    put_pin,
    require_phase,
    require_war,
    return_pin,
)
from app.engine.campaigns.turf_war.turn import record_standings
from app.engine.city.atlas import CityMap, adopt_map
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.state import State, Value
from app.engine.warbands.records import Warband

USUAL_MOST = 8


class PaperTurf(Value, frozen=True, kw_only=True):
    """How a warband stands in a campaign that was begun on paper."""

    warband: str
    camp: str
    streets: tuple[str, ...] = ()
    """Those that it holds besides its camp."""
    pins: int
    """All that it still owns, on the map and off it."""
    banked: int = 0
    tunnel: str = NOWHERE
    """Where its way through the sewers surfaces."""
    sewers_visited: bool = False
    """It has had its one chance at the sewers, though it has no tunnel."""
    lost: bool = False
    """It rolled Lost! last turn, and so places no pin in the next."""
    flags: tuple[str, ...] = ()


def begin_war(
    play: Play, chosen: CityMap, rules: TurfWarRules | None = None, camps: Sequence[str] = ()
) -> None:
    """Deal the camps at random, unless `camps` names one for each warband in order."""
    city, warbands = _open_city(play, chosen, rules), play.all(Warband)
    play.report(Happened(text=f"The warbands made camp in {city.name or 'the city'}."))
    most = max(USUAL_MOST, len(city.camps))
    play.require(
        len(warbands) <= most, f"This map is made for {most} warbands at most.", rule="Camps"
    )
    if not camps:
        camps = play.chance("camps").sample(starting_camps(city, len(warbands)), len(warbands))
    if len(set(camps)) != len(warbands) or len(camps) != len(warbands):
        raise Refusal("Give each warband a camp of its own.")
    for warband, camp in zip(warbands, camps, strict=True):
        _pitch_camp(play, _new_band(play, warband.id), camp)
    _start_turn(play, 1)


def take_over_war(
    play: Play,
    chosen: CityMap,
    rules: TurfWarRules,
    turn: int,
    turfs: Sequence[PaperTurf],
    razed: Sequence[str] = (),
) -> None:
    """Go on from the orders of any turn of a paper campaign."""
    city = _open_city(play, chosen, rules)
    if not 1 <= turn <= rules.last_turn:
        raise Refusal(f"Turn {turn} is not within the campaign, which ends at {rules.last_turn}.")
    if len(turfs) < 2:
        raise Refusal("Give at least two warbands a camp.")
    play.put(Calendar(turn=turn, phase=Phase.ORDERS))
    play.report(Happened(text=f"The campaign was taken over from paper at turn {turn}."))
    for street in razed:
        burn(play, city.place(street).id)
    for turf in turfs:
        _settle(play, turf)
    note_paper_rewards(play)
    _start_turn(play, turn)


def _settle(play: Play, turf: PaperTurf) -> None:
    name, streets = name_of(play, turf.warband), dict.fromkeys([turf.camp, *turf.streets])
    if turf.pins < len(streets):
        raise Refusal(f"{name} cannot hold {len(streets)} streets with only {turf.pins} pins.")
    play.put(TurfWarband(id=turf.warband, camp=turf.camp, given=turf.pins, supply=turf.pins))
    for street in streets:
        _require_free(play, street)
        put_pin(play, turf.warband, street, holds=True, since=max(1, play.turn - 1))
    if turf.tunnel:
        grant_tunnel(play, turf.warband, turf.tunnel)
    if turf.sewers_visited or turf.lost:
        note_sewer_visit(play, turf.warband, lost=turf.lost)
    for street in turf.flags:
        plant_flag(play, turf.warband, street)
    if turf.banked:
        honour = BankedPoints(
            id=play.new_id(),
            warband=turf.warband,
            turn=max(1, play.turn - 1),
            vp=turf.banked,
            reason="Missions on paper",
        )
        play.put(honour)


def _open_city(play: Play, chosen: CityMap, rules: TurfWarRules | None) -> City:
    require_phase(play, Phase.SET_UP)
    if len(play.all(Warband)) < 2:
        raise Refusal("A Turf War needs at least two warbands. Add another first.")
    play.put(rules or play.one(TurfWarRules))
    return adopt_map(play, chosen)


def _start_turn(play: Play, turn: int) -> None:
    play.put(Calendar(turn=turn, phase=Phase.ORDERS))
    record_standings(play, turn - 1)
    review_missions(play)


def _new_band(state: State, warband: str) -> TurfWarband:
    pins = state.one(TurfWarRules).pins
    return TurfWarband(id=warband, given=pins, supply=pins)


def _require_free(state: State, street: str) -> None:
    title = state.one(City).place(street).title
    if is_razed(state, street):
        raise Refusal(f"{title} was razed, and nobody can hold it.", "Razed streets")
    if pins := state.where(Pin, street=street):
        raise Refusal(f"{title} is already held by {name_of(state, pins[0].warband)}.", "Camps")


def _pitch_camp(play: Play, band: TurfWarband, street: str) -> None:
    _require_free(play, street)
    play.put(band.but(presence=Participation.PLAYING, camp=street))
    put_pin(play, band.id, street, holds=True)
    play.report(Happened(text=f"{name_of(play, band.id)} camped in {phrase_of(play, street)}."))


def may_enter(state: State, warband: str) -> bool:
    """Whether the rules let a warband that is off the map make camp on it."""
    band = state.find(TurfWarband, warband)
    if band is None:
        return True
    allowed = band.presence is Participation.LEFT or state.one(TurfWarRules).re_entry
    return band.presence is not Participation.PLAYING and band.supply > 0 and allowed


def enter_city(play: Play, warband: str, street: str) -> None:
    """A latecomer camps with a full tray, and one that returns with the pins that it had left."""
    require_phase(play, Phase.ORDERS)
    band, name = play.find(TurfWarband, warband) or _new_band(play, warband), name_of(play, warband)
    if play.where(Pin, warband=warband):
        raise Refusal(f"{name} is already on the map.")
    _require_free(play, street)
    play.require(
        may_enter(play, warband) or band.supply < 1,
        f"{name} lost its last street, and is out of the campaign.",
        rule="Elimination",
    )
    play.require(
        street in free_edge_streets(play),
        f"{play.one(City).place(street).title} is not at the city's edge.",
        rule="Camps",
    )
    _pitch_camp(play, band, street)
    review_missions(play)


def leave_city(play: Play, warband: str) -> None:
    """A player drops out. Their streets fall empty, and their fights go to whoever remains."""
    require_war(play)
    playing(play, warband)
    play.report(Happened(text=f"{name_of(play, warband)} left the campaign."))
    for pin in play.where(Pin, warband=warband):
        return_pin(play, pin)
    play.put(play.get(TurfWarband, warband).but(presence=Participation.LEFT))
    play.delete(*play.where(Order, id=warband), *play.where(SewerTunnel, id=warband))
    play.delete(*play.where(Reward, warband=warband, rolled=False))
    for fight in open_fights(play):
        if warband in fight.sides:
            withdraw_from(play, fight, warband)
    review_missions(play)
