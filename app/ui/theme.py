"""The palette and the typefaces. Sizes are in pixels."""

from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from app.folders import bundled

INK = "#121110"
CHARCOAL = "#1B1917"
PANEL = "#25221E"
RAISED = "#332E27"
RULE = "#3B352D"
EDGE = "#574E41"
CHOSEN = "#323D1B"
TEXT = "#EFE5CD"
MUTED = "#A99E88"
FAINT = "#7C7362"

CARD = "#F5ECD3"
CARD_EDGE = "#DCC592"
MAP = "#E0CC9E"
CARD_TEXT = "#2E2217"
CARD_MUTED = "#6B573C"

WYRDSTONE = "#A8DC3C"
WYRDSTONE_ON_CARD = "#41680F"
BLOOD = "#A3201D"
BLOOD_ON_DARK = "#F0705F"
WARNING = "#E8A033"
GOLD = "#D9AE55"
RIVER = "#9DB0A5"

GUTTER = 12
CORNER = 6

_BODY = "Alegreya Sans"


def tint(colour: str | QColor, alpha: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(alpha)
    return tinted


@cache
def load_fonts() -> None:
    for file in sorted(bundled("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


def _font(family: str, size: float, weight: int, italic: bool = False) -> QFont:
    load_fonts()
    font = QFont([family, _BODY])
    font.setPixelSize(max(1, round(size)))
    font.setWeight(QFont.Weight(weight))
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setFeature(QFont.Tag("lnum"), 1)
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
    """Titles, and the names of warbands, warriors and places."""
    return _font("IM FELL English", size, 400, italic)


@cache
def capitals(size: float = 12) -> QFont:
    """Small spaced headings."""
    font = _font("Cinzel", size, 700)
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 9)
    return font
