"""Zones and batches beside GDAL, which is installed under build/ unless a folder with it is named."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from sightstick.sight import CLEAR, SightLines, viewshed
from tests.support import conda_forge
from tests.support.battlefields import land_case
from tests.support.real_ground import jacksboro, on_table, resampled

WORKER = Path(conda_forge.__file__).with_name("gdal_worker.py")
# Left free, the solver picks an old sqlite, whose library overwrites the one that GDAL needs.
PACKAGES = ("gdal=3.13", "python=3.12", "numpy", "sqlite>=3.46")
REPEATS = 5  # each side's best counts, taken turn about


class Gdal:
    def __init__(self, prefix, scratch):
        if not prefix.is_dir():
            conda_forge.install(prefix, *PACKAGES)
        command = [prefix / "bin" / "python", "-I", WORKER]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.file = str(Path(scratch, "array.npy"))

    def ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def send(self, name, array):
        np.save(self.file, array)
        return self.ask(name, self.file)


def seconds(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


def race(gdal, heights, row, column, eye_m):
    turns = [
        (seconds(viewshed, heights, row, column, eye_m), gdal.ask("viewshed", row, column, eye_m)[0])
        for _ in range(REPEATS)
    ]
    return np.min(turns, axis=0)


def viewsheds(gdal):
    ground = jacksboro()
    for heights, goal in (
        (ground[100:221, 100:281].copy(), 2),
        (ground, 2),
        (resampled(ground, 1088, 1274), 1.5),
    ):
        gdal.send("load", heights)
        observers = np.random.default_rng(8).integers(heights.shape, size=(20, 2)).tolist()
        summit = [int(index) for index in np.unravel_index(heights.argmax(), heights.shape)]
        for eye_m in 2, 30:
            for name, places, least in ("20 observers", observers, goal), ("summit", [summit], 0.4):
                ours, theirs = np.median([race(gdal, heights, *place, eye_m) for place in places], axis=0)
                times = f"{ours * 1e3:.2f} ms, GDAL {theirs * 1e3:.2f} ms"
                print(f"{heights.shape}, eye {eye_m} m, {name}: {times}, {theirs / ours:.2f}x (goal {least})")
                yield theirs / ours >= least


def many_lines(gdal):
    heights = jacksboro()
    rows, columns = heights.shape
    version = gdal.send("load", heights)
    ends = np.random.default_rng(8).integers([columns, rows] * 2, size=(200_000, 4))
    lines = SightLines(on_table(heights, width_mm=4 * (columns - 1), depth_mm=4 * (rows - 1)))
    turns = [(seconds(lines.many, ends * 4.0), *gdal.send("lines", ends[:20_000])) for _ in range(REPEATS)]
    ours, theirs, their_share = np.min(turns, axis=0) / [len(ends), 20_000, 1]
    share = np.mean(lines.many(ends * 4.0)[0] == CLEAR)
    print(f"Lines a second: {1 / ours:,.0f} ({share:.1%} clear), GDAL {version} {1 / theirs:,.0f} ", end="")
    print(f"({their_share:.1%}), {theirs / ours:.1f}x (goal 30)")
    yield theirs / ours >= 30


def table_zones():
    observers = np.random.default_rng(8).uniform(0, [1800, 1200], (20, 2)).tolist()
    cases = [
        (name, land_case(name), rule)
        for name in ("standard", "crowded")
        for rule in ("low-ground", "elevation")
    ]
    cases += [
        ("flat", on_table(np.zeros((121, 181))), None),
        ("real", on_table(jacksboro()[:121, :181]), None),
    ]
    for name, field, rule in cases:
        lines = SightLines(field, rule)
        taken = median(min(seconds(lines.zones, place) for _ in range(REPEATS)) for place in observers)
        print(f"Zones on the {name} table under {lines.rules}: {taken * 1e3:.1f} ms (goal 20)")
        yield taken < 0.02


def main(prefix="build/gdal"):
    with TemporaryDirectory() as scratch:
        gdal = Gdal(Path(prefix), scratch)
        with gdal.process:
            return all([*viewsheds(gdal), *many_lines(gdal), *table_zones()])


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
