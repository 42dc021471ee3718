import pytest

from app.engine.campaigns.fights.starting import carry_over
from app.engine.campaigns.turf_war.corrections import correct_holder, correct_razed, correct_tunnel
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import SewerTunnel
from app.engine.campaigns.turf_war.rewards import rewards_due, roll_reward
from app.engine.campaigns.turf_war.supply import cut_off
from app.engine.errors import Refusal
from app.engine.warbands.founding import choose_list
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS


def roll(war, **known):
    (reward,) = rewards_due(war.state)
    war.do(roll_reward, reward.id, **known)


def stash(war, warband):
    return sorted(gear.item for gear in war.state.get(Warband, warband).stash)


def test_the_barracks_gives_one_smithy_roll_to_the_first_who_takes_it(war):
    war.give(RATS, 3)
    war.pin({RATS: 21})
    assert not rewards_due(war.state)
    war.trade()
    with pytest.raises(Refusal, match="Roll for 21 Barracks"):
        war.next_turn()
    roll(war, dice=[3])
    assert stash(war, RATS) == ["flail"]
    war.next_turn()
    war.give(MEN, 21)
    war.trade()
    assert not rewards_due(war.state)


@pytest.mark.parametrize(
    ("dice", "found"), [([3, 4, 1, 2, 3, 4], 10), ([4, 4, 5], 5)], ids=["sober", "drunk"]
)
def test_the_tavern_gives_four_dice_of_gold_if_the_leader_passes_and_one_if_not(war, dice, found):
    war.do(choose_list, RATS, "skaven")
    war.do(hire, RATS, "assassin-adept", name="Kreesh")  # His Leadership is 7.
    war.give(RATS, 29)
    war.trade()
    (reward,), before = rewards_due(war.state), gold(war.state, RATS)
    roll(war, dice=dice)
    assert gold(war.state, RATS) - before == found
    with pytest.raises(Refusal, match="nothing more to find"):
        war.do(roll_reward, reward.id)


def test_the_mansion_is_worth_two_with_or_without_a_camp_in_it(war):
    war.give(ELVES, 30)
    assert war.vp(ELVES) == 4
    war.do(give_order, ELVES, lift="6")
    war.next_turn()
    assert (war.band(ELVES).camp, war.vp(ELVES)) == ("30", 2)


def test_a_mansion_taken_on_turn_four_opens_at_the_end_of_turn_six_and_only_once(war):
    war.give(ELVES, 31)
    war.next_turn(3)
    war.pin({ELVES: 30})
    war.next_turn()
    war.do(correct_holder, "31", "", "to cut it off")
    war.override(give_order, DEAD, place="30")
    war.pin()
    war.win(30, ELVES)
    war.next_turn()
    war.trade()
    before = gold(war.state, ELVES)
    # 3D6 gc; shards on 5+, a D3; light armour on 4+; a sword on 3+; gems on 5+, a D3.
    roll(war, dice=[1, 2, 3, 5, 2, 4, 2, 6, 3])
    assert gold(war.state, ELVES) - before == 6 + 30
    assert (shards(war.state, ELVES), stash(war, ELVES)) == (2, ["light-armour"])
    war.next_turn()
    war.give(DEAD, 30)
    war.next_turn(3)


def test_losing_the_mansion_starts_its_count_again(war):
    war.give(ELVES, 30)
    war.next_turn(2)
    war.override(give_order, DEAD, place="30")
    war.pin()
    war.win(30, DEAD)
    war.next_turn(2)
    war.trade()
    assert [reward.warband for reward in rewards_due(war.state)] == [DEAD]


def go_down(war, *dice):
    """The Shadow Warriors explore from a Pumphouse that is cut off from their camp."""
    war.give(ELVES, 32)
    war.trade()
    roll(war, replies=["yes"], dice=dice)
    war.next_turn()


BESIDE_CAMP = {7, 22, 31}


def test_a_lost_warband_places_no_pin_for_a_turn_but_lifts_and_earns(war):
    go_down(war, 1)
    assert war.legal(ELVES) == set()
    with pytest.raises(Refusal, match="lost in the sewers"):
        war.do(give_order, ELVES, place="7")
    war.do(give_order, ELVES, lift="32")
    war.next_turn()
    assert (gold(war.state, ELVES), war.legal(ELVES)) == (6 + 3, BESIDE_CAMP)


@pytest.mark.parametrize(
    ("face", "exits"), [(2, {14}), (3, {11}), (4, {28}), (5, {11, 14, 28}), (6, {11, 14, 28})]
)
def test_a_sewer_exit_may_be_pinned_in_the_next_turn_only(war, face, exits):
    go_down(war, face)
    assert war.legal(ELVES) == BESIDE_CAMP | exits
    war.next_turn()
    assert (war.legal(ELVES), war.state.all(SewerTunnel)) == (BESIDE_CAMP, ())


def test_an_exit_supplies_its_neighbours_while_the_pumphouse_is_held(war):
    go_down(war, 4)
    war.pin({ELVES: 28})
    assert cut_off(war.state, ELVES) == {"32"}
    war.next_turn()
    assert war.legal(ELVES) == BESIDE_CAMP | {1, 26, 29}
    assert war.legal(ELVES, lift=32) == BESIDE_CAMP
    war.give(DEAD, 32)
    assert cut_off(war.state, ELVES) == {"28"}


def test_a_tunnel_links_the_pumphouse_to_the_camp(war):
    war.give(ELVES, 7, 11)
    go_down(war, 3)
    assert not cut_off(war.state, ELVES)


def test_surfacing_in_a_held_street_starts_a_fight_and_defeat_closes_the_tunnel(war):
    war.give(MEN, 14)
    go_down(war, 2)
    war.pin({ELVES: 14})
    war.do(carry_over, war.fight(14).id)
    war.next_turn()
    assert war.state.all(SewerTunnel)
    war.win(14, MEN)
    war.next_turn()
    assert not war.state.all(SewerTunnel)


def test_spelunkers_choose_one_exit_with_their_orders(war):
    war.give(ELVES, 14, 28)
    go_down(war, 6)
    war.do(give_order, ELVES, place="7", replies=["28"])
    war.next_turn()
    assert cut_off(war.state, ELVES) == {"14", "32"}


def test_a_razed_exit_is_rolled_again(war):
    war.do(correct_razed, "14", "test")
    go_down(war, 2, 2, 4)
    assert war.legal(ELVES) == BESIDE_CAMP | {28}


def test_each_warband_has_one_chance_at_the_sewers_and_declining_forfeits_it(war):
    war.give(ELVES, 32)
    war.trade()
    roll(war, replies=["no"])
    war.next_turn(2)
    war.give(DEAD, 32)
    war.trade()
    assert [reward.warband for reward in rewards_due(war.state)] == [DEAD]


def test_a_tunnel_from_paper_supplies_a_held_exit_and_uses_up_the_warbands_chance(war):
    war.give(ELVES, 32, 28)
    war.do(correct_tunnel, ELVES, "28", "found on paper")
    assert war.legal(ELVES) == BESIDE_CAMP | {1, 26, 29}
    war.next_turn()
    war.do(correct_tunnel, ELVES, "", "a slip")
    assert war.legal(ELVES) == BESIDE_CAMP


def test_a_tunnel_from_paper_whose_exit_is_not_held_serves_the_next_orders_only(war):
    war.give(ELVES, 32)
    with pytest.raises(Refusal, match="No sewer of this map surfaces in street 9"):
        war.do(correct_tunnel, ELVES, "9", "found on paper")
    war.do(correct_tunnel, ELVES, "14", "found on paper")
    assert war.legal(ELVES) == BESIDE_CAMP | {14}
    war.next_turn()
    assert war.legal(ELVES) == BESIDE_CAMP
