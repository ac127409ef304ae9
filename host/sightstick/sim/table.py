"""Everything solid that the beam can meet: scenery, posts, the marker, bystanders and the room."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from sightstick.maps.model import Battlefield, Point, Points

Vector = tuple[float, float, float]

ROD_HEIGHT_MM = 200.0
BYSTANDER_RADIUS_MM = 180.0
AREA_HEIGHTS_MM = {"wood": 70.0, "village": 60.0, "smoke": 50.0}
LOW_MODEL_MM = 15.0  # walls, coasts and the flattest hills
TALLEST_HILL_MM = 50.0
ROOM_MARGIN_MM = 2500.0
FLOOR_MM, CEILING_MM = -750.0, 1900.0


@dataclass
class Model:
    """A piece of scenery: upright sides along a path, and a flat top if the path closes."""

    name: str
    path: Points
    height_mm: float
    bears_weight: bool = False  # troops stand on a hill, but among trees and houses

    def covers(self, x: float, y: float) -> bool:
        if self.path[0] != self.path[-1]:
            return False
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in pairwise(self.path)
        )
        return crossings % 2 == 1

    def hits(self, origin: Vector, direction: Vector) -> Iterator[float]:
        (x, y, z), (dx, dy, dz) = origin, direction
        if z <= self.height_mm and self.covers(x, y):
            return  # a player inside a wood finds a gap between its trees
        for (ax, ay), (bx, by) in pairwise(self.path):
            if cross := dx * (by - ay) - dy * (bx - ax):
                range_mm = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / cross
                along_side = ((ax - x) * dy - (ay - y) * dx) / cross
                if 0 <= along_side <= 1 and 0 <= z + range_mm * dz <= self.height_mm:
                    yield range_mm
        if dz < 0:
            range_mm = (self.height_mm - z) / dz
            if self.covers(x + range_mm * dx, y + range_mm * dy):
                yield range_mm


class Table:
    """The real table. Move `posts`, raise `models` or add `bystanders` to make it differ from its map."""

    def __init__(self, battlefield: Battlefield, rod_radius_mm: float = 10.0) -> None:
        self.battlefield = battlefield
        self.rod_radius_mm = rod_radius_mm
        self.posts = list(battlefield.posts)
        self.marker: Point | None = None
        self.bystanders: list[Point] = []
        self.models = list(_models(battlefield))

    def ground_mm(self, x: float, y: float) -> float:
        """The height at which the foot or the marker stands here."""
        return max((m.height_mm for m in self.models if m.bears_weight and m.covers(x, y)), default=0.0)

    def beam_range_mm(self, origin: Vector, direction: Vector) -> float | None:
        """How far a beam along this unit vector runs."""
        return min((hit for hit in self._hits(origin, direction) if hit > 0), default=None)

    def _hits(self, origin: Vector, direction: Vector) -> Iterator[float]:
        for rod in [*self.posts, self.marker] if self.marker else self.posts:
            top_mm = self.ground_mm(*rod) + ROD_HEIGHT_MM
            yield from _cylinder_hits(origin, direction, rod, self.rod_radius_mm, top_mm)
        for bystander in self.bystanders:
            yield from _cylinder_hits(origin, direction, bystander, BYSTANDER_RADIUS_MM, 1000.0)
        for model in self.models:
            yield from model.hits(origin, direction)
        width_mm, depth_mm = self.battlefield.width_mm, self.battlefield.depth_mm
        (x, y, z), (dx, dy, dz) = origin, direction
        if dz < 0 and 0 <= x - z * dx / dz <= width_mm and 0 <= y - z * dy / dz <= depth_mm:
            yield -z / dz
        room = (
            (-ROOM_MARGIN_MM, width_mm + ROOM_MARGIN_MM),
            (-ROOM_MARGIN_MM, depth_mm + ROOM_MARGIN_MM),
            (FLOOR_MM, CEILING_MM),
        )
        for start, step, walls in zip(origin, direction, room, strict=True):
            if step:
                yield (walls[step > 0] - start) / step


def misplaced(battlefield: Battlefield, distance_mm: float, rng: Random) -> Battlefield:
    """The same battlefield with every feature this far from its place, each in a direction of its own."""

    def shift(*paths: Points) -> list[Points]:
        angle = rng.uniform(0, math.tau)
        dx, dy = distance_mm * math.cos(angle), distance_mm * math.sin(angle)
        return [tuple((x + dx, y + dy) for x, y in path) for path in paths]

    hills = []
    for hill in battlefield.hills:
        summit, model, low_ground = shift(hill.summit, hill.model, hill.low_ground)
        hills.append(replace(hill, summit=summit, model=model, low_ground=low_ground))
    return replace(
        battlefield,
        hills=tuple(hills),
        areas=tuple(replace(area, outline=shift(area.outline)[0]) for area in battlefield.areas),
        walls=tuple(replace(wall, points=shift(wall.points)[0]) for wall in battlefield.walls),
    )


def _models(battlefield: Battlefield) -> Iterator[Model]:
    for hill in battlefield.hills:
        if hill.model:  # modellers make a hill about a millimetre tall for each metre
            height_mm = min(max(hill.height_m, LOW_MODEL_MM), TALLEST_HILL_MM)
            yield Model(hill.name, (*hill.model, hill.model[0]), height_mm, bears_weight=True)
    for area in battlefield.areas:
        yield Model(area.name, (*area.outline, area.outline[0]), AREA_HEIGHTS_MM.get(area.kind, LOW_MODEL_MM))
    for wall in battlefield.walls:
        yield Model(wall.name, wall.points, LOW_MODEL_MM)


def _cylinder_hits(
    origin: Vector, direction: Vector, centre: Point, radius_mm: float, top_mm: float
) -> Iterator[float]:
    dx, dy, dz = direction
    to_x, to_y = centre[0] - origin[0], centre[1] - origin[1]
    level = dx * dx + dy * dy
    half_chord_squared = level * radius_mm**2 - (to_x * dy - to_y * dx) ** 2
    if half_chord_squared > 0:
        range_mm = (to_x * dx + to_y * dy - math.sqrt(half_chord_squared)) / level
        if origin[2] + range_mm * dz <= top_mm:
            yield range_mm
