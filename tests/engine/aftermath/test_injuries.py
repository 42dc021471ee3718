from fractions import Fraction
from itertools import product

import pytest

from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.guide import do_next_job, face_mutiny, face_suspicion
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import injuries_pending
from app.engine.aftermath.records import Aftermath, Captive, Job, Outcome, Summary
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.aftermath.short_form import models_of
from app.engine.aftermath.succession import name_heir, record_death
from app.engine.battle.alliances.levels import Level
from app.engine.battle.handover import Sequel
from app.engine.content import effects as fx
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank, list_index
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.events import Corrected
from app.engine.lanes import warband_lane
from app.engine.warbands.departures import bring_back
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Departed, KnownSpell
from app.engine.warbands.roster import leader_of, warriors_of
from tests.engine.aftermath.field import Band, Loaded, fight, titles
from tests.game import Game

# The table as the rule book prints it, first roll of each band.
BANDS = {
    11: "Dead", 16: "Multiple Injuries", 22: "Leg Wound", 23: "Arm Wound", 24: "Madness",
    25: "Smashed Leg", 26: "Chest Wound", 31: "Blinded in One Eye", 32: "Old Battle Wound",
    33: "Nervous Condition", 34: "Hand Injury", 35: "Deep Wound", 36: "Robbed",
    41: "Full Recovery", 56: "Bitter Enmity", 61: "Captured", 62: "Hardened",
    64: "Horrible Scars", 65: "Sold to the Pits", 66: "Survives Against the Odds",
}  # fmt: skip


@pytest.fixture
def us(game):
    band = Band(game, "reikland", "champion")
    band.arm("champion", "sword", "light-armour", "lantern")
    return band


@pytest.fixture
def them(game):
    band = Band(game, "skaven", "black-skaven")
    band.add("verminkin", 2)
    return band


def hurt(us, them, *dice, who="champion", by="black-skaven", replies=()):
    fight(us, them, out=[who], by=by)
    us.do(roll_injury, dice=dice, replies=replies)
    return us[who]


def items(warrior):
    return [gear.item for gear in warrior.gear]


def test_each_of_the_36_rolls_lands_on_its_row(game, us, them):
    fight(us, them, out=["champion"])
    before = game.state
    for tens, units in product(range(1, 7), repeat=2):
        game.state = before
        first_roll(game, us, tens, units)
        assert titles(game)[0] == BANDS[max(k for k in BANDS if k <= 10 * tens + units)]


def first_roll(game, band, *faces):
    """Roll these dice, and leave whatever follows to chance."""
    game.attempt(Loaded(faces), roll_injury, band.id)


@pytest.mark.parametrize(
    ("dice", "lowered"),
    [((2, 2), "M"), ((2, 6), "T"), ((3, 1), "BS"), ((3, 3), "I"), ((3, 4), "WS")],
)
def test_a_wound_lowers_its_characteristic_by_one(us, them, dice, lowered):
    before = us.profile("champion")
    hurt(us, them, *dice)
    assert us.profile("champion") == before.but(**{lowered: before.of(lowered) - 1})


@pytest.mark.parametrize(
    ("dice", "flag", "misses"),
    [
        ((2, 3, 1), Flag.ONE_ARMED, 0),
        *(((2, 3, face), None, 1) for face in range(2, 7)),
        *(((2, 4, face), Flag.STUPIDITY, 0) for face in (1, 2, 3)),
        *(((2, 4, face), Flag.FRENZY, 0) for face in (4, 5, 6)),
        ((2, 5, 1), Flag.NO_RUN, 0),
        *(((2, 5, face), None, 1) for face in range(2, 7)),
        ((3, 2), Flag.OLD_BATTLE_WOUND, 0),
        ((3, 5, 3), None, 3),
        ((4, 1), None, 0),
        ((6, 3), Flag.IMMUNE_FEAR, 0),
        ((6, 4), Flag.FEAR, 0),
    ],
)
def test_lasting_marks_and_missed_games(game, us, them, dice, flag, misses):
    hero = hurt(us, them, *dice)
    assert (flags_of(game.state, hero), hero.misses) == ({flag} - {None}, misses)


def test_the_dead_take_their_gear_with_them(game, us, them):
    assert hurt(us, them, 1, 5) is None
    assert us.stash == them.stash == []
    assert not injuries_pending(game.state, us.id)


def test_multiple_injuries_roll_again_on_dead_captured_and_itself(us, them):
    hero = hurt(us, them, 2, 1, 2, *(1, 1), *(6, 1), *(1, 6), *(2, 2), *(2, 2))
    assert [injury.id for injury in hero.injuries] == ["leg-wound", "leg-wound"]
    assert us.profile("champion").M == 2


def test_no_injury_lowers_a_characteristic_below_one(us, them):
    hurt(us, them, 1, 6, 4, *[2, 6] * 4)
    assert us.profile("champion").T == 1


@pytest.mark.parametrize(("face", "retires"), [(3, False), (4, True)])
def test_a_second_blinding_takes_the_other_eye_on_four_or_more(us, them, face, retires):
    assert (hurt(us, them, 1, 6, 2, 3, 1, 3, 1, face) is None) == retires


def test_robbery_leaves_only_the_free_dagger(us, them):
    assert items(hurt(us, them, 3, 6)) == ["dagger"]


def test_surviving_against_the_odds_is_worth_a_point(us, them):
    assert hurt(us, them, 6, 6).xp == 8 + 1


@pytest.mark.parametrize(
    ("by", "face", "hated"),
    [
        *(("black-skaven", face, "black-skaven of skaven 2") for face in (1, 2, 3)),
        ("verminkin", 1, "leader of skaven 2"),
        ("black-skaven", 4, "leader of skaven 2"),
        ("black-skaven", 5, "skaven 2"),
        ("black-skaven", 6, "all Skaven of Clan Eshin"),
    ],
)
def test_bitter_enmity_names_its_object(us, them, by, face, hated):
    assert hurt(us, them, 5, 6, face, by=by).injuries[0].text == f"Hates {hated}"


def test_winning_in_the_pits_pays_fifty_crowns_and_two_points(us, them):
    hero = hurt(us, them, 6, 5, 4, replies=["yes"])
    assert (us.gold, hero.xp, len(hero.gear)) == (150, 10, 4)


def test_losing_in_the_pits_rolls_within_11_to_35_and_costs_weapons_and_armour(us, them):
    hero = hurt(us, them, 6, 5, 1, *(3, 6), *(2, 2), replies=["no"])
    assert (items(hero), us.profile("champion").M) == (["dagger", "lantern"], 3)


def test_a_ransom_passes_between_the_treasuries(us, them):
    hero = hurt(us, them, 6, 1, replies=["ransom", 35])
    assert (us.gold, them.gold, len(hero.gear)) == (65, 135, 4)


def test_a_ransom_beyond_the_treasury_waits_until_the_wyrdstone_is_sold(us, them):
    us.give(gold=-100, shards=1)
    assert hurt(us, them, 6, 1, replies=["ransom", 40]).misses == 1
    assert (us.gold, them.gold) == (0, 100)
    us.skip_to(Job.SALE)
    us.do(do_next_job)
    assert (us.gold, us.job) == (45, Job.RANSOM)
    us.do(do_next_job, replies=["ransom", 40])
    assert (us.gold, them.gold, us["champion"].misses) == (5, 140, 0)
    assert us.job is not Job.RANSOM


def test_a_held_captive_can_be_sold_when_no_gold_turns_up(us, them):
    hurt(us, them, 6, 1, replies=["hold"])
    us.skip_to(Job.RANSOM)
    us.do(do_next_job, replies=["sell"], dice=[2])
    assert (us["champion"], them.gold) == (None, 110)


def test_a_captive_misses_every_battle_until_his_warband_trades(us, them):
    hurt(us, them, 6, 1, replies=["hold"])
    us.change("champion", misses=0)
    fight(us, them)
    assert us["champion"].misses == 1


def test_a_sequence_done_on_paper_settles_its_captives_too(game, us, them):
    hurt(us, them, 6, 1, replies=["hold"])
    game.do(settle_elsewhere, us.sequence.id)
    assert (game.state.all(Captive), us["champion"].misses) == ((), 0)


def test_an_exchanged_captive_comes_home_whole(us, them):
    assert len(hurt(us, them, 6, 1, replies=["exchange"]).gear) == 4


def test_slavers_pay_d6_times_five_and_the_captors_keep_the_gear(us, them):
    assert hurt(us, them, 6, 1, 4, replies=["sell"]) is None
    assert (them.gold, them.stash) == (120, ["sword", "light-armour", "lantern"])


def test_the_undead_make_a_zombie_of_a_captive(game, us):
    undead = Band(game, "undead")
    hurt(us, undead, 6, 1, by="leader", replies=["zombie"])
    assert undead.count("zombie") == 1


@pytest.mark.parametrize("list_id", ["cult-of-the-possessed", "carnival-of-chaos", "amazons"])
def test_a_sacrifice_gives_the_captors_leader_a_point(game, us, list_id):
    cult = Band(game, list_id)
    hurt(us, cult, 6, 1, by="leader", replies=["sacrifice"])
    assert cult["leader"].xp == 21


@pytest.mark.parametrize(("answer", "joins"), [((3, 3), "crew"), ((4, 4), "swabbie")])
def test_pirates_press_a_captive_by_an_opposed_roll(game, us, answer, joins):
    pirates = Band(game, "pirates")
    # The Captain: 6 + Ld 8 + 1 for winning = 15. The Champion has Ld 7.
    hurt(us, pirates, 6, 1, 3, 3, *answer, by="leader", replies=["press"])
    assert pirates.count(joins) == 1


def test_pit_fighters_never_sell_a_captive_but_fight_him(game, us):
    pit = Band(game, "pit-fighters")
    fight(us, pit, out=["champion"])
    with pytest.raises(Refusal, match="not one of the choices"):
        us.do(roll_injury, dice=[6, 1], replies=["sell"])
    us.do(roll_injury, dice=[6, 1], replies=["pit", "no"])
    assert (pit.gold, pit["leader"].xp, len(pit.stash)) == (150, 22, 3)


def test_henchmen_are_lost_on_one_or_two_and_keep_their_numbers(us, them):
    us.add("warrior", 5)
    us.add("ogre-bodyguard")
    fight(us, them, out=[*(us.model("warrior", n) for n in range(1, 6)), "ogre-bodyguard"])
    us.do(roll_injury, dice=[6])
    us.do(roll_injury, dice=[1, 3, 2, 4, 5])
    assert [member.number for member in us["warrior"].members] == [2, 4, 5]
    assert us["ogre-bodyguard"]


def test_a_special_character_rolls_as_a_hero(us, them):
    us.add("johann-the-knife")
    assert hurt(us, them, 2, 2, who="johann-the-knife").injuries[0].id == "leg-wound"


@pytest.mark.parametrize("list_id", [entry.id for entry in list_index()])
def test_every_hero_of_every_list_can_take_injuries(list_id):
    game = Game()
    band, enemy = Band(game, list_id), Band(game)
    heroes = [kind.id for kind in band.rules.warriors if kind.rank is Rank.HERO]
    for type_id in heroes:
        band.add(type_id)
    fight(band, enemy, out=heroes)
    for type_id in heroes:
        hero, before = band[type_id], band.profile(type_id)
        replies = ["yes"] if type_id == "liche" else []
        band.do(roll_injury, hero.id, dice=[1, 6, 2, 2, 2, 3, 4], replies=replies * 3)
        after = band.profile(type_id)
        assert [injury.id for injury in band[type_id].injuries] == ["leg-wound", "hand-injury"]
        weaker = "D6-1" if before.WS == "D6" else max(1, before.WS - 1)
    assert (before.M - 1, weaker) == (after.M, after.WS)


def test_extra_tough_may_roll_again_and_the_second_roll_stands(game, them):
    dwarfs = Band(game, "dwarf-treasure-hunters")
    dwarfs.teach("leader", "extra-tough")
    assert hurt(dwarfs, them, 2, 2, 1, 1, who="leader", replies=["yes"]) is None


@pytest.mark.parametrize(("bear_out", "robbed"), [(False, False), (True, True)])
def test_a_bear_that_stays_up_guards_its_tamer(game, them, bear_out, robbed):
    kislev = Band(game, "kislevites", "bear-tamer", "trained-bear")
    kislev.arm("bear-tamer", "sword")
    fight(kislev, them, out=["bear-tamer", "trained-bear"][: 1 + bear_out])
    kislev.do(roll_injury, dice=[3, 6])
    assert kislev["bear-tamer"].carries("sword") != robbed


@pytest.mark.parametrize(("face", "injuries"), [(3, 1), (4, 0)])
def test_a_peg_leg_takes_a_leg_wound_on_four_or_more(game, them, face, injuries):
    pirates = Band(game, "pirates")
    pirates.arm("leader", "peg-leg")
    assert len(hurt(pirates, them, 2, 2, face, who="leader").injuries) == injuries


def test_trolls_regenerate_unless_a_black_orcs_troll_was_burnt(game, them):
    assert hurt(Band(game, "orcs-and-goblins", "troll"), them, who="troll")
    assert hurt(Band(game, "black-orcs", "troll"), them, who="troll", replies=["no"])
    assert not hurt(Band(game, "black-orcs", "troll"), them, 2, who="troll", replies=["yes"])


def test_a_ball_and_chain_means_an_injury_roll_after_every_battle(game, them):
    orcs = Band(game, "orcs-and-goblins", "goblin-warrior")
    orcs.arm("goblin-warrior", "ball-and-chain")
    fight(orcs, them)
    assert orcs.job is Job.INJURY


@pytest.mark.parametrize(("cart", "survives"), [((), False), (("plague-cart",), True)])
def test_daemons_are_lost_on_three_unless_the_cart_is_there(game, them, cart, survives):
    carnival = Band(game, "carnival-of-chaos", "plague-bearer", *cart)
    assert bool(hurt(carnival, them, 3, who="plague-bearer")) == survives


def test_daemons_test_leadership_when_their_warband_routs(game, them):
    carnival = Band(game, "carnival-of-chaos")
    carnival.add("nurgling", 2)
    fight(carnival, them, routed=True)
    carnival.do(count_the_cost, dice=[5, 5, 5, 6])
    assert [member.number for member in carnival["nurgling"].members] == [1]


def test_a_liche_pays_in_wounds_for_an_injury_and_for_death(game, them):
    dead = Band(game, "restless-dead")
    hurt(dead, them, 2, 2, who="leader", replies=["no"])
    assert (dead.profile("leader").W, dead.profile("leader").M) == (4 - 1, 4)
    game.put(dead.sequence.but(jobs=()))
    hurt(dead, them, 1, 1, 2, who="leader")
    assert dead.profile("leader").W == 1
    game.put(dead.sequence.but(jobs=()))
    assert hurt(dead, them, 1, 1, 1, who="leader") is None


def test_beasthounds_are_lost_with_their_beastmaster(game, them):
    elves = Band(game, "dark-elves", "beastmaster", "cold-one-beasthound")
    hurt(elves, them, 1, 1, who="beastmaster")
    assert elves["cold-one-beasthound"] is None


def test_a_looter_takes_a_dead_mans_gear_on_four_or_more(game, us):
    bandits = Band(game, "hochland-bandits")
    bandits.add("looter", 2)
    hurt(us, bandits, 1, 1, 3, 4, by="leader")
    assert bandits.stash == ["sword", "light-armour", "lantern"]


def test_the_spell_of_awakening_raises_a_slain_hero_with_his_profile_and_arms(game, us):
    undead, profile = Band(game, "undead", "necromancer"), us.profile("champion")
    undead.change("necromancer", spells=(KnownSpell(id="spell-of-awakening", name="Awakening"),))
    hurt(us, undead, 1, 1, by="leader", replies=["yes"])
    zombie = undead["champion"]
    assert (zombie.type_id, zombie.profile) == ("zombie", profile)
    assert items(zombie) == ["dagger", "sword", "light-armour"]


def test_victorious_pirates_press_a_dead_henchman_on_four_or_more(game, us):
    pirates = Band(game, "pirates")
    us.add("warrior")
    hurt(us, pirates, 1, 4, 6, 6, 1, 1, who="warrior", by="leader")
    assert pirates.count("crew") == 1


@pytest.mark.parametrize(
    ("barding", "face", "lives"),
    [((), 2, False), ((), 3, True), (("bretonnian-barding",), 2, True)],
)
def test_a_fallen_riders_mount_is_lost_as_a_henchman_is(game, them, barding, face, lives):
    knights = Band(game, "bretonnians")
    knights.arm("leader", "warhorse", *barding)
    assert hurt(knights, them, 4, 4, face, who="leader").carries("warhorse") == lives


def test_outriders_keep_a_dead_riders_horse_and_replace_a_dead_horse_at_once(game, them):
    riders = Band(game, "imperial-outriders")
    riders.add("hussar", 3)
    fight(riders, them, out=[riders.model("hussar", number) for number in (1, 2, 3)])
    riders.do(roll_injury, dice=[*(1, 6), *(6, 1), *(6, 1)])
    assert (riders["hussar"].count, riders.stash, riders.gold) == (2, [], 100 - 40)
    assert riders["hussar"].carries("horse")


@pytest.mark.parametrize(
    ("drug", "dice", "mark"),
    [
        ("crimson-shade", (1, 2), "addicted"),
        ("crimson-shade", (2, 2), None),
        ("crimson-shade", (6, 6), "shade-quickened"),
        ("mad-cap-mushrooms", (1,), "stupidity"),
        ("mad-cap-mushrooms", (2,), None),
        ("mandrake-root", (1, 2), "mandrake"),
        ("mandrake-root", (2, 2), None),
        ("black-lotus", (), None),
    ],
)
def test_a_dose_that_was_used_is_struck_off_and_takes_its_toll(us, them, drug, dice, mark):
    us.arm("champion", drug)
    fight(us, them)
    us.do(count_the_cost, dice=dice, replies=[(f"{us['champion'].id}/4",)])
    assert not us["champion"].carries(drug)
    assert [injury.id for injury in us["champion"].injuries] == ([mark] if mark else [])


def test_an_addict_leaves_after_a_battle_without_his_dose(game, us, them):
    us.arm("champion", "crimson-shade")
    fight(us, them)
    us.do(count_the_cost, dice=(1, 1), replies=[(f"{us['champion'].id}/4",)])
    game.put(us.sequence.but(jobs=()))
    fight(us, them)
    us.do(count_the_cost)
    assert us["champion"] is None


def test_silk_is_ruined_on_three_or_less_if_its_wearer_fell(us, them):
    us.arm("champion", "cathayan-silk-clothes")
    hurt(us, them, 4, 4)
    us.do(count_the_cost, dice=[3])
    assert not us["champion"].carries("cathayan-silk-clothes")


def test_nurgles_rot_is_caught_and_eats_toughness(game, us):
    carnival = Band(game, "carnival-of-chaos", "tainted-one")
    carnival.arm("tainted-one", "nurgles-rot")
    fight(us, carnival)
    us.do(count_the_cost, dice=[6, 1], replies=[(f"{us['champion'].id}/1",)])
    assert us.profile("champion").T == 2
    assert us["leader"].injuries[0].id == "nurgles-rot"


def test_aenur_leaves_after_one_battle_and_the_countess_on_a_three(us, them):
    us.add("aenur")
    us.add("marianna-chevaux")
    fight(us, them)
    us.do(count_the_cost, dice=[3])
    assert us["aenur"] is us["marianna-chevaux"] is None


def test_a_mercenary_from_a_happening_is_paid_fee_and_upkeep_or_hurts_somebody(game, us, them):
    fight(us, them, sequels=(Sequel(title="", then=(fx.Mercenary(hireling="pit-fighter"),)),))
    before = game.state
    us.do(count_the_cost, replies=["yes"])
    assert (us.gold, us.count("pit-fighter")) == (100 - 30 - 15, 1)
    game.state = before
    us.do(count_the_cost, dice=[2, 2, 2], replies=["no"])
    assert us.profile("champion").M == 3


def test_the_plague_kills_henchmen_injures_heroes_and_lays_up_the_rest(game, us, them):
    us.add("warrior", 3)
    fight(us, them, sequels=(Sequel(title="", then=(fx.Plague(),)),))
    leader, champion = (2,), (1, 1, *(3, 6), *(2, 2))
    us.do(count_the_cost, dice=[1, 1, 1, 1, 1, *leader, *champion, 1, 5, 6])
    assert (us["leader"].misses, us.profile("champion").M, us.count("warrior")) == (1, 3, 2)
    fit = [(model.name, model.number) for model in models_of(game.state, us.id)]
    assert fit == [("champion", 1), ("warrior 3", 3)]


def test_a_dog_packs_victim_is_lost_without_an_injury_roll(us, them):
    lost = Sequel(title="", then=(fx.Leave(how="was lost", dead=True),), model=us.model("champion"))
    fight(us, them, out=["champion"], sequels=(lost,))
    us.do(do_next_job)
    assert us["champion"] is None


def deaths_in_36(game, band):
    before, dead, highest = game.state, 0, 0
    for faces in product(range(1, 7), repeat=2):
        game.state = before
        first_roll(game, band, *faces)
        outcome = next(each for each in game.state.all(Outcome) if each.chart)
        dead, highest = dead + (outcome.title == "Dead"), max(highest, outcome.roll)
    return Fraction(dead, 36), highest


@pytest.mark.parametrize(
    ("test", "odds"), [((3, 3), (Fraction(5, 36), 66)), ((3, 4), (Fraction(12, 36), 55))]
)
def test_a_mutiny_raises_a_fallen_leaders_death_from_5_to_12_in_36(game, us, them, test, odds):
    fight(us, them, out=["leader"], alliance="not-in-a-thousand-years")
    assert us.job is Job.MUTINY
    us.do(face_mutiny, dice=test)
    assert deaths_in_36(game, us) == odds


def test_a_mutiny_puts_a_standing_leader_out_of_action_with_a_plain_roll(game, us, them):
    fight(us, them, alliance="not-in-a-thousand-years")
    us.do(face_mutiny, dice=[6, 6])
    assert us.sequence.out == (us["leader"].id,)
    assert deaths_in_36(game, us) == (Fraction(5, 36), 66)


@pytest.mark.parametrize(("dice", "misses"), [((4, 4), 0), ((4, 5, 2), 1)])
def test_a_wary_alliance_can_make_a_random_hero_miss_a_game(us, them, dice, misses):
    us.add("youngblood")
    fight(us, them, alliance="watch-your-back")
    us.do(face_suspicion, dice=dice)
    assert [us[name].misses for name in ("leader", "champion", "youngblood")] == [0, 0, misses]


def test_a_dead_leaders_own_leadership_counts_and_no_hero_means_no_absence(game, us, them):
    fight(us, them, out=["leader", "champion"], alliance="watch-your-back")
    us.do(roll_injury, dice=[1, 1])
    us.do(roll_injury, dice=[3, 5, 2])
    before = game.state
    us.do(face_suspicion, dice=[4, 4])
    assert "passes" in game.events[2].text
    game.state = before
    us.do(face_suspicion, dice=[6, 6])
    assert us["champion"].misses == 2


def test_a_friendly_alliance_needs_no_test(us, them):
    fight(us, them, alliance="almost-friendly")
    assert us.job is Job.EXPERIENCE


def behead(band, them):
    hurt(band, them, 1, 1, who="leader")
    band.skip_to(Job.HEIR)


def test_command_passes_by_leadership_then_experience_then_a_die(game, us, them):
    us.add("youngblood", xp=30)
    us.add("champion", name="veteran", xp=9)
    us.add("champion", name="rival", xp=9)
    behead(us, them)
    us.do(name_heir, dice=[3, 3, 2, 5])
    assert leader_of(game.state, us.id).name == "rival"


def test_the_necromancer_succeeds_the_vampire_and_without_one_the_warband_ends(game, them):
    led, lost = Band(game, "undead", "necromancer"), Band(game, "undead", "dreg", "zombie")
    led.add("dreg", xp=40)
    behead(led, them)
    led.do(name_heir)
    assert leader_of(game.state, led.id).name == "necromancer"
    behead(lost, them)
    lost.do(name_heir, replies=["yes"])
    assert (warriors_of(game.state, lost.id), lost.sequence) == ((), None)


def test_a_death_is_corrected_either_way_with_a_reason(game, us, them):
    hurt(us, them, 1, 1)
    game.do(bring_back, game.state.all(Departed)[0].id, "The dice were read the wrong way")
    assert us["champion"].carries("sword")
    with pytest.raises(Refusal, match="reason"):
        game.do(record_death, us["leader"].id, 1, " ")
    game.do(record_death, us["leader"].id, 1, "It was the captain who fell")
    assert game.reported(Corrected)[0].reason == "It was the captain who fell"
    assert (us["leader"], us["champion"].leader) == (None, True)


def test_the_mark_of_onogal_gives_a_second_roll_to_the_leader_alone(game, them):
    band = Band(game, "marauders-of-chaos", "seer")
    for name in ("leader", "seer"):
        band.arm(name, "mark-of-onogal")
    fight(band, them, out=["leader", "seer"])
    band.do(roll_injury, dice=[1, 1, 4, 4], replies=["yes"])
    band.do(roll_injury, dice=[1, 1])
    assert (band["leader"].injuries, band["seer"]) == ((), None)


def test_swabbies_who_ran_are_lost_in_a_rout_and_bad_hardtack_costs_a_game(game, them):
    pirates = Band(game, "pirates")
    pirates.add("swabbie", 2)
    pirates.arm("leader", "hardtack")
    fight(pirates, them, routed=True)
    pirates.do(count_the_cost, dice=[1], replies=[(f"{pirates['leader'].id}/1",), ("2",)])
    assert (pirates["swabbie"].count, pirates["leader"].misses) == (1, 1)


def test_a_cold_blooded_leader_takes_the_lowest_two_of_three_dice(game, them):
    lizards = Band(game, "lizardmen", "skink-great-crest")
    fight(lizards, them, alliance=Level.WARY)
    lizards.do(face_suspicion, dice=[6, 3, 4])
    assert lizards["skink-great-crest"].misses == 0


def test_the_records_of_a_sequence_are_in_its_warbands_lane(game, us, them):
    hurt(us, them, 6, 1, replies=["hold"])
    records = [
        game.state.where(kind, warband=us.id) for kind in (Aftermath, Summary, Outcome, Captive)
    ]
    assert [{record.lane for record in kind} for kind in records] == [{warband_lane(us.id)}] * 4


def test_a_scar_that_only_helps_is_welcome():
    def welcome(**fields):
        return fx.Scar(id="scar", name="Scar", **fields).welcome

    assert welcome(changes=Changes(I=1)) and welcome(flags=(Flag.FEAR,))
    assert not welcome(changes=Changes(I=1, T=-1)) and not welcome(flags=(Flag.STUPIDITY,))
