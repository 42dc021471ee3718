import pytest

from app.engine.aftermath.records import Aftermath, Job
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.handover import Takedown
from app.engine.battle.records import Battle, Fighter, Presence
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import end_battle, report_battle
from app.engine.campaigns.fights.starting import set_scenario, start_fight
from app.engine.campaigns.fog_of_war import corrections
from app.engine.campaigns.fog_of_war.alliances import form_alliance
from app.engine.campaigns.fog_of_war.choices import answer_attack, group_attackers
from app.engine.campaigns.fog_of_war.ground import defendable, open_links
from app.engine.campaigns.fog_of_war.orders import legal_moves, set_stance
from app.engine.campaigns.fog_of_war.records import (
    Cause,
    Grouping,
    Holding,
    Matter,
    PendingChoice,
    Phase,
    Stance,
)
from app.engine.campaigns.fog_of_war.settings import FogRules, Income
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.records import TurnEnd
from app.engine.errors import Refusal


def test_a_warband_controls_what_it_takes_and_can_defend_what_is_next_to_it(fog):
    fog.band("A", "17", "39", "4")
    fog.march(A="29")
    assert (fog.at("A"), fog.holds("A")) == ("29", {"29", "17", "39", "4"})
    assert defendable(fog.state, "A", open_links(fog.state)) == ("17",)


def test_a_warband_moves_one_route_and_the_refusal_names_the_rule(fog):
    fog.band("A", "17")
    assert legal_moves(fog.state, "A") == ("18", "29", "39", "40")
    with pytest.raises(Refusal, match="No open route leads from Market Square") as refusal:
        fog.order("A", "5")
    assert refusal.value.rule == "One route a turn"
    with pytest.raises(Refusal, match="no place “99”"):
        fog.order("A", "99")


@pytest.mark.parametrize(("points", "allowed"), [(9, False), (10, True)])
def test_the_pit_is_for_those_who_hold_ten_points(fog, points, allowed):
    fog.band("A", "35", points=points)
    assert ("37" in legal_moves(fog.state, "A")) is allowed


def test_moves_are_simultaneous_so_a_pursuer_finds_nobody_at_home(fog):
    fog.band("A", "18")
    fog.band("B", "17")
    fog.march(A="17", B="29")
    assert not fog.fights and fog.state.get(PendingChoice, "B").matter is Matter.DEFENCE


@pytest.mark.parametrize(("income", "points"), [("occupied", 2 + 4), ("held", 2 + 4 + 1)])
def test_points_come_from_the_primary_and_defendable_locations_and_are_banked(fog, income, points):
    fog.put(FogRules(income=Income(income)))
    fog.band("A", "17", "40", "4", points=3)
    fog.march()
    fog.end()
    assert fog.points("A") == 3 + points == fog.state.get(TurnEnd, "2").standings[0].vp


@pytest.mark.parametrize(
    ("list_id", "place", "points"),
    [
        ("sisters-of-sigmar", "34", 4),
        ("reikland", "34", 2),
        ("remas", "13", 2),
        ("dark-elves", "22", 2),
        ("dwarf-rangers", "19", 2),
        ("black-orcs", "24", 2),
        ("bretonnians", "39", 3),
    ],
)
def test_some_places_are_worth_more_to_some_warbands(fog, list_id, place, points):
    fog.band("A", place, list_id=list_id)
    assert sight_of(fog.state, "A").own.income == points


def test_a_beaten_attacker_goes_back(fog):
    fog.band("A", "18", "4")
    fog.band("B", "17")
    fog.march(A="17")
    assert fog.fight.defender == "B"
    fog.win("B")
    assert (fog.at("A"), fog.holds("B")) == ("18", {"17"})


@pytest.mark.parametrize(
    ("held", "refuge"), [(("39", "43"), "39"), (("43",), "43"), ((), "40")], ids=str
)
def test_a_beaten_defender_goes_to_its_nearest_location_or_else_an_unowned_one(fog, held, refuge):
    fog.band("A", "18")
    fog.band("B", "17", *held)
    fog.march(A="17")
    fog.win("A")
    assert (fog.at("B"), fog.holds("A")) == (refuge, {"17", "18"})
    assert refuge in fog.holds("B")


def test_a_beaten_attacker_does_not_go_back_into_an_enemys_arms(fog):
    fog.band("A", "18", "43")
    fog.band("B", "17")
    fog.band("C", "24")
    fog.march(A="17", C="18")
    fog.win("B")
    fog.do(answer_attack, "A", "")
    assert (fog.at("A"), fog.at("C")) == ("43", "18")


def test_a_drawn_fight_leaves_the_holder_its_ground(fog):
    fog.band("A", "18")
    fog.band("B", "17")
    fog.march(A="17")
    fog.win("")
    assert (fog.at("A"), fog.at("B")) == ("18", "17")


def test_two_that_swap_fight_once_and_the_winner_completes_its_move(fog):
    fog.band("A", "18")
    fog.band("B", "17", "39")
    fog.march(A="17", B="18", dice=[2, 5])
    assert [(fog.cause(fight), fight.place) for fight in fog.fights] == [(Cause.SWAP, "18")]
    fog.win("A")
    assert (fog.at("A"), fog.holds("A")) == ("17", {"17", "18"})
    assert (fog.at("B"), fog.fights) == ("39", ())


def two_intruders(fog, **rest):
    """B enters A's Defendable 39, and C its Controlled 43, three routes from A."""
    fog.band("A", "17", "39", "40", "5", "43", **rest)
    fog.band("B", "22")
    fog.band("C", "2")


def test_the_free_defence_costs_nothing_and_the_warband_returns_win_or_lose(fog):
    two_intruders(fog, points=9)
    fog.march(B="39")
    fog.do(answer_attack, "A", "39")
    fog.win("B")
    assert (fog.at("A"), fog.points("A"), fog.holds("B")) == ("17", 9, {"22", "39"})


def test_a_won_defence_sends_the_attacker_back_and_bars_a_rush(fog):
    two_intruders(fog, points=9)
    fog.march(B="39", C="43")
    fog.do(answer_attack, "A", "39")
    fog.win("A")
    assert (fog.at("A"), fog.at("B"), fog.holds("C")) == ("17", "22", {"2", "43"})


def test_there_is_one_free_defence_even_after_a_battle_for_the_primary(fog):
    two_intruders(fog)
    fog.band("D", "18")
    fog.band("E", "27", "44")
    fog.change("E", at="5")
    fog.put(Holding(id="5", warband="E"))
    fog.march(B="39", D="17", E="40")
    fog.win("A")
    assert [t.place for t in sight_of(fog.state, "A").own.choice.options] == ["39", "40"]
    fog.do(answer_attack, "A", "40")
    fog.win("A")
    assert fog.holds("B") == {"22", "39"} and not fog.fights


def test_a_rush_costs_a_point_a_route_paid_first_and_its_winner_stays(fog):
    two_intruders(fog, points=4)
    fog.march(C="43")
    (threat,) = sight_of(fog.state, "A").own.choice.options
    assert (threat.path, threat.price) == (("17", "40", "5", "43"), 3)
    fog.do(answer_attack, "A", "43")
    assert fog.points("A") == 1
    fog.win("A")
    assert (fog.at("A"), fog.at("C")) == ("43", "2")


def test_a_lost_rush_retreats_as_if_from_the_primary(fog):
    two_intruders(fog, points=3)
    fog.march(C="43")
    fog.do(answer_attack, "A", "43")
    fog.win("C")
    assert (fog.at("A"), fog.points("A"), fog.holds("C")) == ("5", 0, {"2", "43"})


def test_a_place_that_cannot_be_paid_for_falls_without_a_fight(fog):
    two_intruders(fog, points=2)
    fog.march(C="43")
    assert fog.phase == Phase.TRADING and "43" in fog.holds("C")


def test_a_rush_may_pass_through_an_allys_ground_but_not_through_nobodys(fog):
    fog.band("A", "17", "43", points=5)
    fog.band("B", "40", "5")
    fog.band("C", "2")
    before = fog.state
    fog.march(C="43")
    assert "43" in fog.holds("C")
    fog.state = before
    fog.do(form_alliance, "A", "B", maps=True)
    fog.march(C="43")
    assert sight_of(fog.state, "A").own.choice.options[0].price == 3


def test_shoppers_miss_a_rush(fog):
    two_intruders(fog, points=4, list_id="reikland", heroes=2)
    fog.change("C", at="4")
    shopper = fog.heroes("A")[1]
    fog.order("A", shoppers=(shopper,), market="2")
    fog.march(C="43")
    fog.do(answer_attack, "A", "43")
    fog.win("A")
    assert [model.warrior for model in fog.result.side("A").fielded] == [fog.heroes("A")[0]]


@pytest.mark.parametrize(
    ("stance", "fought"),
    [
        (Stance(defend=True, rush_budget=9), ["39"]),
        (Stance(defend=False, rush_budget=3), ["43"]),
        (Stance(defend=False, rush_budget=2), []),
    ],
)
def test_standing_orders_answer_without_asking(fog, stance, fought):
    two_intruders(fog, points=9)
    fog.do(set_stance, "A", stance)
    fog.march(B="39", C="43")
    assert [fight.place for fight in fog.fights] == fought and not fog.state.all(PendingChoice)


def besiege(fog, attackers="ABC", **rest):
    fog.band("D", "17", "22", **rest)
    for name, place in zip(attackers, ("18", "29", "39", "40"), strict=False):
        fog.band(name, place, strength=int(place))
    fog.march(**dict.fromkeys(attackers, "17"))


def test_a_defender_may_fight_its_attackers_together(fog):
    besiege(fog)
    fog.do(group_attackers, "D", [["A", "B", "C"]])
    assert [set(fight.sides) for fight in fog.fights] == [{"A", "B", "C", "D"}]


def test_in_turn_the_defender_picks_the_order_and_the_rest_fight_whoever_beats_it(fog):
    besiege(fog)
    fog.do(group_attackers, "D", [["B"], ["C"], ["A"]])
    assert fog.fight.sides == ("D", "B")
    fog.win("D")
    fog.win("C")
    assert (fog.fight.sides, fog.fight.defender) == (("C", "A"), "C")


def test_mixed_groupings_need_more_than_three_attackers(fog):
    before = fog.state
    besiege(fog)
    with pytest.raises(Refusal, match="all together, or one by one"):
        fog.do(group_attackers, "D", [["A", "B"], ["C"]])
    with pytest.raises(Refusal, match="exactly one"):
        fog.do(group_attackers, "D", [["A"], ["B"]])
    fog.state = before
    besiege(fog, "ABCE")
    fog.do(group_attackers, "D", [["A", "B"], ["C", "E"]])
    assert set(fog.fight.sides) == {"D", "A", "B"}


def test_a_standing_order_takes_the_strongest_attacker_first(fog):
    fog.band("D", "17")
    fog.do(set_stance, "D", Stance(grouping=Grouping.IN_TURN))
    fog.band("A", "18", strength=10)
    fog.band("B", "29", strength=90)
    fog.march(A="17", B="17")
    assert fog.fight.sides == ("D", "B")


def test_between_fights_the_fallen_stay_out_advances_wait_and_each_fight_is_explored(fog):
    besiege(fog, "AB", list_id="reikland", heroes=2)
    fog.do(group_attackers, "D", [["A"], ["B"]])

    fallen = Takedown(victim=models_of(fog.state, "D")[1])
    setup = battle_setup(fog.state, fog.fight)
    fog.do(report_battle, BattleReport(setup=setup, winners=("D",), takedowns=(fallen,)))
    fog.do(set_scenario, fog.fight.id, "skirmish")
    fog.at_random(start_fight, fog.fight.id)
    absent = [f.warrior for f in fog.state.all(Fighter) if f.presence is Presence.ABSENT]
    assert absent == [fog.heroes("D")[1]]
    fog.at_random(end_battle, fog.state.all(Battle)[0].id, ("D",))
    assert not fog.state.all(Battle)
    assert not any(Job.ADVANCE in each.jobs for each in fog.state.all(Aftermath))
    fog.trade()
    assert sum(Job.EXPLORE in each.jobs for each in fog.state.all(Aftermath)) == 2


def test_corrections_change_the_map_and_tell_only_those_concerned(fog):
    fog.band("A", "17", "39", points=2)
    fog.band("B", "4")
    fog.do(corrections.correct_holder, "39", "B", "Misheard")
    assert [e.audience for e in fog.events] == [None, ("A", "B")]
    assert "Shades" not in fog.events[0].text
    fog.do(corrections.correct_primary, "A", "22", "Misheard")
    fog.do(corrections.adjust_points, "A", 5, 3, "A scenario's prize")
    fog.do(corrections.correct_route, "22", "39", "Barricaded on paper")
    assert (fog.holds("A"), fog.holds("B")) == ({"17", "22"}, {"4", "39"})
    assert (fog.points("A"), fog.hatred("A"), legal_moves(fog.state, "A")) == (7, 3, ())
    with pytest.raises(Refusal, match="Give a reason"):
        fog.do(corrections.correct_holder, "39", "", " ")
    with pytest.raises(Refusal, match="no warband stands"):
        fog.do(corrections.correct_primary, "A", "4", "Misheard")
