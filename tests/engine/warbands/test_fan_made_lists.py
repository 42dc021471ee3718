"""What every list says of itself, and the rules that only the fan-made lists have."""

import shutil
from pathlib import Path

import pytest

from app.engine.aftermath.injuries import roll_injury
from app.engine.battle.alliances.levels import ALLIANCES
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.odds import exact_odds
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fog_of_war.sorts import sorts_of
from app.engine.campaigns.records import ModeId
from app.engine.content.lists import list_file, list_index
from app.engine.errors import Refusal
from app.engine.session import Session
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.house_rules import allowed_lists
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import maximums_of, save_of, warrior_rating
from app.engine.warbands.roster import mouths_to_feed, rating, warriors_of
from app.engine.warbands.starters import muster_starter
from app.folders import bundled
from tests.engine.aftermath.field import Band, fight
from tests.engine.aftermath.test_advances import advance
from tests.engine.battle.combat.duel import model, sized
from tests.game import Game

OLD_LEAGUE = Path(__file__).parents[2] / "saves" / "format-1" / "league.wyrd"


def test_every_list_has_its_words_sources_icons_and_alliance_column():
    icons = {path.stem for path in bundled("icons").glob("*.svg")}
    for entry in list_index():
        assert entry.plays and entry.sources, entry.id
        faces = {kind.icon for kind in list_file(entry.id).latest().types.values()}
        assert {entry.emblem, *faces} <= icons, entry.id
        assert entry.id in ALLIANCES.latest().lists


@pytest.mark.parametrize(
    ("list_id", "side"),
    [
        *((red, "red") for red in ("druchii", "necrarchs", "clan-moulder", "black-dwarfs")),
        *((green, "green") for green in ("halflings", "wood-elves", "dwarf-slayer-cult")),
    ],
)
def test_a_list_is_green_or_red(game, list_id, side):
    band = Band(game, list_id)
    assert sorts_of(game.state, band.id) & {"green", "red"} == {side}


def test_fog_of_war_begins_with_only_the_forty_lists_that_its_rules_name(game):
    game.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    allowed = {entry.id for entry in allowed_lists(game.state)}
    assert len(allowed) == 40
    assert {"restless-dead", "amazons"} <= allowed
    with pytest.raises(Refusal, match="not allowed in this campaign"):
        Band(game, "amazons-lustria")


@pytest.mark.parametrize("mode", [ModeId.LEAGUE, ModeId.TURF_WAR])
def test_the_other_modes_begin_with_every_list(game, mode):
    game.do(begin_campaign, "Ours", mode)
    assert len(allowed_lists(game.state)) == 71


def test_an_ogre_eats_for_two_and_two_snotlings_for_one(game):
    ogres, snotlings = Band(game, "maneaters", "half-grown", "sabretusk"), Band(game, "snotlings")
    snotlings.add("runt", 14)
    assert mouths_to_feed(game.state, ogres.id) == 5
    assert mouths_to_feed(game.state, snotlings.id) == 8


@pytest.mark.parametrize(
    ("list_id", "kind", "left"),
    [("sons-of-hashut", "hobgoblin", [4, 5]), ("snotlings", "runt", [5])],
)
def test_a_hobgoblin_is_lost_on_three_or_less_and_a_runt_on_four(game, list_id, kind, left):
    us = Band(game, list_id)
    us.add(kind, 5)
    fight(us, Band(game), out=[us.model(kind, number) for number in range(1, 6)])
    us.do(roll_injury, dice=[1, 2, 3, 4, 5])
    assert [member.number for member in us[kind].members] == left


def test_a_mage_chooses_his_lore_as_he_is_hired(game):
    band = Band(game, "sorcerous-society")
    mage = band.do(hire, "mage", replies=["water"], dice=[4])
    assert (mage.lore, [spell.name for spell in mage.spells]) == ("water", ["Frostbolts"])


def test_a_pupil_of_nagash_learns_from_the_scrolls_and_stays_a_necromancer(game):
    us = Band(game, "necrarchs")
    us.change("leader", xp=24)
    fight(us, Band(game))
    assert advance(us, "leader", 2, 2, replies=["pupil-of-nagash"]) == ["Pupil of Nagash"]
    assert [spell.name for spell in us["leader"].spells] == ["Black Breath"]
    assert us["leader"].lore == "necromancy"


def test_a_conquerors_fee_brings_armour_that_saves_on_four_and_slows_him(game):
    reavers = Band(game, "lustrian-reavers")
    assert save_of(game.state, reavers["leader"]) == 4
    assert reavers.profile("leader").M == 3


def test_snotlings_are_rated_at_half_rounded_up(game):
    band = Band(game, "snotlings").id
    total = sum(warrior_rating(game.state, each) for each in warriors_of(game.state, band))
    assert rating(game.state, band) == (total + 1) // 2 > 0


def test_a_sun_king_is_never_knocked_down_or_stunned(game):
    odds = exact_odds(sized(game, model("sword"), model("sun-king-mask")).attack)
    assert (
        odds[BlowOutcome.KNOCKED_DOWN]
        == odds[BlowOutcome.STUNNED]
        == 0
        < odds[BlowOutcome.OUT_OF_ACTION]
    )


def test_a_slaaneshi_man_catcher_only_ever_knocks_down(game):
    odds = exact_odds(sized(game, model("slaaneshi-man-catcher"), model()).attack)
    assert (
        odds[BlowOutcome.OUT_OF_ACTION]
        == odds[BlowOutcome.STUNNED]
        == 0
        < odds[BlowOutcome.KNOCKED_DOWN]
    )


@pytest.mark.parametrize("list_id", ["snotlings", "lustrian-reavers", "order-of-the-mare"])
def test_a_campaign_from_an_older_release_gains_what_a_new_list_needs(list_id, tmp_path):
    with Session.open(Path(shutil.copy(OLD_LEAGUE, tmp_path))) as session:
        game = Game(state=session.state)
    band = game.do(found_warband, "Newcomers").id
    game.do(choose_list, band, list_id)
    game.at_random(muster_starter, band)
    assert roster_problems(game.state, band) == ()
    for warrior in warriors_of(game.state, band):
        assert bool(maximums_of(game.state, warrior)) == bool(warrior.race)
        assert bool(warrior.spells) == bool(warrior.lore)
        assert all(gear.name != gear.item for gear in warrior.gear)
