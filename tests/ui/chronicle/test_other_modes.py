"""The chronicle in the fog, and of a league."""

from app.engine.campaigns.fog_of_war.records import Hunt
from app.engine.campaigns.fog_of_war.turn import carry_out_orders
from app.engine.campaigns.records import ModeId
from app.engine.events import GAMES_MASTER
from app.engine.exchange.chronicle import chapters
from app.engine.session import Session
from app.engine.warbands.founding import found_warband
from app.ui.chronicle.exports import prepare_export
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import lay_out, pins_shown, view_as


def test_a_player_scrubs_their_own_past_behind_the_cover_until_the_screen_is_left(laptop):
    fog = Fog()
    fog.band("Ravens", "17", "40")
    fog.band("Rats", "3")
    laptop.begin(ModeId.FOG_OF_WAR, lambda session: lay_out(session, fog, and_play=True))
    laptop.go("chronicle")
    assert not pins_shown(laptop)
    view_as(laptop, "Ravens")
    assert pins_shown(laptop) == {"17": ["PRIMARY"], "40": ["DEFENDABLE"]}
    assert "Ravens stayed" in laptop.words() and "Rats stayed" not in laptop.words()
    view_as(laptop, "The games master")
    assert set(pins_shown(laptop)) == {"17", "40", "3"}
    laptop.go("campaign")
    laptop.go("chronicle")
    assert not pins_shown(laptop) and "stayed" not in laptop.words()
    view_as(laptop, "Ravens")
    assert not pins_shown(laptop.restart())


def test_the_dead_of_a_fight_between_npcs_do_not_give_it_away(tmp_path):
    fog = Fog()
    fog.band("A", "3")
    fog.band("N", "17", list_id="fanatics", npc=True, henchmen=18)
    # Nightshade's only way out is to the Shades, which is the hunters' way in.
    fog.band("M", "22", list_id="reikland", npc=True, henchmen=14)
    fog.put(Hunt(id="N", quarry="M"))
    fog.order("A")
    fog.at_random(carry_out_orders)
    Session.create(tmp_path / "fog.wyrd", lambda session: lay_out(session, fog))
    with Session.open(tmp_path / "fog.wyrd") as session:
        assert chapters(session, GAMES_MASTER)[-1].fallen
        assert not chapters(session, None)[-1].fallen and not chapters(session, "A")[-1].fallen


def test_a_league_is_told_in_rounds_and_published_without_a_map(laptop, tmp_path):
    laptop.begin(ModeId.LEAGUE, lambda session: session.do(found_warband, "Ravens"))
    laptop.go("chronicle")
    assert "Round 1" in laptop.words() and not laptop.screen.timeline.isVisible()
    prepare_export(laptop.desk.session, tmp_path / "league.html", None)()
    page = (tmp_path / "league.html").read_text(encoding="utf-8")
    assert "Ravens came to the city." in page and "<img" not in page
