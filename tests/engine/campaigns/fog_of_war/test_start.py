import random

import pytest

from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.amending import Amendment, amend_result
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import declare_truce, name_winners, settle_by_dice
from app.engine.campaigns.fights.starting import injured_sides
from app.engine.campaigns.fog_of_war import arrivals
from app.engine.campaigns.fog_of_war.beginning import add_npcs, set_up
from app.engine.campaigns.fog_of_war.mode import MODE
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of, usual_npc_count
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    FogWarband,
    Grouping,
    Pact,
    Phase,
    Ship,
    Stance,
)
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.dice.answers import Script
from app.engine.errors import Refusal
from app.engine.play import Calendar
from app.engine.store.invariants import game_problems
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from tests.engine.campaigns.fog_of_war.city import Fog

BLACK_PIT, BRIGANDSBURG, HAVEN, SIGMARHAVEN = "1", "2", "9", "30"


@pytest.fixture
def fog():
    return Fog(turn=1)


def arrive(fog, name, settlement="", *choices, list_id="", mooring=""):
    fog.warband(name, list_id)
    arrival = Arrival(id=name, settlement=settlement, choices=choices, mooring=mooring)
    fog.do(arrivals.choose_arrival, arrival)


@pytest.mark.parametrize(
    ("list_id", "open_to_it"),
    [
        ("reikland", {SIGMARHAVEN, BRIGANDSBURG}),
        ("sisters-of-sigmar", {SIGMARHAVEN}),
        ("bretonnians", {SIGMARHAVEN}),
        ("imperial-outriders", {SIGMARHAVEN}),
        ("lizardmen", {BRIGANDSBURG}),
        ("pirates", {BRIGANDSBURG, HAVEN}),
        ("hochland-bandits", {BRIGANDSBURG, HAVEN}),
        ("outlaws-of-stirwood", {BRIGANDSBURG, HAVEN}),
        ("arabian-tomb-raiders", {BRIGANDSBURG, HAVEN}),
        ("pit-fighters", {SIGMARHAVEN, BRIGANDSBURG, HAVEN}),
        ("beastmen-raiders", {HAVEN, BLACK_PIT}),
        ("cult-of-the-possessed", {HAVEN, BLACK_PIT}),
        ("tomb-guardians", {HAVEN, BLACK_PIT}),
        ("restless-dead", {HAVEN, BLACK_PIT}),
        ("clan-pestilens", {HAVEN, BLACK_PIT}),
        ("forest-goblins", {BLACK_PIT}),
        ("black-orcs", {BLACK_PIT}),
        ("dark-elves", {BLACK_PIT}),
        ("carnival-of-chaos", {BLACK_PIT}),
        ("marauders-of-chaos", {BLACK_PIT}),
    ],
)
def test_settlements_admit_by_colour_and_by_kind(fog, list_id, open_to_it):
    fog.put(Warband(id="A", name="A", colour="", emblem="", list_id=list_id))
    assert set(arrivals.open_settlements(fog.state, "A")) == open_to_it


@pytest.mark.parametrize(
    ("list_id", "places"),
    [
        ("cult-of-the-possessed", ("37",)),
        ("former-guardsmen", ("26",)),
        ("fanatics", ("6",)),
        ("pit-fighters", ("29",)),
        ("sisters-of-sigmar", ("38", "34")),
        ("undead", ("3",)),
        ("tomb-guardians", ()),
    ],
)
def test_some_warbands_may_start_inside_the_walls(fog, list_id, places):
    fog.put(Warband(id="A", name="A", colour="", emblem="", list_id=list_id))
    assert arrivals.inner_starts(fog.state, "A") == places


def test_an_unwelcome_warband_and_a_fifth_are_refused(fog):
    with pytest.raises(Refusal, match="does not admit"):
        arrive(fog, "Rats", SIGMARHAVEN, list_id="skaven")
    for name in "ABCD":
        arrive(fog, name, SIGMARHAVEN)
    with pytest.raises(Refusal, match="4 warbands already start"):
        arrive(fog, "E", SIGMARHAVEN)
    fog.do(arrivals.choose_arrival, Arrival(id="D", settlement=SIGMARHAVEN, choices=("48",)))
    assert fog.state.get(Arrival, "D").choices == ("48", "41", "42")


def test_a_fifth_warband_with_nowhere_else_to_go_is_squeezed_in(fog):
    for name in "ABCD":
        arrive(fog, name, BLACK_PIT)
    arrive(fog, "Orcs", BLACK_PIT, list_id="black-orcs")
    assert len(fog.state.where(Arrival, settlement=BLACK_PIT)) == 5


def test_a_ranking_holds_only_the_settlements_own_entry_points(fog):
    with pytest.raises(Refusal, match="River Gate, North-east breach and North-west breach"):
        arrive(fog, "A", SIGMARHAVEN, "45")


def test_only_a_players_ship_may_moor_at_the_rock(fog):
    arrive(fog, "A", list_id="norse", mooring="38")
    fog.warband("N", "pirates", npc=True)
    assert set(arrivals.moorings_for(fog.state, "N")) == {"50", "51", "25", "49"}
    with pytest.raises(Refusal, match="cannot start on a ship"):
        arrive(fog, "B", list_id="reikland", mooring="50")


def test_each_crew_has_a_ship_of_its_own(fog):
    arrive(fog, "A", list_id="norse", mooring="38")
    arrive(fog, "B", list_id="pirates", mooring="50")
    fog.march()
    moored = {ship.crew: (ship.id, ship.mooring) for ship in fog.state.all(Ship)}
    assert moored == {"A": (fog.at("A"), "38"), "B": (fog.at("B"), "50")}
    assert fog.at("A") != fog.at("B")


def test_the_same_first_choice_is_fought_for_and_the_loser_takes_its_empty_second(fog):
    arrive(fog, "A", SIGMARHAVEN, "41", "42")
    arrive(fog, "B", SIGMARHAVEN, "41", "48")
    fog.march()
    assert fog.fight.place == "41"
    fog.win("A")
    assert (fog.holds("A"), fog.holds("B"), fog.fights) == ({"41"}, {"48"}, ())


def test_lone_claimants_are_paired_and_the_winner_takes_its_own_choice(fog):
    arrive(fog, "A", SIGMARHAVEN, "41", "42")
    arrive(fog, "B", HAVEN, "47", "46")
    fog.march()
    fog.win("B")
    assert (fog.at("A"), fog.at("B")) == ("42", "47")


@pytest.mark.parametrize("firsts", [("41", "42", "48"), ("41", "41", "48")])
def test_with_an_odd_number_everyone_still_fights(fog, firsts):
    for name, first in zip("ABC", firsts, strict=True):
        arrive(fog, name, SIGMARHAVEN, first)
    fog.march()
    assert [set(fight.sides) for fight in fog.fights] == [{"A", "B", "C"}]


def test_a_draw_is_rolled_off_and_there_is_no_truce_even_for_allies(fog):
    arrive(fog, "A", SIGMARHAVEN, "41")
    arrive(fog, "B", SIGMARHAVEN, "41")
    fog.put(Pact(id="A+B", allies=("A", "B"), maps=False))
    fog.march()
    with pytest.raises(Refusal, match="no truce"):
        fog.do(declare_truce, fog.fight.id)
    fog.win("", dice=[3, 3, 2, 5])
    assert fog.at("B") == "41"


def test_two_losers_at_one_empty_choice_fight_a_normal_scenario(fog):
    for name in "ABC":
        arrive(fog, name, SIGMARHAVEN, "41", "42", "48")
    fog.march()
    fog.win("A")
    assert (fog.fight.place, fog.fight.defender, fog.fight.scenario) == ("42", "", "")


def four_corners(fog):
    """A and C win round one. B loses to A, and will try 42, then 48."""
    arrive(fog, "A", SIGMARHAVEN, "41")
    arrive(fog, "B", SIGMARHAVEN, "41", "42", "48")
    arrive(fog, "C", BRIGANDSBURG, "42", "43", "44")
    arrive(fog, "D", BRIGANDSBURG, "42", "43", "44")
    arrive(fog, "E", HAVEN, "48", "47", "46")
    arrive(fog, "F", HAVEN, "48", "47", "46")
    fog.march()
    fog.win("A")
    fog.win("C")


@pytest.mark.parametrize(
    ("die", "second", "third"), [(3, "camp-assault", "unawares"), (4, "unawares", "camp-assault")]
)
def test_an_occupant_defends_and_round_three_is_the_other_scenario(fog, die, second, third):
    four_corners(fog)
    fog.win("E", dice=[die])
    assert (fog.fight.place, fog.fight.defender, fog.fight.scenario) == ("42", "C", second)
    fog.win("C")
    assert (fog.fight.place, fog.fight.defender, fog.fight.scenario) == ("48", "E", third)
    fog.win("E")
    assert fog.holds("B") == {SIGMARHAVEN}


def test_an_occupant_rolls_its_injuries_between_the_rounds(fog):
    arrive(fog, "A", SIGMARHAVEN, "41")
    arrive(fog, "B", SIGMARHAVEN, "41", "42")
    arrive(fog, "C", BRIGANDSBURG, "42", list_id="reikland")
    arrive(fog, "D", BRIGANDSBURG, "42", "43")
    fog.march()
    fog.win("A")
    # C rolls 6 and D 1, and C's captain goes out of action.
    fog.do(settle_by_dice, fog.fight.id, dice=[6, 1, 1])
    assert (fog.fight.place, injured_sides(fog.state, fog.fight)) == ("42", ("C",))
    assert not battle_setup(fog.state, fog.fight).absent


def test_an_occupant_who_loses_round_two_goes_to_its_third_choice(fog):
    four_corners(fog)
    fog.win("E")
    fog.win("B")
    assert (fog.holds("B"), fog.holds("C")) == ({"42"}, {"44"})


def amend(fog, result, *winners, dice=()):
    amendment = Amendment(winners=winners)
    fog.do(amend_result, result.id, amendment, "The wrong button", replies=["yes"], dice=dice)


@pytest.mark.parametrize("then", [lambda fog: None, Fog.trade, Fog.end])
@pytest.mark.parametrize(("first", "ends"), [("41", ("42", "41")), ("48", ("42", "48"))])
def test_an_amended_opening_battle_gives_each_the_start_that_it_earned(fog, first, ends, then):
    arrive(fog, "A", SIGMARHAVEN, "41", "42")
    arrive(fog, "B", SIGMARHAVEN, first, "48" if first == "41" else "42")
    fog.march()
    fog.win("A")
    then(fog)
    amend(fog, fog.result, "B")
    assert (fog.at("A"), fog.at("B")) == ends
    assert (fog.holds("A"), fog.holds("B")) == ({ends[0]}, {ends[1]})


def test_an_opening_battle_that_is_amended_while_others_play_sends_the_other_side_on(fog):
    four_corners(fog)
    amend(fog, fog.state.all(BattleResult)[0], "B")
    fog.win("E")
    assert fog.holds("B") == {"41"} and "A" in fog.fight.sides


def test_an_amended_opening_battle_calls_off_the_true_winners_second_try(fog):
    four_corners(fog)
    fog.win("E")
    assert fog.fight.sides == ("C", "B")
    amend(fog, fog.state.all(BattleResult)[0], "B")
    assert (fog.at("B"), fog.holds("B")) == ("41", {"41"})
    assert [set(fight.sides) for fight in fog.fights] == [{"C", "A"}]


def test_an_occupant_who_won_round_two_after_all_has_its_place_back(fog):
    four_corners(fog)
    fog.win("E")
    fog.win("B")
    amend(fog, fog.result, "C")
    assert (fog.at("C"), fog.holds("C"), fog.holds("B")) == ("42", {"42"}, {SIGMARHAVEN})


def test_once_warbands_have_moved_an_amended_opening_battle_changes_only_the_holder(fog):
    arrive(fog, "A", SIGMARHAVEN, "41", "42")
    arrive(fog, "B", SIGMARHAVEN, "41", "48")
    fog.march()
    fog.win("A")
    result = fog.result
    fog.end()
    fog.march(A=SIGMARHAVEN)
    amend(fog, result, "B")
    assert (fog.holds("A"), fog.holds("B"), fog.at("B")) == ({SIGMARHAVEN}, {"41", "48"}, "48")


def test_a_draw_that_was_rolled_off_counts_as_one_win_before_and_after_an_amendment(fog):
    arrive(fog, "A", SIGMARHAVEN, "41", "42")
    arrive(fog, "B", SIGMARHAVEN, "41", "48")
    fog.march()
    fog.win("", dice=[2, 5])
    amend(fog, fog.result, "A")
    assert [band.wins for band in fog.state.all(FogWarband)] == [1, 0] and fog.at("A") == "41"
    amend(fog, fog.result, dice=[2, 5])
    assert [band.wins for band in fog.state.all(FogWarband)] == [0, 1] and fog.at("B") == "41"


@pytest.mark.parametrize("seed", range(8))
def test_amendments_at_any_moment_of_turn_one_leave_each_warband_one_start(fog, seed):
    chance = random.Random(seed)
    for name in "ABCDEF":
        fog.warband(name)
        choices = tuple(chance.sample(["41", "42", "48"], 3))
        fog.put(Arrival(id=name, settlement=SIGMARHAVEN, choices=choices))
    fog.march()
    for name in "ABCDEF":
        fog.change(name, stance=Stance(grouping=chance.choice(list(Grouping))))
    for _ in range(40):
        if fog.fights:
            fog.at_random(name_winners, fog.fight.id, [chance.choice(fog.fight.sides)])
        result = chance.choice(fog.state.all(BattleResult))
        if chance.random() < 0.3:
            loser = next(side for side in result.setup.sides if side not in result.winners)
            amendment = Amendment(winners=(loser,))
            fog.attempt(Script(replies=["yes"]), amend_result, result.id, amendment, "A slip")
        assert game_problems(fog.state) == []
    assert not fog.fights
    assert [fog.holds(name) for name in "ABCDEF"] == [{fog.at(name)} for name in "ABCDEF"]


def test_those_left_over_brawl_and_the_losers_go_to_the_nearest_settlement_that_admits_them(fog):
    for name in "ABCDEF":
        fog.warband(name, "reikland" if name in "EF" else "")
        fog.put(Arrival(id=name, settlement=SIGMARHAVEN, choices=("41", "42", "48")))
    fog.march()
    for winner in "ABC":
        fog.win(winner)
    brawl = fog.fight
    assert (brawl.scenario, set(brawl.sides)) == ("bar-room-brawl", {"D", "E", "F"})
    fog.win("D")
    assert (fog.holds("D"), fog.holds("E")) == ({SIGMARHAVEN}, {BRIGANDSBURG})
    # Mercenaries are welcome nowhere else, so the last takes an empty place next to the inn.
    assert fog.at("F") not in (HAVEN, BLACK_PIT, SIGMARHAVEN, BRIGANDSBURG, "")


def test_an_inner_start_is_controlled_fights_too_and_earns_points_win_or_lose(fog):
    arrive(fog, "A", "", "37", list_id="cult-of-the-possessed")
    arrive(fog, "B", SIGMARHAVEN, "41")
    fog.march()
    fog.win("B")
    fog.trade()
    fog.override(end_turn)
    assert (fog.holds("A"), fog.points("A")) == ({"37"}, 5)
    assert (fog.holds("B"), fog.points("B")) == ({"41"}, 0)


def test_the_turn_waits_for_every_player_unless_the_organiser_insists(fog):
    arrive(fog, "A", SIGMARHAVEN)
    fog.warband("B")
    with pytest.raises(Refusal, match="No orders have come from B"):
        fog.do(carry_out_orders)
    fog.override(carry_out_orders)
    assert set(fog.fight.sides) == {"A", "B"}


def test_a_latecomer_comes_in_by_a_settlement_only():
    fog = Fog(turn=6)
    with pytest.raises(Refusal, match="Choose a settlement"):
        arrive(fog, "A", "", "3", list_id="undead")
    fog.do(arrivals.choose_arrival, Arrival(id="A", settlement=BLACK_PIT))
    fog.march()
    assert fog.holds("A") == {BLACK_PIT}


@pytest.mark.parametrize(("players", "npcs"), [(1, 7), (2, 6), (4, 4), (6, 6)])
def test_there_is_an_npc_for_each_player_and_eight_warbands_at_the_least(players, npcs):
    assert usual_npc_count(players) == npcs


def test_npcs_get_legal_rosters_from_the_lists_that_the_club_owns(fog):
    fog.put(Calendar())
    lists = ["fanatics", "former-guardsmen", "pack-of-ghouls"]
    fog.do(set_up, CityMap(shrouded_city()), lists, 4)
    npcs = fog.state.where(Warband, npc=True)
    assert [npc.list_id for npc in npcs] == [*lists, "fanatics"]
    assert all(model_count(fog.state, npc.id) >= 6 for npc in npcs)
    assert not [problem for npc in npcs for problem in roster_problems(fog.state, npc.id)]
    assert miniatures_of(fog.state) == tuple(lists)
    assert fog.phase == Phase.ORDERS and fog.state.one(CombatSettings).optional_criticals


@pytest.mark.parametrize(
    ("city", "lists", "number", "reason"),
    [
        (ruined_city, ["norse"], 2, "needs a settlement"),
        (shrouded_city, [], 2, "Tick at least one list"),
        (shrouded_city, ["squats"], 2, "no warband list called"),
        (shrouded_city, ["norse"], -1, "below 0"),
        (shrouded_city, ["norse"], 1, "at least two warbands"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(fog, city, lists, number, reason):
    fog.put(Calendar())
    with pytest.raises(Refusal, match=reason):
        fog.do(set_up, CityMap(city()), lists, number)


def test_the_map_has_room_for_half_as_many_warbands_as_places(fog):
    for number in range(25):
        fog.warband(f"Band {number}")
    with pytest.raises(Refusal, match="room for 25 warbands"):
        fog.do(add_npcs, ["norse"], 1)


def test_a_warband_can_be_disbanded_until_it_has_chosen_a_start(fog):
    fog.warband("A")
    arrive(fog, "B", SIGMARHAVEN)
    assert [MODE.on_the_map(fog.state, name) for name in "AB"] == [False, True]
