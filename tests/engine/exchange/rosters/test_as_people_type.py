"""Rosters that follow no template. Each is read rightly, or warned of, but never misread."""

import pytest

from app.engine.content.lists import Rank
from app.engine.errors import FileError
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.writing import summary_json
from tests.engine.exchange.rosters.ravens import previewed

CAPTAIN = "Name,Type,Count,Equipment\nKlaus,Mercenary Captain,1,"


def gear_of(preview):
    return [piece.item for piece in preview.roster.warriors[0].gear]


def heads(text):
    return [(w.type_id, w.count) for w in previewed(text).roster.warriors]


def offer(preview, fix):
    (key,) = (finding.key for finding in preview.findings if finding.fix == fix)
    return Choices(fixes=frozenset([key]))


@pytest.mark.parametrize(
    ("written", "items"),
    [
        ("2 handed sword", ["double-handed-weapon"]),
        ("Two daggers, two handed axe", ["dagger", "dagger", "double-handed-weapon"]),
        ("Sword & Dagger, mace+shield", ["sword", "dagger", "mace", "shield"]),
        ("Rope and Hook, light armour and helmet", ["rope-and-hook", "light-armour", "helmet"]),
        ("Dagger (2), Sword (10), Shield (5)", ["dagger", "sword", "shield"]),
        ("Dagger (2), Pistols (2)", ["dagger", "dagger", "pistol", "pistol"]),
        ("Axe 5gc, Helmet - 10 gc", ["axe", "helmet"]),
        ("Sword, Lance", ["sword", "lance"]),
        ("Épée, Lance, Lance de cavalerie", ["sword", "spear", "lance"]),
    ],
)
def test_gear_is_read_as_it_was_meant(written, items):
    assert gear_of(previewed(f'{CAPTAIN}"{written}"\n')) == items


def test_a_lance_with_no_mount_may_be_a_french_spear():
    on_foot = f"{CAPTAIN}Lance\n"
    assert gear_of(previewed(on_foot, offer(previewed(on_foot), "Make it a spear"))) == ["spear"]
    assert "French" not in " ".join(previewed(f'{CAPTAIN}"Lance, Warhorse"\n').warnings())


def test_a_groups_gear_that_may_be_a_total_can_be_shared_out():
    text = 'Name,Type,Count,Equipment\nLads,Warrior,3,"3 Spears, 6 Daggers, Shield"\n'
    shared = previewed(text, offer(previewed(text), "Share them out"))
    assert gear_of(shared) == ["spear", "dagger", "dagger", "shield"]


@pytest.mark.parametrize("heading", ["No.", "#", "Nr"])
def test_a_first_column_that_runs_1_2_3_numbers_the_rows(heading):
    text = f"{heading},Type,XP\n1,Mercenary Captain,20\n2,Champion,8\n3,Warrior,0\n"
    assert heads(text) == [("mercenary-captain", 1), ("champion", 1), ("warrior", 1)]
    assert "number the rows" in previewed(text).warnings()[0]


@pytest.mark.parametrize("heading", ["No.", "#"])
def test_any_other_such_column_counts_heads(heading):
    text = f"{heading},Type,XP\n1,Mercenary Captain,20\n4,Warrior,0\n3,Marksman,0\n"
    assert heads(text) == [("mercenary-captain", 1), ("warrior", 4), ("marksman", 3)]


@pytest.mark.parametrize("kind", ["3 Swordsmen", "Swordsmen (3)", "Swordsmen x3", "3x Swordsman"])
def test_a_type_may_hold_the_head_count(kind):
    assert heads(f"Name,Type\nLads,{kind}\n") == [("swordsman", 3)]
    assert heads(f"henchmen:\n- group: Lads ({kind})\n  stats: 4 4 3 3 3 1 3 1 7\n") == [
        ("swordsman", 3)
    ]


def test_a_figure_in_a_henchmans_name_is_offered_as_his_count():
    text = "Name,Type\n7 Samurai,Swordsman\n"
    assert heads(text) == [("swordsman", 1)]
    (group,) = previewed(text, offer(previewed(text), "Make it 7")).roster.warriors
    assert (group.name, group.count) == ("Samurai", 7)


def test_a_type_may_hold_the_rank():
    text = "Name,Type\nA,Champion (Leader)\nB,Promoted Marksman\nC,Elf Ranger (Hired Sword)\n"
    assert [(w.type_id, w.rank, w.leader) for w in previewed(text).roster.warriors] == [
        ("champion", Rank.HERO, True),
        ("marksman", Rank.HERO, False),
        ("elf-ranger", Rank.HIRED_SWORD, False),
    ]


def test_yaml_may_give_count_and_experience_on_lines_of_their_own():
    text = "henchmen:\n- group: Lads (Swordsmen)\n  count: 4\n  xp: 3\n  stats: 4 4 3 3 3 1 3 1 7\n"
    assert summary_json(previewed(text))["rating"] == 4 * (5 + 3)
    with pytest.raises(FileError, match="Line 2: the head count is 2 here, but 4"):
        previewed(text.replace("(Sw", "(2 Sw"))


def test_a_french_header_is_understood():
    text = (
        "Nom;Type;Nombre;Expérience;M;CC;CT;F;E;PV;I;A;Cd;Équipement\n"
        "Gars;Bretteurs;3;2;4;4;3;3;3;1;3;1;7;Lance, Dague\n"
    )
    summary = summary_json(previewed(text))
    assert (summary["rating"], summary["warriors"][0]["gear"]) == (21, ["Spear", "Dagger"])


def test_figures_under_the_table_are_no_warriors():
    footer = "Warband rating,40,,\nRout test,1,,\nGames won,3,,\nGold in treasury,35,Wyrdstone,2\n"
    summary = summary_json(previewed(f"{CAPTAIN}Sword\n{footer}"))
    assert (summary["models"], summary["gold"], summary["shards"]) == (1, 35, 2)
    warnings = " ".join(summary["warnings"])
    assert "Not understood: Line 5 (“Games won, 3”)" in warnings
    assert "gives a rating of 40, and its warriors add up to 25" in warnings


def test_gear_may_run_on_under_a_merged_name_cell():
    assert gear_of(previewed(f"{CAPTAIN}Sword\n,,,Helmet\n")) == ["sword", "helmet"]


def test_a_title_names_a_pasted_warband_and_settles_its_list():
    band = previewed(f"Red Ravens of Marienburg\n\n{CAPTAIN}Sword\n").roster.warband
    assert (band.name, band.list_id) == ("Red Ravens of Marienburg", "marienburg")


@pytest.mark.parametrize(
    ("column", "cell", "warning"),
    [
        ("Status", "Dead", "Otto is imported as one of the living"),
        ("Injuries", "-1 WS", "Otto has the list's profile, without -1 WS"),
    ],
)
def test_what_cannot_be_taken_at_its_word_is_warned_of(column, cell, warning):
    preview = previewed(f"Name,Type,{column}\nOtto,Champion,{cell}\n")
    assert warning in " ".join(preview.warnings())


def test_rows_that_run_on_for_ever_meet_the_limit():
    with pytest.raises(FileError, match="over 50,000 items"):
        previewed(f"{CAPTAIN}Sword\n" + ",,,500 Daggers\n" * 101)
