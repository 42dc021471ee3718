import pytest

from app.engine.errors import Refusal
from app.engine.warbands import roster
from app.engine.warbands.departures import bring_back, dismiss, remove_member, remove_warrior
from app.engine.warbands.experience import advances_due
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.hiring import appoint_leader, hire, recruit
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.magic import learn_spell, study_tome
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Departed, Find, Market
from tests.engine.warbands.bands import Band, hire_found


def test_a_captain_leads_with_twenty_experience_that_earns_no_advance(game):
    band = Band(game)
    captain = band[band.hire("mercenary-captain")]
    assert (captain.leader, captain.xp, advances_due(captain)) == (True, 20, 0)
    assert (band.gold, band.ask(roster.rating)) == (440, 25)


def test_a_large_creature_rates_twenty_and_a_hired_sword_his_own_figure(game):
    band = Band(game, "skaven")
    band.hire("rat-ogre")
    band.change(band.hireling("warlock"), xp=3)
    assert band.ask(roster.rating) == 20 + 16 + 3


def test_the_halfling_scout_and_the_cookbook_stack(game):
    band = Band(game)
    band.hireling("halfling-scout")
    band.buy(band.hire("champion"), "halfling-cookbook", free=True)
    assert band.ask(roster.size_limit) == 17


def test_a_pool_of_seven_allows_two_recruits_of_three_experience(game):
    band = Band(game)
    group = band.hire("warrior")
    band.buy(group, "sword")
    band.fight()
    band.change(group, xp=3)
    game.put(Market(id=band.id, veteran_xp=7))
    before = band.gold
    game.do(recruit, group)
    game.do(recruit, group)
    assert before - band.gold == 2 * (25 + 10 + 2 * 3)
    with pytest.raises(Refusal, match="needs 3 XP, and the veteran pool has 1"):
        game.do(recruit, group)


def test_a_recruits_rare_gear_must_come_from_the_stash(game):
    band = Band(game)
    group = band.hire("marksman")
    band.buy(group, "handgun")
    band.fight()
    with pytest.raises(Refusal, match="Handgun, which is rare"):
        game.do(recruit, group)
    band.buy("", "handgun", free=True)
    before = band.gold
    game.do(recruit, group)
    assert (before - band.gold, band.record.stash) == (25, ())


def test_models_keep_their_numbers_and_a_dead_ones_is_not_used_again(game):
    band = Band(game)
    group = band.hire("swordsman", 3)
    game.do(remove_member, group, 3, "Died")
    game.do(recruit, group)
    names = [model_name(band[group], member) for member in band[group].members]
    assert names == ["Swordsman 1", "Swordsman 2", "Swordsman 4"]


def test_a_dismissal_refunds_everything_only_before_the_first_battle(game):
    band = Band(game)
    group = band.hire("warrior", 3)
    band.buy(group, "axe")
    game.do(dismiss, group, 3)
    assert band.gold == 500 - 2 * 30
    band.fight()
    game.do(dismiss, group, 2)
    assert band[group].carries("axe")
    game.do(dismiss, group)
    assert (band.gold, gear_lines(band.record.stash)) == (440, ["Axe ×2"])


def test_a_warrior_copied_from_paper_is_neither_paid_for_nor_rolled_for_nor_refunded(game):
    band = Band(game, "undead")
    necromancer = game.do(hire, band.id, "necromancer", free=True)
    assert necromancer.spells == ()
    game.do(dismiss, necromancer.id)
    assert band.gold == 500


def test_a_wizard_rolls_his_spell_and_a_repeat_may_make_it_easier(game):
    band = Band(game, "undead")
    necromancer = game.do(hire, band.id, "necromancer", dice=[1]).id
    game.do(learn_spell, necromancer, dice=[1], replies=["yes"])
    game.do(learn_spell, necromancer, dice=[1, 2], replies=["no"])
    spells = [(spell.name, spell.difficulty) for spell in band[necromancer].spells]
    assert spells == [("Lifestealer", 9), ("Re-Animation", 5)]


def test_a_tome_teaches_a_wizard_one_spell_and_a_dreg_none(game):
    band = Band(game, "undead")
    necromancer, dreg = game.do(hire, band.id, "necromancer", dice=[1]).id, band.hire("dreg")
    for reader in (necromancer, dreg):
        band.buy(reader, "tome-of-magic", free=True)
    game.do(study_tome, necromancer, 1, replies=["lesser"], dice=[5])
    assert band[necromancer].spells[-1].name == "Luck of Shemtek"
    assert not band[necromancer].carries("tome-of-magic")
    with pytest.raises(Refusal, match="no wizard"):
        game.do(study_tome, dreg, 1)


def test_a_liches_necromancer_learns_only_the_liches_spells(game):
    band = Band(game, "restless-dead")
    game.do(hire, band.id, "liche", dice=[2, 2, 4])
    necromancer = game.do(hire, band.id, "necromancer", dice=[1, 4])
    assert [spell.name for spell in necromancer.spells] == ["Spell of Doom"]


def test_a_dead_captain_is_never_replaced_but_a_vampire_is_after_a_battle(game):
    mercenaries, undead = Band(game), Band(game, "undead")
    for band, leader in ((mercenaries, "mercenary-captain"), (undead, "vampire")):
        first = band.hire(leader)
        band.fight()
        game.do(remove_warrior, first, "Died")
        with pytest.raises(Refusal) as refused:
            band.hire(leader)
        assert refused.value.rule == "A lost leader"
        band.fight()
    game.do(appoint_leader, undead.hire("necromancer"))
    assert undead.hire("vampire") == undead.ask(roster.leader_of).id
    with pytest.raises(Refusal, match="cannot be replaced"):
        mercenaries.hire("mercenary-captain")


def test_monks_replace_their_emissary_before_anything_else(game):
    band = Band(game, "battle-monks-of-cathay")
    emissary = band.hire("emissary")
    band.fight()
    game.do(remove_warrior, emissary, "Died")
    with pytest.raises(Refusal, match="new Emissary"):
        band.buy("", "sword")
    band.hire("emissary")
    assert band.buy("", "sword") == 10


def test_a_successor_gains_the_leaders_equipment_list(game):
    band = Band(game, "skaven")
    runner = band.hire("night-runner")
    band.buy(runner, "halberd")
    assert band.keys(runner) == ["gear"]
    game.do(appoint_leader, runner)
    assert band.keys(runner) == []


def test_a_spare_horse_takes_forty_off_a_rider_and_the_horseless_sit_out(game):
    band = Band(game, "imperial-outriders")
    band.buy("", "horse", free=True)
    scout = band.hire("scout")
    assert (band.gold, band.record.stash) == (495, ())
    band.change(scout, gear=())
    assert (band.ask(roster.fit_to_fight), band.keys(scout)) == ((), ["horse"])


def test_the_bear_sits_out_with_its_tamer_and_both_still_count_in_the_rating(game):
    band = Band(game, "kislevites")
    tamer, _ = band.hire("bear-tamer"), band.hire("trained-bear")
    band.change(tamer, misses=1)
    assert (band.ask(roster.fit_to_fight), band.ask(roster.rating)) == ((), 13 + 20)


def test_special_characters_must_be_found_and_some_come_in_pairs_or_for_wyrdstone(game):
    band = Band(game)
    with pytest.raises(Refusal, match="must find"):
        band.hireling("ulli-leitpold")
    game.put(Market(id=band.id, found=(Find(id="ulli-leitpold"),)))
    band.hireling("ulli-leitpold")
    assert (band.gold, band.ask(roster.rating)) == (470, 60)
    game.do(book, band.id, "Found", shards=1)
    nicodemus = game.do(hire_found, band.id, "nicodemus")
    assert (len(nicodemus.spells), shards(game.state, band.id)) == (6, 0)


def test_aenur_never_fights_two_battles_running(game):
    band = Band(game)
    aenur = band.hireling("aenur", found=True)
    band.fight()
    game.do(remove_warrior, aenur, "Moved on", dead=False)
    with pytest.raises(Refusal, match="two battles running"):
        band.hireling("aenur", found=True)
    band.fight()
    assert band[band.hireling("aenur", found=True)].name == "Aenur"


def test_gors_follow_the_mark_of_chaos_undivided(game):
    band = Band(game, "marauders-of-chaos")
    band.hire("gor", 3)
    assert "There are too many Gors: 3." in band.problems
    band.buy(band.hire("seer"), "mark-undivided")
    assert "There are too many Gors: 3." not in band.problems


def test_a_death_entered_by_mistake_is_put_right(game):
    band = Band(game)
    captain, champion = band.hire("mercenary-captain"), band.hire("champion")
    as_he_was = band[captain]
    game.do(remove_warrior, captain, "Died")
    game.do(appoint_leader, champion)
    game.do(bring_back, game.state.all(Departed)[0].id, "We misread the dice")
    assert (band[captain], band[champion].leader) == (as_he_was, False)
