import pytest

from app.engine.aftermath.rare_items import can_search
from app.engine.aftermath.short_form import BattleReport
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import report_battle, result_by_dice
from app.engine.campaigns.fog_of_war import battles
from app.engine.campaigns.fog_of_war.news import Deed
from app.engine.campaigns.fog_of_war.npcs import fanatics
from app.engine.campaigns.fog_of_war.npcs.ranks import replace_losses
from app.engine.campaigns.fog_of_war.records import (
    Cause,
    FogWarband,
    Holding,
    Hunt,
    Phase,
    Ship,
    Status,
)
from app.engine.campaigns.fog_of_war.turn import carry_out_orders
from app.engine.city.records import City, PlaceKind
from app.engine.content.lists import Rank, list_file
from app.engine.warbands.departures import remove_member, remove_warrior
from app.engine.warbands.hiring import enrol, hire
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.roster import count_of, model_count
from tests.engine.campaigns.fog_of_war.city import Fog

SHIP, MIDDLE_BRIDGE, NORTH_BRIDGE, EAST_QUAY, WEST_QUAY = "52", "50", "51", "25", "49"


def test_an_ordinary_npc_takes_a_random_route_and_the_log_says_why():
    reached = set()
    for seed in range(20):
        fog = Fog(seed=seed)
        fog.band("N", "17", npc=True)
        fog.march()
        reached.add(fog.at("N"))
    assert reached == {"18", "29", "39", "40"}
    assert "takes a route at random" in fog.told(Deed.MOVED)[0]


def rooted(fog, *holds, **rest):
    """Fanatics who hate nobody stay where they are."""
    fog.band("N", "17", *holds, list_id="fanatics", npc=True, **rest)


@pytest.mark.parametrize(
    ("points", "far", "cause", "foe"),
    [(3, 90, Cause.RUSH, "C"), (2, 90, Cause.DEFENCE, "B"), (3, 10, Cause.DEFENCE, "B")],
)
def test_an_npc_meets_the_highest_rated_attacker_that_it_can_pay_for(fog, points, far, cause, foe):
    rooted(fog, "39", "40", "5", "43", points=points)
    fog.band("B", "22", strength=50)
    fog.band("C", "2", strength=far)
    fog.march(B="39", C="43")
    assert [(fog.cause(fight), fight.sides) for fight in fog.fights] == [(cause, ("N", foe))]
    assert f"{foe} rates highest" in (fog.told(Deed.RUSHED) + fog.told(Deed.DEFENDED))[0]


def test_equal_attackers_are_chosen_between_at_random():
    met = set()
    for seed in range(8):
        fog = Fog(seed=seed)
        rooted(fog, "39", "18")
        fog.band("B", "22")
        fog.band("C", "4")
        fog.march(B="39", C="18")
        met.add(fog.fight.sides[1])
    assert met == {"B", "C"}


def test_dice_settle_a_fight_with_ties_rolled_again_and_a_die_for_each_model(fog):
    fog.band("A", "18", list_id="reikland", henchmen=3)
    fog.band("B", "17", list_id="skaven", heroes=2)
    fog.march(A="17")
    result = fog.do(result_by_dice, fog.fight, dice=[4, 4, 2, 5, 6, 1, 2, 1, 3, 1])
    assert result.winners == ("A",)
    assert [(t.victim.warband, t.victim.number) for t in result.takedowns] == [
        ("B", 1),
        ("A", 1),
        ("A", 3),
    ]


def test_npc_against_npc_needs_nobody_and_ends_with_all_wyrdstone_sold(fog):
    rooted(fog)
    fog.band("M", "22", list_id="reikland", npc=True)
    fog.put(Hunt(id="N", quarry="M"))
    # Nightshade's only way out for a warband without points is to the Shades, where they meet.
    # N wins 6 to 1. Nobody falls. A 1 brings it an Orphan, and then each side explores.
    fog.do(carry_out_orders, dice=[1, 6, 2, 2, 2, 2, 1])
    assert (fog.phase, fog.at("N"), fog.at("M")) == (Phase.TRADING, "39", "22")
    assert shards(fog.state, "N") == shards(fog.state, "M") == 0
    assert gold(fog.state, "M") in (45, 60), "one hero's die finds one shard, or two on a 6"


def test_an_npc_replaces_its_dead_with_their_gear_while_the_gold_lasts(fog):
    fog.band("N", "17", list_id="reikland", npc=True, heroes=2, henchmen=3)
    sword = Gear(item="sword", name="Sword", paid=10)
    for warrior in fog.state.all(Warrior):
        fog.put(warrior.but(gear=(*warrior.gear, sword)))
    (group,) = fog.state.where(Warrior, rank=Rank.HENCHMAN)
    fog.do(remove_warrior, fog.heroes("N")[1], "Killed")
    for number in (1, 2):
        fog.do(remove_member, group.id, number, "Killed")
    fog.do(book, "N", "Sale", gold=70)
    fog.do(replace_losses, "N")
    assert (model_count(fog.state, "N"), gold(fog.state, "N")) == (4, 70 - (15 + 10) - (25 + 10))
    assert fog.state.get(Warrior, fog.heroes("N")[1]).carries("sword")
    fog.do(book, "N", "Sale", gold=100)
    for _ in range(2):
        fog.do(replace_losses, "N")
    assert (model_count(fog.state, "N"), gold(fog.state, "N")) == (5, 110 - 35)


def test_before_meeting_a_player_someone_may_spend_the_npcs_gold(fog):
    rooted(fog)
    fog.do(book, "N", "Sale", gold=70)
    fog.band("A", "18")
    fog.march(A="17")
    assert battles.purses_to_spend(fog.state, fog.fight) == ("N",)
    fog.do(battles.outfit_npcs, fog.fight.id)
    assert can_search(fog.state, fog.state.get(Warrior, fog.heroes("N")[0]))
    fog.do(hire, "N", "city-folk")
    assert battles.purses_to_spend(fog.state, fog.fight) == ()


def test_the_pirates_start_on_their_ship_and_go_ashore_on_turn_one():
    fog = Fog(turn=1)
    fog.warband("P", "pirates", npc=True)
    fog.warband("N", "former-guardsmen", npc=True, heroes=3)
    fog.march()
    (ship,) = fog.state.all(Ship)
    assert ship.mooring in (MIDDLE_BRIDGE, NORTH_BRIDGE, EAST_QUAY, WEST_QUAY)
    assert (fog.at("P"), fog.holds("P"), fog.at("N")) == (ship.mooring, {SHIP, ship.mooring}, "26")


def pirates(fog, at, **ship):
    fog.band("P", at, SHIP, list_id="pirates", npc=True)
    fog.put(Ship(id=SHIP, crew="P", mooring=MIDDLE_BRIDGE, **ship))


@pytest.mark.parametrize(
    ("die", "mooring"),
    [(1, ""), (2, ""), (3, ""), (4, NORTH_BRIDGE), (5, EAST_QUAY), (6, WEST_QUAY)],
)
def test_a_die_moves_the_ship_and_its_own_mooring_is_no_move(fog, die, mooring):
    pirates(fog, MIDDLE_BRIDGE)
    fog.march(dice=[die])
    fog.end()
    assert fog.state.get(Ship, SHIP).mooring == (mooring or MIDDLE_BRIDGE)
    assert not mooring or fog.at("P") == SHIP


def test_the_ship_waits_for_its_crew_then_sails_and_they_land_without_a_roll(fog):
    pirates(fog, "24")
    trail = []
    for dice in ([4], [], [], []):
        fog.march(dice=dice)
        assert len([e for e in fog.events if e.text.startswith("The Pirates' ship")]) == len(dice)
        fog.end()
        trail.append((fog.at("P"), fog.state.get(Ship, SHIP).mooring))
    assert trail == [
        ("8", MIDDLE_BRIDGE),
        (MIDDLE_BRIDGE, MIDDLE_BRIDGE),
        (SHIP, NORTH_BRIDGE),
        (NORTH_BRIDGE, NORTH_BRIDGE),
    ]


def test_a_returning_crew_fights_whoever_blocks_it(fog):
    pirates(fog, "8", bound_for=EAST_QUAY)
    fog.band("A", MIDDLE_BRIDGE)
    fog.march()
    assert (fog.fight.place, fog.fight.defender) == (MIDDLE_BRIDGE, "A")


def test_pirates_beaten_on_their_ship_are_eliminated(fog):
    pirates(fog, SHIP, bound_for=EAST_QUAY)
    fog.band("A", MIDDLE_BRIDGE)
    fog.march(A=SHIP)
    assert (fog.fight.scenario, fog.fight.defender) == ("defend-the-find", "P")
    fog.win("A")
    assert (fog.state.get(FogWarband, "P").status, fog.holds("P")) == (Status.DESTROYED, set())


def test_with_no_hatred_anywhere_the_fanatics_stay_put(fog):
    rooted(fog)
    fog.band("A", "3")
    fog.march()
    assert fog.at("N") == "17" and "nobody has earned their hatred" in fog.told(Deed.STAYED)[1]


@pytest.mark.parametrize(("hatred", "step"), [(1, "18"), (2, "40"), (3, "40")])
def test_they_hunt_the_most_hated_and_a_tie_goes_to_the_higher_rating(fog, hatred, step):
    rooted(fog)
    fog.band("A", "11", hatred=2, strength=50)
    fog.band("B", "5", hatred=hatred, strength=60)
    fog.march()
    assert fog.at("N") == step


def test_the_quarry_is_locked_until_attacked_and_then_skipped_once(fog):
    rooted(fog)
    fog.band("A", "5", hatred=9)
    fog.band("B", "11", hatred=1)
    fog.march()
    fog.end()
    fog.change("B", hatred=50)
    fog.march()
    assert set(fog.fight.sides) == {"A", "N"}
    fog.win("A")
    fog.end()
    fog.change("A", hatred=99)
    fog.march()
    assert fog.state.get(Hunt, "N").quarry == "B" and fog.hatred("A") >= 99


def test_with_nobody_else_hated_they_go_for_the_same_warband_again(fog):
    rooted(fog)
    fog.put(Hunt(id="N", spared="A"))
    fog.band("A", "5", hatred=1)
    fog.march()
    assert fog.state.get(Hunt, "N").quarry == "A"


@pytest.mark.parametrize(("models", "folk", "maimed"), [(10, 1, 1), (19, 1, 0), (20, 0, 0)])
def test_they_gain_city_folk_and_a_maimed_in_each_place_up_to_twenty(fog, models, folk, maimed):
    rooted(fog)
    fog.do(enrol, "N", list_file("fanatics").latest().types["city-folk"], models - 1)
    fog.band("A", "5", hatred=1)
    fog.march()
    counts = count_of(fog.state, "N", "city-folk"), count_of(fog.state, "N", "maimed")
    assert counts == (models - 1 + folk, maimed)


def test_a_retreat_brings_no_followers(fog):
    rooted(fog)
    fog.band("A", "18")
    fog.march(A="17")
    fog.win("A")
    assert fog.at("N") != "17" and model_count(fog.state, "N") == 1


@pytest.mark.parametrize(
    ("die", "convert"),
    [(1, "orphan"), (3, "orphan"), (4, "lunatic"), (5, "lunatic"), (6, "bleak-one")],
)
def test_a_victory_brings_a_convert_for_nothing(fog, die, convert):
    rooted(fog)
    fog.band("A", "18")
    fog.march(A="17")
    fog.win("N", dice=[die])
    assert (count_of(fog.state, "N", convert), gold(fog.state, "N")) == (1, 0)


def test_a_convert_needs_a_free_slot(fog):
    rooted(fog, heroes=4)
    fog.band("A", "18")
    fog.march(A="17")
    fog.win("N", dice=[1])
    assert count_of(fog.state, "N", "orphan") == 3


def test_without_the_prophet_they_fall_apart_and_start_again_in_a_free_haunt(fog):
    rooted(fog, "18", heroes=2)
    fog.band("A", "6", "27", "35", "39", "12", "13", hatred=4)
    fog.do(remove_warrior, fog.heroes("N")[0], "Killed")
    fog.march()
    fog.end()
    assert (fog.state.get(FogWarband, "N").status, fog.holds("N")) == (Status.SCATTERED, set())
    fog.do(lambda play: play.delete(play.get(Holding, "12")))
    fog.do(fanatics.raise_prophets)
    assert (fog.at("N"), count_of(fog.state, "N", "prophet"), fog.hatred("A")) == ("12", 1, 5)
    warriors = fog.state.where(Warrior, warband="N")
    spent = sum(w.count * (w.cost + sum(g.paid for g in w.gear)) for w in warriors)
    assert spent + gold(fog.state, "N") == 500


def test_on_a_map_without_their_haunts_they_start_again_in_any_free_street(fog):
    city = fog.state.one(City)
    fog.put(city.but(places=tuple(place.but(name="") for place in city.places)))
    rooted(fog, heroes=2)
    fog.do(remove_warrior, fog.heroes("N")[0], "Killed")
    fog.march()
    fog.end()
    assert fog.told(Deed.RESTARTED) and city.place(fog.at("N")).kind is PlaceKind.STREET


@pytest.mark.parametrize(("hurt", "helped", "hatred"), [(3, 1, 4), (0, 5, 0)])
def test_the_result_form_asks_for_scenario_points_and_common_folk(fog, hurt, helped, hatred):
    rooted(fog)
    fog.band("A", "18", hatred=2)
    fog.march(A="17")
    setup = battle_setup(fog.state, fog.fight).but(scenario="the-frenzied-mob")
    report = BattleReport(setup=setup, winners=("A",))
    replies = [(), (), ("points", "hurt", "helped"), 2, hurt, helped, 0]
    fog.do(report_battle, report, replies=replies)
    assert (fog.points("A"), fog.hatred("A"), fog.at("A")) == (2, hatred, "17")
