import random

import pytest

from app.engine.battle.handover import BattleResult, ModelRef, SideResult, Takedown
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fights.records import Settled
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import take_result
from app.engine.campaigns.turf_war.arrivals import leave_city
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.corrections import correct_flag, correct_holder, correct_razed
from app.engine.campaigns.turf_war.delivery import deliver_goods
from app.engine.campaigns.turf_war.mission_deck import DECK, draw_mission
from app.engine.campaigns.turf_war.missions import swap_mission, tick_mission
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import BankedPoints, Goal, Mission, Order, PlantedFlag
from app.engine.campaigns.turf_war.rewards import rewards_due, roll_reward
from app.engine.campaigns.turf_war.streets import is_razed
from app.engine.campaigns.turf_war.supply import cut_off
from app.engine.campaigns.turf_war.turn import end_turn
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Member, Warrior
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War


@pytest.fixture
def war():
    return with_missions()


def with_missions(**rules):
    war = War(missions=True, **rules)
    for warband in (RATS, MEN, ELVES, DEAD):
        war.assign(warband, "message-runner")
    return war


def banked(war, warband):
    return sum(honour.vp for honour in war.state.where(BankedPoints, warband=warband))


def test_each_warband_is_dealt_one_mission_that_only_it_hears_of():
    war = War(missions=True)
    for mission in war.state.all(Mission):
        assert mission.card.name in war.told(mission.id)
        assert mission.card.name not in war.told()
    assert len(war.state.all(Mission)) == 4


def test_all_ten_are_dealt_and_no_target_is_yourself_or_a_camp_to_burn(war):
    war.give(RATS, 21)
    dealt = [draw_mission(war.state, RATS, random.Random(seed), but_not="") for seed in range(300)]
    assert len({mission.card.id for mission in dealt}) == len(DECK.latest().missions) == 10
    assert {mission.rival for mission in dealt} == {"", MEN, ELVES, DEAD}
    razing = {m.streets[0] for m in dealt if m.card.goal is Goal.RAZE}
    assert not razing & {"2", "4", "6", "8"}
    flags = {m.streets for m in dealt if m.card.goal is Goal.PLANT_FLAG}
    assert flags == {("11", "13", "17", "18", "19", "29", "30", "32")}


@pytest.mark.parametrize(
    ("card", "vp"),
    [("message-runner", 1), ("sharpshooter", 1), ("kung-fu-fighter", 1), ("assassination", 2)],
)
def test_a_ticked_feat_is_revealed_banked_and_replaced(war, card, vp):
    war.assign(RATS, card)
    name = war.mission(RATS).card.name
    war.do(tick_mission, RATS)
    assert f"Skaven completed {name} for {vp} VP" in war.told()
    assert war.vp(RATS) == 2 + vp
    assert war.mission(RATS).card.id != card


def test_a_mission_of_the_map_is_not_ticked_by_hand(war):
    war.assign(RATS, "slumlord")
    with pytest.raises(Refusal, match="not ticked by hand"):
        war.do(tick_mission, RATS)


@pytest.mark.parametrize(
    ("victim", "killer", "vp"), [("chief", MEN, 2), ("chief", "", 0), ("second", MEN, 0)]
)
def test_the_battle_log_completes_an_assassination_even_in_defeat(war, victim, killer, vp):
    war.put(
        Warrior(id="chief", warband=RATS, name="Chief", rank=Rank.HERO, leader=True),
        Warrior(id="second", warband=RATS, name="Second", rank=Rank.HERO),
    )
    war.assign(MEN, "assassination", RATS)
    war.pin({RATS: 14, MEN: 14})
    fall = Takedown(victim=ModelRef(warband=RATS, warrior=victim), by=ModelRef(warband=killer))
    result = BattleResult(
        id="99",
        setup=battle_setup(war.state, war.fight(14)),
        turn=1,
        winners=(RATS,),
        sides=(SideResult(warband=RATS), SideResult(warband=MEN)),
        takedowns=(fall,),
    )
    war.do(take_result, war.fight(14), Settled.REPORTED, result)
    assert banked(war, MEN) == vp


def test_turf_war_counts_four_of_the_rivals_pins_from_the_deal_failed_attacks_included(war):
    def beat_off(attacker):
        war.pin({attacker: 14})
        war.win(14, MEN)
        war.next_turn()

    war.give(MEN, 14)
    beat_off(RATS)
    war.assign(MEN, "turf-war", RATS)
    for _ in range(3):
        beat_off(RATS)
    war.override(give_order, DEAD, place="14")
    war.pin()
    war.win(14, MEN)
    war.next_turn()
    assert (war.mission(MEN).progress, banked(war, MEN)) == (3, 0)
    beat_off(RATS)
    assert banked(war, MEN) == 2


@pytest.mark.parametrize(
    ("card", "streets", "vp"), [("slumlord", (11, 13, 17), 3), ("upper-crust", (18, 19, 30), 6)]
)
@pytest.mark.parametrize(("consecutive", "turns_more"), [(False, 1), (True, 3)])
def test_three_streets_are_held_together_for_three_turns(
    card, streets, vp, consecutive, turns_more
):
    war = with_missions(consecutive=consecutive)
    war.assign(RATS, card)
    war.give(RATS, *streets)
    war.next_turn(2)
    war.do(correct_holder, str(streets[2]), "", "test")
    war.next_turn()
    war.give(RATS, streets[2])
    war.next_turn(turns_more - 1)
    assert banked(war, RATS) == 0
    war.trade()
    assert banked(war, RATS) == vp


def test_a_mission_dealt_while_trading_counts_from_the_next_turn(war):
    war.give(RATS, 11, 13, 17)
    war.trade()
    war.assign(RATS, "slumlord")
    war.next_turn(2)
    assert war.mission(RATS).progress == 1


@pytest.mark.parametrize(
    ("street", "moves_on", "worth"), [(11, False, 4), (11, True, 2), (30, True, 4)]
)
def test_a_flag_doubles_its_streets_value_at_the_end(war, street, moves_on, worth):
    war.assign(ELVES, "plant-the-flag")
    war.give(ELVES, street, 7)
    war.do(give_order, ELVES, lift="6")
    war.next_turn()
    war.do(name_camp, ELVES, str(street))
    assert war.mission(ELVES).card.goal is not Goal.PLANT_FLAG
    assert war.vp(ELVES) == 3
    if moves_on:
        war.override(name_camp, ELVES, "7")
    war.trade()
    war.do(end_turn, last=True)
    assert war.vp(ELVES) == worth + (2 if moves_on else 1)


def test_a_flag_in_a_street_that_was_lost_scores_nothing(war):
    war.assign(ELVES, "plant-the-flag")
    war.give(ELVES, 11)
    war.override(name_camp, ELVES, "11")
    war.give(DEAD, 11)
    war.do(name_camp, ELVES, "6")
    war.trade()
    war.do(end_turn, last=True)
    assert (war.vp(ELVES), war.vp(DEAD)) == (2, 3)


def test_three_shards_are_delivered_for_two_points_and_double_the_price(war):
    five = tuple(Member(number=number) for number in range(1, 6))
    war.put(Warrior(id="w", warband=RATS, name="Verminkin", rank=Rank.HENCHMAN, members=five))
    war.assign(RATS, "deliver-the-goods", 3)
    war.do(correct_treasury, RATS, 0, 4, "test")
    war.trade()
    with pytest.raises(Refusal, match="must hold street 3"):
        war.do(deliver_goods, RATS)
    war.give(RATS, 3)
    war.do(deliver_goods, RATS)
    assert (banked(war, RATS), shards(war.state, RATS), gold(war.state, RATS)) == (2, 1, 3 + 2 * 70)


def test_the_buyer_takes_no_fewer_than_three_shards(war):
    war.assign(RATS, "deliver-the-goods", 2)
    war.trade()
    with pytest.raises(Refusal, match="exactly 3 shards"):
        war.do(deliver_goods, RATS, replies=["no"])


def set_out_to_raze(war, street, held_shards=3):
    war.assign(RATS, "destroy-the-street", street)
    war.give(RATS, street)
    war.do(correct_treasury, RATS, 1, held_shards, "test")
    war.do(give_order, RATS, raze=str(street))


@pytest.mark.parametrize(("street", "vp"), [(3, 1), (26, 1), (30, 2), (8, 2)])
def test_razing_costs_two_shards_returns_the_pin_and_scores_the_listed_value(war, street, vp):
    war.give(DEAD, 10)
    war.override(name_camp, DEAD, "10")
    set_out_to_raze(war, street)
    war.trade()
    assert is_razed(war.state, str(street))
    assert (banked(war, RATS), shards(war.state, RATS)) == (vp, 1)
    assert (war.holds(RATS), war.pins(RATS)) == ([2], 18)


def test_a_razed_street_cuts_supply_and_can_never_be_pinned(war):
    war.give(RATS, 16)
    set_out_to_raze(war, 3)
    war.next_turn()
    assert cut_off(war.state, RATS) == {"16"}
    assert war.legal(RATS) == {14, 15}
    with pytest.raises(Refusal, match="was razed"):
        war.override(give_order, RATS, place="3")


def test_a_warband_that_razes_places_no_pin_and_must_hold_the_street(war):
    war.assign(RATS, "destroy-the-street", 3)
    with pytest.raises(Refusal, match="only while you hold it"):
        war.do(give_order, RATS, raze="3")
    war.give(RATS, 3)
    with pytest.raises(Refusal, match="places no pin"):
        war.do(give_order, RATS, raze="3", place="14")


def test_a_lost_warband_cannot_raze(war):
    war.assign(RATS, "destroy-the-street", 3)
    war.give(RATS, 3, 32)
    war.trade()
    war.do(roll_reward, rewards_due(war.state)[0].id, replies=["yes"], dice=[1])
    war.next_turn()
    with pytest.raises(Refusal, match="lost in the sewers"):
        war.do(give_order, RATS, raze="3")


def test_a_razing_that_loses_its_street_costs_nothing_and_stays_secret():
    war = with_missions(secret_orders=False)
    set_out_to_raze(war, 14)
    war.pin({MEN: 14})
    war.win(14, MEN)
    war.trade()
    assert (is_razed(war.state, "14"), shards(war.state, RATS)) == (False, 3)
    assert not any("raze" in event.text for event in war.history if event.known_to(MEN))


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_a_warband_with_a_paper_roster_is_asked_for_the_shards(war, reply):
    set_out_to_raze(war, 3, held_shards=0)
    war.trade(replies=[reply])
    assert is_razed(war.state, "3") is (reply == "yes")


def test_razing_your_own_camp_calls_for_a_new_one(war):
    set_out_to_raze(war, 3)
    war.override(name_camp, RATS, "3")
    war.next_turn()
    assert war.band(RATS).camp == "2"


def test_razing_voids_the_streets_reward(war):
    set_out_to_raze(war, 21)
    war.trade()
    assert not rewards_due(war.state)


def test_an_impossible_mission_is_redrawn_in_secret(war):
    war.assign(RATS, "slumlord")
    war.assign(MEN, "assassination", DEAD)
    war.do(correct_razed, "13", "test")
    assert "Slumlord" not in war.told()
    war.do(leave_city, DEAD)
    assert war.mission(RATS).card.id != "slumlord"
    assert war.mission(MEN).rival != DEAD


def test_a_mission_that_needs_more_turns_than_remain_is_redrawn():
    war = with_missions(last_turn=3)
    war.assign(RATS, "slumlord")
    war.trade()
    assert war.mission(RATS).card.goal is not Goal.HOLD


def test_a_mission_held_for_three_turns_may_be_swapped(war):
    war.next_turn(2)
    with pytest.raises(Refusal, match="from turn 4"):
        war.do(swap_mission, RATS)
    war.next_turn()
    war.do(swap_mission, RATS)
    assert war.mission(RATS).card.id != "message-runner"
    assert war.told() == "Skaven swapped their mission."


def test_a_paper_roster_delivers_on_its_players_word(war):
    war.assign(RATS, "deliver-the-goods", 2)
    war.trade()
    war.do(deliver_goods, RATS, replies=["yes"])
    assert (banked(war, RATS), shards(war.state, RATS)) == (2, 0)


def test_a_flag_from_paper_doubles_its_street_and_burns_with_it():
    war = War(last_turn=1)
    war.give(RATS, 21, 29)
    for street in ("21", "29"):
        war.do(correct_flag, RATS, street, True, "planted on paper")
    war.do(correct_razed, "29", "test")
    assert [flag.street for flag in war.state.all(PlantedFlag)] == ["21"]
    war.trade()
    war.do(roll_reward, "21", dice=[1])
    war.next_turn()
    assert war.vp(RATS) == 2 + 2 * 1


def test_plant_the_flag_is_redrawn_when_no_turn_is_left_to_name_a_camp_in():
    war = War(missions=True, last_turn=2)
    war.assign(RATS, "plant-the-flag")
    war.pin()
    assert war.mission(RATS).card.id == "plant-the-flag"
    war.trade()
    assert war.mission(RATS).card.id != "plant-the-flag"


def test_a_swap_shows_a_new_mission_so_that_undoing_it_leaves_a_mark():
    war = War(missions=True, swap_after=0)
    war.do(swap_mission, RATS)
    assert any(event.reveals for event in war.events)


def test_an_order_to_raze_goes_when_its_mission_is_swapped():
    war = War(missions=True, swap_after=0)
    war.give(RATS, 3)
    war.assign(RATS, "destroy-the-street", 3)
    war.do(give_order, RATS, raze="3")
    war.do(swap_mission, RATS)
    assert war.state.get(Order, RATS).raze == ""


def test_razing_a_warbands_last_street_asks_first():
    war = War(missions=True)
    war.give(RATS, 3)
    war.assign(RATS, "destroy-the-street", 3)
    war.do(give_order, RATS, lift="2", raze="3", replies=["no"])
    assert war.state.find(Order, RATS) is None
    war.do(give_order, RATS, lift="2", raze="3", replies=["yes"])
    assert war.state.get(Order, RATS).raze == "3"
