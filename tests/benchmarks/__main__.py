"""Prints the speed table, and fails if a target is missed. docs/speed.md gives the method."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.benchmarks import sizes
from tests.benchmarks.clock import BY_PROCESSOR
from tests.benchmarks.parts import PARTS, ROOT, Bench


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--only", choices=sizes.SIZES)
    parser.add_argument("--seed", type=int, default=1, help="from which the campaigns are played")
    parser.add_argument("--processor", action="store_true", help="count processor time alone")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    return given


def cells(row):
    """What was measured, and its target."""
    if row is None:
        return "", ""
    figure = f"{row.figure:,.{int(row.figure < 20)}f} {row.unit}"
    if row.against:
        figure = f"{row.figure / row.baseline:.1f}x ({figure})"
    target = f"{row.most:g}{'x' if row.against else f' {row.unit}'}" if row.most else ""
    return figure + " MISSED" * row.missed, target


def print_table(measured):
    heads = "".join(f" {name.capitalize()} | Target |" for name in measured)
    print(f"\n| What | Baseline |{heads}\n{'|---' * (2 + 2 * len(measured))}|")
    every = {row.what: row for rows in measured.values() for row in rows.values()}
    for what, row in every.items():
        figures = (cell for rows in measured.values() for cell in cells(rows.get(what)))
        print(f"| {' | '.join((what, row.against, *figures))} |")


def main():
    given = options()
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if given.processor:
        os.environ[BY_PROCESSOR] = "1"
    display = os.environ.get("QT_QPA_PLATFORM", "a real window")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {display}")
    # An installed app has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    compileall.compile_dir(ROOT / "app", quiet=1)
    sizes.KEPT.mkdir(parents=True, exist_ok=True)
    parts, measured, notes, failed = given.parts or list(PARTS), {}, [], []
    for size in (size for name, size in sizes.SIZES.items() if given.only in (None, name)):
        with tempfile.TemporaryDirectory(dir=sizes.KEPT) as folder:
            os.environ.update(WYRDTABLE_HOME=folder, WYRDTABLE_HOST="127.0.0.1")
            bench, rows = Bench(size, given.seed, Path(folder)), {}
            for name in parts:
                began = time.monotonic()
                try:
                    rows |= {row.what: row for row in PARTS[name](bench)}
                except Exception:
                    traceback.print_exc()
                    failed.append(f"\nThe part “{name}” FAILED at the {size.name} size.")
                print(f"{size.name}: {name}, {time.monotonic() - began:.0f} s", file=sys.stderr)
        measured[size.name] = rows
        notes += bench.notes
    print_table(measured)
    print(*notes, *failed, sep="\n")
    missed = [row for rows in measured.values() for row in rows.values() if row.missed]
    return int(bool(missed or failed))


if __name__ == "__main__":
    sys.exit(main())
