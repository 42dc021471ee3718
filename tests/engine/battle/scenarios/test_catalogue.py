"""The campaign's copies, its tables, packs and settings."""

import json
import re
import shutil
from pathlib import Path

import pytest

from app.engine.aftermath.exploration import visit
from app.engine.aftermath.tables import EXPLORATION, INJURIES
from app.engine.aftermath.wyrdstone import sell_wyrdstone, wyrdstone_price
from app.engine.battle.scenarios.catalogue import CHOOSE, find_scenario, scenario_named
from app.engine.battle.scenarios.choosing import roll_scenario, scenario_table, set_table_row
from app.engine.content.library import RuleCopy
from app.engine.content.packs import packs_folder, reload_packs
from app.engine.content.setting import settings
from app.engine.errors import Refusal
from app.engine.exchange.packs import outdated, pack_problems, update_copies
from app.engine.exchange.setting import apply_setting
from app.engine.session import Session
from app.engine.store.migrations.format_2.scenario_copies import rewrite
from app.engine.store.migrations.old_step import OldStep
from app.folders import user_folder
from tests.engine.aftermath.field import Band, fight
from tests.engine.battle.table import begin, raise_warband

MANUAL = Path(__file__).parents[4] / "docs" / "scenarios.md"
BELL = re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
WILDS = "empire-in-flames"
SAVES = Path(__file__).parents[3] / "saves"


def install(text):
    (packs_folder() / "club.toml").write_text(text, encoding="utf-8")
    reload_packs()


def write_setting(**files):
    folder = user_folder("settings") / "belfry"
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def two(game):
    return [game.do(raise_warband, name, size) for name, size in (("Red", 3), ("Blue", 4))]


def test_a_campaign_copies_only_the_scenario_that_it_plays(game):
    begin(game, scenario="skirmish")
    assert [c.id for c in game.state.all(RuleCopy) if "scenario" in c.id] == ["scenarios/skirmish"]


def test_the_organiser_changes_what_a_roll_gives(game, two):
    game.do(set_table_row, False, 7, "haunted-treasure")
    game.do(set_table_row, False, 6, "")
    assert game.do(roll_scenario, two, dice=[3, 3, 3, 4]) == "haunted-treasure"
    assert [row.name for row in scenario_table(game.state, False)[4:6]] == [
        "Roll again",
        "Haunted Treasure",
    ]
    assert scenario_table(game.state, True)[5].scenario == "street-brawl"


@pytest.mark.parametrize(("total", "row", "why"), [(13, CHOOSE, "never 13"), (7, "tea", "'tea'")])
def test_a_row_that_cannot_be_is_refused(game, total, row, why):
    with pytest.raises(Refusal, match=why):
        game.do(set_table_row, False, total, row)


def test_a_table_can_always_be_rolled_to_an_end(game, two):
    for total in (2, *range(4, 13)):
        game.do(set_table_row, False, total, "")
    with pytest.raises(Refusal, match="at least one"):
        game.do(set_table_row, False, 3, "")
    with pytest.raises(Refusal, match="Nothing on the scenario table"):
        game.do(roll_scenario, two, ["street-fight"])


def test_the_manuals_pack_adds_a_scenario_that_outlasts_the_pack(game, two):
    install(BELL)
    assert game.do(roll_scenario, two, dice=[3, 4]) == "the-bell"
    (packs_folder() / "club.toml").unlink()
    reload_packs()
    assert scenario_named(game.state, "the-bell").creatures[0].name == "Bat"


def test_a_pack_changes_a_played_scenario_only_at_the_update(game, two):
    game.do(roll_scenario, two, dice=[3, 3])
    install('[[scenarios]]\nid = "occupy"\nturn_limit = 6')
    assert scenario_named(game.state, "occupy").turn_limit == 8
    game.do(update_copies, outdated(game.state))
    occupy = scenario_named(game.state, "occupy")
    assert (occupy.turn_limit, occupy.score) == (6, "buildings held")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('7 = "the-bell"', '7 = "tea"', "'tea'"),
        ('["Bat"]', '["Owl"]', "no creature called “Owl”"),
        ('"round-end"', '"dusk"', "'dusk'"),
        ('do = "gold", dice = "4D6"', 'do = "item", id = "bell"', "no item “bell”"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(tmp_path, old, new, why):
    (file := tmp_path / "bell.toml").write_text(BELL.replace(old, new), encoding="utf-8")
    (problem,) = pack_problems(file)
    assert why in problem


def test_an_old_campaign_keeps_its_scenarios_but_for_those_that_had_only_a_name():
    book = {"scenarios": [{"id": "occupy"}, {"id": "monster-hunt", "name_only": True}], "chest": []}
    copy = {"_": "rule-copy", "id": "tables/scenarios", "data": json.dumps(book)}
    step = OldStep(turn=1, old={}, changes={("rule-copy", copy["id"]): copy}, events=[])
    rewrite(step)
    assert {record["id"]: json.loads(record["data"]) for record in step.changes.values()} == {
        "tables/scenarios": {"chest": []},
        "scenarios/occupy": {"id": "occupy"},
    }


def test_empire_in_flames_brings_its_tables_and_an_update_leaves_them(game, two):
    assert [setting.name for setting in settings()] == ["Empire in Flames"]
    game.do(apply_setting, WILDS)
    assert game.do(roll_scenario, two, dice=[3, 4]) == "stagecoach-ambush"
    assert INJURIES.read(game.state).row(65).name == "Lost"
    city = {place.name for place in EXPLORATION.latest().places}
    assert len({place.name for place in EXPLORATION.read(game.state).places} - city) == 30
    assert outdated(game.state) == []


def test_the_wilds_are_offered_only_in_their_setting(game, two):
    with pytest.raises(Refusal, match="not one of the choices"):
        game.do(roll_scenario, two, dice=[1, 1], replies=["the-frenzied-mob"])
    game.do(apply_setting, WILDS)
    assert game.do(roll_scenario, two, dice=[1, 1], replies=["the-frenzied-mob"])


@pytest.mark.parametrize("list_id", ["reikland", "undead", "orcs-and-goblins", "beastmen-raiders"])
def test_every_encounter_in_the_wilds_plays_out(game, list_id):
    game.do(apply_setting, WILDS)
    band = Band(game, list_id)
    before = game.state
    for place in EXPLORATION.read(before).places:
        game.state = before
        game.at_random(visit, band.id, place.dice)
        assert len(game.events) > 1, place.name


def test_orcs_get_three_times_as_much_from_an_orc_village(game):
    game.do(apply_setting, WILDS)
    bands = Band(game), Band(game, "orcs-and-goblins")
    for band in bands:
        band.do(visit, "555", dice=[2, 3])
    assert [band.gold for band in bands] == [105, 115]


def test_a_farmers_meal_improves_one_sale(game):
    game.do(apply_setting, WILDS)
    band = Band(game)
    band.add("warrior", 4)
    band.give(shards=2)
    band.do(visit, "333")
    fight(band, Band(game))
    assert band.do(sell_wyrdstone, 1) == 45
    assert wyrdstone_price(game.state, band.id, 1) == 40


def test_a_fight_with_orcs_can_cost_a_henchman(game):
    game.do(apply_setting, WILDS)
    band = Band(game)
    band.add("warrior", 2)
    band.do(visit, "111", replies=["1"], dice=[1, 3, 4, 3, 2, 3, 1])
    assert (band.gold, band.count("warrior")) == (107, 1)


def test_a_groups_own_setting_changes_only_the_league_that_chooses_it(game, two):
    write_setting(setting='name = "The Belfry"', bell=BELL)
    assert find_scenario(game.state, "the-bell") is None
    game.do(apply_setting, "belfry")
    assert game.do(roll_scenario, two, dice=[3, 4]) == "the-bell"


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"setting": 'title = "x"'}, r"setting\.toml"),
        (
            {"setting": 'name = "x"', "exploration": "most_dice = 0"},
            r"exploration\.toml: most_dice",
        ),
    ],
)
def test_a_faulty_setting_is_refused_with_its_file(game, files, why):
    write_setting(**files)
    with pytest.raises(Refusal, match=why):
        game.do(apply_setting, "belfry")


def test_a_setting_is_not_chosen_after_a_battle_has_begun(game):
    begin(game)
    with pytest.raises(Refusal, match="before a campaign's first battle"):
        game.do(apply_setting, WILDS)


def test_a_turf_war_of_the_first_format_gains_the_missing_rules_and_can_update_the_rest(tmp_path):
    with Session.open(Path(shutil.copy(SAVES / "format-1" / "turf_war.wyrd", tmp_path))) as session:
        assert scenario_named(session.state, "monster-hunt").creatures
        assert scenario_named(session.state, "occupy").diagram is None
        assert "scenarios/occupy" in outdated(session.state)


@pytest.mark.parametrize(
    ("face", "scenario"), [(1, "the-ambush"), (2, "the-raid"), (3, "the-beast-hunt")]
)
def test_beastmen_in_the_wilds_may_roll_on_their_own_table(game, face, scenario):
    sides = [Band(game).id, Band(game, "beastmen-raiders").id]
    assert game.do(roll_scenario, sides, dice=[3, 4]) == "skirmish"
    game.do(apply_setting, WILDS)
    assert game.do(roll_scenario, sides, replies=["yes"], dice=[face]) == scenario
    assert game.do(roll_scenario, sides, replies=["no"], dice=[3, 4]) == "stagecoach-ambush"
