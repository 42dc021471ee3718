from functools import partial

from app.engine.battle.deck import replace_undrawn, undrawn
from app.engine.campaigns.records import ModeId
from app.ui.display.television import Television
from tests.ui.battle.field import take_the_field


def switch_on(laptop):
    laptop.menu("Table display")
    television = laptop.window.findChild(Television)
    laptop.window.activateWindow()
    laptop.settle()
    return television


def picture(laptop, television):
    television.refresh()
    laptop.settle()
    return television.grab().toImage()


def test_the_display_follows_the_cards_and_closes_from_the_same_menu_item(laptop, qtbot):
    take_the_field(laptop, top=["Blue 2"])
    television = switch_on(laptop)
    laptop.press("Space")
    card = television.battle_page.board.centre.card
    qtbot.waitUntil(lambda: card.accessibleName() == "Acting: Blue 2")
    laptop.menu("Table display")
    assert laptop.window.findChild(Television) is None


def test_the_display_looks_the_same_whatever_the_order_of_the_undrawn_cards(laptop):
    battle = take_the_field(laptop, top=["Blue 2"])
    laptop.press("Space")
    television = switch_on(laptop)
    before = picture(laptop, television)
    laptop.desk.act(replace_undrawn, battle, list(reversed(undrawn(laptop.state, battle))))
    assert picture(laptop, television) == before
    laptop.press("Space")
    assert picture(laptop, television) != before
