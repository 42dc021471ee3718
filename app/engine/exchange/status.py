"""Standings and waiting fights, as `wyrdtable status` gives them."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.errors import Refusal
from app.engine.events import GAMES_MASTER
from app.engine.play import Calendar
from app.engine.session import Session
from app.engine.state import State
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


class Status(msgspec.Struct):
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


def viewer_called(state: State, name: str | None, *, secrets: bool) -> str | None:
    """The id of the warband with this name, in any case; else the games master, or the public."""
    if name is None:
        return GAMES_MASTER if secrets else None
    if secrets:
        raise Refusal("Ask for what one warband knows, or for every secret, but not for both.")
    warbands = state.all(Warband)
    for warband in warbands:
        if _folded(warband.name) == _folded(name):
            return warband.id
    known = ", ".join(warband.name for warband in warbands) or "none"
    raise Refusal(f"No warband is called “{name}”. This campaign has: {known}.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def read_status(path: Path, warband: str | None, *, secrets: bool) -> Status:
    with Session.open(path, read_only=True) as session:
        return status_of(session, viewer_called(session.state, warband, secrets=secrets))


def status_of(session: Session, viewer: str | None) -> Status:
    """What a warband or the games master knows, or with None what is public."""
    state = session.state
    view = mode_of(state).view(state, viewer)
    warbands = {warband.id: warband for warband in state.all(Warband)}
    return Status(
        name=state.one(Campaign).name,
        mode=_public_name(state.one(Campaign).mode),
        turn=state.one(Calendar).turn,
        phase=state.one(Calendar).phase.lower(),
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
        briefing=briefing_of(session, viewer) if viewer and viewer in warbands else None,
    )


def briefing_of(session: Session, warband: str) -> dict[str, list[str]] | None:
    state = session.state
    since = state.one(Calendar).turn - 1
    lately = [entry.event for entry in session.history(since_turn=since)]
    briefing = mode_of(state).briefing(state, warband, lately)
    if briefing is None:
        return None
    return {section.heading: list(section.lines) for section in briefing.sections if section.lines}


def _public_name(mode: ModeId) -> str:
    return mode.value.replace("_", "-")


def status_text(status: Status) -> str:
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
    padded = [
        [cell + " " * (max(map(_width, cells)) - _width(cell)) for cell in cells] for cells in known
    ]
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


def _width(text: str) -> int:
    """In a terminal's columns."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
