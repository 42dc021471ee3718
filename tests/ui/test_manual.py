import re
import runpy
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument

from app.engine import check
from app.ui.manual.sheet import CONTENTS, ManualSheet
from app.ui.manual.typesetting import anchor_of, fragments, text_blocks

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", prose(page))


@pytest.fixture
def manual(laptop):
    laptop.start().menu("Manual")
    return laptop.sheet


def choose(laptop, title):
    contents = laptop.sheet.contents
    items = map(contents.item, range(contents.count()))
    item = next(item for item in items if item.text() == title)
    contents.scrollToItem(item)
    laptop.click(contents.viewport(), contents.visualItemRect(item).center())


def click_link(laptop, target):
    text = laptop.sheet.text
    every = (each for block in text_blocks(text.document()) for each in fragments(block))
    cursor = QTextCursor(text.document())
    cursor.setPosition(next(f for f in every if f.charFormat().anchorHref() == target).position())
    text.setTextCursor(cursor)
    scrolled = text.verticalScrollBar().value()
    laptop.click(text.viewport(), text.cursorRect(cursor).center() + QPoint(4, 0))
    return scrolled


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    for page in [*PAGES, ROOT / "README.md", ROOT / "CHANGELOG.md"]:
        for link in links(page):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            assert target.is_file(), f"{page.name}: {link}"
            if page in PAGES:
                assert target in PAGES or target.suffix == ".jpg", f"{link} is not in the manual"
            if anchor:
                headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
                assert anchor in map(anchor_of, headings), f"{page.name}: {link}"


def test_every_page_is_in_the_contents_and_shows_its_pictures(laptop, manual):
    shown = []
    for place in range(manual.contents.count()):
        if manual.contents.item(place).flags():
            choose(laptop, manual.contents.item(place).text())
            shown.append(page := ROOT / "docs" / manual.page)
            document = manual.text.document()
            assert prose(page).startswith(f"# {document.begin().text()}\n")
            assert manual.text.horizontalScrollBar().maximum() == 0, page.name
            for name in (link for link in links(page) if link.endswith(".jpg")):
                image = document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name))
                assert 0 < image.width() <= manual.text.viewport().width()
    assert sorted(shown) == PAGES


def test_a_link_opens_its_heading_and_back_returns_to_the_place(laptop, manual):
    click_link(laptop, "fog-of-war.md")
    scrolled = click_link(laptop, "rulings.md#fog-of-war")
    assert manual.contents.currentItem().text() == "Rulings" and scrolled > 0
    assert manual.text.cursorForPosition(QPoint(30, 12)).block().text() == "Fog of War"
    laptop.click("Back")
    assert (manual.page, manual.text.verticalScrollBar().value()) == ("fog-of-war.md", scrolled)
    laptop.click("Back")
    assert manual.page == CONTENTS and not manual.back.isEnabled()


def test_the_manual_opens_at_the_top_of_its_contents(manual):
    bar = manual.text.verticalScrollBar()
    assert (manual.page, bar.value()) == (CONTENTS, 0) and bar.maximum() > 0


def test_the_manual_opens_over_a_sheet_and_escape_returns_to_it(laptop):
    laptop.start().menu("New campaign")
    form = laptop.sheet
    laptop.press("Shift+F1", "Shift+F1")
    assert isinstance(laptop.sheet, ManualSheet)
    laptop.press("Escape")
    assert laptop.sheet is form


def test_the_page_of_rulings_is_current():
    script = runpy.run_path(ROOT / "packaging" / "rulings_page.py")
    current = script["PAGE"].read_text(encoding="utf-8") == script["rulings_page"]()
    assert current, "Run: python packaging/rulings_page.py"


def test_whatever_the_manual_sets_in_bold_is_a_caption_in_the_product():
    files = [*(ROOT / "app").rglob("*.py"), *(ROOT / "app").rglob("*.html")]
    source = "".join(file.read_text(encoding="utf-8") for file in files).replace("&", "")
    named = {
        caption
        for page in [*PAGES, ROOT / "README.md"]
        if page.name not in ("rulings.md", "speed.md")
        for bold in re.findall(r"\*\*(.+?)\*\*", prose(page))
        for caption in bold.split(" > ")
    }
    assert len(named) > 100
    assert [each for each in named if f'"{each}' not in source and f">{each}" not in source] == []


@pytest.mark.parametrize("name", ["modifiers.md", "effects.md", "scenarios.md"])
def test_each_example_is_a_sound_pack(tmp_path, name):
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    for number, example in enumerate(examples):
        (tmp_path / f"example {number}.toml").write_text(example, encoding="utf-8")
    assert examples and check(tmp_path) == []
