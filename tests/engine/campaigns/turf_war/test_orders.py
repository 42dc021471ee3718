import pytest

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.corrections import correct_holder, correct_pins
from app.engine.campaigns.turf_war.orders import (
    give_order,
    reveal_orders,
    still_to_order,
    withdraw_order,
)
from app.engine.campaigns.turf_war.records import Order, Participation
from app.engine.campaigns.turf_war.supply import cut_off
from app.engine.errors import Refusal
from app.engine.events import Overridden
from app.engine.warbands.ledger import gold
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War


def test_a_pin_goes_beside_a_street_linked_to_the_camp(war):
    assert war.legal(RATS) == {3, 14, 15}
    war.give(RATS, 15)
    assert war.legal(RATS) == {1, 3, 14, 21}


def test_a_refusal_names_the_rule_and_the_way_there(war):
    with pytest.raises(Refusal) as refused:
        war.do(give_order, RATS, place="28")
    assert refused.value.rule == "Supply lines"
    assert refused.value.reason == (
        "Street 28 does not touch any street linked to your camp. Take street 15 first."
    )


def test_an_overridden_placement_stands_at_the_reveal(war):
    war.override(give_order, RATS, place="28")
    assert war.reported(Overridden)
    war.pin()
    assert war.holds(RATS) == [2, 28]


def test_not_even_the_organiser_pins_a_warbands_own_street(war):
    with pytest.raises(Refusal, match="already holds your pin"):
        war.override(give_order, RATS, place="2")


def test_a_second_order_replaces_the_first(war):
    war.do(give_order, RATS, place="3")
    war.pin({RATS: 15})
    assert war.holds(RATS) == [2, 15]


def test_orders_are_checked_against_the_map_at_the_start_of_the_turn(war):
    war.do(give_order, RATS, place="15")
    assert 21 not in war.legal(RATS)


def test_no_order_is_a_pass(war):
    war.pin({RATS: 3})
    assert war.holds(MEN) == [4]
    assert "Reiklanders placed no pin" in war.told()


def test_the_missing_orders_are_known(war):
    war.do(give_order, MEN)
    war.do(give_order, DEAD, place="10")
    assert still_to_order(war.state) == (RATS, ELVES)
    war.do(withdraw_order, MEN)
    assert still_to_order(war.state) == (RATS, MEN, ELVES)


def test_a_secret_order_tells_the_table_nothing_even_when_overridden(war):
    war.override(give_order, RATS, place="28")
    assert war.told() == "Skaven gave their orders."


def test_an_open_order_is_told_at_once():
    war = War(secret_orders=False)
    war.do(give_order, RATS, place="14")
    assert "pins street 14" in war.told()


def test_a_cut_off_street_pays_scores_and_defends_but_supplies_nothing(war):
    war.give(RATS, 16)
    assert cut_off(war.state, RATS) == {"16"}
    assert war.legal(RATS) == {3, 14, 15}
    assert war.vp(RATS) == 3
    war.give(MEN, 18)
    war.pin({MEN: 16})
    assert war.fight(16).defender == RATS
    war.win(16, RATS)
    war.trade()
    assert gold(war.state, RATS) == 6


def test_a_cut_off_street_is_reconnected_from_the_camps_side(war):
    war.give(RATS, 16)
    war.pin({RATS: 3})
    assert not cut_off(war.state, RATS)


def test_a_warband_places_no_more_pins_than_it_owns(war):
    war.give(RATS, 3)
    war.do(correct_pins, RATS, 2, "test")
    assert war.legal(RATS, lift=3) == set()
    with pytest.raises(Refusal, match="no pin left"):
        war.override(give_order, RATS, place="14", lift="3")


def test_a_lifted_pin_returns_to_supply_for_the_next_turn(war):
    war.give(RATS, 3)
    war.do(correct_pins, RATS, 2, "test")
    war.do(give_order, RATS, lift="3")
    war.next_turn()
    assert (war.holds(RATS), war.pins(RATS), war.legal(RATS)) == ([2], 2, {3, 14, 15})


def test_a_placement_must_be_legal_without_the_lifted_pin(war):
    war.give(RATS, 15)
    with pytest.raises(Refusal, match="once your pin is lifted"):
        war.do(give_order, RATS, lift="15", place="21")
    war.do(give_order, RATS, lift="15", place="14")
    war.pin()
    assert war.holds(RATS) == [2, 14]


def test_only_your_own_pin_can_be_lifted(war):
    with pytest.raises(Refusal, match="no pin of yours"):
        war.do(give_order, RATS, lift="4")


def test_an_attacker_finds_a_lifted_street_empty_and_takes_no_pin(war):
    war.give(RATS, 14)
    war.do(give_order, RATS, lift="14")
    war.pin({MEN: 14})
    assert not open_fights(war.state)
    assert (war.holds(MEN), war.pins(RATS), war.band(MEN).taken) == ([4, 14], 18, 0)


def test_moving_camp_costs_the_street_and_the_turns_placement(war):
    war.give(RATS, 3, 15)
    with pytest.raises(Refusal, match="lifts its camp pin places none"):
        war.do(give_order, RATS, lift="2", place="16")
    war.do(give_order, RATS, lift="2")
    war.next_turn()
    with pytest.raises(Refusal, match="must name a new camp"):
        war.do(reveal_orders)
    war.do(name_camp, RATS, "15")
    assert (war.holds(RATS), war.vp(RATS)) == ([3, 15], 3)
    war.pin({RATS: 2})
    assert war.vp(RATS) == 4


def test_a_camp_is_not_moved_without_lifting_its_pin(war):
    war.give(RATS, 3)
    with pytest.raises(Refusal, match="lift the camp's pin"):
        war.do(name_camp, RATS, "3")


def test_lifting_an_only_pin_warns_and_then_eliminates(war):
    war.do(give_order, RATS, lift="2", replies=["no"])
    assert war.state.find(Order, RATS) is None
    war.do(give_order, RATS, lift="2", replies=["yes"])
    war.trade()
    assert war.band(RATS).presence is Participation.ELIMINATED


def test_an_order_that_a_correction_made_impossible_becomes_a_pass(war):
    war.give(RATS, 15)
    war.do(give_order, RATS, place="3", lift="15")
    war.give(RATS, 3)
    war.do(correct_holder, "15", MEN, "test")
    war.pin()
    assert (war.holds(RATS), war.holds(MEN)) == ([2, 3], [4, 15])


def test_no_order_is_given_once_they_are_revealed(war):
    war.pin()
    with pytest.raises(Refusal, match="orders are revealed"):
        war.do(give_order, RATS, place="3")
