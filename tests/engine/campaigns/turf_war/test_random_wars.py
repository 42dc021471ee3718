"""Whole campaigns of random legal play. WYRDTABLE_THOROUGH=1 plays 200 of them, not 14."""

import os
from collections import Counter

from app.engine.battle.events import BattleEnded
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war.events import (
    FightCarried,
    FightSettled,
    MissionCompleted,
    Move,
    Moved,
    StreetOutcome,
)
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.records import Phase, Pin, TurfWarband
from app.engine.campaigns.turf_war.rules import LostPins, TurfWarRules
from app.engine.campaigns.turf_war.streets import phase_of, pins_owned
from app.engine.events import Overridden
from app.engine.play import Calendar
from app.engine.samples import rosters
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import LedgerEntry
from tests.engine.campaigns.turf_war.random_player import RandomPlayer
from tests.game import Game

SEEDS = range(200 if os.environ.get("WYRDTABLE_THOROUGH") == "1" else 14)


def play_war(seed):
    """One war in four uses the tracker, and one in twenty has two full rosters too."""
    game = Game(seed)
    rules = TurfWarRules(
        early_trade=seed % 7 != 3,
        last_turn=(10, 14, 20)[seed % 3],
        lost_pins=list(LostPins)[seed // 3 % 3],
        re_entry=seed % 4 == 0,
        consecutive=seed % 5 == 0,
        secret_orders=seed % 2 == 0,
    )
    if seed % 20 == 1:
        for company in rosters.sample_warbands().companies[2:]:
            game.do(rosters.raise_company, company)
    player = RandomPlayer(game, seed, tracker=seed % 4 == 1)
    player.begin(2 + seed % 7, rules=rules)
    earned = Counter()
    for _ in range(5000):
        before = phase_of(game.state)
        if not player.step():
            break
        assert not list(MODE.problems(game.state)), f"war {seed}"
        if (before, phase_of(game.state)) == (Phase.FIGHTS, Phase.TRADING):
            earned.update(pin.warband for pin in game.state.all(Pin) if pin.holds)
    state = game.state
    assert phase_of(state) is Phase.OVER, f"war {seed} is stuck"
    assert len(state.all(TurnEnd)) == state.one(Calendar).turn + 1

    bands = state.all(TurfWarband)
    owned, lost = sum(pins_owned(state, b.id) for b in bands), sum(b.lost for b in bands)
    assert owned + lost - sum(band.kept for band in bands) == 18 * len(bands)
    for standing in state.all(TurnEnd)[-1].standings:
        entries = state.where(LedgerEntry, warband=standing.warband)
        income = sum(entry.gold for entry in entries if entry.reason.startswith("Income"))
        assert income == 3 * earned[standing.warband], f"war {seed}"
        assert standing.gold == gold(state, standing.warband) >= 0
        assert shards(state, standing.warband) >= 0
    return game.history


def kinds_in(events):
    seen = set()
    for event in events:
        match event:
            case Moved():
                seen.add(event.move)
            case FightSettled():
                seen.add(event.outcome)
            case MissionCompleted():
                seen.add(event.card)
            case FightCarried() | Overridden() | BattleEnded():
                seen.add(type(event))
    return seen


def test_random_wars_end_with_every_pin_and_crown_accounted_for_and_meet_every_rule():
    seen = set().union(*(kinds_in(play_war(seed)) for seed in SEEDS))
    missions = {card.id for card in DECK.latest().missions}
    assert seen == {*Move, *StreetOutcome, FightCarried, BattleEnded, *missions}
