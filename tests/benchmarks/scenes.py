"""Rare states, brought about in the benchmark's own campaigns.

A scene plays a `Game` that holds a campaign's state. It yields wherever something unusual can be
done, with any arguments that could not be guessed.
"""

import sys
import traceback

from app.engine.aftermath.guide import do_next_job, play_out
from app.engine.aftermath.progress import next_job, under_way, unfinished
from app.engine.aftermath.records import Captive, Due, Job
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.alliances import pacts
from app.engine.battle.checklist import checks_due, skip_duty
from app.engine.battle.fighters import set_presence
from app.engine.battle.handover import BattleSetup
from app.engine.battle.initiative_dice import DiceSet, Pool
from app.engine.battle.records import Condition, Fighter, Presence, Progress
from app.engine.battle.rounds import advance
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.counters import pick_up_shard
from app.engine.campaigns.disbanding import disband
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.fights.starting import arrange_fight, begin_battle
from app.engine.campaigns.fog_of_war import orders as fog_orders
from app.engine.campaigns.fog_of_war import records as fog
from app.engine.campaigns.fog_of_war.alliances import propose_alliance
from app.engine.campaigns.fog_of_war.arrivals import arrival_at_random
from app.engine.campaigns.fog_of_war.battles import purses_to_spend
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.early_trade import may_trade_early
from app.engine.campaigns.fog_of_war.ground import is_playing, stand
from app.engine.campaigns.fog_of_war.meetings import attackers_of
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.place_rules import PLACE_RULES
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.turf_war import records as turf
from app.engine.campaigns.turf_war.camps import free_edge_streets
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.city.records import City, Special
from app.engine.content.flags import Flag
from app.engine.exchange.rosters.going_home import new_first_id, open_at_home, roster_to_take
from app.engine.exchange.rosters.reading import Upload
from app.engine.exchange.rosters.roster_file import digest, encode_roster
from app.engine.play import Calendar, Play
from app.engine.service.home.returns import HandedIn, hand_in_file
from app.engine.state import Record, State
from app.engine.store.kinds import kind_named
from app.engine.warbands.gear import gear_id, make_gear
from app.engine.warbands.ledger import book
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import heroes_of, leader_of, warriors_of
from tests.benchmarks import sizes
from tests.benchmarks.guesses import players
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.engine.campaigns.turf_war.random_player import RandomPlayer
from tests.game import Game

MOST_MOVES = 3000


def _until(wanted, move):
    for _ in range(MOST_MOVES):
        if found := wanted():
            return found
        move()
    return None


def _to_phase(game, phase, move):
    """Yields at the last moment before it."""
    before = game.state
    while game.state.one(Calendar).phase != phase:
        before = game.state
        move()
    after, game.state = game.state, before
    yield {}
    game.state = after


def _afresh(game):
    """The same warbands, in a campaign that has yet to begin."""
    fresh = Game()
    sizes.found(fresh, game.state.one(Campaign).mode, 1, 1)
    tags = {tag for (tag, _), _ in fresh.state.encoded()}
    kept = {
        (tag, id_): body
        for (tag, id_), body in game.state.encoded()
        if tag in tags or kind_named(Record, tag).lasting
    }
    state = State().changed(kept)
    npcs = state.where(Warband, npc=True)
    game.state = state.having([Calendar()])
    game.do(Play.delete, *npcs, *(w for band in npcs for w in warriors_of(state, band.id)))


def _newcomer(game, list_id, start=Start.STARTER):
    game.at_random(muster, Muster(name=f"Late {list_id}", list_id=list_id, start=start))
    return game.state.all(Warband)[-1].id


def turf_orders(game, chance):
    state = game.state
    for band in state.all(turf.TurfWarband):
        if (streets := list(legal_streets(state, band.id))) and len(held_by(state, band.id)) > 1:
            name = state.get(Warband, band.id).name
            yield {"warband": band.id, "place": streets, "text": f"{name}: {streets[0]}"}
            (card,) = (each for each in DECK.read(state).missions if each.goal is turf.Goal.RAZE)
            held = [street for street in held_by(state, band.id) if street != band.camp]
            game.put(turf.Mission(id=band.id, card=card, first_turn=1, streets=tuple(held)))
            yield {"warband": band.id, "street": held}
            yield {"warband": band.id, "place": held, "way_out": list(state.one(City).sewers)}
            game.put(band.but(camp=""))
            yield {"warband": band.id}
            break
    game.do(Play.delete, band, *state.where(turf.Pin, warband=band.id))
    yield {"warband": band.id, "street": list(free_edge_streets(game.state))}


def turf_trading(game, chance):
    player = RandomPlayer(game, 0, comings_and_goings=False)
    yield from _to_phase(game, turf.Phase.TRADING, player.step)
    state = game.state
    pin = next(p for p in state.all(turf.Pin) if p.holds and under_way(state, p.warband))
    card = next(each for each in DECK.read(state).missions if each.goal is turf.Goal.DELIVER)
    game.do(book, pin.warband, "A find", shards=card.shards)
    game.put(
        turf.Mission(id=pin.warband, card=card, first_turn=1, streets=(pin.street,)),
        turf.Reward(id="1", street=pin.street, special=Special.PUMPHOUSE, warband=pin.warband),
    )
    yield from _each_job(game, pin.warband)
    game.state = state.having([state.one(TurfWarRules).but(last_turn=state.one(Calendar).turn)])
    yield from _to_phase(game, turf.Phase.OVER, player.step)
    yield {}


def turf_set_up(game, chance):
    city = game.state.one(City)
    _afresh(game)
    yield {"chosen": CityMap(city.but(name="Another city"))}
    game.put(city)
    lines = zip(players(game.state), city.by_id, strict=False)
    turfs = {band: {"camp": street, "streets": street, "pins": 2} for band, street in lines}
    yield {"turn": 2, "last_turn": 9, "turfs": turfs}


def _each_job(game, warband):
    while (sequence := under_way(game.state, warband)) and next_job(game.state, sequence):
        yield {"warband": warband}
        if next_job(game.state, sequence) is Job.RECRUIT:
            return
        game.at_random(do_next_job, warband)


def _fog_players(state):
    return [band for band in players(state) if is_playing(state, band)]


def fog_orders_and_siege(game, chance):
    own, *others = _fog_players(game.state)
    game.do(propose_alliance, own, others[0], maps=False)
    yield {"warband": own, "other": others[0], "place": list(game.state.one(City).by_id)}
    home = game.state.get(fog.FogWarband, own).at
    game.do(fog_orders.give_order, fog.Order(id=own))
    for attacker in others[:2]:
        beside = fog_orders.legal_moves(game.state, own)
        game.do(stand, attacker, beside[others.index(attacker) % len(beside)])
        game.put(fog.Order(id=attacker, move=home))
    _until(
        lambda: game.state.find(fog.PendingChoice, own),
        lambda: game.at_random(next_move(game.state, chance)),
    )
    attackers = attackers_of(game.state, own)
    yield {"warband": own, "fights": dict.fromkeys(attackers, "1")}


def fog_turns(game, chance):
    def move():
        game.at_random(next_move(game.state, chance))

    def purses():
        state = game.state
        mixed = (f for f in open_fights(state) if not set(f.sides).isdisjoint(players(state)))
        return [fight.id for fight in mixed if purses_to_spend(state, fight)]

    def calls():
        waiting = game.state.all(fog.PendingChoice)
        return [call.id for call in waiting if call.matter is not fog.Matter.GROUPING]

    def early():
        return [band for band in _fog_players(game.state) if may_trade_early(game.state, band)]

    yield {"warband": _until(calls, move)[0], "place": ""}
    yield {"warband": _until(early, move)[0]}
    yield {"fight": _until(purses, move)}
    yield from _to_phase(game, fog.Phase.TRADING, move)
    before, own = game.state, _fog_players(game.state)[0]
    game.do(book, own, "A find", gold=100, shards=1)
    game.put(
        before.one(FogRules).but(stones=True),
        *(s.but(terms=s.terms.but(searchers=None)) for s in unfinished(before, own)),
    )
    place, rules = before.get(fog.FogWarband, own).at, PLACE_RULES.read(before).place_rules
    game.put(*(fog.DueRule(id=r.id, warband=own, place=place, rule=r.id) for r in rules))
    yield {"warband": own, "windfall": [rule.id for rule in rules]}
    game.state = before
    for band in _fog_players(before) * 2:
        game.at_random(play_out, band)
    yield {}
    game.put(before.one(FogRules).but(last_turn=before.one(Calendar).turn))
    _until(lambda: game.state.one(Calendar).phase == fog.Phase.OVER, move)
    yield {}


def fog_set_up(game, chance):
    _afresh(game)
    npcs, city = len(players(game.state)), shrouded_city()
    yield {"number": npcs, "lists": tuple(miniatures_of(game.state))}
    game.at_random(set_up, CityMap(city), miniatures_of(game.state), npcs)
    start = game.at_random(arrival_at_random, players(game.state)[0])
    yield {"warband": start.id, "settlement": start.settlement, "choices": start.choices}


def _battle(game, sides=2, rules=None, **setup):
    bands = tuple(players(game.state)[:sides])
    table = BattleSetup(title="A rare fight", sides=bands, rules=rules, **setup)
    return game.at_random(begin_battle, table), bands


def _onward(game, battle):
    for duty in checks_due(game.state, battle):
        game.do(skip_duty, duty.id)
    game.at_random(advance, battle)


def three_sides(game, chance):
    battle, sides = _battle(game, 3, scenario="wyrdstone-hunt", notes=("Mind the step.",))
    yield {"effect": "scenario"}
    game.at_random(pacts.ally, battle, *sides[:2])
    one, other, *_ = game.state.where(Fighter, battle=battle)
    game.do(set_presence, one.id, Presence.RESERVE)
    game.at_random(pick_up_shard, battle, other.id)
    yield {"warband": sides[0], "model": other.id}
    _until(lambda: game.state.get(Progress, battle).held, lambda: _onward(game, battle))
    yield {}
    fallen = game.state.where(Fighter, battle=battle, warband=sides[2])
    game.put(*(each.but(condition=Condition.OUT) for each in fallen[:-1]))
    _until(lambda: checks_due(game.state, battle), lambda: game.at_random(advance, battle))
    yield {"victim_id": fallen[0].id}


def real_cards(game, chance):
    battle, _ = _battle(game, rules=BattleRules(real_cards=True), scenario="the-pool")
    _onward(game, battle)
    yield {}


def scenarios(game, chance):
    before, classic = game.state, BattleRules(turn_system=TurnSystem.CLASSIC_TURNS)
    for scenario in ("hidden-treasure", "occupy", "assault-on-the-rock"):
        game.state = before
        _battle(game, rules=classic, scenario=scenario)
        yield {}


def wyrdcry(game, chance):
    battle, _ = _battle(game, rules=BattleRules(turn_system=TurnSystem.WYRDCRY_ROUNDS))
    _until(lambda: game.state.all(Pool), lambda: _onward(game, battle))
    game.put(*(p.but(wyrd=1, sets=(DiceSet(face=6, size=2),)) for p in game.state.all(Pool)))
    yield {"health": {each.id: 9 for each in game.state.all(Fighter)}}


def friendlies(game, chance):
    game.do(arrange_fight, players(game.state)[:3])
    yield {}


def a_truce(game, chance):
    sides = tuple(players(game.state)[:2])
    game.at_random(report_battle, BattleReport(setup=BattleSetup(title="", sides=sides)))
    for side in sides:
        while next_job(game.state, sequence := under_way(game.state, side)) is not Job.EXPLORE:
            game.at_random(do_next_job, side)
        game.put(sequence.but(terms=sequence.terms.but(shared_with=sides)))
    yield {"warband": sides[0]}


def a_rich_sequence(game, chance):
    own, other = sides = tuple(players(game.state)[:2])
    leader, sword = leader_of(game.state, own), make_gear(game.state, "sword")
    game.put(leader.but(flags=(Flag.MERCHANT, Flag.HAGGLE), misses=0, upkeep=5, extra_advances=1))
    game.put(game.state.get(Warband, own).but(stash=(sword,)))
    game.at_random(report_battle, BattleReport(setup=BattleSetup(title="", sides=sides)))
    game.do(book, own, "A sword", gold=-10, item_price=10)
    game.do(book, own, "A find", gold=100)
    held = next(hero for hero in heroes_of(game.state, own) if not hero.leader)
    terms = {"taken_in": under_way(game.state, own).battle, "slave_price": "D6", "ransom": 5}
    game.put(Captive(id=held.id, warband=own, captors=other, agreed=True, **terms))
    game.put(Due(id="1", warband=own, warrior=leader.id))
    arguments = {"warrior_id": leader.id, "hero": leader.id, "venture": "markets", "place": 0}
    for hints in _each_job(game, own):
        if search := (sequence := under_way(game.state, own)).search:
            game.put(sequence.but(search=search.but(shifts=1)))
        yield hints | arguments | {"up": [True, False], "keep": True, "pay": True}


def rosters(game, chance):
    _afresh(game)
    for band in players(game.state)[:3]:
        game.do(disband, band)
    yield {"warband": _newcomer(game, "reikland", Start.EMPTY)}
    game.at_random(muster, Muster(name="Listless"))
    yield {"warband": game.state.all(Warband)[-1].id}
    own = _newcomer(game, "clan-pestilens")
    books = tuple(make_gear(game.state, id_) for id_ in ("tome-of-magic", "rat-familiar-scroll"))
    reader, *_, group = warriors_of(game.state, own)
    pack = group.but(type_id="giant-rat", flags=(Flag.NO_XP, Flag.MIXED_GEAR))
    game.put(reader.but(gear=books, flags=(Flag.READS_MAGIC,)), pack)
    yield {"warband": own, "owner": reader.id, "gear": [*map(gear_id, books)], "warrior": pack.id}


def trip_home(game, chance):
    own, home = players(game.state)[0], Game()
    home.do(open_at_home, roster_to_take(game.state, own).trip, new_first_id())
    home.do(book, own, "A purchase", gold=-1)
    file = Upload(data=encode_roster(roster_to_take(home.state, own)), file_name="Ours.wyrdband")
    yield {"warband": own, "upload": file, "uploads": (file,)}
    game.do(hand_in_file, own, file)
    yield {"warband": own, "seen": {own: digest(game.state.get(HandedIn, own).trip)}}


def league_set_up(game, chance):
    _afresh(game)
    yield {}


def staged(scene, state, chance):
    """Another seed's campaign may not suit a scene. What it was for is then named as missed."""
    game = Game(state=state)
    try:
        for hints in scene(game, chance):
            yield game.state, hints
    except Exception:
        print(f"The scene {scene.__name__} broke off.", traceback.format_exc(), file=sys.stderr)


SCENES = {
    ModeId.TURF_WAR: (turf_orders, turf_trading, turf_set_up),
    ModeId.FOG_OF_WAR: (fog_orders_and_siege, fog_turns, fog_set_up),
    ModeId.LEAGUE: (
        *(three_sides, real_cards, scenarios, wyrdcry, friendlies, a_truce, a_rich_sequence),
        *(rosters, trip_home, league_set_up),
    ),
}
