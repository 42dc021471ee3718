"""What is due as a round opens or closes. Players may ignore any of it and draw on."""

from app.engine.battle.records import BattleRecord
from app.engine.play import Play
from app.engine.state import State


class Duty(BattleRecord, frozen=True, kw_only=True, tag="duty"):
    effect: str
    label: str
    task: str = ""
    warband: str = ""
    value: int = 0
    done: bool = False
    outcome: str = ""


def checklist(state: State, battle: str) -> tuple[Duty, ...]:
    return state.where(Duty, battle=battle)


def still_due(state: State, battle: str) -> tuple[Duty, ...]:
    return tuple(duty for duty in checklist(state, battle) if not duty.done)


def add_duty(
    play: Play, battle: str, effect: str, label: str, *, task: str, warband: str, value: int
) -> None:
    play.put(
        Duty(
            id=play.new_id(),
            battle=battle,
            effect=effect,
            label=label,
            task=task,
            warband=warband,
            value=value,
        )
    )


def clear_checklist(play: Play, battle: str) -> None:
    play.delete(*checklist(play, battle))
