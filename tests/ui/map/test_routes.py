import math

from app.engine.city.atlas import shrouded_city
from app.engine.service.campaign.overlay import DrawnRoute, Spot, along, berthed, bowed
from app.ui.map.labels import label_size, lay_out

LAPTOP_ZOOM = 0.735


def test_a_route_shows_between_its_ends_and_passes_under_no_other_place_or_name(qapp):
    city, size = berthed(shrouded_city(), {}), label_size(LAPTOP_ZOOM) / LAPTOP_ZOOM
    ribbons = {place: lay_out(place, Spot()).ribbon() for place in city.places}

    def over(point):
        return {
            place.id
            for place, ribbon in ribbons.items()
            if math.dist(point, place.at) < 17 * size
            or ribbon.contains((point[0] - place.at[0]) / size, (point[1] - place.at[1]) / size)
        }

    for route in bowed(city, tuple(map(DrawnRoute, city.links))):
        ends = [city.place(end).at for end in route.ends]
        covers = [over(along(*ends, route.bow, step / 40)) for step in range(41)]
        assert set().union(*covers) == set(route.ends)
        assert covers.count(set()) >= 8, route.ends


def test_an_arrow_takes_the_way_of_its_route_from_either_end():
    city = shrouded_city()
    there, back = bowed(city, (DrawnRoute(("14", "32")), DrawnRoute(("32", "14"))))
    start, end = city.place("14").at, city.place("32").at
    assert any(there.bow)
    assert math.dist(along(start, end, there.bow, 0.3), along(end, start, back.bow, 0.7)) < 0.01
