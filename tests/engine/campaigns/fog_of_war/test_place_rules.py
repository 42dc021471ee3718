import re
from pathlib import Path

import pytest

from app.engine.aftermath.progress import boons_of
from app.engine.aftermath.rare_items import search
from app.engine.campaigns.fog_of_war.ground import open_links
from app.engine.campaigns.fog_of_war.invariants import problems
from app.engine.campaigns.fog_of_war.orders import legal_moves
from app.engine.campaigns.fog_of_war.place_rules import (
    PLACE_RULES,
    rule_in_words,
    take_windfall,
    windfalls_for,
)
from app.engine.campaigns.fog_of_war.records import DueRule
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.turn import end_turn
from app.engine.city.atlas import ruined_city, shrouded_city
from app.engine.city.records import link
from app.engine.content.effect_checks import faults_after_battle
from app.engine.content.effects import BoonKind
from app.engine.content.lists import HIRELINGS
from app.engine.content.packs import installed
from app.engine.warbands.hirelings import fee_of
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.prices import Stall
from app.engine.warbands.records import Departed, Warband, Warrior
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.content.test_packs import install


def begun(*bands, city=None, rules=True, **roster):
    """One quiet turn is behind it, so that what the warbands hold is not newly captured."""
    fog = Fog()
    fog.put(city or shrouded_city())
    for name, *places in bands:
        fog.band(name, *places, **{"list_id": "reikland", "heroes": 2, **roster})
    fog.march()
    fog.end()
    fog.put(FogRules(place_rules=rules))
    return fog


def waiting(fog, name="A"):
    return [each.rule for each in windfalls_for(fog.state, name)]


def take(fog, **answers):
    fog.do(take_windfall, "A", windfalls_for(fog.state, "A")[0].id, **answers)


def stash(fog):
    return sorted(gear.item for gear in fog.state.get(Warband, "A").stash)


def turn(fog, **moves):
    fog.march(**moves)
    fog.trade()


def test_the_shipped_rules_name_real_places_and_items():
    table = PLACE_RULES.latest()
    names = {place.name for place in shrouded_city().places}
    assert {name for rule in table.place_rules for name in rule.places} <= names
    assert not list(faults_after_battle(table, installed(), on_map=True))
    assert "place's rule" in next(faults_after_battle(table, installed()))


@pytest.mark.parametrize("rule", PLACE_RULES.latest().place_rules, ids=lambda rule: rule.id)
def test_every_rule_plays_out_in_private(rule):
    fog = Fog(seed=rule.id)
    fog.band("A", "17", "18", list_id="reikland", heroes=3)
    for attempt in "123":
        fog.put(DueRule(id=attempt, warband="A", place="17", rule=rule.id))
        before = len(fog.history)
        fog.at_random(take_windfall, "A", attempt)
        assert [e.text for e in fog.history[before:] if e.known_to("B")] == [
            "A saw to its affairs."
        ]


@pytest.mark.parametrize("rules", [True, False])
def test_the_captor_of_the_raven_barracks_rolls_for_the_smithy(rules):
    fog = begun(("A", "13"), rules=rules)
    turn(fog, A="26")
    assert waiting(fog) == ["raven-barracks"] * rules
    if rules:
        take(fog, dice=[1])
        assert stash(fog) == ["sword"]
        fog.end()
        turn(fog)
        assert not waiting(fog)


def test_a_quiet_turn_at_the_library_comes_once_and_not_on_the_turn_of_arrival():
    fog = begun(("A", "21"))
    turn(fog, A="11")
    assert not waiting(fog)
    fog.end()
    turn(fog)
    take(fog, dice=[5, 6, 4, 4, 2, 3])
    assert stash(fog) == ["holy-relic", "lantern", "tome-of-magic"]
    fog.end()
    turn(fog)
    assert not waiting(fog)


def test_the_merchants_quarters_are_explored_with_re_rolls():
    fog = begun(("A", "18"))
    turn(fog)
    take(fog, dice=[1, 6, 5], replies=[("0",)])
    assert shards(fog.state, "A") == 2


def test_the_pit_pays_its_winner_and_costs_its_loser_the_nearest_ground():
    fog = begun(("A", "24"), ("B", "37", "35", "22", "3"), points=10)
    fog.march(A="37")
    fog.win("A")
    fog.trade()
    assert (waiting(fog), waiting(fog, "B")) == (["the-pit-won"], [])
    take(fog, dice=[4])
    assert shards(fog.state, "A") == 4
    fog.override(end_turn)
    assert fog.at("B") in fog.holds("B") and not {"35", "22"} <= fog.holds("B")
    assert not list(problems(fog.state))


@pytest.mark.parametrize(("list_id", "dice"), [("dwarf-treasure-hunters", 1), ("reikland", 0)])
def test_dwarfs_know_the_metal_workers(list_id, dice):
    fog = begun(("A", "19"), ("B", "28"), list_id=list_id)
    fog.march(B="19")
    fog.win("A")
    fog.trade()
    assert len(boons_of(fog.state, "A", BoonKind.EXTRA_DIE)) == dice


def test_the_stables_are_looted_even_after_a_battle():
    fog = begun(("A", "15"), ("B", "32"))
    before = gold(fog.state, "A"), gold(fog.state, "B")
    fog.march(B="15")
    fog.win("A")
    fog.trade()
    assert (gold(fog.state, "A"), gold(fog.state, "B")) == (before[0] + 2, before[1])


def test_the_rock_heals_sisters():
    fog = begun(("A", "38"), ("B", "3"), list_id="sisters-of-sigmar")
    hurt = [fog.state.get(Warrior, fog.heroes(name)[1]).but(misses=2) for name in "AB"]
    fog.put(*hurt)
    turn(fog)
    fog.end()
    assert [fog.state.get(Warrior, each.id).misses for each in hurt] == [0, 2]


def shopping(market):
    fog = begun(("A", market), points=3)
    fog.do(book, "A", "Savings", gold=500)
    fog.order("A", shoppers=fog.heroes("A")[:1], market=market)
    turn(fog)
    return fog


def test_cutthroats_haven_has_rare_goods_at_double_the_price():
    fog = shopping("9")
    before = gold(fog.state, "A")
    assert Stall(fog.state, "A").quote("lucky-charm").rarity == 6
    fog.do(search, "A", fog.heroes("A")[0], "lucky-charm", dice=[2, 2], replies=["yes"])
    assert before - gold(fog.state, "A") == 20


def test_brigandsburg_is_cheap_and_dangerous_for_one_turn():
    fog = shopping("2")
    ogre = HIRELINGS.latest().by_id["ogre-bodyguard"]
    assert fee_of(fog.state, ogre, "A") == 60
    assert not fog.do(search, "A", fog.heroes("A")[0], "lucky-charm", dice=[6])
    fog.end()
    turn(fog)
    assert fee_of(fog.state, ogre, "A") == 80


def test_the_university_sells_herbs_at_their_base_price():
    fog = begun(("A", "21"))
    assert Stall(fog.state, "A").quote("healing-herbs").price == "20+2D6"
    turn(fog)
    assert Stall(fog.state, "A").quote("healing-herbs").price == "20"


@pytest.mark.parametrize(("face", "way_out"), [(1, ""), (2, "14"), (3, "11")])
def test_the_pumphouse_leads_into_the_sewers(face, way_out):
    city = ruined_city()
    fog = begun(("A", city.neighbours("32")[0]), city=city)
    turn(fog, A="32")
    take(fog, dice=[face], replies=["0"])
    before = open_links(fog.state)
    fog.end()
    assert open_links(fog.state) - before == ({link("32", way_out)} if way_out else set())
    assert bool(legal_moves(fog.state, "A")) == bool(way_out)
    turn(fog)
    fog.end()
    assert legal_moves(fog.state, "A")


def test_the_manuals_pack_gives_a_rule_to_a_clubs_own_place():
    manual = (Path(__file__).parents[4] / "docs/effects.md").read_text("utf-8")
    install("ours.toml", re.search(r"```toml\n(\[\[place_rules.*?)```", manual, re.S)[1])
    city = shrouded_city()
    places = (p.but(name="Old Mill") if p.id == "12" else p for p in city.places)
    fog = begun(("A", "34"), city=city.but(places=tuple(places)))
    turn(fog, A="12")
    before = gold(fog.state, "A")
    take(fog, dice=[3, 4])
    assert gold(fog.state, "A") == before + 7
    assert rule_in_words(fog.state, "12") == "Whoever captures it finds 2D6 gc."


def test_a_death_in_the_wizards_mansion_does_not_say_where():
    fog = begun(("A", "40"))
    turn(fog)
    take(fog, dice=[6, 1, 1], replies=[fog.heroes("A")[1]])
    (dead,) = fog.state.all(Departed)
    assert dead.dead and "Mansion" not in repr(dead)
