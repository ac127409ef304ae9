"""The land rules written afresh from their description, in fractions, to hold the kernels against.

Places along the line are shares of its length. Each function gives {name: where it blocks}.
"""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np


def exact(point):
    return tuple(Fraction(value).limit_denominator(10**6) for value in point)


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def along(start, step, share):
    return start[0] + step[0] * share, start[1] + step[1] * share


def edges(points, closed=True):
    points = [exact(point) for point in points]
    return list(pairwise(points + points[:1] if closed else points))


def squared_distance(point, edge):
    step = minus(edge[1], edge[0])
    share = min(max(dot(minus(point, edge[0]), step) / (dot(step, step) or 1), 0), 1)
    gap = minus(point, along(edge[0], step, share))
    return dot(gap, gap)


def covers(outline, point):
    if any(squared_distance(point, edge) == 0 for edge in outline):
        return True
    level = [(a, b) for a, b in outline if (a[1] > point[1]) != (b[1] > point[1])]
    return sum((cross(minus(b, a), minus(point, a)) > 0) == (b[1] > a[1]) for a, b in level) % 2 == 1


def contacts(start, step, outline):
    """The first and last share at which the endless line meets each edge."""
    for a, b in outline:
        sides = [cross(step, minus(end, start)) for end in (a, b)]
        shares = [dot(step, minus(end, start)) / dot(step, step) for end in (a, b)]
        if sides == [0, 0]:
            yield min(shares), max(shares)
        elif sides[0] * sides[1] <= 0:
            yield (shares[0] + (shares[1] - shares[0]) * sides[0] / (sides[0] - sides[1]),) * 2


def stretches(start, step, outline):
    cuts = sorted(
        {Fraction(0), Fraction(1), *(s for c in contacts(start, step, outline) for s in c if 0 < s < 1)}
    )
    found = []
    for a, b in pairwise(cuts):
        if covers(outline, along(start, step, (a + b) / 2)):
            found.append((found.pop()[0] if found and found[-1][1] == a else a, b))
    return found


class Line:
    def __init__(self, observer, target):
        self.start, self.end = exact(observer), exact(target)
        self.step = minus(self.end, self.start)
        self.square = dot(self.step, self.step)

    def longer(self, share, mm):
        return share > 0 and share * share * self.square > exact([mm])[0] ** 2

    def area(self, parts, see_into_mm):
        return [a for a, b in parts if (a > 0 and b < 1) or self.longer(b - a, see_into_mm)]

    def wall(self, parts, see_into_mm):
        see = see_into_mm / math.sqrt(self.square)
        apart = self.longer(Fraction(1, 2), see_into_mm)
        return [
            max(a, see)
            for a, b in parts
            if apart and self.longer(b, see_into_mm) and self.longer(1 - a, see_into_mm)
        ]

    def shoulder_passes(self, summit, outline, valley_mm):
        """Whether |SF| < reach - valley."""
        normal = -self.step[1], self.step[0]
        foot = dot(minus(self.start, summit), normal) / self.square
        for side in (1, -1):
            if foot * side >= 0:
                reach = min(
                    s * side for contact in contacts(summit, normal, outline) for s in contact if s * side > 0
                )
                if self.longer(reach - abs(foot), valley_mm):
                    return True
        return False

    def hill(self, hill, field, low_ground):
        model, summits = edges(hill.model), [exact(point) for point in hill.summit]
        feet = [dot(minus(summit, self.start), self.step) / self.square for summit in summits]
        standing = [share for share, end in ((0, self.start), (1, self.end)) if covers(model, end)]
        places = [a for a, b in stretches(self.start, self.step, model) if a > 0 and b < 1]
        if len(summits) > 1:
            ridge = edges(hill.summit, closed=False)
            nearest = min(squared_distance(end, edge) for end in (self.start, self.end) for edge in ridge)
            if nearest <= exact([field.crest_mm])[0] ** 2:
                return []
            if model or low_ground:
                places += [a for a, b in contacts(self.start, self.step, ridge) if b >= 0 and a <= 1]
        elif any(not self.longer(abs(share - feet[0]), field.crest_mm) for share in standing):
            return []
        for summit, foot in zip(summits, feet, strict=True):
            if not 0 < foot < 1:
                continue
            if standing and self.shoulder_passes(summit, model, 0):
                places.append(foot)
            others = [
                math.dist(summit, s) for other in field.hills if other is not hill for s in other.summit
            ]
            valley_mm = (
                field.valley_fraction * min(others) if field.valley_fraction and others else field.valley_mm
            )
            far = self.longer(max(foot, 1 - foot), field.crest_mm)
            if low_ground and far and self.shoulder_passes(summit, edges(hill.low_ground), valley_mm):
                places.append(foot)
        return places


def plan_blockers(field, rules, observer, target):
    line = Line(observer, target)
    if not line.square:
        return {}
    places = {hill.name: line.hill(hill, field, rules == "low-ground") for hill in field.hills}
    for area in field.areas:
        places[area.name] = line.area(stretches(line.start, line.step, edges(area.outline)), area.see_into_mm)
    for wall in field.walls:
        places[wall.name] = line.wall(
            contacts(line.start, line.step, edges(wall.points, False)), wall.see_into_mm
        )
    return {name: float(min(found)) for name, found in places.items() if found}


def height_blockers(field, observer, target, raised_m=0.0, samples=4001):
    """By dense samples of the file's surface, with the line's middle raised. None if nothing blocks a gap."""
    heights = np.reshape(field.grid.heights_m, (field.grid.rows, field.grid.columns))
    line = Line(observer, target)

    def clearance(shares):
        places = np.outer(1 - shares, observer) + np.outer(shares, target)
        xs, ys = (places / [field.width_mm, field.depth_mm] * (np.array(heights.shape[::-1]) - 1)).T
        x, y = (
            np.minimum(xs.astype(int), heights.shape[1] - 2),
            np.minimum(ys.astype(int), heights.shape[0] - 2),
        )
        near, far = (
            heights[row, x] + (heights[row, x + 1] - heights[row, x]) * (xs - x) for row in (y, y + 1)
        )
        ground = near + (far - near) * (ys - y)
        return (ground[0] + field.eye_m) * (1 - shares) + (ground[-1] + field.target_m) * shares - ground

    def below(a, b, height_m):
        shares = np.linspace(float(a), float(b), samples)
        low = clearance(np.r_[0, shares, 1])[1:-1] + raised_m < height_m
        changes = np.flatnonzero(np.diff(np.r_[False, low, False])).reshape(-1, 2)
        return [(shares[first], shares[after - 1]) for first, after in changes]

    places = {"ground": [a for a, _ in below(0, 1, 0)]}
    for area in field.areas:
        parts = [
            p
            for a, b in stretches(line.start, line.step, edges(area.outline))
            for p in below(a, b, area.height_m)
        ]
        places[area.name] = line.area(parts, area.see_into_mm)
    for wall in field.walls:
        met = [
            (a, b) for a, b in contacts(line.start, line.step, edges(wall.points, False)) if 0 <= a <= b <= 1
        ]
        places[wall.name] = line.wall(
            [p for a, b in met for p in below(a, b, wall.height_m)], wall.see_into_mm
        )
    found = {name: min(found) for name, found in places.items() if found}
    return found or (None if np.isnan(clearance(np.linspace(0, 1, samples))).any() else {})
