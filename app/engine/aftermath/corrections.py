"""A death that was missed at the time. `departures.bring_back` mends the opposite mistake."""

from app.engine.aftermath.progress import heirs
from app.engine.aftermath.records import Step
from app.engine.aftermath.scene import scene_in
from app.engine.aftermath.succession import succeed
from app.engine.events import Corrected
from app.engine.play import Play
from app.engine.warbands.departures import member_of, remove_member
from app.engine.warbands.names import checked_reason
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Warrior


def record_death(play: Play, warrior_id: str, number: int, reason: str) -> None:
    """Strike one model off as dead, gear and all. What he has done since then stands."""
    reason = checked_reason(reason)
    warrior = play.get(Warrior, warrior_id)
    name = model_name(warrior, member_of(warrior, number))
    play.report(Corrected(text=f"{name} is struck off as dead: {reason}", reason=reason))
    remove_member(play, warrior_id, number, reason)
    if warrior.leader and heirs(play, warrior.warband):
        with scene_in(play, warrior.warband, Step.INJURIES, None) as scene:
            succeed(scene)
