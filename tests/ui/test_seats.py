"""Covers, passwords, stored questions and the rewind, at the laptop."""

import pytest

from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.service.passwords import ORGANISER, password_of
from app.engine.service.questions import Reply
from app.engine.service.seats import Organiser, Player, Public
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster
from app.engine.warbands.records import Warband
from tests.engine.service.small_commands import FIND, GAMBLE


@pytest.fixture
def rats(laptop):
    plans = [Muster(name="Rats"), Muster(name="Cats")]
    laptop.start_on(lambda session: session.do(found_campaign, "Night", ModeId.LEAGUE, plans))
    return laptop.state.all(Warband)[0].id


def test_a_cover_opens_to_its_players_initial_and_never_to_the_next_step_key(laptop, rats):
    laptop.press("Ctrl+U", "2", "Return", "Ctrl+Return", "Space", "C")
    assert laptop.desk.seat == Organiser()
    laptop.type("r")
    assert laptop.desk.seat == Player(rats)
    assert laptop.find("For Rats alone")
    laptop.press("Ctrl+L")
    assert laptop.desk.seat == Organiser()


def test_locking_the_seats_shows_the_organisers_password_and_then_asks_for_it(laptop, rats):
    laptop.click("Settings")
    laptop.click("Seats")
    laptop.click("Lock the seats")
    laptop.click("Apply")
    words = password_of(laptop.state, ORGANISER)
    assert words in laptop.words()
    assert laptop.desk.seat == Public()
    laptop.press("Escape", "Ctrl+U", "2")
    laptop.type("open sesame now\n")
    assert laptop.sheet.problem.text().startswith("That is not the password")
    laptop.type(f"{words}\n")
    assert laptop.desk.seat == Organiser()


def test_a_roll_that_is_put_aside_waits_on_the_rail_across_a_restart(laptop, rats):
    before = gold(laptop.state, rats)
    laptop.desk.send(GAMBLE(rats, "dice"))
    thrown = laptop.words()
    laptop.click("Put aside")
    laptop.restart()
    laptop.click("Questions that wait")
    laptop.press("1")
    assert laptop.words().startswith(thrown)
    laptop.click("Two")
    assert gold(laptop.state, rats) == before + 2


def test_a_question_that_is_answered_elsewhere_closes_here(laptop, rats):
    laptop.desk.send(GAMBLE(rats, "dice"))
    reply = Reply(key=laptop.sheet.question.key, chosen=("1",))
    laptop.desk.service.answer(Player(rats), f"gamble,{rats},dice", reply)
    assert laptop.sheet is None


def test_the_rewind_says_whose_moves_it_will_take_back(laptop, rats):
    service, before = laptop.desk.service, gold(laptop.state, rats)
    for seat in (Organiser(), Player(rats), Player(rats)):
        service.send(seat, FIND(rats), service.token(seat, FIND(rats)))
    laptop.menu("Rewind")
    laptop.press("Down", "Down")
    assert "This takes back 3 moves: 2 by Rats and 1 by the organiser." in laptop.words()
    laptop.click("Rewind")
    assert gold(laptop.state, rats) == before
