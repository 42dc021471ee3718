"""A campaign's story as one viewer knows it, a chapter for each turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.engine.battle.handover import BattleResult
from app.engine.battle.report import BattleReport, battle_report
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Standing, TurnEnd
from app.engine.events import Corrected, Event, Marked, Overridden
from app.engine.play import Calendar
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.departures import departed_name
from app.engine.warbands.records import Departed, Warband


class Remark(StrEnum):
    """Why a line stands out."""

    NONE = ""
    OVERRIDE = "Override"
    CORRECTION = "Correction"
    MARK = "Noted"
    SECRET = "Secret"


_REMARKS = {Overridden: Remark.OVERRIDE, Corrected: Remark.CORRECTION, Marked: Remark.MARK}


@dataclass(frozen=True)
class Line:
    text: str
    remark: Remark


@dataclass(frozen=True)
class Fallen:
    name: str
    warband: Warband
    cause: str


@dataclass(frozen=True)
class Chapter:
    turn: int
    lines: tuple[Line, ...]
    battles: tuple[BattleResult, ...]
    fallen: tuple[Fallen, ...]
    end: TurnEnd | None
    """None for the turn being played."""

    @property
    def title(self) -> str:
        return f"Turn {self.turn}" if self.turn else "The start"


@dataclass(frozen=True)
class Measure:
    """One figure of the standings, through the turns."""

    title: str
    series: dict[str, list[tuple[int, int]]]
    """Turn and figure, by warband."""


def chapters(session: Session, viewer: str | None) -> list[Chapter]:
    state, mode = session.state, mode_of(session.state)
    lines: dict[int, list[Line]] = {}
    for entry in session.history():
        line = Line(entry.event.text, _remark(entry.event))
        # A battle's own events are told in its report.
        if entry.event.known_to(viewer) and (line.remark or not entry.event.battle):
            lines.setdefault(entry.turn, []).append(line)
    ends = {end.turn: mode.past(state, end, viewer) for end in state.all(TurnEnd)}
    battles = mode.battles_known(state, viewer)
    return [
        Chapter(
            turn=turn,
            lines=tuple(lines.get(turn, ())),
            battles=tuple(result for result in battles if result.turn == turn),
            fallen=_fallen(state, turn),
            end=ends.get(turn),
        )
        for turn in sorted({*lines, *ends, state.one(Calendar).turn})
    ]


def _remark(event: Event) -> Remark:
    plain = Remark.NONE if event.audience is None else Remark.SECRET
    return next((remark for kind, remark in _REMARKS.items() if isinstance(event, kind)), plain)


def _fallen(state: State, turn: int) -> tuple[Fallen, ...]:
    return tuple(
        Fallen(departed_name(departed), warband, departed.reason)
        for departed in state.where(Departed, turn=turn, dead=True)
        if (warband := state.find(Warband, departed.warband))
    )


def report_of(session: Session, result: BattleResult) -> BattleReport:
    return battle_report(session.state, result, (e.event for e in session.history(result.id)))


def measures(state: State, story: Sequence[Chapter]) -> list[Measure]:
    """The figures that can be charted. One that the viewer never knew is left out."""
    mode = mode_of(state)
    readers: dict[str, Callable[[Standing], int | None]] = {
        mode.points: lambda standing: standing.vp,
        mode.places: lambda standing: None if standing.holds is None else len(standing.holds),
        "Rating": lambda standing: standing.rating,
        "Gold": lambda standing: standing.gold,
    }
    found = [Measure(title, {}) for title in readers]
    for chapter in story:
        for standing in chapter.end.standings if chapter.end else ():
            for measure in found:
                figure = readers[measure.title](standing)
                if figure is not None and state.find(Warband, standing.warband):
                    measure.series.setdefault(standing.warband, []).append((chapter.turn, figure))
    return [measure for measure in found if measure.series]
