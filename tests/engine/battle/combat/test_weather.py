from fractions import Fraction

import pytest

from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.quick_tests import Quick, outlook, take_test
from app.engine.battle.combat.situation import Situation
from app.engine.battle.rearranging import switch_effect
from app.engine.battle.records import Fighter
from tests.engine.battle.combat.duel import duel, model

SKIES = {
    "Downpour": ("spring", 1),
    "Thunderstorm": ("summer", 1),
    "Gale": ("autumn", 2),
    "Drizzle": ("autumn", 3),
    "Black ice": ("winter", 2),
}


def under(game, sky, attacker, ticks=""):
    """Ann uses the last of her weapons on a target that only a 6 wounds."""
    fight = duel(game, attacker, model(T=6, W=2), ticks)
    season, die = SKIES[sky]
    battle = game.state.get(Fighter, fight.attacker).battle
    game.do(switch_effect, battle, f"weather-{season}", True, dice=[die])
    return fight.but(grip=size_up(game.state, fight).attacker.grips[-1].name)


@pytest.mark.parametrize(
    ("sky", "attacker", "ticks", "need", "counted"),
    [
        ("Downpour", model("crossbow"), "", 5, True),
        ("Downpour", model(), "", 4, False),
        ("Thunderstorm", model("bow"), "", 4, False),
        ("Thunderstorm", model("bow"), "long-range", 6, True),
        ("Gale", model("long-bow"), "", 5, True),
        ("Gale", model("sling"), "", 5, True),
        ("Gale", model("throwing-knives"), "", 5, True),
        ("Gale", model("crossbow"), "", 4, False),
        ("Gale", model("bow", "weather-tolerant"), "", 4, False),
    ],
)
def test_weather_counts_in_the_roll_to_hit(game, sky, attacker, ticks, need, counted):
    fight = under(game, sky, attacker, ticks)
    matchup = size_up(game.state, fight)
    assert (matchup.attack.blows[0].to_hit, sky in matchup.counted) == (need, counted)
    assert matchup.not_counted == ()


def test_damp_powder_needs_a_four_before_the_shot(game):
    fight = under(game, "Downpour", model("handgun"))
    chance = Fraction(3, 6) * Fraction(2, 6) * Fraction(1, 6)
    assert exact_odds(size_up(game.state, fight).attack)[BlowOutcome.WOUNDED] == chance
    assert game.do(make_attack, fight, dice=[3]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 5, 6]) is BlowOutcome.WOUNDED


@pytest.mark.parametrize(("sky", "sixths"), [("Drizzle", [2, 3, 3]), ("Black ice", [2, 2, 2])])
def test_weather_counts_in_the_tests_that_it_names(game, sky, sixths):
    ann = Situation(fighter=under(game, sky, model()).attacker, upwards=True)
    tests = Quick.CLIMB, Quick.JUMP, Quick.EDGE
    assert [6 * outlook(game.state, test, ann).chance for test in tests] == sixths
    assert outlook(game.state, Quick.CLIMB, ann).counted == (f"{sky} −1",)
    game.do(take_test, Quick.CLIMB, ann, dice=[3])
    assert "fails" in game.events[-1].text
