"""The system's file dialogs. Call them through this module, so that tests can stand in."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget


def _documents() -> Path:
    named = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(named) if named and Path(named).is_dir() else Path.home()


def file_to_open(parent: QWidget, title: str, kinds: str, start: Path | None = None) -> Path | None:
    """`kinds` is a Qt filter, such as "Pictures (*.png *.jpg)"."""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(start or _documents()), kinds)
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, kinds: str, suggestion: str) -> Path | None:
    """A name typed without an ending gets the suggestion's."""
    dialog = QFileDialog(parent, title, str(_documents() / suggestion), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_documents()))
    return Path(name) if name else None


def reveal(path: Path) -> None:
    """Open a file or folder in the program that the system has for it."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
