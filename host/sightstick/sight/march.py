"""Follows one line of an octant back from its target, and asks the kernel about each strip that is close."""

from typing import NamedTuple

from numba import uint64
from numpy.typing import NDArray

from sightstick.sight.bounds import FIRST_LEVEL, Bounds, row_of
from sightstick.sight.compiled import inlined
from sightstick.sight.slots import EYE, EYE_Z, HEIGHT, MISSED, RISE, TARGET
from sightstick_fw.sight import BLOCKED, CLEAR, UNKNOWN
from sightstick_fw.sight.ground import aim, slope_to, walk


class Line(NamedTuple):
    start_a: float  # the observer, in the octant's first cell
    start_b: float
    eye: float  # heights are in the grid's steps
    turn: float  # b for each a
    slope: float
    ends: tuple[int, int, int, int]  # as the kernel takes them


@inlined
def gap_at(heights: NDArray, line: Line, a: int) -> float:
    """How far the ground lies above the line where it crosses a row. NaN near missing ground."""
    run = a - line.start_a
    b = line.start_b + line.turn * run
    cell = min(uint64(b), uint64(heights.shape[1] - 2))  # unsigned, so numba does not test for negatives
    near = heights[uint64(a), cell]
    return near + (heights[uint64(a), cell + uint64(1)] - near) * (b - cell) - line.eye - line.slope * run


@inlined
def crest_near(heights: NDArray, line: Line, a: int, gap: float) -> int:
    """Climbs to the row that stands highest in the observer's view, which will hide the most."""
    while a > 1:
        next_gap = gap_at(heights, line, a - 1)
        if not next_gap * (a - line.start_a) > gap * (a - 1 - line.start_a):
            break
        a, gap = a - 1, next_gap
    return a


@inlined
def march(
    w: NDArray,
    grid: NDArray,
    heights: NDArray,
    bounds: Bounds,
    top_level: int,
    margin: float,
    line: Line,
    a: int,
) -> tuple[int, int]:
    """The verdict for the target in row `a`, and a row that plainly blocks it or else 0."""
    blocks, so_far, _ = bounds
    fan = uint64(min(int(line.turn * so_far.shape[1]), so_far.shape[1] - 1))
    side = line.start_b - line.turn * line.start_a
    verdict, level = CLEAR, FIRST_LEVEL
    run, slope, flipped = -1, 0, False
    while a > 0 and not so_far[uint64((a - 1) >> FIRST_LEVEL), fan] < line.slope:
        block = (a - 1) >> level
        near, far = max(int(side + line.turn * (block << level)), 0), int(side + line.turn * a)
        row = uint64(row_of(level, block))
        if max(blocks[row, uint64(near >> level)], blocks[row, uint64(far >> level)]) < line.slope:
            a = block << level
            level += level < top_level and block & 1 == 0
            continue
        if level > FIRST_LEVEL:
            level -= 1
            continue
        gap = gap_at(heights, line, a)
        while a > block << level:
            a -= 1
            far_gap, gap = gap, gap_at(heights, line, a) if a else -w[EYE] / 4096
            if gap > margin:
                return BLOCKED, crest_near(heights, line, a, gap)
            if _strip_is_under(heights, line, a, gap + margin, far_gap + margin, margin):
                continue
            if run < 0:
                run, slope, flipped = _lay(w, grid, line.ends)
            if run == 0:
                return UNKNOWN, 0
            stop = int((a + 1 - line.start_a) * 4096)
            start = max(stop - 4096, 0)
            if (
                walk(
                    w,
                    grid,
                    run - stop if flipped else start,
                    run - start if flipped else stop,
                    slope,
                    0,
                    RISE,
                )
                >= 0
            ):
                return BLOCKED, 0
            if w[MISSED]:
                verdict = UNKNOWN
    return verdict, 0


@inlined
def _strip_is_under(heights: NDArray, line: Line, a: int, gap: float, far_gap: float, margin: float) -> bool:
    """Whether the ground between two rows stays under the line. The gaps there include the margin."""
    near = max(a - line.start_a, 0)
    far = a + 1 - line.start_a
    cell = min(int(line.start_b + line.turn * near), heights.shape[1] - 2)
    if line.start_b + line.turn * far > cell + 1 and cell + 2 < heights.shape[1]:
        kink = (cell + 1 - line.start_b) / line.turn
        low, high = heights[uint64(a), uint64(cell + 1)], heights[uint64(a + 1), uint64(cell + 1)]
        kink_gap = high + (low - high) * (far - kink) - line.eye - line.slope * kink + margin
        if not _piece_is_under(heights, a, cell + 1, line.turn * (far - kink) ** 2, kink_gap, far_gap):
            return False
        far, far_gap = kink, kink_gap
    return _piece_is_under(heights, a, cell, line.turn * (far - near) ** 2, gap, far_gap)


@inlined
def _piece_is_under(heights: NDArray, a: int, b: int, area: float, gap: float, far_gap: float) -> bool:
    i, j, next_i, next_j = uint64(a), uint64(b), uint64(a + 1), uint64(b + 1)
    twist = heights[i, j] - heights[next_i, j] - heights[i, next_j] + heights[next_i, next_j]
    excess = -twist * area - abs(gap - far_gap)
    return (gap + far_gap + abs(gap - far_gap)) / 2 + (
        excess + abs(excess)
    ) / 8 < 0  # not max(): NaN must fail


@inlined
def _lay(w: NDArray, grid: NDArray, ends: tuple[int, int, int, int]) -> tuple[int, int, bool]:
    """Lays the kernel's line from the end that `sight_line` would. Its run is 0 if an end is missing."""
    x, y, to_x, to_y = ends
    eye, target = w[EYE], w[TARGET]
    flipped = x > to_x or (x == to_x and y > to_y)
    if flipped:
        x, y, eye, to_x, to_y, target = to_x, to_y, target, x, y, eye
    run = aim(w, x, y, to_x, to_y)
    start, end = walk(w, grid, 0, 0, 0, 0, HEIGHT), walk(w, grid, run, run, 0, 0, HEIGHT)
    w[EYE_Z] = start + eye
    return run if start and end else 0, slope_to(w, end + target, run), flipped
