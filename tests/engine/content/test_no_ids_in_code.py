"""Items, skills, spells and lists are data alone."""

import ast
import runpy
from pathlib import Path

import app
from app.engine.content.index import shipped_index
from app.engine.content.items import ITEMS
from app.engine.content.packs import shipped_document, shipped_names
from app.engine.content.skills import SPECIAL_RULES

APP = Path(app.__file__).parent
SECTIONS = ("items", "skills", "special_skills", "spells", "lores")
# Each of these is some entry's id too.
OTHER_MEANINGS = {
    "commands": ("cli.py",),
    "water": ("diagram.py",),
    "speed": ("skills.py",),
    "horse": ("legality.py",),
    "two-weapons": ("legality.py",),
    "skaven": ("stones.py",),
    "pirates": ("sorts.py", "pirates.py"),
    "fanatics": ("sorts.py", "fanatics.py"),
    "lizardman": ("icons.py",),
    "broadsword": ("centre.py", "screen.py", "warriors.py"),
}


def ids_in(document):
    for key, rows in document.items():
        for row in rows if isinstance(rows, list) else ():
            if isinstance(row, dict):
                yield from [row["id"]] if key in SECTIONS else ()
                yield from ids_in(row)


def named_in(source, ids):
    """A string that is an id, or that lists some between spaces or plus signs."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            words = node.value.replace("+", " ").split()
            found = [word for word in words if word in ids]
            if node.value == node.value.strip() and 2 * len(found) > len(words):
                yield from found


def test_no_item_skill_spell_or_list_is_named_in_the_code():
    ids = {id_ for name in shipped_names() for id_ in ids_in(shipped_document(name))}
    ids |= {head["id"] for head in shipped_index().lists}
    assert list(named_in('x = "sword light-armour", ["reikland", "a sword of his"]', ids)) == [
        *("sword", "light-armour", "reikland"),
    ]
    # A tag or a special rule names a mechanism, and the map's icon no item.
    ids -= {tag for item in ITEMS.latest().items for tag in item.tags}
    ids -= {*SPECIAL_RULES.latest().by_id, "treasure-map"}
    named = {
        (path.name, id_)
        for path in APP.rglob("*.py")
        for id_ in named_in(path.read_text("utf-8"), ids)
    }
    assert {(file, id_) for file, id_ in named if file not in OTHER_MEANINGS.get(id_, ())} == set()


def test_the_index_of_the_content_is_current():
    script = runpy.run_path(APP.parent / "packaging" / "content_index.py")
    current = script["INDEX"].read_text(encoding="utf-8") == script["content_index"]()
    assert current, "Run: python packaging/content_index.py"
