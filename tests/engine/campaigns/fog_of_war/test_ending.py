import shutil
from pathlib import Path

import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import open_friendlies
from app.engine.campaigns.fights.starting import carry_over
from app.engine.campaigns.fog_of_war.invariants import problems
from app.engine.campaigns.fog_of_war.mode import MODE
from app.engine.campaigns.fog_of_war.records import Phase, Work
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sight import sight_after, sight_of
from app.engine.campaigns.fog_of_war.standings import champions
from app.engine.campaigns.records import ModeId
from app.engine.errors import Refusal
from app.engine.session import Session
from app.engine.store.migrations.format_2 import campaign_points
from app.engine.store.migrations.old_step import OldStep
from tests.game import Game


def order(fog, viewer=None):
    return [row.warband for row in MODE.present(fog.state, viewer)]


def test_a_new_campaign_ends_after_turn_twelve():
    game = Game("new")
    game.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    assert game.state.one(FogRules).last_turn == 12


def test_a_campaign_from_the_first_release_has_no_last_turn(tmp_path):
    saved = Path(__file__).parents[3] / "saves/format-1/fog_of_war.wyrd"
    with Session.open(Path(shutil.copy(saved, tmp_path))) as session:
        assert session.state.one(FogRules).last_turn == 0


def test_the_first_release_s_costs_and_refunds_are_not_earnings():
    spent = ["Route work", "Route work refunded", "Trip refunded", "Rush to The Pit"]
    spent += ["2 heroes sent to Sigmarhaven"]
    earned = ["Locations", "A scenario's award", "Correction: a hero sent to market twice"]
    entries = {("fog-points", reason): {"reason": reason} for reason in spent + earned}
    campaign_points.rewrite(OldStep(2, {}, entries, []))
    assert [entry["reason"] for entry in entries.values() if entry.get("spending")] == spent


def test_points_that_were_spent_still_count_and_the_fog_lifts(fog):
    fog.put(FogRules(last_turn=3))
    fog.band("A", "17", points=2)
    fog.band("B", "11")
    fog.order("A", work=Work(to="40", open=False))
    fog.march()
    fog.end()
    assert not sight_after(fog.state, 2, None).markers
    fog.march()
    fog.end()
    assert fog.phase == Phase.OVER and not list(problems(fog.state))
    assert (fog.points("A"), fog.points("B")) == (2 - 1 + 2 + 2, 3 + 3)
    assert [row.vp for row in MODE.present(fog.state, None)] == [6, 6]
    assert champions(fog.state) == ["A", "B"]
    for sight in (sight_of(fog.state, None), sight_after(fog.state, 2, "B")):
        assert (sight.primary_of("A"), sight.barricades) == ("17", (("17", "40"),))
    with pytest.raises(Refusal, match="over"):
        fog.order("A", "18")


@pytest.mark.parametrize(("holds", "winner"), [(("12",), "A"), ((), "B")])
def test_a_tie_goes_by_places_held_and_then_by_rating(fog, holds, winner):
    fog.put(FogRules(last_turn=2))
    fog.band("A", "17", *holds)
    fog.band("B", "38", strength=50)
    fog.march()
    fog.end()
    assert champions(fog.state) == order(fog)[:1] == [winner]


def test_until_then_the_public_goes_by_battles_won(fog):
    fog.band("A", "17", points=9, strength=90)
    fog.band("B", "18")
    assert order(fog) == ["A", "B"]
    fog.march(B="17")
    fog.win("B")
    assert order(fog) == ["B", "A"]


def test_a_fight_of_the_last_turn_that_cannot_be_played_becomes_a_friendly(fog):
    fog.put(FogRules(last_turn=2))
    fog.band("A", "17")
    fog.band("B", "18")
    fog.march(B="17")
    fog.do(carry_over, fog.fight.id)
    fog.end()
    assert fog.phase == Phase.OVER and len(open_friendlies(fog.state)) == 1
    assert not list(problems(fog.state))


def test_an_npc_ends_below_every_player_and_cannot_win(fog):
    fog.put(FogRules(last_turn=2))
    fog.band("N", "40", "17", "39", npc=True, points=30, strength=90)
    fog.band("A", "3")
    fog.march()
    fog.end()
    assert fog.points("N") > fog.points("A")
    assert (champions(fog.state), order(fog)) == (["A"], ["A", "N"])
