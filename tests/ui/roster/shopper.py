"""A player at the warbands screen."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from app.engine.service.roster.market import MarketRow
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warrior
from app.ui.roster.ware_list import _button_box


def open_roster(laptop, list_id="reikland", start=Start.EMPTY, build=None, **plan):
    def play(session):
        plans = {"name": "Ravens", "list_id": list_id, "start": start} | plan
        band = session.do(muster, Muster(**plans))
        if build:
            build(session, band.id)

    laptop.begin(build=play).go("roster")
    return laptop.screen


def wares_in(ware_list):
    return [row for row in ware_list.rows if isinstance(row, MarketRow)]


def button_of(wares, ware):
    """Scroll to a row, and say where in the viewport its button is."""
    index = wares.model().index(wares.rows.index(ware))
    wares.scrollTo(index)
    return _button_box(wares.visualRect(index)).center()


def take(laptop, name):
    """Press the button of the market's row with this name."""
    wares = laptop.screen.market.list
    ware = next(ware for ware in wares_in(wares) if ware.name == name)
    laptop.click(wares.viewport(), at=button_of(wares, ware))


def card(laptop, type_name):
    warrior = next(w for w in laptop.state.all(Warrior) if type_name in (w.type_name, w.name))
    return laptop.screen.board.cards[warrior.id]


def choose_card(laptop, type_name):
    laptop.click(card(laptop, type_name), at=QPoint(100, 20))


def figures(card):
    return " ".join(cell.value for cell in card.facts.likeness.cells)


def tags(card):
    return [button.caption for button in card.tags.buttons]


def from_menu(laptop, *texts):
    """Click the open menu's item that starts so, and then any of its submenu."""
    menu = QApplication.activePopupWidget()
    for text in texts:
        action = next(action for action in menu.actions() if action.text().startswith(text))
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        menu = action.menu() if text is not texts[-1] else None
    # Offscreen, a closing menu does not hand the keyboard back as a window manager would.
    laptop.settle()
    laptop.window.activateWindow()
    laptop.settle()


def pick(laptop, box_name, text):
    """Choose a drop-down's entry by typing its first letters."""
    box = laptop.find(box_name, QComboBox)
    box.setFocus()
    QTest.keyClicks(box, text)
    laptop.settle()
    assert box.currentText().startswith(text)
