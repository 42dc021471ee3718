from app.engine.settings import change_settings
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warrior
from tests.ui.roster.shopper import take


def test_a_later_hireling_is_hired_in_the_market_once_his_grade_is_allowed(laptop):
    allowed = RosterSettings(unofficial_wares=True)
    laptop.begin(build=lambda session: session.do(change_settings, allowed)).go("roster")
    laptop.take_next_step()
    laptop.type("Rats")
    laptop.press("Enter")
    take(laptop, "Mercenary Captain")
    take(laptop, "Snake Charmer")
    assert [warrior.name for warrior in laptop.state.all(Warrior)][1:] == [
        *("Snake Charmer", "Snake 1", "Snake 2", "Snake 3")
    ]
    assert laptop.screen.banner.gold.value == str(500 - 60 - 40)
