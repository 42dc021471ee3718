"""The exact odds, against the rolling code and against sums done by hand."""

import os
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.rolling import roll_attack
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.records import Condition, Fighter
from tests.engine.battle.combat.duel import duel, model, sized

RUNS = 100_000 if os.environ.get("WYRDTABLE_THOROUGH") else 2_500

MATCH_UPS = {
    "daggers": (model("dagger"), model("dagger")),
    "sword and dagger against a parry": (model("sword dagger", A=2), model("sword")),
    "sword and buckler re-roll the parry": (model("axe", A=3), model("sword buckler")),
    "two maces against a helmet": (model("mace mace"), model("dagger helmet")),
    "a great weapon against plate": (
        model("double-handed-weapon", "mighty-blow", A=2),
        model("sword shield gromril-armour"),
    ),
    "a flail on the charge": (model("flail"), model("club heavy-armour", T=4), "charging"),
    "an expert swordsman": (model("sword", "expert-swordsman", A=2), model("sword"), "charging"),
    "an ogre with three wounds": (model("halberd", A=3, S=4), model("club", W=3, T=4)),
    "a dwarf": (model("hammer", A=2), model("dwarf-axe helmet", "", "hard-to-kill hard-head", T=4)),
    "a master of blades": (model("sword axe", A=3), model("sword dwarf-axe", "master-of-blades")),
    "a zombie feels no pain": (model("mace", A=2), model("", "", "no-pain no-equipment", WS=2)),
    "weeping blades": (model("weeping-blades", A=2), model("sword light-armour", T=5)),
    "silent death": (model("fighting-claws", "art-of-silent-death"), model("dagger", W=2)),
    "frenzy and hatred": (
        model("axe", "", "frenzy", A=2),
        model("spear"),
        "frenzied hatred charged",
    ),
    "step aside and jump up": (model("sword", A=3), model("club", "step-aside jump-up")),
    "a lucky charm": (model("sword dagger"), model("sword lucky-charm"), "charm"),
    "a possessed with limbs": (
        model("great-claw scorpion-tail", "", "no-equipment", A=2, S=4),
        model("sword shield light-armour"),
    ),
    "sword and pistol": (model("sword pistol", "strike-to-injure"), model("mace heavy-armour")),
    "afraid": (model("spear", A=2), model("sword", WS=7), "afraid"),
    "a bow in cover": (model("bow"), model("dagger shield"), "cover", "Shoot: Bow"),
    "a quick crossbow": (
        model("crossbow", "quick-shot", BS=5),
        model("", "dodge"),
        "",
        "Shoot: Crossbow",
    ),
    "a brace at a large target": (
        model("duelling-pistol duelling-pistol", "pistolier", BS=4),
        model("heavy-armour", "", "large", W=2, T=4),
        "",
        "Shoot: Duelling Pistol",
    ),
    "a blowpipe": (model("blowpipe", BS=4), model("light-armour"), "", "Shoot: Blowpipe"),
    "optional: bladed": (model("sword", "web-of-steel", A=2, S=4), model("heavy-armour", W=2)),
    "optional: bludgeoning": (model("hammer hammer", A=2), model("helmet light-armour", W=2)),
    "optional: thrusting": (model("spear", A=2, S=4), model("gromril-armour", W=2)),
    "optional: unarmed": (model("", "", "no-equipment", A=3, S=4), model("light-armour", W=2)),
    "optional: missile": (
        model("handgun", BS=5),
        model("gromril-armour", W=2),
        "",
        "Shoot: Handgun",
    ),
    "knocked down": (model("dagger", A=2), model("sword light-armour")),
    "a fire bomb": (model("fire-bomb"), model("heavy-armour", W=2), "", "Shoot: Fire Bomb"),
    "a rapier": (model("rapier", A=2), model("sword", T=4)),
    "a ball and chain": (model("ball-and-chain"), model("heavy-armour", W=3)),
    "a disease dagger": (model("disease-dagger", A=2), model("light-armour", W=2)),
    "knives at a dodger with a charm": (
        model("throwing-knives", "knife-fighter"),
        model("lucky-charm", "dodge"),
        "charm",
        "Shoot: Throwing Knives",
    ),
    "a hardy pirate": (model("axe+gromril-weapon", A=3), model("peg-leg", "hardy-constitution")),
}


class Seeded:
    def __init__(self, seed):
        self._random = random.Random(seed).random

    def throw(self, number, purpose, defence):
        return [1 + int(6 * self._random()) for _ in range(number)]

    def say(self, text):
        pass


@pytest.mark.parametrize("name", MATCH_UPS)
def test_the_exact_odds_agree_with_seeded_runs_of_the_rolling_code(game, name):
    attacker, target, ticks, grip = (*MATCH_UPS[name], "", "")[:4]
    game.put(CombatSettings(optional_criticals=name.startswith("optional")))
    fight = duel(game, attacker, target, ticks, grip=grip)
    if name == "knocked down":
        game.put(game.state.get(Fighter, fight.target).but(condition=Condition.KNOCKED_DOWN))
    matchup = size_up(game.state, fight)
    assert grip in ("", matchup.grip.name)
    odds, dice = exact_odds(matchup.attack), Seeded(name)
    seen = Counter(roll_attack(matchup.attack, dice).harm.outcome for _ in range(RUNS))
    assert sum(odds.values()) == 1
    assert 0 < odds[BlowOutcome.UNHARMED] < 1
    for outcome, chance in odds.items():
        deviation = float(RUNS * chance * (1 - chance)) ** 0.5
        assert abs(seen[outcome] - RUNS * chance) <= 4 * deviation, outcome


def odds_of(game, *models, **engagement):
    return list(exact_odds(sized(game, *models, **engagement).attack).values())


def test_a_bow_at_long_range_against_a_tough_target_derived_by_hand(game):
    # 5+ to hit; Strength 3 needs a 6 against Toughness 5, so no critical; the shield saves on a 6.
    hurt = Fraction(2, 6) * Fraction(1, 6) * Fraction(5, 6)
    odds = odds_of(game, model("bow"), model("shield", T=5), "long-range", grip="Shoot: Bow")
    assert odds == [1 - hurt, 0, hurt / 3, hurt / 3, hurt / 3]


def test_one_sword_stroke_with_its_criticals_derived_by_hand(game):
    # 4+ to hit. A 4 or 5 wounds once, and a 6 twice: with +2 to injure a third of the time.
    once, twice, deadly = Fraction(1, 6), Fraction(1, 12) * 2 / 3, Fraction(1, 12) / 3
    down = once / 3 + twice * Fraction(1, 9)
    stunned = once / 3 + twice * Fraction(4 - 1, 9) + deadly * Fraction(1, 9)
    out = once / 3 + twice * Fraction(5, 9) + deadly * Fraction(8, 9)
    assert odds_of(game, model("sword"), model("club")) == [Fraction(3, 4), 0, down, stunned, out]


def test_two_mace_blows_against_a_parry_a_helmet_and_two_wounds_derived_by_counting(game):
    # WS 4 hits on 3+, and the parry must beat the higher die. Toughness 5 is wounded only on a 6,
    # so never critically. Only a second wound injures: 1 knocks down, 2-4 stuns, 5-6 is out, and
    # the helmet turns half of the stuns into knock-downs.
    landed = Counter()
    for first, second, parry in product(range(1, 7), repeat=3):
        hits = [die for die in (first, second) if die >= 3]
        landed[len(hits) - (bool(hits) and parry > max(hits))] += Fraction(1, 216)
    both = landed[2] / 36
    one = landed[1] / 6 + landed[2] * Fraction(10, 36)
    injuries = [both * (Fraction(1, 6) + Fraction(1, 4)), both / 4, both / 3]
    odds = odds_of(game, model("mace", WS=4, A=2), model("sword helmet", T=5, W=2))
    assert odds == [1 - one - both, one, *injuries]


def test_two_stabs_at_a_model_that_is_down_derived_by_hand(game):
    # Both hit, and light armour saves a dagger on 5+. One critical in three allows that save.
    fresh = Fraction(2, 6) * Fraction(2, 3) + Fraction(1, 6) * Fraction(8, 9)
    critical_saved = Fraction(1, 6) * Fraction(1, 9)
    out = fresh + (1 - fresh - critical_saved) * fresh + critical_saved * Fraction(1, 2) * 2 / 3
    fight = duel(game, model("dagger", A=2), model("sword light-armour"))
    game.put(game.state.get(Fighter, fight.target).but(condition=Condition.KNOCKED_DOWN))
    assert list(exact_odds(size_up(game.state, fight).attack).values()) == [1 - out, 0, 0, 0, out]


def test_hatred_against_a_sword_and_buckler_derived_by_hand(game):
    # With the re-roll, each of 4, 5 and 6 is the hit one time in four. Two parries must fail.
    hurt = (Fraction(4, 6) ** 2 + Fraction(5, 6) ** 2 + 1) / 4 / 6
    odds = odds_of(game, model("axe"), model("sword buckler", T=5, W=2), "hatred first-round")
    assert odds == [1 - hurt, hurt, 0, 0, 0]


def test_black_lotus_against_step_aside_derived_by_hand(game):
    # A 6 to hit wounds, a 4 or 5 does half the time, and Step Aside holds against any critical.
    hurt = (Fraction(1, 6) + Fraction(2, 6) / 2) * Fraction(2, 3)
    odds = odds_of(game, model("axe black-lotus"), model("", "step-aside", W=3), "dosed")
    assert odds == [1 - hurt, hurt, 0, 0, 0]


def test_two_shots_can_both_be_critical_but_two_blows_cannot(game):
    # Only two criticals reach four Wounds. The one injury roll has +2 a third of the time.
    assert odds_of(game, model("axe", A=2), model(W=4))[2:] == [0, 0, 0]
    both = Fraction(1, 12) ** 2
    odds = odds_of(game, model("bow", "quick-shot"), model(W=4), grip="Shoot: Bow")
    assert odds[2:] == [both * 2 / 9, both / 3, both * 4 / 9]


# Knocked down, stunned and out of action, in 36ths. TWO is the worse of two rolls.
PLAIN, PLUS_ONE, PLUS_TWO = (12, 12, 12), (6, 12, 18), (0, 12, 24)
TWO, TWO_PLUS_TWO, DOWN, SLAIN = (4, 12, 20), (0, 4, 32), (36, 0, 0), (0, 0, 36)
CLUB, CLUB_ON_HELMET = (6, 18, 12), (15, 9, 12)


@pytest.mark.parametrize(
    ("attacker", "helmet", "usual", "critical"),
    [
        # Each critical's injuries, with its chance in 54ths after heavy armour has saved a third.
        (model("sword"), "", PLAIN, [(18, PLAIN), (8, PLAIN), (8, TWO), (18, TWO_PLUS_TWO)]),
        (
            model("club"),
            "helmet",
            CLUB_ON_HELMET,
            [(12, CLUB_ON_HELMET), (18, CLUB), (6, CLUB_ON_HELMET), (6, SLAIN)],
        ),
        (model("spear"), "", PLAIN, [(12, PLUS_ONE), (12, PLAIN), (6, DOWN), (18, PLUS_TWO)]),
        (model("bow"), "", PLAIN, [(18, PLAIN), (12, PLAIN), (18, TWO)]),
        # The extra attack gets through one time in six.
        (model(flags="animal"), "", PLAIN, [(11, PLAIN), (2, TWO), (12, PLUS_ONE), (18, PLUS_TWO)]),
    ],
    ids=["bladed", "bludgeoning", "thrusting", "missile", "unarmed"],
)
def test_each_optional_critical_table_derived_by_hand(game, attacker, helmet, usual, critical):
    ways = [(Fraction(1, 2) * Fraction(2, 6) * Fraction(2, 3), usual)]
    ways += [(Fraction(1, 12) * Fraction(share, 54), injuries) for share, injuries in critical]
    hurt = [sum(chance * injuries[n] / 36 for chance, injuries in ways) for n in range(3)]
    game.put(CombatSettings(optional_criticals=True))
    odds = odds_of(game, attacker, model(f"heavy-armour {helmet}"), grip="Shoot: Bow")
    assert odds == [1 - sum(hurt), 0, *hurt]


def test_a_stunned_target_is_certain_to_go_out_in_close_combat_but_not_to_a_shot(game):
    fight = duel(game, model("dagger bow"), model("gromril-armour"))
    game.put(game.state.get(Fighter, fight.target).but(condition=Condition.STUNNED))
    assert exact_odds(size_up(game.state, fight).attack)[BlowOutcome.OUT_OF_ACTION] == 1
    shot = size_up(game.state, fight.but(grip="Shoot: Bow"))
    assert exact_odds(shot.attack)[BlowOutcome.UNHARMED] > Fraction(3, 4)


def test_a_misfire_hits_one_time_in_six_at_one_more_strength(game):
    # Toughness 8 is beyond a handgun's Strength 4. Strength 5 wounds it on a 6.
    game.put(CombatSettings(misfires=True))
    fight = duel(game, model("handgun"), model(T=8, W=2), grip="Shoot: Handgun")
    assert exact_odds(size_up(game.state, fight).attack)[BlowOutcome.WOUNDED] == Fraction(1, 216)
    assert game.do(make_attack, fight, dice=[1, 5]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[1, 6, 6]) is BlowOutcome.WOUNDED
