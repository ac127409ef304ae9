"""Patches of grid samples, turned into outlines and crest lines that a map may hold."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import ConvexHull
from skimage.graph import MCP_Geometric, route_through_array
from skimage.measure import approximate_polygon, find_contours

from sightstick.maps import geometry
from sightstick.maps.model import Point, Points

Mask = NDArray[np.bool_]

_MOST_CREST_POINTS = 6
_CREST_STEP_CELLS = 8
_SUMMIT_MARGIN_MM = 2  # more than the stick's rounding


class Tracer:
    def __init__(self, shape: tuple[int, ...], size_mm: tuple[float, float]) -> None:
        self._cell_mm = size_mm[0] / (shape[1] - 1), size_mm[1] / (shape[0] - 1)
        self._decimals = 0 if min(self._cell_mm) > 5 else 1

    def point(self, row: float, column: float) -> Point:
        x, y = float(column * self._cell_mm[0]), float(row * self._cell_mm[1])
        return round(x, self._decimals), round(y, self._decimals)

    def outline(self, patch: Mask, summit: Point, most_points: int, overhang_cells: int) -> Points:
        """A simple outline round the summit. Where the patch meets the table's edge, it runs on beyond."""
        padded = np.pad(np.pad(patch, overhang_cells, mode="edge"), 3).astype(float)
        blurred = ndimage.gaussian_filter(padded, 0.8)
        ring = max(find_contours(blurred, 0.5), key=len) - overhang_cells - 3
        for candidate in (ring, ring[np.append(hull := ConvexHull(ring).vertices, hull[0])]):
            for tolerance_cells in 0.3 * 1.15 ** np.arange(24):
                corners = approximate_polygon(candidate, tolerance_cells)[:-1]
                points = tuple(dict.fromkeys(self.point(*corner) for corner in corners))
                if (
                    3 <= len(points) <= most_points
                    and _holds(points, summit)
                    and not geometry.self_contact(points)
                ):
                    return points
        (top, left), (bottom, right) = np.argwhere(patch).min(axis=0) - 3, np.argwhere(patch).max(axis=0) + 3
        return (
            self.point(top, left),
            self.point(top, right),
            self.point(bottom, right),
            self.point(bottom, left),
        )

    def crest(
        self, patch: Mask, rise_m: NDArray[np.float64], outlines: tuple[Points, ...], summit: Point
    ) -> Points:
        """Points from end to end of a long patch, along its highest ground and inside the outlines."""
        start = _farthest(patch, np.argwhere(patch)[0])
        rise = rise_m.clip(0) / max(rise_m[patch].max(), 1e-3)
        inland = ndimage.distance_transform_edt(patch)
        costs = np.where(patch, 1 / (0.1 + rise + inland / inland.max()) ** 4, np.inf)
        route, _ = route_through_array(costs, start, _farthest(patch, start))

        inside = [point for cell in route if all(_holds(o, point := self.point(*cell)) for o in outlines)]
        count = min(_MOST_CREST_POINTS, 2 + len(inside) // _CREST_STEP_CELLS)
        picks = np.linspace(0.1 * len(inside), 0.9 * len(inside), count).astype(int)
        points = [inside[pick] for pick in picks if inside]
        if len(set(points)) < 2:
            return summit, (summit[0] + _SUMMIT_MARGIN_MM / 2, summit[1])
        nearest = min(range(len(points)), key=lambda n: math.dist(points[n], summit))
        points[nearest] = summit
        return tuple(dict.fromkeys(points))


def _farthest(patch: Mask, cell: NDArray[np.intp]) -> NDArray[np.intp]:
    walked, _ = MCP_Geometric(np.where(patch, 1.0, np.inf)).find_costs([cell])
    return np.argwhere(walked == walked[patch].max())[0]


def _holds(outline: Points, point: Point) -> bool:
    return geometry.contains(outline, point) and geometry.distance_to(outline, point) > _SUMMIT_MARGIN_MM
