import pytest

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, list_file, list_index
from app.engine.content.packs import copy_for_editing, shipped_names
from app.engine.content.skills import RACES, SKILLS, SPECIAL_RULES
from app.engine.content.spells import LORES
from app.engine.exchange.packs import verdicts
from app.engine.warbands.catalogue import lists_as_json


def test_there_are_seventy_one_lists_and_the_index_agrees_with_their_files():
    assert len(list_index()) == 71
    for entry in list_index():
        rules = list_file(entry.id).latest()
        assert (entry.name, entry.starting_gold) == (rules.name, rules.starting_gold)


def test_every_shipped_file_passes_the_checks_that_packs_get():
    for name in shipped_names():
        copy_for_editing(name)
    assert {verdict.target: verdict.fault for verdict in verdicts()} == dict.fromkeys(
        shipped_names(), ""
    )


def test_every_special_rule_has_its_words():
    assert set(SPECIAL_RULES.latest().by_id) == set(Flag)


def test_the_lists_as_json_have_costs_and_profiles():
    captain = next(rules for rules in lists_as_json() if rules["id"] == "reikland")["warriors"][0]
    assert (captain["id"], captain["cost"], captain["starting_xp"]) == ("mercenary-captain", 60, 20)
    assert list(captain["profile"].values()) == [4, 4, 4, 3, 3, 1, 4, 1, 8]


def test_the_common_skill_lists_have_the_rulebooks_numbers_and_six_later_academic_skills():
    lists = [skill.list for skill in SKILLS.latest().skills if skill.id != "two-weapons"]
    names = ("combat", "shooting", "academic", "strength", "speed")
    assert [lists.count(name) for name in names] == [6, 8, 7 + 6, 6, 7]


@pytest.mark.parametrize(
    ("lore", "difficulties"),
    [
        ("sigmar", "7 8 9 6 5 9"),
        ("necromancy", "10 5 6 9 6 auto"),
        ("chaos-rituals", "10 7 8 9 7 7"),
        ("lesser", "7 7 7 7 6 8"),
        ("horned-rat", "8 auto 7 8 8 6"),
        ("nurgle-rituals", "8 7 8 10 8 9"),
        ("waaagh", "9 7 9 6 7 8"),
        ("taal", "7 5 7 9 8 7"),
        ("amazon-rituals", "8 9 7 7 6 7"),
        ("elemental", "6 7 8 6 9 6"),
        ("forest-goblin", "6 8 8 7 8 8"),
        ("lizardman", "8 7 7 6 8 7"),
        ("shadow", "7 7 6 7 9 7"),
        ("mortuary-scrolls", "6 8 7 7 7 5"),
        ("restless-necromancy", "auto 10 5 9 6 6"),
        ("tchar", "auto 7 10 9 8 9"),
        ("shornaal", "8 8 9 8 8 7"),
        ("onogal", "10 7 8 10 8 9"),
        ("runes", "8 6 7 8 9 8"),
        ("dark-elf", "9 8 9 8 10 7"),
    ],
)
def test_spell_difficulties(lore, difficulties):
    spells = LORES.latest().by_id[lore].on_the_die("")
    assert " ".join(str(spell.difficulty or "auto") for spell in spells) == difficulties


@pytest.mark.parametrize(
    ("race", "maximums"),
    [
        ("human", "4 6 6 4 4 3 6 4 9"),
        ("elf", "5 7 7 4 4 3 9 4 10"),
        ("dwarf", "3 7 6 4 5 3 5 4 10"),
        ("ogre", "6 6 5 5 5 5 6 5 9"),
        ("halfling", "4 5 7 3 3 3 9 4 10"),
        ("beastman-rulebook", "4 7 6 4 5 4 6 4 9"),
        ("possessed", "6 8 0 6 6 4 7 5 10"),
        ("vampire", "6 8 6 7 6 4 9 4 10"),
        ("skaven", "6 6 6 4 4 3 7 4 7"),
        ("ghoul", "5 5 2 4 5 3 5 5 7"),
        ("ungor", "6 6 6 4 4 3 7 4 7"),
        ("centigor", "9 7 6 4 5 4 6 4 9"),
        ("minotaur", "6 6 5 5 5 5 6 5 9"),
        ("beastman", "5 7 6 4 5 4 6 4 9"),
        ("orc", "4 6 6 4 5 3 5 4 9"),
        ("goblin", "4 5 6 4 4 3 6 4 7"),
        ("black-orc", "4 7 6 5 6 3 5 4 9"),
        ("skaven-pestilens", "5 6 6 4 5 3 7 4 7"),
        ("saurus", "4 6 0 5 5 3 4 4 10"),
        ("skink", "6 5 6 4 3 3 7 4 8"),
        ("werecreature", "8 6 0 6 5 4 7 4 9"),
        ("tomb-lord", "4 6 6 5 5 5 5 4 9"),
        ("liche-priest", "4 6 6 4 4 3 6 4 9"),
        ("liche", "5 4 4 4 4 8 6 3 10"),
        ("grave-guard", "5 5 5 4 4 4 5 4 10"),
        ("marauder", "4 7 7 4 4 3 7 4 9"),
        ("chaos-warrior", "4 8 8 5 5 3 8 5 9"),
    ],
)
def test_racial_maximums(race, maximums):
    assert str(RACES.latest().by_id[race].maximum) == maximums


@pytest.mark.parametrize(
    ("hireling", "fee", "upkeep", "rating", "profile"),
    [
        ("pit-fighter", 30, 15, 22, "4 4 3 4 4 1 4 2 7"),
        ("ogre-bodyguard", 80, 30, 25, "6 3 2 4 4 3 3 2 7"),
        ("halfling-scout", 15, 5, 5, "4 2 4 2 2 1 4 1 8"),
        ("warlock", 30, 15, 16, "4 2 2 3 3 1 4 1 8"),
        ("freelancer", 50, 20, 21, "4 4 3 4 3 1 4 1 7"),
        ("elf-ranger", 40, 20, 12, "5 4 5 3 3 1 6 1 8"),
        ("dwarf-troll-slayer", 25, 10, 12, "3 4 3 3 4 1 2 1 9"),
        ("aenur", 150, 0, 100, "5 8 4 4 3 2 7 3 8"),
        ("johann-the-knife", 70, 30, 60, "4 3 6 4 3 2 6 1 7"),
        ("bertha-bestraufrung", 0, 0, 105, "4 5 3 4 4 2 4 3 10"),
        ("veskit", 80, 35, 70, "5 5 4 4 4 2 5 4 8"),
    ],
)
def test_the_rulebooks_hirelings(hireling, fee, upkeep, rating, profile):
    kind = HIRELINGS.latest().by_id[hireling]
    assert (kind.cost, kind.upkeep, kind.rating, str(kind.profile)) == (
        fee,
        upkeep,
        rating,
        profile,
    )


PRICE_CHART = """
    dagger 2 0, club 3 0, mace 3 0, hammer 3 0, axe 5 0, sword 10 0, spear 10 0, halberd 10 0,
    morning-star 15 0, flail 15 0, double-handed-weapon 15 0, lance 40 8, steel-whip 10 0,
    sigmarite-warhammer 15 0, fighting-claws 35 7, weeping-blades 50 9, sling 2 0, short-bow 5 0,
    bow 10 0, long-bow 15 0, elf-bow 35+3D6 12, crossbow 25 0, repeater-crossbow 40 8,
    crossbow-pistol 35 9, throwing-knives 15 5, pistol 15 8, duelling-pistol 30 10,
    blunderbuss 30 9, handgun 35 8, hunting-rifle 200 11, blowpipe 25 7, warplock-pistol 35 11,
    light-armour 20 0, heavy-armour 50 0, ithilmar-armour 90 11, gromril-armour 150 11, shield 5 0,
    buckler 5 0, helmet 10 0, barding 80 8, black-lotus 10+D6 9, dark-venom 30+2D6 8,
    blessed-water 10+3D6 6, bugmans-ale 50+3D6 9, cathayan-silk-clothes 50+2D6 9,
    crimson-shade 35+D6 8, mad-cap-mushrooms 30+3D6 9, mandrake-root 25+D6 8, garlic 1 0,
    elven-cloak 100+D6x10 12, halfling-cookbook 30+3D6 7, healing-herbs 20+2D6 8,
    holy-relic 15+3D6 8, holy-tome 100+D6x10 8, horse 40 8, warhorse 80 11, wardog 25+2D6 10,
    hunting-arrows 25+D6 8, lantern 10 0, lucky-charm 10 6, mordheim-map 20+4D6 9, net 5 0,
    rope-and-hook 5 0, superior-blackpowder 30 11, tears-of-shallaya 10+2D6 7,
    tome-of-magic 200+D6x25 12, daemon-soul 20 0, blackblood 30 0, tentacle 35 0, spines 35 0,
    cloven-hoofs 40 0, scorpion-tail 40 0, extra-arm 40 0, hideous 40 0, great-claw 50 0
"""


def test_the_rulebooks_prices_and_rarities():
    items = ITEMS.latest().by_id
    for item, price, rarity in map(str.split, PRICE_CHART.split(",")):
        assert (str(items[item].price), items[item].rarity) == (price, int(rarity)), item
    upgrades = [items[f"{metal}-weapon"] for metal in ("gromril", "ithilmar")]
    assert [(item.times, item.rarity) for item in upgrades] == [(4, 11), (3, 9)]
