# The PyInstaller recipe. build.py draws the icon and gathers the licences first.
import sys
from pathlib import Path

from app import VERSION

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "wyrdtable.png")

# Screens, modes and table effects are imported by name, where no analysis can see them.
modules = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for file in (ROOT / "app").rglob("*.py")
]
analysis = Analysis(
    [str(ROOT / "app" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[
        (str(ROOT / "app" / "resources"), "app/resources"),
        (str(ROOT / "app" / "phones" / "static"), "app/phones/static"),
        (str(ROOT / "app" / "phones" / "templates"), "app/phones/templates"),
        (str(ROOT / "decks"), "app/resources/decks"),
        (str(ROOT / "docs"), "app/resources/docs"),
        (str(ROOT / "build" / "licences"), "licences"),
    ],
    excludes=["PIL", "hypothesis", "mypy", "pytest", "setuptools", "tkinter"],
)
code = PYZ(analysis.pure)


def program(name, console):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


programs = [program("wyrdtable", console=sys.platform == "linux")]
if sys.platform == "win32":
    # A program without a console window cannot print, so the command line gets its own.
    programs.append(program("wyrdtable-cli", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Wyrdtable")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Wyrdtable.app",
        icon=ICON,
        version=VERSION,
        info_plist={"NSHighResolutionCapable": True},
    )
