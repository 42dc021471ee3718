"""The app's typefaces, set up for paper.

Qt writes a PDF's text by looking each glyph up backwards in the font's character map. Ligatures
and the lining digits of Alegreya Sans are not in that map, so they would print well but could be
neither searched nor copied. Paper therefore has no ligatures, and loads a copy of that font, in
memory, whose map leads straight to the lining digits.
"""

import struct
from functools import cache
from string import digits
from unicodedata import category

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics, QRawFont, QTextLayout

from app.folders import bundled
from app.ui import theme

_SCREEN, _PAPER = "Alegreya", "WyrdPage"
"""Of one length, so that the font's table of names keeps its layout."""
_LETTERS = [*range(0x20, 0xAD), *range(0xAE, 0x530), *range(0x1E00, 0x2300)]


@cache
def _load() -> str:
    faces = {
        "400Regular": theme.body(),
        "400Regular_Italic": theme.body(italic=True),
        "700Bold": theme.bold(),
    }
    for face, screen_font in faces.items():
        data = bundled(f"fonts/AlegreyaSans_{face}.ttf").read_bytes()
        QFontDatabase.addApplicationFontFromData(QByteArray(_with_lining(data, screen_font)))
    return f"{_PAPER} Sans"


def _with_lining(data: bytes, screen_font: QFont) -> bytes:
    plain = QRawFont(QByteArray(data), 12).glyphIndexesForString("".join(map(chr, _LETTERS)))
    layout = QTextLayout(digits, screen_font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    lining = [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]
    glyphs = dict(zip(_LETTERS, plain, strict=True)) | dict(
        zip(map(ord, digits), lining, strict=True)
    )
    groups = b"".join(
        struct.pack(">3I", code, code, glyph) for code, glyph in glyphs.items() if glyph
    )
    # One Windows Unicode subtable, in format 12.
    cmap = struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(groups) // 12)
    for encoding in ("utf-16-be", "ascii"):
        data = data.replace(_SCREEN.encode(encoding), _PAPER.encode(encoding))
    data += bytes(-len(data) % 4)
    entry = data.index(b"cmap") + 8
    place = struct.pack(">2I", len(data), len(cmap) + len(groups))
    return data[:entry] + place + data[entry + 8 :] + cmap + groups


def want_of_a_font(text: str) -> str:
    """A warning if some of its letters would print as empty boxes; else ""."""
    known = QFontMetrics(body(20))
    letters = (letter for letter in dict.fromkeys(text) if category(letter)[0] in "LNS")
    lacking = [letter for letter in letters if not known.inFontUcs4(ord(letter))]
    if not lacking:
        return ""
    codes = ", ".join(f"U+{ord(letter):04X}" for letter in lacking[:3])
    more = "…" * (len(lacking) > 3)
    return f"This computer has no font for some letters ({codes}{more}), so they print as boxes."


def _font(family: str, size: int, weight: int, italic: bool = False) -> QFont:
    font = QFont(list(dict.fromkeys([family, _load()])))
    font.setPixelSize(size)
    font.setWeight(QFont.Weight(weight))
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setWordSpacing(size / 16 if family == _load() else 0)
    for feature in ("liga", "clig", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


@cache
def body(size: int) -> QFont:
    return _font(_load(), size, 400)


@cache
def italic(size: int) -> QFont:
    return _font(_load(), size, 400, italic=True)


@cache
def bold(size: int) -> QFont:
    return _font(_load(), size, 700)


@cache
def names(size: int) -> QFont:
    return _font(theme.names().family(), size, 400)


@cache
def flourish(size: int) -> QFont:
    return _font(theme.names().family(), size, 400, italic=True)


@cache
def capitals(size: int) -> QFont:
    """Give it upper case. Wider spacing would split words when they are copied."""
    font = _font(theme.capitals().family(), size, 700)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 16)
    return font
