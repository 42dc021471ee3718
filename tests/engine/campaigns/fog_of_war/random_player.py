"""Players who take any legal course."""

import random
from collections.abc import Callable
from functools import partial

from app.engine.aftermath.guide import play_out
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import declare_truce, name_winners, settle_by_dice
from app.engine.campaigns.fights.starting import carry_over, injured_sides
from app.engine.campaigns.fog_of_war import alliances, choices, orders, stones
from app.engine.campaigns.fog_of_war.arrivals import arrival_at_random, choose_arrival
from app.engine.campaigns.fog_of_war.briefings import players
from app.engine.campaigns.fog_of_war.departures import bar_to_retiring, retire_warband
from app.engine.campaigns.fog_of_war.early_trade import may_trade_early, trade_early
from app.engine.campaigns.fog_of_war.fights import is_ready
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    beside,
    fights_are_over,
    is_first_turn,
    is_playing,
    march_of,
    on_land,
    pact_between,
    phase_of,
)
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.npcs.ranks import replace_losses
from app.engine.campaigns.fog_of_war.place_rules import take_windfall, windfalls_for
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import (
    FogWarband,
    Grouping,
    Matter,
    Order,
    PendingChoice,
    Phase,
    Stance,
    Work,
)
from app.engine.campaigns.fog_of_war.routes import hindrance_on
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.fog_of_war.spoils import (
    begin_trading,
    may_send_explorers,
    send_explorers,
    settle_npcs,
    still_busy,
)
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, shoppers_of, ways_to_market
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband, Warrior

Move = Callable[[Play], object]

SETTLING_IN = 5
"""Nobody retires in the first turns, however badly they went."""


def next_move(state: State, chance: random.Random) -> Move:
    """One action that takes the campaign on."""
    if phase_of(state) is Phase.ORDERS:
        waiting = orders.awaited(state)
        return partial(_order, warband=waiting[0], chance=chance) if waiting else carry_out_orders
    if phase_of(state) is Phase.TRADING:
        return partial(_trade, chance=chance)
    if fights_are_over(state):
        return begin_trading
    for call in state.all(PendingChoice):
        return _answer(state, call, chance)
    fight = next(fight for fight in open_fights(state) if is_ready(state, fight))
    for band in bands_playing(state):
        assert not (band.id in fight.sides and march_of(state, band.id).trading), "it was reached"
        if may_trade_early(state, band.id) and chance.random() < 0.5:
            return partial(trade_early, warband=band.id)
    for side in injured_sides(state, fight):
        return partial(play_out, warband=side)
    luck = chance.random()
    if 0.4 < luck < 0.5:
        return partial(carry_over, fight_id=fight.id)
    if luck < 0.08 and not is_first_turn(state):
        return partial(declare_truce, fight_id=fight.id)
    if luck > 0.92:
        return partial(name_winners, fight_id=fight.id, winners=())
    return partial(settle_by_dice, fight_id=fight.id)


def _order(play: Play, warband: str, chance: random.Random) -> None:
    if play.find(FogWarband, warband) is None:
        choose_arrival(play, arrival_at_random(play, warband))
        return
    if play.turn > SETTLING_IN and chance.random() < 0.02 and not bar_to_retiring(play, warband):
        _start_afresh(play, warband)
        return
    _parley(play, warband, chance)
    if chance.random() < 0.1:
        stance = Stance(
            defend=chance.choice([None, True, False]),
            rush_budget=chance.choice([None, 0, 3, 99]),
            grouping=chance.choice([None, *Grouping]),
        )
        orders.set_stance(play, warband, stance)
    moves = orders.legal_moves(play, warband)
    order = Order(id=warband, move=chance.choice(moves) if moves and chance.random() < 0.75 else "")
    if points_of(play, warband) and chance.random() < 0.3:
        order = order.but(work=_work(play, order, chance))
    elif chance.random() < 0.4:
        heroes, market = _trip(play, warband, chance)
        order = order.but(shoppers=heroes, market=market)
    orders.give_order(play, order)


def _start_afresh(play: Play, warband: str) -> None:
    retire_warband(play, warband)
    name, list_id = f"Newcomers {len(play.all(Warband))}", play.get(Warband, warband).list_id
    muster(play, Muster(name=name, list_id=list_id, start=Start.STARTER))


def _parley(play: Play, warband: str, chance: random.Random) -> None:
    other = chance.choice(players(play))
    if other == warband or not is_playing(play, other) or chance.random() > 0.2:
        return
    if pact_between(play, warband, other):
        alliances.end_alliance(play, warband, other)
    elif not alliances.bar_to_alliance(play, warband, other):
        alliances.form_alliance(play, warband, other, maps=chance.random() < 0.7)


def _work(state: State, order: Order, chance: random.Random) -> Work | None:
    chart, land = known_map(state, order.id), on_land(state)
    start = order.move or chart.at
    opening = chance.random() < 0.6
    ends = chance.sample(land, 12) if opening else beside(chart.routes, start)
    works = (
        Work(to=end, open=opening) for end in ends if {start, end} <= set(land) and end != start
    )
    return next((work for work in works if not hindrance_on(state, chart, start, work)), None)


def _trip(state: State, warband: str, chance: random.Random) -> tuple[tuple[str, ...], str]:
    markets = list(ways_to_market(state, known_map(state, warband)))
    heroes = fit_to_travel(state, warband)[: min(points_of(state, warband), chance.randint(1, 2))]
    if not (markets and heroes):
        return (), ""
    return tuple(hero.id for hero in heroes), chance.choice(markets)


def _answer(state: State, call: PendingChoice, chance: random.Random) -> Move:
    choice = sight_of(state, call.id).secrets[call.id].choice
    assert choice
    if call.matter is Matter.GROUPING:
        in_turn: list[tuple[str, ...]] = [(each,) for each in choice.attackers]
        waves = chance.choice([[choice.attackers], in_turn])
        return partial(choices.group_attackers, warband=call.id, waves=waves)
    place = chance.choice(choice.options).place if choice.options and chance.random() < 0.8 else ""
    return partial(choices.answer_attack, warband=call.id, place=place)


def _trade(play: Play, chance: random.Random) -> None:
    everyone = [warband for warband in players(play) if is_playing(play, warband)]
    for warband in everyone:
        heroes, market = _trip(play, warband, chance)
        if heroes and may_send_explorers(play, warband) and chance.random() < 0.5:
            send_explorers(play, warband, heroes, market)
        for hero in shoppers_of(play, warband)[:1]:
            shopper = play.find(Warrior, hero)
            rich = gold(play, warband) >= stones.STONES.read(play).fee
            if shopper and rich and not stones.bar_to_appraisal(play, shopper):
                stones.appraise(play, hero)
    # Those who share a truce wait for each other, so that one pass may not finish everyone.
    for _ in range(len(everyone) + 1):
        for warband in everyone:
            play_out(play, warband)
        if not still_busy(play):
            break
        settle_npcs(play)
    for warband in everyone:
        for windfall in windfalls_for(play, warband):
            take_windfall(play, warband, windfall.id)
        if shoppers_of(play, warband):
            replace_losses(play, warband)
    end_turn(play)
