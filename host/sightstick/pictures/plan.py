"""The table seen from above: its edges, rulers, ground scale and labels."""

import math
from typing import Any

from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, MultipleLocator
from matplotlib.transforms import Bbox

from sightstick.files.units import METRES_PER, millimetres_per
from sightstick.maps.model import Battlefield, Point
from sightstick.maps.notation import Notation
from sightstick.pictures.paper import CLOTH, FAINT_INK, INK, MARGIN_IN, Page

RULERS_IN = 0.45  # left of the table; the scale below it takes FOOT_IN
FOOT_IN = 0.8
HALO = [withStroke(linewidth=2.4, foreground="white", alpha=0.85)]
# Where a label may stand from its place, in points, the best first.
_LABEL_STEPS = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -3), (0, 3)]


class Plan:
    def __init__(self, page: Page, battlefield: Battlefield, top_in: float, most_height_in: float) -> None:
        self.field = field = battlefield
        self.inches_per_mm = inches_per_mm(field, page.get_figwidth(), most_height_in)
        width_in, height_in = field.width_mm * self.inches_per_mm, field.depth_mm * self.inches_per_mm
        self.bottom_in = top_in + height_in + FOOT_IN
        self.axes = page.panel((page.get_figwidth() + RULERS_IN - width_in) / 2, top_in, width_in, height_in)
        self.axes.set(xlim=(0, field.width_mm), ylim=(0, field.depth_mm), facecolor=CLOTH)
        self.key: dict[str, Artist] = {}
        self._taken: list[Bbox] = []
        self._rule_edges()
        self._draw_scale()

    def fill(self, points: Any, meaning: str = "", **style: Any) -> None:
        self.axes.fill(*zip(*points, strict=True), **style)
        self.explain(meaning, Patch(**style))

    def trace(self, points: Any, meaning: str = "", **style: Any) -> None:
        self.axes.plot(*zip(*points, strict=True), **style)
        self.explain(meaning, Line2D([], [], **style))

    def mark(self, point: Point, meaning: str = "", **style: Any) -> None:
        """A symbol that labels keep clear of."""
        self.trace([point], meaning, linestyle="", clip_on=not self._on_table(point), **style)
        x, y = self.axes.transData.transform(point)
        self._taken.append(Bbox.from_bounds(x, y, 0, 0).padded(style["markersize"] * 0.6))

    def explain(self, meaning: str, sample: Artist) -> None:
        if meaning:
            sample.set_label(meaning)
            self.key.setdefault(meaning, sample)

    def label(self, point: Point, text: str, gap_pt: float = 6, **style: Any) -> None:
        """Text beside a place, wherever it covers the least and stays on the table."""
        spot = min(max(point[0], 0), self.field.width_mm), min(max(point[1], 0), self.field.depth_mm)
        style = {"size": 8, "path_effects": HALO, "zorder": 20, "ha": "center", "va": "center"} | style
        label = self.axes.annotate(
            text, spot, (0, 0), textcoords="offset points", annotation_clip=False, **style
        )
        box, table = label.get_window_extent(), self.axes.bbox
        pixels_per_pt = self.axes.figure.dpi / 72
        half_width, half_height = box.width / 2 / pixels_per_pt, box.height / 2 / pixels_per_pt
        offsets = [(0.0, 0.0)] * (gap_pt == 0)
        offsets += [(x * (half_width + gap_pt), y * (half_height + gap_pt)) for x, y in _LABEL_STEPS]

        def moved(offset: Point) -> Bbox:
            return box.translated(offset[0] * pixels_per_pt, offset[1] * pixels_per_pt)

        def clash(offset: Point) -> int:
            off_table = box.width * box.height - _overlap(moved(offset), table)
            return round(2 * off_table + sum(_overlap(moved(offset), other) for other in self._taken))

        label.set_position(best := min(offsets, key=clash))
        self._taken.append(moved(best).padded(1))

    def _on_table(self, point: Point) -> bool:
        return 0 <= point[0] <= self.field.width_mm and 0 <= point[1] <= self.field.depth_mm

    def _rule_edges(self) -> None:
        longest_mm = max(self.field.width_mm, self.field.depth_mm)
        step_mm = round_down(longest_mm / 7)
        if self.field.table_units == "in":
            step_mm = 25.4 * (12 if longest_mm > 2000 else 6 if longest_mm > 600 else 2)
        for axis in (self.axes.xaxis, self.axes.yaxis):
            axis.set_major_locator(MultipleLocator(step_mm))
            axis.set_minor_locator(MultipleLocator(step_mm / 2))
            axis.set_major_formatter(FuncFormatter(lambda value, _: measure(self.field, value)))
        self.axes.tick_params(length=3, pad=4)
        self.axes.spines[:].set(linewidth=1, zorder=15)
        units = "inches" if self.field.table_units == "in" else self.field.table_units
        self._note(0, f"Near edge, in {units}", "left", 0)

    def _draw_scale(self) -> None:
        field = self.field
        units_per_mm = field.ground_m_per_mm / METRES_PER[field.ground_units]
        length = round_down(units_per_mm * field.width_mm / 4)
        share = length / units_per_mm / field.width_mm
        bar_height = 0.06 / (field.depth_mm * self.inches_per_mm)
        bar = self.axes.inset_axes((1 - share, -7.4 * bar_height, share, bar_height), xlim=(0, 5), yticks=[])
        bar.barh(0, 1, height=1, left=range(5), color=[INK, "white"])
        bar.margins(y=0)
        bar.set_xticks([0, 5], ["0", f"{length:,g} {field.ground_units}"])
        bar.get_xticklabels()[1].set_horizontalalignment("right")
        bar.tick_params(length=0, pad=2.5)
        if field.width_mm * self.inches_per_mm > 4.5:
            self._note(1 - share, Notation.of(field).write_scale(), "right", -10)

    def _note(self, along: float, text: str, align: str, shift_pt: float) -> None:
        style: dict[str, Any] = {"size": 8, "color": FAINT_INK, "ha": align, "va": "center"}
        self.axes.annotate(text, (along, 0), (shift_pt, -30), "axes fraction", "offset points", **style)


def measure(field: Battlefield, millimetres: float) -> str:
    """In the table's units, as finely as a tape can be read."""
    decimals = 0 if field.table_units == "mm" else 1
    return f"{round(millimetres / millimetres_per(field.table_units), decimals) + 0:g}"


def place(field: Battlefield, point: Point) -> str:
    return f"({measure(field, point[0])}, {measure(field, point[1])})"


def inches_per_mm(field: Battlefield, page_width_in: float, most_height_in: float) -> float:
    return min((page_width_in - 2 * MARGIN_IN - RULERS_IN) / field.width_mm, most_height_in / field.depth_mm)


def round_down(amount: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(amount))
    return power * max(step for step in (1, 2, 5) if step * power <= amount * 1.000001)


def _overlap(a: Bbox, b: Bbox) -> float:
    (left, low), (right, high) = a.get_points()
    (other_left, other_low), (other_right, other_high) = b.get_points()
    across = min(right, other_right) - max(left, other_left)
    return float(max(0, across) * max(0, min(high, other_high) - max(low, other_low)))
