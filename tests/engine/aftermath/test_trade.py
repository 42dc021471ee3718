import pytest

from app.engine.aftermath import invariants
from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.exploration import visit
from app.engine.aftermath.guide import do_next_job, play_out
from app.engine.aftermath.progress import searchers, steps_left, unfinished
from app.engine.aftermath.rare_items import (
    character_odds,
    go_on_venture,
    search,
    search_bonus,
    search_odds,
    seek_character,
)
from app.engine.aftermath.records import (
    Aftermath,
    AftermathSettings,
    Boon,
    Job,
    Step,
    Summary,
    Terms,
)
from app.engine.aftermath.recruiting import (
    finish_recruiting,
    haggle,
    roll_veterans,
    sell_through_merchant,
)
from app.engine.aftermath.sequence import (
    AFTER_A_FIGHT,
    battle_notes,
    close_trade,
    open_trading,
    settle_elsewhere,
)
from app.engine.aftermath.summary import changes
from app.engine.aftermath.upkeep import bills, settle_upkeep
from app.engine.aftermath.wyrdstone import sell_wyrdstone, wyrdstone_price
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.dice.answers import Answers, Asked
from app.engine.errors import Refusal
from app.engine.warbands.hirelings import hire_hireling
from app.engine.warbands.hiring import hire, recruit
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.magic import study_tome
from app.engine.warbands.prices import quote
from app.engine.warbands.records import Departed, Warband
from app.engine.warbands.roster import places_filled
from app.engine.warbands.trade import buy, stash_items
from tests.engine.aftermath.field import Band, fight

PRICES = {
    (1, 3): (45, 60, 75, 90, 110, 120, 145, 155),
    (4, 6): (40, 55, 70, 80, 100, 110, 130, 140),
    (7, 9): (35, 50, 65, 70, 90, 100, 120, 130),
    (10, 12): (30, 45, 60, 65, 80, 90, 110, 120),
    (13, 15): (30, 40, 55, 60, 70, 80, 100, 110),
    (16, 20): (25, 35, 50, 55, 65, 70, 90, 100),
}


@pytest.fixture
def us(game):
    return Band(game, "reikland", "champion")


@pytest.fixture
def them(game):
    return Band(game, "skaven")


def after(band, them, job, **how):
    fight(band, them, **how)
    band.skip_to(job)
    return band


@pytest.mark.parametrize(("sizes", "prices"), PRICES.items())
def test_every_price_of_wyrdstone_without_counting_hirelings(game, sizes, prices):
    for size in sizes:
        band = Band(game, "reikland", "ogre-bodyguard")
        if size > 1:
            band.add("warrior", size - 1)
        assert [wyrdstone_price(game.state, band.id, n) for n in range(1, 10)] == [
            *prices,
            prices[-1],
        ]


def test_hochland_sells_as_one_size_smaller(game):
    bandits = Band(game, "hochland-bandits")
    bandits.add("thug", 3)
    assert wyrdstone_price(game.state, bandits.id, 1) == 45


def test_there_is_one_sale_and_shards_may_be_held_back(us, them):
    after(us, them, Job.SALE, shards=5)
    with pytest.raises(Refusal, match="cannot sell 6"):
        us.do(sell_wyrdstone, 6)
    us.do(sell_wyrdstone, 3, 2, "a buyer")
    assert (us.gold, us.shards) == (100 + 2 * 75, 2)
    with pytest.raises(Refusal, match="no sale left"):
        us.do(sell_wyrdstone, 1)


@pytest.mark.parametrize(("dice", "change"), [((2, 3, 4), -7), ((3, 3, 4), 7), ((6, 3, 4, 5), 12)])
def test_a_stone_cutter_gambles_on_the_price(us, them, dice, change):
    us.add("merchant")
    us.teach("merchant", "stone-cutter")
    after(us, them, Job.SALE, shards=1).do(sell_wyrdstone, 1, dice=dice, replies=["yes"])
    assert us.gold == 100 + 45 + change


def test_upkeep_follows_the_sale_and_the_unpaid_leave(us, them):
    us.add("ogre-bodyguard")
    us.add("halfling-scout")
    after(us, them, Job.SALE, shards=1).do(do_next_job)
    assert us.job is Job.UPKEEP
    us.do(settle_upkeep, us["ogre-bodyguard"].id, True)
    us.do(settle_upkeep, us["halfling-scout"].id, False)
    assert (us.gold, us["halfling-scout"], us.job) == (100 + 45 - 30, None, Job.SEARCH)


@pytest.mark.parametrize(
    ("list_id", "hirelings", "enemy", "owed"),
    [
        ("reikland", ["elf-ranger"], "skaven", [20]),
        ("reikland", ["elf-ranger", "dwarf-troll-slayer"], "skaven", [40, 20]),
        ("pirates", ["elf-ranger", "dwarf-troll-slayer"], "skaven", [40, 20 + 20]),
        ("shadow-warriors", ["dwarf-troll-slayer"], "skaven", [20]),
        ("reikland", ["beast-hunter"], "skaven", [15]),
        ("reikland", ["beast-hunter"], "beastmen-raiders", []),
        ("orcs-and-goblins", ["troll"], "skaven", [15]),
        ("black-orcs", ["troll"], "skaven", [20]),
    ],
)
def test_what_upkeep_comes_to(game, list_id, hirelings, enemy, owed):
    band = Band(game, list_id, *hirelings)
    fight(band, Band(game, enemy))
    assert [bill.gold for bill in bills(game.state, band.id)] == owed


def test_the_sale_keeps_back_a_shard_for_nicodemus(us, them):
    us.add("nicodemus")
    after(us, them, Job.SALE, shards=3).do(do_next_job)
    us.do(do_next_job)
    assert (us.gold, us.shards, us["nicodemus"].name) == (160, 0, "nicodemus")


def test_an_unpaid_troll_eats_two_goblins_or_takes_short_rations(game, them):
    orcs, black = Band(game, "orcs-and-goblins", "troll"), Band(game, "black-orcs", "troll")
    orcs.add("goblin-warrior", 3)
    after(orcs, them, Job.UPKEEP).do(settle_upkeep, orcs["troll"].id, False, replies=["eat"])
    assert (orcs["goblin-warrior"].count, orcs.count("troll")) == (1, 1)
    black.give(gold=-90)
    after(black, them, Job.UPKEEP).do(settle_upkeep, black["troll"].id, False, replies=["rations"])
    assert (black.gold, places_filled(game.state, black.id)) == (5, 3)


def test_the_rule_books_pool_of_seven_hires_one_at_seven_or_two_at_three(game, us, them):
    old, young = us.add("warrior", xp=7).id, us.add("marksman", xp=3).id
    after(us, them, Job.VETERANS).do(roll_veterans, dice=[3, 4])
    before = game.state
    game.do(recruit, old)
    assert us.gold == 100 - 25 - 2 * 7
    with pytest.raises(Refusal, match="veteran pool has 0"):
        game.do(recruit, young)
    game.state = before
    game.do(recruit, young)
    game.do(recruit, young)
    with pytest.raises(Refusal, match="veteran pool has 1"):
        game.do(recruit, young)
    game.state = before
    us.do(finish_recruiting)
    with pytest.raises(Refusal, match="veteran pool has 0"):
        game.do(recruit, young)


def test_a_hero_has_one_search_and_a_find_is_bought_into_the_stash(us, them):
    after(us, them, Job.SEARCH)
    assert not us.do(search, us["leader"].id, "hunting-arrows", dice=[3, 4])
    with pytest.raises(Refusal, match="cannot search now"):
        us.do(search, us["leader"].id, "hunting-arrows")
    assert us.do(search, us["champion"].id, "hunting-arrows", dice=[4, 4, 3], replies=["yes"])
    assert (us.gold, us.stash, us.job) == (100 - 25 - 3, ["hunting-arrows"], Job.RECRUIT)


def test_a_find_is_offered_only_to_the_heroes_who_can_use_it(us, them):
    us.change("champion", flags=(Flag.NO_MISSILE,))
    after(us, them, Job.SEARCH).give(gold=200)
    answers = Answers()
    us.game.put(Boon(id="guide", warband=us.id, kind=BoonKind.SURE_FIND, name="A guide"))
    with pytest.raises(Asked) as asked:
        us.game.attempt(answers, search, us.id, us["champion"].id, "pistol")
    answers.choices[asked.value.question.key] = ("yes",)
    with pytest.raises(Asked) as asked:
        us.game.attempt(answers, search, us.id, us["champion"].id, "pistol")
    assert [option.id for option in asked.value.question.options] == [us["leader"].id, "yes", "no"]


def test_a_find_that_is_too_dear_waits_in_the_market(us, them):
    after(us, them, Job.SEARCH).do(search, us["leader"].id, "gromril-armour", dice=[6, 5])
    us.give(gold=50)
    us.do(buy, "gromril-armour")
    assert (us.gold, us.stash) == (0, ["gromril-armour"])


def test_a_gromril_weapon_costs_four_times_the_plain_one(us, them):
    after(us, them, Job.SEARCH)
    us.do(search, us["leader"].id, "gromril-weapon", dice=[6, 5], replies=["sword", "yes"])
    assert us.gold == 100 - 40


def test_fallen_heroes_grave_guards_and_those_without_a_trip_cannot_search(game, us, them):
    after(us, them, Job.SEARCH, out=["leader"])
    assert searchers(game.state, us.sequence) == [us["champion"]]
    dead = after(Band(game, "restless-dead", "grave-guard"), them, Job.SEARCH)
    assert searchers(game.state, dead.sequence) == [dead["leader"]]
    home = after(Band(game), them, Job.SEARCH, terms=Terms(searchers=(), no_recruits="No trip."))
    assert home.job is Job.RECRUIT
    with pytest.raises(Refusal, match="No trip"):
        home.do(hire, "warrior")


def test_rarity_modifiers(game, us):
    def bonus(band, item="lucky-charm"):
        return search_bonus(game.state, band["leader"], quote(game.state, band.id, item))

    assert (
        bonus(Band(game, "marienburg"))
        == bonus(Band(game, "marauders-of-chaos", variant="norse"))
        == 1
    )
    assert bonus(Band(game, "arabian-tomb-raiders", "bedouin", "bedouin")) == 1
    nuln = Band(game, "gunnery-school-of-nuln")
    assert (bonus(nuln, "handgun"), bonus(nuln)) == (2, 0)
    us.teach("leader", "streetwise")
    us.do(visit, "33333", dice=[5])
    us.change("leader", gear=game.state.get(Warband, us.id).stash)
    assert bonus(us) == 2 + 1
    assert search_odds(game.state, us["leader"], quote(game.state, us.id, "elf-bow")) == 10 / 36


def test_a_liches_necromancer_keeps_the_best_two_of_three_dice(game, them):
    dead = after(Band(game, "restless-dead", "necromancer"), them, Job.SEARCH)
    assert dead.do(search, dead["necromancer"].id, "lucky-charm", dice=[3, 1, 3], replies=["no"])


def test_chaos_armour_comes_easier_and_cheaper_to_the_proven(game, them):
    norse = Band(game, "norse")
    norse.give(gold=100)
    after(norse, them, Job.SEARCH, felled=[("leader", them.model("leader"))])
    norse.do(search, norse["leader"].id, "chaos-armour", dice=[6, 6], replies=["yes"])
    assert norse.gold == 200 - (185 - 20)


def test_a_familiar_is_paid_for_even_when_the_search_fails(game, us, them):
    game.put(RosterSettings(unofficial_wares=True))
    after(us, them, Job.SEARCH).do(search, us["leader"].id, "familiar", dice=[1, 1, 4])
    assert (us.gold, us.stash) == (100 - 24, [])


@pytest.mark.parametrize(("lenient", "highest"), [(False, 3), (True, 4)])
def test_a_special_character_is_found_on_a_roll_under_initiative(game, us, them, lenient, highest):
    game.put(*[AftermathSettings(found_on_initiative=True)] * lenient)
    after(us, them, Job.SEARCH)
    assert character_odds(game.state, us["leader"]) == highest / 6
    assert not us.do(seek_character, us["champion"].id, "johann-the-knife", dice=[highest])
    assert us.do(seek_character, us["leader"].id, "johann-the-knife", dice=[highest])
    us.do(hire_hireling, "johann-the-knife")
    assert us.gold == 30


def test_haggling_takes_2d6_off_one_item_down_to_one_crown(us, them):
    us.teach("leader", "haggle")
    after(us, them, Job.RECRUIT).do(buy, "sword")
    us.do(haggle, us["leader"].id, dice=[6, 6])
    assert us.gold == 99
    us.do(buy, "sword")
    with pytest.raises(Refusal, match="cannot haggle now"):
        us.do(haggle, us["leader"].id)


def test_haggling_knows_gear_from_fees_and_beats_down_one_piece_of_a_groups(game, us, them):
    us.teach("leader", "haggle")
    group = us.add("warrior", 3)
    after(us, them, Job.RECRUIT).do(buy, "axe", group.id)
    us.do(hire, "youngblood", name="Coin for the stash")
    us.change("warrior", name="Renamed")
    us.do(haggle, us["leader"].id, dice=[6, 6])
    assert us.gold == 100 - 3 * 5 - 15 + 4


def test_a_find_that_is_bought_later_keeps_the_price_that_was_rolled(us, them):
    seeker = after(us, them, Job.SEARCH)["leader"].id
    us.do(search, seeker, "holy-relic", dice=[6, 6, 1, 2, 3], replies=["no"])
    us.do(buy, "holy-relic", seeker)
    assert us.gold == 100 - 15 - 6


@pytest.mark.parametrize(("dice", "price"), [((1, 2), 13), ((6, 6), 20)])
def test_a_merchant_sells_for_2d6_more_up_to_the_full_price(us, them, dice, price):
    us.add("merchant")
    us.do(stash_items, ["light-armour"])
    after(us, them, Job.RECRUIT).do(sell_through_merchant, dice=dice, replies=[])
    assert (us.gold, us.stash) == (100 + price, [])


def test_a_huckster_cons_or_robs_but_not_both(game, them):
    bandits = Band(game, "hochland-bandits", "huckster")
    bandits.teach("huckster", "banditry")
    huckster = after(bandits, them, Job.SEARCH)["huckster"].id
    before = game.state
    bandits.do(go_on_venture, huckster, "con", dice=[2, 3, 4])
    assert (bandits.gold, len(searchers(game.state, bandits.sequence))) == (107, 2)
    with pytest.raises(Refusal, match="cannot try that"):
        bandits.do(go_on_venture, huckster, "banditry")
    game.state = before
    bandits.do(go_on_venture, huckster, "banditry", dice=[2, 4])
    assert (bandits.gold, len(searchers(game.state, bandits.sequence))) == (105, 1)
    game.state = before
    bandits.do(go_on_venture, huckster, "banditry", dice=[1, 2, 2])
    assert bandits.profile("huckster").M == 3


def test_a_master_of_poisons_brews_and_a_liche_feeds(game, them):
    elves, dead = Band(game, "dark-elves"), Band(game, "restless-dead")
    elves.teach("leader", "master-of-poisons")
    after(elves, them, Job.SEARCH).do(go_on_venture, elves["leader"].id, "poisons", dice=[3])
    assert elves.stash == ["dark-venom"] * 2
    after(dead, them, Job.SEARCH, shards=3).do(go_on_venture, dead["leader"].id, "feed", dice=[2])
    assert (dead.shards, dead.profile("leader").W) == (1, 5)


def test_an_oversized_warband_must_be_trimmed_before_it_finishes(us, them):
    us.add("warrior", 14)
    with pytest.raises(Refusal, match="16 warriors and room for 15"):
        after(us, them, Job.RECRUIT).do(finish_recruiting)


def test_when_trade_is_once_a_turn_advances_and_the_market_wait_for_it(game, us, them):
    us.add("ogre-bodyguard")
    us.add("youngblood", xp=1)
    for out in (["champion"], []):
        fight(us, them, out=out, terms=AFTER_A_FIGHT)
        game.put(us.sequence.but(casualties=()))
        assert steps_left(game.state, us.sequence) == (Step.EXPERIENCE, Step.EXPLORATION)
        us.do(play_out)
    with pytest.raises(Refusal, match="Advances wait"):
        game.do(roll_advance, us["youngblood"].id)
    with pytest.raises(Refusal, match="Trade waits"):
        us.do(buy, "sword")
    us.do(open_trading)
    us.do(buy, "sword")
    assert (us.job, [bill.gold for bill in bills(game.state, us.id)]) == (Job.ADVANCE, [2 * 30])
    assert us["champion"] not in searchers(game.state, us.sequence)


def test_trade_opens_without_a_fight_and_lapses_with_the_next_battle(game, us, them):
    us.give(shards=2)
    us.do(open_trading)
    assert us.job is Job.SALE
    fight(us, them, terms=AFTER_A_FIGHT)
    assert [each.title for each in unfinished(game.state, us.id)] == ["The fight"]


def test_the_summary_compares_the_warband_before_and_after(game, us, them):
    us.add("warrior", 2)
    fight(us, them, won=True, gold=7, out=["champion", "warrior"])
    for dice in ([1, 1], [1], [], [1, 2], [], [], [1, 1], []):
        us.do(do_next_job, dice=dice)
    summary = game.state.all(Summary)[0]
    assert (summary.before.tally.gold, summary.after.tally.gold) == (100, 100 + 7 + 45)
    told = {
        c.name: [note for note, _ in c.notes]
        for c in changes(game.state, us.id, summary.before, summary.after)
    }
    assert told == {"leader": [], "champion": ["Dead"], "warrior": ["2 → 1 models"]}


def test_a_sequence_done_on_paper_closes_with_nothing_rolled_or_owed(game, us, them):
    us.add("ogre-bodyguard")
    fight(us, them, out=["champion"])
    game.do(settle_elsewhere, us.sequence.id)
    assert (us.sequence, us["champion"].xp, bills(game.state, us.id)) == (None, 8, [])


def test_a_secret_sequence_tells_others_nothing(game, us, them):
    fight(us, them, out=["champion"], terms=Terms(secret=True))
    us.do(do_next_job, dice=[1, 1])
    assert [e.text for e in game.events if e.known_to(them.id)] == [
        "reikland 1 saw to its affairs."
    ]


def test_old_sequences_are_put_away(game, us, them):
    for _ in range(8):
        fight(us, them)
        us.do(play_out)
    assert len(game.state.where(Aftermath, warband=us.id)) == 5
    assert not list(invariants.problems(game.state))


def test_the_check_finds_a_sequence_that_has_lost_its_battle(game, us, them):
    fight(us, them)
    game.put(us.sequence.but(battle="999", jobs=()))
    assert len(list(invariants.problems(game.state))) == 2


def test_the_chronicle_gets_one_sentence_for_each_thing_that_matters(game, us, them):
    fight(us, them, won=True, out=["champion"])
    game.history = []
    for dice in ([1, 1], [], [3, 3, 5], []):
        us.do(do_next_job, dice=dice)
    assert [event.text for event in game.history if not event.minor] == [
        "champion died of wounds.",
        "reikland 1 explored the ruins (Corpse), and came away with 2 shards and Sword.",
        "reikland 1 sold 2 shards for 60 gc.",
    ]
    assert game.state.all(Departed)[0].reason == "died of wounds after “The fight”"


def test_aenur_never_fights_two_battles_running(game, us, them):
    us.add("aenur")
    fight(us, them)
    us.do(do_next_job)
    with pytest.raises(Refusal, match="will not join"):
        us.do(seek_character, us["leader"].id, "aenur")
    us.do(play_out)
    assert after(us, them, Job.SEARCH).do(seek_character, us["leader"].id, "aenur", dice=[1])


def test_a_rite_and_a_seers_brew_take_the_place_of_a_search(game, them):
    dead, seers = Band(game, "restless-dead"), Band(game, "marauders-of-chaos", "seer")
    dead.teach("leader", "forbidden-rite")
    after(dead, them, Job.SEARCH).do(go_on_venture, dead["leader"].id, "forbidden-rite", dice=[2])
    assert "Forbidden Rite (3)" in battle_notes(game.state, (dead.id, them.id))[0]
    seers.arm("seer", "mark-of-shornaal")
    after(seers, them, Job.SEARCH).do(go_on_venture, seers["seer"].id, "shornaal-brew")
    assert (seers.stash, searchers(game.state, seers.sequence)) == (
        ["bugmans-ale"],
        [seers["leader"]],
    )


def test_a_turns_trade_can_be_closed_as_the_next_battle_begins(us):
    us.do(open_trading)
    us.do(close_trade)
    assert us.sequence is None
    with pytest.raises(Refusal, match="Trade waits"):
        us.do(buy, "sword")


def at_market(us, them, market, *dice, replies=()):
    merchant = us.add("merchant")
    after(us, them, Job.SEARCH)
    us.do(go_on_venture, merchant.id, "markets", dice=dice, replies=[str(market), *replies])


def test_the_black_market_sells_d3_doses_at_the_base_price_once(us, them):
    at_market(us, them, 0, 3, 2, replies=[["0"], 2])
    assert (us.gold, us.stash) == (100 - 2 * 35, ["crimson-shade"] * 2)
    with pytest.raises(Refusal):
        us.do(go_on_venture, us["merchant"].id, "markets")


@pytest.mark.parametrize(
    ("market", "prices"),
    [(1, {2: 20, 3: 50, 4: 50, 5: 100, 6: 50}), (2, {1: 15, 4: 100, 5: 100, 6: 30})],
)
def test_the_merchants_markets_charge_the_prices_of_their_tables(game, us, them, market, prices):
    before = game.state
    for face, price in prices.items():
        game.state = before
        at_market(us, them, market, face, replies=[["0"]])
        assert (us.gold, len(us.stash)) == (100 - price, 2 if (market, face) == (2, 6) else 1)


@pytest.mark.parametrize(("die", "kept"), [(1, False), (2, True)])
def test_a_fences_gromril_weapon_costs_double_and_may_break_once_used(game, us, them, die, kept):
    at_market(us, them, 2, 3, replies=[["1"]])
    (club,) = game.state.get(Warband, us.id).stash
    assert (club.item, club.upgrades, us.gold) == ("club", ("gromril-weapon",), 100 - 2 * 3)
    us.change("leader", gear=(club,))
    game.do(settle_elsewhere, us.sequence.id)
    fight(us, them)
    us.do(do_next_job, dice=[die])
    assert us["leader"].gear == (club.but(untried=False),) * kept


def test_the_liber_bubonicus_is_studied_once_in_a_campaign(game):
    clan = Band(game, "clan-pestilens", "pestilens-sorcerer")
    clan.change("pestilens-sorcerer", gear=())
    clan.arm("pestilens-sorcerer", "liber-bubonicus", "liber-bubonicus")
    game.at_random(study_tome, clan["pestilens-sorcerer"].id, 0)
    with pytest.raises(Refusal, match="once in a campaign"):
        game.do(study_tome, clan["pestilens-sorcerer"].id, 0)


@pytest.mark.parametrize(("dice", "learnt"), [([1], 0), ([2, 3], 1)])
def test_a_fences_tome_is_rolled_for_before_it_teaches_anything(game, dice, learnt):
    coven = Band(game, "reikland", "warlock")
    coven.change("warlock", gear=(), spells=())
    coven.arm("warlock", "tome-of-magic")
    coven.change("warlock", gear=(coven["warlock"].gear[0].but(untried=True),))
    game.do(study_tome, coven["warlock"].id, 0, dice=dice)
    assert (len(coven["warlock"].spells), coven["warlock"].gear) == (learnt, ())
