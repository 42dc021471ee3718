"""The window. Widgets call actions and draw state; they hold no rule."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide6 hooks every import, and reads and keeps each module's source, to look for a
# `from __feature__ import`. Wyrdtable has none, and the hook costs a tenth of start-up.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
