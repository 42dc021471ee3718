import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor

from app.engine.city.atlas import ruined_city, shrouded_city
from app.engine.city.invariants import faults
from app.engine.city.records import Bridge, City, Crater, Place, PlaceKind, River, Special
from app.engine.service.campaign.overlay import (
    DrawnPin,
    DrawnRoute,
    Overlay,
    PinStyle,
    PlaceMark,
    RouteStyle,
    Spot,
)
from app.engine.service.offers import Badge
from app.ui.map.canvas import MapCanvas
from app.ui.map.picture import artwork_of, map_image
from app.ui.map.sheets import Framing, illustration
from app.ui.map.shelf import take_draft

RATS = Badge(id="1", name="Rats", colour="#2F66A8", emblem="rat")
LOOKS = [
    Spot(),
    Spot(holder=RATS),
    *(Spot(holder=RATS, **{flag: True}) for flag in ("camp", "cut_off", "contested", "razed")),
    Spot(fogged=True),
    Spot(marks=(PlaceMark("two-coins"),)),
    *(Spot(pins=(DrawnPin(RATS, style),)) for style in PinStyle),
    Spot(pins=(DrawnPin(Badge(id="2", name="Bats", colour=RATS.colour, emblem="bat")),)),
]
YARD = Place(id="1", at=(100, 100), outline=((40, 40), (160, 40), (160, 160), (40, 160)))
SMALL = City(width=320, height=200, places=(YARD, Place(id="2", at=(250, 100), name="Well")))

pytestmark = pytest.mark.usefixtures("qapp")


def pixels(city, overlay, width=320):
    image = map_image(city, overlay, width=width)
    return bytes(image.constBits())


@pytest.mark.parametrize("place", ["1", "2"])
def test_every_state_of_a_street_or_a_marker_looks_different(place):
    overlays = [Overlay({place: spot}) for spot in LOOKS] + [Overlay(glowing=frozenset(place))]
    overlays += [Overlay(routes=(DrawnRoute(("1", "2"), style),)) for style in RouteStyle]
    assert len({pixels(SMALL, overlay) for overlay in overlays}) == len(overlays)


def test_a_routes_tag_is_painted_over_a_ribbon_in_its_way():
    across = (Place(id="1", at=(40, 126)), Place(id="3", at=(280, 126)))
    city = SMALL.but(places=(*across, Place(id="2", at=(160, 100), name="Well")))
    bare, tagged = (Overlay(routes=(DrawnRoute(("1", "3"), label=text),)) for text in ("", "3 CP"))
    assert map_image(city, bare, width=320).pixelColor(160, 119).lightness() > 150
    assert map_image(city, tagged, width=320).pixelColor(160, 119).lightness() < 80


POINTS = st.tuples(*[st.sampled_from([-20, 0, 0.1, 40, 41, 90, 160])] * 2)
RINGS = st.lists(POINTS, min_size=3, max_size=5, unique=True).map(tuple)
PLACES = st.builds(
    Place,
    id=st.sampled_from("123"),
    at=POINTS,
    name=st.text(max_size=6) | st.just("A very long name " * 9),
    kind=st.sampled_from(PlaceKind),
    special=st.sampled_from([None, Special.GRAVEYARD, Special.COMMONS]),
    icon=st.sampled_from(["", "rat", "../no such icon"]),
    outline=st.just(()) | RINGS,
)
ODD_CITIES = st.builds(
    City,
    width=st.just(160),
    height=st.just(160),
    places=st.lists(PLACES, max_size=3, unique_by=lambda place: place.id).map(tuple),
    wall=st.just(()) | RINGS,
    gates=RINGS,
    breaches=st.just(()) | RINGS,
    river=st.none() | st.builds(River, course=RINGS, name=st.just("Ooze")),
    bridges=st.tuples(st.builds(Bridge, ends=st.tuples(POINTS, POINTS))),
    crater=st.none() | st.builds(Crater, outline=RINGS),
)


@given(ODD_CITIES)
def test_any_map_that_passes_the_check_can_be_painted(city):
    assert not list(faults(city))
    overlay = Overlay({id_: Spot(holder=RATS, razed=id_ == "1") for id_ in city.by_id})
    assert len(set(pixels(city, overlay, width=80))) > 8


def test_a_ship_that_the_viewer_does_not_know_leaves_no_trace():
    no_ship = SMALL.but(river=River(course=((190, 0), (190, 200))))
    city = no_ship.but(places=(*SMALL.places, Place(id="3", at=(190, 40), kind=PlaceKind.SHIP)))
    hidden = Overlay({"3": Spot(holder=RATS, pins=(DrawnPin(RATS),))}, (DrawnRoute(("3", "2")),))
    assert pixels(city, hidden) == pixels(no_ship, Overlay())
    assert pixels(city, Overlay(ships={"3": "2"})) != pixels(city, Overlay())


@pytest.mark.parametrize("city", [ruined_city(), shrouded_city()], ids=lambda city: city.name)
def test_the_shipped_draft_still_shows_the_city_as_it_is_painted(city):
    artwork = artwork_of(city)
    painted = illustration(artwork, Framing(artwork.page, 1560 / city.width, 1))
    draft = take_draft(artwork, painted.size())
    levels = [np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (painted, draft)]
    assert np.abs(levels[0] - levels[1]).mean() < 4, "run packaging/map_drafts.py"


def test_the_overview_is_read_from_disk_and_painted_afresh_if_that_is_damaged(qtbot, home):
    def opened():
        canvas = MapCanvas()
        qtbot.addWidget(canvas)
        canvas.resize(520, 360)
        canvas.show_city(ruined_city())
        canvas.settle()
        return canvas.grab().toImage()

    painted = opened()
    [cached] = (home / "cache").iterdir()
    magenta = painted.copy()
    magenta.fill(QColor("magenta"))
    cached.write_bytes(magenta.constBits())
    assert opened().pixelColor(20, 60) == QColor("magenta")
    cached.write_bytes(cached.read_bytes()[:5000])
    assert opened() == painted
