from PySide6.QtWidgets import QScrollArea

from app.ui.kit.labels import Heading
from tests.ui.battle.field import take_the_field


def test_models_stand_under_their_warbands_and_a_letter_finds_one(laptop):
    take_the_field(laptop, (20, 20), top=["Red 1"], effects=("derelict-houses",))
    laptop.press("Return")
    assert [heading.title for heading in laptop.visible(Heading)] == ["Red", "Blue"]
    assert not any(area.verticalScrollBar().maximum() for area in laptop.visible(QScrollArea))
    laptop.press("1", "B", "B", "Space")
    assert [b.caption for b in laptop.sheet.options if b.isChecked()] == ["Red 1", "Blue 2"]
    asked = laptop.sheet.title.text()
    laptop.press("Return")
    assert laptop.sheet.title.text() != asked
