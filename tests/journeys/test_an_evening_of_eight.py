"""Eight warbands and four fights at one laptop, run from tonight's board."""

from io import BytesIO

from pypdf import PdfReader

from app.engine import check
from app.engine.aftermath.progress import unfinished
from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import holder_of
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.play import Calendar
from app.engine.service.roster.trading import PURCHASE, Deal
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import LedgerEntry, Warband
from app.ui.kit import pickers
from tests.ui.aftermath.guided import take_first_choices
from tests.ui.importing.test_going_home import drop_and_wait
from tests.ui.importing.test_importing import choose

LISTS = {
    "Gallows Ravens": "reikland",
    "Gutter Kings": "skaven",
    "The Pale Vigil": "undead",
    "Ashen Stags": "middenheim",
    "Gilded Company": "marienburg",
    "Sewer Princes": "skaven",
    "The Night Court": "undead",
    "Black Powder Boys": "reikland",
}


def four_fights(session):
    """Each warband attacks, or is attacked by, the one beside it in `LISTS`."""
    bands = [
        session.do(muster, Muster(name=name, list_id=list_id, start=Start.STARTER)).id
        for name, list_id in LISTS.items()
    ]
    session.do(begin_war, CityMap(ruined_city()), TurfWarRules(missions=False))
    session.do(book, bands[0], "Savings", gold=20)
    for attacker, defender in zip(bands[::2], bands[1::2], strict=True):
        free = (
            s for s in legal_streets(session.state, attacker) if not holder_of(session.state, s)
        )
        session.do(correct_holder, street := min(free), defender, "Held of old")
        session.do(give_order, attacker, place=street)
    session.do(reveal_orders)


def from_the_board(laptop, *captions):
    laptop.click("Tonight’s board")
    for caption in captions:
        laptop.click(caption)


def id_of(laptop, name):
    return laptop.state.where(Warband, name=name)[0].id


def income(laptop, name):
    ledger = laptop.state.where(LedgerEntry, warband=id_of(laptop, name))
    return sum(entry.gold for entry in ledger if entry.reason.startswith("Income"))


def win_the_battle(laptop, name):
    from_the_board(laptop, f"{name} attack")
    laptop.press("E")
    laptop.click(name)
    laptop.press("Return")
    take_first_choices(laptop)


def test_two_tracked_tables_one_on_paper_one_carried_over_and_a_trip_home(
    laptop, tmp_path, monkeypatch
):
    laptop.begin(ModeId.TURF_WAR, four_fights)
    from_the_board(laptop, *(f"{name}: here" for name in list(LISTS)[:-1]))
    laptop.click("Carry over for Black Powder Boys")
    laptop.click("Print the fight sheets")
    assert len(PdfReader(BytesIO(laptop.sheet.document.pdf())).pages) == 3
    laptop.press("Escape")
    laptop.click("Move The Pale Vigil")
    laptop.type("7", into="Table")
    laptop.click("Move it")
    laptop.press("Escape")

    for name in ("The Pale Vigil", "Gallows Ravens"):
        from_the_board(laptop, f"{name} attack")
        laptop.click("Start the battle")
        take_first_choices(laptop)
    assert 7 in table_numbers(laptop.state).values() and len(laptop.state.all(Battle)) == 2

    from_the_board(laptop, "Gilded Company attack", "Enter it with casualties")
    laptop.click("Won", within=laptop.find("How Gilded Company fared"))
    laptop.click("Record the result")
    ours = id_of(laptop, "Gilded Company")
    while unfinished(laptop.state, ours):
        laptop.desk.go("aftermath", ours)
        laptop.take_next_step()
        take_first_choices(laptop)
    assert len(laptop.state.all(Battle)) == 2
    assert (income(laptop, "Gilded Company"), income(laptop, "Gallows Ravens")) == (6, 0)

    win_the_battle(laptop, "Gallows Ravens")
    laptop.go("chronicle")
    laptop.click("Amend")
    laptop.click("Won", within=laptop.find("How Gutter Kings fared"))
    laptop.type("wrong way round\n", into="Reason")
    laptop.window.sheets.dismiss_all()
    assert (income(laptop, "Gallows Ravens"), income(laptop, "Gutter Kings")) == (3, 6)
    win_the_battle(laptop, "The Pale Vigil")
    laptop.go("campaign")
    laptop.click("Begin trading now")
    while laptop.next_step.startswith(("Search", "Look")):
        laptop.take_next_step()
        take_first_choices(laptop)
    laptop.click("End the turn now")
    assert laptop.state.one(Calendar).turn == 2
    assert [fight.carried for fight in open_fights(laptop.state)] == [True]
    assert [income(laptop, name) for name in LISTS] == [3, 6, 6, 3, 6, 3, 3, 6]

    club, ravens = laptop.desk.service.session.path, id_of(laptop, "Gallows Ravens")
    purse, back = gold(laptop.state, ravens), tmp_path / "back.wyrdband"
    monkeypatch.setattr(pickers, "folder", lambda *_: tmp_path)
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: back)
    monkeypatch.setattr(pickers, "files_to_open", lambda *_: [back])
    choose(laptop, "Send all warbands home")
    laptop.qtbot.waitUntil(lambda: laptop.sheet is None, timeout=60_000)
    drop_and_wait(laptop, tmp_path / "Gallows Ravens.wyrdband")
    laptop.click("Open at home")
    laptop.desk.send(PURCHASE(ravens, Deal.ITEM, "sword"))
    choose(laptop, "Export its roster file")
    laptop.window.open_campaign(club)
    choose(laptop, "Take files back")
    laptop.click("Accept")
    assert gold(laptop.state, ravens) == purse - 10
    laptop.shut()
    assert not check(club)
