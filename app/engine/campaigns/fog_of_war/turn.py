"""Carrying out everyone's orders at once, and ending the turn."""

from app.engine.campaigns.fights.records import Fight, clear_settled_fights, open_fights, put_fight
from app.engine.campaigns.fog_of_war.alliances import review_alliances
from app.engine.campaigns.fog_of_war.arrivals import arrival_at_random
from app.engine.campaigns.fog_of_war.departures import retire_heroes
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    detour_of,
    frozen_places,
    has_battle,
    is_first_turn,
    is_last_turn,
    is_npc,
    march_of,
    phase_of,
    place_name,
    stand,
)
from app.engine.campaigns.fog_of_war.meetings import pair_swaps
from app.engine.campaigns.fog_of_war.memory import remember
from app.engine.campaigns.fog_of_war.news import Deed, FogLifted, OrdersClosed, tell
from app.engine.campaigns.fog_of_war.npcs import fanatics, pirates
from app.engine.campaigns.fog_of_war.npcs.muster import require_room
from app.engine.campaigns.fog_of_war.npcs.plans import NpcMove, wander
from app.engine.campaigns.fog_of_war.orders import awaited, price_of, require_orders_open
from app.engine.campaigns.fog_of_war.place_effects import open_tunnels
from app.engine.campaigns.fog_of_war.place_rules import as_the_turn_ends
from app.engine.campaigns.fog_of_war.points import book_points, income_of, points_of, spend_points
from app.engine.campaigns.fog_of_war.records import (
    STAY,
    Arrival,
    Encounter,
    FightStage,
    FogWarband,
    March,
    Order,
    PastMap,
    Phase,
    Proposal,
    Resolution,
    Route,
    Ship,
    ShoppingTrip,
)
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.routes import WORK_PRICE, finish_work, refund_work
from app.engine.campaigns.fog_of_war.settings import season_of
from app.engine.campaigns.fog_of_war.spoils import close_hiring, settle_npcs, still_busy
from app.engine.campaigns.fog_of_war.standings import champions, standings_now
from app.engine.campaigns.fog_of_war.start import enter_city, open_first_round
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, set_out
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import NOWHERE, TurnEnd
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.warbands.records import Warband


def carry_out_orders(play: Play) -> None:
    """The NPCs plan, everyone moves, and whatever needs no player is settled."""
    require_orders_open(play)
    require_room(play)
    if is_first_turn(play) and len(play.all(Warband)) < 2:
        raise Refusal("The start needs at least two warbands. Add a player or an NPC.")
    play.report(OrdersClosed(text=f"The warbands set out on turn {play.turn}."))
    if late := awaited(play):
        fate = "start at random" if is_first_turn(play) else "stay where they are"
        reason = f"No orders have come from {names_of(play, late)}, who would {fate}."
        play.require(False, reason, rule="Orders")
    play.publish_overrides()
    remember(play)
    _tell_of_lapses(play)
    play.delete(*play.all(Proposal))
    review_alliances(play)
    for warband in play.all(Warband):
        undecided = not (play.find(FogWarband, warband.id) or play.find(Arrival, warband.id))
        if undecided and (warband.npc or is_first_turn(play)):
            play.put(arrival_at_random(play, warband.id))
    play.put(play.one(Calendar).but(phase=Phase.FIGHTS))
    if is_first_turn(play):
        play.put(Resolution())
        open_first_round(play)
    else:
        play.put(Resolution(stage=FightStage.SWAPS))
        _march(play)
    carry_on(play)


def _tell_of_lapses(play: Play) -> None:
    given: tuple[Order | Arrival, ...] = (*play.all(Order), *play.all(Arrival))
    for each in given:
        if each.lapsed:
            text = f"The order that {name_of(play, each.id)} sent came to nothing. {each.lapsed}"
            tell(play, Deed.LAPSED, text, each.id)


def _march(play: Play) -> None:
    bands = bands_playing(play)
    for band in bands:
        close_hiring(play, band.id)
        _pay_for_order(play, band.id)
    frozen = frozen_places(play)
    bands = tuple(band for band in bands if band.at not in frozen)
    plans = {band.id: _plan(play, band) for band in bands}
    for band in bands:
        move, why = plans[band.id].move, plans[band.id].why
        if move in frozen:
            move, why = STAY, f"fighting barred the way into {place_name(play, move)}"
            _drop_work(play, band.id)
        if (detour := detour_of(play, band.id)).astray:
            play.put(detour.but(astray=False))
            if move:
                _drop_work(play, band.id)
            move, why = STAY, "it was lost in the sewers"
        play.put(March(id=band.id, origin=band.at if move else NOWHERE, stands=not move))
        name, here, why = name_of(play, band.id), place_name(play, band.at), why and f": {why}"
        if move:
            stand(play, band.id, move)
            text = f"{name} moved from {here} to {place_name(play, move)}{why}."
            tell(play, Deed.MOVED, text, band.id)
            fanatics.gather_followers(play, band.id)
        else:
            tell(play, Deed.STAYED, f"{name} stayed at {here}{why}.", band.id)
    pair_swaps(play)
    for fight in open_fights(play):
        put_fight(play, fight.but(carried=False))
    for arrival in play.all(Arrival):
        enter_city(play, arrival, arrival.settlement)


def _drop_work(play: Play, warband: str) -> None:
    """Route work was ordered from the place that the warband did not reach."""
    if (order := play.find(Order, warband)) and order.work:
        refund_work(play, warband, "the warband could not move")
        play.put(order.but(work=None))


def _pay_for_order(play: Play, warband: str) -> None:
    """A correction since the order was given may have left the warband short."""
    order = play.find(Order, warband)
    if order is None:
        return
    if price_of(order) > points_of(play, warband):
        play.put(Order(id=warband, move=order.move))
        text = f"{name_of(play, warband)} could no longer pay for its errands."
        tell(play, Deed.REFUNDED, text, warband)
        return
    if order.work:
        spend_points(play, warband, WORK_PRICE, "Route work")
    if heroes := [hero.id for hero in fit_to_travel(play, warband) if hero.id in order.shoppers]:
        set_out(play, warband, heroes, order.market)


def _plan(play: Play, band: FogWarband) -> NpcMove:
    if not is_npc(play, band.id):
        order = play.find(Order, band.id)
        return NpcMove(order.move if order else STAY, "")
    with play.scope(audience=(band.id,)):
        if fanatics.are_fanatics(play, band.id):
            return fanatics.fanatics_plan(play, band)
        if ship := pirates.pirate_ship(play, band.id):
            return pirates.pirates_plan(play, band, ship)
        return wander(play, band, "it has no aim, and takes a route at random")


def end_turn(play: Play) -> None:
    """Pay income, change the routes, and open the next turn's orders or lift the fog."""
    if phase_of(play) is not Phase.TRADING:
        raise Refusal("A turn ends when its fights are over.")
    turn, season = play.turn, season_of(play.turn + 1)
    change = "" if season is season_of(turn) else f" {season.title()} has come."
    last = is_last_turn(play) and not open_fights(play)
    if last:
        play.report(FogLifted(text=f"Turn {turn} ended, and the fog lifted."))
    else:
        play.report(Happened(text=f"Turn {turn} ended.{change}"))
    if busy := still_busy(play):
        reason = f"{names_of(play, busy)} must first roll for injuries and explore."
        play.require(False, reason, rule="After the battle")
    play.publish_overrides()
    remember(play)
    for band in bands_playing(play):
        as_the_turn_ends(play, band.id)
        retire_heroes(play, band.id)
    settle_npcs(play)
    for band in bands_playing(play):
        if income := book_points(play, band.id, income_of(play, band.id), "Locations"):
            tell(play, Deed.EARNED, f"{name_of(play, band.id)} earned {income} CP.", band.id)
    # Two works can get in each other's way, and then neither player should always be first.
    orders = play.all(Order)
    for order in play.chance("fog/works").sample(orders, len(orders)):
        if order.work and not has_battle(play, order.id):
            finish_work(play, order.id, order.work)
    open_tunnels(play)
    pirates.sail(play)
    fanatics.raise_prophets(play)
    review_alliances(play)
    play.put(TurnEnd(id=str(turn), turn=turn, standings=standings_now(play)))
    play.put(PastMap(id=str(turn), routes=play.all(Route), ships=play.all(Ship)))
    frozen = frozen_places(play)
    waiting = [march_of(play, band.id) for band in bands_playing(play) if band.at in frozen]
    for kind in (Order, March, ShoppingTrip):
        play.delete(*play.all(kind))
    play.put_all(march.but(battles=(), weighed_rush=False, trading=False) for march in waiting)
    clear_settled_fights(play)
    play.delete(*(each for each in play.all(Encounter) if not play.find(Fight, each.id)))
    play.delete(*(arrival for arrival in play.all(Arrival) if play.find(FogWarband, arrival.id)))
    if last:
        play.put(Calendar(turn=turn, phase=Phase.OVER))
        play.report(Happened(text=f"The city belongs to {names_of(play, champions(play))}."))
    else:
        play.put(Calendar(turn=turn + 1, phase=Phase.ORDERS))
