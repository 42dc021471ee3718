"""Rows of cells, from delimited text or from a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import Any

from app.engine.errors import FileError
from app.engine.exchange.rosters.draft import SheetRow, Worksheet
from app.engine.exchange.rosters.headers import headers_in
from app.engine.exchange.rosters.limits import check_parts

_DELIMITERS = "\t;,|"
_MOST_ROWS = 20_000
_MOST_COLUMNS = 200
_TOO_LONG = f"It has over {_MOST_ROWS:,} rows, which is the limit for a table."
_TOO_WIDE = f"It has over {_MOST_COLUMNS} columns, which is the limit for a table."
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\b[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*(?<!/)>(?!</)""")
_UNWORKED_FORMULA = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def column_letter(index: int) -> str:
    rounds, letter = divmod(index, 26)
    return (column_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _column_index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def delimited_sheet(text: str, *, headless: bool = False) -> Worksheet | None:
    """The text under the delimiter that gives the fullest header, if any gives one."""
    lines = [line[:4000] for line in text.split("\n", 200)[:200] if line.strip()]

    def columns(delimiter: str) -> int:
        rows = [SheetRow(0, "", tuple(line.split(delimiter)[:100])) for line in lines]
        if headless:
            return sum(len(row.cells) > 1 for row in rows) * 2 // (len(rows) + 1)
        return max((len(set(header.columns)) for header in headers_in(rows).values()), default=0)

    best = max((each for each in _DELIMITERS if each in text), key=columns, default="")
    if not best or not columns(best):
        return None
    rows = tuple(_text_rows(text, best))
    if not text.endswith("\n") and not headless:
        _check_ending(rows[max(headers_in(rows), default=0) :])
    return Worksheet("", rows) if rows else None


def _check_ending(rows: tuple[SheetRow, ...]) -> None:
    """A last line that stops before a cell which all the others fill was cut off."""
    if len(rows) > 2 and ":" not in rows[-1].cells[0]:
        header, *others, last = rows
        lacking = range(len(last.cells), len(header.cells))
        if any(all("".join(row.cells[i : i + 1]).strip() for row in others) for i in lacking):
            raise FileError(
                f"{last.place} stops after {len(last.cells)} of {len(header.cells)} cells, so the "
                "file seems to be cut short. If it is whole, end it with a line break."
            )


def _text_rows(text: str, delimiter: str) -> Iterator[SheetRow]:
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
            yield SheetRow(start + 1, f"Line {start + 1}", tuple(cells[:_MOST_COLUMNS]))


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


def workbook_sheets(data: bytes, files: Mapping[str, bytes]) -> list[Worksheet]:
    """The visible sheets of an xlsx, xls or ods file. `files` are its parts, if it is a zip."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(_made_safe(data, files)))
        names = [
            about.name
            for about in book.sheets_metadata
            if about.visible == calamine.SheetVisibleEnum.Visible
            and about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        sheets, filled = [], 0
        for name in names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            _check_extent(*(cells.end or (0, 0)))
            rows = []
            grid: list[list[Any]] = cells.to_python(skip_empty_area=False, preserve_errors=True)
            for number, values in enumerate(grid, start=1):
                if count := len(values) - values.count(""):
                    check_parts(filled := filled + count, "cells")
                    place = f"Row {number} of “{name}”" if names[1:] else f"Row {number}"
                    texts = (v.value if isinstance(v, calamine.CellError) else v for v in values)
                    rows.append(SheetRow(number, place, tuple(map(_cell, texts))))
            sheets.append(Worksheet(name, tuple(row for row in rows if row.filled)))
    except calamine.PasswordError as error:
        raise FileError("The workbook is locked. Save a copy without a password.") from error
    except FileError:
        raise
    except BaseException as error:
        # A damaged file can make the library panic, which Python does not count as an Exception.
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise
        raise FileError(
            "It is a damaged workbook, or no spreadsheet. Save it again, or save it as CSV."
        ) from error
    if not any(sheet.rows for sheet in sheets):
        raise FileError("It is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _check_extent(row: int, column: int) -> None:
    if row >= _MOST_ROWS or column >= _MOST_COLUMNS:
        limit = _TOO_LONG if row >= _MOST_ROWS else _TOO_WIDE
        raise FileError(f"{limit} Is there a stray cell near {column_letter(column)}{row + 1}?")


def _made_safe(data: bytes, files: Mapping[str, bytes]) -> bytes:
    """The library would make room for every cell up to the farthest, however far that is.

    It also gives a formula that was never worked out as a blank, so such a one becomes text.
    """
    mended: dict[str, bytes] = {}
    for name, part in files.items():
        if b"<!ENTITY" in part:
            raise FileError("The workbook declares entities, which no roster needs.")
        if name.startswith("xl/worksheets/"):
            for letters, number in _FILLED_CELL.findall(part):
                _check_extent(int(number[:9]) - 1, _column_index(letters[:4]))
            part, found = _UNWORKED_FORMULA.subn(rb'\1 t="inlineStr"><is><t>=\2</t></is></c>', part)
            mended |= {name: part} if found else {}
    if not mended:
        return data
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            new.writestr(name, mended.get(name) or old.read(name))
    return out.getvalue()


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
