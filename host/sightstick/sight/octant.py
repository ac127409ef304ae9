"""Judges every sample in one octant round an observer, far faster than line by line.

Most samples are hidden by what hid a neighbour, and most of a clear line passes high over whole blocks.
These shortcuts count only when they hold by a margin wider than the kernel's rounding. The kernel walks
every strip that they leave open, so the verdicts are its own.

The octant is copied so that its lines run up both axes, and mostly along the first.
"""

import numpy as np
from numpy.typing import NDArray

from sightstick.sight.compiled import compiled, inlined
from sightstick.sight.slots import COLUMNS, EYE, EYE_Z, HEIGHT, MISSED, RISE, TARGET
from sightstick_fw.sight import BLOCKED, CLEAR, UNKNOWN
from sightstick_fw.sight.ground import aim, slope_to, walk

FIRST_LEVEL = 2  # the smallest blocks are 4 cells a side


@inlined
def _steepest(heights: NDArray, start_a: float, floor: float, blocks: NDArray, line: NDArray) -> int:
    """For blocks of each size, a slope from `floor` above which a line clears them. Returns the top level.

    Bilinear ground is a mean of its samples, so no slope to it is steeper than the steepest to them.
    """
    rows, columns = heights.shape
    level = FIRST_LEVEL
    size = 1 << level
    for block in range((rows - 2 >> level) + 1):
        width = min(columns, block * size + 2 * size + 2)
        for b in range(width):
            line[b] = -np.inf if block else np.inf
        for a in range(max(block * size, 1), min(block * size + size + 1, rows)):
            per_cell = np.float32(1 / (a - start_a))
            for b in range(min(width, a + 4)):
                slope = (heights[a, b] - np.float32(floor)) * per_cell
                line[b] = max(line[b], slope if slope == slope else np.float32(np.inf))
        for across in range((width - 1 >> level) + 1):
            most = line[across * size]
            for b in range(across * size + 1, min(across * size + size + 1, width)):
                most = max(most, line[b])
            blocks[block * 2, across] = most
    # A level's rows lie between those of the levels below it.
    while rows >> level > 4:
        step = 1 << level - FIRST_LEVEL
        last_a, last_b = rows - 2 >> level, columns - 1 >> level
        for block in range(last_a // 2 + 1):
            for across in range(min(last_b // 2, block + 1) + 1):
                most = np.float32(-np.inf)
                for a in range(2 * block, min(2 * block + 1, last_a) + 1):
                    for b in range(2 * across, min(2 * across + 1, last_b, a + 1) + 1):
                        most = max(most, blocks[(2 * a + 1) * step - 1, b])
                blocks[(4 * block + 2) * step - 1, across] = most
        level += 1
    return level


@inlined
def _between(heights: NDArray, a: int, b: float) -> float:
    whole = min(np.uint64(b), np.uint64(heights.shape[1] - 2))
    near = heights[np.uint64(a), whole]
    return near + (heights[np.uint64(a), whole + np.uint64(1)] - near) * (b - whole)


@inlined
def _bulge(heights: NDArray, a: int, b: int) -> float:
    """The most that a cell's ground can rise over the chord of a diagonal."""
    twist = heights[a, b] - heights[a + 1, b] - heights[a, b + 1] + heights[a + 1, b + 1]
    return (abs(twist) - twist) / 8


@inlined
def _lay(
    w: NDArray, grid: NDArray, x: int, y: int, to_x: int, to_y: int, eye: int, target: int
) -> tuple[int, int]:
    """Lays the kernel's line. Returns its run, which is 0 if an end's height is missing, and its slope."""
    run = aim(w, x, y, to_x, to_y)
    start = walk(w, grid, 0, 0, 0, 0, HEIGHT)
    end = walk(w, grid, run, run, 0, 0, HEIGHT)
    w[EYE_Z] = start + eye
    return run if start and end else 0, slope_to(w, end + target, run)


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
    blocks: NDArray,
    line: NDArray,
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
    below = _between(heights, 0, start_b)
    eye = below + (_between(heights, 1, start_b) - below) * start_a + w[EYE] / 4096
    top_level = _steepest(heights, start_a, eye - margin, blocks, line)
    target = w[TARGET] / 4096
    sheltered = eye + margin

    for a in range(1, rows):
        per_cell = 1 / (a - start_a)
        witness = 0
        for b in range(
            1 if past_b else 0, min(columns, ((a << 12) - past_a + past_b - (not along_x) >> 12) + 1)
        ):
            turn = (b - start_b) * per_cell
            slope = (heights[a, b] + target - eye) * per_cell
            index = np.uint64(corner + a * a_step + b * b_step)
            run = witness - start_a
            if witness and _between(heights, witness, start_b + turn * run) > sheltered + slope * run:
                verdicts[index], witnesses[b] = BLOCKED, witness
                continue
            other = witnesses[b]
            run = other - start_a
            if other and _between(heights, other, start_b + turn * run) > sheltered + slope * run:
                verdicts[index], witness = BLOCKED, other
                continue

            verdict, strip, level = CLEAR, a, FIRST_LEVEL
            whole_run, whole_slope, flipped = -1, 0, False
            side = start_b - turn * start_a  # b where a is 0
            while strip > 0 and verdict != BLOCKED:
                block = strip - 1 >> level
                row = np.uint64(((2 * block + 1) << level - FIRST_LEVEL) - 1)
                near_b, far_b = max(side + turn * (block << level), 0), side + turn * strip
                most = max(
                    blocks[row, np.uint64(int(near_b) >> level)], blocks[row, np.uint64(int(far_b) >> level)]
                )
                if most < slope:
                    strip = block << level
                    level += level < top_level and block & 1 == 0
                    continue
                if level > FIRST_LEVEL:
                    level -= 1
                    continue
                far_gap = _between(heights, strip, far_b) - eye - slope * (strip - start_a)
                while strip > block << level:
                    strip -= 1
                    near_b = side + turn * strip if strip else start_b
                    gap = (
                        _between(heights, strip, near_b) - eye - slope * (strip - start_a)
                        if strip
                        else -w[EYE] / 4096
                    )
                    if gap > margin:
                        verdict, witness = BLOCKED, strip
                        break
                    cell = min(int(near_b), columns - 2)
                    room = -margin - _bulge(heights, strip, cell) * turn
                    kink = gap
                    if far_b > cell + 1 and cell + 2 < columns:
                        room -= _bulge(heights, strip, cell + 1) * turn
                        share = (cell + 1 - side) / turn - strip
                        kink = heights[strip, cell + 1] * (1 - share) + heights[strip + 1, cell + 1] * share
                        kink -= eye + slope * (strip + share - start_a)
                    if not (gap < room and far_gap < room and kink < room):
                        if whole_run < 0:
                            to_x = x0 + x_step * (a if along_x else b) << 12
                            to_y = y0 + y_step * (b if along_x else a) << 12
                            flipped = x > to_x or (x == to_x and y > to_y)
                            ends = (
                                (to_x, to_y, x, y, w[TARGET], w[EYE])
                                if flipped
                                else (x, y, to_x, to_y, w[EYE], w[TARGET])
                            )
                            whole_run, whole_slope = _lay(
                                w, grid, ends[0], ends[1], ends[2], ends[3], ends[4], ends[5]
                            )
                        if whole_run == 0:
                            verdict, strip = UNKNOWN, 0
                            break
                        near, far = max((strip << 12) - past_a, 0), (strip + 1 << 12) - past_a
                        if flipped:
                            near, far = whole_run - far, whole_run - near
                        if walk(w, grid, near, far, whole_slope, 0, RISE) >= 0:
                            verdict = BLOCKED
                            break
                        if w[MISSED]:
                            verdict = UNKNOWN
                    far_b, far_gap = near_b, gap
            verdicts[index] = verdict
            if verdict == BLOCKED:
                witnesses[b] = witness
