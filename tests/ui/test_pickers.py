from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from app.ui.kit import pickers


def answer(name):
    def type_it():
        field = QApplication.activeModalWidget().findChild(QLineEdit, "fileNameEdit")
        field.setText(str(name))
        QTest.keyClick(field, "\r")

    QTimer.singleShot(0, type_it)


def test_a_file_dialog_opens_on_the_folder_last_used(laptop, tmp_path):
    window, club = laptop.start().window, tmp_path / "Łukasz’s club"
    club.mkdir()
    answer(club / "first")
    assert pickers.file_to_save(window, "Save", "PDF (*.pdf)", "a.pdf") == club / "first.pdf"
    (tmp_path / "ours.pdf").touch()
    answer("ours.pdf")
    assert pickers.file_to_open(window, "Open", "PDF (*.pdf)", tmp_path) == tmp_path / "ours.pdf"
    answer("second")
    assert pickers.file_to_save(window, "Save", "PDF (*.pdf)", "a.pdf") == club / "second.pdf"
