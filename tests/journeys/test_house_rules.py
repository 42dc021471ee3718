"""An organiser makes house rules in the window, and another club opens them as a pack."""

import shutil

from app.engine import check
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.content.items import ITEMS
from app.engine.warbands.mustering import Muster, Start
from tests.engine.battle.combat.duel import face_off, model

PLANS = [
    Muster(name=name.title(), list_id=name, start=Start.STARTER) for name in ("reikland", "skaven")
]


def open_rule(laptop, kind, name):
    laptop.menu("House rules")
    laptop.click(kind)
    laptop.type(name[:3])
    laptop.type(f"{name[3:]}\n")
    assert laptop.sheet.title.text() == name


def test_a_price_and_a_new_item_count_here_and_on_another_computer(
    laptop, home, tmp_path, monkeypatch
):
    laptop.start_on(lambda session: session.do(found_campaign, "Ours", ModeId.LEAGUE, PLANS))
    open_rule(laptop, "Items", "Helmet")
    laptop.type("a lot", into="Price")
    laptop.click("Save")
    assert "price" in laptop.sheet.problem.text()
    laptop.type("7", into="Price")
    laptop.click("Save")
    assert ITEMS.read(laptop.state).by_id["helmet"].price == 7
    laptop.press("Escape")
    laptop.go("campaign")
    laptop.press("Ctrl+Z")
    assert ITEMS.latest().by_id["helmet"].price == 10
    laptop.press("Ctrl+Shift+Z")

    open_rule(laptop, "Items", "Axe")
    laptop.click("Copy it")
    laptop.type("True axe\n")
    laptop.click("In a fight")
    laptop.type("1", into="To hit")
    laptop.click("Save")
    laptop.press("Escape")

    laptop.desk.service.session.do(face_off, model("house-true-axe"), model())
    laptop.go("battle")
    laptop.press("C")
    # Equal fighters hit on 4+ and wound on 4+. With the axe's +1 that is 2/3 of 1/2.
    assert laptop.sheet.chances.odds[BlowOutcome.UNHARMED].share == 2 / 3
    assert "True axe" in laptop.words()

    elsewhere = tmp_path / "elsewhere"
    shutil.copytree(home / "packs" / "house-rules", elsewhere / "packs" / "ours")
    monkeypatch.setenv("WYRDTABLE_HOME", str(elsewhere))
    assert check(elsewhere / "packs" / "ours") == []
    items = ITEMS.latest().by_id
    assert items["helmet"].price == 7
    assert [m.hit for m in items["house-true-axe"].modifiers if m.hit] == [1]
