"""The palette and the typefaces. Sizes are in pixels."""

from functools import cache

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QColor, QFont, QFontDatabase

from app.folders import bundled
from app.ui.preferences import Preferences

LIGHT = Preferences.load().light_theme
"""Read once, as the window starts."""


def _chrome(dark: str, light: str) -> str:
    return light if LIGHT else dark


# The chrome follows the theme. Surfaces go from the deepest to the most raised.
INK = _chrome("#121110", "#FDFAF2")
CHARCOAL = _chrome("#1B1917", "#EAE3D2")
PANEL = _chrome("#25221E", "#F6F1E4")
RAISED = _chrome("#332E27", "#E6DDC8")
RULE = _chrome("#3B352D", "#CDC1A6")
EDGE = _chrome("#574E41", "#A89A7C")
CHOSEN = _chrome("#323D1B", "#DCEBB8")
TEXT = _chrome("#EFE5CD", "#261D13")
MUTED = _chrome("#A99E88", "#62533D")
FAINT = _chrome("#7C7362", "#8A7C63")
WYRDSTONE = _chrome("#A8DC3C", "#3F6A0B")
BLOOD_ON_DARK = _chrome("#F0705F", "#A3201D")
WARNING = _chrome("#E8A033", "#96560A")
GOLD = _chrome("#D9AE55", "#80590F")

# Parchment and artwork are the same in both themes.
CARD = "#F5ECD3"
CARD_EDGE = "#DCC592"
MAP = "#E0CC9E"
CARD_TEXT = "#2E2217"
CARD_MUTED = "#6B573C"
WYRDSTONE_ON_CARD = "#41680F"
BLOOD = "#A3201D"
RIVER = "#9DB0A5"
NIGHT = "#121110"
GLOW = "#A8DC3C"
GILT = "#D9AE55"
AMBER = "#E8A033"

GUTTER = 12
CORNER = 6

_BODY = "Alegreya Sans"


def tint(colour: str | QColor, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


@cache
def load_fonts() -> None:
    # A name in a script that no font covers would print hundreds of lines.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    for file in sorted(bundled("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


def _font(family: str, size: float, weight: int, italic: bool = False) -> QFont:
    load_fonts()
    font = QFont([family, _BODY])
    font.setPixelSize(max(1, round(size)))
    font.setWeight(QFont.Weight(weight))
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setWordSpacing(size / 16 if family == _BODY else 0)
    font.setFeature(QFont.Tag("lnum"), 1)
    # Digits of one width: otherwise "3 1 4" reads as "31 4".
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


# The fonts below are shared: copy one with QFont(font) before changing it.


@cache
def body(size: float = 15, *, italic: bool = False) -> QFont:
    """Running text, and every digit."""
    return _font(_BODY, size, 400, italic)


@cache
def bold(size: float = 15) -> QFont:
    return _font(_BODY, size, 700)


@cache
def figures(size: float = 20) -> QFont:
    """Counters and characteristics."""
    return _font(_BODY, size, 800)


@cache
def names(size: float = 22, *, italic: bool = False) -> QFont:
    """Titles, and the names of warbands, warriors and places: IM Fell, with our usual digits."""
    return _font("Wyrdtable Names", size, 400, italic)


@cache
def capitals(size: float = 12) -> QFont:
    """Small spaced headings."""
    font = _font("Cinzel", size, 700)
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 9)
    return font
