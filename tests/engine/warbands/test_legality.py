import pytest

from app.engine.events import Overridden
from app.engine.house_rules import HouseRules
from app.engine.warbands.experience import advances_due, learnable_skills, track_of, with_advance
from app.engine.warbands.legality import allow_problem, roster_problems
from app.engine.warbands.profiles import maximums_of, may_fight_with_two_weapons, save_of
from app.engine.warbands.records import Advance, Learnt
from tests.engine.warbands.bands import Band


def skills(band, warrior):
    return {skill.id for skill in band.ask(learnable_skills, warrior)}


def test_every_problem_is_listed_at_once_with_its_rule(game):
    band = Band(game, rich=True)
    for _ in range(7):
        band.hire("champion")
    band.hire("warrior", 9, "Mob")
    assert [(p.text, p.rule) for p in roster_problems(game.state, band.id)] == [
        ("There are too many warriors: 16.", "This warband holds 15, not counting hirelings."),
        ("There are too many heroes: 7.", "A warband has 6 at most."),
        ("The warband has no leader.", "Hire the Mercenary Captain."),
        ("There are too many Champions: 7.", "The list allows 2."),
        ("The group Mob has 9 models.", "A group holds 5 at most; start another."),
    ]


def test_an_allowed_problem_stays_quiet_until_it_gets_worse(game):
    band = Band(game)
    band.hire("mercenary-captain")
    band.hire("marksman", 4), band.hire("marksman", 4)
    game.do(allow_problem, band.id, roster_problems(game.state, band.id)[0].key)
    assert game.reported(Overridden) and band.problems == []
    band.hire("marksman")
    assert band.problems == ["There are too many Marksmen: 9."]


@pytest.mark.parametrize(
    ("list_id", "legal", "one_more", "rule"),
    [
        ("orcs-and-goblins", "orc-boss goblin-warrior goblin-warrior", "goblin-warrior", "2 for"),
        ("bretonnians", "questing-knight squire bowman", "squire", "1 for each Questing"),
        ("norse", "jarl marauder marauder", "wolf", "need the Wulfen"),
        (
            "outlaws-of-stirwood",
            "bandit-leader champion champion petty-thief cleric",
            "petty-thief",
            "takes the place",
        ),
    ],
)
def test_some_types_are_limited_by_others(game, list_id, legal, one_more, rule):
    band = Band(game, list_id, rich=True)

    def limits():
        return [p.rule for p in roster_problems(game.state, band.id) if p.key.startswith("many")]

    for type_id in legal.split():
        band.hire(type_id)
    assert limits() == []
    band.hire(one_more)
    assert rule in limits()[0]


@pytest.mark.parametrize(
    ("list_id", "type_id", "item", "rule"),
    [
        ("reikland", "champion", "long-bow", "It is not on this warrior's equipment list."),
        ("reikland", "warrior", "rope-and-hook", "Only heroes carry such things."),
        ("reikland", "champion", "barding", "It needs Warhorse."),
        ("sisters-of-sigmar", "augur", "light-armour", "This type of warrior wears no armour."),
        ("undead", "ghoul", "sword", "This type of warrior carries nothing."),
        ("skaven", "black-skaven", "horse", "It is not for this type of warrior."),
        (
            "ostlanders",
            "priest-of-taal",
            "heavy-armour",
            "It is too heavy for this type of warrior.",
        ),
        ("marauders-of-chaos", "champion", "great-axe", "It needs Chosen Of Chaos."),
    ],
)
def test_gear_that_a_warrior_cannot_use_is_named(game, list_id, type_id, item, rule):
    band = Band(game, list_id)
    warrior = band.hire(type_id)
    band.buy(warrior, item, free=True)
    assert [p.rule for p in roster_problems(game.state, band.id) if p.warrior] == [rule]


def test_a_skill_widens_the_equipment_list(game):
    band = Band(game)
    hero = band.hire("champion")
    band.change(hero, skills=(Learnt(id="weapons-expert", name="Weapons Expert"),))
    band.buy(hero, "long-bow")
    assert band.keys(hero) == []


def test_hirelings_come_singly_and_some_will_not_serve_together(game):
    band = Band(game)
    first, second = band.hireling("highwayman"), band.hireling("highwayman")
    assert (band.keys(first), band.keys(second)) == ([], ["twice"])
    band.hireling("roadwarden")
    assert band.keys(first) == ["refuses"]


def test_under_the_house_rule_a_second_weapon_takes_the_two_weapons_skill(game):
    band = Band(game)
    hero = band.hire("champion")
    band.buy(hero, "sword", "mace")
    assert band.keys(hero) == [] and "two-weapons" not in skills(band, hero)
    game.put(HouseRules(two_weapons=True))
    assert band.keys(hero) == ["two-weapons"] and "two-weapons" in skills(band, hero)
    assert not band.ask(may_fight_with_two_weapons, hero)
    band.change(hero, skills=(Learnt(id="two-weapons", name="Two Weapons"),))
    assert band.keys(hero) == [] and band.ask(may_fight_with_two_weapons, hero)


@pytest.mark.parametrize(
    ("gear", "save"),
    [
        ("", None),
        ("shield", 6),
        ("shield shield", 6),
        ("light-armour shield", 5),
        ("light-armour gromril-armour", 4),
        ("toughened-leathers shield", 6),
        ("heavy-armour shield warhorse barding", 2),
        ("helmet buckler", None),
    ],
)
def test_the_save_follows_from_the_gear(game, gear, save):
    band = Band(game)
    hero = band.hire("champion")
    band.buy(hero, *gear.split(), free=True)
    assert band.ask(save_of, hero) == save


def test_the_experience_tracks(game):
    band = Band(game, "ostlanders")
    hero, kin, ogre = (band[band.hire(kind)] for kind in ("elder", "kin", "ogre"))
    steps = [2] * 4 + [3] * 4 + [4] * 4 + [5] * 3 + [6] * 3 + [7] * 3
    assert list(track_of(hero)) == [sum(steps[: n + 1]) for n in range(21)]
    assert (track_of(kin), track_of(ogre)) == ((2, 5, 9, 14), (4, 10, 18, 28))
    veteran = hero.but(xp=29)
    assert advances_due(veteran) == 2
    assert advances_due(with_advance(veteran, Advance(name="Dodge"))) == 1


def test_skills_have_their_conditions(game):
    band = Band(game, "sisters-of-sigmar")
    matriarch, superior = band.hire("sigmarite-matriarch"), band.hire("sister-superior")
    assert skills(band, matriarch) - skills(band, superior) == {
        *("battle-tongue", "utter-determination", "warrior-wizard"),
        *("tactician", "hunch", "scribe", "mind-focus"),
    }
    assert skills(band, matriarch).isdisjoint({"sorcery", "arcane-lore", "quick-shot"})


def test_a_proven_warrior_becomes_a_black_orc(game):
    band = Band(game, "black-orcs")
    youngun = band.hire("youngun")
    band.change(youngun, xp=25)
    assert "proven-warrior" not in skills(band, youngun)
    band.buy(youngun, "black-orc-blood")
    assert "proven-warrior" in skills(band, youngun)
    band.change(youngun, skills=(Learnt(id="proven-warrior", name="Proven Warrior"),))
    assert str(band.ask(maximums_of, youngun)) == "4 7 6 5 6 3 5 4 9"
    assert band.ask(save_of, youngun) == 6 and "mighty-blow" in skills(band, youngun)
