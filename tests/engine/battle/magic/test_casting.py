import re
from fractions import Fraction
from itertools import product

import pytest

from app.engine.battle.beginning import start_battle
from app.engine.battle.combat.attacking import make_attack, size_up
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import usual_ticks
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.effect import take_offer
from app.engine.battle.ending import conclude
from app.engine.battle.fighters import add_damage, mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.lasting import InForce
from app.engine.battle.magic.casting import cast, casting_roll
from app.engine.battle.model_card import model_card
from app.engine.battle.records import Condition, Fighter, in_play
from app.engine.battle.rollers import roller_of
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.content import effects as fx
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.content.modifiers import RollKind
from app.engine.content.packs import packs_folder, reload_packs
from app.engine.content.spells import LORES, Lores, Spell
from app.engine.errors import Refusal
from app.engine.exchange.packs import pack_problems
from app.engine.play import Seed
from app.engine.warbands.founding import found_warband
from app.engine.warbands.gear import make_gear
from app.engine.warbands.magic import first_spells, known
from app.engine.warbands.records import KnownSpell, Learnt, Warrior
from app.engine.warbands.rollers import tally
from app.engine.warbands.trials import trial
from tests.engine.battle.table import (
    HUMAN,
    card_titled,
    do_first_duty,
    draw,
    fighter,
    knock_out,
    stack,
)
from tests.game import Game

SPELLS = [(lore.id, spell) for lore in LORES.latest().lores for spell in lore.spells]
UNDEAD = {"flags": (Flag.UNLIVING, Flag.NO_PAIN), "type_id": "zombie"}


def enlist(play, band, name, gear="", skills="", profile=None, **fields):
    warrior = Warrior(
        id=play.new_id(),
        warband=band,
        name=name,
        rank=Rank.HERO,
        profile=HUMAN.but(**profile or {}),
        gear=tuple(make_gear(play, item) for item in gear.split()),
        skills=tuple(Learnt(id=skill, name=skill) for skill in skills.split()),
    )
    return play.put(warrior.but(**fields))


def table(game, lore, *, mage=None, pal=None, foe=None, other=None, **rules):
    """Mage knows the whole lore, and stands with Pal against Foe and Other."""

    def muster(play):
        ours, theirs = (found_warband(play, name).id for name in ("Ours", "Theirs"))
        spells = tuple(map(known, LORES.read(play).by_id[lore].spells))
        enlist(
            play, ours, "Mage", **{"lore": lore, "spells": spells, "leader": True} | (mage or {})
        )
        enlist(play, ours, "Pal", **pal or {})
        enlist(play, theirs, "Foe", leader=True, **foe or {})
        enlist(play, theirs, "Other", **other or {})
        setup = BattleSetup(title="Duel", sides=(ours, theirs), rules=BattleRules(**rules))
        return start_battle(play, setup)

    return game.do(muster)


def casts(game, spell, *targets, dice=(), roll=(6, 6), by="Mage"):
    """A target is a name, a list of names for a question with ticks, or any other reply."""
    names = {f.name: f.id for f in game.state.all(Fighter)}
    replies = [
        tuple(names[n] for n in t) if isinstance(t, list) else names.get(t, t) for t in targets
    ]
    return game.do(cast, names[by], spell, dice=[*roll, *dice], replies=replies)


def lore_of(spell_id):
    return next(lore for lore, spell in SPELLS if spell.id == spell_id)


def state_of(game, name):
    return fighter(game, name).condition.value


def test_a_spell_is_cast_on_its_difficulty_and_a_failure_asks_for_no_target(game):
    table(game, "lesser")
    assert not casts(game, "fires-of-uzhul", roll=(3, 3))
    assert casts(game, "fires-of-uzhul", "Foe", roll=(3, 4), dice=[3, 5])
    foe = fighter(game, "Foe")
    assert (foe.condition, foe.taken_by) == (Condition.OUT, fighter(game, "Mage").id)


def test_armour_saves_against_a_fireball_at_minus_one_and_a_six_is_no_critical_hit(game):
    table(game, "lesser", foe={"gear": "heavy-armour"})
    casts(game, "fires-of-uzhul", "Foe", dice=[6, 6])
    assert state_of(game, "Foe") == "standing"
    casts(game, "fires-of-uzhul", "Foe", dice=[6, 5, 1])
    assert state_of(game, "Foe") == "knocked down"


def test_soulfire_burns_the_undead_at_strength_five_through_armour(game):
    table(game, "sigmar", foe={"gear": "gromril-armour"}, other=UNDEAD)
    casts(game, "soulfire", ["Foe", "Other"], dice=[3, 2, 5])
    assert (state_of(game, "Foe"), state_of(game, "Other")) == ("standing", "out of action")


def test_warpfire_scorches_those_beside_its_target(game):
    table(game, "horned-rat")
    casts(game, "warpfire", "Foe", ["Pal"], dice=[2, 2, 2, 4, 3])
    assert (state_of(game, "Foe"), state_of(game, "Pal")) == ("standing", "stunned")


def test_silver_arrows_must_hit_by_the_casters_ballistic_skill(game):
    table(game, "lesser")
    casts(game, "silver-arrows-of-arha", "Foe", dice=[1, 3, 3, 4, 4, 1])
    assert state_of(game, "Foe") == "knocked down"


def test_lifestealer_adds_a_wound_each_time_and_spares_the_undead(game):
    table(game, "necromancy", pal=UNDEAD, foe={"profile": {"W": 3}}, other=UNDEAD)
    casts(game, "lifestealer")
    casts(game, "lifestealer")
    assert (fighter(game, "Mage").wounds_left, fighter(game, "Foe").wounds_left) == (3, 1)


def test_a_liche_only_regains_the_wounds_that_it_has_lost(game):
    liche = {"race": "liche", "profile": {"W": 4}}
    table(game, "restless-necromancy", mage=liche, foe={"profile": {"W": 3}})
    game.do(add_damage, fighter(game, "Mage").id, 1)
    casts(game, "lifestealer", "Foe")
    casts(game, "lifestealer", "Foe")
    assert fighter(game, "Mage").wounds_left == 4


@pytest.mark.parametrize(("die", "wounds"), [(3, 2), (4, 1)])
def test_living_horror_wounds_if_a_die_and_three_reach_the_leadership(game, die, wounds):
    table(game, "restless-necromancy", foe={"profile": {"W": 2}})
    casts(game, "living-horror", "Foe", dice=[die, *[1, 1] * (wounds == 1)])
    assert fighter(game, "Foe").wounds_left == wounds


def test_doombolt_leaps_on_at_one_less_strength_after_each_wound(game):
    table(game, "dark-elf")
    casts(game, "doombolt", "Foe", ["Other"], dice=[2, 1, 4, 2])
    assert (state_of(game, "Foe"), state_of(game, "Other")) == ("knocked down", "standing")


def test_dark_blood_stuns_its_caster_at_worst(game):
    table(game, "chaos-rituals")
    casts(game, "dark-blood", "Foe", dice=[1, 1, 6])
    assert (state_of(game, "Mage"), fighter(game, "Mage").damage) == ("stunned", 0)


def test_one_who_cannot_be_stunned_is_knocked_down_by_a_vision(game):
    table(game, "chaos-rituals", foe=UNDEAD)
    casts(game, "vision-of-torment", "Foe")
    casts(game, "vision-of-torment", "Other")
    assert (state_of(game, "Foe"), state_of(game, "Other")) == ("knocked down", "stunned")


def test_hammerschlag_stuns_on_a_two_and_chotec_smites_armour_harder(game):
    table(game, "ulric")
    casts(game, "hammerschlag", "Foe", dice=[3, 2])
    assert state_of(game, "Foe") == "stunned"
    table(game := Game(), "lizardman", foe={"gear": "light-armour", "profile": {"T": 4}})
    casts(game, "chotecs-wrath", "Foe", dice=[2, 4])
    assert state_of(game, "Foe") == "out of action"


def test_the_great_eagle_strikes_whoever_has_less_experience(game):
    table(game, "tchar", mage={"xp": 8}, foe={"xp": 13})
    casts(game, "wrath-of-the-great-eagle", "Foe", dice=[2, 1])
    assert (state_of(game, "Mage"), state_of(game, "Foe")) == ("knocked down", "standing")


def test_the_eye_of_god_raises_what_is_chosen_and_only_once(game):
    table(game, "chaos-rituals")
    casts(game, "eye-of-god", "Pal", "T", dice=[2])
    assert fighter(game, "Pal").profile == HUMAN.but(T=4)
    with pytest.raises(Refusal, match="only once"):
        casts(game, "eye-of-god")


def test_healing_hand_mends_one_and_stands_the_fallen_up(game):
    table(game, "sigmar", mage={"profile": {"W": 3}})
    game.do(add_damage, fighter(game, "Mage").id, 2)
    game.do(mark_fighter, fighter(game, "Pal").id, Condition.STUNNED)
    casts(game, "healing-hand", "Mage", ["Pal"])
    assert (fighter(game, "Mage").wounds_left, state_of(game, "Pal")) == (3, "standing")


def test_a_fallen_zombie_is_raised_and_rats_are_summoned(game):
    table(game, "necromancy", pal=UNDEAD)
    knock_out(game, "Pal")
    casts(game, "re-animation")
    assert fighter(game, "Pal").in_play
    battle = table(game := Game(), "horned-rat")
    casts(game, "children-of-the-horned-rat", roll=(), dice=[3])
    assert len(in_play(game.state, battle, fighter(game, "Mage").warband)) == 5


def test_nurgles_rot_follows_its_victim_home(game):
    battle = table(game, "nurgle-rituals")
    casts(game, "nurgles-rot", ["Foe"], dice=[4])
    theirs = fighter(game, "Foe").warband
    (sequel,) = game.do(conclude, battle, ()).side(theirs).sequels
    assert (sequel.model.name, sequel.then[0].id) == ("Foe", "nurgles-rot")


def test_the_sword_of_rezhebel_lasts_until_a_leadership_test_fails(game):
    battle = table(game, "lesser")
    casts(game, "sword-of-rezhebel")
    casts(game, "sword-of-rezhebel")
    assert fighter(game, "Mage").profile == HUMAN.but(WS=5, S=5, A=2)
    draw(game, battle)
    do_first_duty(game, battle, dice=[4, 4])
    assert fighter(game, "Mage").profile == HUMAN


def test_a_spell_ends_at_its_casters_next_card(game):
    battle = table(game, "taal")
    casts(game, "bears-paw", "Pal")
    stack(game, battle, "Pal", "Mage")
    draw(game, battle)
    assert fighter(game, "Pal").profile.S == 5
    draw(game, battle)
    assert fighter(game, "Pal").profile.S == 3


@pytest.mark.parametrize("system", [TurnSystem.CLASSIC_TURNS, BattleRules().turn_system])
def test_a_curse_lasts_through_its_victims_next_turn(game, system):
    battle = table(game, "charms-and-hexes", turn_system=system)
    if system is not TurnSystem.CLASSIC_TURNS:
        stack(game, battle, "Mage", "Foe", "Pal")
    draw(game, battle)
    casts(game, "age-of-stone", "Foe")
    draw(game, battle)
    assert fighter(game, "Foe").profile == HUMAN.but(M=3, WS=2, BS=2, S=2, T=2, I=2, Ld=6)
    draw(game, battle)
    assert fighter(game, "Foe").profile == HUMAN


def test_the_idol_of_gork_ends_with_a_wound_and_not_with_a_stumble(game):
    table(game, "forest-goblin", mage={"profile": {"W": 2}})
    casts(game, "idol-of-gork")
    game.do(mark_fighter, fighter(game, "Mage").id, Condition.KNOCKED_DOWN)
    assert fighter(game, "Mage").profile.S == 4
    game.do(add_damage, fighter(game, "Mage").id, 1)
    assert fighter(game, "Mage").profile.S == 3


def test_a_spell_for_one_model_at_a_time_moves_on(game):
    table(game, "elemental")
    casts(game, "skin-of-stone", "Pal")
    casts(game, "skin-of-stone", "Mage")
    assert (fighter(game, "Pal").profile.I, fighter(game, "Mage").profile.I) == (3, 2)


def test_a_spell_on_several_is_one_card_from_which_one_can_be_lifted(game):
    battle = table(game, "taal")
    casts(game, "tanglefoot", ["Foe", "Other"])
    lift = card_titled(game, battle, "2 models").offers[1]
    game.do(take_offer, battle, lift, replies=[game.state.all(InForce)[0].id])
    assert (fighter(game, "Foe").profile.M, fighter(game, "Other").profile.M) == (4, 2)


def attack(game, attacker, target):
    one, other = fighter(game, attacker).id, fighter(game, target).id
    fight = Engagement(attacker=one, target=other, ticks=usual_ticks(game.state, one, other))
    return size_up(game.state, fight).attack


def blow(game, attacker, target):
    return attack(game, attacker, target).blows[0]


@pytest.mark.parametrize(
    ("lore", "spell"), [("ulric", "wolfs-hunger"), ("lizardman", "tincis-rage")]
)
def test_a_frenzy_from_magic_doubles_attacks(game, lore, spell):
    table(game, lore, mage={"race": "lizardmen"}, pal={"gear": "sword", "race": "lizardmen"})
    casts(game, spell, "Pal")
    assert blow(game, "Pal", "Foe").attacks == 2


def test_the_ladys_favours_are_a_charm_that_is_used_up(game):
    table(game, "lady")
    casts(game, "ladys-favours", roll=())
    assert attack(game, "Foe", "Pal").guard.charm == 4
    game.do(suffer_hits, fighter(game, "Pal").id, 1, 3, dice=[4])
    assert attack(game, "Foe", "Pal").guard.charm == 7


def test_prayers_in_force_count_in_the_odds_and_show_on_the_card(game):
    table(game, "sigmar", mage={"gear": "hammer"}, foe={"gear": "hammer", "profile": {"S": 4}})
    casts(game, "hammer-of-sigmar")
    casts(game, "armour-of-righteousness")
    hammer = blow(game, "Mage", "Foe")
    assert (hammer.strength, hammer.wounds_each, blow(game, "Foe", "Mage").save) == (5, 2, 3)
    lines = [line.name for line in model_card(game.state, fighter(game, "Mage")).lines]
    assert "In force: Hammer of Sigmar, Armour of Righteousness" in lines


def test_hearts_of_steel_steadies_the_whole_warband_until_the_priest_falls(game):
    table(game, "sigmar")
    casts(game, "hearts-of-steel", ["Mage"])
    casts(game, "hearts-of-steel", ["Mage"])

    def test(name, roll):
        return trial(roller_of(game.state, fighter(game, name)), "Ld", roll)

    assert (test("Mage", RollKind.FEAR).chance, test("Pal", RollKind.FEAR).excuse) == (1, "")
    assert [test(name, RollKind.ROUT).value for name in ("Mage", "Pal", "Foe")] == [8, 8, 7]
    game.do(mark_fighter, fighter(game, "Mage").id, Condition.KNOCKED_DOWN)
    assert test("Pal", RollKind.ROUT).value == 7


def test_a_daemons_aura_does_not_save_against_a_spell(game):
    table(game, "lesser", foe={"flags": (Flag.DAEMON,), "natural_save": 5})
    casts(game, "fires-of-uzhul", "Foe", dice=[3, 1])
    assert state_of(game, "Foe") == "knocked down"


def test_morrs_protection_stops_a_necromancer(game):
    doom = (known(LORES.latest().by_id["necromancy"].spells[3]),)
    table(game, "funerary-rites", foe={"type_id": "necromancer", "spells": doom})
    casts(game, "morrs-protection")
    casts(game, "spell-of-doom", "Mage", by="Foe")
    assert "shields Mage" in game.events[-1].text


def test_dispel_magic_ends_spells_but_not_prayers(game):
    spells = {s.id: known(s) for _, s in SPELLS}
    wizard = {"lore": "lesser", "spells": (spells["sword-of-rezhebel"],)}
    table(game, "tchar", foe=wizard, other={"lore": "taal", "spells": (spells["bears-paw"],)})
    casts(game, "sword-of-rezhebel", by="Foe")
    casts(game, "bears-paw", "Other", by="Other")
    casts(game, "dispel-magic")
    assert (fighter(game, "Foe").profile.S, fighter(game, "Other").profile.S) == (3, 5)


@pytest.mark.parametrize("gear", ["light-armour", "shield", "buckler", "helmet"])
def test_armour_bars_a_wizard_until_the_organiser_allows_it(game, gear):
    table(game, "lesser", mage={"gear": gear})
    with pytest.raises(Refusal, match=f"cannot cast spells with {gear.replace('-', ' ')}"):
        casts(game, "luck-of-shemtek")
    assert game.override(cast, fighter(game, "Mage").id, "luck-of-shemtek", 0)


@pytest.mark.parametrize(
    ("lore", "spell", "mage"),
    [
        ("sigmar", "hammer-of-sigmar", {"gear": "heavy-armour"}),
        ("lizardman", "sotecs-blessing", {"gear": "shield"}),
        ("lesser", "luck-of-shemtek", {"gear": "heavy-armour", "skills": "warrior-wizard"}),
        ("lesser", "luck-of-shemtek", {"gear": "chaos-armour"}),
    ],
)
def test_some_may_cast_in_armour(game, lore, spell, mage):
    table(game, lore, mage=mage)
    assert game.at_random(cast, fighter(game, "Mage").id, spell, 0)


def test_one_spell_a_turn_none_lying_down_and_no_summoning_once_it_has_begun(game):
    battle = table(game, "horned-rat")
    draw(game, battle)
    with pytest.raises(Refusal, match="before the battle"):
        casts(game, "children-of-the-horned-rat")
    casts(game, "gnawdoom", roll=(1, 1))
    with pytest.raises(Refusal, match="already tried"):
        casts(game, "warpfire")
    game.do(mark_fighter, fighter(game, "Mage").id, Condition.STUNNED)
    with pytest.raises(Refusal, match="is stunned"):
        casts(game, "warpfire")
    with pytest.raises(Refusal, match="does not know"):
        casts(game, "soulfire")


@pytest.mark.parametrize(("dice", "state"), [([4], "standing"), ([3, 3, 1], "knocked down")])
def test_a_daemon_soul_shrugs_off_a_spell_on_four(game, dice, state):
    table(game, "lesser", foe={"gear": "daemon-soul"})
    casts(game, "fires-of-uzhul", "Foe", dice=dice)
    assert state_of(game, "Foe") == state


def test_the_shield_of_faith_stops_spells_but_not_prayers(game):
    spells = {s.id: known(s) for _, s in SPELLS}
    wizard = {"lore": "lesser", "spells": (spells["fires-of-uzhul"],)}
    table(game, "sigmar", foe=wizard, other={"lore": "sigmar", "spells": (spells["soulfire"],)})
    casts(game, "shield-of-faith")
    casts(game, "fires-of-uzhul", "Mage", by="Foe")
    assert state_of(game, "Mage") == "standing"
    casts(game, "soulfire", ["Mage"], by="Other", dice=[4, 1])
    assert state_of(game, "Mage") == "knocked down"


@pytest.mark.parametrize(("dice", "state"), [([4, 5], "standing"), ([4, 4, 3, 3], "stunned")])
def test_runestones_dispel_by_equalling_the_casting_roll(game, dice, state):
    table(game, "lesser", other={"gear": "elven-runestones"})
    casts(game, "fires-of-uzhul", "Foe", roll=(4, 5), dice=dice)
    assert state_of(game, "Foe") == state


@pytest.mark.parametrize(
    ("difficulty", "mage", "percent"),
    [
        (8, {}, 41.7),
        (8, {"skills": "sorcery"}, 58.3),
        (8, {"gear": "familiar"}, 66.0),
        (8, {"gear": "magic-gubbinz"}, 53.8),
        (8, {"gear": "mark-of-tchar"}, 27.8),
        (
            9,
            {"rank": Rank.DRAMATIS_PERSONA, "type_id": "bertha-bestraufrung", "lore": "sigmar"},
            58.3,
        ),
    ],
)
def test_the_chance_to_cast(game, difficulty, mage, percent):
    table(game, "lesser", mage=mage)
    chance = casting_roll(game.state, fighter(game, "Mage"), difficulty).chance
    assert round(chance * 100, 1) == Fraction(str(percent))


@pytest.mark.parametrize(
    ("type_id", "sixth"), [("liche", "Living Horror 8+"), ("necromancer", "Deathly Visage 6+")]
)
def test_the_sixth_spell_of_the_restless_dead(game, type_id, sixth):
    band = game.do(found_warband, "Dead").id
    learner = game.do(enlist, band, "It", type_id=type_id, lore="restless-necromancy")
    game.do(first_spells, learner.id, 1, dice=[6])
    assert [str(spell) for spell in game.state.get(Warrior, learner.id).spells] == [sixth]


def test_a_sorcerer_of_hashut_knows_the_sacrifice_besides_his_rolled_ritual(game):
    learner = game.do(enlist, game.do(found_warband, "Dawi").id, "It", lore="hashut")
    game.do(first_spells, learner.id, 1, dice=[6])
    names = [spell.name for spell in game.state.get(Warrior, learner.id).spells]
    assert names == ["Sacrificial Ritual", "Earthquake"]


def test_an_older_copy_or_a_typed_spell_is_rolled_and_left_to_the_players(game):
    lesser = LORES.latest().by_id["lesser"]
    bare = tuple(Spell(id=s.id, name=s.name, difficulty=7, text="Fire.") for s in lesser.spells)
    game.do(LORES.replace, Lores(lores=(lesser.but(spells=bare),)))
    typed = (KnownSpell(name="Hex", difficulty=5, text="Ill luck."),)
    table(game, "lesser", foe={"spells": typed})
    assert casts(game, "fires-of-uzhul", [])
    assert game.events[-1].text == "Carry it out by hand. Fire."
    assert casts(game, "Hex", ["Pal"], by="Foe", roll=(2, 3))
    assert trial(roller_of(game.state, fighter(game, "Pal")), "I").not_counted == (
        "Hex (Ill luck)",
    )


PACK = """[[lores]]
id = "ice"
name = "Ice Magic"
spells = [{ id = "hail", name = "Hail", difficulty = 6%s }]
"""


def test_a_packs_spell_resolves_and_an_unknown_effect_is_refused(game):
    path = packs_folder() / "spells.toml"
    path.write_text(PACK % "")
    assert pack_problems(path) == []
    path.write_text(PACK % ', then = [{ do = "freeze" }]')
    assert re.search("spells.toml.*hail.*freeze", pack_problems(path)[0])
    path.write_text(PACK % ', only = ["zombi"]')
    assert "hail.only: there is no such condition as “zombi”" in pack_problems(path)[0]
    path.write_text(PACK % ', who = "one", among = "enemies", then = [{ do = "fell" }]')
    reload_packs()
    table(game, "ice")
    casts(game, "hail", "Other")
    assert state_of(game, "Other") == "knocked down"


def test_pebbles_of_doom_are_thrown_truer_and_harder(game):
    table(game, "snotling", pal={"gear": "pebble"})
    throw = Engagement(
        attacker=fighter(game, "Pal").id, target=fighter(game, "Foe").id, grip="Shoot: Pebble"
    )
    before = size_up(game.state, throw).attack.blows[0]
    casts(game, "pebbles-of-doom", "Pal", dice=[3])
    after = size_up(game.state, throw).attack.blows[0]
    assert (after.to_hit, after.strength) == (before.to_hit - 1, before.strength + 1)


def test_earthshudder_drops_those_upstairs_whatever_wards_them(game):
    table(game, lore_of("earthshudder"), pal={"skills": "protection-of-sigmar"})
    # No enemy touches it. Pal falls 4": one hit of Strength 4, which wounds on a 3.
    casts(game, "earthshudder", [], ["Pal"], 4, dice=[1, 3, 5])
    assert state_of(game, "Pal") == "out of action"


@pytest.mark.parametrize(("save", "state"), [([6], "standing"), ([5, 1], "knocked down")])
def test_the_foot_of_gork_wounds_a_troll_on_three_and_is_saved_at_minus_three(game, save, state):
    foe = {"gear": "gromril-armour shield", "profile": {"T": 6}}
    table(game, lore_of("foot-of-gork"), foe=foe)
    casts(game, "foot-of-gork", ["Foe"], ["Pal"], dice=[1, 3, *save, 1, 4])
    assert (state_of(game, "Foe"), state_of(game, "Pal")) == (state, "standing")


def test_wings_of_darkness_strike_a_fleeing_enemy_at_the_casters_strength(game):
    table(game, lore_of("wings-of-darkness"), mage={"profile": {"S": 5}})
    casts(game, "wings-of-darkness", ["Foe"], dice=[2, 3])
    assert state_of(game, "Foe") == "stunned"


def test_the_cure_of_thorns_passes_a_stun_on(game):
    table(game, lore_of("cure-of-thorns"))
    game.do(mark_fighter, fighter(game, "Pal").id, Condition.STUNNED)
    casts(game, "cure-of-thorns", ["Pal"], "Foe")
    assert (state_of(game, "Pal"), state_of(game, "Foe")) == ("standing", "stunned")


@pytest.mark.parametrize(
    ("toughness", "dice", "left", "state"),
    [(3, [1, 1], 2, "standing"), (3, [6, 6], 1, "standing"), (2, [6, 6], 2, "out of action")],
)
def test_jozuns_decay_goes_on_until_a_test_is_passed(game, toughness, dice, left, state):
    battle = table(game, lore_of("jozuns-decay"), foe={"profile": {"T": toughness}})
    casts(game, "jozuns-decay", "Foe", dice=[6, 6])
    stack(game, battle)
    do_first_duty(game, battle, dice=dice)
    assert (fighter(game, "Foe").profile.T, state_of(game, "Foe")) == (left, state)
    assert any(held.effect.each_round for held in game.state.all(InForce)) == (left == 1)


@pytest.mark.parametrize(
    ("spell", "target", "attacker", "wounds"),
    [
        # 4+ to hit and 4+ to wound, each rolled again after a failure or after a success.
        ("luck-of-shemtek", (), "Mage", Fraction(3, 4) * Fraction(3, 4)),
        ("sorcerers-curse", ("Foe",), "Foe", Fraction(1, 4) * Fraction(1, 2)),
    ],
)
def test_luck_and_curses_change_the_odds(game, spell, target, attacker, wounds):
    armed = {"gear": "club"}
    table(game, lore_of(spell), mage=armed, foe=armed)
    casts(game, spell, *target)
    fight = Engagement(attacker=fighter(game, attacker).id, target=fighter(game, "Other").id)
    assert 1 - exact_odds(size_up(game.state, fight).attack)[BlowOutcome.UNHARMED] == wounds


def test_the_silent_guardian_can_fell_an_attacker_before_he_strikes(game):
    table(game, lore_of("silent-guardian"), foe={"gear": "club"})
    casts(game, "silent-guardian")
    fight = Engagement(attacker=fighter(game, "Foe").id, target=fighter(game, "Mage").id)
    game.do(make_attack, fight, dice=[3, 4, 3])
    assert (state_of(game, "Foe"), state_of(game, "Mage")) == ("stunned", "standing")


def test_every_hit_and_fall_that_a_spell_speaks_of_is_among_its_effects():
    for _, spell in SPELLS:
        effects = list(fx.effects_within(spell.effects))
        modifiers = [m for e in effects if isinstance(e, fx.Lasting) for m in e.modifiers]
        hits = [e for e in effects if isinstance(e, fx.Hits)]
        dealt = {each.strength for each in (*hits, *(m.backlash for m in modifiers if m.backlash))}
        dealt |= {figure for m in modifiers for figure in (m.limb_strength, m.fixed_strength)}
        named = re.findall(r"Strength (\d+) hit|hits? of Strength (\d+)", spell.text)
        assert {int(one or other) for one, other in named} <= dealt, spell.name
        assert ("automatic hit" in spell.text) <= ("causers" in dealt), spell.name
        assert bool(re.search(r"(saved|Saves are) at", spell.text)) <= all(h.save for h in hits)
        assert "yourself" not in spell.text, spell.name


def test_every_spell_gives_its_range_targets_words_and_support():
    assert len(LORES.latest().lores) == 43
    faces = {lore.id: len(lore.on_the_die("")) for lore in LORES.latest().lores}
    assert faces == dict.fromkeys(faces, 6) | {"dark-arts": 3}
    for _, spell in SPELLS:
        assert spell.range and spell.targets and spell.text and spell.support and spell.effects


TESTED_ELSEWHERE = (
    "morrs-protection",
    "awakening",
    "spell-of-awakening",
    "nurgles-rot",
    "dispel-magic",
    "pebbles-of-doom",
    "cure-of-thorns",
)


_CIRCUMSTANCES = ("melee", "shooting", "main", "charging", "charm")


def _facts(game):
    """Each model's card, and what the spells in force count for in each of its rolls."""
    in_force = game.state.all(InForce)
    facts = [held.effect.each_round for held in in_force if held.effect.each_round]
    sources = {held.source for held in in_force}
    for model in game.state.all(Fighter):
        facts += [model.profile, model.flags, model.damage, model.state]
        for roll, magic in product(RollKind if in_force else (), ((), ("spell",))):
            found = tally(roller_of(game.state, model), roll, _CIRCUMSTANCES + magic)
            facts += [h.modifier for h in found.held + found.unticked if h.source.id in sources]
    return facts


_TELLING = re.compile(
    r"(takes?|deals?) (a Strength|a hit|\w+ hits)|loses? a Wound"
    r"|injury chart|is (stunned|knocked down)\.|characteristic"
    r"|[+−]\d (Strength|Toughness|Attack|Weapon Skill|Initiative|Movement)|arrows of"
)


@pytest.mark.parametrize("lore", [lore.id for lore in LORES.latest().lores])
def test_every_spell_resolves_and_each_that_wounds_or_changes_a_model_does_so(lore):
    for spell in LORES.latest().by_id[lore].spells:
        picks = [e for e in fx.effects_within(spell.effects) if isinstance(e, fx.OnModels)]
        kinds = [kind for pick in picks for kind in pick.only[:1]]
        fitting = {"race": kinds[0] if kinds else "", "profile": {"W": 2, "A": 2}}
        flags = tuple(Flag(kind) for kind in kinds if kind == Flag.UNLIVING)
        start = Game()
        table(start, lore, mage={"xp": 20}, pal=fitting, foe=fitting | {"flags": flags})
        start.do(add_damage, fighter(start, "Pal").id, 1)
        if any(pick.fallen for pick in picks):
            knock_out(start, "Pal")
        tells = spell.support == "applied" or _TELLING.search(spell.text)
        for seed in range(60):
            game = Game(seed, start.state.having([Seed(secret=str(seed))]))
            game.at_random(cast, fighter(game, "Mage").id, spell.id, 0)
            if not tells or _facts(game) != _facts(start):
                break
        else:
            assert spell.id in TESTED_ELSEWHERE, spell.name
        assert spell.support == "applied" or spell.text in game.events[-1].text
