"""A campaign's story as one viewer knows it, a chapter for each turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.engine.battle.handover import BattleResult
from app.engine.battle.report import BattleAccount, battle_report
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Standing, TurnEnd
from app.engine.events import GAMES_MASTER, Corrected, Event, Happened, Marked, Overridden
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
class ChronicleLine:
    text: str
    remark: Remark


@dataclass(frozen=True)
class Fallen:
    name: str
    warband: Warband
    cause: str


@dataclass(frozen=True)
class Affairs:
    """One warband's own business in a turn: its finds, advances, trade and recruits."""

    warband: Warband
    text: str


@dataclass(frozen=True)
class Chapter:
    turn: int
    title: str
    lines: tuple[ChronicleLine, ...]
    affairs: tuple[Affairs, ...]
    battles: tuple[BattleResult, ...]
    fallen: tuple[Fallen, ...]
    end: TurnEnd | None
    """None for the turn being played."""

    @property
    def blank(self) -> bool:
        return not (self.lines or self.affairs or self.battles or self.fallen or self.end)


@dataclass(frozen=True)
class Measure:
    """One figure of the standings, through the turns."""

    title: str
    series: dict[str, list[tuple[int, int]]]
    """Turn and figure, by warband."""


def chapters(session: Session, viewer: str | None) -> list[Chapter]:
    state, mode = session.state, mode_of(session.state)
    lines: dict[int, list[ChronicleLine]] = {}
    own: dict[tuple[int, str], list[str]] = {}
    for entry in session.history():
        event, remark = entry.event, _remark(entry.event)
        # A battle's own events are told in its report.
        if not event.known_to(viewer) or (event.battle and not remark):
            continue
        if isinstance(event, Happened) and state.find(Warband, event.warband):
            own.setdefault((entry.turn, event.warband), []).append(event.text)
        else:
            lines.setdefault(entry.turn, []).append(ChronicleLine(event.text, remark))
    ends = {end.turn: mode.past(state, end, viewer) for end in state.all(TurnEnd)}
    battles = mode.battles_known(state, viewer)
    unheard_of = {b.id for b in state.all(BattleResult)} - {b.id for b in battles}
    return [
        Chapter(
            turn=turn,
            title=f"{mode.turn} {turn}" if turn else "The start",
            lines=tuple(lines.get(turn, ())),
            affairs=tuple(
                Affairs(warband, " ".join(own[turn, warband.id]))
                for warband in state.all(Warband)
                if (turn, warband.id) in own
            ),
            battles=tuple(result for result in battles if result.turn == turn),
            fallen=_fallen(state, turn, unheard_of),
            end=ends.get(turn),
        )
        for turn in sorted({*lines, *(turn for turn, _ in own), *ends, state.one(Calendar).turn})
    ]


def dateline(state: State) -> str:
    """Where a campaign has got to, for the head of a page."""
    turn, ends = state.one(Calendar).turn, state.all(TurnEnd)
    words = f"{mode_of(state).turn} {turn}"
    return f"{words}, the last" if ends and ends[-1].turn == turn else words


def reader_of(state: State, viewer: str) -> str:
    return "the games master" if viewer == GAMES_MASTER else state.get(Warband, viewer).name


def _remark(event: Event) -> Remark:
    plain = Remark.NONE if event.audience is None else Remark.SECRET
    return next((remark for kind, remark in _REMARKS.items() if isinstance(event, kind)), plain)


def _fallen(state: State, turn: int, unheard_of: set[str]) -> tuple[Fallen, ...]:
    """A cause of death names its battle, so the dead of an unknown battle stay unknown."""
    return tuple(
        Fallen(departed_name(departed), warband, departed.reason)
        for departed in state.where(Departed, turn=turn, dead=True)
        if (warband := state.find(Warband, departed.warband)) and departed.battle not in unheard_of
    )


def report_of(session: Session, result: BattleResult) -> BattleAccount:
    return battle_report(session.state, result, (e.event for e in session.history(result.id)))


def measures(state: State, story: Sequence[Chapter]) -> list[Measure]:
    """The figures that can be charted. One that is unknown, or nought for all, is left out."""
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
    return [
        measure for measure in found if any(n for line in measure.series.values() for _, n in line)
    ]
