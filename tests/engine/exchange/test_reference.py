import json
import re
import subprocess
import sys

import pytest

from app.cli import main
from app.engine.battle.scenarios.catalogue import scenarios
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, list_file, list_index
from app.engine.content.packs import packs_folder, reload_packs
from app.engine.content.rulings import RULINGS
from app.engine.content.skills import SKILLS, SPECIAL_RULES
from app.engine.content.spells import LORES
from app.engine.exchange.reference.compiled import reference
from app.engine.exchange.reference.search import EntryKind
from app.engine.state import State


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WYRDTABLE_HOME", str(tmp_path_factory.mktemp("home")))
        return reference()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sword", "Sword"),
        ("SWORD  ", "Sword"),
        ("dogde", "Dodge"),
        ("longbow", "Long Bow"),
        ("fires of uzul", "Fires of U'Zhul"),
        ("Fires of U\u2019Zhul", "Fires of U'Zhul"),
        ("ogre body", "Ogre Bodyguard"),
        ("halbard", "Halberd"),
        ("gromril armor", "Gromril Armour"),
        ("frénzy", "Frenzy"),
        ("wyrdstone hunt", "Wyrdstone Hunt"),
        ("hardened", "Hardened"),
        ("sell wyrdstone", "Selling wyrdstone"),
        ("shuffle card first", "The shuffle card comes first"),
    ],
)
def test_the_entry_that_was_meant_comes_first(shipped, typed, name):
    assert shipped.search(typed)[0].name == name


def test_a_lore_or_a_word_of_the_rule_finds_it_too(shipped):
    assert len([e for e in shipped.search("horned rat") if e.kind == "spell"]) == 6
    assert "Doombolt" in [entry.name for entry in shipped.search("leaps")]


@pytest.mark.parametrize("typed", ["qqqqzzzz", "?!", "\\(", "x" * 5000])
def test_nonsense_finds_nothing(shipped, typed):
    assert shipped.search(typed) == []


def test_every_rule_that_a_card_can_name_opens_its_own_entry(shipped):
    held = [("item", "", ITEMS.latest().items), ("skill", "", SKILLS.latest().skills)]
    held += [("rule", "", SPECIAL_RULES.latest().rules), ("ruling", "", RULINGS.latest().rulings)]
    held += [("spell", lore.id, lore.spells) for lore in LORES.latest().lores]
    held += [("skill", entry.id, list_file(entry.id).latest().skills) for entry in list_index()]
    held += [("skill", h.id, h.special_skills) for h in HIRELINGS.latest().hirelings]
    for kind, holder, rules in held:
        for rule in rules:
            entry = shipped.find(EntryKind(kind), rule.id, holder)
            assert entry.name == rule.name and rule.text in entry.text
    for kind, rules in (
        (EntryKind.HIRELING, HIRELINGS.latest().hirelings),
        (EntryKind.SCENARIO, scenarios(State())),
    ):
        assert [shipped.find(kind, rule.id).name for rule in rules] == [r.name for r in rules]
    assert shipped.find(EntryKind.ITEM, "no-such-thing") is None


def test_every_entry_says_something_and_leaves_no_blank(shipped):
    assert {entry.kind for entry in shipped.entries} == set(EntryKind)
    assert [e.name for e in shipped.entries if not e.text or re.search("[{}]", e.text)] == []


def test_a_campaign_sees_its_own_copy(game):
    items = ITEMS.latest()
    dear = tuple(item.but(price=77) if item.id == "sword" else item for item in items.items)
    game.do(ITEMS.replace, items.but(items=dear))
    assert "77 gc" in reference(game.state).search("sword")[0].text
    assert "10 gc" in reference().search("sword")[0].text
    assert reference(game.state) is reference(game.state)


def test_a_pack_shows_at_once_and_a_damaged_cache_is_made_again(home):
    assert reference().search("pizza") == []
    ruling = '[[rulings]]\nid = "pizza"\nname = "Pizza"\ntext = "The loser pays."'
    (packs_folder() / "rulings.toml").write_text(ruling)
    reload_packs()
    assert reference().search("pizza")[0].text == "The loser pays."
    (home / "cache" / "reference.json").write_text("[1, {")
    reload_packs()
    assert reference().search("piza")[0].name == "Pizza"


def test_the_command_prints_words_or_json_and_loads_few_rules_once_compiled(capsys):
    assert main(["rules", "--json"]) == 0
    entries = json.loads(capsys.readouterr().out)
    assert all(entry.keys() >= {"kind", "id", "name", "text", "support"} for entry in entries)
    assert {entry["support"] for entry in entries} == {"applied", "shown", "text"}
    assert len({(entry["kind"], entry["id"]) for entry in entries}) == len(entries)
    main(["rules", "qqqqzzzz"])
    assert capsys.readouterr().out == "No rule matches “qqqqzzzz”.\n"
    code = "import sys, app.cli; app.cli.main(['rules', 'soulfire']); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert said.startswith("Soulfire (spell; Prayers of Sigmar; applied)")
    assert "app.engine.battle" not in said and "PySide6" not in said
