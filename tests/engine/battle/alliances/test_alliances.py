from itertools import product

import msgspec
import pytest

from app.engine.battle.alliances.animosity import quarrelsome
from app.engine.battle.alliances.levels import (
    ALLIANCES,
    AllianceTable,
    Level,
    alliance_column,
    set_column,
    set_pair,
)
from app.engine.battle.alliances.pacts import (
    Pacts,
    allies_of,
    ally,
    attack_ally,
    leave_alliance,
    level_of,
    pact_problems,
    pair_level,
)
from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.ending import conclude, victors
from app.engine.battle.morale import rout
from app.engine.battle.rearranging import choose_twist
from app.engine.battle.records import Battle
from app.engine.errors import Refusal
from app.engine.warbands.records import Warband, Warrior
from tests.engine.battle.table import (
    begin,
    card_titled,
    do_first_duty,
    draw,
    due,
    fighter,
    knock_out,
    short_round,
)

PARTNERS = {Level.FRIENDLY: "DTH", Level.WARY: "SKA", Level.NEVER: "CU"}


def brawl(game, *columns):
    """Red is a warband of Mercenaries. Blue, Green and Gold take these columns."""
    battle, *bands = begin(game, (4,) * (len(columns) + 1))
    for band, column in zip(bands[1:], columns, strict=True):
        game.do(set_column, band, column)
    return battle, *bands


def allied(game, level):
    battle, red, blue, green = brawl(game, PARTNERS[level], "ME")
    game.do(ally, battle, red, blue)
    return battle, red, blue, green


def test_the_table_ships_as_ruled():
    ruled = """
        . . . . / X / / X
        . . X . X X X X X
        . X . . X X X X X
        . . . . X X X X X
        / X X X . / / X /
        X X X X / . / / X
        / X X X / / . / /
        / X X X X / / . /
        X X X X / X / / .
    """
    columns = ["ME", "WH", "SOS", "DTH", "UN", "CU", "SKA", "OG", "COC"]
    table = ALLIANCES.latest()
    assert [table.level(*pair).mark for pair in product(columns, repeat=2)] == ruled.split()


@pytest.mark.parametrize("row", [". .", ". . . . / X / / ?", ". X . . / X / / X"])
def test_a_table_with_a_short_strange_or_lopsided_row_is_refused(row):
    data = msgspec.to_builtins(ALLIANCES.latest())
    data["columns"][0]["row"] = row
    with pytest.raises(msgspec.ValidationError, match="mark"):
        msgspec.convert(data, AllianceTable)


@pytest.mark.parametrize("level", Level)
def test_a_pair_allies_at_the_tables_level_and_hands_it_to_the_result(game, level):
    battle, red, blue, _ = allied(game, level)
    assert card_titled(game, battle, level.label).hint == "Red and Blue"
    result = game.do(conclude, battle, (red, blue))
    assert [side.alliance for side in result.sides] == [level, level, ""]


def test_the_organiser_can_change_a_pair_both_ways_round(game):
    battle, red, blue = brawl(game, "CU")
    game.do(set_pair, "CU", "ME", Level.WARY)
    assert pair_level(game.state, battle, red, blue) is Level.WARY
    assert pair_level(game.state, battle, blue, red) is Level.WARY


def test_a_warband_with_a_list_takes_its_lists_column_until_that_is_changed(game):
    game.put(Warband(id="w", name="W", colour="#000000", emblem="rat", list_id="tomb-guardians"))
    assert alliance_column(game.state, "w") == "UN"
    game.do(set_column, "w", "ME")
    assert ALLIANCES.read(game.state).column_for("tomb-guardians") == "ME"


def test_mercenaries_dwarfs_and_possessed_together_take_their_worst_pair(game):
    battle, red, blue, green = brawl(game, "DTH", "CU")
    game.do(ally, battle, red, blue)
    game.do(ally, battle, red, green, replies=["yes"])
    assert level_of(game.state, battle, blue) is Level.NEVER
    game.do(leave_alliance, battle, green)
    assert level_of(game.state, battle, blue) is Level.FRIENDLY


def test_when_two_alliances_merge_each_other_member_accepts_or_leaves(game):
    battle, red, blue, green, gold = brawl(game, "DTH", "SKA", "ME")
    game.do(ally, battle, red, blue)
    game.do(ally, battle, green, gold)
    game.do(ally, battle, red, green, replies=["no", "yes"])
    assert allies_of(game.state, battle, red) == (green, gold)
    assert level_of(game.state, battle, red) is Level.WARY
    assert level_of(game.state, battle, blue) is None


def test_leaving_in_peace_carries_no_mark(game):
    battle, red, blue, _ = allied(game, Level.FRIENDLY)
    game.do(leave_alliance, battle, red)
    assert level_of(game.state, battle, blue) is None
    game.do(ally, battle, red, blue)
    assert level_of(game.state, battle, blue) is Level.FRIENDLY


@pytest.mark.parametrize("level", [Level.FRIENDLY, Level.WARY])
def test_attacking_an_ally_ends_the_alliance_and_any_new_one_is_the_worst_kind(game, level):
    battle, red, blue, _ = allied(game, level)
    game.do(attack_ally, battle, red, blue)
    assert allies_of(game.state, battle, red) == ()
    game.do(ally, battle, blue, red)
    assert level_of(game.state, battle, red) is Level.NEVER


def test_a_betrayal_removes_only_the_attacker_and_is_forgotten_after_the_battle(game):
    battle, red, blue, green = brawl(game, "DTH", "ME")
    game.do(ally, battle, red, blue)
    game.do(ally, battle, red, green, replies=["yes"])
    game.do(attack_ally, battle, red, blue)
    assert allies_of(game.state, battle, blue) == (green,)
    assert pair_level(game.state, battle, red, green) is Level.FRIENDLY
    game.do(conclude, battle, ())
    assert game.state.all(Pacts) == ()


def test_the_worst_alliance_survives_an_attack_while_both_agree(game):
    battle, red, blue, _ = allied(game, Level.NEVER)
    game.do(attack_ally, battle, red, blue, replies=["yes"])
    assert allies_of(game.state, battle, red) == (blue,)
    game.do(attack_ally, battle, red, blue, replies=["no"])
    assert allies_of(game.state, battle, red) == ()


def test_an_attack_through_the_combat_helper_is_a_betrayal_even_if_it_misses(game):
    battle, red, *_ = allied(game, Level.FRIENDLY)
    blow = Engagement(attacker=fighter(game, "Red 1").id, target=fighter(game, "Blue 1").id)
    game.do(make_attack, blow, dice=[1])
    assert allies_of(game.state, battle, red) == ()


def test_allies_who_have_the_table_to_themselves_share_the_win(game):
    battle, red, blue, _ = allied(game, Level.WARY)
    assert victors(game.state, battle) is None
    knock_out(game, "Green 1", "Green 2", "Green 3", "Green 4")
    assert victors(game.state, battle) == (red, blue)


def test_a_warband_that_routs_while_allied_still_takes_the_test_and_its_lone_ally_does_not(game):
    battle, red, blue, green = allied(game, Level.WARY)
    game.do(rout, battle, red, "Red routs.")
    with pytest.raises(Refusal, match="has routed"):
        game.do(ally, battle, red, green)
    result = game.do(conclude, battle, (blue,))
    assert [side.alliance for side in result.sides] == [Level.WARY, "", ""]


def test_almost_friendly_allies_take_no_animosity_test(game):
    battle, *_ = allied(game, Level.FRIENDLY)
    draw(game, battle)
    assert due(game, battle) == []


def test_watching_your_back_only_henchmen_near_an_ally_test(game):
    battle, *_ = allied(game, Level.WARY)
    draw(game, battle)
    assert due(game, battle) == ["Animosity: Red", "Animosity: Blue"]
    near = fighter(game, "Red 4").id
    assert do_first_duty(game, battle, replies=[near, "yes"], dice=[1, 3]) == "1 failed"
    assert "Red 4 squabbles" in game.events[-1].text


def test_in_the_worst_alliance_every_henchman_tests_unless_in_close_combat(game):
    battle, *_ = allied(game, Level.NEVER)
    draw(game, battle)
    assert do_first_duty(game, battle, dice=[1, 1, 6], replies=["no", "yes"]) == "1 failed"
    reminders = [fighter(game, name).reminder for name in ("Red 3", "Red 4")]
    assert reminders == ["", "Rushes at the nearest enemy"]


def test_an_orc_tests_once_and_betrays_a_friendly_ally_on_two_ones(game):
    battle, red, blue, _ = allied(game, Level.FRIENDLY)
    game.put(fighter(game, "Red 3").but(flags=("animosity",)))
    draw(game, battle)
    do_first_duty(game, battle, dice=[1, 1], replies=["yes", blue])
    assert allies_of(game.state, battle, red) == ()
    assert pair_level(game.state, battle, red, blue) is Level.NEVER


def test_an_orc_in_an_uneasy_alliance_still_rolls_one_die(game):
    battle, *_ = allied(game, Level.WARY)
    game.put(fighter(game, "Red 3").but(flags=("animosity",)))
    draw(game, battle)
    assert do_first_duty(game, battle, replies=[()], dice=[2]) == "no trouble"


def test_a_goblin_brave_squabbles_though_a_hero_but_a_promoted_goblin_does_not(game):
    battle, red, _ = begin(game)
    game.put(game.state.get(Warband, red).but(list_id="forest-goblins"))
    for name, kind in (("Red 1", "brave"), ("Red 2", "forest-goblin")):
        hero = fighter(game, name).but(flags=("animosity",))
        game.put(hero, game.state.get(Warrior, hero.warrior).but(type_id=kind))
    assert [model.name for model in quarrelsome(game.state, battle, red)] == ["Red 1"]


def test_the_prowler_cannot_be_set_on_an_ally(game):
    battle, *_ = allied(game, Level.FRIENDLY)
    game.do(choose_twist, battle, "the-prowler")
    short_round(game, battle)
    with pytest.raises(Refusal):
        do_first_duty(game, battle, replies=[fighter(game, "Blue 2").id], dice=[6])
    taken = do_first_duty(game, battle, replies=[fighter(game, "Green 2").id], dice=[6])
    assert taken == "Green 2 is taken"


def test_a_warband_in_two_alliances_is_found_out(game):
    battle, red, blue, green = allied(game, Level.WARY)
    assert list(pact_problems(game.state, game.state.get(Battle, battle))) == []
    game.put(Pacts(id=battle, battle=battle, groups=((red, blue), (red, green))))
    assert "two alliances" in next(pact_problems(game.state, game.state.get(Battle, battle)))
