"""Heights for a map that has only hills: each is a cosine from its summit down to its low ground line."""

import math
from bisect import bisect
from collections.abc import Callable
from itertools import pairwise

from sightstick.maps.model import Battlefield, Grid, Hill, Point, Points

CELLS = 180 * 120


def grid_shape(width_mm: float, depth_mm: float) -> tuple[int, int]:
    """Rows and columns of nearly square cells: 121 by 181 on a 6 x 4 table."""
    cell_mm = math.sqrt(width_mm * depth_mm / CELLS)
    return max(round(depth_mm / cell_mm), 1) + 1, max(round(width_mm / cell_mm), 1) + 1


def grid_from_hills(battlefield: Battlefield) -> Grid:
    rows, columns = grid_shape(battlefield.width_mm, battlefield.depth_mm) if battlefield.hills else (2, 2)
    x_step, y_step = battlefield.width_mm / (columns - 1), battlefield.depth_mm / (rows - 1)
    heights_m = [0.0] * (rows * columns)
    for hill in battlefield.hills:
        if not hill.low_ground:
            continue
        share_of_reach = _share_of_reach(hill)
        half_m = hill.height_m / 2
        for row in range(rows):
            y = row * y_step
            edges = [
                x0 + (x1 - x0) * (y - y0) / (y1 - y0)
                for (x0, y0), (x1, y1) in _edges(hill.low_ground)
                if (y0 > y) != (y1 > y)
            ]
            edges.sort()
            for left, right in zip(edges[::2], edges[1::2], strict=True):
                for column in range(
                    max(math.ceil(left / x_step), 0), min(math.ceil(right / x_step), columns)
                ):
                    share = share_of_reach(column * x_step, y)
                    height_m = half_m * (1 + math.cos(math.pi * share))
                    if share < 1 and height_m > heights_m[row * columns + column]:
                        heights_m[row * columns + column] = height_m
    return Grid(rows, columns, heights_m)


def _share_of_reach(hill: Hill) -> Callable[[float, float], float]:
    """Gives r / reach for a place: 0 on the summit or ridge, and 1 where the slope meets the low ground."""
    edges = _edges(hill.low_ground)
    if len(hill.summit) > 1:
        return lambda x, y: _share(_nearest(hill.summit, x, y), x, y, edges)

    # Between the bearings of two corners, a ray from one summit always meets the same edges.
    summit = sx, sy = hill.summit[0]
    bearings = sorted(math.atan2(y - sy, x - sx) for x, y in hill.low_ground)
    planes = []
    for before, after in pairwise([bearings[-1] - math.tau, *bearings, bearings[0] + math.tau]):
        x, y = sx + math.cos((before + after) / 2), sy + math.sin((before + after) / 2)
        (x0, y0), (x1, y1) = max(edges, key=lambda edge: _share(summit, x, y, [edge]))
        area = (x0 - sx) * (y1 - y0) - (y0 - sy) * (x1 - x0) or math.inf
        planes.append(((y1 - y0) / area, (x0 - x1) / area))

    def share(x: float, y: float) -> float:
        per_x, per_y = planes[bisect(bearings, math.atan2(y - sy, x - sx))]
        return (x - sx) * per_x + (y - sy) * per_y

    return share


def _share(top: Point, x: float, y: float, edges: list[tuple[Point, Point]]) -> float:
    sx, sy = top
    dx, dy = x - sx, y - sy
    offset = dx * sy - dy * sx
    share = 0.0
    for (x0, y0), (x1, y1) in edges:
        if (dx * y0 - dy * x0 > offset) != (dx * y1 - dy * x1 > offset):
            area = (x0 - sx) * (y1 - y0) - (y0 - sy) * (x1 - x0) or math.inf
            share = max(share, (dx * (y1 - y0) - dy * (x1 - x0)) / area)
    return share


def _nearest(ridge: Points, x: float, y: float) -> Point:
    feet = []
    for (x0, y0), (x1, y1) in pairwise(ridge):
        dx, dy = x1 - x0, y1 - y0
        along = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1), 0), 1)
        feet.append((x0 + along * dx, y0 + along * dy))
    return min(feet, key=lambda foot: math.dist(foot, (x, y)))


def _edges(outline: Points) -> list[tuple[Point, Point]]:
    return list(pairwise((*outline, outline[0])))
