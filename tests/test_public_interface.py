"""What programs may rely on. Lines may be added here, and never changed or removed."""

import inspect
import json

import pytest

import app.engine
from app.cli import command_parser, main

FUNCTIONS = {"status": ["campaign", "warband", "secrets"], "check": ["file"]}
COMMANDS = [
    "sample turf-war c.wyrd",
    "status c.wyrd --as Ravens --json",
    "check c.wyrd",
    "roster r.csv --json --pdf r.pdf --cards c.pdf --paper a4 --card-size poker",
    "roster r.csv --paper letter --card-size half-index",
    "export c.wyrd out.html --as Ravens",
    "lists --json",
    "serve c.wyrd --host 127.0.0.1 --port 0 --links --json",
    "status c.wyrd --secrets",
    "export c.wyrd out.json --secrets",
]


def keys(words):
    return set(words.split())


def printed(capsys, *words):
    capsys.readouterr()
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_engine_offers_these_names_and_no_more():
    assert set(app.engine.__all__) == {"WyrdtableError", *FUNCTIONS}
    for name, arguments in FUNCTIONS.items():
        assert list(inspect.signature(getattr(app.engine, name)).parameters) == arguments
    with pytest.raises(app.engine.WyrdtableError):
        app.engine.status("no such campaign.wyrd")


@pytest.mark.parametrize("line", COMMANDS)
def test_each_command_and_flag_is_understood(line):
    assert callable(command_parser()[0].parse_args(line.split()).run)


@pytest.mark.parametrize("sample", ["turf-war", "battle", "fog"])
def test_each_sample_is_sound_and_has_a_status(sample, tmp_path, capsys):
    path = tmp_path / "c.wyrd"
    assert main(["sample", sample, str(path)]) == 0
    assert app.engine.check(path) == []
    status = printed(capsys, "status", path)
    assert status == app.engine.status(str(path))
    assert set(status) >= keys("name mode turn phase steps warbands fights")
    for warband in status["warbands"]:
        assert set(warband) >= keys("name type npc base holds vp pins_owned gold rating")
    for fight in status["fights"]:
        assert set(fight) >= keys("place warbands defender")


def test_exported_json_has_these_keys(qapp, tmp_path):
    assert main(["sample", "turf-war", str(tmp_path / "c.wyrd")]) == 0
    assert main(["export", str(tmp_path / "c.wyrd"), str(tmp_path / "c.json"), "--secrets"]) == 0
    document = json.loads((tmp_path / "c.json").read_bytes())
    assert set(document) >= keys("format status turns battles chronicle records")


def test_a_rosters_json_has_these_keys(tmp_path, capsys):
    (tmp_path / "r.csv").write_text("name,type,hero,count,xp\nUlrika,Captain,yes,1,20\n")
    roster = printed(capsys, "roster", tmp_path / "r.csv")
    assert set(roster) >= keys("name type models heroes rating gold shards rout_at warnings")
    assert set(roster["warriors"][0]) >= keys("name type count xp gear")


def test_the_lists_json_has_these_keys(capsys):
    first = printed(capsys, "lists")[0]
    assert set(first) >= keys("id name warriors")
    assert set(first["warriors"][0]) >= keys("id cost starting_xp profile")
    assert set(first["warriors"][0]["profile"]) == keys("M WS BS S T W I A Ld")
