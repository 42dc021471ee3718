"""A die belongs to what it is rolled for, in any order and by any way in."""

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.exploration import roll_exploration
from app.engine.aftermath.guide import do_next_job, play_out
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.rare_items import search
from app.engine.aftermath.records import Job, Outcome
from app.engine.events import Rolled
from app.engine.service.aftermath.commands import (
    ROLL_ADVANCE,
    SEARCH_FOR_CHARACTER,
    SEARCH_FOR_ITEM,
    TAKE_STEP,
)
from app.engine.service.aftermath.page import aftermath_page
from app.engine.service.aftermath.results import RECORD_BATTLE
from app.engine.service.outcomes import Refused
from app.engine.service.questions import Asking, Reply
from app.engine.service.seats import Organiser, Player
from tests.engine.aftermath.field import Band, fight
from tests.game import Game

SEEDS = range(6)


def bands(seed="test", **fields):
    game = Game(seed)
    us, them = Band(game, "reikland"), Band(game, "skaven")
    for name in ("first", "second"):
        us.add("youngblood", name=name, **fields)
    return game, us, them


def rolls(game, *actions):
    """The first dice for each purpose, leaving the game as it was."""
    trial = Game(state=game.state)
    for action, *args in actions:
        trial.at_random(action, *args)
    return {e.purpose: e.faces for e in reversed(trial.history) if isinstance(e, Rolled)}


def test_injuries_are_the_same_in_any_order_and_when_played_out_unasked():
    seen = set()
    for seed in SEEDS:
        game, us, them = bands(seed)
        fight(us, them, out=["leader", "first"])
        both = [(roll_injury, us.id, us[name].id) for name in ("leader", "first")]
        ways = both, both[::-1], [(do_next_job, us.id)] * 2, [(play_out, us.id)]
        purposes = [f"Serious injury: {name}, tens die first" for name in ("leader", "first")]
        (faces,) = {tuple(rolls(game, *way)[each] for each in purposes) for way in ways}
        seen.add(faces)
    assert len(seen) == len(SEEDS) and any(leader != first for leader, first in seen)


def test_a_heros_nth_advance_is_his_own_in_a_sequence_or_outside_it():
    pairs = []
    for seed in SEEDS:
        game, us, them = bands(seed, xp=4)
        first, second = ((roll_advance, us[name].id) for name in ("first", "second"))
        outside = rolls(game, first, second)
        fight(us, them)
        inside = rolls(game, second, first)
        assert [inside[f"Advance: {name}"] for name in ("first", "second")] == [
            outside[f"Advance: {name}"] for name in ("first", "second")
        ]
        game.at_random(*first)
        pairs.append((outside["Advance: first"], rolls(game, first)["Advance: first"]))
    assert any(one != two for one, two in pairs)


def test_exploration_and_searches_do_not_depend_on_what_was_rolled_before():
    game, us, them = bands(xp=2)
    fight(us, them)
    explore, advance = (roll_exploration, us.id), (roll_advance, us["first"].id)
    assert rolls(game, explore)["Exploration"] == rolls(game, advance, explore)["Exploration"]
    looks = [(search, us.id, us[name].id, "lucky-charm") for name in ("first", "second")]
    forwards, backwards = rolls(game, *looks), rolls(game, explore, *looks[::-1])
    searches = [purpose for purpose in forwards if "looks for" in purpose]
    assert len(searches) == 2 and all(forwards[each] == backwards[each] for each in searches)


def test_a_result_that_is_undone_and_entered_again_brings_the_same_injury(filed):
    game, us, them = bands()
    night, seen = filed(game), []
    out = {f"{us['leader'].id}/1": True, f"{us['first'].id}/1": True}
    for first in ("leader", "first", "leader"):
        night.do(Organiser(), RECORD_BATTLE(us.id, "", (us.id, them.id), out=out))
        for hero in sorted(("leader", "first"), key=lambda name: name != first):
            night.do(Organiser(), TAKE_STEP(us.id, Job.INJURY, us[hero].id))
        seen.append({o.subject: o.faces for o in night.state.all(Outcome) if o.chart})
        while us.sequence:
            night.service.undo(Organiser(), us.sequence.lane)
    assert len(seen[0]) == 2 and seen[0] == seen[1] == seen[2]


def thrown(night, seat, call, *faces):
    asking = night.send(seat, call, real_dice=True)
    return night.service.answer(seat, asking.id, Reply(key=asking.question.key, faces=faces))


def test_an_advance_that_was_seen_waits_for_its_own_hero(filed):
    game, us, them = bands(xp=2)
    fight(us, them)
    us.skip_to(Job.ADVANCE)
    night, seat = filed(game), Player(us.id)
    asking = thrown(night, seat, ROLL_ADVANCE(us["first"].id), 4, 6)
    assert (asking.warrior.name, asking.warrior.cells[0].value) == ("first", "4")
    night.service.put_aside(seat, asking.id)
    assert night.page(seat, aftermath_page()).offers[0].detail == asking.title
    night.do(seat, ROLL_ADVANCE(us["second"].id), dice=[3, 4], replies=["WS"])
    night.restart()
    assert night.send(seat, ROLL_ADVANCE(us["first"].id)).so_far[0].faces == (4, 6)


@pytest.fixture
def searching(filed):
    """A 10 has found a Rare 6 item, and the question of buying it is put aside."""
    game, us, them = bands()
    fight(us, them)
    us.skip_to(Job.SEARCH)
    night, seat = filed(game), Player(us.id)
    asking = thrown(night, seat, SEARCH_FOR_ITEM(us["first"].id, "lucky-charm"), 4, 6)
    night.service.put_aside(seat, asking.id)
    return night, seat, us


def test_a_search_that_has_shown_its_dice_must_be_finished_first(searching):
    night, seat, us = searching
    again = night.send(seat, SEARCH_FOR_ITEM(us["first"].id, "elven-cloak"))
    assert isinstance(again, Asking) and again.title.startswith("Lucky Charm costs")
    for call in (SEARCH_FOR_CHARACTER(us["first"].id, "aenur"), TAKE_STEP(us.id, Job.SEARCH)):
        refusal = night.send(seat, call)
        assert isinstance(refusal, Refused) and "Finish that first" in refusal.reason


def test_a_find_goes_to_its_hero_with_one_answer(searching):
    night, seat, us = searching
    asking = night.send(seat, SEARCH_FOR_ITEM(us["first"].id, "lucky-charm"))
    first = asking.question.options[0]
    night.service.answer(seat, asking.id, Reply(key=asking.question.key, chosen=(first.id,)))
    assert (first.label, us.stash, us.gold) == ("Buy it for first", [], 100 - 10)
    assert us["first"].carries("lucky-charm")
