"""For one observer, slopes above which a line is sure to clear a block of ground.

Bilinear ground is a mean of its samples, so no slope to it is steeper than the steepest slope to them.
"""

import numpy as np
from numpy.typing import NDArray

from sightstick.sight.compiled import inlined

FIRST_LEVEL = 2  # a block of level n is 2**n cells a side
SIDE = 1 << FIRST_LEVEL

# Blocks of every level; for each row of the smallest and each fan of bearings, all blocks so far; scratch.
Bounds = tuple[NDArray, NDArray, NDArray]


def new_bounds(rows: int, columns: int) -> Bounds:
    blocks = np.empty((rows + SIDE, columns // SIDE + 1), np.float32)
    return (
        blocks,
        np.empty((rows // SIDE + 1, columns // SIDE + 1), np.float32),
        np.empty(columns, np.float32),
    )


@inlined
def row_of(level: int, block: int) -> int:
    """Each level's rows lie between those of the levels below it."""
    return ((2 * block + 1) << (level - FIRST_LEVEL)) - 1


@inlined
def fill_bounds(bounds: Bounds, heights: NDArray, start_a: float, start_b: float, floor: float) -> int:
    """Slopes are from the height `floor`. Returns the top level."""
    blocks, so_far, slopes = bounds
    rows, columns = heights.shape
    fans = so_far.shape[1]
    # The first row has no slope. It is harmless if the observer stands on it and looks down on it.
    harmless = start_a == 0 and start_b == 0 and heights[0, 0] < floor and heights[0, 1] < floor
    for block in range((rows - 2) // SIDE + 1):
        width = min(columns, (block + 2) * SIDE + 2)
        for b in range(width):
            slopes[b] = -np.inf if block or harmless else np.inf
        for a in range(max(block * SIDE, 1), min((block + 1) * SIDE + 1, rows)):
            per_cell = np.float32(1 / (a - start_a))
            for b in range(min(width, a + 4)):
                slope = (heights[a, b] - np.float32(floor)) * per_cell
                slopes[b] = max(slopes[b], slope if slope == slope else np.float32(np.inf))
        last = (width - 1) // SIDE
        for across in range(last + 1):
            most = slopes[across * SIDE]
            for b in range(across * SIDE + 1, min((across + 1) * SIDE + 1, width)):
                most = max(most, slopes[b])
            blocks[2 * block, across] = most
        near, far = max(block * SIDE - start_a, 0) / fans, ((block + 1) * SIDE - start_a) / fans
        for fan in range(fans):
            most = so_far[block - 1, fan] if block else np.float32(-np.inf)
            first, final = (
                int(start_b + near * fan) >> FIRST_LEVEL,
                int(start_b + far * (fan + 1)) >> FIRST_LEVEL,
            )
            for across in range(first, min(final, last) + 1):
                most = max(most, blocks[2 * block, across])
            so_far[block, fan] = most

    level = FIRST_LEVEL
    while rows >> level > 4:
        last_a, last_b = (rows - 2) >> level, (columns - 1) >> level
        for block in range(last_a // 2 + 1):
            for across in range(min(last_b // 2, block + 1) + 1):
                most = np.float32(-np.inf)
                for a in range(2 * block, min(2 * block + 1, last_a) + 1):
                    for b in range(2 * across, min(2 * across + 1, last_b, a + 1) + 1):
                        most = max(most, blocks[row_of(level, a), b])
                blocks[row_of(level + 1, block), across] = most
        level += 1
    return level
