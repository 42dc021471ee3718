"""Ways into a campaign: an existing file, or a new one in the user's data folder."""

from collections.abc import Callable
from pathlib import Path

from app.engine.errors import FileError
from app.engine.session import Session
from app.engine.store import files
from app.ui.kit import pickers
from app.ui.kit.sheets import NoteSheet
from app.ui.window import Window


def choose_campaign(window: Window) -> None:
    start = files.campaigns_folder()
    path = pickers.file_to_open(window, "Open a campaign", files.FILTER, start)
    if path:
        window.open_campaign(path)


def create_and_open(
    window: Window, name: str, build: Callable[[Session], object], *, path: Path | None = None
) -> None:
    """A refusal from `build` passes to the caller, and leaves no file behind."""
    try:
        path = path or files.new_campaign_path(name)
        Session.create(path, build)
    except FileError as error:
        window.sheets.push(NoteSheet("The campaign could not be saved", str(error)))
    else:
        window.open_campaign(path)


def open_sample(window: Window, name: str) -> None:
    from app.engine.samples.catalogue import SAMPLES

    create_and_open(window, f"Sample {name}", SAMPLES[name])
