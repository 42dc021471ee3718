import re
import shutil
from pathlib import Path

import pytest

from app.engine.aftermath.exploration import visit
from app.engine.battle.deck import INITIATIVE
from app.engine.content.items import ITEMS
from app.engine.content.lists import list_file, list_index
from app.engine.content.packs import copy_for_editing, packs_folder, reload_packs, shipped_document
from app.engine.errors import FileError
from app.engine.exchange.packs import outdated, pack_problems, update_copies, verdicts
from app.engine.warbands.profiles import profile_of, save_of
from app.engine.warbands.starters import muster_starter
from app.folders import user_folder
from tests.engine.warbands.bands import Band

MANUAL = Path(__file__).parents[3] / "docs" / "packs.md"
DEARER_CHAMPION = '[[warriors]]\nid = "champion"\ncost = 45\nprofile = { WS = 5 }'


def install(name, text, encoding="utf-8"):
    path = packs_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    reload_packs()
    return path


def install_the_manuals_examples():
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL.read_text("utf-8"), re.S):
        install(name, text)


def test_the_manuals_examples_add_a_list_an_item_and_a_card(game):
    Band(game)
    install_the_manuals_examples()
    assert [verdict.fault for verdict in verdicts()] == [""] * 4
    assert list_index()[-1].name == "Rat Catchers"
    band = Band(game, "rat-catchers")
    game.do(muster_starter, band.id)
    assert band.problems == []
    assert band.buy("", "rat-pole", free=True) == 0
    assert "bell" in [card.id for card in INITIATIVE.latest().cards]
    assert "halberd" not in list_file("reikland").latest().equipment["mercenary"]
    assert "lantern" not in ITEMS.latest().by_id


@pytest.mark.parametrize("kept", [b'[1, {"items": []}]', b'[1, {"ite', b"\xff"])
def test_a_stale_or_torn_copy_of_a_shipped_file_is_not_believed(kept):
    shipped = shipped_document(ITEMS.name)
    assert shipped_document(ITEMS.name) == shipped
    (user_folder("cache") / "tables-items.json").write_bytes(kept)
    assert shipped_document(ITEMS.name) == shipped


def test_a_pack_changes_only_the_fields_that_it_names():
    install("club/warbands/reikland.toml", DEARER_CHAMPION)
    rules = list_file("reikland").latest()
    champion = rules.types["champion"]
    assert (champion.cost, champion.profile.WS, champion.profile.BS) == (45, 5, 3)
    assert len(rules.warriors) == 6


def test_a_list_copied_from_a_forum_with_a_capital_in_its_id_changes_the_built_in_one():
    install("ours.toml", '```toml\nid = "Reikland"\nmax_models = 18\n```\n')
    assert list_file("reikland").latest().max_models == 18


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_notepad_saves_it(encoding):
    install("Our Things.TOML.txt", '[[items]]\r\nid =\u00a0"epee"\r\nname = "Épée"\r\n', encoding)
    assert ITEMS.latest().by_id["epee"].name == "Épée"


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("reikland.toml", "max_models = ", "not valid TOML"),
        ("reikland.toml", "name = “Ours”", "line 1.*straight quotes"),
        (
            "exploration.toml",
            '[[places]]\ndice = "66"\nthen = [{ do = "item", id = "swrod" }]',
            "no item “swrod”",
        ),
        ("reikland.toml", 'name = ""', "^name: "),
        ("reikland.toml", "max_model = 3", "no such field as `max_model`"),
        (
            "reikland.toml",
            DEARER_CHAMPION.replace("45", '"a"'),
            r"^warriors\.champion\.cost: .*whole",
        ),
        (
            "reikland.toml",
            DEARER_CHAMPION.replace("45", "-1"),
            r"^warriors\.champion\.cost: .*at least 0",
        ),
        ("reikland.toml", DEARER_CHAMPION.replace("= 5", '= "x"'), r"champion\.profile: WS 'x'"),
        ("reikland.toml", "[equipment.marksman]\nbow = 1.5", r"^equipment\.marksman\.bow: "),
        ("reikland.toml", "[equipment.marksman]\nbwo = 1", "equipment.marksman: .* no item “bwo”"),
        ("maneaters.toml", '[[skills]]\nid = "dog-of-war"\nhires_as = "x"', "no warband list “x”"),
        ("reikland.toml", 'leader = "warrior"', "leader: there is no hero “warrior”"),
        ("reikland.toml", '[[warriors]]\nid = "new"', "warriors.new: it needs the field `name`"),
        ("reikland.toml", "[[warriors]]\ncost = 1", "warriors, entry 1: it has no `id`"),
        ("reikland.toml", f"{DEARER_CHAMPION}\n{DEARER_CHAMPION}", "two entries"),
        ("items.toml", '[[items]]\nid = "sword"\nprice = "lots"', "items.sword: price 'lots'"),
        ("items.toml", '[[items]]\nid = "sword"\nflags = ["fly"]', "no such choice as 'fly'"),
        ("items.toml", '[[items]]\nid = "sord"\nremove = true', "no “sord” to remove"),
        ("injuries.toml", '[[heroes]]\nid = "dead"\nremove = true', "no row covers a roll of 11"),
        ("what.toml", "colour = 3", "not clear what it changes"),
        ("what.toml", 'id = "../x"', "^id: "),
        ("what.toml", "", "empty"),
        pytest.param("items.toml", "a = " + "[" * 70 + "]" * 70, "64 levels", id="deep"),
        pytest.param("items.toml", "a = " + "[" * 9000, "64 levels", id="deeper"),
        pytest.param("items.toml", "a." * 90_000 + "a = 1", "64 levels", id="dotted"),
        pytest.param("items.toml", "#" * 10_000_001, "10 MB", id="large"),
        pytest.param(
            "initiative.toml",
            "".join(f'[[cards]]\nid = "c{n}"\ncopies = 20\n' for n in range(51)),
            "1,000 cards",
            id="cards",
        ),
    ],
)
def test_a_bad_file_is_named_with_its_field_and_left_out(name, text, fault):
    shipped = list_file("reikland").latest(), ITEMS.latest(), list_index()
    path = install(name, text)
    assert (list_file("reikland").latest(), ITEMS.latest(), list_index()) == shipped
    (verdict,) = verdicts()
    assert verdict.path == path and re.search(fault, verdict.fault), verdict.fault


def test_a_bad_file_does_not_stop_a_good_one():
    install("a/reikland.toml", "max_models = true")
    install("b/reikland.toml", "max_models = 18")
    assert list_file("reikland").latest().max_models == 18


def test_a_pack_is_checked_without_being_installed(tmp_path):
    (tmp_path / "pack").mkdir()
    with pytest.raises(FileError, match="holds no"):
        pack_problems(tmp_path / "pack")
    file = tmp_path / "pack" / "reikland.toml"
    file.write_text("max_models = 18")
    assert pack_problems(tmp_path / "pack") == []
    file.write_text('max_models = "18"')
    assert pack_problems(file) == [f"{file}: max_models: expected a whole number, got text."]


def test_a_changed_pack_alters_nothing_until_the_update_and_no_warrior_even_then(game):
    band = Band(game)
    old = band.hire("champion")
    install("reikland.toml", DEARER_CHAMPION)
    assert band[band.hire("champion")].cost == 35
    assert outdated(game.state) == ["warbands/reikland"]
    game.do(update_copies, outdated(game.state))
    assert band.ask(profile_of, old).WS == 4
    assert band.ask(profile_of, band.hire("champion")).WS == 5
    assert outdated(game.state) == []


def test_a_missing_pack_alters_nothing_even_after_an_update(game):
    install_the_manuals_examples()
    install("more.toml", '[[items]]\nid = "door"\nname = "Door"\nsave = 4')
    band = Band(game, "rat-catchers")
    hero = band.hire("master-catcher")
    band.buy(hero, "door")
    shutil.rmtree(packs_folder())
    reload_packs()
    game.do(update_copies, outdated(game.state))
    assert band.ask(save_of, hero) == 4
    assert band[band.hire("catcher")].type_name == "Catcher"


def test_a_copy_for_editing_never_overwrites_the_groups_file():
    path = install("items.toml", "# ours")
    with pytest.raises(FileError, match="left as it is"):
        copy_for_editing("tables/items")
    assert path.read_text("utf-8") == "# ours"


def test_loot_that_a_pack_has_removed_is_kept_by_name_and_stops_no_sequence(game):
    install("items.toml", '[[items]]\nid = "lance"\nremove = true')
    band = Band(game)
    game.do(visit, band.id, "222", dice=[5])
    assert [gear.name for gear in band.record.stash] == ["Lance"]
