"""Standings and waiting fights, as `wyrdtable status` gives them."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.errors import Refusal
from app.engine.play import Calendar
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.records import Warband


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


class Status(msgspec.Struct):
    """Its fields are a public format. What the viewer does not know is None."""

    name: str
    mode: str
    turn: int
    phase: str
    steps: int
    warbands: list[WarbandStatus]
    fights: list[FightStatus]


def viewer_called(state: State, name: str | None) -> str | None:
    """The id of the warband with this name, in any case. No name is the public."""
    if name is None:
        return None
    warbands = state.all(Warband)
    for warband in warbands:
        if warband.name.casefold() == " ".join(name.split()).casefold():
            return warband.id
    known = ", ".join(warband.name for warband in warbands) or "none"
    raise Refusal(f"No warband is called “{name}”. This campaign has: {known}.")


def read_status(path: Path, warband: str | None) -> Status:
    with Session.open(path, read_only=True) as session:
        return status_of(session, viewer_called(session.state, warband))


def status_of(session: Session, viewer: str | None) -> Status:
    state = session.state
    view = mode_of(state).view(state, viewer)
    warbands = {warband.id: warband for warband in state.all(Warband)}
    return Status(
        name=state.one(Campaign).name,
        mode=state.one(Campaign).mode.value.replace("_", "-"),
        turn=state.one(Calendar).turn,
        phase=state.one(Calendar).phase,
        steps=session.steps,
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
    )


def status_text(status: Status) -> str:
    columns: dict[str, Sequence[object]] = {
        "Warband": [band.name + (" (NPC)" if band.npc else "") for band in status.warbands],
        "VP": [band.vp for band in status.warbands],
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
    padded = [[cell.ljust(max(map(len, cells))) for cell in cells] for cells in known]
    when = f"turn {status.turn}, {status.phase}" if status.phase else f"{status.steps} steps"
    lines = [f"{status.name}: {when}", ""]
    lines += ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]
    if status.fights:
        lines += ["", "Waiting fights"]
    for fight in status.fights:
        sides = (f"{n} (defending)" if n == fight.defender else n for n in fight.warbands)
        lines.append(f"  {f'{fight.place}: ' if fight.place else ''}{' against '.join(sides)}")
    return "\n".join(lines)
