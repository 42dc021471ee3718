from app.engine.battle.records import Battle, Condition, Fighter, Progress
from app.engine.play import Play
from app.engine.service.battle.moves import ADVANCE
from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Go, ScreenId
from app.engine.service.pages import Look
from app.engine.service.seats import Organiser
from app.engine.warbands.records import Warband
from tests.engine.service.battle.tables import league

BATTLE = Go(ScreenId.BATTLE)


def condition(hosted, name):
    return next(each for each in hosted.state.all(Fighter) if each.name == name).condition


def test_two_phones_draw_mark_undo_and_fight_with_real_dice(hosted, phones):
    hosted = hosted(league("Red Blue", rules={"shuffle_card": False, "free_actions": False}))
    red, blue = (phones.join(hosted, name).go(BATTLE) for name in ("Red", "Blue"))
    red.tap("Draw card")
    blue.sees("7 cards left").tap("Draw card")
    assert "Use my own dice" not in blue.words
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


def test_a_tapped_models_buttons_come_into_sight(hosted, phones):
    phone = phones.join(hosted("battle"), "Undead", size=(360, 640)).go(BATTLE)
    model = phone.page.locator("#models [name='=model']").filter(visible=True).nth(4)
    model.evaluate("(row) => row.scrollIntoView({ block: 'end' })")
    phone.tap(model)
    out, foot = (phone.find(each).bounding_box() for each in ("[data-key=o]", "#foot"))
    assert out["y"] + out["height"] <= foot["y"]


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


def test_a_move_at_the_table_builds_no_page_that_does_not_show_it(hosted, clients, monkeypatch):
    game = hosted("battle")
    (battle,), undead = game.state.all(Battle), game.seat("Undead")
    screens = [TONIGHT, *map(Go, (ScreenId.CAMPAIGN, ScreenId.ROSTER, ScreenId.BATTLE))]
    phones = [clients(game, who).visit(at) for who in (undead, Organiser()) for at in screens]
    game.do(undead, ADVANCE(battle.id))
    built, build = [], Look.page
    monkeypatch.setattr(Look, "page", lambda look, at: built.append(at.page) or build(look, at))
    before = [phone.reload().digest for phone in phones]
    game.do(undead, ADVANCE(battle.id))
    built.clear()
    changed = [phone.reload().digest != was for phone, was in zip(phones, before, strict=True)]
    assert changed == [False, False, False, True] * 2 and built == ["battle_page"] * 2


def test_long_names_are_shown_whole_on_a_narrow_phone(hosted, phones):
    name = "The Most Honourable Company of Grimm Wanderer"

    def build(session):
        league("Red Blue", warbands=2)(session)
        named = session.state.all(Warband)[0], session.state.all(Fighter)[0]
        session.do(Play.put_all, [each.but(name=name) for each in named])

    phone = phones.join(hosted(build), name, size=(360, 780))
    assert phone.sees(name, "h1").flaws() == []
    assert phone.go(BATTLE).sees(name, "#models").flaws() == []
