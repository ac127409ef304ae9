"""How long `los` takes to judge one line as a whole process, in bare starts of Python."""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

from sightstick import samples
from tests.support.battlefields import LAND

GOAL = 12
REPEATS = 9  # each side's best counts, taken turn about


def seconds(command):
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def main():
    ratios = []
    for path in LAND / "standard.toml", LAND / "crowded.toml", samples.path("long-ridge"):
        for rules in "low-ground", "elevation":
            los = [
                Path(sys.executable).with_name("sightstick"),
                "los",
                path,
                "5,5",
                "60,40",
                "--rules",
                rules,
            ]
            turns = [(seconds(los), seconds([sys.executable, "-c", "import json"])) for _ in range(REPEATS)]
            ours, bare = map(min, zip(*turns, strict=True))
            ratios.append(ours / bare)
            print(f"{path.stem}, {rules}: {ours * 1e3:.0f} ms, {ours / bare:.1f} bare starts (goal {GOAL})")
    return max(ratios) <= GOAL


if __name__ == "__main__":
    sys.exit(not main())
