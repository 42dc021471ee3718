from app.engine.campaigns.fights.records import Fight, open_fights
from app.engine.campaigns.fights.starting import arrange_fight
from app.engine.campaigns.fog_of_war.records import (
    Encounter,
    FogWarband,
    Holding,
    March,
    Resolution,
)
from app.engine.campaigns.records import ModeId
from app.engine.city.records import City
from app.engine.play import Calendar, Stream
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war.city import Fog


def test_a_fight_is_carried_over_and_comes_up_with_the_next_turns(laptop):
    fog = Fog()
    fog.band("Ravens", "18")
    fog.band("Rats", "17")
    fog.march(Ravens="17")
    fog.do(arrange_fight, ("Rats", "Ravens"))
    kinds = (
        City,
        Calendar,
        Warband,
        FogWarband,
        Holding,
        March,
        Resolution,
        Fight,
        Encounter,
        Stream,
    )
    records = [record for kind in kinds for record in fog.state.all(kind)]
    laptop.begin(ModeId.FOG_OF_WAR, lambda session: session.do(lambda play: play.put_all(records)))
    laptop.go("campaign")
    laptop.take_next_step()
    laptop.click("It was not played")
    laptop.click("Carry it over")
    laptop.click("Organiser")
    laptop.click("End the turn now")
    for step in ("Carry out the orders", "The next fight"):
        assert laptop.next_step == step
        laptop.take_next_step()
    laptop.click("Rats won")
    assert not open_fights(laptop.state)
    (friendly,) = laptop.screen.panel.fights.rows
    laptop.click(friendly)
    laptop.click("A draw")
    assert not laptop.screen.panel.fights.rows
