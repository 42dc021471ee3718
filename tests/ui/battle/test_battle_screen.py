import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QToolTip

from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import Duty
from app.engine.battle.deck import undrawn
from app.engine.battle.fighters import update_fighter
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.battle.initiative_dice import Pool
from app.engine.battle.rearranging import set_last_round
from app.engine.battle.records import Battle, Condition, Fighter, Presence
from app.engine.battle.rounds import advance
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.counters import pick_up_shard
from app.engine.campaigns.fights.settling import end_battle
from app.engine.play import Play
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.battle.models import Mark
from app.engine.warbands.founding import found_warband
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband, Warrior
from app.ui.battle import card_art, drawn_card
from app.ui.welcome.warband_cards import WarbandCards
from tests.engine.battle.table import raise_warband, stack
from tests.ui.battle.field import acting, click_mark, click_name, model, row_of, take_the_field


def test_space_draws_and_the_same_card_is_there_after_a_restart(laptop):
    take_the_field(laptop, top=["Blue 2", "Red 3"])
    laptop.press("Space", "Space")
    centre = laptop.screen.board.centre
    assert [card.name for card in centre.trail.cards] == ["Blue 2", "Red 3"]
    assert centre.deck.odds.figures == (9, 1)
    laptop.restart()
    assert acting(laptop) == "Red 3"


def test_one_key_marks_the_model_chosen_and_credits_the_enemy_who_is_acting(laptop):
    take_the_field(laptop, top=["Red 1"])
    laptop.press("Space", "Right", "Down", "K")
    assert row_of(laptop, "Blue 2").accessibleDescription() == "Knocked down"
    laptop.press("S")
    assert model(laptop, "Blue 2").condition is Condition.STUNNED
    laptop.press("O")
    assert (laptop.sheet, laptop.toast) == (None, "Red 1 puts Blue 2 out of action.")
    assert laptop.screen.board.centre.deck.odds.figures == (9, 1)
    laptop.press("B")
    laptop.click("Red 2")
    assert model(laptop, "Blue 2").taken_by == model(laptop, "Red 2").id


def test_the_keys_fall_on_the_model_under_the_mouse(laptop):
    take_the_field(laptop, top=["Red 1"])
    spot = row_of(laptop, "Blue 4").mapTo(laptop.window, QPoint(10, 10))
    QTest.mouseMove(laptop.window.windowHandle(), spot)
    laptop.press("S")
    QTest.mouseMove(laptop.window.windowHandle(), QPoint(1, 300))
    assert model(laptop, "Blue 4").condition is Condition.STUNNED


def test_one_click_marks_a_model_and_another_takes_it_back(laptop):
    take_the_field(laptop)
    click_mark(laptop, "Red 4", Condition.OUT)
    assert laptop.find("Losses of Red").accessibleDescription() == "Rout test next round: Ld 8"
    click_mark(laptop, "Red 4", Condition.OUT)
    assert model(laptop, "Red 4").condition is Condition.STANDING


def test_a_free_action_interrupts_and_space_hands_back(laptop):
    take_the_field(laptop, top=["*hero", "Red 1", "Blue 3"])
    laptop.press("Space")
    assert laptop.find("Waiting: Free hero action")
    laptop.press("Space", "Space", "F")
    assert (acting(laptop), laptop.next_step) == ("Red 1", "Hand back")
    assert laptop.screen.board.centre.card.card.remark == "Free action: interrupts Blue 3"
    laptop.press("Space")
    assert (acting(laptop), laptop.next_step) == ("Blue 3", "Draw card")


def test_undoing_a_draw_offers_to_reshuffle_the_undrawn_cards(laptop):
    battle = take_the_field(laptop, (10, 10), top=["Red 1", "Red 2"])
    laptop.press("Space", "Space", "Ctrl+Z")
    before = undrawn(laptop.state, battle)
    laptop.click("Reshuffle the undrawn cards")
    after = undrawn(laptop.state, battle)
    assert (acting(laptop), sorted(after)) == ("Red 1", sorted(before))
    assert after != before


def test_with_real_cards_a_click_or_the_keys_say_which_was_drawn(laptop):
    take_the_field(laptop, rules={"real_cards": True})
    click_name(laptop, "Blue 3")
    laptop.click("Free hero")
    laptop.press("Up")
    assert laptop.next_step == "Drew Blue 2"
    laptop.press("Space")
    assert laptop.find("Spend the free action of Blue 2")
    laptop.click("Shuffle card")
    assert acting(laptop) == "The round ends"


def test_a_failed_rout_test_with_typed_dice_leads_to_the_end_of_the_battle(laptop):
    take_the_field(laptop)
    click_mark(laptop, "Blue 4", Condition.OUT)
    laptop.press("Space", "Ctrl+R", "Return")
    laptop.type("6 7\n")
    assert "1 to 6" in laptop.sheet.problem.text()
    laptop.type("6 5\n")
    assert (acting(laptop), laptop.next_step) == ("Victory", "End battle")
    laptop.press("Space")
    box = laptop.find("Who felled Blue 4?")
    box.setFocus()
    laptop.press("Down")
    laptop.click("Victory to Red")
    (result,) = laptop.state.all(BattleResult)
    assert (result.takedowns[0].by.name, result.sides[1].routed) == ("Red 1", True)
    assert laptop.window.frame.showing == "campaign"


def test_the_players_can_play_on_when_the_last_round_is_over(laptop):
    take_the_field(laptop, top=["Red 1", "*shuffle"])
    laptop.press("T")
    laptop.type("1\n", into="Last round")
    laptop.press("Space", "Space")
    assert acting(laptop) == "Time is up"
    laptop.press("P", "Space")
    assert laptop.screen.page.title == "Round 2"


def test_a_reminder_that_was_passed_over_stays_within_reach(laptop):
    battle = take_the_field(laptop, top=["Red 1"])
    reminder = Duty(id="1", battle=battle, effect="commons", label="Mind the edges", optional=True)
    laptop.desk.service.session.do(Play.put, reminder)
    laptop.press("Space")
    assert acting(laptop) == "Red 1"
    laptop.click("1 due")
    laptop.click("Mind the edges")
    assert laptop.state.get(Duty, "1").done


def test_space_makes_a_rout_test_and_only_its_own_key_skips_it(laptop):
    take_the_field(laptop)
    for name in ("Red 4", "Blue 4"):
        click_mark(laptop, name, Condition.OUT)
    laptop.press("Space")
    assert laptop.next_step == "Rout test on Ld 8: Red"
    laptop.press("I", "Ctrl+R", "Space")
    laptop.type("1 1\n")
    assert [duty.outcome for duty in laptop.state.all(Duty)] == ["skipped", "2: holds"]
    assert laptop.next_step == "Draw card"


def test_a_second_test_of_the_same_building_takes_two_presses(laptop):
    take_the_field(laptop, top=["Red 1"], effects=("derelict-houses",))
    laptop.press("Ctrl+R", "Space", "1", "5", "Return")
    laptop.type("1 2\n")
    laptop.click("Done")
    assert laptop.next_step == "Collapse tests: Blue"
    laptop.press("Space", "1")
    assert len(laptop.screen.board.tiles[0].card.dice) == 2
    assert "Does the building hold?" in laptop.toast + laptop.words()


def test_warbands_without_warriors_are_asked_for_names_and_can_still_name_a_winner(laptop):
    laptop.begin(build=lambda s: [s.do(found_warband, name) for name in ('<b>Rats & "Co"', "Cats")])
    laptop.go("battle")
    laptop.press("Space", "Return")
    for names in ("Snik\n3x Rats", "Tom"):
        assert laptop.next_step == "Add warriors"
        laptop.press("Space")
        laptop.type(names)
        laptop.click("Add warriors")
    assert len(laptop.screen.board.rows) == 5
    laptop.press("E", "1")
    laptop.click('Victory to <b>Rats & "Co"')
    assert laptop.window.frame.showing == "campaign"


def test_with_no_warbands_the_screen_leads_to_them(laptop):
    laptop.begin()
    laptop.go("battle")
    laptop.press("K", "E", "1", "N")
    assert (laptop.sheet, laptop.next_step) == (None, "Add warbands")


def test_undo_takes_back_the_table_on_screen_and_leaves_the_other_alone(laptop):
    first = take_the_field(laptop, (2, 2, 2), top=["Red 1"])
    laptop.press("Space", "N", "Return")
    assert laptop.sheet.problem.text() == "Tick at least two warbands."
    laptop.click("Blue")
    laptop.click("Green")
    laptop.click("Start the battle")
    assert "must first finish the battle" in laptop.toast
    laptop.click("Override")
    assert (acting(laptop), len(laptop.screen.board.panels)) == ("To arms", 2)
    click_mark(laptop, "Green 2", Condition.OUT)
    laptop.press("N", "1")
    assert (laptop.screen.subject, acting(laptop)) == (first, "Red 1")
    laptop.press("Ctrl+Z")
    assert (laptop.screen.subject, acting(laptop)) == (first, "Round 1")
    assert [f.name for f in laptop.state.all(Fighter) if f.lost] == ["Green 2"]


def test_the_table_sheet_changes_the_turn_system_twist_and_hazards_as_one_step(laptop):
    battle = take_the_field(laptop)
    laptop.press("T")
    laptop.click("Graveyard")
    for name, keys in (("Twist", ["End"]), ("Turn system", ["Down"]), ("Scenario", ["S", "K"])):
        laptop.find(name).setFocus()
        laptop.press(*keys)
    laptop.click("Apply")
    titles = [tile.caption for tile in laptop.screen.board.tiles]
    assert {"Skirmish", "The Presence", "Graveyard"} <= set(titles)
    assert laptop.state.one(BattleRules).turn_system is TurnSystem.CLASSIC_TURNS
    laptop.press("Space", "Space")
    assert acting(laptop) in ("Red", "Blue")
    laptop.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert laptop.state.get(Battle, battle).effects == ()


def test_a_model_is_held_in_reserve_and_brought_on_from_its_sheets(laptop):
    take_the_field(laptop)
    laptop.press("Down", "M")
    laptop.click("Hold it in reserve")
    assert model(laptop, "Red 1").presence is Presence.RESERVE
    laptop.press("R", "1")
    laptop.click("Bring on reserves")
    laptop.press("1", "Return")
    assert model(laptop, "Red 1").in_play


def test_a_wyrdcry_round_with_a_wyrd_die_an_activation_and_damage(laptop):
    take_the_field(laptop, rules={"turn_system": TurnSystem.WYRDCRY_ROUNDS})
    laptop.press("Space")
    laptop.click("Initiative dice: Red")
    laptop.click("Use a wyrd die")
    laptop.click("Add a single")
    assert [pool.wyrd for pool in laptop.state.all(Pool)] == [0, 1]
    first = laptop.state.get(Warband, laptop.state.all(Battle)[0].order[0]).name
    click_name(laptop, f"{first} 3")
    assert acting(laptop) == f"{first} 3"
    click_mark(laptop, "Blue 1", Mark.HURT)
    click_name(laptop, f"{first} 4")
    laptop.press("M")
    laptop.click("Set Health")
    laptop.type("2\n")
    laptop.press("W", "W")
    assert (model(laptop, "Blue 1").damage, model(laptop, f"{first} 4").lost) == (1, True)


def test_the_card_shows_gear_and_save_from_the_roster(laptop):
    def build(session):
        for name in ("One", "Two"):
            session.do(muster, Muster(name=name, list_id="reikland", start=Start.STARTER))

    laptop.begin(build=build)
    laptop.go("battle")
    laptop.press("Space")
    laptop.click("We shuffle real cards")
    laptop.click("Start the battle")
    laptop.click(laptop.screen.board.rows[0], QPoint(8, 8))
    card = laptop.screen.board.centre.card.card
    gear = {
        gear.name
        for gear in laptop.state.get(Warrior, laptop.state.get(Fighter, card.model).warrior).gear
    }
    assert {"Sword", "Shield"} <= gear and not any("armour" in name for name in gear)
    assert (card.lines[0].name, card.lines[0].detail, card.save) == ("Sword", "S3 · parry", "6+")


@pytest.mark.parametrize(("sides", "narrowest"), [(2, 250), (6, 115)])
def test_twenty_models_a_side_fit_the_window_without_scrolling(laptop, sides, narrowest):
    take_the_field(
        laptop, (20,) * sides, top=["Red 1"], twist="the-prowler", effects=("graveyard",)
    )
    laptop.press("Space")
    assert laptop.window.size().toTuple() == (1366, 768)
    assert not any(area.verticalScrollBar().maximum() for area in laptop.visible(QScrollArea))
    for panel in laptop.screen.board.panels:
        assert len(panel.rows) == 20
        for row in panel.rows:
            assert row.height() >= 19 and row.width() >= narrowest
            assert row.visibleRegion().boundingRect() == row.rect()


def test_a_hasty_double_click_does_not_take_a_mark_back(laptop):
    take_the_field(laptop)
    row = row_of(laptop, "Red 3")
    spot = row.mapTo(laptop.window, row.buttons()[Mark.STUNNED].center().toPoint())
    QTest.mouseDClick(laptop.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    QTest.mouseMove(laptop.window.windowHandle(), QPoint(1, 300))
    assert model(laptop, "Red 3").condition is Condition.STUNNED


def test_a_new_card_takes_the_keys_from_a_model_chosen_earlier(laptop):
    take_the_field(laptop, top=["Red 1", "Red 2"])
    laptop.press("Space", "Right", "Space", "K")
    assert [f.name for f in laptop.state.all(Fighter) if f.condition != "standing"] == ["Red 2"]


def test_a_failed_animosity_test_and_a_shard_carried_come_up_with_the_card(laptop):
    battle = take_the_field(laptop, scenario="wyrdstone-hunt")
    orc = model(laptop, "Red 3").but(flags=("animosity",))
    laptop.desk.service.session.do(lambda play: play.put(orc))
    laptop.desk.service.session.do(pick_up_shard, battle, orc.id)
    stack(laptop.desk.service.session, battle, "Red 3")
    laptop.press("Ctrl+R", "Return")
    laptop.type("1\n")
    laptop.press("1")
    laptop.type("4\n")
    assert row_of(laptop, "Red 3").accessibleDescription() == "Standing. Squabbles: only defends"
    laptop.press("Space")
    assert laptop.screen.board.centre.card.card.warnings == (
        "Squabbles: only defends",
        "Carries 1 shard",
    )


def test_health_is_typed_for_everyone_on_one_sheet(laptop):
    take_the_field(laptop, rules={"turn_system": TurnSystem.WYRDCRY_ROUNDS})
    laptop.press("V")
    for figure in ("18", "3", "12"):
        laptop.type(figure)
        laptop.press("Tab")
    laptop.press("Return")
    models = [model(laptop, f"Red {number}") for number in (1, 2, 3)]
    assert [(f.health, f.bravery) for f in models] == [(18, 3), (12, 4), (10, 4)]


def test_a_model_that_is_only_a_name_has_a_sheet_too(laptop):
    laptop.start().menu("Quick battle")
    for card, name in zip(laptop.visible(WarbandCards)[0].cards, ("Ulf", "Bo"), strict=True):
        laptop.type(name, card.names.editor)
    laptop.click("Shuffle the deck")
    laptop.press("Down", "M")
    laptop.click("Hold it in reserve")
    assert model(laptop, "Ulf").presence is Presence.RESERVE


def test_a_models_sheet_gives_its_rules_in_words(laptop):
    take_the_field(laptop, effects=("graveyard",))
    laptop.press("Down", "Up", "M")
    assert laptop.sheet.title.text().startswith("Zombie")
    assert laptop.find("M 4, WS 2, BS 0, S 3, T 3, W 1, I 1, A 1, Ld 5")
    assert "No pain: " in laptop.words()


def test_a_tie_for_buildings_is_called_a_draw(laptop):
    battle = take_the_field(laptop, top=["Red 1", "*shuffle"], scenario="occupy")
    laptop.desk.service.session.do(set_last_round, battle, 1)
    laptop.press("Space", "Space")
    assert acting(laptop) == "A draw"


def test_the_gauge_says_when_the_rout_test_falls(laptop):
    take_the_field(laptop, top=["Red 1", "*shuffle"])
    laptop.press("Space")
    click_mark(laptop, "Red 4", Condition.OUT)
    gauge = laptop.find("Losses of Red")
    assert gauge.accessibleDescription() == "Rout test next round: Ld 8"
    laptop.press("Space", "Space")
    assert gauge.accessibleDescription() == "Rout test due now: Ld 8"
    laptop.press("Ctrl+R", "Return")
    laptop.type("1 1\n")
    assert gauge.accessibleDescription() == "Rout test next round: Ld 8"


def test_a_row_names_a_reminder_and_leaves_its_meaning_to_the_card(laptop):
    take_the_field(laptop, top=["Red 2"])
    laptop.press("Space")
    stupid = model(laptop, "Red 2").but(reminder="Stupid: neither fights nor casts")
    laptop.desk.service.session.do(update_fighter, stupid)
    row = row_of(laptop, "Red 2")
    assert row.state.caption == "Stupid · acting"
    assert row.accessibleDescription() == "Standing. Stupid: neither fights nor casts"


def test_a_lone_tile_leaves_the_sides_the_whole_height_and_two_span_the_table(laptop):
    take_the_field(laptop, scenario="skirmish")
    board = laptop.screen.board

    def foot_of(widget):
        return widget.mapTo(board, widget.rect().bottomLeft()).y()

    assert foot_of(board.panels[0]) == foot_of(board.tiles[0])
    assert "as the scenario says" in board.centre.notice.notice.text
    laptop.press("T")
    laptop.click("Commons")
    laptop.click("Apply")
    assert foot_of(board.panels[0]) == foot_of(board.centre) < foot_of(board.tiles[0])


def test_with_fights_on_a_map_the_green_button_does_not_start_a_friendly(laptop):
    laptop.start_on(SAMPLES["turf-war"]).go("battle")
    assert laptop.next_step == "To the map"
    laptop.press("N")
    assert "A new battle" in laptop.words()


def test_a_screen_stays_at_its_table_whatever_happens_at_another(laptop):
    first = take_the_field(laptop, (2, 2), top=["Red 1"])
    session = laptop.desk.service.session
    others = tuple(session.do(raise_warband, name) for name in ("Green", "Gold"))
    second = session.do(start_battle, BattleSetup(title="Elsewhere", sides=others))
    session.do(advance, second)
    assert (laptop.screen.page.battle, laptop.desk.at_table) == (first, first)
    session.do(end_battle, first, ())
    assert "The battle is over" in laptop.words()
    laptop.press("Ctrl+Z")
    assert (laptop.screen.page.battle, laptop.screen.page.table) == (first, 1)


def test_a_kill_credited_in_play_is_corrected_as_the_battle_ends(laptop):
    take_the_field(laptop, top=["Red 1"])
    laptop.press("Space")
    click_mark(laptop, "Blue 3", Condition.OUT)
    laptop.press("E")
    box = laptop.find("Who felled Blue 3?")
    assert box.currentText() == "Red 1 (Red)"
    box.setFocus()
    laptop.press("Down")
    laptop.click("End in a draw")
    assert [blow.by.name for blow in laptop.state.all(BattleResult)[0].takedowns] == ["Red 2"]


def test_sides_of_any_size_have_the_same_rows_and_three_stand_abreast(laptop):
    take_the_field(laptop, (12, 3, 20))
    board = laptop.screen.board
    assert len({row.size().toTuple() for row in board.rows}) == 1
    corners = [panel.mapTo(board, QPoint()) for panel in board.panels]
    assert len({corner.y() for corner in corners}) == 1 < len({c.x() for c in corners}) == 3


def test_a_notice_covers_neither_the_board_nor_a_sheet(laptop):
    take_the_field(laptop, rules={"turn_system": TurnSystem.WYRDCRY_ROUNDS}, scenario="skirmish")
    window, toast = laptop.window, laptop.window.toast

    def top_of(widget):
        return widget.mapTo(toast.parentWidget(), QPoint()).y()

    laptop.press("Space")
    assert "Initiative dice of Red" in laptop.toast
    assert toast.geometry().bottom() < top_of(laptop.screen)
    assert toast.geometry().right() < window.frame.top_bar.dice.mapTo(window, QPoint()).x()
    laptop.press("N")
    assert toast.isVisible() and toast.geometry().bottom() < top_of(laptop.sheet)
    laptop.click("Every roll")
    assert "Initiative dice of Red" in laptop.words(toast)


def test_a_rules_name_on_the_card_opens_its_entry(laptop):
    laptop.start_on(SAMPLES["battle"]).go("battle")
    card = laptop.screen.board.centre.card
    spots = {offer.label: spot for spot, offer in card.rule_spots()}
    for name in ("Sword", "Re-Animation"):
        laptop.click(card, spots[name].center().toPoint())
        assert laptop.sheet.title.text() == name
        laptop.press("Escape")


def test_what_each_card_and_undo_repaints_is_all_that_has_changed(laptop):
    take_the_field(laptop, sizes=(7, 7), rules={"shuffle_card": False})
    for key in ["Space"] * 13 + ["K", "Ctrl+Z"] + ["Ctrl+Z"] * 11:
        laptop.press(key)
        assert not laptop.has_stale_pixels(), key


def test_resting_on_a_model_tells_of_it(laptop):
    take_the_field(laptop)
    row, at = row_of(laptop, "Blue 2"), QPoint(20, 8)
    QApplication.sendEvent(row, QHelpEvent(QEvent.Type.ToolTip, at, row.mapToGlobal(at)))
    assert "Blue 2" in QToolTip.text() and "Standing" in QToolTip.text()
    QToolTip.hideText()


def test_a_card_that_was_painted_ahead_needs_no_new_picture(laptop, monkeypatch):
    card_art._painted.cache_clear()
    take_the_field(laptop, top=["Blue 2", "Red 3"])
    laptop.press("Space")
    laptop.qtbot.waitUntil(lambda: not laptop.screen._rehearsal.isActive())
    titles = []
    monkeypatch.setattr(drawn_card, "draw_title", lambda *given: titles.append(given[2]))
    laptop.press("Space")
    assert (acting(laptop), titles) == ("Red 3", [])
