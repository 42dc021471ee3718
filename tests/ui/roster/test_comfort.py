"""The search box, the warnings, the margin, long names and the wheel."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox

from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.samples.catalogue import SAMPLES
from app.engine.warbands.editing import amend_warrior
from app.engine.warbands.founding import amend_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband, Warrior
from tests.ui.roster.shopper import (
    button_of,
    card,
    choose_card,
    from_menu,
    open_roster,
    pick,
    tags,
    take,
    wares_in,
)


def rivals(count):
    def build(session, ours):
        plans = (Muster(name=f"Rival {n}", list_id="undead") for n in range(count))
        theirs = [session.do(muster, plan).id for plan in plans]
        setup = BattleSetup(title="Skirmish", sides=(ours, theirs[0]))
        session.do(report_battle, BattleReport(setup=setup))

    return build


def test_the_search_is_selected_outlives_a_click_and_ends_with_its_warband(laptop):
    market = open_roster(laptop, start=Start.STARTER, build=rivals(1)).market
    laptop.press("Ctrl+F")
    laptop.type("light arm")
    laptop.press("Ctrl+F")
    laptop.type("helm")
    assert market.search.text() == "helm"
    button = button_of(market.list, wares_in(market.list)[0])
    choose_card(laptop, "Champion")
    assert wares_in(market.list)[0].name == "Helmet"
    assert button_of(market.list, wares_in(market.list)[0]) == button
    laptop.press("Ctrl+PgDown")
    assert (market.search.text(), wares_in(market.list)[0].name) == ("", "Vampire")


def test_a_search_that_finds_nothing_says_so_and_leaves_no_bare_heading(laptop):
    market = open_roster(laptop).market
    laptop.type("xyzzy", into=market.search)
    assert "Nothing here matches “xyzzy”." in laptop.words()
    assert [row for row in market.list.rows if isinstance(row, str)] == ["Your own"]
    assert "Custom item" in [ware.name for ware in wares_in(market.list)]


def test_many_warnings_are_folded_behind_the_first(laptop):
    def overfill(session, band):
        for kind, count in [("champion", 1)] * 7 + [("warrior", 9)]:
            session.do(hire, band, kind, count, free=True)

    board = open_roster(laptop, build=overfill).board
    assert len(board.strips) == 1
    laptop.click("4 more warnings")
    assert len(board.strips) == 5
    laptop.click("Fold them away")
    assert len(board.strips) == 1


def test_the_last_battle_is_whole_beside_eight_warbands(laptop):
    sidebar = open_roster(laptop, start=Start.STARTER, build=rivals(7)).sidebar
    assert (sidebar.battle.text(), sidebar.foes.text()) == ("Drawn", "Against Rival 0.")
    for part in (sidebar.battle, sidebar.foes, *sidebar.tabs.values()):
        assert part.visibleRegion().boundingRect() == part.rect()


def test_a_name_of_200_letters_pushes_nothing_out_of_the_window(laptop):
    def rename(session, band):
        session.do(amend_warband, session.state.get(Warband, band).but(name="W" * 200))
        for warrior in session.state.where(Warrior, warband=band):
            session.do(amend_warrior, warrior.but(name="M" * 200))
        rivals(1)(session, band)

    open_roster(laptop, start=Start.STARTER, build=rename)
    for screen in ("roster", "aftermath", "aftermath", "aftermath"):
        laptop.go(screen)
        assert laptop.window.width() == 1366
        assert laptop.screen.minimumSizeHint().width() <= laptop.screen.width()
        assert laptop.screen.banner.visibleRegion().boundingRect() == laptop.screen.banner.rect()
        if screen == "aftermath" and not laptop.sheet:
            laptop.take_next_step()
            laptop.window.sheets.dismiss_all()


def test_the_wheel_changes_no_number_box_or_drop_down(laptop):
    open_roster(laptop)
    take(laptop, "Custom warrior")
    fee, rank = laptop.find("Fee", QSpinBox), laptop.find("Rank", QComboBox)
    for box, turn in ((fee, 120), (rank, -120)):
        box.setFocus()
        at, keys = QPointF(box.rect().center()), Qt.KeyboardModifier.NoModifier
        rest = Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(box, QWheelEvent(at, at, QPoint(), QPoint(0, turn), *rest))
    assert (fee.value(), rank.currentText()) == (0, "Hero")


def test_a_list_is_found_by_search_and_brings_its_emblem(laptop):
    laptop.begin().go("roster")
    laptop.take_next_step()
    laptop.type("Rats")
    laptop.click(laptop.sheet.lists)
    laptop.type("eshin")
    assert "Assassin Adept" in laptop.words()
    laptop.press("Enter")
    assert laptop.sheet.identity.arms.emblem == "rat"
    laptop.click("Lion")
    pick(laptop, "Warband list", "Undead")
    laptop.click("Found the warband")
    assert [(b.list_id, b.emblem) for b in laptop.state.all(Warband)] == [("undead", "lion")]


def test_a_warrior_is_armed_like_another_from_his_menu(laptop):
    open_roster(laptop)
    take(laptop, "Champion")
    choose_card(laptop, "Champion")
    take(laptop, "Sword")
    laptop.click("Recruits")
    take(laptop, "Youngblood")
    laptop.click(card(laptop, "Youngblood").edit_button)
    from_menu(laptop, "Same gear as", card(laptop, "Champion").facts.likeness.name)
    assert "Sword" in tags(card(laptop, "Youngblood"))


def test_a_rules_name_on_a_card_opens_the_reference(laptop):
    open_roster(laptop, "undead", Start.STARTER)
    laptop.click("Dagger", within=card(laptop, "Vampire"))
    from_menu(laptop, "Read its rule")
    assert laptop.sheet.title.text() == "Dagger"
    laptop.press("Escape")
    laptop.click(card(laptop, "Vampire").tags.buttons[-1])
    name = laptop.find("Look up").accessibleName().removeprefix("Look up ")
    laptop.click("Look up")
    assert laptop.sheet.title.text() == name


def test_in_the_fog_a_copied_roster_has_its_gold_only_for_its_player(laptop):
    def copied():
        laptop.click("Import and export")
        from_menu(laptop, "Copy as")
        return QApplication.clipboard().text()

    laptop.start_on(SAMPLES["fog"]).go("roster")
    public = copied()
    laptop.click("Show the treasury and market")
    laptop.click("Show my treasury")
    purse = f"Gold {laptop.screen.banner.gold.value}"
    assert purse in copied() and purse not in public and "Mercenary Captain" in public
