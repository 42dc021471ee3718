"""A group traces six streets on a picture of its own map, and plays a turn on them."""

from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.city.records import City
from app.engine.exchange.checking import game_problems
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warband
from tests.ui.map.pointing import click_place, drag_from_tray
from tests.ui.map_editor.drawing import draw_block, paint_picture, pick_file
from tests.ui.turf_war.evening import holds, tray


def test_six_streets_are_drawn_on_a_picture_and_a_turn_is_played(laptop, monkeypatch, tmp_path):
    def muster(session):
        for name in ("Ravens", "Stags"):
            session.do(found_warband, name)

    laptop.begin(ModeId.TURF_WAR, muster)
    picture = paint_picture(tmp_path / "Our town.jpg")
    laptop.click("Draw a map…")
    pick_file(laptop, monkeypatch, "A picture", picture)
    picture.unlink()
    laptop.click("Use this map")
    assert "at least two places" in laptop.words()

    for y in (80, 340):
        for x in (100, 380, 660):
            draw_block(laptop, x, y)
    laptop.click("Select")
    for camp in ("1", "3"):
        click_place(laptop.sheet.board, camp)
        laptop.click("Starting camp")
    click_place(laptop.sheet.board, "2")
    laptop.type("Fish Market", into="Name")
    laptop.click("Use this map")
    assert "6 streets, with 2 camps" in laptop.words()
    laptop.take_next_step()

    city = laptop.state.one(City)
    assert ["".join(pair) for pair in city.links] == ["12", "14", "23", "25", "36", "45", "56"]
    west, east = sorted("12", key=lambda warband: holds(laptop, warband))
    assert (holds(laptop, west), holds(laptop, east)) == ([1], [3])

    canvas = laptop.screen.canvas
    drag_from_tray(tray(laptop, west), canvas, "5")
    assert "Street 5 does not touch" in laptop.toast
    drag_from_tray(tray(laptop, west), canvas, "2")
    drag_from_tray(tray(laptop, east), canvas, "2")
    laptop.settle()
    laptop.take_next_step()
    assert laptop.next_step == "Fight in 2 Fish Market"
    laptop.take_next_step()
    laptop.click(f"{laptop.state.get(Warband, east).name} won")
    laptop.take_next_step()
    assert laptop.next_step == "End turn 1"
    laptop.take_next_step()

    laptop.restart()
    [ended] = laptop.state.where(TurnEnd, turn=1)
    # A camp scores 2, and any other street 1.
    assert [(each.warband, each.vp) for each in ended.standings] == [(east, 3), (west, 2)]
    assert game_problems(laptop.state) == []
    canvas = laptop.screen.canvas
    on_the_picture = canvas.grab().toImage().pixelColor(canvas.to_screen((40, 300)).toPoint())
    assert on_the_picture.red() > 2 * on_the_picture.green()
