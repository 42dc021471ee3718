import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QTableWidget

from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fights.settling import report_battle
from app.engine.exchange.rosters.arrivals import import_roster
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import rating
from app.ui.kit import pickers
from tests.engine.exchange.rosters.ravens import CSV, FILES, JSON, YAML, previewed, workbook


@pytest.fixture
def picked(monkeypatch, tmp_path):
    """The file that every file dialog answers with."""
    path = tmp_path / "roster.txt"
    monkeypatch.setattr(pickers, "file_to_open", lambda *_: path)
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path)
    return path


def with_ravens(session):
    session.do(import_roster, previewed(YAML).roster)


def choose(laptop, text):
    """From the roster screen's menu, for the first warband."""
    laptop.go("roster")
    laptop.click("Import and export")
    menu = QApplication.activePopupWidget()
    item = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(item).center())
    laptop.settle()


def drop(laptop, path):
    held = QMimeData()
    held.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        held,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    at = QPointF(laptop.window.rect().center())
    QApplication.sendEvent(laptop.window, QDragEnterEvent(at, *how))
    QApplication.sendEvent(laptop.window, QDropEvent(at, *how))
    laptop.settle()


def test_an_import_is_previewed_asked_about_corrected_and_undone_in_one_step(laptop, picked):
    text = YAML.replace("Hammer", "Old Rusty Halberd, <b>Rats & Co</b>").replace("(3 ", "(7 ")
    picked.write_text(text, encoding="utf-8")
    laptop.begin().menu("Import a roster")
    assert "Captain → Mercenary Captain" in laptop.words()
    assert "“<b>Rats & Co</b>” is not in our lists" in laptop.words()
    assert laptop.state.all(Warband) == ()
    QTest.keyClick(laptop.find("What is Old Rusty Halberd?", QComboBox), Qt.Key.Key_Down)
    laptop.settle()
    laptop.click("Split into 2")
    laptop.type("Rooks", into="Name")
    laptop.click("Import")
    (band,) = laptop.state.all(Warband)
    warriors = laptop.state.all(Warrior)
    assert (band.name, rating(laptop.state, band.id)) == ("Rooks", 29 + 16 + 7 * 6)
    assert [warrior.count for warrior in warriors] == [1, 1, 4, 3]
    assert warriors[1].carries("halberd")
    laptop.press("Ctrl+Z")
    assert laptop.state.all(Warband) == laptop.state.all(Warrior) == ()


def test_pasted_cells_are_imported(laptop):
    QApplication.clipboard().setText("Name\tType\tXP\nVlad\tVampire\t21\nIgor\tDreg\t0\n")
    laptop.begin().menu("Paste a roster")
    laptop.click("Import")
    (band,) = laptop.state.all(Warband)
    assert (band.list_id, rating(laptop.state, band.id)) == ("undead", 31)


def test_a_file_dropped_on_the_welcome_screen_gets_a_campaign_of_its_own(laptop):
    drop(laptop.start(), FILES / "ravens.yml")
    laptop.click("Import")
    assert [band.name for band in laptop.restart().state.all(Warband)] == ["Gallows Ravens"]


def test_a_bad_file_is_explained_and_changes_nothing(laptop, picked):
    picked.write_text(JSON.replace("Mordheim", "Starfall"), encoding="utf-8")
    before = laptop.begin(build=with_ravens).state
    laptop.menu("Import a roster")
    assert "another game, “Starfall”" in laptop.words()
    assert laptop.state == before


def test_a_taken_name_is_refused_in_place(laptop, picked):
    picked.write_text(CSV.replace("Gallows Ravens", "Others"), encoding="utf-8")
    laptop.begin(build=with_ravens).menu("Import a roster")
    laptop.type("gallows ravens", into="Name")
    laptop.click("Import")
    assert "already a warband" in laptop.sheet.problem.text()


def test_an_exported_file_comes_back_as_an_update_that_stands_for_the_fight(laptop, picked):
    laptop.begin(build=with_ravens)
    session, band = laptop.desk.service.session, laptop.state.all(Warband)[0].id
    choose(laptop, "Export its roster file")
    picked.write_bytes(picked.read_bytes().replace(b'"xp": 24', b'"xp": 26'))
    rival = session.do(found_warband, "Rivals").id
    setup = BattleSetup(title="The Mill", sides=(band, rival))
    session.do(report_battle, BattleReport(setup=setup, winners=(band,)))
    session.do(correct_treasury, band, 50, 2, "Rents")
    laptop.menu("Import a roster")
    assert "has changed in the meantime: the treasury" in laptop.words()
    assert "Éloïse Voss: XP 24 → 26." in laptop.words()
    assert laptop.find("The Mill").isChecked()
    laptop.click("Update")
    assert (gold(laptop.state, band), unfinished(laptop.state, band)) == (35, ())
    assert len(laptop.state.all(Warband)) == 2


def test_a_warband_is_copied_as_text_and_saved_as_csv(laptop, picked):
    choose(laptop.begin(build=with_ravens), "Copy as text")
    assert "Old Hesk (Champion), 11 XP" in QApplication.clipboard().text()
    choose(laptop, "Export as CSV")
    assert "Old Hesk,Champion,yes" in picked.read_text(encoding="utf-8-sig")
    choose(laptop, "Save a table")
    assert previewed(picked.read_bytes()).roster.warband.name == "My warband"


def test_a_file_is_offered_to_the_one_warband_that_has_only_a_name(laptop, picked):
    picked.write_text(YAML, encoding="utf-8")
    laptop.begin(build=lambda session: session.do(found_warband, "Night Court"))
    laptop.menu("Import a roster")
    assert laptop.find("Bring it in as", QComboBox).currentText() == "The roster of Night Court"
    laptop.click("Import")
    (band,) = laptop.state.all(Warband)
    assert band.name == "Night Court"
    assert len(laptop.state.where(Warrior, warband=band.id)) == 3


def test_a_file_is_a_new_warband_when_it_could_be_for_several(laptop, picked):
    picked.write_text(YAML, encoding="utf-8")
    laptop.begin(build=lambda session: [session.do(found_warband, name) for name in "AB"])
    laptop.menu("Import a roster")
    assert laptop.find("Bring it in as", QComboBox).currentText() == "A new warband"


def test_the_player_points_at_a_table_that_could_not_be_told(laptop, picked):
    rows = [["Wer", "Was", "Wieviele"], ["Anna", "Captain", 1], ["Lads", "Warrior", 4], ["Ende"]]
    picked.write_bytes(workbook(Roster=rows))
    laptop.begin().menu("Import a roster")
    assert "No row names the columns" in laptop.words()
    for column, steps in (("Column A", 1), ("Column C", 3)):
        for _ in range(steps):
            QTest.keyClick(laptop.find(column, QComboBox), Qt.Key.Key_Down)
    cells = laptop.find("Cells", QTableWidget)
    first, last = (cells.visualItemRect(cells.item(row, 0)).center() for row in (2, 3))
    QTest.mouseClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseClick(
        cells.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, last
    )
    laptop.settle()
    assert "Row 4: Ende" in laptop.words()
    laptop.click("Import")
    assert [(w.name, w.count) for w in laptop.state.all(Warrior)] == [("Anna", 1), ("Lads", 4)]


def test_a_difference_is_shown_first_and_what_was_not_understood_is_listed(laptop):
    QApplication.clipboard().setText("Captain, sword\n3 Warriors\nRating: 20\nAny thoughts?")
    laptop.begin().menu("Paste a roster")
    words = laptop.words()
    assert words.index("gives a rating of 20") < words.index("Line 4: Any thoughts?")
    assert "it all agrees" not in words
    laptop.click("Adjust to 20")
    laptop.click("Import")
    assert rating(laptop.state, laptop.state.all(Warband)[0].id) == 20
