"""What is due as a round opens or closes. A check is made or skipped; a reminder may lapse."""

from app.engine.battle.events import Highlight
from app.engine.battle.records import BattleRecord
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State


class Duty(BattleRecord, frozen=True, kw_only=True, tag="duty"):
    effect: str
    label: str
    detail: str = ""
    """What its roll counts, and what it does not."""
    task: str = ""
    warband: str = NOBODY
    value: int = 0
    optional: bool = False
    """A reminder, or something that a player may do."""
    done: bool = False
    outcome: str = ""


def checklist(state: State, battle: str) -> tuple[Duty, ...]:
    return state.where(Duty, battle=battle)


def still_due(state: State, battle: str) -> tuple[Duty, ...]:
    return tuple(duty for duty in checklist(state, battle) if not duty.done)


def checks_due(state: State, battle: str) -> tuple[Duty, ...]:
    """Those that the game may not go on without."""
    return tuple(duty for duty in still_due(state, battle) if not duty.optional)


def open_duty(state: State, duty_id: str) -> Duty:
    duty = state.get(Duty, duty_id)
    if duty.done:
        raise Refusal(f"“{duty.label}” is already done.")
    return duty


def skip_duty(play: Play, duty_id: str) -> None:
    duty = open_duty(play, duty_id)
    play.report(Highlight(text=f"“{duty.label}” was skipped.", battle=duty.battle))
    play.put(duty.but(done=True, outcome="skipped"))


def clear_checklist(play: Play, battle: str) -> None:
    play.delete(*checklist(play, battle))
