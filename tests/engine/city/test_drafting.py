import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Point, Polygon

from app.engine.city import drafting, scenery
from app.engine.city.atlas import ruined_city
from app.engine.city.borders import by_the_wall, unseen_links
from app.engine.city.invariants import faults, remarks, unreachable
from app.engine.city.paths import crossed_routes
from app.engine.city.records import City, Place, PlaceKind, River, Special
from app.engine.city.settlements import with_settlements
from app.engine.city.specials import made_special
from app.engine.errors import Refusal


def square(x, y, side=100):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


def drawn(*outlines):
    city = City()
    for outline in outlines:
        city = drafting.add_district(city, outline).city
    return city


def ground(city, street):
    return Polygon(city.place(street).outline).area


def test_streets_that_share_a_border_are_linked_and_those_that_meet_at_a_corner_are_not():
    city = drawn(square(0, 0), square(100, 0), square(200, 100))
    assert city.links == (("1", "2"),)
    assert unreachable(city) == ("3",)
    assert [r.text for r in remarks(city)] == [
        "Street 3 cannot be reached from the rest of the city."
    ]


def test_a_street_drawn_over_its_neighbour_s_edge_is_trimmed_to_meet_it():
    city = drawn(square(0, 0), square(80, 0))
    assert (ground(city, "1"), ground(city, "2"), city.links) == (10_000, 8_000, (("1", "2"),))


def test_a_street_drawn_on_top_of_another_takes_its_ground():
    city = drawn(square(0, 0), square(50, 50, 50))
    assert (ground(city, "1"), ground(city, "2"), city.links) == (7_500, 2_500, (("1", "2"),))
    with pytest.raises(Refusal, match="leave nothing of street 2"):
        drafting.add_district(city, square(48, 48, 52))


def test_a_self_crossing_outline_keeps_its_largest_loop_and_says_so():
    edit = drafting.add_district(City(), [(0, 0), (300, 150), (300, 0), (0, 300)])
    assert ground(edit.city, "1") == 300 * 200 / 2
    assert "crossed itself" in edit.remark


@pytest.mark.parametrize("corners", [[], [(5, 5), (90, 90)], [(0, 0), (50, 50), (100, 100)]])
def test_an_outline_that_encloses_nothing_is_refused(corners):
    with pytest.raises(Refusal, match="encloses no ground"):
        drafting.add_district(City(), corners)


def test_pulling_a_shared_border_reshapes_both_streets():
    city = drawn(square(0, 0), square(100, 0))
    city = drafting.pull_border(city, "1", (100, 50), (140, 50), reach=30).city
    assert (ground(city, "1"), ground(city, "2"), city.links) == (12_000, 8_000, (("1", "2"),))


def test_links_set_by_hand_survive_later_drawing_until_they_are_proposed_afresh():
    city = drawn(square(0, 0), square(100, 0), square(400, 0))
    city = drafting.toggle_link(drafting.toggle_link(city, "1", "2").city, "3", "1").city
    city = drafting.add_district(city, square(100, 100)).city
    assert city.links == (("1", "3"), ("2", "4"))
    assert drafting.propose_links(city).city.links == (("1", "2"), ("2", "4"))


def test_a_bridge_links_its_banks_for_as_long_as_it_stands():
    city = drafting.add_bridge(drawn(square(0, 0), square(150, 0)), (95, 50), (155, 50)).city
    assert city.links == (("1", "2"),)
    assert drafting.remove_bridge(city, city.bridges[0]).city.links == ()


def test_a_marker_is_linked_to_its_nearest_places_but_not_over_the_river():
    city = scenery.draw_river(City(), [(500, 0), (500, 700)]).city
    for x in (100, 200, 300, 700):
        city = drafting.add_marker(city, (x, 300)).city
    assert city.links == (("1", "2"), ("2", "3"))


def test_renumbering_and_removing_carry_links_camps_and_sewers_along():
    city = drafting.renumber(ruined_city(), "2", "11").city
    assert (city.camps[0], city.sewers, city.place("2").name) == (
        "11",
        ("14", "2", "28"),
        "Graveyard",
    )
    assert city.neighbours("11") == ruined_city().neighbours("2")
    city = drafting.remove_place(city, "11").city
    assert city.camps[0] == "4"
    assert list(faults(city)) == []


def test_sewer_exits_are_ordered_north_east_west_and_there_are_three_at_most():
    city = ruined_city().but(sewers=())
    for street in ("28", "11", "14"):
        city = drafting.toggle_sewer(city, street).city
    assert city.sewers == ("14", "11", "28")
    with pytest.raises(Refusal, match="three exits"):
        drafting.toggle_sewer(city, "5")


def test_a_special_rule_brings_its_name_and_value_but_keeps_a_name_of_one_s_own():
    plain = Place(id="1", at=(0, 0))
    assert made_special(plain, Special.MANSION).value == 2
    assert made_special(made_special(plain, Special.MANSION), None) == plain
    assert made_special(plain.but(name="Bone Yard"), Special.GRAVEYARD).name == "Bone Yard"


def test_the_place_after_the_two_thousandth_is_refused():
    full = City(places=tuple(Place(id=str(n), at=(n / 2, 5)) for n in range(1, 2001)))
    with pytest.raises(Refusal, match="2,000 places"):
        drafting.add_marker(full, (5, 500))


def test_a_turf_war_map_gains_what_fog_of_war_needs():
    city = with_settlements(ruined_city())
    towns = city.of_kind(PlaceKind.SETTLEMENT)
    assert [len(city.neighbours(town.id)) >= 2 for town in towns] == [True] * 4
    assert not any(crossed_routes(city, city.links, *ends) for ends in city.links)
    assert (len(city.moorings), len(city.of_kind(PlaceKind.SHIP))) == (4, 1)
    assert [*faults(city), *remarks(city)] == []
    assert with_settlements(city) == city


POINTS = st.tuples(st.integers(-50, 400), st.integers(-50, 400))


@given(st.lists(st.tuples(st.lists(POINTS, min_size=3, max_size=6), POINTS), max_size=6))
def test_no_scribble_leaves_an_unsound_map(scribbles):
    city = City()
    for corners, pull in scribbles:
        with suppress(Refusal):
            edit = drafting.add_district(city, corners)
            city = edit.city
            grip = city.place(edit.place).outline[0]
            city = drafting.pull_border(city, edit.place, grip, pull, 30).city
    assert list(faults(city)) == []
    for place in city.places:
        assert Polygon(place.outline).is_valid
        assert Polygon(place.outline).distance(Point(place.at)) < 0.2


def test_a_redrawn_wall_keeps_only_the_gates_that_it_passes():
    city = scenery.draw_wall(City(), square(100, 100, 400)).city
    for near_the_wall in ((300, 108), (495, 300)):
        city = scenery.toggle_gate(city, near_the_wall).city
    assert city.gates == ((300, 100), (500, 300))
    assert scenery.draw_wall(city, square(90, 90, 600)).city.gates == ((300, 90),)
    assert scenery.toggle_gate(city, (310, 100)).city.gates == ((500, 300),)
    with pytest.raises(Refusal, match="on the wall itself"):
        scenery.toggle_breach(city, (300, 300))


def test_without_a_wall_the_edge_is_the_outermost_streets():
    city = drawn(*(square(x, y) for y in (0, 100, 200) for x in (0, 100, 200)))
    assert by_the_wall(city) == set("12346789")


def test_a_place_takes_letters_for_its_number_but_not_a_phrase():
    city = drawn(square(0, 0), square(100, 0))
    assert drafting.renumber(city, "1", "A1").city.links == (("2", "A1"),)
    with pytest.raises(Refusal, match="1 to 8 letters or digits"):
        drafting.renumber(city, "1", "the docks")


def test_streets_stop_at_the_river_and_the_wall_and_so_need_a_bridge():
    city = scenery.draw_wall(City(), square(100, 100, 400)).city
    city = scenery.draw_river(city, [(0, 300), (1000, 300)]).city
    for outline in (square(80, 90, 220), square(80, 290, 220)):
        city = drafting.add_district(city, outline).city
    # The river is 32 wide.
    assert Polygon(city.place("1").outline).bounds == (100, 100, 300, 284)
    assert not city.links
    assert drafting.add_bridge(city, (200, 280), (200, 320)).city.links == (("1", "2"),)


def test_blocks_are_linked_across_a_road_but_not_across_a_crossroads_or_a_field():
    blocks = square(0, 0), square(120, 0), square(0, 120), square(120, 120)[::-1], square(290, 0)
    city = drawn(*blocks)
    assert city.links == (("1", "2"), ("1", "3"), ("2", "4"), ("3", "4"))
    assert drafting.propose_links(city).city.links == city.links


@pytest.mark.parametrize(
    "between",
    [
        {"river": River(course=((110, -50), (110, 200)), width=12)},
        {"wall": ((110, -20), (400, -20), (400, 200), (110, 200))},
        {"places": (Place(id="9", at=(110, 50), outline=((104, 0), (116, 0), (110, 500))),)},
    ],
)
def test_no_road_runs_through_a_river_a_wall_or_a_third_street(between):
    city = drafting.with_places(City(**between), *drawn(square(0, 0), square(120, 0)).places)
    assert not drafting.propose_links(city).city.touches("1", "2")


def test_only_the_links_that_no_border_or_bridge_shows_need_a_line():
    assert unseen_links(ruined_city()) == []
    city = drawn(square(0, 0), square(100, 20, 50), square(150, 70))
    assert unseen_links(drafting.toggle_link(city, "2", "3").city) == [("2", "3")]


def test_a_street_cut_in_two_is_told_of():
    edit = drafting.add_district(drawn(square(0, 0)), [(20, 0), (40, 0), (40, 100), (20, 100)])
    assert ground(edit.city, "1") == 6_000
    assert "cut street 1 in two" in edit.remark


def test_a_scribble_is_refused_at_the_limit():
    chance = random.Random(1)
    scribble = [(chance.uniform(0, 700), chance.uniform(0, 700)) for _ in range(400)]
    with pytest.raises(Refusal, match="more than 50 times"):
        drafting.add_district(City(), scribble)


def test_settlements_keep_off_streets_that_fill_the_corners():
    corners = (20, 20), (700, 20), (20, 440), (700, 440)
    city = with_settlements(drawn(*(square(x, y, 270) for x, y in corners)))
    towns = city.of_kind(PlaceKind.SETTLEMENT)
    assert len({town.at for town in towns}) == 4
    for town in towns:
        assert all(Polygon(p.outline).distance(Point(town.at)) > 30 for p in city.places[:4])
