import pytest

from app.engine.aftermath.rare_items import can_search
from app.engine.battle.beginning import start_battle
from app.engine.battle.effect import effect_cards, effect_named
from app.engine.battle.fighters import add_damage
from app.engine.battle.handover import BattleSetup
from app.engine.battle.happenings.deck import D66
from app.engine.battle.magic.casting import cast
from app.engine.battle.records import Battle, Fighter
from app.engine.battle.rollers import roller_of
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.starting import set_scenario, start_fight
from app.engine.campaigns.fog_of_war import stones
from app.engine.campaigns.fog_of_war.settings import FogRules, season_of
from app.engine.content.items import Item
from app.engine.content.modifiers import RollKind
from app.engine.errors import Refusal
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import flags_of, own_profile, profile_of, save_of
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.rollers import tally
from tests.engine.battle.table import do_first_duty, draw, raise_warband
from tests.engine.campaigns.fog_of_war.city import Fog


def shopper(fog, list_id="reikland"):
    fog.band("A", "43", list_id=list_id, heroes=2, points=1)
    fog.do(book, "A", "Savings", gold=20, shards=2)
    fog.order("A", shoppers=fog.heroes("A")[:1], market="2")
    fog.march()
    return fog.heroes("A")[0]


@pytest.mark.parametrize(
    ("dice", "name"),
    [
        ((1, 1), "Spell Stone"),
        ((1, 2), "Stone of Regeneration"),
        ((1, 3), "Stone of Might"),
        ((1, 4), "Stone of Warding"),
        ((3, 6), "Stone of Luck"),
        ((4, 6), "Stone of Skill"),
        ((5, 6), "Stone of Healing"),
        ((6, 6), "Stone of Protection"),
    ],
)
def test_an_appraisal_costs_twenty_crowns_a_shard_and_the_heros_search(fog, dice, name):
    hero = shopper(fog)
    fog.do(stones.appraise, hero, dice=dice)
    carrier = fog.state.get(Warrior, hero)
    assert stones.stone_of(fog.state, carrier).name == name
    assert (gold(fog.state, "A"), shards(fog.state, "A")) == (0, 1)
    assert not can_search(fog.state, carrier)
    assert save_of(fog.state, carrier) == (6 if dice == (6, 6) else None)
    with pytest.raises(Refusal, match="already carries"):
        fog.do(stones.appraise, hero)


def test_a_dud_can_be_sold_only_after_the_next_battle(fog):
    fog.do(stones.appraise, shopper(fog), dice=[3, 4])
    assert shards(fog.state, "A") == 1
    fog.do(stones.after_battle, "A", [])
    assert shards(fog.state, "A") == 2


@pytest.mark.parametrize(
    "list_id",
    ["witch-hunters", "sisters-of-sigmar", "bretonnians", "shadow-warriors", "dwarf-rangers"],
)
def test_some_warbands_never_use_stones(fog, list_id):
    with pytest.raises(Refusal, match="will not touch"):
        fog.do(stones.appraise, shopper(fog, list_id))


def test_a_hero_who_stayed_at_home_cannot_have_a_shard_appraised(fog):
    shopper(fog)
    with pytest.raises(Refusal, match="must be at a settlement"):
        fog.do(stones.appraise, fog.heroes("A")[1])


def carrier(fog, list_id="reikland", dice=(3, 6)):
    hero = shopper(fog, list_id)
    fog.do(stones.appraise, hero, dice=dice)
    return hero


def into_battle(fog, hero, *dice):
    rival = fog.do(raise_warband, "Rival")
    battle = fog.at_random(start_battle, BattleSetup(title="", sides=("A", rival)))
    fog.do(stones.waken_stones, battle, dice=dice)
    return fog.state.where(Fighter, warrior=hero)[0]


def test_a_stone_of_might_is_rolled_for_each_battle(fog):
    hero = carrier(fog, dice=(2, 2))
    assert into_battle(fog, hero, 4).profile.T == 4
    assert own_profile(fog.state.get(Warrior, hero)).T == 3


def test_a_spell_stone_lends_a_spell_that_can_be_cast(fog):
    model = into_battle(fog, carrier(fog, dice=(1, 1)), 6)
    fog.do(cast, model.id, "sword-of-rezhebel", dice=[4, 4])
    assert fog.state.get(Fighter, model.id).profile.S == 5


def test_a_stone_of_regeneration_gives_back_a_wound_each_round(fog):
    model = into_battle(fog, carrier(fog, dice=(1, 2)))
    fog.do(add_damage, model.id, 1)
    draw(fog, model.battle)
    do_first_duty(fog, model.battle)
    assert fog.state.get(Fighter, model.id).damage == 0


@pytest.mark.parametrize(
    ("list_id", "dice", "misses"),
    [
        ("reikland", [1, 2, 3], 1),
        ("reikland", [5, 6, 4], 1),
        ("reikland", [2, 2], 0),
        ("skaven", [1, 2], 0),
        ("skaven", [6, 6, 3], 1),
    ],
)
def test_a_stone_corrupts_on_2_3_11_or_12_and_skaven_on_2_or_12(fog, list_id, dice, misses):
    hero = carrier(fog, list_id)
    fog.do(stones.after_battle, "A", [hero], dice=dice)
    assert fog.state.get(Warrior, hero).misses == misses


def corrupt(fog, hero, *dice):
    fog.do(stones.after_battle, "A", [hero], dice=[1, 1, *dice])
    return fog.state.find(Warrior, hero)


def test_corruption_may_wither(fog):
    assert own_profile(corrupt(fog, carrier(fog), 2, 3, 4)).T == 2


@pytest.mark.parametrize(
    ("dice", "figures"),
    [
        ((2, 6), {"M": 2, "T": 4, "I": 3}),
        ((3, 2), {"T": 2}),
        ((5, 4), {"T": 4}),
        ((6, 2), {"M": 3, "I": 3}),
        ((1, 2, 5), {"M": 2}),
    ],
)
def test_a_mutation_changes_a_captains_profile(fog, dice, figures):
    mutant = corrupt(fog, carrier(fog), 5, *dice)
    assert {name: profile_of(fog.state, mutant).of(name) for name in figures} == figures


def test_a_mutation_that_he_has_is_rolled_again(fog):
    hero = carrier(fog)
    corrupt(fog, hero, 5, 6, 5)
    names = [gear.name for gear in corrupt(fog, hero, 5, 6, 5, 4, 1).gear]
    assert names[-2:] == ["Warts", "Hideous"]


@pytest.mark.parametrize(("list_id", "stays"), [("reikland", False), ("undead", True)])
def test_only_mercenaries_drive_out_a_hero_with_horns(fog, list_id, stays):
    assert bool(corrupt(fog, carrier(fog, list_id), 5, 4, 2)) is stays


def test_every_mutation_has_a_name_and_breaks_no_rule_of_the_roster(fog):
    hero = carrier(fog, "cult-of-the-possessed")
    start, before = fog.state, roster_problems(fog.state, "A")
    for roll in D66:
        fog.state = start
        forms = {12: [1], 14: [1, 5]}.get(roll, [])
        mutant = corrupt(fog, hero, 5, *divmod(roll, 10), *forms)
        assert len(mutant.gear) == len(start.get(Warrior, hero).gear) + 1 + len(forms)
        assert roster_problems(fog.state, "A") == before, roll


def test_a_campaigns_older_table_borrows_the_installed_mutations(fog):
    hero = carrier(fog)
    fog.do(stones.STONES.replace, stones.STONES.latest().but(mutations=(), shun_mutants=()))
    assert corrupt(fog, hero, 5, 2, 6).gear[-1].name == "Enormously Fat"


def test_most_warbands_lose_a_chaos_spawn(fog):
    assert corrupt(fog, carrier(fog), 1) is None


def test_the_possessed_keep_a_spawn_with_d6_mutations_and_no_magic(fog):
    spawn = corrupt(fog, carrier(fog, "cult-of-the-possessed"), 1, 2, 6, 6, 3, 6)
    assert [gear.name for gear in spawn.gear] == ["Wings", "Great Claw"]
    assert spawn.spells == () and {"fear", "immune-psychology"} <= flags_of(fog.state, spawn)


def test_the_season_changes_every_three_turns_and_wraps():
    seasons = [season_of(turn) for turn in (1, 3, 4, 6, 7, 10, 12, 13)]
    assert " ".join(seasons) == "spring spring summer summer autumn winter winter spring"


def at_the_clock_tower(turn):
    fog = Fog(turn=turn)
    fog.band("A", "40", list_id="reikland")
    fog.band("B", "5", list_id="skaven")
    fog.march(A="5")
    fog.do(set_scenario, fog.fight.id, "skirmish")
    return fog


@pytest.mark.parametrize(
    ("turn", "die", "weather", "morale"),
    [(2, 2, "River mist", 0), (4, 6, "Swelter", 0), (10, 1, "Blizzard", -1)],
)
def test_a_battle_rolls_the_weather_of_its_season(turn, die, weather, morale):
    fog = at_the_clock_tower(turn)
    fog.put(FogRules(happenings=False))
    id_ = fog.at_random(start_fight, fog.fight.id)
    effect, battle = effect_named(f"weather-{season_of(turn)}"), fog.state.get(Battle, id_)
    assert battle.effects == (effect.id,)
    fog.do(effect.switched_off, battle)
    fog.do(effect.set_up, battle, dice=[die])
    assert weather in [card.title for card in effect_cards(fog.state, id_)]
    leader = roller_of(fog.state, fog.state.where(Fighter, warband="A")[0])
    assert tally(leader, RollKind.ROUT).bonus == morale


def test_a_battle_has_random_happenings_but_neither_its_places_rule_nor_its_name():
    fog = at_the_clock_tower(2)
    setup = battle_setup(fog.state, fog.fight)
    assert "random-happenings" in setup.effects and not setup.notes
    fog.at_random(start_fight, fog.fight.id)
    assert not [event for event in fog.events if "Clock Tower" in event.text]


def test_a_stone_wakes_as_a_fight_begins():
    fog = at_the_clock_tower(2)
    hero = fog.state.get(Warrior, fog.heroes("A")[0])
    stone = Gear(name="Stone", custom=Item(id="stone-of-might", name="Stone"))
    fog.put(hero.but(gear=(stone,)))
    fog.at_random(start_fight, fog.fight.id)
    assert fog.state.where(Fighter, warrior=hero.id)[0].profile != hero.profile
