"""From a Random Happening at the table to the end of the post-battle sequence."""

import random

import pytest

from app.engine.aftermath import invariants
from app.engine.aftermath.guide import do_next_job, play_out
from app.engine.aftermath.records import Outcome
from app.engine.aftermath.sequence import begin_aftermath
from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import still_due
from app.engine.battle.effect import do_duty, take_offer
from app.engine.battle.ending import conclude
from app.engine.battle.handover import BattleSetup
from app.engine.battle.happenings.deck import D66, HAPPENINGS
from app.engine.battle.happenings.scenes import befall
from app.engine.battle.records import Battle, in_play
from app.engine.content import effects as fx
from app.engine.dice.answers import AtRandom, Script
from app.engine.errors import Refusal
from app.engine.warbands.records import Warrior
from tests.engine.aftermath.field import Band
from tests.engine.battle.table import card_titled, draw, short_round


@pytest.fixture
def bands(game):
    us, them = Band(game, "reikland", "champion"), Band(game, "skaven", "black-skaven")
    us.add("warrior", 3)
    return us, them


def happen(game, bands, *faces):
    """Start a battle whose happening begins with these dice, and goes on by chance."""
    setup = BattleSetup(
        title="Test", sides=tuple(b.id for b in bands), effects=("random-happenings",)
    )
    battle = game.at_random(start_battle, setup)
    draw(game, battle)

    def begin(play):
        answers = AtRandom(random.Random(1))
        answers.faces = Script(faces).faces
        with play.answered_by(answers):
            return befall(play, play.get(Battle, battle), bands[0].id)

    return battle, game.do(begin)


def finish(game, battle, winner):
    result = game.at_random(conclude, battle, (winner.id,))
    game.do(begin_aftermath, result)
    return result


def throws(roll):
    """A happening with a table of its own is played on each row."""
    happening = HAPPENINGS.latest().on(roll)
    effects = [
        e for scene in happening.scenes if not scene.label for e in fx.effects_within(scene.effects)
    ]
    if roll != happening.rolls[0] or not any(isinstance(e, fx.RollOn) for e in effects):
        return [divmod(roll, 10)]
    before = {32: (1,), 56: (1, 1), 63: (1,)}.get(roll, ())
    return [(*divmod(roll, 10), *before, face) for face in range(1, 7)]


@pytest.mark.parametrize("faces", [faces for roll in D66 for faces in throws(roll)], ids=str)
def test_every_happening_plays_through_to_the_end_of_the_sequence(game, bands, faces):
    battle, name = happen(game, bands, *faces)
    for offer in card_titled(game, battle, name).offers:
        game.at_random(take_offer, battle, offer)
    short_round(game, battle, next(f.name for f in in_play(game.state, battle) if f.warrior))
    draw(game, battle)
    for duty in still_due(game.state, battle):
        game.at_random(do_duty, duty.id)
    result = finish(game, battle, bands[0])
    for band in bands:
        band.do(play_out)
        told = game.state.where(Outcome, warband=band.id, title=name)
        assert (band.sequence, len(told)) == (None, len(result.side(band.id).sequels))
    assert list(invariants.problems(game.state)) == []


def test_the_peddlers_stock_is_rolled_once(game, bands):
    battle, _ = happen(game, bands, 6, 5)
    finish(game, battle, us := bands[0])
    before = game.state
    us.do(do_next_job, dice=[3, 1, 1, 1, 1, 2], replies=[["0", "2"], 3])
    assert (us.stash, us.gold) == (["axe"] * 3 + ["sword"], 100 - 3 * 2 - 5)
    game.state = before
    with pytest.raises(Refusal):
        us.do(do_next_job, dice=[3, 1, 1, 1, 1, 2], replies=[["0"], 4])


def test_one_model_of_a_group_misses_a_game_with_the_plague(game, bands):
    battle, _ = happen(game, bands, 5, 3)
    finish(game, battle, us := bands[0])
    us.do(do_next_job, dice=[2, 2, 2, 1, 2, 3])
    parts = game.state.where(Warrior, warband=us.id, type_id="warrior")
    assert sorted((part.count, part.misses) for part in parts) == [(1, 1), (2, 0)]
