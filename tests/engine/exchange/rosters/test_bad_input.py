import csv
import io
import json
import os
import random
import re
from contextlib import suppress

import pytest

from app.engine.errors import FileError, Refusal
from app.engine.exchange.checking import game_problems
from app.engine.exchange.rosters.arrivals import import_roster
from app.engine.exchange.rosters.reading import read_file
from app.engine.exchange.rosters.roster_file import encode_roster, pack_roster
from app.engine.exchange.rosters.writing import roster_csv, summary_text
from tests.engine.exchange.rosters.ravens import CSV, JSON, XML, YAML, previewed, workbook, zipped
from tests.game import Game

ROUNDS = 600 if os.environ.get("WYRDTABLE_THOROUGH") else 25
MEGABYTE = 1024 * 1024
ALIASES = "warband: x\na0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
ENTITIES = '<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aaaa">]><roster name="&a;"/>'


def own_file():
    game = Game()
    band = game.do(import_roster, previewed(YAML).roster)
    return encode_roster(pack_roster(game.state, band.id))


MIRRORED_BLOCK = """Equipment,,,,,,,Anna,Name
Sword,,,,,,,Captain,Type
Ld,A,I,W,T,S,BS,WS,M
8,1,4,1,3,3,4,4,4
"""
REFUSALS = {
    "No row names the columns. Add": lambda: MIRRORED_BLOCK * 2,
    "another game, “Starfall”": lambda: JSON.replace("Mordheim", "Starfall"),
    "another game, “Moonrise”": lambda: zipped({"a.ros": XML.replace("Mordheim", "Moonrise")}),
    "cut short: the JSON": lambda: JSON[:900],
    "cut short: the XML": lambda: XML[:900],
    "zip is cut short": lambda: zipped({"a.ros": XML})[:300],
    "Line 23: the last warrior has no stats": lambda: YAML[: YAML.rindex("    stats")],
    "Line 24: the profile lacks A, Ld": lambda: YAML[: YAML.rindex(", A1")],
    "Line 4 stops after 5 of 22 cells": lambda: CSV[: CSV.rindex(",4,4,3")],
    "Line 4: a quote is never closed": lambda: CSV[: CSV.rindex("Sword")],
    "zip holds no roster": lambda: zipped({"readme.txt": "Hello"}),
    "zip holds 2 rosters": lambda: zipped({"a.ros": XML, "b.ros": XML}),
    "declares entities": lambda: ENTITIES,
    "entities, which": lambda: zipped({"xl/workbook.xml": ENTITIES}),
    "aliases written out": lambda: ALIASES + "heros: *a11\n",
    "the alias *a stands for nothing": lambda: "warband: x\nheros: &a\n  - *a\n",
    "over 10 MB, which": lambda: b" " * (10 * MEGABYTE + 1),
    "over 10 MB when unzipped": lambda: zipped({"a.ros": b" " * (10 * MEGABYTE + 1)}),
    "nested over 64": lambda: '{"roster":' * 65 + "1" + "}" * 65,
    "over 64 levels": lambda: "[" * 100_000,
    "64 levels deep": lambda: "<roster>" + "<a>" * 64,
    "levels deep, which": lambda: "warband: x\nheros: " + "[" * 100_000,
    "over 400,000 tags": lambda: "<roster>" + "<a/>" * 400_001,
    "over 1,000 models": lambda: "Name,Count\nA,600\nB,600\n",
    "It is empty": lambda: " \n",
    "It is a PDF": lambda: b"%PDF-1.4",
    "It is not text": lambda: bytes(range(256)),
    "not a roster that Wyrdtable reads": lambda: "Dear Hans,\nsee you on Tuesday.\n",
    "no warriors": lambda: "Name,Type\n",
    "newer Wyrdtable": lambda: own_file().replace(b'"version": 2', b'"version": 3'),
    "negative experience": lambda: own_file().replace(b'"xp": 24', b'"xp": -4'),
    "list has the wrong id": lambda: own_file().replace(b'"reikland"', b'"../x"'),
    "Line 3: XP must be a whole number, not “1.5”": lambda: CSV.replace(",11,", ",1.5,"),
    "Line 3: hero must be yes or no": lambda: CSV.replace("Champion,yes", "Champion,maybe"),
    "Line 1: “XP” and “Exp” are the same": lambda: CSV.replace("Skills", "Exp"),
    "Line 2: it has 4 cells under 3": lambda: "Name,Gear,XP\nKurt,Sword,Axe,4\n",
    "Line 3: the gold is “9” here but “5” on line 2": lambda: "Name,XP,Gold\nA,1,5\nB,1,9\n",
    "Row 2: XP must be a whole number, not “=1+1”": lambda: workbook(
        Roster=[["Name", "XP"], ["Kurt", "=1+1"]]
    ),
    "Line 3: “gc” was already given on line 2": lambda: YAML.replace("shards", "gc"),
    "Line 9: the profile gives WS twice": lambda: YAML.replace("WS5, BS4", "WS5, WS4"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(FileError, match=re.escape(cause)):
        previewed(REFUSALS[cause]())


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(FileError, match=r"Cannot read gone\.yml"):
        read_file(tmp_path / "gone.yml")
    with pytest.raises(FileError, match="It is a folder"):
        read_file(tmp_path)


def survives(data):
    """Whether it is imported. Anything but a sound campaign or a plain refusal fails."""
    with suppress(FileError, Refusal):
        preview, game = previewed(data), Game()
        assert summary_text(preview)
        band = game.do(import_roster, preview.roster)
        assert game_problems(game.state) == []
        assert roster_csv(game.state, band.id)
        return True
    return False


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at, length = chance.randrange(len(data) + 1), chance.choice([0, 1, 1, 4, 40])
        scrap = chance.choice([*b'",:[](){}#&*-\n\t<>09', b"", b"-1", b"9" * 30, b"1e999", b"\xff"])
        data[at : at + length] = bytes([scrap]) if isinstance(scrap, int) else scrap
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.15 else data)


SAMPLES = {
    "yaml": YAML.encode,
    "csv": CSV.encode,
    "json": JSON.encode,
    "xml": XML.encode,
    "rosz": lambda: zipped({"a.ros": XML}),
    "xlsx": lambda: workbook(Roster=list(csv.reader(io.StringIO(CSV)))),
    "own": own_file,
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_is_refused_or_imported_soundly(kind):
    whole, chance = SAMPLES[kind](), random.Random(kind)
    assert survives(whole)
    assert not all([survives(damaged(whole, chance)) for _ in range(ROUNDS)])  # noqa: C419


@pytest.mark.parametrize("kind", ["json", "own"])
def test_a_value_of_the_wrong_kind_is_refused_or_imported_soundly(kind):
    whole, chance = SAMPLES[kind](), random.Random(kind)
    oddities = [
        None,
        True,
        -1,
        0,
        10**30,
        1.5,
        "",
        "x",
        "\ud800",
        "D0",
        [],
        [1],
        [[]],
        {},
        {"a": 1},
    ]
    outcomes = set()
    for _ in range(2 * ROUNDS):
        tree = json.loads(whole)
        holders = [tree]
        for holder in holders:
            inside = holder.values() if isinstance(holder, dict) else holder
            holders += [each for each in inside if each and isinstance(each, dict | list)]
        holder = chance.choice(holders)
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice(oddities)
        outcomes.add(survives(json.dumps(tree)))
    assert outcomes == {True, False}


WORDS = [
    *["", "", "", "Name", "Name:", "Type", "XP", "Count", "Cost", "Equipment", "Skills:", "Total"],
    *["Heroes", "Henchmen", "Gold", "Stash", "Anna", "Captain", "3 Warriors", "Sword", "Dodge"],
    *["0", "1", "4", "60", "x2", "(", ")", "[85 gc, 28 Warband Rating]", "-", "²", "Horse", "#"],
    *[
        "M\tWS\tBS\tS\tT\tW\tI\tA\tLd",
        "4\t4\t4\t3\t3\t1\t4\t1\t8",
        "20 xp",
        "5gc",
        "Equipment (Axe)",
    ],
]


@pytest.mark.parametrize("between", ["\t", " ", ", ", "a workbook"])
def test_the_games_words_in_any_order_are_refused_or_imported_soundly(between):
    chance, outcomes = random.Random(between), set()
    for _ in range(ROUNDS):
        lines = [chance.choices(WORDS, k=chance.randint(1, 5)) for _ in range(chance.randint(1, 7))]
        lines[:0] = chance.choice(
            [[], [["Name", "Type", "XP"]], [["Anna"], WORDS[-5:-4], WORDS[-4:-3]]]
        )
        if between == "a workbook":
            data = workbook(Roster=["\t".join(line).split("\t") for line in lines])
        else:
            data = "".join(between.join(line) + "\n" for line in lines)
        outcomes.add(survives(data))
    assert outcomes == {True, False}
