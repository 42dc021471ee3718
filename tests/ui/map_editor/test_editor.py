import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QComboBox

from app.cli import main
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.city.geometry import middle
from app.engine.city.map_file import map_bytes, read_map
from app.engine.city.records import City, Place, Prized, Special
from app.ui.kit import pickers
from app.ui.map_editor.draft import drafts
from tests.ui.map.pointing import click_place, drag
from tests.ui.map_editor.drawing import (
    click_at,
    draw_block,
    paint_picture,
    pick_file,
    wait_for_work,
)


@pytest.fixture
def editor(laptop, monkeypatch, tmp_path):
    """The editor on a picture, with two streets side by side."""
    laptop.start().menu("Map editor")
    pick_file(laptop, monkeypatch, "A picture", paint_picture(tmp_path / "town.png"))
    draw_block(laptop, 100, 100)
    draw_block(laptop, 383, 97)
    return laptop.sheet


def test_corners_snap_to_a_neighbour_and_the_link_is_proposed(editor):
    one, two = editor.draft.city.places
    assert len(set(one.outline) & set(two.outline)) == 2
    assert editor.draft.city.links == (("1", "2"),)


def test_an_unreachable_street_is_pointed_out_until_it_is_linked(editor, laptop):
    draw_block(laptop, 750, 400, 200, 200)
    assert "Street 3 cannot be reached" in laptop.words()
    laptop.click("Link")
    click_place(editor.board, "3")
    click_place(editor.board, "2")
    laptop.settle()
    assert "Every place can be reached" in laptop.words()
    laptop.press("Ctrl+Z")
    assert "Street 3 cannot be reached" in laptop.words()
    laptop.press("Ctrl+Y")
    assert editor.draft.city.touches("2", "3")


def test_a_place_is_named_valued_and_given_its_rule_and_camp(editor, laptop):
    laptop.click("Select")
    click_place(editor.board, "1")
    laptop.type('<b>Rats & "Co"</b>\n', into="Name")
    laptop.type("3\n", into="Value")
    laptop.find("Special rule", QComboBox).setFocus()
    laptop.press("Down")
    laptop.click("Starting camp")
    place = editor.draft.city.place("1")
    assert (place.name, place.value, place.special) == ('<b>Rats & "Co"</b>', 3, Special.GRAVEYARD)
    assert editor.draft.city.camps == ("1",)


def test_a_name_half_typed_stays_with_its_own_place(editor, laptop):
    laptop.click("Select")
    click_place(editor.board, "1")
    laptop.type("Tanners", into="Name")
    click_place(editor.board, "2")
    assert [place.name for place in editor.draft.city.places] == ["Tanners", ""]


def test_dragging_a_border_reshapes_and_delete_removes(editor, laptop):
    laptop.click("Select")
    click_place(editor.board, "1")
    grip = editor.board.to_screen((380, 230)).toPoint()
    drag(editor.board, grip, grip + QPoint(40, 0))
    assert [len(place.outline) for place in editor.draft.city.places] == [5, 5]
    laptop.press("Delete")
    assert list(editor.draft.city.by_id) == ["2"]


def test_a_river_markers_and_a_bridge_are_drawn(editor, laptop):
    laptop.click("River")
    click_at(laptop, (20, 440), (500, 420), (1020, 440))
    laptop.press("Return")
    laptop.click("Street")
    draw_block(laptop, 100, 480, 280, 150)
    laptop.click("Bridge")
    click_at(laptop, (200, 350), (200, 490))
    laptop.click("Marker")
    click_at(laptop, (600, 560))
    assert editor.draft.city.links == (("1", "2"), ("1", "3"), ("3", "4"))


def test_a_bad_picture_is_explained_and_the_work_is_kept(editor, laptop, monkeypatch, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    laptop.click("Start from…")
    pick_file(laptop, monkeypatch, "A picture", tmp_path / "notes.png")
    assert "“notes.png” is not a PNG, JPEG or WebP picture." in laptop.words()
    laptop.click("Close")
    laptop.click("Cancel")
    assert laptop.sheet is editor
    assert len(editor.draft.city.places) == 2


def test_starting_afresh_can_be_undone(editor, laptop):
    laptop.click("Start from…")
    laptop.click("The Ruined City")
    assert editor.draft.city == ruined_city()
    laptop.click("Undo")
    assert len(editor.board.city.places) == 2


def test_a_map_is_saved_as_one_file_and_a_failed_save_says_why(
    editor, laptop, monkeypatch, tmp_path
):
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: tmp_path / "gone" / "ours.wyrdmap")
    laptop.click("Save as a file…")
    assert "gone" in laptop.words()
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: tmp_path / "ours.wyrdmap")
    laptop.click("Save as a file…")
    assert read_map(tmp_path / "ours.wyrdmap") == editor.draft.map
    assert "Saved as" in laptop.words()
    laptop.click("Start from…")
    laptop.click("The Ruined City")
    assert "Saved as" not in laptop.words()


def test_a_link_made_by_hand_stays_drawn(editor, laptop):
    def halfway():
        laptop.click("Select")
        editor.draft.select("")
        editor.board.settle()
        ends = [editor.draft.city.place(end).at for end in ("2", "3")]
        return editor.board.grab().toImage().pixel(editor.board.to_screen(middle(ends)).toPoint())

    draw_block(laptop, 750, 400, 200, 200)
    bare = halfway()
    laptop.click("Link")
    click_at(laptop, (500, 200), (850, 500))
    assert halfway() != bare


def test_a_name_past_the_limit_is_refused(editor, laptop):
    laptop.type("x" * 201 + "\n", into="Name")
    assert "the limit is 200" in laptop.words()
    assert editor.draft.city.place("2").name == ""


def test_a_repair_that_drops_a_loop_is_told_and_check_finds_it(
    laptop, monkeypatch, tmp_path, capsys
):
    knot = Place(id="1", at=(50, 140), outline=((0, 0), (300, 150), (300, 0), (0, 300)))
    path = tmp_path / "knot.wyrdmap"
    path.write_bytes(map_bytes(CityMap(City(places=(knot,)))))
    laptop.start().menu("Map editor")
    pick_file(laptop, monkeypatch, "A map file", path)
    assert "street 1 crossed itself" in laptop.words()
    assert main(["check", str(path)]) == 1
    assert "street 1 crosses itself" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("place", "limit"),
    [
        ({"name": "word " * 3000}, "the limit is 200"),
        ({"outline": tuple((n / 4, n % 2) for n in range(2001))}, "the limit is 2,000"),
        ({"outline": tuple((n * 37 % 401, n * n % 397) for n in range(400))}, "50 times"),
    ],
)
def test_a_map_file_past_a_limit_is_refused(laptop, monkeypatch, tmp_path, place, limit):
    path = tmp_path / "much.wyrdmap"
    path.write_bytes(map_bytes(CityMap(City(places=(Place(id="1", at=(9, 9), **place),)))))
    laptop.start().menu("Map editor")
    pick_file(laptop, monkeypatch, "A map file", path)
    assert limit in laptop.words()


def carry_on(laptop, name):
    laptop.click(name)
    wait_for_work(laptop)
    return laptop.sheet.draft.city


def test_work_is_still_there_after_a_restart_down_to_a_half_typed_name(editor, laptop):
    laptop.type("Tanners", into="Name")
    laptop.restart().menu("Map editor")
    assert [place.name for place in carry_on(laptop, "town").places] == ["", "Tanners"]


def test_work_reaches_the_disk_without_the_editor_closing(editor, laptop):
    laptop.qtbot.waitUntil(lambda: [read_map(file) for file in drafts()] == [editor.draft.map])


def test_each_map_is_kept_in_one_draft_that_follows_its_name(editor, laptop):
    laptop.click("Start from…")
    laptop.click("Bare parchment")
    draw_block(laptop, 100, 100)
    editor.draft.flush()
    laptop.click("Back to the map")
    laptop.type("Ostwald\n", into="Map’s name")
    laptop.click("Start from…")
    assert len(carry_on(laptop, "town").places) == 2
    draw_block(laptop, 700, 100)
    laptop.click("Close")
    kept = {file.stem: len(read_map(file).city.places) for file in drafts()}
    assert kept == {"town": 3, "Ostwald": 1}


def test_a_wall_with_its_gate_and_breach_and_a_crater_are_drawn_on_parchment(laptop):
    laptop.start().menu("Map editor")
    laptop.click("Bare parchment")
    laptop.click("Wall")
    draw_block(laptop, 200, 100, 600, 500)
    for tool, *points in (
        ("Gate", (500, 105)),
        ("Breach", (795, 300)),
        ("Crater", (500, 350), (560, 350)),
    ):
        laptop.click(tool)
        click_at(laptop, *points)
    laptop.sheet.board.settle()
    city = laptop.sheet.draft.city
    assert (*city.gates[0], *city.breaches[0]) == pytest.approx((500, 100, 800, 300), abs=2)
    assert middle(city.crater.outline) == pytest.approx((500, 350), abs=4)
    laptop.click("Remove the wall")
    assert not laptop.sheet.draft.city.gates


def test_a_place_is_made_worth_more_to_some_warbands(editor, laptop):
    laptop.click("Prized by…")
    laptop.type("4", into="Its value")
    laptop.click("Undead")
    laptop.click("Done")
    assert editor.draft.city.place("2").prized == Prized(by=("Undead",), value=4)
    assert "Worth 4 to Undead." in laptop.words()


def drop(laptop, path):
    held = QMimeData()
    held.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, held, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    laptop.window.dropEvent(QDropEvent(QPointF(), *how))


def test_a_dropped_picture_opens_the_editor_and_a_dropped_map_sets_up_a_campaign(laptop, tmp_path):
    laptop.begin(ModeId.TURF_WAR)
    drop(laptop, paint_picture(tmp_path / "town.PNG"))
    wait_for_work(laptop)
    draw_block(laptop, 100, 100)
    draw_block(laptop, 380, 100)
    laptop.click("Close")
    drop(laptop, drafts()[0])
    wait_for_work(laptop)
    assert "2 streets, with camps at the edge" in laptop.words()


def test_a_city_of_the_size_asked_for_is_generated(laptop):
    laptop.start().menu("Map editor")
    laptop.click("A generated city")
    laptop.type("12\n")
    wait_for_work(laptop)
    assert len(laptop.sheet.draft.city.places) == 12
