"""Judges every sample in one octant round an observer, far faster than line by line.

Most samples are hidden by what hid a neighbour, and most of a clear line passes high over whole blocks.
These shortcuts count only when they hold by a margin wider than the kernel's rounding. The kernel walks
every strip that they leave open, so the verdicts are its own.

The octant is copied so that its lines run up both axes, a and b, and mostly along a.
"""

import numpy as np
from numpy.typing import NDArray

from sightstick.sight.bounds import Bounds, fill_bounds
from sightstick.sight.compiled import compiled
from sightstick.sight.march import Line, gap_at, march
from sightstick.sight.slots import COLUMNS, EYE, TARGET
from sightstick_fw.sight import BLOCKED


@compiled
def judge_octant(
    w: NDArray,
    grid: NDArray,
    sure: NDArray,
    verdicts: NDArray,
    x: int,
    y: int,
    x_step: int,
    y_step: int,
    along_x: bool,
    margin: float,
    heights: NDArray,
    bounds: Bounds,
    witnesses: NDArray,
) -> None:
    """The observer's x and y are in 1/4096 of a cell. `sure` is the grid with its holes a sample wider."""
    rows, columns = heights.shape
    x0, y0 = (x + 4095 * (x_step < 0)) >> 12, (y + 4095 * (y_step < 0)) >> 12
    past_x, past_y = abs(x - (x0 << 12)), abs(y - (y0 << 12))
    past_a, past_b = (past_x, past_y) if along_x else (past_y, past_x)
    a_step, b_step = (x_step, y_step * w[COLUMNS]) if along_x else (y_step * w[COLUMNS], x_step)
    corner = y0 * w[COLUMNS] + x0
    for a in range(rows):
        for b in range(min(columns, a + 4)):
            height = sure[np.uint64(corner + a * a_step + b * b_step)]
            heights[a, b] = np.float32(height) if height else np.float32(np.nan)
    start_a, start_b = past_a / 4096, past_b / 4096
    level = Line(start_a, start_b, 0.0, 0.0, 0.0, (x, y, x, y))
    eye = gap_at(heights, level, 0) * (1 - start_a) + gap_at(heights, level, 1) * start_a + w[EYE] / 4096
    top_level = fill_bounds(bounds, heights, start_a, start_b, eye - margin)
    rise = w[TARGET] / 4096 - eye

    for a in range(1, rows):
        per_cell = 1 / (a - start_a)
        # The diagonal goes to the octant along x, since the kernel would walk it that way.
        widest = ((a << 12) - past_a + past_b - (not along_x)) >> 12
        witness = 0  # the row that hid the sample before; `witnesses` has those of the row before
        for b in range(1 if past_b else 0, min(columns, widest + 1)):
            to_x, to_y = x0 + x_step * (a if along_x else b), y0 + y_step * (b if along_x else a)
            turn, slope = (b - start_b) * per_cell, (heights[a, b] + rise) * per_cell
            line = Line(start_a, start_b, eye, turn, slope, (x, y, to_x << 12, to_y << 12))
            verdict = BLOCKED
            if witness and gap_at(heights, line, witness) > margin:
                witnesses[b] = witness
            elif witnesses[b] and gap_at(heights, line, witnesses[b]) > margin:
                witness = witnesses[b]
            else:
                verdict, found = march(w, grid, heights, bounds, top_level, margin, line, a)
                if found:
                    witness = witnesses[b] = found
            verdicts[np.uint64(corner + a * a_step + b * b_step)] = verdict
