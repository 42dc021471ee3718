"""Spells that have dice rolled again, or change who strikes first."""

from fractions import Fraction

from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up, strike_order
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.rollers import roller_of
from app.engine.warbands.trials import trial
from tests.engine.battle.combat.test_backlash import hurt
from tests.engine.battle.magic.test_casting import casts, table
from tests.engine.battle.table import fighter

HALF, SIXTH = Fraction(1, 2), Fraction(1, 6)


def on(game, attacker, target, *ticks):
    ids = fighter(game, attacker).id, fighter(game, target).id
    return Engagement(attacker=ids[0], target=ids[1], ticks=frozenset(ticks))


def harm_on_a_six(game, fight):
    """The attacker needs a 6 to wound, which is never a critical hit."""
    assert size_up(game.state, fight).not_counted == ()
    return hurt(game, fight)


FEEBLE = {"gear": "club", "profile": {"S": 1}}


def test_the_portent_has_a_friends_ones_rolled_again_but_never_a_foes(game):
    table(game, "water", pal=FEEBLE | {"gear": "club heavy-armour"}, foe=FEEBLE)
    casts(game, "portent-of-amul")
    again = 1 + SIXTH
    assert harm_on_a_six(game, on(game, "Pal", "Foe")) == HALF * again * SIXTH * again
    saved = 2 * SIXTH * again
    assert harm_on_a_six(game, on(game, "Foe", "Pal")) == HALF * SIXTH * (1 - saved)
    assert game.do(make_attack, on(game, "Pal", "Foe"), dice=[1, 1]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, on(game, "Pal", "Foe"), dice=[1, 4, 6, 1, 3]) is BlowOutcome.STUNNED


def test_the_cursed_must_pass_each_test_save_and_parry_twice(game):
    table(game, "charms-and-hexes", pal=FEEBLE, foe={"gear": "sword heavy-armour"})
    casts(game, "curse", "Foe")
    test = trial(roller_of(game.state, fighter(game, "Foe")), "I")
    assert (test.chance, test.not_counted) == (HALF * HALF, ())
    assert not game.do(test.take, dice=[3, 4]).passed and game.do(test.take, dice=[3, 3]).passed
    unparried = sum(SIXTH * (1 - (above * SIXTH) ** 2) for above in (2, 1, 0))
    unsaved = 1 - (2 * SIXTH) ** 2
    assert harm_on_a_six(game, on(game, "Pal", "Foe")) == unparried * SIXTH * unsaved


def test_the_rune_of_speed_doubles_initiative_only_with_its_weapon(game):
    table(game, "runes", foe={"profile": {"I": 5}})
    casts(game, "speed", "Pal")
    assert trial(roller_of(game.state, fighter(game, "Pal")), "I").chance == HALF
    for pair in (("Pal", "Foe"), ("Foe", "Pal")):
        (box,) = (b for b in size_up(game.state, on(game, *pair)).boxes if "Speed" in b.label)
        assert strike_order(game.state, on(game, *pair)).text.startswith("Foe strikes first")
        quick = strike_order(game.state, on(game, *pair, box.id))
        assert quick.text == "Pal strikes first, Initiative 6 to 5."


def test_the_ladys_favours_give_a_charm_a_second_roll(game):
    table(game, "lady", pal={"gear": "lucky-charm"}, foe=FEEBLE)
    casts(game, "ladys-favours", roll=())
    fight = on(game, "Foe", "Pal", "charm")
    assert harm_on_a_six(game, fight) == HALF * HALF**2 * SIXTH
