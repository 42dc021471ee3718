import shutil
from pathlib import Path

from app.engine.aftermath.wyrdstone import open_sale, sell_wyrdstone
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.fights.starting import arrange_fight, carry_over
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.session import Session
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import market_of
from tests.engine.campaigns.turf_war.war import DEAD, ELVES, MEN, RATS, War


def at_war(**rules):
    """The Skaven and the Reiklanders meet in 14, and the others have no fight."""
    war = War(**rules)
    for band in war.state.all(Warband):
        war.put(band.but(list_id="reikland"))
    war.before = {band: gold(war.state, band) for band in (RATS, MEN, ELVES, DEAD)}
    war.pin({RATS: 14, MEN: 14})
    return war


def earned(war):
    return [gold(war.state, band) - before for band, before in war.before.items()]


def test_each_is_paid_once_as_soon_as_its_own_fights_are_over():
    war = at_war()
    assert earned(war) == [0, 0, 3, 3]
    assert open_sale(war.state, ELVES) and not open_sale(war.state, RATS)
    war.win(14, RATS)
    assert earned(war) == [6, 3, 3, 3] and open_sale(war.state, RATS)
    war.do(correct_holder, "14", MEN, "misheard")
    war.trade()
    assert earned(war) == [3, 6, 3, 3]


def test_a_fight_that_is_carried_over_frees_its_warbands():
    war = at_war()
    war.do(carry_over, war.fight(14).id)
    assert earned(war) == [3, 3, 3, 3]


def test_with_the_setting_off_everyone_waits():
    war = at_war(early_trade=False)
    war.win(14, RATS)
    assert earned(war) == [0, 0, 0, 0] and not open_sale(war.state, ELVES)
    war.trade()
    assert earned(war) == [6, 3, 3, 3]


def test_a_friendly_afterwards_costs_no_trade_and_gives_no_second_sale():
    war = at_war()
    war.do(book, ELVES, "Found", shards=2)
    war.do(sell_wyrdstone, ELVES, 1)
    war.do(name_winners, war.do(arrange_fight, (ELVES, DEAD)), [DEAD])
    assert open_sale(war.state, DEAD) and not open_sale(war.state, ELVES)
    assert not market_of(war.state, ELVES).closed and earned(war)[3] == 3


def test_a_war_begun_in_the_first_release_keeps_its_way(tmp_path):
    old = Path(__file__).parents[3] / "saves" / "format-1"
    with Session.open(shutil.copyfile(next(old.glob("turf*.wyrd")), tmp_path / "old.wyrd")) as war:
        assert not war.state.one(TurfWarRules).early_trade
