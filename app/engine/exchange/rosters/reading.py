"""Reading a roster in any format. The format is told from the content, never from the ending."""

import os
import re
from dataclasses import replace
from pathlib import Path

from app.engine.errors import FileError
from app.engine.exchange.rosters.battlescribe import read_battlescribe
from app.engine.exchange.rosters.containers import parse_json, parse_xml, unzip
from app.engine.exchange.rosters.draft import Draft
from app.engine.exchange.rosters.encodings import decode, tidy
from app.engine.exchange.rosters.grids import workbook_rows
from app.engine.exchange.rosters.limits import (
    MOST_BYTES,
    check_entries,
    check_models,
    check_parts,
    check_size,
)
from app.engine.exchange.rosters.phrases import plain, quoted
from app.engine.exchange.rosters.roster_file import FORMAT, RosterFile, decode_roster
from app.engine.exchange.rosters.selections import Part, tag_of
from app.engine.exchange.rosters.table import delimited_rows, read_table
from app.engine.warbands.names import LONGEST_NAME

Found = Draft | RosterFile

_YAML_KEY = re.compile(r"""^[ \t{]*["']?(?:heroe?s|henchmen)["']? *: *(?:$|[#&*\[])""", re.I | re.M)
_ANY_YAML = re.compile(r"^\w[\w ]{0,30}: ", re.M)
_OTHER_KINDS = {
    b"%PDF": "It is a PDF. Export the roster as JSON, .ros or a spreadsheet from its own tool.",
    b"\xd0\xcf\x11\xe0": "It is an old .xls workbook, or a locked one. Save it as .xlsx or CSV.",
    b"SQLite format 3": "It is a whole campaign. Open it, and export the warband from there.",
    b"\x89PNG": "It is a picture.",
    b"\xff\xd8\xff": "It is a picture.",
}
_UNKNOWN = (
    "It is not a roster that Wyrdtable reads: New Recruit JSON, BattleScribe, Toolheim YAML, "
    "its own roster file, or a table under a header such as Name, Type, Count, XP."
)


def read_file(path: Path) -> Found:
    """Raises `FileError`, naming the file and the cause."""
    try:
        with path.open("rb") as file:
            found = read_bytes(file.read(MOST_BYTES + 1))
    except OSError as error:
        cause = "It is a folder" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise FileError(f"Cannot read {path.name or path}. {cause}.") from error
    except FileError as error:
        raise FileError(f"Cannot read {path.name}. {error}") from error
    if isinstance(found, Draft) and not found.name:
        return replace(found, name=plain(path.name.partition(".")[0])[:LONGEST_NAME])
    return found


def read_bytes(data: bytes) -> Found:
    check_size(len(data))
    return _from_zip(data) if data.startswith(b"PK") and data[2:3] < b"\x09" else _unzipped(data)


def _unzipped(data: bytes) -> Found:
    for start, refusal in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FileError(refusal)
    check_parts(max(data.count(b"\n"), data.count(b"\r")), "lines")
    text, warnings = decode(data)
    found = _from_text(tidy(text))
    if isinstance(found, Draft):
        return replace(found, warnings=(*warnings, *found.warnings))
    return found


def read_text(text: str) -> Found:
    """Pasted text."""
    check_size(len(text))
    return _from_text(tidy(text))


def _from_zip(data: bytes) -> Found:
    files = unzip(data)
    if "xl/workbook.xml" in files:
        return _checked(read_table(workbook_rows(data, files), "Spreadsheet"))
    if "content.xml" in files:
        raise FileError("It is an OpenDocument file. Save it as .xlsx or CSV.")
    endings = (".ros", ".json", ".yml", ".yaml", ".csv", ".tsv", ".wyrdband")
    rosters = [name for name in files if name.casefold().endswith(endings)]
    rosters = rosters or [name for name, body in files.items() if b"<roster" in body[:400]]
    if not rosters:
        raise FileError("The zip holds no roster.")
    if len(rosters) > 1:
        raise FileError(f"The zip holds {len(rosters)} rosters. Unpack it, and import each.")
    return _unzipped(files[rosters[0]])


def _from_text(text: str) -> Found:
    # Chat and forums wrap pasted files in a code fence.
    text = re.sub(r"\A\s*```\w*\n|\n```\s*\Z", "\n", text) if "```" in text else text
    text = re.sub(r"\A\s*//.*", "", text)
    start = text.lstrip()[:200]
    if not start:
        raise FileError("It is empty.")
    if re.match(r"""\{\s*(?:"|\}|$)|\[\s*(?:[\[{"\]\d]|$)""", start):
        return _from_json(parse_json(text))
    if re.match(r"<[?!]|<(?:\w+:)?(?:roster|catalogue|gameSystem|html)\b", start, re.I):
        return _from_xml(text)
    if not _YAML_KEY.search(text) or not re.search(r"(?m)^[ \t]*-|[\[{]", text):
        if (rows := delimited_rows(text)) is not None:
            return _checked(read_table({"": rows}, "Table"))
        if not _ANY_YAML.search(text) and not _YAML_KEY.search(text):
            raise FileError(_UNKNOWN)
    return _from_yaml(text)


def _from_yaml(text: str) -> Draft:
    from app.engine.exchange.rosters.loose_yaml import parse_yaml
    from app.engine.exchange.rosters.toolheim import read_toolheim

    try:
        return _checked(read_toolheim(parse_yaml(text)))
    except FileError as error:
        meant_as_one = _YAML_KEY.search(text) or re.search(r"(?im)^ *warband *:", text)
        if meant_as_one or "limit" in str(error):
            raise
        raise FileError(_UNKNOWN) from error


def _from_json(tree: object) -> Found:
    if not isinstance(tree, dict):
        raise FileError(_UNKNOWN)
    if tree.get("format") == FORMAT:
        return decode_roster(tree)
    top = Part(tree)
    rosters = top.parts("roster") or ([top] if top.has("forces") else [])
    if len(rosters) == 1:
        return _checked(read_battlescribe(rosters[0], "New Recruit"))
    raise FileError(_UNKNOWN)


def _from_xml(text: str) -> Draft:
    if re.match(r"\s*<(?:!doctype )?html", text, re.I):
        raise FileError("It is a web page. Export the roster as JSON or .ros from its own tool.")
    root = parse_xml(text)
    if tag_of(root) != "roster":
        raise FileError(f"It is XML, but a {quoted(tag_of(root))} and not a BattleScribe roster.")
    return _checked(read_battlescribe(Part(root), "BattleScribe"))


def _checked(draft: Draft) -> Draft:
    if not draft.warriors:
        raise FileError("It holds no warriors.")
    check_models(sum(warrior.count for warrior in draft.warriors))
    stashed = sum(line.number for line in draft.stash)
    check_entries(stashed + sum(warrior.entries for warrior in draft.warriors))
    return draft
