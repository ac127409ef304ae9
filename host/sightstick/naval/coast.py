"""Land and smoke: what masks a sight line, and what lies behind its target. The sight kernel judges both."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from math import dist, floor

from sightstick.maps import defaults
from sightstick.maps.model import Area, Battlefield, Points
from sightstick.naval.chart import bare_chart
from sightstick.naval.model import SMOKE_WIDTH_YD, Point, Screen
from sightstick.naval.scenario import Sea
from sightstick.sight import SightLines

LAND_BEHIND_YD = 5000

_MANY_LINES = 2000  # from here, loading the compiled kernel pays within a few turns
_FEW_LINES = 200  # once it is loaded
_MARGIN_MM = 254  # whole in inches too, so that moving a map by it keeps its places exact
_WIDEST_SMOKE_MM = 20_000  # a compiled map spans no more

Line = tuple[float, float, float, float]


def look(
    sea: Sea, screens: Sequence[Screen], lines: Sequence[Line], backgrounds_yd: Sequence[float]
) -> list[tuple[str | None, bool]]:
    """For each line, what masks it, and whether land lies behind its end within that many yards."""
    masks: list[str | None] = [None] * len(lines)
    behind: dict[int, str | None] = {}
    if land := sea.battlefield:
        masks = _blockers(land, lines)
        beyond = {}
        for index, (x0, y0, x1, y1) in enumerate(lines):
            if backgrounds_yd[index] and not masks[index] and (range_mm := dist((x0, y0), (x1, y1))):
                share = min(backgrounds_yd[index], LAND_BEHIND_YD) / sea.yd_per_mm / range_mm
                beyond[index] = x1, y1, x1 + (x1 - x0) * share, y1 + (y1 - y0) * share
        solid = replace(land, areas=tuple(area for area in land.areas if area.kind != "smoke"))
        behind = dict(zip(beyond, _blockers(solid, list(beyond.values())), strict=True))
    if screens:
        masks = [mask or smoke for mask, smoke in zip(masks, _smoke(sea, screens, lines), strict=True)]
    return [(mask, bool(behind.get(index))) for index, mask in enumerate(masks)]


def _smoke(sea: Sea, screens: Sequence[Screen], lines: Sequence[Line]) -> list[str | None]:
    chart = bare_chart(sea)
    farthest_mm = max(*sea.size_mm, *(abs(mm) for screen in screens for mm in (*screen.start, *screen.end)))
    zoom = min(1, _WIDEST_SMOKE_MM / 2 / (farthest_mm + SMOKE_WIDTH_YD / sea.yd_per_mm))
    see_into_mm, height_m = defaults.AREA_SEE_INTO_M / chart.ground_m_per_mm, defaults.AREA_HEIGHT_M["smoke"]
    areas = []
    for screen in screens:
        start, end = complex(*screen.start), complex(*screen.end)
        aside = 1j * (end - start) / abs(end - start) * SMOKE_WIDTH_YD / 2 / sea.yd_per_mm
        corners = (start - aside, end - aside, end + aside, start + aside)
        outline = tuple((corner.real * zoom, corner.imag * zoom) for corner in corners)
        areas.append(Area("smoke", "smoke", outline, see_into_mm * zoom, height_m))
    chart = replace(chart, areas=tuple(areas), width_mm=chart.width_mm * zoom, depth_mm=chart.depth_mm * zoom)
    return _blockers(chart, [(x0 * zoom, y0 * zoom, x1 * zoom, y1 * zoom) for x0, y0, x1, y1 in lines])


def _blockers(chart: Battlefield, lines: Sequence[Line]) -> list[str | None]:
    """The kernel takes no line that is off the table. Those are judged on a larger one, and cut to fit it."""
    width, depth = chart.width_mm, chart.depth_mm
    on_table = {
        index: line
        for index, line in enumerate(lines)
        if 0 <= line[0] <= width and 0 <= line[2] <= width and 0 <= line[1] <= depth and 0 <= line[3] <= depth
    }
    names = _judge(chart, on_table)
    if len(on_table) < len(lines):
        grown, (east, north) = (chart, (0, 0)) if chart.rules == "elevation" else _grown(chart)
        parts = {
            index: _cut((x0 + east, y0 + north, x1 + east, y1 + north), grown.width_mm, grown.depth_mm)
            for index, (x0, y0, x1, y1) in enumerate(lines)
            if index not in on_table
        }
        names |= _judge(grown, {index: part for index, part in parts.items() if part})
    return [names.get(index) for index in range(len(lines))]


def _judge(chart: Battlefield, lines: dict[int, Line]) -> dict[int, str | None]:
    if not lines:
        return {}
    sight = SightLines(chart)
    if len(lines) < (_MANY_LINES if "numba" not in sys.modules else _FEW_LINES):
        return {index: sight.verdict(line[:2], line[2:]).blocker for index, line in lines.items()}
    known, (_, blockers) = [*sight.blockers, None], sight.many(list(lines.values()))
    return {index: known[blocker] for index, blocker in zip(lines, blockers.tolist(), strict=True)}


def _grown(chart: Battlefield) -> tuple[Battlefield, Point]:
    """The same map on a table that holds every outline, and how far it was moved."""
    outlines = [area.outline for area in chart.areas] + [wall.points for wall in chart.walls]
    outlines += [hill.low_ground + hill.model for hill in chart.hills]
    xs, ys = zip(
        (0, 0), (chart.width_mm, chart.depth_mm), *(p for points in outlines for p in points), strict=True
    )
    east, north = (_MARGIN_MM * (1 - floor(min(values) / _MARGIN_MM)) for values in (xs, ys))

    def moved(points: Points) -> Points:
        return tuple((x + east, y + north) for x, y in points)

    hills = (
        replace(h, summit=moved(h.summit), model=moved(h.model), low_ground=moved(h.low_ground))
        for h in chart.hills
    )
    grown = replace(
        chart,
        width_mm=max(xs) + east + _MARGIN_MM,
        depth_mm=max(ys) + north + _MARGIN_MM,
        posts=(),
        hills=tuple(hills),
        areas=tuple(replace(area, outline=moved(area.outline)) for area in chart.areas),
        walls=tuple(replace(wall, points=moved(wall.points)) for wall in chart.walls),
    )
    return grown, (east, north)


def _cut(line: Line, width_mm: float, depth_mm: float) -> Line | None:
    x, y, east, north = line[0], line[1], line[2] - line[0], line[3] - line[1]
    enter, leave = 0.0, 1.0
    for start, step, size in (x, east, width_mm), (y, north, depth_mm):
        if step:
            first, last = sorted((-start / step, (size - start) / step))
            enter, leave = max(enter, first), min(leave, last)
        elif not 0 <= start <= size:
            return None
    return (
        (x + east * enter, y + north * enter, x + east * leave, y + north * leave) if enter < leave else None
    )
