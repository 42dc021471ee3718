"""Format 1 kept a record of its own for each mode's fights."""

from pathlib import Path

import pytest

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.records import Fight, FightPhase, fight_phase
from app.engine.campaigns.fog_of_war import records as fog
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war import records as turf
from app.engine.session import Session
from app.engine.warbands.records import Departed


@pytest.mark.parametrize(
    ("mode", "past"), [("turf_war", turf.PastMap), ("fog_of_war", fog.PastMap)]
)
def test_its_fights_deaths_and_past_maps_are_brought_up_to_date(mode, past):
    with Session.open(Path(__file__).parent / f"format-1/{mode}.wyrd", read_only=True) as session:
        state = session.state
    phases = [fight_phase(state, fight) for fight in state.all(Fight)]
    assert phases.count(FightPhase.UNDER_WAY) == 1 and FightPhase.SETTLED in phases
    for fight in state.all(Fight):
        assert not fight.settled or state.get(BattleResult, fight.result).setup.fight == fight.id
    assert [each.id for each in state.all(past)] == [end.id for end in state.all(TurnEnd)]
    dead = [gone for gone in state.all(Departed) if " after “" in gone.reason]
    assert dead
    for gone in dead:
        assert state.get(BattleResult, gone.battle).setup.title in gone.reason
