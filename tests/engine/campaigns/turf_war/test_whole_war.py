import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.disbanding import disband
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.campaigns.turf_war.arrivals import (
    PaperTurf,
    begin_war,
    enter_city,
    leave_city,
    take_over_war,
)
from app.engine.campaigns.turf_war.corrections import (
    award_points,
    correct_camp,
    correct_flag,
    correct_holder,
    correct_pins,
    correct_razed,
)
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.records import Participation, Phase, Pin, Razed, TurfWarband
from app.engine.campaigns.turf_war.rewards import rewards_due
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scoring import breakdown, champions
from app.engine.campaigns.turf_war.streets import phase_of
from app.engine.campaigns.turf_war.turn import begin_trading, play_on
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.errors import Refusal
from app.engine.events import Corrected
from app.engine.house_rules import TURF_WAR_HOUSE_RULES, HouseRules
from app.engine.play import Calendar
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import gold, shards
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War
from tests.game import Game

CITY = CityMap(ruined_city())


def gathered(count, seed="test"):
    game = Game(seed)
    game.do(begin_campaign, "Test war", ModeId.TURF_WAR)
    for number in range(count):
        game.do(found_warband, f"Warband {number + 1}")
    return game


def test_four_warbands_take_the_four_camps_at_random_with_one_of_eighteen_pins():
    deals = set()
    for seed in range(6):
        game = gathered(4, seed)
        game.do(begin_war, CITY)
        bands = game.state.all(TurfWarband)
        assert {(pin.warband, pin.street) for pin in game.state.all(Pin)} == {
            (b.id, b.camp) for b in bands
        }
        assert ({b.camp for b in bands}, {b.supply for b in bands}) == ({"2", "4", "6", "8"}, {17})
        deals.add(tuple(band.camp for band in bands))
    assert len(deals) > 1


@pytest.mark.parametrize("count", range(2, 9))
def test_no_two_starting_camps_touch(count):
    game = gathered(count)
    game.do(begin_war, CITY)
    camps = {band.camp for band in game.state.all(TurfWarband)}
    assert len(camps) == count
    assert not any(camps.intersection(CITY.city.neighbours(camp)) for camp in camps)


def test_a_war_needs_two_warbands_and_a_ninth_needs_the_organiser():
    with pytest.raises(Refusal, match="at least two"):
        gathered(1).do(begin_war, CITY)
    game = gathered(9)
    game.override(begin_war, CITY)
    assert len({band.camp for band in game.state.all(TurfWarband)}) == 9


def test_a_map_that_names_no_camps_gets_some_and_one_too_small_is_refused():
    tiny = CITY.city.but(places=CITY.city.places[:2], links=(), camps=())
    gathered(2).do(begin_war, CityMap(tiny))
    with pytest.raises(Refusal, match="only 2 streets"):
        gathered(3).do(begin_war, CityMap(tiny))


def test_a_turf_war_starts_with_its_five_house_rules_unless_the_group_has_chosen(war):
    assert war.state.one(HouseRules) == TURF_WAR_HOUSE_RULES
    game = gathered(2)
    game.put(HouseRules(cover=True))
    game.do(begin_war, CITY)
    assert not game.state.one(HouseRules).two_weapons


def test_each_street_pays_three_crowns_a_turn_and_scores_only_once(war):
    war.give(RATS, 3, 26)
    war.next_turn(2)
    assert (gold(war.state, RATS), war.vp(RATS)) == (18, 4)


def test_the_breakdown_names_where_points_come_from(war):
    war.give(ELVES, 7, 22, 30)
    war.do(award_points, ELVES, 3, "Best painted")
    assert breakdown(war.state, ELVES) == [
        ("Camp in street 6", 2),
        ("30 Merchant’s Mansion", 2),
        ("2 other streets", 2),
        ("Best painted (turn 1)", 3),
    ]


def test_the_view_keeps_the_last_finished_turns_points_beside_todays_streets(war):
    war.pin({RATS: 3})
    row = next(row for row in MODE.view(war.state, None).standings if row.warband == RATS)
    assert (row.holds, row.vp) == (("2", "3"), 2)


def test_the_war_ends_after_its_last_turn():
    war = War(last_turn=2)
    war.give(DEAD, 10)
    war.next_turn(2)
    assert (phase_of(war.state), champions(war.state)) == (Phase.OVER, (DEAD,))
    assert "Undead won the campaign with 3 VP." in war.told()
    assert [end.turn for end in war.state.all(TurnEnd)] == [0, 1, 2]
    with pytest.raises(Refusal, match="campaign is over"):
        war.do(give_order, RATS)


def test_a_tie_goes_to_streets_then_to_pins_and_is_then_shared(war):
    assert champions(war.state) == (RATS, MEN, ELVES, DEAD)
    war.do(correct_pins, RATS, 17, "test")
    assert champions(war.state) == (MEN, ELVES, DEAD)
    war.do(award_points, MEN, 1, "test")
    war.give(RATS, 3)
    assert champions(war.state) == (RATS,)


def drive_out_the_skaven(war):
    war.give(MEN, 14)
    war.pin({MEN: 2})
    war.win(2, MEN)
    war.next_turn()


def test_the_last_warband_standing_wins_whatever_the_points():
    war = War(2)
    war.do(award_points, RATS, 20, "test")
    drive_out_the_skaven(war)
    assert (phase_of(war.state), champions(war.state)) == (Phase.OVER, (MEN,))


def test_an_eliminated_warband_returns_only_if_the_setting_allows(war):
    drive_out_the_skaven(war)
    with pytest.raises(Refusal, match="out of the campaign"):
        war.do(enter_city, RATS, "26")
    war = War(2, re_entry=True)
    drive_out_the_skaven(war)
    war.do(enter_city, RATS, "26")
    assert (war.holds(RATS), war.band(RATS).camp, war.pins(RATS)) == ([26], "26", 17)


def test_a_latecomer_camps_on_a_free_edge_street_with_all_its_pins(war):
    war.next_turn(3)
    late = war.do(found_warband, "Latecomers").id
    with pytest.raises(Refusal, match="not at the city's edge"):
        war.do(enter_city, late, "19")
    with pytest.raises(Refusal, match="already held by Skaven"):
        war.override(enter_city, late, "2")
    war.do(enter_city, late, "28")
    assert (war.pins(late), war.vp(late), war.legal(late)) == (18, 2, {1, 26, 29})


def test_a_leaver_empties_its_streets_and_hands_over_its_fights(war):
    war.pin({RATS: 14, MEN: 14})
    war.do(leave_city, RATS)
    assert (war.holds(RATS), war.band(RATS).presence) == ([], Participation.LEFT)
    assert (war.holds(MEN), open_fights(war.state)) == ([4, 14], ())


def test_a_fight_goes_on_without_a_leaver_on_the_table_for_those_who_remain(war):
    war.give(DEAD, 14)
    war.pin({RATS: 14, MEN: 14})
    war.do(leave_city, DEAD, dice=[4])
    fight = war.fight(14)
    assert (fight.sides, fight.defender, fight.scenario) == ((RATS, MEN), "", "chance-encounter")


def test_a_paper_campaign_is_taken_over_at_any_turn():
    game = gathered(2)
    turfs = [
        PaperTurf(warband="1", camp="3", streets=("21", "15"), pins=15, banked=2),
        PaperTurf(warband="2", camp="6", streets=("30",), pins=18),
    ]
    rules = TurfWarRules(missions=False)
    game.do(take_over_war, CITY, rules, 6, turfs, ["14"], replies=[("29",), 2])
    rows = [(r.base, r.holds, r.vp, r.pins_owned) for r in MODE.view(game.state, None).standings]
    assert rows == [("3", ("3", "15", "21"), 6, 15), ("6", ("6", "30"), 4, 18)]
    assert (game.state.one(Calendar).turn, game.state.all(Razed)[0].id) == (6, "14")
    game.do(correct_holder, "29", "1", "test")
    game.do(reveal_orders)
    game.do(begin_trading)
    assert [reward.street for reward in rewards_due(game.state)] == ["30"]


@pytest.mark.parametrize(
    ("streets", "pins", "complaint"),
    [(("6",), 18, "already held"), (("3", "15"), 2, "only 2 pins"), (("99",), 18, "no place")],
)
def test_a_paper_campaign_that_cannot_be_is_refused(streets, pins, complaint):
    turfs = [
        PaperTurf(warband="1", camp="6", pins=18),
        PaperTurf(warband="2", camp="2", streets=streets, pins=pins),
    ]
    with pytest.raises(Refusal, match=complaint):
        gathered(2).do(take_over_war, CITY, TurfWarRules(), 1, turfs)


def test_a_correction_needs_a_reason_and_leaves_past_standings_alone(war):
    war.pin({RATS: 14})
    war.next_turn(2)
    past = war.state.all(TurnEnd)
    with pytest.raises(Refusal, match="Give a reason"):
        war.do(correct_holder, "14", MEN, "  ")
    war.do(correct_holder, "14", MEN, "misread order")
    assert war.reported(Corrected)[0].reason == "misread order"
    assert (war.holds(MEN), war.pins(RATS), war.state.all(TurnEnd)) == ([4, 14], 18, past)


def test_camp_pins_and_treasury_are_corrected(war):
    war.give(RATS, 3)
    war.do(correct_camp, RATS, "3", "test")
    war.do(correct_pins, RATS, 12, "test")
    war.do(correct_treasury, RATS, 40, 2, "test")
    assert (war.band(RATS).camp, war.pins(RATS)) == ("3", 12)
    assert (gold(war.state, RATS), shards(war.state, RATS)) == (40, 2)
    with pytest.raises(Refusal, match="2 pins on the map"):
        war.do(correct_pins, RATS, 1, "test")


def test_a_correction_brings_back_a_warband_and_a_razed_street(war):
    drive_out_the_skaven(war)
    war.do(correct_razed, "3", "test")
    war.give(RATS, 3)
    assert (war.band(RATS).presence, war.state.all(Razed)) == (Participation.PLAYING, ())


def test_a_correction_after_the_end_changes_the_final_standings():
    war = War(last_turn=1)
    war.next_turn()
    war.do(award_points, ELVES, 1, "a missed mission")
    assert MODE.view(war.state, None).standings[0].warband == ELVES


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        (lambda war: war.band(RATS).but(supply=3), "has had 18 pins"),
        (lambda war: war.band(RATS).but(camp="4"), "does not hold"),
        (lambda war: war.band(RATS).but(presence=Participation.LEFT), "has pins on the map"),
        (lambda war: war.band(RATS).but(kept=1, supply=17), "More pins were kept"),
        (lambda war: Razed(id="2", turn=1), "is razed, but has a pin"),
        (lambda war: war.fight(14).but(place="3"), "has no fight"),
        (lambda war: war.fight(14).but(sides=(RATS, DEAD)), "does not match"),
        (lambda war: war.fight(14).but(defender=RATS), "wrong defender"),
        (lambda war: Pin(id="x", warband="9", street="99", holds=True, since=1), "not on the map"),
    ],
)
def test_the_check_finds_planted_damage(war, damage, found):
    war.pin({RATS: 14, MEN: 14})
    assert found in " ".join(MODE.problems(war.state.having([damage(war)])))


def test_a_warband_on_the_map_cannot_be_disbanded_from_under_its_pins(war):
    with pytest.raises(Refusal):
        war.do(disband, RATS)


def test_a_finished_war_is_played_on_and_its_flag_waits_for_the_new_end():
    war = War(last_turn=1)
    war.give(RATS, 14, 18)
    war.do(correct_flag, RATS, "18", True, "test")
    with pytest.raises(Refusal, match="has not ended"):
        war.do(play_on)
    war.next_turn()
    assert war.vp(RATS) == 2 + 1 + 2
    war.do(play_on, replies=[3])
    assert war.state.get(TurnEnd, "1").standings[0].vp == war.vp(RATS) == 2 + 1 + 1
    war.next_turn(2)
    assert war.state.one(Calendar) == Calendar(turn=3, phase=Phase.OVER)
    assert war.vp(RATS) == 2 + 1 + 2
