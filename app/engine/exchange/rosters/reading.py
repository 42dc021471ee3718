"""Reading a roster in any format. The format is told from the content, never from the ending."""

import io
import json
import lzma
import os
import re
import zipfile
import zlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from app.engine.content.packs import MOST_BYTES, MOST_LEVELS
from app.engine.errors import FileError
from app.engine.exchange.rosters import words
from app.engine.exchange.rosters.draft import Draft, Pointing, Worksheet
from app.engine.exchange.rosters.grids import delimited_sheet, workbook_sheets
from app.engine.exchange.rosters.limits import (
    check_depth,
    check_entries,
    check_models,
    check_parts,
    check_size,
)
from app.engine.exchange.rosters.locks import LOCKED
from app.engine.exchange.rosters.phrases import plain, quoted
from app.engine.exchange.rosters.roster_file import FORMAT, RosterFile, decode_roster
from app.engine.exchange.rosters.sheets import read_sheets
from app.engine.state import Value
from app.engine.wording import LONGEST_NAME, decoded

_MOST_MEMBERS = 1000
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
Found = Draft | RosterFile

_YAML_SECTION = re.compile(
    r"""^[ \t{]*["']?(?:heroe?s|henchmen)["']? *: *(?:$|(?P<more>[&*\[])|#)""", re.I | re.M
)
_YAML_WARRIOR = re.compile(
    r"""(?:-[ \t]|\{)[ \t{]*["']?(?:hero|group|name|henchman)["']? *:|^[ \t]+stats *:""",
    re.I | re.M,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    b"%PDF": "It is a PDF. Export the roster as JSON, .ros or a spreadsheet from its own tool.",
    b"SQLite format 3": "It is a whole campaign. Open it, and export the warband from there.",
    LOCKED: "It is locked. Drop it on Wyrdtable's window, and give its player's password.",
    b"\x89PNG": "It is a picture.",
    b"\xff\xd8\xff": "It is a picture.",
    b"{\\rtf": "It is a word processor's document. Copy its text, and paste that.",
}
_UNKNOWN = (
    "It is not a roster that Wyrdtable reads: a list with a warrior on each line, a spreadsheet, "
    "or a file from New Recruit, BattleScribe, Toolheim or another roster tool."
)


def unzip(data: bytes) -> dict[str, bytes]:
    """An archive's files, without the extras that macOS adds."""
    files: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > _MOST_MEMBERS:
                raise FileError(f"The zip holds over {_MOST_MEMBERS:,} files, which is the limit.")
            check_size(sum(member.file_size for member in members), " when unzipped")
            for member in members:
                name = member.filename
                if member.flag_bits & 1:
                    raise FileError("The zip is locked with a password. Unpack it first.")
                if not name.endswith("/") and not name.rpartition("/")[2].startswith("."):
                    with archive.open(member) as file:
                        files[name] = file.read(MOST_BYTES)
    except (*_BROKEN_ZIP, RuntimeError) as error:
        raise FileError("The zip is cut short or damaged. Download or save it again.") from error
    return files


def parse_json(text: str) -> object:
    check_parts(text.count(",") + text.count("{"), "values")
    try:
        tree: object = json.loads(text, object_pairs_hook=_once_each, strict=False)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise FileError(f"It is cut short: the JSON stops at line {error.lineno}.") from error
        place = f"Line {error.lineno}, column {error.colno}"
        raise FileError(
            f"{place}: the JSON is damaged. Look for a stray or missing comma, quote or bracket "
            "just before that, or export it again."
        ) from error
    except RecursionError:
        check_depth(MOST_LEVELS + 1)
    except ValueError as error:
        raise FileError("The JSON holds a number too long to read.") from error
    level, depth = [tree], 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        check_depth(depth := depth + 1)
        level = [
            inner for each in level for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return tree


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise FileError(f"The JSON gives “{key[:40]}” twice, with different values.")
    return fields


class _ShallowTree(TreeBuilder):
    _depth = 0

    def start(self, tag: str, attributes: dict[Any, Any], /) -> Element:
        self._depth += 1
        check_depth(self._depth)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    check_parts(text.count("<"), "tags")
    parser = XMLParser(target=_ShallowTree())
    try:
        # In one piece: fed in parts, the parser reads a long comment or value over and over.
        parser.feed(text.strip())
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise FileError("The XML declares entities, which no roster needs.") from error
    except ParseError as error:
        line, cause = error.position[0], str(error).partition(":")[0]
        if cause.startswith(("no element found", "unclosed")):
            raise FileError(f"It is cut short: the XML stops at line {line}.") from error
        raise FileError(f"Line {line}: the XML is damaged ({cause}).") from error
    return root


class Upload(Value, frozen=True, kw_only=True):
    """A roster as it was handed over: a file's bytes and name, or pasted text."""

    data: bytes = b""
    file_name: str = ""
    text: str = ""


def upload_of(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(data=file.read(MOST_BYTES + 1), file_name=path.name)
    except OSError as error:
        cause = "It is a folder" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise FileError(f"Cannot read {path.name or path}. {cause}.") from error


@lru_cache(maxsize=2)
def read_upload(upload: Upload, pointing: Pointing | None, /) -> Found:
    """Raises `FileError`, naming the cause. A table that gives no warriors has a `trouble`."""
    try:
        found = read_text(upload.text, pointing) if upload.text else _read(upload.data, pointing)
    except FileError as error:
        what = upload.file_name or "what was pasted"
        raise FileError(f"Cannot read {what}. {error}") from error
    if isinstance(found, Draft) and not found.name and not _is_titled(found):
        return replace(found, name=plain(upload.file_name.partition(".")[0])[:LONGEST_NAME])
    return found


def _is_titled(draft: Draft) -> bool:
    """Above a table there is as often a date or a remark as a name."""
    return bool(draft.title) and not draft.sheets


def read_file(path: Path) -> Found:
    """For where nobody can be asked: raises `FileError` for a table that needs pointing at."""
    found = read_upload(upload_of(path), None)
    if isinstance(found, Draft) and found.trouble:
        raise FileError(
            f"Cannot read {path.name}. {found.trouble} In the window, File > Import a roster "
            "shows the cells and lets you point at the warriors."
        )
    return found


def _read(data: bytes, pointing: Pointing | None) -> Found:
    check_size(len(data))
    if data.startswith(b"PK") and data[2:3] < b"\x09":
        files = unzip(data)
        if files.keys() & {"xl/workbook.xml", "xl/workbook.bin"} or b"spreadsheet" in files.get(
            "mimetype", b""
        ):
            return _checked(read_sheets(workbook_sheets(data, files), "Spreadsheet", pointing))
        data = _roster_in(files)
    if data.startswith(_OLD_WORKBOOK):
        return _checked(read_sheets(workbook_sheets(data, {}), "Spreadsheet", pointing))
    for start, refusal in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FileError(refusal)
    try:
        text, encoding = decoded(data)
    except ValueError as error:
        raise FileError(str(error)) from error
    found = read_text(text, pointing)
    if isinstance(found, Draft) and not re.match("(?i)utf|ascii|windows-1252", encoding):
        warning = f"The file is not in Unicode, and was read as {encoding}. Check the names."
        return replace(found, warnings=(warning, *found.warnings))
    return found


def _roster_in(files: dict[str, bytes]) -> bytes:
    if files.keys() & {"word/document.xml", "content.xml"}:
        raise FileError("It is a word processor's document. Copy its text, and paste that.")
    endings = (".ros", ".json", ".yml", ".yaml", ".csv", ".tsv", ".wyrdband")
    rosters = [name for name in files if name.casefold().endswith(endings)]
    rosters = rosters or [name for name, body in files.items() if b"<roster" in body[:400]]
    if not rosters:
        raise FileError("The zip holds no roster.")
    if len(rosters) > 1:
        raise FileError(f"The zip holds {len(rosters)} rosters. Unpack it, and import each.")
    return files[rosters[0]]


def read_text(text: str, pointing: Pointing | None = None) -> Found:
    """The one reader for text, whether it was typed, pasted or saved in a file."""
    check_size(len(text))
    text = _tidy(text)
    check_parts(text.count("\n"), "lines")
    start = text.lstrip()[:200]
    if not start:
        raise FileError("It is empty.")
    if re.match(r"""\{\s*(?:"|\}|$)|\[\s*(?:[\[{"\]]|\d+\s*[,\]]|$)""", start):
        return _from_json(parse_json(text))
    if re.match(r"<[?!]|<(?:\w+:)?(?:roster|catalogue|gameSystem|html)\b", start, re.I):
        return _from_xml(text)
    if embedded := re.search(r"(?m)^MORDHEIM-DATA: *", text):
        return _from_json(
            parse_json("\n" * text.count("\n", 0, embedded.end()) + text[embedded.end() :])
        )
    if (section := _YAML_SECTION.search(text)) and (section["more"] or _YAML_WARRIOR.search(text)):
        return _from_yaml(text)
    if sheet := delimited_sheet(text, headless=pointing is not None):
        return _checked(read_sheets([sheet], "Table", pointing))
    return _from_lines(text)


def _tidy(text: str) -> str:
    """One kind of line ending, and no marks or padding from the program that saved it."""
    text = text.encode(errors="replace").decode().replace("\ufeff", "").rstrip("\x00\x1a")
    text = re.sub(r"[\r\x0b\x0c\x85\u2028\u2029](?:(?<=\r)\r*\n)?", "\n", text)
    if stray := _CONTROLS.search(text):
        if len(_CONTROLS.findall(text, 0, 4096)) > 3:
            raise FileError("It is not text, nor a spreadsheet or roster that Wyrdtable reads.")
        line = text.count("\n", 0, stray.start()) + 1
        raise FileError(f"Line {line} holds a character that is not text, so the file is damaged.")
    # Chat and forums wrap pasted files in a code fence, and Excel may name its separator first.
    text = re.sub(r"\A\s*```\w*\n|\n```\s*\Z", "\n", text) if "```" in text else text
    return re.sub(r"""(?i)\A(\s*)(?://.*|"?sep=.?"?[,;\t]*$)""", r"\1", text, flags=re.M)


def _from_lines(text: str) -> Draft:
    """Cells without a header are read as lines too, and can be pointed at where that fails."""
    from app.engine.exchange.rosters.written_list import read_written_list

    sheet = delimited_sheet(text, headless=True)
    sheet = sheet if sheet and min(len(row.cells) for row in sheet.rows[-2:]) > 2 else None
    cells = read_sheets([sheet], "Table", None) if sheet else None
    if sheet and cells and _has_a_strange_header(sheet):
        return cells
    try:
        draft = read_written_list(text)
    except FileError as error:
        if cells is None:
            raise
        return replace(cells, trouble=str(error))
    known = any(
        warrior.profile or warrior.count > 1 or words.is_type(warrior.type_name or warrior.name)
        for warrior in draft.warriors
    )
    if not known and len(draft.unread) >= len(draft.warriors) and draft.unread:
        if cells is None:
            raise FileError(_UNKNOWN)
        return cells
    if cells and draft.unread:
        draft = replace(draft, sheets=cells.sheets, pointing=cells.pointing)
    return _checked(draft)


def _has_a_strange_header(sheet: Worksheet) -> bool:
    """Words alone, over rows of the same width that have figures."""
    top, *rest = (row.cells for row in sheet.rows[:4])
    if any(cell.strip().isdecimal() or words.is_type(cell) or words.is_gear(cell) for cell in top):
        return False
    figured = (len(row) == len(top) and any(c.strip().isdecimal() for c in row) for row in rest)
    return bool(rest) and all(figured)


def _from_yaml(text: str) -> Draft:
    from app.engine.exchange.rosters.loose_yaml import parse_yaml
    from app.engine.exchange.rosters.toolheim import read_toolheim

    return _checked(read_toolheim(parse_yaml(text)))


def _from_json(tree: object) -> Found:
    from app.engine.exchange.rosters import tool_saves
    from app.engine.exchange.rosters.battlescribe import read_battlescribe
    from app.engine.exchange.rosters.selections import Part

    if isinstance(tree, list) and len(tree) == 1:
        tree = tree[0]
    if not isinstance(tree, dict):
        raise FileError(_UNKNOWN)
    if tree.get("format") == FORMAT:
        return decode_roster(tree)
    top = Part(tree)
    if tool_saves.is_builder_save(top):
        return _checked(tool_saves.read_builder_save(top))
    if tool_saves.is_french_save(top):
        return _checked(tool_saves.read_french_save(top))
    rosters = top.parts("roster") or ([top] if top.has("forces") else [])
    if len(rosters) == 1:
        return _checked(read_battlescribe(rosters[0], "New Recruit"))
    if top.has("warbands"):
        raise FileError("It holds a whole campaign. Export each warband from its tool by itself.")
    raise FileError(_UNKNOWN)


def _from_xml(text: str) -> Draft:
    from app.engine.exchange.rosters.battlescribe import read_battlescribe
    from app.engine.exchange.rosters.selections import Part, element_name

    if re.match(r"\s*<(?:!doctype )?html", text, re.I):
        raise FileError("It is a web page. Export the roster as JSON or .ros from its own tool.")
    root = parse_xml(text)
    if element_name(root) != "roster":
        kind = quoted(element_name(root))
        raise FileError(f"It is XML, but a {kind} and not a BattleScribe roster.")
    return _checked(read_battlescribe(Part(root), "BattleScribe"))


def _checked(draft: Draft) -> Draft:
    if not draft.warriors and not draft.trouble:
        raise FileError("It holds no warriors.")
    check_models(sum(warrior.count for warrior in draft.warriors))
    stashed = sum(line.number for line in draft.stash)
    check_entries(stashed + sum(warrior.entries for warrior in draft.warriors))
    return draft
