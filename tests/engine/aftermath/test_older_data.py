"""What release 1.0.0 stored, and the packs written for it."""

import shutil
from pathlib import Path

import msgspec
import pytest

from app.engine.aftermath.records import Aftermath, AftermathSettings, Job, Outcome, Summary
from app.engine.aftermath.special_rules import RULES
from app.engine.battle.ending import conclude
from app.engine.battle.records import Condition
from app.engine.battle.windfalls import Windfalls
from app.engine.content import effects as fx
from app.engine.content.release_1 import brought_up_to_date
from app.engine.exchange.packs import verdicts
from app.engine.session import Session
from app.engine.store.migrations.format_2 import sequels, tomes
from app.engine.store.migrations.old_step import OldStep
from app.engine.warbands.records import UsedOnce
from tests.engine.battle.happenings.test_happenings import happen
from tests.engine.battle.table import fighter
from tests.engine.content.test_packs import install

SAVES = Path(__file__).parents[2] / "saves" / "format-1"


@pytest.mark.parametrize("mode", ["league", "turf_war", "fog_of_war"])
def test_an_older_campaign_keeps_its_rules_and_its_sequences(mode, tmp_path):
    with Session.open(Path(shutil.copy(SAVES / f"{mode}.wyrd", tmp_path))) as session:
        state = session.state
    assert state.one(AftermathSettings).found_on_initiative
    assert "Crimson Shade" in [each.name for each in RULES.read(state).after_effects]
    assert RULES.read(state).marks.with_a_spell == ("mark-of-tchar",)
    for sequence in state.all(Aftermath):
        own = [state.get(Summary, sequence.id), *state.where(Outcome, sequence=sequence.id)]
        assert {record.warband for record in own} == {sequence.warband}
        assert (Job.RANSOM in sequence.jobs) == (Job.UPKEEP in sequence.jobs)


def test_a_peddlers_stock_that_was_already_rolled_is_kept():
    sequel = {"kind": "peddler", "text": "Half price.", "items": ["axe", "axe", "sword"]}
    befallen = {"_": "befallen", "windfalls": [{"warband": "1", "sequels": [sequel]}]}
    step = OldStep(1, {}, {("befallen", "7"): befallen}, [])
    sequels.rewrite(step)
    (windfall,) = msgspec.convert(step.changes["windfalls", "7"], Windfalls).kept
    wares = (fx.Ware(id="axe", count="2"), fx.Ware(id="sword"))
    assert windfall.sequels[0].then == (fx.Shop(seller="a peddler", wares=wares, percent=50),)
    assert "windfalls" not in befallen


def test_a_liber_bubonicus_that_was_studied_counts():
    step = OldStep(1, {}, {}, [{"text": "Skritt studied the Liber Bubonicus.", "warband": "4"}])
    tomes.rewrite(step)
    assert [msgspec.convert(used, UsedOnce).id for used in step.changes.values()] == [
        "4/liber-bubonicus"
    ]


@pytest.mark.parametrize("name", ["after-battle-rules.toml", "our-rules.toml"])
def test_a_pack_may_still_speak_of_knacks_and_tolls(name):
    install(
        name,
        'knacks = [{ name = "Loupe", does = "rarity", of = { items = ["lantern"] } }]\n'
        '[[tolls]]\nname = "Hardtack"\nthen = [{ do = "miss" }]',
    )
    rules = RULES.latest()
    assert [rule.name for rule in rules.special_rules] == ["Loupe"]
    assert next(e.then for e in rules.after_effects if e.name == "Hardtack") == (fx.Miss(),)


def test_a_packs_happening_in_short_fields_plays(game):
    rows = '{ up_to = 2, condition = "stunned", gold = "D6", xp = 1 }, { up_to = 4, shards = 1 }'
    scene = f'{{ who = "random", test = "T", rows = [{rows}] }}'
    install("random-happenings.toml", f"[[happenings]]\nrolls = [16]\nscenes = [{scene}]")
    battle, red, _ = happen(game, 16, 2, 4, 2, 5)
    assert fighter(game, "Red 2").condition is Condition.STUNNED
    side = game.do(conclude, battle, ()).side(red)
    assert (side.gold, len(side.awards), side.shards) == (5, 1, 0)


def test_a_post_battle_table_cannot_name_what_needs_a_battle():
    install("exploration.toml", '[[places]]\ndice = "555"\nthen = [{ do = "hits" }]')
    assert "“hits” can only happen during a battle" in verdicts()[0].fault


def test_an_older_copy_keeps_the_rules_that_were_once_known_by_an_id():
    liche = {"warriors": [{"id": "liche", "flags": ["eternal"]}]}
    liche = brought_up_to_date("warbands/restless-dead", liche, stored=True)["warriors"][0]
    assert liche["flags"] == ["eternal", "teaches"]
    mark = {"items": [{"id": "mark-of-tchar", "tags": ["mark"]}]}
    mark = brought_up_to_date("tables/items", mark, stored=True)["items"][0]
    assert mark["tags"] == ["mark", "picks-a-spell"]
