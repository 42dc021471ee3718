import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli import main

HEAVY = ("sqlalchemy", "networkx", "shapely", "numpy", "icepool", "jinja2", "yaml")
HEAVY += ("starlette", "uvicorn", "segno", "ifaddr", "asyncio")
FIRST_PAINT = f"""
import os, pathlib, sys
from app.ui.application import start_window
window = start_window(pathlib.Path(sys.argv[1]))
window.grab()
print(window.frame.showing, [name for name in {HEAVY} if name in sys.modules], flush=True)
os._exit(0)
"""


@pytest.mark.parametrize(
    ("sample", "screen"), [("turf-war", "campaign"), ("fog", "campaign"), ("battle", "battle")]
)
def test_the_first_paint_needs_no_heavy_library(tmp_path, sample, screen):
    assert main(["sample", sample, str(tmp_path / "c.wyrd")]) == 0
    done = subprocess.run(
        [sys.executable, "-c", FIRST_PAINT, tmp_path / "c.wyrd"],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == f"{screen} []", done.stderr
