"""What this computer remembers between starts. Losing it loses nothing of a campaign."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from app.folders import user_folder

_MOST_RECENT = 12
TEXT_SIZES = (80, 90, 100, 110, 125, 150, 200)


class Recent(msgspec.Struct, frozen=True):
    path: str
    name: str
    summary: str = ""
    screen: str = ""
    subject: str = ""
    steps: int = 0
    """The screen is only worth going back to if the campaign has not moved on elsewhere."""


class Preferences(msgspec.Struct):
    recent: list[Recent] = []
    reopen: bool = False
    """Whether a campaign was open when the window closed."""
    geometry: bytes = b""
    text_size: int = 100
    """Per cent."""
    light_theme: bool = False

    def __post_init__(self) -> None:
        if self.text_size not in TEXT_SIZES:
            self.text_size = 100

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(_file().read_bytes(), type=cls)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, UnicodeError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            partial = _file().with_suffix(".partial")
            partial.write_bytes(msgspec.json.encode(self))
            partial.replace(_file())

    def about(self, path: Path) -> Recent | None:
        return next((recent for recent in self.recent if recent.path == str(path)), None)

    def remember(self, visit: Recent) -> None:
        others = [recent for recent in self.recent if recent.path != visit.path]
        self.recent = [visit, *others][:_MOST_RECENT]

    def left_open(self) -> Path | None:
        last = self.recent[0] if self.reopen and self.recent else None
        return Path(last.path) if last and last in self.still_there() else None

    def still_there(self) -> list[Recent]:
        return [recent for recent in self.recent if os.path.isfile(recent.path)]  # noqa: PTH113


def _file() -> Path:
    return user_folder() / "preferences.json"
