import pytest

from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import (
    award_fight,
    end_battle,
    name_winners,
    roll_off_fight,
)
from app.engine.campaigns.fights.starting import carry_over, set_scenario, start_fight
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import Participation
from app.engine.campaigns.turf_war.rules import LostPins
from app.engine.campaigns.turf_war.streets import holder_of
from app.engine.content.lists import Rank
from app.engine.dice.answers import Asked
from app.engine.errors import Refusal
from app.engine.warbands.records import Warband, Warrior
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War


def contest(war, street, *attackers, holder="", dice=()):
    """Pins from any distance, since the rules of supply are tested elsewhere."""
    if holder:
        war.give(holder, street)
    for warband in attackers:
        run = war.do if street in war.legal(warband) else war.override
        run(give_order, warband, place=str(street))
    war.pin(dice=dice)
    return war.fight(street)


@pytest.mark.parametrize(
    ("attackers", "holder", "table"),
    [
        ((RATS, MEN), "", "skirmish skirmish street-fight chance-encounter occupy surprise-attack"),
        ((RATS, MEN, DEAD), "", "street-brawl " * 3 + "the-pool the-pool treasure-hunt"),
        ((RATS,), MEN, "skirmish skirmish defend-the-find breakthrough occupy surprise-attack"),
        ((RATS, DEAD), MEN, "street-brawl " * 3 + "ambush " * 3),
    ],
)
def test_each_of_the_four_tables_gives_its_scenarios(attackers, holder, table):
    rolled = [contest(War(), 14, *attackers, holder=holder, dice=[face]) for face in range(1, 7)]
    assert [fight.scenario for fight in rolled] == table.split()
    assert {fight.defender for fight in rolled} == {holder}


def test_a_street_fight_in_the_commons_is_rolled_again(war):
    assert contest(war, 19, RATS, MEN, dice=[3, 3, 5]).scenario == "occupy"


def test_a_street_brawl_is_allowed_in_the_commons(war):
    assert contest(war, 19, RATS, MEN, DEAD, dice=[3]).scenario == "street-brawl"


def test_the_organiser_may_choose_another_scenario(war):
    war.do(set_scenario, contest(war, 14, RATS, MEN, dice=[1]).id, "wyrdstone-hunt")
    assert war.fight(14).scenario == "wyrdstone-hunt"


@pytest.mark.parametrize(
    ("fate", "loser", "winner"),
    [
        (LostPins.GONE_FOR_GOOD, 17, 18),
        (LostPins.RETURNS_TO_ITS_OWNER, 18, 18),
        (LostPins.THE_WINNER_KEEPS_IT, 17, 19),
    ],
)
def test_the_loser_loses_its_pin_and_the_winner_tallies_it(fate, loser, winner):
    war = War(lost_pins=fate)
    contest(war, 14, RATS, holder=MEN)
    war.win(14, RATS)
    assert (war.holds(RATS), war.holds(MEN)) == ([2, 14], [4])
    assert (war.pins(MEN), war.pins(RATS), war.band(RATS).taken) == (loser, winner, 1)


def test_two_warbands_that_attack_each_other_fight_twice_and_both_may_win(war):
    war.give(RATS, 14)
    war.give(MEN, 18)
    war.pin({RATS: 18, MEN: 14})
    assert (war.fight(14).defender, war.fight(18).defender) == (RATS, MEN)
    war.win(14, MEN)
    war.win(18, RATS)
    assert (war.holds(RATS), war.holds(MEN)) == ([2, 18], [4, 14])


def test_a_warband_that_loses_its_last_street_still_fights_for_the_pin_it_placed(war):
    war.give(MEN, 3, 14)
    war.pin({MEN: 2, RATS: 14})
    war.win(2, MEN)
    war.win(14, RATS)
    war.next_turn()
    assert (war.band(RATS).presence, war.band(RATS).camp) == (Participation.PLAYING, "14")


def test_a_warband_with_no_pin_on_the_map_is_out_whatever_its_supply(war):
    war.give(MEN, 14)
    war.pin({MEN: 2})
    war.win(2, MEN)
    assert war.band(RATS).presence is Participation.PLAYING
    war.next_turn()
    assert (war.band(RATS).presence, war.pins(RATS)) == (Participation.ELIMINATED, 17)
    with pytest.raises(Refusal, match="not on the map"):
        war.do(give_order, RATS)


def test_a_captured_camp_is_worth_one_and_its_loser_names_another(war):
    war.give(MEN, 14)
    war.give(RATS, 3, 15)
    war.pin({MEN: 2})
    war.win(2, MEN)
    assert (war.vp(MEN), war.band(MEN).camp, war.vp(RATS)) == (4, "4", 2)
    war.next_turn()
    with pytest.raises(Refusal, match="must name a new camp"):
        war.do(give_order, RATS)
    with pytest.raises(Refusal, match="not yours"):
        war.do(name_camp, RATS, "2")
    war.do(name_camp, RATS, "3")
    assert war.vp(RATS) == 3


@pytest.mark.parametrize("holder", ["", ELVES])
def test_a_draw_leaves_the_street_as_it_was_and_returns_the_placed_pins(war, holder):
    contest(war, 14, RATS, MEN, holder=holder)
    war.win(14)
    assert holder_of(war.state, "14") == holder
    assert [war.pins(each) for each in (RATS, MEN, ELVES)] == [18, 18, 18]


def test_a_holder_that_routs_from_a_draw_loses_its_pin(war):
    contest(war, 14, RATS, MEN, holder=ELVES)
    war.win(14, routed=[ELVES])
    assert (holder_of(war.state, "14"), war.pins(ELVES), war.pins(RATS)) == ("", 17, 18)


@pytest.mark.parametrize(
    "known", [{"replies": [MEN]}, {"replies": ["roll-off"], "dice": [4, 4, 2, 5]}]
)
def test_allies_agree_or_roll_off_for_the_street_and_the_other_pin_returns(war, known):
    contest(war, 14, RATS, MEN, DEAD)
    war.win(14, RATS, MEN, **known)
    assert holder_of(war.state, "14") == MEN
    assert [war.pins(each) for each in (RATS, MEN, DEAD)] == [18, 18, 17]


def test_an_unplayed_fight_is_awarded(war):
    war.do(award_fight, contest(war, 14, RATS, MEN).id, RATS)
    assert (war.holds(RATS), war.pins(MEN)) == ([2, 14], 17)


def test_an_unplayed_fight_is_rolled_off(war):
    war.do(roll_off_fight, contest(war, 14, RATS, MEN).id, dice=[2, 6])
    assert (war.holds(MEN), war.pins(RATS)) == ([4, 14], 17)


def test_a_waiting_fight_holds_up_the_turn(war):
    contest(war, 14, RATS, MEN)
    with pytest.raises(Refusal, match="still a fight in street 14"):
        war.trade()


def test_a_carried_fight_freezes_its_street_until_it_is_played(war):
    war.give(ELVES, 3)
    war.do(carry_over, contest(war, 14, RATS, holder=MEN).id)
    war.next_turn()
    assert 14 not in war.legal(RATS)
    with pytest.raises(Refusal, match="frozen"):
        war.override(give_order, ELVES, place="14")
    with pytest.raises(Refusal, match="frozen"):
        war.do(give_order, MEN, lift="14")
    war.pin()
    war.win(14, RATS)
    assert war.holds(RATS) == [2, 14]


def test_a_fight_is_settled_once_and_only_by_its_own_sides(war):
    fight = contest(war, 14, RATS, MEN)
    with pytest.raises(Refusal, match="Only a warband that fought"):
        war.win(14, DEAD)
    war.win(14, MEN)
    with pytest.raises(Refusal, match="already settled"):
        war.do(name_winners, fight.id, [RATS])


def test_a_tracked_battle_settles_its_fight(war):
    battle = war.do(start_fight, contest(war, 14, RATS, holder=MEN, dice=[1]).id)
    assert war.state.get(Battle, battle).setup.defender == MEN
    war.do(end_battle, battle, (RATS,))
    assert (open_fights(war.state), war.holds(RATS), war.pins(MEN)) == ((), [2, 14], 17)


def test_a_stand_in_is_noted_in_the_chronicle(war):
    war.do(start_fight, contest(war, 14, RATS, MEN, dice=[1]).id, stand_in_for=MEN)
    assert "A stand-in played Reiklanders." in war.told()


def test_deciding_a_fight_by_hand_calls_off_its_battle_only_by_override(war):
    fight = contest(war, 14, RATS, MEN, dice=[1])
    war.do(start_fight, fight.id)
    war.override(name_winners, fight.id, [MEN])
    assert not war.state.all(Battle)


@pytest.mark.parametrize(
    ("street", "effect"),
    [(11, "graveyard"), (13, "infested"), (17, "derelict-houses"), (19, "commons")],
)
def test_a_streets_rule_goes_into_its_battle(war, street, effect):
    assert battle_setup(war.state, contest(war, street, RATS, MEN)).effects == (effect,)


@pytest.mark.parametrize(("holder", "effects"), [(DEAD, ("clock-tower",)), ("", ())])
def test_the_clock_tower_helps_only_a_holder(war, holder, effects):
    fight = contest(war, 18, RATS, MEN, holder=holder)
    assert battle_setup(war.state, fight).effects == effects


def test_in_an_empty_street_the_lower_rating_chooses_who_defends(war):
    war.put(war.state.get(Warband, RATS).but(rating_adjustment=50))
    fight = contest(war, 14, RATS, MEN, dice=[6])
    with pytest.raises(Asked) as asked:
        war.do(start_fight, fight.id)
    assert asked.value.question.by == MEN


def test_the_holder_defends_whatever_the_scenario_says(war):
    war.put(Warrior(id="w", warband=MEN, name="Watchman", rank=Rank.HERO))
    battle = war.do(start_fight, contest(war, 14, RATS, holder=MEN, dice=[3]).id)
    setup = war.state.get(Battle, battle).setup
    assert (setup.scenario, setup.defender) == ("defend-the-find", MEN)


def test_a_carried_fight_is_not_forgotten_at_the_campaigns_end():
    war = War(last_turn=1)
    war.do(carry_over, contest(war, 14, RATS, MEN).id)
    with pytest.raises(Refusal, match="street 14 is still unplayed"):
        war.next_turn()
    war.win(14, MEN)
    war.next_turn()
    assert "Reiklanders won the campaign" in war.told()
