"""Keeps a plan's labels on the table and off each other."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Annotation
from numpy.typing import NDArray

# Which way a label may stand from its place, the best first.
_STEPS = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -3), (0, 3)])


class LabelPlacer:
    """Boxes are rows of left, bottom, right and top, in pixels."""

    def __init__(self, axes: Axes) -> None:
        self._table = np.array([axes.bbox.extents])
        self._pixels_per_pt = axes.figure.dpi / 72
        self._renderer = RendererAgg(1, 1, axes.figure.dpi)  # else each label makes and keeps a whole page
        self._taken = np.empty((0, 4))

    def keep_clear(self, path: NDArray, margin: float) -> None:
        """Of one point, or of the line through several."""
        runs = [np.linspace(a, b, 2 + int(np.hypot(*(b - a)) / margin / 2)) for a, b in pairwise(path)]
        places = np.vstack(runs) if runs else path
        self._taken = np.vstack([self._taken, np.hstack([places - margin, places + margin])])

    def place(self, label: Annotation, gap_pt: float) -> None:
        """Moves a centred label aside to where it covers the least. With no gap it may also stay."""
        box = label.get_window_extent(self._renderer)
        shifts = _STEPS * (np.array(box.size) / 2 + gap_pt * self._pixels_per_pt)
        shifts = shifts if gap_pt else np.vstack([(0, 0), shifts])
        boxes = box.extents + np.tile(shifts, 2)
        off_table = box.width * box.height - _covered(boxes, self._table)
        best = np.round(2 * off_table + _covered(boxes, self._taken)).argmin()
        label.set_position(shifts[best] / self._pixels_per_pt)
        self._taken = np.vstack([self._taken, boxes[best]])


def _covered(boxes: NDArray, others: NDArray) -> NDArray:
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(boxes[:, None, :2], others[:, :2])
    return np.asarray(sides.clip(0).prod(axis=2).sum(axis=1))
