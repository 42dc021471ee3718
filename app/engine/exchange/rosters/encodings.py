"""Bytes into text, however they were saved."""

import codecs
import re
from contextlib import suppress

from app.engine.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 4096
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "koi8_r"]
_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,80}encoding=[\"']([\w-]{1,20})")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_FOREIGN_WORD = re.compile(rb"[\xa1-\xff]{4}|(?:[\x81-\x84][\x40-\xfc]){3}")
# No Western name has a sign such as ³ or ¹ between its letters, but Polish read as Western does.
_CENTRAL_EUROPEAN = re.compile(rb"[A-Za-z][\xb3\xb9\xbf\x9f][a-z]|\xa3[a-z]{2}")
_MAC_LETTER = re.compile(rb"[a-z][\x87-\x89\x8d-\x90][a-z]|[a-z]\x8e")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning if its encoding had to be guessed."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    if wide:
        try:
            return data.decode(wide), ()
        except UnicodeDecodeError as error:
            raise FileError(f"Its {wide.upper()} text is cut short or damaged.") from error
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(), ()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and _UTF8_LETTER.search(data):
            raise FileError("It ends in the middle of a letter, so it is cut short.") from error
    if declared := _DECLARED.match(data):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode()), ()
    if guess := _not_western(data):
        warning = f"The file is not in Unicode, and was read as {guess}. Check the names."
        return data.decode(guess, errors="replace"), (warning,)
    return "".join(map(_western, data.splitlines(keepends=True))), ()


def _unmarked(data: bytes) -> str | None:
    """UTF-16 without a mark shows in the zero byte beside every Latin letter and separator."""
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd.count(0) > len(odd) / 4 > even.count(0) * 2:
        return "utf-16-le"
    if even.count(0) > len(even) / 4 > odd.count(0) * 2:
        return "utf-16-be"
    return None


def _not_western(data: bytes) -> str | None:
    foreign = [line for line in data.splitlines() if not line.isascii() and not _is_utf8(line)]
    sample = b"\n".join(foreign)[: 16 * _SAMPLE]
    if _FOREIGN_WORD.search(sample):
        from charset_normalizer import from_bytes

        words = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", sample))
        best = from_bytes(words, cp_isolation=_OTHER_SCRIPTS, threshold=0.5).best()
        return best.encoding if best else "cp1252"
    if _MAC_LETTER.search(sample):
        return "mac-roman"
    return "cp1250" if _CENTRAL_EUROPEAN.search(sample) else None


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _western(line: bytes) -> str:
    """Line by line, because a UTF-8 file may have had lines added in an older editor."""
    return line.decode() if _is_utf8(line) else line.decode("cp1252", errors="replace")


def tidy(text: str) -> str:
    """One kind of line ending, and no marks or padding from the program that saved it."""
    text = text.encode(errors="replace").decode().replace("\ufeff", "").rstrip("\x00\x1a")
    text = re.sub(r"\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    if stray := _CONTROLS.search(text):
        if len(_CONTROLS.findall(text, 0, _SAMPLE)) > 3:
            raise FileError("It is not text, nor a spreadsheet or roster that Wyrdtable reads.")
        line = text.count("\n", 0, stray.start()) + 1
        raise FileError(f"Line {line} holds a character that is not text, so the file is damaged.")
    return text
