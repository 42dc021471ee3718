import subprocess
import sys
from itertools import combinations

import networkx as nx
import pytest
import shapely
from shapely import LineString, Point, Polygon

from app.engine.city import paths
from app.engine.city.atlas import ruined_city, shrouded_city
from app.engine.city.berths import berthed
from app.engine.city.generator import generate_city
from app.engine.city.invariants import faults, remarks
from app.engine.city.paths import crossed_routes, obstacle
from app.engine.city.records import PlaceKind, Special, link
from app.engine.errors import Refusal

RUINED, SHROUDED = ruined_city(), shrouded_city()


def shapes(city):
    return {place.id: Polygon(place.outline) for place in city.places}


def spanned(city):
    ground = shapes(city)
    return {
        link(*(next(id_ for id_ in ground if ground[id_].contains(Point(end))) for end in b.ends))
        for b in city.bridges
    }


def test_the_built_in_city_has_32_numbered_streets_and_the_nine_landmarks():
    assert [place.id for place in RUINED.places] == [str(number) for number in range(1, 33)]
    assert {place.id: place.special.value for place in RUINED.places if place.special} == {
        "11": "graveyard",
        "13": "infested",
        "17": "derelict-houses",
        "18": "clock-tower",
        "19": "commons",
        "21": "barracks",
        "29": "tavern",
        "30": "mansion",
        "32": "pumphouse",
    }
    assert {place.id: place.value for place in RUINED.places if place.value != 1} == {"30": 2}


@pytest.mark.parametrize("pair", ["2 14", "4 14", "8 10", "6 7", "11 10", "11 7", "18 14"])
def test_the_moves_of_the_recorded_campaign_are_between_neighbours(pair):
    assert RUINED.touches(*pair.split())


def test_the_sewers_surface_north_east_and_west_and_away_from_the_pumphouse():
    assert RUINED.sewers == ("14", "11", "28")
    north, east, west = (RUINED.place(street).at for street in RUINED.sewers)
    assert north[1] < RUINED.height / 4
    assert east[0] > RUINED.width * 3 / 4
    assert west[0] < RUINED.width / 4
    assert not set(RUINED.sewers) & set(RUINED.neighbours("32"))


def test_streets_are_adjacent_exactly_when_they_share_a_plain_border_or_a_bridge():
    ground, bordering = shapes(RUINED), set()
    for one, other in combinations(ground, 2):
        if ground[one].distance(ground[other]) < 10:
            assert (ground[one].exterior & ground[other].buffer(0.5)).length > 20
            bordering.add(link(one, other))
    assert set(RUINED.links) == bordering | spanned(RUINED)


def test_there_are_eight_camps_by_the_wall_and_no_two_touch():
    assert len(RUINED.camps) == 8
    assert RUINED.camps[:4] == ("2", "4", "6", "8")
    wall = Polygon(RUINED.wall).exterior
    assert all(shapes(RUINED)[camp].distance(wall) < 0.5 for camp in RUINED.camps)
    assert not any(RUINED.touches(*pair) for pair in combinations(RUINED.camps, 2))


def test_no_single_razed_street_splits_the_city():
    for razed in RUINED.by_id:
        standing = RUINED.by_id.keys() - {razed}
        assert paths.linked_to(RUINED.links, min(standing), standing) == standing


def test_a_supply_line_runs_only_through_held_streets_and_tunnels():
    held = {"2", "14", "32"}
    assert paths.linked_to(RUINED.links, "2", held) == {"2", "14"}
    assert paths.linked_to([*RUINED.links, ("14", "32")], "2", held) == held
    assert paths.linked_to(RUINED.links, "8", held) == set()
    assert paths.shortest_path(RUINED.links, "2", "4", {"2", "4", "14"}) == ("2", "14", "4")
    assert paths.shortest_path(RUINED.links, "2", "32", held) is None


@pytest.mark.parametrize("city", [RUINED, SHROUDED])
def test_the_shipped_maps_are_sound(city):
    assert [*faults(city), *remarks(city)] == []


def test_painting_a_shipped_map_imports_no_slow_library():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from app.engine.city.atlas import ruined_city; from app.ui.map.canvas import MapCanvas;"
        "map = MapCanvas(); map.show_city(ruined_city()); map.grab();"
        "print(sorted({'shapely', 'networkx', 'numpy'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_the_fog_city_has_its_settlements_entries_quays_and_bridges():
    assert len(SHROUDED.places) == 48 + 4
    # Three of the 85 links are replaced, and the quay and the two bridges bring seven.
    assert len(SHROUDED.links) == 85 - 3 + 7
    assert len(SHROUDED.of_kind(PlaceKind.ENTRY)) == 8
    assert SHROUDED.neighbours("49") == ("19", "25", "31")
    assert SHROUDED.neighbours("50") == ("7", "8")
    assert SHROUDED.neighbours("51") == ("31", "41")
    wall = Polygon(SHROUDED.wall)
    towns = SHROUDED.of_kind(PlaceKind.SETTLEMENT)
    assert [wall.contains(Point(town.at)) for town in towns] == [False] * 4
    assert all(wall.contains(Point(p.at)) for p in SHROUDED.of_kind(PlaceKind.STREET))


def test_the_fog_city_s_links_cannot_all_be_kept_apart_and_only_five_pairs_cross():
    assert not nx.is_planar(nx.Graph(SHROUDED.links))
    assert sum(len(crossed_routes(SHROUDED, SHROUDED.links, *p)) for p in SHROUDED.links) == 2 * 5


def test_each_route_over_the_river_has_a_bridge_or_the_rock():
    river = LineString(SHROUDED.river.course)
    ways_over = [LineString(b.ends) for b in SHROUDED.bridges] + [Point(SHROUDED.place("38").at)]
    for ends in SHROUDED.links:
        crossing = LineString([SHROUDED.place(end).at for end in ends]) & river
        assert crossing.is_empty or min(crossing.distance(way) for way in ways_over) < 8


def test_a_new_route_may_cross_neither_an_open_route_nor_the_river():
    assert obstacle(SHROUDED, [], "19", "8") == "the river"
    assert obstacle(SHROUDED, SHROUDED.links, "20", "33") == ""
    barred = obstacle(SHROUDED, SHROUDED.links, "7", "33")
    assert barred == "the route from 10 Executioner's Square to 20 Breweries"
    assert obstacle(SHROUDED, [], "50", "19") == ""


def test_the_map_s_own_routes_can_always_be_reopened_past_one_another():
    assert {obstacle(SHROUDED, SHROUDED.links, *ends) for ends in SHROUDED.links} == {""}


@pytest.mark.parametrize("mooring", SHROUDED.moorings)
def test_a_ship_is_shown_in_the_river_by_its_mooring_or_not_at_all(mooring):
    ship = Point(berthed(SHROUDED, {"52": mooring}).place("52").at)
    assert ship.distance(LineString(SHROUDED.river.course)) < 1
    assert ship.distance(Point(SHROUDED.place(mooring).at)) < 130
    assert "52" not in berthed(SHROUDED, {}).by_id


@pytest.mark.parametrize(("streets", "seed"), [(4, 1), (5, 2), (9, 3), (20, 4), (32, 5)])
def test_a_generated_city_is_whole_and_playable(streets, seed):
    city = generate_city(streets, seed)
    ground = shapes(city)
    assert len(ground) == streets
    assert [*faults(city), *remarks(city)] == []
    assert all(ground[place.id].contains(Point(place.at)) for place in city.places)
    overlap = (
        sum(shape.area for shape in ground.values()) - shapely.union_all([*ground.values()]).area
    )
    assert overlap < 10 * streets
    assert all(ground[a].distance(ground[b]) < 2 for a, b in set(city.links) - spanned(city))
    assert len(city.camps) >= min(8, max(2, streets // 5))
    assert city == generate_city(streets, seed) != generate_city(streets, seed + 1)


def test_a_tenfold_city_has_a_camp_for_64_warbands_and_every_landmark():
    city = generate_city(320)
    assert len(city.camps) == 64
    assert {place.special for place in city.places} == {None, *Special}
    assert [*faults(city), *remarks(city)] == []


@pytest.mark.parametrize("streets", [3, 2001])
def test_a_city_past_the_limits_is_refused(streets):
    with pytest.raises(Refusal, match="from 4 to 2,000 streets"):
        generate_city(streets)
