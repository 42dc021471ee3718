"""Small files that were once misread, each with the figures that the rules give it."""

import json

import pytest

from app.cli import main
from app.engine.content.lists import list_file
from app.engine.content.packs import packs_folder, reload_packs
from app.engine.errors import FileError
from app.engine.exchange.packs import pack_problems
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.writing import summary_json
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.profiles import profile_of, save_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import fit_to_fight, model_count, rating
from tests.engine.exchange.rosters.ravens import FILES, entry, previewed, roster_of
from tests.typed import enlist_text, typed

MISREAD = FILES / "misread"


def read(name):
    return previewed((MISREAD / name).read_bytes())


def paid(warrior):
    return [(piece.name, piece.paid) for piece in warrior.gear]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("nr-stash-under-configuration.json", {"gold": 45, "shards": 3, "stash": ["Sword"] * 2}),
        ("nr-dire-wolves.json", {"models": 4, "rating": 40}),
        ("nr-hired-sword-grade.json", {"rating": 76}),
        ("nr-group-gear-halved.json", {"models": 6, "rating": 50, "warnings": []}),
        ("nr-gromril.json", {"models": 3, "warnings": []}),
        ("war-horn.csv", {"rating": 35}),
        ("ridden-mount.yml", {"models": 4, "heroes": 1, "rout_at": 1}),
        ("misses-next-game.yml", {"stash": []}),
        ("orks.yml", {"type": "orcs-and-goblins"}),
        ("price-table.xlsx", {"models": 5, "heroes": 1, "rating": 45}),
        ("army-builder-table.tsv", {"models": 5, "rating": 45}),
        ("typed-forum-list.txt", {"models": 6}),
        ("typed-builder-text.txt", {"models": 4, "rating": 43, "name": "Lantern Company"}),
        ("typed-gear-lines.txt", {"models": 5, "heroes": 2}),
    ],
)
def test_the_figures_are_right_and_agree_with_the_files_own_totals(name, figures):
    summary = summary_json(read(name))
    assert {key: summary[key] for key in figures} == figures
    assert summary["differences"] == ()


def test_a_groups_gear_has_its_number_and_price_for_each_model():
    _, warriors, swordsmen = read("nr-group-gear-halved.json").roster.warriors
    assert (paid(warriors), paid(swordsmen)) == ([("Hammer", 3)] * 2, [("Sword", 10)])


def test_gromril_is_part_of_its_weapon_and_folders_are_no_rules():
    captain = read("nr-gromril.json").roster.warriors[0]
    assert paid(captain) == [("Gromril Sword", 40)]
    assert captain.gear[0].upgrades == ("gromril-weapon",)
    assert [injury.id for injury in captain.injuries] == ["frenzy", "bitter-enmity"]
    for name in ("nr-gromril.json", "nr-group-gear-halved.json"):
        kept = " ".join(
            line for warrior in read(name).roster.warriors for line in warrior.reminders
        )
        assert "Trading Post" not in kept and "Starting Equipment" not in kept


def test_a_cart_has_only_toughness_and_wounds():
    preview = read("nr-plague-cart.json")
    assert str(profile_of(preview.state, preview.roster.warriors[2])) == "0 0 0 0 8 4 0 0 0"


def test_a_hired_swords_grade_is_no_part_of_his_name():
    hired = read("nr-hired-sword-grade.json").roster.warriors[2:]
    assert [(w.type_id, w.upkeep) for w in hired] == [("ogre-bodyguard", 30), ("warlock", 15)]


def test_a_war_horn_is_no_warhorse():
    preview = read("war-horn.csv")
    anna = preview.roster.warriors[0]
    assert anna.carries("war-horn") and not save_of(preview.state, anna)


@pytest.mark.parametrize(("written", "meant"), [("Warhorze", "warhorse"), ("Crosbow", "crossbow")])
def test_a_near_name_is_asked_about_and_never_assumed(written, meant):
    text = f"Name,Type,Equipment\nAnna,Mercenary Captain,{written}\n"
    (doubt,) = previewed(text).doubts
    assert previewed(text).roster.warriors[0].gear[0].item == ""
    assert previewed(text, Choices(matches={doubt.key: meant})).roster.warriors[0].carries(meant)


def test_plurals_are_the_same_name():
    zombies = read("zombies.csv").roster.warriors[1]
    assert (zombies.type_id, zombies.count, zombies.profile.T) == ("zombie", 4, 3)
    text = 'Name,Type,Equipment\nA,Champion,"Horses, Staves, Throwing Knife, Lances"\n'
    items = [piece.item for piece in previewed(text).roster.warriors[0].gear]
    assert items == ["horse", "staff", "throwing-knives", "lance"]


def test_a_mount_is_its_riders_gear_in_a_table_too():
    assert read("ridden-mount.yml").roster.warriors[0].carries("horse")
    (anna,) = previewed("Name,Type\nAnna,Mercenary Captain\nDobbin,Warhorse\n").roster.warriors
    assert anna.carries("warhorse")


def test_a_dog_among_the_gear_is_a_model():
    preview = previewed("Name,Type,Equipment\nAnna,Mercenary Captain,2 Wardogs\n")
    assert [(w.type_id, w.count) for w in preview.roster.warriors][1:] == [("wardog", 2)]


def test_a_repeated_list_in_yaml_is_joined_with_a_warning():
    preview = read("repeated-rules.yml")
    chief = preview.roster.warriors[0]
    assert chief.leader and chief.has_skill("dodge")
    assert "Line 7: “rules” was already given on line 5." in preview.warnings()[0]


def test_one_who_misses_a_game_does_not_fight():
    preview = read("misses-next-game.yml")
    assert [w.name for w in fit_to_fight(preview.state, preview.warband)] == ["Anna", "Gate Watch"]


def test_a_hand_weapon_may_be_any_one_handed_weapon():
    preview = read("orks.yml")
    (doubt,) = preview.doubts
    assert [id_ for id_, _ in doubt.candidates] == ["sword", "axe", "mace", "hammer", "club"]
    assert [w.type_id for w in preview.roster.warriors] == ["orc-boss", "orc-boy"]


def test_items_from_the_annual_are_known():
    items = [piece.item for piece in read("missing-items.csv").roster.warriors[0].gear]
    assert items == ["dagger", "wolfcloak", "rabbits-foot", "sword-breaker"]


def test_a_price_list_under_the_roster_is_named_as_left_out():
    assert [each.place for each in read("price-table.xlsx").unread] == [
        f"Row {number}" for number in (7, 8, 9, 10)
    ]


@pytest.mark.parametrize("name", ["german-profile.csv", "army-builder-table.tsv"])
def test_a_captains_profile_does_not_slip(name):
    preview = read(name)
    assert str(profile_of(preview.state, preview.roster.warriors[0])) == "4 4 4 3 3 1 4 1 8"


@pytest.mark.parametrize("list_id", ["", "reikland"])
@pytest.mark.parametrize(
    ("name", "models"),
    [("inch-marks", 5), ("forum-list", 6), ("builder-text", 4), ("gear-lines", 5)],
)
def test_the_warriors_box_reads_them_too(game, list_id, name, models):
    band = game.do(found_warband, "Ravens").id
    if list_id:
        game.do(choose_list, band, list_id)
    game.do(enlist_text, band, (MISREAD / f"typed-{name}.txt").read_text("utf-8"))
    first, *_, last = game.state.all(Warrior)
    assert model_count(game.state, band) == models
    if name == "builder-text":
        assert rating(game.state, band) == 43
    if name == "inch-marks":
        assert (str(profile_of(game.state, first)), last.count) == ("4 4 4 3 3 1 4 1 8", 4)


def test_a_paste_keeps_its_experience_and_gear_in_the_warriors_box_as_in_an_import():
    text = (
        "Name\tType\tCount\tXP\tEquipment\nAnna\tCaptain\t1\t24\tSword, Axe\n"
        "Lads\tWarrior\t3\t2\tBow"
    )
    for warriors in (typed(text).warriors, previewed(text).roster.warriors):
        assert [(w.count, w.xp, [piece.item for piece in w.gear]) for w in warriors] == [
            (1, 24, ["sword", "axe"]),
            (3, 2, ["bow"]),
        ]


def test_excels_separator_line_is_no_name():
    assert "sep" not in previewed("sep=;\nName;Type\nAnna;Vampire\n").roster.warband.name


@pytest.mark.parametrize("count", ["4E0", "4.00E+00", "4,00E+00", "0.4e1"])
def test_a_count_may_be_written_as_an_exponent(count):
    assert previewed(f"Type;Count\nZombie;{count}\n").roster.warriors[0].count == 4
    assert typed(f"Zombies\t{count}").warriors[0].count == 4


def test_a_raised_figure_is_not_run_into_the_count():
    with pytest.raises(FileError, match="the count must be a whole number, not “2²”"):
        previewed("Type,Count\nZombie,2²\n")


@pytest.mark.parametrize("name", ["Michał Żółć", "Żaneta Bąk", "Jiří Dvořák", "Čeněk Šťastný"])
def test_polish_and_czech_names_survive_windows_1250(name):
    data = f"Name,Type,XP\n{name},Mercenary Captain,20\n".encode("cp1250")
    assert previewed(data).roster.warriors[0].name == name


def test_a_pack_may_be_in_windows_1251():
    text = 'id = "undead"\nname = "Восставшие мертвецы"\n'
    (packs_folder() / "undead.toml").write_bytes(text.encode("cp1251"))
    reload_packs()
    assert list_file("undead").latest().name == "Восставшие мертвецы"


def test_check_says_which_built_in_list_a_pack_changes(capsys):
    assert main(["check", str(MISREAD / "pack-same-id")]) == 0
    assert "my-undead.toml changes the built-in list Undead" in capsys.readouterr().out


def test_a_wrong_choice_in_a_pack_is_refused_with_the_right_ones(tmp_path):
    text = (MISREAD / "pack-same-id" / "my-undead.toml").read_text("utf-8")
    (tmp_path / "a.toml").write_text(text.replace('"hero"', '"HERO"'), "utf-8")
    (problem,) = pack_problems(tmp_path / "a.toml")
    assert "barrow-king.rank" in problem and "hero, henchman" in problem


def test_an_inheritance_marks_its_item_and_a_units_fee_is_its_models():
    sword = entry("Sword", entry("Inheritance"), gold=5)
    bear = entry("Trained Bear", entry("Trained Bear", type="model"), type="unit", gold=130)
    tree = roster_of(entry("Druzhina Captain", sword, type="model"), bear, catalogue="Kislevites")
    captain, bear = previewed(json.dumps(tree)).roster.warriors
    assert (paid(captain), captain.heirloom, bear.cost) == ([("Sword", 5)], "sword", 130)
