"""Figures that release 1.0.0 had wrong. Each right one is from the rules or the entry's words."""

from fractions import Fraction

import pytest

from app.engine.aftermath.gains import gain
from app.engine.aftermath.records import Step
from app.engine.aftermath.scene import Scene
from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import still_due
from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import engage, riposte, size_up, strike_order, usual_ticks
from app.engine.battle.combat.harm import fall, suffer_hits
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.quick_tests import Quick, outlook, take_test
from app.engine.battle.combat.situation import Situation
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.model_card import model_card
from app.engine.battle.morale import morale_of, rout_trial
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.records import Battle, Condition, Fighter, Progress, fighters_of
from app.engine.content import effects as fx
from app.engine.content.conditions import Tick
from app.engine.content.lists import HIRELINGS, list_file
from app.engine.content.modifiers import IMPOSSIBLE
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.warbands.gear import make_gear
from app.engine.warbands.hiring import enrol
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.prices import offers, quote
from app.engine.warbands.records import Learnt, Warband, Warrior
from app.engine.warbands.roster import places_filled, rout_threshold
from tests.engine.battle.combat.duel import duel, face_off, model, sized
from tests.engine.battle.table import draw
from tests.engine.warbands.bands import Band


def percent(chance):
    return round(float(100 * chance), 1)


def give(band, warrior, gear="", skills=""):
    gear = (*band[warrior].gear, *(make_gear(band.game.state, id_) for id_ in gear.split()))
    band.change(warrior, gear=gear, skills=tuple(Learnt(id=s, name=s) for s in skills.split()))
    return warrior


def fielded(game, band, foe=None):
    """The first model of each warrior, by the warrior's id."""
    if foe is None:
        foe = Band(game)
        foe.hire("mercenary-captain")
    battle = game.at_random(start_battle, BattleSetup(title="Test", sides=(band.id, foe.id)))
    return {f.warrior: f for f in reversed(fighters_of(game.state, battle))}


def one(game, list_id, type_id, gear="", skills="", handler=""):
    band = Band(game, list_id, rich=True)
    if handler:
        band.hire(handler)
    kind = HIRELINGS.latest().by_id.get(type_id)
    if kind and type_id not in list_file(list_id).latest().types:
        warrior = game.at_random(enrol, band.id, kind).id
    else:
        warrior = band.hire(type_id or leader_type(list_id))
    give(band, warrior, gear, skills)
    return fielded(game, band)[warrior]


def leader_type(list_id):
    return list_file(list_id).latest().leader


def chance(game, test, fighter, **said):
    return percent(outlook(game.state, test, Situation(fighter=fighter.id, **said)).chance)


def plain(game, *args, **kwargs):
    fight = duel(game, model(*args, **kwargs), model())
    return game.state.get(Fighter, fight.attacker)


def rolls(matchup):
    return [(b.attacks, b.strength, b.to_hit, b.save) for b in matchup.attack.blows]


def test_a_dagger_blessed_at_the_shrine_wounds_a_vampire_on_two(game):
    sisters, undead = Band(game, "sisters-of-sigmar"), Band(game, "undead")
    matriarch, vampire = sisters.hire("sigmarite-matriarch"), undead.hire("vampire")
    game.do(lambda play: gain(fx.Bless(note="Blessed"), Scene(play, sisters.id, Step.EXPLORATION)))
    models = fielded(game, sisters, undead)
    fight = size_up(game.state, engage(game.state, models[matriarch].id, models[vampire].id))
    assert fight.attack.blows[0].to_wound == 2


def found(game, die, target, ticks="", **engagement):
    """Ann has the artefact of this roll, as exploration hands it out."""
    fight = duel(game, model(BS=4), target, ticks, **engagement)
    ann = game.state.get(Fighter, fight.attacker)
    game.do(lambda p: gain(fx.FindArtefact(), Scene(p, ann.warband, Step.EXPLORATION)), dice=[die])
    stash = game.state.get(Warband, ann.warband).stash
    game.put(game.state.get(Warrior, ann.warrior).but(gear=stash))
    game.do(catch_up_with_roster, ann.battle, ann.warband)
    return size_up(game.state, fight)


def test_the_bow_of_seeking_hits_on_two_and_adds_one_to_injure(game):
    shot = found(game, 4, model(), "cover long-range", grip="Shoot: Bow of Seeking")
    assert percent(exact_odds(shot.attack)[BlowOutcome.OUT_OF_ACTION]) == 25.3


def test_the_misericordia_stuns_on_one_to_three_and_otherwise_slays(game):
    (blow,) = found(game, 2, model()).attack.blows
    assert blow.injuries == (BlowOutcome.STUNNED,) * 3 + (BlowOutcome.OUT_OF_ACTION,) * 3


@pytest.mark.parametrize("mount", ["horse", "skeleton-chariot"])
def test_a_mounted_model_is_a_large_target(game, mount):
    assert sized(game, model("bow"), model(mount), grip="Shoot: Bow").attack.blows[0].to_hit == 3


def test_dodge_comes_before_a_lucky_charm(game):
    thrower, target = (
        model("throwing-knives", "knife-fighter", BS=5, S=4),
        model("lucky-charm", "dodge"),
    )
    fight = sized(game, thrower, target, "charm", grip="Shoot: Throwing Knives")
    # Five knives in nine land, and two in three of those wound. The charm may take one away.
    harmless, none_land = Fraction(17, 27) ** 3, Fraction(4, 9) ** 3
    assert exact_odds(fight.attack)[BlowOutcome.UNHARMED] == harmless + (harmless - none_land)


def test_one_who_has_just_stood_up_strikes_after_a_double_handed_weapon(game):
    fight = duel(game, model("sword", I=4), model("double-handed-weapon"), "stood-up")
    assert strike_order(game.state, fight).text == "Bo strikes first."


def test_crimson_shade_adds_its_die_to_initiative(game):
    battle = game.do(face_off, model("club crimson-shade"), model("club", I=5), dice=[3])
    ann, bo = fighters_of(game.state, battle)
    fight = engage(game.state, ann.id, bo.id)
    assert strike_order(game.state, fight).text == "Bo strikes first, Initiative 5 to 3."
    dosed = fight.but(ticks=frozenset({Tick.DOSED}))
    for either in (dosed, riposte(game.state, dosed)):
        assert strike_order(game.state, either).text == "Ann strikes first, Initiative 6 to 5."
    game.do(make_attack, dosed, dice=[1])
    assert chance(game, Quick.CLIMB, ann) == 83.3


def test_an_extra_arm_holds_a_shield_beside_a_double_handed_weapon(game):
    assert rolls(sized(game, model("sword"), model("double-handed-weapon shield extra-arm"))) == [
        (1, 3, 4, 6)
    ]


def test_repeated_mutations_add_up_and_are_on_sale(game):
    beast = model("extra-arm extra-arm scorpion-tail scorpion-tail", flags="no-equipment")
    assert [b.attacks for b in sized(game, beast, model()).attack.blows] == [1, 2, 2]
    assert rolls(sized(game, model("axe", A=3), model("tentacle tentacle")))[0][0] == 1
    cult = Band(game, "cult-of-the-possessed", rich=True)
    mutant = cult.hire("mutant")
    cult.buy(mutant, "extra-arm")
    again = {offer.item.id: offer.price for offer in offers(game.state, cult.id, cult[mutant])}
    assert again["extra-arm"] == "80"


def test_a_sun_gauntlet_makes_one_attack_in_close_combat(game):
    fight = sized(game, model("sword sun-gauntlet", A=2), model("gromril-armour"))
    assert rolls(fight) == [(2, 3, 4, 4), (1, 4, 4, IMPOSSIBLE)]


@pytest.mark.parametrize(("list_id", "need"), [("pit-fighters", 4), ("dwarf-treasure-hunters", 3)])
def test_only_a_pit_fighters_berserker_fails_him_in_a_ferocious_charge(game, list_id, need):
    slayer = one(game, list_id, "troll-slayer", "axe", "berserker ferocious-charge")
    fight = engage(game.state, slayer.id)
    game.put(game.state.get(Fighter, fight.target).but(profile=model()[3]))
    fight = fight.but(ticks=frozenset({Tick.CHARGING, Tick.ALL_OUT}))
    assert size_up(game.state, fight).attack.blows[0].to_hit == need


def test_a_crossbow_pistol_shoots_first_as_well(game):
    ann = model("sword dagger crossbow-pistol")
    assert rolls(sized(game, ann, model(), "charged")) == [(1, 4, 6, 7), (1, 3, 4, 7), (1, 3, 4, 6)]
    assert rolls(sized(game, ann, model())) == [(1, 3, 4, 7), (1, 3, 4, 6)]


def test_a_dwarf_hates_orcs_and_not_the_man_whom_they_hire(game):
    dwarfs, orcs = Band(game, "dwarf-treasure-hunters"), Band(game, "orcs-and-goblins")
    noble, boss, man = dwarfs.hire("dwarf-noble"), orcs.hire("orc-boss"), orcs.hireling("warlock")
    models = fielded(game, dwarfs, orcs)
    ticks = [engage(game.state, models[noble].id, models[foe].id).ticks for foe in (boss, man)]
    assert [Tick.HATRED in each for each in ticks] == [True, False]


def test_a_frenzied_model_felled_in_simultaneous_combat_strikes_back_in_its_frenzy(game):
    game.put(HouseRules(simultaneous_combat=True))
    fight = duel(game, model("axe"), model("axe", flags="frenzy", A=2))
    assert game.do(make_attack, fight, dice=[4, 4, 1]) is BlowOutcome.KNOCKED_DOWN
    assert rolls(size_up(game.state, riposte(game.state, fight)))[0][0] == 4


def later(game, fight, rounds=0):
    """Another card, some rounds on."""
    battle = game.state.get(Battle, game.state.get(Fighter, fight.attacker).battle)
    progress = game.state.get(Progress, battle.id)
    game.put(battle.but(round=battle.round + rounds), progress.but(drawn=progress.drawn + 1))
    return engage(game.state, fight.attacker, fight.target)


def test_a_parry_is_spent_until_the_next_round_of_combat(game):
    fight = duel(game, model("club"), model("sword"))
    game.do(make_attack, fight, dice=[4, 5])
    assert size_up(game.state, engage(game.state, fight.attacker)).attack.guard.parries == 0
    assert size_up(game.state, later(game, fight)).attack.guard.parries == 1


@pytest.mark.parametrize(
    ("gear", "skills", "shots"),
    [
        ("handgun", "", "x.x.x"),
        ("handgun", "hunter", "xxxxx"),
        ("pistol", "", "x.x.x"),
        ("pistol pistol", "", "xxxxx"),
        ("pistol", "pistolier", "xxxxx"),
        ("blunderbuss", "", "x...."),
        ("bow", "", "xxxxx"),
    ],
)
def test_the_tracker_remembers_reloading(game, gear, skills, shots):
    fight, fired = duel(game, model(gear, skills), model(T=9)), ""
    grip = size_up(game.state, fight).attacker.grips[-1].name
    for _ in shots:
        fight = later(game, fight, 1)
        ticks = usual_ticks(game.state, fight.attacker, fight.target, grip)
        fight = fight.but(grip=grip, ticks=ticks)
        if Tick.RELOADING in fight.ticks:
            assert exact_odds(size_up(game.state, fight).attack)[BlowOutcome.UNHARMED] == 1
            with pytest.raises(Refusal, match="cannot shoot yet"):
                game.do(make_attack, fight)
        else:
            game.do(make_attack, fight)
        fired += "." if Tick.RELOADING in fight.ticks else "x"
    assert fired == shots


def test_a_pistol_fires_once_in_a_combat(game):
    fight = duel(game, model("sword pistol"), model())
    game.do(make_attack, fight, dice=[1, 1])
    again = later(game, fight, 1)
    assert rolls(size_up(game.state, again.but(grip="Sword and pistol"))) == [(1, 3, 4, 7)]


def rout(game, leader):
    return rout_trial(game.state, game.state.get(Fighter, leader.id))


@pytest.mark.parametrize(
    ("list_id", "gear", "foe", "rerolls"),
    [
        ("remas", "", "dark-elves", 1),
        ("remas", "", "skaven", 0),
        ("shadow-warriors", "standard-of-nagarythe", "skaven", 1),
        ("marauders-of-chaos", "mark-undivided", "skaven", 1),
        ("skaven", "cathayan-silk-clothes", "undead", 0),
        ("reikland", "cathayan-silk-clothes", "undead", 1),
    ],
)
def test_who_rolls_a_rout_test_again(game, list_id, gear, foe, rerolls):
    band, other = Band(game, list_id), Band(game, foe)
    leader = give(band, band.hire(leader_type(list_id)), gear)
    other.hire(leader_type(foe))
    assert rout(game, fielded(game, band, other)[leader]).tally.rerolls == rerolls


def test_a_comrades_standard_is_asked_about_only_when_the_test_has_failed(game):
    band = Band(game, "shadow-warriors")
    leader = band.hire("shadow-master")
    give(band, band.hire("shadow-walker"), "standard-of-nagarythe")
    test = rout(game, fielded(game, band)[leader])
    assert game.do(test.take, dice=[1, 1]).passed
    assert game.do(test.take, dice=[6, 6, 1, 1], replies=["yes"]).passed
    assert not game.do(test.take, dice=[6, 6], replies=["no"]).passed


def test_vodka_adds_one_to_the_whole_warbands_leadership(game):
    band = Band(game, "kislevites")
    leader, bearer = band.hire("druzhina-captain"), give(band, band.hire("youth"), "vodka")
    models = fielded(game, band)
    game.do(mark_fighter, models[bearer].id, Condition.OUT)
    morale = morale_of(game.state, models[leader].battle, band.id)
    assert (morale.leadership, morale.counted) == (9, ("Vodka +1",))


@pytest.mark.parametrize("skill", ["acrobat", "sea-legs"])
def test_a_nimble_model_may_walk_away_from_a_fall(game, skill):
    ann = plain(game, skills=skill)
    assert chance(game, Quick.FALL, ann, inches=4) == 58.0
    assert game.do(fall, ann.id, 4, dice=[3 if skill == "acrobat" else 4]) is BlowOutcome.UNHARMED
    assert chance(game, Quick.FALL, plain(game), inches=4) == 16.0


def test_a_frenzied_model_feels_no_fear_until_it_is_knocked_down(game):
    ann = plain(game, flags="frenzy")
    assert chance(game, Quick.FEAR, ann) == 100
    game.do(mark_fighter, ann.id, Condition.KNOCKED_DOWN)
    game.do(mark_fighter, ann.id, Condition.STANDING)
    assert chance(game, Quick.FEAR, ann) == 58.3


@pytest.mark.parametrize(
    ("who", "test", "said", "expected"),
    [
        (("reikland", "bertha-bestraufrung"), Quick.CASTING, {"difficulty": 9}, 58.3),
        (("undead", "necromancer", "familiar"), Quick.CASTING, {"difficulty": 8}, 66.0),
        (("forest-goblins", "shaman", "magic-gubbinz"), Quick.CASTING, {"difficulty": 8}, 53.8),
        (("marauders-of-chaos", "", "mark-of-tchar"), Quick.CASTING, {"difficulty": 8}, 27.8),
        (("marauders-of-chaos", "seer", "mark-of-tchar"), Quick.CASTING, {"difficulty": 8}, 41.7),
        (("dwarf-rangers", "longbeard"), Quick.LEADERSHIP, {}, 97.2),
        (("reikland", "roadwarden"), Quick.FEAR, {}, 92.3),
        (("pirates", "boatswain"), Quick.JUMP, {"inches": 2}, 75),
        (("reikland", "warrior", "blessed-stag-hide"), Quick.CLIMB, {}, 75),
        # It saves one of the two tests: both passed, or one failed and then passed.
        (("reikland", "warrior", "blessed-stag-hide"), Quick.JUMP, {"inches": 4}, 50),
        (("pirates", "crew", "jolly-roger"), Quick.ALL_ALONE, {}, 100),
        (("reikland", "warrior", "pestilens-banner"), Quick.ALL_ALONE, {}, 82.6),
        (("reikland", "warrior", "bugmans-ale"), Quick.FEAR, {}, 100),
        (("shadow-warriors", "shadow-novice", "elven-wine"), Quick.FEAR, {}, 100),
        (("norse", "berserker", "", "barbarian-courage"), Quick.ALL_ALONE, {}, 100),
        (("norse", "bondsman", "", "barbarian-courage"), Quick.FEAR, {}, 66.0),
        (("pit-fighters", "pit-veteran", "", "grizzled-veteran"), Quick.FEAR, {}, 100),
    ],
)
def test_a_quick_test_counts_the_models_own_rules(game, who, test, said, expected):
    assert chance(game, test, one(game, *who), **said) == expected


def test_a_raging_peasant_keeps_his_own_leadership(game):
    band = Band(game, "battle-monks-of-cathay")
    band.hire("emissary")
    peasant, soldier = band.hire("raging-peasant"), band.hire("soldier")
    models = fielded(game, band)
    near, far = (
        [chance(game, Quick.FEAR, models[w], leader_near=near) for w in (peasant, soldier)]
        for near in (True, False)
    )
    assert near[0] == far[0] and near[1] > far[1]


@pytest.mark.parametrize(
    ("item", "next_round"), [("war-horn-of-nagarythe", 58.3), ("liturgicus-infecticus", 72.2)]
)
def test_a_horn_or_a_chant_adds_one_for_the_round(game, item, next_round):
    fight = duel(game, model(item), model())
    ann, ticks = game.state.get(Fighter, fight.attacker), frozenset({f"ask-{item}"})
    assert chance(game, Quick.FEAR, ann) == 58.3
    game.do(take_test, Quick.FEAR, Situation(fighter=ann.id, ticks=ticks), dice=[4, 4])
    assert "passes" in game.events[-1].text
    assert chance(game, Quick.FEAR, ann, ticks=ticks) == 72.2
    later(game, fight, 1)
    assert chance(game, Quick.FEAR, ann, ticks=ticks) == next_round


def test_what_is_not_counted_is_named_in_quick_tests_and_rout_tests(game):
    ann = plain(game, skills="juggler")
    for test in Quick:
        assert outlook(game.state, test, Situation(fighter=ann.id)).not_counted == ("Juggler",)
    game.put(game.state.get(Fighter, ann.id).but(id="fallen", condition=Condition.OUT))
    draw(game, ann.battle)
    assert still_due(game.state, ann.battle)[0].detail == "Not counted: Juggler."


def test_a_boss_and_nine_goblins_break_at_one_figure(game):
    band = Band(game, "orcs-and-goblins")
    boss = band.hire("orc-boss")
    band.hire("goblin-warrior", 5), band.hire("goblin-warrior", 4)
    battle = fielded(game, band)[boss].battle
    assert band.ask(rout_threshold) == morale_of(game.state, battle, band.id).threshold == 2.5


def test_armour_bought_during_a_battle_waits_for_the_next(game):
    band = Band(game)
    captain = band.hire("mercenary-captain")
    models = fielded(game, band)
    fight = riposte(game.state, engage(game.state, models[captain].id))
    band.buy(captain, "heavy-armour")
    assert model_card(game.state, models[captain]).save is None
    assert size_up(game.state, fight).attack.blows[0].save == 6
    game.do(catch_up_with_roster, models[captain].battle, band.id)
    assert size_up(game.state, fight).attack.blows[0].save == 4


def test_a_weapon_named_like_a_charm_does_not_use_one_up(game):
    fight = duel(game, model("club"), model("lucky-charm"), "charm")
    ann = game.state.get(Warrior, game.state.get(Fighter, fight.attacker).warrior)
    game.put(ann.but(gear=(ann.gear[0].but(name="Lucky charm on a stick"),)))
    game.do(catch_up_with_roster, game.state.get(Fighter, fight.attacker).battle, ann.warband)
    game.do(make_attack, fight, dice=[1])
    assert Tick.CHARM in engage(game.state, fight.attacker).ticks


def test_after_the_founding_the_price_chart_holds_unless_a_list_or_the_setting_says(game):
    cult, gunners = Band(game, "cult-of-the-possessed"), Band(game, "gunnery-school-of-nuln")

    def prices():
        return [quote(game.state, b.id, i).price for b, i in ((cult, "bow"), (gunners, "handgun"))]

    assert prices() == ["15", "25"]
    cult.fight(), gunners.fight()
    assert prices() == ["10", "25"]
    game.put(RosterSettings(list_prices=True))
    assert prices() == ["15", "25"]


@pytest.mark.parametrize(
    ("attacker", "target", "dice", "outcome", "wounds_left"),
    [
        (model("ball-and-chain"), model(W=4), [4, 2, 5], BlowOutcome.WOUNDED, 1),
        (model("rapier"), model(W=2), [4, 1, 5, 1, 6, 4, 1], BlowOutcome.WOUNDED, 1),
        (model("rapier"), model(W=2), [4, 1, 4], BlowOutcome.UNHARMED, 2),
        (model("disease-dagger"), model(W=2), [6, 1, 4], BlowOutcome.WOUNDED, 1),
        (model("disease-dagger"), model(W=2), [5, 1], BlowOutcome.UNHARMED, 2),
        (model("warhorse club"), model(W=2), [1, 4, 4], BlowOutcome.WOUNDED, 1),
    ],
)
def test_a_weapons_odd_rule_is_rolled(game, attacker, target, dice, outcome, wounds_left):
    fight = duel(game, attacker, target)
    assert game.do(make_attack, fight, dice=dice) is outcome
    assert game.state.get(Fighter, fight.target).wounds_left == wounds_left


def test_a_bull_rush_knocks_down_without_a_wound(game):
    fight = sized(game, model("axe", "bull-rush", A=3), model(), "charging ask-bull-rush")
    assert exact_odds(fight.attack)[BlowOutcome.KNOCKED_DOWN] == Fraction(4, 6)


def test_a_bear_hugs_when_both_paws_hit(game):
    bear = one(game, "kislevites", "trained-bear", handler="bear-tamer")
    fight = engage(game.state, bear.id).but(ticks=frozenset({"ask-trained-bear-2"}))
    # Strength 5 and a 1 ties with Strength 3 and a 3, and a tie is the bear's.
    assert game.do(make_attack, fight, dice=[6, 6, 1, 4]) is BlowOutcome.UNHARMED
    assert game.do(make_attack, fight, dice=[6, 6, 1, 3, 6]) is BlowOutcome.OUT_OF_ACTION


def test_a_bear_borrows_the_leadership_of_its_tamer_alone(game):
    band = Band(game, "kislevites", rich=True)
    band.hire("druzhina-captain")
    tamer, bear = band.hire("bear-tamer"), band.hire("trained-bear")
    models = fielded(game, band)
    assert chance(game, Quick.STUPIDITY, models[bear], leader_near=True) == 58.3
    game.do(mark_fighter, models[tamer].id, Condition.OUT)
    assert chance(game, Quick.STUPIDITY, models[bear], leader_near=True) == 41.7


def test_a_sword_breaker_may_break_what_it_parries(game):
    fight = duel(game, model("club"), model("sword-breaker"))
    game.do(make_attack, fight, dice=[4, 5, 4])
    assert "broken" in game.state.get(Fighter, fight.attacker).reminder


def test_two_wardogs_stay_outside_the_size_limit_of_a_friend_of_animals(game):
    band = Band(game, "ostlanders", rich=True)
    elder = band.hire("elder")
    game.put(*(band[elder].but(id=f"dog {n}", type_id="wardog", leader=False) for n in range(3)))
    assert band.ask(places_filled) == 4
    give(band, elder, skills="animal-friendship")
    assert band.ask(places_filled) == 2


def test_a_net_is_thrown_once_and_holds_whoever_fails_a_strength_test(game):
    fight = duel(game, model("net"), model(), "moved long-range", grip="Shoot: Net")
    game.do(make_attack, fight, dice=[4, 4])
    assert game.state.get(Fighter, fight.target).reminder.startswith("Netted")
    assert Tick.RELOADING in later(game, fight, 5).ticks


def test_black_hunger_costs_d3_hits(game):
    fight = duel(game, model("club", "black-hunger"), model(), "all-out")
    game.do(make_attack, fight, dice=[1, 1, 1, 4, 6])
    assert game.state.get(Fighter, fight.attacker).condition is Condition.OUT


def test_a_daemons_save_is_no_help_against_a_spell(game):
    daemon = one(game, "carnival-of-chaos", "plague-bearer")
    assert game.do(suffer_hits, daemon.id, 1, 3, dice=[6, 6]) is BlowOutcome.UNHARMED
    assert (
        game.do(suffer_hits, daemon.id, 1, 3, spell=True, dice=[6, 6]) is BlowOutcome.OUT_OF_ACTION
    )
