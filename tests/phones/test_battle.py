from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle, Condition, Fighter, Progress
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import Organiser
from tests.engine.service.battle.tables import league

BATTLE = Go(ScreenId.BATTLE)


def condition(hosted, name):
    return next(each for each in hosted.state.all(Fighter) if each.name == name).condition


def test_two_phones_draw_mark_fight_undo_and_agree_on_the_result(hosted, phones):
    hosted = hosted(league("Red Blue", rules={"shuffle_card": False, "free_actions": False}))
    red, blue = (phones.join(hosted, name).go(BATTLE) for name in ("Red", "Blue"))
    red.tap("Draw card")
    blue.sees("7 cards left").tap("Draw card")
    red.sees("6 cards left").tap(red.page.locator("#sides button").nth(1))
    red.tap(red.page.locator("#models").get_by_text("Blue 3", exact=True)).tap("Stunned")
    blue.sees("Stunned", "#models").tap("#undo")
    assert condition(hosted, "Blue 3") is Condition.STANDING and not red.flaws()

    red.tap("Combat")
    red.page.get_by_label("Attacker", exact=True).select_option(label="Red 1")
    red.settle().page.get_by_label("Target", exact=True).select_option(label="Blue 4")
    red.settle().tap("Charging")
    assert not red.flaws()
    red.tap("My own dice")
    for face in "446":
        red.tap(f"[data-face='{face}']").tap("Use these dice")
    assert condition(hosted, "Blue 4") is Condition.OUT

    red.tap("Back").tap("End battle").tap(red.page.locator("#form label").first)
    red.tap("End the battle")
    assert hosted.state.all(Battle)
    blue.sees("Red say that Red won").tap("That is right")
    (result,) = hosted.state.all(BattleResult)
    assert [blow.by.name for blow in result.takedowns] == ["Red 1"]
    red.sees("The battle is over")


def test_a_tablet_shows_both_sides_and_takes_the_windows_keys(hosted, phones):
    hosted = hosted(league("Red Blue", rules={"shuffle_card": False, "free_actions": False}))
    tablet = phones.join(hosted, Organiser(), size=(1180, 820), touch=False).go(BATTLE)
    assert tablet.page.locator("#models section").filter(visible=True).count() == 2
    for key in ("Space", "k", "ArrowDown", "s"):
        tablet.page.keyboard.press(key)
        tablet.settle()
    models, (progress,) = hosted.state.all(Fighter), hosted.state.all(Progress)
    place = [each.id for each in models].index(progress.active)
    marked = [each.condition for each in (models * 2)[place : place + 2]]
    assert marked == [Condition.KNOCKED_DOWN, Condition.STUNNED]
    tablet.page.keyboard.press("c")
    tablet.sees("Close combat")
