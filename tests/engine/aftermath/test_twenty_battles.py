"""Every list, from a legal starter through twenty battles with every answer left to chance."""

import os
import random
import re

import pytest

from app.engine.aftermath import invariants
from app.engine.aftermath.guide import do_next_job, play_out
from app.engine.aftermath.progress import next_job, searchers, under_way
from app.engine.aftermath.rare_items import rare_offers, search
from app.engine.aftermath.records import Job
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.handover import BattleSetup, Takedown
from app.engine.campaigns.fights.settling import report_battle
from app.engine.content.lists import list_index
from app.engine.errors import Refusal
from app.engine.warbands import invariants as roster_invariants
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import count_of, places_filled, size_limit
from app.engine.warbands.starters import muster_starter
from tests.game import Game

LISTS = [entry.id for entry in list_index()]
PAIRS = list(zip(LISTS[::2], [*LISTS, LISTS[0]][1::2], strict=True))
SEEDS = range(10 if os.environ.get("WYRDTABLE_THOROUGH") else 1)

# What the players are told, and what it does to (gold, shards) of the warband that it names.
TOLD = [
    (r"(?P<who>.+) gained (?P<n>\d+) gc\.", (1, 0)),
    (r"(?P<who>.+) found (?P<n>\d+) shards? of wyrdstone\.", (0, 1)),
    (r"(?P<who>.+) lost (?P<n>\d+) shards? of wyrdstone\.", (0, -1)),
    (r".+ sold (?P<n>\d+) shards? for \d+ gc\.", (0, -1)),
    (r".+ sold \d+ shards? for (?P<n>\d+) gc\.", (1, 0)),
    (r"The cut stones fetch (?P<n>\d+) gc more\.", (1, 0)),
    (r"The cut stones fetch (?P<n>\d+) gc less\.", (-1, 0)),
    (r".+: Upkeep of (?P<n>\d+) gc paid\.", (-1, 0)),
    (r".+: Upkeep of (?P<n>\d+) shards? paid\.", (0, -1)),
    (r".+ was mended for (?P<n>\d+) gc\.", (-1, 0)),
    (r".+ gets (?P<n>\d+) gc of food.*", (-1, 0)),
    (r".+ bought .+ for (?P<n>\d+) gc\.", (-1, 0)),
    (r"The attempt costs (?P<n>\d+) gc all the same\.", (-1, 0)),
    (r"A freed prisoner joins .+, with gear for (?P<n>\d+) gc\.", (-1, 0)),
    (r".+ was ransomed for (?P<n>\d+) gc.*", (-1, 0)),
]
PATTERNS = [(re.compile(pattern), effect) for pattern, effect in TOLD]


class Accountant:
    """Keeps its own books, from the announcements alone, and checks the ledger against them."""

    def __init__(self, game, ids):
        self.game = game
        self.ids = {game.state.get(Warband, id_).name: id_ for id_ in ids}
        self.books = {id_: [gold(game.state, id_), shards(game.state, id_)] for id_ in ids}

    def hear(self, warband):
        for event in (e for e in self.game.events if " gc" in e.text or "shard" in e.text):
            for pattern, (coins, stones) in PATTERNS:
                if match := pattern.fullmatch(event.text):
                    whose = self.ids.get(match.groupdict().get("who"), warband)
                    self.books[whose][0] += coins * int(match["n"])
                    self.books[whose][1] += stones * int(match["n"])
                    if "ransomed" in event.text:
                        captors = next(id_ for id_ in self.books if id_ != warband)
                        self.books[captors][0] += int(match["n"])
        for id_, (coins, stones) in self.books.items():
            told = [event.text for event in self.game.events]
            assert (gold(self.game.state, id_), shards(self.game.state, id_)) == (coins, stones), (
                told
            )
            assert min(coins, stones) >= 0, told


def starter(game, list_id):
    warband = game.do(found_warband, f"The {list_id}").id
    game.at_random(choose_list, warband, list_id)
    game.at_random(muster_starter, warband)
    assert not roster_problems(game.state, warband)
    return warband


def battle(game, chance, ids):
    models = {id_: models_of(game.state, id_) for id_ in ids}
    takedowns = [
        Takedown(victim=victim, by=chance.choice([*models[enemy], None]))
        for id_, enemy in (ids, ids[::-1])
        for victim in models[id_]
        if chance.random() < 0.25
    ]
    winner, loser = chance.sample(ids, 2)
    report = BattleReport(
        setup=BattleSetup(title="", sides=ids),
        winners=(winner,),
        routed=(loser,),
        takedowns=tuple(takedowns),
    )
    game.at_random(report_battle, report)


def replace_losses(game, chance, warband, accountant):
    state, rules = game.state, list_of(game.state, warband)
    for kind in chance.sample(rules.warriors, 2):
        room = places_filled(state, warband) + 3 < size_limit(state, warband)
        if room and count_of(state, warband, kind.id) < (kind.most or 99):
            try:
                game.at_random(hire, warband, kind.id, price=kind.cost)
            except Refusal:
                continue
            accountant.books[warband][0] -= kind.cost


def work_through(game, chance, warband, accountant):
    searched = chance.random() < 0.7
    while sequence := under_way(game.state, warband):
        job = next_job(game.state, sequence)
        if job is Job.SEARCH and not searched and (heroes := searchers(game.state, sequence)):
            searched, offer = True, chance.choice(rare_offers(game.state, warband))
            action, args = search, (heroes[0].id, offer.item.id, offer.brace)
        else:
            action, args = do_next_job, ()
        if job is Job.RECRUIT:
            replace_losses(game, chance, warband, accountant)
        try:
            game.at_random(action, warband, *args)
        except Refusal as refusal:
            assert refusal.rule in ("Warband size", "Leader first"), refusal.reason
            if job is Job.RECRUIT:
                game.override(action, warband)
            else:
                continue
        accountant.hear(warband)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("lists", PAIRS[:: 1 if len(SEEDS) > 1 else 9], ids="/".join)
def test_twenty_battles_leave_every_crown_and_shard_accounted_for(lists, seed):
    game, chance = Game(f"{lists}{seed}"), random.Random(f"{lists}{seed}")
    ids = tuple(starter(game, list_id) for list_id in lists)
    accountant = Accountant(game, ids)
    for _ in range(20):
        battle(game, chance, ids)
        for warband in ids:
            work_through(game, chance, warband, accountant)
    assert [game.state.get(Warband, id_).battles for id_ in ids] == [20, 20]
    assert not [*invariants.problems(game.state), *roster_invariants.problems(game.state)]


@pytest.mark.parametrize("lists", PAIRS[:: 1 if len(SEEDS) > 1 else 9], ids="/".join)
def test_an_npc_finishes_its_sequences_with_nobody_asked(lists):
    game, chance = Game(lists), random.Random(str(lists))
    ids = tuple(starter(game, list_id) for list_id in lists)
    for _ in range(4 * len(SEEDS)):
        battle(game, chance, ids)
        for warband in ids:
            game.do(play_out, warband)
            assert under_way(game.state, warband) is None
            assert shards(game.state, warband) == 0
