"""Photograph the real window and phones for the manual: `python packaging/launch.py --screenshots`.

The phones are Chromium, which must be on the PATH.
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WIDEST = 1280
GAP, BEZEL = 36, 14


def save(image, name):
    if image.width() > WIDEST:
        image = image.scaledToWidth(WIDEST, Qt.TransformationMode.SmoothTransformation)
    image.save(str(PICTURES / f"{name}.jpg"), quality=80)


def side_by_side(*screens):
    width = sum(screen.width() + 2 * BEZEL + GAP for screen in screens) + GAP
    height = max(screen.height() for screen in screens) + 2 * (BEZEL + GAP)
    picture = QImage(width, height, QImage.Format.Format_RGB32)
    picture.fill(QColor("#3B352D"))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor("#7C7362"))
        painter.setBrush(QColor("#050505"))
        left = GAP + BEZEL
        for screen in screens:
            glass = QRectF(left, (height - screen.height()) // 2, screen.width(), screen.height())
            painter.drawRoundedRect(glass.adjusted(-BEZEL, -BEZEL, BEZEL, BEZEL), 24, 24)
            painter.drawImage(glass.topLeft(), screen)
            left += screen.width() + 2 * BEZEL + GAP
    return picture


def photograph_window(folder):
    from app.engine.samples.catalogue import SAMPLES
    from app.ui.map.canvas import MapCanvas
    from tests.window import Laptop

    laptop, taken = Laptop(None, folder), {}

    def shoot(name):
        laptop.window.toast.put_away()
        laptop.settle()
        for canvas in laptop.visible(MapCanvas):
            canvas.settle()
        taken[name] = laptop.window.grab().toImage()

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
    laptop.click(laptop.sheet.uncover)
    shoot("fog")
    laptop.shut()
    return taken


def photograph_phone(folder):
    from app.engine.service.frame import TONIGHT
    from app.engine.service.offers import Go, ScreenId
    from app.ui.phones.picture import city_jpeg
    from tests.phones.browser import Phones, running_chromium
    from tests.phones.hosting import Hosted

    pages = {"tonight": TONIGHT, "map": Go(ScreenId.CAMPAIGN), "battle": Go(ScreenId.BATTLE)}
    hosted = Hosted(folder / "hosted.wyrd", "battle", picture=city_jpeg)
    try:
        with running_chromium() as browser:
            phone = Phones(browser).join(hosted, "Undead")
            for name, page in pages.items():
                phone.go(page).shot(folder / f"{name}.png")
    finally:
        hosted.close()
    return {name: QImage(str(folder / f"{name}.png")) for name in pages}


def photograph_all(folder):
    application = QApplication(["wyrdtable", "-platform", "offscreen"])
    window, phone = photograph_window(folder), photograph_phone(folder)
    for name, image in window.items():
        save(image, name)
    save(side_by_side(window["map"], phone["battle"]), "laptop-and-phone")
    save(side_by_side(*phone.values()), "phones")
    application.shutdown()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WYRDTABLE_HOME"] = scratch
        os.environ["WYRDTABLE_HOST"] = "127.0.0.1"
        photograph_all(Path(scratch))
