import pytest

from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.errors import Refusal
from app.engine.events import Overridden
from app.engine.warbands import roster
from app.engine.warbands.gear import discard_gear, gear_lines, move_gear
from app.engine.warbands.prices import quote
from app.engine.warbands.profiles import flags_of, profile_of, save_of
from app.engine.warbands.records import Find, Learnt, Market
from app.engine.warbands.trade import buy, buy_custom, sell
from tests.engine.warbands.bands import Band


def test_a_mercenarys_duelling_pistol_costs_25_at_the_founding_and_then_30(game):
    mercenaries, hunters = Band(game), Band(game, "witch-hunters")
    captain = mercenaries.hire("mercenary-captain")
    assert mercenaries.buy(captain, "duelling-pistol") == 25
    assert hunters.buy("", "duelling-pistol", found=True) == 30
    mercenaries.fight()
    assert mercenaries.buy("", "duelling-pistol", brace=True, found=True) == 60
    assert gear_lines(mercenaries.record.stash) == ["Brace of Duelling Pistols"]


def test_after_the_first_battle_a_rare_item_needs_a_search_and_a_find_is_used_up(game):
    band = Band(game)
    band.fight()
    with pytest.raises(Refusal, match=r"Pistol is rare \(8\)"):
        band.buy("", "pistol")
    game.put(Market(id=band.id, found=(Find(id="pistol"),)))
    assert band.buy("", "pistol") == 15
    with pytest.raises(Refusal, match="rare"):
        band.buy("", "pistol")


def test_a_rare_item_that_is_not_on_the_list_needs_a_search_even_at_the_founding(game):
    with pytest.raises(Refusal, match="rare"):
        Band(game).buy("", "lucky-charm")


def test_a_price_with_dice_is_rolled(game):
    assert Band(game).buy("", "elven-cloak", found=True, dice=[4]) == 140


def test_the_organiser_may_allow_a_debt_which_then_shows_as_a_problem(game):
    band = Band(game)
    with pytest.raises(Refusal, match="costs 501 gc, and the treasury holds 500"):
        band.buy("", "sword", price=501)
    game.override(buy, band.id, "sword", price=501)
    assert game.reported(Overridden)
    assert "The treasury is 1 gc short." in band.problems


def test_a_closed_market_neither_buys_sells_nor_hires(game):
    band = Band(game)
    band.buy("", "sword")
    game.put(Market(id=band.id, closed="Trade waits for the turn's end."))
    for attempt in (
        lambda: band.buy("", "axe"),
        lambda: game.do(sell, band.id, "", 0),
        lambda: band.hire("warrior"),
        lambda: band.hireling("warlock"),
    ):
        with pytest.raises(Refusal, match="Trade waits"):
            attempt()


@pytest.mark.parametrize(
    ("item", "fetches"), [("sword", 5), ("axe", 2), ("elf-bow", 17), ("duelling-pistol", 15)]
)
def test_gear_sells_for_half_its_fixed_price_rounded_down(game, item, fetches):
    band = Band(game)
    band.buy("", item, free=True)
    band.fight()
    assert game.do(sell, band.id, "", 0) == fetches
    assert (band.gold, band.record.stash) == (500 + fetches, ())


def test_bandits_also_get_half_of_the_dice(game):
    band = Band(game, "hochland-bandits")
    band.buy("", "elf-bow", free=True)
    band.fight()
    assert game.do(sell, band.id, "", 0, dice=[3, 3, 3]) == (35 + 9) // 2


def test_before_the_first_battle_a_groups_purchase_is_returned_in_full(game):
    band = Band(game)
    group = band.hire("warrior", 3)
    band.buy(group, "sword")
    assert game.do(sell, band.id, group, 1) == 30


def test_the_free_dagger_is_neither_sold_nor_handed_over(game):
    band = Band(game)
    hero = band.hire("champion")
    with pytest.raises(Refusal, match="cannot be sold"):
        game.do(sell, band.id, hero, 0)
    with pytest.raises(Refusal, match="cannot part with"):
        game.do(move_gear, band.id, hero, 0, "")
    assert band.buy(hero, "dagger") == 2


def test_gear_moves_through_the_stash_one_for_each_model(game):
    band = Band(game)
    three, four, hero = band.hire("warrior", 3), band.hire("warrior", 4), band.hire("champion")
    band.buy(three, "sword")
    game.do(move_gear, band.id, three, 1, "")
    assert gear_lines(band.record.stash) == ["Sword ×3"]
    with pytest.raises(Refusal, match="4, and there are only 3"):
        game.do(move_gear, band.id, "", 0, four)
    band.buy(hero, "sword")
    game.do(move_gear, band.id, hero, 1, four)
    assert band[four].carries("sword") and not band[hero].carries("sword")
    assert band.record.stash == ()


def test_gear_never_passes_between_warbands(game):
    ours, theirs = Band(game), Band(game)
    ours.buy("", "sword")
    with pytest.raises(Refusal, match="between warbands"):
        game.do(move_gear, ours.id, "", 0, theirs.hire("champion"))


def test_gromril_is_cheap_for_dwarfs_only_at_the_founding(game):
    band = Band(game, "dwarf-treasure-hunters", rich=True)
    noble = band.hire("dwarf-noble")
    assert band.buy(noble, "gromril-armour") == 75
    assert band.buy(noble, "gromril-weapon", replies=["axe"]) == 15
    assert band[noble].gear[-1].name == "Gromril Axe"
    band.fight()
    assert band.buy("", "gromril-armour", found=True) == 150
    assert band.buy("", "axe", upgrade="gromril-weapon", found=True) == 20


def test_later_mutations_cost_double_and_come_only_with_the_hiring(game):
    band = Band(game, "cult-of-the-possessed")
    mutant = band.hire("mutant")
    assert band.keys(mutant) == ["mutation"]
    assert band.buy(mutant, "cloven-hoofs") == 40
    assert band.buy(mutant, "daemon-soul") == 40
    assert (band.ask(profile_of, mutant).M, band.keys(mutant)) == (5, [])
    band.fight()
    with pytest.raises(Refusal, match="only when he was hired"):
        band.buy(mutant, "spines")


def test_the_mutant_skill_allows_one_mutation(game):
    band = Band(game, "beastmen-raiders")
    hero = band.hire("bestigor")
    band.fight()
    band.change(hero, skills=(Learnt(id="mutant", name="Mutant"),))
    assert band.buy(hero, "spines") == 35
    with pytest.raises(Refusal, match="no more mutations"):
        band.buy(hero, "hideous")


def test_a_seers_mark_decides_his_spells(game):
    band = Band(game, "marauders-of-chaos")
    tchar, onogal, arkhar = (band.hire("seer") for _ in range(3))
    band.buy(tchar, "mark-of-tchar", replies=["foresight"], dice=[3, 2])
    band.buy(onogal, "mark-of-onogal", dice=[1])
    band.buy(arkhar, "mark-of-arkhar")
    assert [spell.name for spell in band[tchar].spells] == ["Foresight", "Dispel Magic"]
    assert band.ask(profile_of, onogal).T == 3
    assert band[arkhar].spells == () and "strength" in band[arkhar].skill_lists
    assert "The warband bears the marks of rival gods." in band.problems


def test_one_item_of_a_kislevite_captain_is_half_price(game):
    band = Band(game, "kislevites")
    captain = band.hire("druzhina-captain")
    assert band.buy(captain, "sword", replies=["no"]) == 10
    assert band.buy(captain, "heavy-armour", replies=["yes"]) == 25
    assert band.buy(captain, "helmet") == 10


def test_a_lost_heirloom_shames_him_until_it_is_bought_again_at_half_as_much_more(game):
    band = Band(game, "kislevites")
    captain = band.hire("druzhina-captain")
    band.buy(captain, "heavy-armour", replies=["yes"])
    band.fight()
    game.do(discard_gear, band.id, captain, 1)
    assert Flag.LOST_HEIRLOOM in band.ask(flags_of, captain)
    assert band.buy(captain, "heavy-armour") == 75
    assert Flag.LOST_HEIRLOOM not in band.ask(flags_of, captain)


def test_a_pit_fighters_style_is_a_bundle(game):
    band = Band(game, "pit-fighters")
    group = band.hire("pursuer", 2)
    assert band.buy(group, "witch-elf-style", replies=["spear+net"]) == 60
    assert gear_lines(band[group].gear) == ["Helmet", "Dagger", "Spear", "Net"]
    assert band.keys(group) == []


def test_an_outriders_warhorse_replaces_his_horse(game):
    band = Band(game, "imperial-outriders")
    knight = band.hire("knight")
    assert band.buy(knight, "warhorse") == 40
    assert gear_lines(band[knight].gear) == ["Dagger", "Warhorse"]


def test_a_wardog_joins_the_roster_and_takes_a_place(game):
    band = Band(game)
    assert band.buy(band.hire("champion"), "wardog", found=True, dice=[1, 2]) == 28
    assert band.ask(roster.places_filled) == 2
    assert band.ask(roster.rating) == 5 + 8 + 5


@pytest.mark.parametrize(
    ("list_id", "item", "rarity"),
    [
        ("reikland", "black-lotus", 9),
        ("skaven", "black-lotus", 7),
        ("sisters-of-sigmar", "blessed-water", 0),
        ("sisters-of-sigmar", "holy-relic", 6),
        ("forest-goblins", "blowpipe", 0),
        ("lizardmen", "dark-venom", 0),
    ],
)
def test_lists_have_their_own_rarities(game, list_id, item, rarity):
    band = Band(game, list_id)
    assert quote(game.state, band.id, item).rarity == rarity


def test_mushrooms_are_common_only_while_there_are_goblins(game):
    band = Band(game, "orcs-and-goblins")
    band.fight()
    assert quote(game.state, band.id, "mad-cap-mushrooms").rarity == 9
    band.hire("goblin-warrior")
    assert band.buy("", "mad-cap-mushrooms") == 25


@pytest.mark.parametrize(
    ("list_id", "item"),
    [
        ("witch-hunters", "dark-venom"),
        ("undead", "garlic"),
        ("skaven", "wardog"),
        ("dark-elves", "pistol"),
        ("gunnery-school-of-nuln", "bow"),
        ("reikland", "weeping-blades"),
    ],
)
def test_some_items_are_barred_to_some_lists(game, list_id, item):
    with pytest.raises(Refusal) as refused:
        Band(game, list_id).buy("", item, found=True)
    assert refused.value.rule == "The warband's list"


def test_the_kurgan_have_bows_and_the_hung_are_fewer(game):
    kurgan = Band(game, "marauders-of-chaos", variant="kurgan")
    group = kurgan.hire("chaos-marauder")
    assert (kurgan.buy(group, "bow"), kurgan.keys(group)) == (10, [])
    assert Band(game, "marauders-of-chaos", variant="hung").ask(roster.size_limit) == 12


def test_a_custom_item_has_its_own_rules_and_raises_no_problem(game):
    band = Band(game)
    hero = band.hire("champion")
    item = Item(id="", name="Door", kind=ItemKind.ARMOUR, price=7, save=4)
    game.do(buy_custom, band.id, item, hero)
    assert (band.gold, band.ask(save_of, hero), band.keys(hero)) == (500 - 35 - 7, 4, [])


def test_the_assassin_keeps_any_weapon_that_he_is_given_but_uses_no_gun(game):
    band = Band(game)
    assassin = band.hireling("imperial-assassin")
    band.buy(assassin, "halberd", "pistol")
    assert [p for p in band.problems if "cannot use" in p] == [
        "Imperial Assassin cannot use the Pistol."
    ]
    with pytest.raises(Refusal, match="cannot part with the Halberd"):
        game.do(move_gear, band.id, assassin, len(band[assassin].gear) - 2, "")
