"""Memory, notes, a place's rule and the ending, as each seat is shown them."""

from app.engine.campaigns.fog_of_war.records import Route
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.lanes import CAMPAIGN_LANE, warband_lane
from app.engine.service.campaign.fog_of_war.journal import fog_log_page
from app.engine.service.campaign.fog_of_war.screen import WRITE_MAP_NOTE, map_notes_page
from app.engine.service.campaign.fog_of_war.turn import END_TURN, READ_REPORT
from app.engine.service.chronicle.screen import chronicle_page
from app.engine.service.chronicle.web_page import web_page
from app.engine.service.offers import Go, ScreenId
from app.engine.service.outcomes import Refused
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Organiser, Player, Public
from app.engine.service.tonight.page import tonight_page
from tests.club import offer_named
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import laid_out, marks, screen

TABLE, A, B = Organiser(), Player("A"), Player("B")


def pages(night, seat):
    places = (Go(ScreenId.CAMPAIGN), chronicle_page(), tonight_page(), fog_log_page())
    return [night.page(seat, each, shared=True) for each in places]


def cut_off_from_the_square():
    """A held the Market Square, with C next to it at 29, and has lost it to B."""
    fog = Fog()
    fog.band("A", "4", "17")
    fog.band("B", "39")
    fog.band("C", "29")
    fog.march()
    fog.end()
    fog.march(B="17")
    fog.end()
    return fog


def test_a_map_keeps_what_it_saw_and_learns_nothing_more_of_it(club):
    fog = cut_off_from_the_square()
    night = club(laid_out(fog))
    overlay = screen(night, A).map.view.overlay
    spot = overlay.spot("29")
    assert spot.fogged and [pin.faded for pin in spot.pins] == [True]
    assert spot.notes[0] == "Last seen on turn 3, when another warband occupied it"
    assert {r.ends for r in overlay.routes if r.faded} == {
        ("17", n) for n in ("18", "29", "39", "40")
    }
    assert not overlay.spot("35").marks, "it never saw beyond"
    fog.put(Route(id="17-29", ends=("17", "29"), open=False))
    fog.change("C", at="35")
    assert pages(club(laid_out(fog)), A) == pages(night, A)


def test_a_note_is_its_players_alone_and_is_undone_in_his_lane(club):
    night = club(laid_out(cut_off_from_the_square()))
    others = (B, TABLE, Public(), Organiser(secrets=True))
    before = [pages(night, seat) for seat in others]
    night.do(A, WRITE_MAP_NOTE("A", "29", " <b>Rats</b>\n here "))
    assert "Your note: <b>Rats</b> here" in screen(night, A, place="29").place.lines
    assert [pages(night, seat) for seat in others] == before
    assert night.send(B, WRITE_MAP_NOTE("A", "29", "")) == Refused(NOT_YOURS)
    assert "has 201" in night.send(A, WRITE_MAP_NOTE("A", "29", "x" * 201)).reason
    assert "no place" in night.send(A, WRITE_MAP_NOTE("A", "99", "x")).reason
    night.do(A, WRITE_MAP_NOTE("A", "29", ""))
    assert len(night.page(A, map_notes_page("A")).offers) == 1
    night.service.undo(A, warband_lane("A"))
    assert night.page(A, map_notes_page("A")).offers[1].detail == "<b>Rats</b> here"


def test_nobody_else_can_tell_that_a_place_has_a_rule_for_a_warband(club):
    def standing_at(place):
        fog = Fog()
        fog.put(FogRules(place_rules=True))
        fog.band("A", place, list_id="reikland", heroes=2)
        fog.band("B", "3")
        fog.march()
        return club(laid_out(fog))

    square, quiet = standing_at("17"), standing_at("12")
    for seat in (B, TABLE, Public()):
        assert pages(square, seat) == pages(quiet, seat)
    search = screen(square, A).offers[0]
    assert search.label == "Search Market Square"
    assert square.send(TABLE, search) == Refused(NOT_YOURS)
    square.do(A, search, dice=[6, 5])
    for night in (square, quiet):
        night.do(A, READ_REPORT("A"))
    for seat in (B, TABLE, Public()):
        assert pages(square, seat) == pages(quiet, seat)


def test_the_ending_shows_everyone_every_turn_and_undoing_it_leaves_a_mark(club):
    fog = cut_off_from_the_square()
    fog.put(FogRules(last_turn=4))
    fog.march()
    night = club(laid_out(fog))
    night.do(A, WRITE_MAP_NOTE("A", "29", "My own words"))

    def replayed():
        overlay = night.page(Public(), chronicle_page("2"), shared=True).city.overlay
        return [pin.badge.id for pin in overlay.spot("39").pins]

    def published():
        return web_page(night.service.look(Public()), b"", lambda _: None).decode()

    assert replayed() == [] and 'class="pin primary' not in published()
    assert screen(night).offers[0].label == "End the campaign"
    night.do(TABLE, END_TURN())
    assert replayed() == ["B"] and "My own words" not in published()
    assert published().count('class="pin primary') >= 3 * 3
    final = night.page(Public(), offer_named(screen(night, Public()), "Final standings").to)
    assert final.title == "The city belongs to B"
    assert [(row.id, row.points) for row in final.rows] == [("B", 7), ("A", 3), ("C", 3)]
    night.service.undo(TABLE, CAMPAIGN_LANE)
    assert replayed() == []
    assert marks(night) == ["Undone after it had been seen: Turn 4 ended, and the fog lifted."]
