from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.records import Campaign
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.passwords import password_of
from app.engine.service.roster.ledger import ADD_TO_TREASURY
from app.engine.service.roster.trading import PURCHASE, Deal
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband, Warrior
from app.folders import file_name
from app.ui.kit import pickers
from app.ui.kit.panels import Chip
from tests.engine.exchange.rosters.ravens import YAML
from tests.ui.importing.test_importing import choose, drop


def two_warbands(session):
    for name in ("Rooks", "Crows"):
        band = session.do(muster, Muster(name=name, list_id="reikland", start=Start.STARTER))
        session.do(book, band.id, "Loot", gold=100)


def drop_and_wait(laptop, path):
    """A file with its rules is read behind a sheet."""
    drop(laptop, path)
    laptop.qtbot.waitUntil(lambda: "Reading" not in laptop.words(), timeout=20_000)
    laptop.settle()


def test_all_warbands_go_home_and_come_back_at_once(laptop, tmp_path, monkeypatch):
    out, brought = tmp_path / "out", [tmp_path / f"back {n}.wyrdband" for n in (1, 2)]
    out.mkdir()
    monkeypatch.setattr(pickers, "folder", lambda *_: out)
    monkeypatch.setattr(pickers, "files_to_open", lambda *_: brought)
    laptop.begin(build=two_warbands)
    club, bands = laptop.desk.service.session.path, laptop.state.all(Warband)
    purses = [gold(laptop.state, band.id) for band in bands]
    choose(laptop, "Send all warbands home")
    laptop.qtbot.waitUntil(lambda: laptop.sheet is None, timeout=60_000)
    for band, back in zip(bands, brought, strict=True):
        drop_and_wait(laptop, out / f"{band.name}.wyrdband")
        if band is bands[0]:
            laptop.click("Open at home")
        assert laptop.state.one(Campaign).name == f"{band.name} at home"
        laptop.desk.send(PURCHASE(band.id, Deal.ITEM, "sword"))
        laptop.desk.send(ADD_TO_TREASURY(band.id, 3, "A wager"))
        monkeypatch.setattr(pickers, "file_to_save", lambda *_, path=back: path)
        choose(laptop, "Export its roster file")
    laptop.window.open_campaign(club)
    laptop.desk.send(ADD_TO_TREASURY(bands[0].id, -20))
    choose(laptop, "Take files back")
    assert "−10 gc" in laptop.words() and "corrected: A wager" in laptop.words()
    laptop.click("Accept all 2")
    assert [gold(laptop.state, band.id) for band in bands] == [purses[0] - 27, purses[1] - 7]
    before = laptop.state
    drop_and_wait(laptop, brought[0])
    assert "already been brought back" in laptop.words() and laptop.state == before


def test_a_copy_at_home_opens_on_its_own_warband_and_not_on_a_rival(laptop, tmp_path, monkeypatch):
    def after_a_battle(session):
        two_warbands(session)
        sides = tuple(band.id for band in session.state.all(Warband))
        session.do(report_battle, BattleReport(setup=BattleSetup(title="", sides=sides)))

    monkeypatch.setattr(pickers, "folder", lambda *_: tmp_path)
    choose(laptop.begin(build=after_a_battle), "Send all warbands home")
    laptop.qtbot.waitUntil(lambda: laptop.sheet is None, timeout=60_000)
    drop_and_wait(laptop, tmp_path / "Crows.wyrdband")
    laptop.click("Open at home")
    assert [band.name for band in laptop.state.all(Warband)] == ["Rooks", "Crows"]
    laptop.go("roster")
    assert laptop.screen.shown.title == "Crows"


def test_in_the_fog_a_file_opens_only_with_its_players_password(laptop, tmp_path, monkeypatch):
    monkeypatch.setattr(pickers, "folder", lambda *_: tmp_path)
    laptop.begin(build=SAMPLES["fog"]).go("roster")
    club, band = laptop.desk.service.session.path, laptop.state.where(Warband, npc=False)[0]
    password, path = (
        password_of(laptop.state, band.id),
        tmp_path / f"{file_name(band.name)}.wyrdband",
    )
    choose(laptop, "Send all warbands home")
    laptop.qtbot.waitUntil(lambda: laptop.sheet is None, timeout=60_000)
    drop_and_wait(laptop, path)
    laptop.type("a wrong one\n")
    assert "does not open it" in laptop.words()
    laptop.type(f"{password}\n")
    laptop.click("Open at home")
    assert laptop.state.one(Campaign).name == f"{band.name} at home"
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: path)
    choose(laptop, "Export its roster file")
    assert b"ledger" not in path.read_bytes()
    laptop.window.open_campaign(club)
    drop_and_wait(laptop, path)
    assert "Back from home" in laptop.words()


def test_a_newcomer_brings_a_file_and_is_helped_to_catch_up(laptop, tmp_path, monkeypatch):
    (path := tmp_path / "ravens.yml").write_text(YAML, encoding="utf-8")
    monkeypatch.setattr(pickers, "file_to_open", lambda *_: path)
    laptop.begin(build=two_warbands).go("roster")
    laptop.click("New warband")
    laptop.click("From a file…")
    chips = [chip.accessibleName() for chip in laptop.visible(Chip)]
    laptop.click("Import")
    choose(laptop, "Help this warband catch up")
    laptop.click("Give it")
    late = laptop.state.all(Warband)[-1]
    cost = sum(
        w.count * (w.cost + sum(piece.paid for piece in w.gear))
        for w in laptop.state.where(Warrior, warband=late.id)
    )
    cost += sum(piece.paid for piece in late.stash)
    assert f"Cost {cost}" in chips and gold(laptop.state, late.id) + cost == 600
