import pytest

from app.engine.battle.beginning import start_battle
from app.engine.battle.combat.attacking import make_attack, roll_to_strike_first
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.charts import (
    melee_need,
    save_need,
    shooting_need,
    wound_need,
)
from app.engine.battle.combat.combatants import combatant
from app.engine.battle.combat.engaging import riposte, size_up, strike_order, usual_ticks
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.records import Condition, Fighter, fighters_of
from app.engine.content.conditions import Tick
from app.engine.content.modifiers import IMPOSSIBLE
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.records import Injury, Warrior
from app.engine.warbands.starters import muster_starter
from tests.engine.battle.combat.duel import duel, model, sized
from tests.engine.battle.table import draw, stack


def test_the_charts():
    assert [melee_need(3, ws) for ws in (0, 2, 3, 6, 7)] == [1, 3, 4, 4, 5]
    assert [wound_need(3, t) for t in range(1, 8)] == [2, 3, 4, 5, 6, 6, IMPOSSIBLE]
    assert [shooting_need(bs, -1) for bs in (1, 2, 3, 6, 9)] == [IMPOSSIBLE, 6, 5, 2, 2]
    assert [save_need(3, s) for s in (1, 3, 4, 5, 6)] == [4, 4, 5, 6, IMPOSSIBLE]


@pytest.mark.parametrize(
    ("attacker", "target", "ticks", "rolls"),
    [
        # attacks, to hit, to wound, save
        (model("dagger"), model(), "", [(1, 4, 4, 6)]),
        (model(A=3), model("light-armour"), "", [(1, 4, 5, 5)]),
        (model("axe", S=4), model("gromril-armour"), "", [(1, 4, 3, 6)]),
        (model("sword+gromril-weapon"), model("heavy-armour"), "", [(1, 4, 4, 6)]),
        (model("flail"), model(), "charging", [(1, 4, 2, 7)]),
        (model("flail"), model(), "", [(1, 4, 4, 7)]),
        (model("flail", "bulging-biceps"), model(), "", [(1, 4, 2, 7)]),
        (model("sword pistol"), model("gromril-armour"), "", [(1, 4, 4, 4), (1, 4, 3, 6)]),
        (model("axe dagger", "", "frenzy", A=2), model(), "frenzied", [(4, 4, 4, 7), (1, 4, 4, 6)]),
        (model("scorpion-tail", "mighty-blow"), model(T=5), "", [(1, 4, 6, 6), (1, 4, 4, 7)]),
        (model("axe dagger great-claw"), model(), "", [(1, 4, 4, 7), (1, 4, 3, 7)]),
        (model("club club"), model(), "", [(2, 4, 4, 7)]),
        (model("sword", S=4), model("heavy-armour", "resilient"), "", [(1, 4, 4, 6)]),
        (model("sword"), model(), "diving", [(1, 3, 3, 7)]),
        (model("sword", WS=6), model(), "afraid", [(1, 6, 4, 7)]),
        (model("sword", "unstoppable-charge"), model(), "charging", [(1, 3, 4, 7)]),
        (model("sword"), model("halberd shield"), "", [(1, 4, 4, 7)]),
        (model("sword"), model("axe shield"), "", [(1, 4, 4, 6)]),
        (model("sigmarite-warhammer"), model("", "", "unliving", T=4), "", [(1, 4, 3, 7)]),
        (model("sword", "monster-slayer"), model(T=8), "", [(1, 4, 4, 7)]),
        (model("sword"), model("shield"), "", [(1, 4, 4, 6)]),
        (model("sword", WS=4), model("", "unstoppable-charge"), "charged", [(1, 4, 4, 7)]),
        (model("lance"), model(), "charging", [(1, 4, 4, 7)]),
        (model("lance warhorse"), model(), "charging", [(1, 4, 2, 7), (1, 4, 4, 7)]),
        (model("lance warhorse"), model(), "charged", [(1, 4, 4, 7), (1, 4, 4, 7)]),
        (model("axe steel-whip"), model("shield"), "charging", [(1, 4, 4, 7), (2, 4, 4, 6)]),
        (model("steel-whip steel-whip"), model(), "charged", [(3, 4, 4, 7)]),
        (model("axe dagger"), model("tentacle"), "", [(1, 4, 4, 6)]),
        (model("axe"), model("tentacle"), "", [(1, 4, 4, 7)]),
        (model("axe axe", "", "unliving"), model("", "sign-of-sigmar"), "charging", [(1, 4, 4, 7)]),
        (model("club crimson-shade mad-cap-mushrooms"), model(), "dosed", [(2, 4, 3, 7)]),
        (model("club crimson-shade", "", "unliving"), model(), "dosed", [(1, 4, 4, 7)]),
        (model("club mad-cap-mushrooms", "", "unliving"), model(), "dosed", [(1, 4, 4, 7)]),
        (model("club"), model("mandrake-root"), "target-dosed", [(1, 4, 5, 7)]),
        (model("club"), model("mandrake-root", "", "unliving"), "target-dosed", [(1, 4, 4, 7)]),
    ],
)
def test_close_combat_needs_these_rolls(game, attacker, target, ticks, rolls):
    blows = sized(game, attacker, target, ticks).attack.blows
    assert [(b.attacks, b.to_hit, b.to_wound, b.save) for b in blows] == rolls


@pytest.mark.parametrize(
    ("shooter", "target", "ticks", "rolls"),
    [
        (model("bow"), model("halberd shield"), "", (1, 4, 4, 6)),
        (model("bow"), model(), "cover long-range moved", (1, IMPOSSIBLE, 4, 7)),
        (model("bow", "trick-shooter"), model("", "", "large"), "cover", (1, 3, 4, 7)),
        (model("throwing-knives", "knife-fighter", S=4), model(), "moved long-range", (3, 4, 3, 7)),
        (model("sling"), model("elven-cloak"), "rapid", (2, 6, 4, 7)),
        (model("warplock-pistol"), model("gromril-armour shield"), "", (1, 4, 2, 6)),
        (model("pistol", "pistolier"), model(), "", (1, 4, 3, 7)),
        (model("pistol pistol", "pistolier"), model(), "", (2, 4, 3, 7)),
        (model("crossbow"), model(), "moved", (1, IMPOSSIBLE, 3, 7)),
        (model("handgun"), model(), "moved", (1, IMPOSSIBLE, 3, 7)),
        (model("repeater-crossbow"), model(), "moved", (1, 5, 4, 7)),
        (model("crossbow", "nimble quick-shot"), model(), "moved", (1, 5, 3, 7)),
        (model("crossbow", "nimble quick-shot"), model(), "", (2, 4, 3, 7)),
        (model("bow", "quick-shot"), model(), "moved", (2, 5, 4, 7)),
        (model("crossbow", "trick-shooter", "steady-aim"), model(), "cover", (1, 4, 3, 7)),
        (model("bow"), model("", "great-hunter"), "cover", (1, 6, 4, 7)),
        (model("bow", "trick-shooter"), model("", "great-hunter"), "cover", (1, 4, 4, 7)),
        (model("throwing-stars", "knife-fighter", "rapid-thrower"), model(), "", (3, 4, 4, 7)),
    ],
)
def test_a_shot_needs_these_rolls(game, shooter, target, ticks, rolls):
    fight = duel(game, shooter, target, ticks)
    shot = next(g for g in size_up(game.state, fight).attacker.grips if g.shooting)
    (blow,) = size_up(game.state, fight.but(grip=shot.name)).attack.blows
    assert (blow.attacks, blow.to_hit, blow.to_wound, blow.save) == rolls


def offered(matchup):
    return tuple(box.id for box in matchup.boxes)


def bo(game, fight):
    return game.state.get(Fighter, fight.target)


def test_an_attack_is_applied_and_its_victim_credited(game):
    fight = duel(game, model("sword"), model("light-armour"))
    assert game.do(make_attack, fight, dice=[4, 5, 5, 6]) is BlowOutcome.OUT_OF_ACTION
    assert (bo(game, fight).condition, bo(game, fight).taken_by) == (Condition.OUT, fight.attacker)


def test_a_parry_must_beat_the_best_die_and_stops_only_that_hit(game):
    fight = duel(game, model("club", A=2), model("sword"))
    assert game.do(make_attack, fight, dice=[4, 5, 6, 1]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 5, 5, 1, 1]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 6, 1, 1]) is BlowOutcome.UNHARMED


def test_a_parry_spent_on_one_foe_is_not_there_for_the_next(game):
    assert Tick.PARRIED not in offered(sized(game, model("club"), model("club")))
    fight = duel(game, model("club"), model("sword"), "parried")
    assert Tick.PARRIED in offered(size_up(game.state, fight))
    assert game.do(make_attack, fight, dice=[4, 4, 6]) is BlowOutcome.OUT_OF_ACTION


def test_a_parry_stops_both_barrels(game):
    fight = duel(game, model("ostland-double-pistol"), model("sword"))
    fight = fight.but(grip=size_up(game.state, fight).attacker.grips[1].name)
    assert game.do(make_attack, fight, dice=[4, 5]) is BlowOutcome.UNHARMED


def test_a_model_with_one_arm_fights_with_one_pistol_of_its_brace(game):
    grips = sized(game, model("pistol pistol shield", "", "one-armed"), model()).attacker.grips
    assert [grip.name for grip in grips] == ["Bare hands", "Pistol", "Shoot: Pistol"]


def test_fey_quickness_with_step_aside_is_one_roll_of_four_or_more(game):
    fight = duel(game, model("club"), model("", "fey-quickness step-aside"))
    assert game.do(make_attack, fight, dice=[4, 4, 4]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[4, 4, 3, 1]) is BlowOutcome.KNOCKED_DOWN


def test_an_eadbasher_stuns_even_true_grit(game):
    fight = duel(game, model("axe", "eadbasher"), model("", "true-grit"))
    assert game.do(make_attack, fight, dice=[4, 4, 1]) is BlowOutcome.STUNNED


def test_a_scorpions_sting_is_poison_and_a_grave_guards_blade_is_not(game):
    fight = duel(game, model("club", "", "deadly-touch"), model("", "", "immune-poison", T=7, W=2))
    assert game.do(make_attack, fight, dice=[6]) is BlowOutcome.WOUNDED
    ann = game.state.get(Warrior, game.state.get(Fighter, fight.attacker).warrior)
    game.put(ann.but(type_id="tomb-scorpion"))
    game.do(catch_up_with_roster, bo(game, fight).battle, ann.warband)
    assert game.do(make_attack, fight, dice=[6]) is BlowOutcome.UNHARMED


def test_a_model_that_has_just_stood_up_strikes_last_without_being_told(game):
    fight = duel(game, model("club"), model("club", I=9))
    game.do(mark_fighter, fight.target, Condition.KNOCKED_DOWN)
    stack(game, bo(game, fight).battle, "Bo")
    draw(game, bo(game, fight).battle)
    assert strike_order(game.state, fight).text == "Ann strikes first."


def test_twice_the_targets_strength_cannot_be_parried(game):
    assert (
        not sized(game, model("double-handed-weapon", S=4), model("sword"))
        .attack.blows[0]
        .parryable
    )


def test_only_the_first_six_to_wound_is_a_critical_hit(game):
    fight = duel(game, model("sword", A=2), model(W=4))
    assert game.do(make_attack, fight, dice=[4, 4, 6, 3, 6]) is BlowOutcome.WOUNDED
    assert bo(game, fight).wounds_left == 1


def test_a_helmet_turns_a_clubs_stun_into_a_knock_down(game):
    fight = duel(game, model("club"), model("helmet"))
    game.do(make_attack, fight, dice=[4, 4, 2, 4])
    assert (bo(game, fight).condition, bo(game, fight).wounds_left) == (Condition.KNOCKED_DOWN, 0)


def test_a_target_that_is_knocked_down_is_hit_for_certain_and_out_on_any_unsaved_wound(game):
    fight = duel(game, model("club"), model("sword"))
    game.do(mark_fighter, fight.target, Condition.KNOCKED_DOWN)
    assert game.do(make_attack, fight, dice=[4]) is BlowOutcome.OUT_OF_ACTION


@pytest.mark.parametrize(
    ("weapon", "dice", "outcome"),
    [
        ("hammer", [4, 6, 6, 1], BlowOutcome.OUT_OF_ACTION),
        ("spear", [4, 6, 3, 6], BlowOutcome.KNOCKED_DOWN),
        ("sword", [4, 6, 3, 6, 6], BlowOutcome.UNHARMED),
        ("sword", [4, 6, 1], BlowOutcome.WOUNDED),
    ],
)
def test_the_optional_critical_tables_go_by_weapon(game, weapon, dice, outcome):
    game.put(CombatSettings(optional_criticals=True))
    fight = duel(game, model(weapon), model("heavy-armour", W=3))
    assert game.do(make_attack, fight, dice=dice) is outcome


def test_a_lucky_charm_is_used_up_by_the_first_hit(game):
    fight = duel(game, model("club"), model("lucky-charm"), "charm")
    game.do(make_attack, fight, dice=[1])
    assert Tick.CHARM in usual_ticks(game.state, fight.attacker, fight.target)
    game.do(make_attack, fight, dice=[6, 4])
    assert Tick.CHARM not in usual_ticks(game.state, fight.attacker, fight.target)


def test_frenzy_is_ticked_until_its_model_has_been_knocked_down(game):
    fight = duel(game, model("axe", "", "frenzy"), model())
    assert usual_ticks(game.state, fight.attacker, fight.target) == {Tick.FRENZIED}
    game.do(mark_fighter, fight.attacker, Condition.KNOCKED_DOWN)
    game.do(mark_fighter, fight.attacker, Condition.STANDING)
    assert usual_ticks(game.state, fight.attacker, fight.target) == set()


def test_what_is_not_counted_is_named_with_its_owner(game):
    attacker = model("ladle", "mighty-blow juggler streetwise")
    matchup = sized(game, attacker, model("spines lantern", "step-aside"))
    assert matchup.counted == ("Ladle", "Mighty Blow", "Step Aside")
    assert matchup.not_counted == (
        "Ann: Juggler; Ladle (a 6 to hit disarms, and a shield saves without the armour).",
        "Bo: Spines (all in contact take an S1 hit).",
    )


def test_a_bitter_enmity_is_left_for_the_players_to_tick(game):
    fight = duel(game, model("club"), model())
    ann = game.state.get(Warrior, game.state.get(Fighter, fight.attacker).warrior)
    game.put(ann.but(injuries=(Injury(name="Bitter enmity", text="Hates Bo"),)))
    game.do(catch_up_with_roster, bo(game, fight).battle, ann.warband)
    assert size_up(game.state, fight).not_counted == ("Ann: Bitter enmity (Hates Bo).",)


def test_only_boxes_that_could_matter_are_offered(game):
    assert offered(sized(game, model("bow"), model(), grip="Shoot: Bow")) == (
        Tick.COVER,
        Tick.LONG_RANGE,
        Tick.MOVED,
    )
    assert Tick.INDOORS not in offered(sized(game, model("sword"), model()))
    assert Tick.INDOORS in offered(sized(game, model("sword", "pit-fighter"), model()))


@pytest.mark.parametrize(
    ("gear", "skills", "attacks"),
    [("sword dagger", "", 1), ("sword dagger", "two-weapons", 2), ("weeping-blades", "", 2)],
)
def test_by_house_rule_a_second_weapon_takes_the_skill_unless_sold_as_a_pair(
    game, gear, skills, attacks
):
    game.put(HouseRules(two_weapons=True))
    blows = sized(game, model(gear, skills), model()).attack.blows
    assert sum(blow.attacks for blow in blows) == attacks


@pytest.mark.parametrize(
    ("attacker", "target", "ticks", "first"),
    [
        (model("sword", I=2), model("sword"), "", "Bo"),
        (model("sword", I=2), model("sword"), "charging", "Ann"),
        (model("sword", I=2), model("spear"), "charging", "Bo"),
        (model("double-handed-weapon", I=9), model("sword"), "charging", "Bo"),
        (model("sword+ithilmar-weapon"), model("sword"), "", "Ann"),
        (model("sword", I=9), model("sword"), "stood-up", "Bo"),
        (model("spear", I=9), model("pike"), "charging", "Bo"),
        (model("spear", I=9), model("pike"), "", "Ann"),
        (model("double-handed-weapon", "strongman", I=9), model("sword"), "", "Ann"),
        (model("sword+obsidian-weapon", "strongman", I=9), model("sword"), "", "Bo"),
    ],
)
def test_who_strikes_first(game, attacker, target, ticks, first):
    fight = duel(game, attacker, target, ticks)
    assert strike_order(game.state, fight).text.startswith(f"{first} strikes first")


def test_equal_initiative_is_rolled_off_and_the_loser_may_never_strike(game):
    fight = duel(game, model("club"), model("club"))
    assert strike_order(game.state, fight).roll_off
    assert (
        game.do(roll_to_strike_first, fight.attacker, fight.target, dice=[2, 2, 5, 1])
        == fight.attacker
    )
    game.do(make_attack, fight, dice=[4, 4, 6])
    with pytest.raises(Refusal, match="Bo is out of action, and cannot attack"):
        game.do(make_attack, riposte(game.state, fight))


def test_by_house_rule_equals_strike_together_even_if_one_falls_but_chargers_go_first(game):
    game.put(HouseRules(simultaneous_combat=True))
    fight = duel(game, model("club"), model("club"))
    assert not strike_order(game.state, fight.but(ticks=frozenset({Tick.CHARGING}))).together
    game.do(make_attack, fight, dice=[4, 4, 6])
    assert (
        game.do(make_attack, riposte(game.state, fight), dice=[4, 4, 6])
        is BlowOutcome.OUT_OF_ACTION
    )


def starters(game, *list_ids, **setup):
    """Each list's starter warband in one battle. Returns the models by warrior type."""

    def muster(play):
        sides = []
        for list_id in list_ids:
            sides.append(found_warband(play, list_id).id)
            choose_list(play, sides[-1], list_id)
            muster_starter(play, sides[-1])
        return start_battle(play, BattleSetup(title="", sides=tuple(sides), **setup))

    battle = game.at_random(muster)
    models = fighters_of(game.state, battle)
    return {game.state.get(Warrior, fighter.warrior).type_id: fighter for fighter in models}


@pytest.mark.parametrize(
    ("flag", "ticks", "attacks"),
    [("slavering-charge", "", 1), ("slavering-charge", "charging", 2), ("deadly-hands", "", 2)],
)
def test_a_warrior_types_own_way_of_fighting_is_counted(game, flag, ticks, attacks):
    matchup = sized(game, model(flags=f"{flag} {'animal' * ('charge' in flag)}"), model(), ticks)
    assert [(blow.attacks, blow.strength) for blow in matchup.attack.blows] == [(attacks, 3)]
    assert matchup.not_counted == ()


def test_dark_elves_hate_shadow_warriors_and_are_hated_back(game):
    models = starters(game, "dark-elves", "shadow-warriors")
    pair = models["high-born"].id, models["shadow-master"].id
    assert Tick.HATRED in usual_ticks(game.state, *pair) & usual_ticks(game.state, *pair[::-1])


def test_witch_hunters_hate_wizards_and_every_grip_of_real_warbands_has_odds(game):
    models = list(starters(game, "witch-hunters", "skaven", "undead", "lizardmen").values())
    captain = models[0]
    for other in models[1:]:
        wizard = game.state.get(Warrior, other.warrior).lore not in ("", "sigmar", "lizardmen")
        hated = Tick.HATRED in usual_ticks(game.state, captain.id, other.id)
        assert hated or not wizard
        assert not (hated and not game.state.get(Warrior, other.warrior).lore)
        for grip in combatant(game.state, other).grips:
            fight = Engagement(attacker=other.id, target=captain.id, grip=grip.name)
            assert sum(exact_odds(size_up(game.state, fight).attack).values()) == 1


def test_a_lost_heirloom_is_one_off_the_roll_to_hit(game):
    assert sized(game, model("sword", flags="lost-heirloom"), model()).attack.blows[0].to_hit == 5
