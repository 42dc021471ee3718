"""Rows of cells, from delimited text or from a workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from app.engine.errors import FileError
from app.engine.exchange.rosters.containers import parse_xml
from app.engine.exchange.rosters.encodings import decode
from app.engine.exchange.rosters.limits import check_parts

DELIMITERS = "\t;,|"
_MOST_ROWS = 20_000
_MOST_COLUMNS = 200
_TOO_LONG = f"It has over {_MOST_ROWS:,} rows, which is the limit for a table."


@dataclass(frozen=True)
class Row:
    place: str
    """Such as "Line 4"."""
    cells: tuple[str, ...]


def text_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank."""
    if delimiter == "|":
        text = re.sub(r"(?m)^[ |:\-]+$", "", text)
        text = re.sub(r"\*\*([^*|\n]+)\*\*", r"\1", text)
    # Spaces between a closing quote and the delimiter would otherwise count as damage.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.M)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, kept, filled = text.split("\n"), 0, 0
    while True:
        start = reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _unquoted(lines[start], delimiter, start + 1, reader.line_num, error)
        if "".join(cells[_MOST_COLUMNS:]).strip():
            raise FileError(f"Line {start + 1} has over {_MOST_COLUMNS} cells, which is the limit.")
        if "".join(cells).strip():
            if (kept := kept + 1) > _MOST_ROWS:
                raise FileError(_TOO_LONG)
            check_parts(filled := filled + len(cells) - cells.count(""), "cells")
            yield Row(f"Line {start + 1}", tuple(cells[:_MOST_COLUMNS]))


def _unquoted(line: str, delimiter: str, first: int, last: int, error: csv.Error) -> list[str]:
    """A cell such as `"Mad" Max` is not CSV, but its meaning is plain."""
    if "limit" in str(error):
        raise FileError(f"Line {first}: a cell is too long, or a quote is never closed.") from error
    cells = re.findall(
        rf'(?:^|[{delimiter}]) *("(?:[^"]|"")*"(?=[{delimiter}]|$)|[^{delimiter}]*)', line
    )
    if first != last or any(cell.count('"') % 2 for cell in cells):
        raise FileError(f"Line {first}: a quote is never closed. Is the file cut short?") from error
    return [
        cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell
        for cell in cells
    ]


def workbook_rows(data: bytes, files: Mapping[str, bytes]) -> dict[str, list[Row]]:
    """Each visible sheet's rows, by its title. `files` is the same workbook, unzipped."""
    for name, content in files.items():
        if name.endswith((".xml", ".rels")):
            parse_xml(decode(content)[0])
    try:
        values, formulas = _sheets(data, computed=True), _sheets(data, computed=False)
    except FileError:
        raise
    except Exception as error:
        # openpyxl lets through whatever a damaged part happens to raise.
        raise FileError("The workbook is damaged. Save it again, or save it as CSV.") from error
    never_calculated = not any(b'<c r="' in c and b't="str"' in c for c in files.values())
    sheets: dict[str, list[Row]] = {}
    for title, rows in values.items():
        sheets[title] = []
        for number, (row, typed) in enumerate(zip(rows, formulas[title], strict=False), start=1):
            place = f"Row {number} of “{title}”" if len(values) > 1 else f"Row {number}"
            # A formula without a result shows as typed, so that it is never taken for a blank.
            cells = tuple(
                _cell(formula if value is None and never_calculated else value)
                for value, formula in zip(row, typed, strict=False)
            )
            if any(cell.strip() for cell in cells):
                sheets[title].append(Row(place, cells))
    return sheets


def _sheets(data: bytes, *, computed: bool) -> dict[str, list[tuple[object, ...]]]:
    from openpyxl import load_workbook

    sheets: dict[str, list[tuple[object, ...]]] = {}
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = sheet.iter_rows(values_only=True)
                sheets[sheet.title] = [row[:_MOST_COLUMNS] for row in islice(rows, _MOST_ROWS)]
                if any(cell is not None for row in islice(rows, _MOST_ROWS) for cell in row):
                    raise FileError(_TOO_LONG)
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
