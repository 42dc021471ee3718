import json
from html.parser import HTMLParser
from threading import Event

import pytest
from PySide6.QtCore import QThread
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from app.engine.battle.handover import BattleResult
from app.engine.events import Happened
from app.engine.samples.catalogue import SAMPLES
from app.engine.warbands.founding import amend_warband
from app.engine.warbands.records import Warband
from app.ui.chronicle import exports
from app.ui.kit import pickers
from tests.ui.roster.shopper import from_menu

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
        laptop.click("With secrets")
        laptop.click(reader)
        laptop.click(laptop.sheet.uncover)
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
    plot = laptop.screen.charts.plots()[0]
    # Undead, Shadow Warriors, Skaven and Reiklanders: a camp is worth 2, and then came turn 1.
    figures = [[figure for _, figure in series.points] for series in plot.chart.series]
    assert figures == [[2, 3], [2, 3], [2, 2], [2, 5]]
    assert len({plot.points_of(n)[0].x() for n in range(4)}) == 4, "A tie hides a warband"


def test_the_bookkeeping_is_one_line_until_it_is_pressed(laptop):
    laptop.press("PgUp")
    assert "2 explorations, 4 takings" in laptop.words() and "took 6 gc" not in laptop.words()
    laptop.click("Bookkeeping")
    assert "Undead took 6 gc from 2 streets." in laptop.words()


def test_turning_the_pages_builds_no_widget(laptop):
    laptop.press("PgUp")
    built = set(laptop.screen.findChildren(QWidget))
    laptop.press("PgUp", "PgDown", "PgDown", "PgUp")
    assert set(laptop.screen.findChildren(QWidget)) == built


def test_the_roll_of_honour_leads_to_a_dead_mans_career(laptop):
    laptop.click("Roll of honour")
    assert "4 warriors never left the city." in laptop.words()
    laptop.click("Skab the Unlucky")
    assert "Lost. Fell to Black Marta." in laptop.words()
    assert laptop.find("Battles 1, Kills 0")


def test_a_warriors_card_leads_to_his_career(laptop):
    laptop.desk.go("roster", named(laptop.state, "Reiklanders").id)
    laptop.settle()
    laptop.click("Edit Black Marta")
    from_menu(laptop, "Career")
    assert "Won. Put Skab the Unlucky out of action." in laptop.words()


def test_a_cancelled_page_is_not_written(laptop, monkeypatch, tmp_path):
    pressed, paint = Event(), exports._bare
    monkeypatch.setattr(exports, "_bare", lambda view: pressed.wait(20) and paint(view))
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: tmp_path / "page.html")
    laptop.take_next_step()
    laptop.click("Web page")
    laptop.click("Cancel")
    pressed.set()
    laptop.qtbot.waitUntil(lambda: not laptop.window.findChildren(QThread), timeout=60_000)
    assert not (tmp_path / "page.html").exists() and laptop.sheet is None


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
    laptop.press("Ctrl+Z")
    assert "rained" not in laptop.words()


def test_the_public_page_stands_alone_and_keeps_names_as_text(laptop, monkeypatch, tmp_path):
    page = Page(published(laptop, monkeypatch, tmp_path, "Web page"))
    assert NAME in page.words
    assert page.tags.count("image") == 1
    assert page.addresses.count("#city") == 3, "the city now, at the start, and after turn 1"
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert "whispered" not in page.words and "Your mission" not in page.words


def test_a_warbands_own_page_holds_its_secrets(laptop, monkeypatch, tmp_path):
    path = published(laptop, monkeypatch, tmp_path, "Web page", NAME)
    assert "A whispered plot." in Page(path).words
    assert "Your mission" in Page(path).words


def test_a_file_with_every_secret_is_reached_through_a_cover_and_noted(
    laptop, monkeypatch, tmp_path
):
    text = published(laptop, monkeypatch, tmp_path, "Data", "Every secret").read_text("utf-8")
    assert "A whispered plot." in text
    assert "The organiser looked at every secret." in text


def test_the_map_picture_is_a_png_with_a_key_below_the_city(laptop, monkeypatch, tmp_path):
    image = QImage(str(published(laptop, monkeypatch, tmp_path, "Map picture")), "PNG")
    assert image.width() == 2080 and image.height() > 1440


def test_data_for_everyone_holds_no_secret(laptop, monkeypatch, tmp_path):
    text = published(laptop, monkeypatch, tmp_path, "Data").read_text(encoding="utf-8")
    assert "records" not in json.loads(text) and "whispered" not in text


def test_a_warbands_json_holds_no_records_and_no_rivals_secret(laptop, monkeypatch, tmp_path):
    path = published(laptop, monkeypatch, tmp_path, "Data", "Undead")
    document = json.loads(path.read_bytes())
    assert "records" not in document
    assert "whispered" not in path.read_text(encoding="utf-8")
    assert document["status"]["turn"] == 2
