"""Eight warbands with long names, on a 1366x768 laptop."""

import pytest
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.service.seats import Player
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warband
from app.ui.campaign.league import HonourCard
from app.ui.kit import brushwork
from app.ui.roster.sidebar import WarbandTab
from tests.typed import enlist_text
from tests.ui.display.test_table_display import switch_on
from tests.ui.test_every_screen import clipped

NAMES = (
    "The Most Honourable Gallows Ravens",
    "Sisters of the Unquenchable Flame",
    "Grimnir's Oathbound Treasure Seekers",
    "The Pale Vigil of Count von Drakenhof",
    "Marienburg Gentlemen Adventurers",
    "Clan Eshin Nightrunners",
    "Da Bonebreakaz",
    "Ashen Stags",
)


def found(session):
    for band in [session.do(found_warband, name) for name in NAMES]:
        session.do(enlist_text, band.id, "Captain (leader) 4 4 4 3 3 1 4 1 8, 20 XP: sword\n3x Men")


def at_war(session):
    found(session)
    session.do(begin_war, CityMap(ruined_city()), TurfWarRules(missions=False), tuple("12345678"))


def fighting(session):
    at_war(session)
    session.do(correct_holder, "21", "2", "test")
    session.do(give_order, "1", place="21")
    session.do(reveal_orders)


def after_four_battles(session):
    found(session)
    for sides in ("12", "34", "56", "78"):
        report = BattleReport(setup=BattleSetup(title="", sides=tuple(sides)), winners=(sides[0],))
        session.do(report_battle, report)


@pytest.fixture
def cut_short(monkeypatch):
    """The words that a widget paints with their end left off."""
    elide, cut = QFontMetricsF.elidedText, []

    def noting(metrics, text, *how):
        if (shown := elide(metrics, text, *how)) != text:
            cut.append(text)
        return shown

    def paint(widget):
        cut.clear()
        widget.grab()
        return cut

    monkeypatch.setattr(QFontMetricsF, "elidedText", noting)
    return paint


def in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def too_wide(laptop):
    areas = laptop.visible(QScrollArea)
    return [each for each in areas if each.widget().width() > each.viewport().width()]


def test_every_tray_and_the_whole_next_step_show_while_orders_are_given(laptop, cut_short):
    panel = laptop.begin(ModeId.TURF_WAR, at_war).screen.panel
    assert [in_sight(each) for each in (*panel.trays.rows, *panel.standings.rows.rows)] == [1] * 16
    assert NAMES[0] in laptop.next_step
    assert cut_short(laptop.window.frame.top_bar.next) == []


def test_a_fights_card_and_sheet_name_both_sides_in_full(laptop, cut_short):
    panel = laptop.begin(ModeId.TURF_WAR, fighting).screen.panel
    (card,) = panel.fights.rows
    assert NAMES[0] in card.face.headline and NAMES[1] in card.face.headline
    assert cut_short(card) == []
    assert all(map(in_sight, (card, *panel.trays.rows, panel.standings.rows.rows[0])))
    laptop.click(card)
    assert (cut_short(laptop.sheet), clipped(laptop)) == ([], [])


def test_a_battle_begun_from_a_sheet_has_the_keys(laptop):
    laptop.begin(ModeId.TURF_WAR, fighting).take_next_step()
    laptop.click("Start the battle")
    assert laptop.window.frame.showing == "battle"
    laptop.press("Down")
    assert laptop.screen.accessibleDescription().endswith("Standing")


def test_all_eight_show_after_the_battles_and_nothing_is_clipped_or_too_wide(laptop):
    laptop.begin(ModeId.LEAGUE, after_four_battles)
    for screen in laptop.window.frame.stops:
        laptop.go(screen)
        assert (clipped(laptop), too_wide(laptop)) == ([], []), screen
        if screen in ("roster", "aftermath"):
            assert [in_sight(tab) for tab in laptop.visible(WarbandTab)] == [True] * 8, screen
    laptop.go("campaign")
    assert all(map(in_sight, laptop.visible(HonourCard))) and laptop.visible(HonourCard)
    for button in ("Start a battle", "Record a result", "Tonight", "Settings", "Pass the laptop"):
        laptop.click(button)
        assert (clipped(laptop), too_wide(laptop)) == ([], []), button
        laptop.press("Escape")


def test_a_warband_with_no_name_takes_its_lists_unless_another_shares_it(laptop):
    laptop.start().click("New campaign")
    for card, typed in zip(laptop.window.page.cards.cards, ("Und", "Witch", "Witch"), strict=False):
        QTest.keyClicks(card.lists, typed)
    laptop.click("Begin the campaign")
    assert [each.name for each in laptop.state.all(Warband)] == ["Undead", "Warband 2", "Warband 3"]


def test_a_covers_key_is_not_the_t_of_the(laptop):
    laptop.begin(ModeId.TURF_WAR, at_war).take_next_step()
    laptop.type("m")
    assert laptop.desk.seat == Player("1")


@pytest.mark.parametrize("build", [at_war, fighting])
def test_a_name_of_32_letters_is_whole_in_every_tray_and_in_the_standings(laptop, cut_short, build):
    panel = laptop.begin(ModeId.TURF_WAR, build).screen.panel
    rows = (*panel.trays.rows, *panel.standings.rows.rows)
    rows = [each for each in rows if len(each.face.badge.name) <= 33]
    assert len(rows) == 10
    assert [cut for each in rows for cut in cut_short(each) if cut in each.face.badge.name] == []


def test_a_crowded_table_display_shows_who_owes_an_order(laptop, monkeypatch):
    laptop.begin(ModeId.TURF_WAR, at_war).act(give_order, "1")
    board, painted = switch_on(laptop).city_page.standings, []
    board.show_page(board.page.but(fights=("A fight",) * 7))
    monkeypatch.setattr(brushwork, "draw_text", lambda *args, **_: painted.append(args[2]))
    board.grab()
    assert sum("order" in words.lower() for words in painted) == 7


def test_the_standings_use_a_tall_window(laptop):
    rows = laptop.begin(ModeId.TURF_WAR, at_war).screen.panel.standings.rows.rows
    low = rows[0].height()
    laptop.window.resize(1920, 1080)
    laptop.qtbot.waitUntil(lambda: rows[0].height() > low and all(map(in_sight, rows)))
