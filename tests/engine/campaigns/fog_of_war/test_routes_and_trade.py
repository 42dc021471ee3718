import pytest

from app.engine.aftermath import guide
from app.engine.aftermath.progress import next_job, under_way
from app.engine.aftermath.rare_items import can_search
from app.engine.aftermath.records import Job
from app.engine.aftermath.short_form import BattleReport, result_of
from app.engine.battle.handover import Takedown
from app.engine.campaigns.fights.records import Settled
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import declare_truce, take_result
from app.engine.campaigns.fog_of_war import corrections
from app.engine.campaigns.fog_of_war.alliances import form_alliance
from app.engine.campaigns.fog_of_war.ground import open_links
from app.engine.campaigns.fog_of_war.news import Deed
from app.engine.campaigns.fog_of_war.orders import give_order
from app.engine.campaigns.fog_of_war.records import Order, Route, Work
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.campaigns.fog_of_war.spoils import send_explorers
from app.engine.campaigns.fog_of_war.turn import end_turn
from app.engine.errors import Refusal
from app.engine.events import Overridden
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.records import Warrior


def closing(to):
    return Work(to=to, open=False)


def opening(to):
    return Work(to=to, open=True)


def test_looting_is_heroes_times_the_value_of_the_primary_and_defendable_locations(fog):
    fog.band("A", "17", "40", "4", list_id="reikland", heroes=3)
    fog.march()
    assert (gold(fog.state, "A"), fog.hatred("A")) == (3 * (2 + 4), 1)


@pytest.mark.parametrize("ending", ["battle", "truce"])
def test_there_is_no_looting_after_a_battle_or_a_truce(fog, ending):
    fog.band("A", "17", list_id="reikland")
    fog.band("B", "18")
    fog.march(B="17")
    fog.win("A") if ending == "battle" else fog.do(declare_truce, fog.fight.id)
    fog.trade()
    assert (gold(fog.state, "A"), fog.hatred("A")) == (0, 0)


def test_closing_a_route_costs_a_point_and_the_loot_and_holds_from_the_turns_end(fog):
    fog.band("A", "17", list_id="reikland", points=1)
    fog.band("B", "4", "18")
    fog.band("C", "3")
    fog.order("A", work=closing("18"))
    fog.march()
    assert ("17", "18") in open_links(fog.state)
    assert (fog.points("A"), gold(fog.state, "A"), fog.hatred("A")) == (0, 0, 0)
    fog.end()
    assert ("17", "18") not in open_links(fog.state)
    seen = [sight_of(fog.state, name).barricades for name in "ABC"]
    assert seen == [(("17", "18"),), (("17", "18"),), ()]


def test_a_warband_can_barricade_the_way_by_which_it_came(fog):
    fog.band("A", "18", points=1)
    fog.order("A", "17", work=closing("18"))
    fog.march()
    fog.end()
    assert ("17", "18") not in open_links(fog.state)


def test_a_battle_cancels_route_work_and_refunds_it(fog):
    fog.band("A", "17", points=1)
    fog.band("B", "18")
    fog.order("A", work=closing("29"))
    fog.march(B="17")
    fog.win("A")
    fog.trade()
    assert fog.points("A") == 1
    fog.end()
    assert ("17", "29") in open_links(fog.state)


def test_a_warband_that_is_moved_by_a_correction_has_its_route_work_refunded(fog):
    fog.band("A", "39", points=1)
    fog.order("A", work=opening("5"))
    fog.march()
    fog.do(corrections.correct_primary, "A", "5", "Misheard")
    assert fog.points("A") == 1
    fog.end()
    assert not fog.state.all(Route)


def test_route_work_must_be_paid_for(fog):
    fog.band("A", "17")
    with pytest.raises(Refusal, match="cost 1 CP, and the warband has 0"):
        fog.order("A", work=closing("18"))


def test_a_last_route_cannot_be_closed(fog):
    fog.band("A", "22", points=1)
    fog.put(Route(id="22-37", ends=("22", "37"), open=False))
    with pytest.raises(Refusal, match="last route of Nightshade"):
        fog.order("A", work=closing("39"))


def test_a_neighbours_last_route_is_a_hidden_obstacle(fog):
    fog.band("A", "39", points=1)
    fog.put(Route(id="22-37", ends=("22", "37"), open=False))
    fog.order("A", work=closing("22"))
    fog.march()
    fog.end()
    assert ("22", "39") in open_links(fog.state) and fog.points("A") == 1 + 1


def test_a_new_route_may_share_an_end_with_others(fog):
    fog.band("A", "39", points=1)
    fog.order("A", work=opening("5"))
    fog.march()
    fog.end()
    assert ("5", "39") in open_links(fog.state)


def test_a_new_route_never_crosses_the_river_unless_the_organiser_insists(fog):
    fog.band("A", "35", points=1)
    with pytest.raises(Refusal, match="would cross the river"):
        fog.order("A", work=opening("20"))
    fog.override(give_order, Order(id="A", work=opening("20")))
    marks = [(event.audience, "river" in event.text) for event in fog.reported(Overridden)]
    assert marks == [(("A",), True)]
    fog.march()
    fog.end()
    assert ("20", "35") in open_links(fog.state)


def test_a_known_route_in_the_way_is_refused_and_a_hidden_one_is_refunded(fog):
    fog.band("A", "39", "40", points=1)
    with pytest.raises(Refusal, match="would cross the route from"):
        fog.order("A", work=opening("4"))
    fog.do(corrections.correct_holder, "40", "", "To hide its routes")
    fog.order("A", work=opening("4"))
    fog.march()
    fog.end()
    assert ("4", "39") not in open_links(fog.state) and fog.points("A") == 1 + 1
    assert "unseen" in fog.told(Deed.REFUNDED)[0]


def test_a_closed_route_reopens_unless_a_new_one_now_crosses_it(fog):
    fog.band("A", "17", "39", points=1)
    fog.put(Route(id="17-40", ends=("17", "40"), open=False))
    fog.order("A", work=opening("40"))
    fog.put(Route(id="4-39", ends=("4", "39"), open=True))
    with pytest.raises(Refusal, match="would cross the route from"):
        fog.order("A", work=opening("40"))


@pytest.fixture
def traders(fog):
    """A stands two routes from Brigandsburg."""
    fog.band("A", "5", "43", list_id="reikland", heroes=3, points=2)
    fog.do(book, "A", "Savings", gold=100)
    return fog


def searchers(fog):
    return [hero for hero in fog.heroes("A") if can_search(fog.state, fog.state.get(Warrior, hero))]


def test_each_shopper_costs_a_point_does_not_loot_and_has_the_only_searches(traders):
    fog, sent = traders, traders.heroes("A")[:2]
    fog.order("A", shoppers=sent, market="2")
    fog.march()
    assert (fog.points("A"), gold(fog.state, "A"), searchers(fog)) == (0, 101, list(sent))
    fog.do(hire, "A", "warrior", 3)
    fog.end()
    fog.march()
    with pytest.raises(Refusal, match="sent to a settlement"):
        fog.do(hire, "A", "warrior")
    assert searchers(fog) == []


def test_a_trip_costs_its_point_even_from_inside_the_settlement(fog):
    fog.band("A", "2", list_id="reikland", points=1)
    fog.order("A", shoppers=fog.heroes("A"), market="2")
    fog.march()
    assert fog.points("A") == 0 and searchers(fog)


def test_shoppers_need_a_path_through_own_or_allied_locations(fog):
    fog.band("A", "40", list_id="reikland", points=1)
    fog.band("B", "5", "43")
    with pytest.raises(Refusal, match="No path of known routes"):
        fog.order("A", shoppers=fog.heroes("A"), market="2")
    fog.do(form_alliance, "A", "B", maps=True)
    fog.order("A", shoppers=fog.heroes("A"), market="2")
    assert sight_of(fog.state, "A").own.way_to_market == ("40", "5", "43", "2")


@pytest.mark.parametrize(("enemy_at", "served"), [("2", False), ("42", True), ("30", True)])
def test_only_an_enemys_primary_shuts_a_settlement(traders, enemy_at, served):
    fog = traders
    fog.band("B", enemy_at, "2")
    fog.order("A", shoppers=fog.heroes("A")[:1], market="2")
    fog.march()
    assert (bool(searchers(fog)), fog.points("A")) == (served, 2 - served)


def test_shoppers_come_back_though_their_path_is_cut(traders):
    fog = traders
    fog.band("B", "34")
    fog.order("A", shoppers=fog.heroes("A")[:1], market="2")
    fog.change("A", stance=sight_of(fog.state, "A").own.stance.but(defend=False))
    fog.march(B="43")
    assert "43" in fog.holds("B") and len(searchers(fog)) == 1


def fight_and_win(fog, *, fallen=None, found=0):
    fog.band("B", "40")
    fog.march(B="5")

    def win(play):
        report = BattleReport(setup=battle_setup(play, fog.fight), winners=("A",))
        result = result_of(play, report)
        out = [Takedown(victim=m) for m in result.side("A").fielded if m.warrior == fallen]
        result = result.with_side(result.side("A").but(shards=found))
        take_result(play, fog.fight, Settled.BY_HAND, result.but(takedowns=tuple(out)))
        carry_on(play)

    fog.do(win)
    fog.trade()


def explore(fog, *dice):
    while next_job(fog.state, under_way(fog.state, "A")) is not Job.EXPLORE:
        fog.at_random(guide.do_next_job, "A")
    fog.do(guide.do_next_job, "A", dice=dice)
    if next_job(fog.state, under_way(fog.state, "A")) is Job.KEEP_DICE:
        fog.do(guide.do_next_job, "A")


def test_after_a_battle_a_hero_may_shop_in_place_of_his_exploration_die(traders):
    fog = traders
    fight_and_win(fog)
    fog.do(send_explorers, "A", fog.heroes("A")[:1], "2")
    with pytest.raises(Refusal, match="once a turn"):
        fog.do(send_explorers, "A", fog.heroes("A")[1:2], "2")
    explore(fog, 1, 2, 3)
    assert (shards(fog.state, "A"), fog.points("A"), len(searchers(fog))) == (2, 1, 1)


def test_it_is_too_late_to_shop_once_the_dice_are_rolled(traders):
    fight_and_win(traders)
    with pytest.raises(Refusal, match="must first roll for injuries and explore"):
        traders.do(end_turn)
    explore(traders, 1, 2, 3, 4)
    with pytest.raises(Refusal, match="before the warband explores"):
        traders.do(send_explorers, "A", traders.heroes("A")[:1], "2")


def test_a_hero_who_went_out_of_action_cannot_go(traders):
    fog, hero = traders, traders.heroes("A")[1]
    before = fog.state
    fight_and_win(fog, fallen=hero)
    with pytest.raises(Refusal, match="none who went out of action"):
        fog.do(send_explorers, "A", [hero], "2")
    fog.state = before
    fog.order("A", shoppers=(hero,), market="2")
    fight_and_win(fog, fallen=hero)
    assert (fog.points("A"), searchers(fog)) == (2, [])


@pytest.mark.parametrize(("found", "total"), [(1, 2), (2, 2), (5, 5)])
def test_scenario_wyrdstone_comes_off_what_exploring_finds(traders, found, total):
    fight_and_win(traders, found=found)
    explore(traders, 1, 2, 3, 4)
    assert shards(traders.state, "A") == total


def test_under_a_truce_they_roll_a_die_a_pair_and_one_more_and_the_spare_heroes_roll_apart(traders):
    fog = traders
    fog.band("B", "40", list_id="skaven")
    fog.march(B="5")
    fog.do(declare_truce, fog.fight.id)
    fog.trade()
    # Together 6 and 5 find two shards, one each. Alone, 6 and 5 find two more and make no multiple.
    explore(fog, 6, 5, 6, 5)
    assert (shards(fog.state, "A"), shards(fog.state, "B")) == (3, 1)
    assert (fog.at("A"), fog.at("B")) == ("5", "40")
