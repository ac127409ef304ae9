"""Many sight lines in one call."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sightstick.errors import SightstickError
from sightstick.maps.model import Point
from sightstick.sight.compiled import compiled, on_all_cores
from sightstick_fw.sight import BLOCKED, CLEAR, UNKNOWN, Sight
from sightstick_fw.sight.ray import sight_line
from sightstick_fw.sight.work import NO_DATA
from sightstick_fw.terrain import HILL, NOTHING, TICKS

MAX_LATTICE_POINTS = 25_000_000
LINES_TO_A_PART = 4096

_QUICK = 9


def judge_ends(
    sight: Sight, ends: ArrayLike, check: Callable[[Point], None]
) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    ends_mm = np.asarray(ends, dtype=np.float64)
    if ends_mm.size and ends_mm.shape[1:] not in ((4,), (2, 2)):
        raise SightstickError(f"each line needs x1, y1, x2 and y2, but the array's shape is {ends_mm.shape}")
    xs, ys = ends_mm.reshape(-1, 2).T
    for pick in (xs.argmin, xs.argmax, ys.argmin, ys.argmax) if ends_mm.size else ():
        check((xs[pick()], ys[pick()]))
    # Finding the nearest blocker takes longer, and is needless where only the ground can block.
    bare = sight.rule == "elevation" and all(head[0] == HILL for _, head, _ in sight.terrain.features())
    return _judge(sight, _ticks(sight, ends_mm.reshape(-1, 4)), quick=bare)


def judge_lattice(sight: Sight, observer: Point, shape: tuple[int, int]) -> NDArray[np.uint8]:
    rows, columns = shape
    if min(shape) < 2 or rows * columns > MAX_LATTICE_POINTS:
        raise SightstickError(f"zones need 2 x 2 to {MAX_LATTICE_POINTS:,} points, not {rows} x {columns}")
    terrain = sight.terrain
    ends_mm = np.empty((rows, columns, 4))
    ends_mm[..., :2] = observer
    ends_mm[..., 2] = np.linspace(0, terrain.width_mm, columns)
    ends_mm[..., 3] = np.linspace(0, terrain.depth_mm, rows)[:, None]
    return _judge(sight, _ticks(sight, ends_mm.reshape(-1, 4)), quick=True)[0].reshape(shape)


def _ticks(sight: Sight, ends_mm: NDArray[np.float64]) -> NDArray[np.int64]:
    return (
        np.rint(ends_mm * sight.ticks_per_mm).astype(np.int64, order="C")
        + np.tile(sight.terrain.origin, 2) * TICKS
    )


def _judge(sight: Sight, ends: NDArray[np.int64], quick: bool) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    # Signed, because numba subtracts unsigned numbers as unsigned.
    plan, grid = np.array(sight.terrain.words, np.int64), np.array(sight.terrain.grid, np.int32)
    work = np.array(sight.work, np.int64)
    work[_QUICK] = quick
    verdicts, blockers = np.empty(len(ends), np.uint8), np.empty(len(ends), np.int32)

    def job(part: int) -> None:
        some = slice(part * LINES_TO_A_PART, (part + 1) * LINES_TO_A_PART)
        _judge_each(work.copy(), plan, grid, ends[some], verdicts[some], blockers[some])

    on_all_cores(job, -(-len(ends) // LINES_TO_A_PART))
    return verdicts, blockers


@compiled
def _judge_each(
    work: NDArray, plan: NDArray, grid: NDArray, ends: NDArray, verdicts: NDArray, blockers: NDArray
) -> None:
    for i in range(len(ends)):
        who = sight_line(work, plan, grid, ends[i, 0], ends[i, 1], ends[i, 2], ends[i, 3])
        verdicts[i] = BLOCKED if who > NO_DATA else UNKNOWN if who else CLEAR
        blockers[i] = who >> 3 if who > NO_DATA else NOTHING
