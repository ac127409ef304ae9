import random
from dataclasses import replace
from math import nan

import numpy as np
import pytest

from sightstick import samples
from sightstick.maps.load import load_map
from sightstick.maps.model import Grid
from sightstick.sight import SightLines


def ground(rows, columns, heights_m):
    table = {"width_mm": 1800, "depth_mm": 1200, "hills": (), "areas": (), "walls": (), "rules": "elevation"}
    return replace(load_map(samples.path("two-hills")), **table, grid=Grid(rows, columns, heights_m))


@pytest.mark.parametrize("rise_m", [140, 600, 2000])
def test_a_saddle_of_one_cell_is_judged_within_15_cm(rise_m):
    saddle = ground(2, 2, [0, rise_m, rise_m, 0])
    rng = random.Random(rise_m)
    for _ in range(60):
        (x0, x1), (y0, y1) = np.sort([rng.sample(range(1801), 2), rng.sample(range(1201), 2)]).tolist()
        bulge_m = rise_m * (x1 - x0) / 1800 * (y1 - y0) / 1200 / 2  # above the chord's middle
        for eye_m, verdict in (bulge_m + 0.15, "clear"), (bulge_m - 0.15, "blocked"):
            if eye_m > 0:
                assert SightLines(saddle, None, eye_m, eye_m).verdict((x0, y0), (x1, y1)).verdict == verdict


def test_steep_ground_is_missing_in_just_the_cells_with_a_missing_corner():
    lines = SightLines(ground(2, 3, [0, 900, nan, 0, 900, 0]))
    assert lines.verdict((10, 10), (899, 1190)).verdict == "clear"
    assert lines.verdict((10, 10), (901, 1190)).verdict == "unknown"
    assert lines.verdict((1700, 1190), (1790, 1199)).verdict == "unknown"
    assert lines.zones((10, 10)).shape == (2, 3)
