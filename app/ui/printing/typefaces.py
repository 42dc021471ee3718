"""The app's typefaces, set up for paper.

Qt writes a PDF's text by looking each glyph up backwards in the font's character map. Ligatures
and the lining digits of Alegreya Sans are not in that map, so they would print well but could be
neither searched nor copied. Paper therefore has no ligatures, and its own copy of that font,
whose map leads straight to the lining digits.
"""

from functools import cache
from unicodedata import category

from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics

from app.folders import bundled
from app.ui import theme


@cache
def _load() -> str:
    for file in sorted(bundled("fonts/paper").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))
    return "Wyrdtable Paper"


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
