import pytest

from app.engine.campaigns.fights.records import Fight, open_friendlies
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.fights.starting import carry_over
from app.engine.campaigns.fog_of_war.arrivals import choose_arrival
from app.engine.campaigns.fog_of_war.news import Deed
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.records import Arrival, FogWarband, Route
from app.engine.campaigns.fog_of_war.sight import Marker, Sign, sight_after
from app.engine.errors import Refusal
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warrior
from tests.engine.campaigns.fights.arenas import Arena
from tests.engine.campaigns.fog_of_war.city import Fog


@pytest.mark.parametrize(("reply", "dice"), [("B", []), ("roll-off", [1, 6])])
def test_a_shared_victory_counts_for_both_and_they_settle_who_has_the_place(reply, dice):
    fog = Arena("fog of war", "ABC")
    fog.do(name_winners, fog.id, ["A", "B"], replies=[reply], dice=dice)
    assert [fog.state.get(FogWarband, side).wins for side in "ABC"] == [1, 1, 0]
    assert [fog.at(side) for side in "ABC"] == ["18", "17", "39"]
    assert fog.told(Deed.WON) == ["A and B beat C."]


def test_a_fight_carried_over_freezes_its_warbands_and_its_place(fog):
    fog.band("A", "18", list_id="reikland")
    fog.band("B", "17")
    fog.band("C", "39")
    fog.march(A="17")
    fight = fog.fight.id
    fog.do(carry_over, fight)
    fog.end()
    assert (gold(fog.state, "A"), awaited(fog.state)) == (0, ("C",))
    with pytest.raises(Refusal, match="cannot move"):
        fog.order("A", "29")
    with pytest.raises(Refusal, match="next turn's fights"):
        fog.do(name_winners, fight, ["B"])
    fog.march(C="17")
    assert (fog.at("C"), [each.id for each in fog.fights]) == ("39", [fight])
    fog.win("B")
    assert (fog.at("A"), fog.at("B"), fog.holds("B")) == ("18", "17", {"17"})


def test_on_turn_one_the_dice_give_the_ground_and_the_game_waits_as_a_friendly():
    fog = Fog(turn=1)
    for name in "AB":
        fog.warband(name)
        fog.do(choose_arrival, Arrival(id=name, settlement="2", choices=("42",)))
    fog.march()
    fog.do(carry_over, fog.fight.id, dice=[1, 6])
    fog.end()
    (game,) = open_friendlies(fog.state)
    assert fog.at("B") == "42" and fog.at("A") not in ("", "42")
    fog.do(name_winners, game.id, ["A"])
    assert fog.state.get(Fight, game.id).settled and fog.at("B") == "42"


def test_a_hero_with_a_deep_wound_neither_loots_nor_shops(fog):
    fog.band("A", "40", "5", "43", list_id="reikland", heroes=3, points=5)
    fog.put(Route(id="5+40", ends=("5", "40"), open=False))
    wounded = fog.heroes("A")[1]
    fog.put(fog.state.get(Warrior, wounded).but(misses=2))
    with pytest.raises(Refusal, match="must miss a game"):
        fog.order("A", shoppers=(wounded,), market="2")
    fog.march()
    assert gold(fog.state, "A") == 8


def test_a_past_turns_map_keeps_its_routes_and_the_enemies_in_sight(fog):
    fog.band("A", "18")
    fog.band("B", "17")
    fog.band("C", "37")
    fog.march()
    fog.end()
    fog.march(B="29")
    fog.put(Route(id="17+18", ends=("17", "18"), open=False))
    then = sight_after(fog.state, 2, "A")
    assert then.markers == (Marker("18", Sign.PRIMARY, "A"), Marker("17", Sign.OCCUPIED))
    assert ("17", "18") in then.routes and all("18" in ends for ends in then.routes)
    public = sight_after(fog.state, 2, None)
    assert (public.markers, public.routes) == ((), ())
