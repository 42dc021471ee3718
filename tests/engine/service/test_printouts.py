import pytest

from app.engine.battle.moments import last_round
from app.engine.battle.morale import morale_of
from app.engine.battle.rules import BattleRules
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.starting import arrange_fight, start_fight
from app.engine.campaigns.records import ModeId
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.exchange.rosters.locks import unlocked
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.offers import Handover
from app.engine.service.pages import Look
from app.engine.service.passwords import password_of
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
from app.engine.warbands.roster import rout_threshold
from tests.engine.battle.table import raise_warband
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
    file = look_at(game, Player("B")).page(roster_file_page("B"))
    assert b"A hidden hoard" in unlocked(file.data, password_of(game.state, "B"))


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


def on_paper_and_at_the_table(game, **terms):
    """Eight models a side, and Red has agreed to test from five."""
    game.do(begin_campaign, "League", ModeId.LEAGUE)
    red, blue = (game.do(raise_warband, name, 8) for name in ("Red", "Blue"))
    game.put(game.state.get(Warband, red).but(rout_at=5))
    game.do(arrange_fight, (red, blue))
    (fight,) = game.state.all(Fight)
    game.put(fight.but(**terms))
    (sheet,) = look_at(game, Public()).page(fight_sheets_page(fight.id)).sheets
    return sheet, game.at_random(start_fight, fight.id), (red, blue)


@pytest.mark.parametrize(("shuffle_card", "rounds"), [(True, 16), (False, 8)])
def test_the_shuffle_card_doubles_the_eight_turns_of_occupy_on_paper_too(
    game, shuffle_card, rounds
):
    rules = BattleRules(shuffle_card=shuffle_card)
    sheet, battle, _ = on_paper_and_at_the_table(game, scenario="occupy", rules=rules)
    assert dict(sheet.rules)["Time"].startswith(f"{rounds} rounds")
    assert last_round(game.state, battle) == rounds


def test_an_agreed_rout_threshold_holds_on_paper_at_the_table_and_on_the_roster(game):
    sheet, battle, sides = on_paper_and_at_the_table(game, scenario="skirmish")
    assert [morale_of(game.state, battle, band).threshold for band in sides] == [5, 2]
    assert [side.rout for side in sheet.sides] == [
        f"Rout tests from {n} out of action" for n in (5, 2)
    ]
    assert [rout_threshold(game.state, band) for band in sides] == [5, 2]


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
