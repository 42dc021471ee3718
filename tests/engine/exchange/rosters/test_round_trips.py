import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup, ModelRef, Takedown
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.fights.starting import begin_battle
from app.engine.content.lists import list_index
from app.engine.errors import Refusal
from app.engine.exchange.checking import game_problems
from app.engine.exchange.rosters.arrivals import import_roster, update_roster
from app.engine.exchange.rosters.differences import changed_meanwhile, differences, likely_original
from app.engine.exchange.rosters.roster_file import encode_roster, pack_roster
from app.engine.exchange.rosters.writing import roster_csv, roster_text, summary_json
from app.engine.warbands.departures import remove_member, remove_warrior
from app.engine.warbands.editing import amend_warrior, set_portrait
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import add_member, hire
from app.engine.warbands.ledger import gold
from app.engine.warbands.legality import allow_problem, roster_problems
from app.engine.warbands.records import Departed, Portrait, Warband, Warrior
from app.engine.warbands.roster import warriors_of
from app.engine.warbands.starters import muster_starter
from tests.engine.exchange.rosters.ravens import CSV, YAML, previewed
from tests.game import Game

NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20)


def exported(game, warband):
    return previewed(encode_roster(pack_roster(game.state, warband))).roster


def named(game, name):
    return next(warrior for warrior in game.state.all(Warrior) if warrior.name == name)


def fight(game, *sides, fallen=()):
    down = [Takedown(victim=ModelRef(warband=w.warband, warrior=w.id, number=1)) for w in fallen]
    setup = BattleSetup(title="The Mill", sides=sides)
    game.at_random(
        report_battle, BattleReport(setup=setup, winners=sides[:1], takedowns=tuple(down))
    )


def veterans(seed, list_id):
    """A warband of any list after a battle in which everyone fell."""
    game = Game(seed)
    rival = game.do(found_warband, "The rivals of old").id
    band = game.do(found_warband, "Veterans", player="Zoë").id
    game.at_random(choose_list, band, list_id)
    game.at_random(muster_starter, band)
    fight(game, band, rival, fallen=warriors_of(game.state, band)[1:])
    game.do(play_out, band)
    return game, band


LISTS = st.sampled_from([entry.id for entry in list_index()])


@settings(max_examples=12)
@given(st.integers(0, 9999), LISTS, NAMES, st.binary(min_size=1, max_size=20))
def test_export_then_import_is_the_identity(seed, list_id, name, picture):
    game, band = veterans(seed, list_id)
    first = warriors_of(game.state, band)[0]
    game.put(first.but(name=name, notes=f"{name}\n{name}", flavour=name))
    game.do(set_portrait, first.id, picture)
    for problem in roster_problems(game.state, band):
        game.do(allow_problem, band, problem.key)
    home = Game("home")
    copy = home.do(import_roster, exported(game, band)).id
    assert pack_roster(home.state, copy).but(based_on={}) == pack_roster(game.state, band)
    assert [w.but(id="", warband="") for w in warriors_of(home.state, copy)] == [
        w.but(id="", warband="") for w in warriors_of(game.state, band)
    ]
    assert roster_problems(home.state, copy) == ()
    assert game_problems(home.state) == []


@settings(max_examples=12)
@given(st.integers(0, 9999), LISTS)
def test_a_csv_export_comes_back_with_the_same_figures_gear_and_skills(seed, list_id):
    game, band = veterans(seed, list_id)
    before = summary_json(previewed(encode_roster(pack_roster(game.state, band))))
    after = summary_json(previewed(roster_csv(game.state, band)))
    for summary in (before, after):
        summary["warriors"].sort(key=lambda warrior: warrior["name"])
        del summary["warnings"], summary["format"]
    assert after == before


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-x", "@SUM(A1)", "'=1", 'Rats & "Co", Ltd', "Total"]
)
def test_a_name_stays_text_in_a_spreadsheet_and_comes_back_unchanged(game, name):
    band = game.do(import_roster, previewed(YAML).roster, name).id
    game.put(named(game, "Old Hesk").but(name=name))
    data = roster_csv(game.state, band)
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    roster = previewed(data).roster
    assert (roster.warband.name, roster.warriors[1].name) == (name, name)


def test_the_text_for_chat_has_the_totals_and_each_warrior(game):
    band = game.do(import_roster, previewed(YAML).roster).id
    lines = roster_text(game.state, band).splitlines()
    assert lines[:2] == [
        "Gallows Ravens (Reikland Mercenaries)",
        "Rating 63 · Models 5 · Rout test at 2 · Gold 35 · Wyrdstone 2",
    ]
    at = lines.index("Old Hesk (Champion), 11 XP")
    assert lines[at + 1 : at + 5] == [
        "  M3 WS4 BS3 S3 T3 W1 I3 A1 Ld7 Sv–",
        "  Gear: Dagger, Hammer",
        "  Skills: Step Aside",
        "  Injuries: Leg wound (−1 M)",
    ]


class Club:
    """The organiser's campaign, and a player who has taken the Ravens home."""

    def __init__(self):
        self.game, self.home = Game("club"), Game("home")
        self.rival = self.game.do(found_warband, "Rivals").id
        self.band = self.game.do(import_roster, previewed(YAML).roster).id
        self.copy = self.home.do(import_roster, exported(self.game, self.band)).id

    def brought(self):
        return exported(self.home, self.copy)

    def meanwhile(self):
        return changed_meanwhile(self.game.state, self.brought(), self.band)


def test_an_update_shows_its_differences_and_keeps_who_is_who():
    club = Club()
    game, home, hesk = club.game, club.home, named(club.game, "Old Hesk").id
    home.put(named(home, "Old Hesk").but(name="Hesk the Elder", xp=13, gear=()))
    home.put(home.state.get(Warband, club.copy).but(name="My Ravens"))
    home.do(remove_member, named(home, "The Hanged Men").id, 2, "Killed")
    home.do(hire, club.copy, "youngblood", 1, "Pim")
    assert likely_original(game.state, club.brought()).id == club.band
    assert club.meanwhile() == []
    assert differences(game.state, club.brought(), club.band) == [
        "Gold 35 → 20.",
        "Rating 63 → 64.",
        "Hesk the Elder: name Old Hesk → Hesk the Elder; XP 11 → 13; loses Dagger, Hammer.",
        "The Hanged Men: models 3 → 2.",
        "Pim (Youngblood) joins.",
    ]
    for _ in range(2):
        game.do(update_roster, club.brought(), club.band)
        assert (game.state.get(Warrior, hesk).xp, gold(game.state, club.band)) == (13, 20)
        assert [member.number for member in named(game, "The Hanged Men").members] == [1, 3]
        assert (len(game.state.all(Warrior)), len(game.state.all(Departed))) == (4, 1)
        assert differences(game.state, club.brought(), club.band) == []
    assert game.state.get(Warband, club.band).name == "Gallows Ravens"


def test_an_update_warns_only_of_what_the_campaign_changed_meanwhile():
    club = Club()
    club.home.put(named(club.home, "Old Hesk").but(xp=12))
    club.game.do(update_roster, club.brought(), club.band)
    club.home.put(named(club.home, "Old Hesk").but(xp=13))
    assert club.meanwhile() == []
    club.game.do(correct_treasury, club.band, 60, 2, "Rents")
    club.game.do(remove_warrior, named(club.game, "The Hanged Men").id, "Killed")
    assert club.meanwhile() == ["the treasury", "The Hanged Men"]


def test_an_update_can_stand_for_a_fights_steps_so_that_nothing_counts_twice():
    club = Club()
    game, home = club.game, club.home
    fight(game, club.band, club.rival, fallen=[named(game, "Old Hesk")])
    home.do(remove_warrior, named(home, "Old Hesk").id, "Killed")
    home.put(named(home, "Éloïse Voss").but(xp=26))
    (sequence,) = unfinished(game.state, club.band)
    game.do(update_roster, club.brought(), club.band, (sequence.id,))
    game.do(play_out, club.band)
    assert unfinished(game.state, club.band) == ()
    assert (named(game, "Éloïse Voss").xp, gold(game.state, club.band)) == (26, 35)
    assert [(gone.warrior.name, gone.dead) for gone in game.state.all(Departed)] == [
        ("Old Hesk", True)
    ]
    assert game_problems(game.state) == []


def test_steps_that_an_update_does_not_stand_for_can_still_be_played_without_the_dead():
    club = Club()
    fight(club.game, club.band, club.rival, fallen=[named(club.game, "Old Hesk")])
    club.home.do(remove_warrior, named(club.home, "Old Hesk").id, "Killed")
    club.game.do(update_roster, club.brought(), club.band)
    club.game.do(play_out, club.band)
    assert named(club.game, "Éloïse Voss").xp == 24 + 2
    assert game_problems(club.game.state) == []


def test_another_tools_file_updates_by_name_and_leaves_portraits_alone():
    club = Club()
    game, hesk = club.game, named(club.game, "Old Hesk").id
    game.do(set_portrait, hesk, b"face")
    newer = previewed(CSV.replace(",11,", ",14,").replace("The Hanged Men", "New Men")).roster
    game.do(update_roster, newer, club.band)
    assert (game.state.get(Warrior, hesk).xp, game.state.get(Portrait, hesk).picture) == (
        14,
        b"face",
    )
    assert [gone.warrior.name for gone in game.state.all(Departed)] == ["The Hanged Men"]
    assert likely_original(
        game.state, club.brought().but(warband=club.brought().warband.but(name="?"))
    )


def test_a_warband_in_a_battle_cannot_be_updated_nor_a_name_taken_twice():
    club = Club()
    with pytest.raises(Refusal, match="already a warband called Gallows Ravens"):
        club.game.do(import_roster, club.brought())
    other = club.game.do(import_roster, club.brought(), "Other Ravens").id
    club.game.at_random(begin_battle, BattleSetup(title="The Mill", sides=(club.band, other)))
    with pytest.raises(Refusal, match="is in a battle"):
        club.game.do(update_roster, club.brought(), club.band)


def test_a_preview_keeps_the_players_order(game):
    names = [f"Group {letter}" for letter in "QWERTYUIOPAS"]
    table = "Name,Count\n" + "".join(f"{name},2\n" for name in names)
    band = game.do(import_roster, previewed(table).roster).id
    preview = previewed(encode_roster(pack_roster(game.state, band)))
    assert [warrior.name for warrior in warriors_of(preview.state, preview.warband)] == names


def test_a_warband_imported_over_the_limit_can_be_edited_but_cannot_grow(game):
    band = game.do(import_roster, previewed("Name,Count\nRats,150\nMice,150\n").roster)
    rats = warriors_of(game.state, band.id)[0]
    game.do(amend_warrior, rats.but(name="Voles"))
    assert game.state.get(Warrior, rats.id).name == "Voles"
    with pytest.raises(Refusal, match="limited to 200 models"):
        game.do(add_member, rats.id)
