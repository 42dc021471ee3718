"""Settings: packs that apply only to the league that chooses them, such as Empire in Flames."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from app.engine.content.packs import (
    PackError,
    Shelf,
    installed,
    pack_paths,
    read_document,
    read_shelf,
)
from app.engine.content.validation import converted
from app.engine.state import Single, State, Value
from app.folders import bundled, user_folder

_COVER = "setting.toml"


class Setting(Value, frozen=True, kw_only=True):
    id: str
    """Its folder's name."""
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    text: str = ""
    source: str = ""
    fault: str = ""
    """Why it cannot be chosen."""


class ChosenSetting(Single, frozen=True, kw_only=True, tag="setting"):
    setting: str = ""
    name: str = "Mordheim"


def setting_folders() -> dict[str, Path]:
    """A group's own setting stands in for a shipped one of the same name."""
    places = (bundled("settings"), user_folder("settings"))
    return {c.parent.name: c.parent for place in places for c in sorted(place.glob(f"*/{_COVER}"))}


def cover_of(folder: Path) -> Setting:
    try:
        return converted(read_document(folder / _COVER) | {"id": folder.name}, Setting)
    except PackError as error:
        return Setting(id=folder.name, name=folder.name, fault=f"{folder / _COVER}: {error}")


def settings() -> tuple[Setting, ...]:
    """Those that a league can choose in place of the city."""
    return tuple(map(cover_of, setting_folders().values()))


def shelf_for(state: State) -> Shelf:
    """The installed packs, with the campaign's setting laid over them."""
    folder = setting_folders().get(state.one(ChosenSetting).setting)
    if folder is None:
        return installed()
    own = read_shelf(path for path in pack_paths(folder) if path.name != _COVER)
    return Shelf(files=[*installed().files, *own.files], faults=own.faults)
