"""A player's private briefing, as plain text that any chat will take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.engine.campaigns.records import Campaign
from app.engine.errors import FileError
from app.engine.play import Calendar
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.folders import file_name


@dataclass(frozen=True)
class Section:
    heading: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Briefing:
    warband: str
    sections: Sequence[Section]


def briefing_text(state: State, briefing: Briefing) -> str:
    name, turn = state.get(Warband, briefing.warband).name, state.one(Calendar).turn
    parts = [f"{state.one(Campaign).name}, turn {turn}\nFor the eyes of {name} alone"]
    parts += [
        "\n".join([section.heading.upper(), *section.lines])
        for section in briefing.sections
        if section.lines
    ]
    return "\n\n".join(parts) + "\n"


def write_briefings(state: State, briefings: Iterable[Briefing], folder: Path) -> dict[str, Path]:
    """One file a warband, replacing any for the same turn. Gives each warband's file."""
    files: dict[str, Path] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for briefing in briefings:
            name = state.get(Warband, briefing.warband).name
            stem = file_name(f"Turn {state.one(Calendar).turn} for {name}")
            while any(file.stem.casefold() == stem.casefold() for file in files.values()):
                stem += f" ({briefing.warband})"
            files[briefing.warband] = folder / f"{stem}.txt"
            files[briefing.warband].write_text(briefing_text(state, briefing), encoding="utf-8")
    except OSError as error:
        raise FileError(
            f"The briefings could not be written to {folder}: {error.strerror}."
        ) from error
    return files
