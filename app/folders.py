"""Where Wyrdtable's own files are, and where it keeps the user's."""

import os
from pathlib import Path

import platformdirs

_RESOURCES = Path(__file__).parent / "resources"


def bundled(name: str) -> Path:
    """A shipped file or folder, such as "fonts" or "decks/initiative.toml".

    A checkout keeps `decks/` at its top; a wheel carries it among the resources.
    """
    if name.partition("/")[0] == "decks" and not (_RESOURCES / "decks").is_dir():
        return _RESOURCES.parent.parent / name
    return _RESOURCES / name


def user_folder(name: str = "") -> Path:
    """A folder for the user's data, such as "packs". It may not exist yet."""
    home = os.environ.get("WYRDTABLE_HOME") or platformdirs.user_data_dir("wyrdtable", False)
    return Path(home) / name
