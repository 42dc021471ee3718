import pytest

from app.engine.aftermath.exploration import (
    exploration_pool,
    keep_dice,
    multiple_in,
    reroll_die,
    roll_exploration,
    shift_die,
    visit,
)
from app.engine.aftermath.guide import do_next_job
from app.engine.aftermath.records import Artefacts, Boon, Job, Terms
from app.engine.aftermath.sequence import battle_notes
from app.engine.aftermath.tables import EXPLORATION
from app.engine.content.effects import BoonKind, Casualties
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import gold
from app.engine.warbands.prices import sale_price
from app.engine.warbands.profiles import maximums_of
from app.engine.warbands.records import Warband
from app.engine.warbands.trade import stash_items
from tests.engine.aftermath.field import Band, fight, titles


@pytest.fixture
def us(game):
    return Band(game, "reikland", "champion")


@pytest.fixture
def them(game):
    return Band(game, "skaven")


def ready(band, them, **how):
    fight(band, them, **how)
    band.skip_to(Job.EXPLORE)
    return exploration_pool(band.game.state, band.sequence)


def test_the_rule_books_example_5553_finds_four_shards_and_the_market_hall(game, us, them):
    us.add("youngblood")
    ready(us, them, won=True)
    us.do(roll_exploration, dice=[5, 5, 5, 3, *(4, 6)])
    assert (us.shards, titles(game)[-1], us.gold) == (4, "Market Hall", 110)


@pytest.mark.parametrize(
    ("totals", "found"),
    [
        ((1, 5), 1),
        ((6, 11), 2),
        ((12, 17), 3),
        ((18, 24), 4),
        ((25, 30), 5),
        ((31, 35), 6),
        ((36,), 7),
    ],
)
def test_shards_by_total(totals, found):
    assert {EXPLORATION.latest().shards_for(total) for total in totals} == {found}


@pytest.mark.parametrize(
    ("faces", "multiple"),
    [((1, 2, 3), ""), ((2, 2, 5, 5), "55"), ((1, 1, 1, 6, 6), "111"), ((3, 3, 3, 4, 4, 4), "444")],
)
def test_the_largest_set_counts_and_ties_go_to_the_higher_face(faces, multiple):
    assert multiple_in(faces) == multiple


def test_only_heroes_who_fought_and_stayed_up_explore(us, them):
    us.add("youngblood", misses=1)
    us.add("champion", name="shopper")
    us.add("warrior", 3)
    us.add("pit-fighter")
    assert ready(us, them, out=["champion"], terms=Terms(away=(us["shopper"].id,))).dice == 1


def test_with_nobody_fit_and_no_victory_nothing_is_found(us, them):
    ready(us, them, out=["leader", "champion"])
    us.do(roll_exploration)
    assert us.shards == 0


def test_of_seven_dice_six_are_kept_and_the_best_are_suggested(game, us, them):
    for number in range(4):
        us.add("youngblood", name=f"youth {number}")
    ready(us, them, won=True)
    us.do(roll_exploration, dice=[1, 2, 3, 4, 5, 6, 6])
    with pytest.raises(Refusal, match="Keep 6 of the dice, not 7"):
        us.do(keep_dice, range(7))
    before = game.state
    us.do(keep_dice, range(6))
    assert us.shards == 4
    game.state = before
    us.do(keep_dice, dice=[2])
    assert (us.shards, titles(game)[-1]) == (5, "Ruined Hovels")


def test_a_die_is_rolled_again_once_and_an_elf_ranger_turns_one(us, them):
    us.teach("leader", "wyrdstone-hunter")
    us.add("elf-ranger")
    ready(us, them)
    us.do(roll_exploration, dice=[1, 6])
    us.do(reroll_die, 0, dice=[5])
    with pytest.raises(Refusal, match="No re-roll is left"):
        us.do(reroll_die, 1)
    with pytest.raises(Refusal, match="1 to 6"):
        us.do(shift_die, 1, True)
    us.do(shift_die, 0, True)
    with pytest.raises(Refusal, match="No die can be changed"):
        us.do(shift_die, 0, False)
    us.do(keep_dice, dice=[3])
    assert (us.shards, us.gold) == (3, 103)


def test_a_fallen_wyrdstone_hunter_gives_no_reroll(us, them):
    us.teach("leader", "wyrdstone-hunter")
    assert ready(us, them, out=["leader"]).rerolls == 0


def test_lists_skills_and_warriors_add_to_the_pool(game, them):
    assert ready(Band(game, "tomb-guardians"), them).dice == 2
    hunters, bandits = Band(game, "horned-hunters"), Band(game, "hochland-bandits")
    hunters.teach("leader", "pathfinder")
    assert ready(hunters, them).dice == 2
    bandits.add("poacher", 2)
    assert ready(bandits, them).rerolls == 2
    rats = Band(game, "clan-pestilens")
    rats.arm("leader", "warpstone-amulet")
    assert ready(rats, them).rerolls == 1


@pytest.mark.parametrize("list_id", ["dwarf-treasure-hunters", "dwarf-rangers"])
def test_dwarfs_find_one_more_shard(game, them, list_id):
    dwarfs = Band(game, list_id)
    dwarfs.teach("leader", "resource-hunter")
    assert ready(dwarfs, them).shifts == 1
    dwarfs.do(roll_exploration, dice=[3])
    dwarfs.do(keep_dice)
    assert dwarfs.shards == 2


def test_an_augur_rolls_two_dice_and_keeps_one(game, them):
    sisters = Band(game, "sisters-of-sigmar", "augur")
    ready(sisters, them)
    sisters.do(roll_exploration, dice=[2, 1, 4], replies=["4"])
    assert sisters.shards == 2


def test_a_highwayman_pockets_a_shard_on_a_one(us, them):
    us.add("highwayman")
    ready(us, them)
    us.do(roll_exploration, dice=[2, 4, 1])
    assert us.shards == 2 - 1


@pytest.mark.parametrize(("won", "total"), [(1, 2), (3, 3)])
def test_scenario_wyrdstone_can_count_against_what_is_found(us, them, won, total):
    ready(us, them, shards=won, terms=Terms(loot_counts_as_found=True))
    us.do(roll_exploration, dice=[2, 4])
    assert us.shards == total


def rows(place, *finds, first=1):
    """A D6 table: for each face, its further dice, gold and items."""
    return [
        (place, (face, *dice), gc, 0, loot) for face, (dice, gc, loot) in enumerate(finds, first)
    ]


def one(item):
    return (), 0, [item]


def d3(item):
    return (2,), 0, [item] * 2


# The place, the dice, and the gold, shards and stash that the rule book gives for them.
FINDS = [
    ("22", (1,), 1, 0, ["lucky-charm"]),
    *(("22", (face,), face, 0, []) for face in range(2, 7)),
    *rows("33", *[((4,), 4, [])] * 2, *map(one, ("dagger", "axe", "sword", "light-armour"))),
    *(("55", (face, 3, 4), 7, 0, []) for face in (3, 4)),
    *(("55", (face,), 0, 0, ["jewelled-sword", "jewelled-dagger"]) for face in (5, 6)),
    ("66", (5,), 5, 0, []),
    ("111", (4, 4, 1, 2, 3, 4), 10, 0, []),
    ("111", (4, 5, 2), 2, 0, []),
    *rows(
        "222", one("sword"), one("double-handed-weapon"), one("flail"), d3("halberd"),
        one("lance"), ((3, 4), 7, []),
    ),
    ("333", (3, 4), 7, 0, []),
    *rows(
        "444", d3("short-bow"), d3("short-bow"), d3("bow"), d3("long-bow"), one("hunting-arrows"),
        d3("crossbow"),
    ),
    ("555", (3, 4), 7, 0, []),
    *rows(
        "1111", one("blunderbuss"), ((), 0, ["pistol"] * 2), ((), 0, ["duelling-pistol"] * 2),
        d3("handgun"), d3("superior-blackpowder"), one("hunting-rifle"),
    ),
    ("2222", (1, 2, 3), 6, 0, []),
    ("3333", (1, 2, 3), 6, 0, []),
    *rows(
        "4444", d3("helmet"), d3("light-armour"), d3("heavy-armour"), one("ithilmar-armour"),
        first=3,
    ),
    ("11111", (4,), 40, 0, []),
    ("44444", (2, 3), 25, 0, []),
    ("44444", (3, 3), 0, 0, ["guild-token"]),
    ("55555", (2, 4, 5), 0, 2, []),
    ("222222", (1, 2, 3, 4, 5, *(3, 4, 4, 3, 4, 4, 4)), 75, 0, []),
    (
        "222222", (1, 1, 1, 1, 1, *(4, 3), 5, 5, *(4, 2), 5, 5, *(5, 1)), 25 + 20, 3,
        ["holy-relic", "heavy-armour", "elven-cloak", "holy-tome", "boots-and-rope-of-pieter"],
    ),
    *rows(
        "333333", d3("double-handed-weapon"), d3("heavy-armour"), one("axe"), one("hammer"),
        one("double-handed-weapon"), one("gromril-armour"),
    ),
    ("444444", (1, 2, 3, 2, *(3, 4, 3, 4, 2, 1, 3, 1)), 30, 0, ["dagger"] * 2),
    (
        "444444", (1, 1, 1, 1, *(4, 1), 5, 4, *(5, 1), *(3, 1), *(2, 1), *(4, 1), *(2, 1), 2),
        15, 0,
        ["dagger", "light-armour", "heavy-armour", "halberd", "sword", "shield", "bow", "helmet"],
    ),
    *rows(
        "666666", *[((3,), 30, [])] * 2, *[((2,), 0, ["crimson-shade"] * 2)] * 2,
        *[((2,), 0, ["misericordia"])] * 2,
    ),
]  # fmt: skip


def test_each_place_pays_what_the_rule_book_says(game, us):
    before = game.state
    for place, dice, gc, found, stash in FINDS:
        game.state = before
        us.do(visit, place, dice=dice)
        assert (us.gold - 100, us.shards, us.stash) == (gc, found, stash), (place, dice)


def test_all_thirty_multiples_have_a_place():
    wanted = {str(face) * number for face in range(1, 7) for number in range(2, 7)}
    assert {place.dice for place in EXPLORATION.latest().places} == wanted


@pytest.mark.parametrize(("face", "found", "misses"), [(3, 1, 0), (4, 0, 1)])
def test_the_well_tests_a_heros_toughness(us, face, found, misses):
    us.do(visit, "11", dice=[face], replies=[us["champion"].id])
    assert (us.shards, us["champion"].misses) == (found, misses)


@pytest.mark.parametrize(
    ("list_id", "place", "dice", "gc", "xp", "recruits"),
    [
        ("skaven", "44", (3, 4), 7, 0, {}),
        ("cult-of-the-possessed", "44", (), 0, 1, {}),
        ("carnival-of-chaos", "44", (), 0, 1, {}),
        ("undead", "44", (), 0, 0, {"zombie": 1}),
        ("pirates", "44", (4, 4), 0, 0, {"swabbie": 1}),
        ("clan-pestilens", "333", (1, 2, 3), 6, 0, {}),
        ("cult-of-the-possessed", "333", (3,), 0, 3, {}),
        ("restless-dead", "333", (3,), 0, 0, {"zombie": 3}),
        ("pirates", "333", (2, 4, 4, 4, 5), 0, 0, {"crew": 1, "swabbie": 1}),
        *((pious, "111", (1, 1, 1, 1), 4, 0, {}) for pious in ("undead", "witch-hunters")),
        ("sisters-of-sigmar", "5555", (5,), 0, 5, {}),
    ],
)
def test_some_places_depend_on_the_warband(game, list_id, place, dice, gc, xp, recruits):
    band = Band(game, list_id)
    before = band["leader"].xp
    band.do(visit, place, dice=dice)
    assert (band.gold - 100, band["leader"].xp - before) == (gc, xp)
    assert {kind: band.count(kind) for kind in recruits} == recruits


def test_a_straggler_gives_a_spare_die_once(game, us, them):
    us.do(visit, "44")
    ready(us, them)
    us.do(roll_exploration, dice=[1, 5, 6])
    us.do(keep_dice)
    assert (us.shards, game.state.all(Boon)) == (2, ())


@pytest.mark.parametrize("cart", [1, 2])
@pytest.mark.parametrize(
    ("face", "rerolls", "note"),
    [
        (1, 0, "opponent chooses"),
        (2, 1, ""),
        (3, 1, ""),
        (4, 0, "warband chooses"),
        (5, 3, ""),
        (6, 1, ""),
    ],
)
def test_a_map_is_read_as_it_is_found(game, them, cart, face, rerolls, note):
    band = Band(game)
    band.do(visit, "55", dice=[cart, face])
    notes = battle_notes(game.state, (band.id, them.id))
    assert (len(notes), note in "".join(notes), band.stash) == (bool(note), True, [])
    assert ready(band, them).rerolls == rerolls
    assert not battle_notes(game.state, (band.id, them.id))


def test_a_freed_prisoner_joins_a_human_group_for_the_price_of_his_gear(us):
    group = us.add("warrior", 2, xp=3)
    us.change("warrior", gear=(group.gear[0].but(paid=10),))
    us.do(visit, "333", dice=[1, 1], replies=[group.id])
    assert (us["warrior"].count, us.gold) == (3, 100 + 2 - 10)


def test_a_favour_brings_an_eligible_hired_sword_for_nothing(us, them):
    with pytest.raises(Refusal, match="not one of the choices"):
        them.do(visit, "666", replies=["ogre-bodyguard"])
    us.do(visit, "666", replies=["freelancer"])
    assert (us.count("freelancer"), us.gold) == (1, 100)


def test_the_shrine_blesses_a_weapon_for_sigmars_own(game):
    band = Band(game, "witch-hunters")
    band.arm("leader", "sword")
    band.do(visit, "2222", dice=[1, 1, 1], replies=[f"{band['leader'].id}/1"])
    assert band["leader"].gear[1].name == "Blessed Sword"


@pytest.mark.parametrize(("face", "way", "item"), [(1, "0", "shield"), (2, "1", "buckler")])
def test_the_armourer_has_shields_or_bucklers(us, face, way, item):
    us.do(visit, "4444", dice=[face, 3], replies=[way])
    assert us.stash == [item] * 3


def test_grave_robbers_are_hated_in_their_next_battle_against_the_pious(game, us, them):
    pious = Band(game, "witch-hunters")
    us.do(visit, "5555", dice=[4], replies=["0"])
    fight(us, them)
    assert (us.gold, len(battle_notes(game.state, (us.id, pious.id)))) == (140, 1)
    fight(us, pious)
    assert not game.state.all(Boon)


def test_the_catacombs_are_a_reminder_for_the_next_battle(game, us, them):
    us.do(visit, "6666")
    assert "up to three warriors" in battle_notes(game.state, (us.id, them.id))[0]


def test_the_notebook_and_the_manual_open_skill_lists(game, us):
    us.do(visit, "22222", dice=[1, 2, 3], replies=[us["champion"].id])
    assert ("academic" in us["champion"].skill_lists, us.gold) == (True, 106)
    us.do(visit, "555555", replies=["0"])
    assert us.gold == 206
    undead = Band(game, "undead", "necromancer")
    undead.do(visit, "555555", replies=["1", undead["necromancer"].id])
    assert "combat" in undead["necromancer"].skill_lists
    assert maximums_of(game.state, undead["necromancer"]).WS == 7


@pytest.mark.parametrize(
    ("place", "dice", "worth"),
    [
        *(("33333", (face, 3), 15) for face in (1, 2)),
        *(("33333", (face,), 20) for face in (3, 4)),
        ("33333", (5,), 50),
        ("33333", (6, 3), 45),
        ("55", (5,), 10),
    ],
)
def test_jewels_sell_for_their_worth(game, us, place, dice, worth):
    us.do(visit, place, dice=dice)
    assert sale_price(game.state, us.id, game.state.get(Warband, us.id).stash[0]) == worth


def test_a_firm_leader_wins_over_the_wardog(us):
    us.do(visit, "55555", dice=[1, 4, 4])
    assert us.count("wardog") == 1


def test_the_entrance_gives_one_lasting_reroll_however_often_it_is_found(us, them):
    us.do(visit, "66666")
    us.do(visit, "66666")
    assert ready(us, them).rerolls == 1


def test_the_pit_takes_a_hero_on_a_one_and_otherwise_gives_d6_plus_one(us):
    us.do(visit, "111111", replies=["nobody"])
    us.do(visit, "111111", dice=[2, 4], replies=[us["champion"].id])
    assert us.shards == 5
    us.do(visit, "111111", dice=[1], replies=[us["champion"].id])
    assert us["champion"] is None


def test_the_dwarfs_leave_gromril(game, us):
    us.do(visit, "333333", dice=[3])
    assert game.state.get(Warband, us.id).stash[0].upgrades == ("gromril-weapon",)


def test_each_artefact_exists_once_in_a_campaign(game, us, them):
    for face in range(1, 6):
        us.do(visit, "666666", dice=[5, face])
    them.do(visit, "666666", dice=[5, 3, 6])
    them.do(visit, "666666", dice=[5])
    assert them.stash == ["eye-of-numas"]
    assert len(game.state.one(Artefacts).found) == 6
    them.change("leader", gear=game.state.get(Warband, them.id).stash)
    assert ready(them, us).dice == 2


@pytest.mark.parametrize(
    ("dice", "gc", "found", "stash"),
    [
        ((1, 3), 15, 0, []),
        ((2, 1, 2), 30, 1, []),
        ((3, 1, 2), 30, 0, ["bugmans-ale"]),
        ((4, 1, 2), 30, 0, []),
        ((5, 1, 2, 3, 1), 60, 0, ["lucky-charm"]),
        ((6, 1, 2), 0, 3, []),
    ],
)
def test_a_treasure_map_replaces_exploration(game, them, dice, gc, found, stash):
    pirates = Band(game, "pirates")
    pirates.do(stash_items, ["treasure-map"])
    ready(pirates, them)
    pirates.do(roll_exploration, dice=dice, replies=["yes"])
    assert (pirates.gold - 100, pirates.shards, pirates.stash) == (gc, found, stash)


def test_a_list_of_names_can_visit_the_tavern(game):
    band = game.do(found_warband, "Only names").id
    game.do(visit, band, "111", dice=[3, 4, 1, 1, 1, 1], replies=[7])
    assert gold(game.state, band) == 4


def truce(us, them):
    terms = {us.id: Terms(shared_with=(them.id,)), them.id: Terms(shared_with=(us.id,))}
    fight(us, them, won=None, terms=terms)
    us.skip_to(Job.EXPLORE)


def test_a_truce_waits_for_both_then_shares_the_pool_and_rolls_spare_dice_apart(us, them):
    truce(us, them)
    with pytest.raises(Refusal, match="must reach that step first"):
        us.do(do_next_job)
    them.skip_to(Job.EXPLORE)
    pool, odd_shard, finder, hovels, odd_coin, spare = (6, 6), (1, 2), (3, 1), 5, (6, 1), 6
    us.do(do_next_job, dice=[*pool, *odd_shard, *finder, hovels, *odd_coin, spare])
    assert (us.shards, them.shards, us.gold, them.gold) == (1 + 2, 2, 103, 102)
    assert us.job is them.job is Job.SALE


def test_under_a_truce_goods_are_sold_and_both_risk_the_well(game, them):
    band = Band(game)
    truce(band, them)
    them.skip_to(Job.EXPLORE)
    before = game.state
    band.do(do_next_job, dice=[3, 3, *(6, 1), 6])
    assert (band.gold, them.gold, band.stash) == (105, 105, [])
    game.state = before
    band.do(do_next_job, dice=[1, 1, *(6, 1), 6, 6])
    assert band["leader"].misses == them["leader"].misses == 1


def test_graves_robbed_under_a_truce_bring_hatred_on_both(game):
    bands = [Band(game, "reikland", "champion", "youngblood") for _ in range(2)]
    truce(*bands)
    bands[1].skip_to(Job.EXPLORE)
    bands[0].do(do_next_job, dice=[5, 5, 5, 5, *(6, 1), 4], replies=["0"])
    hated = [boon.warband for boon in game.state.all(Boon) if boon.kind is BoonKind.HATED]
    assert (hated, [band.gold for band in bands]) == ([band.id for band in bands], [120, 120])


def test_a_six_fails_a_test_after_the_battle_whatever_the_characteristic(us):
    us.change("leader", adjustments=Changes(T=4))
    us.do(visit, "11", dice=[6], replies=[us["leader"].id])
    assert (us.shards, us["leader"].misses) == (0, 1)


def test_casualties_under_a_truce_are_risked_by_both(game, them):
    band, table = Band(game), EXPLORATION.latest()
    ambush = table.place_at("66").but(then=(Casualties(up_to=1),))
    game.do(EXPLORATION.replace, table.but(places=(ambush,)))
    truce(band, them)
    them.skip_to(Job.EXPLORE)
    band.do(do_next_job, dice=[6, 6, *(6, 1), *(6, 1), 2, 1, *(2, 2)])
    assert [[scar.id for scar in each["leader"].injuries] for each in (band, them)] == [
        [],
        ["leg-wound"],
    ]
