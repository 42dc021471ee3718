"""Build the desktop app in dist/. Run it as `python packaging/launch.py --build`."""

import importlib.metadata
import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from app.ui import theme
from app.ui.headless import start_without_display
from app.ui.kit import brushwork as brush
from app.ui.top_bar import draw_crystal

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build"


def draw_app_icon(path):
    start_without_display()
    image = QImage(512, 512, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with brush.painting(image) as painter:
        tile = QRectF(16, 16, 480, 480)
        fill = brush.fading(tile, theme.PANEL, theme.INK)
        brush.draw_box(painter, tile, fill, theme.GOLD, radius=96, width=10)
        draw_crystal(painter, QRectF(112, 112, 288, 288))
    image.save(str(path))


def gather_licences(folder):
    """Our own, the fonts' and icons', and those of every package that is frozen in."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", folder / "Wyrdtable.txt")
    shutil.copy(ROOT / "app/resources/icons/LICENCE.txt", folder / "icons.txt")
    for text in (ROOT / "app/phones/static/libraries").glob("*.txt"):
        shutil.copy(text, folder)
    # Qt's wheels name their licence but do not carry its text.
    for text in (*(ROOT / "app/resources/fonts").glob("*.txt"), *(HERE / "licences").iterdir()):
        shutil.copy(text, folder)
    pins = (HERE / "requirements.txt").read_text().splitlines()
    for name in {pin.partition("==")[0] for pin in pins if pin}:
        package = importlib.metadata.distribution(name)
        terms = package.metadata.get("License-Expression") or package.metadata.get("License", "")
        texts = [
            Path(file.locate()).read_text(encoding="utf-8", errors="replace")
            for file in package.files
            if file.parts[0].endswith(".dist-info")
            and any(word in str(file).upper() for word in ("LICEN", "COPYING"))
        ]
        words = "\n\n".join([f"{package.name} {package.version}", terms, *texts])
        (folder / f"{package.name}.txt").write_text(words, encoding="utf-8")


def main():
    WORK.mkdir(exist_ok=True)
    draw_app_icon(WORK / "wyrdtable.png")
    gather_licences(WORK / "licences")
    PyInstaller.__main__.run(
        [
            str(HERE / "wyrdtable.spec"),
            *("--noconfirm", "--log-level", "WARN"),
            *("--workpath", str(WORK), "--distpath", str(ROOT / "dist")),
        ]
    )
    built = ROOT / "dist" / "Wyrdtable"
    shutil.copytree(WORK / "licences", built / "licences", dirs_exist_ok=True)
    if sys.platform == "linux":
        for file in (WORK / "wyrdtable.png", *(HERE / "linux").iterdir()):
            shutil.copy(file, built)
    print(f"Built {built}.")


if __name__ == "__main__":
    main()
