"""The shell, in a real browser."""

from app.engine.warbands.records import Warband
from tests.phones.toy import RENAME, TALLY, strokes, toy_page


def test_a_player_rolls_answers_overrides_edits_and_undoes_by_touch(hosted, phones):
    game = hosted("turf-war")
    seat = game.seat("Undead")
    phone = phones.join(game, seat).go(toy_page(seat.warband))
    assert phone.flaws() == []

    game.do(seat, TALLY(seat.warband))
    phone.sees("|.").tap("Undo").sees("Undone: A stroke was added.")
    assert strokes(game, seat.warband) == 0

    phone.tap("Trespass").sees("The gate is shut.").tap("Override").sees("|.")

    phone.page.evaluate("document.documentElement.classList.add('own-dice')")
    phone.tap("Set off").sees("How far?").tap("[data-face='6']").tap("[data-face='5']")
    assert phone.flaws() == []
    phone.tap("Use these dice").sees("Which way?").tap("Put aside").tap("Which way?")
    phone.tap("South").tap("More").tap("More").tap("Done").sees("| 11s3.")

    phone.tap("Rename").type("Name", "<b>The Risen</b>")
    game.do(seat, RENAME(seat.warband, player="Anna"))
    phone.page.wait_for_selector("[name='=player'][value=Anna]")
    phone.tap("Save").sees("<b>The Risen</b>: Anna.")
    assert game.state.get(Warband, seat.warband).name == "<b>The Risen</b>"
