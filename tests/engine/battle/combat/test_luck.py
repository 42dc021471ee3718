"""Re-rolls that are used up, charms that need no die, and hits that set alight."""

from fractions import Fraction

import pytest

from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.records import Fighter
from app.engine.battle.rollers import roller_of
from app.engine.content.modifiers import RollKind
from app.engine.warbands.trials import trial, trial_to_reach
from tests.engine.battle.combat.duel import duel, model
from tests.engine.content.test_packs import install

FOOT, THEIR_FOOT = "ask-rabbits-foot", "target-ask-rabbits-foot"
HALF = Fraction(1, 2)


def harm_chance(game, fight):
    return 1 - exact_odds(size_up(game.state, fight).attack)[BlowOutcome.UNHARMED]


def boxes(game, fight):
    return {box.id for box in size_up(game.state, fight).boxes}


@pytest.mark.parametrize(
    ("attacker", "box"), [(model("club rabbits-foot"), FOOT), (model("club", "luck"), "ask-luck")]
)
def test_one_re_roll_is_counted_for_the_miss_or_else_for_the_wound(game, attacker, box):
    fight = duel(game, attacker, model())
    assert box in boxes(game, fight) and size_up(game.state, fight).not_counted == ()
    assert harm_chance(game, fight) == HALF * HALF
    hit_at_once, hit_again = HALF * Fraction(3, 4), HALF * HALF * HALF
    assert harm_chance(game, fight.but(ticks=frozenset({box}))) == hit_at_once + hit_again


def test_two_attacks_share_the_one_re_roll(game):
    fight = duel(game, model("club rabbits-foot", A=2), model(), FOOT)
    both_hit, one_hit, none_hit = Fraction(1, 4), HALF, Fraction(1, 4)
    unharmed = both_hit * HALF**3 + one_hit * HALF * (HALF + HALF**2) + none_hit * Fraction(3, 4)
    assert harm_chance(game, fight) == 1 - unharmed


def test_the_re_roll_is_used_up_only_when_a_die_is_rolled_again(game):
    fight = duel(game, model("club rabbits-foot"), model(W=3), FOOT)
    assert game.do(make_attack, fight, dice=[4, 4]) is BlowOutcome.WOUNDED
    assert FOOT in boxes(game, fight)
    assert game.do(make_attack, fight, dice=[1, 4, 1]) is BlowOutcome.UNHARMED
    assert FOOT not in boxes(game, fight)
    assert game.do(make_attack, fight, dice=[1]) is BlowOutcome.UNHARMED
    ann = roller_of(game.state, game.state.get(Fighter, fight.attacker), [FOOT])
    assert trial(ann, "I").chance == HALF


def test_the_targets_re_roll_is_for_its_save_and_never_helps_the_attacker(game):
    fight = duel(game, model("club"), model("heavy-armour rabbits-foot", W=3), THEIR_FOOT)
    assert not size_up(game.state, fight).attack.blows[0].one_reroll
    assert game.do(make_attack, fight, dice=[1]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 4, 1, 5]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 4, 1]) is BlowOutcome.WOUNDED


def test_a_charm_that_needs_no_die_is_used_up(game):
    sure = '{ rolls = ["defence"], once = "battle", charm = 1 }'
    install("items.toml", f'[[items]]\nid = "lucky-charm"\nmodifiers = [{sure}]')
    fight = duel(game, model("club"), model("lucky-charm", W=3))
    assert game.do(suffer_hits, fight.target, 1, 3) is BlowOutcome.UNHARMED
    assert game.do(suffer_hits, fight.target, 1, 3, dice=[4]) is BlowOutcome.WOUNDED


@pytest.mark.parametrize(("die", "alight"), [(4, False), (5, True)])
def test_a_brazier_iron_sets_alight_on_5(game, die, alight):
    game.do(make_attack, duel(game, model("brazier-iron"), model()), dice=[4, 1, die])
    assert any("Bo. On fire" in getattr(event, "text", "") for event in game.events) is alight


def test_mind_focus_rolls_the_lower_die_again(game):
    fight = duel(game, model("", "mind-focus"), model())
    ann = roller_of(game.state, game.state.get(Fighter, fight.attacker))
    test = trial_to_reach(ann, RollKind.CASTING, 12)
    assert test.chance == Fraction(1, 36) + Fraction(10, 36) / 6
    assert game.do(test.take, dice=[6, 1, 6]).passed
    assert not game.do(test.take, dice=[5, 5, 6]).passed


def test_a_song_adds_1_to_the_re_roll_alone(game):
    song = '{ rolls = ["leadership"], reroll = true, reroll_bonus = 1 }'
    install("items.toml", f'[[items]]\nid = "lantern"\nmodifiers = [{song}]')
    fight = duel(game, model("lantern", Ld=7), model())
    test = trial(roller_of(game.state, game.state.get(Fighter, fight.attacker)), "Ld")
    assert test.chance == Fraction(21, 36) + Fraction(15, 36) * Fraction(26, 36)
    assert game.do(test.take, dice=[4, 4, 4, 4]).passed


def test_a_shrugged_injury_leaves_the_model_standing(game):
    shrug = '{ rolls = ["defence"], shrugs_injury = 4 }'
    install("items.toml", f'[[items]]\nid = "lantern"\nmodifiers = [{shrug}]')
    fight = duel(game, model("sword"), model("lantern"))
    assert game.do(make_attack, fight, dice=[4, 4, 4]) is BlowOutcome.WOUNDED
    assert game.do(make_attack, fight, dice=[4, 4, 3, 6]) is BlowOutcome.OUT_OF_ACTION


def test_two_rabbits_feet_have_a_box_each(game):
    fight = duel(game, model("club rabbits-foot"), model("rabbits-foot"))
    labels = dict(size_up(game.state, fight).boxes)
    assert labels[THEIR_FOOT] == f"Target: {labels[FOOT]}"
