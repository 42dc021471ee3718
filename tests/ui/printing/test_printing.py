import re
import shutil
import subprocess
from datetime import date

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from app.cli import main
from app.engine.campaigns.fights.records import Fight
from app.engine.exchange.rosters.arrivals import import_roster
from app.engine.samples.fog_of_war import fog
from app.engine.samples.turf_war import turf_war
from app.engine.service.campaign.chat import briefings_page
from app.engine.service.campaign.fight_sheet import fight_page
from app.engine.service.printing.decks import initiative_cards_page
from app.engine.service.printing.rosters import look_at_roster, printed_rosters_page
from app.ui.kit import pickers
from app.ui.kit.work import BackgroundJob
from app.ui.printing import printers, typefaces
from app.ui.printing.card_sheets import CardSize, CardStock
from app.ui.printing.lettering import fitted
from app.ui.printing.pages import INCH, Paper, PaperDocument
from app.ui.printing.roster_sheet import roster_sheets
from tests.engine.exchange.rosters.ravens import YAML, previewed
from tests.ui.roster.shopper import from_menu

LONG = "Großherzogin Ælfwynn-Brünnhilde von Überwald-Żółkiewska die Jüngere"
CROWD = (
    "Warband: Les Écorcheurs\nList: Reikland\nGold: 1250\nName;Type;XP;Equipment;Skills\n"
    f"{LONG};Captain;47;Sword;Step Aside\n"
    '<b>Rats & "Co"</b>;Champion;9;Axe;\n'
    + "".join(f"Officer {n}x;Warrior;0;Relic {n}y;\n" for n in range(19))
)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is missing")
pytestmark = pytest.mark.usefixtures("qapp")


def pages_of(pdf):
    """Each page's text, without its spaces and line breaks."""
    done = subprocess.run(
        ["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True
    )
    return [re.sub(r"\s", "", page) for page in done.stdout.decode().split("\f")[:-1]]


def sheet_of(preview, paper=Paper.A4):
    return roster_sheets(look_at_roster(preview.state).page(printed_rosters_page()), paper)


def cards_of(preview):
    return CardStock(Paper.A4).deck(look_at_roster(preview.state).page(initiative_cards_page()))


def picture_of(document, index):
    image = QImage(document.box.size().toSize(), QImage.Format.Format_Grayscale8)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        document.paint(painter, index)
    return image


def ink_on(image):
    """The share of the picture that black ink would cover."""
    colour = image.convertToFormat(QImage.Format.Format_RGB32)
    values = bytes(colour.constBits())[::4]
    return 1 - sum(values) / len(values) / 255


@needs_poppler
@pytest.mark.parametrize(("paper", "points"), [(Paper.A4, b"595"), (Paper.LETTER, b"612")])
def test_the_sheet_is_selectable_text_with_each_warrior_whole_on_a_page(paper, points):
    crowd = previewed(CROWD)
    pdf = sheet_of(crowd, paper).pdf()
    pages = pages_of(pdf)
    assert re.search(rb"/MediaBox \[0 0 (\d+)", pdf)[1] == points
    assert len(pages) > 1
    for words in (LONG.replace(" ", ""), '<b>Rats&"Co"</b>', "1250gc", "47XP", "444331418"):
        assert words in pages[0]
    for n in range(19):
        (page,) = (page for page in pages if f"Officer{n}x" in page)
        assert f"Relic{n}y" in page
    assert "StepAside." in pages[-1]


@needs_poppler
def test_there_is_a_card_for_each_model_and_for_the_three_special_cards():
    ravens = previewed(YAML + "    rules: Frenzy\n")
    document = cards_of(ravens)
    fronts, backs = pages_of(document.pdf())
    names = ["ÉloïseVoss", "OldHesk", *(f"TheHangedMen{n}" for n in (1, 2, 3))]
    for name in (*names, "Theroundends", "Freeheroaction", "Freehenchmanaction"):
        assert name in fronts
    assert (fronts.count("GallowsRavens"), fronts.count("Frenzy")) == (5, 3)
    assert backs == "WYRDTABLEINITIATIVE" * 8


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("size", "inches"), [(CardSize.POKER, 3.5), (CardSize.HALF_INDEX, 3)])
def test_every_back_lies_behind_its_front_when_the_sheet_turns_over(paper, size, inches):
    fronts, backs = [], []
    document = CardStock(paper, size).document(
        "", [lambda _, box: fronts.append(box)] * 11, lambda _, box: backs.append(box)
    )
    for index in range(4):
        picture_of(document, index)
    page = document.box
    assert len(fronts) == len(backs) == 11
    for front, back in zip(fronts, backs, strict=True):
        assert (front.width(), front.height()) == (2.5 * INCH, inches * INCH)
        assert (page.width() - back.right(), back.top()) == (front.left(), front.top())
        assert page.adjusted(35, 35, -35, -35).contains(front)


def test_two_warbands_have_the_same_backs_and_pages_take_little_ink():
    crowd = previewed(CROWD)
    decks = [cards_of(previewed(YAML.replace("(3", "(4"))), cards_of(crowd)]
    assert picture_of(decks[0], 1) == picture_of(decks[1], 1)
    sheet = sheet_of(crowd)
    for document, index in ((decks[1], 0), (decks[1], 1), (sheet, 0)):
        assert 0.01 < ink_on(picture_of(document, index)) < 0.1


@pytest.mark.parametrize("name", [LONG, "W" * 200, "鼠" * 60])
def test_a_long_name_shrinks_into_its_box(name):
    assert 0 < fitted(name, typefaces.names, 38, QRectF(0, 0, 310, 46)).height <= 46


@needs_poppler
def test_everything_in_a_turf_war_can_be_saved_as_a_pdf(laptop, monkeypatch, tmp_path):
    out = tmp_path / "out.pdf"
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: out)
    laptop.start_on(turf_war).press("Ctrl+P")
    laptop.click("Letter")
    for kind, words in (
        ("Roster sheet", "Undead"),
        ("Fight sheets", "D6Zombiesrise"),
        ("Twist cards", "MadScribbles"),
        ("Mission cards", "Win4pins"),
        ("Map", "Graveyard."),
    ):
        laptop.click(kind)
        laptop.qtbot.waitUntil(lambda: laptop.sheet.title.text() == "Print", timeout=60_000)
        laptop.click("Save as PDF")
        laptop.qtbot.waitUntil(lambda: laptop.sheet.title.text() == "Print", timeout=60_000)
        first = pages_of(out.read_bytes())[0]
        assert words in first
        assert f"TurfWarII·Turn2·{date.today().day}{date.today():%B%Y}" in first
    assert laptop.toast.startswith("Wrote out.pdf")


@needs_poppler
@pytest.mark.parametrize("kind", ["Roster sheet", "Fight sheets", "Initiative cards"])
def test_the_preview_turns_through_just_the_pages_that_are_printed(laptop, kind):
    laptop.start_on(turf_war).press("Ctrl+P")
    laptop.click(kind)
    sheet, seen = laptop.sheet, []
    while True:
        document, index = sheet.preview.shown
        seen.append(document.pages[index])
        if not sheet.onward.isEnabled():
            break
        laptop.click("Next")
    assert pages_of(PaperDocument("", document.paper, seen).pdf()) == pages_of(sheet.document.pdf())
    laptop.click("Previous")
    document, index = sheet.preview.shown
    turned = PaperDocument("", document.paper, [document.pages[index], seen[-2]])
    assert len(set(pages_of(turned.pdf()))) == 1


@needs_poppler
def test_one_click_has_the_evenings_fight_sheets_and_a_fight_offers_its_own(laptop):
    laptop.start_on(turf_war).click("Organiser")
    laptop.click("Print the fight sheets")
    graveyard, street = pages_of(laptop.sheet.document.pdf())
    for words in ("CountessYsolde", "Routtestsfrom3outofaction", "WonDidnotwinRouted", "4by4feet"):
        assert words in graveyard
    laptop.press("Escape")
    laptop.desk.open(fight_page(laptop.state.where(Fight, settled=None, place="14")[0].id))
    laptop.click("Print its sheet")
    assert pages_of(laptop.sheet.document.pdf()) == [street]


def test_briefings_that_are_cancelled_are_not_written(laptop):
    laptop.start_on(turf_war).desk.open(briefings_page())
    laptop.click("Cancel")
    laptop.qtbot.waitUntil(lambda: not laptop.window.findChildren(BackgroundJob), timeout=60_000)
    assert laptop.sheet is None
    assert not list(laptop.desk.service.session.path.parent.rglob("*.pdf"))


def test_a_secret_treasury_leaves_the_roster_screen_only_behind_its_cover(
    laptop, monkeypatch, tmp_path
):
    monkeypatch.setattr(pickers, "file_to_save", lambda *_: tmp_path / "out.csv")
    laptop.start_on(fog).go("roster")
    laptop.click("Import")
    from_menu(laptop, "Copy as text")
    assert "Rating" in QGuiApplication.clipboard().text()
    assert "Gold" not in QGuiApplication.clipboard().text()
    laptop.click("Import")
    from_menu(laptop, "Export as CSV")
    assert not (tmp_path / "out.csv").exists()
    laptop.click("Export it")
    assert "Gold" in (tmp_path / "out.csv").read_text(encoding="utf-8")


@needs_poppler
def test_the_printer_gets_the_pages_that_were_asked_for(laptop, monkeypatch, tmp_path):
    def confirm(printer, _):
        printer.setOutputFileName(str(tmp_path / "spool.pdf"))
        printer.setFromTo(1, 1)
        return True

    monkeypatch.setattr(printers, "confirm", confirm)
    laptop.begin(build=lambda session: session.do(import_roster, previewed(YAML).roster))
    laptop.go("roster")
    laptop.click("Print")
    laptop.click("Initiative cards")
    laptop.click("Shuffle and free-action cards")
    assert "Page 1 of 2" in laptop.words()
    laptop.click("Print…")
    (page,) = pages_of((tmp_path / "spool.pdf").read_bytes())
    assert "OldHesk" in page
    assert "Theroundends" not in page


def test_the_command_writes_both_pdfs_but_never_over_the_roster(tmp_path, capsys):
    roster, sheet, cards = (tmp_path / name for name in ("ravens.yml", "sheet.pdf", "cards.pdf"))
    roster.write_text(YAML, encoding="utf-8")
    assert main(["roster", str(roster), "--pdf", str(sheet), "--cards", str(cards)]) == 0
    assert sheet.read_bytes()[:4] == cards.read_bytes()[:4] == b"%PDF"
    assert main(["roster", str(roster), "--pdf", str(roster)]) == 1
    assert "is not a PDF" in capsys.readouterr().err
    assert roster.read_text(encoding="utf-8") == YAML


def test_letters_that_no_font_has_are_warned_of(tmp_path, capsys):
    roster = tmp_path / "ravens.csv"
    for name, warned in (("Žofie Крыса Θεός", False), ("\U00018b01", True)):
        roster.write_text(f"Name,Type\n{name},Captain\n", encoding="utf-8")
        assert main(["roster", str(roster), "--cards", str(tmp_path / "cards.pdf")]) == 0
        assert ("no font for some letters (U+18B01)" in capsys.readouterr().err) == warned
