import pytest

from app.engine.battle.beginning import start_battle
from app.engine.battle.ending import conclude, victors
from app.engine.battle.fighters import set_presence
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.moments import last_round
from app.engine.battle.morale import morale_of
from app.engine.battle.rearranging import choose_scenario, set_last_round
from app.engine.battle.records import Battle, Presence, Progress
from app.engine.battle.rules import TurnSystem
from app.engine.battle.scenarios.catalogue import SCENARIOS
from app.engine.battle.scenarios.choosing import find_defender, roll_scenario
from app.engine.battle.scenarios.counters import (
    fish,
    pick_up_shard,
    scoreboard,
    search_building,
    set_score,
)
from app.engine.errors import Refusal
from app.engine.warbands.records import Warrior
from tests.engine.battle.table import (
    begin,
    card_titled,
    do_first_duty,
    draw,
    due,
    fighter,
    knock_out,
    raise_warband,
    short_round,
    stack,
)
from tests.game import Game

CLASSIC = {"turn_system": TurnSystem.CLASSIC_TURNS}
RED = "1"
"""The first warband's id."""


def bands(game, *sizes):
    return [game.do(raise_warband, f"Band {n}", size) for n, size in enumerate(sizes)]


def presence(game, *names):
    return [fighter(game, name).presence for name in names]


def test_the_smaller_warband_defends_the_find_and_a_tie_is_rolled_off(game):
    large, small, twin = bands(game, 6, 4, 4)
    assert game.do(find_defender, "defend-the-find", [large, small]) == small
    assert game.do(find_defender, "defend-the-find", [small, twin], dice=[3, 3, 2, 5]) == twin


def test_the_highest_rating_is_ambushed_and_then_the_most_models(game):
    few, many, weak = bands(game, 3, 4, 2)
    veteran = game.state.where(Warrior, warband=few)[0]
    game.put(veteran.but(xp=6))
    assert game.do(find_defender, "ambush", [few, many, weak]) == few
    game.put(veteran.but(xp=5))
    assert game.do(find_defender, "ambush", [few, many, weak]) == many


def test_the_lower_rating_chooses_who_defends_a_surprise_attack(game):
    strong, weak = bands(game, 6, 3)
    assert game.do(find_defender, "surprise-attack", [strong, weak], replies=[strong]) == strong


def test_a_skirmish_has_no_defender(game):
    assert game.do(find_defender, "skirmish", bands(game, 3, 4)) == ""


def test_a_scenario_is_rolled_on_the_table_for_that_many_warbands(game):
    three = bands(game, 3, 4, 5)
    assert game.do(roll_scenario, three[:2], dice=[2, 3]) == "wyrdstone-hunt"
    assert game.do(roll_scenario, three[:2], dice=[6, 6], replies=["occupy"]) == "occupy"
    assert game.do(roll_scenario, three, dice=[4, 6]) == "the-pool"


@pytest.mark.parametrize(
    ("dice", "scenario"),
    [([1, 2], "monster-hunt"), ([2, 2], "wizards-mansion"), ([5, 6], "lost-prince")],
)
def test_the_rarer_rolls_for_many_warbands_have_rules_too(game, dice, scenario):
    assert game.do(roll_scenario, bands(game, 3, 4, 5), dice=dice) == scenario


def test_a_campaigns_defender_stands_whatever_the_scenario_says(game):
    battle, red, _ = begin(game, (6, 3), scenario="defend-the-find", defender=RED)
    assert game.state.get(Battle, battle).setup.defender == red


@pytest.mark.parametrize(
    ("scenario", "dice", "counters"),
    [("wyrdstone-hunt", [2], 3), ("the-pool", [2], 5), ("treasure-hunt", [1, 3, 2], 6)],
)
def test_wyrdstone_counters_are_rolled_as_the_battle_begins(game, scenario, dice, counters):
    battle, *_ = begin(game, (4, 4, 4), scenario=scenario, dice=dice)
    assert scoreboard(game.state, battle).tally.loose == counters


def test_a_carrier_drops_his_shards_when_he_falls_and_the_next_keeps_them(game):
    battle, red, blue = begin(game, scenario="wyrdstone-hunt", dice=[1])
    for _ in range(2):
        game.do(pick_up_shard, battle, fighter(game, "Red 3").id)
    with pytest.raises(Refusal, match="No counter is lying loose"):
        game.do(pick_up_shard, battle, fighter(game, "Blue 1").id)
    knock_out(game, "Red 3")
    assert card_titled(game, battle, "Wyrdstone Hunt").status == "2 of 2 loose"
    game.do(pick_up_shard, battle, replies=[fighter(game, "Blue 1").id])
    result = game.do(conclude, battle, (blue,), replies=["yes"])
    assert (result.side(red).shards, result.side(blue).shards) == (0, 1)
    assert [award.xp for award in result.side(blue).awards] == [1]


def test_a_hero_fishes_a_shard_from_the_pool_on_a_one_or_two(game):
    battle, red, _ = begin(game, scenario="the-pool", dice=[1])
    for die in (3, 2):
        game.do(fish, battle, fighter(game, "Red 2").id, dice=[die])
    assert scoreboard(game.state, battle).tally.held_by(red) == 1
    with pytest.raises(Refusal, match="takes a hero"):
        game.do(fish, battle, fighter(game, "Red 3").id)


def test_the_chest_is_found_on_twelve_or_in_the_last_building(game):
    battle, *_ = begin(game, scenario="hidden-treasure")
    searcher = fighter(game, "Red 2")
    game.do(search_building, battle, searcher.id, dice=[6, 5])
    unfound = game.state
    assert scoreboard(unfound, battle).tally.finder is None
    game.do(search_building, battle, searcher.id, dice=[6, 6])
    assert scoreboard(game.state, battle).tally.finder == searcher.model
    game.state = unfound
    game.do(search_building, battle, searcher.id, last=True)
    assert scoreboard(game.state, battle).tally.finder == searcher.model


def test_a_chance_encounter_remembers_the_shards_and_gives_the_first_turn_by_initiative(game):
    battle, red, blue = begin(game, scenario="chance-encounter", rules=CLASSIC, dice=[1, 3, 2, 5])
    assert game.state.get(Battle, battle).order == (blue, red)
    knock_out(game, "Blue 2")
    result = game.do(conclude, battle, (red,))
    assert (result.side(red).shards, result.side(blue).shards) == (2, 2)


def test_occupy_lasts_eight_turns_without_rout_tests(game):
    battle, red, _ = begin(game, scenario="occupy", rules=CLASSIC, dice=[1])
    knock_out(game, "Red 3", "Red 4")
    assert last_round(game.state, battle) == 8
    assert not morale_of(game.state, battle, red).test_due


def test_whoever_occupies_the_most_buildings_when_time_is_up_wins(game):
    battle, red, blue = begin(game, scenario="occupy", dice=[1])
    game.do(set_last_round, battle, 1)
    game.do(set_score, battle, red, 1)
    with pytest.raises(Refusal, match="0 to 2"):
        game.do(set_score, battle, blue, 3)
    game.do(set_score, battle, blue, 1)
    assert victors(game.state, battle) is None
    short_round(game, battle)
    assert victors(game.state, battle) == ()
    game.do(set_score, battle, blue, 2)
    assert victors(game.state, battle) == (blue,)


def test_an_ambush_ends_when_the_defenders_have_carried_every_shard_off(game):
    battle, red, *_ = begin(game, (5, 4, 4), scenario="ambush", rules=CLASSIC, dice=[3, 1])
    assert last_round(game.state, battle) == 10
    game.do(set_presence, fighter(game, "Red 1").id, Presence.LEFT)
    assert victors(game.state, battle) is None
    game.do(set_presence, fighter(game, "Red 2").id, Presence.LEFT)
    assert victors(game.state, battle) == (red,)
    assert game.do(conclude, battle, (red,), replies=["yes"]).side(red).shards == 4


def test_in_a_surprise_attack_defenders_start_on_four_or_more_and_arrive_from_turn_two(game):
    battle, *_ = begin(game, scenario="surprise-attack", defender=RED, dice=[4, 3, 1, 6])
    assert presence(game, "Red 1", "Red 2") == [Presence.ON_TABLE, Presence.RESERVE]
    short_round(game, battle)
    assert due(game, battle) == []
    draw(game, battle)
    assert due(game, battle) == ["Reinforcements: Red"]
    assert do_first_duty(game, battle, dice=[3, 4]) == "1 model arrives"
    assert presence(game, "Red 2", "Red 3") == [Presence.RESERVE, Presence.ON_TABLE]


def test_a_surprise_attack_always_finds_somebody_at_home(game):
    begin(game, scenario="surprise-attack", defender=RED, dice=[1, 1, 1, 1])
    assert presence(game, "Red 3", "Red 4") == [Presence.RESERVE, Presence.ON_TABLE]


def test_the_defender_of_a_camp_never_tests_and_may_leave_only_at_half_strength(game):
    battle, red, blue = begin(game, (6, 6), scenario="camp-assault", defender=RED)
    knock_out(game, "Red 5", "Red 6", "Blue 5", "Blue 6")
    assert morale_of(game.state, battle, blue).test_due
    assert not morale_of(game.state, battle, red).may_leave
    knock_out(game, "Red 4")
    morale = morale_of(game.state, battle, red)
    assert morale.may_leave and not morale.test_due


def test_defenders_taken_unawares_test_initiative_to_act(game):
    battle, *_ = begin(game, scenario="unawares", defender=RED, dice=[3, 4, 1, 6])
    assert card_titled(game, battle, "Unawares").hint == "Red 2 and Red 4"
    stack(game, battle, "Red 2", "*shuffle")
    draw(game, battle)
    assert [fighter(game, f"Red {n}").reminder for n in (1, 2)] == ["", "Caught out: cannot act"]
    draw(game, battle)
    assert fighter(game, "Red 2").reminder == ""


def test_three_a_side_start_a_bar_room_brawl(game):
    rehearsal = Game()
    begin(rehearsal, (4, 3))
    inside = tuple(fighter(rehearsal, f"Red {n}").id for n in (1, 3, 4))
    begin(game, (4, 3), scenario="bar-room-brawl", replies=[inside])
    assert presence(game, "Red 1", "Red 2") == [Presence.ON_TABLE, Presence.RESERVE]
    assert presence(game, "Blue 3") == [Presence.ON_TABLE]


@pytest.mark.parametrize("seed", range(4))
def test_the_holder_of_the_clock_tower_may_go_first_even_with_cards(seed):
    game = Game(seed)
    blue = "6"
    battle, *_ = begin(game, effects=("clock-tower",), defender=blue, replies=[("go", "place")])
    assert game.state.get(Battle, battle).order[0] == blue
    draw(game, battle)
    blues = {fighter(game, f"Blue {n}").id for n in range(1, 5)}
    assert game.state.get(Progress, battle).active in blues


def test_the_clock_tower_infiltrates_three_models_at_most(game):
    rehearsal = Game()
    begin(rehearsal)
    reds = tuple(fighter(rehearsal, f"Red {n}").id for n in range(1, 5))
    tower = {"effects": ("clock-tower",), "defender": RED}
    with pytest.raises(Refusal, match="0 to 3"):
        begin(Game(), replies=["infiltrate", reds], **tower)
    battle, *_ = begin(game, replies=["infiltrate", reds[:2]], **tower)
    assert card_titled(game, battle, "Clock Tower").hint == "Red 1 and Red 2"


def test_the_clock_tower_helps_nobody_when_nobody_defends(game):
    battle, red, blue = begin(game, effects=("clock-tower",))
    assert game.state.get(Battle, battle).order == (red, blue)


def test_the_commons_keep_buildings_by_the_edge_and_hold_no_street_fight(game):
    battle, *_ = begin(game, effects=("commons",), scenario="street-brawl")
    assert card_titled(game, battle, "Commons").figure == '8"'
    with pytest.raises(Refusal, match="Street Fight is never played on the Commons"):
        begin(Game(), effects=("commons",), scenario="street-fight")


@pytest.mark.parametrize("scenario", SCENARIOS.latest().scenarios, ids=lambda s: s.id)
@pytest.mark.parametrize("models", [0, 5])
def test_every_scenario_can_be_set_up_and_ended_with_or_without_warriors(game, scenario, models):
    sides = tuple(bands(game, models, models, models)[: 2 + scenario.many_sided])
    battle = game.at_random(start_battle, BattleSetup(title="", sides=sides, scenario=scenario.id))
    assert card_titled(game, battle, scenario.name).line
    assert game.at_random(conclude, battle, sides[:1]).winners == sides[:1]


def test_a_street_fight_is_won_by_leaving_with_everyone_who_is_left(game):
    battle, _, blue = begin(game, (4, 3), scenario="street-fight")
    for name in ("Blue 1", "Blue 2"):
        game.do(set_presence, fighter(game, name).id, Presence.LEFT)
    assert victors(game.state, battle) is None
    knock_out(game, "Blue 3")
    assert victors(game.state, battle) == (blue,)


def test_defenders_taken_unawares_win_when_their_leader_escapes(game):
    battle, red, _ = begin(game, scenario="unawares", defender=RED)
    for name in ("Blue 1", "Red 2"):
        game.do(set_presence, fighter(game, name).id, Presence.LEFT)
    assert victors(game.state, battle) is None
    game.do(set_presence, fighter(game, "Red 1").id, Presence.LEFT)
    assert victors(game.state, battle) == (red,)


def test_a_street_fight_is_neither_chosen_later_nor_rolled_on_the_commons(game):
    battle, *_ = begin(game, effects=("commons",))
    with pytest.raises(Refusal, match="never played on the Commons"):
        game.do(choose_scenario, battle, "street-fight")
    game.do(choose_scenario, battle, ROLLED, dice=[1, 2, 3, 4])
    assert game.state.get(Battle, battle).setup.scenario == "skirmish"


def test_a_swapped_scenario_takes_its_reserves_and_its_defender_with_it(game):
    battle, red, _ = begin(game, (2, 3), scenario="wyrdstone-hunt", dice=[3])
    game.do(choose_scenario, battle, "surprise-attack", replies=[red], dice=[6, 1])
    assert scoreboard(game.state, battle).tally.counters == 0
    assert fighter(game, "Red 2").presence is Presence.RESERVE
    game.do(choose_scenario, battle, "street-brawl")
    assert fighter(game, "Red 2").presence is Presence.ON_TABLE
    assert game.state.get(Battle, battle).setup.defender != red


def test_the_holder_of_a_street_defends_whatever_the_scenario_is_changed_to(game):
    battle, red, _ = begin(game, scenario="skirmish", defender=RED)
    game.do(choose_scenario, battle, "breakthrough")
    game.do(choose_scenario, battle, "")
    assert game.state.get(Battle, battle).setup.defender == red


def test_changing_the_scenario_under_way_takes_an_override(game):
    battle, *_ = begin(game, scenario="skirmish", defender=RED)
    draw(game, battle)
    with pytest.raises(Refusal, match="under way") as refused:
        game.do(choose_scenario, battle, "breakthrough")
    assert refused.value.overridable
