"""Every hireling's terms, and the later items and skills that came with them."""

from functools import cache

import pytest

from app.engine.aftermath.progress import owed
from app.engine.aftermath.records import Job
from app.engine.aftermath.upkeep import bills, settle_upkeep
from app.engine.battle.beginning import start_battle
from app.engine.battle.combat.attacking import make_attack
from app.engine.battle.combat.engaging import engage
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import fighters_of
from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Grade, Item
from app.engine.content.lists import HIRELINGS, Rank, list_file, list_index
from app.engine.errors import Refusal
from app.engine.warbands.departures import dismiss
from app.engine.warbands.experience import learnable_skills
from app.engine.warbands.hirelings import fee_in_words, hire_hireling, hirelings_for
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import save_of
from app.engine.warbands.records import Warband
from tests.engine.aftermath.field import Band, fight
from tests.engine.content.test_packs import install
from tests.engine.warbands.bands import hire_found
from tests.game import Game

EVERYTHING = RosterSettings(unofficial_wares=True, experimental_wares=True)
FOR_HIRE = [kind for kind in HIRELINGS.latest().hirelings if Flag.NOT_HIRED not in kind.flags]


def band_of(game, list_id="reikland"):
    game.put(EVERYTHING)
    band = Band(game, list_id)
    band.give(gold=900, shards=5)
    return band


def offered(band):
    return {kind.id for kind in hirelings_for(band.game.state, band.id)}


@cache
def facing_an_enemy(list_id):
    game = Game()
    us, them = band_of(game, list_id), Band(game, "skaven")
    them.change("leader", xp=400)
    return game.state, us, them


def test_there_are_72_hired_swords_and_30_dramatis_personae():
    """The Emissary has four marks, Luthor three guises, and Ulli and Marquand are one entry."""
    ranks = [kind.rank for kind in FOR_HIRE if not kind.handler]
    assert (ranks.count(Rank.HIRED_SWORD), ranks.count(Rank.DRAMATIS_PERSONA)) == (72 + 3, 30 + 3)


@pytest.mark.parametrize("kind", FOR_HIRE, ids=lambda kind: kind.id)
def test_every_hireling_is_hired_fought_with_and_paid(kind):
    table, lists = HIRELINGS.latest(), (list_file(entry.id).latest() for entry in list_index())
    state, us, them = facing_an_enemy(next(r.id for r in lists if table.works_for(kind, r)))
    game = us.game
    game.state = state
    if kind.handler:
        us.add(kind.handler)
    assert kind.id in offered(us)
    hired = None
    while hired is None:
        hired = game.at_random(hire_found, us.id, kind.id)
        game.put(game.state.get(Warband, us.id).but(battles=len(game.history)))
    assert 1000 - us.gold >= kind.cost
    assert not [p for p in roster_problems(game.state, us.id) if p.warrior == hired.id]

    before = game.state
    battle = game.at_random(start_battle, BattleSetup(title="Trial", sides=(us.id, them.id)))
    models = fighters_of(game.state, battle)
    ours = next(model.id for model in models if model.warrior == hired.id)
    foe, started = models[-1].id, game.state
    for pair in ((ours, foe), (foe, ours)):
        game.state = started
        game.at_random(make_attack, engage(game.state, *pair))
        assert hired.name in game.events[0].text

    game.state = before
    purse = us.gold, us.shards
    fight(us, them)
    if kind.upkeep or Flag.PAID_IN_WYRDSTONE in kind.flags:
        us.skip_to(Job.UPKEEP)
        us.do(settle_upkeep, hired.id, True)
    in_shards = Flag.PAID_IN_WYRDSTONE in kind.flags
    assert (purse[0] - us.gold, purse[1] - us.shards) == (kind.upkeep, in_shards)
    assert hired.id not in [warrior.id for warrior, _ in owed(game.state, us.id)]


def test_a_new_campaign_offers_only_the_official_twenty(game):
    official = {kind.id for kind in FOR_HIRE if kind.grade is Grade.OFFICIAL}
    assert len(official) == 20 + 1
    assert offered(Band(game)) == official - {"bertha-bestraufrung", "veskit"}


@pytest.mark.parametrize(
    ("list_id", "will", "will_not"),
    [
        ("reikland", "bard snake-charmer luthor-the-blade", "slaver luthor-the-archer"),
        ("middenheim", "wolf-priest-of-ulric", "warrior-priest-of-sigmar maximilian-the-mad"),
        ("kislevites", "bard halfling-thief", "dark-emissary"),
        ("witch-hunters", "gaoler truthsayer", "witch dark-mage abdul-alhazred"),
        ("undead", "hired-grave-robber slaver witch", "thief duellist weaponsmith"),
        ("skaven", "clan-skryre-rat-ogre dark-elf-assassin", "coachman ninja innominatus"),
        ("lizardmen", "chameleon-skink weaponsmith", "tomb-robber slaver"),
        ("norse", "norse-shaman dark-emissary", "ninja truthsayer"),
        ("beastmen-raiders", "chaos-centaur ungor-trapper", "beggar witch slaver"),
        ("amazons", "penthesilea", "beggar pathfinder"),
        ("outlaws-of-stirwood", "merchant roadwarden", "bounty-hunter freelancer"),
    ],
)
def test_who_works_for_whom(game, list_id, will, will_not):
    here = offered(band_of(game, list_id))
    assert set(will.split()) <= here and here.isdisjoint(will_not.split())
    assert set(will_not.split()) <= {kind.id for kind in FOR_HIRE}


def test_every_employer_is_a_list_a_trait_or_a_group():
    table = HIRELINGS.latest()
    known = {"anyone", "npc-only", *table.groups}
    known |= {word for entry in list_index() for word in (entry.id, *entry.traits)}
    named = {word for kind in table.hirelings for word in (*kind.employers, *kind.not_for)}
    named |= {*table.exclusive, *(word for group in table.groups.values() for word in group)}
    assert named - known == set()


def test_a_fee_may_have_dice_or_shards(game):
    us = band_of(game)
    us.do(hire_hireling, "ninja", dice=[1, 2, 3])
    us.do(hire_hireling, "old-prospector")
    us.do(hire_found, "heinrich-schmidt")
    assert (us.gold, us.shards) == (1000 - 76 - 75, 5 - 2)
    kinds = map(HIRELINGS.latest().by_id.get, ("ninja", "old-prospector", "clan-skryre-rat-ogre"))
    words = [fee_in_words(game.state, kind) for kind in kinds]
    assert words == ["70+3D6 gc", "2 shards", "100 gc, 1 shard"]


def test_the_witch_comes_on_4_and_is_asked_once_between_battles(game):
    us = band_of(game)
    assert us.do(hire_hireling, "witch", dice=[3]) is None
    with pytest.raises(Refusal, match="after the next battle"):
        us.do(hire_hireling, "witch")
    game.put(game.state.get(Warband, us.id).but(battles=1))
    assert len(us.do(hire_hireling, "witch", dice=[4, 1, 2]).spells) == 2
    assert us.gold == 1000 - 30


def test_the_charmers_snakes_come_with_him_are_paid_for_and_go_with_him(game):
    us = band_of(game)
    charmer = us.do(hire_hireling, "snake-charmer")
    assert (us.count("charmed-snake"), us.gold) == (3, 1000 - 40)
    before = game.state
    fight(us, Band(game, "skaven"))
    assert sum(bill.gold for bill in bills(game.state, us.id)) == 10 + 3 * 5
    game.state = before
    game.do(dismiss, charmer.id)
    assert (us.count("charmed-snake"), us.gold) == (0, 1000)


def test_a_campaign_with_older_items_is_not_offered_one_whose_gear_it_lacks(game):
    us, table = band_of(game), ITEMS.latest()
    game.do(ITEMS.replace, table.but(items=tuple(i for i in table.items if i.id != "whip")))
    assert "bard" in offered(us) and "coachman" not in offered(us)


def test_a_mount_opens_ride_and_ride_opens_the_other_riding_skills(game):
    us = band_of(game, "orcs-and-goblins")

    def riding():
        return {s.id for s in learnable_skills(game.state, us["leader"]) if s.list == "cavalry"}

    assert riding() == set()
    us.arm("leader", "war-boar")
    assert (riding(), save_of(game.state, us["leader"])) == ({"ride"}, 5)
    us.teach("leader", "ride")
    assert len(riding()) == 8


def test_no_item_is_in_the_table_twice():
    items = ITEMS.latest().items
    assert len({item.id for item in items}) == len({item.name for item in items}) == len(items)


@pytest.mark.parametrize(("id_", "name"), [("banner", "Banner"), ("whip", "Whip")])
def test_a_clubs_own_item_stays_its_own_though_one_is_now_built_in(id_, name):
    install("items.toml", f'[[items]]\nid = "{id_}"\nname = "{name}"\ntext = "Ours."\nprice = 7')
    assert ITEMS.latest().by_id[id_] == Item(id=id_, name=name, text="Ours.", price=7)


def test_a_change_to_a_later_item_keeps_the_rest_of_it():
    banner = ITEMS.latest().by_id["banner"]
    install("items.toml", '[[items]]\nid = "banner"\nprice = 7')
    assert ITEMS.latest().by_id["banner"] == banner.but(price=7)


def test_a_pack_may_remove_what_only_later_hirelings_carry(game):
    install("items.toml", '[[items]]\nid = "lantern"\nremove = true')
    install("hirelings.toml", '[[hirelings]]\nid = "warlock"\ncost = 5')
    assert HIRELINGS.latest().by_id["warlock"].cost == 5
    assert "bounty-hunter" not in offered(band_of(game))
