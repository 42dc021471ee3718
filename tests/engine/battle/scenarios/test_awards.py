import msgspec
import pytest

from app.engine.battle.handover import BattleSetup, ModelRef, SideResult, Takedown
from app.engine.battle.scenarios.awards import ask_awards
from app.engine.battle.scenarios.catalogue import SCENARIOS, ScenarioBook, scenarios
from app.engine.battle.scenarios.chest import ChestLoot, open_chest
from app.engine.battle.scenarios.tally import Burden, Counted, Tally
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.warbands.records import Member, Warband, Warrior


@pytest.fixture(autouse=True)
def warbands(game):
    """Reds defend against blues. Each has four heroes, "red1" to "red4", and "red-men"."""
    for band in ("red", "blue", "green"):
        game.put(Warband(id=band, name=band.title(), colour="#000000", emblem="rat"))
        for n in range(1, 5):
            game.put(Warrior(id=f"{band}{n}", warband=band, name=f"{band} {n}", rank=Rank.HERO))
        men = (Member(number=1), Member(number=2))
        game.put(
            Warrior(id=f"{band}-men", warband=band, name="Men", rank=Rank.HENCHMAN, members=men)
        )


def hero(id_):
    return ModelRef(warband=id_[:-1], warrior=id_, name=id_)


def settle(
    game, scenario, *, bands=("red", "blue"), winners=("blue",), out=(), tally=None, **known
):
    setup = BattleSetup(title="A fight", sides=bands, defender="red", scenario=scenario)
    sides = [SideResult(warband=band) for band in bands]
    takedowns = [Takedown(victim=hero(o)) if isinstance(o, str) else o for o in out]
    return game.do(ask_awards, setup, sides, winners, takedowns, tally, **known)


def xp(side):
    return {award.warrior: award.xp for award in side.awards}


def test_every_scenario_of_the_rule_documents_is_there(game):
    assert {scenario.id for scenario in scenarios(game.state)} >= {
        *("defend-the-find", "skirmish", "wyrdstone-hunt", "breakthrough", "street-fight"),
        *("chance-encounter", "hidden-treasure", "occupy", "surprise-attack"),
        *("street-brawl", "the-pool", "treasure-hunt", "ambush"),
        *("camp-assault", "unawares", "bar-room-brawl"),
    }


@pytest.mark.parametrize(
    ("table", "problem"),
    [({}, "needs rows"), ({"1": "occupy"}, "2 to 12")],
)
def test_a_scenario_table_that_could_not_be_rolled_on_is_refused(table, problem):
    book = msgspec.to_builtins(SCENARIOS.latest()) | {"two_sided": table}
    with pytest.raises(msgspec.ValidationError, match=problem):
        msgspec.convert(book, ScenarioBook)


@pytest.mark.parametrize(
    "scenario",
    ["skirmish", "occupy", "surprise-attack", "street-brawl", "unawares", "bar-room-brawl", ""],
)
def test_scenarios_with_standard_awards_ask_and_add_nothing(game, scenario):
    assert settle(game, scenario) == (SideResult(warband="red"), SideResult(warband="blue"))


@pytest.mark.parametrize("scenario", ["defend-the-find", "camp-assault"])
def test_each_hero_inside_the_building_finds_a_shard(game, scenario):
    red, blue = settle(game, scenario, replies=[1, 3])
    assert (red.shards, blue.shards) == (1, 3)


def test_the_find_yields_three_shards_a_side_at_most(game):
    with pytest.raises(Refusal, match="from 0 to 3"):
        settle(game, "defend-the-find", replies=[4, 0])


def test_heroes_out_of_action_are_not_inside_the_building(game):
    with pytest.raises(Refusal, match="from 0 to 1"):
        settle(game, "defend-the-find", out=["red1", "red2", "red3"], replies=[2, 0])


@pytest.mark.parametrize("scenario", ["wyrdstone-hunt", "treasure-hunt", "the-pool"])
def test_each_counter_held_is_a_shard_and_a_point_of_experience(game, scenario):
    red, blue = settle(game, scenario, replies=[("red1", "red-men"), 2, 1, ()])
    assert (red.shards, xp(red)) == (3, {"red1": 2, "red-men": 1})
    assert (blue.shards, xp(blue)) == (0, {})


def test_in_an_ambush_henchmen_keep_shards_but_learn_nothing(game):
    _, blue = settle(game, "ambush", replies=[(), ("blue2", "blue-men"), 1, 2])
    assert (blue.shards, xp(blue)) == (3, {"blue2": 1})


def test_no_more_counters_are_held_than_were_on_the_table(game):
    red, blue = settle(game, "wyrdstone-hunt", tally=Tally(counters=2), replies=[("red1", "red2")])
    assert (red.shards, blue.shards) == (2, 0)


def test_counters_that_were_tracked_are_only_confirmed(game):
    tally = Tally(counters=4, burdens=(Burden(model=hero("blue3"), shards=2),))
    _, blue = settle(game, "the-pool", tally=tally, replies=["yes"])
    assert (blue.shards, xp(blue)) == (2, {"blue3": 2})


def test_a_warband_without_a_roster_is_asked_only_for_its_shards(game):
    game.put(Warband(id="grey", name="Grey", colour="#000000", emblem="rat"))
    _, grey = settle(game, "wyrdstone-hunt", bands=("red", "grey"), winners=(), replies=[(), 2])
    assert grey.shards == 2


def test_attackers_who_break_through_earn_a_point_and_a_henchman_earns_it_for_his_group(game):
    _, blue = settle(game, "breakthrough", replies=[("blue1", "blue-men")])
    assert xp(blue) == {"blue1": 1, "blue-men": 1}


def test_defenders_do_not_break_through(game):
    with pytest.raises(Refusal, match="not one of the choices"):
        settle(game, "breakthrough", replies=["red1"])


def test_only_the_first_hero_out_of_a_street_fight_earns_a_point(game):
    red, blue = settle(game, "street-fight", replies=["red2"])
    assert (xp(red), xp(blue)) == ({"red2": 1}, {})
    with pytest.raises(Refusal, match="Choose 0 to 1"):
        settle(game, "street-fight", replies=[("red2", "blue1")])


def test_a_chance_encounter_moves_shards_with_the_heroes_lost(game):
    red, blue = settle(
        game, "chance-encounter", out=["red1", "red2", "red3", "blue1"], replies=[2, 3]
    )
    # Red: none left of its 2, and 1 for one hero. Blue: 2 left of its 3, and all of red's 2.
    assert (red.shards, blue.shards) == (1, 4)


def test_in_a_three_sided_chance_encounter_a_shard_goes_to_whoever_felled_the_hero(game):
    bands = ("red", "blue", "green")
    tally = Tally(counts=tuple(Counted(what="shards", number=2, warband=b) for b in bands))
    felled = [Takedown(victim=hero("red1"), by=hero("green1"))]
    sides = settle(game, "chance-encounter", bands=bands, out=felled, tally=tally)
    assert [side.shards for side in sides] == [1, 2, 3]


def test_the_finder_of_the_chest_earns_two_points_and_the_winner_opens_it(game):
    red, blue = settle(game, "hidden-treasure", replies=["red4"], dice=[2, 3, 4, 5, 2, 4, 2, 4])
    assert (xp(red), red.gold) == ({"red4": 2}, 0)
    assert (blue.gold, blue.shards, blue.items) == (9, 2, ("light-armour",))


def test_nobody_opens_the_chest_after_a_draw(game):
    red, blue = settle(game, "hidden-treasure", winners=(), tally=Tally(finder=hero("blue1")))
    assert (red.gold, blue.gold, xp(blue)) == (0, 0, {"blue1": 2})


def test_the_poorest_chest_holds_only_gold(game):
    assert game.do(open_chest, "red", dice=[1, 1, 1, 4, 3, 2, 4]) == ChestLoot(gold=3)


def test_the_richest_chest_holds_everything_with_gems_at_ten_crowns(game):
    loot = game.do(open_chest, "red", dice=[6, 6, 6, 5, 3, 4, 3, 5, 3])
    assert loot == ChestLoot(gold=48, shards=3, items=("light-armour", "sword"))
