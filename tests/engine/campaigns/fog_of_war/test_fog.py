import pytest

from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fog_of_war.briefings import briefing_for
from app.engine.campaigns.fog_of_war.chat_orders import CHAT
from app.engine.campaigns.fog_of_war.mode import MODE
from app.engine.campaigns.fog_of_war.news import Deed
from app.engine.campaigns.fog_of_war.records import Arrival, Order, PendingChoice, Work
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sight import Marker, Sign, sight_of
from app.engine.campaigns.records import TurnEnd
from app.engine.events import ORGANISER_VIEW
from tests.engine.campaigns.fog_of_war.city import Fog


def test_a_warband_sees_its_ground_its_routes_and_who_occupies_the_next_places(fog):
    fog.band("A", "17", "29", "3")
    fog.band("B", "4", "18", "39")
    fog.band("C", "40")
    sight = sight_of(fog.state, "A")
    assert set(sight.markers) == {
        Marker("17", Sign.PRIMARY, "A"),
        Marker("29", Sign.DEFENDABLE, "A"),
        Marker("3", Sign.CONTROLLED, "A"),
        Marker("18", Sign.OCCUPIED),
        Marker("40", Sign.OCCUPIED),
    }
    assert {"-".join(ends) for ends in sight.routes} == {
        *("17-18", "17-29", "17-39", "17-40", "29-35", "29-45", "3-6", "3-33", "3-46")
    }


def test_the_public_sees_no_map_and_the_organiser_all_of_it(fog):
    fog.band("A", "17", points=4)
    fog.band("B", "18")
    fog.march(B="17")
    public, whole = sight_of(fog.state, None), sight_of(fog.state, ORGANISER_VIEW)
    assert not (public.markers or public.routes or public.secrets)
    assert [fight.place for fight in public.fights] == [None]
    assert (whole.fights[0].place, whole.secrets["A"].points) == ("17", 4)


@pytest.mark.parametrize(("public", "order"), [(False, "AB"), (True, "BA")])
def test_standings_give_away_points_only_if_they_are_public(fog, public, order):
    fog.put(FogRules(open_points=public))
    fog.band("A", "17", strength=20)
    fog.band("B", "4", points=9)
    fog.march()
    fog.end()
    past = MODE.past(fog.state, fog.state.get(TurnEnd, "2"), "A")
    for standings in (MODE.view(fog.state, "A").standings, past.standings):
        rows = {row.warband: (row.base, row.holds, row.vp) for row in standings}
        assert rows == {"A": ("17", ("17",), 2), "B": (None, None, 10 if public else None)}
        assert "".join(rows) == order


def test_a_corrected_treasury_is_told_to_its_warband_alone(fog):
    fog.band("A", "17")
    fog.do(correct_treasury, "A", 77, 0, "Miscounted")
    assert [("77" in e.text, e.audience) for e in fog.events] == [(False, None), (True, ("A",))]


def test_a_battle_between_npcs_is_known_to_the_organiser_and_to_no_player(fog):
    fog.band("A", "3")
    fog.band("N", "22", npc=True)
    fog.band("M", "39", list_id="fanatics", npc=True)
    fog.march()
    known = {
        viewer: MODE.battles_known(fog.state, viewer) for viewer in (None, "A", ORGANISER_VIEW)
    }
    assert known == {None: (), "A": (), ORGANISER_VIEW: (fog.result,)}


def test_a_briefing_tells_a_player_its_own_news_alone(fog):
    fog.band("A", "17", "29", points=2)
    fog.band("B", "3")
    fog.march(A="18", B="6")
    fog.end()
    text = " ".join(
        line for s in briefing_for(fog.state, "A", fog.history).sections for line in s.lines
    )
    assert "Primary: 18 Merchant's Quarters" in text and "Controlled: 29 Amphitheater" in text
    assert "A took Merchant's Quarters." in text and "6 CP" in text
    assert "Common Neighborhood" not in text and "Cemetery" not in text


def paste(fog, text):
    pasted = CHAT.read(fog.state, text)
    fog.do(CHAT.give_all, pasted.orders)
    return pasted.skipped


def test_orders_can_be_pasted_from_a_chat(fog):
    fog.band("Ravens", "5", "43", list_id="reikland", points=2)
    fog.band("Rats", "17")
    assert not paste(fog, "Rats - Shades\n[20:41] Ravens: stay, close 40, shop Brigandsburg")
    assert fog.state.all(Order) == (
        Order(id="Rats", move="39"),
        Order(
            id="Ravens", work=Work(to="40", open=False), shoppers=fog.heroes("Ravens"), market="2"
        ),
    )


def test_a_pasted_order_that_is_illegal_lapses_and_only_its_player_is_told_why(fog):
    fog.band("Rats", "17")
    fog.band("Ghouls", "3", npc=True)
    assert paste(fog, "Rats: move 5\nGhouls: move 6") == (
        "Line 2, “Ghouls: move 6”: Ghouls is an NPC warband, and takes no orders.",
    )
    fog.march()
    (lapse,) = [e for e in fog.history if getattr(e, "deed", None) is Deed.LAPSED]
    assert (fog.at("Rats"), lapse.audience) == ("17", ("Rats",))
    assert "No open route leads from Market Square to Clock Tower" in lapse.text


def test_starts_and_defences_can_be_pasted_too(fog):
    start = Fog(turn=1)
    start.warband("Ravens", "reikland")
    start.warband("Wolves", "norse")
    assert not paste(start, "Ravens: start Sigmarhaven, first 48, second 42\nWolves: moor 38")
    assert start.state.get(Arrival, "Ravens").choices == ("48", "42", "41")
    assert start.state.get(Arrival, "Wolves").mooring == "38"
    fog.band("Ravens", "17", "39")
    fog.band("Rats", "22")
    fog.march(Rats="39")
    assert not paste(fog, "Ravens: defend 39")
    assert fog.told(Deed.DEFENDED) and not fog.state.all(PendingChoice)
