"""Heroes sent to a settlement, the only way to rare items and recruits."""

from collections.abc import Sequence

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fog_of_war.ground import are_friends, march_of, place_name, standing_at
from app.engine.campaigns.fog_of_war.known_maps import KnownMap, known_map
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import spend_points
from app.engine.campaigns.fog_of_war.records import ShoppingTrip
from app.engine.campaigns.names import name_of
from app.engine.city.records import City, PlaceKind
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import heroes_of
from app.engine.wording import counted, listed

TRIP_PRICE = 1
RULE = "Trade and recruiting"


def ways_to_market(state: State, chart: KnownMap) -> dict[str, tuple[str, ...]]:
    """The path to each settlement that heroes can reach."""
    known = {end for ends in chart.routes for end in ends}
    settlements = [p.id for p in state.one(City).of_kind(PlaceKind.SETTLEMENT) if p.id in known]
    return {place: path for place in settlements if (path := chart.way_to(place))}


def fit_to_travel(state: State, warband: str) -> tuple[Warrior, ...]:
    """The heroes who have not been taken out of action this turn, and have no game to miss."""
    results = (state.get(BattleResult, id_) for id_ in march_of(state, warband).battles)
    fallen = {blow.victim.warrior for result in results for blow in result.takedowns}
    return tuple(
        hero for hero in heroes_of(state, warband) if hero.id not in fallen and not hero.misses
    )


def shoppers_of(state: State, warband: str) -> tuple[str, ...]:
    trip = state.find(ShoppingTrip, warband)
    return trip.heroes if trip else ()


def check_trip(play: Play, warband: str, heroes: Sequence[str], market: str) -> None:
    if not market or play.one(City).place(market).kind is not PlaceKind.SETTLEMENT:
        raise Refusal("Heroes shop and recruit only in a settlement. Choose one.", RULE)
    fit = {hero.id for hero in fit_to_travel(play, warband)}
    if not heroes or len(set(heroes)) < len(heroes) or not fit.issuperset(heroes):
        raise Refusal(
            "Send the warband's own heroes, and none who went out of action or must miss a game.",
            RULE,
        )
    play.require(
        known_map(play, warband).way_to(market),
        "No path of known routes leads to that settlement through your own or allied locations.",
        rule=RULE,
    )


def set_out(play: Play, warband: str, heroes: Sequence[str], market: str) -> None:
    """Pay for the trip, unless an enemy turns out to have its Primary in the settlement."""
    where = place_name(play, market)
    names = listed([play.get(Warrior, hero).name for hero in heroes])
    path = known_map(play, warband).way_to(market) or (market,)
    if any(not are_friends(play, warband, other) for other in standing_at(play, market)):
        play.put(ShoppingTrip(id=warband, heroes=(), path=path))
        text = f"{names} found an enemy encamped in {where}, and came back with nothing spent."
        tell(play, Deed.TURNED_AWAY, text, warband)
        return
    play.put(ShoppingTrip(id=warband, heroes=tuple(heroes), path=path))
    reason = f"{counted(len(heroes), 'hero', 'heroes')} sent to {where}"
    spend_points(play, warband, TRIP_PRICE * len(heroes), reason)
    tell(play, Deed.SHOPPED, f"{name_of(play, warband)} sent {names} to {where}.", warband)


def recall_the_fallen(play: Play, warband: str) -> None:
    """A hero who was to shop, and went out of action first, stays at home."""
    trip = play.find(ShoppingTrip, warband)
    fit = {hero.id for hero in fit_to_travel(play, warband)}
    if trip and (fallen := len(set(trip.heroes) - fit)):
        play.put(trip.but(heroes=tuple(hero for hero in trip.heroes if hero in fit)))
        spend_points(play, warband, -TRIP_PRICE * fallen, "Trip refunded")
        text = f"{counted(fallen, 'shopper')} of {name_of(play, warband)} fell, and could not go."
        tell(play, Deed.REFUNDED, text, warband)
