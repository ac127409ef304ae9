"""Real heights for tests and benchmarks: the Jacksboro fault, from matplotlib's sample data."""

from array import array
from functools import cache

import numpy as np
from matplotlib import cbook

from sightstick.maps.model import Grid
from tests.support.battlefields import battlefield


@cache
def jacksboro():
    """344 x 403 samples, in metres."""
    with cbook.get_sample_data("jacksboro_fault_dem.npz") as sample:
        return sample["elevation"].astype(np.float32)


def resampled(heights, rows, columns):
    for count in columns, rows:
        places = np.linspace(0, heights.shape[1] - 1, count)
        heights = np.array([np.interp(places, np.arange(len(row)), row) for row in heights]).T
    return np.ascontiguousarray(heights, np.float32)


def on_table(heights, *features, **changes):
    """A battlefield that these heights fill, near row first."""
    heights = np.asarray(heights, float)
    return battlefield(
        *features, rules="elevation", grid=Grid(*heights.shape, array("d", heights.ravel())), **changes
    )
