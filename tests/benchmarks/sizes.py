"""The campaigns that are measured, played through the engine from a seed and kept on disk."""

import random
import sys
from functools import cache, partial
from itertools import cycle, islice
from typing import NamedTuple

import msgspec
import platformdirs

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.battle.records import Battle
from app.engine.battle.rounds import advance
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.league.standings import close_round
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.records import Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.city.generator import generate_city
from app.engine.content.library import RuleCopy
from app.engine.dice.answers import AtRandom
from app.engine.errors import FileError
from app.engine.exchange.checking import game_problems
from app.engine.exchange.packs import rule_file_named
from app.engine.play import Calendar, Play
from app.engine.session import Session
from app.engine.state import Record
from app.engine.store.kinds import kind_named
from app.engine.warbands.house_rules import allowed_lists
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.engine.campaigns.turf_war.random_player import RandomPlayer
from tests.typed import enlist_text

KEPT = platformdirs.user_cache_path("wyrdtable-benchmark", False)
MODELS_A_SIDE = 20


class Size(NamedTuple):
    name: str
    streets: int
    warbands: int
    battles: int
    cards: int
    steps: int
    phones: int


USUAL = Size("usual", 32, 8, 40, 40, 10_000, 16)
TENFOLD = Size("tenfold", 320, 64, 400, 400, 100_000, 160)
SIZES = {size.name: size for size in (USUAL, TENFOLD)}


def found(session, mode, warbands, seed):
    session.do(begin_campaign, "The long war", mode)
    lists = [each.id for each in allowed_lists(session.state)]
    chance = random.Random(seed)
    chance.shuffle(lists)
    for number, list_id in enumerate(islice(cycle(lists), warbands), 1):
        plan = Muster(name=f"Warband {number}", list_id=list_id, start=Start.STARTER)
        session.attempt(AtRandom(chance), muster, plan)


def turf_war(size, seed, session):
    """Its battles fought, orders awaited, and one more battle whose cards make up the steps."""
    found(session, ModeId.TURF_WAR, size.warbands, seed)
    player = RandomPlayer(session, seed, comings_and_goings=False)
    city = None if size is USUAL else generate_city(size.streets, seed)
    player.begin(size.warbands, city, TurfWarRules(last_turn=99, secret_orders=False))
    while (
        len(session.state.all(BattleResult)) < size.battles
        or session.state.one(Calendar).phase != Phase.ORDERS
    ):
        assert player.step()
    sides = tuple(w.id for w in session.state.all(Warband)[: size.cards // MODELS_A_SIDE])
    for warband in sides:
        player.do(play_out, warband)
        if (short := MODELS_A_SIDE - model_count(session.state, warband)) > 0:
            player.do(enlist_text, warband, f"Henchmen\n{short}x Stragglers")
    player.do(start_battle, BattleSetup(title="The long fight", sides=sides))
    (battle,) = session.state.all(Battle)
    while session.steps < size.steps:
        player.do(advance, battle.id)


def fog_of_war(size, seed, session):
    """Half players and half NPCs. Its one map has room for sixteen warbands."""
    players, chance = min(size.warbands, 16) // 2, random.Random(seed)
    found(session, ModeId.FOG_OF_WAR, players, seed)
    session.do(Play.put, session.state.one(FogRules).but(last_turn=99))
    session.do(set_up, CityMap(shrouded_city()), miniatures_of(session.state), players)
    while session.state.one(Calendar).turn <= (8 if size is USUAL else 20):
        session.attempt(AtRandom(chance), next_move(session.state, chance))


def league_battle(session, sides, chance):
    setup = BattleSetup(title="", sides=tuple(sides))
    session.attempt(AtRandom(chance), report_battle, BattleReport(setup=setup, winners=sides[:1]))


def league_round(session, chance):
    bands = [band.id for band in session.state.all(Warband)]
    chance.shuffle(bands)
    for sides in zip(bands[::2], bands[1::2], strict=False):
        league_battle(session, sides, chance)
        for warband in sides:
            session.attempt(AtRandom(chance), play_out, warband)
    session.attempt(AtRandom(chance), close_round)


def league(size, seed, session):
    chance = random.Random(seed)
    found(session, ModeId.LEAGUE, size.warbands, seed)
    while len(session.state.all(BattleResult)) < size.battles:
        league_round(session, chance)


BUILDERS = {ModeId.TURF_WAR: turf_war, ModeId.FOG_OF_WAR: fog_of_war, ModeId.LEAGUE: league}


def _is_sound(path):
    """What is stored may have changed its shape since the file was played."""
    try:
        with Session.open(path, read_only=True) as session:
            state = session.state
            for copy in state.all(RuleCopy):
                rule_file_named(copy.id).read(state)
            for (tag, id_), _ in list(state.encoded()):
                state.find(kind_named(Record, tag), id_)
            session.history()
            return not game_problems(state)
    except (FileError, msgspec.ValidationError, AttributeError):
        return False


@cache
def campaign(size, seed, mode=ModeId.TURF_WAR):
    """Playing 100,000 steps takes minutes, so the file is kept for as long as it is sound."""
    path = KEPT / f"{size.name}-{mode}-{seed}.wyrd"
    if _is_sound(path):
        return path
    print(f"Playing {path} ...", file=sys.stderr)
    KEPT.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    Session.create(path, partial(BUILDERS[mode], size, seed), secret=f"benchmark {seed}")
    return path
