import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.experience import award_experience, underdog_bonus
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.records import Job
from app.engine.aftermath.succession import name_heir
from app.engine.aftermath.tables import ADVANCES
from app.engine.battle.handover import Award, ModelRef, SideResult
from app.engine.content.lists import Rank
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.warbands.experience import advances_due
from app.engine.warbands.records import Advance
from app.engine.warbands.roster import heroes_of
from tests.engine.aftermath.field import Band, fight


@pytest.fixture
def us(game):
    band = Band(game, "reikland")
    band.add("youngblood", xp=2)
    band.add("warrior", 3, xp=2)
    return band


@pytest.fixture
def them(game):
    band = Band(game, "skaven")
    band.add("verminkin", 3)
    return band


def two_dice(total):
    return [total // 2, total - total // 2]


def advance(band, name, total, *dice, replies=()):
    band.game.do(roll_advance, band[name].id, dice=[*two_dice(total), *dice], replies=replies)
    return [each.name for each in band[name].advances] if band[name] else None


def test_survivors_the_winning_leader_and_heroes_who_fell_enemies_gain_experience(us, them):
    rats = [them.model("verminkin", number) for number in (1, 2, 3)]
    felled = [("youngblood", rats[0]), ("youngblood", rats[1]), ("warrior", rats[2])]
    felled.append(("leader", ModelRef(name="Zombie")))
    award = Award(warrior=us["warrior"].id, xp=1, reason="Held a shard")
    fight(us, them, won=True, felled=felled, awards=(award,))
    us.do(award_experience)
    assert [us[name].xp for name in ("leader", "youngblood", "warrior")] == [22, 2 + 1 + 2, 2 + 2]


def test_the_fallen_gain_experience_but_the_absent_and_animals_do_not(game, them):
    band = Band(game, "witch-hunters", "zealot", "warhound")
    band.add("witch-hunter", misses=1)
    fight(band, them, out=["zealot"])
    band.do(roll_injury, dice=[3])
    band.do(award_experience)
    assert [band[name].xp for name in ("zealot", "warhound", "witch-hunter")] == [1, 0, 8]


def test_experience_stops_at_14_for_henchmen_and_90_for_heroes(us, them):
    us.change("warrior", xp=13)
    us.change("leader", xp=89)
    fight(us, them, won=True, ratings=(100, 200))
    us.do(award_experience)
    assert (us["warrior"].xp, us["leader"].xp, us["youngblood"].xp) == (14, 90, 2 + 1 + 2)


@pytest.mark.parametrize(
    ("gaps", "bonus"),
    [
        ((-60, 50), 0),
        ((51, 75), 1),
        ((76, 100), 2),
        ((101, 150), 3),
        ((151, 300), 4),
        ((301, 999), 5),
    ],
)
def test_the_underdog_bonus(gaps, bonus):
    assert [ADVANCES.latest().underdog_bonus(gap) for gap in gaps] == [bonus, bonus]


def test_among_three_only_the_lowest_is_an_underdog_against_the_second_lowest(game, us, them):
    result = fight(us, them, ratings=(100, 160))
    result = result.but(sides=(*result.sides, SideResult(warband="third", rating=400)))
    assert [underdog_bonus(game.state, result, side.warband) for side in result.sides] == [1, 0, 0]


@pytest.mark.parametrize("total", [2, 3, 4, 5, 10, 11, 12])
def test_a_hero_learns_a_skill_on_2_to_5_and_10_to_12(us, total):
    assert advance(us, "youngblood", total, replies=["step-aside"]) == ["Step Aside"]
    assert us["youngblood"].has_skill("step-aside")
    assert not advances_due(us["youngblood"])


@pytest.mark.parametrize(
    ("total", "low", "high"), [(6, "+1 S", "+1 A"), (8, "+1 I", "+1 Ld"), (9, "+1 W", "+1 T")]
)
@pytest.mark.parametrize("face", [1, 3, 4, 6])
def test_a_die_picks_between_two_characteristics(us, total, low, high, face):
    assert advance(us, "youngblood", total, face) == [low if face <= 3 else high]


@pytest.mark.parametrize("chosen", ["WS", "BS"])
def test_on_seven_the_player_picks_weapon_or_ballistic_skill(us, chosen):
    advance(us, "youngblood", 7, replies=[chosen])
    assert us.profile("youngblood").of(chosen) == 3


def test_one_maximum_gives_the_other_and_two_give_any_below_its_own(game, us):
    us.change("youngblood", xp=4, adjustments=Changes(S=1, A=2, M=-1))
    assert advance(us, "youngblood", 6) == ["+1 A"]
    with pytest.raises(Refusal, match="not one of the choices"):
        advance(us, "youngblood", 6, replies=["S"])
    assert advance(us, "youngblood", 6, replies=["M"]) == ["+1 A", "+1 M"]


def test_no_skill_is_learnt_twice_or_from_a_closed_list(us):
    us.teach("youngblood", "step-aside")
    for skill in ("step-aside", "haggle"):
        with pytest.raises(Refusal, match="not one of the choices"):
            advance(us, "youngblood", 2, replies=[skill])


def test_a_wizard_may_roll_a_spell_in_place_of_a_skill(us):
    us.add("warlock", xp=2)
    assert advance(us, "warlock", 2, 3, replies=["new-spell"]) == ["Dread of Aramar"]


@pytest.mark.parametrize(
    ("total", "replies", "gain"),
    [
        *((total, [], "+1 I") for total in (2, 3, 4)),
        (5, [], "+1 S"),
        (6, ["BS"], "+1 BS"),
        (7, ["WS"], "+1 WS"),
        (8, [], "+1 A"),
        (9, [], "+1 Ld"),
    ],
)
def test_a_group_advances_together(us, total, replies, gain):
    assert advance(us, "warrior", total, replies=replies) == [gain]


def test_a_henchman_raises_each_characteristic_once(us):
    us.change("warrior", advances=(Advance(name="+1 S", characteristic="S"),))
    assert advance(us, "warrior", 5, 4, 4) == ["+1 S", "+1 A"]


@pytest.mark.parametrize("total", [10, 11, 12])
def test_the_lad_becomes_a_hero_who_advances_and_the_rest_roll_again(game, us, total):
    hero_rolls, group_rolls = [3, 3, 1], [*(6, 6), *(4, 4)]
    lists = ("combat", "speed")
    assert advance(us, "warrior", total, *hero_rolls, *group_rolls, replies=[lists]) == ["+1 A"]
    lad = heroes_of(game.state, us.id)[-1]
    assert (lad.type_id, lad.xp, lad.skill_lists, lad.count) == ("warrior", 2, lists, 1)
    assert ([a.name for a in lad.advances], advances_due(lad)) == (["+1 S"], 0)
    assert (us["warrior"].count, advances_due(us["warrior"])) == (2, 0)


def test_talent_is_rolled_again_with_six_heroes(us):
    for number in range(4):
        us.add("champion", name=f"champion {number}")
    assert advance(us, "warrior", 10, 4, 5) == ["+1 Ld"]


def test_a_goblin_with_talent_is_killed_for_it(game):
    orcs = Band(game, "orcs-and-goblins")
    orcs.add("goblin-warrior", 2, xp=2)
    assert advance(orcs, "goblin-warrior", 12, 1, 1) == ["+1 I"]
    assert (orcs["goblin-warrior"].count, orcs["goblin-warrior"].rank) == (1, Rank.HENCHMAN)


def test_a_promoted_ogre_takes_combat_and_strength(game):
    band = Band(game, "ostlanders")
    band.add("ogre", xp=4)
    advance(band, "ogre", 10, 3, 3, 6)
    assert heroes_of(game.state, band.id)[-1].skill_lists == ("combat", "strength")


def test_no_advance_is_rolled_before_it_is_due(us):
    with pytest.raises(Refusal, match="no advance due"):
        advance(us, "leader", 7)


def test_a_new_matriarch_may_take_a_prayer_as_her_first_advance(game, them):
    sisters = Band(game, "sisters-of-sigmar")
    sisters.add("sister-superior", xp=11)
    fight(sisters, them, out=["leader"])
    sisters.do(roll_injury, dice=[1, 1])
    sisters.skip_to(Job.HEIR)
    sisters.do(name_heir)
    game.do(roll_advance, sisters["sister-superior"].id, dice=[3], replies=["yes"])
    assert [spell.name for spell in sisters["sister-superior"].spells] == ["Soulfire"]


def test_a_liche_may_trade_a_wound_for_a_skill(game):
    dead = Band(game, "restless-dead")
    dead.change("leader", xp=24)
    assert advance(dead, "leader", 9, 1, replies=["no", "sorcery"]) == ["Sorcery"]


def test_the_condemned_may_fix_a_characteristic_above_the_maximum(game):
    band = Band(game, "marauders-of-chaos")
    band.add("condemned", xp=11)
    advance(band, "condemned", 6, 1, 6, replies=["yes"])
    assert band.profile("condemned").S == 6


def test_the_condemned_becomes_a_spawn_at_90(game, them):
    band = Band(game, "marauders-of-chaos")
    band.add("condemned", xp=89)
    fight(band, them, won=None)
    band.do(award_experience)
    assert band["condemned"].type_id == "spawn-of-chaos"


@pytest.mark.parametrize(("tribe", "marked"), [("hung", True), ("norse", False)])
def test_the_eye_of_the_gods_marks_a_winner_on_12_or_for_the_norse_13(game, them, tribe, marked):
    band = Band(game, "marauders-of-chaos", variant=tribe)
    fight(band, them, won=True, felled=[("leader", them.model("verminkin"))])
    band.do(award_experience, dice=[5, 6], replies=["mark-of-arkhar"] * marked)
    assert band["leader"].carries("mark-of-arkhar") == marked


def test_the_eye_of_the_gods_turns_a_loser_into_a_spawn(game, them):
    band = Band(game, "marauders-of-chaos", "champion")
    fight(band, them, out=["champion"])
    band.do(roll_injury, dice=[4, 4])
    band.do(award_experience, dice=[5, 6])
    assert (band.count("spawn-of-chaos"), band.job) == (1, Job.HEIR)
