"""Whom the turn is waiting for in private, and who has read its report."""

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.fog_of_war.alliances import proposals_to
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc, is_playing, phase_of
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.records import PendingChoice, Phase, ReportRead
from app.engine.play import Calendar, Play
from app.engine.state import State


def has_report(state: State, warband: str) -> bool:
    """Every player has one, so that the round of the laptop does not show who went shopping.

    Turn 1 has none, since nobody has looted or has a campaign point to shop with.
    """
    if phase_of(state) is not Phase.TRADING or is_first_turn(state) or is_npc(state, warband):
        return False
    read = state.find(ReportRead, warband)
    return is_playing(state, warband) and not (read and read.turn == state.one(Calendar).turn)


def note_report_read(play: Play, warband: str) -> None:
    if has_report(play, warband):
        play.put(ReportRead(id=warband, turn=play.turn))


def is_awaited(state: State, warband: str) -> bool:
    if is_npc(state, warband):
        return False
    if proposals_to(state, warband):
        return True
    match phase_of(state):
        case Phase.ORDERS:
            return warband in awaited(state)
        case Phase.FIGHTS:
            return state.find(PendingChoice, warband) is not None
    return has_report(state, warband) or bool(unfinished(state, warband))
