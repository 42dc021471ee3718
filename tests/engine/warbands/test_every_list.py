"""What must hold for each list, including the faults that players report in other tools."""

import pytest

from app.engine.content.flags import Flag
from app.engine.content.lists import Rank, list_file
from app.engine.content.profile import Changes
from app.engine.house_rules import HouseRules
from app.engine.warbands import invariants, roster
from app.engine.warbands.hirelings import hirelings_for
from app.engine.warbands.prices import Stall
from app.engine.warbands.profiles import profile_of, save_of, warrior_rating
from app.engine.warbands.records import Injury
from app.engine.warbands.starters import muster_starter
from app.engine.warbands.trade import buy
from tests.engine.warbands.bands import ALL_LISTS, Band

pytestmark = pytest.mark.parametrize("list_id", ALL_LISTS)


def types(list_id, rank):
    kinds = list_file(list_id).latest().warriors
    return [kind for kind in kinds if kind.rank is rank and Flag.NOT_HIRED not in kind.flags]


def test_the_starter_is_legal_playable_and_paid_for(game, list_id):
    game.put(HouseRules(two_weapons=True))
    band = Band(game, list_id)
    purse = band.gold
    game.do(muster_starter, band.id)
    warriors = band.ask(roster.warriors_of)
    assert band.problems == []
    assert 0 <= band.gold < 40
    assert band.ask(roster.mouths_to_feed) >= 6
    assert band.ask(roster.fit_to_fight) == warriors
    spent = sum(w.count * (w.paid + sum(gear.paid for gear in w.gear)) for w in warriors)
    assert spent == purse - band.gold
    assert list(invariants.problems(game.state)) == []


def test_a_group_pays_for_its_gear_and_counts_its_experience_once_a_model(game, list_id):
    band = Band(game, list_id, rich=True)
    kind = min(types(list_id, Rank.HENCHMAN), key=lambda k: (not k.equipment, k.cost))
    before = band.gold
    group = band.hire(kind.id, 5)
    assert before - band.gold == 5 * kind.cost
    lines = list_file(list_id).latest().listings[kind.equipment[0] if kind.equipment else "undead"]
    item, listing = next((i, ln) for i, ln in lines.items() if i != "dagger" and not ln.only)
    before = band.gold
    game.at_random(buy, band.id, item, group)
    assert before - band.gold == 5 * listing.price
    band.change(group, xp=1)
    horses = 5 * 3 if "horse" in kind.gear else 0
    assert band.ask(warrior_rating, group) == 30 + horses


def test_the_free_dagger_is_outside_the_limit_and_a_brace_fills_one_slot(game, list_id):
    band = Band(game, list_id)
    hero = band.hire(list_file(list_id).latest().leader)
    band.change(hero, gear=tuple(gear for gear in band[hero].gear if gear.item == "dagger"))
    band.buy(
        hero, *(() if band[hero].carries("dagger") else ("dagger",)), "sword", "axe", free=True
    )
    band.buy(hero, "pistol", brace=True, free=True)
    band.buy(hero, "crossbow", free=True)
    assert {"melee", "missiles"}.isdisjoint(band.keys(hero))
    band.buy(hero, "mace", "sling", free=True)
    assert "melee" in band.keys(hero)
    assert not {"missiles", "bows"}.isdisjoint(band.keys(hero))


def test_every_line_of_the_list_is_on_offer_at_the_lists_own_price(game, list_id):
    band, rules = Band(game, list_id, rich=True), list_file(list_id).latest()
    for kind in types(list_id, Rank.HERO) + types(list_id, Rank.HENCHMAN):
        warrior = band[band.hire(kind.id)]
        stall = Stall(game.state, band.id, warrior)
        offered = {(offer.item.id, offer.brace): offer for offer in stall.offers()}
        for item, line in rules.listings[kind.equipment[-1]].items() if kind.equipment else ():
            if (offer := offered.get((item, False))) and offer.listed and not offer.item.is_upgrade:
                price = line.price - warrior.xp * ("cheaper-by-xp" in offer.item.tags)
                assert (offer.price, offer.needs_search) == (str(price), False), item
                if line.brace:
                    assert offered[item, True].price == str(line.brace)
                    assert offered[item, True].name.startswith("Brace of")
            elif not line.only and not offer:
                assert warrior.flags or stall.quote(item).item.users, f"{kind.id} lacks {item}"


def test_hired_swords_count_for_rout_but_not_for_size_or_wyrdstone(game, list_id):
    band = Band(game, list_id, rich=True)
    kind = next(k for k in types(list_id, Rank.HENCHMAN) if not k.handler)
    band.hire(kind.id, 4)
    limit = band.ask(roster.size_limit)
    assert band.ask(roster.rout_threshold) == 1
    sword = band.hireling("pit-fighter")
    assert band.ask(roster.places_filled) == band.ask(roster.head_count) == 4
    assert band.ask(roster.rout_threshold) == 2
    welcome = "pit-fighter" in [hireling.id for hireling in band.ask(hirelings_for)]
    assert ("employer" in band.keys(sword)) is not welcome
    band.buy("", "halfling-cookbook", "halfling-cookbook", free=True)
    assert band.ask(roster.size_limit) == limit + 1


def test_a_group_holds_five_and_a_type_may_have_several_groups(game, list_id):
    band = Band(game, list_id, rich=True)
    kind = next(k for k in types(list_id, Rank.HENCHMAN) if Flag.ENDLESS_GROUP not in k.flags)
    first, second, crowd = band.hire(kind.id, 5), band.hire(kind.id), band.hire(kind.id, 6)
    assert "group" not in band.keys(first) + band.keys(second)
    assert "group" in band.keys(crowd)
    assert len({band[group].name for group in (first, second, crowd)}) == 3


def test_every_hero_can_be_injured_and_is_slowed_by_heavy_armour_with_a_shield(game, list_id):
    band = Band(game, list_id, rich=True)
    for kind in types(list_id, Rank.HERO):
        hero, move = band.hire(kind.id), kind.profile.M
        band.change(hero, gear=(), injuries=(Injury(name="Leg wound", changes=Changes(M=-1)),))
        assert move - 1 == band.ask(profile_of, hero).M
        band.change(hero, injuries=(), gear=())
        band.buy(hero, "heavy-armour", free=True)
        assert move == band.ask(profile_of, hero).M
        band.buy(hero, "shield", free=True)
        assert move - (Flag.UNSLOWED_BY_ARMOUR not in kind.flags) == band.ask(profile_of, hero).M
        assert band.ask(save_of, hero) == {0: 4, 6: 3, 5: 2}[kind.save]
