import subprocess
import sys

from PySide6.QtCore import QPoint

from app.engine.campaigns.turf_war.records import Order, TurfWarband
from app.engine.campaigns.turf_war.streets import is_razed
from app.engine.service.campaign.overlay import PinStyle
from tests.ui.map.pointing import click_place, drag, drag_from_tray, drag_pin
from tests.ui.turf_war.evening import ELVES, MEN, NAMES, RATS, holds, open_war, tray, uncover


def ghosts(canvas):
    spots = canvas.overlay.spots.items()
    return {id_ for id_, spot in spots if any(p.style is not PinStyle.PIN for p in spot.pins)}


def test_the_laptop_goes_round_and_nobody_sees_anothers_order(laptop):
    canvas = open_war(laptop, missions={RATS: ("slumlord", ""), MEN: ("upper-crust", "")})
    assert laptop.next_step == "Orders for Skaven"
    laptop.take_next_step()
    assert "Slumlord" not in laptop.words(laptop.window)
    uncover(laptop)
    assert "Slumlord" in laptop.words()
    assert canvas.placing.legal == {"3", "14", "15"}
    click_place(canvas, "14")
    assert (ghosts(canvas), laptop.next_step) == ({"14"}, "Seal the orders")

    laptop.take_next_step()
    assert NAMES[1] in laptop.words()
    assert not ghosts(canvas) and not canvas.overlay.spot("11").marks
    assert "Slumlord" not in laptop.words(laptop.window)
    assert [row.face.status for row in laptop.screen.panel.trays.rows] == [
        "Orders sealed",
        "No orders yet",
        "No orders yet",
    ]
    assert "14" not in laptop.window.frame.undo_label
    uncover(laptop)
    laptop.press("1", "4", "Return")
    laptop.take_next_step()
    uncover(laptop)
    assert laptop.next_step == "Pass: place no pin"
    laptop.take_next_step()
    laptop.take_next_step()

    assert laptop.next_step == "Reveal the orders"
    laptop.take_next_step()
    assert canvas.overlay.spot("14").contested
    assert laptop.next_step == "Fight in street 14"


def test_a_pin_dragged_from_a_tray_is_sealed_at_once_and_cannot_be_probed(laptop):
    canvas = open_war(laptop)
    drag_from_tray(tray(laptop, ELVES), canvas, "7")
    assert laptop.state.get(Order, ELVES).place == "7"
    assert not ghosts(canvas) and "sealed" in laptop.toast
    drag_from_tray(tray(laptop, ELVES), canvas, "22")
    assert laptop.state.get(Order, ELVES).place == "7"


def test_a_players_secrets_last_across_screens_until_they_are_hidden(laptop):
    canvas = open_war(laptop)
    laptop.click(tray(laptop, MEN))
    uncover(laptop)
    click_place(canvas, "13")
    laptop.go("chronicle")
    laptop.go("campaign")
    assert ghosts(canvas) == {"13"}
    laptop.press("H")
    assert not ghosts(canvas) and canvas.placing is None


def test_an_illegal_drop_gives_the_reason_and_the_organiser_may_override(laptop):
    canvas = open_war(laptop, secret_orders=False)
    drag_from_tray(tray(laptop, RATS), canvas, "28")
    laptop.settle()
    assert "does not touch any street linked to your camp" in laptop.toast
    assert not laptop.state.all(Order)
    laptop.click("Override")
    assert ghosts(canvas) == {"28"}
    assert tray(laptop, MEN).face.active


def test_an_open_order_is_lifted_moved_and_taken_back_by_dragging(laptop):
    canvas = open_war(laptop, {"3": RATS, "15": RATS}, secret_orders=False)
    drag_from_tray(tray(laptop, RATS), canvas, "16")
    laptop.click(tray(laptop, RATS))
    drag_pin(canvas, "16", "1")
    laptop.click(tray(laptop, RATS))
    drag_pin(canvas, "3", "")
    assert tray(laptop, RATS).face.status == "Lifts street 3, pins street 1"
    drag(canvas, canvas.pin_point("1"), QPoint(4, 4))
    assert tray(laptop, RATS).face.status == "Lifts street 3"
    laptop.click("Start again")
    assert not laptop.state.all(Order)
    drag_pin(canvas, "15", "14")
    assert laptop.state.get(Order, RATS) == Order(id=RATS, lift="15", place="14")


def test_a_camp_is_struck_and_named_anew_on_the_map(laptop):
    canvas = open_war(laptop, {"3": RATS, "15": RATS}, secret_orders=False)
    laptop.take_next_step()
    laptop.click("Lift a pin")
    click_place(canvas, "2")
    laptop.settle()
    assert "places none that turn" in laptop.words()
    while laptop.next_step != "New camp for Skaven":
        laptop.take_next_step()
    laptop.take_next_step()
    click_place(canvas, "15")
    assert (laptop.state.get(TurfWarband, RATS).camp, holds(laptop, RATS)) == ("15", [3, 15])
    assert canvas.overlay.spot("15").camp


def test_lifting_an_only_pin_asks_first(laptop):
    canvas = open_war(laptop, secret_orders=False)
    laptop.take_next_step()
    drag_pin(canvas, "2", "")
    laptop.settle()
    laptop.click("Leave it there")
    assert not laptop.state.all(Order)


def test_a_street_is_razed_from_the_mission_card_and_burns_on_the_map(laptop):
    canvas = open_war(laptop, {"3": RATS, "16": RATS}, {RATS: ("destroy-the-street", "3")})
    laptop.take_next_step()
    uncover(laptop)
    laptop.click("Raze it")
    laptop.click("Organiser")
    laptop.click("Reveal the orders now")
    assert tray(laptop, RATS).face.status == "Passes"
    laptop.take_next_step()
    laptop.click("Yes")
    assert is_razed(laptop.state, "3") and canvas.overlay.spot("3").razed
    assert canvas.overlay.spot("16").cut_off
    assert "completed Destroy the Street" in laptop.toast


def test_a_paste_says_who_has_ordered_before_the_orders_are_given(laptop):
    open_war(laptop)
    laptop.click("By chat")
    laptop.click("Paste orders")
    laptop.type(f"Skaven: 14\n{NAMES[1]}: clock tower\nElves: 28")
    assert f"{NAMES[1]} has ordered." in laptop.words()
    assert "Elves has ordered." in laptop.words() and "does not touch" not in laptop.words()
    laptop.click("Give the orders")
    assert [order.place for order in laptop.state.all(Order)] == ["14", "18", ""]
    assert laptop.next_step == "Reveal the orders"


def test_the_first_map_marks_the_cut_off_without_the_graph_library(laptop):
    canvas = open_war(laptop, {"16": RATS})
    assert canvas.overlay.spot("16").cut_off
    path = laptop.desk.service.session.path
    laptop.shut()
    script = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication;"
        "from app.ui.preferences import Preferences; from app.ui.main_window import MainWindow;"
        "app = QApplication([]); window = MainWindow(Preferences.load());"
        "window.resume(Path(sys.argv[1])); window.grab();"
        "print(bool(window.frame.screen_shown.canvas.overlay.spots), 'networkx' in sys.modules);"
        "window.close()"
    )
    ran = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert ran.stdout.split() == ["True", "False"], ran.stderr


def test_a_sealed_order_stays_sealed_when_the_group_turns_to_open_orders(laptop):
    canvas = open_war(laptop)
    drag_from_tray(tray(laptop, ELVES), canvas, "7")
    laptop.click("Organiser")
    laptop.click("Give orders in the open")
    drag_from_tray(tray(laptop, RATS), canvas, "3")
    assert (ghosts(canvas), tray(laptop, ELVES).face.status) == ({"3"}, "Orders sealed")
    laptop.click(tray(laptop, ELVES))
    assert (ghosts(canvas), laptop.sheet.title.text()) == ({"3"}, "Pass the laptop to")
    uncover(laptop)
    click_place(canvas, "22")
    laptop.take_next_step()
    assert (ghosts(canvas), laptop.state.get(Order, ELVES).place) == ({"3"}, "22")
    assert "22" not in laptop.window.frame.undo_label


def test_neither_the_cursor_nor_the_zoom_shows_the_next_player_a_typed_order(laptop):
    canvas = open_war(laptop)
    whole = canvas.zoom
    laptop.take_next_step()
    uncover(laptop)
    laptop.press("+", "1", "4", "Return")
    assert canvas.card.isVisible() and canvas.zoom > whole
    laptop.take_next_step()
    assert not canvas.card.isVisible() and canvas.zoom == whole
