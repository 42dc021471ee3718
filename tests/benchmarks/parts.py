"""The parts of the benchmark, each of which gives some rows of the speed table."""

import hashlib
import json
import os
import pkgutil
import shutil
import subprocess
import sys
import time
from functools import cached_property
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from app.engine.campaigns.records import ModeId
from app.engine.service.commands import COMMANDS
from app.engine.service.pages import PAGES
from app.ui.preferences import Preferences, Recent
from tests.benchmarks import phones, sizes
from tests.benchmarks.clock import BEGAN, BY_PROCESSOR
from tests.engine.exchange.rosters import ravens

ROOT = Path(__file__).resolve().parents[2]
STARTS = 5


class Row(NamedTuple):
    what: str
    figure: float
    most: float | None = None
    """A multiple of the baseline, if there is one."""
    against: str = ""
    baseline: float = 1
    unit: str = "ms"

    @property
    def missed(self):
        return self.most is not None and self.figure > self.most * self.baseline


def run(*arguments, **more):
    """What a process prints."""
    given = os.environ | {BEGAN: str(time.time())} | more
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=given, stdout=subprocess.PIPE, check=True).stdout


def probe(module, *arguments, **more):
    return json.loads(run(f"tests.benchmarks.{module}", *arguments, **more))


def lifetime(*arguments):
    """A process's milliseconds from start to end."""

    def clock():
        return sum(os.times()[2:4]) if BY_PROCESSOR in os.environ else time.perf_counter()

    began = clock()
    run(*arguments)
    return (clock() - began) * 1000


class Bench:
    """One size's campaigns and baselines."""

    def __init__(self, size, seed, folder):
        self.size, self.seed, self.folder = size, seed, folder
        self.more, self.notes = size is sizes.TENFOLD, []

    def most(self, usual, tenfold):
        return tenfold if self.more else usual

    def campaign(self, mode=ModeId.TURF_WAR):
        """A fresh copy, which opens on its map."""
        path = Path(shutil.copy(sizes.campaign(self.size, self.seed, mode), self.folder))
        for left_behind in ("backups", "packs"):
            shutil.rmtree(self.folder / left_behind, ignore_errors=True)
        Preferences(recent=[Recent(str(path), "", screen="campaign", steps=self.size.steps)]).save()
        return path

    @cached_property
    def _empty(self):
        return [probe("baselines", "empty_window") for _ in range(STARTS)]

    @cached_property
    def _frames(self):
        """Three runs together, since one slow or quick moment would skew every row."""
        runs = [probe("baselines", "zooming_pixmap", self.folder) for _ in range(3)]
        return {name: [each for run in runs for each in run[name]] for name in runs[0]}

    @property
    def window(self):
        return "Window", median(each["start"] for each in self._empty)

    @property
    def window_memory(self):
        return "Window", median(each["memory"] for each in self._empty), "MB"

    def frame(self, average=median):
        return "Frame", average(self._frames["frame"])

    @property
    def saved_frame(self):
        return "Saved frame", median(self._frames["frame"]) + median(self._frames["commit"])

    @property
    def paced_frame(self):
        return median(self._frames["paced"])

    @cached_property
    def plans(self):
        """The legs for each mode's campaign. They are kept until the engine changes."""
        sources = sorted((ROOT / "app" / "engine").rglob("*.py"))
        sources += [Path(__file__).with_stem(each) for each in ("planning", "guesses", "scenes")]
        edition = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
        stem = f"{self.size.name}-*-{self.seed}"
        kept = {m: sizes.KEPT / f"{stem.replace('*', m)}.{edition}.json" for m in sizes.BUILDERS}
        if not all(map(Path.exists, kept.values())):
            copies = [self.campaign(mode) for mode in kept]
            run("tests.benchmarks.planning", self.size.name, self.seed, *copies)
            for old in sizes.KEPT.glob(f"{stem}.*.json"):
                old.unlink()
            for copy, plan in zip(copies, kept.values(), strict=True):
                shutil.move(copy.with_suffix(".json"), plan)
        return kept


def p95(times):
    return quantiles(times, n=20)[-1]


def start(bench):
    path = bench.campaign()

    def uncached():
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        return probe("probes", "start", path)["start"]

    first = median(uncached() for _ in range(3))
    # They take turns, so that a busy machine slows them alike.
    runs = ("baselines", "empty_window"), ("probes", "start", path)
    pairs = [[probe(*run)["start"] for run in runs] for _ in range(2 * STARTS - 1)]
    window, later = map(median, zip(*pairs, strict=True))
    yield Row("Start to the painted map", later, bench.most(2.5, 3), "Window", window)
    yield Row("The same, with no cached picture", first, bench.most(3.5, 5), "Window", window)


def play(bench):
    got, smooth = probe("probes", "play", bench.campaign()), bench.most(1.2, 1.5)
    for what in ("Zoom", "Pan", "Pin drag"):
        yield Row(f"{what}, a frame", median(got[what]), smooth, *bench.frame())
        yield Row(f"{what}, 95th percentile", p95(got[what]), smooth, *bench.frame(p95))
    for what in ("Space to the next card", "Undo", "A roster edit"):
        yield Row(what, median(got[what]), bench.most(1.5, 2), *bench.saved_frame)
    for what in ("A timeline step", "Undo on the chronicle"):
        yield Row(what, median(got[what]), bench.most(12, 20), *bench.saved_frame)
    for what, figure in got["first"].items():
        yield Row(f"First opening of {what}", figure, bench.most(0.6, 1), *bench.window)
    yield Row("Peak memory", got["memory"], bench.most(3.5, 5), *bench.window_memory)
    yield Row("File growth for each card", got["growth"], 1, unit="KB")
    yield Row("Memory gained in 300 cards and 30 changes of screen", got["wear"], unit="MB")
    yield Row("Processor time in an idle second", got["idle"])


class Timing(NamedTuple):
    name: str
    mode: str
    first: float
    again: float

    def __str__(self):
        return f"{self.name} ({self.mode}): {self.again:.0f} ({self.first:.0f})"


def _toured(bench, front):
    """In a user's folder of its own, since a tour makes house rules."""
    legs, (_, frame) = [], bench.saved_frame
    for mode, plan in bench.plans.items():
        home = bench.folder / f"{front} {mode}"
        home.mkdir()
        path = Path(shutil.copy(sizes.campaign(bench.size, bench.seed, mode), home))
        shutil.copy(plan, path.with_suffix(".json"))
        slow = 0.8 * bench.most(12, 20) * frame
        got = probe("touring", front, path, slow, WYRDTABLE_HOME=str(home))
        legs += [Timing(name, mode, *times) for name, *times in got["legs"]]
    return legs


def _tour(bench, front, where):
    legs = _toured(bench, front)
    commands, pages, taken = COMMANDS.complete(), PAGES.complete(), {leg.name for leg in legs}
    bench.notes += [
        f"\n{bench.size.name.capitalize()}, {where}: {len(taken & {*commands})} of "
        f"{len(commands)} commands and {len(taken & {*pages})} of {len(pages)} pages.",
        f"Not taken: {', '.join(sorted({*commands, *pages} - taken)) or 'none'}.",
        "The slowest ten, in ms, with the first time in brackets:",
        *(f"  {leg}" for leg in sorted(legs, key=lambda leg: -leg.again)[:10]),
        "The slowest three first uses:",
        *(f"  {leg}" for leg in sorted(legs, key=lambda leg: -leg.first)[:3]),
    ]
    firsts, agains = [leg.first for leg in legs], [leg.again for leg in legs]
    most, saved = bench.most(12, 20), bench.saved_frame
    yield Row(f"Every other command and page {where}: the median", median(agains), most, *saved)
    yield Row(f"The slowest {where}", max(agains), most, *saved)
    yield Row(f"The slowest first use {where}", max(firsts), bench.most(0.6, 1), *bench.window)


def window(bench):
    return _tour(bench, "window", "in the window")


def phone(bench):
    return _tour(bench, "phone", "on a phone")


def tap(bench):
    source = sizes.campaign(bench.size, bench.seed)
    for what, figure, unit, against, baseline, most in phones.rows(
        source, bench.size.phones, bench.paced_frame
    ):
        yield Row(what, figure, most, against, baseline, unit)


def commands(bench):
    path, folder = bench.campaign(), bench.folder
    (roster := folder / "ravens.yaml").write_text(ravens.YAML, encoding="utf-8")
    for words in (("status", path), ("lists",), ("roster", roster), ("rules", "parry")):
        taken = median(lifetime("app", *words) for _ in range(3))
        yield Row(f"`{words[0]}`", taken, bench.most(1.5, 2), *bench.window)
    yield Row("`check`", lifetime("app", "check", path), bench.most(6, 15), *bench.window)
    for kind, most in (("json", (6, 15)), ("png", (6, 15)), ("html", (10, 25))):
        taken = lifetime("app", "export", path, folder / f"out.{kind}")
        yield Row(f"`export` as {kind.upper()}", taken, bench.most(*most), *bench.window)
    written = (folder / "out.html").stat().st_size / 2**20
    yield Row("The HTML chronicle's size", written, bench.most(2, 5), unit="MB")


def rules(bench):
    """With no window. They have sizes of their own."""
    for module in [] if bench.more else pkgutil.iter_modules([f"{Path(__file__).parent}/rules"]):
        module = import_module(f"tests.benchmarks.rules.{module.name}")
        most = getattr(module, "SAVED_FRAMES", None)
        for what, times in module.figures().items():
            yield Row(what, median(times), most, *(bench.saved_frame if most else ()))


PARTS = {part.__name__: part for part in (start, play, window, phone, tap, commands, rules)}
