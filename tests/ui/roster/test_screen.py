from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QPixmap
from PySide6.QtWidgets import QApplication

from app.engine.aftermath.sequence import open_trading
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.house_rules import HouseRules
from app.engine.samples.catalogue import SAMPLES
from app.engine.settings import change_settings
from app.engine.warbands.editing import amend_warrior
from app.engine.warbands.founding import amend_warband
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Portrait, Warband, Warrior
from app.ui.kit import pickers
from app.ui.roster.cards import WarriorCard
from tests.typed import typed
from tests.ui.roster.shopper import (
    button_of,
    card,
    choose_card,
    figures,
    from_menu,
    open_roster,
    pick,
    tags,
    take,
    wares_in,
)


def has_fought(session, band):
    session.do(amend_warband, session.state.get(Warband, band).but(battles=1))


def test_a_warband_is_founded_hired_armed_and_still_there_after_a_restart(laptop):
    laptop.begin().go("roster")
    laptop.take_next_step()
    laptop.type('<b>Rats & "Co"</b>')
    laptop.click("Wolf head")
    laptop.press("Enter")
    for name in ("Mercenary Captain", "Swordsman"):
        take(laptop, name)
    laptop.click("Recruit one for Swordsmen")
    laptop.click("Gear")
    take(laptop, "Sword")
    choose_card(laptop, "Mercenary Captain")
    for name in ("Heavy Armour", "Shield", "Brace of Duelling Pistols"):
        take(laptop, name)
    laptop.restart()
    banner, captain = laptop.screen.banner, card(laptop, "Mercenary Captain")
    assert banner.gold.value == str(500 - 60 - 2 * (35 + 10) - 50 - 5 - 50)
    assert (banner.rating.value, banner.models.value) == ("35", "3/15")
    assert figures(captain) == "3 4 4 3 3 1 4 1 8 4+"
    assert "Brace of Duelling Pistols" in tags(captain)
    band = laptop.state.all(Warband)[0]
    assert (band.name, band.emblem) == ('<b>Rats & "Co"</b>', "wolf-head")
    laptop.click("Treasury")
    assert laptop.sheet.table.topLevelItemCount() == 8


def test_the_keyboard_searches_and_buys(laptop):
    open_roster(laptop)
    take(laptop, "Champion")
    laptop.press("Ctrl+F")
    laptop.type("helm")
    laptop.press("Enter", "Enter")
    assert "Helmet" in tags(card(laptop, "Champion"))
    laptop.press("Ctrl+Z")
    assert "Helmet" not in tags(card(laptop, "Champion"))


def test_gear_goes_through_the_stash_and_is_sold(laptop):
    screen = open_roster(laptop, start=Start.STARTER, build=has_fought)
    purse = int(screen.banner.gold.value)
    laptop.click("Sword", within=card(laptop, "Swordsmen"))
    from_menu(laptop, "Put in the stash")
    laptop.click("Sword ×2", within=screen.board.stash)
    from_menu(laptop, "Give to " + card(laptop, "Youngblood").facts.likeness.name)
    laptop.click("Sword", within=screen.board.stash)
    from_menu(laptop, "Sell for 5 gc")
    assert "Sword" in tags(card(laptop, "Youngblood"))
    assert int(screen.banner.gold.value) == purse + 5


def test_any_price_can_be_overridden(laptop):
    screen = open_roster(laptop)
    wares = screen.market.list
    at = button_of(wares, wares_in(wares)[0])
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, wares.viewport().mapToGlobal(at))
    QApplication.sendEvent(wares.viewport(), click)
    from_menu(laptop, "At another price")
    laptop.type("42\n")
    assert screen.banner.gold.value == "458"


def test_a_problem_names_its_rule_and_offers_a_fix(laptop):
    rules = HouseRules(two_weapons=True)
    screen = open_roster(
        laptop, start=Start.STARTER, build=lambda s, _: s.do(change_settings, rules)
    )
    choose_card(laptop, "Youngblood")
    laptop.click("Copying from paper")
    take(laptop, "Axe")
    (strip,) = screen.board.strips
    assert strip.accessibleName().endswith("House rule: it takes the Two Weapons skill.")
    laptop.click("Stash the Axe")
    assert screen.board.strips == [] and "Axe" in tags(screen.board.stash)
    laptop.press("Ctrl+Z")
    laptop.click("Allow")
    assert screen.board.strips == [] and "Axe" in tags(card(laptop, "Youngblood"))


def test_a_rare_item_is_refused_with_an_override_until_a_hero_can_search(laptop):
    screen = open_roster(laptop, start=Start.STARTER, build=has_fought)
    choose_card(laptop, "Champion")
    take(laptop, "Pistol")
    laptop.click("Take it without a search")
    assert "rare (8)" in laptop.toast and laptop.window.toast.offer.caption == "Override"
    laptop.act(open_trading, screen.subject)
    take(laptop, "Pistol")
    laptop.click(card(laptop, "Champion").facts.likeness.name)
    assert "looks for Pistol" in laptop.toast


def test_a_veteran_is_typed_in_without_paying_or_rolling(laptop):
    laptop.begin().go("roster")
    laptop.take_next_step()
    laptop.type("Old Guard")
    laptop.click("From paper")
    laptop.click("Found the warband")
    take(laptop, "Champion")
    laptop.click("Gear")
    take(laptop, "Duelling Pistol")
    laptop.click(card(laptop, "Champion").edit_button)
    from_menu(laptop, "Name and figures")
    laptop.type("Old Hesk")
    laptop.type("25", into="Experience")
    laptop.click("Skills and injuries")
    for box, text in (("skill", "step aside"), ("injury", "Leg wound"), ("advance", "+1 A")):
        laptop.type(text, into=laptop.find(f"New {box}").lineEdit())
        laptop.click(f"Add the {box}")
    laptop.type("6", into="WS")
    laptop.click("Apply")
    hesk = card(laptop, "Old Hesk")
    assert figures(hesk) == "3 6 3 3 3 1 3 2 7 –"
    assert {"Duelling Pistol", "Step Aside", "Leg wound: −1 M"} <= set(tags(hesk))
    assert (hesk.facts.track.due, laptop.screen.banner.gold.value) == (0, "0")
    laptop.click("Treasury")
    laptop.type("87", into="Treasury")
    laptop.click("Enter it")
    assert laptop.screen.banner.gold.value == "87"


def test_a_bad_profile_is_explained_and_an_advance_that_is_due_can_be_rolled(laptop):
    open_roster(laptop)
    take(laptop, "Youngblood")
    choose_card(laptop, "Youngblood")
    laptop.press("Enter")
    laptop.type("x", into="WS")
    laptop.click("Apply")
    assert "WS must be a number" in laptop.sheet.problem.text()
    laptop.type("2", into="WS")
    laptop.type("2", into="Experience")
    laptop.click("The advances for")
    laptop.click("Apply")
    laptop.press("Ctrl+R")
    laptop.click("Roll advance")
    laptop.type("3 3\n")
    laptop.type("1\n")
    assert figures(card(laptop, "Youngblood")).startswith("4 2 2 4")


def test_a_portrait_is_made_small_and_a_file_that_is_no_picture_is_named(
    laptop, tmp_path, monkeypatch
):
    photo, junk = tmp_path / "photo.png", tmp_path / "junk.png"
    image = QImage(900, 1400, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(photo))
    junk.write_text("not a picture")
    files = [photo, junk]
    monkeypatch.setattr(pickers, "file_to_open", lambda *_: files.pop())
    open_roster(laptop)
    take(laptop, "Champion")
    laptop.click(card(laptop, "Champion").edit_button)
    from_menu(laptop, "Portrait")
    laptop.click("Use a picture")
    assert "junk.png cannot be read" in laptop.sheet.problem.text()
    laptop.click("Use a picture")
    laptop.click("Apply")
    assert QImage.fromData(laptop.state.all(Portrait)[0].picture).size().toTuple() == (320, 320)
    assert card(laptop, "Champion").grab().toImage().pixelColor(37, 33).red() > 240


def test_names_are_pasted_and_the_warband_takes_a_list_later(laptop):
    screen = open_roster(laptop, "")
    laptop.take_next_step()
    laptop.type("Ulf\n0 Marksmen")
    assert "Line 2" in laptop.words()
    laptop.type("Ulf\n3 Marksmen", into="Warriors")
    assert "1 hero, 3 henchmen, led by Ulf." in laptop.words()
    laptop.click("Add warriors")
    take(laptop, "A warband list")
    laptop.type("reikl\n")
    assert figures(card(laptop, "Marksmen")) == "4 3 4 3 3 1 3 1 7 –"
    assert screen.banner.gold.value == str(500 - 60 - 75)


def test_custom_warriors_and_items_are_added_and_paid_for(laptop):
    screen = open_roster(laptop)
    take(laptop, "Custom warrior")
    laptop.type("Rat Catchers")
    laptop.type("2", into="Models")
    laptop.type("20", into="Fee")
    laptop.click("Add the warrior")
    choose_card(laptop, "Rat Catchers")
    take(laptop, "Custom item")
    laptop.type("Rat pole")
    laptop.type("4", into="Price")
    laptop.click("Add the item")
    assert "Rat pole" in tags(card(laptop, "Rat Catchers"))
    assert screen.banner.gold.value == str(500 - 2 * 24)


def test_a_death_is_recorded_and_put_right_and_the_rating_overridden(laptop):
    screen = open_roster(laptop, start=Start.STARTER, build=has_fought)
    before = laptop.state.all(Warrior)
    laptop.click(card(laptop, "Champion").edit_button)
    from_menu(laptop, "Record a death")
    laptop.type("Misread the dice\n")
    assert len(laptop.state.all(Warrior)) == len(before) - 1
    laptop.click("Edit the warband")
    laptop.click("The fallen")
    laptop.click("Bring back")
    laptop.type("Wrong man\n")
    assert laptop.state.all(Warrior) == before
    laptop.click(screen.banner.rating)
    laptop.type("150", into="Rating")
    laptop.click("Apply")
    assert screen.banner.rating.value == "150"


def test_a_warband_built_by_itself_is_brought_into_a_campaign(laptop, home, tmp_path, monkeypatch):
    laptop.start()
    laptop.menu("Build a warband")
    laptop.type("Lone/Wolves")
    pick(laptop, "Warband list", "Undead")
    laptop.click("Ready-made")
    laptop.click("Found the warband")
    rating = laptop.screen.banner.rating.value
    laptop.shut()
    (junk := tmp_path / "junk.wyrd").write_text("no campaign")
    files = [home / "warbands" / "Lone Wolves.wyrd", junk]
    monkeypatch.setattr(pickers, "file_to_open", lambda *_: files.pop())
    laptop.begin().go("roster")
    laptop.click("Bring one from another campaign")
    assert "junk.wyrd" in laptop.toast and laptop.sheet is None
    laptop.click("Bring one from another campaign")
    assert laptop.screen.banner.rating.value == rating != "0"


def test_a_card_redrawn_in_part_looks_like_one_drawn_afresh(laptop):
    open_roster(laptop, start=Start.STARTER)
    hero = laptop.state.get(Warrior, card(laptop, "Youngblood").owner)
    before = card(laptop, hero.name).grab().toImage()
    laptop.act(amend_warrior, hero.but(xp=1))
    in_part = card(laptop, hero.name).grab().toImage()
    laptop.restart()
    assert before != in_part == card(laptop, hero.name).grab().toImage()


class Paints(QObject):
    def __init__(self):
        super().__init__()
        self.painted = set()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.add(watched.facts.likeness.name)
        return False


def test_an_edit_repaints_only_its_own_card(laptop):
    open_roster(laptop, start=Start.STARTER)
    laptop.click("Copying from paper")
    choose_card(laptop, "Youngblood")
    paints = Paints()
    for each in laptop.visible(WarriorCard):
        each.installEventFilter(paints)
    take(laptop, "Bow")
    assert paints.painted == {card(laptop, "Youngblood").facts.likeness.name}


def test_a_pit_fighter_is_armed_apart_from_his_group(laptop):
    screen = open_roster(laptop, "pit-fighters")
    take(laptop, "Pursuer")
    laptop.click("Recruit one for Pursuers")
    laptop.click(card(laptop, "Pursuer").edit_button)
    from_menu(laptop, "Arm one model differently")
    subtitles = [each.facts.likeness.role for each in screen.board.cards.values()]
    assert subtitles == ["Pursuer · 1 of a group of 2"] * 2


def test_in_the_fog_a_treasury_shows_only_to_its_player_and_is_covered_again(laptop):
    laptop.start_on(SAMPLES["fog"]).go("roster")
    screen = laptop.screen
    assert (screen.banner.gold.value, "to spend" in laptop.words()) == ("?", False)
    laptop.click("Show the treasury and market")
    laptop.click("Show my treasury")
    assert screen.banner.gold.value == str(gold(laptop.state, screen.subject))
    laptop.press("Ctrl+PgDown")
    assert screen.banner.gold.value == "?"
    laptop.press("Ctrl+PgUp")
    assert laptop.next_step == "Hand the laptop back"
    laptop.take_next_step()
    assert screen.banner.gold.value == "?"


def test_a_veterans_market_is_free_across_a_restart_and_until_its_first_battle_here(laptop):
    open_roster(laptop, start=Start.VETERAN)
    laptop.restart().go("roster")
    laptop.take_next_step()
    assert (laptop.screen.market.page.free, laptop.screen.banner.gold.value) == (True, "0")
    ours = laptop.screen.subject
    theirs = laptop.desk.service.session.do(muster, Muster(name="Rats", recruits=typed("Ulf"))).id
    setup = BattleSetup(title="", sides=(ours, theirs))
    laptop.act(report_battle, BattleReport(setup=setup))
    assert not laptop.screen.market.page.free


def test_a_change_of_experience_repaints_all_that_it_changes(laptop):
    laptop.start_on(SAMPLES["turf-war"]).go("roster")
    hero = laptop.state.where(Warrior, warband=laptop.screen.subject)[0]
    for xp in (21, 22, 24, 23, 40, 3):
        laptop.act(amend_warrior, hero.but(xp=xp, settled_xp=min(xp, 23)))
        laptop.settle()
        laptop.screen.board.cards[hero.id]._picture = QPixmap()
        assert not laptop.has_stale_pixels(), xp
