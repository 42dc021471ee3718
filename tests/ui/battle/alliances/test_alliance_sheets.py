from app.engine.battle.alliances.levels import ALLIANCES, Level
from app.engine.battle.alliances.pacts import level_of
from app.engine.battle.records import Battle
from tests.ui.battle.field import take_the_field


def test_an_alliance_is_made_betrayed_and_made_again_by_keyboard(laptop):
    take_the_field(laptop, (4,) * 3, scenario="street-brawl")
    battle = laptop.state.all(Battle)[0]
    red = battle.setup.sides[0]
    laptop.press("A")
    assert "It would be: Almost friendly" in laptop.words()
    laptop.press("Return")
    assert "Almost friendly, with Blue" in laptop.words()
    assert laptop.sheet.terms.lit == (Level.FRIENDLY,)
    laptop.press("Tab", "Tab", "Tab", "Space")
    assert level_of(laptop.state, battle.id, red) is None
    laptop.sheet.other.setFocus()
    laptop.press("Home")
    assert "It would be: Not in a thousand years" in laptop.words()
    laptop.press("Return")
    assert level_of(laptop.state, battle.id, red) is Level.NEVER
    laptop.click("Leave: Blue")
    assert level_of(laptop.state, battle.id, red) is None


def test_the_table_and_a_lists_column_are_edited_in_the_window(laptop):
    take_the_field(laptop, (4,) * 3, scenario="street-brawl")
    laptop.press("A")
    laptop.click("Edit the table")
    laptop.press("Right", "Space")
    assert ALLIANCES.read(laptop.state).level("WH", "ME") is Level.WARY
    laptop.sheet.column.setFocus()
    laptop.press("Down")
    assert ALLIANCES.read(laptop.state).column_for("amazons") == "WH"
    laptop.press("Escape")
    laptop.sheet.lines[1].column.setFocus()
    laptop.press("Down")
    assert "It would be: Watch your back" in laptop.words()
