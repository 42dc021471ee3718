"""What treasures, curios and hirelings from the later books do between battles."""

import pytest

from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import exploration_pool, roll_exploration
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.rare_items import go_on_venture
from app.engine.aftermath.records import Job
from app.engine.battle.handover import Sequel
from app.engine.content import effects as fx
from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.modifiers import Support
from app.engine.warbands.profiles import flags_of, item_of
from app.engine.warbands.records import Learnt, Warband
from tests.engine.aftermath.field import Band, fight


@pytest.fixture
def us(game):
    return Band(game)


@pytest.fixture
def them(game):
    return Band(game, "skaven")


@pytest.mark.parametrize("older", [False, True])
def test_a_treasure_has_the_rules_of_its_item_even_in_an_older_campaign(game, us, them, older):
    table = ITEMS.latest()
    kept = tuple(item for item in table.items if not (older and "herald" in item.id))
    game.do(ITEMS.replace, table.but(items=kept))
    find = fx.Treasure(id="sword-of-the-herald", worth="100")
    fight(us, them, sequels=(Sequel(title="", then=(find,)),))
    us.do(count_the_cost)
    (gear,) = game.state.get(Warband, us.id).stash
    sword = item_of(game.state, gear)
    assert (gear.name, gear.worth, sword.support) == ("Sword of the Herald", 100, Support.APPLIED)
    assert (sword.strength_bonus, sword.modifiers[0].hit) == (1, 1)


def test_a_venom_ring_stops_poison(game, us):
    us.arm("leader", "venom-ring")
    assert Flag.IMMUNE_POISON in flags_of(game.state, us["leader"])


def test_the_lamp_grants_three_wishes_and_asks_three_prices(us, them):
    us.arm("leader", "lamp-of-the-djinn")
    fight(us, them)
    us.skip_to(Job.SEARCH)
    us.do(go_on_venture, us["leader"].id, "lamp", dice=[3, 2, 1, 3, 4, 2, 3, 1, 5])
    assert us.gold == 100 + 20 + 40 + 10 and not us["leader"].carries("lamp-of-the-djinn")


def test_the_paw_grants_three_wishes_for_one_curse(us, them):
    us.arm("leader", "monkeys-paw")
    fight(us, them)
    us.skip_to(Job.SEARCH)
    us.do(go_on_venture, us["leader"].id, "paw", dice=[3, 1, 3, 1, 3, 1, 6])
    assert us.gold == 100 + 30 and not us["leader"].carries("monkeys-paw")


def test_the_cards_and_the_pendulum_help_the_exploration(game, us, them):
    us.arm("leader", "tarot-cards", "wyrdstone-pendulum")
    fight(us, them)
    us.do(count_the_cost, dice=[4, 4])
    us.skip_to(Job.SEARCH)
    us.do(go_on_venture, us["leader"].id, "tarot", dice=[4, 4])
    pool = exploration_pool(game.state, us.sequence)
    assert (pool.rerolls, pool.shifts) == (1, 1)


@pytest.mark.parametrize(
    ("hireling", "die", "left"),
    [("human-scout", 3, 0), ("human-scout", 4, 1), ("goblin-lantern-bearer", 2, 1)],
)
def test_some_hirelings_are_lost_on_their_own_roll(us, them, hireling, die, left):
    us.add(hireling)
    fight(us, them, out=[hireling])
    us.do(roll_injury, dice=[die])
    assert us.count(hireling) == left


def test_a_junior_medic_has_one_injury_rolled_again_unless_he_fell(game, them):
    us = Band(game, "grave-robbers", "junior-medic")
    us.add("graver", name="second")
    fight(us, them, out=["leader", "second"])
    us.do(roll_injury, us["second"].id, dice=[1, 1, 4, 2], replies=["yes"])
    us.do(roll_injury, dice=[2, 2])
    assert not us["second"].injuries and us["leader"].injuries
    other = Band(game, "grave-robbers", "junior-medic")
    fight(other, them, out=["leader", "junior-medic"])
    other.do(roll_injury, other["leader"].id, dice=[2, 2])
    assert other["leader"].injuries


@pytest.mark.parametrize(("test", "misses"), [([1, 2, 3], 3), ([6, 6], None)])
def test_a_will_to_survive_turns_a_death_into_missed_games(game, them, test, misses):
    us = Band(game, "druchii")
    us.teach("leader", "will-to-survive")
    fight(us, them, out=["leader"])
    us.do(roll_injury, dice=[1, 1, *test])
    assert (us["leader"] and us["leader"].misses) == misses


def test_a_flesh_construct_is_mended_for_d6_times_five(game, them):
    us = Band(game, "masters-of-horror", "flesh-construct")
    fight(us, them, out=["flesh-construct"])
    us.do(roll_injury, dice=[1, 4], replies=["yes"])
    assert (us.count("flesh-construct"), us.gold) == (1, 80)


def test_a_snotling_hero_has_a_second_injury(game, them):
    us = Band(game, "snotlings", "bigsnot")
    fight(us, them, out=["bigsnot"])
    us.do(roll_injury, dice=[2, 2])
    us.do(count_the_cost, dice=[2, 6])
    assert [injury.id for injury in us["bigsnot"].injuries] == ["leg-wound", "chest-wound"]


@pytest.mark.parametrize("held", [0, 1])
def test_a_squire_steals_an_enemys_shard_on_a_five(game, them, held):
    us = Band(game, "mazzalupo", "squire")
    them.give(shards=held)
    fight(us, them)
    us.skip_to(Job.EXPLORE)
    us.do(roll_exploration, dice=[2, 4, 5])
    assert (us.shards, them.shards) == (2 + held, 0)


def test_grave_robbers_earn_a_crown_a_foe_and_a_body_dealer_loots_only_friends(game, them):
    us = Band(game, "grave-robbers", "junior-medic")
    us.teach("leader", "body-dealer")
    us.arm("junior-medic", "sword")
    them.arm("leader", "spear")
    fight(us, them, out=["junior-medic"], felled=[("leader", them.model("leader"))])
    them.do(roll_injury, dice=[1, 1])
    us.do(roll_injury, dice=[1, 1, 4])
    us.do(award_experience)
    assert (us.stash, us.gold) == (["sword"], 101)


@pytest.mark.parametrize("fells", [False, True])
def test_light_fingers_find_a_shard_for_felling_a_foe(game, them, fells):
    us = Band(game, "survivors-of-strigos")
    us.change("leader", skills=(Learnt(id="light-fingers", name="Light Fingers"),))
    fight(us, them, felled=[("leader", them.model("leader"))] * fells)
    us.skip_to(Job.EXPLORE)
    us.do(roll_exploration, dice=[2])
    assert us.shards == 1 + fells
