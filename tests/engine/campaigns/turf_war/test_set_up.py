import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import PaperTurf, take_over_war
from app.engine.campaigns.turf_war.corrections import correct_holder, correct_tunnel
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.records import PastMap
from app.engine.campaigns.turf_war.rewards import rewards_due
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.turn import begin_trading
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.city.records import Special
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules, rules_in_force
from app.engine.warbands.founding import found_warband
from tests.engine.campaigns.turf_war.war import MEN, RATS


@pytest.mark.parametrize(("mode", "on"), [(ModeId.TURF_WAR, 5), (ModeId.LEAGUE, 1)])
def test_the_house_rules_are_on_before_the_first_warband_is_built(game, mode, on):
    game.do(begin_campaign, "A war", mode)
    assert game.state.one(HouseRules).two_weapons is (mode is ModeId.TURF_WAR)
    assert len(rules_in_force(game.state.one(HouseRules))) == on


@pytest.mark.parametrize("sewers", [{}, {"sewers_visited": True}, {"lost": True}])
def test_a_paper_campaign_remembers_who_has_been_down_the_sewers(game, sewers):
    game.do(begin_campaign, "A war", ModeId.TURF_WAR)
    for name in ("Skaven", "Reiklanders"):
        game.do(found_warband, name)
    turfs = [
        PaperTurf(warband=RATS, camp="2", pins=18, **sewers),
        PaperTurf(warband=MEN, camp="4", pins=18),
    ]
    city = ruined_city()
    game.do(take_over_war, CityMap(city), TurfWarRules(missions=False), 3, turfs, replies=[()])
    if "lost" in sewers:
        with pytest.raises(Refusal, match="sewers"):
            game.do(give_order, RATS, place="14")
    game.do(correct_holder, city.with_special(Special.PUMPHOUSE)[0].id, RATS, "test")
    game.do(reveal_orders)
    game.do(begin_trading)
    assert len(rewards_due(game.state)) == (not sewers)


def test_the_chronicle_shows_one_moment_whole(war):
    way_out = ruined_city().sewers[0]
    war.give(RATS, way_out)
    war.do(correct_tunnel, RATS, way_out, "test")
    now = next(row for row in MODE.present(war.state, None) if row.warband == RATS)
    assert (len(now.holds), now.vp) == (2, 3)
    war.next_turn()
    war.do(correct_tunnel, RATS, "", "test")
    assert [tunnel.exits for tunnel in war.state.get(PastMap, "1").tunnels] == [(way_out,)]
