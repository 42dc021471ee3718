"""Groups whose models differ, and the warriors whom a rule adds to a roster."""

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.rare_items import seek_character
from app.engine.aftermath.records import Job, Summary
from app.engine.aftermath.recruiting import finish_recruiting
from app.engine.aftermath.regrouping import arm_apart, bind_familiar
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.aftermath.summary import changes
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.warbands.departures import bring_back, dismiss, remove_warrior
from app.engine.warbands.experience import advances_due
from app.engine.warbands.hirelings import hire_hireling
from app.engine.warbands.hiring import add_member
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import profile_of, save_of
from app.engine.warbands.records import Departed, Warband, Warrior
from app.engine.warbands.trade import buy
from tests.engine.aftermath.field import Band, fight


@pytest.fixture
def them(game):
    return Band(game, "skaven")


def parts(band, type_id):
    return band.game.state.where(Warrior, warband=band.id, type_id=type_id)


def mixed_pit_fighters(game, count=3):
    band = Band(game, "pit-fighters")
    loner = game.do(arm_apart, band.add("pit-fighter", count, xp=1).id)
    band.do(buy, "empire-style", loner.id, price=45, replies=[])
    return band


def test_pit_fighters_of_two_styles_share_their_experience_and_one_advance(game, them):
    band = mixed_pit_fighters(game)
    assert band.gold == 100 - 45
    fight(band, them)
    band.do(award_experience)
    game.do(roll_advance, band["pit-fighter"].id, dice=[2, 3])
    assert [
        (p.count, p.xp, profile_of(game.state, p).S, advances_due(p))
        for p in parts(band, "pit-fighter")
    ] == [(2, 2, 4, 0), (1, 2, 4, 0)]


def test_the_talent_may_be_in_either_part_and_the_rest_roll_again(game, them):
    band = mixed_pit_fighters(game)
    fight(band, them)
    band.do(award_experience)
    rest, loner = parts(band, "pit-fighter")
    replies = [f"{loner.id}/3", ("combat", "speed"), "WS"]
    game.do(roll_advance, rest.id, dice=[5, 6, 3, 4, 2, 3], replies=replies)
    group, hero = parts(band, "pit-fighter")
    assert (group.count, profile_of(game.state, group).S) == (2, 4)
    assert (hero.gear, hero.group, profile_of(game.state, hero).S) == (loner.gear, "", 3)


def test_the_parts_of_a_group_hold_five_between_them(game):
    band = mixed_pit_fighters(game, 5)
    assert game.do(add_member, parts(band, "pit-fighter")[0].id).number == 6
    assert "The group pit-fighter has 6 models." in [
        p.text for p in roster_problems(game.state, band.id)
    ]


def test_other_henchmen_are_armed_alike_and_nobody_regroups_with_injuries_to_roll(game, them):
    band = Band(game)
    group = band.add("warrior", 2)
    with pytest.raises(Refusal, match="the same gear"):
        game.do(arm_apart, group.id)
    fight(band, them, out=["warrior"])
    with pytest.raises(Refusal, match="must first finish"):
        game.do(arm_apart, group.id)


def test_parts_that_are_alike_again_join_up_and_the_summary_shows_one_group(game, them):
    band = Band(game, "pit-fighters")
    game.do(arm_apart, band.add("pit-fighter", 3).id)
    fight(band, them)
    game.do(settle_elsewhere, band.sequence.id)
    (group,) = parts(band, "pit-fighter")
    assert [member.number for member in group.members] == [1, 2, 3]
    summary = game.state.all(Summary)[0]
    assert [line.notes for line in changes(game.state, band.id, summary.before, summary.after)] == [
        (),
        (),
    ]


def test_one_model_of_a_group_catches_the_rot_and_wastes_alone(game):
    band, carnival = Band(game), Band(game, "carnival-of-chaos", "tainted-one")
    carnival.arm("tainted-one", "nurgles-rot")
    group = band.add("warrior", 3)
    fight(band, carnival)
    band.do(count_the_cost, dice=[5], replies=[(f"{group.id}/2",)])
    toughness = [(p.count, profile_of(game.state, p).T) for p in parts(band, "warrior")]
    assert toughness == [(2, 3), (1, 2)]


def test_one_giant_rat_becomes_a_familiar_and_gains_experience(game, them):
    band = Band(game, "clan-pestilens")
    band.add("giant-rat", 3)
    band.arm("leader", "rat-familiar-scroll")
    reading = (bind_familiar, band["leader"].id, len(band["leader"].gear) - 1)
    game.do(*reading)
    with pytest.raises(Refusal, match="a familiar already"):
        game.do(*reading)
    fight(band, them)
    band.do(award_experience)
    assert [(rat.count, rat.xp) for rat in parts(band, "giant-rat")] == [(2, 0), (1, 1)]


@pytest.mark.parametrize("end", ["death", "dismissal"])
def test_the_merchants_guardian_joins_with_the_skill_and_goes_with_him(game, them, end):
    band = Band(game)
    merchant = band.add("merchant", xp=2)
    game.do(roll_advance, merchant.id, dice=[1, 1], replies=["guardian"])
    guardian = band["Guardian"]
    assert (str(guardian.profile), save_of(game.state, guardian)) == ("4 4 2 4 3 1 3 1 8", 5)
    assert not [p for p in roster_problems(game.state, band.id) if p.warrior]
    if end == "death":
        fight(band, them, out=["merchant"])
        band.do(roll_injury, dice=[1])
    else:
        game.do(dismiss, merchant.id)
    assert band["Guardian"] is None


def sisters_who_found_bertha(game, foe, lead):
    sisters = Band(game, "sisters-of-sigmar")
    fight(sisters, foe)
    sisters.skip_to(Job.SEARCH)
    sisters.do(seek_character, sisters["leader"].id, "bertha-bestraufrung", dice=[1])
    sisters.do(finish_recruiting)
    game.put(game.state.get(Warband, foe.id).but(rating_adjustment=lead))
    return sisters


@pytest.mark.parametrize(("lead", "needs"), [(50, 6), (99, 6), (100, 5), (150, 4), (400, 3)])
def test_bertha_is_asked_once_and_comes_by_how_far_the_enemy_leads(game, them, lead, needs):
    sisters = sisters_who_found_bertha(game, them, lead)
    before = game.state
    assert sisters.do(hire_hireling, "bertha-bestraufrung", dice=[needs - 1]) is None
    with pytest.raises(Refusal, match="must find Bertha"):
        sisters.do(hire_hireling, "bertha-bestraufrung")
    game.state = before
    assert sisters.do(hire_hireling, "bertha-bestraufrung", dice=[needs])


def test_bertha_does_not_come_to_an_even_fight(game, them):
    with pytest.raises(Refusal, match="rated 50 higher"):
        sisters_who_found_bertha(game, them, 49).do(hire_hireling, "bertha-bestraufrung")


def test_the_countess_may_be_lost_in_her_pursuers_ambush(game, them):
    band = Band(game, "reikland", "marianna-chevaux")
    fight(band, them)
    band.do(count_the_cost, dice=[6], replies=["1"])
    assert band["marianna-chevaux"] is None


def test_a_rise_typed_in_from_paper_counts_as_the_groups_one_rise(game):
    group = Band(game).add("warrior", 2, xp=2, adjustments=Changes(I=1))
    game.do(roll_advance, group.id, dice=[1, 2, 2, 3])
    profile = profile_of(game.state, game.state.get(Warrior, group.id))
    assert (profile.I, profile.S) == (4, 4)


def test_a_part_brought_back_from_the_dead_catches_up_with_its_group(game, them):
    band = mixed_pit_fighters(game)
    game.do(remove_warrior, parts(band, "pit-fighter")[1].id, "Died")
    fight(band, them)
    band.do(award_experience)
    game.do(bring_back, game.state.all(Departed)[0].id, "A mistake")
    assert [part.xp for part in parts(band, "pit-fighter")] == [2, 2]
