import pytest

from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.map_file import map_bytes
from app.engine.city.records import City, PlaceKind
from app.ui.kit.sheets import Sheet
from app.ui.map_editor.chooser import MapChooser
from tests.ui.map_editor.drawing import pick_file


@pytest.fixture
def choose(laptop, monkeypatch, tmp_path):
    def from_file(mode, city):
        laptop.begin(mode)
        sheet, chooser = Sheet("Set-up"), MapChooser(laptop.desk)
        sheet.body.addWidget(chooser)
        laptop.desk.show_sheet(sheet)
        laptop.settle()
        (tmp_path / "sent.wyrdmap").write_bytes(map_bytes(CityMap(city)))
        pick_file(laptop, monkeypatch, "Open a map…", tmp_path / "sent.wyrdmap")
        return chooser.chosen.city

    return from_file


def test_a_turf_war_map_gains_settlements_for_fog_of_war(choose):
    assert len(choose(ModeId.FOG_OF_WAR, ruined_city()).of_kind(PlaceKind.SETTLEMENT)) == 4


def test_a_fog_of_war_map_loses_its_ship_for_turf_war(choose):
    assert set(shrouded_city().by_id) - set(choose(ModeId.TURF_WAR, shrouded_city()).by_id) == {
        "52"
    }


def test_an_empty_map_is_refused_and_the_choice_stands(choose, laptop):
    assert choose(ModeId.TURF_WAR, City()) == ruined_city()
    assert "at least two places" in laptop.words()
