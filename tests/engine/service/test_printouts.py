import pytest

from app.engine.campaigns.fights.records import Fight
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.offers import Handover
from app.engine.service.pages import Look
from app.engine.service.printing.decks import initiative_cards_page
from app.engine.service.printing.fight_sheets import fight_sheets_page
from app.engine.service.printing.printouts import printed_map_page
from app.engine.service.printing.rosters import (
    printed_rosters_page,
    roster_exports_page,
    roster_file_page,
    roster_text_page,
)
from app.engine.service.seats import Organiser, Player, Public
from app.engine.warbands.ledger import book
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fights.arenas import Arena


def look_at(game, seat):
    return Look(seat, game.state, lambda battle=None, since_turn=0: (), shared=True)


def test_printing_copying_or_exporting_a_rivals_roster_in_the_fog_never_shows_its_treasury():
    game = Arena("fog of war")
    addresses = printed_rosters_page(), roster_text_page("B"), initiative_cards_page("B")

    def seen(seat):
        return [look_at(game, seat).page(address) for address in addresses]

    seats = Public(), Organiser(), Player("A"), Player("B")
    before = list(map(seen, seats))
    game.do(book, "B", "A hidden hoard", gold=7000, shards=9)
    assert [seen(seat) == was for seat, was in zip(seats, before, strict=True)] == [True] * 3 + [
        False
    ]
    assert seen(Player("B"))[0].stamp.endswith("alone")
    for seat in seats[:3]:
        file, table, _ = look_at(game, seat).page(roster_exports_page("B")).offers
        assert isinstance(file.to, Handover) and isinstance(table.to, Handover)
        with pytest.raises(Refusal):
            look_at(game, seat).page(file.to.then)
    assert b"A hidden hoard" in look_at(game, Player("B")).page(roster_file_page("B")).data


def test_only_its_sides_are_told_a_fights_place_and_only_a_private_map_has_markers():
    game = Arena("fog of war")
    place = game.state.one(City).place(game.state.all(Fight)[0].place)
    for seat, knows in ((Organiser(), False), (Player("A"), True)):
        look = look_at(game, seat)
        assert (place.name in str(look.page(fight_sheets_page()))) == knows
        spots = look.page(printed_map_page()).city.overlay.spots
        assert any(spot.pins for spot in spots.values()) == knows


def test_the_evenings_sheets_have_each_sides_models_and_rout_threshold(club):
    game = club(SAMPLES["turf-war"])
    graveyard, street = game.page(Public(), fight_sheets_page()).sheets
    assert (graveyard.scenario, street.scenario) == ("Skirmish", "Defend the Find")
    assert (graveyard.where[:7], street.where[:7]) == ("Table 1", "Table 2")
    assert graveyard.diagram and "D6 Zombies" in dict(graveyard.rules)["Graveyard"]
    # A quarter of 12 and of 9, rounded up.
    routs = [(len(side.models), side.rout) for side in graveyard.sides]
    assert routs == [(n, "Rout tests from 3 out of action") for n in (12, 9)]
    assert street.questions == ("How many heroes of each side were inside at the end?",)


def test_a_scenario_changes_the_rout_threshold_on_the_sheet(club):
    game = club(SAMPLES["turf-war"])
    undead = game.state.where(Warband, name="Undead")[0].id
    fight = next(f for f in game.state.where(Fight, settled=None) if undead in f.sides)
    state = game.state.having([fight.but(scenario="the-caravan", defender=undead)])
    (sheet,) = Look(Public(), state, list).page(fight_sheets_page(fight.id)).sheets
    assert [side.rout for side in sheet.sides] == [
        "No rout tests",
        "Rout tests from 5 out of action",
    ]
