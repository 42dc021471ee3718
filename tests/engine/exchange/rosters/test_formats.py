import csv
import io
import json

import pytest

from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.reading import read_file
from app.engine.exchange.rosters.writing import summary_json, template_csv
from app.engine.warbands.profiles import profile_of, save_of
from tests.engine.exchange.rosters import ravens
from tests.engine.exchange.rosters.ravens import CSV, JSON, XML, YAML, assert_ravens, previewed

ROWS = list(csv.reader(io.StringIO(CSV)))


def table(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def only_warrior(data):
    preview = previewed(data)
    (warrior,) = preview.roster.warriors
    return preview, warrior


def hero(*lines, heading="Kurt (Champion) [8XP]", stats="M4, WS4, BS3, S3, T3, W1, I3, A1, Ld7"):
    body = "".join(f"    {line}\n" for line in (f"stats: {stats}", *lines))
    return f"warband: Test (Reikland)\nheros:\n  - hero: {heading}\n{body}"


@pytest.mark.parametrize("text", [YAML, CSV, JSON, XML], ids=["yaml", "csv", "json", "xml"])
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        *(("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")),
        *(("utf-16-le", "\n"), ("utf-16-be", "\r"), ("cp1252", "\r\n")),
    ],
)
def test_every_text_format_reads_the_same_however_it_was_saved(text, encoding, ending):
    assert_ravens(text.replace("\n", ending).encode(encoding))


def test_a_rosz_is_a_zip_round_a_ros():
    assert_ravens(ravens.zipped({"Ravens.ros": XML, "__MACOSX/._Ravens.ros": b"\0\1"}))


def test_a_workbook_is_read_from_its_first_sheet_with_a_header():
    assert_ravens(ravens.workbook(Cover=[["My warband"]], Roster=[["A title"], [], *ROWS]))


def test_heroes_and_henchmen_may_have_a_sheet_each():
    rows = [row[:2] + row[3:] for row in ROWS]
    assert_ravens(ravens.workbook(Heroes=rows[:3], Henchmen=[rows[0], rows[3]]))


@pytest.mark.parametrize(
    "text",
    [
        table(ROWS, ";"),
        table(ROWS, "\t"),
        table(ROWS, quoting=csv.QUOTE_ALL),
        "sep=;\n" + table(ROWS, ";"),
        table([["Season 3, week 2"], [], ROWS[0], [""] * 5, *ROWS[1:], ["Total", "", "", "5"]]),
        table([[f" {cell.upper()} " for cell in ROWS[0]], *ROWS[1:]]),
        table([row[::-1] for row in ROWS]),
        table([[f"{cell}.0" if cell.isdigit() else cell for cell in row] for row in ROWS]),
        table([["Heroes"], *ROWS[:3], ["Henchmen"], ROWS[0], ROWS[3]]),
        table(
            [
                *(["Warband: Gallows Ravens"], ["List", "Reikland", "", "Gold", "35 gc"]),
                *(row[:17] for row in ROWS),
                *(["Wyrdstone", "2"], ["Stash", "Dagger x2, Lantern"]),
            ]
        ),
        "```\n"
        + "\n".join(f"| {' | '.join(r)} |" for r in [ROWS[0], ["---"], *ROWS[1:]])
        + "\n```",
    ],
    ids=lambda text: str(len(text)),
)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    assert_ravens(text)


@pytest.mark.parametrize(
    "text",
    [
        YAML.replace("heros", "Heroes ").replace("stats", "STATS").replace("armour", "Armor"),
        YAML.replace("  ", "\t"),
        YAML.replace(" (", "(").replace(" [", "[").replace("gc: ", "gc:"),
        YAML.replace("weapons: Dagger, Hammer", "wepons: [Dagger, Hammer]  # for now"),
        YAML.replace("2x Dagger, Lantern", "\n  - Dagger x2\n  - Lantern"),
        YAML.replace("weapons: Dagger, Sword\n", "weapons: *kit\n").replace(
            "gc:", "notes: &kit Dagger, Sword\ngc:"
        ),
    ],
    ids=lambda text: str(len(text)),
)
def test_toolheim_reads_the_same_however_it_is_typed(text):
    assert_ravens(text)


@pytest.mark.parametrize(
    "name",
    [
        "Kurt: the Bold",
        "Ghoul #2",
        '"Mad" Max',
        "*Star*",
        "Kurt (retired)",
        "No",
        "007",
        "鼠 Ярослав",
    ],
)
def test_a_name_survives_yaml_punctuation(name):
    _, warrior = only_warrior(hero(heading=f"{name} (Champion) [8XP]  # a comment"))
    assert (warrior.name, warrior.type_id, warrior.xp) == (name, "champion", 8)


def test_a_cyrillic_windows_file_is_read_with_a_warning():
    text = "Name;Type\nЯрослав Мудрый;Mercenary Captain\nВладимир Красное Солнышко;Champion\n"
    preview = previewed(text.encode("cp1251"))
    assert preview.roster.warriors[0].name == "Ярослав Мудрый"
    assert "Windows-1251" in preview.warnings()[0]


def test_odd_figures_are_kept():
    stats = "M2D6, WS4, BS3, S3(4), T3, W1, I3, A1, Ld7, Sv+1"
    preview, warrior = only_warrior(hero("armour: Shield", stats=stats))
    profile = profile_of(preview.state, warrior)
    assert (profile.M, profile.S, save_of(preview.state, warrior)) == ("2D6", 3, 6)
    assert warrior.notes == "S 3(4)\nSave +1"


@pytest.mark.parametrize(
    ("lines", "rating"),
    [
        ((), 13),
        (("large: true",), 28),
        (("mount: true",), 10),
        (("attackanimal: yes",), 10),
        (("hiredsword: true", "warbandaddition: 17"), 30),
    ],
)
def test_toolheim_flags_rate_a_model_as_that_format_does(lines, rating):
    assert summary_json(previewed(hero(*lines)))["rating"] == rating


def test_gear_is_matched_through_prices_braces_upgrades_and_plurals():
    line = "weapons: Swords {12gc}, brace of pistols, Gromril Axe, Cross-bow, Dagger (rusty, bent)"
    _, warrior = only_warrior(hero(line))
    assert [(gear.item, gear.upgrades) for gear in warrior.gear] == [
        *(("sword", ()), ("pistol", ()), ("pistol", ())),
        *(("axe", ("gromril-weapon",)), ("crossbow", ()), ("dagger", ())),
    ]
    assert (warrior.gear[0].paid, warrior.gear[-1].note) == (12, "rusty, bent")


def test_mixed_rules_go_to_their_places_and_unknown_ones_are_kept():
    rules = "rules: Dodge, Wizard (Spell of Doom [-1], Hex), Frenzy, Hand Injury, Rule: no, never"
    _, warrior = only_warrior(hero(rules, "achivements: First blood"))
    assert [skill.id for skill in warrior.skills] == ["dodge"]
    assert [(s.name, s.difficulty) for s in warrior.spells] == [("Spell of Doom", 8), ("Hex", 0)]
    assert Flag.FRENZY in warrior.flags
    assert [injury.id for injury in warrior.injuries] == ["hand-injury"]
    assert warrior.reminders == ("Rule: no", "never")
    assert "First blood" in warrior.notes


def test_a_doubtful_name_stays_custom_until_the_player_answers():
    text = hero("weapons: Old Rusty Halberd")
    (doubt,) = previewed(text).doubts
    assert doubt.candidates[0] == ("halberd", "Halberd")
    assert previewed(text).roster.warriors[0].gear[0].name == "Old Rusty Halberd"
    answered = previewed(text, Choices(matches={doubt.key: "halberd"}))
    assert answered.roster.warriors[0].gear[0].item == "halberd"


HERD = """\
warband: Herd (Beastmen)
heros:
  - hero: Horn (Chieftain) [20XP]
    stats: M4, WS4, BS3, S4, T4, W1, I4, A1, Ld7, Sv5+
  - hero: Sellsword (Warlock) [0XP]
    stats: M4, WS2, BS2, S3, T3, W1, I4, A1, Ld8, Sv-
    hiredsword: true
henchmen:
  - group: Bull (1 Minotaur) [0XP]
    stats: M6, WS4, BS3, S4, T4, W3, I4, A3, Ld8, Sv-
  - group: Mob (14 Ungors) [0XP]
    stats: M5, WS3, BS3, S3, T3, W1, I3, A1, Ld6, Sv-
"""


def test_the_file_is_the_authority_and_each_correction_is_only_offered():
    kept = previewed(HERD)
    offers = {finding.fix: finding.key for finding in kept.findings if finding.fix}
    assert {"Use the list's", "Use ours", "Rate at 16", "Rate at 20", "Split into 3"} <= set(offers)
    corrected = previewed(HERD, Choices(fixes=frozenset(offers.values())))
    for preview, rating, counts, move, save in (
        (kept, 25 + 5 + 5 + 70, [1, 1, 1, 14], 4, 5),
        (corrected, 25 + 16 + 20 + 70, [1, 1, 1, 5, 5, 4], 5, None),
    ):
        chief = preview.roster.warriors[0]
        assert summary_json(preview)["rating"] == rating
        assert [warrior.count for warrior in preview.roster.warriors] == counts
        assert (profile_of(preview.state, chief).M, save_of(preview.state, chief)) == (move, save)


def test_a_table_of_types_alone_finds_its_list_and_takes_its_profiles():
    preview = previewed("Type,Qty\nVampire,1\nDregs,2\nZombies,4\n")
    summary = summary_json(preview)
    assert (summary["type"], summary["heroes"], summary["rating"]) == ("undead", 3, 20 + 7 * 5)
    assert summary["warriors"][0]["profile"]["S"] == 4
    assert "taken as Undead" in preview.warnings()[0]


def test_a_warband_of_no_known_list_keeps_everything_as_custom():
    text = "Name,Type,Stats,Injuries,Mood\nZork,Moon Lord,5 5 5 4 4 2 6 2 9,Leg Wound,Grim\n"
    preview, warrior = only_warrior(text)
    assert (preview.roster.warband.list_id, warrior.type_name) == ("", "Moon Lord")
    assert str(profile_of(preview.state, warrior)) == "5 5 5 4 4 2 6 2 9"
    assert warrior.notes == "Mood: Grim"


def test_a_nameless_table_takes_its_files_name(tmp_path):
    (tmp_path / "Night Shift.csv").write_text("Name,Type\nKurt,Champion\n")
    assert read_file(tmp_path / "Night Shift.csv").name == "Night Shift"


def test_the_template_imports_without_a_warning():
    summary = summary_json(previewed(template_csv()))
    assert (summary["models"], summary["rating"], summary["warnings"]) == (5, 25 + 16 + 15, [])


def test_a_newer_catalogue_counts_heads_in_a_child_and_hires_in_a_second_force():
    heads = ravens.model(
        "Warrior", "433331317", "", ravens.kit("Axe", number=4), number=4, rating=20
    )
    unit = ravens.entry(
        *("Warriors", heads, ravens.experience(2, rating=8)),
        type="unit",
        categories=[{"entryId": ravens.HENCHMEN}],
    )
    promotion = ravens.entry("Promu", entryId="0f2c78d6-e019")
    lad = ravens.model("Marksman", "434331317", ravens.HENCHMEN, promotion)
    ogre = ravens.model("Ogre Bodyguard", "632443327", ravens.HIRED_SWORDS, rating=25)
    preview = previewed(json.dumps(ravens.roster_of(unit, lad, hired=[ogre])))
    assert [(w.type_id, w.rank, w.count, w.xp) for w in preview.roster.warriors] == [
        ("warrior", Rank.HENCHMAN, 4, 2),
        ("marksman", Rank.HERO, 1, 0),
        ("ogre-bodyguard", Rank.HIRED_SWORD, 1, 0),
    ]
    assert [gear.item for gear in preview.roster.warriors[0].gear] == ["axe"]
    assert summary_json(preview)["rating"] == 4 * 7 + 5 + 25


def test_without_a_treasury_the_rest_of_the_limit_is_the_gold():
    roster = ravens.roster_of(
        ravens.model("Champion", "443331317", ravens.HEROES),
        costs=[{"typeId": "points", "value": 487}],
        costLimits=[{"typeId": "points", "value": 500}],
    )
    assert previewed(json.dumps(roster)).roster.gold == 13


def test_a_mount_that_the_file_rates_is_not_counted_twice():
    horse = ravens.entry("Warhorse", gold=80, rating=5)
    rider = ravens.model("Mercenary Captain", "444331418", ravens.HEROES, horse)
    assert summary_json(previewed(json.dumps(ravens.roster_of(rider))))["rating"] == 5 + 5


def test_without_a_count_column_the_type_or_the_name_may_give_the_heads():
    preview = previewed("Name,Type\nLads,3x Swordsmen\nMarksmen x2,\n")
    assert [(w.type_id, w.count) for w in preview.roster.warriors] == [
        ("swordsman", 3),
        ("marksman", 2),
    ]
