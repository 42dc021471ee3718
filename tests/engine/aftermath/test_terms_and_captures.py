"""The later hirelings' terms, captures by rule, and the lists' own ways to advance and trade."""

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.amending import amend_aftermath
from app.engine.aftermath.captives import pay_ransom
from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.guide import play_out
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import ventures_open
from app.engine.aftermath.rare_items import go_on_venture, search_bonus
from app.engine.aftermath.records import Job
from app.engine.aftermath.recruiting import haggle, hagglers
from app.engine.aftermath.upkeep import bills, settle_upkeep
from app.engine.battle.handover import Takedown
from app.engine.content.lists import HIRELINGS
from app.engine.dice.answers import Asked
from app.engine.errors import Refusal
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.experience import learnable_skills
from app.engine.warbands.gear import make_gear, move_gear
from app.engine.warbands.hirelings import hire_hireling, hirelings_for
from app.engine.warbands.hiring import hire, recruit
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import book
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.prices import quote
from app.engine.warbands.records import STASH, KnownSpell, Warband
from app.engine.warbands.roster import hero_limit, market_of, warriors_of
from app.engine.warbands.trade import buy, receive
from tests.engine.aftermath.field import Band, fight
from tests.engine.warbands.bands import hire_found

DEAD, RECOVERS, SKILL, TALENT = [1, 1], [4, 4], [1, 1], [6, 6]


@pytest.fixture
def them(game):
    game.put(RosterSettings(unofficial_wares=True, experimental_wares=True))
    return Band(game, "skaven")


def owed(band):
    return [str(bill) for bill in bills(band.game.state, band.id)]


def problems(band):
    return " ".join(problem.text for problem in roster_problems(band.game.state, band.id))


def skills(warrior):
    return [skill.id for skill in warrior.skills]


def advance(band, name, **script):
    band.change(name, extra_advances=1)
    band.game.do(roll_advance, band[name].id, **script)


def seasoned(band):
    band.game.put(band.game.state.get(Warband, band.id).but(battles=1))
    band.give(gold=400)


def ventures(band):
    return [venture.id for _, venture in ventures_open(band.game.state, band.sequence)]


def at_market(band, them, **battle):
    fight(band, them, **battle)
    band.skip_to(Job.SEARCH)


# Fees and upkeep


@pytest.mark.parametrize(("employer", "fee"), [("reikland", 10), ("skaven", 15)])
def test_a_beggar_asks_more_of_the_evil(game, them, employer, fee):
    us = Band(game, employer)
    us.do(hire_hireling, "beggar")
    assert us.gold == 100 - fee


@pytest.mark.parametrize(("employer", "bill"), [("reikland", "20 gc"), ("middenheim", "10 gc")])
def test_a_white_wolf_serves_middenheim_for_half(game, them, employer, bill):
    us = Band(game, employer, "knight-of-the-white-wolf")
    fight(us, them)
    assert owed(us) == [bill]


@pytest.mark.parametrize(
    ("foe", "fell", "bill"), [("undead", 1, "5 gc"), ("undead", 0, "15 gc"), ("skaven", 1, "15 gc")]
)
def test_a_witch_hunter_is_cheap_once_an_unholy_leader_falls(game, foe, fell, bill):
    us, them = Band(game, "reikland", "hired-witch-hunter"), Band(game, foe)
    fight(us, them, felled=[("leader", them.model("leader"))] * fell)
    assert owed(us) == [bill] and us.job is Job.EXPERIENCE


@pytest.mark.parametrize("paid", [False, True])
@pytest.mark.parametrize(("fell", "price"), [(False, 5), (True, 15)])
def test_an_amended_result_reprices_the_witch_hunter(game, fell, price, paid):
    us, them = Band(game, "reikland", "hired-witch-hunter"), Band(game, "undead")
    before = fight(us, them, felled=[("leader", them.model("leader"))] * fell)
    game.do(book, us.id, "Savings", gold=50)
    us.skip_to(Job.UPKEEP)
    purse = us.gold
    if paid:
        us.do(settle_upkeep, us["hired-witch-hunter"].id, True)
    blow = Takedown(victim=them.model("leader"), by=us.model("leader"))
    game.do(amend_aftermath, before, before.but(takedowns=(blow,) * (not fell)), "We forgot")
    assert purse - us.gold + sum(bill.gold for bill in bills(game.state, us.id)) == price


@pytest.mark.parametrize("fell", [False, True])
def test_an_amended_result_changes_whether_an_abomination_needs_a_shard(game, them, fell):
    us = Band(game, "necrarchs", "abomination")
    before = fight(us, them, out=["abomination"] * fell, by="leader")
    them.do(award_experience)
    blows = (Takedown(victim=us.model("abomination"), by=them.model("leader")),) * (not fell)
    game.do(amend_aftermath, before, before.but(takedowns=blows), "We forgot")
    assert owed(us) == ["1 shard"] * (not fell) and them.shards == (not fell)


@pytest.mark.parametrize(
    ("employer", "hired"),
    [("witch-hunters", ["hired-witch-hunter"]), ("reikland", ["ninja-gnoblar", "ogre-bodyguard"])],
)
def test_some_will_not_stay_in_certain_company(game, them, employer, hired):
    us = Band(game, employer, *hired)
    assert ("will not serve with" in problems(us)) == (employer == "reikland")
    fight(us, them)
    us.do(count_the_cost)
    assert us[hired[0]] is None


def test_an_unpaid_gaoler_stays_beside_a_priest_but_sits_out_until_he_is_paid(game, them):
    us = Band(game, "witch-hunters", "gaoler", "warrior-priest")
    fight(us, them)
    us.skip_to(Job.UPKEEP)
    us.do(settle_upkeep, us["gaoler"].id, False, replies=["wait"])
    assert us["gaoler"].misses == 1 and owed(us) == []
    fight(us, them, fielded=(us.model("leader"),))
    assert owed(us) == ["15 gc"]


def test_a_fallen_abomination_gives_up_its_shard_and_needs_another(game, them):
    us = Band(game, "necrarchs", "abomination")
    fight(us, them, out=["abomination"], by="leader")
    them.do(award_experience)
    assert them.shards == 1 and owed(us) == ["1 shard"]
    us.skip_to(Job.UPKEEP)
    us.do(settle_upkeep, us["abomination"].id, False, replies=["wait"])
    assert us["abomination"].misses == 1


def test_a_prospector_keeps_the_shards_that_he_picked_up(game, them):
    us = Band(game, "reikland", "old-prospector")
    fight(us, them, shards=3)
    us.do(count_the_cost, dice=[2], replies=["2"])
    assert us.shards == 1


def test_priests_for_hire_fill_a_heros_place_and_the_wolf_priest_a_champions(game):
    us = Band(game, "middenheim", "champion", "champion", "priest-of-morr")
    assert hero_limit(game.state, us.id) == 5 and "too many" not in problems(us)
    us.add("wolf-priest-of-ulric")
    assert hero_limit(game.state, us.id) == 4 and "too many Champions" in problems(us)


def test_sigmund_takes_an_arm_for_his_fee(game, them):
    us = Band(game, "undead")
    us.do(hire_found, "sigmund-spindle", replies=[us["leader"].id])
    assert us.gold == 100 and us["leader"].injuries[0].flags == ("one-armed",)


@pytest.mark.parametrize(
    ("employer", "dice", "comes"),
    [("reikland", [], True), ("halflings", [3], False), ("halflings", [4], True)],
)
def test_william_comes_to_strangers_on_a_four(game, them, employer, dice, comes):
    us = Band(game, employer)
    assert bool(us.do(hire_found, "william-schakestange", dice=dice)) == comes


def test_william_makes_much_of_one_daring_underdog(game, them):
    us = Band(game, "reikland", "warrior", "william-schakestange")
    fight(us, them, ratings=(100, 101))
    us.do(count_the_cost, dice=[1, 3], replies=[[us["leader"].id, us["warrior"].id]])
    assert (us["leader"].xp, us["warrior"].xp) == (23, 0)
    other = Band(game, "reikland", "william-schakestange")
    fight(other, them, ratings=(101, 100))
    assert other.job is Job.EXPERIENCE


def test_after_a_defeat_the_crow_master_may_vanish_with_the_greenest(game, them):
    us = Band(game, "reikland", "champion", "crow-master")
    us.add("warrior", 2)
    fight(us, them)
    us.do(count_the_cost, dice=[1])
    assert us["crow-master"] is None and us.count("warrior") == 1 and us["champion"]


def test_a_dog_of_war_hires_as_mercenaries_do(game):
    us, elf = Band(game, "maneaters"), HIRELINGS.latest().by_id["elf-ranger"]
    assert elf not in hirelings_for(game.state, us.id)
    us.teach("leader", "dog-of-war")
    assert elf in hirelings_for(game.state, us.id)


# Captures


def test_a_slaver_sells_a_hero_for_tens_and_a_henchman_for_threes(game):
    us, them = Band(game, "reikland", "champion"), Band(game, "skaven", "slaver")
    us.add("warrior", 2)
    fight(us, them, out=["champion", "warrior"], by="slaver")
    us.do(roll_injury, dice=[4], replies=["yes"])
    us.do(roll_injury, dice=[5], replies=["no"])
    assert us["champion"] and us.count("warrior") == 1
    assert (us.gold, them.gold) == (100 - 40, 100 + 40 + 15)


def test_two_of_a_group_can_wait_to_be_bought_back(game):
    us, them = Band(game, "reikland"), Band(game, "skaven", "slaver")
    us.add("warrior", 3)
    us.give(gold=-100)
    fight(us, them, out=[us.model("warrior", 1), us.model("warrior", 2)], by="slaver")
    us.do(roll_injury, dice=[1, 2], replies=["yes", "yes"])
    us.give(gold=9)
    us.skip_to(Job.RANSOM)
    us.do(pay_ransom)
    us.do(pay_ransom)
    us.do(play_out)
    assert (us.gold, us["warrior"].count, us["warrior"].misses) == (0, 3, 0)


def test_a_bounty_hunters_mark_pays_half_his_fee_and_in_victory_experience(game):
    us, them = Band(game, "reikland", "champion"), Band(game, "middenheim", "bounty-hunter")
    fight(us, them, out=["leader", "champion"], by="bounty-hunter")
    us.do(roll_injury, dice=[2], replies=["yes", "exchange"])
    us.do(roll_injury, dice=RECOVERS, replies=["no"])
    assert (them.gold, them["bounty-hunter"].xp) == (100 + 60 // 2, 2)


@pytest.mark.parametrize(
    ("captors", "item", "dice", "replies"),
    [
        ("clan-moulder", "thingcatcher", [], []),
        ("court-of-profane-pleasures", "slaaneshi-man-catcher", [], ["yes"]),
        ("black-dwarfs", "man-catcher engine-of-chaos", [], ["yes"]),
        ("cursed-cavalcade", "cavalcade-misericordia", [5], ["yes"]),
    ],
)
def test_some_weapons_take_a_man_alive_but_never_an_ogre(game, captors, item, dice, replies):
    us, them = Band(game, "ostlanders", "kin", "ogre"), Band(game, captors)
    them.arm("leader", *item.split())
    if captors == "clan-moulder":
        them.teach("leader", "subjugator-of-mankind")
    fight(us, them, out=["kin", "ogre"], by="leader")
    us.do(roll_injury, dice=[*dice, 2], replies=[*replies, "sell"])
    us.do(roll_injury, dice=[3])
    assert us["kin"] is None and us["ogre"] and them.gold == 110


def test_the_players_say_whether_the_slaver_did_it_if_nobody_noted_the_blow(game):
    us, them = Band(game, "reikland"), Band(game, "skaven", "slaver")
    fight(us, them, out=["leader"])
    us.do(roll_injury, dice=RECOVERS, replies=["no"])
    assert us["leader"]


# Injuries


def test_a_medicine_chest_is_used_up_on_one_second_roll(game, them):
    us = Band(game, "reikland", "champion")
    us.do(receive, make_gear(game.state, "medicine-chest"))
    fight(us, them, out=["leader", "champion"])
    us.do(roll_injury, dice=DEAD + RECOVERS, replies=["yes"])
    us.do(roll_injury, dice=DEAD)
    assert us["leader"] and us["champion"] is None and us.stash == []


def test_a_surgeon_rolls_one_die_of_one_minion_again(game, them):
    us = Band(game, "masters-of-horror", "hunchback", "bitten")
    us.teach("leader", "surgeon")
    fight(us, them, out=["leader", "hunchback", "bitten"])
    us.do(roll_injury, dice=[2, 2])
    us.do(roll_injury, dice=[*DEAD, 4], replies=["0+0"])
    us.do(roll_injury, dice=[1])
    assert us["leader"].injuries and not us["hunchback"].injuries and us["bitten"] is None


def test_a_journal_moves_a_die_in_place_of_the_medics_second_roll(game, them):
    us = Band(game, "grave-robbers", "junior-medic")
    us.arm("junior-medic", "surgeons-journal")
    fight(us, them, out=["leader"])
    us.do(roll_injury, dice=[3, 1], replies=["no", "0+1"])
    assert not us["leader"].injuries


@pytest.mark.parametrize("fearless", [True, False])
def test_a_fearless_trapper_survives_a_three(game, them, fearless):
    us = Band(game, "beastmen-raiders", "ungor-trapper")
    if fearless:
        us.teach("ungor-trapper", "fearless")
    fight(us, them, out=["ungor-trapper"])
    us.do(roll_injury, dice=[3])
    assert bool(us["ungor-trapper"]) == fearless


@pytest.mark.parametrize(
    ("die", "replies", "saved"), [(4, ["yes"], True), (4, ["no"], False), (3, [], False)]
)
def test_a_paid_gravesman_brings_back_a_dead_heros_gear(game, them, die, replies, saved):
    us = Band(game, "reikland", "champion", "gravesman")
    us.arm("champion", "sword")
    fight(us, them, out=["champion"])
    us.do(roll_injury, dice=[*DEAD, die], replies=replies)
    expected = (["sword"], 85, []) if saved else ([], 100, ["15 gc"])
    assert (us.stash, us.gold, owed(us)) == expected


# Experience and advances


@pytest.mark.parametrize(("die", "xp"), [(4, 21), (5, 22)])
def test_felling_a_runt_teaches_only_on_a_five(game, die, xp):
    us, them = Band(game), Band(game, "snotlings", "runt")
    fight(us, them, felled=[("leader", them.model("runt"))])
    them.do(roll_injury, dice=[1])
    us.do(award_experience, dice=[die])
    assert us["leader"].xp == xp


@pytest.mark.parametrize(("dice", "xp"), [([3, 3], 1), ([3, 4], 0)])
def test_a_construct_learns_on_a_leadership_test_and_revived_zombies_always(game, them, dice, xp):
    us = Band(game, "masters-of-horror", "flesh-construct", "zombie")
    if xp:
        us.teach("leader", "apt-revitalist")
    fight(us, them)
    us.do(award_experience, dice=dice)
    assert (us["flesh-construct"].xp, us["zombie"].xp) == (xp, xp)


@pytest.mark.parametrize(
    ("hired", "more", "never"),
    [
        ("human-scout", {"quick-shot", "eagle-eyes", "trick-shooter"}, "pistolier"),
        ("mule-skinner", {"streetwise", "haggle"}, "wyrdstone-hunter"),
    ],
)
def test_some_hirelings_learn_a_few_skills_from_outside_their_lists(game, hired, more, never):
    us = Band(game, "reikland", hired)
    open_to_him = {skill.id for skill in learnable_skills(game.state, us[hired])}
    assert more <= open_to_him and never not in open_to_him


def test_a_dark_mage_may_turn_to_lesser_magic(game):
    us = Band(game, "reikland", "dark-mage")
    advance(us, "dark-mage", dice=[*SKILL, 1], replies=["new-spell/lesser"])
    assert [spell.name for spell in us["dark-mage"].spells] == ["Fires of U'Zhul"]


@pytest.mark.parametrize("ogres", ["maneaters", "ogre-hunting-party"])
def test_a_maneater_learns_a_second_skill_with_the_first(game, ogres):
    us = Band(game, ogres)
    advance(us, "leader", dice=SKILL, replies=["maneater", "eagle-eyes"])
    assert skills(us["leader"])[-2:] == ["maneater", "eagle-eyes"]
    assert len(us["leader"].advances) == 1


def test_a_big_bully_learns_a_strength_skill_with_it(game):
    us = Band(game, "snotlings", "bigsnot")
    advance(us, "bigsnot", dice=SKILL, replies=["big-bully", "mighty-blow"])
    assert skills(us["bigsnot"])[-2:] == ["big-bully", "mighty-blow"]


def test_only_one_trapper_starts_with_infiltration(game):
    us = Band(game, "ogre-hunting-party")
    assert skills(us.do(hire, "trapper", replies=["infiltration"])) == ["infiltration"]
    later = [skills(game.at_random(hire, us.id, "trapper", price=0)) for _ in range(8)]
    assert {id_ for (id_,) in later} == {"set-traps", "net-maker", "scent-hound"}


def test_a_youngun_with_the_blood_can_prove_himself(game):
    us = Band(game, "black-orcs", "youngun")
    us.change("youngun", xp=25, settled_xp=25)
    assert "proven-warrior" not in [s.id for s in learnable_skills(game.state, us["youngun"])]
    us.do(buy, "black-orc-blood", us["youngun"].id)
    advance(us, "youngun", dice=SKILL, replies=["proven-warrior"])
    assert "mighty-blow" in [s.id for s in learnable_skills(game.state, us["youngun"])]


def promoted(band):
    return next(w for w in warriors_of(band.game.state, band.id) if w.promoted_from)


def test_a_squire_is_knighted_in_place_of_his_first_advance_even_as_a_fourth(game):
    us = Band(game, "bretonnian-chapel-guard", "squire", *["knight-errant"] * 3)
    advance(us, "squire", dice=TALENT, replies=["yes", ["combat", "speed"]])
    knight = promoted(us)
    assert (knight.type_id, knight.equipment) == ("knight-errant", ("knight",))
    assert (knight.skill_lists, knight.extra_advances) == (("combat", "speed", "special"), 0)
    assert knight.profile == us.rules.types["squire"].profile and "too many" not in problems(us)


def test_a_grunt_becomes_a_wizard_by_two_talents(game):
    us = Band(game, "sorcerous-society", "grunt")
    us.change("leader", spells=(KnownSpell(name="One"),))
    advance(us, "grunt", dice=TALENT, replies=["yes"])
    pupil = promoted(us)
    assert (pupil.type_id, pupil.rank, pupil.extra_advances) == ("untrained", "henchman", 0)
    advance(us, pupil.name, dice=[*TALENT, 1], replies=[["academic", "speed"], "fire", "yes"])
    wizard = promoted(us)
    assert (wizard.rank, wizard.lore, len(wizard.spells)) == ("hero", "fire", 1)


@pytest.mark.parametrize(("reply", "left"), [("yes", "mage"), ("no", "leader")])
def test_a_mage_who_outdoes_his_master_duels_him(game, reply, left):
    us = Band(game, "sorcerous-society", "mage")
    advance(us, "mage", dice=[*SKILL, 1], replies=["new-spell", reply])
    assert [(w.name, w.leader) for w in warriors_of(game.state, us.id)] == [(left, True)]


def test_a_wheelo_advances_on_the_heroes_table(game):
    us = Band(game, "snotlings", "wheelo")
    advance(us, "wheelo", dice=SKILL, replies=["sprint"])
    assert skills(us["wheelo"]) == ["sprint"]


def test_a_promoted_snotling_is_offered_neither_strength_nor_academic_skills(game):
    us = Band(game, "snotlings", "runt")
    with pytest.raises(Asked) as asked:
        advance(us, "runt", dice=TALENT)
    offered = [option.id for option in asked.value.question.options]
    assert offered == ["combat", "shooting", "speed", "special"]


def test_under_a_thrall_one_acolyte_joins_the_undead(game, them):
    us = Band(game, "necrarchs", "thrall", "acolyte")
    us.add("acolyte", name="other")
    at_market(us, them)
    assert ventures(us) == []
    game.do(remove_warrior, us["leader"].id, "Staked")
    us.change("thrall", leader=True)
    before = us.profile("acolyte")
    us.do(go_on_venture, us["acolyte"].id, "new-thrall")
    assert "no-pain" in us["acolyte"].flags and us.profile("acolyte") == before
    assert ventures(us) == [] and "too many" not in problems(us)


# Trade


@pytest.mark.parametrize(
    ("item", "dice", "stolen", "hanged"),
    [
        ("sword", [2], True, False),
        ("sword", [1, 5], False, False),
        ("weeping-blades", [5, 5], True, False),
        ("weeping-blades", [4, 5, 6], False, True),
    ],
)
def test_a_thief_steals_on_two_or_by_beating_a_rarity(game, them, item, dice, stolen, hanged):
    us = Band(game, "skaven", "thief")
    at_market(us, them)
    us.do(go_on_venture, us["thief"].id, "theft", dice=dice, replies=["melee", item])
    assert us.stash == [item] * stolen and (us["thief"] is None) == hanged


def test_a_charmer_catches_snakes_up_to_five(game, them):
    us = Band(game, "reikland", "snake-charmer", *["charmed-snake"] * 4)
    at_market(us, them)
    us.do(go_on_venture, us["snake-charmer"].id, "snake", dice=[1])
    assert us.count("charmed-snake") == 5
    game.put(us.sequence.but(ventures=()))
    assert ventures(us) == []


def test_a_cathayan_merchant_has_markets_of_his_own(game, them):
    us = Band(game, "reikland", "cathayan-merchant")
    at_market(us, them)
    assert ventures(us) == ["eastern-markets"]
    merchant = us["cathayan-merchant"].id
    us.do(go_on_venture, merchant, "eastern-markets", dice=[4], replies=["1", ["0"]])
    assert (us.stash, us.gold) == (["ithilmar-armour"], 10)


def test_a_runesmith_who_stood_takes_gold_off_plain_arms_alone(game, them):
    us, smith = Band(game, "reikland", "runesmith-journeyman"), "runesmith-journeyman"
    fight(us, them)
    us.skip_to(Job.RECRUIT)
    us.do(buy, "bow")
    with pytest.raises(Refusal, match="his wares"):
        us.do(haggle, us[smith].id)
    assert hagglers(game.state, us.sequence.but(out=(us[smith].id,))) == []
    us.do(buy, "light-armour")
    us.do(haggle, us[smith].id, dice=[3, 4])
    assert us.gold == 100 - 10 - 20 + 7


def test_a_swordsmith_finds_cathayan_swords_by_his_experience(game, them):
    us = Band(game, "battle-monks-of-cathay")
    us.add("swordsmith", xp=5)

    def bonus(item):
        return search_bonus(game.state, us["leader"], quote(game.state, us.id, item))

    assert bonus("dragon-sword") == bonus("cathayan-longsword") == bonus("elven-cloak") + 2


def test_a_slayer_pirate_finds_the_ale_and_drinks_some(game):
    us = Band(game, "reikland", "dwarf-slayer-pirate")
    ale = quote(game.state, us.id, "bugmans-ale")
    assert (ale.rarity, ale.price) == (6, "50+5D6")


@pytest.mark.parametrize(("die", "won"), [(4, True), (5, False)])
def test_a_bearcloak_is_won_by_strength(game, them, die, won):
    us = Band(game, "mazzalupo", "sheepherder")
    seasoned(us)
    us.do(buy, "bearcloak", us["sheepherder"].id, dice=[die])
    assert (us["sheepherder"].carries("bearcloak"), us.gold) == (won, 490)


def test_a_paragon_has_one_horse_at_half_price(game):
    us = Band(game, "order-of-the-mare")
    us.give(gold=100)
    us.do(buy, "warhorse", us["leader"].id, replies=["yes"])
    us.do(move_gear, us["leader"].id, len(us["leader"].gear) - 1, STASH)
    us.do(buy, "warhorse", us["leader"].id)
    assert us.gold == 200 - 40 - 80


def test_a_chapel_knight_never_parts_with_his_lords_gift(game):
    us = Band(game, "bretonnian-chapel-guard")
    us.do(buy, "heavy-armour", us["leader"].id, replies=["yes"])
    assert us.gold == 75
    with pytest.raises(Refusal, match="cannot part"):
        us.do(move_gear, us["leader"].id, len(us["leader"].gear) - 1, STASH)


@pytest.mark.parametrize(
    ("list_id", "first", "count", "other"),
    [
        ("order-of-the-mare", "dame-of-the-mare", 1, "bowman"),
        ("sons-of-hashut", "hobgoblin", 4, "champion"),
    ],
)
def test_some_places_are_filled_before_any_other(game, list_id, first, count, other):
    us = Band(game, list_id)
    seasoned(us)
    with pytest.raises(Refusal, match="first"):
        us.do(hire, other)
    game.at_random(hire, us.id, first, count)
    us.do(hire, other)
    assert us.count(other) == 1


def test_a_chaos_dwarf_veteran_takes_half_as_much_again_from_the_pool(game):
    us = Band(game, "sons-of-hashut")
    us.add("hobgoblin", 4)
    us.add("chaos-dwarf-warrior", xp=3)
    seasoned(us)
    game.put(market_of(game.state, us.id).but(veteran_xp=7))
    game.do(recruit, us["chaos-dwarf-warrior"].id)
    assert market_of(game.state, us.id).veteran_xp == 7 - 5
