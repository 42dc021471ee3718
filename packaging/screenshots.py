"""Photograph the real window for the manual: `python packaging/launch.py --screenshots`."""

import os
import tempfile
from pathlib import Path

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def photograph_all(folder):
    from PySide6.QtWidgets import QApplication

    from app.engine.samples.catalogue import SAMPLES
    from app.ui.map.canvas import MapCanvas
    from tests.window import Laptop

    application = QApplication(["wyrdtable", "-platform", "offscreen"])
    laptop = Laptop(None, folder)

    def shoot(name):
        laptop.window.toast.put_away()
        laptop.settle()
        for canvas in laptop.visible(MapCanvas):
            canvas.settle()
        laptop.window.grab().save(str(PICTURES / f"{name}.jpg"), quality=88)

    laptop.start()
    shoot("welcome")
    laptop.shut()
    laptop.start_on(SAMPLES["turf-war"])
    shoot("map")
    laptop.go("roster")
    shoot("roster")
    laptop.go("chronicle")
    laptop.press("PgUp")
    shoot("chronicle")
    laptop.shut()
    laptop.start_on(SAMPLES["battle"])
    shoot("battle")
    laptop.shut()
    laptop.start_on(SAMPLES["fog"])
    laptop.take_next_step()
    laptop.press("Return")
    shoot("fog")
    laptop.shut()
    application.shutdown()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WYRDTABLE_HOME"] = scratch
        photograph_all(Path(scratch))
