import json
from pathlib import Path

import pytest

from app.engine.city import invariants
from app.engine.city.atlas import CityMap, adopt_map, ruined_city, shrouded_city
from app.engine.city.map_file import map_bytes, read_map
from app.engine.city.records import CityPicture, picture_digest
from app.engine.errors import FileError
from app.engine.play import Play
from app.engine.state import State

TEXT = map_bytes(CityMap(ruined_city())).decode()
PICTURED = CityMap(shrouded_city().but(picture=picture_digest(b"paint")), b"paint")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "Ours.wyrdmap"


def test_a_map_comes_back_from_its_file_with_its_picture(file):
    file.write_bytes(map_bytes(PICTURED))
    assert read_map(file) == PICTURED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_saved_again_by_a_text_editor_still_opens(file, encoding):
    file.write_text(json.dumps(json.loads(TEXT), indent=2), encoding=encoding, newline="\r\n")
    assert read_map(file).city == ruined_city()


def test_the_manual_s_example_opens(file):
    manual = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")
    file.write_text(manual.split("```")[1].removeprefix("json"))
    assert read_map(file).city.place("2").title == "2 Old Graves"


def changed(**fields):
    plain = json.loads(TEXT)
    return json.dumps(plain | {"city": plain["city"] | fields})


def with_place(**fields):
    return changed(
        places=[*json.loads(TEXT)["city"]["places"], {"id": "40", "at": [5, 5]} | fields]
    )


BAD_FILES = {
    "is empty": "",
    "not a Wyrdtable map": '{"name": "a roster"}',
    "cut short or garbled at line 1": TEXT[:900],
    "nested too deeply": '{"format": "wyrdtable-map", "city": ' + "[" * 100_000,
    "newer Wyrdtable": TEXT.replace('"version":1', '"version":2'),
    "city: there is no such field as `colour`": changed(colour="red"),
    "links name a place “99”": changed(links=[["1", "99"]]),
    "camps name one place twice": changed(camps=["2", "2"]),
    "linked to itself": changed(links=[["1", "1"]]),
    "width and height": changed(width=0),
    "picture is missing": changed(picture="abc"),
    "The wall needs at least 3": changed(wall=[[1, 1]]),
    "2 places numbered 7": with_place(id="7"),
    "letters or digits": with_place(id=""),
    "Street 40 lies far off the map": with_place(at=[float("nan"), 5]),
    "outline of street 40 lies far off": with_place(outline=[[0, 0], [1e9, 0], [0, 9]]),
    "2,001 places, and the limit is 2,000": changed(
        places=[{"id": str(number), "at": [5, 5]} for number in range(1, 2002)]
    ),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_map_file_is_refused_by_name_and_cause(file, cause):
    file.write_text(BAD_FILES[cause], encoding="utf-8")
    with pytest.raises(FileError, match=f"“Ours.wyrdmap”.*{cause}"):
        read_map(file)


def test_a_map_file_over_the_limit_or_missing_is_refused(file):
    with pytest.raises(FileError, match="could not be read"):
        read_map(file)
    with file.open("wb") as stream:
        stream.truncate(40_000_001)
    with pytest.raises(FileError, match="limit of 40 MB"):
        read_map(file)


def test_the_check_finds_a_lost_picture_and_a_new_map_drops_the_old_picture():
    play = Play(State())
    adopt_map(play, PICTURED)
    assert list(invariants.problems(play)) == []
    assert "picture is missing" in next(invariants.problems(play.having([CityPicture()])))
    adopt_map(play, CityMap(ruined_city()))
    assert play.find(CityPicture, "") is None
