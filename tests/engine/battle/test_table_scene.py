import msgspec
import pytest

from app.engine.battle.effect import effect_cards, take_offer
from app.engine.battle.ending import conclude
from app.engine.battle.records import Condition
from app.engine.battle.table_scene import TableScene, resolve_at_table
from app.engine.content import effects as fx
from tests.engine.battle.table import begin, card_titled, draw, fighter, knock_out, short_round


@pytest.fixture
def battle(game):
    battle, *_ = begin(game)
    draw(game, battle)
    return battle


def befall(game, battle, name, *effects, by="", **known):
    def act(play):
        scene = TableScene(play, battle, "A spell", by=fighter(game, by).id if by else "")
        resolve_at_table(scene.about(fighter(game, name)), msgspec.convert(effects, fx.Effects))

    game.do(act, **known)


def lasting(name, **fields):
    return {"do": "lasting", "name": name, "text": "It holds.", **fields}


def test_whoever_caused_a_hit_is_credited_with_its_victim(game, battle):
    befall(game, battle, "Blue 2", {"do": "hits", "strength": 4}, by="Red 1", dice=[3, 5])
    victim = fighter(game, "Blue 2")
    assert (victim.condition, victim.taken_by) == (Condition.OUT, fighter(game, "Red 1").id)


def test_lasting_changes_add_up_and_each_ends_by_itself(game, battle):
    befall(game, battle, "Red 2", lasting("Might", changes={"S": 2}, flags=["fear"], rounds="1"))
    befall(game, battle, "Red 2", lasting("Palsy", changes={"S": -4}))
    assert (fighter(game, "Red 2").profile.S, fighter(game, "Red 2").flags) == (1, ("fear",))
    short_round(game, battle)
    assert (fighter(game, "Red 2").profile.S, fighter(game, "Red 2").flags) == (1, ())
    game.do(take_offer, battle, card_titled(game, battle, "Red 2").offers[0])
    assert (fighter(game, "Red 2").profile.S, effect_cards(game.state, battle)) == (3, ())


def test_the_same_lasting_effect_twice_counts_once(game, battle):
    befall(game, battle, "Red 2", *[lasting("Might", changes={"S": 2})] * 2)
    assert fighter(game, "Red 2").profile.S == 5


def test_what_waits_for_its_causers_turn_ends_when_he_falls(game, battle):
    spell = lasting("Might", changes={"S": 2}, until="causers-next-turn")
    befall(game, battle, "Red 2", spell, by="Red 3")
    knock_out(game, "Red 3")
    assert fighter(game, "Red 2").profile.S == 3


def test_loot_is_rolled_at_once_and_a_missed_game_waits_for_the_sequence(game, battle):
    effects = [{"do": "gold", "dice": "2D6"}, {"do": "xp"}, {"do": "miss", "games": "D3"}]
    befall(game, battle, "Red 2", *effects, dice=[3, 4])
    model = fighter(game, "Red 2").model
    side = game.do(conclude, battle, ()).side(model.warband)
    assert (side.gold, [award.xp for award in side.awards]) == (7, [1])
    assert [(s.model, s.then) for s in side.sequels] == [(model, (fx.Miss(games="D3"),))]
