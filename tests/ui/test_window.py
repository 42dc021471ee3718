"""The frame: menus, settings, and what happens when things go wrong."""

import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent, QScreen
from PySide6.QtWidgets import QApplication, QComboBox

from app.engine.battle.rules import BattleRules
from app.engine.campaigns.records import Campaign
from app.engine.play import RealDice
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.seats import Organiser
from app.engine.session import Session
from app.engine.store.backups import back_up, backups_of
from app.engine.warbands.records import Warband
from app.ui.application import report_crash
from app.ui.kit import pickers
from app.ui.preferences import Preferences
from tests.engine.treasury import earn, new_campaign, purse


@pytest.fixture
def path(tmp_path):
    return new_campaign(tmp_path / "club.wyrd")


def test_every_menu_item_leads_somewhere(laptop, monkeypatch):
    asked = []
    for picker in ("file_to_open", "file_to_save"):
        monkeypatch.setattr(pickers, picker, lambda *args: asked.append(args))
    laptop.start_on(SAMPLES["turf-war"])
    window, path = laptop.window, laptop.desk.service.session.path

    def looks():
        table = window.frame
        desk = table and (
            table.showing,
            table.desk.service.session.steps,
            table.desk.real_dice_once,
        )
        windows = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        return (
            window.page,
            desk,
            laptop.sheet,
            laptop.toast,
            len(asked),
            windows,
            window.windowState(),
            window.frame and laptop.desk.seat,
        )

    for action in window.menus.actions:
        window.sheets.dismiss_all()
        window.toast.put_away()
        window.open_campaign(path)
        laptop.desk.go("roster" if action.text() == "Map" else "campaign")
        if action.text() == "&Hide the secrets":
            laptop.desk.sit(Organiser(secrets=True))
        before = looks()
        assert action.isEnabled(), action.text()
        action.trigger()
        laptop.settle()
        assert looks() != before, f"{action.text()} did nothing"


def test_the_window_opens_where_it_was_left(laptop):
    laptop.start_on(SAMPLES["turf-war"])
    last = laptop.state.all(Warband)[-1].id
    laptop.desk.go("roster", last)
    laptop.restart()
    assert (laptop.window.frame.showing, laptop.screen.subject) == ("roster", last)


def test_a_closed_campaign_waits_on_the_welcome_screen(laptop, path):
    laptop.start(path)
    laptop.press("Ctrl+W")
    laptop.restart()
    assert laptop.window.frame is None
    laptop.click("Counting house")
    assert laptop.desk.service.session.path == path.resolve()


@pytest.mark.parametrize(
    ("tile", "screen"), [("Turf War", "campaign"), ("The Graveyard", "battle")]
)
def test_a_sample_opens_from_the_welcome_screen(laptop, tile, screen):
    laptop.start().click(tile)
    assert laptop.window.frame.showing == screen


def test_a_bad_warband_is_named_and_nothing_typed_is_lost(laptop, home):
    laptop.start().click("New campaign")
    card = laptop.window.page.cards.cards[0]
    laptop.type("Ravens", into=card.name)
    laptop.type("Ulrika\n0x Swordsmen", into=card.names.editor)
    laptop.click("Begin the campaign")
    assert laptop.toast.startswith("Ravens: Line 2")
    assert card.names.text == "Ulrika\n0x Swordsmen"
    assert list(home.glob("campaigns/*")) == []


def test_tab_leads_from_a_warbands_name_to_its_player(laptop):
    laptop.start().click("New campaign")
    card = laptop.window.page.cards.cards[0]
    laptop.type("Ravens", into=card.name)
    laptop.press("Tab")
    laptop.type("Ana Smith")
    assert card.player.text() == "Ana Smith"
    assert len(laptop.window.page.cards.cards) == 4


def test_choosing_fog_of_war_narrows_the_lists_and_keeps_one_already_chosen(laptop):
    laptop.start().click("New campaign")
    first, second = laptop.window.page.cards.cards[:2]
    first.lists.choose("snotlings")
    laptop.click("Fog of War")
    assert (first.lists.list_id, len(second.lists.rows)) == ("snotlings", 40)
    laptop.click("League")
    assert len(second.lists.rows) == 71


def test_settings_are_applied_as_one_undo_step(laptop, path):
    laptop.start(path).menu("Settings")
    laptop.type("<i>Renamed</i>", into="Campaign name")
    laptop.click("Ravens")
    laptop.click("Battles")
    laptop.click("Shuffle card")
    laptop.click("This computer")
    laptop.click("Light theme")
    laptop.click("Apply")
    assert laptop.window.windowTitle().startswith("<i>Renamed</i>")
    assert laptop.state.one(RealDice).throwers == (laptop.state.all(Warband)[0].id,)
    assert not laptop.state.one(BattleRules).shuffle_card
    assert Preferences.load().light_theme
    laptop.press("Ctrl+Z")
    assert laptop.state.one(Campaign).name == "Counting house"
    assert laptop.state.one(BattleRules).shuffle_card


def test_a_file_that_will_not_open_leaves_the_open_campaign_as_it_was(laptop, path, tmp_path):
    (tmp_path / "notes.wyrd").write_text("shopping list")
    laptop.start(path)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(tmp_path / "notes.wyrd"))])
    how = Qt.DropAction.CopyAction, dropped, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    laptop.window.dropEvent(QDropEvent(QPointF(), *how))
    assert "notes.wyrd is not a Wyrdtable campaign." in laptop.words()
    assert laptop.desk.service.session.path == path.resolve()


def test_a_file_open_elsewhere_is_explained(laptop, path):
    with Session.open(path):
        assert "already open" in laptop.start(path).words()


def test_a_damaged_file_is_kept_and_its_newest_good_backup_offered(laptop, path):
    for crowns in (5, 7):
        with Session.open(path) as session:
            session.do(earn, crowns)
        back_up(path)
    backups_of(path)[0].path.write_bytes(b"also ruined")
    damaged = path.read_bytes()[:6000]
    path.write_bytes(damaged)
    laptop.start(path).click("Open the backup")
    assert purse(laptop.state) == 5
    assert path.read_bytes() == damaged


def test_opening_makes_a_backup_that_can_be_browsed_and_restored(laptop, path, qtbot):
    laptop.start(path)
    qtbot.waitUntil(lambda: bool(backups_of(path)), timeout=20_000)
    laptop.act(earn, 9)
    laptop.menu("Backups")
    laptop.click(f"{backups_of(path)[0].made:%A}")
    assert (purse(laptop.state), laptop.desk.service.session.path.name) == (0, "club restored.wyrd")


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_play_goes_on_in_a_copy_when_the_file_vanishes(laptop, path, tmp_path, monkeypatch):
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: tmp_path / "rescued.wyrd")
    laptop.start(path).act(earn, 5)
    path.unlink()
    laptop.act(earn, 100)
    assert "moved or deleted" in laptop.words()
    laptop.click("Go on in a copy")
    laptop.act(earn, 1)
    assert (purse(laptop.state), laptop.desk.service.session.path.name) == (6, "rescued.wyrd")


def test_an_unexpected_error_is_shown_once_and_logged(laptop, path, home):
    laptop.start(path)
    for _ in range(3):
        report_crash(laptop.window, KeyError("<b>lost</b>"))
    laptop.settle()
    assert "KeyError: '<b>lost</b>'" in laptop.words()
    assert "KeyError" in (home / "errors.log").read_text("utf-8")
    laptop.press("Escape")
    assert laptop.sheet is None


@pytest.mark.parametrize(
    "stored",
    [
        b'{"recent": 7\xff',
        b'{"x": ' + b"[" * 100_000,
        b'{"text_size": 0}',
        b'{"text_size": 5000}',
    ],
    ids=["garbled", "nested", "no size", "huge"],
)
def test_damaged_preferences_give_the_defaults(laptop, home, stored):
    home.mkdir()
    (home / "preferences.json").write_bytes(stored)
    assert Preferences.load() == Preferences()
    assert "Wyrdtable" in laptop.start().words()


@pytest.mark.parametrize(
    ("screen", "maximised", "largest"),
    [((1280, 672), True, "100%"), ((1366, 768), True, "110%"), ((1920, 1080), False, "150%")],
)
def test_the_window_and_its_text_sizes_fit_the_screen(
    laptop, monkeypatch, screen, maximised, largest
):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*screen))
    laptop.start().menu("Settings")
    laptop.click("This computer")
    sizes = laptop.find("Size of text", QComboBox)
    assert sizes.itemText(sizes.count() - 1) == largest
    assert laptop.window.isMaximized() == maximised


@pytest.mark.parametrize("way_in", ["Import a roster", "Draw a map"])
def test_the_welcome_screen_leads_to_importing_and_map_making(laptop, monkeypatch, way_in):
    asked = []
    monkeypatch.setattr(pickers, "file_to_open", lambda *args: asked.append(args))
    welcome = laptop.start().window.page
    laptop.click(way_in)
    assert asked or laptop.sheet or laptop.window.page is not welcome


def test_choosing_a_list_shows_who_can_be_hired(laptop):
    laptop.start().click("New campaign")
    lists = laptop.window.page.cards.cards[0].lists
    lists.setFocus()
    laptop.type("Reik")
    assert "Mercenary Captain, Champion, Youngblood" in laptop.words()


def test_closing_backs_up_the_last_move(laptop, path):
    laptop.start(path).act(earn, 9)
    laptop.shut()
    with Session.open(backups_of(path)[0].path, read_only=True) as backup:
        assert purse(backup.state) == 9
