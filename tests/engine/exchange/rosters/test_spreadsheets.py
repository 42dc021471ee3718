"""Spreadsheets laid out as players keep them."""

import csv
import io

import msgspec
import pytest

from app.engine.errors import FileError, Refusal
from app.engine.exchange.rosters.draft import Pointing
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake, PreviewPage, bring_in, preview_page
from app.engine.exchange.rosters.reading import Upload
from app.engine.state import State
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.roster import model_count
from tests.engine.exchange.rosters.ravens import (
    CSV,
    FILES,
    assert_ravens,
    previewed,
    workbook,
    zipped,
)

HEADINGS = ["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
CAPTAIN, WARRIOR = [4, 4, 4, 3, 3, 1, 4, 1, 8], [4, 3, 3, 3, 3, 1, 3, 1, 7]
GAP = [None] * 8
LAYOUTS = {
    "a price list beside": [
        ["Name", "Type", "No", "XP", "Equipment", None, "Item", "Price"],
        ["Anna", "Captain", 1, 22, "Sword", None, "Halberd", 10],
        ["Lads", "Warrior", 4, 1, "Axe", None, "Mace", 3],
        [*[None] * 6, "Bow", 10],
    ],
    "a price list to the left, and the types below": [
        ["Weapon", "Cost", None, "Name", "Type", "Qty", "Exp", "Gear"],
        ["Halberd", 10, None, "Anna", "Captain", 1, 22, "Sword"],
        ["Mace", 3, None, "Lads", "Warrior", 4, 1, "Axe"],
        [],
        ["Type", *HEADINGS, "Cost"],
        ["Champion", *WARRIOR, 35],
    ],
    "the printed sheet": [
        ["HEROES"],
        ["Name", "Anna", *GAP, "Equipment", "Skills, injuries etc"],
        ["Type", "Captain", *GAP, "Sword"],
        HEADINGS,
        CAPTAIN,
        ["Experience", 22],
        [],
        ["Name", None, *GAP, "Equipment", "Skills"],
        ["Type"],
        HEADINGS,
        [],
        ["HENCHMEN"],
        ["Name", "Lads", None, "Number", 4, *GAP[:5], "Equipment", "Special rules"],
        ["Type", "Warriors", *GAP, "Axe"],
        HEADINGS,
        WARRIOR,
        ["Group experience", 1],
    ],
    "blocks without labels": [
        *(["Anna (Captain)"], HEADINGS, CAPTAIN, ["Equipment:", "Sword"], ["XP", 22], []),
        *(["Lads (4 Warriors)"], HEADINGS, WARRIOR, ["Axe", "1 XP"]),
    ],
    "blocks with the name beside the profile": [
        *(["Anna", *HEADINGS, "XP"], ["Captain", *CAPTAIN, 22], ["Equipment", "Sword"], []),
        *(["Lads", *HEADINGS, "XP"], ["4 Warriors", *WARRIOR, 1], ["Equipment", "Axe"]),
    ],
    "blocks side by side": [
        ["Name: Anna", *GAP, None, "Name: Lads"],
        ["Type: Captain", *GAP, None, "Type: 4 Warriors"],
        [*HEADINGS, None, *HEADINGS],
        [*CAPTAIN, None, *WARRIOR],
        ["Sword", *GAP, None, "Axe"],
        ["XP: 22", *GAP, None, "XP: 1"],
    ],
    "blocks under one header": [
        ["Name", "Type", "Count", "XP", *HEADINGS],
        *(["Anna", "Captain", 1, 22], [*[None] * 4, *CAPTAIN], ["Equipment:", "Sword"]),
        [None, "Max", None, None, 4, 6, 6, 4, 4, 3, 6, 4, 9],
        *(["Lads", "Warrior", 4, 1], [*[None] * 4, *WARRIOR], ["Axe"]),
    ],
    "a column for each warrior": [
        *(["Name", "Anna", "Lads"], ["Type", "Captain", "Warrior"], ["Count", 1, 4]),
        *(["XP", 22, 1], ["Gear", "Sword", "Axe"]),
        *map(list, zip(HEADINGS, CAPTAIN, WARRIOR, strict=True)),
    ],
}


def warriors(preview):
    return [
        (w.name, w.type_id, w.count, w.xp, [piece.item for piece in w.gear])
        for w in preview.roster.warriors
    ]


ANNA_AND_THE_LADS = [
    ("Anna", "mercenary-captain", 1, 22, ["sword"]),
    ("Lads", "warrior", 4, 1, ["axe"]),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_warband_is_found_among_other_sheets_and_tables(layout):
    preview = previewed(
        workbook(
            Prices=[["Item", "Cost"], ["Sword", 10]],
            Types=[["Type", *HEADINGS, "Cost"], ["Youngblood", *WARRIOR, 15]],
            Band=[
                ["The Ravens"],
                ["Treasury", None, "Wyrdstone"],
                [35, None, 2],
                [],
                *LAYOUTS[layout],
            ]
            if "column" not in layout
            else LAYOUTS[layout],
        )
    )
    assert warriors(preview) == ANNA_AND_THE_LADS
    assert "column" in layout or (preview.roster.gold, preview.roster.shards) == (35, 2)
    assert [each.place for each in preview.unread][-2:] == [
        "The sheet “Prices”",
        "The sheet “Types”",
    ]


@pytest.mark.parametrize(
    "headings",
    [
        "M CC CT F E PV I A Cd",
        "B KG BF S W LP I A MW",
        "M HA HP F R H I A L",
        "M AC AB Fo R Fe I A D",
        "Sz WW US S Wt Żw I A CP",
    ],
)
def test_characteristics_may_be_headed_in_five_other_languages(headings):
    figures = [5, 6, 2, 4, 3, 1, 7, 2, 9]
    table = [["Name", *headings.split()], ["Anna", *figures]]
    block = [["Name", "Anna"], headings.split(), figures]
    for rows in (table, block):
        preview = previewed(workbook(Roster=rows))
        assert str(profile_of(preview.state, preview.roster.warriors[0])) == "5 6 2 4 3 1 7 2 9"


def open_document(rows):
    def cell(text):
        value = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        inside = f"<text:p>{text}</text:p>"
        return f"<table:table-cell office:value-type={value}>{inside}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Roster">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def test_xls_and_ods_read_like_any_table():
    assert_ravens((FILES / "ravens.xls").read_bytes())
    assert_ravens(open_document(csv.reader(io.StringIO(CSV))))


def test_a_stray_cell_far_away_is_named():
    with pytest.raises(FileError, match="stray cell near SG1"):
        previewed(workbook(Roster=[["Name", "Type", *[None] * 498, "x"]]))


def test_a_total_row_is_checked_and_the_likely_cause_given():
    (difference,) = previewed(
        "Name,Type,Count\nAnna,Mercenary Captain,1\nGrug,Ogre Bodyguard,1\nTotal,,1\n"
    ).differences
    assert (difference.key, difference.stated, difference.found) == ("models", 1, 2)
    assert difference.cause == "The file does not count its hirelings."


STRANGE = [
    ["Wer", "Was", "Wieviele", "Punkte"],
    ["Anna", "Captain", 1, 22],
    ["Lads", "Warrior", 4, 1],
]


@pytest.mark.parametrize(
    "upload",
    [
        Upload(data=workbook(Roster=STRANGE), file_name="ravens.xlsx"),
        Upload(text="\n".join("\t".join(map(str, row)) for row in STRANGE)),
    ],
    ids=["workbook", "pasted"],
)
def test_where_it_cannot_tell_the_player_points_at_the_columns(game, upload):
    page = preview_page(State(), upload, Choices())
    assert page.trouble.startswith("No row names the columns") and page.sections == {}
    assert page.grid.pointing == Pointing(first_row=2, last_row=3, columns=("", "type", "", ""))
    with pytest.raises(Refusal, match="No row names"):
        game.do(bring_in, upload, Choices(), Intake())
    choices = Choices(pointing=page.grid.pointing.but(columns=("name", "type", "count", "xp")))
    page = preview_page(State(), upload, choices)
    assert (page.trouble, page.totals["Rating"]) == ("", 5 + 22 + 4 * (5 + 1))
    # All of it can travel to a phone and back.
    assert msgspec.json.decode(msgspec.json.encode(page), type=PreviewPage) == page
    sent = msgspec.json.encode([upload, choices, Intake(name="Rooks")])
    band = game.do(bring_in, *msgspec.json.decode(sent, type=tuple[Upload, Choices, Intake]))
    assert model_count(game.state, band) == 5


def test_another_sheet_can_be_pointed_at():
    sheets = {name: [["Name", "Type"], [name, "Vampire"]] for name in ("Anna", "Bert")}
    preview = previewed(workbook(**sheets), Choices(pointing=Pointing(sheet=1)))
    assert [warrior.name for warrior in preview.roster.warriors] == ["Bert"]
