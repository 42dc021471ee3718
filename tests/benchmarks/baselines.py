"""The bare Qt and SQLite costs that Wyrdtable is measured against. Run as a process."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from tests.benchmarks.clock import (
    FRAMES,
    PACE,
    WINDOW,
    Paints,
    age,
    finish,
    memory,
    now,
    rest,
    timed,
    until_painted,
)


def empty_window():
    window = QWidget()
    window.resize(*WINDOW)
    paints = Paints(window)
    window.show()
    until_painted(paints)
    finish(start=age(), memory=memory())


def zooming_pixmap(folder):
    import sqlite3

    from PySide6.QtGui import QColor, QPainter, QPixmap
    from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

    pixmap = QPixmap(2400, 1350)
    pixmap.fill(QColor("tan"))
    scene = QGraphicsScene()
    scene.addPixmap(pixmap).setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    view = QGraphicsView(scene)
    view.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    view.resize(*WINDOW)
    view.scale(0.7, 0.7)
    paints = Paints(view.viewport())
    view.show()
    until_painted(paints)
    factors = [1.03 if frame // 30 % 2 == 0 else 1 / 1.03 for frame in range(FRAMES)]
    frames = [timed(paints, lambda f=factor: view.scale(f, f)) for factor in factors]

    database = sqlite3.connect(f"{folder}/plain.db")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE IF NOT EXISTS moves (move)")

    def commit():
        with database:
            database.execute("INSERT INTO moves VALUES (?)", ("x" * 200,))

    commits, paced = [], []
    for _ in range(FRAMES):
        started = now()
        commit()
        commits.append(now() - started)
    for factor in factors[22:38]:
        rest(PACE)
        paced.append(timed(paints, lambda f=factor: (commit(), view.scale(f, f))))
    finish(frame=frames, commit=commits, paced=paced)


if __name__ == "__main__":
    application = QApplication([])
    globals()[sys.argv[1]](*sys.argv[2:])
