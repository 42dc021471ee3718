import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox

from app.engine.city.atlas import ruined_city
from app.engine.city.map_file import read_map
from app.engine.city.records import Special
from app.ui.kit import pickers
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


def test_work_is_still_there_after_a_restart(editor, laptop):
    drawn = editor.draft.map
    laptop.restart().menu("Map editor")
    laptop.click("Where I left off")
    wait_for_work(laptop)
    assert laptop.sheet.draft.map == drawn


def test_a_city_of_the_size_asked_for_is_generated(laptop):
    laptop.start().menu("Map editor")
    laptop.click("A generated city")
    laptop.type("12\n")
    wait_for_work(laptop)
    assert len(laptop.sheet.draft.city.places) == 12
