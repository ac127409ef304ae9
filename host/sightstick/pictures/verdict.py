"""A sight line in the style of its verdict, the same from above and from the side."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from sightstick.maps.model import Point
from sightstick.pictures.paper import BLUE, FAINT_INK, VERMILION
from sightstick.sight import Answer


def draw_sight_line(
    axes: Axes, answer: Answer, start: Point, end: Point, explain: Callable[[str, Artist], None] | None = None
) -> None:
    parts: list[tuple[str, list[Any], dict[str, Any]]]
    style: dict[str, Any]
    if answer.blocked_at_mm is None:
        clear = answer.verdict == "clear"
        style = {"color": BLUE} if clear else {"color": FAINT_INK, "linestyle": ":"}
        parts = [("Sight line", [start, end], style)]
    else:
        stop = tuple(start + np.subtract(end, start) * answer.blocked_at_mm / answer.range_mm)
        cross = {"marker": "X", "markersize": 10, "markeredgecolor": "white", "linestyle": ""}
        parts = [
            ("Sight line", [start, stop], {"color": BLUE}),
            ("", [stop, end], {"color": VERMILION, "linestyle": (0, (2.5, 1.5))}),
            ("Blocked here", [stop], {"color": VERMILION, **cross}),
        ]
    for meaning, points, style in parts:
        axes.plot(*zip(*points, strict=True), linewidth=1.7, zorder=10, **style)
        if explain:
            explain(meaning, Line2D([], [], linewidth=1.7, **style))
