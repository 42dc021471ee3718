"""Gear, gold and wyrdstone that both ends made use of are neither lost nor doubled."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from app.engine.errors import Refusal
from app.engine.warbands.departures import dismiss, remove_member
from app.engine.warbands.gear import gear_held, move_gear
from app.engine.warbands.hiring import recruit
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.records import Departed, Find, LedgerEntry, Market, Warband
from app.engine.warbands.roster import heroes_of, warriors_of
from app.engine.warbands.trade import buy, sell, stash_items
from tests.engine.aftermath.field import Band
from tests.engine.service.home.test_merging import a_club, back, taken_home

PRICES = {"sword": 10, "shield": 5, "helmet": 10, "bow": 10}
"""From the rulebook. Here each is also sold at its full price, so that worth is conserved."""


def a_veteran(seed=1, battles=1):
    club = a_club(seed)
    club.put(club.state.get(Warband, club.band).but(battles=battles))
    return club


def pieces(game):
    """With those of the dead."""
    state = game.state
    dead = (gone.warrior for gone in state.where(Departed, warband=game.band))
    carried = (g for w in (*warriors_of(state, game.band), *dead) for g in w.gear * w.count)
    return Counter(g.item for g in (*carried, *state.get(Warband, game.band).stash))


def worth(game):
    """The treasury and the gear, without what was paid for recruits and their gear."""
    return gold(game.state, game.band) + sum(pieces(game)[id_] * p for id_, p in PRICES.items())


def deal_at_random(game, chance):
    state, band = game.state, game.band
    warriors = warriors_of(state, band)
    holder, other = (chance.choice(["", *(w.id for w in warriors)]) for _ in range(2))
    loose = [n for n, g in enumerate(gear_held(state, band, holder)) if g.item in PRICES]
    warrior, place = chance.choice(warriors), chance.choice(loose or [0])
    with suppress(Refusal):
        match chance.randrange(12):
            case 0 | 1:
                game.do(buy, band, chance.choice(list(PRICES)), holder)
            case 2 | 3 | 4 if loose:
                item = gear_held(state, band, holder)[place].item
                game.do(sell, band, holder, place, price=PRICES[item])
            case 5 | 6 | 7 | 8 if loose:
                game.do(move_gear, band, holder, place, other)
            case 9:
                game.do(recruit, warrior.id)
            case 10 if not warrior.leader:
                game.do(remove_member, warrior.id, chance.choice(warrior.members).number, "Killed")
            case 11 if not warrior.leader:
                game.do(dismiss, warrior.id)


@pytest.mark.parametrize("seed", range(25))
def test_worth_is_what_it_was_and_what_each_end_added(seed):
    club, chance = a_veteran(), random.Random(seed)
    club.do(stash_items, club.band, list(PRICES))
    home = taken_home(club)
    home.band, expected = club.band, worth(club)
    for _ in range(2):
        for end in chance.choices((club, home), k=30):
            before = worth(end)
            deal_at_random(end, chance)
            expected += worth(end) - before
        home.do(book, club.band, "A tip", gold=1)
        back(club, home)
        expected += 1
        assert worth(club) == expected


def armed(club):
    """Two heroes' ids, and a helmet in the stash."""
    club.do(stash_items, club.band, ["helmet"])
    return [hero.id for hero in heroes_of(club.state, club.band)[1:3]]


def last_line(club):
    line = club.state.where(LedgerEntry, warband=club.band)[-1]
    return line.reason, line.gold, line.shards


@pytest.mark.parametrize("seller", ["club", "home"])
def test_what_one_end_sold_and_the_other_handed_on_stays_and_is_not_paid_for(seller):
    club = a_veteran()
    hero, _ = armed(club)
    home, purse, had = taken_home(club), gold(club.state, club.band), pieces(club)
    first, second = (club, home) if seller == "club" else (home, club)
    first.do(sell, club.band, "", 0)
    second.do(move_gear, club.band, "", 0, hero)
    back(club, home)
    assert (gold(club.state, club.band), pieces(club)) == (purse, had)
    assert gear_held(club.state, club.band, hero)[-1].item == "helmet"
    assert last_line(club) == ("Taken back: Sold Helmet", -5, 0)


def test_what_each_end_handed_to_another_hero_is_where_the_club_put_it():
    club = a_veteran()
    first, second = armed(club)
    home, had = taken_home(club), gear_held(club.state, club.band, second)
    club.do(move_gear, club.band, "", 0, first)
    home.do(move_gear, club.band, "", 0, second)
    back(club, home)
    assert gear_held(club.state, club.band, first)[-1].item == "helmet"
    assert gear_held(club.state, club.band, second) == had


def test_a_sale_of_wyrdstone_shrinks_to_the_shards_that_were_left(game):
    us = Band(game, "reikland")
    us.give(shards=3)
    game.band, purse = us.id, us.gold
    home = taken_home(game)
    home.do(book, us.id, "Sold 3 shards", gold=75, shards=-3)
    game.do(book, us.id, "Stolen", shards=-2)
    back(game, home)
    # A warband of up to three gets 45 gc for one shard, and 75 for three.
    assert (us.gold, shards(game.state, us.id)) == (purse + 45, 0)
    assert last_line(game) == ("Taken back: Sold 3 shards", -30, 2)


def test_gold_spent_at_both_ends_is_a_debt_that_bars_more_buying(game):
    us = Band(game, "reikland")
    us.give(gold=10 - us.gold)
    game.band = us.id
    home = taken_home(game)
    for end in (game, home):
        end.do(buy, us.id, "sword")
    back(game, home)
    assert (us.gold, us.stash) == (-10, ["sword", "sword"])
    with pytest.raises(Refusal, match="treasury holds -10"):
        game.do(buy, us.id, "shield")


def test_a_founder_dismissed_at_both_ends_is_refunded_once():
    stayed, club = a_veteran(battles=0), a_veteran(battles=0)
    home, group = taken_home(club), warriors_of(club.state, club.band)[-1]
    for end in (stayed, club, home):
        end.do(dismiss, group.id)
    back(club, home)
    assert (gold(club.state, club.band), pieces(club)) == (
        gold(stayed.state, club.band),
        pieces(stayed),
    )


def test_a_rare_find_bought_at_both_ends_is_bought_once():
    club = a_veteran()
    club.put(Market(id=club.band, found=(Find(id="lucky-charm"),)))
    home, purse = taken_home(club), gold(club.state, club.band)
    for end in (club, home):
        end.do(buy, club.band, "lucky-charm")
    back(club, home)
    assert (gold(club.state, club.band), pieces(club)["lucky-charm"]) == (purse - 10, 1)
