from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.warbands.ledger import shards
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import open_on, pins_shown, view_as


def right_click(laptop, place):
    canvas = laptop.screen.canvas
    at = canvas.point_of(place)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, canvas.mapToGlobal(at))
    QApplication.sendEvent(canvas, event)
    laptop.settle()


def test_a_player_searches_and_writes_a_note_and_then_the_fog_lifts(laptop):
    fog = Fog()
    fog.put(FogRules(last_turn=2, place_rules=True))
    fog.band("Ravens", "17", list_id="reikland")
    fog.band("Rats", "3")
    fog.march()
    open_on(laptop, fog)
    view_as(laptop, "Ravens")
    laptop.click("Search Market Square")
    assert shards(laptop.state, "Ravens") == 1
    right_click(laptop, "39")
    laptop.type("<b>Keep out</b>")
    laptop.click("Keep the note")
    assert "Your note: <b>Keep out</b>" in laptop.screen.canvas.overlay.spot("39").notes
    laptop.press("H")
    assert not pins_shown(laptop) and not laptop.screen.canvas.overlay.spot("39").marks
    laptop.click("Organiser")
    laptop.click("End the turn now")
    assert "The city belongs to Ravens" in laptop.words(laptop.sheet)
    laptop.click("See the map")
    assert pins_shown(laptop) == {"17": ["PRIMARY"], "3": ["PRIMARY"]}


def test_the_green_button_replays_the_campaign_turn_by_turn(laptop):
    fog = Fog()
    fog.put(FogRules(last_turn=3))
    fog.band("Ravens", "17")
    fog.band("Rats", "3")
    for _ in range(2):
        fog.march()
        fog.end()
    open_on(laptop, fog)
    laptop.click("Replay the campaign")
    for turn in (2, 3):
        assert laptop.next_step == f"On to turn {turn}"
        laptop.take_next_step()
    assert (laptop.screen.shown.title, laptop.next_step) == ("Turn 3", "Publish…")
    laptop.press("PgUp")
    assert laptop.next_step == "On to turn 3" and laptop.find("Publish")
