from PySide6.QtWidgets import QApplication

from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import text_box
from app.ui.kit.sheets import Sheet
from app.ui.kit.unrolling import Unrolling


def test_the_later_lines_of_a_long_sheet_all_come_and_tab_takes_them_in_order(laptop):
    laptop.begin()
    sheet, boxes = Sheet("Many"), []

    def lines():
        for number in range(20):
            boxes.append(text_box(str(number)))
            yield sheet.body.addWidget(boxes[-1])

    unrolling = Unrolling(sheet, lines(), at_once=12)
    green = sheet.add_button("Apply", sheet.dismiss, Emphasis.GREEN)
    sheet.first_focus = boxes[0]
    laptop.desk.show_sheet(sheet)
    assert len(boxes) == 12
    laptop.qtbot.waitUntil(lambda: not unrolling.isActive())
    assert len(boxes) == 20
    for wanted in [*boxes[1:], green]:
        laptop.press("Tab")
        assert QApplication.focusWidget() is wanted
