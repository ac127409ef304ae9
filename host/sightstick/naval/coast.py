"""Land and smoke: what masks a sight line, and what lies behind its target. The sight kernel judges both."""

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
    """Ships sail off the table, where the kernel takes no line. So it grows, and lines are cut to it."""
    names: list[str | None] = [None] * len(lines)
    if not lines:
        return names
    chart, (east, north) = (chart, (0, 0)) if chart.rules == "elevation" else _grown(chart)
    width, depth = chart.width_mm, chart.depth_mm
    within = {}
    for index, (x0, y0, x1, y1) in enumerate(lines):
        x0, y0, x1, y1 = line = x0 + east, y0 + north, x1 + east, y1 + north
        if 0 <= x0 <= width and 0 <= x1 <= width and 0 <= y0 <= depth and 0 <= y1 <= depth:
            within[index] = line
        elif part := _cut(line, width, depth):
            within[index] = part
    sight = SightLines(chart)
    if len(within) < _MANY_LINES:
        found = [sight.verdict(line[:2], line[2:]).blocker for line in within.values()]
    else:
        known = [*sight.blockers, None]
        found = [known[blocker] for blocker in sight.many(list(within.values()))[1].tolist()]
    for index, name in zip(within, found, strict=True):
        names[index] = name
    return names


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
