"""Keys, as this system has and writes them."""

import sys

from PySide6.QtGui import QKeySequence

FULL_SCREEN = "Ctrl+Meta+F" if sys.platform == "darwin" else "F11"
"""On a Mac, F11 shows the desktop. There Qt's Ctrl is Command, and its Meta is Control."""


def key_name(keys: str) -> str:
    """Such keys as "Ctrl+R" in the words or signs of this system's menus."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText) or keys
