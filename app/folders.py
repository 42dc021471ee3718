"""Where Wyrdtable's own files are, and where it keeps the user's."""

import os
import re
from functools import lru_cache
from itertools import count
from pathlib import Path

import platformdirs

from app.engine.errors import FileError

_RESOURCES = Path(__file__).parent / "resources"
_FALLBACK_ICON = "flying-flag"


def bundled(name: str) -> Path:
    """A shipped file or folder, such as "fonts" or "decks/initiative.toml".

    A checkout keeps `decks/` and `docs/` at its top; a wheel carries them among the resources.
    """
    top = name.partition("/")[0]
    if top in ("decks", "docs") and not (_RESOURCES / top).is_dir():
        return _RESOURCES.parent.parent / name
    return _RESOURCES / name


def icon_source(name: str) -> str:
    """An icon as SVG. A name from a pack or another version may be unknown, and gets a flag."""
    file = bundled(f"icons/{name}.svg")
    known = name.replace("-", "").isalnum() and file.is_file()
    return (file if known else bundled(f"icons/{_FALLBACK_ICON}.svg")).read_text(encoding="utf-8")


def user_folder(name: str = "") -> Path:
    """A folder for the user's data, such as "packs". It may not exist yet."""
    return _folder_in(os.environ.get("WYRDTABLE_HOME"), name)


@lru_cache(maxsize=32)
def _folder_in(home: str | None, name: str) -> Path:
    """Every look at a rule file asks for the packs' folder."""
    return Path(home or platformdirs.user_data_dir("wyrdtable", False)) / name


def file_name(name: str) -> str:
    """Any name, made safe as the stem of a file on every system."""
    safe = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())
    safe = safe.encode(errors="ignore")[:120].decode(errors="ignore").strip(". ")
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE):
        return f"_{safe}"
    return safe or "Unnamed"


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """A path in the folder that is free: "Name.wyrd", else "Name 2.wyrd", and so on."""
    stems = (f"{file_name(name)} {n}" if n > 1 else file_name(name) for n in count(1))
    return next(path for stem in stems if not (path := folder / f"{stem}{suffix}").exists())


def made_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    return folder
