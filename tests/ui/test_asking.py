"""Real dice, choices and overrides, as any screen's action gets them."""

import pytest

from app.engine.dice.questions import Option
from app.ui.kit.sheets import Sheet
from tests.engine.treasury import earn, new_campaign, purse


@pytest.fixture(autouse=True)
def started(laptop, tmp_path):
    laptop.start(new_campaign(tmp_path / "c.wyrd"))


def haggle(play):
    price = play.roll("2D6", "The price").total
    times = play.choose("How many?", [Option("1", "One"), Option("10", "Ten")])
    play.require(times == "1", "Only one is for sale.", rule="Stock")
    earn(play, price * int(times))


def test_real_dice_are_checked_in_place_and_asked_for_only_once(laptop):
    laptop.press("Ctrl+R")
    laptop.act(haggle)
    laptop.type("3 9\n")
    assert laptop.sheet.problem.text() == "A D6 shows 1 to 6, not 9."
    laptop.type("3 4\n")
    assert "The price  (7)" in laptop.words()
    laptop.press("1")
    assert purse(laptop.state) == 7
    assert not laptop.window.frame.top_bar.dice.isChecked()


def test_an_override_is_one_more_click_and_keeps_the_answers(laptop):
    laptop.click("Real dice")
    laptop.act(haggle)
    laptop.click("6")
    laptop.click("5")
    laptop.click("Ten")
    assert (laptop.toast, purse(laptop.state)) == ("Only one is for sale.", 0)
    laptop.click("Override")
    assert purse(laptop.state) == 110


def test_escape_abandons_the_action(laptop):
    laptop.act(haggle)
    laptop.press("Escape")
    assert (laptop.sheet, laptop.desk.service.session.steps) == (None, 1)


def test_undo_waits_while_a_question_is_open(laptop):
    laptop.act(earn, 5)
    laptop.act(haggle)
    laptop.press("Ctrl+Z")
    assert purse(laptop.state) == 5


def test_tab_stays_on_the_sheet(laptop):
    laptop.act(haggle)
    reached = set()
    for _ in range(6):
        laptop.press("Tab")
        reached.add(laptop.window.focusWidget().accessibleName())
    assert reached == {"One", "Ten", "Put aside"}


def test_an_override_goes_with_the_sheet_that_asked(laptop):
    sheet = Sheet("A stall")
    laptop.desk.show_sheet(sheet)
    laptop.act(
        lambda play: play.require(False, "Shut.", rule="Hours"), then=lambda _: sheet.dismiss()
    )
    assert laptop.window.toast.offer.caption == "Override"
    laptop.press("Escape")
    assert laptop.toast == ""


@pytest.mark.parametrize("key", ["Space", "Return", "Ctrl+Return"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda play: play.choose("Which?", [Option("1", "One"), Option("2", "Two")]),
        lambda play: play.pick("Any?", [Option("1", "One"), Option("2", "Two")]),
        lambda play: play.number("How many?", 1, 9),
    ],
)
def test_a_key_that_rolls_never_also_chooses(laptop, ask, key):
    answers = []

    def roll_and_ask(play):
        play.roll("D6", "A roll")
        return ask(play)

    laptop.act(roll_and_ask, then=answers.append)
    laptop.press(key, key)
    assert laptop.sheet and not answers
    laptop.press("2", "Return")
    assert answers in (["2"], [("2",)], [2])
