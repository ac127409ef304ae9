"""The plane geometry that checking a map needs. Sight lines are judged elsewhere, in integers."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from sightstick.maps.model import Point, Points

HAIR_MM = 1e-6  # what a change of units may move a place by


def edges(outline: Points) -> Iterator[tuple[Point, Point]]:
    return zip(outline, outline[1:] + outline[:1], strict=True)


def area(outline: Points) -> float:
    return abs(sum(_turn(outline[0], a, b) for a, b in edges(outline))) / 2


def contains(outline: Points, point: Point) -> bool:
    """For a point on the outline itself, either answer may come."""
    y = point[1]
    crossed = [(a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y)]
    return sum((_turn(a, b, point) > 0) == (b[1] > y) for a, b in crossed) % 2 == 1


def distance_to(outline: Points, point: Point) -> float:
    return min(_distance_to_edge(a, b, point) for a, b in edges(outline))


def reach(outline: Points, start: Point, angle_rad: float) -> float:
    """How far a ray runs before it first crosses the outline."""
    ahead = start[0] + math.cos(angle_rad), start[1] + math.sin(angle_rad)
    sides = ((a, b, _turn(start, ahead, a), _turn(start, ahead, b)) for a, b in edges(outline))
    runs = (
        _turn(start, a, b) / (left_b - left_a)
        for a, b, left_a, left_b in sides
        if (left_a > 0) != (left_b > 0)
    )
    return min((run for run in runs if run > 0), default=math.inf)


def self_contact(outline: Points) -> Point | None:
    """A place where the outline crosses or touches itself."""
    return next(_contacts(outline), None)


def self_crossing(outline: Points) -> Point | None:
    """A place where the outline crosses itself. One that only touches winds once round all that it holds."""
    contacts = set(_contacts(outline))
    windings = {0}
    for low, high in pairwise(sorted({y for _, y in (*outline, *contacts)}) if contacts else ()):
        for place, winding in _windings(outline, (low + high) / 2) if high - low > HAIR_MM else ():
            windings.add(winding)
            if not (windings <= {0, 1} or windings <= {0, -1}):
                return min(contacts, key=partial(math.dist, place))
    return None


def _windings(outline: Points, y: float) -> Iterator[tuple[Point, int]]:
    """Each place where a level line meets the outline, and how often that winds round what comes next."""
    met = sorted(
        (_between(a, b, (y - a[1]) / (b[1] - a[1]))[0], 1 if b[1] > y else -1)
        for a, b in edges(outline)
        if (a[1] > y) != (b[1] > y)
    )
    winding = 0
    for (x, turn), (next_x, _) in pairwise(met):
        winding += turn
        if next_x - x > HAIR_MM:
            yield (x, y), winding


def _contacts(outline: Points) -> Iterator[Point]:
    spans = sorted((min(a[0], b[0]), max(a[0], b[0]), n, a, b) for n, (a, b) in enumerate(edges(outline)))
    for first, (_, right, n, a, b) in enumerate(spans, 1):
        for left, _, m, c, d in spans[first:]:
            if left > right:
                break
            if abs(n - m) not in (1, len(outline) - 1) and (place := _contact(a, b, c, d)):
                yield place


def _contact(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    side_a, side_b = _turn(c, d, a), _turn(c, d, b)
    if side_a * side_b > 0 or _turn(a, b, c) * _turn(a, b, d) > 0:
        return None
    if side_a == side_b:  # in one straight line
        start = max(min(a, b), min(c, d))
        return start if start <= min(max(a, b), max(c, d)) else None
    return _between(a, b, side_a / (side_a - side_b))


def _distance_to_edge(a: Point, b: Point, point: Point) -> float:
    along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    fraction = min(1.0, max(0.0, along / (math.dist(a, b) ** 2 or 1)))
    return math.dist(point, _between(a, b, fraction))


def _between(a: Point, b: Point, fraction: float) -> Point:
    return a[0] + fraction * (b[0] - a[0]), a[1] + fraction * (b[1] - a[1])


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive when c lies left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
