"""Random legal rosters of every list, written in each of our formats and read back."""

import os
import random
from contextlib import suppress

import pytest

from app.engine.aftermath.tables import INJURIES
from app.engine.content.lists import HIRELINGS, Rank, list_index
from app.engine.content.spells import LORES
from app.engine.errors import Refusal
from app.engine.exchange.rosters.abilities import lasting_injuries
from app.engine.exchange.rosters.roster_file import encode_roster, pack_roster
from app.engine.exchange.rosters.writing import roster_csv, roster_text
from app.engine.warbands.experience import with_skill
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hirelings import hire_hireling
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.magic import known
from app.engine.warbands.profiles import list_of, profile_of, save_of, skill_table
from app.engine.warbands.records import Advance, Warband
from app.engine.warbands.roster import rating, warriors_of
from app.engine.warbands.starters import muster_starter
from app.engine.warbands.trade import buy
from tests.engine.exchange.rosters.ravens import previewed
from tests.game import Game

ROUNDS = 4 if os.environ.get("WYRDTABLE_THOROUGH") else 1
NAMES = ("Zoë", "Hans (the Elder)", "Ulf, son of Bo", "7 Samurai", "Sword", "=1+1", "Gold", "龍 x2")


def random_warband(list_id, seed):
    chance, game = random.Random(f"{list_id}/{seed}"), Game(seed)
    band = game.do(found_warband, chance.choice(["The Ravens", "Bo's (2nd) Band"]), player="Zoë").id
    game.at_random(choose_list, band, list_id)
    game.at_random(muster_starter, band)
    game.do(book, band, "A windfall", gold=900, shards=chance.randrange(4))
    rules = list_of(game.state, band)
    wares = sorted({item for listing in rules.listings.values() for item in listing})
    hirelings = [kind.id for kind in HIRELINGS.latest().hirelings]
    for _ in range(10):
        buyer = chance.choice(["", *(warrior.id for warrior in warriors_of(game.state, band))])
        step = chance.choices(
            [
                (buy, band, chance.choice(wares), buyer),
                (hire, band, chance.choice(rules.warriors).id),
                (hire_hireling, band, chance.choice(hirelings)),
            ],
            [6, 2, 2],
        )[0]
        with suppress(Refusal):
            game.at_random(*step)
    injuries = list(lasting_injuries(INJURIES.latest()))
    for warrior in warriors_of(game.state, band):
        if warrior.rank is Rank.HERO and chance.random() < 0.6:
            skills = [
                s for s in skill_table(game.state, warrior).values() if not warrior.has_skill(s.id)
            ]
            warrior = with_skill(warrior, chance.choice(skills)).but(
                name=chance.choice(NAMES),
                xp=warrior.xp + 12,
                settled_xp=warrior.xp + 12,
                advances=(Advance(name="+1 I", characteristic="I"),),
                injuries=(chance.choice(injuries),),
                misses=chance.randrange(3),
            )
            game.put(warrior)
    return game.state, band


def essence(state, band):
    warband = state.get(Warband, band)
    own = [
        (
            *(w.name, w.type_id, w.rank, w.count, w.leader, w.xp, w.misses),
            *(profile_of(state, w), save_of(state, w)),
            sorted((piece.item, piece.upgrades) for piece in w.gear),
            *(sorted(each.id for each in those) for those in (w.skills, w.spells, w.injuries)),
        )
        for w in warriors_of(state, band)
    ]
    purse = gold(state, band), shards(state, band), sorted(piece.item for piece in warband.stash)
    return [(warband.name, warband.player, warband.list_id, rating(state, band), purse), *own]


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("list_id", [entry.id for entry in list_index()])
def test_every_format_that_we_write_reads_back_the_same(list_id, seed):
    state, band = random_warband(list_id, seed)
    written = (
        encode_roster(pack_roster(state, band)),
        roster_csv(state, band),
        roster_text(state, band),
    )
    for data in written:
        preview = previewed(data)
        assert essence(preview.state, preview.warband) == essence(state, band)
        assert preview.concerns() == []


def test_a_spell_with_a_comma_in_its_name_reads_back_as_one():
    state, band = random_warband("mazzalupo", 0)
    spells = [s for lore in LORES.latest().lores for s in lore.spells if "," in s.name]
    leader = warriors_of(state, band)[0].but(spells=tuple(map(known, spells)))
    assert spells
    for write in (roster_csv, roster_text):
        preview = previewed(write(state.having([leader]), band))
        assert warriors_of(preview.state, preview.warband)[0].spells == leader.spells


def test_a_type_with_a_comma_in_its_name_reads_back_as_one():
    state, band = random_warband("reikland", 0)
    game = Game(state=state)
    game.override(hire_hireling, band, "luthor-the-wizard")
    preview = previewed(roster_text(game.state, band))
    assert essence(preview.state, preview.warband) == essence(game.state, band)
