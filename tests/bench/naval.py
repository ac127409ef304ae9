"""A detection phase for 100 units a side, and the start of `naval odds`. Run: python -m tests.bench.naval"""

import subprocess
import sys
import tempfile
from math import cos, sin, tau
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from sightstick import samples
from sightstick.naval.game import Game
from tests.support.naval import CASES, fleets, scenario, write_chart

PHASE_GOAL_S, START_GOAL = 0.2, 12
RUNS = 9


def islands(count):
    rng = Random(count)
    centres = [(rng.uniform(0, 1800), rng.uniform(0, 1200), rng.uniform(30, 90)) for _ in range(count)]
    return {
        f"Island {number}": [
            [round(x + radius * cos(tau * step / 12)), round(y + radius * sin(tau * step / 12))]
            for step in range(12)
            for radius in [size * rng.uniform(0.7, 1.3)]
        ]
        for number, (x, y, size) in enumerate(centres)
    }


def phase(folder, per_side, spread_mm, land):
    """Finding the pairs, their odds, the dice, and the log on the disk. Each run has other fleets."""
    seconds, cpu_seconds, counts = [], [], []
    for run in range(RUNS + 1):
        chart = write_chart(folder, islands(land)) if land else ()
        made = scenario(folder, fleets(per_side, run, spread_mm), chart, visibility=75, night=True)
        log = folder / "game.jsonl"
        game = Game.start(made, log)
        start, cpu_start = perf_counter(), process_time()
        counts.append(len(game.detect()))
        seconds.append(perf_counter() - start)
        cpu_seconds.append(process_time() - cpu_start)
        log.unlink()
    return median(seconds[1:]), median(cpu_seconds[1:]), seconds[0], median(counts[1:])


def starts(*commands):
    seconds = [[] for _ in commands]
    for _ in range(RUNS):
        for command, times in zip(commands, seconds, strict=True):
            start = perf_counter()
            subprocess.run([sys.executable, *map(str, command)], check=True, stdout=subprocess.DEVNULL)
            times.append(perf_counter() - start)
    return [min(times) for times in seconds]


def main():
    met = True
    with tempfile.TemporaryDirectory() as folder:
        for title, per_side, spread_mm, land in [
            ("open sea", 10, (1800, 1200), 0),
            ("open sea", 100, (1800, 1200), 0),
            ("open sea, every pair in range", 100, (500, 500), 0),
            ("12 islands", 10, (1800, 1200), 12),
            ("12 islands", 100, (1800, 1200), 12),
            ("12 islands, every pair in range", 100, (500, 500), 12),
        ]:
            taken_s, cpu_s, first_s, rolls = phase(Path(folder), per_side, spread_mm, land)
            met &= taken_s < PHASE_GOAL_S
            print(
                f"{per_side} a side, {title}: {taken_s:.3f} s for {rolls} rolls "
                f"(CPU {cpu_s:.3f} s; the first, {first_s:.3f} s)"
            )
    files = CASES / "night-75.toml", samples.path("night-action")
    odds = [["-m", "sightstick", "naval", "odds", file, "--json"] for file in files]
    bare_s, *taken = starts(["-c", "import json"], *odds)
    for title, taken_s in zip(("16 units", "8 units and a map"), taken, strict=True):
        met &= taken_s <= START_GOAL * bare_s
        print(f"naval odds, {title}: {taken_s * 1000:.0f} ms, {taken_s / bare_s:.1f} bare starts")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
