"""Whatever is done to a warband at the club and at home, it comes back with all of it."""

import random
from collections import Counter
from functools import cache

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.captives import settle_captive
from app.engine.aftermath.guide import Steward, do_next_job, play_out
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import Aftermath, Captive, Due, Job
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.aftermath.short_form import BattleReport
from app.engine.aftermath.upkeep import settle_upkeep
from app.engine.battle.handover import BattleSetup, ModelRef, Takedown
from app.engine.campaigns.fights.settling import report_battle
from app.engine.content.lists import Rank
from app.engine.dice.answers import AtRandom
from app.engine.errors import Refusal
from app.engine.events import Rolled
from app.engine.exchange.rosters.going_home import new_first_id, open_at_home, roster_to_take
from app.engine.exchange.rosters.homecoming import come_home
from app.engine.play import Seed, dice_key
from app.engine.store.invariants import game_problems
from app.engine.warbands.departures import remove_member, remove_warrior
from app.engine.warbands.editing import add_custom_warrior
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import add_member
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.records import Departed, Gear, LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import heroes_of, warriors_of
from app.engine.warbands.starters import muster_starter
from app.engine.warbands.trade import buy
from tests.engine.aftermath.field import Band, Loaded, fight
from tests.game import Game


@cache
def mustered():
    game = Game("muster")
    for name, list_id in (("Ravens", "reikland"), ("Wights", "undead")):
        band = game.do(found_warband, name).id
        game.at_random(choose_list, band, list_id)
        game.at_random(muster_starter, band)
        game.do(book, band, "Savings", gold=300)
    return game.state


def a_club(seed, *, fought=False):
    game = Game(seed)
    game.state = mustered().having([Seed(secret=str(seed))])
    game.band, game.rival = (band.id for band in game.state.all(Warband))
    if fought:
        fallen = warriors_of(game.state, game.band)[2:]
        down = tuple(Takedown(victim=ModelRef(warband=game.band, warrior=w.id)) for w in fallen)
        setup = BattleSetup(title="The Mill", sides=(game.band, game.rival))
        game.at_random(
            report_battle, BattleReport(setup=setup, winners=(game.band,), takedowns=down)
        )
    return game


def taken_home(club):
    home = Game("home")
    home.do(open_at_home, roster_to_take(club.state, club.band).trip, new_first_id())
    return home


def back(club, home):
    homecoming = club.do(come_home, roster_to_take(home.state, club.band, home.history).trip)
    assert game_problems(club.state) == []
    return homecoming


def steps(game, warband, most=99):
    """With the same choices wherever they are played. Gives the dice."""
    dice = []
    for number in range(most):
        if unfinished(game.state, warband):
            game.attempt(AtRandom(random.Random(number)), do_next_job, warband)
            dice += [event.faces for event in game.reported(Rolled)]
    return dice


def standing(game):
    """Every warband's, without ids, or the names that the app made up."""
    state = game.state
    return [
        (
            gold(state, band.id),
            shards(state, band.id),
            sorted(piece.name for piece in band.stash),
            sorted(repr(w.but(id="", name="", group="")) for w in warriors_of(state, band.id)),
            len(state.where(Departed, warband=band.id)),
            len(unfinished(state, band.id)),
        )
        for band in state.all(Warband)
    ]


CAPTURES = (1, 3)
"""The seeds whose injury rolls make a captive."""


@pytest.mark.parametrize("seed", [seed for seed in range(8) if seed not in CAPTURES])
def test_steps_have_the_same_dice_at_home_and_count_once_wherever_they_were_played(seed):
    stayed = a_club(seed, fought=True)
    dice = steps(stayed, stayed.band)
    for played_at_the_club in (0, 2 + seed, 99):
        club = a_club(seed, fought=True)
        home = taken_home(club)
        assert steps(home, club.band) == dice != []
        steps(club, club.band, played_at_the_club)
        back(club, home)
        assert standing(club) == standing(stayed)


def test_steps_begun_at_home_are_finished_at_the_club():
    stayed, club = a_club(2, fought=True), a_club(2, fought=True)
    home = taken_home(club)
    steps(home, club.band, 3), steps(stayed, club.band, 3)
    back(club, home)
    club.do(play_out, club.band), stayed.do(play_out, club.band)
    assert standing(club) == standing(stayed)


def test_each_warband_has_its_own_key():
    club, other = a_club(1), a_club(2)
    keys = {dice_key(g.state, band) for g in (club, other) for band in (club.band, club.rival)}
    assert len(keys) == 4


class Expected:
    """Random edits, and a tally of what they should come to."""

    def __init__(self, club, seed):
        self.band, self.chance, self.made = club.band, random.Random(seed), 0
        warriors = warriors_of(club.state, club.band)
        self.lines = Counter(
            (e.reason, e.gold) for e in club.state.where(LedgerEntry, warband=self.band)
        )
        self.xp = Counter({w.name: w.xp for w in warriors})
        self.models = Counter({w.name: w.count for w in warriors})
        self.gone, self.trinkets, self.struck = set(), set(), set()

    def edit(self, game):
        self.made += 1
        warrior = self.chance.choice(warriors_of(game.state, self.band))
        match self.chance.randrange(7):
            case 0 | 1:
                # Few prices, so that both ends often book the very same line.
                line = "Supplies", -self.chance.choice((5, 10))
                game.do(book, self.band, line[0], gold=line[1])
                self.lines[line] += 1
            case 2:
                game.put(warrior.but(xp=warrior.xp + 1))
                self.xp[warrior.name] += 1
            case 3 if warrior.count == 1:
                self.trinkets.add(name := f"Trinket {self.made}")
                game.put(warrior.but(gear=(*warrior.gear, Gear(name=name))))
            case 4:
                game.do(add_custom_warrior, self.band, name := f"Stray {self.made}", Rank.HERO)
                self.models[name] = 1
            case 5 if warrior.rank is Rank.HENCHMAN:
                game.do(add_member, warrior.id)
                self.models[warrior.name] += 1
            case 6 if warrior.rank is Rank.HERO and not warrior.leader:
                game.do(remove_warrior, warrior.id, "Killed")
                self.gone.add(warrior.name)
            case 6 if warrior.count > 1 and warrior.name not in self.struck:
                game.do(remove_member, warrior.id, 1, "Killed")
                self.struck.add(warrior.name)
                self.models[warrior.name] -= 1


@pytest.mark.parametrize("seed", range(25))
def test_the_ledger_and_the_warriors_hold_every_edit_made_at_either_end(seed):
    club = a_club(seed)
    home, expected = taken_home(club), Expected(club, seed)
    for _ in range(2):
        for _ in range(20):
            expected.edit(expected.chance.choice((club, home)))
        (
            expected.edit(home),
            home.do(add_custom_warrior, club.band, f"Last {expected.made}", Rank.HERO),
        )
        expected.models[f"Last {expected.made}"] = 1
        back(club, home)
        state, living = club.state, expected.models.keys() - expected.gone
        ledger, warriors = (
            state.where(LedgerEntry, warband=club.band),
            warriors_of(state, club.band),
        )
        assert Counter((entry.reason, entry.gold) for entry in ledger) == expected.lines
        assert sorted((w.name, w.xp, w.count) for w in warriors) == sorted(
            (name, expected.xp[name], expected.models[name]) for name in living
        )
        dead = [gone.warrior for gone in state.all(Departed)]
        assert sorted(w.name for w in dead) == sorted((*expected.gone, *expected.struck))
        gear = [g for w in (*warriors, *dead) for g in w.gear] + [
            *state.get(Warband, club.band).stash
        ]
        assert {g.name for g in gear if g.name.startswith("Trinket")} == expected.trinkets


def test_a_sword_bought_at_home_for_a_hero_who_died_at_the_club_goes_to_the_stash():
    club = a_club(1)
    home, hero, purse = (
        taken_home(club),
        heroes_of(club.state, club.band)[1],
        gold(club.state, club.band),
    )
    home.do(buy, club.band, "sword", hero.id)
    club.do(remove_warrior, hero.id, "Killed")
    clashes = back(club, home).clashes
    assert club.state.find(Warrior, hero.id) is None
    assert [piece.item for piece in club.state.get(Warband, club.band).stash] == ["sword"]
    assert gold(club.state, club.band) == purse - 10
    assert "To the stash, since whom it was for is gone: the Sword." in clashes


def test_a_rival_edited_by_hand_at_home_is_left_alone():
    club = a_club(1, fought=True)
    home, before = taken_home(club), standing(club)
    home.do(remove_warrior, heroes_of(club.state, club.rival)[1].id, "Wishful thinking")
    home.do(book, club.rival, "Robbed", gold=-50)
    back(club, home)
    assert standing(club) == before


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_steps_settled_on_paper_at_the_club_are_not_counted_again(seed):
    club = a_club(seed, fought=True)
    home = taken_home(club)
    steps(home, club.band)
    club.do(settle_elsewhere, unfinished(club.state, club.band)[0].id)
    before = standing(club)
    back(club, home)
    assert standing(club) == before


def test_each_hireling_is_paid_once_whichever_end_paid_him(game):
    us, them = Band(game, "reikland"), Band(game, "skaven")
    hirelings = [us.add(kind) for kind in ("pit-fighter", "halfling-scout")]
    game.put(*(each.but(upkeep=fee) for each, fee in zip(hirelings, (15, 5), strict=True)))
    fight(us, them)
    us.skip_to(Job.UPKEEP)
    game.band, purse = us.id, us.gold
    home = taken_home(game)
    for hireling in hirelings:
        home.do(settle_upkeep, us.id, hireling.id, True)
    game.do(settle_upkeep, us.id, hirelings[0].id, True)
    back(game, home)
    assert (us.gold, game.state.all(Due)) == (purse - 15 - 5, ())


def test_a_captives_fate_waits_for_the_club(game):
    us, them = Band(game, "reikland", "champion"), Band(game, "skaven")
    game.do(book, us.id, "Savings", gold=30)
    fight(us, them, out=["champion"])
    game.band, purses = us.id, (us.gold, them.gold)
    home = taken_home(game)
    home.do(roll_injury, us.id, dice=[6, 1])
    with pytest.raises(Refusal, match="decide his fate, at the club"):
        home.do(settle_captive, us.id, resolve)
    with pytest.raises(Refusal, match="decide his fate, at the club"):
        home.do(settle_elsewhere, unfinished(home.state, us.id)[0].id)
    assert back(game, home).overrides == ("The player's own dice were used in 1 step.",)
    assert (us.gold, them.gold) == purses and game.state.all(Captive)
    game.do(settle_captive, us.id, resolve, replies=["ransom", 30])
    assert (us.gold, them.gold) == (purses[0] - 30, purses[1] + 30)


@pytest.mark.parametrize("seed", CAPTURES)
def test_a_captive_held_at_home_keeps_the_fate_that_the_club_gave_him(seed):
    club = a_club(seed, fought=True)
    home = taken_home(club)
    with pytest.raises(Refusal, match="decide his fate, at the club"):
        steps(home, club.band)
    steps(club, club.band)
    before = standing(club)
    back(club, home)
    assert standing(club) == before and not club.state.all(Captive)


def test_exploring_under_a_truce_waits_for_the_club():
    club = a_club(1, fought=True)
    both = club.band, club.rival
    club.put(*(s.but(terms=s.terms.but(shared_with=both)) for s in club.state.all(Aftermath)))
    with pytest.raises(Refusal, match="truce, at the club"):
        steps(taken_home(club), club.band)


def test_a_hero_who_is_promoted_at_home_advances_on_the_dice_that_the_club_would_give_him():
    club = a_club(0)
    group = next(w for w in warriors_of(club.state, club.band) if w.rank is Rank.HENCHMAN)
    club.put(group.but(extra_advances=4))
    club.do(remove_warrior, heroes_of(club.state, club.band)[-1].id, "Dismissed", dead=False)
    ids, rolled = set(), []
    for game in (taken_home(club), club):
        known = heroes_of(game.state, club.band)
        game.attempt(Loaded([5, 6, 3, 4, 3, 4]), roll_advance, group.id)
        (hero,) = set(heroes_of(game.state, club.band)) - set(known)
        ids.add(hero.id)
        rolled.append([])
        for _ in range(3):
            game.attempt(Steward(random.Random(0)), roll_advance, hero.id)
            rolled[-1].append(game.reported(Rolled)[0].faces)
    assert len(ids) == 2 and rolled[0] == rolled[1]


def test_a_henchman_who_is_captured_at_home_is_sold_at_the_club():
    club = Game("slaver")
    us, them = Band(club, "reikland"), Band(club, "skaven", "slaver")
    club.band = us.id
    us.add("warrior", 3)
    fight(us, them, out=["warrior"], by="slaver")
    home = taken_home(club)
    home.do(roll_injury, us.id)
    back(club, home)
    us.skip_to(Job.RANSOM)
    club.do(settle_captive, us.id, resolve, dice=[2], replies=["no"])
    assert (us.count("warrior"), them.gold) == (2, 106)
