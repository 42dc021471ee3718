"""A map as one file to share: JSON, with its picture inside."""

import json
from pathlib import Path

import msgspec

from app.engine.city.atlas import CityMap
from app.engine.city.invariants import excesses, faults
from app.engine.city.records import City, picture_digest
from app.engine.content.validation import complaint
from app.engine.errors import FileError
from app.engine.state import Value
from app.engine.wording import decoded

SUFFIX = ".wyrdmap"
_FORMAT = "wyrdtable-map"
_VERSION = 1
_MOST_MEGABYTES = 40
_FAULTS_SHOWN = 3


class _MapFile(Value, frozen=True, kw_only=True):
    format: str
    version: int
    city: City
    picture: bytes = b""


def map_bytes(drawn: CityMap) -> bytes:
    file = _MapFile(format=_FORMAT, version=_VERSION, city=drawn.city, picture=drawn.picture)
    return msgspec.json.encode(file)


def read_map(path: Path) -> CityMap:
    """The map in a file. Whether its picture can be decoded is for the window to find out."""
    name = f"“{path.name}”"
    plain = _read_json(path, name)
    if not isinstance(plain, dict) or plain.get("format") != _FORMAT:
        raise FileError(f"{name} is not a Wyrdtable map.")
    if isinstance(version := plain.get("version"), int) and version > _VERSION:
        raise FileError(f"{name} was made by a newer Wyrdtable. Update this one to open it.")
    try:
        file = msgspec.convert(plain, _MapFile, strict=False)
        msgspec.json.encode(file.city)
    except msgspec.ValidationError as error:
        raise FileError(f"{name} is damaged: {complaint(plain, _MapFile, error)}") from error
    except (UnicodeError, OverflowError) as error:
        raise FileError(f"{name} is damaged: a name or a number in it is garbled.") from error
    if found := list(excesses(file.city)) or list(faults(file.city)):
        more = f" There are {len(found) - _FAULTS_SHOWN} more." * (len(found) > _FAULTS_SHOWN)
        raise FileError(f"{name} cannot be used. {' '.join(found[:_FAULTS_SHOWN])}{more}")
    if file.city.picture and not file.picture:
        raise FileError(f"{name} is damaged: its picture is missing.")
    return CityMap(file.city.but(id="", picture=picture_digest(file.picture)), file.picture)


def _read_json(path: Path, name: str) -> object:
    try:
        if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
            raise FileError(f"{name} is over the limit of {_MOST_MEGABYTES} MB for a map file.")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(f"{name} could not be read: {error.strerror}.") from error
    if not data.strip():
        raise FileError(f"{name} is empty.")
    ours = _FORMAT.encode() in data[:4096].replace(b"\0", b"")
    try:
        return json.loads(decoded(data)[0])
    except (ValueError, RecursionError) as error:
        if not ours:
            raise FileError(f"{name} is not a Wyrdtable map.") from error
        if isinstance(error, json.JSONDecodeError):
            cause = f"it is cut short or garbled at line {error.lineno}, column {error.colno}"
        elif isinstance(error.__cause__, UnicodeError):
            cause = "its text is cut short or garbled"
        else:
            cause = "it is nested too deeply, or holds an impossible number"
        raise FileError(f"{name} is damaged: {cause}.") from error
