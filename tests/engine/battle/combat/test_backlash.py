"""What an attack brings on others, and the rarer ways to parry and wound."""

from fractions import Fraction

import pytest

from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.combat.odds import exact_odds
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from tests.engine.battle.magic.test_casting import state_of, table
from tests.engine.battle.table import fighter


def attack(game, grip="", target="Foe"):
    return Engagement(attacker=fighter(game, "Pal").id, target=fighter(game, target).id, grip=grip)


def face(game, **models):
    """Pal attacks Foe, while Mage and Other stand by."""
    table(game, "lesser", **models)
    return {name: fighter(game, name).id for name in ("Mage", "Pal", "Other")}


def hurt(game, fight):
    return 1 - exact_odds(size_up(game.state, fight).attack)[BlowOutcome.UNHARMED]


def test_a_fire_bomb_is_d3_hits_through_any_armour(game):
    face(game, pal={"gear": "fire-bomb"}, foe={"gear": "gromril-armour"})
    harmless = sum(Fraction(1, 3) ** hits for hits in (1, 2, 3)) / 3
    assert hurt(game, attack(game, "Shoot: Fire Bomb")) == (1 - harmless) / 2


def test_a_fire_bomb_scorches_a_bystander_whose_armour_helps(game):
    ids = face(game, pal={"gear": "fire-bomb"}, other={"gear": "heavy-armour"})
    # It hits, once, and does not wound. Other is wounded on a 4, and fails his 5+ save.
    dice = [4, 1, 2, 4, 4, 3]
    game.do(make_attack, attack(game, "Shoot: Fire Bomb"), dice=dice, replies=[(ids["Other"],)])
    assert [state_of(game, name) for name in ("Foe", "Other")] == ["standing", "stunned"]


def test_a_one_bursts_the_fire_bomb_on_its_thrower_and_his_neighbour(game):
    ids = face(game, pal={"gear": "fire-bomb heavy-armour"})
    dice = [1, 1, 3, 1, 4, 3]
    game.do(make_attack, attack(game, "Shoot: Fire Bomb"), dice=dice, replies=[(ids["Mage"],)])
    states = [state_of(game, name) for name in ("Pal", "Mage", "Foe")]
    assert states == ["knocked down", "stunned", "standing"]


def test_a_blunderbuss_strikes_all_on_its_line_and_is_credited_with_them(game):
    ids = face(game, pal={"gear": "blunderbuss"})
    fight = attack(game, "Shoot: Blunderbuss")
    game.do(make_attack, fight, dice=[3, 4, 5], replies=[(ids["Other"],)])
    assert (state_of(game, "Foe"), fighter(game, "Other").taken_by) == ("standing", ids["Pal"])


@pytest.mark.parametrize(("dice", "splashed"), [([4, 3], False), ([4, 4, 4, 1], True)])
def test_blackblood_splashes_only_from_a_wound(game, dice, splashed):
    ids = face(game, pal={"gear": "club"}, foe={"gear": "blackblood", "profile": {"W": 2}})
    game.do(make_attack, attack(game), dice=dice, replies=[(ids["Pal"],)] * splashed)
    assert (state_of(game, "Pal") == "knocked down") == splashed


def test_a_censer_wounds_its_bearer_on_a_six(game):
    face(game, pal={"gear": "censer"})
    game.do(make_attack, attack(game), dice=[1, 6, 3])
    assert state_of(game, "Pal") == "stunned"


def test_a_duellist_parries_any_hit_under_his_weapon_skill_with_a_second_try(game):
    duellist = {"rank": Rank.HIRED_SWORD, "type_id": "duellist", "gear": "sword buckler"}
    face(game, pal={"gear": "club"}, foe=duellist | {"profile": {"WS": 4}})
    assert hurt(game, attack(game)) == Fraction(1, 2) * Fraction(1, 2) ** 2 * Fraction(1, 2)


def test_a_kislev_ranger_slays_a_monster_with_a_six_and_a_five(game):
    ranger = {"rank": Rank.HIRED_SWORD, "type_id": "kislev-ranger", "gear": "bow"}
    face(game, pal=ranger, foe={"flags": (Flag.LARGE,), "profile": {"T": 7, "W": 5}})
    assert hurt(game, attack(game, "Shoot: Bow")) == Fraction(1, 6) * Fraction(2, 6)
