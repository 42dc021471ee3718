from app.engine.battle.records import Condition
from tests.engine.battle.magic.test_casting import table
from tests.ui.battle.field import model


def test_a_spell_is_cast_at_the_chosen_target_with_real_dice(laptop):
    laptop.begin(build=lambda session: table(session, "lesser"))
    laptop.go("battle")
    laptop.press("Q", "9")
    assert "58.3%" in laptop.words() and "takes a Strength 4 hit" in laptop.words()
    laptop.press("Shift+Return")
    laptop.type("3 4\n")
    laptop.click("Other")
    laptop.type("3\n")
    laptop.type("3\n")
    assert model(laptop, "Other").condition is Condition.STUNNED
    assert "Other is stunned." in laptop.words()


def test_a_wizards_own_sheet_leads_to_casting(laptop):
    laptop.begin(build=lambda session: table(session, "lesser"))
    laptop.go("battle")
    laptop.press("Down", "M")
    laptop.click("Cast a spell…")
    assert "58.3%" in laptop.words() and "takes a Strength 4 hit" in laptop.words()
