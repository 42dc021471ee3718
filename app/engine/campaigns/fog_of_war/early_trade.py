"""Exploring and trading while other tables still fight.

Only a warband's own player is told that it may, and it happens only when he asks. If it came by
itself, the room would read from those who are left waiting whose ground has been entered.
"""

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.ground import (
    are_friends,
    fights_are_over,
    held_by,
    holder_of,
    is_first_turn,
    is_npc,
    is_playing,
    march_of,
    phase_of,
    standing_at,
)
from app.engine.campaigns.fog_of_war.place_rules import as_trading_opens
from app.engine.campaigns.fog_of_war.records import (
    FightStage,
    FogWarband,
    PendingChoice,
    Phase,
    Resolution,
)
from app.engine.campaigns.fog_of_war.spoils import open_spoils
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State


def may_trade_early(state: State, warband: str) -> bool:
    """In turn 1 any loser may come next, and until the swaps are fought any winner."""
    if phase_of(state) is not Phase.FIGHTS or fights_are_over(state) or is_first_turn(state):
        return False
    if state.one(Resolution).stage is FightStage.SWAPS or not is_playing(state, warband):
        return False
    march = march_of(state, warband)
    fights = (fight for fight in state.where(Fight, settled=None) if warband in fight.sides)
    return not (
        is_npc(state, warband)
        or march.trading
        or state.find(PendingChoice, warband)
        or any(not (fight.friendly and fight.carried) for fight in fights)
        # Those who made a truce explore together.
        or any(state.get(BattleResult, battle).truce for battle in march.battles)
        or _can_be_reached(state, warband)
    )


def _can_be_reached(state: State, warband: str) -> bool:
    """On ground that it has not won, the answer is yes whoever holds it, and so tells nothing."""
    at, march = state.get(FogWarband, warband).at, march_of(state, warband)
    ground = [*held_by(state, warband), *[at] * (not march.beaten)]
    standing = (other for place in ground for other in standing_at(state, place))
    if any(not are_friends(state, warband, other) for other in standing):
        return True
    holder = holder_of(state, at)
    return not (march.beaten or holder == warband or (march.battles and not holder))


def trade_early(play: Play, warband: str) -> None:
    if not may_trade_early(play, warband):
        reason = "A warband explores and trades once no fight, defence or rush can reach it."
        raise Refusal(reason, "Nobody waits for another table")
    with play.scope(audience=(warband,)):
        play.report(Edited(text="The warband's fighting is over for this turn."))
        play.put(march_of(play, warband).but(trading=True))
        open_spoils(play, warband)
        as_trading_opens(play, warband)
