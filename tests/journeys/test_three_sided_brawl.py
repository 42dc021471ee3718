"""A Street Brawl in the Derelict Houses, with a twist, an alliance, a betrayal and a rout."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.engine.battle.handover import BattleResult
from app.engine.battle.invariants import problems
from app.engine.battle.records import Condition
from app.engine.battle.report import battle_report
from tests.engine.battle.table import raise_warband
from tests.ui.battle.field import acting, click_mark, model


def three_warbands(session):
    for name in ("Red", "Blue", "Green"):
        session.do(raise_warband, name)


def titles(laptop):
    return [tile.caption for tile in laptop.screen.board.tiles]


def draw_until_a_rout_test(laptop, draw):
    for _ in range(80):
        if laptop.next_step.startswith("Rout test"):
            return
        laptop.press("I") if laptop.next_step.startswith("Collapse tests") else draw()
    raise AssertionError("no rout test fell due")


def check_the_outcome(laptop):
    (result,) = laptop.state.all(BattleResult)
    red, blue, green = result.sides
    assert (result.setup.scenario, result.setup.twist) == ("street-brawl", "the-presence")
    assert (result.winners, green.routed, blue.routed) == ((red.warband,), True, True)
    assert sorted(takedown.victim.name for takedown in result.takedowns) == [
        "Blue 3",
        "Blue 4",
        "Green 1",
    ]
    events = [entry.event for entry in laptop.desk.service.session.history(result.id)]
    story = " ".join(p.text for p in battle_report(laptop.state, result, events))
    for words in (
        "collapsed around Red 1 and Green 1",
        "Green routed, with 7 against Ld 6",
        "alli",
    ):
        assert words in story
    assert list(problems(laptop.state)) == []
    assert laptop.window.frame.showing == "campaign"


def test_the_brawl_with_the_mouse(laptop):
    def choose(name, label):
        box = laptop.find(name)
        laptop.click(box)
        index = box.model().index(box.findText(label), 0)
        box.view().scrollTo(index)
        QTest.mouseMove(box.view().viewport(), box.view().visualRect(index).center())
        laptop.click(box.view().viewport(), box.view().visualRect(index).center())
        assert box.currentText() == label

    def throw(*faces):
        for face in faces:
            laptop.click(str(face))

    laptop.begin(build=three_warbands)
    laptop.go("battle")
    laptop.take_next_step()
    for box in ("Red", "Blue", "Green", "Derelict Houses"):
        laptop.click(box)
    choose("Scenario", "Street Brawl")
    choose("Twist", "The Presence")
    laptop.click("Start the battle")

    laptop.click("Allies")
    laptop.click("Make the alliance")
    laptop.click("Close")
    assert titles(laptop) == ["Street Brawl", "Almost friendly", "The Presence", "Derelict Houses"]

    laptop.take_next_step()
    laptop.click("Real dice for the next roll")
    laptop.click("Collapse tests: Red")
    for button in ("Red 1", "Green 1", "Done"):
        laptop.click(button)
    throw(3, 3)
    for button in ("Green 1", "Done", "Done"):
        laptop.click(button)
    throw(1, 5, 6)
    laptop.click("Done")
    assert model(laptop, "Green 1").condition is Condition.OUT

    draw_until_a_rout_test(laptop, laptop.take_next_step)
    laptop.click("Real dice for the next roll")
    laptop.click("Rout test on Ld 6: Green")
    throw(3, 4)
    assert laptop.screen.page.notice.text == "The field belongs to Red and Blue."

    laptop.click("Allies")
    laptop.click("Attacks an ally: Red")
    laptop.click("Close")
    assert "Almost friendly" not in titles(laptop)
    for name in ("Blue 3", "Blue 4"):
        click_mark(laptop, name, Condition.OUT)
    laptop.click("Losses of Blue")
    laptop.click("Rout by choice")
    laptop.take_next_step()
    laptop.click("Victory to Red")
    check_the_outcome(laptop)


def test_the_same_brawl_by_keyboard_alone(laptop):
    def tab_to(name):
        for _ in range(60):
            if QApplication.focusWidget() is laptop.find(name):
                return
            laptop.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def tick(*names):
        for name in names:
            tab_to(name)
            laptop.press("Space")

    def point_at(name):
        for _ in range(13):
            laptop.press("Down")
            if laptop.screen.accessibleDescription().startswith(name):
                return
        raise AssertionError(f"the arrow keys never reach {name}")

    laptop.begin(build=three_warbands)
    laptop.press("Ctrl+3", "Space")
    tick("Red", "Blue", "Green", "Derelict Houses")
    tab_to("Scenario")
    laptop.type("Street B")
    tab_to("Twist")
    laptop.press("End", "Return")

    laptop.press("A", "Return", "Escape")
    assert "Almost friendly" in titles(laptop)

    laptop.press("Space", "Ctrl+R", "Return", "1")
    tick("Green 1")
    tick("Done")
    laptop.type("3 3\n")
    laptop.press("2", "Return")
    laptop.type("2\n")
    laptop.type("1\n")
    laptop.type("5\n")
    laptop.type("6\n")
    tick("Done")
    assert model(laptop, "Green 1").condition is Condition.OUT

    draw_until_a_rout_test(laptop, lambda: laptop.press("Space"))
    laptop.press("Ctrl+R", "Return")
    laptop.type("3 4\n")
    assert acting(laptop) == "Victory"

    laptop.press("A")
    tick("Attacks an ally: Red")
    laptop.press("Escape")
    for name in ("Blue 3", "Blue 4"):
        point_at(name)
        laptop.press("O")
    laptop.press("R", "2", "1", "Space", "Return")
    check_the_outcome(laptop)
