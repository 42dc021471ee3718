"""The chronicle in the fog, and of a league."""

from app.cli import main
from app.engine.campaigns.records import ModeId
from app.engine.warbands.founding import found_warband
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import lay_out


def view_as(laptop, name, uncover="Show my secrets"):
    laptop.click("View as")
    laptop.click(name)
    laptop.click(uncover)


def pins_shown(laptop):
    spots = laptop.screen.canvas.overlay.spots
    return {place: [pin.style.name for pin in s.pins] for place, s in spots.items() if s.pins}


def test_a_player_scrubs_their_own_past_behind_the_cover_until_the_secrets_are_hidden(laptop):
    fog = Fog()
    fog.band("Ravens", "17", "40")
    fog.band("Rats", "3")
    laptop.begin(ModeId.FOG_OF_WAR, lambda session: lay_out(session, fog, and_play=True))
    laptop.go("chronicle")
    assert not pins_shown(laptop)
    view_as(laptop, "Ravens")
    assert pins_shown(laptop) == {"17": ["PRIMARY"], "40": ["DEFENDABLE"]}
    assert "Ravens stayed" in laptop.words() and "Rats stayed" not in laptop.words()
    laptop.click("Hide the secrets")
    view_as(laptop, "Every secret", "Show every secret")
    assert set(pins_shown(laptop)) == {"17", "40", "3"}
    laptop.press("Ctrl+L")
    assert not pins_shown(laptop) and "stayed" not in laptop.words()
    view_as(laptop, "Ravens")
    assert not pins_shown(laptop.restart())


def test_a_league_is_told_in_rounds_and_published_without_a_map(laptop, tmp_path):
    laptop.begin(ModeId.LEAGUE, lambda session: session.do(found_warband, "Ravens"))
    laptop.go("chronicle")
    assert "The start" in laptop.words() and "came to the city" in laptop.words()
    laptop.press("PgDown")
    assert "Round 1" in laptop.words() and "came to the city" not in laptop.words()
    assert (
        main(["export", str(laptop.desk.service.session.path), str(tmp_path / "league.html")]) == 0
    )
    page = (tmp_path / "league.html").read_text(encoding="utf-8")
    assert "Ravens came to the city." in page and "<image" not in page
