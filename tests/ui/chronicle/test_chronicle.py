import json
from html.parser import HTMLParser

import pytest
from PySide6.QtGui import QImage

from app.engine.battle.handover import BattleResult
from app.engine.events import Happened
from app.engine.samples.catalogue import SAMPLES
from app.engine.warbands.founding import amend_warband
from app.engine.warbands.records import Warband
from app.ui.kit import pickers

NAME = '<b>Rats & "Co"</b>'


def named(state, name):
    return state.where(Warband, name=name)[0]


@pytest.fixture(autouse=True)
def chronicle(laptop):
    def build(session):
        SAMPLES["turf-war"](session)
        rats = named(session.state, "Skaven")
        session.do(amend_warband, rats.but(name=NAME))
        session.do(
            lambda play: play.report(Happened(text="A whispered plot.", audience=(rats.id,)))
        )
        for text in ("Skab grew a tail.", "Tik lost an ear."):
            session.do(lambda play, t=text: play.report(Happened(text=t, warband=rats.id)))

    laptop.start_on(build).go("chronicle")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.words, self.tags, self.addresses = "", [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.words += data


def published(laptop, monkeypatch, tmp_path, kind, reader=None):
    monkeypatch.setattr(pickers, "file_to_save", lambda *args: tmp_path / args[-1])
    laptop.take_next_step()
    if reader:
        laptop.sheet.reader.setCurrentIndex(laptop.sheet.reader.findData(reader))
    laptop.click(kind)
    laptop.qtbot.waitUntil(lambda: laptop.sheet is None, timeout=60_000)
    return tmp_path / laptop.toast.removeprefix("Wrote ").removesuffix(".")


def test_the_timeline_scrubs_the_map_and_changes_nothing(laptop):
    before, timeline = laptop.state, laptop.screen.timeline

    def holder_of_14():
        holder = laptop.screen.canvas.overlay.spot("14").holder
        return holder and holder.name

    laptop.click(timeline, at=timeline.point_of(0).toPoint())
    assert holder_of_14() is None
    laptop.press("Right")
    assert holder_of_14() == "Reiklanders"
    assert "Assassination" in laptop.words()
    assert laptop.state is before


def test_the_charts_show_each_warbands_points(laptop):
    laptop.click("Charts")
    curves = laptop.screen.charts.charts[0].plot.listDataItems()
    # Undead, Shadow Warriors, Skaven and Reiklanders: a camp is worth 2, and then came turn 1.
    assert [list(curve.yData) for curve in curves] == [[2, 3], [2, 3], [2, 2], [2, 5]]
    assert len({curve.xData[0] for curve in curves}) == 4, "A tie hides a warband"


def test_a_warbands_own_business_is_told_together_and_left_out_when_following_another(laptop):
    assert f"{NAME}\nSkab grew a tail. Tik lost an ear." in laptop.words()
    laptop.click("Undead", within=laptop.screen.key)
    assert "Skab grew" not in laptop.words()
    overlay = laptop.screen.canvas.overlay
    assert {street for street, spot in overlay.spots.items() if not spot.fogged} == {
        "8",
        "10",
        "11",
    }


def test_the_screen_shows_no_secret(laptop):
    assert NAME in laptop.words()
    assert "whispered" not in laptop.words()


def test_players_add_their_own_story_to_a_battle(laptop):
    laptop.press("PgUp")
    laptop.click("Change your story")
    laptop.type("It <i>rained</i>.", into="Your story")
    laptop.click("Keep the story")
    assert laptop.state.all(BattleResult)[0].story == "It <i>rained</i>."
    assert "It <i>rained</i>." in laptop.words()


def test_the_public_page_stands_alone_and_keeps_names_as_text(laptop, monkeypatch, tmp_path):
    page = Page(published(laptop, monkeypatch, tmp_path, "Web page"))
    assert NAME in page.words
    assert page.tags.count("img") == 3, "the city now, at the start, and after turn 1"
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert "whispered" not in page.words and "Your mission" not in page.words


def test_a_warbands_own_page_holds_its_secrets_and_is_noted(laptop, monkeypatch, tmp_path):
    path = published(laptop, monkeypatch, tmp_path, "Web page", named(laptop.state, NAME).id)
    assert "A whispered plot." in Page(path).words
    assert "Your mission" in Page(path).words
    assert "secrets was written" in laptop.desk.session.history()[-1].event.text


def test_the_map_picture_is_a_png_with_a_key_below_the_city(laptop, monkeypatch, tmp_path):
    image = QImage(str(published(laptop, monkeypatch, tmp_path, "Map picture")), "PNG")
    assert image.width() == 2080 and image.height() > 1440


def test_data_for_everyone_holds_no_secret(laptop, monkeypatch, tmp_path):
    text = published(laptop, monkeypatch, tmp_path, "Data").read_text(encoding="utf-8")
    assert "records" not in json.loads(text) and "whispered" not in text


def test_a_warbands_json_holds_no_records_and_no_rivals_secret(laptop, monkeypatch, tmp_path):
    path = published(laptop, monkeypatch, tmp_path, "Data", named(laptop.state, "Undead").id)
    document = json.loads(path.read_bytes())
    assert "records" not in document
    assert "whispered" not in path.read_text(encoding="utf-8")
    assert document["status"]["turn"] == 2
