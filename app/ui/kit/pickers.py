"""The system's file dialogs. Call them through this module, so that tests can stand in."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices, QIcon, QTransform
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from app.folders import bundled, user_folder

_ARROWS = {"backButton": -90, "toParentButton": 0, "forwardButton": 90}
"""The buttons of Qt's own dialog, each with its arrow's turn from upright."""


def _note() -> Path:
    return user_folder() / "last-folder"


def _last_folder() -> Path:
    with suppress(OSError, ValueError):
        if (last := Path(os.fsdecode(_note().read_bytes()))).is_absolute() and last.is_dir():
            return last
    named = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(named) if named and Path(named).is_dir() else Path.home()


def _ask(dialog: QFileDialog, *, remember: bool = True) -> Path | None:
    return next(iter(_chosen(dialog, remember=remember)), None)


def _chosen(dialog: QFileDialog, *, remember: bool = True) -> list[Path]:
    # Where the system has no dialog, Qt shows its own, whose arrows are always black.
    arrow = QIcon(str(bundled("chrome/up.svg"))).pixmap(64)
    for name, turn in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(arrow.transformed(QTransform().rotate(turn)))
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if not names:
        return []
    chosen = Path(names[0])
    if remember:
        with suppress(OSError):
            _note().parent.mkdir(parents=True, exist_ok=True)
            _note().write_bytes(os.fsencode(chosen if chosen.is_dir() else chosen.parent))
    return [Path(name) for name in names]


def file_to_open(parent: QWidget, title: str, kinds: str, start: Path | None = None) -> Path | None:
    """`kinds` is a Qt filter, such as "Pictures (*.png *.jpg)".

    It opens on `start`, one of the app's own folders, or else on the folder last used.
    """
    dialog = QFileDialog(parent, title, str(start or _last_folder()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog, remember=start is None)


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(_last_folder()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def file_to_save(parent: QWidget, title: str, kinds: str, suggestion: str) -> Path | None:
    """A name typed without an ending gets the suggestion's."""
    dialog = QFileDialog(parent, title, str(_last_folder() / suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    return _ask(dialog)


def folder(parent: QWidget, title: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_last_folder()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _ask(dialog)


def reveal(path: Path) -> None:
    """Open a file or folder in the program that the system has for it."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
