"""Zip archives, JSON and XML, opened within the limits."""

import io
import json
import lzma
import zipfile
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import (
    MOST_BYTES,
    MOST_LEVELS,
    check_depth,
    check_parts,
    check_size,
)

_MOST_MEMBERS = 1000
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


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
