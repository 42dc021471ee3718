from app.engine.battle.records import Battle, Condition, Fighter, Progress
from app.engine.service.battle.moves import ADVANCE
from app.engine.service.devices.moments import Moment
from app.engine.service.offers import Address, Go, ScreenId
from app.engine.service.seats import Organiser
from app.phones.streams import FAR_FROM_THE_TABLE
from tests.engine.service.battle.tables import league

BATTLE = Go(ScreenId.BATTLE)


def condition(hosted, name):
    return next(each for each in hosted.state.all(Fighter) if each.name == name).condition


def test_two_phones_draw_mark_undo_and_fight_with_real_dice(hosted, phones):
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
    tablet.page.keyboard.press("Control+z")
    tablet.sees("Undone").settle().page.keyboard.press("c")
    tablet.sees("Close combat")


def test_a_card_changes_no_page_that_is_not_told_of_it(hosted, clients):
    game = hosted("battle")
    (battle,) = game.state.all(Battle)
    phones = [clients(game, who) for who in ("Undead", Organiser())]

    def shown():
        screens = [Address(name, {}) for name in sorted(FAR_FROM_THE_TABLE)]
        return [phone.visit(screen).digest for phone in phones for screen in screens]

    def is_only_a_card():
        before = Moment(game.state)
        game.do(game.seat("Undead"), ADVANCE(battle.id))
        return Moment(game.state).is_a_card_after(before)

    assert not is_only_a_card(), "The first model that is drawn recovers."
    earlier = shown()
    assert is_only_a_card() and shown() == earlier
