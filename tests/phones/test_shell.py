"""The shell, in a real browser."""

import time

from app.engine.warbands.records import Warband
from tests.phones.toy import RENAME, TALLY, strokes, toy_page


def test_a_player_rolls_answers_overrides_edits_and_undoes_by_touch(hosted, phones):
    game = hosted("turf-war")
    seat = game.seat("Undead")
    phone = phones.join(game, seat).go(toy_page(seat.warband))
    assert phone.flaws() == []

    game.do(seat, TALLY(seat.warband))
    phone.sees("|.").tap("#undo").sees("Undone: A stroke was added.")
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


def test_a_phone_survives_a_double_tap_a_lost_connection_and_a_restart(hosted, phones):
    game = hosted("turf-war")
    seat = game.seat("Undead")
    phone = phones.join(game, seat).go(toy_page(seat.warband))
    box = phone.find("#green").bounding_box()
    touches, now = phone.context.new_cdp_session(phone.page), time.time()
    for when in (now, now + 0.2):
        point = {"x": box["x"] + 50, "y": box["y"] + 20}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            touches.send("Input.dispatchTouchEvent", touch)
        phone.sees("|.").settle()
    phone.page.wait_for_timeout(200)
    assert strokes(game, seat.warband) == 1

    hide = "Object.defineProperty(document, 'hidden', {value: %s, configurable: true});"
    tell = "document.dispatchEvent(new Event('visibilitychange'))"
    phone.page.evaluate(hide % "true" + tell)
    game.do(seat, RENAME(seat.warband, name="The Sleepers"))
    phone.page.evaluate(hide % "false" + tell)
    phone.sees("The Sleepers")

    game.close()
    phone.page.locator("#offline").wait_for()
    phone.tap("Tally").sees("The laptop did not answer")
    assert "||" not in phone.words

    game.restart()
    phone.live().tap("Tally").sees("||.").tap("Set off").page.reload()
    phone.live().sees("Which way?")
    assert strokes(game, seat.warband) == 2
