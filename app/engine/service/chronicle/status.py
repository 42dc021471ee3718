"""Standings and waiting fights, as `wyrdtable status` gives them."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.play import Calendar
from app.engine.service.chronicle.reading import Reading, reading, seat_called
from app.engine.service.pages import Look
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband
from app.engine.wording import counted


class WarbandStatus(msgspec.Struct):
    name: str
    type: str | None
    npc: bool
    base: str | None
    holds: tuple[str, ...] | None
    vp: int | None
    pins_owned: int | None
    gold: int | None
    rating: int | None


class FightStatus(msgspec.Struct):
    place: str | None
    warbands: list[str]
    defender: str | None


class StatusReport(msgspec.Struct):
    """Its fields are a public format. What the viewer does not know is None."""

    name: str
    mode: str
    turn: int
    phase: str
    steps: int
    warbands: list[WarbandStatus]
    fights: list[FightStatus]
    briefing: dict[str, list[str]] | None
    """The viewer's own, as lines under headings."""


def read_status(path: Path, warband: str | None, *, secrets: bool) -> StatusReport:
    with reading(path, partial(seat_called, warband, secrets=secrets)) as read:
        return status_of(read)


def status_of(read: Reading) -> StatusReport:
    state = read.look.state
    view = mode_of(state).view(state, read.look.viewer)
    warbands = {warband.id: warband for warband in state.all(Warband)}
    return StatusReport(
        name=state.one(Campaign).name,
        mode=_public_name(state.one(Campaign).mode),
        turn=state.one(Calendar).turn,
        phase=state.one(Calendar).phase.lower(),
        steps=read.steps,
        warbands=[
            WarbandStatus(
                name=warbands[standing.warband].name,
                type=warbands[standing.warband].list_id or None,
                npc=warbands[standing.warband].npc,
                base=standing.base,
                holds=standing.holds,
                vp=standing.vp,
                pins_owned=standing.pins_owned,
                gold=standing.gold,
                rating=standing.rating,
            )
            for standing in view.standings
        ],
        fights=[
            FightStatus(
                place=fight.place,
                warbands=[warbands[id_].name for id_ in fight.warbands],
                defender=warbands[fight.defender].name if fight.defender else None,
            )
            for fight in view.fights
        ],
        briefing=briefing_of(read.look),
    )


def briefing_of(look: Look) -> dict[str, list[str]] | None:
    """A player's own."""
    if not isinstance(look.seat, Player):
        return None
    state, warband = look.state, look.seat.warband
    since = state.one(Calendar).turn - 1
    lately = [entry.event for entry in look.history(since_turn=since)]
    briefing = mode_of(state).briefing(state, warband, lately)
    if briefing is None:
        return None
    return {section.heading: list(section.lines) for section in briefing.sections if section.lines}


def _public_name(mode: ModeId) -> str:
    return mode.value.replace("_", "-")


def status_text(status: StatusReport) -> str:
    points = "CP" if status.mode == _public_name(ModeId.FOG_OF_WAR) else "VP"
    columns: dict[str, Sequence[object]] = {
        "Warband": [band.name + (" (NPC)" if band.npc else "") for band in status.warbands],
        points: [band.vp for band in status.warbands],
        "Pins": [band.pins_owned for band in status.warbands],
        "Gold": [band.gold for band in status.warbands],
        "Rating": [band.rating for band in status.warbands],
        "Base": [band.base for band in status.warbands],
        "Holds": [None if b.holds is None else " ".join(b.holds) for b in status.warbands],
    }
    known = [
        [title, *("?" if cell is None else str(cell) for cell in cells)]
        for title, cells in columns.items()
        if any(cell is not None for cell in cells)
    ]
    padded = map(_padded, known)
    when = f"turn {status.turn}, {status.phase}" if status.phase else counted(status.steps, "step")
    lines = [f"{status.name}: {when}", ""]
    lines += ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]
    if status.fights:
        lines += ["", "Waiting fights"]
    for fight in status.fights:
        sides = (f"{n} (defending)" if n == fight.defender else n for n in fight.warbands)
        lines.append(f"  {f'{fight.place}: ' if fight.place else ''}{' against '.join(sides)}")
    for heading, said in (status.briefing or {}).items():
        lines += ["", heading, *(f"  {line}" for line in said)]
    return "\n".join(lines)


def _padded(cells: Sequence[str]) -> list[str]:
    widest = max(map(_width, cells))
    return [cell + " " * (widest - _width(cell)) for cell in cells]


def _width(text: str) -> int:
    """In a terminal's columns."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
