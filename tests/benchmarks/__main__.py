"""Prints the speed table, and fails if a target is missed. docs/speed.md gives the method."""

import argparse
import compileall
import json
import os
import pkgutil
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles

from app.engine.errors import FileError
from app.engine.exchange.checking import game_problems
from app.engine.session import Session
from app.ui.preferences import Preferences, Recent
from tests.benchmarks import phones, sizes

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "build" / "benchmark"
STARTS = 9


def campaign(size):
    """Playing 100,000 steps takes minutes, so the file is kept for the next run."""
    path = KEPT / f"{size.name}.wyrd"
    try:
        with Session.open(path, read_only=True) as session:
            if not game_problems(session.state):
                return path
    except FileError:
        pass
    print(f"Playing the {size.name} campaign's {size.steps:,} steps ...", file=sys.stderr)
    KEPT.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    Session.create(path, partial(sizes.play, size), secret="benchmark")
    return path


def probe(module, *arguments):
    started = time.time()
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    figures = json.loads(
        subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    )
    return figures | {"start": (figures.get("painted_at", started) - started) * 1000}


def measure(size):
    source = campaign(size)
    with tempfile.TemporaryDirectory(dir=KEPT) as folder:
        os.environ["WYRDTABLE_HOME"] = folder
        path = Path(shutil.copy(source, folder))
        Preferences(recent=[Recent(str(path), "", screen="campaign", steps=size.steps)]).save()
        first = probe("probes", "start", path)
        pairs = [
            (probe("baselines", "empty_window"), probe("probes", "start", path))
            for _ in range(STARTS)
        ]
        before = probe("baselines", "zooming_pixmap", folder)
        played = probe("probes", "play", path)
        after = probe("baselines", "zooming_pixmap", folder)
    return played | {
        "first start": first["start"],
        "start": median(ours["start"] for _, ours in pairs),
        "empty start": median(empty["start"] for empty, _ in pairs),
        "empty memory": median(empty["memory"] for empty, _ in pairs),
        "frame": before["frame"] + after["frame"],
        "commit": before["commit"] + after["commit"],
    }


def p95(times):
    return quantiles(times, n=20)[-1]


def rule_figures():
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "rules")])
    found = [import_module(f"tests.benchmarks.rules.{module.name}").figures() for module in modules]
    return {label: median(times) for figures in found for label, times in figures.items()}


def rows(size, got, rules):
    """What, its figure, the unit, its baseline, and the most that their ratio may be."""
    more = size is sizes.TENFOLD
    frame, card = median(got["frame"]), median(got["card"])
    saved_frame = frame + median(got["commit"])
    yield "Start to the painted map", got["start"], "ms", got["empty start"], 6 + 2 * more
    yield "The same, with no cached picture", got["first start"], "ms", got["empty start"], None
    for key, what in (("zoom", "Zoom"), ("pan", "Pan"), ("pin", "Pin drag")):
        yield f"{what}, a frame", median(got[key]), "ms", frame, 2 + more
        yield f"{what}, 95th percentile", p95(got[key]), "ms", p95(got["frame"]), 2 + more
    for key, what in (
        ("card", "Space to the next card"),
        ("undo", "Undo"),
        ("edit", "A roster edit"),
    ):
        yield what, median(got[key]), "ms", saved_frame, 3 + more
    yield from phones.rows(campaign(size), 160 if more else 16, saved_frame)
    yield "Odds for three attacks", rules["Odds for three attacks"], "ms", card, 2
    yield "Peak memory", got["memory"], "MB", got["empty memory"], 5 + 2 * more
    yield "File growth for each card", got["growth"], "KB", 1, 1
    yield "Memory gained in 1,000 cards and 100 screens", got["wear"], "MB", None, None
    yield "Processor time in an idle second", got["idle"], "ms", None, None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("usual", "tenfold"))
    only = parser.parse_args().only
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    display = os.environ.get("QT_QPA_PLATFORM", "a real window")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {display}")
    # An installed app has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    compileall.compile_dir(ROOT / "app", quiet=1)
    rules, missed = rule_figures(), False
    for size in (size for size in (sizes.USUAL, sizes.TENFOLD) if only in (None, size.name)):
        got = measure(size)
        print(
            f"\n| {size.name.capitalize()} | Measured | Baseline | Ratio | Target |\n{'|---' * 5}|"
        )
        for what, figure, unit, baseline, most in rows(size, got, rules):
            against = f"{baseline:.1f} {unit} | {figure / baseline:.1f}x" if baseline else " | "
            over = most is not None and figure > baseline * most
            missed |= over
            target = f"{most}x{' MISSED' * over}" if most else ""
            print(f"| {what} | {figure:.1f} {unit} | {against} | {target} |")
    print("\n| Rules alone | Measured |\n|---|---|")
    for label, figure in rules.items():
        print(f"| {label} | {figure:.1f} ms |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
