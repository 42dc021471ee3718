"""What the fan-made lists, their skills and the later hirelings do between battles."""

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.exploration import exploration_pool, roll_exploration, visit
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import searchers
from app.engine.aftermath.rare_items import go_on_venture, search_bonus, spend_search
from app.engine.aftermath.records import Job
from app.engine.errors import Refusal
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.gear import make_gear
from app.engine.warbands.hirelings import hire_hireling
from app.engine.warbands.hiring import hire_if_willing
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warband
from app.engine.warbands.trade import buy, receive
from tests.engine.aftermath.field import Band, fight

DEAD, CAPTURED, RECOVERS = [1, 1], [6, 1], [4, 4]
EVERY_WARE = RosterSettings(unofficial_wares=True, experimental_wares=True)


@pytest.fixture
def them(game):
    return Band(game, "skaven")


def dice_of(band):
    return exploration_pool(band.game.state, band.sequence).dice


def searches_of(band):
    """Each search that can be made, by its hero's name."""
    made = []
    while heroes := searchers(band.game.state, band.sequence):
        band.game.do(spend_search, heroes[0].id)
        made.append(heroes[0].name)
    return sorted(made)


def stock(band, *items):
    band.do(receive, *(make_gear(band.game.state, item) for item in items))


@pytest.mark.parametrize(("won", "dice"), [(True, 3 + 1), (None, 3), (False, 1)])
def test_beaten_slayers_leave_the_exploring_to_the_rememberer(game, them, won, dice):
    us = Band(game, "dwarf-slayer-cult", "doomseeker", "rememberer")
    fight(us, them, won=won)
    assert dice_of(us) == dice


def test_a_slayer_who_dies_before_the_rememberer_earns_a_die_a_search_and_a_song(game, them):
    us = Band(game, "dwarf-slayer-cult", "doomseeker", "rememberer")
    us.teach("rememberer", "song-of-honour")
    fight(us, them, out=["doomseeker"], by="leader")
    us.do(roll_injury, dice=DEAD + DEAD, replies=["yes"])
    us.do(award_experience)
    assert (us["doomseeker"], us["rememberer"].xp, dice_of(us)) == (None, 2, 2)
    assert searches_of(us) == ["leader", "rememberer", "rememberer"]


def test_if_the_rememberer_fell_too_the_players_say_what_he_saw(game, them):
    us = Band(game, "dwarf-slayer-cult", "doomseeker", "rememberer")
    fight(us, them, out=["doomseeker", "rememberer"], by="leader")
    us.skip_to(Job.EXPLORE)
    assert dice_of(us) == 0
    us.do(roll_exploration, dice=[3], replies=[[us["doomseeker"].id]])
    assert us.shards == 1


def test_one_slayers_death_is_rolled_again_even_a_henchmans(game, them):
    us = Band(game, "dwarf-slayer-cult")
    us.add("stubble", 2)
    fight(us, them, out=[us.model("stubble", 1), us.model("stubble", 2)])
    us.do(roll_injury, dice=[1, 3, 2], replies=["yes"])
    assert us.count("stubble") == 1


def test_a_promoted_stubble_learns_deathwish_in_place_of_a_roll(game):
    us = Band(game, "dwarf-slayer-cult")
    us.add("stubble", xp=2)
    game.do(roll_advance, us["stubble"].id, dice=[5, 6], replies=[["combat", "strength"]])
    hero = game.state.where(type(us["leader"]), type_id="stubble")[0]
    assert hero.has_skill("deathwish") and len(hero.advances) == 1


@pytest.mark.parametrize(("out", "who"), [([], "trapper"), (["trapper"], "leader")])
def test_the_ogre_hunter_stirs_only_when_no_gnoblar_can(game, them, out, who):
    us = Band(game, "ogre-hunting-party", "trapper")
    fight(us, them, out=out)
    assert (dice_of(us), searches_of(us)) == (1, [who])


def test_a_dreamer_comes_on_a_four_and_is_asked_once_between_battles(game, them):
    us = Band(game, "dreamwalkers", "priest-of-morr")
    game.put(us["leader"].but(type_id="andanti"))
    assert us.do(hire_if_willing, "dreamer", dice=[3]) is None and us.gold == 100
    with pytest.raises(Refusal, match="Ask again after the next battle"):
        us.do(hire_if_willing, "dreamer")
    game.put(game.state.get(Warband, us.id).but(battles=1))
    dreamer = us.do(hire_if_willing, "dreamer", dice=[4])
    assert dreamer.leader and us.gold == 100 - 70
    game.do(remove_warrior, dreamer.id, "Dead")
    with pytest.raises(Refusal, match="cannot be replaced"):
        us.do(hire_if_willing, "dreamer")


def test_a_snotling_hero_gains_two_for_surviving(game, them):
    us = Band(game, "snotlings", "runt")
    fight(us, them)
    us.do(award_experience)
    assert (us["leader"].xp, us["runt"].xp) == (20 + 2, 1)


@pytest.mark.parametrize(("dice", "misses"), [([1], None), ([2, 3], 3), ([3], 0)])
def test_a_wheelo_is_wrecked_on_a_one_and_laid_up_on_a_two(game, them, dice, misses):
    us = Band(game, "snotlings", "wheelo")
    fight(us, them, out=["wheelo"])
    us.do(roll_injury, dice=dice)
    assert (us["wheelo"] and us["wheelo"].misses) == misses


def test_the_conqueror_cheats_death_once(game, them):
    us = Band(game, "lustrian-reavers", "conqueror")
    for dice in ([*DEAD, 1, *RECOVERS], DEAD):
        assert us["conqueror"]
        fight(us, them, out=["conqueror"])
        us.do(roll_injury, dice=dice)
        game.put(us.sequence.but(jobs=()))
    assert us["conqueror"] is None


@pytest.mark.parametrize(("dice", "gold"), [([4, 4], 100 + 20), ([4, 5], 100 - 20)])
def test_dubious_income_is_a_crown_for_each_xp(game, them, dice, gold):
    us = Band(game, "merchant-caravans")
    us.teach("leader", "dubious-income")
    fight(us, them)
    us.do(go_on_venture, us["leader"].id, "dubious-income", dice=dice)
    assert (us.gold, searches_of(us)) == (gold, ["leader"])


@pytest.mark.parametrize(
    ("skill", "fetched"), [("bribery", 100 + 200), ("deal-breaker", 200 + 300)]
)
def test_a_wholesaler_sells_or_searches_up_to_four_times(game, them, skill, fetched):
    us = Band(game, "merchant-caravans")
    us.teach("leader", "wholesale")
    us.teach("leader", skill)
    stock(us, "hunting-rifle", "hunting-rifle", "sword")
    fight(us, them)
    merchant, trade = us["leader"].id, "trade" if skill == "bribery" else "hard-trade"
    us.do(go_on_venture, merchant, "wholesale", dice=[3])
    us.do(go_on_venture, merchant, trade, dice=[2], replies=["0", "yes"])
    us.do(go_on_venture, merchant, trade, dice=[4], replies=["yes"])
    assert (us.gold, us.stash, searches_of(us)) == (100 + fetched, ["sword"], ["leader"] * 2)


def test_five_different_rarities_in_the_wagon_help_the_merchants_search(game):
    us = Band(game, "merchant-caravans", "trade-wagon")
    stock(us, "sword", "elf-bow", "elf-bow", "hunting-rifle", "lucky-charm", "holy-relic")
    assert search_bonus(game.state, us["leader"]) == 0
    stock(us, "elven-cloak")
    assert search_bonus(game.state, us["leader"]) == 1


def test_tea_costs_ten_crowns_and_teaches_another_hero(game, them):
    us = Band(game, "nipponese-expedition", "retainer")
    us.teach("leader", "tea-ceremony")
    fight(us, them)
    xp = us["retainer"].xp
    us.do(go_on_venture, us["leader"].id, "tea", dice=[3])
    assert (us.gold, us["retainer"].xp) == (90, xp + 1)


def captured_by(captors, fate, dice=(), list_id="reikland"):
    us = Band(captors.game, list_id)
    fight(us, captors, out=["leader"])
    us.do(roll_injury, dice=[*CAPTURED, *dice], replies=[fate])
    return us


@pytest.mark.parametrize(("dice", "xp"), [([2], None), ([1, 3], 20 + 3)])
def test_a_slave_of_hashut_digs_a_shard_and_escapes_on_a_one(game, dice, xp):
    captors = Band(game, "sons-of-hashut")
    captive = captured_by(captors, "work", dice)["leader"]
    assert (captors.shards, captive and captive.xp) == (1, xp)


def test_other_captors_have_fates_of_their_own(game):
    ogres, amazons = Band(game, "maneaters"), Band(game, "amazons-lustria")
    court = Band(game, "court-of-profane-pleasures", "flesh-merchant")
    masked = Band(game, "cursed-cavalcade")
    captives = [
        captured_by(ogres, "eat"),
        captured_by(amazons, "sacrifice", list_id="lizardmen"),
        captured_by(amazons, "sacrifice"),
        captured_by(court, "wretch"),
        captured_by(masked, "throne", [3]),
        captured_by(masked, "throne", [6]),
    ]
    assert not any(band["leader"] for band in captives)
    assert [band["leader"].xp for band in (ogres, amazons, masked)] == [21, 22, 21]
    assert amazons.stash.count("enchanted-skins") == 1
    assert (court.count("wretch"), masked.count("captured-thrall")) == (1, 1)


def test_druchii_sell_the_prisoners_whom_they_find(game):
    us = Band(game, "druchii")
    us.do(visit, "333", dice=[1, 2, 3])
    assert us.gold == 100 + 6


def test_a_gnoblar_dies_on_a_two_when_his_ogre_falls(game, them):
    us = Band(game, "maneaters")
    us.arm("leader", "lookout-gnoblar", "luck-gnoblar")
    fight(us, them, out=["leader"])
    us.do(count_the_cost, dice=[2, 3])
    assert not us["leader"].carries("lookout-gnoblar") and us["leader"].carries("luck-gnoblar")


def test_a_lantern_bearer_adds_three_to_the_total_and_a_wily_thief_a_shard(game, them):
    us = Band(game, "reikland", "goblin-lantern-bearer", "halfling-thief")
    us.teach("halfling-thief", "wily-thief")
    fight(us, them, felled=[("halfling-thief", them.model("leader"))])
    us.do(roll_exploration, dice=[3, 2])
    assert us.shards == 2 + 1 + 1


def test_a_farrier_saves_a_horse_on_a_two(game, them):
    us = Band(game, "reikland", "swordsmith")
    us.teach("swordsmith", "farrier")
    us.arm("leader", "horse")
    fight(us, them, out=["leader"])
    us.do(roll_injury, dice=[*RECOVERS, 2])
    assert us["leader"].carries("horse")


@pytest.mark.parametrize(("face", "won"), [(4, True), (5, False)])
def test_a_wolfcloak_is_paid_for_and_then_won_by_strength(game, face, won):
    us = Band(game, "middenheim")
    game.put(game.state.get(Warband, us.id).but(battles=1), EVERY_WARE)
    us.do(buy, "wolfcloak", us["leader"].id, dice=[face])
    assert (us.gold, us["leader"].carries("wolfcloak")) == (90, won)


@pytest.mark.parametrize(("reply", "hired"), [("yes", 1), ("no", 0)])
def test_a_term_of_hire_that_is_not_counted_is_put_to_the_player(game, reply, hired):
    us = Band(game, "cult-of-the-possessed")
    game.put(EVERY_WARE)
    us.do(hire_hireling, "chaos-fury", replies=[reply])
    assert us.count("chaos-fury") == hired
