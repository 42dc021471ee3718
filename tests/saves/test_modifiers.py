"""Format 1's own copies of the rules knew no modifiers, and two readings were no settings."""

import json
import tomllib
from pathlib import Path

import msgspec
import pytest

from app.engine.battle.combat.common_rules import COMBAT, CombatRules
from app.engine.battle.effects.weather import Sky
from app.engine.content.items import ITEMS, Items
from app.engine.content.lists import list_file
from app.engine.content.skills import SKILLS
from app.engine.house_rules import HouseRules
from app.engine.session import Session
from app.engine.store.migrations.format_2.modifiers import rewrite
from app.engine.store.migrations.old_step import OldStep
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warband
from app.folders import bundled


@pytest.mark.parametrize(
    ("mode", "quarter"), [("league", False), ("fog_of_war", False), ("turf_war", True)]
)
def test_its_entries_count_as_a_new_campaigns_and_it_keeps_its_readings(mode, quarter):
    with Session.open(Path(__file__).parent / f"format-1/{mode}.wyrd", read_only=True) as session:
        state = session.state
    pairs = [(ITEMS.read(state).by_id, ITEMS.latest().by_id)]
    pairs += [(SKILLS.read(state).by_id, SKILLS.latest().by_id)]
    for band in state.all(Warband):
        old, new = list_file(band.list_id).read(state), list_file(band.list_id).latest()
        pairs += [(old.types, new.types), ({"": old}, {"": new})]
        pairs += [({s.id: s for s in old.skills}, {s.id: s for s in new.skills})]
    for old, new in pairs:
        for id_, entry in old.items():
            assert (entry.support, entry.modifiers) == (new[id_].support, new[id_].modifiers), id_
    assert ITEMS.read(state).by_id["dagger"].is_first_free
    assert "bow-of-seeking" in ITEMS.read(state).by_id
    assert state.one(HouseRules).voluntary_rout is quarter
    assert state.one(RosterSettings).list_prices


def rewritten(tag, id_, **record):
    step = OldStep(1, {}, {(tag, id_): {"_": tag, "id": id_, **record}}, [])
    rewrite(step)
    return step.changes[tag, id_]


def test_a_stored_price_and_figure_are_kept():
    helmet = {"id": "helmet", "name": "Helmet", "kind": "armour", "price": 3, "save_bonus": 1}
    copy = rewritten("rule-copy", "tables/items", data=json.dumps({"items": [helmet]}))
    kept = msgspec.json.decode(copy["data"], type=Items).by_id["helmet"]
    assert (kept.price, kept.save_bonus, kept.modifiers[0].helmet) == (3, 1, 4)


def test_a_stored_combat_table_keeps_only_what_a_pack_had_changed():
    old = tomllib.loads(bundled("release-1/combat.toml").read_text(encoding="utf-8"))
    old["target"]["helmet"] = [{"helmet": 3}]
    copy = rewritten("rule-copy", "tables/combat", data=json.dumps(old))
    book, today = msgspec.json.decode(copy["data"], type=CombatRules), COMBAT.latest()
    assert (book.table, book.weapon, book.attacker) == (today.table, today.weapon, {})
    assert [(id_, lines[0].helmet) for id_, lines in book.target.items()] == [("helmet", 3)]


def test_a_blessed_weapon_and_the_weather_of_an_open_battle_count():
    note = "Blessed: wounds Undead and Possessed on 2+"
    warrior = rewritten("warrior", "1", gear=[{"item": "axe", "name": "Blessed Axe", "note": note}])
    assert warrior["gear"][0]["upgrades"] == ["blessed-weapon"]
    row = {"name": "Blizzard", "up_to": 1, "text": "", "morale": -1, "edges": [], "feats": []}
    sky = msgspec.convert(rewritten("sky", "2", battle="1", season="winter", weather=row), Sky)
    assert [(m.rolls, m.bonus) for m in sky.weather.modifiers] == [(("rout",), -1)]
