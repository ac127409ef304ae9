"""Input past a limit is refused by name, by a process that has little memory and time."""

import re
import resource
import subprocess
import sys

import pytest

MAP = """format = 1
name = "Big"
rules = "traditional"
scale = "1:1800"
[table]
units = "mm"
size = [1800, 1200]
"""
WALL = '[[wall]]\nname = "Wall {}"\npoints = [[1, 1], [2, 2]]\n'
HEADER = "ncols 90000\nnrows 90000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n"
LOS = ["los", "map.toml", "1,1", "9,9"]
CASES = {
    "table": ({"map.toml": MAP.replace("1800,", "9e9,")}, LOS, r"8,?000"),
    "features": ({"map.toml": MAP + "".join(map(WALL.format, range(5000)))}, LOS, "limit is 200"),
    "points": (
        {"map.toml": MAP + "[[wall]]\npoints = " + str([[n % 999, n // 999] for n in range(50_000)])},
        LOS,
        "500",
    ),
    "grid": ({"map.toml": MAP + '[elevation]\nfile = "big.asc"', "big.asc": HEADER}, LOS, "map import"),
    "file": ({"map.toml": MAP + "#" * 5_000_000}, LOS, "limit of 1 MB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("case", CASES)
def test_too_much_is_refused_under_a_cap(case, tmp_path):
    files, words, cause = CASES[case]
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "sightstick", *words]
    run = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr
    assert re.search(cause, run.stderr), run.stderr
